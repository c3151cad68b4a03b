package wordladder;

import com.google.rpc.ErrorInfo;
import io.grpc.Metadata;
import io.grpc.Status;

/** Refuses a server that is too old for this package. */
final class Revision {
  // From this revision of the contract on, a server refuses a request field that it does not know.
  // An older one would ignore the field, and so answer another question.
  private static final int NEEDED = 4;
  private static final Metadata.Key<String> HEADER =
      Metadata.Key.of("wordladder-revision", Metadata.ASCII_STRING_MARSHALLER);

  private Revision() {}

  static void check(Metadata headers) {
    String given = headers == null ? null : headers.get(HEADER);
    int revision = given == null ? 1 : Integer.parseInt(given);
    if (revision < NEEDED) {
      var message = "the server has revision %s, and this client needs %s; upgrade the server";
      var info =
          ErrorInfo.newBuilder()
              .setReason("SERVER_TOO_OLD")
              .putMetadata("revision", String.valueOf(revision))
              .putMetadata("needed", String.valueOf(NEEDED))
              .build();
      throw new WordLadderException(
          Status.Code.UNIMPLEMENTED, message.formatted(revision, NEEDED), info, "", null, null);
    }
  }
}
