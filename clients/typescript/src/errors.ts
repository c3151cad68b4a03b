import { fromBinary } from "@bufbuild/protobuf";
import { BinaryReader, WireType } from "@bufbuild/protobuf/wire";
import { DurationSchema } from "@bufbuild/protobuf/wkt";
import { Code, type ConnectError } from "@connectrpc/connect";

interface Details {
  reason?: string;
  description?: string;
  metadata?: Record<string, string>;
  retryDelayMs?: number;
  cause?: unknown;
}

/** A failed call. */
export class WordLadderError extends Error {
  override readonly name = "WordLadderError";
  readonly code: Code;
  /** Such as "LENGTH_MISMATCH"; empty if the connection failed. */
  readonly reason: string;
  /** For `InvalidArgument`, what is wrong with `field`, in words that do not name it. */
  readonly description: string;
  /** More about the cause, such as the `flag` and the `limit` of a limit. */
  readonly metadata: Record<string, string>;
  /** The wait that the server asks for before another try. */
  readonly retryDelayMs: number | undefined;

  constructor(code: Code, message: string, details: Details = {}) {
    super(message, { cause: details.cause });
    this.code = code;
    this.reason = details.reason ?? "";
    this.description = details.description ?? "";
    this.metadata = details.metadata ?? {};
    this.retryDelayMs = details.retryDelayMs;
  }

  /** The request field at fault, if one is. */
  get field(): string {
    return this.metadata.field ?? "";
  }

  /** For "AMBIGUOUS_TEXT", the option of `readWords` that settles how to read the text. */
  get option(): string {
    return this.metadata.option ?? "";
  }

  /** The values that `option` may take. */
  get choices(): string[] {
    return JSON.parse(this.metadata.choices ?? "[]");
  }
}

// Connect reports a broken connection as any of these. The server's own errors have a reason.
const brokenConnection = [
  Code.Aborted,
  Code.Canceled,
  Code.Internal,
  Code.InvalidArgument,
  Code.Unknown,
];

export function fromConnect(cause: ConnectError): WordLadderError {
  const details: Details = { cause };
  for (const detail of cause.details) {
    if (!("type" in detail)) continue;
    if (detail.type === "google.rpc.ErrorInfo") {
      details.reason = text(detail.value, 1);
      const entries = fields(detail.value, 3).map((entry) => [text(entry, 1), text(entry, 2)]);
      details.metadata = Object.fromEntries(entries);
    } else if (detail.type === "google.rpc.BadRequest") {
      details.description = text(fields(detail.value, 1)[0] ?? new Uint8Array(), 2);
    } else if (detail.type === "google.rpc.RetryInfo") {
      const delay = fromBinary(DurationSchema, fields(detail.value, 1)[0] ?? new Uint8Array());
      details.retryDelayMs = Number(delay.seconds) * 1000 + delay.nanos / 1e6;
    }
  }
  const isBroken = !details.reason && brokenConnection.includes(cause.code);
  return new WordLadderError(isBroken ? Code.Unavailable : cause.code, cause.rawMessage, details);
}

/** The values of one length-delimited field. Reading by number spares a dependency on google.rpc. */
function fields(message: Uint8Array, wanted: number): Uint8Array[] {
  const values = [];
  for (const reader = new BinaryReader(message); reader.pos < reader.len; ) {
    const [number, type] = reader.tag();
    if (number === wanted && type === WireType.LengthDelimited) values.push(reader.bytes());
    else reader.skip(type, number);
  }
  return values;
}

function text(message: Uint8Array, field: number): string {
  return new TextDecoder().decode(fields(message, field)[0]);
}
