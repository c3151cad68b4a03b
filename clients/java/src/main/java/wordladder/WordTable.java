package wordladder;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import wordladder.v1.PackedLadders;

/** The words that one stream has sent. */
final class WordTable {
  private String[] words = new String[256];
  private int size;

  /** Turns the indexes of one message into ladders of words. */
  List<List<String>> unpack(PackedLadders packed) {
    packed.getNewWordsList().forEach(this::add);
    byte[] indexes = packed.getIndexes().toByteArray();
    int length = packed.getLength();
    int width = packed.getIndexWidth();
    var ladders = new ArrayList<List<String>>(indexes.length / (length * width));
    for (int start = 0; start < indexes.length; start += length * width) {
      ladders.add(ladderAt(indexes, start, length, width));
    }
    return ladders;
  }

  private void add(String word) {
    if (size == words.length) {
      words = Arrays.copyOf(words, 2 * size);
    }
    words[size++] = word;
  }

  private List<String> ladderAt(byte[] indexes, int start, int length, int width) {
    var ladder = new String[length];
    for (int step = 0; step < length; step++) {
      ladder[step] = words[indexAt(indexes, start + step * width, width)];
    }
    return Arrays.asList(ladder);
  }

  private static int indexAt(byte[] bytes, int at, int width) {
    return switch (width) {
      case 1 -> bytes[at] & 0xff;
      case 2 -> shortAt(bytes, at);
      default -> shortAt(bytes, at) | shortAt(bytes, at + 2) << 16;
    };
  }

  private static int shortAt(byte[] bytes, int at) {
    return bytes[at] & 0xff | (bytes[at + 1] & 0xff) << 8;
  }
}
