// The server's dictionaries, which are asked for once.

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

/** @param {string} pin Or a name. */
export function nameOf(pin) {
  return pin.replace(/@.*/, "");
}

/**
 * Nothing until they are loaded, and for a pasted list.
 * @param {string} pin Or a name.
 */
export function factsOf(pin) {
  return dictionaries.find(({ name }) => name === nameOf(pin));
}

/**
 * The dictionary whose scores say which words of this one are fit to show, if any. The unscored
 * English lists have rude words, so they go by the game list that was made from them.
 * @param {string} pin Or a name.
 * @returns {{ dictionary: string, politeScore: number } | undefined}
 */
export function judgeOf(pin) {
  const isPlainEnglish = ["en", "en-common"].includes(nameOf(pin)) && !factsOf(pin)?.scored;
  const dictionary = isPlainEnglish ? "en-game" : pin;
  const politeScore = factsOf(dictionary)?.politeScore;
  return politeScore === undefined ? undefined : { dictionary, politeScore };
}
