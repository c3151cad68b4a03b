// Work that waits on the server, with its progress or failure shown in one place.

import { button, html } from "./dom.js";
import { failureNotice } from "./notices.js";

const SLOW_MS = 3000;

export class Task {
  #status;
  /** @type {AbortController | undefined} */
  #running;

  /** @param {HTMLElement} status */
  constructor(status) {
    this.#status = status;
  }

  /**
   * Starts `work` and cancels earlier work, so that a late answer cannot replace a newer one.
   * @param {string} label
   * @param {(signal: AbortSignal) => Promise<void>} work
   * @param {() => void} retry What "Try again" does. If the work used typed text, it should reread
   *   it.
   */
  run(label, work, retry = () => this.run(label, work)) {
    this.cancel();
    this.#running = new AbortController();
    const { signal } = this.#running;
    const progress = html("p", { class: "loading" }, label);
    this.#status.append(progress);
    const admitDelay = () =>
      progress.replaceChildren("Still waiting for the server…", button("Try again", retry));
    const timer = setTimeout(admitDelay, SLOW_MS);
    signal.addEventListener("abort", () => clearTimeout(timer));
    work(signal).then(
      () => signal.aborted || this.cancel(),
      (error) => signal.aborted || this.#fail(error, retry),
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
    this.#status.scrollIntoView({ block: "nearest" });
    this.#status.querySelector("input")?.focus();
  }
}
