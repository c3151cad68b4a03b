// A query is what the reader asks of Explore or Survey, as it was typed. This turns it into
// requests.

/** @import { AllLaddersRequest, PairRequest, Rules, SurveyRequest, Words } from "./messages.js" */
import { wordsIn } from "./word-list.js";

/**
 * @typedef {object} Query
 * @property {"explore" | "survey"} view
 * @property {string} from
 * @property {string} to
 * @property {string} dictionary Empty if the words are in `list`.
 * @property {string} list
 * @property {string} avoid
 * @property {string} minScore
 * @property {boolean} addOrDrop
 * @property {boolean} rearrange
 * @property {boolean} allowUnlistedEnd
 * @property {boolean} uphill
 * @property {number} extraSteps 0 if there are `rungs`, which fix the length themselves.
 * @property {string[]} rungs A pattern for each word between the ends, or none at all.
 * @property {string} letters The length of the words to survey; empty for all.
 *
 * @typedef {object} Place Which page of the ladders is shown, and which one is highlighted.
 * @property {bigint} offset
 * @property {string} seed The seed of a shuffle, or empty for the usual order.
 * @property {number} chosen The highlighted ladder's position on its page.
 */

export const PAGE_SIZE = 10;
/** This is the default because it has no slurs, unlike `en`. */
export const DEFAULT_DICTIONARY = "en-game-2";
/** Linux takes up to 128 KiB in one argument of a command. */
const MOST_PORTABLE_BYTES = 100_000;

/** @type {Pick<Query, "extraSteps" | "rungs">} */
export const SHORTEST = { extraSteps: 0, rungs: [] };

/** @type {Query} */
export const BLANK_QUERY = {
  view: "explore",
  from: "",
  to: "",
  dictionary: DEFAULT_DICTIONARY,
  list: "",
  avoid: "",
  minScore: "",
  addOrDrop: false,
  rearrange: false,
  allowUnlistedEnd: false,
  uphill: false,
  ...SHORTEST,
  letters: "",
};

/** @type {Place} */
export const FIRST_PLACE = { offset: 0n, seed: "", chosen: 0 };

/**
 * @param {Query} query
 * @returns {PairRequest}
 */
export function pairRequest(query) {
  const { from, to, extraSteps, rungs } = query;
  return {
    beginWord: from,
    endWord: to,
    ...ruledWords(query),
    ...(extraSteps > 0 && { shape: { extraSteps } }),
    ...(rungs.length > 0 && { shape: { rungs } }),
  };
}

/**
 * @param {Query} query
 * @returns {SurveyRequest}
 */
export function surveyRequest(query) {
  return { ...ruledWords(query), ...(query.letters !== "" && { letters: Number(query.letters) }) };
}

/**
 * @param {Query} query
 * @returns {Words}
 */
function ruledWords(query) {
  const rules = rulesOf(query);
  return { ...wordsOf(query), ...(Object.keys(rules).length > 0 && { rules }) };
}

/**
 * @param {Query} query
 * @returns {Words}
 */
export function wordsOf({ dictionary, list }) {
  return dictionary ? { dictionary } : { wordList: wordsIn(list) };
}

/**
 * @param {Query} query
 * @param {Place} place
 * @returns {AllLaddersRequest}
 */
export function pageRequest(query, { offset, seed }) {
  return {
    ...pairRequest(query),
    withSummary: true,
    limit: PAGE_SIZE,
    ...(offset > 0n && { offset: String(offset) }),
    ...(seed !== "" && { shuffleSeed: seed }),
  };
}

/**
 * The request's `rules`, with only those that are set and that the query's view uses.
 * @param {Query} query
 * @returns {Rules}
 */
export function rulesOf({ view, avoid, minScore, addOrDrop, rearrange, allowUnlistedEnd, uphill }) {
  const avoided = wordsIn(avoid);
  return {
    ...(avoided.length > 0 && { avoid: avoided }),
    ...(minScore !== "" && { minScore: Number(minScore) }),
    ...(addOrDrop && { addOrDrop }),
    ...(rearrange && { rearrange }),
    ...(allowUnlistedEnd && view === "explore" && { allowUnlistedEnd }),
    ...(uphill && view === "explore" && { uphill }),
  };
}

/**
 * Whether the query's pasted list is short enough for an address and for a command line.
 * @param {Query} query
 */
export function isPortable({ list }) {
  if (list.length > MOST_PORTABLE_BYTES) return false;
  return new Blob([JSON.stringify(wordsIn(list))]).size <= MOST_PORTABLE_BYTES;
}
