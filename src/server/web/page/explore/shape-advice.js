// What to say when the ends have ladders, but none of the shape that was asked for can be shown.

/** @import { Advice, Remedy } from "../common/advice.js" */
/** @import { LadderSet } from "./ladder-set.js" */
import { counted } from "../common/format.js";
import { SHORTEST } from "../common/query.js";

/** @type {Remedy} */
const NO_LETTERS = { label: "Free the letters", change: { rungs: [] } };

/** @type {Advice} */
export const TOO_MANY_LENGTHS = {
  title: "These rungs can have too many lengths",
  text: "End some of them with a ?, as in “c???”, which fixes the length too.",
  remedies: [NO_LETTERS],
};

/**
 * @param {LadderSet} set
 * @returns {Advice}
 */
export function noneFit(set) {
  const title = set.hasLetters ? "No ladder fits those letters" : "No ladder has that length";
  return { title, text: "These words do have other ladders.", remedies: waysOut(set) };
}

/**
 * @param {LadderSet} set
 * @returns {Advice}
 */
export function tooHard(set) {
  return {
    title: "The server gave up on these ladders",
    text: "Finding one takes more time or memory than it allows, and there may be none.",
    remedies: waysOut(set),
  };
}

/** @param {LadderSet} set */
function waysOut({ hasLetters, extraSteps, question }) {
  const half = Math.floor(extraSteps / 2);
  const allowShortcuts = { label: "Allow shortcuts", change: { noShortcuts: false } };
  return [
    hasLetters && NO_LETTERS,
    question.noShortcuts && extraSteps > 0 && allowShortcuts,
    half > 0 && { label: `Try ${counted(half, "extra step")}`, change: { extraSteps: half } },
    extraSteps > 0 && { label: "Show the shortest", change: SHORTEST },
  ].filter((remedy) => remedy !== false);
}
