// Runs the part of the page that Explore, Survey and Climb share. It takes a query from the form or
// the address, has one of the views answer it, and shows advice if something is wrong with it.

/** @import { Advice } from "./common/advice.js" */
/** @import { Place, Query, Question } from "./common/query.js" */
/** @import { Host, View } from "./common/view.js" */
import { Climb } from "./climb/climb.js";
import { entryOf, parseEntry, viewOf } from "./common/address.js";
import { CallError } from "./common/api.js";
import { showCommands } from "./common/commands-panel.js";
import { diagnose } from "./common/diagnosis.js";
import { judgeOf, loadDictionaries } from "./common/dictionaries.js";
import { button, part } from "./common/dom.js";
import { LANDSCAPE, OPENING_QUERY } from "./common/examples.js";
import { markView } from "./common/masthead.js";
import { FOUND } from "./common/messages.js";
import { currentEntry, isSameEntry, record, setLink } from "./common/navigation.js";
import { notice } from "./common/notices.js";
import { QueryForm } from "./common/query-form.js";
import { FIRST_PLACE, revised, VIEWS } from "./common/query.js";
import { Task } from "./common/task.js";
import { readList } from "./common/word-list.js";
import { Explore } from "./explore/explore.js";
import { Survey } from "./survey/survey.js";

export class Inquiry {
  #form = new QueryForm(
    (query) => this.#ask(query),
    () => this.#followForm(),
  );
  /** @type {Host} */
  #host = {
    revise: (change, typedInto) => this.#ask(revised(this.#form.query, change), typedInto),
    restate: (change) => {
      this.#asked &&= { ...this.#asked, ...change };
      this.#form.restate(change);
      this.#moveTo(this.#place);
    },
    moved: (place, calls) => {
      this.#moveTo(place);
      showCommands(calls);
    },
    warning: (advice) => this.#notice(advice, true),
  };
  /** @type {Record<Query["view"], View>} */
  #views = {
    explore: new Explore(this.#host),
    survey: new Survey(this.#host),
    climb: new Climb(this.#host),
  };
  #searching = new Task(part("search-status"));
  /** The query whose answer is shown or awaited. @type {Query | undefined} */
  #asked;
  /** The control whose typing made the history's present entry. @type {HTMLElement | undefined} */
  #typedInto;
  #place = FIRST_PLACE;

  constructor() {
    part("stale").append(button("Update it", () => this.#ask(this.#form.query)));
    this.#followForm();
  }

  open() {
    const entry = currentEntry();
    this.#typedInto = undefined;
    if (this.#asked && isSameEntry(entry, entryOf(this.#asked, this.#place))) return;
    const example = viewOf(entry.address) === "climb" ? LANDSCAPE : OPENING_QUERY;
    const { query, place } = parseEntry(entry) ?? { query: example, place: FIRST_PLACE };
    this.#search(query, place);
  }

  /**
   * @param {Query} query
   * @param {HTMLElement} [typedInto]
   */
  #ask(query, typedInto) {
    const goesOn = typedInto !== undefined && typedInto === this.#typedInto;
    this.#typedInto = typedInto;
    record(goesOn ? "replaceState" : "pushState", entryOf(query));
    if (!typedInto) part("advice").replaceChildren();
    this.#search(query, FIRST_PLACE);
  }

  /**
   * @param {Query} query
   * @param {Place} place
   */
  #search(query, place) {
    this.#asked = query;
    this.#form.fill(query);
    this.#moveTo(place);
    markView(query.view);
    for (const [name, view] of Object.entries(this.#views)) {
      view.suspend();
      part(`${name}-view`).hidden = name !== query.view;
    }
    const retry = () =>
      this.#form.isEdited ? this.#ask(this.#form.query) : this.#search(query, place);
    const label = query.view === "survey" ? "Surveying…" : "Finding ladders…";
    this.#searching.run(label, (signal) => this.#answer(query, place, signal), retry);
  }

  /**
   * @param {Query} query
   * @param {Place} place
   * @param {AbortSignal} signal
   */
  async #answer(query, place, signal) {
    const view = this.#views[query.view];
    /** @type {Question} */
    const question = { ...query, pasted: { wordList: [] } };
    /** @type {string | CallError} */
    let verdict;
    try {
      await loadDictionaries(signal);
      this.#form.offerDictionaries();
      part("reveal-field").hidden = judgeOf(query.dictionary) === undefined;
      if (!query.dictionary) question.pasted = await this.#read(query, signal);
      verdict = await view.answer(question, place, signal);
    } catch (error) {
      if (signal.aborted) return;
      view.withdraw();
      part("commands").hidden = true;
      part("advice").replaceChildren();
      if (!(error instanceof CallError && error.field)) throw error;
      this.#form.blame(error.field);
      verdict = error;
    }
    const advice = await diagnose(question, verdict, signal);
    if (signal.aborted) return;
    const boxes = advice.map((each, at) => this.#notice(each, at === 0 && verdict !== FOUND));
    part("advice").replaceChildren(...boxes);
    if (verdict !== FOUND) boxes[0]?.scrollIntoView({ block: "nearest" });
  }

  /**
   * @param {Query} query
   * @param {AbortSignal} signal
   */
  async #read(query, signal) {
    const reading = await readList(query, signal).catch((error) => {
      if (!signal.aborted) this.#form.showReading(undefined);
      throw error;
    });
    this.#form.showReading(reading);
    return reading.words;
  }

  /**
   * A box of advice with a button for each remedy. The button keeps any edits made to the form
   * since.
   * @param {Advice} advice
   * @param {boolean} isCause
   */
  #notice({ title, text, remedies }, isCause) {
    const buttons = remedies.map(({ label, change }) =>
      button(label, () => this.#host.revise(change)),
    );
    return notice(isCause ? "warning" : "plain", title, text, ...buttons);
  }

  /** @param {Place} place */
  #moveTo(place) {
    if (!this.#asked) return;
    this.#place = place;
    // An answer can arrive after the reader has gone to Play.
    if (!part("inquiry").hidden) record("replaceState", entryOf(this.#asked, place));
    this.#followForm();
  }

  /** Warns if the form no longer matches the answer, and points each view's link at its query. */
  #followForm() {
    const { isEdited, query } = this.#form;
    part("stale").hidden = !isEdited;
    for (const view of VIEWS) {
      const place = isEdited || view !== query.view ? FIRST_PLACE : this.#place;
      setLink(part(`${view}-link`), entryOf({ ...query, view }, place));
    }
  }
}
