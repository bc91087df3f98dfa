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
