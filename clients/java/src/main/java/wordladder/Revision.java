package wordladder;

import com.google.protobuf.Message;
import com.google.rpc.ErrorInfo;
import io.grpc.Metadata;
import io.grpc.Status;
import wordladder.v1.WordLadderProto;

/** Refuses what a server is too old for, which it would otherwise ignore. */
final class Revision {
  private static final Metadata.Key<String> HEADER =
      Metadata.Key.of("wordladder-revision", Metadata.ASCII_STRING_MARSHALLER);

  private Revision() {}

  static void check(Message request, Metadata headers) {
    String given = headers == null ? null : headers.get(HEADER);
    int revision = given == null ? 1 : Integer.parseInt(given);
    var kind = request.getDescriptorForType();
    int needed = kind.getOptions().getExtension(WordLadderProto.callSince);
    require(kind.getName().replaceFirst("Request$", ""), needed, revision);
    checkFields(request, "", revision);
  }

  private static void checkFields(Message message, String prefix, int revision) {
    for (var entry : message.getAllFields().entrySet()) {
      var name = prefix + entry.getKey().getName();
      var options = entry.getKey().getOptions();
      if (entry.getValue() instanceof Message inner) {
        checkFields(inner, name + ".", revision);
      } else if (!options.getExtension(WordLadderProto.mayBeIgnored)) {
        require(name, options.getExtension(WordLadderProto.since), revision);
      }
    }
  }

  private static void require(String part, int needed, int revision) {
    if (needed > revision) {
      var text = " needs a server of revision " + needed + ", and this one has revision ";
      var info = ErrorInfo.newBuilder().setReason("SERVER_TOO_OLD").putMetadata("field", part);
      throw new WordLadderException(
          Status.Code.UNIMPLEMENTED, part + text + revision, info.build(), null, null);
    }
  }
}
