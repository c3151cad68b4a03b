// Survey: how well the words of a list are connected, as figures and tables.

/** @import { SurveyResponse, Tally } from "../common/messages.js" */
/** @import { Place, Query } from "../common/query.js" */
import { entryOf } from "../common/address.js";
import { call } from "../common/api.js";
import { chain } from "../common/chain.js";
import { bar, html, part } from "../common/dom.js";
import { counted, excerpt, grouped, percent } from "../common/format.js";
import { impoliteAmong, masked, onRevealChange } from "../common/mask.js";
import { FOUND } from "../common/messages.js";
import { setLink } from "../common/navigation.js";
import { SHORTEST, surveyRequest } from "../common/query.js";

/**
 * A table that would have more rows than this groups its values into ranges: 3–4, 5–8 and so on.
 */
const MOST_ROWS = { components: 10, moves: 45 };

export class Survey {
  /** @type {(() => void) | undefined} */
  #redraw;

  constructor() {
    onRevealChange(() => this.#redraw?.());
  }

  /**
   * @param {Query} query
   * @param {Place} _place
   * @param {AbortSignal} signal
   * @returns {Promise<string>} FOUND, or the outcome that says that there are no words.
   */
  async answer(query, _place, signal) {
    const survey = await call("Survey", surveyRequest(query), signal);
    const { isolatedWords = [], busiestWords = [], hardest } = survey;
    const named = [...isolatedWords, ...busiestWords, ...(hardest?.words ?? [])];
    const impolite = await impoliteAmong(named, query.dictionary, signal);
    part("report").hidden = survey.wordCount === "0";
    if (survey.wordCount === "0") return "OUTCOME_NO_WORDS";
    this.#redraw = () => showReport(query, survey, impolite);
    this.#redraw();
    return FOUND;
  }

  suspend() {
    this.#redraw = undefined;
  }

  withdraw() {
    part("report").hidden = true;
  }
}

/**
 * @param {Query} query
 * @param {SurveyResponse} survey
 * @param {Set<string>} impolite
 */
function showReport(query, survey, impolite) {
  const { componentSizes = [], degrees = [], isolatedWords = [], busiestWords = [] } = survey;
  const total = Number(survey.wordCount);
  const largest = Number(componentSizes[0]?.value);
  const stranded = Number(degrees.find(({ value }) => value === "0")?.count ?? 0);
  const components = componentSizes.reduce((sum, { count }) => sum + Number(count), 0);
  const figures = {
    "word-count": grouped(total),
    "link-count": counted(Number(survey.linkCount), "link"),
    "component-count": grouped(components),
    "largest-component": `the largest has ${grouped(largest)} (${percent(largest / total)})`,
    "stranded-count": counted(stranded, "word"),
    "most-moves": counted(Number(degrees[0]?.value), "move"),
  };
  for (const [id, text] of Object.entries(figures)) part(id).textContent = text;
  /**
   * @param {string[]} words
   * @param {number} count How many there are in all. An ellipsis stands for the rest.
   */
  const examples = (words, count) =>
    words.map((word) => excerpt(masked(word, impolite))).join(" ") +
    (count > words.length ? " …" : "");
  part("stranded").textContent = examples(isolatedWords, stranded);
  part("busiest").textContent = examples(busiestWords, Number(degrees[0]?.count));
  part("components").replaceChildren(...rows(componentSizes, MOST_ROWS.components, true));
  part("moves").replaceChildren(...rows(degrees.toReversed(), MOST_ROWS.moves, false));

  const words = survey.hardest?.words ?? [];
  const [from = "", to = ""] = [words[0], words.at(-1)];
  part("hardest-card").hidden = words.length === 0;
  part("hardest-length").textContent = counted(words.length - 1, "step");
  part("hardest").replaceChildren(chain(words, impolite));
  const plain = { ...SHORTEST, uphill: false, allowUnlistedEnd: false };
  setLink(part("explore-hardest"), entryOf({ ...query, ...plain, view: "explore", from, to }));
}

/**
 * The rows of a table of tallies. A row's bar shows how many words the row covers.
 * @param {Tally[]} tallies
 * @param {number} most With more tallies than this, a row covers a range of values.
 * @param {boolean} isOfSizes True if a tally counts components of `value` words, and not words.
 */
function rows(tallies, most, isOfSizes) {
  const rangeOf = (/** @type {Tally} */ { value }) =>
    tallies.length > most ? Math.ceil(Math.log2(Number(value))) : value;
  const ranges = Array.from(Map.groupBy(tallies, rangeOf).values(), (range) => {
    const values = range.map(({ value }) => Number(value));
    const ends = new Set([Math.min(...values), Math.max(...values)]);
    const sum = (/** @type {boolean} */ isWeighed) =>
      range.reduce((all, { value, count }) => all + Number(count) * (isWeighed ? +value : 1), 0);
    return { label: Array.from(ends, grouped).join("–"), count: sum(false), words: sum(isOfSizes) };
  });
  const longest = Math.max(...ranges.map(({ words }) => words));
  return ranges.map(({ label, count, words }) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, label),
      ...(isOfSizes ? [count, words] : [words]).map((cell) => html("td", {}, grouped(cell))),
      html("td", { "aria-hidden": "true" }, bar(words / longest)),
    ),
  );
}
