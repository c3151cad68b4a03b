// One game of each mode, and the mode last played, kept across reloads.

/** @import { Game } from "./game.js" */
import { Stored } from "./storage.js";

/** @typedef {(typeof MODES)[number]} Mode */

const MODES = /** @type {const} */ (["today", "easy", "medium", "hard"]);

const lastMode = new Stored("localStorage", "mode");
const games = new Map(MODES.map((mode) => [mode, new Stored("localStorage", `game.${mode}`)]));

/**
 * @param {string} name
 * @returns {Mode}
 */
export function modeNamed(name) {
  return MODES.find((mode) => mode === name) ?? "today";
}

export function savedMode() {
  return modeNamed(lastMode.read());
}

/**
 * Nothing, if what is stored is not a game.
 * @param {Mode} mode
 */
export function savedGame(mode) {
  try {
    // A game that names no dictionary was set on this one.
    const game = { dictionary: "en-game", ...JSON.parse(games.get(mode)?.read() ?? "") };
    return isGame(game) ? game : undefined;
  } catch {
    return undefined;
  }
}

/**
 * @param {Mode} mode
 * @param {Game} game
 */
export function saveGame(mode, game) {
  lastMode.write(mode);
  games.get(mode)?.write(JSON.stringify(game));
}

/**
 * @param {Game} game As parsed, so any field may be wrong.
 * @returns {boolean}
 */
function isGame({ date, dictionary, begin, goal, solution, moves, hint, hintsTaken }) {
  return (
    Array.isArray(solution) &&
    Array.isArray(moves) &&
    [date, dictionary, begin, goal, ...solution, ...moves].every(
      (text) => typeof text === "string",
    ) &&
    (date === "" || !Number.isNaN(Date.parse(date))) &&
    (hint === null || typeof hint.word === "string") &&
    Number.isInteger(hintsTaken)
  );
}
