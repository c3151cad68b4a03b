// The texts that say why a query has no answer, each with remedies: changes that might give one.

/** @import { CallError } from "./api.js" */
/** @import { Query } from "./query.js" */
import { nameOf } from "./dictionaries.js";
import { counted, quoted } from "./format.js";
import { letters, normalWord } from "./letters.js";
import { END_NOT_LISTED } from "./messages.js";
import { DEFAULT_DICTIONARY, rulesOf } from "./query.js";
import { wordsIn } from "./word-list.js";

/**
 * @typedef {{ label: string, change: Partial<Query> }} Remedy
 * @typedef {{ title: string, text: string, remedies: Remedy[] }} Advice
 */

/** @type {Remedy} */
const ADD_OR_DROP = { label: "Let steps add or drop a letter", change: { addOrDrop: true } };
/** @type {Remedy} */
const REARRANGE = { label: "Let steps rearrange the letters", change: { rearrange: true } };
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
  change: { dictionary: DEFAULT_DICTIONARY, list: "" },
};

/** @type {Record<string, string>} */
const FIELD_TITLES = {
  begin_word: "Check the first word",
  end_word: "Check the last word",
  dictionary: "Choose another dictionary",
};

/** @param {Query} query */
export function sourceOf({ dictionary }) {
  return dictionary ? `the dictionary ${dictionary}` : "your list";
}

/**
 * Explains an outcome that has no ladder. The caller prefers a typo in an end word, if it finds
 * one.
 * @param {Query} query
 * @param {string} outcome
 * @returns {Advice}
 */
export function outcomeAdvice(query, outcome) {
  const { avoid = [], minScore, uphill } = rulesOf(query);
  const narrowed = avoid.length > 0 || minScore !== undefined || uphill !== undefined;
  const others = avoid.filter((word) => normalWord(word) !== normalWord(query.to));
  if (outcome === "OUTCOME_NO_WORDS") return noWords(query);
  if (outcome !== END_NOT_LISTED) {
    return {
      title: `No ladder joins ${quoted(query.from)} to ${quoted(query.to)}`,
      text:
        `No chain of words in ${sourceOf(query)} leads from one to the other` +
        `${narrowed ? " under your rules" : ""}. Short, common words have the most neighbours.`,
      remedies: [LIFT_RULES, ADD_OR_DROP, REARRANGE, USE_DEFAULT],
    };
  }
  if (others.length < avoid.length) {
    return {
      title: `No ladder: you avoid ${quoted(query.to)}`,
      text: "It is the last word, and also one of the words to avoid.",
      remedies: [{ label: "Stop avoiding it", change: { avoid: others.join(", ") } }],
    };
  }
  return {
    title: `No ladder: ${minScore === undefined ? `${quoted(query.to)} is not listed` : `your rules exclude ${quoted(query.to)}`}`,
    text:
      minScore === undefined
        ? `It is not in ${sourceOf(query)}.`
        : `It has no score of ${minScore} or more.`,
    remedies: [LIFT_RULES, ALLOW_END, USE_DEFAULT],
  };
}

/**
 * @param {Query} query
 * @param {CallError} error The server's refusal of a field.
 * @returns {Advice}
 */
export function refusalAdvice(query, { field = "", index, reason, description, message }) {
  const sentence = description
    ? `${description.charAt(0).toUpperCase()}${description.slice(1)}.`
    : message;
  if (field.startsWith("shape.rungs") && index !== undefined) {
    const size = counted(letters(normalWord(query.from)).length, "letter");
    const text = reason === "LENGTH_MISMATCH" ? `It must have ${size}, like the ends.` : sentence;
    return { title: `Check rung ${index + 1}`, text, remedies: [] };
  }
  switch (reason) {
    case "EMPTY_WORD":
      return {
        title: `Type the ${field === "begin_word" ? "first" : "last"} word`,
        text: `${field === "begin_word" ? "From" : "To"} is empty, or has only spaces.`,
        remedies: [],
      };
    case "NO_WORDS":
      return noWords(query);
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
    case "UNKNOWN_DICTIONARY":
      return {
        title: "Choose another dictionary",
        text: `This server has no dictionary ${quoted(nameOf(query.dictionary))}.`,
        remedies: [USE_DEFAULT],
      };
    case "DICTIONARY_CHANGED":
      return {
        title: "The dictionary has changed",
        text: `This address asks for other words than ${quoted(nameOf(query.dictionary))} has now.`,
        remedies: [
          { label: "Use its present words", change: { dictionary: nameOf(query.dictionary) } },
        ],
      };
    default:
      return {
        title: FIELD_TITLES[field] ?? "Check the query",
        text: field in FIELD_TITLES ? sentence : message,
        remedies: field === "dictionary" ? [USE_DEFAULT] : [],
      };
  }
}

/**
 * @param {Query} query
 * @returns {Advice}
 */
function noWords(query) {
  if (query.dictionary || wordsIn(query.list).length > 0) {
    const title = "No words are left";
    return { title, text: "The number of letters, or a rule, excludes them all.", remedies: [] };
  }
  return {
    title: "There are no words to step through",
    text: "Paste a list above, or use a dictionary. A shared address leaves out a very long list.",
    remedies: [USE_DEFAULT],
  };
}

/** @param {string} word */
function sizeOf(word) {
  return `${quoted(word)} has ${counted(letters(normalWord(word)).length, "letter")}`;
}
