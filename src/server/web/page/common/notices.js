// Boxes that say what happened and what to do about it.

import { CallError } from "./api.js";
import { button, html, onSubmit } from "./dom.js";
import { setToken, token } from "./token.js";

/** @type {Record<string, string>} */
const TITLES = {
  unavailable: "The server cannot be reached",
  deadline_exceeded: "The server took too long",
  not_found: "The server does not have that",
  unimplemented: "The server is too old for this page",
  resource_exhausted: "That is past one of the server’s limits",
};

/**
 * @param {"plain" | "warning" | "failure"} tone
 * @param {string} title
 * @param {string} text
 * @param {HTMLElement[]} actions
 */
export function notice(tone, title, text, ...actions) {
  const box = html("div", { class: `notice ${tone}` }, html("h3", {}, title), html("p", {}, text));
  if (actions.length > 0) box.append(html("div", { class: "row" }, ...actions));
  return box;
}

/**
 * @param {unknown} error
 * @param {() => void} retry
 */
export function failureNotice(error, retry) {
  const code = error instanceof CallError ? error.code : "unknown";
  if (code === "unauthenticated") return tokenNotice(retry);
  const title = TITLES[code] ?? "That did not work";
  return notice("failure", title, explanationOf(error), button("Try again", retry));
}

/** @param {unknown} error */
function explanationOf(error) {
  if (!(error instanceof CallError)) return error instanceof Error ? error.message : String(error);
  const { flag, limit } = error.metadata;
  if (!flag || !limit) return error.explanation;
  return `Its ${flag} is ${limit}. Ask for less, or ask whoever runs it to raise that.`;
}

/** @param {() => void} retry */
function tokenNotice(retry) {
  const input = html("input", {
    type: "password",
    "aria-label": "Token",
    placeholder: "Token",
    autocomplete: "off",
    required: "",
    pattern: "[ -~]+",
    title: "A token has only ASCII letters, digits and punctuation.",
  });
  const form = html(
    "form",
    { class: "row" },
    input,
    html("button", { class: "primary" }, "Use token"),
  );
  onSubmit(form, () => {
    setToken(input.value);
    retry();
  });
  return token()
    ? notice(
        "failure",
        "The server did not accept that token",
        "Check it, and enter it again.",
        form,
      )
    : notice(
        "plain",
        "This server wants a token",
        "Ask whoever runs it for one. It is kept only in this tab.",
        form,
      );
}
