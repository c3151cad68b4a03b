// The texts that say why a query has no answer, each with remedies: changes that might give one.
// They speak of the page's controls, and never of a request's fields.

/** @import { CallError } from "./api.js" */
/** @import { Query } from "./query.js" */
import { nameOf } from "./dictionaries.js";
import { LANDSCAPE } from "./examples.js";
import { counted, quoted } from "./format.js";
import { letters, normalWord } from "./letters.js";
import { END_NOT_LISTED, NO_WORDS } from "./messages.js";
import { DEFAULT_DICTIONARY } from "./query.js";
import { rulesOf } from "./requests.js";

/**
 * @typedef {{ label: string, change: Partial<Query> }} Remedy
 *
 * @typedef {object} Advice
 * @property {string} title
 * @property {string} text
 * @property {Remedy[]} remedies
 * @property {Remedy[]} [fallbacks] Larger changes, least first, for when no remedy gives a ladder.
 */

const NO_SCORE_RULES = { minScore: "", uphill: false };
const ALL_MOVES = { addOrDrop: true, rearrange: true };

/** @satisfies {Record<string, Remedy>} */
const REMEDY = {
  addOrDrop: { label: "Let steps add or drop a letter", change: { addOrDrop: true } },
  rearrange: { label: "Let steps rearrange the letters", change: { rearrange: true } },
  allMoves: { label: "Let steps add, drop and rearrange letters", change: ALL_MOVES },
  allowEnd: { label: "Allow it as the end", change: { allowUnlistedEnd: true } },
  liftRules: { label: "Lift those rules", change: { avoid: "", ...NO_SCORE_RULES } },
  loosenAll: {
    label: "Lift the rules, and allow every kind of step",
    change: { avoid: "", ...NO_SCORE_RULES, ...ALL_MOVES },
  },
  dropScores: { label: "Drop the rules on scores", change: NO_SCORE_RULES },
  useDefault: {
    label: `Use the dictionary ${DEFAULT_DICTIONARY}`,
    change: { dictionary: DEFAULT_DICTIONARY, list: "" },
  },
  landscape: { label: "Show a small example", change: LANDSCAPE },
};

/** @type {Remedy} */
export const SEE_SURVEY = { label: "See which words are connected", change: { view: "survey" } };

/** @type {Record<string, string>} */
const FIELD_TITLES = {
  begin_word: "Check the first word",
  end_word: "Check the last word",
  dictionary: "Choose another dictionary",
  text: "Your list cannot be read",
  options: "Your list cannot be read that way",
  letters: "Check the number of letters",
  "rules.min_gain": "Check the least gain",
  "rules.min_score": "Check the lowest score",
};

/** The question that each reading option answers. @type {Record<string, string>} */
const READING_QUESTIONS = {
  "word-column": "Which column has the words?",
  "score-column": "Which column has the scores?",
  header: "Is the first line a header?",
  format: "Which format is your list in?",
  repeats: "Which score should a repeated word get?",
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
  const { from, to } = query;
  const { avoid = [], minScore, uphill } = rulesOf(query);
  const narrowed = avoid.length > 0 || minScore !== undefined || uphill !== undefined;
  const others = avoid.filter((word) => normalWord(word) !== normalWord(to));
  if (outcome === NO_WORDS) return noWords(query);
  if (outcome !== END_NOT_LISTED) {
    const swap = uphill ? [{ label: "Go the other way", change: { from: to, to: from } }] : [];
    return {
      title: `No ladder joins ${quoted(from)} to ${quoted(to)}`,
      text:
        `No chain of words in ${sourceOf(query)} leads from one to the other` +
        `${narrowed ? " under your rules" : ""}.`,
      remedies: [...swap, REMEDY.liftRules, REMEDY.addOrDrop, REMEDY.rearrange, REMEDY.useDefault],
      fallbacks: [REMEDY.allMoves, REMEDY.loosenAll],
    };
  }
  if (others.length < avoid.length) {
    return {
      title: `No ladder: you avoid ${quoted(to)}`,
      text: "It is the last word, and also one of the words to avoid.",
      remedies: [{ label: "Stop avoiding it", change: { avoid: others.join(", ") } }],
      fallbacks: [REMEDY.loosenAll],
    };
  }
  const isExcluded = minScore !== undefined;
  return {
    title: `No ladder: ${isExcluded ? `your rules exclude ${quoted(to)}` : `${quoted(to)} is not listed`}`,
    text: isExcluded
      ? `It has no score of ${minScore} or more.`
      : `It is not in ${sourceOf(query)}.`,
    remedies: [REMEDY.liftRules, REMEDY.allowEnd, REMEDY.useDefault],
    fallbacks: [REMEDY.loosenAll],
  };
}

