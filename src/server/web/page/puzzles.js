// Which puzzle to play: the day's, or a random one of some difficulty.

/** @import { Facts, Puzzle } from "./messages.js" */
import { call, stream } from "./api.js";
import { randomSeed } from "./random.js";

/** @typedef {keyof typeof PARS} Level */

export const GAME_DICTIONARY = "en-game-2";
/** Scores are on the Zipf scale. */
const LOWEST_FAMILIAR_SCORE = 3;

const PARS = {
  easy: { minLength: 4, maxLength: 5 },
  medium: { minLength: 6, maxLength: 6 },
  hard: { minLength: 7, maxLength: 8 },
};
/** From Sunday, as `getUTCDay` counts. */
const PAR_BY_WEEKDAY = [8, 4, 5, 5, 6, 6, 7];

/** @type {Facts | undefined} */
let facts;

/**
 * What the game's dictionary states of itself. The server is asked once.
 * @param {AbortSignal} signal
 * @returns {Promise<Facts>}
 */
export async function gameFacts(signal) {
  const all = facts ? [] : (await call("ListDictionaries", {}, signal)).dictionaries;
  facts ??= all?.find(({ name }) => name === GAME_DICTIONARY);
  return facts ?? {};
}

/** The player's own date, as 2027-01-31. */
export function today() {
  const now = new Date();
  const midnight = Date.UTC(now.getFullYear(), now.getMonth(), now.getDate());
  return new Date(midnight).toISOString().slice(0, 10);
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
 * @param {string} date
 * @param {AbortSignal} signal
 */
export function dailyPuzzle(date, signal) {
  const par = PAR_BY_WEEKDAY[new Date(date).getUTCDay()] ?? PARS.medium.minLength;
  return fetchPuzzle({ minLength: par, maxLength: par, seed: date.replaceAll("-", "") }, signal);
}

/**
 * @param {Level} level
 * @param {AbortSignal} signal
 */
export function randomPuzzle(level, signal) {
  return fetchPuzzle({ ...PARS[level], seed: randomSeed() }, signal);
}

/**
 * @param {{ minLength: number, maxLength: number, seed: string }} choice
 * @param {AbortSignal} signal
 * @returns {Promise<Puzzle>}
 */
async function fetchPuzzle(choice, signal) {
  const request = {
    dictionary: GAME_DICTIONARY,
    endsDictionary: (await gameFacts(signal)).endsDictionary ?? "",
    letters: 4,
    minSolutionScore: LOWEST_FAMILIAR_SCORE,
    ...choice,
  };
  let puzzle;
  for await (const message of stream("GeneratePuzzles", request, signal)) puzzle = message;
  if (!puzzle)
    throw new Error(`This server’s ${GAME_DICTIONARY} has no puzzle of that difficulty.`);
  return puzzle;
}
