package wordladder;

import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import wordladder.v1.BatchLengthRequest;
import wordladder.v1.BatchLengthResponse;
import wordladder.v1.WordLadderServiceGrpc;

/** Cuts any number of pairs into BatchLength requests that fit the server's limits. */
final class Pairs {
  // Pairs are read from the caller until there are this many, or they have this many characters.
  private static final int CHUNK_PAIRS = 100_000;
  private static final int CHUNK_CHARACTERS = 1 << 20;
  private static final Set<String> PAIR_FIELDS = Set.of("begin_words", "end_words");

  private final Connection connection;
  private final Retries retries;
  private final Iterator<Pair> unread;
  private final BatchLengthRequest.Builder request;
  private final RequestLimits limits = new RequestLimits();
  // The pairs that have been read and have no answer yet.
  private final Queue<Pair> waiting = new ArrayDeque<>();
  private Responses<BatchLengthRequest, BatchLengthResponse> responses;
  private long answered;
  // The index, among all the pairs, of the first in the request.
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
        int asked = request.getBeginWordsCount();
        int fewer = limits.learn(error, request.build()) ? clearAndFit() : 0;
        if (fewer == 0 || fewer >= asked) {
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
      while (waiting.size() < CHUNK_PAIRS && characters < CHUNK_CHARACTERS && unread.hasNext()) {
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

  /** Takes the pairs out of the request, and returns how many waiting ones it has room for. */
  private int clearAndFit() {
    return limits.pairsThatFit(request.clearBeginWords().clearEndWords().build(), waiting);
  }

  private BatchLengthRequest remainder() {
    firstAsked = answered;
    // A pair that fits in no request goes alone, so that the error is the server's.
    waiting.stream()
        .limit(Math.max(1, clearAndFit()))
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

  /** The server counts a bad pair from the start of one request, and the caller from the first. */
  private WordLadderException amongAllPairs(WordLadderException error) {
    String list = error.field().split("\\[")[0];
    String index = error.metadata().get("index");
    boolean isPair = index != null && PAIR_FIELDS.contains(list);
    return isPair ? error.at(list, firstAsked + Long.parseLong(index)) : error;
  }
}
