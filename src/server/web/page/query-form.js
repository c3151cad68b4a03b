// The form in which a query is typed.

/** @import { Dictionary } from "./messages.js" */
/** @import { Query } from "./query.js" */
import { button, byId, onPress, onSubmit, part } from "./dom.js";
import { EXAMPLES } from "./examples.js";
import { counted } from "./format.js";
import { rulesOf } from "./query.js";

export class QueryForm {
  #form = part("query");
  #from = byId("from", HTMLInputElement);
  #to = byId("to", HTMLInputElement);
  #dictionary = byId("dictionary", HTMLSelectElement);
  #list = byId("list", HTMLTextAreaElement);
  #rules = byId("rules", HTMLDetailsElement);
  #avoid = byId("avoid", HTMLInputElement);
  #minScore = byId("min-score", HTMLInputElement);
  #addOrDrop = byId("add-or-drop", HTMLInputElement);
  #allowUnlistedEnd = byId("allow-unlisted-end", HTMLInputElement);
  #uphill = byId("uphill", HTMLInputElement);
  /** @type {Dictionary[]} */
  #dictionaries = [];

  /** By the contract's name for what they hold. @type {Map<string, HTMLElement>} */
  #controls = new Map(
    Object.entries({
      begin_word: this.#from,
      end_word: this.#to,
      dictionary: this.#dictionary,
      word_list: this.#list,
      "rules.min_score": this.#minScore,
      "rules.uphill": this.#uphill,
    }),
  );

  /** @param {(query: Query) => void} ask */
  constructor(ask) {
    onSubmit(this.#form, () => ask(this.#read()));
    this.#form.addEventListener("input", () => this.#refresh());
    onPress(part("swap"), () => {
      [this.#from.value, this.#to.value] = [this.#to.value, this.#from.value];
      if (this.#from.value && this.#to.value) ask(this.#read());
    });
    for (const [name, query] of Object.entries(EXAMPLES)) {
      part("examples").append(button(name, () => ask(query)));
    }
  }

  get dictionaries() {
    return this.#dictionaries;
  }

  /** @param {Dictionary[]} dictionaries */
  offer(dictionaries) {
    this.#dictionaries = dictionaries;
    this.#select(this.#dictionary.value);
    this.#refresh();
  }

  /** @param {Query} query */
  fill(query) {
    this.#from.value = query.from;
    this.#to.value = query.to;
    this.#select(query.dictionary);
    if (!query.dictionary) this.#list.value = query.list;
    this.#avoid.value = query.avoid;
    this.#minScore.value = query.minScore;
    this.#addOrDrop.checked = query.addOrDrop;
    this.#allowUnlistedEnd.checked = query.allowUnlistedEnd;
    this.#uphill.checked = query.uphill;
    this.#rules.open ||= Object.keys(rulesOf(query)).length > 0;
    this.#refresh();
  }

  /** @param {string} field As the contract names it. */
  blame(field) {
    this.#controls.get(field)?.setAttribute("aria-invalid", "true");
  }

  /** @returns {Query} */
  #read() {
    const dictionary = this.#dictionary.value;
    return {
      from: this.#from.value.trim(),
      to: this.#to.value.trim(),
      dictionary,
      list: dictionary ? "" : this.#list.value,
      avoid: this.#avoid.value.trim(),
      minScore: this.#minScore.disabled ? "" : this.#minScore.value,
      addOrDrop: this.#addOrDrop.checked,
      allowUnlistedEnd: this.#allowUnlistedEnd.checked,
      uphill: this.#uphill.checked && !this.#uphill.disabled,
    };
  }

  /** @param {string} chosen From an address, it may be a pin or a name that the server lacks. */
  #select(chosen) {
    const options = this.#dictionaries.map(({ name, wordCount, scored }) => {
      const size = counted(Number(wordCount ?? 0), scored ? "scored word" : "word");
      return new Option(`${name} · ${size}`, name);
    });
    options.push(new Option("Paste a list…", ""));
    if (!options.some(({ value }) => value === chosen)) options.unshift(new Option(chosen, chosen));
    this.#dictionary.replaceChildren(...options);
    this.#dictionary.value = chosen;
  }

  #refresh() {
    const [chosen] = this.#dictionary.value.split("@");
    const scored = this.#dictionaries.some(({ name, scored: has }) => name === chosen && has);
    this.#minScore.disabled = this.#uphill.disabled = !scored;
    part("no-scores").hidden = scored;
    part("list-field").hidden = chosen !== "";
    const inForce = Object.keys(rulesOf(this.#read())).length;
    part("rules-in-force").textContent = inForce > 0 ? `${inForce} in force` : "";
    for (const control of this.#controls.values()) control.removeAttribute("aria-invalid");
  }
}
