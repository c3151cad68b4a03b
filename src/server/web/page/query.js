// What Explore asks, as it was typed, and the requests that ask it.

/** @import { AllLaddersRequest, PairRequest, Rules, Words } from "./messages.js" */

/**
 * @typedef {object} Query
 * @property {string} from
 * @property {string} to
 * @property {string} dictionary Empty if the words are in `list`.
 * @property {string} list
 * @property {string} avoid
 * @property {string} minScore
 * @property {boolean} addOrDrop
 * @property {boolean} allowUnlistedEnd
 * @property {boolean} uphill
 *
 * @typedef {object} Place Where the reader is among the ladders.
 * @property {bigint} offset
 * @property {string} seed Empty for the usual order.
 * @property {number} chosen The highlighted ladder's position on its page.
 */

export const PAGE_SIZE = 10;
/** It has no slurs, unlike `en`. */
export const DEFAULT_DICTIONARY = "en-game-2";
/** Linux takes up to 128 KiB in one argument of a command. */
const MOST_PORTABLE_BYTES = 100_000;

/** @type {Query} */
export const BLANK_QUERY = {
  from: "",
  to: "",
  dictionary: DEFAULT_DICTIONARY,
  list: "",
  avoid: "",
  minScore: "",
  addOrDrop: false,
  allowUnlistedEnd: false,
  uphill: false,
};

/** @type {Place} */
export const FIRST_PLACE = { offset: 0n, seed: "", chosen: 0 };

/**
 * @param {Query} query
 * @returns {PairRequest}
 */
export function pairRequest(query) {
  const rules = rulesOf(query);
  return {
    beginWord: query.from,
    endWord: query.to,
    ...wordsOf(query),
    ...(Object.keys(rules).length > 0 && { rules }),
  };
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
 * Only the rules that are in force.
 * @param {Query} query
 * @returns {Rules}
 */
export function rulesOf({ avoid, minScore, addOrDrop, allowUnlistedEnd, uphill }) {
  const avoided = wordsIn(avoid);
  return {
    ...(avoided.length > 0 && { avoid: avoided }),
    ...(minScore !== "" && { minScore: Number(minScore) }),
    ...(addOrDrop && { addOrDrop }),
    ...(allowUnlistedEnd && { allowUnlistedEnd }),
    ...(uphill && { uphill }),
  };
}

/**
 * Whether its list is short enough for an address and for a command line.
 * @param {Query} query
 */
export function isPortable({ list }) {
  if (list.length > MOST_PORTABLE_BYTES) return false;
  return new Blob([JSON.stringify(wordsIn(list))]).size <= MOST_PORTABLE_BYTES;
}

/**
 * @param {string} text A JSON array of strings, or words between spaces, commas or semicolons.
 * @returns {string[]}
 */
function wordsIn(text) {
  try {
    const parsed = JSON.parse(text);
    if (Array.isArray(parsed) && parsed.every((word) => typeof word === "string")) return parsed;
  } catch {
    // It is a plain list.
  }
  return text.split(/[\s,;]+/).filter((word) => word !== "");
}
