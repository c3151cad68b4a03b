import type { PackedLadders } from "./wordladder/v1/word_ladder_pb.js";

/** Spells out one message's ladders. `table` holds the words that its stream has sent. */
export function unpack(packed: PackedLadders, table: string[]): string[][] {
  for (const word of packed.newWords) table.push(word);
  const { length, indexWidth: width, indexes } = packed;
  const view = new DataView(indexes.buffer, indexes.byteOffset, indexes.byteLength);
  const ladders = [];
  for (let at = 0; at < indexes.length; ) {
    const ladder = new Array<string>(length);
    for (let step = 0; step < length; step++, at += width) {
      const index =
        width === 1
          ? indexes[at]
          : width === 2
            ? view.getUint16(at, true)
            : view.getUint32(at, true);
      ladder[step] = table[index];
    }
    ladders.push(ladder);
  }
  return ladders;
}
