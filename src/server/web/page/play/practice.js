// Practice puzzles. They are in the daily game's words: its dictionary, its word length and its bans.

/** @import { Puzzle, PuzzlesRequest } from "../common/messages.js" */
/** @import { Level } from "./levels.js" */
import { stream, unlessTooCostly } from "../common/api.js";
import { factsOf, loadDictionaries } from "../common/dictionaries.js";
import { letters } from "../common/letters.js";
import { impoliteAmong } from "../common/mask.js";
import { DEFAULT_DICTIONARY } from "../common/query.js";
import { latestPuzzle } from "./calendar.js";
import { PARS } from "./levels.js";

/** On the Zipf scale of the built-in lists, this is once in a million words. */
const FAMILIAR_SCORE = 3;
const DEFAULT_LETTERS = 4;
/** How many puzzles are passed over, at most, for a word that is not to be shown. */
const MOST_PASSED = 50;

/**
 * @param {Level} level
 * @param {string} seed The same seed gives the same puzzle, while the words and the bans stay.
 * @param {AbortSignal} signal
 * @returns {Promise<Puzzle | undefined>} Nothing if the words have no puzzle of that level.
 */
export async function practicePuzzle(level, seed, signal) {
  const [daily] = await Promise.all([latestPuzzle(signal), loadDictionaries(signal)]);
  const { dictionary = DEFAULT_DICTIONARY, rules = {}, hiddenWords = [] } = daily ?? {};
  const { scored, politeScore, endsDictionary = "" } = factsOf(dictionary) ?? {};
  /** @type {PuzzlesRequest} */
  const request = {
    dictionary,
    rules,
    endsDictionary,
    avoidEnds: hiddenWords,
    letters: daily ? letters(daily.beginWord).length : DEFAULT_LETTERS,
    ...PARS[level],
    ...(politeScore !== undefined && { politeScore }),
    withRungs: true,
    seed,
    skip: 0,
  };
  // Scores may be on any scale, so if no solution is that familiar, a polite one will do.
  const familiar = { ...request, minSolutionScore: Math.max(FAMILIAR_SCORE, politeScore ?? 0) };
  const puzzle =
    (scored ? await firstFit(familiar, signal).catch(unlessTooCostly) : undefined) ??
    (await firstFit(request, signal));
  return puzzle && { ...puzzle, dictionary, rules, hiddenWords };
}

/**
 * The first puzzle whose solution is fit to show. Hidden words are legal moves, so the server must
 * count them for par, and cannot be told to avoid them.
 * @param {PuzzlesRequest} request
 * @param {AbortSignal} signal
 */
async function firstFit(request, signal) {
  const { dictionary, avoidEnds: hidden, politeScore } = request;
  for (let skip = 0; skip <= MOST_PASSED; skip++) {
    const [puzzle] = await Array.fromAsync(stream("GeneratePuzzles", { ...request, skip }, signal));
    if (!puzzle) break;
    const { words } = puzzle.solution;
    if (words.some((word) => hidden.includes(word))) continue;
    // With a polite score, the server has seen to this.
    if (politeScore !== undefined) return puzzle;
    if ((await impoliteAmong(words, dictionary, signal)).size === 0) return puzzle;
  }
  return undefined;
}
