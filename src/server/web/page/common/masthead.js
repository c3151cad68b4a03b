// The links at the top of the page, and its title.

import { part } from "./dom.js";
import { VIEWS } from "./query.js";

/** @param {string} view */
export function markView(view) {
  for (const name of [...VIEWS, "play"]) {
    part(`${name}-link`).setAttribute("aria-current", name === view ? "page" : "false");
  }
  document.title = `${part(`${view}-link`).textContent} · Word ladder`;
}
