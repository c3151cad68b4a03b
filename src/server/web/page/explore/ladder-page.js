// Fetches one page of ladders. That needs no count, so it works at any length.

/** @import { AllLaddersRequest, PairRequest } from "../common/messages.js" */
/** @import { Place } from "../common/query.js" */
/** @import { Calls } from "../common/view.js" */
/** @import { LadderSet } from "./ladder-set.js" */
import { call, CallError, stream } from "../common/api.js";
import { letters } from "../common/letters.js";
import { impoliteAmong } from "../common/mask.js";
import { FIRST_PLACE } from "../common/query.js";

/**
 * @typedef {object} Found
 * @property {Place} place
 * @property {string[][]} ladders
 * @property {boolean} hasMore
 * @property {Calls} calls
 *
 * @typedef {Found & { set: LadderSet, impolite: Set<string> }} LadderPage `impolite` has the words
 *   to mask. The ends, which the reader typed, are not among them.
 */

export const PAGE_SIZE = 10;
const SERVER_MS = 20_000;

/**
 * @param {LadderSet} set
 * @param {Place} place
 * @param {AbortSignal} signal
 * @returns {Promise<LadderPage>}
 */
export async function fetchPage(set, place, signal) {
  const found = await (place.draw ? draw : list)(set.parts, place, signal);
  const between = found.ladders.flatMap((words) => words.slice(1, -1));
  const impolite = await impoliteAmong(between, set.question.dictionary, signal);
  const chosen = place.chosen < found.ladders.length ? place.chosen : 0;
  return { ...found, set, impolite, place: { ...found.place, chosen } };
}

/** @param {bigint} count */
export function lastOffset(count) {
  return count - 1n - ((count - 1n) % BigInt(PAGE_SIZE));
}

/**
 * Lists the parts one after another. An offset past the last ladder gives the last page.
 * @param {PairRequest[]} parts
 * @param {Place} place
 * @param {AbortSignal} signal
 * @returns {Promise<Found>}
 */
async function list(parts, place, signal) {
  const resumed = place.seed ? -1 : parts.findIndex((each) => isIn(each, place.after));
  /** @type {string[][]} */
  const ladders = [];
  const requests = [];
  let [after, skip] = resumed < 0 ? [[], place.offset] : [place.after, 0n];
  for (const each of parts.slice(Math.max(0, resumed))) {
    /** @type {AllLaddersRequest} */
    const request = {
      ...each,
      limit: PAGE_SIZE - ladders.length,
      ...(skip > 0n && { offset: String(skip) }),
      ...(after.length > 0 && { after }),
      ...(place.seed !== "" && { shuffleSeed: place.seed }),
    };
    const sent = await laddersAndOne(request, signal);
    if (!sent) return list(parts, { ...place, after: [] }, signal);
    ladders.push(...sent);
    requests.push(request);
    if (ladders.length > PAGE_SIZE) break;
    // A part that the offset passes over has no more ladders than that, so it can be counted.
    const isPassed = skip > 0n && sent.length === 0;
    skip = isPassed ? skip - BigInt((await call("Count", each, signal)).count) : 0n;
    after = [];
  }
  if (ladders.length === 0 && place.offset > 0n) {
    const count = resumed < 0 ? place.offset - skip : 0n;
    return list(parts, { ...place, after: [], offset: count && lastOffset(count) }, signal);
  }
  const calls = { method: "AllLadders", requests };
  return {
    place,
    ladders: ladders.slice(0, PAGE_SIZE),
    hasMore: ladders.length > PAGE_SIZE,
    calls,
  };
}

/**
 * The ladders of a request and the one after them, which shows that there is a next page.
 * @param {AllLaddersRequest} request
 * @param {AbortSignal} signal
 * @returns {Promise<string[][] | undefined>} Nothing if `after` is not one of its ladders.
 */
async function laddersAndOne(request, signal) {
  const longer = { ...request, limit: request.limit + 1 };
  try {
    const messages = await Array.fromAsync(stream("AllLadders", longer, signal, SERVER_MS));
    return messages.flatMap(({ ladders }) => ladders.map(({ words }) => words));
  } catch (error) {
    if (error instanceof CallError && error.field?.startsWith("after")) return undefined;
    throw error;
  }
}

/**
 * Parts differ only in the lengths of their patterns, so those tell where a ladder belongs.
 * @param {PairRequest} request
 * @param {string[]} ladder
 */
function isIn({ shape: { rungs = [] } = {} }, ladder) {
  const fits = (/** @type {string} */ pattern, /** @type {number} */ at) =>
    pattern === "" || letters(pattern).length === letters(ladder[at + 1] ?? "").length;
  return ladder.length > 0 && rungs.every(fits);
}

/**
 * Draws a ladder from each part, and lets the seed pick among those by the sizes of their parts.
 * @param {PairRequest[]} parts
 * @param {Place} place
 * @param {AbortSignal} signal
 * @returns {Promise<Found>}
 */
async function draw(parts, { draw: seed }, signal) {
  const requests = parts.map((each) => ({ ...each, limit: 1, seed }));
  const samples = [];
  for (const request of requests) samples.push(await call("Sample", request, signal, SERVER_MS));
  const sizes = samples.map(({ estimatedCount }) => Number(estimatedCount));
  let left = (sizes.reduce((sum, size) => sum + size, 0) * (Number(seed) % 2 ** 32)) / 2 ** 32;
  const picked = sizes.findIndex((size) => (left -= size) < 0);
  return {
    place: { ...FIRST_PLACE, draw: seed },
    ladders: samples.at(picked)?.ladders?.map(({ words }) => words) ?? [],
    hasMore: false,
    calls: { method: "Sample", requests },
  };
}
