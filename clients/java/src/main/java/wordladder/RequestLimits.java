package wordladder;

import com.google.protobuf.CodedOutputStream;
import wordladder.v1.BatchLengthRequest;

/** How many pairs one BatchLength request may hold, as learnt from the server's refusals. */
final class RequestLimits {
  private long mostPairs = Long.MAX_VALUE;
  private long mostBytes = Long.MAX_VALUE;

  /** Takes in the limit that a request passed. False if fewer pairs would not help. */
  boolean learn(WordLadderException error, BatchLengthRequest refused) {
    if (!error.reason().equals("LIMIT_EXCEEDED") || error.retryDelay().isPresent()) {
      return false;
    }
    String limit = error.metadata().get("limit");
    switch (error.metadata().get("flag")) {
      case "--max-words" -> {
        int otherWords = refused.getWordListCount() + refused.getRules().getAvoidCount();
        mostPairs = Math.max(0, Long.parseLong(limit) - otherWords) / 2;
      }
      case "--max-request-bytes" -> mostBytes = Long.parseLong(limit);
      case "--max-memory-bytes" -> {
        // The memory that a pair takes is not known, so halving has to find the size. Where the
        // pairs are a small part of the request, the fault is with the word list.
        var withoutPairs = refused.toBuilder().clearBeginWords().clearEndWords().build();
        int allBytes = refused.getSerializedSize();
        if (allBytes - withoutPairs.getSerializedSize() <= allBytes / 8) {
          return false;
        }
        mostPairs = refused.getBeginWordsCount() / 2;
      }
      default -> {
        return false;
      }
    }
    return true;
  }

  /** How many of the first pairs can be added to the request. */
  int pairsThatFit(BatchLengthRequest withoutPairs, Iterable<Pair> pairs) {
    long room = mostBytes - withoutPairs.getSerializedSize();
    int count = 0;
    for (Pair pair : pairs) {
      room -= wireBytes(pair.begin()) + wireBytes(pair.end());
      if (room < 0 || count == mostPairs) {
        break;
      }
      count++;
    }
    return count;
  }

  private static int wireBytes(String word) {
    return CodedOutputStream.computeStringSize(BatchLengthRequest.BEGIN_WORDS_FIELD_NUMBER, word);
  }
}
