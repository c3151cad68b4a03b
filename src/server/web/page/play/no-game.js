// What to say when a slot has no game, with buttons for games that can be played.

/** @import { Days } from "./calendar.js" */
/** @import { Slot } from "./slots.js" */
import { button } from "../common/dom.js";
import { quoted } from "../common/format.js";
import { notice } from "../common/notices.js";
import { isDate, spoken, today } from "./dates.js";

/** @typedef {(slot: Slot) => void} Enter */

/**
 * @param {Slot} slot
 * @param {Days | undefined} days
 * @param {Enter} enter
 */
export function noSuchDay({ name, isFillIn }, days, enter) {
  const practice = button("Play a practice puzzle", () => enter({ name: "easy", isFillIn }));
  if (!days) return notice("plain", whyNot(name), "No day can be played yet.", practice);
  const { first, last } = days;
  const nearest = isDate(name) && name < first ? first : last;
  const label = nearest === today() ? "Play today’s puzzle" : `Play ${spoken(nearest)}`;
  const other = nearest === name ? [] : [button(label, () => enter({ name: nearest, isFillIn }))];
  return notice("plain", whyNot(name), rangeOf(days), ...other, practice);
}

/** @param {Days} days */
export function rangeOf({ first, last }) {
  if (first === last) return `The only day that can be played is ${named(first)}.`;
  return `The puzzles run from ${named(first)} to ${named(last)}.`;
}

/**
 * @param {Slot} slot
 * @param {Enter} enter
 */
export function noBlanks(slot, enter) {
  return notice(
    "plain",
    "This puzzle has no blanks to fill in",
    "Its two words are one step apart.",
    button("Play it without blanks", () => enter({ ...slot, isFillIn: false })),
  );
}

/**
 * @param {Slot} slot
 * @param {Enter} enter
 */
export function noPractice({ name, isFillIn }, enter) {
  return notice(
    "plain",
    `These words have no ${name} puzzle`,
    "Choose another level above, or play the daily one.",
    button("Play today’s puzzle", () => enter({ name: today(), isFillIn })),
  );
}

/** @param {string} date */
function named(date) {
  return date === today() ? "today" : spoken(date);
}

/** @param {string} name */
function whyNot(name) {
  if (!isDate(name)) return `${quoted(name)} is not a date`;
  return name > today() ? `${spoken(name)} has not yet begun` : `${spoken(name)} has no puzzle`;
}
