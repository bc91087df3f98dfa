import { Ended } from "./api.js";
import { copy, element, make } from "./dom.js";

/** @typedef {"error" | "warning" | "notice" | "saved"} Kind */

/** @type {Map<string, HTMLElement[]>} */
const bySource = new Map();
/** @type {Set<unknown>} Warnings and notices that the user has closed, which every loading repeats. */
const dismissed = new Set();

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
  const cards = messages.filter(([, text]) => !dismissed.has(text)).map(([kind, ...parts]) => {
    const card = make("div", "", kind);
    const close = Object.assign(make("button", "×", "square"), { ariaLabel: "Dismiss" });
    close.addEventListener("click", () => {
      if (kind === "warning" || kind === "notice") dismissed.add(parts[0]);
      card.remove();
    });
    const body = make("p", "");
    body.append(...parts.map((part) => (typeof part === "string" ? part : copyable(part.code))));
    card.append(body, close);
    return card;
  });
  bySource.set(source, cards);
  element("notices", HTMLElement).prepend(...cards);
}

/**
 * It stays until the next loading, which may have mended its cause.
 * @param {unknown} failure
 */
export function notifyFailure(failure) {
  if (failure instanceof Ended) return; // The page's own banner says so.
  notify("failure", [["error", failure instanceof Error ? failure.message : String(failure)]]);
}
