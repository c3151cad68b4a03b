/** Like an array, but it may make each item only when that is asked for. */
export interface Batch<T> {
  length: number;
  item(index: number): T;
}

/** Yields the items of each batch. An async generator would cost several times more for each. */
export function flatten<T>(batches: AsyncGenerator<Batch<T>>): AsyncIterableIterator<T> {
  let batch: Batch<T> | undefined;
  let at = 0;
  let isDone = false;
  let refilling: Promise<void> | undefined;

  async function refill(): Promise<void> {
    try {
      const result = await batches.next();
      isDone ||= result.done === true;
      [batch, at] = [isDone ? undefined : result.value, 0];
    } finally {
      refilling = undefined;
    }
  }

  function next(): Promise<IteratorResult<T>> {
    if (batch && at < batch.length) {
      return Promise.resolve({ done: false, value: batch.item(at++) });
    }
    if (isDone) return Promise.resolve({ done: true, value: undefined });
    refilling ??= refill();
    return refilling.then(next);
  }

  return {
    next,
    async return() {
      [batch, isDone] = [undefined, true];
      await batches.return(undefined);
      return { done: true, value: undefined };
    },
    [Symbol.asyncIterator]() {
      return this;
    },
  };
}
