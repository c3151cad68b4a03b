import type { Batch } from "./flatten.js";
import type { PackedLadders } from "./wordladder/v1/word_ladder_pb.js";

/**
 * One message's ladders. `table` holds the words that its stream has sent.
 * Each array is made only when it is asked for, since short-lived objects are cheapest to collect.
 */
export function unpack(packed: PackedLadders, table: string[]): Batch<string[]> {
  for (const word of packed.newWords) table.push(word);
  const { length } = packed;
  const indexes = readIndexes(packed);
  return {
    length: indexes.length / length,
    item(row) {
      const ladder = new Array<string>(length);
      for (let step = 0; step < length; step++) ladder[step] = table[indexes[row * length + step]];
      return ladder;
    },
  };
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
