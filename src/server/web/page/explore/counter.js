// Counts ladders exactly where that is quick, and estimates them where it is not. The chart and the
// large figure both read their numbers here, so they always agree.

/** @import { PairRequest, Summary } from "../common/messages.js" */
/** @import { Question } from "../common/query.js" */
/** @import { LadderSet } from "./ladder-set.js" */
import { call, unlessTooCostly } from "../common/api.js";
import { rulesOf } from "../common/requests.js";

/**
 * @typedef {{ count: bigint, isExact: boolean }} Total
 * @typedef {{ countMs: number, sampleMs: number }} Effort The server's time; 0 skips the count.
 */

export class Counter {
  /** By the shape of a part. @type {Map<string, Total>} */
  #known = new Map();
  /** What those totals depend on, besides the shape. @type {unknown[]} */
  #basis = [];

  /**
   * Forgets the totals, unless only the shape has changed.
   * @param {Question} question
   * @param {Summary} shortest
   */
  begin(question, shortest) {
    const { from, to, dictionary, pasted } = question;
    const words = dictionary ? shortest.dictionary : pasted;
    const basis = [from, to, words, JSON.stringify(rulesOf(question))];
    if (basis.some((each, at) => each !== this.#basis[at])) this.#known = new Map();
    this.#basis = basis;
    this.#known.set(keyOf({}), { count: BigInt(shortest.count), isExact: true });
  }

  /**
   * @param {LadderSet} set
   * @returns {Total | undefined} Nothing until `measure` has succeeded.
   */
  totalOf({ parts }) {
    const totals = parts.flatMap((request) => this.#known.get(keyOf(request)) ?? []);
    if (totals.length < parts.length) return undefined;
    const count = totals.reduce((sum, total) => sum + total.count, 0n);
    return { count, isExact: totals.every(({ isExact }) => isExact) };
  }

  /** @param {LadderSet} set One whose first page has no ladder. */
  noteEmpty({ parts }) {
    for (const request of parts) this.#known.set(keyOf(request), { count: 0n, isExact: true });
  }

  /**
   * @param {LadderSet} set
   * @param {Effort} effort
   * @param {AbortSignal} signal
   * @returns {Promise<Total | undefined>} Nothing if even an estimate takes more effort.
   */
  async measure(set, { countMs, sampleMs }, signal) {
    const known = this.#known;
    for (const request of set.parts) {
      const before = known.get(keyOf(request));
      if (before?.isExact) continue;
      const exact = countMs > 0 ? await exactTotal(request, signal, countMs) : undefined;
      const total = exact ?? before ?? (await estimatedTotal(request, signal, sampleMs));
      if (!total) return undefined;
      known.set(keyOf(request), total);
    }
    return this.totalOf(set);
  }
}

/** @param {Pick<PairRequest, "shape">} request */
function keyOf({ shape = {} }) {
  return JSON.stringify(shape);
}

/**
 * @param {PairRequest} request
 * @param {AbortSignal} signal
 * @param {number} serverMs
 */
async function exactTotal(request, signal, serverMs) {
  const answer = await call("Count", request, signal, serverMs).catch(unlessTooCostly);
  return answer && { count: BigInt(answer.count), isExact: true };
}

/**
 * @param {PairRequest} request
 * @param {AbortSignal} signal
 * @param {number} serverMs
 */
async function estimatedTotal(request, signal, serverMs) {
  const none = { ...request, limit: 0 };
  const answer = await call("Sample", none, signal, serverMs).catch(unlessTooCostly);
  const count = Math.round(Number(answer?.estimatedCount));
  if (!Number.isFinite(count)) return undefined;
  return {
    count: BigInt(count),
    isExact: answer?.standardError === 0 && Number.isSafeInteger(count),
  };
}
