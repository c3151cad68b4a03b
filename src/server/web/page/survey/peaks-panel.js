// The highest peaks of a scored list, each with its basin: the words that can climb to it.

/** @import { Peak } from "../common/messages.js" */
/** @import { Question } from "../common/query.js" */
import { entryOf } from "../common/address.js";
import { stream } from "../common/api.js";
import { factsOf } from "../common/dictionaries.js";
import { barRow, html, onPress, part } from "../common/dom.js";
import { excerpt, grouped, scoreText } from "../common/format.js";
import { letters } from "../common/letters.js";
import { impoliteAmong, masked, onRevealChange } from "../common/mask.js";
import { setLink } from "../common/navigation.js";
import { ruledWords } from "../common/requests.js";
import { Task } from "../common/task.js";

const FEW_PEAKS = 10;
/** "Show more" multiplies the number of peaks by this. */
const GROWTH = 5;
/** A plateau is named by this many of its words. */
const MOST_NAMED = 3;

export class PeaksPanel {
  #task = new Task(part("peaks-status"));
  /** @type {(() => void) | undefined} */
  #redraw;
  /** @type {(() => void) | undefined} */
  #showMore;
  #moved;

  /** @param {(peaks: number) => void} moved Called when the reader asks for more peaks. */
  constructor(moved) {
    this.#moved = moved;
    onRevealChange(() => this.#redraw?.());
    onPress(part("more-peaks"), () => this.#showMore?.());
  }

  /**
   * @param {Question} question
   * @param {number} wanted How many peaks to list, or 0 for a few.
   */
  load(question, wanted) {
    const { dictionary, pasted } = question;
    const isScored = dictionary ? factsOf(dictionary)?.scored : pasted.wordScores;
    part("peaks-card").hidden = !isScored;
    part("peaks").replaceChildren();
    part("more-peaks").hidden = true;
    // The word in the form is seldom in a list that was pasted to be surveyed.
    const from = dictionary ? question.from : "";
    setLink(part("climb-these"), entryOf({ ...question, view: "climb", from }));
    if (isScored) this.#list(question, wanted || FEW_PEAKS);
  }

  cancel() {
    this.#task.cancel();
    this.#redraw = this.#showMore = undefined;
  }

  /**
   * @param {Question} question
   * @param {number} wanted
   */
  #list(question, wanted) {
    this.#task.run("Finding the peaks…", async (signal) => {
      const found = await highestPeaks(question, wanted + 1, signal);
      const peaks = found.slice(0, wanted);
      const named = peaks.flatMap(({ words }) => words.slice(0, MOST_NAMED));
      const impolite = await impoliteAmong(named, question.dictionary, signal);
      const hasMore = found.length > wanted;
      part("peaks-title").textContent = hasMore
        ? `The ${grouped(wanted)} highest peaks`
        : `Peaks: ${grouped(peaks.length)}`;
      part("more-peaks").hidden = !hasMore;
      this.#redraw = () => showPeaks(peaks, impolite);
      this.#showMore = () => {
        this.#moved(wanted * GROWTH);
        this.#list(question, wanted * GROWTH);
      };
      this.#redraw();
    });
  }
}

/**
 * The server takes no number of letters here. So for one length, a first call without the costly
 * basins finds how far down its list the wanted peaks go.
 * @param {Question} question
 * @param {number} wanted
 * @param {AbortSignal} signal
 */
async function highestPeaks(question, wanted, signal) {
  const [words, size] = [ruledWords(question), Number(question.letters)];
  const suits = (/** @type {Peak} */ peak) => !size || letters(peak.words[0] ?? "").length === size;
  let [limit, missing] = size ? [0, wanted] : [wanted, 0];
  for await (const { peaks } of size ? stream("Peaks", words, signal) : []) {
    for (const peak of peaks) {
      if (missing > 0) [limit, missing] = [limit + 1, missing - Number(suits(peak))];
    }
    if (missing === 0) break;
  }
  const request = { ...words, limit, withBasins: true };
  const messages = await Array.fromAsync(stream("Peaks", request, signal));
  return messages.flatMap(({ peaks }) => peaks.filter(suits));
}

/**
 * @param {Peak[]} peaks
 * @param {Set<string>} impolite
 */
function showPeaks(peaks, impolite) {
  const largest = peaks.reduce((most, { basin }) => Math.max(most, Number(basin)), 1);
  const rows = peaks.map(({ words, score, basin }) => {
    const named = words.slice(0, MOST_NAMED).map((word) => excerpt(masked(word, impolite)));
    const rest = words.length > MOST_NAMED ? ` +${grouped(words.length - MOST_NAMED)}` : "";
    const name = html("bdi", { class: "mono" }, named.join(" ") + rest);
    return barRow(name, [scoreText(score), grouped(Number(basin))], Number(basin) / largest);
  });
  part("peaks").replaceChildren(...rows);
}
