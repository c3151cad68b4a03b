// The games in the browser's storage, which all its tabs share: one for each slot.

/** @import { Game } from "./game.js" */
import { Stored } from "../common/storage.js";
import { isDate, today } from "./dates.js";
import { isLevel } from "./puzzles.js";

/**
 * @typedef {object} Slot
 * @property {string} name A level, or a date.
 * @property {boolean} isFillIn
 */

const FILL_IN = ".fill-in";
/** What a game of the first format, which has none of these, was played under. */
const FIRST_FORMAT = { dictionary: "en-game", avoid: [], hidden: [], rungs: [] };

const last = new Stored("localStorage", "mode");
/** The first format kept one day's game, here. It is read until that day has its own slot. */
const soleDay = new Stored("localStorage", "game.today");

/** @returns {Slot} */
export function lastSlot() {
  const key = last.read() === "today" ? (parse(soleDay.read())?.date ?? "") : last.read();
  const name = key.replace(FILL_IN, "");
  return { name: isLevel(name) || isDate(name) ? name : today(), isFillIn: name !== key };
}

/** @param {Slot} slot */
export function rememberSlot(slot) {
  last.write(keyOf(slot));
}

export class SavedGame {
  #stored;
  /** The text when this tab last looked. */
  #seen = "";

  /** @param {Slot} slot */
  constructor(slot) {
    this.slot = slot;
    this.#stored = new Stored("localStorage", `game.${keyOf(slot)}`);
  }

  /** True if another tab has written it since. */
  get hasMovedOn() {
    return this.#stored.read() !== this.#seen;
  }

  /** Nothing, if what is stored is not a game. */
  read() {
    this.#seen = this.#stored.read();
    const older = parse(soleDay.read());
    return parse(this.#seen) ?? (older?.date === keyOf(this.slot) ? older : undefined);
  }

  /** @param {Game} game */
  write(game) {
    this.#seen = JSON.stringify(game);
    this.#stored.write(this.#seen);
  }
}

/** @param {Slot} slot */
function keyOf({ name, isFillIn }) {
  return isFillIn ? name + FILL_IN : name;
}

/**
 * @param {string} text
 * @returns {Game | undefined}
 */
function parse(text) {
  try {
    const game = { ...FIRST_FORMAT, ...JSON.parse(text) };
    return isGame(game) ? game : undefined;
  } catch {
    return undefined;
  }
}

/**
 * @param {Game} game As parsed, so any field may be wrong.
 * @returns {boolean}
 */
function isGame(game) {
  const { date, dictionary, begin, goal, hint, hintsTaken } = game;
  const lists = [game.solution, game.moves, game.avoid, game.hidden, game.rungs];
  return (
    lists.every(Array.isArray) &&
    [date, dictionary, begin, goal, ...lists.flat()].every((text) => typeof text === "string") &&
    (date === "" || isDate(date)) &&
    (hint === null || typeof hint.word === "string") &&
    Number.isInteger(hintsTaken)
  );
}
