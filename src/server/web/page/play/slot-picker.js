// The controls that choose a game: today's, a past day's or a practice level's, with or without
// blanks to fill in.

/** @import { Days } from "./calendar.js" */
/** @import { Game } from "./game.js" */
/** @import { Slot } from "./slots.js" */
import { button, byId, html, onPress, onSubmit, part } from "../common/dom.js";
import { Task } from "../common/task.js";
import { playableDays } from "./calendar.js";
import { daysBefore, spoken, today } from "./dates.js";
import { isOver, isUnderWay } from "./game.js";
import { rangeOf } from "./no-game.js";
import { SavedGame } from "./saved-games.js";

const RECENT_DAYS = 7;
const MIDNIGHT_WATCH_MS = 10_000;

export class SlotPicker {
  #modes = part("modes").querySelectorAll("button");
  #fillIn = byId("fill-in", HTMLInputElement);
  #past = byId("past", HTMLDetailsElement);
  #date = byId("past-date", HTMLInputElement);
  #listing = new Task(part("past-status"));
  /** @type {Slot} */
  #slot = { name: "", isFillIn: false };
  #enter;

  /** @param {(slot: Slot) => void} enter */
  constructor(enter) {
    this.#enter = enter;
    for (const mode of this.#modes) onPress(mode, () => this.#choose(mode.value || today()));
    this.#fillIn.addEventListener("change", () => {
      this.#past.open = false;
      enter({ ...this.#slot, isFillIn: this.#fillIn.checked });
    });
    this.#past.addEventListener("toggle", () => this.#listPastDays());
    onSubmit(part("past-form"), () => this.#choose(this.#date.value));
    setInterval(() => this.#markMode(), MIDNIGHT_WATCH_MS);
  }

  /** @param {Slot} slot */
  show(slot) {
    this.#slot = slot;
    this.#fillIn.checked = slot.isFillIn;
    this.#markMode();
  }

  /** @param {string} name */
  #choose(name) {
    this.#past.open = false;
    this.#enter({ name, isFillIn: this.#fillIn.checked });
  }

  /** Marks the open game's button. A timer also calls this, since Today changes at midnight. */
  #markMode() {
    const { name, seed } = this.#slot;
    for (const mode of this.#modes)
      mode.ariaPressed = `${name === (mode.value || today()) && !seed}`;
  }

  /** Saved games are listed at once. The other days wait for the server to say that it has them. */
  #listPastDays() {
    this.#listing.cancel();
    if (!this.#past.open) return;
    this.#showDays(undefined);
    part("past-range").textContent = "";
    this.#listing.run("Reading the calendar…", async (signal) => {
      const days = await playableDays(signal);
      this.#showDays(days);
      part("past-range").textContent = days ? rangeOf(days) : "No day can be played yet.";
    });
  }

  /** @param {Days | undefined} days */
  #showDays(days) {
    [this.#date.min, this.#date.max] = [days?.first ?? "", days?.last ?? today()];
    part("past-form").hidden = !days || days.first === today();
    const yesterday = daysBefore(today(), 1);
    const saved = (/** @type {string} */ name) =>
      new SavedGame({ name, isFillIn: this.#fillIn.checked }).read();
    const served = days
      ? recent(days.last < yesterday ? days.last : yesterday).filter((name) => name >= days.first)
      : [];
    const names = new Set([...recent(yesterday).filter(saved), ...served]);
    const buttons = [...names]
      .toSorted()
      .toReversed()
      .map((name) => {
        const day = button(spoken(name), () => this.#choose(name));
        day.append(" ", html("span", { class: "note" }, progressOf(saved(name))));
        return day;
      });
    part("past-days").replaceChildren(...buttons);
  }
}

/** @param {string} last */
function recent(last) {
  return Array.from({ length: RECENT_DAYS }, (_, back) => daysBefore(last, back));
}

/** @param {Game | undefined} game */
function progressOf(game) {
  if (game && isOver(game)) return game.givenUp ? "given up" : "solved";
  return isUnderWay(game) ? "under way" : "not played";
}
