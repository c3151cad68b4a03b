// The controls for a ladder's shape: how many steps longer than the shortest it is, with a chart of
// the count at each length, and a pattern such as "?a??" for each rung (a word between the ends).

/** @import { Summary } from "../common/messages.js" */
/** @import { Query } from "../common/query.js" */
import { call } from "../common/api.js";
import { bar, button, byId, html, onPress, part, setAvailable } from "../common/dom.js";
import { brief, counted, excerpt, rough } from "../common/format.js";
import { letters, normalWord } from "../common/letters.js";
import { BLANK_QUERY, pairRequest, SHORTEST } from "../common/query.js";
import { Task } from "../common/task.js";

/** @typedef {(shape: typeof SHORTEST, how: "pushState" | "replaceState") => void} Reshape */

const CHARTED_STEPS = 6;
/** The chart is an extra, so it stops at the first count that takes longer than this. */
const CHART_PATIENCE_MS = 1000;
const MOST_RUNGS = 60;

export class ShapePanel {
  #steps = byId("extra-steps", HTMLInputElement);
  #charting = new Task(part("chart-status"));
  #bars = Array.from({ length: CHARTED_STEPS + 1 }, (_, extraSteps) =>
    button("", () => this.#reshape({ ...SHORTEST, extraSteps }, "pushState")),
  );
  /** The count for 0, 1, 2… extra steps, or "" for one that took too long. @type {string[]} */
  #counts = [];
  /** Identifies the query that `#counts` belong to, so that a change of shape can reuse them. */
  #charted = "";
  /** @type {HTMLInputElement[]} */
  #rungs = [];
  #query = BLANK_QUERY;
  #extraSteps = 0;
  #reshape;

  /** @param {Reshape} reshape */
  constructor(reshape) {
    this.#reshape = reshape;
    part("chart").append(...this.#bars);
    this.#steps.addEventListener("input", () => {
      if (this.#steps.value === "" || !this.#steps.reportValidity()) return;
      reshape({ ...SHORTEST, extraSteps: this.#steps.valueAsNumber }, "pushState");
    });
    part("rungs").addEventListener("input", () => reshape(this.#typedShape(), "replaceState"));
    onPress(part("clear-rungs"), () =>
      reshape({ ...SHORTEST, extraSteps: this.#extraSteps }, "pushState"),
    );
  }

  /**
   * @param {Query} query
   * @param {Summary} shortest
   * @param {number} length Words in the ladders that are asked for.
   */
  show(query, shortest, length) {
    this.#query = query;
    this.#extraSteps = Math.max(0, length - shortest.length);
    const isBeingRetyped = this.#steps.value === "" && document.activeElement === this.#steps;
    if (!isBeingRetyped && this.#steps.valueAsNumber !== this.#extraSteps)
      this.#steps.value = `${this.#extraSteps}`;
    this.#showRungs(length - 2);

    const charted = JSON.stringify([shortest, pairRequest({ ...query, ...SHORTEST })]);
    if (charted !== this.#charted) [this.#charted, this.#counts] = [charted, [shortest.count]];
    this.#drawChart();
    this.#charting.run("Counting longer ladders…", (signal) => this.#count(query, signal));
  }

  suspend() {
    this.#charting.cancel();
  }

  /**
   * @param {Query} query
   * @param {AbortSignal} signal
   */
  async #count(query, signal) {
    while (this.#counts.length <= CHARTED_STEPS && this.#counts.at(-1) !== "") {
      const request = pairRequest({ ...query, ...SHORTEST, extraSteps: this.#counts.length });
      const soon = AbortSignal.any([signal, AbortSignal.timeout(CHART_PATIENCE_MS)]);
      const answer = await call("Count", request, soon).catch(() => undefined);
      // A count that took too long is not tried again. After any other failure, the next `show`
      // retries.
      if (signal.aborted || (!answer && !soon.aborted)) return;
      this.#counts.push(answer?.count ?? "");
      this.#drawChart();
    }
  }

  /** Counts grow severalfold with each step, so the bars are on a log scale. */
  #drawChart() {
    const heights = this.#counts.map((count) => (Number(count) > 0 ? log10(count) + 1 : 0));
    this.#bars.forEach((control, steps) => {
      const count = this.#counts[steps];
      const height = bar((heights[steps] ?? 0) / Math.max(...heights));
      control.replaceChildren(count ? rough(count) : "?", height, `+${steps}`);
      const exact = count ? brief(BigInt(count)) : "not counted yet";
      control.title = control.ariaLabel = `${counted(steps, "extra step")}: ${exact}`;
      control.ariaPressed = String(steps === this.#extraSteps);
    });
  }

  /** @param {number} count */
  #showRungs(count) {
    const { from, to, rungs, addOrDrop } = this.#query;
    part("rungs-field").hidden = count < 1 || count > MOST_RUNGS;
    if (part("rungs-field").hidden) return;
    if (count !== this.#rungs.length) {
      this.#rungs = Array.from({ length: count }, (_, at) =>
        html("input", { "aria-label": `Rung ${at + 1}`, dir: "auto" }),
      );
      part("rungs").replaceChildren(html("bdi", {}), ...this.#rungs, html("bdi", {}));
    }
    part("rungs").firstElementChild?.replaceChildren(excerpt(from));
    part("rungs").lastElementChild?.replaceChildren(excerpt(to));
    const size = Math.max(...[from, to].map((word) => letters(normalWord(word)).length));
    part("rungs").style.setProperty("--letters", String(addOrDrop ? size + 2 : size));
    this.#rungs.forEach((input, at) => {
      input.placeholder = addOrDrop ? "any" : "?".repeat(size);
      // Text that already means this pattern is left alone, so that typing is not disturbed.
      if (this.#pattern(input.value) !== (rungs[at] ?? "")) input.value = rungs[at] ?? "";
    });
    setAvailable(part("clear-rungs"), rungs.length > 0);
  }

  #typedShape() {
    const rungs = this.#rungs.map(({ value }) => this.#pattern(value));
    return rungs.some(Boolean)
      ? { ...SHORTEST, rungs }
      : { ...SHORTEST, extraSteps: this.#extraSteps };
  }

  /**
   * Turns typed text into a pattern: " a" becomes "?a??". A space means "?", and so do "_" and "."
   * unless an end word has one. If all words have one length, the pattern is padded to it.
   * @param {string} typed
   */
  #pattern(typed) {
    const { from, to, addOrDrop } = this.#query;
    const pattern = normalWord(typed.replace(/[_.]/.test(from + to) ? /\s/g : /[\s_.]/g, "?"));
    if (addOrDrop || pattern === "") return pattern;
    const missing = letters(normalWord(from)).length - letters(pattern).length;
    return pattern + "?".repeat(Math.max(0, missing));
  }
}

/** @param {string} count In decimal digits, since it may be too large for a Number. */
function log10(count) {
  return count.length + Math.log10(Number(`0.${count}`));
}
