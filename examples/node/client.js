// Prints the length of a shortest ladder, then every shortest ladder.
// Usage: node client.js [ADDRESS DICTIONARY BEGIN END]

import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import grpc from "@grpc/grpc-js";
import protoLoader from "@grpc/proto-loader";

const PROTO = new URL("../../proto/wordladder/v1/word_ladder.proto", import.meta.url);
const MAX_RETRIES = 8;
// A proxy reports a replica that was lost in mid-stream as INTERNAL.
const BROKEN = [grpc.status.UNAVAILABLE, grpc.status.INTERNAL];

// Yields batches that hold each ladder exactly once, resuming if the connection breaks.
async function* allLadders(client, request) {
  let received = 0n;
  let failures = 0;
  for (;;) {
    try {
      const stream = client.allLadders({ ...request, offset: String(received), batchSize: 1000 });
      for await (const { ladders } of stream) {
        received += BigInt(ladders.length);
        failures = 0;
        yield ladders;
      }
      return;
    } catch (error) {
      if (!BROKEN.includes(error.code) || failures === MAX_RETRIES) throw error;
      console.error(`resuming at offset ${received}`);
      await sleep(100 * 2 ** failures++);
    }
  }
}

const args = process.argv.slice(2);
const [address, dictionary, beginWord, endWord] = args.length
  ? args
  : ["localhost:50051", "en", "cold", "warm"];
const stubs = grpc.loadPackageDefinition(protoLoader.loadSync(fileURLToPath(PROTO)));
const client = new stubs.wordladder.v1.WordLadderService(address, grpc.credentials.createInsecure());

const length = promisify(client.length.bind(client));
const answer = await length({ beginWord, endWord, dictionary }, { deadline: Date.now() + 10_000 });
console.log(`length ${answer.length}`);
// The answer's dictionary is a pin, so a resumed stream has the same words.
const pinned = { beginWord, endWord, dictionary: answer.dictionary };
for await (const ladders of allLadders(client, pinned)) {
  const lines = ladders.map(({ words }) => words.join(" ") + "\n").join("");
  if (!process.stdout.write(lines)) await once(process.stdout, "drain");
}
client.close();
