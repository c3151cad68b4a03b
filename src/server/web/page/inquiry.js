// Runs the part of the page that Explore and Survey share. It takes a query from the form or the
// address, has one of the two views answer it, and shows advice if something is wrong with it.

/** @import { Advice } from "./common/advice.js" */
/** @import { Place, Query } from "./common/query.js" */
import { entryOf, parseEntry } from "./common/address.js";
import { CallError } from "./common/api.js";
import { showCommands } from "./common/commands-panel.js";
import { diagnose } from "./common/diagnosis.js";
import { judgeOf, loadDictionaries } from "./common/dictionaries.js";
import { button, part } from "./common/dom.js";
import { OPENING_QUERY } from "./common/examples.js";
import { FOUND } from "./common/messages.js";
import { currentEntry, isSameEntry, record, setLink } from "./common/navigation.js";
import { notice } from "./common/notices.js";
import { QueryForm } from "./common/query-form.js";
import { FIRST_PLACE } from "./common/query.js";
import { Task } from "./common/task.js";
import { Explore } from "./explore/explore.js";
import { Survey } from "./survey/survey.js";

export class Inquiry {
  #form = new QueryForm(
    (query) => this.#ask(query),
    () => this.#followForm(),
  );
  #views = {
    explore: new Explore(
      (shape, how) => this.#ask({ ...this.#form.query, ...shape }, how),
      (place) => this.#moveTo(place),
    ),
    survey: new Survey(),
  };
  #searching = new Task(part("search-status"));
  /** The query whose answer is shown or awaited. @type {Query | undefined} */
  #asked;
  #place = FIRST_PLACE;

  constructor() {
    part("stale").append(button("Update it", () => this.#ask(this.#form.query)));
    this.#followForm();
  }

  open() {
    const entry = currentEntry();
    if (this.#asked && isSameEntry(entry, entryOf(this.#asked, this.#place))) return;
    const { query, place } = parseEntry(entry) ?? { query: OPENING_QUERY, place: FIRST_PLACE };
    this.#search(query, place);
  }

  /**
   * @param {Query} query
   * @param {"pushState" | "replaceState"} how
   */
  #ask(query, how = "pushState") {
    record(how, entryOf(query));
    if (how === "pushState") part("advice").replaceChildren();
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
    for (const [name, view] of Object.entries(this.#views)) {
      view.suspend();
      part(name).hidden = name !== query.view;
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
    /** @type {string | CallError} */
    let verdict;
    try {
      await loadDictionaries(signal);
      this.#form.offerDictionaries();
      part("reveal-field").hidden = judgeOf(query.dictionary) === undefined;
      verdict = await view.answer(query, place, signal);
      showCommands(query, this.#place);
    } catch (error) {
      if (signal.aborted) return;
      view.withdraw();
      part("commands").hidden = true;
      part("advice").replaceChildren();
      if (!(error instanceof CallError && error.field)) throw error;
      this.#form.blame(error.field);
      verdict = error;
    }
    const advice = await diagnose(query, verdict, signal);
    if (signal.aborted) return;
    const boxes = advice.map((each, at) => this.#notice(each, at === 0 && verdict !== FOUND));
    part("advice").replaceChildren(...boxes);
    if (verdict !== FOUND) boxes[0]?.scrollIntoView({ block: "nearest" });
  }

  /**
   * A box of advice with a button for each remedy. The button keeps any edits made to the form
   * since.
   * @param {Advice} advice
   * @param {boolean} isCause
   */
  #notice({ title, text, remedies }, isCause) {
    const buttons = remedies.map(({ label, change }) =>
      button(label, () => this.#ask({ ...this.#form.query, ...change })),
    );
    return notice(isCause ? "warning" : "plain", title, text, ...buttons);
  }

  /** @param {Place} place */
  #moveTo(place) {
    if (!this.#asked) return;
    this.#place = place;
    // An answer can arrive after the reader has gone to Play.
    if (!part("inquiry").hidden) record("replaceState", entryOf(this.#asked, place));
    if (!part("commands").hidden) showCommands(this.#asked, place);
    this.#followForm();
  }

  /** Warns if the form no longer matches the answer, and points both views' links at its query. */
  #followForm() {
    const { isEdited, query } = this.#form;
    part("stale").hidden = !isEdited;
    for (const view of /** @type {const} */ (["explore", "survey"])) {
      const place = isEdited || view !== query.view ? FIRST_PLACE : this.#place;
      setLink(part(`${view}-link`), entryOf({ ...query, view }, place));
    }
  }
}
