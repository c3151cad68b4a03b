// Masks the words that score below their dictionary's polite score, until the reader asks.

import { stream } from "./api.js";
import { judgeOf } from "./dictionaries.js";
import { byId } from "./dom.js";
import { letters } from "./letters.js";
import { END_NOT_LISTED } from "./messages.js";

const reveal = byId("reveal", HTMLInputElement);

/** @param {() => void} redraw */
export function onRevealChange(redraw) {
  reveal.addEventListener("change", redraw);
}

/**
 * @param {string} word
 * @param {Set<string>} impolite
 */
export function masked(word, impolite) {
  return impolite.has(word) && !reveal.checked ? "•".repeat(letters(word).length) : word;
}

/**
 * @param {string[]} candidates Words of the dictionary.
 * @param {string} dictionary
 * @param {AbortSignal} signal
 * @returns {Promise<Set<string>>}
 */
export async function impoliteAmong(candidates, dictionary, signal) {
  const [words, judge] = [[...new Set(candidates)], judgeOf(dictionary)];
  if (!judge || words.length === 0) return new Set();
  // An end word that a rule excludes is reported as not listed, whatever the begin word is.
  const beginWords = words.map((word) => "?".repeat(letters(word).length));
  const request = {
    beginWords,
    endWords: words,
    dictionary: judge.dictionary,
    rules: { minScore: judge.politeScore },
  };
  /** @type {string[]} */
  const outcomes = [];
  for await (const answer of stream("BatchLength", request, signal)) {
    outcomes.push(...answer.outcomes);
  }
  return new Set(words.filter((_, at) => outcomes[at] === END_NOT_LISTED));
}
