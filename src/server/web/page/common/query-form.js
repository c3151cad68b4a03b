// The form that Explore and Survey share. It holds the query as it is typed now, which may differ
// from the one whose answer is shown.

/** @import { Query } from "./query.js" */
import { factsOf, knownDictionaries } from "./dictionaries.js";
import { button, byId, onPress, onSubmit, part } from "./dom.js";
import { EXAMPLES, OPENING_QUERY } from "./examples.js";
import { counted } from "./format.js";
import { rulesOf, SHORTEST } from "./query.js";

export class QueryForm {
  #form = byId("query", HTMLFormElement);
  #dictionary = byId("dictionary", HTMLSelectElement);
  #list = byId("list", HTMLTextAreaElement);
  #rules = byId("rules", HTMLDetailsElement);
  #texts = {
    from: byId("from", HTMLInputElement),
    to: byId("to", HTMLInputElement),
    avoid: byId("avoid", HTMLInputElement),
    minScore: byId("min-score", HTMLInputElement),
    letters: byId("letters", HTMLInputElement),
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
      word_list: this.#list,
      letters: this.#texts.letters,
      "rules.min_score": this.#texts.minScore,
      "rules.uphill": this.#switches.uphill,
    }),
  );
  #askedList = "";
  #unaskedList = "";
  #filled = OPENING_QUERY;
  #filledValues = this.#values();

  /**
   * @param {(query: Query) => void} ask
   * @param {() => void} edited
   */
  constructor(ask, edited) {
    onSubmit(this.#form, () => ask(this.query));
    this.#form.addEventListener("input", () => {
      this.#refresh();
      edited();
    });
    onPress(part("swap"), () => {
      const { from, to, rungs } = this.query;
      ask({ ...this.query, from: to, to: from, rungs: rungs.toReversed() });
    });
    onPress(part("restore-list"), () => {
      [this.#dictionary.value, this.#list.value] = ["", this.#unaskedList];
      part("restore-list").hidden = true;
      this.#form.dispatchEvent(new Event("input"));
    });
    for (const [name, query] of Object.entries(EXAMPLES)) {
      part("examples").append(button(name, () => ask(query)));
    }
    this.fill(OPENING_QUERY);
  }

  /** True while the controls differ from what `fill` last put in them. */
  get isEdited() {
    return this.#values().some((value, at) => value !== this.#filledValues[at]);
  }

  /**
   * The query as it is typed now. If an end word was edited, extra steps and rungs are dropped.
   * @returns {Query}
   */
  get query() {
    if (!this.isEdited) return this.#filled;
    const query = { ...this.#filled, dictionary: this.#dictionary.value };
    query.list = query.dictionary ? "" : this.#list.value;
    for (const [name, { value, disabled }] of entries(this.#texts)) {
      query[name] = disabled ? "" : value.trim();
    }
    for (const [name, { checked, disabled }] of entries(this.#switches)) {
      query[name] = checked && !disabled;
    }
    const hasSameEnds = query.from === this.#filled.from && query.to === this.#filled.to;
    return hasSameEnds ? query : { ...query, ...SHORTEST };
  }

  /**
   * Puts a query in the controls. Those that it does not use keep their values: the controls of the
   * other view, and the pasted list if the query names a dictionary.
   * @param {Query} asked
   */
  fill(asked) {
    const { from, to, allowUnlistedEnd, uphill, extraSteps, rungs, letters } = this.query;
    const others = { from, to, allowUnlistedEnd, uphill, extraSteps, rungs };
    const query = { ...asked, ...(asked.view === "survey" ? others : { letters }) };
    for (const [name, input] of entries(this.#texts)) input.value = query[name];
    for (const [name, input] of entries(this.#switches)) input.checked = query[name];
    this.offerDictionaries(query.dictionary);
    if (!query.dictionary) this.#showList(query.list);
    // A read-only control is not validated, so a bad number in this hidden one cannot block
    // Explore.
    this.#texts.letters.readOnly = query.view !== "survey";
    this.#form.dataset.view = query.view;
    part("ask").textContent = query.view === "survey" ? "Survey the words" : "Find ladders";
    this.#rules.open ||= Object.keys(rulesOf(query)).length > 0;
    [this.#filled, this.#filledValues] = [query, this.#values()];
    this.#refresh();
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

  /**
   * Replaces the pasted list. One that was typed but never submitted is not in the browser's
   * history, so it is kept for the button that brings it back.
   * @param {string} list
   */
  #showList(list) {
    const typed = this.#list.value;
    if (typed !== list && typed !== this.#askedList && typed.trim() !== "") {
      this.#unaskedList = typed;
      part("restore-list").hidden = false;
    }
    if (typed !== list) this.#list.value = list;
    this.#askedList = this.#list.value;
  }

  #values() {
    return [
      ...[this.#dictionary, this.#list, ...Object.values(this.#texts)].map(({ value }) => value),
      ...Object.values(this.#switches).map(({ checked }) => checked),
    ];
  }

  #refresh() {
    const chosen = this.#dictionary.value;
    const lacksScores = chosen === "" || factsOf(chosen)?.scored === false;
    this.#texts.minScore.disabled = this.#switches.uphill.disabled = lacksScores;
    part("no-scores").hidden = !lacksScores;
    part("list-field").hidden = chosen !== "";
    const inForce = Object.keys(rulesOf(this.query)).length;
    part("rules-in-force").textContent = inForce > 0 ? `${inForce} in force` : "";
    for (const control of this.#controls.values()) control.removeAttribute("aria-invalid");
  }
}

/**
 * @template {string} Name
 * @param {Record<Name, HTMLInputElement>} inputs
 */
function entries(inputs) {
  return /** @type {[Name, HTMLInputElement][]} */ (Object.entries(inputs));
}
