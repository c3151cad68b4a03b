package wordladder;

import io.grpc.ChannelCredentials;
import io.grpc.Grpc;
import io.grpc.InsecureChannelCredentials;
import io.grpc.ManagedChannel;
import java.math.BigInteger;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import wordladder.v1.AllLaddersRequest;
import wordladder.v1.BatchLengthRequest;
import wordladder.v1.CheckLadderRequest;
import wordladder.v1.CheckLadderResponse;
import wordladder.v1.ClimbRequest;
import wordladder.v1.ClimbResponse;
import wordladder.v1.CountRequest;
import wordladder.v1.DailyPuzzleRequest;
import wordladder.v1.DailyPuzzleResponse;
import wordladder.v1.DistancesRequest;
import wordladder.v1.DistancesResponse;
import wordladder.v1.GeneratePuzzlesRequest;
import wordladder.v1.GeneratePuzzlesResponse;
import wordladder.v1.LadderGraphRequest;
import wordladder.v1.LadderGraphResponse;
import wordladder.v1.LengthRequest;
import wordladder.v1.LengthResponse;
import wordladder.v1.ListDictionariesRequest;
import wordladder.v1.ListDictionariesResponse;
import wordladder.v1.NeighborsRequest;
import wordladder.v1.NeighborsResponse;
import wordladder.v1.PeaksRequest;
import wordladder.v1.PeaksResponse;
import wordladder.v1.ReadWordsRequest;
import wordladder.v1.ReadWordsResponse;
import wordladder.v1.SampleRequest;
import wordladder.v1.SampleResponse;
import wordladder.v1.SolveRequest;
import wordladder.v1.SolveResponse;
import wordladder.v1.SurveyRequest;
import wordladder.v1.SurveyResponse;
import wordladder.v1.WordDistance;
import wordladder.v1.WordLadderServiceGrpc;

/**
 * A connection to a server, which threads may share. Failures throw {@link WordLadderException}.
 * Calls obey the deadline and the cancellation of the current {@link io.grpc.Context}. Streams are
 * lazy, and closing one cancels its call.
 */
public final class WordLadderClient implements AutoCloseable {
  /** The version of this package, and of the server that it was released with. */
  public static final String VERSION = "0.4.0";

  private static final int DEFAULT_RETRIES = 7;

  private final Connection connection;

  private WordLadderClient(Connection connection) {
    this.connection = connection;
  }

  /** Connects in plain text, on first use. */
  public static WordLadderClient connect(String address) {
    return connect(address, InsecureChannelCredentials.create());
  }

  /** Connects with credentials such as {@link io.grpc.TlsChannelCredentials#create()}. */
  public static WordLadderClient connect(String address, ChannelCredentials credentials) {
    return of(
        Grpc.newChannelBuilder(address, credentials)
            // A ladder is never split across messages, so one may pass gRPC's default of 4 MiB.
            .maxInboundMessageSize(Integer.MAX_VALUE)
            // A connection that goes silent during a call is given up.
            .keepAliveTime(30, TimeUnit.SECONDS)
            .keepAliveTimeout(20, TimeUnit.SECONDS)
            .defaultLoadBalancingPolicy("round_robin")
            .build());
  }

  /** Takes over a channel, which {@link #close()} shuts down. */
  public static WordLadderClient of(ManagedChannel channel) {
    return new WordLadderClient(new Connection(channel, null, DEFAULT_RETRIES, null));
  }

  /** A client on the same channel that sends {@code authorization: Bearer TOKEN}. */
  public WordLadderClient withToken(String token) {
    return new WordLadderClient(
        new Connection(connection.channel(), token, connection.retries(), connection.timeout()));
  }

  /** A client on the same channel that allows this many failed tries in a row; 7 by default. */
  public WordLadderClient withRetries(int retries) {
    return new WordLadderClient(
        new Connection(connection.channel(), connection.token(), retries, connection.timeout()));
  }

  /** A client on the same channel that gives each call or stream this long, for all its tries. */
  public WordLadderClient withTimeout(Duration timeout) {
    return new WordLadderClient(
        new Connection(connection.channel(), connection.token(), connection.retries(), timeout));
  }

  /** Every shortest ladder, or every one of a shape. It makes no call until they are read. */
  public Ladders allLadders(AllLaddersRequest request) {
    return new Ladders(this, connection, request);
  }

