// A game's state, and how each turn changes it.

/** @import { Puzzle } from "./messages.js" */
import { GAME_DICTIONARY } from "./puzzles.js";

/**
 * @typedef {object} Hint
 * @property {string} word The best next word.
 * @property {number} stepsLeft From the last word played, by way of that one.
 * @property {boolean} spelledOut False while the player knows only which letter to change.
 *
 * @typedef {object} Game
 * @property {string} date Empty unless it is a day's puzzle.
 * @property {string} dictionary The words that its par was set on.
 * @property {string} begin
 * @property {string} goal
 * @property {string[]} solution The friendliest one. Its length is par.
 * @property {string[]} moves The words played after `begin`.
 * @property {Hint | null} hint For the present position.
 * @property {number} hintsTaken
 * @property {boolean} givenUp
 */

/**
 * @param {Puzzle} puzzle
 * @param {string} date
 * @returns {Game}
 */
export function newGame({ beginWord: begin, endWord: goal, solution }, date) {
  return {
    date,
    dictionary: GAME_DICTIONARY,
    begin,
    goal,
    solution: solution.words,
    moves: [],
    hint: null,
    hintsTaken: 0,
    givenUp: false,
  };
}

/** @param {Game} game */
export function lastWord({ begin, moves }) {
  return moves.at(-1) ?? begin;
}

/** @param {Game} game */
export function isOver(game) {
  return game.givenUp || lastWord(game) === game.goal;
}

/**
 * @param {Game} game
 * @param {string} word
 * @returns {Game}
 */
export function withMove(game, word) {
  return { ...game, moves: [...game.moves, word], hint: null };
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
