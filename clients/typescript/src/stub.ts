import type { DescMessage, Message, MessageInitShape, MessageShape } from "@bufbuild/protobuf";
import { create } from "@bufbuild/protobuf";
import type { Client } from "@connectrpc/connect";
import type { WordLadderService } from "./wordladder/v1/word_ladder_pb.js";

export type Stub = Client<typeof WordLadderService>;

/** The fields of a request, all optional. */
export type Fields<Schema extends DescMessage> = Omit<
  Exclude<MessageInitShape<Schema>, Message>,
  "$typeName"
>;

/** A shallow copy of the caller's request, so that retries can set its fields. */
export function own<Schema extends DescMessage>(
  schema: Schema,
  fields: MessageInitShape<Schema>,
): MessageShape<Schema> {
  return { ...create(schema, fields) };
}
