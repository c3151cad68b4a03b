// Lists ladders for the benchmark. clients/tools/measure.py describes the input.

import { createInterface } from "node:readline";
import { createClient } from "@connectrpc/connect";
import { createGrpcTransport } from "@connectrpc/connect-node";
import { connect } from "wordladder";
import { WordLadderService } from "wordladder/v1";

const baseUrl = `http://${process.argv[2]}`;
const client = connect(baseUrl);
const stub = createClient(WordLadderService, createGrpcTransport({ baseUrl }));

async function run(way: string, [letters, limit, stride]: number[]): Promise<string> {
  const request = {
    beginWord: "a".repeat(letters),
    endWord: "b".repeat(letters),
    dictionary: `cube${letters}`,
    limit: BigInt(limit),
  };
  const samples: string[] = [];
  let count = 0;
  let read = 0;
  const see = (ladder: string[]): void => {
    for (const word of ladder) read += word.length;
    if (count++ % stride === 0) samples.push(ladder.join());
  };
  if (way === "stub") {
    for await (const response of stub.allLadders({ ...request, batchSize: 1000 })) {
      for (const ladder of response.ladders) see(ladder.words);
    }
  } else {
    for await (const ladder of client.allLadders(request)) see(ladder);
  }
  if (read !== count * letters * (letters + 1)) throw new Error("letters are missing");
  return [count, ...samples].join(" ");
}

for await (const line of createInterface(process.stdin)) {
  const [way, ...numbers] = line.split(" ");
  console.log(await run(way, numbers.map(Number)));
}
