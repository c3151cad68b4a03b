// Which puzzle to play: a day's, or a random one of some difficulty.

/** @import { Puzzle } from "../common/messages.js" */
import { call, stream } from "../common/api.js";
import { factsOf, loadDictionaries } from "../common/dictionaries.js";
import { randomSeed } from "../common/random.js";

/** @typedef {keyof typeof PARS} Level */

export const GAME_DICTIONARY = "en-game-2";
/** Scores are on the Zipf scale of word frequency, where 3 is once in a million words. */
const LOWEST_FAMILIAR_SCORE = 3;

const PARS = {
  easy: { minLength: 4, maxLength: 5 },
  medium: { minLength: 6, maxLength: 6 },
  hard: { minLength: 7, maxLength: 8 },
};

/**
 * @param {string} name
 * @returns {name is Level}
 */
export function isLevel(name) {
  return Object.hasOwn(PARS, name);
}

/**
 * @param {number} par
 * @returns {Level}
 */
export function levelOf(par) {
  if (par <= PARS.easy.maxLength) return "easy";
  return par <= PARS.medium.maxLength ? "medium" : "hard";
}

/**
 * @param {string} name A level, or a date.
 * @param {AbortSignal} signal
 * @returns {Promise<Puzzle>}
 */
export async function fetchPuzzle(name, signal) {
  if (!isLevel(name)) return call("DailyPuzzle", { date: name }, signal);
  await loadDictionaries(signal);
  const request = {
    dictionary: GAME_DICTIONARY,
    endsDictionary: factsOf(GAME_DICTIONARY)?.endsDictionary ?? "",
    letters: 4,
    minSolutionScore: LOWEST_FAMILIAR_SCORE,
    withRungs: true,
    seed: randomSeed(),
    ...PARS[name],
  };
  let puzzle;
  for await (const message of stream("GeneratePuzzles", request, signal)) puzzle = message;
  if (!puzzle)
    throw new Error(`This server’s ${GAME_DICTIONARY} has no puzzle of that difficulty.`);
  return puzzle;
}
