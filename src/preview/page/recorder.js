import { discardTake, saveTake, sendTouches, startTake } from "./api.js";
import { ask, say, showBusy } from "./dom.js";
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
  #sending = Promise.resolve();
  /** While the user's last order is being carried out, further ones are ignored. */
  #occupied = false;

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
      if (this.#take) event.preventDefault();
    });
    document.addEventListener("visibilitychange", () => {
      if (document.hidden) this.stop();
    });
  }

  get mode() {
    return this.#mode;
  }

  start() {
    return this.#alone(async () => {
      if (this.#mode === "recording" || !(await this.#discard())) return;
      showBusy("take", true);
      const take = await startTake().finally(() => showBusy("take", false));
      this.#take = take;
      this.#enter("recording");
      this.#sending = this.#send(take).catch((failure) => {
        notifyFailure(failure);
        this.#enter("recorded");
      });
    });
  }

  stop() {
    if (this.#mode === "recording") this.#enter("recorded");
  }

  discard() {
    return this.#alone(() => this.#discard());
  }

  save() {
    return this.#alone(async () => {
      const take = await this.#finished();
      if (!take) return;
      let saved = await saveTake(take, "ask");
      if (!saved) {
        const answer = await ask(`${take.file} exists already.`, { both: "Keep both", replace: "Replace it", "": "Cancel" });
        saved = answer ? await saveTake(take, answer) : null;
      }
      if (!saved) return;
      this.#close();
      const script = saved.init
        ? ["To play it in a story, start one:", { code: saved.init }, `and put this in ${saved.script}:`]
        : [`To play it in the story, put this in ${saved.script}:`];
      notify("take", [["saved", "Saved. To render it by itself:", { code: saved.command }, ...script, { code: saved.line }]]);
    });
  }

  /** @param {() => Promise<unknown>} order */
  async #alone(order) {
    if (this.#occupied) return;
    this.#occupied = true;
    await order().catch(notifyFailure);
    this.#occupied = false;
  }

  /** The take, once the program has all of it. */
  async #finished() {
    this.stop();
    await this.#sending;
    return this.#take;
  }

  /** Returns false if the user would rather keep the take. */
  async #discard() {
    const take = await this.#finished();
    if (take) {
      if ((await ask("This take is not saved.", { keep: "Keep it", discard: "Discard it" })) !== "discard") return false;
      await discardTake(take);
    }
    this.#close();
    return true;
  }

  #close() {
    this.#take = null;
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
    return this.#touch;
  }

  /** @param {import("./api.js").Take} take */
  async #send(take) {
    this.#events = [];
    this.#touch = null;
    say("take-time", "0.00 s");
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
      const snapshot = await sendTouches(take, tick + 1, touches);
      const shows = `take ${(tick += due)}`;
      say("take-time", `${(tick / TICKS_PER_SECOND).toFixed(2)} s`);
      void this.#stage.show(snapshot, shows);
    }
    this.#enter("recorded");
  }
}
