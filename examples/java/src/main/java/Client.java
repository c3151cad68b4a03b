import io.grpc.ManagedChannel;
import io.grpc.ManagedChannelBuilder;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import wordladder.v1.AllLaddersRequest;
import wordladder.v1.AllLaddersResponse;
import wordladder.v1.Ladder;
import wordladder.v1.LengthRequest;
import wordladder.v1.LengthResponse;
import wordladder.v1.WordLadderServiceGrpc;
import wordladder.v1.WordLadderServiceGrpc.WordLadderServiceBlockingStub;

/**
 * Prints the length of a shortest ladder, then every shortest ladder.
 *
 * <p>Arguments: [ADDRESS DICTIONARY BEGIN END]
 */
public final class Client {
  private static final int MAX_RETRIES = 8;
  // A proxy reports a replica that was lost in mid-stream as INTERNAL.
  private static final Set<Status.Code> BROKEN =
      Set.of(Status.Code.UNAVAILABLE, Status.Code.INTERNAL);

  /** Visits each ladder exactly once, resuming if the connection breaks. */
  static void allLadders(
      WordLadderServiceBlockingStub stub,
      AllLaddersRequest.Builder request,
      Consumer<List<String>> visit)
      throws InterruptedException {
    long received = 0;
    for (int failures = 0; ; failures++) {
      try {
        Iterator<AllLaddersResponse> batches =
            stub.allLadders(request.setOffset(Long.toString(received)).build());
        while (batches.hasNext()) {
          failures = 0;
          for (Ladder ladder : batches.next().getLaddersList()) {
            visit.accept(ladder.getWordsList());
            received++;
          }
        }
        return;
      } catch (StatusRuntimeException error) {
        if (!BROKEN.contains(error.getStatus().getCode()) || failures == MAX_RETRIES) {
          throw error;
        }
        System.err.println("resuming at offset " + received);
        Thread.sleep(100L << failures);
      }
    }
  }

  public static void main(String[] given) throws InterruptedException {
    String[] args =
        given.length > 0 ? given : new String[] {"localhost:50051", "en", "cold", "warm"};
    ManagedChannel channel = ManagedChannelBuilder.forTarget(args[0]).usePlaintext().build();
    PrintWriter out = new PrintWriter(System.out, false, StandardCharsets.UTF_8);
    try {
      WordLadderServiceBlockingStub stub = WordLadderServiceGrpc.newBlockingStub(channel);
      LengthRequest question =
          LengthRequest.newBuilder()
              .setDictionary(args[1])
              .setBeginWord(args[2])
              .setEndWord(args[3])
              .build();
      LengthResponse answer = stub.withDeadlineAfter(30, TimeUnit.SECONDS).length(question);
      out.println("length " + answer.getLength());

      // The answer's dictionary is a pin, so a resumed stream has the same words.
      AllLaddersRequest.Builder request =
          AllLaddersRequest.newBuilder()
              .setDictionary(answer.getDictionary())
              .setBeginWord(args[2])
              .setEndWord(args[3])
              .setBatchSize(1000);
      allLadders(stub, request, words -> out.println(String.join(" ", words)));
    } finally {
      out.flush();
      channel.shutdownNow().awaitTermination(5, TimeUnit.SECONDS);
    }
  }
}
