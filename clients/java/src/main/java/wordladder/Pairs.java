package wordladder;

import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.regex.Pattern;
import wordladder.v1.BatchLengthRequest;
import wordladder.v1.BatchLengthResponse;
import wordladder.v1.WordLadderServiceGrpc;

/** Cuts any number of pairs into BatchLength requests that fit the server's limits. */
final class Pairs {
  private static final int MOST_PAIRS = 100_000;
  private static final int MOST_CHARACTERS = 1 << 20;
  private static final Set<String> SIZE_LIMITS =
      Set.of("--max-words", "--max-request-bytes", "--max-memory-bytes");
  private static final Pattern PAIR_FIELD = Pattern.compile("((?:begin|end)_words)\\[(\\d+)]");

  private final Connection connection;
  private final Retries retries;
  private final Iterator<Pair> unread;
  private final BatchLengthRequest.Builder request;
  private final Queue<Pair> waiting = new ArrayDeque<>();
  private Responses<BatchLengthRequest, BatchLengthResponse> responses;
  private int most = MOST_PAIRS;
  private long answered;
  private long firstAsked;

  Pairs(Connection connection, Retries retries, Iterator<Pair> pairs, BatchLengthRequest request) {
    this.connection = connection;
    this.retries = retries;
    this.unread = pairs;
    this.request = request.toBuilder();
  }

  /** The next answers, or null at the end. */
  List<PairAnswer> nextBatch() {
    while (responses != null || startRequest()) {
      try {
        BatchLengthResponse response = responses.next();
        if (response != null) {
          return read(response);
        }
      } catch (WordLadderException error) {
        most = request.getBeginWordsCount() / 2;
        if (most == 0 || !isTooLarge(error)) {
          throw amongAllPairs(error);
        }
      }
      responses = null;
    }
    return null;
  }

  private boolean startRequest() {
    if (waiting.isEmpty()) {
      long characters = 0;
      while (waiting.size() < most && characters < MOST_CHARACTERS && unread.hasNext()) {
        Pair pair = unread.next();
        waiting.add(pair);
        characters += pair.begin().length() + pair.end().length();
      }
    }
    if (!waiting.isEmpty()) {
      var method = WordLadderServiceGrpc.getBatchLengthMethod();
      responses =
          new Responses<>(connection, method, retries, this::remainder, request::setDictionary);
    }
    return responses != null;
  }

  private BatchLengthRequest remainder() {
    firstAsked = answered;
    request.clearBeginWords().clearEndWords();
    waiting.stream()
        .limit(most)
        .forEachOrdered(pair -> request.addBeginWords(pair.begin()).addEndWords(pair.end()));
    return request.build();
  }

  private List<PairAnswer> read(BatchLengthResponse response) {
    var answers = new ArrayList<PairAnswer>();
    for (int i = 0; i < response.getLengthsCount(); i++) {
      var count = Optional.ofNullable(request.getWithCounts() ? response.getCounts(i) : null);
      answers.add(
          new PairAnswer(
              response.getLengths(i), response.getOutcomes(i), count.map(BigInteger::new)));
      waiting.remove();
    }
    answered += answers.size();
    return answers;
  }

  private static boolean isTooLarge(WordLadderException error) {
    return SIZE_LIMITS.contains(error.metadata().getOrDefault("flag", ""))
        && error.retryDelay().isEmpty();
  }

  /** The server counts from the first pair of its request. */
  private WordLadderException amongAllPairs(WordLadderException error) {
    var match = PAIR_FIELD.matcher(error.getMessage());
    if (!match.find()) {
      return error;
    }
    var field = match.group(1) + "[" + (firstAsked + Long.parseLong(match.group(2))) + "]";
    return error.withField(field, match.replaceFirst(field));
  }
}
