// Turns what is typed in the letter boxes into the server's patterns. A rung is a word between the
// two ends, and "?" in its pattern stands for any one letter.

import { letters, normalWord } from "../common/letters.js";

/**
 * @typedef {object} Span The ladders that the rungs belong to.
 * @property {string} from As the server spells it.
 * @property {string} to
 * @property {number} steps
 * @property {boolean} addOrDrop
 */

/** Each way costs a call for every count and page. */
const MOST_WAYS = 64;

/**
 * The text of as many boxes as there are rungs, less the empty ones at the end.
 * @param {string[]} typed
 * @param {number} steps
 */
export function fitted(typed, steps) {
  const kept = typed.slice(0, Math.max(0, steps - 1));
  return kept.slice(0, kept.findLastIndex((text) => text !== "") + 1);
}

/**
 * Text gives the start of a word, but a pattern fixes its length too. If steps can add and drop
 * letters, a rung has several lengths, so there are several ways: lists of patterns, of which a
 * ladder fits at most one.
 * @param {string[]} typed
 * @param {Span} span
 * @returns {string[][] | undefined} Nothing if there are too many ways.
 */
export function waysOf(typed, span) {
  const [first, last] = [letters(span.from).length, letters(span.to).length];
  const reach = (/** @type {number} */ steps) => (span.addOrDrop ? steps : 0);
  /** `size` is the length of the last word that a way fixes, `step` steps into the ladder. */
  let ways = [{ patterns: Array(span.steps - 1).fill(""), size: first, step: 0 }];
  for (const [at, text] of typed.entries()) {
    const start = startOf(text, span);
    if (start.length === 0) continue;
    const [step, left] = [at + 1, reach(span.steps - at - 1)];
    // The server is left to refuse text that is too long for ends of one length.
    const isWhole = span.addOrDrop ? start.at(-1) === "?" : start.length > first;
    ways = ways.flatMap((way) => {
      const least = Math.max(start.length, way.size - reach(step - way.step), last - left);
      const most = Math.min(way.size + reach(step - way.step), last + left);
      const sizes = Array.from({ length: most - least + 1 }, (_, more) => least + more);
      return (isWhole ? [start.length] : sizes).map((size) => {
        const pattern = start.join("") + "?".repeat(size - start.length);
        return { patterns: way.patterns.with(at, pattern), size, step };
      });
    });
    if (ways.length > MOST_WAYS) return undefined;
  }
  return ways.map(({ patterns }) => patterns);
}

/**
 * The text to show in a box. Where all words have one length, "?" at the end means nothing, and
 * would only be in the way of the next letter.
 * @param {string} text
 * @param {boolean} addOrDrop
 */
export function tidied(text, addOrDrop) {
  return addOrDrop ? text : text.replace(/\?+$/, "");
}

/**
 * The letters of typed text: " a" gives "?" and "a". A space before a letter means "?", and so do
 * "_" and "." unless an end word has one.
 * @param {string} text
 * @param {Span} span
 */
function startOf(text, { from, to, addOrDrop }) {
  const blanks = /[_.]/.test(from + to) ? /\s/g : /[\s_.]/g;
  return letters(tidied(normalWord(text.trimEnd().replace(blanks, "?")), addOrDrop));
}
