package wordladder;

import io.grpc.ManagedChannel;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** A channel, and the settings of the calls on it. The token and the timeout may be null. */
record Connection(ManagedChannel channel, String token, int retries, Duration timeout) {
  private static final Metadata.Key<String> AUTHORIZATION =
      Metadata.Key.of("authorization", Metadata.ASCII_STRING_MARSHALLER);

  Metadata headers() {
    var headers = new Metadata();
    if (token != null) {
      headers.put(AUTHORIZATION, "Bearer " + token);
    }
    return headers;
  }

  Retries newRetries() {
    return new Retries(retries, timeout);
  }

  <Q, R> R unary(MethodDescriptor<Q, R> method, Q request) {
    try (var tries = newRetries()) {
      return new Responses<>(this, method, tries, request).next();
    }
  }

  <Q, R, T> Stream<T> stream(MethodDescriptor<Q, R> method, Q request, Function<R, List<T>> items) {
    var tries = newRetries();
    var responses = new Responses<>(this, method, tries, request);
    return Batches.stream(
        tries,
        () -> {
          R response = responses.next();
          return response == null ? null : items.apply(response);
        });
  }
}
