import { changeSeed, fetchStatus } from "./api.js";
import { element, say } from "./dom.js";
import { notify, notifyFailure } from "./notices.js";
import { Player } from "./player.js";
import { Recorder } from "./recorder.js";
import { Stage } from "./stage.js";

/** @typedef {Record<string, (() => unknown) | undefined>} Actions */

const stage = new Stage();
const player = new Player(stage);
const recorder = new Recorder(stage, player);

/** @param {-1 | 1} steps */
const stepSeed = (steps) => changeSeed(steps).catch((failure) => notifyFailure("server", failure));

/** By the ids of their buttons. */
const actions = {
  play: () => player.toggle(),
  back: () => player.seek(player.frame - 1),
  on: () => player.seek(player.frame + 1),
  "seed-back": () => stepSeed(-1),
  "seed-on": () => stepSeed(1),
  guides: () => player.toggleGuides(),
  sound: () => player.toggleSound(),
  record: () => recorder.start(),
  again: () => recorder.start(),
  stop: () => recorder.stop(),
  discard: () => recorder.discard(),
  save: () => recorder.save(),
  "show-keys": () => element("keys", HTMLDialogElement).showModal(),
};

/** @type {Actions} */
const clipKeys = {
  " ": actions.play,
  k: actions.play,
  arrowleft: actions.back,
  ",": actions.back,
  arrowright: actions.on,
  ".": actions.on,
  j: () => player.skip(-1),
  l: () => player.skip(1),
  "shift arrowleft": () => player.skip(-1),
  "shift arrowright": () => player.skip(1),
  arrowup: () => player.seekCue(-1),
  arrowdown: () => player.seekCue(1),
  home: () => player.seek(0),
  end: () => player.seek(Infinity),
  "[": actions["seed-back"],
  "]": actions["seed-on"],
  g: actions.guides,
  m: actions.sound,
  r: actions.record,
  "?": actions["show-keys"],
};

/** @type {Actions} */
const takeKeys = { " ": actions.stop, k: actions.stop, r: actions.again, s: actions.save, escape: actions.discard };

/** @param {KeyboardEvent} event */
function onKey(event) {
  const shortcut = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
  if (shortcut || document.querySelector("dialog[open]")) return;
  // Space belongs to a button that was reached with Tab.
  if (event.key === " " && event.target instanceof HTMLButtonElement) return;
  const keys = recorder.mode === "clip" ? clipKeys : takeKeys;
  const key = event.key.toLowerCase();
  const action = (event.shiftKey ? keys[`shift ${key}`] : undefined) ?? keys[key];
  if (!action) return;
  event.preventDefault();
  action();
}

/**
 * @param {import("./api.js").Status} status
 * @param {import("./api.js").Status | null} before
 */
function showStatus({ error, warnings, notices, clip }, before) {
  /** @type {(kind: import("./notices.js").Kind, texts: string[]) => [typeof kind, string][]} */
  const each = (kind, texts) => texts.map((text) => [kind, text]);
  notify("scene", error ? [["error", error]] : [...each("warning", warnings), ...each("notice", notices)]);
  if (clip.revision === before?.clip.revision) return;
  document.title = `${clip.name || "preview"} · letterstrings`;
  say("name", clip.name);
  say("facts", `${clip.width}×${clip.height} · ${Number(clip.fps.toFixed(2))} fps`);
  say("seed", `seed ${clip.seed}`);
  player.load(clip);
  if (!before && !matchMedia("(prefers-reduced-motion: reduce)").matches) player.play();
}

async function followStatus() {
  /** @type {import("./api.js").Status | null} */
  let known = null;
  for (;;) {
    let pause = 50;
    try {
      const status = await fetchStatus(known?.revision ?? -1);
      notify("server", []);
      if (status) showStatus(status, known);
      known = status ?? known;
    } catch {
      notify("server", [["error", 'The preview has ended. Run "letterstrings preview" again, and open its new address.']]);
      player.pause();
      pause = 2000;
    }
    await new Promise((wake) => setTimeout(wake, pause));
  }
}

for (const [id, action] of Object.entries(actions)) element(id, HTMLButtonElement).addEventListener("click", action);
addEventListener("keydown", onKey);
// After a click, the keys are the page's again.
addEventListener("click", (event) => {
  if (event.detail > 0 && document.activeElement instanceof HTMLButtonElement) document.activeElement.blur();
}, { capture: true });
void followStatus();
