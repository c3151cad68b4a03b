import type { PackedLadders } from "./wordladder/v1/word_ladder_pb.js";

/** Spells out one message's ladders. `table` holds the words that its stream has sent. */
export function unpack(packed: PackedLadders, table: string[]): string[][] {
  for (const word of packed.newWords) table.push(word);
  const { length } = packed;
  const indexes = readIndexes(packed);
  const ladders = [];
  for (let at = 0; at < indexes.length; ) {
    const ladder = new Array<string>(length);
    for (let step = 0; step < length; step++) ladder[step] = table[indexes[at++]];
    ladders.push(ladder);
  }
  return ladders;
}

function readIndexes({ indexes: bytes, indexWidth: width }: PackedLadders): Uint32Array {
  if (width === 1) return new Uint32Array(bytes);
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const indexes = new Uint32Array(bytes.length / width);
  for (let i = 0; i < indexes.length; i++) {
    indexes[i] = width === 2 ? view.getUint16(2 * i, true) : view.getUint32(4 * i, true);
  }
  return indexes;
}
