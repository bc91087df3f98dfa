import { saveTake, sendTouches, startTake } from "./api.js";
import { ask, say } from "./dom.js";
import { notify, notifyFailure } from "./notices.js";

/** @typedef {import("./api.js").Touch} Touch */

const TICKS_PER_SECOND = 60;
/** If the physics falls this many ticks behind, time slows down for it. */
const MOST_TICKS_AT_ONCE = 30;

/** Sends the pointer's state for each tick, and shows what the program makes of it. */
export class Recorder {
  #stage;
  #player;
  /** @type {"clip" | "recording" | "recorded"} */
  #mode = "clip";
  /** @type {import("./api.js").Take | null} */
  #take = null;
  /** @type {{time: number, touch: Touch}[]} */
  #events = [];
  /** @type {Touch} */
  #touch = null;
  #dragged = false;
  #sending = Promise.resolve();

  /**
   * @param {import("./stage.js").Stage} stage
   * @param {import("./player.js").Player} player
   */
  constructor(stage, player) {
    this.#stage = stage;
    this.#player = player;
    const types = /** @type {const} */ (["pointerdown", "pointermove", "pointerup", "pointerleave", "pointercancel"]);
    for (const type of types) stage.canvas.addEventListener(type, (event) => this.#note(event));
    addEventListener("beforeunload", (event) => {
      if (this.#dragged) event.preventDefault();
    });
    document.addEventListener("visibilitychange", () => {
      if (document.hidden) this.stop();
    });
  }

  get mode() {
    return this.#mode;
  }

  async start() {
    if (!(await this.discard())) return;
    this.#enter("recording");
    this.#sending = this.#send().catch((failure) => {
      notifyFailure("take", failure);
      this.#enter(this.#dragged ? "recorded" : "clip");
    });
  }

  stop() {
    if (this.#mode === "recording") this.#enter("recorded");
  }

  /** Returns false if the user would rather keep the take. */
  async discard() {
    this.stop();
    await this.#sending;
    if (this.#dragged && (await ask("This take is not saved.", { keep: "Keep it", discard: "Discard it" })) !== "discard") return false;
    this.#close();
    return true;
  }

  async save() {
    this.stop();
    await this.#sending;
    const take = this.#take;
    if (!take) return;
    try {
      let saved = await saveTake(take, "ask");
      if (!saved) {
        const answer = await ask(`${take.file} exists already.`, { both: "Keep both", replace: "Replace it", "": "Cancel" });
        saved = answer ? await saveTake(take, answer) : null;
      }
      if (!saved) return;
      this.#close();
      const line = `play ${JSON.stringify(saved.file)}`;
      notify("take", [["saved", `Saved. To replay it, add to "render":\n${saved.flags}\nOr put in a script:\n${line}`]]);
    } catch (failure) {
      notifyFailure("take", failure);
    }
  }

  #close() {
    this.#take = null;
    this.#dragged = false;
    notify("take", []);
    this.#enter("clip");
  }

  /** @param {"clip" | "recording" | "recorded"} mode */
  #enter(mode) {
    document.body.dataset.mode = this.#mode = mode;
    say("take-hint", mode === "recording" ? "Drag the threads" : `Saves to ${this.#take?.file ?? ""}`);
    this.#player.suspend(mode !== "clip");
  }

  /** @param {PointerEvent} event */
  #note(event) {
    if (this.#mode !== "recording" || !event.isPrimary) return;
    if (event.type === "pointerdown") this.#stage.canvas.setPointerCapture(event.pointerId);
    const away = event.type === "pointerleave" || event.type === "pointercancel";
    for (const part of event.getCoalescedEvents?.().length ? event.getCoalescedEvents() : [event]) {
      const touch = away ? null : { ...this.#stage.placeOf(part), down: (event.buttons & 1) !== 0 };
      this.#events.push({ time: part.timeStamp, touch });
    }
  }

  /**
   * The pointer at a time. Each press and release gets a tick of its own, however quick it was.
   * @param {number} time
   */
  #touchAt(time) {
    const wasDown = this.#touch?.down ?? false;
    for (let next = this.#events[0]; next && next.time <= time; next = this.#events[0]) {
      this.#events.shift();
      this.#touch = next.touch;
      if ((next.touch?.down ?? false) !== wasDown) break;
    }
    this.#dragged ||= this.#touch?.down ?? false;
    return this.#touch;
  }

  async #send() {
    this.#events = [];
    this.#touch = null;
    say("take-time", "0.00 s");
    const take = (this.#take = await startTake());
    const lastTick = take.mostSeconds * TICKS_PER_SECOND;
    const tickLength = 1000 / TICKS_PER_SECOND;
    await this.#stage.show(await sendTouches(take, 1, []), "take 0");
    let time = performance.now();
    for (let tick = 0; this.#mode === "recording" && tick < lastTick; ) {
      time = Math.max(time, performance.now() - MOST_TICKS_AT_ONCE * tickLength);
      const due = Math.min(Math.floor((performance.now() - time) / tickLength), lastTick - tick);
      if (due === 0) {
        await new Promise((wake) => setTimeout(wake, time + tickLength - performance.now()));
        continue;
      }
      const touches = Array.from({ length: due }, () => this.#touchAt((time += tickLength)));
      const shot = await sendTouches(take, tick + 1, touches);
      const shows = `take ${(tick += due)}`;
      say("take-time", `${(tick / TICKS_PER_SECOND).toFixed(2)} s`);
      void this.#stage.show(shot, shows);
    }
    this.#enter("recorded");
  }
}
