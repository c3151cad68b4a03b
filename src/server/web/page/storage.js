// Browser storage that falls back on memory where it is forbidden or full.

export class Stored {
  #area;
  #key;
  /** @type {string | undefined} */
  #unsaved;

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
      return this.#unsaved ?? window[this.#area].getItem(this.#key) ?? "";
    } catch {
      return "";
    }
  }

  /** @param {string} text */
  write(text) {
    try {
      window[this.#area].setItem(this.#key, text);
      this.#unsaved = undefined;
    } catch {
      this.#unsaved = text;
    }
  }
}
