// Places the words of some routes. A word's score fixes its height, so only its x is free. Each
// route gets a lane and each word starts near its lanes. Then one word at a time moves to wherever
// the drawing is clearest, since a line that passes behind a word seems to stop there.

/** @import { LikelyLadder } from "../common/messages.js" */

/**
 * @typedef {{ x: number, y: number }} Point
 * @typedef {{ start: Point, end: Point }} Line It goes up, from `start` to `end`.
 */

/** What makes a drawing unclear. The unit is a line that crosses the whole width. */
const COST = { lineBehindWord: 3, crossing: 0.4 };
const SWEEPS = 4;
const SPOTS = 20;
const MOST_STRETCH = 2;
/** A sweep is quadratic in the words, and a drawing with more is crowded whatever is done. */
const MOST_WORDS_MOVED = 60;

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
    const cost = (/** @type {number} */ x) => Math.abs(x - wanted) + (x < 0 || x > span ? span : 0);
    const spots = [wanted, ...taken.flatMap(({ x }) => [x - room.x, x + room.x])]
      .filter((x) => isClear({ x, y }, taken, room))
      .toSorted((a, b) => cost(a) - cost(b));
    points.set(word, { x: spots[0] ?? wanted, y });
  }
  const lines = stepsOf(routes).flatMap(({ from, to }) => {
    const [start, end] = [points.get(from), points.get(to)];
    return start && end ? [{ start, end }] : [];
  });
  if (points.size <= MOST_WORDS_MOVED && span > 0)
    untangle([...points.values()], lines, span, room);
  spread([...points.values()], span);
  return points;
}

/**
 * Centres the words, and stretches them over more of the span, which brings no two closer.
 * @param {Point[]} points
 * @param {number} span
 */
function spread(points, span) {
  const xs = points.map(({ x }) => x);
  const [left, right] = [Math.min(...xs), Math.max(...xs)];
  const stretch = right > left ? Math.max(1, Math.min(span / (right - left), MOST_STRETCH)) : 1;
  for (const point of points) point.x = span / 2 + (point.x - (left + right) / 2) * stretch;
}

/**
 * Each step of the routes, with the chance that the walk takes it on one of them.
 * @param {LikelyLadder[]} routes
 */
export function stepsOf(routes) {
  /** @type {Map<string, { from: string, to: string, chance: number }>} */
  const steps = new Map();
  for (const { words, chance } of routes) {
    words.slice(1).forEach((to, at) => {
      const from = words[at] ?? "";
      const before = steps.get(`${from} ${to}`)?.chance ?? 0;
      steps.set(`${from} ${to}`, { from, to, chance: before + chance });
    });
  }
  return [...steps.values()];
}

/**
 * A line as an SVG path: an S whose y is linear in the curve's parameter, as `xAt` assumes.
 * @param {Line} line
 */
export function pathOf({ start, end }) {
  const third = (end.y - start.y) / 3;
  return `M${start.x} ${start.y}C${start.x} ${start.y + third} ${end.x} ${end.y - third} ${end.x} ${end.y}`;
}

/**
 * @param {Line} line
 * @param {number} y
 */
function xAt({ start, end }, y) {
  const along = Math.max(0, Math.min(1, (y - start.y) / (end.y - start.y)));
  return start.x + (end.x - start.x) * along ** 2 * (3 - 2 * along);
}

/**
 * @param {Point[]} points They are moved in place, and the lines with them.
 * @param {Line[]} lines
 * @param {number} span
 * @param {Point} room
 */
function untangle(points, lines, span, room) {
  const grid = Array.from({ length: SPOTS + 1 }, (_, at) => (span * at) / SPOTS);
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    for (const point of points) {
      const others = points.filter((other) => other !== point);
      const own = lines.filter(({ start, end }) => start === point || end === point);
      const costOf = (/** @type {Line} */ line) =>
        ((line.end.x - line.start.x) / span) ** 2 +
        COST.crossing * lines.filter((other) => cross(line, other)).length +
        COST.lineBehindWord * others.filter((other) => isBehind(line, other, room)).length;
      let best = { x: point.x, cost: Infinity };
      for (const x of [point.x, ...grid]) {
        point.x = x;
        if (!isClear(point, others, room)) continue;
        const hidden = lines.filter((line) => isBehind(line, point, room)).length;
        const cost = own.reduce((sum, line) => sum + costOf(line), COST.lineBehindWord * hidden);
        if (cost < best.cost) best = { x, cost };
      }
      point.x = best.x;
    }
  }
}

/**
 * @param {Point} point
 * @param {Point[]} others
 * @param {Point} room
 */
function isClear({ x, y }, others, room) {
  return others.every(
    (other) => Math.abs(other.x - x) > room.x - 1 || Math.abs(other.y - y) >= room.y,
  );
}

/**
 * @param {Line} line
 * @param {Point} word
 * @param {Point} room
 */
function isBehind(line, word, room) {
  const { start, end } = line;
  if (word === start || word === end || word.y > start.y || word.y < end.y) return false;
  const xs = [xAt(line, word.y - room.y / 2), xAt(line, word.y + room.y / 2)];
  return Math.min(...xs) < word.x + room.x / 2 && Math.max(...xs) > word.x - room.x / 2;
}

/**
 * True if the lines change sides between the bottom and the top of the heights that they share.
 * @param {Line} one
 * @param {Line} other
 */
function cross(one, other) {
  const [bottom, top] = [
    Math.min(one.start.y, other.start.y) - 1,
    Math.max(one.end.y, other.end.y) + 1,
  ];
  const gapAt = (/** @type {number} */ y) => xAt(one, y) - xAt(other, y);
  return top < bottom && gapAt(bottom) * gapAt(top) < 0;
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
