import type { CallOptions, Calls } from "./calls.js";
import { WordLadderError } from "./errors.js";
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

const mostPairs = 100_000;
const mostCharacters = 1 << 20;
const sizeLimits = ["--max-words", "--max-request-bytes", "--max-memory-bytes"];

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
  let most = mostPairs;
  let answered = 0;
  for await (const chunk of chunks(pairs)) {
    const chunkStart = answered;
    let firstAsked = answered;
    const advance = () => {
      firstAsked = answered;
      const asked = chunk.slice(answered - chunkStart, answered - chunkStart + most);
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
        most = request.beginWords.length >> 1;
        if (!isTooLarge(error) || most === 0) throw amongAllPairs(error, firstAsked);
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
    if (chunk.length === mostPairs || characters >= mostCharacters) {
      yield chunk;
      [chunk, characters] = [[], 0];
    }
  }
  yield chunk;
}

function isTooLarge(error: WordLadderError): boolean {
  return sizeLimits.includes(error.metadata.flag) && error.retryDelayMs === undefined;
}

/** The server counts from the first pair of its request. */
function amongAllPairs(error: WordLadderError, firstAsked: number): WordLadderError {
  const match = /^((?:begin|end)_words)\[(\d+)\]/.exec(error.field || error.message);
  if (match) {
    error.metadata.field = `${match[1]}[${firstAsked + Number(match[2])}]`;
    error.message = error.message.replace(match[0], error.field);
  }
  return error;
}
