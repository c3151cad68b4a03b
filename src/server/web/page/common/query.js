// A query is what the reader asks of Explore, Survey or Climb, as it was typed. The three views
// share one, so it also has the fields that its own view ignores.

/** @import { WordList } from "./messages.js" */

/**
 * @typedef {object} Query
 * @property {"explore" | "survey" | "climb"} view
 * @property {string} from
 * @property {string} to
 * @property {string} dictionary Empty if the words are in `list`.
 * @property {string} list Any text that the server can read words from.
 * @property {Record<string, string>} reading The reading options that were chosen for that text.
 * @property {string} avoid
 * @property {string} minScore
 * @property {string} minGain
 * @property {boolean} addOrDrop
 * @property {boolean} rearrange
 * @property {boolean} allowUnlistedEnd
 * @property {boolean} uphill
 * @property {boolean} noShortcuts
 * @property {number | null} extraSteps Null if the number of `rungs` gives the length.
 * @property {string[]} rungs The text in the letter boxes, from the first word between the ends on.
 * @property {string} letters The length of the words to survey; empty for all.
 * @property {string} choice How a climb chooses its steps: "equal", "greedy", or empty for by gain.
 *
 * @typedef {Query & { pasted: WordList }} Question A query with the words read from its `list`.
 *
 * @typedef {object} Place Which part of the answer is shown.
 * @property {bigint} offset How many ladders come before the page.
 * @property {string[]} after The ladder just before the page, if it is known.
 * @property {string} seed The seed of a shuffle, or empty for the usual order.
 * @property {string} draw The seed of one ladder drawn at random, which replaces the page.
 * @property {number} chosen The highlighted ladder's position on its page.
 * @property {number} examples How many stranded words Survey lists, or 0 for a few.
 * @property {number} peaks How many peaks it lists, or 0 for a few.
 */

export const VIEWS = /** @type {const} */ (["explore", "survey", "climb"]);
/** This is the default because it has no slurs, unlike `en`. */
export const DEFAULT_DICTIONARY = "en-game-2";
/** The most of a list that goes in an address or a command. Linux takes 128 KiB in one argument. */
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
  reading: {},
  avoid: "",
  minScore: "",
  minGain: "",
  addOrDrop: false,
  rearrange: false,
  allowUnlistedEnd: false,
  uphill: false,
  noShortcuts: false,
  ...SHORTEST,
  letters: "",
  choice: "",
};

/** @type {Place} */
export const FIRST_PLACE = {
  offset: 0n,
  after: [],
  seed: "",
  draw: "",
  chosen: 0,
  examples: 0,
  peaks: 0,
};

/**
 * A query after a change. A length and letters that were chosen for other ends are dropped.
 * @param {Query} query
 * @param {Partial<Query>} change
 * @returns {Query}
 */
export function revised(query, change) {
  const { from = query.from, to = query.to } = change;
  const hasSameEnds = from === query.from && to === query.to;
  return { ...query, ...(!hasSameEnds && SHORTEST), ...change };
}

/** @param {string} text */
export function isPortable(text) {
  return text.length <= MOST_PORTABLE_BYTES && new Blob([text]).size <= MOST_PORTABLE_BYTES;
}
