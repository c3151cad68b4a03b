import { Code } from "@connectrpc/connect";
import { WordLadderError } from "./errors.js";

// From this revision of the contract on, a server refuses a request field that it does not know.
// An older one would ignore the field, and so answer another question.
const needed = 4;

/** Refuses a server that is too old for this package. */
export function checkRevision(headers: Headers): void {
  const revision = Number(headers.get("wordladder-revision") ?? 1);
  if (revision >= needed) return;
  const message = `the server has revision ${revision}, and this client needs ${needed}; upgrade the server`;
  const metadata = { revision: String(revision), needed: String(needed) };
  throw new WordLadderError(Code.Unimplemented, message, { reason: "SERVER_TOO_OLD", metadata });
}
