import { createGrpcWebTransport } from "@connectrpc/connect-web";
import { Client, type ClientOptions } from "./index.js";
import { httpUrl } from "./url.js";

export * from "./index.js";

/** A client that speaks gRPC-Web. The server needs `--allow-origin` for another site's page. */
export function connect(baseUrl: string, options: ClientOptions = {}): Client {
  const transport = createGrpcWebTransport({ baseUrl: httpUrl(baseUrl) });
  return new Client(transport, { silenceMs: 50_000, ...options });
}
