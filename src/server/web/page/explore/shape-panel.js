// The controls for a ladder's shape: how many steps longer than the shortest it is, whether it may
// have shortcuts, and a box for the letters of each rung. Each changes only its own field of the
// query, so none can undo another while an answer is on its way.

/** @import { Query } from "../common/query.js" */
/** @import { Host } from "../common/view.js" */
import { byId, html, onPress, part, setAvailable } from "../common/dom.js";
import { excerpt } from "../common/format.js";
import { letters } from "../common/letters.js";
import { tidied } from "./rungs.js";

/** A longer ladder has boxes for only its first rungs. */
const MOST_BOXES = 60;

export class ShapePanel {
  #steps = byId("extra-steps", HTMLInputElement);
  #noShortcuts = byId("no-shortcuts", HTMLInputElement);
  /** @type {HTMLInputElement[]} */
  #boxes = [];

  /** @param {Host} host */
  constructor({ revise }) {
    this.#steps.addEventListener("input", () => {
      if (this.#steps.value === "" || !this.#steps.reportValidity()) return;
      revise({ extraSteps: this.#steps.valueAsNumber }, this.#steps);
    });
    this.#noShortcuts.addEventListener("change", () =>
      revise({ noShortcuts: this.#noShortcuts.checked }),
    );
    part("rungs").addEventListener("input", () =>
      revise({ rungs: this.#boxes.map(({ value }) => value) }, part("rungs")),
    );
    onPress(part("clear-rungs"), () => revise({ rungs: [] }));
  }

  /**
   * @param {Query} query
   * @param {string[]} shortest Any shortest ladder.
   * @param {number} extraSteps
   */
  show(query, shortest, extraSteps) {
    const isBeingRetyped = this.#steps.value === "" && document.activeElement === this.#steps;
    if (!isBeingRetyped && this.#steps.valueAsNumber !== extraSteps) {
      this.#steps.value = `${extraSteps}`;
    }
    this.#noShortcuts.checked = query.noShortcuts;
    const count = shortest.length + extraSteps - 2;
    part("rungs-field").hidden = count < 1;
    this.#resize(Math.max(0, Math.min(count, MOST_BOXES)));

    const { rungs, addOrDrop } = query;
    const [from = "", to = ""] = [shortest[0], shortest.at(-1)];
    part("first-end").textContent = excerpt(from);
    part("last-end").textContent = `${count > MOST_BOXES ? "… " : ""}${excerpt(to)}`;
    const size = Math.max(letters(from).length, letters(to).length);
    part("rungs").style.setProperty("--letters", String(addOrDrop ? size + 2 : size));
    this.#boxes.forEach((box, at) => {
      const text = rungs[at] ?? "";
      box.placeholder = addOrDrop ? "any" : "?".repeat(size);
      // What the reader has just typed is left alone.
      if (box.value !== text) box.value = tidied(text, addOrDrop);
    });
    part("rung-sizes").hidden = !addOrDrop;
    setAvailable(part("clear-rungs"), rungs.length > 0);
  }

  /**
   * Boxes that stay are not made again, since one of them may have the focus.
   * @param {number} count
   */
  #resize(count) {
    for (const box of this.#boxes.splice(count)) box.remove();
    while (this.#boxes.length < count) {
      const box = html("input", { "aria-label": `Rung ${this.#boxes.length + 1}`, dir: "auto" });
      this.#boxes.push(box);
      part("last-end").before(box);
    }
  }
}
