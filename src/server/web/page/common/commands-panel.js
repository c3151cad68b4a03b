// The panel that shows the page's call as commands to copy.

/** @import { Place, Query } from "./query.js" */
import { copyButton } from "./clipboard.js";
import { html, part } from "./dom.js";
import { isPortable, pageRequest, surveyRequest } from "./query.js";
import { shellCommands } from "./shell.js";
import { token } from "./token.js";

/**
 * @param {Query} query
 * @param {Place} place
 */
export function showCommands(query, place) {
  const shown = isPortable(query) ? query : { ...query, list: "YOUR WORDS" };
  const commands = Object.entries(
    query.view === "survey"
      ? shellCommands("Survey", surveyRequest(shown), token() !== "")
      : shellCommands("AllLadders", pageRequest(shown, place), token() !== ""),
  );
  part("command-list").replaceChildren(...commands.map(([tool, text]) => block(tool, text)));
  part("list-left-out").hidden = shown === query;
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
  return html("div", { class: "command" }, html("h3", {}, tool), copyButton("Copy", code), code);
}
