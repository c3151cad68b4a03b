// The chart of how many ladders there are of each length. A bar is a button that lists them.

/** @import { Counter, Effort, Total } from "./counter.js" */
/** @import { LadderSet } from "./ladder-set.js" */
import { bar, button, html, part } from "../common/dom.js";
import { brief, counted, rough } from "../common/format.js";
import { Task } from "../common/task.js";

/** The chart shows +0 to +11 extra steps, or +12 to +23, and so on. */
const BARS = 12;
/** Nobody has asked for these numbers yet, so they get little of the server's time. */
const EFFORT = { countMs: 1000, sampleMs: 4000 };
/** Counts grow severalfold with each step, so past this the next one is only estimated. */
const LARGEST_CHEAP_COUNT = 10_000_000n;

export class Chart {
  #task = new Task(part("chart-status"));
  #more = button("Count the rest", () => this.fill());
  #bars;
  #counter;
  /** The ladders of each bar. @type {(LadderSet | undefined)[]} */
  #sets = [];
  #first = 0;
  #chosen = 0;

  /**
   * @param {Counter} counter
   * @param {(extraSteps: number) => void} choose
   */
  constructor(counter, choose) {
    this.#counter = counter;
    this.#bars = Array.from({ length: BARS }, (_, at) =>
      button("", () => choose(this.#first + at)),
    );
    part("chart").append(...this.#bars);
    this.#more.className = "small";
    part("chart-key").after(this.#more);
  }

  /**
   * @param {number} chosen The extra steps of the ladders that are listed.
   * @param {(extraSteps: number) => LadderSet | undefined} setOf
   */
  show(chosen, setOf) {
    [this.#chosen, this.#first] = [chosen, chosen - (chosen % BARS)];
    this.#sets = this.#bars.map((_, at) => setOf(this.#first + at));
    this.#more.hidden = true;
    this.draw();
  }

  /** Measures the bars that have no number, from the left, up to the first that fails. */
  fill() {
    this.#more.hidden = true;
    this.#task.run("Counting other lengths…", async (signal) => {
      let isCheap = true;
      for (const set of this.#sets.filter((each) => each !== undefined)) {
        /** @type {Effort} */
        const effort = isCheap ? EFFORT : { ...EFFORT, countMs: 0 };
        const total =
          this.#counter.totalOf(set) ??
          (await this.#counter.measure(set, effort, signal).catch(() => undefined));
        if (signal.aborted) return;
        this.#more.hidden = total !== undefined;
        if (!total) return;
        isCheap &&= total.isExact && total.count < LARGEST_CHEAP_COUNT;
        this.draw();
      }
    });
  }

  cancel() {
    this.#task.cancel();
  }

  /** The bars are on a log scale. */
  draw() {
    const totals = this.#sets.map((set) => set && this.#counter.totalOf(set));
    const heights = totals.map((total) => (total?.count ? log10(total.count) + 1 : 0));
    this.#bars.forEach((control, at) => {
      const [total, steps] = [totals[at], this.#first + at];
      const figure = total ? `${total.isExact ? "" : "≈"}${rough(String(total.count))}` : "?";
      const height = bar((heights[at] ?? 0) / Math.max(1, ...heights));
      control.replaceChildren(figure, height, html("span", { class: "note" }, `+${steps}`));
      control.title = control.ariaLabel = `${counted(steps, "extra step")}: ${spoken(total)}`;
      control.ariaPressed = String(steps === this.#chosen);
      control.classList.toggle("estimate", total?.isExact === false);
    });
    part("chart-key").hidden = !totals.some((total) => total?.isExact === false);
  }
}

/** @param {Total | undefined} total */
function spoken(total) {
  if (!total) return "not counted yet";
  return total.isExact ? brief(total.count) : `about ${rough(String(total.count))}, estimated`;
}

/** @param {bigint} count It may be too large for a Number. */
function log10(count) {
  return String(count).length + Math.log10(Number(`0.${count}`));
}
