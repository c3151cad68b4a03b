// The controls that choose a game: today's, a past day's or a practice level's, with or without
// blanks to fill in.

/** @import { Game } from "./game.js" */
/** @import { Slot } from "./saved-games.js" */
import { fieldsOf } from "../common/address.js";
import { button, byId, html, onPress, onSubmit, part } from "../common/dom.js";
import { daysAgo, isDate, spoken, today } from "./dates.js";
import { isOver, isUnderWay } from "./game.js";
import { SavedGame } from "./saved-games.js";

const RECENT_DAYS = 7;
const MIDNIGHT_WATCH_MS = 10_000;

/** @param {Slot} slot Its name is a date. */
export function addressOfDay({ name, isFillIn }) {
  return `#play?day=${name}${isFillIn ? "&fillIn=1" : ""}`;
}

/**
 * @param {string} address
 * @returns {Slot | undefined}
 */
export function dayOfAddress(address) {
  const fields = fieldsOf(address);
  const name = fields.get("day") ?? "";
  return isDate(name) ? { name, isFillIn: fields.get("fillIn") === "1" } : undefined;
}

export class SlotPicker {
  #modes = part("modes").querySelectorAll("button");
  #fillIn = byId("fill-in", HTMLInputElement);
  #past = byId("past", HTMLDetailsElement);
  #date = byId("past-date", HTMLInputElement);
  #name = "";
  #enter;

  /** @param {(slot: Slot) => void} enter */
  constructor(enter) {
    this.#enter = enter;
    for (const mode of this.#modes) onPress(mode, () => this.#choose(mode.value || today()));
    this.#fillIn.addEventListener("change", () => this.#choose(this.#name));
    this.#past.addEventListener("toggle", () => this.#listPastDays());
    onSubmit(part("past-form"), () => this.#choose(this.#date.value));
    setInterval(() => this.#markMode(), MIDNIGHT_WATCH_MS);
  }

  /** @param {Slot} slot */
  show({ name, isFillIn }) {
    this.#name = name;
    this.#fillIn.checked = isFillIn;
    this.#markMode();
  }

  /** @param {string} name */
  #choose(name) {
    this.#past.open = false;
    this.#enter({ name, isFillIn: this.#fillIn.checked });
  }

  /** Marks the open game's button. A timer also calls this, since Today changes at midnight. */
  #markMode() {
    for (const mode of this.#modes) mode.ariaPressed = `${this.#name === (mode.value || today())}`;
  }

  #listPastDays() {
    this.#date.max = today();
    const days = Array.from({ length: RECENT_DAYS }, (_, at) => {
      const name = daysAgo(at + 1);
      const game = new SavedGame({ name, isFillIn: this.#fillIn.checked }).read();
      const day = button(spoken(name), () => this.#choose(name));
      day.append(" ", html("span", { class: "note" }, progressOf(game)));
      return day;
    });
    part("past-days").replaceChildren(...days);
  }
}

/** @param {Game | undefined} game */
function progressOf(game) {
  if (game && isOver(game)) return game.givenUp ? "given up" : "solved";
  return isUnderWay(game) ? "under way" : "not played";
}
