// Work that waits on the server, with its progress or failure shown in one place.

import { html } from "./dom.js";
import { failureNotice } from "./notices.js";

export class Task {
  #status;
  /** @type {AbortController | undefined} */
  #running;

  /** @param {HTMLElement} status */
  constructor(status) {
    this.#status = status;
  }

  get busy() {
    return this.#running !== undefined;
  }

  /**
   * Cancels earlier work, so that a late answer cannot replace a newer one.
   * @param {string} label
   * @param {(signal: AbortSignal) => Promise<void>} work
   */
  run(label, work) {
    this.cancel();
    this.#running = new AbortController();
    const { signal } = this.#running;
    this.#status.append(html("p", { class: "loading" }, label));
    work(signal).then(
      () => signal.aborted || this.cancel(),
      (error) => signal.aborted || this.#fail(error, () => this.run(label, work)),
    );
  }

  cancel() {
    this.#running?.abort();
    this.#running = undefined;
    this.#status.replaceChildren();
  }

  /**
   * @param {unknown} error
   * @param {() => void} retry
   */
  #fail(error, retry) {
    this.cancel();
    this.#status.append(failureNotice(error, retry));
    this.#status.querySelector("input")?.focus();
  }
}
