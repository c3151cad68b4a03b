// The form that Explore, Survey and Climb share. It holds the query as it is typed now, which may
// differ from the one whose answer is shown.

/** @import { Query } from "./query.js" */
/** @import { Reading } from "./word-list.js" */
import { factsOf, knownDictionaries } from "./dictionaries.js";
import { button, byId, onPress, onSubmit, part } from "./dom.js";
import { EXAMPLES, OPENING_QUERY } from "./examples.js";
import { counted } from "./format.js";
import { ListField } from "./list-field.js";
import { revised } from "./query.js";
import { rulesOf } from "./requests.js";

const ASK_LABELS = { explore: "Find ladders", survey: "Survey the words", climb: "Climb" };

export class QueryForm {
  #form = byId("query", HTMLFormElement);
  #dictionary = byId("dictionary", HTMLSelectElement);
  #rules = byId("rules", HTMLDetailsElement);
  #list = new ListField(
    (list) => this.#ask({ ...this.query, dictionary: "", list, reading: {} }),
    (list) => {
      [this.#dictionary.value, this.#list.value] = ["", list];
      this.#form.dispatchEvent(new Event("input"));
    },
  );
  #texts = {
    from: byId("from", HTMLInputElement),
    to: byId("to", HTMLInputElement),
    avoid: byId("avoid", HTMLInputElement),
    minScore: byId("min-score", HTMLInputElement),
    minGain: byId("min-gain", HTMLInputElement),
    letters: byId("letters", HTMLInputElement),
    choice: byId("choice", HTMLSelectElement),
  };
  #switches = {
    addOrDrop: byId("add-or-drop", HTMLInputElement),
    rearrange: byId("rearrange", HTMLInputElement),
    allowUnlistedEnd: byId("allow-unlisted-end", HTMLInputElement),
    uphill: byId("uphill", HTMLInputElement),
  };
  /**
   * The controls, by the name of the request's field that each fills.
   * @type {Map<string, HTMLElement>}
   */
  #controls = new Map(
    Object.entries({
      begin_word: this.#texts.from,
      end_word: this.#texts.to,
      dictionary: this.#dictionary,
      text: part("list"),
      word_list: part("list"),
      letters: this.#texts.letters,
      "rules.min_score": this.#texts.minScore,
      "rules.min_gain": this.#texts.minGain,
      "rules.uphill": this.#switches.uphill,
    }),
  );
  #filled = OPENING_QUERY;
  #filledValues = this.#values();
  #filledList = "";
  #ask;

  /**
   * @param {(query: Query) => void} ask
   * @param {() => void} edited
   */
  constructor(ask, edited) {
    this.#ask = ask;
    onSubmit(this.#form, () => this.#submit());
    this.#form.addEventListener("input", () => {
      this.#refresh();
      edited();
    });
    // These two are there to be played with, so they need no press of the button.
    part("walk").addEventListener("change", () => this.#submit());
    onPress(part("swap"), () => {
      const { from, to, extraSteps } = this.query;
      ask({ ...this.query, from: to, to: from, extraSteps, rungs: [] });
    });
    for (const [name, query] of Object.entries(EXAMPLES)) {
      const example = button(name, () => ask(query));
      example.classList.toggle("of-explore", query.view === "explore");
      part("examples").append(example);
    }
    this.fill(OPENING_QUERY);
  }

  /** True while the controls differ from what `fill` last put in them. */
  get isEdited() {
    return this.#values().some((value, at) => value !== this.#filledValues[at]);
  }

  /**
   * The query as it is typed now. Reading options hold only for the text that they were chosen for.
   * @returns {Query}
   */
  get query() {
    if (!this.isEdited) return this.#filled;
    const dictionary = this.#dictionary.value;
    const list = dictionary ? "" : this.#list.value;
    /** @type {Partial<Query>} */
    const typed = { dictionary, list, ...(list !== this.#filledList && { reading: {} }) };
    for (const [name, { value, disabled }] of entries(this.#texts)) {
      typed[name] = disabled ? "" : value.trim();
    }
    for (const [name, { checked, disabled }] of entries(this.#switches)) {
      typed[name] = checked && !disabled;
    }
    return revised(this.#filled, typed);
  }

  /**
   * Puts a query in the controls. If it names a dictionary, the pasted list stays in its box.
   * @param {Query} query
   */
  fill(query) {
    for (const [name, input] of entries(this.#texts)) input.value = query[name];
    for (const [name, input] of entries(this.#switches)) input.checked = query[name];
    this.offerDictionaries(query.dictionary);
    if (!query.dictionary) this.#list.fill(query.list);
    this.#form.dataset.view = query.view;
    this.#texts.from.placeholder = query.view === "climb" ? "Every word" : "";
    part("ask").textContent = ASK_LABELS[query.view];
    this.#rules.open ||= rulesInForce(query) > 0;
    [this.#filled, this.#filledValues] = [query, this.#values()];
    this.#filledList = this.#list.value;
    this.#refresh();
  }

  /** @param {Partial<Query>} change To fields that have no control in this form. */
  restate(change) {
    this.#filled = { ...this.#filled, ...change };
  }

  /** @param {Reading | undefined} reading What the server read from the list, if it could. */
  showReading(reading) {
    if (this.#list.value === this.#filledList) this.#list.report(reading, this.#filled.reading);
  }

  /**
   * @param {string} chosen It is offered even if the server does not list it, as an address may
   *   ask.
   */
  offerDictionaries(chosen = this.#dictionary.value) {
    const options = knownDictionaries().map(({ name, wordCount, scored }) => {
      const size = counted(Number(wordCount ?? 0), scored ? "scored word" : "word");
      return new Option(`${name} · ${size}`, name);
    });
    options.push(new Option("Paste a list…", ""));
    if (!options.some(({ value }) => value === chosen)) options.unshift(new Option(chosen, chosen));
    this.#dictionary.replaceChildren(...options);
    this.#dictionary.value = chosen;
    this.#refresh();
  }

  /**
   * Marks the control whose value the server refused.
   * @param {string} field As the server names it, such as "end_word".
   */
  blame(field) {
    this.#controls.get(field)?.setAttribute("aria-invalid", "true");
  }

  /** The browser's own validation would let a bad number in a hidden control block the form. */
  #submit() {
    const shown = Object.values(this.#texts).filter((control) => control.checkVisibility());
    if (shown.every((control) => control.reportValidity())) this.#ask(this.query);
  }

  #values() {
    return [
      ...[this.#dictionary, this.#list, ...Object.values(this.#texts)].map(({ value }) => value),
      ...Object.values(this.#switches).map(({ checked }) => checked),
    ];
  }

  #refresh() {
    const chosen = this.#dictionary.value;
    const lacksScores = factsOf(chosen)?.scored === false;
    const { minScore, minGain } = this.#texts;
    minScore.disabled = minGain.disabled = this.#switches.uphill.disabled = lacksScores;
    part("no-scores").hidden = !lacksScores;
    part("list-field").hidden = chosen !== "";
    const { query } = this;
    part("walk").hidden = lacksScores || (query.view === "explore" && !query.uphill);
    const inForce = rulesInForce(query);
    part("rules-in-force").textContent = inForce > 0 ? `${inForce} in force` : "";
    for (const control of this.#controls.values()) control.removeAttribute("aria-invalid");
  }
}

/**
 * How many of the controls under "Rules" apply.
 * @param {Query} query
 */
function rulesInForce(query) {
  return Object.keys(rulesOf({ ...query, minGain: "" })).length;
}

/**
 * @template {Record<string, HTMLElement>} Controls
 * @param {Controls} controls
 */
function entries(controls) {
  return /** @type {[keyof Controls, Controls[keyof Controls]][]} */ (Object.entries(controls));
}
