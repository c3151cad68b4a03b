// Climb: where a walk goes that steps uphill at random until it can climb no further.

/** @import { Place, Question } from "../common/query.js" */
/** @import { Calls, Host } from "../common/view.js" */
/** @import { Walk } from "./walk.js" */
import { chain, ladderRow } from "../common/chain.js";
import { barRow, html, part } from "../common/dom.js";
import { excerpt, percent, quoted, scoreText } from "../common/format.js";
import { impoliteAmong, masked, onRevealChange } from "../common/mask.js";
import { FOUND, NO_WORDS } from "../common/messages.js";
import { FIRST_PLACE } from "../common/query.js";
import { drawRoutes } from "./route-drawing.js";
import { chanceOfAny, climbRequest, fetchWalk } from "./walk.js";

/** Chances that add up to within this of 1 leave nothing out. */
const ROUNDING = 1e-9;

export class Climb {
  #frame = part("routes-drawing");
  #host;
  /** @type {{ walk: Walk, impolite: Set<string>, calls: Calls } | undefined} */
  #shown;
  /** @type {((route: string[]) => void) | undefined} */
  #highlight;
  #chosen = 0;
  #drawnWidth = 0;

  /** @param {Host} host */
  constructor(host) {
    this.#host = host;
    onRevealChange(() => this.#show());
    // The title is as wide as the drawing, and drawing does not resize it.
    const redraw = () => this.#frame.clientWidth === this.#drawnWidth || this.#draw();
    new ResizeObserver(redraw).observe(part("climb-title"));
  }

  /**
   * @param {Question} question
   * @param {Place} place
   * @param {AbortSignal} signal
   * @returns {Promise<string>} FOUND, or the outcome that says that there are no words.
   */
  async answer(question, place, signal) {
    const request = climbRequest(question);
    const walk = await fetchWalk(request, signal);
    const named = [...walk.visits.keys(), ...walk.stops.map(({ word }) => word)];
    const impolite = await impoliteAmong(named, question.dictionary, signal);
    const [likeliest] = walk.routes;
    part("climbed").hidden = !likeliest;
    if (!likeliest) return NO_WORDS;
    const [begin = ""] = likeliest.words;
    // The reader typed this word, so it is not masked.
    if (question.from) impolite.delete(begin);
    const isStuck = question.from !== "" && likeliest.words.length === 1;
    part("at-peak").replaceChildren(...(isStuck ? [this.#stuck(question, begin)] : []));
    this.#shown = { walk, impolite, calls: { method: "Climb", requests: [request] } };
    this.#chosen = place.chosen < walk.routes.length ? place.chosen : 0;
    this.#show();
    this.#choose(this.#chosen);
    return FOUND;
  }

  suspend() {
    this.#shown = undefined;
  }

  withdraw() {
    part("climbed").hidden = true;
  }

  /**
   * @param {Question} question
   * @param {string} word
   */
  #stuck({ minGain }, word) {
    const needsMore = Number(minGain) > 0;
    return this.#host.warning({
      title: `The walk stops at once, on ${quoted(word)}`,
      text: `No step from it raises the score${needsMore ? ` by more than ${minGain}` : ""}.`,
      remedies: [
        ...(needsMore ? [{ label: "Take any gain", change: { minGain: "" } }] : []),
        { label: "Start from every word", change: { from: "" } },
      ],
    });
  }

  #show() {
    if (!this.#shown) return;
    const { walk, impolite } = this.#shown;
    const rows = walk.routes.map(({ words, chance }, at) => {
      const label = html("span", { class: "rank" }, percent(chance));
      const choose = () => this.#choose(at);
      return ladderRow("route", at === this.#chosen, choose, label, chain(words, impolite));
    });
    part("routes").replaceChildren(...rows);
    const drawn = chanceOfAny(walk.routes);
    part("routes-share").textContent =
      drawn > 1 - ROUNDING ? "Every walk takes one" : `${percent(drawn)} of walks take one`;
    showStops(walk, impolite);
    this.#draw();
  }

  #draw() {
    this.#drawnWidth = this.#frame.clientWidth;
    if (!this.#shown || this.#drawnWidth === 0) return;
    const { walk, impolite } = this.#shown;
    this.#highlight = drawRoutes(this.#frame, walk, impolite);
    this.#highlight(walk.routes[this.#chosen]?.words ?? []);
  }

  /** @param {number} chosen */
  #choose(chosen) {
    if (!this.#shown) return;
    this.#chosen = chosen;
    this.#highlight?.(this.#shown.walk.routes[chosen]?.words ?? []);
    this.#host.moved({ ...FIRST_PLACE, chosen }, this.#shown.calls);
  }
}

/**
 * @param {Walk} walk
 * @param {Set<string>} impolite
 */
function showStops({ stops }, impolite) {
  const rest = 1 - chanceOfAny(stops);
  const longest = Math.max(rest, stops[0]?.chance ?? 0);
  const rows = stops.map(({ word, score, chance }) => {
    const name = html("bdi", { class: "mono" }, excerpt(masked(word, impolite)));
    return barRow(name, [scoreText(score), percent(chance)], chance / longest);
  });
  if (rest > ROUNDING) rows.push(barRow("Elsewhere", ["", percent(rest)], rest / longest));
  part("stops").replaceChildren(...rows);
}
