// What Explore, Survey and Climb each provide, and what they are given.

/** @import { Advice } from "./advice.js" */
/** @import { Place, Query, Question } from "./query.js" */

/**
 * @typedef {object} View
 * @property {(question: Question, place: Place, signal: AbortSignal) => Promise<string>} answer
 *   Shows the answer, and returns its outcome, such as FOUND.
 * @property {() => void} suspend Stops all work. What is shown stays until the next answer.
 * @property {() => void} withdraw Hides the answer, since the query has failed.
 *
 * @typedef {{ method: string, requests: object[] }} Calls The calls that give what is shown.
 *
 * @typedef {object} Host
 * @property {(change: Partial<Query>, typedInto?: HTMLElement) => void} revise Asks a changed
 *   query. Keys that are typed into one control, one after another, share an entry in the history.
 * @property {(change: Partial<Query>) => void} restate Changes the query's form, not its meaning.
 * @property {(place: Place, calls: Calls) => void} moved Says what the view now shows.
 * @property {(advice: Advice) => HTMLElement} warning Makes a box whose remedies revise the query.
 */

// oxlint-disable-next-line unicorn/require-module-specifiers -- It makes this file a module.
export {};
