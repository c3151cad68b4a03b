package wordladder;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.grpc.Context;
import io.grpc.Deadline;
import io.grpc.Status.Code;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ThreadLocalRandom;

/** The tries and the time that one operation has left. Closing it cancels the operation. */
final class Retries implements AutoCloseable {
  private static final long FIRST_PAUSE_MS = 100;
  private static final long LONGEST_PAUSE_MS = 5000;
  // A stream that a proxy cut ends with one of these codes. Unlike the server's errors, it has no
  // reason.
  private static final Set<Code> CUT = Set.of(Code.INTERNAL, Code.UNKNOWN, Code.CANCELLED);

  final Context.CancellableContext context = Context.current().withCancellation();
  final Deadline deadline;
  private final CountDownLatch cancelled = new CountDownLatch(1);
  private final int allowed;
  private int failures;

  Retries(int allowed, Duration timeout) {
    this.allowed = allowed;
    Deadline own =
        timeout == null ? null : Deadline.after(MILLISECONDS.convert(timeout), MILLISECONDS);
    Deadline inherited = context.getDeadline();
    deadline = own == null ? inherited : inherited == null ? own : own.minimum(inherited);
    context.addListener(ignored -> cancelled.countDown(), Runnable::run);
  }

  void madeProgress() {
    failures = 0;
  }

  /** Waits until the next try. Throws if there is to be none. */
  void pauseAfter(WordLadderException error) {
    boolean wasCut = CUT.contains(error.code()) && error.reason().isEmpty();
    boolean mayPass = wasCut || error.code() == Code.UNAVAILABLE || error.retryDelay().isPresent();
    boolean isAbandoned = context.isCancelled() || Thread.currentThread().isInterrupted();
    if (!mayPass || failures >= allowed || isAbandoned && error.code() == Code.CANCELLED) {
      throw error;
    }
    long backOff = Math.min(FIRST_PAUSE_MS << Math.min(failures++, 16), LONGEST_PAUSE_MS);
    long pause = Math.max(backOff, error.retryDelay().orElse(Duration.ZERO).toMillis());
    pause += ThreadLocalRandom.current().nextLong(pause / 5);
    if (deadline != null && pause >= deadline.timeRemaining(MILLISECONDS)) {
      var message = "no time is left to try again after " + error.getMessage();
      throw new WordLadderException(Code.DEADLINE_EXCEEDED, message, error);
    }
    try {
      if (cancelled.await(pause, MILLISECONDS)) {
        throw new WordLadderException(Code.CANCELLED, "the call was cancelled", error);
      }
    } catch (InterruptedException interruption) {
      Thread.currentThread().interrupt();
      throw new WordLadderException(Code.CANCELLED, "the thread was interrupted", interruption);
    }
  }

  @Override
  public void close() {
    context.close();
  }
}
