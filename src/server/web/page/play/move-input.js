// The row of tiles in which a move is typed. An invisible text field lies over it and takes the
// keys.

import { byId, html, onSubmit, part } from "../common/dom.js";
import { letters, normalWord } from "../common/letters.js";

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

  get word() {
    return normalWord(this.#field.value);
  }

  /**
   * @param {string} before The word to move from.
   * @param {string} pattern What the move must fit, if anything.
   * @param {number} hinted The position of the letter to change, or -1.
   */
  show(before, pattern, hinted) {
    this.#before = letters(before);
    this.#given = letters(pattern).map((letter) => letter.replace("?", ""));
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
    const typed = letters(this.#field.value);
    const tiles = Array.from(part("move-tiles").children, (tile) => tile.getBoundingClientRect());
    const tapped = Math.max(
      0,
      tiles.findLastIndex(({ left }) => left <= x),
    );
    if (typed.length === 0 && tapped !== this.#hinted) return;
    this.#field.value = this.#before
      .map((old, at) => typed[at] ?? (this.#given[at] || old))
      .join("");
    this.#selectTile(tapped);
    this.#draw();
  }

  /** In a full row, selects the next tile, so that typing overwrites it and does not insert. */
  #selectNext() {
    const isFull = letters(this.#field.value).length === this.#before.length;
    if (isFull) this.#selectTile(this.#tileAt(this.#field.selectionEnd));
  }

  /** @param {number} tile */
  #selectTile(tile) {
    const typed = letters(this.#field.value);
    const offsetOf = (/** @type {number} */ end) => typed.slice(0, end).join("").length;
    this.#field.setSelectionRange(offsetOf(tile), offsetOf(tile + 1));
  }

  /** @param {number | null} offset */
  #tileAt(offset) {
    return letters(this.#field.value.slice(0, offset ?? 0)).length;
  }

  /** Draws the tiles. If too many letters are typed, the last tile shows all the surplus. */
  #draw() {
    const [typed, last] = [letters(this.#field.value), this.#before.length - 1];
    const start = Math.min(this.#tileAt(this.#field.selectionStart), last);
    const end = Math.max(this.#tileAt(this.#field.selectionEnd), start + 1);
    const tiles = this.#before.map((_, at) => {
      const held = typed.slice(at, at < last ? at + 1 : undefined);
      const tile = html("span", { class: "tile" }, held.join("") || (this.#given[at] ?? ""));
      tile.classList.toggle("given", held.length === 0);
      tile.classList.toggle("overfull", held.length > 1);
      tile.classList.toggle("caret", at >= start && at < end);
      tile.classList.toggle("hinted", at === this.#hinted);
      return tile;
    });
    part("move-tiles").replaceChildren(...tiles);
  }
}
