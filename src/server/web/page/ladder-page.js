// Fetches one page of a query's ladders, with the summary of them all.

/** @import { Summary } from "./messages.js" */
/** @import { Place, Query } from "./query.js" */
import { stream } from "./api.js";
import { PAGE_SIZE, pageRequest } from "./query.js";

/** @typedef {{ summary: Summary, count: bigint, ladders: string[][], place: Place }} LadderPage */

/**
 * A place past the end gives the last page.
 * @param {Query} query
 * @param {Place} place
 * @param {AbortSignal} signal
 * @returns {Promise<LadderPage>}
 */
export async function fetchPage(query, place, signal) {
  let summary;
  const ladders = [];
  for await (const message of stream("AllLadders", pageRequest(query, place), signal)) {
    summary ??= message.summary;
    for (const { words } of message.ladders ?? []) ladders.push(words);
  }
  if (!summary) throw new Error("The server sent no summary. It may be older than this page.");
  const count = BigInt(summary.count);
  if (count > 0n && place.offset >= count) {
    return fetchPage(query, { ...place, offset: lastOffset(count) }, signal);
  }
  const chosen = place.chosen < ladders.length ? place.chosen : 0;
  return { summary, count, ladders, place: { ...place, chosen } };
}

/** @param {bigint} count */
export function lastOffset(count) {
  return count - 1n - ((count - 1n) % BigInt(PAGE_SIZE));
}
