package wordladder;

import com.google.gson.Gson;
import com.google.protobuf.Any;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.rpc.BadRequest;
import com.google.rpc.ErrorInfo;
import com.google.rpc.RetryInfo;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.grpc.protobuf.StatusProto;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A failed call. */
public final class WordLadderException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final Status.Code code;
  private final ErrorInfo info;
  private final String description;
  private final Duration retryDelay;

  WordLadderException(Status.Code code, String message, Throwable cause) {
    this(code, message, ErrorInfo.getDefaultInstance(), "", null, cause);
  }

  WordLadderException(
      Status.Code code,
      String message,
      ErrorInfo info,
      String description,
      Duration retryDelay,
      Throwable cause) {
    super(message, cause);
    this.code = code;
    this.info = info;
    this.description = description;
    this.retryDelay = retryDelay;
  }

  static WordLadderException of(StatusRuntimeException failure) {
    var info = ErrorInfo.getDefaultInstance();
    var description = "";
    Duration retryDelay = null;
    var status = StatusProto.fromStatusAndTrailers(failure.getStatus(), failure.getTrailers());
    for (Any detail : status.getDetailsList()) {
      try {
        if (detail.is(ErrorInfo.class)) {
          info = detail.unpack(ErrorInfo.class);
        } else if (detail.is(BadRequest.class)) {
          var violations = detail.unpack(BadRequest.class).getFieldViolationsList();
          description = violations.isEmpty() ? "" : violations.get(0).getDescription();
        } else if (detail.is(RetryInfo.class)) {
          var delay = detail.unpack(RetryInfo.class).getRetryDelay();
          retryDelay = Duration.ofSeconds(delay.getSeconds(), delay.getNanos());
        }
      } catch (InvalidProtocolBufferException malformed) {
        failure.addSuppressed(malformed);
      }
    }
    var code = failure.getStatus().getCode();
    return new WordLadderException(
        code, failure.getMessage(), info, description, retryDelay, failure);
  }

  /** The same fault, at another index of a list in the request. */
  WordLadderException at(String list, long index) {
    var field = list + "[" + index + "]";
    var moved = info.toBuilder().putMetadata("field", field).putMetadata("index", "" + index);
    var advice = info.containsMetadata("see") ? "; see " + info.getMetadataOrThrow("see") : "";
    var message = code + ": " + field + ": " + description + advice;
    return new WordLadderException(
        code, message, moved.build(), description, retryDelay, getCause());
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

  /** For INVALID_ARGUMENT, what is wrong with the field, in words that do not name it. */
  public String description() {
    return description;
  }

  /** For "AMBIGUOUS_TEXT", the option of {@code readWords} that settles how to read the text. */
  public String option() {
    return info.getMetadataOrDefault("option", "");
  }

  /** The values that the {@link #option()} may take. */
  public List<String> choices() {
    return List.of(new Gson().fromJson(info.getMetadataOrDefault("choices", "[]"), String[].class));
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
