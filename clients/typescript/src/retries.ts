import { Code } from "@connectrpc/connect";
import { WordLadderError } from "./errors.js";

const firstPauseMs = 100;
const longestPauseMs = 5000;

/** The tries and the time that one operation has left. */
export class Retries {
  readonly #allowed: number;
  readonly #deadline: number;
  readonly signal: AbortSignal | undefined;
  #failures = 0;

  constructor(allowed: number, timeoutMs = Infinity, signal?: AbortSignal) {
    this.#allowed = allowed;
    this.#deadline = performance.now() + timeoutMs;
    this.signal = signal;
  }

  /** The milliseconds left, if there is a deadline. Throws if the caller no longer waits. */
  check(): number | undefined {
    const left = Math.ceil(this.#deadline - performance.now());
    const cause = this.signal?.reason;
    if (left <= 0 || cause?.name === "TimeoutError") {
      throw new WordLadderError(Code.DeadlineExceeded, "the deadline passed", { cause });
    }
    if (this.signal?.aborted) {
      throw new WordLadderError(Code.Canceled, "the call was aborted", { cause });
    }
    return left === Infinity ? undefined : left;
  }

  madeProgress(): void {
    this.#failures = 0;
  }

  /** Waits until the next try. Throws if there is to be none. */
  async pauseAfter(error: WordLadderError): Promise<void> {
    const mayPass = error.code === Code.Unavailable || error.retryDelayMs !== undefined;
    if (!mayPass || this.#failures >= this.#allowed) throw error;
    const backOff = Math.min(firstPauseMs * 2 ** this.#failures++, longestPauseMs);
    const pause = Math.max(backOff, error.retryDelayMs ?? 0) * (1.01 + Math.random() / 5);
    if (pause >= (this.check() ?? Infinity)) {
      const message = `no time is left to try again after: ${error.message}`;
      throw new WordLadderError(Code.DeadlineExceeded, message, { cause: error });
    }
    await new Promise<void>((resolve) => {
      const wake = () => {
        clearTimeout(timer);
        this.signal?.removeEventListener("abort", wake);
        resolve();
      };
      const timer = setTimeout(wake, pause);
      this.signal?.addEventListener("abort", wake);
    });
  }
}
