// Does one job of the conformance suite, in Node or in a page.

import {
  create,
  createRegistry,
  fromJson,
  isMessage,
  type JsonObject,
  type Message,
  toJson,
} from "@bufbuild/protobuf";
import type { Pair, PairAnswer, Summary } from "wordladder";
import {
  type CallOptions,
  type Client,
  Code,
  connect,
  Outcome,
  version,
  WordLadderError,
} from "wordladder";
import * as pb from "wordladder/v1";

export interface Job {
  address: string;
  token?: string;
  tls?: { ca: string; cert?: string; key?: string };
  retries?: number;
  timeoutMs?: number;
  call: string;
  request: JsonObject;
  pairs?: Pair[];
  summary?: "before" | "after";
  take?: number;
  cancel?: boolean;
  discard?: boolean;
  batches?: boolean;
}

const registry = createRegistry(pb.file_wordladder_v1_word_ladder);

export async function run(job: Job, announce: () => void): Promise<string> {
  const client = connect(`${job.tls ? "https" : "http"}://${job.address}`, job);
  const controller = new AbortController();
  const options = { timeoutMs: job.timeoutMs, signal: controller.signal };
  const result: { items: unknown[]; summary?: unknown; error?: unknown } = { items: [] };
  let received = 0;
  try {
    const answer = await call(client, job, options);
    const summary = async () => "summary" in answer && itemJson(await answer.summary());
    if (job.summary === "before") result.summary = await summary();
    const items = job.batches && "batches" in answer ? unbatched(answer.batches()) : answer;
    for await (const item of Symbol.asyncIterator in items ? items : [items]) {
      if (received++ % 500 === 0) announce();
      if (!job.discard) result.items.push(itemJson(item));
      if (result.items.length === job.take) break;
      if (job.cancel) controller.abort();
    }
    if (job.summary === "after") result.summary = await summary();
  } catch (error) {
    if (!(error instanceof WordLadderError)) throw error;
    const code = Code[error.code].replace("Canceled", "Cancelled").replace(/\B[A-Z]/g, "_$&");
    const { reason, field, description, message, metadata, option, choices } = error;
    const details = { reason, field, description, message, metadata, option, choices };
    result.error = { code: code.toUpperCase(), ...details };
  }
  return JSON.stringify(result);
}

async function* unbatched(batches: AsyncIterable<string[][]>) {
  for await (const batch of batches) yield* batch;
}

function call(client: Client, { call, request, pairs = [] }: Job, options: CallOptions) {
  switch (call) {
    case "AllLadders": {
      const fields = fromJson(pb.AllLaddersRequestSchema, request);
      return client.allLadders({ ...fields, offset: BigInt(fields.offset) }, options);
    }
    case "BatchLength":
      return client.batchLength(pairs, fromJson(pb.BatchLengthRequestSchema, request), options);
    case "Length":
      return client.length(fromJson(pb.LengthRequestSchema, request), options);
    case "Count":
      return client.count(fromJson(pb.CountRequestSchema, request), options);
    case "Sample":
      return client.sample(fromJson(pb.SampleRequestSchema, request), options);
    case "Peaks":
      return client.peaks(fromJson(pb.PeaksRequestSchema, request), options);
    case "Climb":
      return client
        .climb(fromJson(pb.ClimbRequestSchema, request), options)
        .then((climb) => create(pb.ClimbResponseSchema, climb));
    case "ReadWords":
      return client
        .readWords(fromJson(pb.ReadWordsRequestSchema, request), options)
        .then((words) => create(pb.ReadWordsResponseSchema, words));
    case "Solve":
      return client.solve(fromJson(pb.SolveRequestSchema, request), options);
    case "Neighbors":
      return client.neighbors(fromJson(pb.NeighborsRequestSchema, request), options);
    case "CheckLadder":
      return client.checkLadder(fromJson(pb.CheckLadderRequestSchema, request), options);
    case "LadderGraph":
      return client.ladderGraph(fromJson(pb.LadderGraphRequestSchema, request), options);
    case "Distances":
      return client.distances(fromJson(pb.DistancesRequestSchema, request), options);
    case "GeneratePuzzles":
      return client.generatePuzzles(fromJson(pb.GeneratePuzzlesRequestSchema, request), options);
    case "Survey":
      return client.survey(fromJson(pb.SurveyRequestSchema, request), options);
    case "DailyPuzzle":
      return client.dailyPuzzle(fromJson(pb.DailyPuzzleRequestSchema, request), options);
    case "Version":
      return Promise.resolve([version]);
    case "ListDictionaries":
      return client.listDictionaries(options);
  }
  throw new Error(`unknown call ${call}`);
}

function itemJson(item: string[] | Message | Summary | PairAnswer): unknown {
  if (Array.isArray(item)) return item;
  if (!isMessage(item)) {
    return { ...item, count: item.count?.toString(), outcome: `OUTCOME_${Outcome[item.outcome]}` };
  }
  const schema = registry.getMessage(item.$typeName);
  return schema && toJson(schema, item);
}
