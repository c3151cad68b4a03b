// Explore: the ladders of one query, as figures, a graph and a list. The list comes first, since it
// is quick at any length. The count follows, and then the graph and the chart.

/** @import { Advice } from "../common/advice.js" */
/** @import { Place, Question } from "../common/query.js" */
/** @import { Host } from "../common/view.js" */
/** @import { Effort } from "./counter.js" */
/** @import { LadderPage } from "./ladder-page.js" */
/** @import { LadderSet } from "./ladder-set.js" */
import { call, isTooCostly, unlessTooCostly } from "../common/api.js";
import { onPress, part } from "../common/dom.js";
import { counted } from "../common/format.js";
import { onRevealChange } from "../common/mask.js";
import { FOUND } from "../common/messages.js";
import { pairRequest } from "../common/requests.js";
import { Task } from "../common/task.js";
import { Chart } from "./chart.js";
import { showCount } from "./count-figure.js";
import { Counter } from "./counter.js";
import { GraphPanel } from "./graph-panel.js";
import { LadderList } from "./ladder-list.js";
import { fetchPage } from "./ladder-page.js";
import { ladderSet } from "./ladder-set.js";
import { fitted } from "./rungs.js";
import { noneFit, TOO_MANY_LENGTHS, tooHard } from "./shape-advice.js";
import { ShapePanel } from "./shape-panel.js";

const FIRST_EFFORT = { countMs: 1500, sampleMs: 10_000 };
/** For when the reader asks. Together they stay within the minute that the page waits for a call. */
const FULL_EFFORT = { countMs: 25_000, sampleMs: 30_000 };

