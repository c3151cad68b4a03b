// Explore: the ladders of one query, as figures, a graph and a list.

/** @import { Place, Query } from "../common/query.js" */
/** @import { LadderPage } from "./ladder-page.js" */
/** @import { Reshape } from "./shape-panel.js" */
import { call } from "../common/api.js";
import { part } from "../common/dom.js";
import { counted, grouped } from "../common/format.js";
import { onRevealChange } from "../common/mask.js";
import { FOUND } from "../common/messages.js";
import { pairRequest, SHORTEST } from "../common/query.js";
import { Task } from "../common/task.js";
import { GraphPanel } from "./graph-panel.js";
import { LadderList } from "./ladder-list.js";
import { fetchPage } from "./ladder-page.js";
import { ShapePanel } from "./shape-panel.js";

const LONGEST_LARGE_COUNT = 15;

export class Explore {
  #list = new LadderList(
    (place) => this.#turnTo(place),
    (position) => this.#choose(position),
  );
  #graph = new GraphPanel();
  #turning = new Task(part("page-status"));
  #shapes;
  #moved;
  /** @type {LadderPage | undefined} */
  #page;
  /** True if some ladder joins the ends. Par is the number of words in a shortest one. */
  #hasPar = false;

  /**
   * @param {Reshape} reshape Called when the reader changes the extra steps or the rungs.
   * @param {(place: Place) => void} moved Called when another page or ladder is chosen.
   */
  constructor(reshape, moved) {
    this.#shapes = new ShapePanel(reshape);
    this.#moved = moved;
    onRevealChange(() => this.#page && this.#list.show(this.#page));
  }

  /**
   * @param {Query} query
   * @param {Place} place
   * @param {AbortSignal} signal
   * @returns {Promise<string>} The outcome of the search for shortest ladders, such as FOUND.
   */
  async answer(query, place, signal) {
    const shortest = await call("Count", pairRequest({ ...query, ...SHORTEST }), signal);
    this.#hasPar = shortest.outcome === FOUND;
    if (!this.#hasPar) {
      this.withdraw();
      return shortest.outcome;
    }
    const par = shortest.length;
    const length = query.rungs.length > 0 ? query.rungs.length + 2 : par + query.extraSteps;
    const kind = length === par ? "Shortest ladders" : `Ladders of ${counted(length, "word")}`;
    part("par").textContent = counted(par, "word");
    part("par-unit").textContent = counted(par - 1, "step");
    part("count-title").textContent = query.rungs.some(Boolean) ? `${kind} that fit` : kind;
    part("count").classList.add("outdated");
    part("overview").hidden = false;
    this.#shapes.show(query, shortest, length);
    this.#showAnswer(await fetchPage(query, place, signal));
    return FOUND;
  }

  /** Stops all work on the last query. What is shown stays until the next is answered. */
  suspend() {
    this.#hasPar = false;
    this.#turning.cancel();
    this.#graph.cancel();
    this.#shapes.suspend();
    part("answer").inert = true;
  }

  /** Hides the answer. If the ends have a ladder, the controls stay, to try another length. */
  withdraw() {
    part("overview").hidden = !this.#hasPar;
    part("answer").hidden = part("none-fit").hidden = true;
    part("count").textContent = "Unknown";
  }

  /** @param {Place} place */
  #turnTo(place) {
    const shown = this.#page;
    if (!shown) return;
    this.#turning.run("Fetching ladders…", async (signal) => {
      const page = await fetchPage(shown.query, place, signal);
      // The server may have reloaded the dictionary since the graph was drawn.
      if (page.summary.dictionary === shown.summary.dictionary) this.#showPage(page);
      else this.#showAnswer(page);
    });
  }

  /** @param {number} chosen */
  #choose(chosen) {
    if (!this.#page) return;
    this.#page.place = { ...this.#page.place, chosen };
    this.#graph.highlight(this.#page.ladders[chosen] ?? []);
    this.#moved(this.#page.place);
  }

  /** @param {LadderPage} page */
  #showAnswer(page) {
    part("count").textContent = grouped(page.count);
    part("count").className = page.summary.count.length > LONGEST_LARGE_COUNT ? "long" : "";
    part("none-fit").hidden = page.count > 0n;
    part("answer").hidden = page.count === 0n;
    part("answer").inert = false;
    if (page.count === 0n) return;
    this.#graph.load(page.query);
    this.#showPage(page);
  }

  /** @param {LadderPage} page */
  #showPage(page) {
    this.#page = page;
    this.#list.show(page);
    this.#choose(page.place.chosen);
  }
}