/**
 * @param {Query} query
 * @param {CallError} error The server's refusal of a field.
 * @returns {Advice}
 */
export function refusalAdvice(query, error) {
  const { field = "", index, reason } = error;
  if (field.startsWith("shape.rungs") && index !== undefined) {
    const size = counted(letters(normalWord(query.from)).length, "letter");
    const text =
      reason === "LENGTH_MISMATCH" ? `It must have ${size}, like the ends.` : error.explanation;
    const rungs = query.rungs.map((typed, at) => (at === index ? "" : typed));
    const remedies = [{ label: "Empty it", change: { rungs } }];
    return { title: `Check rung ${index + 1}`, text, remedies };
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
        text: `${sizeOf(query.from)} and ${sizeOf(query.to)}, and no step adds or drops one.`,
        remedies: [REMEDY.addOrDrop],
        fallbacks: [REMEDY.allMoves, REMEDY.loosenAll],
      };
    case "NO_SCORES":
      return noScores(query, field);
    case "UNKNOWN_DICTIONARY":
      return {
        title: "Choose another dictionary",
        text: `This server has no dictionary ${quoted(nameOf(query.dictionary))}.`,
        remedies: [REMEDY.useDefault],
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
        text: error.explanation,
        remedies: field === "dictionary" ? [REMEDY.useDefault] : [],
      };
  }
}

/**
 * Asks how to read a text that has several readings, with a remedy for each.
 * @param {Query} query
 * @param {CallError} error
 * @returns {Advice}
 */
export function ambiguityAdvice(query, { metadata: { option = "", choices = "[]" }, explanation }) {
  if (option === "keep-case") return caseAdvice(query);
  const remedies = /** @type {string[]} */ (JSON.parse(choices)).map((choice) => ({
    label: option.endsWith("-column") && /^\d+$/.test(choice) ? `Column ${choice}` : choice,
    change: { reading: { ...query.reading, [option]: choice } },
  }));
  const title = READING_QUESTIONS[option] ?? "Your list can be read in several ways";
  return { title, text: explanation, remedies };
}

/**
 * The server lower-cases a list that is sent to it, so keeping case is no choice here.
 * @param {Query} query
 * @returns {Advice}
 */
function caseAdvice(query) {
  const reading = { ...query.reading, "keep-case": "false" };
  return {
    title: "Some words differ only by their capitals",
    text: "A pasted list cannot keep them apart. Give them different letters, such as 0 and 1 in place of a and A, or serve the file as a dictionary that keeps case.",
    remedies: [{ label: "Take them as one word", change: { reading } }],
  };
}

/**
 * @param {Query} query
 * @param {string} field
 * @returns {Advice}
 */
function noScores(query, field) {
  const isClimb = query.view === "climb";
  const word = { begin_word: query.from, end_word: query.to }[field];
  if (word !== undefined) {
    return {
      title: `${quoted(word)} has no score`,
      text: `A step uphill needs one, and ${sourceOf(query)} gives it none.`,
      remedies: [
        isClimb ? { label: "Start from every word", change: { from: "" } } : REMEDY.dropScores,
      ],
    };
  }
  return {
    title: `There are no scores in ${sourceOf(query)}`,
    text:
      `${isClimb ? "A climb needs" : "Your rules need"} them. ` +
      "Choose a scored dictionary, or paste a table with a number beside each word.",
    remedies: [isClimb ? REMEDY.landscape : REMEDY.dropScores, REMEDY.useDefault],
  };
}

/**
 * @param {Query} query
 * @returns {Advice}
 */
function noWords(query) {
  if (query.dictionary || query.list.trim() !== "") {
    const change = { letters: "", ...REMEDY.liftRules.change };
    return {
      title: "No words are left",
      text: "The number of letters, or a rule, excludes them all.",
      remedies: [{ label: "Use all the words", change }],
    };
  }
  return {
    title: "There are no words to step through",
    text: "Paste a list above, or use a dictionary. A shared address leaves out a very long list.",
    remedies: [REMEDY.useDefault],
  };
}

/** @param {string} word */
function sizeOf(word) {
  return `${quoted(word)} has ${counted(letters(normalWord(word)).length, "letter")}`;
}
