import { getOption, type Message } from "@bufbuild/protobuf";
import { isReflectMessage, type ReflectMessage, reflect } from "@bufbuild/protobuf/reflect";
import { Code } from "@connectrpc/connect";
import { WordLadderError } from "./errors.js";
import * as pb from "./wordladder/v1/word_ladder_pb.js";

export type Request = Message & { dictionary?: string; rules?: pb.Rules };

/** A call or a field, and the revision that the contract gives for it. */
type Part = [name: string, since: number];

/** Refuses what a server is too old for, which it would otherwise ignore. */
export function checkRevision(request: Request, headers: Headers): void {
  const revision = Number(headers.get("wordladder-revision") ?? 1);
  const schema = pb.file_wordladder_v1_word_ladder.messages.find(
    ({ typeName }) => typeName === request.$typeName,
  );
  if (!schema) return;
  const call: Part = [schema.name.replace(/Request$/, ""), getOption(schema, pb.call_since)];
  for (const [field, needed] of [call, ...fieldsInUse(reflect(schema, request), "")]) {
    if (needed <= revision) continue;
    const message = `${field} needs a server of revision ${needed}, and this one has revision ${revision}`;
    const details = { reason: "SERVER_TOO_OLD", metadata: { field } };
    throw new WordLadderError(Code.Unimplemented, message, details);
  }
}

function* fieldsInUse(message: ReflectMessage, prefix: string): Generator<Part> {
  for (const field of message.fields.filter((field) => message.isSet(field))) {
    const value = message.get(field);
    if (isReflectMessage(value)) yield* fieldsInUse(value, `${prefix}${field.name}.`);
    else if (!getOption(field, pb.may_be_ignored)) {
      yield [prefix + field.name, getOption(field, pb.since)];
    }
  }
}
