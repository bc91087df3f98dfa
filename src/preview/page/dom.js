/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function element(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no ${type.name} "${id}"`);
  return found;
}

/**
 * All text reaches the page through this or `make`, so it is never read as markup.
 * @param {string} id
 * @param {string} text
 */
export function say(id, text) {
  element(id, HTMLElement).textContent = text;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} text
 * @param {string} [className]
 */
export function make(tag, text, className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

/**
 * @param {string} id
 * @param {boolean} pressed
 */
export function press(id, pressed) {
  element(id, HTMLButtonElement).ariaPressed = String(pressed);
}

/** @type {Set<string>} */
const busyWith = new Set();

/**
 * The sign shows while any work is busy. The style sheet delays it, so quick work never flashes it.
 * @param {string} work
 * @param {boolean} busy
 */
export function showBusy(work, busy) {
  if (busy) busyWith.add(work);
  else busyWith.delete(work);
  element("busy", HTMLElement).hidden = busyWith.size === 0;
}

/**
 * Copies an element's text, or else selects it for the user to copy.
 * @param {HTMLElement} source
 * @param {HTMLButtonElement} button Says for a moment how it went.
 */
export async function copy(source, button) {
  try {
    await navigator.clipboard.writeText(source.textContent ?? "");
    button.textContent = "Copied";
  } catch {
    getSelection()?.selectAllChildren(source);
    button.textContent = "Selected";
  }
  setTimeout(() => (button.textContent = "Copy"), 1500);
}

/**
 * Resolves to the key of the chosen answer, or to "" on Escape. The first answer has the focus.
 * @param {string} question
 * @param {Record<string, string>} answers
 * @returns {Promise<string>}
 */
export function ask(question, answers) {
  const dialog = element("question", HTMLDialogElement);
  say("question-text", question);
  element("answers", HTMLFormElement).replaceChildren(
    ...Object.entries(answers).map(([value, label]) => Object.assign(make("button", label), { value })),
  );
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue), { once: true });
  });
}
