// Browser storage that falls back on memory where it is forbidden or full.

/** @type {Map<string, string>} */
const unsaved = new Map();

export class Stored {
  #area;
  #key;

  /**
   * @param {"localStorage" | "sessionStorage"} area
   * @param {string} name
   */
  constructor(area, name) {
    this.#area = area;
    this.#key = `word-ladder.${name}`;
  }

  read() {
    try {
      return unsaved.get(this.#key) ?? window[this.#area].getItem(this.#key) ?? "";
    } catch {
      return "";
    }
  }

  /** @param {string} text */
  write(text) {
    try {
      window[this.#area].setItem(this.#key, text);
      unsaved.delete(this.#key);
    } catch {
      unsaved.set(this.#key, text);
    }
  }
}
