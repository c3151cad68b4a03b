// The games in the browser's storage, which all its tabs share. There is a slot for each day and
// each level of difficulty, and another for its fill-in game. A slot holds one game.
//
// Players have games in two stored formats, and both must always open. The second is `Game` as
// JSON. The first lacks four of its fields, and has one key, "game.today", for whichever day was
// played last.

/** @import { Game } from "./game.js" */
/** @import { Slot } from "./slots.js" */
import { Stored } from "../common/storage.js";
import { isDate, today } from "./dates.js";
import { isLevel } from "./levels.js";

const FILL_IN = ".fill-in";
/** The fields that the first format lacks, with the values that its games were played under. */
const FIRST_FORMAT = { dictionary: "en-game", avoid: [], hidden: [], rungs: [] };

const last = new Stored("localStorage", "mode");
/** The first format's one daily game. It is read until a game is saved in that day's own slot. */
const soleDay = new Stored("localStorage", "game.today");

/**
 * The slot that was played last. In the first format, "today" stands for the day of "game.today".
 * @returns {Slot}
 */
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
  #slot;
  #stored;
  /** The stored text, as this tab last read or wrote it. */
  #seen = "";

  /** @param {Slot} slot */
  constructor(slot) {
    this.#slot = slot;
    this.#stored = new Stored("localStorage", `game.${keyOf(slot)}`);
  }

  /** True if another tab has saved this game since this tab last read or wrote it. */
  get hasMovedOn() {
    return this.#stored.read() !== this.#seen;
  }

  /** The saved game, or nothing if there is none or it is damaged. */
  read() {
    this.#seen = this.#stored.read();
    const older = parse(soleDay.read());
    return parse(this.#seen) ?? (older?.date === keyOf(this.#slot) ? older : undefined);
  }

  /** @param {Game} game */
  write(game) {
    this.#seen = JSON.stringify(game);
    this.#stored.write(this.#seen);
  }
}

/** @param {Slot} slot */
function keyOf({ name, isFillIn, seed }) {
  return name + (seed ? `.${seed}` : "") + (isFillIn ? FILL_IN : "");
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
