// The row of tiles in which a move is typed. An invisible text field lies over it and takes the
// keys.

import { byId, onSubmit, part } from "../common/dom.js";
import { letters } from "../common/letters.js";
import { rowOf, shownIn, tilesFor } from "./blanks.js";
import { tile } from "./tile.js";

export class MoveInput {
  #field = byId("move-word", HTMLInputElement);
  /** The letters of the word to move from. @type {string[]} */
  #before = [];
  /** For each tile, the letter that a fill-in game shows there, or "". @type {string[]} */
  #given = [];
  #hinted = -1;

  /** @param {() => void} play */
  constructor(play) {
    onSubmit(part("move"), () => {
      // The text is selected, so the next key starts a new word whether this one is legal or not.
      this.#field.select();
      play();
    });
    this.#field.addEventListener("input", (event) => {
      if (event instanceof InputEvent && event.data && !event.isComposing) this.#selectNext();
      this.#draw();
    });
    document.addEventListener("selectionchange", () => this.#draw());
    this.#field.addEventListener("click", (event) => this.#tap(event.clientX));
  }

  /** As it was typed. Only the server knows how the game's dictionary folds case and accents. */
  get word() {
    return this.#field.value.trim();
  }

  get hasFocus() {
    return document.activeElement === this.#field;
  }

  /**
   * @param {string} before The word to move from.
   * @param {string} pattern What the move must fit, if anything.
   * @param {number} hinted The position of the letter to change, or -1.
   */
  show(before, pattern, hinted) {
    this.#before = letters(before);
    this.#given = shownIn(pattern);
    this.#hinted = hinted;
    this.#draw();
  }

  clear() {
    this.#field.value = "";
    this.#draw();
  }

  focus() {
    this.#field.focus({ preventScroll: true });
  }

  /**
   * Selects the tapped tile and fills the empty ones from the previous word, so one key makes a
   * move. On an empty row only the hinted tile does this, since a tap may just be to open a phone's
   * keyboard.
   * @param {number} x
   */
  #tap(x) {
    const row = rowOf(this.word, this.#given);
    const tiles = Array.from(part("move-tiles").children, (each) => each.getBoundingClientRect());
    const tapped = Math.max(
      0,
      tiles.findLastIndex(({ left }) => left <= x),
    );
    if (this.word === "" && tapped !== this.#hinted) return;
    this.#field.value = this.#before.map((old, at) => row[at] || old).join("");
    this.#selectTile(tapped);
    this.#draw();
  }

  /** In a full row, selects the next tile, so that typing overwrites it and does not insert. */
  #selectNext() {
    const isFull = letters(this.#field.value).length === this.#before.length;
    if (isFull) this.#selectTile(this.#lettersBefore(this.#field.selectionEnd));
  }

  /** @param {number} at */
  #selectTile(at) {
    const typed = letters(this.#field.value);
    const offsetOf = (/** @type {number} */ end) => typed.slice(0, end).join("").length;
    this.#field.setSelectionRange(offsetOf(at), offsetOf(at + 1));
  }

  /** @param {number | null} offset */
  #lettersBefore(offset) {
    return letters(this.#field.value.slice(0, offset ?? 0)).length;
  }

  /** Draws the tiles. If too many letters are typed, the last tile shows all the surplus. */
  #draw() {
    const [row, last] = [rowOf(this.word, this.#given), this.#before.length - 1];
    const places = tilesFor(letters(this.word), this.#given);
    const blank = this.#before.findIndex((_, at) => !row[at]);
    const tileAt = (/** @type {number} */ letter) => places[letter] ?? (blank < 0 ? last : blank);
    const start = Math.min(tileAt(this.#lettersBefore(this.#field.selectionStart)), last);
    const end = Math.max(places[this.#lettersBefore(this.#field.selectionEnd) - 1] ?? 0, start);
    const tiles = this.#before.map((_, at) => {
      const held = row.slice(at, at < last ? at + 1 : undefined);
      const made = tile(held.join(""));
      made.classList.toggle("given", !places.includes(at));
      made.classList.toggle("overfull", held.length > 1);
      made.classList.toggle("caret", at >= start && at <= end);
      made.classList.toggle("hinted", at === this.#hinted);
      return made;
    });
    part("move-tiles").replaceChildren(...tiles);
  }
}
