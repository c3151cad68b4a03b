// One square of the board.

import { html } from "../common/dom.js";

/**
 * The style sheet shows a letter as a capital, unless that would make it another: ß as SS, ı as I.
 * @param {string} text
 */
export function tile(text) {
  const hasCapital = text.toUpperCase().toLowerCase() === text.toLowerCase();
  return html("span", { class: hasCapital ? "tile" : "tile as-is" }, text);
}
