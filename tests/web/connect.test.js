// Stock connect-es clients, on every setting.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, before, describe, test } from "node:test";
import { createFileRegistry, fromBinary } from "@bufbuild/protobuf";
import { FileDescriptorSetSchema } from "@bufbuild/protobuf/wkt";
import { Code, createClient } from "@connectrpc/connect";
import * as node from "@connectrpc/connect-node";
import * as web from "@connectrpc/connect-web";
import { proxyOrServer, ROOT, SERVICE } from "./support/server.js";

const COLD_WARM = { beginWord: "cold", endWord: "warm", dictionary: "en" };
const contract = execFileSync("buf", ["build", "proto", "--output", "-"], { cwd: ROOT });
const service = createFileRegistry(fromBinary(FileDescriptorSetSchema, contract)).getService(
  SERVICE,
);

const settings = [
  ["gRPC-Web by fetch", web.createGrpcWebTransport, {}],
  ["gRPC-Web in JSON", web.createGrpcWebTransport, { useBinaryFormat: false }],
];
for (const useBinaryFormat of [true, false]) {
  for (const useHttpGet of [true, false]) {
    const options = { useBinaryFormat, useHttpGet };
    const gzip = { sendCompression: node.compressionGzip, compressMinBytes: 0 };
    const name = `${useBinaryFormat ? "binary" : "JSON"} by ${useHttpGet ? "GET" : "POST"}`;
    settings.push(
      [`${name}, fetch`, web.createConnectTransport, options],
      [
        `${name}, HTTP/1.1, gzip`,
        node.createConnectTransport,
        { ...options, ...gzip, httpVersion: "1.1" },
      ],
      [
        `${name}, HTTP/2`,
        node.createConnectTransport,
        { ...options, httpVersion: "2", idleConnectionTimeoutMs: 200 },
      ],
    );
  }
}

let server;
before(async () => (server = await proxyOrServer({ flags: ["--compress"] })));
after(() => server?.stop());

async function ladders(stream) {
  const all = [];
  for await (const message of stream)
    all.push(...message.ladders.map(({ words }) => words.join(" ")));
  return all;
}

for (const [name, createTransport, options] of settings) {
  const client = () => createClient(service, createTransport({ baseUrl: server.url, ...options }));
  describe(name, () => {
    let headers;
    const onHeader = (sent) => (headers = sent);

    test("makes unary calls", async () => {
      const answer = await client().count(COLD_WARM, { onHeader });
      assert.deepEqual([answer.count, answer.length], ["6", 5]);
      assert.ok(Number(headers.get("wordladder-revision")) >= 4);
      const odd = { beginWord: "é+&", endWord: "é=%", wordList: ["é+%", "é=%"] };
      assert.equal((await client().length(odd)).length, 3);
      assert.equal((await client().listDictionaries({})).dictionaries[0].name, "en");
      assert.deepEqual(
        (await client().neighbors({ word: "qqqq", dictionary: "en" })).neighbors,
        [],
      );
    });

    test("reads streams, and what their headers say", async () => {
      const few = await ladders(client().allLadders(COLD_WARM, { onHeader }));
      assert.deepEqual([few.length, few[0]], [6, "cold cord card ward warm"]);
      assert.equal(headers.get("wordladder-dictionary"), "en@6b8e005d181e3fc0");
      const longer = { ...COLD_WARM, shape: { extraSteps: 3 } };
      const many = await ladders(client().allLadders({ ...longer, batchSize: 500 }));
      assert.equal(String(new Set(many).size), (await client().count(longer)).count);
      assert.ok(many.length > 5000);
      const unlisted = client().allLadders({ ...COLD_WARM, endWord: "qqqq" }, { onHeader });
      assert.deepEqual(await ladders(unlisted), []);
      assert.equal(headers.get("wordladder-outcome"), "OUTCOME_END_NOT_LISTED");
    });

    test("gets an error with its details, from a unary call and from a stream", async () => {
      const request = { ...COLD_WARM, endWord: "warmer" };
      for (const call of [
        () => client().length(request),
        () => ladders(client().allLadders(request)),
      ]) {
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
  });
}
