package wordladder;

import com.google.protobuf.Any;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.rpc.ErrorInfo;
import com.google.rpc.RetryInfo;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.grpc.protobuf.StatusProto;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;

/** A failed call. */
public final class WordLadderException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final Status.Code code;
  private final ErrorInfo info;
  private final Duration retryDelay;

  WordLadderException(Status.Code code, String message, Throwable cause) {
    this(code, message, ErrorInfo.getDefaultInstance(), null, cause);
  }

  WordLadderException(
      Status.Code code, String message, ErrorInfo info, Duration retryDelay, Throwable cause) {
    super(message, cause);
    this.code = code;
    this.info = info;
    this.retryDelay = retryDelay;
  }

  static WordLadderException of(StatusRuntimeException failure) {
    var info = ErrorInfo.getDefaultInstance();
    Duration retryDelay = null;
    var status = StatusProto.fromStatusAndTrailers(failure.getStatus(), failure.getTrailers());
    for (Any detail : status.getDetailsList()) {
      try {
        if (detail.is(ErrorInfo.class)) {
          info = detail.unpack(ErrorInfo.class);
        } else if (detail.is(RetryInfo.class)) {
          var delay = detail.unpack(RetryInfo.class).getRetryDelay();
          retryDelay = Duration.ofSeconds(delay.getSeconds(), delay.getNanos());
        }
      } catch (InvalidProtocolBufferException malformed) {
        failure.addSuppressed(malformed);
      }
    }
    var code = failure.getStatus().getCode();
    return new WordLadderException(code, failure.getMessage(), info, retryDelay, failure);
  }

  WordLadderException withField(String field, String message) {
    var changed = info.toBuilder().putMetadata("field", field).build();
    return new WordLadderException(code, message, changed, retryDelay, getCause());
  }

  /** The gRPC status code. */
  public Status.Code code() {
    return code;
  }

  /** Such as "LENGTH_MISMATCH"; empty if the connection failed. */
  public String reason() {
    return info.getReason();
  }

  /** The request field at fault, or an empty string. */
  public String field() {
    return info.getMetadataOrDefault("field", "");
  }

  /** More about the cause, such as the {@code flag} of a limit. */
  public Map<String, String> metadata() {
    return info.getMetadataMap();
  }

  /** The wait that the server asks for before another try. */
  public Optional<Duration> retryDelay() {
    return Optional.ofNullable(retryDelay);
  }
}
