import type { CallOptions, Calls } from "./calls.js";
import { type Batch, flatten } from "./flatten.js";
import { unpack } from "./packed.js";
import { type Fields, own, type Stub } from "./stub.js";
import * as pb from "./wordladder/v1/word_ladder_pb.js";

export type LaddersRequest = Omit<
  Fields<typeof pb.AllLaddersRequestSchema>,
  "offset" | "packed"
> & { offset?: bigint };

/** All the ladders of a pair, whatever `offset` and `limit` pick from them. */
export interface Summary {
  count: bigint;
  length: number;
  outcome: pb.Outcome;
  /** "name@fingerprint", to pass as `dictionary`; empty for a `wordList`. */
  pin: string;
}

export function summaryOf(answer: pb.CountResponse | pb.AllLaddersResponse_Summary): Summary {
  const { count, length = 0, outcome, dictionary } = answer;
  return { count: BigInt(count), length, outcome, pin: dictionary };
}

/** A lazy sequence of ladders. Each loop is one call, and leaving the loop cancels it. */
export class Ladders implements AsyncIterable<string[]> {
  readonly #calls: Calls;
  readonly #stub: Stub;
  readonly #request: pb.AllLaddersRequest;
  readonly #options: CallOptions | undefined;
  #summary: Summary | undefined;

  constructor(calls: Calls, stub: Stub, request: LaddersRequest, options?: CallOptions) {
    this.#calls = calls;
    this.#stub = stub;
    this.#options = options;
    this.#request = own(pb.AllLaddersRequestSchema, {
      ...request,
      offset: String(request.offset ?? 0n),
      packed: true,
    });
  }

  /** Costs one Count call, unless `withSummary` has brought it with the first ladder. */
  async summary(): Promise<Summary> {
    if (this.#summary) return this.#summary;
    const { beginWord, endWord, wordList, wordScores, dictionary, rules, shape } = this.#request;
    const shared = { beginWord, endWord, wordList, wordScores, dictionary, rules, shape };
    const request = own(pb.CountRequestSchema, shared);
    return this.#learn(await this.#calls.unary(this.#stub.count, request, this.#options));
  }

  [Symbol.asyncIterator](): AsyncIterableIterator<string[]> {
    return flatten(this.#read());
  }

  /** The same ladders, a message at a time, which spares an `await` for each. */
  async *batches(): AsyncGenerator<string[][]> {
    for await (const batch of this.#read()) {
      yield Array.from({ length: batch.length }, (_, row) => batch.item(row));
    }
  }

  async *#read(): AsyncGenerator<Batch<string[]>> {
    const request = { ...this.#request };
    request.withSummary &&= !this.#summary;
    let table: string[] = [];
    let received = 0n;
    let last: string[] | undefined;
    const advance = () => {
      request.withSummary &&= !this.#summary;
      if (request.limit !== undefined) request.limit -= received;
      // An offset may need a count, which long ladders lack. Only a shuffle has no other way.
      if (request.shuffleSeed !== undefined) {
        request.offset = String(BigInt(request.offset) + received);
      } else if (last) {
        [request.offset, request.after] = ["", last];
      }
      [table, received] = [[], 0n];
    };
    const retries = this.#calls.newRetries(this.#options);
    const responses = this.#calls.stream(this.#stub.allLadders, request, retries, advance);
    for await (const { summary, packed } of responses) {
      if (summary) this.#learn(summary);
      if (!packed) continue;
      const batch = unpack(packed, table);
      received += BigInt(batch.length);
      last = batch.item(batch.length - 1);
      this.#request.dictionary = request.dictionary;
      yield batch;
    }
  }

  #learn(answer: pb.CountResponse | pb.AllLaddersResponse_Summary): Summary {
    this.#request.dictionary = answer.dictionary;
    this.#summary = summaryOf(answer);
    return this.#summary;
  }
}
