import type { Message } from "@bufbuild/protobuf";
import { Code, ConnectError, type CallOptions as ConnectOptions } from "@connectrpc/connect";
import { fromConnect, type WordLadderError } from "./errors.js";
import { Retries } from "./retries.js";
import { checkRevision } from "./revision.js";

export interface ClientOptions {
  /** Sent as `authorization: Bearer TOKEN`. */
  token?: string;
  /** The most failed tries in a row, with nothing received between them; 7 by default. */
  retries?: number;
  /**
   * How long a stream that can resume may be silent once it has begun. The gRPC-Web build sets
   * this, since a page cannot ping its connection.
   */
  silenceMs?: number;
}

export interface CallOptions {
  signal?: AbortSignal;
  /** For all the tries of a call, or of one loop over a stream. */
  timeoutMs?: number;
}

/** The `grpc-timeout` header holds 8 digits. A longer timeout is only checked between messages. */
const longestTimeoutMs = 99_999_999;

type Request = Message & { dictionary?: string };
type Method<R, Answer> = (request: R, options: ConnectOptions) => Answer;

/** Makes calls, and retries those that fail. */
export class Calls {
  readonly #headers: Record<string, string>;
  readonly #retries: number;
  readonly #silenceMs: number | undefined;

  constructor({ token, retries = 7, silenceMs }: ClientOptions) {
    this.#headers = token ? { authorization: `Bearer ${token}` } : {};
    this.#retries = retries;
    this.#silenceMs = silenceMs;
  }

  newRetries({ timeoutMs, signal }: CallOptions = {}): Retries {
    return new Retries(this.#retries, timeoutMs, signal);
  }

  async unary<R extends Request, Response>(
    method: Method<R, Promise<Response>>,
    request: R,
    options?: CallOptions,
  ): Promise<Response> {
    async function* once(request: R, options: ConnectOptions) {
      yield await method(request, options);
    }
    for await (const response of this.stream(once, request, this.newRetries(options))) {
      return response;
    }
    throw new Error("unreachable: a unary call answers or throws");
  }

  /** All the messages of a stream. */
  async whole<R extends Request, Response>(
    method: Method<R, AsyncIterable<Response>>,
    request: R,
    options?: CallOptions,
  ): Promise<Response[]> {
    const responses = [];
    for await (const response of this.stream(method, request, this.newRetries(options))) {
      responses.push(response);
    }
    return responses;
  }

  /**
   * Changes `request` to name the exact dictionary that answers. Before a retry, `advance` changes
   * it to ask only for what has not yet arrived. Without `advance`, a stream is tried again only
   * until its first message.
   */
  async *stream<R extends Request, Response>(
    method: Method<R, AsyncIterable<Response>>,
    request: R,
    retries: Retries,
    advance?: () => void,
  ): AsyncGenerator<Response> {
    for (let hasBegun = false; ; ) {
      const leftMs = retries.check() ?? Infinity;
      const timeoutMs = leftMs <= longestTimeoutMs ? leftMs : undefined;
      // Connect leaves a call open when its loop is left.
      const call = new AbortController();
      const abort = () => call.abort();
      retries.signal?.addEventListener("abort", abort);
      let received = new Headers();
      const onHeader = (headers: Headers) => {
        received = headers;
      };
      let error: WordLadderError;
      let silence: ReturnType<typeof setTimeout> | undefined;
      try {
        const options = { headers: this.#headers, signal: call.signal, timeoutMs, onHeader };
        for await (const response of method(request, options)) {
          clearTimeout(silence);
          accept(request, received);
          hasBegun = true;
          retries.madeProgress();
          yield response;
          retries.check();
          if (advance && this.#silenceMs) silence = setTimeout(abort, this.#silenceMs);
        }
        return accept(request, received);
      } catch (failure) {
        if (!(failure instanceof ConnectError)) throw failure;
        retries.check();
        error = fromConnect(failure);
        // A server that is too old may fail a good request with these, so its age is reported.
        if (error.code === Code.Unimplemented || error.code === Code.InvalidArgument) {
          checkRevision(received.has("wordladder-revision") ? received : failure.metadata);
        }
      } finally {
        clearTimeout(silence);
        retries.signal?.removeEventListener("abort", abort);
        abort();
      }
      if (hasBegun && !advance) throw error;
      advance?.();
      await retries.pauseAfter(error);
    }
  }
}

function accept(request: Request, headers: Headers): void {
  checkRevision(headers);
  const pin = headers.get("wordladder-dictionary");
  if (pin) request.dictionary = pin;
}
