// Says whether a word is listed, and what one that is not was probably meant to be.

/** @import { Words } from "./messages.js" */
/** @import { Query } from "./query.js" */
import { call, CallError, stream } from "./api.js";
import { factsOf, judgeOf } from "./dictionaries.js";
import { letters, normalWord } from "./letters.js";
import { wordsOf } from "./query.js";

const MOST_SUGGESTIONS = 3;

/**
 * Rules aside. It is false only if the server says so.
 * @param {Query} query
 * @param {string} endWord
 * @param {AbortSignal} signal
 */
export async function isListed(query, endWord, signal) {
  const words = wordsOf(query);
  if (words.wordList?.includes(endWord)) return true;
  try {
    const answers = stream("Distances", { ...words, endWord, maxSteps: 0 }, signal);
    // Its one message, and then its end.
    await answers.next();
    await answers.next();
    return true;
  } catch (error) {
    return !(error instanceof CallError && error.reason === "END_NOT_LISTED");
  }
}

/**
 * The likeliest first: those that suit the other end, and then the familiar.
 * @param {Query} query
 * @param {"from" | "to"} end
 * @param {AbortSignal} signal
 */
export async function probablyMeant(query, end, signal) {
  const [typed, other] = end === "from" ? [query.from, query.to] : [query.to, query.from];
  const [facts, judge] = [factsOf(query.dictionary), judgeOf(query.dictionary)];
  let near = await slips(wordsOf(query), typed, facts?.politeScore, signal);
  if (judge && judge.dictionary !== query.dictionary) {
    const listed = new Set(near.map(({ word }) => word));
    const polite = await slips({ dictionary: judge.dictionary }, typed, judge.politeScore, signal);
    near = polite.filter(({ word }) => listed.has(word));
  }
  const ends = facts?.endsDictionary;
  const familiar = ends ? await slips({ dictionary: ends }, typed, undefined, signal) : [];
  /** @param {string} word */
  const suits = (word) =>
    Number(query.addOrDrop || letters(word).length === letters(normalWord(other)).length);
  /** @param {string} word */
  const rank = (word) =>
    2 * Number(familiar.some((entry) => entry.word === word)) +
    Number(sortedLetters(word) === sortedLetters(typed));
  const ranked = near.toSorted(
    (a, b) =>
      suits(b.word) - suits(a.word) ||
      (b.score ?? -Infinity) - (a.score ?? -Infinity) ||
      rank(b.word) - rank(a.word),
  );
  return ranked.slice(0, MOST_SUGGESTIONS).map(({ word }) => word);
}

/**
 * The words that are one move of any kind away.
 * @param {Words} words
 * @param {string} word
 * @param {number | undefined} minScore
 * @param {AbortSignal} signal
 */
async function slips(words, word, minScore, signal) {
  const rules = { addOrDrop: true, rearrange: true, ...(minScore !== undefined && { minScore }) };
  return (await call("Neighbors", { ...words, word, rules }, signal)).neighbors ?? [];
}

/** @param {string} word */
function sortedLetters(word) {
  return letters(normalWord(word)).toSorted().join("");
}
