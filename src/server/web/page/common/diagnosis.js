// Finds what is wrong with a query. The reason why it has no answer comes first. Lesser mistakes,
// such as a typo in a word to avoid, come after it, and are reported even if there is an answer.

/** @import { Advice, Remedy } from "./advice.js" */
/** @import { NeighborsResponse } from "./messages.js" */
/** @import { Query } from "./query.js" */
import { outcomeAdvice, refusalAdvice, sourceOf } from "./advice.js";
import { call, CallError } from "./api.js";
import { quoted } from "./format.js";
import { letters, normalWord } from "./letters.js";
import { END_NOT_LISTED, FOUND } from "./messages.js";
import { pairRequest, SHORTEST, wordsOf } from "./query.js";
import { strayEntry, wordsIn } from "./word-list.js";

/** Only this many of the words to avoid are checked for typos, since each costs a call. */
const MOST_AVOIDED_CHECKED = 20;

/**
 * This is only advice, so a call that fails leaves its part out.
 * @param {Query} query
 * @param {string | CallError} verdict The outcome, or the server's refusal of a field.
 * @param {AbortSignal} signal
 * @returns {Promise<Advice[]>}
 */
export async function diagnose(query, verdict, signal) {
  const garbled = formatAdvice(query);
  // If the list was misread, nothing else that is said of its words would be true.
  if (garbled && !(verdict instanceof CallError)) return [garbled];
  const [from, to, avoided] = await Promise.all([
    spellingAdvice(query, "from", signal),
    spellingAdvice(query, "to", signal),
    verdict instanceof CallError ? undefined : avoidAdvice(query, signal),
  ]);
  const slips = [from, to, avoided].filter((slip) => slip !== undefined);
  if (verdict === FOUND) return slips;

  const cause =
    verdict instanceof CallError ? refusalAdvice(query, verdict) : outcomeAdvice(query, verdict);
  cause.remedies = await thoseThatWork(query, cause.remedies, signal);
  if (verdict === "OUTCOME_NO_WORDS") return [cause];
  if (verdict instanceof CallError) return [cause, ...slips];
  // The first word need not be listed, so it is blamed only if a suggested spelling has a ladder.
  const isFromToBlame = from && (await thoseThatWork(query, from.remedies, signal)).length > 0;
  const unlisted = verdict === END_NOT_LISTED ? to : isFromToBlame ? from : to;
  if (!unlisted) return [cause, ...slips];
  const remedies = [...unlisted.remedies, ...cause.remedies];
  const first = { ...unlisted, title: `No ladder: ${unlisted.title}`, remedies };
  return [first, ...slips.filter((slip) => slip !== unlisted)];
}

/**
 * @param {Query} query
 * @returns {Advice | undefined}
 */
function formatAdvice({ list, avoid }) {
  const [inList, inAvoid] = [strayEntry(list), strayEntry(avoid)];
  const entry = inList ?? inAvoid;
  if (entry === undefined) return undefined;
  return {
    title: `Check the format of ${inList ? "your list" : "the words to avoid"}`,
    text:
      `${quoted(entry)} was read as a word, punctuation and all. Give bare words between ` +
      "spaces, commas or lines, or one list with every word in quotes.",
    remedies: [],
  };
}

/**
 * @param {Query} query
 * @param {"from" | "to"} end
 * @param {AbortSignal} signal
 * @returns {Promise<Advice | undefined>} Nothing if the word is listed.
 */
async function spellingAdvice(query, end, signal) {
  if (query.view === "survey") return undefined;
  const { listed, suggestions = [] } = await lookUp(query, query[end], signal);
  if (listed !== false) return undefined;
  // The server's order stands, except that words with the other end's length come first.
  const size = letters(normalWord(end === "from" ? query.to : query.from)).length;
  const suits = (/** @type {string} */ word) => query.addOrDrop || letters(word).length === size;
  const meant = suggestions.toSorted((a, b) => Number(suits(b)) - Number(suits(a)));
  const question = meant[0] === undefined ? "" : ` Did you mean ${quoted(meant[0])}?`;
  return {
    title: `${quoted(query[end])} is not listed`,
    text: `It is not in ${sourceOf(query)}.${question}`,
    remedies: meant.map((word) => ({ label: word, change: { [end]: word } })),
  };
}

/**
 * @param {Query} query
 * @param {AbortSignal} signal
 * @returns {Promise<Advice | undefined>}
 */
async function avoidAdvice(query, signal) {
  const words = wordsIn(query.avoid).slice(0, MOST_AVOIDED_CHECKED);
  const answers = await Promise.all(words.map((word) => lookUp(query, word, signal)));
  const isFirst = (/** @type {string} */ word) =>
    query.view === "explore" && normalWord(word) === normalWord(query.from);
  const idle = words.filter((word, at) => answers[at]?.listed === false || isFirst(word));
  if (idle.length === 0) return undefined;
  const causes = idle.map((word) =>
    isFirst(word)
      ? `${quoted(word)} is the first word, which no rule excludes.`
      : `${quoted(word)} is not in ${sourceOf(query)}.`,
  );
  const title = `Avoiding ${idle.map(quoted).join(", ")} does nothing`;
  return { title, text: causes.join(" "), remedies: [] };
}

/**
 * Asks whether a word is listed, whatever the rules exclude, and if not, what may have been meant.
 * If the call fails, `listed` is neither true nor false.
 * @param {Query} query
 * @param {string} word
 * @param {AbortSignal} signal
 * @returns {Promise<NeighborsResponse>}
 */
async function lookUp(query, word, signal) {
  const words = wordsOf(query);
  // This saves sending a pasted list again.
  if (words.wordList?.includes(word)) return { listed: true };
  return call("Neighbors", { ...words, word }, signal).catch(() => ({}));
}

/**
 * Keeps the remedies that lead to a ladder, by trying each on the server.
 * @param {Query} query
 * @param {Remedy[]} remedies
 * @param {AbortSignal} signal
 */
async function thoseThatWork(query, remedies, signal) {
  if (query.view === "survey") return remedies;
  const trials = remedies.map(({ change }) =>
    call("Length", pairRequest({ ...query, ...change, ...SHORTEST }), signal).catch(() => null),
  );
  const answers = await Promise.all(trials);
  return remedies.filter((_, at) => answers[at]?.outcome === FOUND);
}