export class Explore {
  #list = new LadderList(
    (place) => this.#turnTo(place),
    (position) => this.#choose(position),
  );
  #counter = new Counter();
  #chart = new Chart(this.#counter, (extraSteps) => this.#host.revise({ extraSteps }));
  #graph = new GraphPanel();
  #turning = new Task(part("page-status"));
  #counting = new Task(part("count-status"));
  #shapes;
  #host;
  /** @type {LadderPage | undefined} */
  #page;
  /** True if some ladder joins the ends. Par is the number of words in a shortest one. */
  #hasPar = false;
  /** The version of the dictionary that the answer is for. @type {string | undefined} */
  #pin;

  /** @param {Host} host */
  constructor(host) {
    this.#host = host;
    this.#shapes = new ShapePanel(host);
    onRevealChange(() => this.#page && this.#list.show(this.#page));
    onPress(part("count-exactly"), () => this.#page && this.#count(this.#page.set, FULL_EFFORT));
  }

  /**
   * @param {Question} asked
   * @param {Place} place
   * @param {AbortSignal} signal
   * @returns {Promise<string>} The outcome of the search for shortest ladders, such as FOUND.
   */
  async answer(asked, place, signal) {
    const best = await call("Solve", pairRequest(asked), signal);
    const shortest = best.ladder?.words;
    if (!shortest) {
      this.withdraw();
      return best.outcome;
    }
    [this.#hasPar, this.#pin] = [true, best.dictionary];
    const extraSteps = asked.extraSteps ?? Math.max(0, asked.rungs.length + 2 - shortest.length);
    const shape = { extraSteps, rungs: fitted(asked.rungs, shortest.length - 1 + extraSteps) };
    const question = { ...asked, ...shape };
    this.#host.restate(shape);
    this.#counter.begin(question, best);
    this.#shapes.show(question, shortest, extraSteps);
    this.#chart.show(extraSteps, (steps) => ladderSet(question, shortest, steps));
    const set = ladderSet(question, shortest, extraSteps);
    showPar(shortest.length, extraSteps, set?.hasLetters ?? true);
    if (set) await this.#showSet(set, place, signal);
    else this.#showInstead(TOO_MANY_LENGTHS);
    return FOUND;
  }

  suspend() {
    this.#hasPar = false;
    this.#page = undefined;
    for (const work of [this.#turning, this.#counting, this.#graph, this.#chart]) work.cancel();
    part("answer").inert = part("count-exactly").hidden = true;
  }

  /** If the ends have a ladder, the controls stay, to try another length. */
  withdraw() {
    part("overview").hidden = !this.#hasPar;
    part("answer").hidden = part("commands").hidden = true;
    part("shape-advice").replaceChildren();
    showCount("Unknown");
  }

  /**
   * @param {LadderSet} set
   * @param {Place} place
   * @param {AbortSignal} signal
   */
  async #showSet(set, place, signal) {
    showCount(this.#counter.totalOf(set) ?? "Counting…");
    const page = await fetchPage(set, place, signal).catch((error) => {
      if (!isTooCostly(error) || !set.parts[0]?.shape) throw error;
    });
    if (!page) {
      this.#showInstead(tooHard(set));
    } else if (page.ladders.length === 0) {
      this.#counter.noteEmpty(set);
      this.#showInstead(noneFit(set));
      showCount({ count: 0n, isExact: true });
    } else {
      part("shape-advice").replaceChildren();
      part("answer").hidden = part("answer").inert = false;
      this.#graph.clear();
      this.#showPage(page);
      this.#count(set, FIRST_EFFORT);
    }
  }

  /** @param {Advice} advice */
  #showInstead(advice) {
    this.withdraw();
    part("shape-advice").append(this.#host.warning(advice));
    this.#chart.fill();
  }

  /**
   * @param {LadderSet} set
   * @param {Effort} effort
   */
  #count(set, effort) {
    part("count-exactly").hidden = true;
    this.#counting.run("Counting…", async (signal) => {
      const total = await this.#counter.measure(set, effort, signal);
      showCount(total ?? "Too many to count");
      part("count-exactly").hidden = Boolean(total?.isExact) || effort === FULL_EFFORT;
      part("count-exactly").textContent = total ? "Count exactly" : "Try for longer";
      part("count-note").textContent =
        effort === FULL_EFFORT
          ? "estimated: an exact count is past the server’s limits"
          : "estimated";
      this.#showPager();
      this.#graph.load(set, Boolean(total?.isExact));
      this.#chart.draw();
      this.#chart.fill();
    });
  }

  /** @param {Place} place */
  #turnTo(place) {
    const set = this.#page?.set;
    if (!set) return;
    this.#turning.run("Fetching ladders…", async (signal) => {
      const [page, { dictionary }] = await Promise.all([
        fetchPage(set, place, signal).catch(unlessTooCostly),
        set.question.dictionary
          ? call("Length", pairRequest(set.question), signal)
          : { dictionary: undefined },
      ]);
      // If the server has reloaded the dictionary, the count and the graph are out of date.
      if (dictionary !== this.#pin) this.#host.revise({});
      else if (page) this.#showPage(page);
      else part("shape-advice").replaceChildren(this.#host.warning(tooHard(set)));
    });
  }

  /** @param {LadderPage} page */
  #showPage(page) {
    this.#page = page;
    part("shape-advice").replaceChildren();
    this.#list.show(page);
    this.#showPager();
    this.#choose(page.place.chosen);
  }

  #showPager() {
    if (!this.#page) return;
    const total = this.#counter.totalOf(this.#page.set);
    this.#list.showPager(this.#page, total?.isExact ? total.count : undefined);
  }

  /** @param {number} chosen */
  #choose(chosen) {
    if (!this.#page) return;
    this.#page.place = { ...this.#page.place, chosen };
    this.#graph.highlight(this.#page.ladders[chosen] ?? []);
    this.#host.moved(this.#page.place, this.#page.calls);
  }
}

/**
 * @param {number} par
 * @param {number} extraSteps
 * @param {boolean} hasLetters
 */
function showPar(par, extraSteps, hasLetters) {
  const kind =
    extraSteps === 0 ? "Shortest ladders" : `Ladders of ${counted(par + extraSteps, "word")}`;
  part("par").textContent = counted(par, "word");
  part("par-unit").textContent = counted(par - 1, "step");
  part("count-title").textContent = hasLetters ? `${kind} that fit` : kind;
  part("overview").hidden = false;
}
