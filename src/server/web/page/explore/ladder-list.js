// One page of ladders, and the controls that lead to the others.

/** @import { Place } from "../common/query.js" */
/** @import { LadderPage } from "./ladder-page.js" */
import { chain } from "../common/chain.js";
import { byId, html, onPress, onSubmit, part, setAvailable } from "../common/dom.js";
import { brief, grouped } from "../common/format.js";
import { FIRST_PLACE, PAGE_SIZE } from "../common/query.js";
import { randomSeed } from "../common/random.js";
import { lastOffset } from "./ladder-page.js";

const STRIDE = BigInt(PAGE_SIZE);

export class LadderList {
  #number = byId("jump-number", HTMLInputElement);
  #place = FIRST_PLACE;
  #count = 0n;
  #turnTo;
  #choose;

  /**
   * @param {(place: Place) => void} turnTo
   * @param {(position: number) => void} choose
   */
  constructor(turnTo, choose) {
    this.#turnTo = turnTo;
    this.#choose = choose;
    onPress(part("first-page"), () => this.#startAt(0n));
    onPress(part("previous-page"), () => this.#startAt(this.#place.offset - STRIDE));
    onPress(part("next-page"), () => this.#startAt(this.#place.offset + STRIDE));
    onPress(part("last-page"), () => this.#startAt(lastOffset(this.#count)));
    onPress(part("sample"), () => turnTo({ ...FIRST_PLACE, seed: randomSeed() }));
    onPress(part("in-order"), () => {
      part("sample").focus();
      turnTo(FIRST_PLACE);
    });
    onSubmit(part("jump"), () => this.#jump());
    this.#number.addEventListener("input", () => this.#number.setCustomValidity(""));
  }

  /** @param {LadderPage} page */
  show({ count, ladders, place, impolite }) {
    this.#place = place;
    this.#count = count;
    const last = place.offset + BigInt(ladders.length);
    const first = ladders.length > 1 ? `${brief(place.offset + 1n)}–` : "";
    const range = `${first}${brief(last)} of ${brief(count)}`;
    part("range").textContent = place.seed ? `${range}, shuffled` : range;
    part("ladders").replaceChildren(
      ...ladders.map((words, position) => this.#row(chain(words, impolite), position)),
    );
    part("pager").hidden = count === BigInt(ladders.length) && !place.seed;
    part("in-order").hidden = !place.seed;
    for (const id of ["first-page", "previous-page"]) setAvailable(part(id), place.offset > 0n);
    for (const id of ["next-page", "last-page"]) setAvailable(part(id), last < count);
    this.#number.setCustomValidity("");
  }

  /**
   * @param {HTMLElement} ladder
   * @param {number} position
   */
  #row(ladder, position) {
    const radio = html("input", { type: "radio", name: "ladder" });
    radio.checked = position === this.#place.chosen;
    radio.addEventListener("change", () => this.#choose(position));
    const number = this.#place.offset + BigInt(position + 1);
    const rank = html("span", { class: "rank", title: grouped(number) }, brief(number));
    return html("label", {}, radio, rank, " ", ladder);
  }

  /** @param {bigint} offset */
  #startAt(offset) {
    this.#turnTo({ offset: offset > 0n ? offset : 0n, seed: this.#place.seed, chosen: 0 });
  }

  #jump() {
    const digits = this.#number.value.replace(/[\s,_]/g, "");
    const number = /^\d+$/.test(digits) ? BigInt(digits) : 0n;
    if (number >= 1n && number <= this.#count) {
      this.#startAt(number - 1n);
    } else {
      this.#number.setCustomValidity(`Enter a number from 1 to ${brief(this.#count)}.`);
      this.#number.reportValidity();
    }
  }
}
