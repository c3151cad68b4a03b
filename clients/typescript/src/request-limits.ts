import { toBinary } from "@bufbuild/protobuf";
import type { WordLadderError } from "./errors.js";
import {
  type BatchLengthRequest,
  BatchLengthRequestSchema,
} from "./wordladder/v1/word_ladder_pb.js";

const utf8 = new TextEncoder();

/** How many pairs one BatchLength request may hold, as learnt from the server's refusals. */
export class RequestLimits {
  #mostPairs = Infinity;
  #mostBytes: number | undefined;

  /** Takes in the limit that a request passed. False if fewer pairs would not help. */
  learn(error: WordLadderError, refused: BatchLengthRequest): boolean {
    if (error.reason !== "LIMIT_EXCEEDED" || error.retryDelayMs !== undefined) return false;
    const [flag, limit] = [error.metadata.flag, Number(error.metadata.limit)];
    if (flag === "--max-words") {
      const otherWords = refused.wordList.length + (refused.rules?.avoid.length ?? 0);
      this.#mostPairs = Math.floor(Math.max(0, limit - otherWords) / 2);
    } else if (flag === "--max-request-bytes") {
      this.#mostBytes = limit;
    } else if (flag === "--max-memory-bytes") {
      // The memory that a pair takes is not known, so halving has to find the size. Where the
      // pairs are a small part of the request, the fault is with the word list.
      const pairBytes = wireBytes(refused.beginWords) + wireBytes(refused.endWords);
      if (pairBytes <= (pairBytes + bytesWithoutPairs(refused)) / 8) return false;
      this.#mostPairs = Math.floor(refused.beginWords.length / 2);
    } else {
      return false;
    }
    return true;
  }

  /** How many of the pairs from `start` on can take the place of those in the request. */
  pairsThatFit(request: BatchLengthRequest, pairs: (readonly string[])[], start: number): number {
    const most = Math.min(this.#mostPairs, pairs.length - start);
    if (this.#mostBytes === undefined) return most;
    let room = this.#mostBytes - bytesWithoutPairs(request);
    for (let count = 0; count < most; count++) {
      room -= wireBytes(pairs[start + count]);
      if (room < 0) return count;
    }
    return most;
  }
}

function bytesWithoutPairs(request: BatchLengthRequest): number {
  return toBinary(BatchLengthRequestSchema, { ...request, beginWords: [], endWords: [] }).length;
}

/** An upper bound: protobuf puts a tag and a length before each word. */
function wireBytes(words: readonly string[]): number {
  const sizes = words.map((word) => utf8.encode(word).length);
  return sizes.reduce((total, size) => total + 2 + size + Math.floor(size / 128), 0);
}
