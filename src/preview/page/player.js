import { fetchFrame } from "./api.js";
import { element, press, say, showBusy } from "./dom.js";
import { Scrubber } from "./scrubber.js";

/** Seconds by which the clock and the sound may part before one is set by the other. */
const DRIFT = 0.06;

/** Plays the clip by the clock. It asks for the frame that is due, and so drops what it must. */
export class Player {
  #stage;
  #scrubber = new Scrubber((frame) => this.seek(frame));
  #audio = element("audio", HTMLAudioElement);
  /** @type {import("./api.js").Clip | null} */
  #clip = null;
  #seconds = 0;
  #playing = false;
  #guides = false;
  #lastTime = 0;
  /** @type {AbortController | null} */
  #fetching = null;
  /** The browser has refused to play the sound, and the user has not asked for silence. */
  #blocked = false;
  /** What the picture shows, or soon will. */
  #asked = "";
  /** While a take has the picture. */
  #suspended = false;

  /** @param {import("./stage.js").Stage} stage */
  constructor(stage) {
    this.#stage = stage;
    this.#audio.addEventListener("loadedmetadata", () => this.#startSound());
    document.addEventListener("visibilitychange", () => {
      if (document.hidden) this.pause();
    });
  }

  get frame() {
    if (!this.#clip) return 0;
    return Math.min(Math.floor(this.#seconds * this.#clip.fps + 1e-6), this.#clip.frames - 1);
  }

  /**
   * Keeps the moment.
   * @param {import("./api.js").Clip} clip
   */
  load(clip) {
    this.#clip = clip;
    this.#fetching?.abort();
    this.#scrubber.load(clip);
    element("sound", HTMLElement).hidden = !clip.hasSound;
    if (clip.hasSound) this.#audio.src = `sound?revision=${clip.revision}`;
    else this.#audio.pause();
    this.#update();
  }

  play() {
    if (this.#playing || this.#suspended) return;
    this.#playing = true;
    this.#lastTime = performance.now();
    press("play", true);
    this.#startSound();
    requestAnimationFrame(this.#tick);
  }

  pause() {
    this.#playing = false;
    press("play", false);
    this.#audio.pause();
  }

  toggle() {
    // This comes of a click or a key, after which the browser allows sound.
    if (this.#blocked) this.#mute(false);
    if (this.#playing) this.pause();
    else this.play();
  }

  /** @param {number} frame */
  seek(frame) {
    if (!this.#clip) return;
    this.pause();
    this.#seconds = Math.max(0, Math.min(frame, this.#clip.frames - 1)) / this.#clip.fps;
    this.#update();
  }

  /** @param {number} seconds */
  skip(seconds) {
    const wasPlaying = this.#playing;
    this.seek(this.frame + Math.round(seconds * (this.#clip?.fps ?? 0)));
    if (wasPlaying) this.play();
  }

  /** @param {-1 | 1} direction */
  seekCue(direction) {
    this.seek(this.#scrubber.nextCue(this.frame, direction));
  }

  toggleGuides() {
    press("guides", (this.#guides = !this.#guides));
    this.#update();
  }

  toggleSound() {
    this.#mute(!this.#audio.muted);
    this.#startSound();
  }

  /** @param {boolean} muted */
  #mute(muted) {
    this.#audio.muted = muted;
    this.#blocked = false;
    press("sound", !muted);
    say("sound", muted ? "Muted" : "Sound");
  }

  /** @param {boolean} suspended */
  suspend(suspended) {
    this.pause();
    this.#suspended = suspended;
    this.#asked = "";
    this.#update();
  }

  #startSound() {
    if (!this.#playing || !this.#clip?.hasSound) return;
    this.#audio.currentTime = this.#seconds;
    this.#audio.play().catch((failure) => {
      // A browser allows no sound before the first click or key.
      if (failure.name !== "NotAllowedError") return;
      this.#mute(true);
      this.#blocked = true;
    });
  }

  /** @param {number} now */
  #tick = (now) => {
    // A pause and a play within one frame leave two callbacks, which come with the same time.
    if (!this.#playing || !this.#clip || now === this.#lastTime) return;
    this.#seconds += Math.max(0, now - this.#lastTime) / 1000;
    this.#lastTime = now;
    const heard = !this.#audio.paused && !this.#audio.seeking && this.#audio.readyState > 2;
    if (heard && Math.abs(this.#audio.currentTime - this.#seconds) > DRIFT) this.#seconds = this.#audio.currentTime;
    const length = this.#clip.frames / this.#clip.fps;
    if (this.#seconds >= length) {
      this.#seconds %= length;
      this.#startSound();
    }
    this.#update();
    requestAnimationFrame(this.#tick);
  };

  #update() {
    this.#scrubber.show(this.frame);
    void this.#fetchWhatIsDue();
  }

  async #fetchWhatIsDue() {
    while (this.#clip && !this.#fetching && !this.#suspended) {
      const due = `${this.#clip.revision} ${this.frame} ${this.#guides}`;
      if (due === this.#asked) return;
      this.#asked = due;
      const { signal } = (this.#fetching = new AbortController());
      showBusy("frame", true);
      // If the server has gone, asking for its status will say so.
      const snapshot = await fetchFrame(this.frame / this.#clip.fps, this.#guides, signal).catch(() => null);
      this.#fetching = null;
      showBusy("frame", false);
      if (!snapshot || this.#suspended) continue;
      void this.#stage.show(snapshot, due);
    }
  }
}
