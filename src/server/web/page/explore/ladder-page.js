// Fetches one page of a query's ladders, with the summary of them all.

/** @import { Summary } from "../common/messages.js" */
/** @import { Place, Query } from "../common/query.js" */
import { stream } from "../common/api.js";
import { impoliteAmong } from "../common/mask.js";
import { PAGE_SIZE, pageRequest } from "../common/query.js";

/**
 * @typedef {object} LadderPage
 * @property {Query} query
 * @property {Place} place
 * @property {Summary} summary
 * @property {bigint} count
 * @property {string[][]} ladders
 * @property {Set<string>} impolite The words to mask. The ends, which the reader typed, are not.
 */

/**
 * An offset past the last ladder gives the last page.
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
  if (!summary) throw new Error("The server sent no summary.");
  const count = BigInt(summary.count);
  if (count > 0n && place.offset >= count) {
    return fetchPage(query, { ...place, offset: lastOffset(count) }, signal);
  }
  const chosen = place.chosen < ladders.length ? place.chosen : 0;
  const between = ladders.flatMap((words) => words.slice(1, -1));
  const impolite = await impoliteAmong(between, query.dictionary, signal);
  return { query, summary, count, ladders, impolite, place: { ...place, chosen } };
}

/** @param {bigint} count */
export function lastOffset(count) {
  return count - 1n - ((count - 1n) % BigInt(PAGE_SIZE));
}
