// The row of tiles in which a move is typed. An unseen text field lies over it and takes the keys.

import { byId, html, onSubmit, part } from "./dom.js";
import { letters, normalWord } from "./letters.js";

export class MoveInput {
  #field = byId("move-word", HTMLInputElement);
  #size = 0;
  #hinted = -1;

  /** @param {(word: string) => void} play */
  constructor(play) {
    onSubmit(part("move"), () => {
      this.focus();
      if (this.word === "") return;
      // Whatever the verdict, the next key starts a new word.
      this.#field.select();
      play(this.word);
    });
    this.#field.addEventListener("input", () => this.#draw());
    document.addEventListener("selectionchange", () => this.#draw());
    this.#field.addEventListener("click", () => {
      const end = this.#field.value.length;
      this.#field.setSelectionRange(end, end);
    });
  }

  get word() {
    return normalWord(this.#field.value);
  }

  /**
   * @param {number} size Letters in a word.
   * @param {number} hinted The position of the letter to change, or -1.
   */
  show(size, hinted) {
    this.#field.maxLength = this.#size = size;
    this.#hinted = hinted;
    this.#draw();
  }

  clear() {
    this.#field.value = "";
    this.#draw();
  }

  focus() {
    this.#field.focus();
  }

  #draw() {
    const typed = letters(this.#field.value);
    const start = Math.min(this.#field.selectionStart ?? 0, this.#size - 1);
    const end = Math.max(this.#field.selectionEnd ?? 0, start + 1);
    const tiles = Array.from({ length: this.#size }, (_, at) => {
      const tile = html("span", { class: "tile" }, typed[at] ?? "");
      tile.classList.toggle("caret", at >= start && at < end);
      tile.classList.toggle("hinted", at === this.#hinted);
      return tile;
    });
    part("move-tiles").replaceChildren(...tiles);
  }
}
