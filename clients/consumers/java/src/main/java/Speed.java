import io.grpc.Grpc;
import io.grpc.InsecureChannelCredentials;
import java.util.ArrayList;
import java.util.List;
import java.util.Scanner;
import wordladder.WordLadderClient;
import wordladder.v1.AllLaddersRequest;
import wordladder.v1.WordLadderServiceGrpc;

/** Lists ladders for the benchmark. clients/tools/measure.py describes the input. */
public final class Speed {
  private final List<String> samples = new ArrayList<>();
  private final int stride;
  private long count;
  private long read;

  private Speed(int stride) {
    this.stride = stride;
  }

  public static void main(String[] arguments) {
    var client = WordLadderClient.connect(arguments[0]);
    var channel = Grpc.newChannelBuilder(arguments[0], InsecureChannelCredentials.create()).build();
    var stub = WordLadderServiceGrpc.newBlockingStub(channel);
    for (var input = new Scanner(System.in); input.hasNext(); ) {
      String way = input.next();
      int letters = input.nextInt();
      var request =
          AllLaddersRequest.newBuilder()
              .setBeginWord("a".repeat(letters))
              .setEndWord("b".repeat(letters))
              .setDictionary("cube" + letters)
              .setLimit(input.nextLong());
      var run = new Speed(input.nextInt());
      if (way.equals("stub")) {
        for (var call = stub.allLadders(request.setBatchSize(1000).build()); call.hasNext(); ) {
          call.next().getLaddersList().forEach(ladder -> run.see(ladder.getWordsList()));
        }
      } else {
        try (var ladders = client.allLadders(request.build()).stream()) {
          ladders.forEach(run::see);
        }
      }
      if (run.read != run.count * letters * (letters + 1)) {
        throw new IllegalStateException("letters are missing");
      }
      System.out.println(run.count + " " + String.join(" ", run.samples));
    }
  }

  private void see(List<String> ladder) {
    for (String word : ladder) {
      read += word.length();
    }
    if (count++ % stride == 0) {
      samples.add(String.join(",", ladder));
    }
  }
}
