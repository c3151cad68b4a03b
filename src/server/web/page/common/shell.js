// Writes a call as curl and grpcurl commands, quoted so that a POSIX shell runs nothing in the
// words.

import { SERVICE } from "./messages.js";

/**
 * @param {string} method
 * @param {object} request
 * @param {boolean} withToken If true, the commands send a bearer token, which they read from
 *   $TOKEN.
 */
export function shellCommands(method, request, withToken) {
  const url = new URL(`${SERVICE}/${method}`, location.href);
  const secure = url.protocol === "https:";
  const server = `${url.hostname}:${url.port || (secure ? 443 : 80)}`;
  const header = withToken ? ' -H "authorization: Bearer $TOKEN"' : "";
  const body = argument(visibleJson(request));
  return {
    curl: `curl${header} --json ${body} \\\n  ${argument(url.href)}`,
    grpcurl:
      `grpcurl${secure ? "" : " -plaintext"}${header} -d ${body} \\\n` +
      `  ${argument(server)} ${SERVICE}/${method}`,
  };
}

/**
 * Escapes the characters that a terminal would obey, or that would hide or reorder others.
 * @param {object} request
 */
function visibleJson(request) {
  return JSON.stringify(request).replace(/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu, (character) =>
    character
      .split("")
      .map((unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`)
      .join(""),
  );
}

/** @param {string} text */
function argument(text) {
  return /^[\w./:][\w./:-]*$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}
