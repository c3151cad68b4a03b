// The server's dictionaries, which are asked for once.

/** @import { Dictionary } from "./messages.js" */
import { call } from "./api.js";

/** @type {Dictionary[]} */
let dictionaries = [];

/** @param {AbortSignal} signal */
export async function loadDictionaries(signal) {
  if (dictionaries.length === 0) {
    dictionaries = (await call("ListDictionaries", {}, signal)).dictionaries ?? [];
  }
}

export function knownDictionaries() {
  return dictionaries;
}

/** @param {string} pin Or a name. */
export function nameOf(pin) {
  return pin.replace(/@.*/, "");
}

/**
 * Nothing until they are loaded, and for a pasted list.
 * @param {string} pin Or a name.
 */
export function factsOf(pin) {
  return dictionaries.find(({ name }) => name === nameOf(pin));
}
