// Finds what is wrong with a query. The reason why it has no answer comes first. Lesser mistakes,
// such as a typo in a word to avoid, come after it, and are reported even if there is an answer.

/** @import { Advice, Remedy } from "./advice.js" */
/** @import { NeighborsResponse } from "./messages.js" */
/** @import { Question } from "./query.js" */
import { ambiguityAdvice, outcomeAdvice, refusalAdvice, SEE_SURVEY, sourceOf } from "./advice.js";
import { call, CallError } from "./api.js";
import { quoted } from "./format.js";
import { letters, normalWord } from "./letters.js";
import { END_NOT_LISTED, FOUND, NO_WORDS, NOT_CONNECTED } from "./messages.js";
import { pairRequest, ruledWords, rulesOf, wordsOf } from "./requests.js";

/** @typedef {Advice & { mends: boolean }} Typo `mends` if one of its spellings has an answer. */

/** Only this many of the words to avoid are checked for typos, since each costs a call. */
const MOST_AVOIDED_CHECKED = 20;

/**
 * This is only advice, so a call that fails leaves its part out.
 * @param {Question} question
 * @param {string | CallError} verdict The outcome, or the server's refusal of a field.
 * @param {AbortSignal} signal
 * @returns {Promise<Advice[]>}
 */
export async function diagnose(question, verdict, signal) {
  const refusal = verdict instanceof CallError ? verdict : undefined;
  if (refusal?.reason === "AMBIGUOUS_TEXT") return [ambiguityAdvice(question, refusal)];
  if (refusal && /^(text|options)/.test(refusal.field ?? "")) {
    return [refusalAdvice(question, refusal)];
  }
  const [from, to, avoided, cause] = await Promise.all([
    question.view === "survey" ? undefined : typoIn(question, "from", signal),
    question.view === "explore" ? typoIn(question, "to", signal) : undefined,
    refusal ? undefined : avoidAdvice(question, signal),
    verdict === FOUND ? undefined : causeOf(question, verdict, signal),
  ]);
  const slips = [from, to, avoided].filter((slip) => slip !== undefined);
  if (!cause) return slips;
  if (verdict === NO_WORDS) return [cause];

  // An end need not be listed, so a typo is the cause only if the server says so or mending it helps.
  const lacksScore = (/** @type {string} */ field) =>
    refusal?.reason === "NO_SCORES" && refusal.field === field;
  const isToUnlisted = verdict === END_NOT_LISTED || lacksScore("end_word");
  const isFromToBlame = lacksScore("begin_word") || (!refusal && from?.mends);
  const typo = !isToUnlisted && isFromToBlame ? from : isToUnlisted || !refusal ? to : undefined;
  if (!typo) return [withNextStep(cause, verdict), ...slips];
  const remedies = [...typo.remedies, ...cause.remedies];
  const title = question.view === "explore" ? `No ladder: ${typo.title}` : typo.title;
  const first = { ...typo, title, remedies };
  return [withNextStep(first, verdict), ...slips.filter((slip) => slip !== typo)];
}

/**
 * @param {Advice} advice
 * @param {string | CallError} verdict
 */
function withNextStep(advice, verdict) {
  const isMalformed = verdict instanceof CallError && verdict.reason !== "LENGTH_MISMATCH";
  return advice.remedies.length > 0 || isMalformed ? advice : { ...advice, remedies: [SEE_SURVEY] };
}

/**
 * @param {Question} question
 * @param {string | CallError} verdict
 * @param {AbortSignal} signal
 * @returns {Promise<Advice>} With only the remedies that work.
 */
async function causeOf(question, verdict, signal) {
  const cause =
    verdict instanceof CallError
      ? refusalAdvice(question, verdict)
      : outcomeAdvice(question, verdict);
  const [remedies, stranded] = await Promise.all([
    thoseThatWork(question, cause.remedies, signal),
    verdict === NOT_CONNECTED ? strandedEnd(question, signal) : undefined,
  ]);
  for (const fallback of cause.fallbacks ?? []) {
    if (remedies.length === 0)
      remedies.push(...(await thoseThatWork(question, [fallback], signal)));
  }
  return { ...cause, ...stranded, remedies };
}

