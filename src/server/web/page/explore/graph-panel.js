// The panel that holds the drawing of a graph, or says why there is none.

/** @import { Graph } from "./graph.js" */
/** @import { LadderSet } from "./ladder-set.js" */
import { unlessTooCostly } from "../common/api.js";
import { html, part } from "../common/dom.js";
import { excerpt, grouped, percent } from "../common/format.js";
import { impoliteAmong, masked, onRevealChange } from "../common/mask.js";
import { notice } from "../common/notices.js";
import { Task } from "../common/task.js";
import { GraphDrawing } from "./graph-drawing.js";
import { fetchGraph, MOST_STEPS, MOST_WORDS } from "./graph.js";

const BUSIEST_NAMED = 3;
const WIDEST_BESIDE_LIST = 640;
const END_MARGIN = 24;
const TOO_LARGE =
  `The page draws up to ${grouped(MOST_WORDS)} words and ${grouped(MOST_STEPS)} steps. Every ladder is ` +
  "in the list. Fix some letters, or choose fewer steps or closer ends, to see a graph.";

export class GraphPanel {
  #panel = part("graph");
  #task = new Task(part("graph-status"));
  /** @type {GraphDrawing | undefined} */
  #drawing;
  /** @type {string[]} */
  #chosen = [];
  /** @type {(() => void) | undefined} */
  #redraw;

  constructor() {
    onRevealChange(() => this.#redraw?.());
  }

  clear() {
    this.#drawing = this.#redraw = undefined;
    this.#panel.replaceChildren();
  }

  /**
   * @param {LadderSet} set
   * @param {boolean} isCounted A graph costs the server at least as much as an exact count.
   */
  load({ parts, question }, isCounted) {
    this.clear();
    this.#task.run("Drawing the graph…", async (signal) => {
      const graph = isCounted ? await fetchGraph(parts, signal).catch(unlessTooCostly) : undefined;
      const between = graph?.layers.slice(1, -1).flatMap((layer) => layer.map(({ word }) => word));
      const impolite = await impoliteAmong(between ?? [], question.dictionary, signal);
      this.#redraw = graph && (() => this.#draw(graph, impolite));
      if (this.#redraw) this.#redraw();
      else this.#panel.append(notice("plain", "This graph is too large to draw", TOO_LARGE));
    });
  }

  cancel() {
    this.#task.cancel();
  }

  /** @param {string[]} ladder */
  highlight(ladder) {
    this.#chosen = ladder;
    this.#drawing?.highlight(ladder);
    const frame = this.#drawing?.element.parentElement;
    if (frame) centreOnChosen(frame);
  }

  /**
   * @param {Graph} graph
   * @param {Set<string>} impolite
   */
  #draw(graph, impolite) {
    const frame = html("div", { class: "drawing", role: "group", "aria-label": "Drawing" });
    this.#panel.replaceChildren(frame, html("p", { class: "note" }, caption(graph, impolite)));
    this.#drawing = new GraphDrawing(graph, frame, impolite);
    frame.append(this.#drawing.element);
    frame.tabIndex = 0;
    frame.classList.toggle("wide", this.#drawing.element.width.baseVal.value > WIDEST_BESIDE_LIST);
    this.highlight(this.#chosen);
  }
}

/**
 * Scrolls towards the middle of the chosen ladder, but not so far that its ends leave the view.
 * @param {HTMLElement} frame Holds a drawing that may be wider than itself.
 */
function centreOnChosen(frame) {
  const begin = frame.querySelector(".word")?.getBoundingClientRect();
  if (!begin) return;
  const chosen = frame.querySelectorAll(".word.chosen");
  const boxes = [begin, ...Array.from(chosen, (box) => box.getBoundingClientRect())];
  const left = Math.min(...boxes.map((box) => box.left));
  const right = Math.max(...boxes.map((box) => box.right));
  const view = frame.getBoundingClientRect();
  const toMiddle = (left + right - view.left - view.right) / 2;
  const [least, most] = [
    begin.right - view.right + END_MARGIN,
    begin.left - view.left - END_MARGIN,
  ];
  frame.scrollLeft += Math.max(least, Math.min(toMiddle, most));
}

/**
 * @param {Graph} graph
 * @param {Set<string>} impolite
 */
function caption({ layers }, impolite) {
  if (layers.every((layer) => layer.length === 1)) return "There is only one such ladder.";
  const between = layers.slice(1, -1).flat();
  const busiest = between.toSorted((a, b) => b.share - a.share).slice(0, BUSIEST_NAMED);
  const names = busiest.map(
    ({ word, share }) => `${excerpt(masked(word, impolite))} (${percent(share)})`,
  );
  return `Each word shows the share of ladders that pass through it there. Busiest: ${names.join(", ")}.`;
}
