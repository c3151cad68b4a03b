// Has the server read a pasted text, as it would read a word file.

/** @import { WordList } from "./messages.js" */
/** @import { Query } from "./query.js" */
import { stream } from "./api.js";

/** @typedef {{ words: WordList, notes: string[] }} Reading */

/** @type {Reading} */
const NOTHING = { words: { wordList: [] }, notes: [] };

/** The last text that was read, so that a change of ends or rules does not send it again. */
let last = { list: "", options: "", reading: NOTHING };

/**
 * @param {Query} query
 * @param {AbortSignal} signal
 * @returns {Promise<Reading>}
 */
export async function readList({ list, reading }, signal) {
  if (list.trim() === "") return NOTHING;
  const options = JSON.stringify(reading);
  if (list !== last.list || options !== last.options) {
    const request = { text: list, options: reading };
    const messages = await Array.fromAsync(stream("ReadWords", request, signal));
    const wordList = messages.flatMap((message) => message.wordList ?? []);
    const wordScores = messages.flatMap((message) => message.wordScores ?? []);
    const words = { wordList, ...(wordScores.length > 0 && { wordScores }) };
    last = { list, options, reading: { words, notes: messages[0]?.notes ?? [] } };
  }
  return last.reading;
}
