// Explore: takes a query from the form or the address, and keeps its answer's panels in step.

/** @import { Advice } from "./advice.js" */
/** @import { LadderPage } from "./ladder-page.js" */
/** @import { Place, Query } from "./query.js" */
import { addressOf, parseAddress } from "./address.js";
import { outcomeAdvice, refusalAdvice } from "./advice.js";
import { call, CallError } from "./api.js";
import { showCommands } from "./commands-panel.js";
import { button, part } from "./dom.js";
import { OPENING_QUERY } from "./examples.js";
import { counted, grouped } from "./format.js";
import { GraphPanel } from "./graph-panel.js";
import { LadderList } from "./ladder-list.js";
import { fetchPage } from "./ladder-page.js";
import { notice } from "./notices.js";
import { QueryForm } from "./query-form.js";
import { FIRST_PLACE, pairRequest } from "./query.js";
import { spellingAdvice } from "./spelling.js";
import { Task } from "./task.js";

const LONGEST_LARGE_COUNT = 15;

export class Explore {
  #form = new QueryForm((query) => this.#ask(query));
  #list = new LadderList(
    (place) => this.#turnTo(place),
    (position) => this.#choose(position),
  );
  #graph = new GraphPanel();
  #searching = new Task(part("search-status"));
  #turning = new Task(part("page-status"));
  #query = OPENING_QUERY;
  /** @type {LadderPage | undefined} */
  #page;
  /** The address of what is shown. @type {string | undefined} */
  #address;

  open() {
    if (location.hash === this.#address) return;
    const { query, place } = parseAddress(location.hash) ?? {
      query: OPENING_QUERY,
      place: FIRST_PLACE,
    };
    this.#search(query, place);
  }

  /** @param {Query} query */
  #ask(query) {
    const address = addressOf(query);
    if (address !== location.hash) history.pushState(null, "", address);
    this.#search(query, FIRST_PLACE);
  }

  /**
   * @param {Query} query
   * @param {Place} place
   */
  #search(query, place) {
    this.#query = query;
    this.#page = undefined;
    this.#setAddress(place);
    this.#form.fill(query);
    this.#turning.cancel();
    this.#graph.cancel();
    part("no-answer").replaceChildren();
    part("spelling").replaceChildren();
    this.#searching.run("Finding ladders…", async (signal) => {
      try {
        if (this.#form.dictionaries.length === 0) {
          this.#form.offer((await call("ListDictionaries", {}, signal)).dictionaries ?? []);
        }
        if (query.from && query.to) this.#showAnswer(await fetchPage(query, place, signal));
        else this.#hideAnswer();
      } catch (error) {
        if (signal.aborted) return;
        this.#hideAnswer();
        if (!(error instanceof CallError && error.field)) throw error;
        this.#form.blame(error.field);
        this.#advise(refusalAdvice(error, query));
      }
      await this.#checkSpelling(query, signal);
    });
  }

  /**
   * This is only advice, so a call that fails leaves it out.
   * @param {Query} query
   * @param {AbortSignal} signal
   */
  async #checkSpelling(query, signal) {
    if (!query.from || !query.to) return;
    const checks = /** @type {const} */ (["from", "to"]).map((end) =>
      spellingAdvice(query, end, this.#form.dictionaries, signal).catch(() => undefined),
    );
    const notices = (await Promise.all(checks)).flatMap((advice) =>
      advice ? [this.#notice("plain", advice)] : [],
    );
    if (!signal.aborted) part("spelling").replaceChildren(...notices);
  }

  /** @param {Place} place */
  #turnTo(place) {
    const shown = this.#page?.summary;
    if (!shown) return;
    this.#turning.run("Fetching ladders…", async (signal) => {
      const page = await fetchPage(this.#query, place, signal);
      // The server may have reloaded the dictionary since the graph was drawn.
      if (page.summary.dictionary === shown.dictionary) this.#showPage(page);
      else this.#showAnswer(page);
    });
  }

  /** @param {number} chosen */
  #choose(chosen) {
    if (!this.#page) return;
    this.#graph.highlight(this.#page.ladders[chosen] ?? []);
    this.#setAddress({ ...this.#page.place, chosen });
  }

  /** @param {LadderPage} page */
  #showAnswer(page) {
    const { length, outcome, count } = page.summary;
    part("answer").hidden = page.count === 0n;
    if (page.count === 0n) {
      this.#advise(outcomeAdvice(outcome, this.#query));
      showCommands(this.#query, FIRST_PLACE);
      return;
    }
    part("par").textContent = counted(length, "word");
    part("par-unit").textContent = counted(length - 1, "step");
    part("count").textContent = grouped(page.count);
    part("count").classList.toggle("long", count.length > LONGEST_LARGE_COUNT);
    this.#graph.load(pairRequest(this.#query));
    this.#showPage(page);
  }

  /** @param {LadderPage} page */
  #showPage(page) {
    this.#page = page;
    this.#list.show(page);
    this.#choose(page.place.chosen);
    showCommands(this.#query, page.place);
  }

  #hideAnswer() {
    part("answer").hidden = part("commands").hidden = true;
  }

  /** @param {Advice} advice */
  #advise(advice) {
    part("no-answer").replaceChildren(this.#notice("warning", advice));
  }

  /**
   * @param {"plain" | "warning"} tone
   * @param {Advice} advice
   */
  #notice(tone, { title, text, remedies }) {
    const buttons = remedies.map(({ label, change }) =>
      button(label, () => this.#ask({ ...this.#query, ...change })),
    );
    return notice(tone, title, text, ...buttons);
  }

  /** @param {Place} place */
  #setAddress(place) {
    this.#address = addressOf(this.#query, place);
    part("explore-link").setAttribute("href", this.#address);
    // An answer can arrive after the reader has gone to Play.
    if (!part("explore").hidden) history.replaceState(null, "", this.#address);
  }
}
