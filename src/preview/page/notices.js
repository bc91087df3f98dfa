import { element, make } from "./dom.js";

/** @typedef {"error" | "warning" | "notice" | "saved"} Kind */

/** @type {Map<string, HTMLElement[]>} */
const bySource = new Map();

/**
 * Replaces what a source has said before.
 * @param {string} source
 * @param {[Kind, string][]} messages
 */
export function notify(source, messages) {
  for (const old of bySource.get(source) ?? []) old.remove();
  const cards = messages.map(([kind, text]) => {
    const card = make("div", "", kind);
    const close = Object.assign(make("button", "×", "square"), { ariaLabel: "Dismiss" });
    close.addEventListener("click", () => card.remove());
    card.append(make("p", text), close);
    return card;
  });
  bySource.set(source, cards);
  element("notices", HTMLElement).prepend(...cards);
}

/**
 * @param {string} source
 * @param {unknown} failure
 */
export function notifyFailure(source, failure) {
  notify(source, [["error", failure instanceof Error ? failure.message : String(failure)]]);
}
