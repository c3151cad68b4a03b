// A game's state, and how each turn changes it.

/** @import { Puzzle } from "../common/messages.js" */
import { nameOf } from "../common/dictionaries.js";

/**
 * @typedef {object} Hint
 * @property {string} word The best next word, or a played one to go back to.
 * @property {number} stepsLeft The steps from the last word played to the goal, by way of `word`.
 * @property {boolean} spelledOut False while the player knows only which letter to change.
 *
 * @typedef {object} Game
 * @property {string} date Empty unless it is a day's puzzle.
 * @property {string} dictionary The dictionary that the puzzle was made from, as a name or a pin.
 * @property {string[]} avoid Words that may not be played.
 * @property {string[]} hidden Legal words that a hint does not give.
 * @property {string[]} rungs In a fill-in game, the pattern that each move must fit. Else empty.
 * @property {string} begin
 * @property {string} goal
 * @property {string[]} solution The shortest ladder to show at the end. Its length is par.
 * @property {string[]} moves The words played after `begin`.
 * @property {Hint | null} hint The hint that was taken since the last move, if any.
 * @property {number} hintsTaken
 * @property {boolean} givenUp
 * @property {string} [seed] What a practice puzzle was made from. Older games lack it.
 */

/**
 * @param {Puzzle} puzzle
 * @param {string} date
 * @param {boolean} isFillIn
 * @returns {Game}
 */
export function newGame(puzzle, date, isFillIn) {
  return {
    date,
    dictionary: puzzle.dictionary,
    avoid: puzzle.rules?.avoid ?? [],
    hidden: puzzle.hiddenWords ?? [],
    rungs: isFillIn ? (puzzle.rungs ?? []) : [],
    begin: puzzle.beginWord,
    goal: puzzle.endWord,
    solution: puzzle.solution.words,
    moves: [],
    hint: null,
    hintsTaken: 0,
    givenUp: false,
  };
}

/**
 * A saved game with the bans and the solution that its puzzle has now.
 * @param {Game} game
 * @param {Game} fresh A new game of the same day.
 * @returns {Game | undefined} Nothing if that is another puzzle, or a move is no longer legal.
 */
export function updated(game, fresh) {
  const { dictionary, avoid, hidden, solution } = fresh;
  const isBanned = (/** @type {string} */ word) => avoid.includes(word);
  if (identity(game) !== identity(fresh) || game.moves.some(isBanned)) return undefined;
  // Its moves were judged on other words, which the new solution need not be among.
  if (nameOf(game.dictionary) !== nameOf(dictionary)) return game;
  const isHintSpoilt = game.hint && [...avoid, ...hidden].includes(game.hint.word);
  return { ...game, avoid, hidden, solution, hint: isHintSpoilt ? null : game.hint };
}

/** @param {Game} game */
function identity({ begin, goal, solution, rungs }) {
  return JSON.stringify([begin, goal, solution.length, rungs]);
}

/** @param {Game} game */
export function lastWord({ begin, moves }) {
  return moves.at(-1) ?? begin;
}

/** @param {Game} game */
export function playedWords({ begin, moves }) {
  return [begin, ...moves];
}

/** @param {Game | undefined} game */
export function isUnderWay(game) {
  return game !== undefined && game.moves.length + game.hintsTaken > 0 && !isOver(game);
}

/** @param {Game} game */
export function isOver(game) {
  return game.givenUp || lastWord(game) === game.goal;
}

/**
 * Plays a word. If that fills the last blank of a fill-in game, the goal is played too.
 * @param {Game} game
 * @param {string} word
 * @returns {Game}
 */
export function withMove(game, word) {
  const moves = [...game.moves, word];
  if (moves.length === game.rungs.length) moves.push(game.goal);
  return { ...game, moves, hint: null };
}

/**
 * @param {Game} game
 * @returns {Game}
 */
export function undone(game) {
  return { ...game, moves: game.moves.slice(0, -1), hint: null };
}

/**
 * @param {Game} game
 * @param {Hint} hint
 * @returns {Game}
 */
export function withHint(game, hint) {
  return { ...game, hint, hintsTaken: game.hintsTaken + 1 };
}
