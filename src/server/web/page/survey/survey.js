// Survey: how well the words of a list are connected, as figures and tables.

/** @import { SurveyResponse, Tally } from "../common/messages.js" */
/** @import { Place, Query, Question } from "../common/query.js" */
/** @import { Host } from "../common/view.js" */
import { entryOf } from "../common/address.js";
import { call } from "../common/api.js";
import { chain } from "../common/chain.js";
import { barRow, onPress, part } from "../common/dom.js";
import { counted, excerpt, grouped, percent } from "../common/format.js";
import { impoliteAmong, masked, onRevealChange } from "../common/mask.js";
import { FOUND, NO_WORDS } from "../common/messages.js";
import { setLink } from "../common/navigation.js";
import { FIRST_PLACE, SHORTEST } from "../common/query.js";
import { ruledWords } from "../common/requests.js";
import { Task } from "../common/task.js";
import { PeaksPanel } from "./peaks-panel.js";

/**
 * A table that would have more rows than this groups its values into ranges: 3–4, 5–8 and so on.
 */
const MOST_ROWS = { components: 10, moves: 45 };

export class Survey {
  #peaks = new PeaksPanel((peaks) => this.#moveTo({ peaks }));
  #listing = new Task(part("stranded-status"));
  #place = FIRST_PLACE;
  #host;
  /** @type {{ question: Question, survey: SurveyResponse, impolite: Set<string> } | undefined} */
  #report;

  /** @param {Host} host */
  constructor(host) {
    this.#host = host;
    onRevealChange(() => this.#draw());
    onPress(part("all-stranded"), () => {
      if (!this.#report) return;
      const { question, survey } = this.#report;
      this.#listing.run("Listing them…", async (signal) => {
        const examples = strandedIn(survey);
        await this.#fetch(question, examples, signal);
        this.#moveTo({ examples });
      });
    });
  }

  /**
   * @param {Question} asked
   * @param {Place} place
   * @param {AbortSignal} signal
   * @returns {Promise<string>} FOUND, or the outcome that says that there are no words.
   */
  async answer(asked, place, signal) {
    // Among words of one length no step adds or drops a letter. The links to the other views must
    // not allow that either, or they would find ladders that the survey does not have.
    const isOneLength = Number(asked.letters) > 0;
    const question = { ...asked, addOrDrop: asked.addOrDrop && !isOneLength };
    part("one-length").hidden = question.addOrDrop === asked.addOrDrop;
    const { wordCount } = await this.#fetch(question, place.examples, signal);
    if (wordCount === "0") return NO_WORDS;
    this.#moveTo(place);
    this.#peaks.load(question, place.peaks);
    return FOUND;
  }

  suspend() {
    this.#report = undefined;
    this.#listing.cancel();
    this.#peaks.cancel();
  }

  withdraw() {
    part("report").hidden = true;
  }

  /**
   * @param {Question} question
   * @param {number} examples
   * @param {AbortSignal} signal
   */
  async #fetch(question, examples, signal) {
    const survey = await call("Survey", surveyRequest(question, examples), signal);
    const { isolatedWords = [], busiestWords = [], hardest } = survey;
    const named = [...isolatedWords, ...busiestWords, ...(hardest?.words ?? [])];
    const impolite = await impoliteAmong(named, question.dictionary, signal);
    const isEmpty = survey.wordCount === "0";
    part("report").hidden = part("commands").hidden = isEmpty;
    this.#report = isEmpty ? undefined : { question, survey, impolite };
    this.#draw();
    return survey;
  }

  #draw() {
    if (this.#report) showReport(this.#report.question, this.#report.survey, this.#report.impolite);
  }

  /** @param {Partial<Place>} change */
  #moveTo(change) {
    if (!this.#report) return;
    this.#place = { ...this.#place, ...change };
    const request = surveyRequest(this.#report.question, this.#place.examples);
    this.#host.moved(this.#place, { method: "Survey", requests: [request] });
  }
}

/**
 * @param {Question} question
 * @param {number} maxExamples 0 for the server's own choice.
 */
function surveyRequest(question, maxExamples) {
  return {
    // The least gain is for the peaks alone.
    ...ruledWords({ ...question, minGain: "" }),
    ...(question.letters !== "" && { letters: Number(question.letters) }),
    ...(maxExamples > 0 && { maxExamples }),
  };
}

/** @param {SurveyResponse} survey */
function strandedIn({ degrees = [] }) {
  return Number(degrees.find(({ value }) => value === "0")?.count ?? 0);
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
  const stranded = strandedIn(survey);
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
  part("all-stranded").hidden = isolatedWords.length === stranded;
  part("all-stranded").textContent = `Show all ${grouped(stranded)}`;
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
    barRow(label, (isOfSizes ? [count, words] : [words]).map(grouped), words / longest),
  );
}
