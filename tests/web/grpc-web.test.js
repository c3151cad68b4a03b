import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, before, test } from "node:test";
import { createFileRegistry, fromBinary } from "@bufbuild/protobuf";
import { FileDescriptorSetSchema } from "@bufbuild/protobuf/wkt";
import { Code, createClient } from "@connectrpc/connect";
import { createGrpcWebTransport } from "@connectrpc/connect-web";
import { ROOT, SERVICE, startServer } from "./support/server.js";

const COLD_WARM = { beginWord: "cold", endWord: "warm", dictionary: "en" };
let server, client;

before(async () => {
  const contract = execFileSync("buf", ["build", "proto", "--output", "-"], { cwd: ROOT });
  const registry = createFileRegistry(fromBinary(FileDescriptorSetSchema, contract));
  server = await startServer();
  client = createClient(
    registry.getService(SERVICE),
    createGrpcWebTransport({ baseUrl: server.url }),
  );
});
after(() => server?.stop());

test("a stock gRPC-Web client makes a unary call", async () => {
  let headers;
  const answer = await client.count(COLD_WARM, { onHeader: (sent) => (headers = sent) });
  assert.deepEqual([answer.count, answer.length], ["6", 5]);
  assert.ok(Number(headers.get("wordladder-revision")) >= 2);
});

test("it reads a stream, and the pin in its headers", async () => {
  let headers;
  const ladders = [];
  for await (const message of client.allLadders(COLD_WARM, {
    onHeader: (sent) => (headers = sent),
  })) {
    ladders.push(...message.ladders.map(({ words }) => words.join(" ")));
  }
  assert.equal(new Set(ladders).size, 6);
  assert.equal(ladders[0], "cold cord card ward warm");
  assert.equal(headers.get("wordladder-dictionary"), "en@6b8e005d181e3fc0");
});

test("it learns from a header why a stream is empty", async () => {
  let headers;
  const request = { ...COLD_WARM, endWord: "qqqq" };
  for await (const message of client.allLadders(request, {
    onHeader: (sent) => (headers = sent),
  })) {
    assert.fail(`there is no ladder, yet got ${JSON.stringify(message)}`);
  }
  assert.equal(headers.get("wordladder-outcome"), "OUTCOME_END_NOT_LISTED");
});

test("it gets an error with its details, from a unary call and from a stream", async () => {
  const request = { ...COLD_WARM, endWord: "warmer" };
  const calls = [
    () => client.length(request),
    () => client.allLadders(request)[Symbol.asyncIterator]().next(),
  ];
  for (const call of calls) {
    await assert.rejects(call, ({ code, rawMessage, details }) => {
      assert.equal(code, Code.InvalidArgument);
      assert.match(rawMessage, /^end_word: /);
      const texts = new Map(
        details.map(({ type, value }) => [type, Buffer.from(value).toString()]),
      );
      assert.match(texts.get("google.rpc.ErrorInfo"), /LENGTH_MISMATCH/);
      assert.match(texts.get("google.rpc.BadRequest"), /end_word/);
      return true;
    });
  }
});
