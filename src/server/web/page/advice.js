// Why a query has no ladder, and the changes to it that might give one.

/** @import { CallError } from "./api.js" */
/** @import { Query } from "./query.js" */
import { counted, quoted } from "./format.js";
import { letters, normalWord } from "./letters.js";
import { DEFAULT_DICTIONARY, rulesOf } from "./query.js";

/**
 * @typedef {{ label: string, change: Partial<Query> }} Remedy
 * @typedef {{ title: string, text: string, remedies: Remedy[] }} Advice
 */

/** @type {Remedy} */
const ADD_OR_DROP = { label: "Let steps add or drop a letter", change: { addOrDrop: true } };
/** @type {Remedy} */
const ALLOW_END = { label: "Allow it as the end", change: { allowUnlistedEnd: true } };
/** @type {Remedy} */
const LIFT_RULES = {
  label: "Lift those rules",
  change: { avoid: "", minScore: "", uphill: false },
};
/** @type {Remedy} */
const NO_SCORES = { label: "Drop the rules on scores", change: { minScore: "", uphill: false } };
/** @type {Remedy} */
const USE_DEFAULT = {
  label: `Use the dictionary ${DEFAULT_DICTIONARY}`,
  change: { ...NO_SCORES.change, dictionary: DEFAULT_DICTIONARY, list: "" },
};

/** @type {Record<string, string>} */
const FIELD_TITLES = {
  begin_word: "Check the first word",
  end_word: "Check the last word",
  dictionary: "Choose another dictionary",
};

/**
 * @param {string} outcome
 * @param {Query} query
 * @returns {Advice}
 */
export function outcomeAdvice(outcome, query) {
  const { avoid, minScore, uphill } = rulesOf(query);
  const narrowed = avoid !== undefined || minScore !== undefined || uphill !== undefined;
  const source = query.dictionary ? `the dictionary ${query.dictionary}` : "your list";
  const widenings = [
    ...(narrowed ? [LIFT_RULES] : []),
    ...(query.dictionary === DEFAULT_DICTIONARY ? [] : [USE_DEFAULT]),
  ];
  switch (outcome) {
    case "OUTCOME_NO_WORDS":
      return {
        title: "There are no words to step through",
        text: "Paste a list above, or use a dictionary. A shared address leaves out a very long list.",
        remedies: [USE_DEFAULT],
      };
    case "OUTCOME_END_NOT_LISTED":
      return {
        title: `No ladder: ${quoted(query.to)} is not listed`,
        text: `It is not in ${source}${narrowed ? ", or your rules exclude it" : ""}. Check its spelling.`,
        remedies: [ALLOW_END, ...widenings],
      };
    default:
      return {
        title: `No ladder joins ${quoted(query.from)} to ${quoted(query.to)}`,
        text:
          `No chain of words in ${source} leads from one to the other` +
          `${narrowed ? " under your rules" : ""}. Short, common words have the most neighbours.`,
        remedies: [...(query.addOrDrop ? [] : [ADD_OR_DROP]), ...widenings],
      };
  }
}

/**
 * @param {CallError} error The server's refusal of a field.
 * @param {Query} query
 * @returns {Advice}
 */
export function refusalAdvice({ field = "", reason, message }, query) {
  const cause = message.replace(`${field}: `, "");
  switch (reason) {
    case "LENGTH_MISMATCH":
      return {
        title: "The words differ in length",
        text: `${sizeOf(query.from)} and ${sizeOf(query.to)}, but a step only changes a letter.`,
        remedies: [ADD_OR_DROP],
      };
    case "NO_SCORES":
      return {
        title: "A rule lacks the scores that it needs",
        text: message,
        remedies: [NO_SCORES],
      };
    default:
      return {
        title: FIELD_TITLES[field] ?? "Check the query",
        text:
          field in FIELD_TITLES ? `${cause.charAt(0).toUpperCase()}${cause.slice(1)}.` : message,
        remedies: field === "dictionary" ? [USE_DEFAULT] : [],
      };
  }
}

/** @param {string} word */
function sizeOf(word) {
  return `${quoted(word)} has ${counted(letters(normalWord(word)).length, "letter")}`;
}
