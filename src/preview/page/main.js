import { changeProportions, changeSeed, fetchStatus } from "./api.js";
import { copy, element, say, showBusy } from "./dom.js";
import { notify, notifyFailure } from "./notices.js";
import { Player } from "./player.js";
import { Recorder } from "./recorder.js";
import { Stage } from "./stage.js";

/** @typedef {Record<string, (() => unknown) | undefined>} Actions */

const stage = new Stage();
const player = new Player(stage);
const recorder = new Recorder(stage, player);

/** @param {-1 | 1} steps */
const stepSeed = (steps) => changeSeed(steps).catch(notifyFailure);

const proportionButtons = [...element("proportions", HTMLElement).querySelectorAll("button")];

/** @param {string} name */
function showProportions(name) {
  for (const button of proportionButtons) button.ariaPressed = String(button.value === name);
}

/** @param {HTMLButtonElement | undefined} button */
function choose(button) {
  showProportions(button?.value ?? "");
  return changeProportions(button?.value ?? "").catch(notifyFailure);
}

function chooseNextProportions() {
  const shown = proportionButtons.findIndex((button) => button.ariaPressed === "true");
  return choose(proportionButtons[(shown + 1) % proportionButtons.length]);
}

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
  copy: () => copy(element("command", HTMLElement), element("copy", HTMLButtonElement)),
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
  p: chooseNextProportions,
  c: actions.copy,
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
  if (shortcut || !element("ended", HTMLElement).hidden || document.querySelector("dialog[open]")) return;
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
function showStatus({ error, warnings, notices, seed, isSeedChosen, proportions, clip }, before) {
  /** @type {(kind: import("./notices.js").Kind, texts: string[]) => [typeof kind, string][]} */
  const each = (kind, texts) => texts.map((text) => [kind, text]);
  notify("scene", error ? [["error", error]] : [...each("warning", warnings), ...each("notice", notices)]);
  notify("failure", []);
  showProportions(proportions);
  say("seed", `seed ${seed}`);
  if (clip.revision === before?.clip.revision) return;
  document.title = `${clip.name || "preview"} · letterstrings`;
  say("name", clip.name);
  say("facts", `${clip.width}×${clip.height} · ${Number(clip.fps.toFixed(2))} fps`);
  say("command", clip.command);
  const inScene = clip.name ? `, or write seed = ${seed} atop the scene` : "";
  say("keep-seed", isSeedChosen ? `To keep this seed, use this command${inScene}.` : "");
  player.load(clip);
  if (!before && !matchMedia("(prefers-reduced-motion: reduce)").matches) player.play();
}

/**
 * A tunnel may come back, so this can be undone.
 * @param {boolean} ended
 */
function showEnded(ended) {
  element("ended", HTMLElement).hidden = !ended;
  element("ended-take", HTMLElement).hidden = recorder.mode === "clip";
  for (const control of document.querySelectorAll("footer :is(button, input):not(#copy)")) control.toggleAttribute("disabled", ended);
  if (!ended) return;
  player.pause();
  recorder.stop();
}

async function followStatus() {
  let known = /** @type {import("./api.js").Status | null} */ (null);
  for (;;) {
    const answer = await fetchStatus(known?.revision ?? -1).catch(() => null);
    if (element("ended", HTMLElement).hidden === !answer) showEnded(!answer);
    showBusy("loading", answer?.isLoading ?? false);
    if (answer?.status) showStatus(answer.status, known);
    known = answer?.status ?? known;
    await new Promise((wake) => setTimeout(wake, answer ? 50 : 2000));
  }
}

/** These change the buttons, so the second click of a double click would land on another. */
const takeButtons = ["record", "again", "stop", "discard", "save"];
for (const [id, action] of Object.entries(actions)) {
  element(id, HTMLButtonElement).addEventListener("click", ({ detail }) => {
    if (detail < 2 || !takeButtons.includes(id)) void action();
  });
}
for (const button of proportionButtons) {
  button.addEventListener("click", () => choose(button));
}
addEventListener("keydown", onKey);
// After a click, the keys are the page's again.
addEventListener("click", (event) => {
  if (event.detail > 0 && document.activeElement instanceof HTMLButtonElement) document.activeElement.blur();
}, { capture: true });
void followStatus();
