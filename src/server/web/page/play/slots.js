// A slot is where one game is kept, and the page's address says which slot is open:
// "#play?day=today", "#play?day=2027-01-31" or "#play?level=easy", each with or without "&fillIn=1".

import { fieldsOf } from "../common/address.js";
import { today } from "./dates.js";
import { isLevel } from "./levels.js";

/**
 * @typedef {object} Slot
 * @property {string} name A level, or else a day. One from an address may be no date at all.
 * @property {boolean} isFillIn
 * @property {string} [seed] Names one practice puzzle, which someone shared. It has a slot of its
 *   own, so that it does not replace the player's game of that level.
 */

/**
 * @param {Slot} slot
 * @param {boolean} isLasting If false, today's address goes on to the next day's puzzle tomorrow.
 */
export function addressOf({ name, isFillIn, seed }, isLasting = false) {
  const day = name === today() && !isLasting ? "today" : name;
  const fields = new URLSearchParams(isLevel(name) ? { level: name } : { day });
  if (seed) fields.set("seed", seed);
  if (isFillIn) fields.set("fillIn", "1");
  return `#play?${fields}`;
}

/**
 * @param {string} address
 * @returns {Slot | undefined} Nothing if it names no game. Its name may be "today".
 */
export function slotOf(address) {
  const fields = fieldsOf(address);
  const [day, level, seed] = [
    fields.get("day"),
    fields.get("level") ?? "",
    fields.get("seed") ?? "",
  ];
  const isFillIn = fields.get("fillIn") === "1";
  if (isLevel(level)) return { name: level, isFillIn, ...(/^\d{1,18}$/.test(seed) && { seed }) };
  return day ? { name: day, isFillIn } : undefined;
}
