package wordladder;

import java.math.BigInteger;
import java.util.List;
import java.util.stream.Stream;
import wordladder.v1.AllLaddersRequest;
import wordladder.v1.AllLaddersResponse;
import wordladder.v1.CountRequest;
import wordladder.v1.WordLadderServiceGrpc;

/** A lazy sequence of ladders, for one thread at a time. */
public final class Ladders {
  private final WordLadderClient client;
  private final Connection connection;
  private final AllLaddersRequest.Builder question;
  private Summary summary;

  Ladders(WordLadderClient client, Connection connection, AllLaddersRequest request) {
    this.client = client;
    this.connection = connection;
    question = request.toBuilder().setPacked(true);
  }

  /** Costs one Count call, unless {@code with_summary} has brought it with the first ladder. */
  public Summary summary() {
    if (summary == null) {
      learn(
          client.count(
              CountRequest.newBuilder()
                  .setBeginWord(question.getBeginWord())
                  .setEndWord(question.getEndWord())
                  .addAllWordList(question.getWordListList())
                  .addAllWordScores(question.getWordScoresList())
                  .setDictionary(question.getDictionary())
                  .setRules(question.getRules())
                  .setShape(question.getShape())
                  .build()));
    }
    return summary;
  }

  /** One call, which resumes by itself if it breaks. Close the stream to cancel it. */
  public Stream<List<String>> stream() {
    var retries = connection.newRetries();
    return Batches.stream(retries, new Reading(retries)::nextBatch);
  }

  private void learn(Summary answer) {
    summary = answer;
    question.setDictionary(answer.pin());
  }

  /** One stream. It keeps its place, so that a retry can ask for the rest. */
  private final class Reading {
    private final Responses<AllLaddersRequest, AllLaddersResponse> responses;
    private WordTable table;
    private long received;
    private List<String> last;

    Reading(Retries retries) {
      var method = WordLadderServiceGrpc.getAllLaddersMethod();
      responses =
          new Responses<>(connection, method, retries, this::remainder, question::setDictionary);
    }

    List<List<String>> nextBatch() {
      AllLaddersResponse response = responses.next();
      if (response == null) {
        return null;
      }
      if (response.hasSummary()) {
        var all = response.getSummary();
        var count = new BigInteger(all.getCount());
        learn(new Summary(count, all.getLength(), all.getOutcome(), all.getDictionary()));
        return List.of();
      }
      List<List<String>> batch = table.unpack(response.getPacked());
      received += batch.size();
      last = List.copyOf(batch.get(batch.size() - 1));
      return batch;
    }

    private AllLaddersRequest remainder() {
      table = new WordTable();
      var request = question.clone().setWithSummary(question.getWithSummary() && summary == null);
      // An offset may need a count, which long ladders lack. Only a shuffle has no other way.
      if (received > 0 && question.hasShuffleSeed()) {
        var offset = new BigInteger("0" + question.getOffset());
        request.setOffset(offset.add(BigInteger.valueOf(received)).toString());
      } else if (received > 0) {
        request.clearOffset().clearAfter().addAllAfter(last);
      }
      if (question.hasLimit()) {
        request.setLimit(question.getLimit() - received);
      }
      return request.build();
    }
  }
}