  /** An answer for each of any number of pairs, in order. The request's own ends are not used. */
  public Stream<PairAnswer> batchLength(Stream<Pair> pairs, BatchLengthRequest request) {
    var retries = connection.newRetries();
    var cutter = new Pairs(connection, retries, pairs.iterator(), request);
    return Batches.stream(retries, cutter::nextBatch).onClose(pairs::close);
  }

  /** The exact number of ladders. */
  public Summary count(CountRequest request) {
    var answer = connection.unary(WordLadderServiceGrpc.getCountMethod(), request);
    var count = new BigInteger(answer.getCount());
    return new Summary(count, answer.getLength(), answer.getOutcome(), answer.getDictionary());
  }

  /** Distinct ladders drawn evenly, and an estimate of a count that may be out of reach. */
  public SampleResponse sample(SampleRequest request) {
    return connection.unary(WordLadderServiceGrpc.getSampleMethod(), request);
  }

  /** The words in a shortest ladder, or 0. */
  public LengthResponse length(LengthRequest request) {
    return connection.unary(WordLadderServiceGrpc.getLengthMethod(), request);
  }

  /** The length, the count and the best ladder. */
  public SolveResponse solve(SolveRequest request) {
    return connection.unary(WordLadderServiceGrpc.getSolveMethod(), request);
  }

  /**
   * The legal moves from a word, best first if an end word is given. The response also has the word
   * in its normal form, whether it is listed, and if it is not, up to three suggestions for what
   * was meant.
   */
  public NeighborsResponse neighbors(NeighborsRequest request) {
    return connection.unary(WordLadderServiceGrpc.getNeighborsMethod(), request);
  }

  /** Whether a player's moves are legal, and if not, why. */
  public CheckLadderResponse checkLadder(CheckLadderRequest request) {
    return connection.unary(WordLadderServiceGrpc.getCheckLadderMethod(), request);
  }

  /** The links, components and hardest puzzle of a whole word list. */
  public SurveyResponse survey(SurveyRequest request) {
    return connection.unary(WordLadderServiceGrpc.getSurveyMethod(), request);
  }

  /** The peaks of a scored list, highest first. */
  public Stream<PeaksResponse.Peak> peaks(PeaksRequest request) {
    var method = WordLadderServiceGrpc.getPeaksMethod();
    return connection.stream(method, request, PeaksResponse::getPeaksList);
  }

  /** The likeliest ladders of a random uphill walk, and its visits to words. */
  public ClimbResponse climb(ClimbRequest request) {
    var whole = ClimbResponse.newBuilder();
    var method = WordLadderServiceGrpc.getClimbMethod();
    connection.stream(method, request, List::of).forEach(whole::mergeFrom);
    return whole.build();
  }

  /** The word list and word scores in the text of a word file, and notes to show. */
  public ReadWordsResponse readWords(ReadWordsRequest request) {
    var whole = ReadWordsResponse.newBuilder();
    var method = WordLadderServiceGrpc.getReadWordsMethod();
    connection.stream(method, request, List::of).forEach(whole::mergeFrom);
    return whole.build();
  }

  /** One day of the server's calendar. */
  public DailyPuzzleResponse dailyPuzzle(DailyPuzzleRequest request) {
    return connection.unary(WordLadderServiceGrpc.getDailyPuzzleMethod(), request);
  }

  /** The dictionaries that the server holds. */
  public ListDictionariesResponse listDictionaries() {
    var request = ListDictionariesRequest.getDefaultInstance();
    return connection.unary(WordLadderServiceGrpc.getListDictionariesMethod(), request);
  }

  /** The words on the ladders, each with its parents. */
  public Stream<LadderGraphResponse.Node> ladderGraph(LadderGraphRequest request) {
    var method = WordLadderServiceGrpc.getLadderGraphMethod();
    return connection.stream(method, request, LadderGraphResponse::getNodesList);
  }

  /** Every word that can reach the end word, nearest first. */
  public Stream<WordDistance> distances(DistancesRequest request) {
    var method = WordLadderServiceGrpc.getDistancesMethod();
    return connection.stream(method, request, DistancesResponse::getWordsList);
  }

  /** Solvable puzzles, in an order that the seed fixes. */
  public Stream<GeneratePuzzlesResponse> generatePuzzles(GeneratePuzzlesRequest request) {
    var method = WordLadderServiceGrpc.getGeneratePuzzlesMethod();
    return connection.stream(method, request, List::of);
  }

  /** Ends the channel, and any calls on it. */
  @Override
  public void close() {
    connection.channel().shutdownNow();
  }
}
