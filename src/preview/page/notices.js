import { Ended } from "./api.js";
import { copy, element, make } from "./dom.js";

/** @typedef {"error" | "warning" | "notice" | "saved"} Kind */

/** @type {Map<string, HTMLElement[]>} */
const bySource = new Map();

/** @param {string} text */
function copyable(text) {
  const [row, code, button] = [make("span", "", "copyable"), make("code", text), make("button", "Copy")];
  button.addEventListener("click", () => copy(code, button));
  row.append(code, button);
  return row;
}

/**
 * Replaces what a source has said before.
 * @param {string} source
 * @param {[Kind, ...(string | {code: string})[]][]} messages
 */
export function notify(source, messages) {
  for (const old of bySource.get(source) ?? []) old.remove();
  const cards = messages.map(([kind, ...parts]) => {
    const card = make("div", "", kind);
    const close = Object.assign(make("button", "×", "square"), { ariaLabel: "Dismiss" });
    close.addEventListener("click", () => card.remove());
    const body = make("p", "");
    body.append(...parts.map((part) => (typeof part === "string" ? part : copyable(part.code))));
    card.append(body, close);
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
  if (failure instanceof Ended) return; // The page's own banner says so.
  notify(source, [["error", failure instanceof Error ? failure.message : String(failure)]]);
}
