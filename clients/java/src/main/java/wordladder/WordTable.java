package wordladder;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import wordladder.v1.PackedLadders;

/** The words that one stream has sent. */
final class WordTable {
  private final List<String> words = new ArrayList<>();

  /** Spells out the ladders of one message. */
  List<List<String>> unpack(PackedLadders packed) {
    words.addAll(packed.getNewWordsList());
    var indexes = ByteBuffer.wrap(packed.getIndexes().toByteArray()).order(ByteOrder.LITTLE_ENDIAN);
    var ladders = new ArrayList<List<String>>();
    while (indexes.hasRemaining()) {
      ladders.add(nextLadder(indexes, packed.getLength(), packed.getIndexWidth()));
    }
    return ladders;
  }

  private List<String> nextLadder(ByteBuffer indexes, int length, int width) {
    var ladder = new String[length];
    for (int step = 0; step < length; step++) {
      ladder[step] = words.get(nextIndex(indexes, width));
    }
    return Arrays.asList(ladder);
  }

  private static int nextIndex(ByteBuffer indexes, int width) {
    return switch (width) {
      case 1 -> Byte.toUnsignedInt(indexes.get());
      case 2 -> Short.toUnsignedInt(indexes.getShort());
      default -> indexes.getInt();
    };
  }
}
