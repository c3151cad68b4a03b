// Fetches where a walk uphill goes: its likeliest routes, and the likeliest places for it to stop.

/** @import { ClimbRequest, LikelyLadder, Visit } from "../common/messages.js" */
/** @import { Question } from "../common/query.js" */
import { stream } from "../common/api.js";
import { ruledWords } from "../common/requests.js";

/**
 * @typedef {object} Walk
 * @property {LikelyLadder[]} routes Likeliest first.
 * @property {Map<string, Visit>} visits The words of those routes.
 * @property {Visit[]} stops Likeliest first.
 */

const MOST_ROUTES = 10;
const MOST_STOPS = 10;

/**
 * @param {Question} question
 * @returns {ClimbRequest}
 */
export function climbRequest(question) {
  return {
    ...(question.from !== "" && { beginWord: question.from }),
    ...ruledWords(question),
    choice: `CHOICE_${question.choice.toUpperCase() || "BY_GAIN"}`,
    maxLadders: MOST_ROUTES,
  };
}

/**
 * The routes come first and then the words, likeliest first, so this reads only the start of a
 * large answer.
 * @param {ClimbRequest} request
 * @param {AbortSignal} signal
 * @returns {Promise<Walk>}
 */
export async function fetchWalk(request, signal) {
  /** @type {Walk} */
  const walk = { routes: [], visits: new Map(), stops: [] };
  const awaited = new Set();
  for await (const { ladders = [], visits = [] } of stream("Climb", request, signal)) {
    walk.routes.push(...ladders);
    for (const word of ladders.flatMap(({ words }) => words)) awaited.add(word);
    for (const visit of visits) {
      if (awaited.delete(visit.word)) walk.visits.set(visit.word, visit);
      if (visit.stops && walk.stops.length < MOST_STOPS) walk.stops.push(visit);
    }
    if (awaited.size === 0 && walk.stops.length === MOST_STOPS) break;
  }
  return walk;
}

/** @param {{ chance: number }[]} events No two of them can both happen. */
export function chanceOfAny(events) {
  return events.reduce((sum, { chance }) => sum + chance, 0);
}
