// A button that copies an element's text.

import { button } from "./dom.js";

const CONFIRMATION_MS = 2000;

/**
 * Browsers forbid the clipboard over plain HTTP from another host. The button then selects the
 * text.
 * @param {string} label
 * @param {HTMLElement} source
 */
export function copyButton(label, source) {
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(source.textContent);
      made.textContent = "Copied";
    } catch {
      getSelection()?.selectAllChildren(source);
      made.textContent = "Selected";
    }
    setTimeout(() => (made.textContent = label), CONFIRMATION_MS);
  };
  const made = button(label, () => void copy());
  made.setAttribute("aria-live", "polite");
  return made;
}
