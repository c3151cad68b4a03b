import type { MessageInitShape as Init } from "@bufbuild/protobuf";
import { createClient, type Transport } from "@connectrpc/connect";
import { type CallOptions, Calls, type ClientOptions } from "./calls.js";
import { Ladders, type LaddersRequest, type Summary, summaryOf } from "./ladders.js";
import { answerPairs, type Pair, type PairAnswer, type PairsRequest } from "./pairs.js";
import { own, type Stub } from "./stub.js";
import * as pb from "./wordladder/v1/word_ladder_pb.js";

/** The routes of an uphill walk and the words that it can reach, each likeliest first. */
export type Climb = Pick<pb.ClimbResponse, "ladders" | "visits">;

/** A text's words and scores, to spread into any request, and notes on what was left out. */
export type Words = Pick<pb.ReadWordsResponse, "wordList" | "wordScores" | "notes">;

/** Made by `connect`, or from any Connect transport. Failures throw `WordLadderError`. */
export class Client {
  readonly #stub: Stub;
  readonly #calls: Calls;

  constructor(transport: Transport, options: ClientOptions = {}) {
    this.#stub = createClient(pb.WordLadderService, transport);
    this.#calls = new Calls(options);
  }

  /** Every shortest ladder, or every one of a shape, lazily. A broken stream resumes. */
  allLadders(request: LaddersRequest, options?: CallOptions): Ladders {
    return new Ladders(this.#calls, this.#stub, request, options);
  }

  /** An answer for each of any number of pairs, lazily and in order. */
  batchLength(
    pairs: Iterable<Pair> | AsyncIterable<Pair>,
    request: PairsRequest,
    options?: CallOptions,
  ): AsyncGenerator<PairAnswer> {
    return answerPairs(this.#calls, this.#stub, pairs, request, options);
  }

  /** The words in a shortest ladder, or 0. */
  length(
    request: Init<typeof pb.LengthRequestSchema>,
    options?: CallOptions,
  ): Promise<pb.LengthResponse> {
    return this.#calls.unary(this.#stub.length, own(pb.LengthRequestSchema, request), options);
  }

  /** The exact number of ladders. */
  count(request: Init<typeof pb.CountRequestSchema>, options?: CallOptions): Promise<Summary> {
    return this.#calls
      .unary(this.#stub.count, own(pb.CountRequestSchema, request), options)
      .then(summaryOf);
  }

  /** Distinct ladders drawn evenly, and an estimate of a count that may be out of reach. */
  sample(
    request: Init<typeof pb.SampleRequestSchema>,
    options?: CallOptions,
  ): Promise<pb.SampleResponse> {
    return this.#calls.unary(this.#stub.sample, own(pb.SampleRequestSchema, request), options);
  }

  /** The length, the count and the best ladder. */
  solve(
    request: Init<typeof pb.SolveRequestSchema>,
    options?: CallOptions,
  ): Promise<pb.SolveResponse> {
    return this.#calls.unary(this.#stub.solve, own(pb.SolveRequestSchema, request), options);
  }

  /**
   * The legal moves from a word, best first if an end word is given. The response also has `word`
   * in its normal form, whether it is `listed`, and if it is not, up to three `suggestions` for
   * what was meant.
   */
  neighbors(
    request: Init<typeof pb.NeighborsRequestSchema>,
    options?: CallOptions,
  ): Promise<pb.NeighborsResponse> {
    return this.#calls.unary(
      this.#stub.neighbors,
      own(pb.NeighborsRequestSchema, request),
      options,
    );
  }

  /** Whether a player's moves are legal, and if not, why. */
  checkLadder(
    request: Init<typeof pb.CheckLadderRequestSchema>,
    options?: CallOptions,
  ): Promise<pb.CheckLadderResponse> {
    return this.#calls.unary(
      this.#stub.checkLadder,
      own(pb.CheckLadderRequestSchema, request),
      options,
    );
  }

  /** The links, components and hardest puzzle of a whole word list. */
  survey(
    request: Init<typeof pb.SurveyRequestSchema>,
    options?: CallOptions,
  ): Promise<pb.SurveyResponse> {
    return this.#calls.unary(this.#stub.survey, own(pb.SurveyRequestSchema, request), options);
  }

  /** The peaks of a scored list, highest first. */
  async *peaks(
    request: Init<typeof pb.PeaksRequestSchema>,
    options?: CallOptions,
  ): AsyncGenerator<pb.PeaksResponse_Peak> {
    const message = own(pb.PeaksRequestSchema, request);
    const retries = this.#calls.newRetries(options);
    for await (const response of this.#calls.stream(this.#stub.peaks, message, retries)) {
      yield* response.peaks;
    }
  }

  /** Where a random uphill walk goes. */
  async climb(request: Init<typeof pb.ClimbRequestSchema>, options?: CallOptions): Promise<Climb> {
    const message = own(pb.ClimbRequestSchema, request);
    const parts = await this.#calls.whole(this.#stub.climb, message, options);
    return {
      ladders: parts.flatMap((part) => part.ladders),
      visits: parts.flatMap((part) => part.visits),
    };
  }

  /** The words and scores in the text of a word file. */
  async readWords(
    request: Init<typeof pb.ReadWordsRequestSchema>,
    options?: CallOptions,
  ): Promise<Words> {
    const message = own(pb.ReadWordsRequestSchema, request);
    const parts = await this.#calls.whole(this.#stub.readWords, message, options);
    return {
      wordList: parts.flatMap((part) => part.wordList),
      wordScores: parts.flatMap((part) => part.wordScores),
      notes: parts.flatMap((part) => part.notes),
    };
  }

  /** One day of the server's calendar; by default today in UTC. */
  dailyPuzzle(
    request: Init<typeof pb.DailyPuzzleRequestSchema> = {},
    options?: CallOptions,
  ): Promise<pb.DailyPuzzleResponse> {
    const message = own(pb.DailyPuzzleRequestSchema, request);
    return this.#calls.unary(this.#stub.dailyPuzzle, message, options);
  }

  /** The dictionaries that the server holds. */
  listDictionaries(options?: CallOptions): Promise<pb.ListDictionariesResponse> {
    const request = own(pb.ListDictionariesRequestSchema, {});
    return this.#calls.unary(this.#stub.listDictionaries, request, options);
  }

  /** The words on the ladders, each with its parents. */
  async *ladderGraph(
    request: Init<typeof pb.LadderGraphRequestSchema>,
    options?: CallOptions,
  ): AsyncGenerator<pb.LadderGraphResponse_Node> {
    const message = own(pb.LadderGraphRequestSchema, request);
    const retries = this.#calls.newRetries(options);
    for await (const response of this.#calls.stream(this.#stub.ladderGraph, message, retries)) {
      yield* response.nodes;
    }
  }

  /** Every word that can reach the end word, nearest first. */
  async *distances(
    request: Init<typeof pb.DistancesRequestSchema>,
    options?: CallOptions,
  ): AsyncGenerator<pb.WordDistance> {
    const message = own(pb.DistancesRequestSchema, request);
    const retries = this.#calls.newRetries(options);
    for await (const response of this.#calls.stream(this.#stub.distances, message, retries)) {
      yield* response.words;
    }
  }

  /** Solvable puzzles, in an order that the seed fixes. */
  async *generatePuzzles(
    request: Init<typeof pb.GeneratePuzzlesRequestSchema>,
    options?: CallOptions,
  ): AsyncGenerator<pb.GeneratePuzzlesResponse> {
    const message = own(pb.GeneratePuzzlesRequestSchema, request);
    const retries = this.#calls.newRetries(options);
    yield* this.#calls.stream(this.#stub.generatePuzzles, message, retries);
  }
}
