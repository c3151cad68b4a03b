import type { SecureContextOptions } from "node:tls";
import { createGrpcTransport } from "@connectrpc/connect-node";
import { Client, type ClientOptions } from "./index.js";
import { roundRobin } from "./round-robin.js";
import { httpUrl } from "./url.js";

export * from "./index.js";

export interface NodeOptions extends ClientOptions {
  /** For an `https:` URL: your own authority (`ca`), or a client's `cert` and `key`. */
  tls?: SecureContextOptions;
}

/** A client that speaks gRPC. An idle one does not keep the process alive. */
export function connect(baseUrl: string, options: NodeOptions = {}): Client {
  if (options.tls && !baseUrl.startsWith("https:")) {
    throw new TypeError(`tls needs an https: URL, and not ${baseUrl}`);
  }
  // A connection that goes silent during a call is given up.
  const settings = { baseUrl: httpUrl(baseUrl), pingIntervalMs: 30_000, pingTimeoutMs: 20_000 };
  const transport = roundRobin((lookup) =>
    createGrpcTransport({ ...settings, nodeOptions: { ...options.tls, lookup } }),
  );
  return new Client(transport, options);
}
