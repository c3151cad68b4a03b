// The panel that shows the page's call as commands to copy.

/** @import { Calls } from "./view.js" */
import { copyButton } from "./clipboard.js";
import { html, part } from "./dom.js";
import { isPortable } from "./query.js";
import { shellCommands } from "./shell.js";
import { token } from "./token.js";

const STAND_IN = { wordList: ["YOUR", "WORDS"], wordScores: undefined };

/** @param {Calls} calls */
export function showCommands({ method, requests }) {
  const [request] = requests;
  part("commands").hidden = !request;
  if (!request) return;
  const isWhole = !("wordList" in request) || isPortable(JSON.stringify(request));
  const shown = isWhole ? request : { ...request, ...STAND_IN };
  const commands = Object.entries(shellCommands(method, shown, token() !== ""));
  part("command-list").replaceChildren(...commands.map(([tool, text]) => block(tool, text)));
  part("list-left-out").hidden = isWhole;
  part("other-calls").hidden = requests.length === 1;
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
