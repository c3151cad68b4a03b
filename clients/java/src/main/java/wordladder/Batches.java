package wordladder;

import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Spliterators;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/** Joins batches into a lazy stream. When that fails, ends or is closed, the call is cancelled. */
final class Batches<T> extends Spliterators.AbstractSpliterator<T> {
  private final Retries operation;
  private final Supplier<List<T>> nextBatch;
  private Iterator<T> batch = Collections.emptyIterator();

  private Batches(Retries operation, Supplier<List<T>> nextBatch) {
    super(Long.MAX_VALUE, ORDERED | NONNULL);
    this.operation = operation;
    this.nextBatch = nextBatch;
  }

  /** Reads from {@code nextBatch} until that gives null. */
  static <T> Stream<T> stream(Retries operation, Supplier<List<T>> nextBatch) {
    return StreamSupport.stream(new Batches<>(operation, nextBatch), false)
        .onClose(operation::close);
  }

  @Override
  public boolean tryAdvance(Consumer<? super T> action) {
    while (batch != null && !batch.hasNext()) {
      List<T> next = null;
      try {
        next = nextBatch.get();
        batch = next == null ? null : next.iterator();
      } finally {
        if (next == null) {
          operation.close();
        }
      }
    }
    if (batch == null) {
      return false;
    }
    action.accept(batch.next());
    return true;
  }
}
