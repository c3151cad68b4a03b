import type { CallOptions, Calls } from "./calls.js";
import { WordLadderError } from "./errors.js";
import { RequestLimits } from "./request-limits.js";
import { type Fields, own, type Stub } from "./stub.js";
import * as pb from "./wordladder/v1/word_ladder_pb.js";

export type Pair = readonly [begin: string, end: string];

export type PairsRequest = Omit<
  Fields<typeof pb.BatchLengthRequestSchema>,
  "beginWords" | "endWords"
>;

export interface PairAnswer {
  length: number;
  outcome: pb.Outcome;
  /** Only under `withCounts`. */
  count: bigint | undefined;
}

// Pairs are read from the caller until there are this many, or they have this many characters.
const chunkPairs = 100_000;
const chunkCharacters = 1 << 20;

/** Cuts any number of pairs into requests that fit the server's limits. */
export async function* answerPairs(
  calls: Calls,
  stub: Stub,
  pairs: Iterable<Pair> | AsyncIterable<Pair>,
  fields: PairsRequest,
  options?: CallOptions,
): AsyncGenerator<PairAnswer> {
  const request = own(pb.BatchLengthRequestSchema, fields);
  const retries = calls.newRetries(options);
  const limits = new RequestLimits();
  let answered = 0;
  for await (const chunk of chunks(pairs)) {
    const chunkStart = answered;
    let firstAsked = answered;
    const advance = () => {
      firstAsked = answered;
      const start = answered - chunkStart;
      // A pair that fits in no request goes alone, so that the error is the server's.
      const count = Math.max(1, limits.pairsThatFit(request, chunk, start));
      const asked = chunk.slice(start, start + count);
      request.beginWords = asked.map(([begin]) => begin);
      request.endWords = asked.map(([, end]) => end);
    };
    while (answered < chunkStart + chunk.length) {
      advance();
      try {
        for await (const response of calls.stream(stub.batchLength, request, retries, advance)) {
          const { lengths, outcomes, counts } = response;
          answered += lengths.length;
          for (const [i, length] of lengths.entries()) {
            const count = request.withCounts ? BigInt(counts[i]) : undefined;
            yield { length, outcome: outcomes[i], count };
          }
        }
      } catch (error) {
        if (!(error instanceof WordLadderError)) throw error;
        const fewer = limits.learn(error, request)
          ? limits.pairsThatFit(request, chunk, answered - chunkStart)
          : 0;
        if (fewer === 0 || fewer >= request.beginWords.length) {
          throw amongAllPairs(error, firstAsked);
        }
      }
    }
  }
}

async function* chunks(pairs: Iterable<Pair> | AsyncIterable<Pair>): AsyncGenerator<Pair[]> {
  let chunk: Pair[] = [];
  let characters = 0;
  for await (const [begin, end] of pairs) {
    chunk.push([begin, end]);
    characters += begin.length + end.length;
    if (chunk.length === chunkPairs || characters >= chunkCharacters) {
      yield chunk;
      [chunk, characters] = [[], 0];
    }
  }
  yield chunk;
}

/** The server counts a bad pair from the start of one request, and the caller from the first. */
function amongAllPairs(error: WordLadderError, firstAsked: number): WordLadderError {
  const [name] = error.field.split("[");
  if (!["begin_words", "end_words"].includes(name) || !error.metadata.index) return error;
  const { code, reason, description, cause } = error;
  const index = String(firstAsked + Number(error.metadata.index));
  const metadata = { ...error.metadata, field: `${name}[${index}]`, index };
  const advice = error.metadata.see ? `; see ${error.metadata.see}` : "";
  const message = `${metadata.field}: ${description}${advice}`;
  return new WordLadderError(code, message, { reason, description, metadata, cause });
}
