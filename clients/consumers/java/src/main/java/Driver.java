import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.google.protobuf.Message;
import com.google.protobuf.util.JsonFormat;
import io.grpc.Context;
import io.grpc.TlsChannelCredentials;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import wordladder.Pair;
import wordladder.PairAnswer;
import wordladder.Summary;
import wordladder.WordLadderClient;
import wordladder.WordLadderException;
import wordladder.v1.AllLaddersRequest;
import wordladder.v1.BatchLengthRequest;
import wordladder.v1.CheckLadderRequest;
import wordladder.v1.ClimbRequest;
import wordladder.v1.CountRequest;
import wordladder.v1.DailyPuzzleRequest;
import wordladder.v1.DistancesRequest;
import wordladder.v1.GeneratePuzzlesRequest;
import wordladder.v1.LadderGraphRequest;
import wordladder.v1.LengthRequest;
import wordladder.v1.NeighborsRequest;
import wordladder.v1.PeaksRequest;
import wordladder.v1.ReadWordsRequest;
import wordladder.v1.SampleRequest;
import wordladder.v1.SolveRequest;
import wordladder.v1.SurveyRequest;

/** Does the conformance suite's jobs. */
public final class Driver {
  private static final Gson GSON = new Gson();
  private static final PrintStream OUT = new PrintStream(System.out, true, UTF_8);

  private record Job(
      String address,
      String token,
      Map<String, String> tls,
      Integer retries,
      Long timeoutMs,
      String call,
      JsonObject request,
      List<List<String>> pairs,
      String summary,
      int take,
      boolean cancel,
      boolean discard) {}

  private final Job job;
  private final WordLadderClient client;
  private final Context.CancellableContext context = Context.current().withCancellation();
  private final List<Object> items = new ArrayList<>();
  private final Map<String, Object> result = new HashMap<>(Map.of("items", items));

  private Driver(Job job) throws IOException {
    this.job = job;
    var plain = connect(job).withToken(job.token);
    var retrying = job.retries == null ? plain : plain.withRetries(job.retries);
    client =
        job.timeoutMs == null ? retrying : retrying.withTimeout(Duration.ofMillis(job.timeoutMs));
  }

  public static void main(String[] arguments) throws Exception {
    var lines = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String line = lines.readLine(); line != null; ) {
      var driver = new Driver(GSON.fromJson(line, Job.class));
      OUT.println(GSON.toJson(driver.context.call(driver::run)));
      line = lines.readLine();
      driver.client.close();
    }
  }

  private static WordLadderClient connect(Job job) throws IOException {
    if (job.tls == null) {
      return WordLadderClient.connect(job.address);
    }
    var tls = TlsChannelCredentials.newBuilder().trustManager(pem(job, "ca"));
    if (job.tls.containsKey("cert")) {
      tls.keyManager(pem(job, "cert"), pem(job, "key"));
    }
    return WordLadderClient.connect(job.address, tls.build());
  }

  private static InputStream pem(Job job, String part) {
    return new ByteArrayInputStream(job.tls.get(part).getBytes(UTF_8));
  }

  private Map<String, Object> run() throws IOException {
    try {
      if (job.call.equals("AllLadders")) {
        list();
      } else {
        drain(call());
      }
    } catch (WordLadderException e) {
      result.put(
          "error",
          Map.of(
              "code",
              e.code(),
              "reason",
              e.reason(),
              "field",
              e.field(),
              "description",
              e.description(),
              "metadata",
              e.metadata(),
              "option",
              e.option(),
              "choices",
              e.choices(),
              "message",
              e.getMessage()));
    }
    return result;
  }

  private void list() throws IOException {
    var ladders = client.allLadders(parse(AllLaddersRequest.newBuilder()).build());
    if ("before".equals(job.summary)) {
      result.put("summary", toJson(ladders.summary()));
    }
    drain(ladders.stream());
    if ("after".equals(job.summary)) {
      result.put("summary", toJson(ladders.summary()));
    }
  }

  private Stream<?> call() throws IOException {
    return switch (job.call) {
      case "BatchLength" ->
          client.batchLength(
              job.pairs.stream().map(pair -> new Pair(pair.get(0), pair.get(1))),
              parse(BatchLengthRequest.newBuilder()).build());
      case "Length" -> Stream.of(client.length(parse(LengthRequest.newBuilder()).build()));
      case "Count" -> Stream.of(client.count(parse(CountRequest.newBuilder()).build()));
      case "Sample" -> Stream.of(client.sample(parse(SampleRequest.newBuilder()).build()));
      case "Peaks" -> client.peaks(parse(PeaksRequest.newBuilder()).build());
      case "Climb" -> Stream.of(client.climb(parse(ClimbRequest.newBuilder()).build()));
      case "ReadWords" -> Stream.of(client.readWords(parse(ReadWordsRequest.newBuilder()).build()));
      case "Solve" -> Stream.of(client.solve(parse(SolveRequest.newBuilder()).build()));
      case "Neighbors" -> Stream.of(client.neighbors(parse(NeighborsRequest.newBuilder()).build()));
      case "CheckLadder" ->
          Stream.of(client.checkLadder(parse(CheckLadderRequest.newBuilder()).build()));
      case "LadderGraph" -> client.ladderGraph(parse(LadderGraphRequest.newBuilder()).build());
      case "Distances" -> client.distances(parse(DistancesRequest.newBuilder()).build());
      case "GeneratePuzzles" ->
          client.generatePuzzles(parse(GeneratePuzzlesRequest.newBuilder()).build());
      case "Survey" -> Stream.of(client.survey(parse(SurveyRequest.newBuilder()).build()));
      case "DailyPuzzle" ->
          Stream.of(client.dailyPuzzle(parse(DailyPuzzleRequest.newBuilder()).build()));
      case "Version" -> Stream.of(List.of(WordLadderClient.VERSION));
      case "ListDictionaries" -> Stream.of(client.listDictionaries());
      default -> throw new IllegalArgumentException("unknown call " + job.call);
    };
  }

  private void drain(Stream<?> stream) throws IOException {
    try (stream) {
      long received = 0;
      for (var each = (job.take > 0 ? stream.limit(job.take) : stream).iterator();
          each.hasNext(); ) {
        Object item = each.next();
        if (received++ % 500 == 0) {
          OUT.println("receiving");
        }
        if (!job.discard) {
          items.add(toJson(item));
        }
        if (job.cancel) {
          context.cancel(null);
        }
      }
    }
  }

  private <B extends Message.Builder> B parse(B request) throws IOException {
    JsonFormat.parser().merge(job.request.toString(), request);
    return request;
  }

  private static Object toJson(Object item) throws IOException {
    if (item instanceof Message message) {
      return JsonParser.parseString(JsonFormat.printer().print(message));
    } else if (item instanceof Summary all) {
      return Map.of(
          "count",
          all.count().toString(),
          "length",
          all.length(),
          "outcome",
          all.outcome(),
          "pin",
          all.pin());
    } else if (item instanceof PairAnswer pair) {
      var answer =
          new HashMap<String, Object>(Map.of("length", pair.length(), "outcome", pair.outcome()));
      pair.count().ifPresent(count -> answer.put("count", count.toString()));
      return answer;
    }
    return item;
  }
}
