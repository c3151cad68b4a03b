// Calls to the server's JSON API.

/** @import { Status, StreamingMethods, UnaryMethods } from "./messages.js" */
import { SERVICE } from "./messages.js";
import { token } from "./token.js";

const PATIENCE_MS = 60_000;

/** A call that the server refused, or that did not get a whole answer. */
export class CallError extends Error {
  /** @param {Status} status */
  constructor({ code, message, details }) {
    super(message ?? code);
    const detail = (/** @type {string} */ name) =>
      details?.find(({ type }) => type === `google.rpc.${name}`)?.debug;
    const { reason, metadata = {} } = detail("ErrorInfo") ?? {};
    this.code = code;
    this.reason = reason;
    this.metadata = metadata;
    /**
     * The field whose value is refused, such as "end_word" or "shape.rungs[2]". SERVER_TOO_OLD
     * also names a field, but no other value would mend that call.
     */
    this.field = reason === "SERVER_TOO_OLD" ? undefined : metadata.field;
    /** The position of the refused entry, from 0, if the field is a list. */
    this.index = metadata.index === undefined ? undefined : Number(metadata.index);
    const cause = detail("BadRequest")?.fieldViolations?.[0]?.description;
    /** What is wrong, to show to the reader. For a refused value it does not name the field. */
    this.explanation = cause ? `${cause.charAt(0).toUpperCase()}${cause.slice(1)}.` : this.message;
  }
}

/**
 * True if a call failed because its answer takes more time or memory than it was given.
 * @param {unknown} error
 */
export function isTooCostly(error) {
  const codes = ["deadline_exceeded", "resource_exhausted"];
  return error instanceof CallError && codes.includes(error.code);
}

/**
 * For `catch`: turns such a failure into no answer, and passes any other on.
 * @param {unknown} error
 */
export function unlessTooCostly(error) {
  if (!isTooCostly(error)) throw error;
  return undefined;
}

/**
 * @template {keyof UnaryMethods} Method
 * @param {Method} method
 * @param {UnaryMethods[Method][0]} request
 * @param {AbortSignal} signal
 * @param {number} [serverMs] The server gives up after this long. Time on the network is not counted.
 * @returns {Promise<UnaryMethods[Method][1]>}
 */
export async function call(method, request, signal, serverMs) {
  const response = await post(method, request, signal, serverMs);
  return response.json().catch(noAnswer);
}

/**
 * Yields each message of a streaming call. Leaving the loop early cancels the call.
 * @template {keyof StreamingMethods} Method
 * @param {Method} method
 * @param {StreamingMethods[Method][0]} request
 * @param {AbortSignal} signal
 * @param {number} [serverMs] As for `call`.
 * @returns {AsyncGenerator<StreamingMethods[Method][1]>}
 */
export async function* stream(method, request, signal, serverMs) {
  let ended = false;
  for await (const line of lines(await post(method, request, signal, serverMs))) {
    signal.throwIfAborted();
    const { result, error, end } = JSON.parse(line);
    if (error) throw new CallError(error);
    if (end) ended = true;
    else yield result;
  }
  if (!ended) throw new CallError({ code: "unavailable", message: "The answer was cut short." });
}

/**
 * @param {string} method
 * @param {object} request
 * @param {AbortSignal} signal
 * @param {number | undefined} serverMs
 */
async function post(method, request, signal, serverMs) {
  const headers = new Headers({ "content-type": "application/json" });
  if (serverMs) headers.set("connect-timeout-ms", String(serverMs));
  if (token()) headers.set("authorization", `Bearer ${token()}`);
  const response = await fetch(`${SERVICE}/${method}`, {
    method: "POST",
    headers,
    body: JSON.stringify(request),
    signal: AbortSignal.any([signal, AbortSignal.timeout(PATIENCE_MS)]),
  }).catch(noAnswer);
  if (response.ok) return response;

  // A proxy's error page is not JSON.
  const body = await response.json().catch(() => null);
  const status = body?.error ?? body;
  if (typeof status?.code === "string") throw new CallError(status);
  throw new CallError({ code: "unavailable", message: `The answer was HTTP ${response.status}.` });
}

/**
 * Yields each line of a response. A last line with no newline was cut short, and is dropped.
 * @param {Response} response
 */
async function* lines({ body }) {
  if (!body) return;
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  try {
    for (;;) {
      const { done, value } = await reader.read().catch(noAnswer);
      if (done) return;
      const parts = (unfinished + value).split("\n");
      unfinished = parts.pop() ?? "";
      yield* parts;
    }
  } finally {
    reader.cancel().catch(() => "already closed");
  }
}

/**
 * @param {Error} cause
 * @returns {never}
 */
function noAnswer(cause) {
  throw new CallError(
    cause.name === "TimeoutError"
      ? { code: "deadline_exceeded", message: "There was no answer within a minute." }
      : { code: "unavailable", message: "Check that it is running and that you are online." },
  );
}
