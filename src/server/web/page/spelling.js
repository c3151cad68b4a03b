// Says which ends of a query are not listed, and what they were probably meant to be.

/** @import { Advice } from "./advice.js" */
/** @import { Dictionary, Words } from "./messages.js" */
/** @import { Query } from "./query.js" */
import { call, CallError, stream } from "./api.js";
import { quoted } from "./format.js";
import { letters, normalWord } from "./letters.js";
import { DEFAULT_DICTIONARY, wordsOf } from "./query.js";

const MOST_SUGGESTIONS = 3;
/** These have rude words, so they go by the scores of the default dictionary. */
const UNSCORED_ENGLISH = new Set(["en", "en-common"]);

/**
 * @param {Query} query
 * @param {"from" | "to"} end
 * @param {Dictionary[]} dictionaries
 * @param {AbortSignal} signal
 * @returns {Promise<Advice | undefined>} Nothing if the word is listed.
 */
export async function spellingAdvice(query, end, dictionaries, signal) {
  const [typed, words] = [query[end], wordsOf(query)];
  if (await isListed(words, typed, signal)) return undefined;
  const facts = dictionaries.find(({ name }) => name === query.dictionary.split("@")[0]);
  let near = await slips(words, typed, facts?.politeScore, signal);
  const twin = dictionaries.find(({ name }) => name === DEFAULT_DICTIONARY);
  if (twin && facts && !facts.scored && UNSCORED_ENGLISH.has(facts.name)) {
    const listed = new Set(near.map(({ word }) => word));
    const polite = await slips({ dictionary: twin.name }, typed, twin.politeScore, signal);
    near = polite.filter(({ word }) => listed.has(word));
  }
  const ends = facts?.endsDictionary;
  const familiar = ends ? await slips({ dictionary: ends }, typed, undefined, signal) : [];
  /** @param {string} word */
  const rank = (word) =>
    2 * Number(familiar.some((entry) => entry.word === word)) +
    Number(sortedLetters(word) === sortedLetters(typed));
  const meant = near
    .toSorted(
      (a, b) => (b.score ?? -Infinity) - (a.score ?? -Infinity) || rank(b.word) - rank(a.word),
    )
    .slice(0, MOST_SUGGESTIONS);
  return {
    title: `Check the spelling of ${quoted(typed)}`,
    text: `It is not listed${meant.length > 0 ? ". Did you mean one of these?" : ", and nor is a word like it."}`,
    remedies: meant.map(({ word }) => ({ label: word, change: { [end]: word } })),
  };
}

/**
 * @param {Words} words
 * @param {string} endWord
 * @param {AbortSignal} signal
 */
async function isListed(words, endWord, signal) {
  try {
    const answers = stream("Distances", { ...words, endWord, maxSteps: 0 }, signal);
    // Its one message, and then its end.
    await answers.next();
    await answers.next();
    return true;
  } catch (error) {
    if (error instanceof CallError && error.reason === "END_NOT_LISTED") return false;
    throw error;
  }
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
