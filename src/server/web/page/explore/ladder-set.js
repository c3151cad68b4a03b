// The ladders of one length that a query asks for, as requests.

/** @import { PairRequest } from "../common/messages.js" */
/** @import { Question } from "../common/query.js" */
import { pairRequest } from "../common/requests.js";
import { fitted, waysOf } from "./rungs.js";

/**
 * @typedef {object} LadderSet
 * @property {Question} question
 * @property {number} extraSteps
 * @property {boolean} hasLetters True if some letters are fixed.
 * @property {PairRequest[]} parts Each ladder is in one of these. There is just one, unless letters
 *   are fixed in rungs that can have several lengths.
 */

/**
 * @param {Question} question
 * @param {string[]} shortest Any shortest ladder.
 * @param {number} extraSteps
 * @returns {LadderSet | undefined} Nothing if it would have too many parts.
 */
export function ladderSet(question, shortest, extraSteps) {
  const { addOrDrop, noShortcuts } = question;
  const steps = shortest.length - 1 + extraSteps;
  const span = { from: shortest[0] ?? "", to: shortest.at(-1) ?? "", steps, addOrDrop };
  const typed = fitted(question.rungs, steps);
  const ways = typed.length > 0 ? waysOf(typed, span) : [[]];
  if (!ways) return undefined;
  const pair = pairRequest(question);
  const parts = ways.map((rungs) => {
    const shape = {
      ...(rungs.some(Boolean) ? { rungs } : extraSteps > 0 && { extraSteps }),
      // No shortest ladder has a shortcut.
      ...(noShortcuts && extraSteps > 0 && { noShortcuts }),
    };
    return Object.keys(shape).length > 0 ? { ...pair, shape } : pair;
  });
  return { question, extraSteps, hasLetters: ways[0]?.some(Boolean) ?? true, parts };
}
