// One page of ladders, and the controls that lead to the others. Those that need a ladder's number
// are offered only once the count is exact.

/** @import { Place } from "../common/query.js" */
/** @import { LadderPage } from "./ladder-page.js" */
import { chain, ladderRow } from "../common/chain.js";
import { byId, html, onPress, onSubmit, part, setAvailable } from "../common/dom.js";
import { brief, grouped } from "../common/format.js";
import { FIRST_PLACE } from "../common/query.js";
import { randomSeed } from "../common/random.js";
import { lastOffset, PAGE_SIZE } from "./ladder-page.js";

const STRIDE = BigInt(PAGE_SIZE);

export class LadderList {
  #number = byId("jump-number", HTMLInputElement);
  #place = FIRST_PLACE;
  /** @type {string[]} */
  #lastLadder = [];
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
    onPress(part("next-page"), () =>
      this.#startAt(this.#place.offset + STRIDE, this.#place.seed ? [] : this.#lastLadder),
    );
    onPress(part("last-page"), () => this.#startAt(lastOffset(this.#count)));
    onPress(part("sample"), () => turnTo({ ...FIRST_PLACE, seed: randomSeed() }));
    onPress(part("draw"), () => turnTo({ ...FIRST_PLACE, draw: randomSeed() }));
    onPress(part("in-order"), () => {
      part("draw").focus();
      turnTo(FIRST_PLACE);
    });
    onSubmit(part("jump"), () => this.#jump());
    this.#number.addEventListener("input", () => this.#number.setCustomValidity(""));
  }

  /** @param {LadderPage} page */
  show({ ladders, place, impolite }) {
    this.#place = place;
    this.#lastLadder = ladders.at(-1) ?? [];
    const rows = ladders.map((words, position) => {
      const number = place.offset + BigInt(position + 1);
      const rank = html("span", { class: "rank", title: grouped(number) }, brief(number));
      rank.hidden = place.draw !== "";
      const choose = () => this.#choose(position);
      return ladderRow("ladder", position === place.chosen, choose, rank, chain(words, impolite));
    });
    part("ladders").replaceChildren(...rows);
    this.#number.setCustomValidity("");
  }

  /**
   * @param {LadderPage} page
   * @param {bigint | undefined} count Nothing unless it is exact.
   */
  showPager({ ladders, place: { offset, seed, draw }, hasMore, set }, count) {
    this.#count = count ?? 0n;
    const first = ladders.length > 1 ? `${brief(offset + 1n)}–` : "";
    const all = count === undefined ? "" : ` of ${brief(count)}`;
    const range = `${first}${brief(offset + BigInt(ladders.length))}${all}${seed && ", shuffled"}`;
    part("range").textContent = draw ? "Drawn at random, each as likely as any other" : range;
    part("pager").hidden = count === 1n && !seed && !draw;
    const isPaged = hasMore || offset > 0n;
    part("turners").hidden = !isPaged;
    part("jump").hidden = !isPaged || count === undefined;
    part("sample").hidden = !isPaged || count === undefined || set.parts.length > 1;
    part("in-order").hidden = !seed && !draw;
    for (const id of ["first-page", "previous-page"]) setAvailable(part(id), offset > 0n);
    setAvailable(part("next-page"), hasMore);
    setAvailable(part("last-page"), hasMore && count !== undefined);
  }

  /**
   * @param {bigint} offset
   * @param {string[]} after
   */
  #startAt(offset, after = []) {
    const { seed } = this.#place;
    this.#turnTo({ ...FIRST_PLACE, offset: offset > 0n ? offset : 0n, after, seed });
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
