// Shows words that may be rude as "••••", until the reader ticks "Show masked words". They are the
// words that score below their dictionary's `politeScore`.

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
 * Finds, in one call, which of the candidates are to be masked.
 * @param {string[]} candidates Words of the dictionary.
 * @param {string} dictionary
 * @param {AbortSignal} signal
 * @returns {Promise<Set<string>>}
 */
export async function impoliteAmong(candidates, dictionary, signal) {
  const [words, judge] = [[...new Set(candidates)], judgeOf(dictionary)];
  if (!judge || words.length === 0) return new Set();
  // Each word is sent as the end of a pair, with a dummy begin word of its length. The outcome is
  // END_NOT_LISTED if `minScore` excludes the word.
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
