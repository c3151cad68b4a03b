// Places the words of some routes. A word's score fixes its height, so only its x is free: it goes
// near the lanes of its routes, and moves aside if another word is there.

/** @import { LikelyLadder } from "../common/messages.js" */

/** @typedef {{ x: number, y: number }} Point */

/**
 * @param {LikelyLadder[]} routes
 * @param {Map<string, number>} heights Each word's y.
 * @param {number} span The words lie from 0 to this, unless they are too crowded.
 * @param {Point} room What a word keeps clear, from its middle to another's.
 * @returns {Map<string, Point>}
 */
export function placeWords(routes, heights, span, room) {
  const lanes = inLanes(routes);
  /** @type {Map<string, Point>} */
  const points = new Map();
  for (const [word, y] of heights) {
    const own = lanes.flatMap((words, lane) => (words.includes(word) ? [lane] : []));
    const lane = own.reduce((sum, each) => sum + each, 0) / own.length;
    const wanted = span * (lanes.length > 1 ? lane / (lanes.length - 1) : 0.5);
    const taken = [...points.values()].filter((other) => Math.abs(other.y - y) < room.y);
    const isFree = (/** @type {number} */ x) =>
      taken.every((other) => Math.abs(other.x - x) > room.x - 1);
    const cost = (/** @type {number} */ x) => Math.abs(x - wanted) + (x < 0 || x > span ? span : 0);
    const spots = [wanted, ...taken.flatMap(({ x }) => [x - room.x, x + room.x])].filter(isFree);
    points.set(word, { x: spots.toSorted((a, b) => cost(a) - cost(b))[0] ?? wanted, y });
  }
  return points;
}

/**
 * Orders the routes from left to right so that few cross: those that stop at one word lie together,
 * and among them, those that come to it the same way.
 * @param {LikelyLadder[]} routes
 */
function inLanes(routes) {
  const byEnd = routes.map(({ words }) => words.toReversed());
  return grouped(byEnd, 0);
}

/**
 * @param {string[][]} routes They agree in their first `depth` words.
 * @param {number} depth
 * @returns {string[][]}
 */
function grouped(routes, depth) {
  if (routes.length === 1 || routes.every((words) => words.length <= depth)) return routes;
  const groups = Map.groupBy(routes, (words) => words[depth]);
  return [...groups.values()].flatMap((group) => grouped(group, depth + 1));
}
