package wordladder;

import io.grpc.CallOptions;
import io.grpc.ClientInterceptors;
import io.grpc.Context;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.grpc.Status.Code;
import io.grpc.StatusRuntimeException;
import io.grpc.stub.ClientCalls;
import io.grpc.stub.MetadataUtils;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** The responses to one request, over all its tries. */
final class Responses<Q, R> {
  private static final Metadata.Key<String> PIN =
      Metadata.Key.of("wordladder-dictionary", Metadata.ASCII_STRING_MARSHALLER);

  private final Connection connection;
  private final MethodDescriptor<Q, R> method;
  private final Retries retries;
  private final Supplier<Q> remainder;
  private final Consumer<String> pin;
  private final AtomicReference<Metadata> headers = new AtomicReference<>();
  private Iterator<R> call;
  private boolean hasBegun;

  /** For a call that is tried again only until its first response. */
  Responses(Connection connection, MethodDescriptor<Q, R> method, Retries retries, Q request) {
    this(connection, method, retries, () -> request, null);
  }

  /**
   * For a stream that resumes. {@code remainder} makes each try's request, for what has not yet
   * arrived, and {@code pin} is told the exact dictionary that answers.
   */
  Responses(
      Connection connection,
      MethodDescriptor<Q, R> method,
      Retries retries,
      Supplier<Q> remainder,
      Consumer<String> pin) {
    this.connection = connection;
    this.method = method;
    this.retries = retries;
    this.remainder = remainder;
    this.pin = pin;
  }

  /** The next response, or null at the end. */
  R next() {
    while (true) {
      try {
        return receive();
      } catch (StatusRuntimeException failure) {
        call = null;
        var error = WordLadderException.of(failure);
        // A server that is too old may fail a good request with these, so its age is reported.
        if (error.code() == Code.UNIMPLEMENTED || error.code() == Code.INVALID_ARGUMENT) {
          Revision.check(headers.get() == null ? failure.getTrailers() : headers.get());
        }
        if (hasBegun && pin == null || connection.channel().isShutdown()) {
          throw error;
        }
        retries.pauseAfter(error);
        // Left to wait before it reconnects, the channel would use up the retries.
        connection.channel().resetConnectBackoff();
      }
    }
  }

  private R receive() {
    if (call == null) {
      call = start();
    }
    final R response = call.hasNext() ? call.next() : null;
    Revision.check(headers.get());
    if (pin != null && headers.get() != null && headers.get().containsKey(PIN)) {
      pin.accept(headers.get().get(PIN));
    }
    hasBegun = true;
    retries.madeProgress();
    return response;
  }

  private Iterator<R> start() {
    Q request = remainder.get();
    var channel =
        ClientInterceptors.intercept(
            connection.channel(),
            MetadataUtils.newAttachHeadersInterceptor(connection.headers()),
            MetadataUtils.newCaptureMetadataInterceptor(headers, new AtomicReference<>()));
    var options = CallOptions.DEFAULT.withDeadline(retries.deadline);
    Context outer = retries.context.attach();
    try {
      return method.getType().serverSendsOneMessage()
          ? List.of(ClientCalls.blockingUnaryCall(channel, method, options, request)).iterator()
          : ClientCalls.blockingServerStreamingCall(channel.newCall(method, options), request);
    } finally {
      retries.context.detach(outer);
    }
  }
}
