export { Code } from "@connectrpc/connect";
export type { CallOptions, ClientOptions } from "./calls.js";
export { Client, type Climb, type Words } from "./client.js";
export { WordLadderError } from "./errors.js";
export type { Ladders, LaddersRequest, Summary } from "./ladders.js";
export type { Pair, PairAnswer, PairsRequest } from "./pairs.js";
export { ClimbRequest_Choice as Choice, Outcome } from "./wordladder/v1/word_ladder_pb.js";

/** The version of this package, and of the server that it was released with. */
export const version = "0.4.0";
