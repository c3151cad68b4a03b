// The box for the reader's own list. It takes pasted text or a file, and says what was read from it.

/** @import { Reading } from "./word-list.js" */
import { button, byId, html, onPress, part } from "./dom.js";
import { counted, grouped, quoted } from "./format.js";
import { notice } from "./notices.js";

/** A text box takes seconds to lay out more than this, so it shows only the start of such a text. */
const MOST_CHARACTERS_SHOWN = 500_000;
const EXCERPT_CHARACTERS = 2000;
const MOST_FILE_BYTES = 64 * 2 ** 20;

export class ListField {
  #box = byId("list", HTMLTextAreaElement);
  #picker = byId("list-file", HTMLInputElement);
  /** The whole text, while the box shows only its start. @type {string | undefined} */
  #whole;
  #asked = "";
  #unasked = "";
  #take;

  /**
   * @param {(text: string) => void} take Asks the query about this text, read afresh.
   * @param {(text: string) => void} put Puts this text in the form, as if it were typed.
   */
  constructor(take, put) {
    this.#take = take;
    onPress(part("choose-file"), () => this.#picker.click());
    this.#picker.addEventListener("change", () => this.#open(this.#picker.files?.[0]));
    addEventListener("dragover", (event) => isFileForUs(event) && event.preventDefault());
    addEventListener("drop", (event) => {
      if (!isFileForUs(event)) return;
      event.preventDefault();
      this.#open(event.dataTransfer?.files[0]);
    });
    this.#box.addEventListener("input", () => part("reading").replaceChildren());
    onPress(part("clear-list"), () => put(""));
    onPress(part("restore-list"), () => {
      put(this.#unasked);
      part("restore-list").hidden = true;
    });
  }

  get value() {
    return this.#whole ?? this.#box.value;
  }

  set value(text) {
    if (text === this.value) return;
    this.#whole = text.length > MOST_CHARACTERS_SHOWN ? text : undefined;
    this.#box.value = this.#whole ? `${text.slice(0, EXCERPT_CHARACTERS)}…` : text;
    this.#box.readOnly = Boolean(this.#whole);
    part("clear-list").hidden = !this.#whole;
    part("reading").replaceChildren();
  }

  /**
   * Shows a query's text. One that was typed but never submitted is not in the browser's history,
   * so it is kept for the button that brings it back.
   * @param {string} text
   */
  fill(text) {
    const typed = this.value;
    if (typed !== text && typed !== this.#asked && typed.trim() !== "") {
      this.#unasked = typed;
      part("restore-list").hidden = false;
    }
    this.value = text;
    this.#asked = this.value;
    part("file-fault").replaceChildren();
  }

  /**
   * @param {Reading | undefined} reading Nothing if the text could not be read.
   * @param {Record<string, string>} options
   */
  report(reading, options) {
    const { wordList = [], wordScores = [] } = reading?.words ?? {};
    const scored = wordScores.filter((score) => score !== "NaN").length;
    const some = scored === wordList.length ? "with" : `${grouped(scored)} of them with`;
    const size = `${counted(wordList.length, "word")}, ${scored > 0 ? some : "with no"} scores.`;
    const chosen = Object.entries(options).map(([name, value]) => `${name}: ${value}`);
    const again = button("Choose again", () => this.#take(this.value));
    again.className = "small";
    part("reading").replaceChildren(
      ...(wordList.length > 0 ? [html("p", { class: "read" }, `Read ${size}`)] : []),
      ...(reading?.notes ?? []).map((note) => html("p", { class: "left-out" }, note)),
      ...(chosen.length > 0 ? [html("p", {}, `You chose ${chosen.join(", ")}. `, again)] : []),
    );
  }

  /** @param {File | undefined} file */
  #open(file) {
    if (!file) return;
    // Without this, choosing the same file again would be no change.
    this.#picker.value = "";
    const refuse = (/** @type {string} */ text) =>
      part("file-fault").replaceChildren(
        notice("failure", `${quoted(file.name)} cannot be read`, text),
      );
    if (file.size > MOST_FILE_BYTES) {
      refuse("It is over 64 MiB. Have the server hold it as a dictionary.");
      return;
    }
    // This reads UTF-8, or what a byte-order mark says, and puts U+FFFD for any other bytes.
    const reader = new FileReader();
    reader.addEventListener("error", () => refuse("Choose a text file that you may open."));
    reader.addEventListener("load", () => {
      const text = String(reader.result);
      if (!text.includes("\uFFFD")) this.#take(text);
      else refuse("It is not UTF-8 text. Save it as “CSV UTF-8”, or open it and paste its words.");
    });
    reader.readAsText(file);
  }
}

/** @param {DragEvent} event */
function isFileForUs({ dataTransfer }) {
  return !part("inquiry").hidden && Boolean(dataTransfer?.types.includes("Files"));
}
