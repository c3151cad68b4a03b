// The server's dictionaries, which are fetched once. A request gives one by its name ("en") or by a
// pin ("en@6b8e005d181e3fc0"), which also fixes the version of its words.

/** @import { Dictionary } from "./messages.js" */
import { call } from "./api.js";

/** @type {Dictionary[]} */
let dictionaries = [];

/** @param {AbortSignal} signal */
export async function loadDictionaries(signal) {
  if (dictionaries.length === 0) {
    dictionaries = (await call("ListDictionaries", {}, signal)).dictionaries ?? [];
  }
}

export function knownDictionaries() {
  return dictionaries;
}

/** @param {string} dictionary A name or a pin. */
export function nameOf(dictionary) {
  return dictionary.replace(/@.*/, "");
}

/**
 * What the server says of a dictionary. Nothing until `loadDictionaries` is done, or if it is
 * unknown.
 * @param {string} dictionary A name or a pin.
 */
export function factsOf(dictionary) {
  return dictionaries.find(({ name }) => name === nameOf(dictionary));
}

/**
 * How to tell which words of a dictionary are fit to show: they score at least `politeScore` in the
 * one that is returned. `en` and `en-common` have rude words but no scores, so `en-game` judges
 * them.
 * @param {string} dictionary A name or a pin.
 * @returns {{ dictionary: string, politeScore: number } | undefined}
 */
export function judgeOf(dictionary) {
  const isPlainEnglish =
    ["en", "en-common"].includes(nameOf(dictionary)) && !factsOf(dictionary)?.scored;
  const judge = isPlainEnglish ? "en-game" : dictionary;
  const politeScore = factsOf(judge)?.politeScore;
  return politeScore === undefined ? undefined : { dictionary: judge, politeScore };
}
