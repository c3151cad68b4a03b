// The server's calendar, as far as the player may see it: up to the player's own date.

/** @import { Puzzle } from "../common/messages.js" */
import { call, CallError } from "../common/api.js";
import { isDate, today } from "./dates.js";

/** @typedef {{ first: string, last: string }} Days */

/** The server's refusal of this day says which days it has. */
const NEVER = "9999-12-31";

/**
 * The server sends a day once it has begun anywhere, which may be before it begins for the player.
 * @param {string} date
 */
export function hasBegun(date) {
  return isDate(date) && date <= today();
}

/**
 * @param {string} date
 * @param {AbortSignal} signal
 * @returns {Promise<Puzzle | undefined>} Nothing if that day cannot be played.
 */
export async function puzzleOfDay(date, signal) {
  if (!hasBegun(date)) return undefined;
  return call("DailyPuzzle", { date }, signal).catch((error) => void daysIn(error));
}

/**
 * @param {AbortSignal} signal
 * @returns {Promise<Days | undefined>} Nothing if no day can be played yet.
 */
export async function playableDays(signal) {
  const days = await call("DailyPuzzle", { date: NEVER }, signal).then(() => undefined, daysIn);
  if (!days || !hasBegun(days.first)) return undefined;
  return { ...days, last: hasBegun(days.last) ? days.last : today() };
}

/**
 * Today's puzzle, or else the nearest to it, which may be tomorrow's. It is not for showing.
 * @param {AbortSignal} signal
 * @returns {Promise<Puzzle | undefined>}
 */
export function latestPuzzle(signal) {
  return call("DailyPuzzle", { date: today() }, signal).catch((error) => {
    const date = daysIn(error)?.last;
    return date === undefined ? undefined : call("DailyPuzzle", { date }, signal);
  });
}

/**
 * Reads the refusal of a day, and passes any other failure on.
 * @param {unknown} error
 * @returns {Days | undefined}
 */
function daysIn(error) {
  if (!(error instanceof CallError && error.reason === "NO_SUCH_DAY")) throw error;
  const { first_day: first, last_day: last } = error.metadata;
  return first && last ? { first, last } : undefined;
}
