// The likeliest routes as SVG. Height is score, and a line is as wide as the chance that the walk
// takes it on one of these routes.

/** @import { Walk } from "./walk.js" */
import { svg, widestOf } from "../common/dom.js";
import { excerpt, percent, scoreText } from "../common/format.js";
import { masked } from "../common/mask.js";
import { pathOf, placeWords, stepsOf } from "./route-layout.js";

const BOX_HEIGHT = 24;
const BOX_PADDING = 8;
const BOX_GAP = 4;
const MARGIN = 18;
const WIDEST_LINE = 16;
const THINNEST_LINE = 1;
const WIDEST_SPAN = 620;
const HEIGHT_PER_WORD = 30;
const HEIGHTS = { least: 320, most: 560 };
const ABOUT_TICKS = 6;

/**
 * Draws into `frame`, to its width.
 * @param {HTMLElement} frame
 * @param {Walk} walk
 * @param {Set<string>} impolite
 * @returns {(route: string[]) => void} Highlights a route.
 */
export function drawRoutes(frame, { routes, visits }, impolite) {
  const nameOf = (/** @type {string} */ word) => excerpt(masked(word, impolite));
  const scores = Array.from(visits.values(), ({ score }) => score);
  const [low, high] = [Math.min(...scores), Math.max(...scores)];
  const height = Math.max(HEIGHTS.least, Math.min(HEIGHT_PER_WORD * visits.size, HEIGHTS.most));
  const yOf = (/** @type {number} */ score) =>
    height * (high > low ? (high - score) / (high - low) : 0.5);

  const ticks = ticksBetween(low, high);
  const axisWidth = widestOf(ticks.map(scoreText), frame) + BOX_PADDING;
  const boxWidth = widestOf([...visits.keys()].map(nameOf), frame) + 2 * BOX_PADDING;
  const room = { x: boxWidth + BOX_GAP, y: BOX_HEIGHT + BOX_GAP };
  const span = Math.max(0, Math.min(frame.clientWidth - axisWidth - room.x, WIDEST_SPAN));
  const heights = new Map(Array.from(visits, ([word, { score }]) => [word, yOf(score)]));
  const points = placeWords(routes, heights, span, room);
  const pointOf = (/** @type {string} */ word) => points.get(word) ?? { x: 0, y: 0 };
  const xs = Array.from(points.values(), ({ x }) => x);
  const left = Math.min(0, ...xs) - room.x / 2 - axisWidth;
  const right = Math.max(span, ...xs) + room.x / 2;

  const steps = stepsOf(routes);
  const likeliest = Math.max(...steps.map(({ chance }) => chance));
  const lines = steps.map(({ from, to, chance }) => {
    const width = Math.max(THINNEST_LINE, (WIDEST_LINE * chance) / likeliest);
    const title = `${nameOf(from)} to ${nameOf(to)}: ${percent(chance)}`;
    const d = pathOf({ start: pointOf(from), end: pointOf(to) });
    const line = svg("path", { class: "flow", d, "stroke-width": width }, svg("title", {}, title));
    return { from, to, line };
  });
  const boxes = Array.from(visits.values(), ({ word, score, chance, stops }) => {
    const { x, y } = pointOf(word);
    const box = svg(
      "g",
      { class: stops ? "word most" : "word", transform: `translate(${x} ${y})` },
      svg("title", {}, `${nameOf(word)}: score ${score}, reached by ${percent(chance)} of walks`),
      svg("rect", {
        x: -boxWidth / 2,
        y: -BOX_HEIGHT / 2,
        width: boxWidth,
        height: BOX_HEIGHT,
        rx: 12,
      }),
      svg("text", { class: "name", y: 4.5 }, nameOf(word)),
    );
    return { word, box };
  });
  const rules = ticks.flatMap((score) => [
    svg("line", { x1: left + axisWidth, x2: right, y1: yOf(score), y2: yOf(score) }),
    svg("text", { x: left + axisWidth - BOX_PADDING, y: yOf(score) + 4 }, scoreText(score)),
  ]);
  const size = { width: right - left, height: height + 2 * MARGIN };
  const drawing = svg(
    "svg",
    {
      ...size,
      viewBox: `${left} ${-MARGIN} ${size.width} ${size.height}`,
      role: "img",
      "aria-label": "The routes of the list, with height for score",
    },
    svg("g", { class: "axis" }, ...rules),
    svg("g", {}, ...lines.map(({ line }) => line)),
    svg("g", {}, ...boxes.map(({ box }) => box)),
  );
  frame.replaceChildren(drawing);
  return (route) => {
    for (const { word, box } of boxes) box.classList.toggle("chosen", route.includes(word));
    for (const { from, to, line } of lines) {
      const isOn = route.includes(from) && route[route.indexOf(from) + 1] === to;
      // SVG draws in document order, so a highlighted line moves to the end to lie on top.
      if (line.classList.toggle("chosen", isOn)) line.parentNode?.append(line);
    }
  };
}

/**
 * Round scores for the axis: multiples of 1, 2 or 5 times a power of ten.
 * @param {number} low
 * @param {number} high
 */
function ticksBetween(low, high) {
  if (low === high) return [low];
  const least = (high - low) / ABOUT_TICKS;
  const power = 10 ** Math.floor(Math.log10(least));
  const gap = power * ([1, 2, 5].find((times) => times * power >= least) ?? 10);
  const first = Math.ceil(low / gap);
  return Array.from({ length: Math.floor(high / gap) - first + 1 }, (_, at) => (first + at) * gap);
}
