// The real binary, serving on loopback.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

export const ROOT = resolve(import.meta.dirname, "../../..");
export const SERVICE = "wordladder.v1.WordLadderService";
export const BINARY = resolve(ROOT, process.env.WORD_LADDER_BINARY ?? "target/release/word-ladder");

export async function startServer({ flags = [], address = "127.0.0.1:0" } = {}) {
  const child = spawn(BINARY, ["serve", `--listen=${address}`, ...flags], {
    stdio: ["ignore", "ignore", "pipe"],
  });
  const exited = once(child, "exit");
  const bound = await new Promise((found, failed) => {
    let log = "";
    child.stderr.on("data", (text) => {
      const match = /listening on (\S+)\n/.exec((log += text));
      if (match) found(match[1]);
    });
    exited.then(() => failed(new Error(`the server exited: ${log}`)), failed);
  });
  const stop = async () => {
    child.kill("SIGKILL");
    await exited;
  };
  return { address: bound, url: `http://${bound}`, stop };
}

/** The proxy that WORD_LADDER_PROXY names, or else a server of our own. */
export function proxyOrServer(options) {
  const address = process.env.WORD_LADDER_PROXY;
  return address ? { address, url: `http://${address}`, stop() {} } : startServer(options);
}

/** A server that stops when the test `t` ends. */
export async function serverFor(t, options) {
  const server = await startServer(options);
  t.after(server.stop);
  return server;
}

/** A folder that is removed when the test `t` ends. */
export function folderFor(t, files = {}) {
  const folder = mkdtempSync(join(tmpdir(), "word-ladder-"));
  t.after(() => rmSync(folder, { recursive: true }));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  return folder;
}

function post(server, method, request) {
  return fetch(`${server.url}/${SERVICE}/${method}`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(request),
  });
}

/** The answer to a unary JSON call. */
export async function ask(server, method, request) {
  return (await post(server, method, request)).json();
}

/** The answer to AllLadders, with each ladder as one text. */
export async function laddersOf(server, request) {
  const lines = (await (await post(server, "AllLadders", request)).text()).trim().split("\n");
  const ladders = lines.flatMap((line) => JSON.parse(line).result?.ladders ?? []);
  return ladders.map(({ words }) => words.join(" "));
}
