// The panel that shows the page's call as commands to copy.

/** @import { Place, Query } from "./query.js" */
import { button, html, part } from "./dom.js";
import { isPortable, pageRequest } from "./query.js";
import { shellCommands } from "./shell.js";
import { token } from "./token.js";

const CONFIRMATION_MS = 2000;

/**
 * @param {Query} query
 * @param {Place} place
 */
export function showCommands(query, place) {
  const portable = isPortable(query);
  const request = pageRequest(portable ? query : { ...query, list: "YOUR WORDS" }, place);
  const commands = Object.entries(shellCommands("AllLadders", request, token() !== ""));
  part("command-list").replaceChildren(...commands.map(([tool, text]) => block(tool, text)));
  part("list-left-out").hidden = portable;
  part("commands").hidden = false;
}

/**
 * @param {string} tool
 * @param {string} command
 */
function block(tool, command) {
  const code = html(
    "pre",
    { role: "group", "aria-label": `${tool} command`, tabindex: 0 },
    command,
  );
  const copy = button("Copy", () => {
    void copyText(code).then((outcome) => {
      copy.textContent = outcome;
      setTimeout(() => (copy.textContent = "Copy"), CONFIRMATION_MS);
    });
  });
  copy.setAttribute("aria-live", "polite");
  return html("div", { class: "command" }, html("h3", {}, tool), copy, code);
}

/**
 * Selects the text where there is no clipboard, as over plain HTTP from another host.
 * @param {HTMLElement} code
 */
async function copyText(code) {
  try {
    await navigator.clipboard.writeText(code.textContent);
    return "Copied";
  } catch {
    getSelection()?.selectAllChildren(code);
    return "Selected";
  }
}
