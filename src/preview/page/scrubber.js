import { element, make, say } from "./dom.js";

/** @typedef {import("./api.js").Clip} Clip */

/** The timeline: the clock, the slider and the script's cues. */
export class Scrubber {
  #slider = element("scrubber", HTMLInputElement);
  #seek;
  /** @type {Clip | null} */
  #clip = null;
  /** @type {{frame: number, label: string, shows: boolean}[]} */
  #cues = [];

  /** @param {(frame: number) => void} seek */
  constructor(seek) {
    this.#seek = seek;
    this.#slider.addEventListener("input", () => seek(this.#slider.valueAsNumber));
  }

  /** @param {Clip} clip */
  load(clip) {
    this.#clip = clip;
    this.#slider.max = String(clip.frames - 1);
    this.#cues = clip.cues.map(({ seconds, line, text, shows }) => ({
      frame: Math.min(Math.round(seconds * clip.fps), clip.frames - 1),
      label: clip.hasScript ? `line ${line}  ${text}` : text,
      shows,
    }));
    const marks = this.#cues.map(({ frame, label, shows }) => {
      const mark = Object.assign(make("button", "", shows ? "shows" : ""), { title: label, tabIndex: -1 });
      mark.style.left = this.#shareOf(frame);
      mark.addEventListener("click", () => this.#seek(frame));
      return mark;
    });
    element("marks", HTMLElement).replaceChildren(...marks);
  }

  /** @param {number} frame */
  show(frame) {
    if (!this.#clip) return;
    const { fps, frames } = this.#clip;
    this.#slider.valueAsNumber = frame;
    this.#slider.style.setProperty("--played", this.#shareOf(frame));
    say("time", `${(frame / fps).toFixed(2)} / ${(frames / fps).toFixed(2)} s`);
    say("frame", `frame ${frame}`);
    // Of the commands that start together, one that shows says most.
    const latest = this.#cues.findLast((cue) => cue.frame <= frame);
    const together = this.#cues.filter((cue) => cue.frame === latest?.frame);
    say("cue", (together.findLast((cue) => cue.shows) ?? latest)?.label ?? "");
  }

  /**
   * @param {number} frame
   * @param {-1 | 1} direction
   */
  nextCue(frame, direction) {
    const frames = this.#cues.map((cue) => cue.frame);
    return (direction > 0 ? frames.find((at) => at > frame) : frames.findLast((at) => at < frame)) ?? frame;
  }

  /** @param {number} frame */
  #shareOf(frame) {
    return `${(100 * frame) / Math.max(1, Number(this.#slider.max))}%`;
  }
}
