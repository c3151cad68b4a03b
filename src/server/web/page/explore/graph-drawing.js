// A graph as SVG, one layer a row. Darker words and thicker steps carry more ladders.

/** @import { Graph, Step, Vertex } from "./graph.js" */
import { svg, widestOf } from "../common/dom.js";
import { brief, counted, excerpt, percent } from "../common/format.js";
import { masked } from "../common/mask.js";
import { columnsOf } from "./graph-order.js";

const BOX_HEIGHT = 38;
const BOX_PADDING = 11;
const NARROWEST_BOX = 52;
const ROW_HEIGHT = 72;
const MARGIN = 6;
/** A drawing that would have to shrink further than this scrolls. */
const SMALLEST_SCALE = 0.64;

export class GraphDrawing {
  #columns;
  #boxWidth;
  #columnWidth;
  #words;
  #steps;

  /**
   * @param {Graph} graph
   * @param {Element} frame Its font is that of the words.
   * @param {Set<string>} impolite
   */
  constructor(graph, frame, impolite) {
    const vertices = graph.layers.flat();
    const widest = Math.max(1, ...graph.layers.map((layer) => layer.length));
    this.#columns = columnsOf(graph);
    this.#boxWidth = Math.max(
      NARROWEST_BOX,
      widestOf(
        vertices.map(({ word }) => excerpt(word)),
        frame,
      ) +
        2 * BOX_PADDING,
    );
    this.#columnWidth = this.#boxWidth + Math.max(10, 120 / widest);
    this.#words = new Map(
      vertices.map((vertex) => [vertex, this.#box(vertex, masked(vertex.word, impolite))]),
    );
    this.#steps = new Map(graph.steps.map((step) => [step, this.#curve(step)]));

    const width = Math.ceil((widest - 1) * this.#columnWidth + this.#boxWidth + 2 * MARGIN);
    const height = (graph.layers.length - 1) * ROW_HEIGHT + BOX_HEIGHT + 2 * MARGIN;
    const sizes = `${counted(vertices.length, "word")} in ${counted(graph.layers.length, "layer")}`;
    this.element = svg(
      "svg",
      {
        width,
        height,
        viewBox: `${-width / 2} ${-MARGIN} ${width} ${height}`,
        role: "img",
        "aria-label": `All the ladders: ${sizes}`,
      },
      svg("g", {}, ...this.#steps.values()),
      svg("g", {}, ...this.#words.values()),
    );
    this.element.style.minWidth = `${width * SMALLEST_SCALE}px`;
  }

  /** @param {string[]} ladder */
  highlight(ladder) {
    const isOn = (/** @type {Vertex} */ { word, layer }) => ladder[layer] === word;
    for (const [vertex, box] of this.#words) box.classList.toggle("chosen", isOn(vertex));
    for (const [{ from, to }, curve] of this.#steps) {
      // SVG draws in document order, so a highlighted curve moves to the end to lie on top.
      if (curve.classList.toggle("chosen", isOn(from) && isOn(to))) curve.parentNode?.append(curve);
    }
  }

  /** @param {Vertex} vertex */
  #topOf(vertex) {
    return {
      x: (this.#columns.get(vertex) ?? 0) * this.#columnWidth,
      y: vertex.layer * ROW_HEIGHT,
    };
  }

  /**
   * @param {Vertex} vertex
   * @param {string} word The vertex's word, or its mask.
   */
  #box(vertex, word) {
    const { count, share, score } = vertex;
    const { x, y } = this.#topOf(vertex);
    const width = this.#boxWidth;
    const traffic = share > 0.5 ? "most" : share >= 0.25 ? "many" : "few";
    const scored = score === undefined ? "" : `, score ${score}`;
    return svg(
      "g",
      { class: `word ${traffic}`, transform: `translate(${x} ${y})` },
      svg("title", {}, `${word}: on ${brief(count)} of the ladders${scored}`),
      svg("rect", { x: -width / 2, width, height: BOX_HEIGHT, rx: 9 }),
      svg("text", { class: "name", y: 17 }, excerpt(word)),
      svg("text", { class: "share", y: 31 }, percent(share)),
    );
  }

  /** @param {Step} step */
  #curve({ from, to, share }) {
    const [start, end] = [this.#topOf(from), this.#topOf(to)];
    const top = start.y + BOX_HEIGHT;
    const middle = (top + end.y) / 2;
    return svg("path", {
      class: "step",
      d: `M${start.x} ${top}C${start.x} ${middle} ${end.x} ${middle} ${end.x} ${end.y}`,
      "stroke-width": 1 + 4 * share,
    });
  }
}