/**
 * Names an end that has no move under the rules, if there is one.
 * @param {Question} question
 * @param {AbortSignal} signal
 */
async function strandedEnd(question, signal) {
  const { from, to, uphill } = question;
  const isStranded = (/** @type {string} */ word, /** @type {boolean} */ isUphill) =>
    call("Neighbors", { ...ruledWords({ ...question, uphill: isUphill }), word }, signal).then(
      ({ neighbors }) => !neighbors,
      () => false,
    );
  // The last word is moved to, so it needs no move uphill.
  const [first, last] = await Promise.all([isStranded(from, uphill), isStranded(to, false)]);
  if (!first && !last) return undefined;
  const word = quoted(first ? from : to);
  const direction = first && uphill ? " uphill" : "";
  const narrowed = question.avoid || question.minScore ? " that your rules allow" : "";
  return {
    title: `No ladder: ${word} has no move${direction}`,
    text: `No word in ${sourceOf(question)}${narrowed} is one step${direction} from it.`,
  };
}

/**
 * @param {Question} question
 * @param {"from" | "to"} end
 * @param {AbortSignal} signal
 * @returns {Promise<Typo | undefined>} Nothing if the word is listed.
 */
async function typoIn(question, end, signal) {
  const { listed, suggestions = [] } = await lookUp(question, question[end], signal);
  if (listed !== false) return undefined;
  const spellings = suggestions.map((word) => ({ label: word, change: { [end]: word } }));
  const working = await thoseThatWork(question, spellings, signal);
  // Those that give a ladder come first, then those of the other end's length, in the server's order.
  const size = letters(normalWord(end === "from" ? question.to : question.from)).length;
  const merit = (/** @type {Remedy} */ spelling) =>
    working.includes(spelling) ? 2 : Number(letters(spelling.label).length === size);
  const remedies = spellings.toSorted((a, b) => merit(b) - merit(a));
  const guess = remedies[0] ? ` Did you mean ${quoted(remedies[0].label)}?` : "";
  return {
    title: `${quoted(question[end])} is not listed`,
    text: `It is not in ${sourceOf(question)}.${guess}`,
    remedies,
    mends: working.length > 0,
  };
}

/**
 * @param {Question} question
 * @param {AbortSignal} signal
 * @returns {Promise<Advice | undefined>}
 */
async function avoidAdvice(question, signal) {
  const words = (rulesOf(question).avoid ?? []).slice(0, MOST_AVOIDED_CHECKED);
  const answers = await Promise.all(words.map((word) => lookUp(question, word, signal)));
  const isFirst = (/** @type {string} */ word) =>
    question.view !== "survey" && normalWord(word) === normalWord(question.from);
  const idle = words.filter((word, at) => answers[at]?.listed === false || isFirst(word));
  if (idle.length === 0) return undefined;
  const causes = idle.map((word) =>
    isFirst(word)
      ? `${quoted(word)} is the first word, which no rule excludes.`
      : `${quoted(word)} is not in ${sourceOf(question)}.`,
  );
  const title = `Avoiding ${idle.map(quoted).join(", ")} does nothing`;
  return { title, text: causes.join(" "), remedies: [] };
}

/**
 * Asks whether a word is listed, whatever the rules exclude, and if not, what may have been meant.
 * If the call fails, `listed` is neither true nor false.
 * @param {Question} question
 * @param {string} word
 * @param {AbortSignal} signal
 * @returns {Promise<NeighborsResponse>}
 */
async function lookUp(question, word, signal) {
  const words = wordsOf(question);
  // This saves sending a pasted list again.
  if (words.wordList?.includes(word)) return { listed: true };
  return call("Neighbors", { ...words, word }, signal).catch(() => ({}));
}

/**
 * Keeps the remedies that lead to a ladder, by trying each on the server.
 * @param {Question} question
 * @param {Remedy[]} remedies
 * @param {AbortSignal} signal
 */
async function thoseThatWork(question, remedies, signal) {
  if (question.view !== "explore") return [...remedies];
  const trials = remedies.map(({ change }) =>
    call("Length", pairRequest({ ...question, ...change }), signal).catch(() => null),
  );
  const answers = await Promise.all(trials);
  return remedies.filter((_, at) => answers[at]?.outcome === FOUND);
}
