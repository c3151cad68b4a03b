package wordladder;

import com.google.protobuf.Message;
import com.google.rpc.ErrorInfo;
import io.grpc.Metadata;
import io.grpc.Status;
import wordladder.v1.AllLaddersRequest;
import wordladder.v1.BatchLengthRequest;
import wordladder.v1.GeneratePuzzlesRequest;
import wordladder.v1.Rules;
import wordladder.v1.SolveRequest;

/** Refuses what a server of revision 1 lacks, which it would otherwise ignore. */
final class Revision {
  private static final Metadata.Key<String> HEADER =
      Metadata.Key.of("wordladder-revision", Metadata.ASCII_STRING_MARSHALLER);

  private Revision() {}

  static void check(Message request, Metadata headers) {
    String revision = headers == null ? null : headers.get(HEADER);
    String part = revision != null && Integer.parseInt(revision) >= 2 ? null : newerPart(request);
    if (part != null) {
      var message = part + " needs a server of revision 2, and this one has revision 1";
      var info = ErrorInfo.newBuilder().setReason("SERVER_TOO_OLD").putMetadata("field", part);
      throw new WordLadderException(Status.Code.UNIMPLEMENTED, message, info.build(), null, null);
    }
  }

  private static String newerPart(Message request) {
    if (request instanceof SolveRequest) {
      return "Solve";
    } else if (request instanceof BatchLengthRequest) {
      return "BatchLength";
    } else if (request instanceof AllLaddersRequest all && all.hasShuffleSeed()) {
      return "shuffle_seed";
    } else if (request instanceof GeneratePuzzlesRequest puzzles && puzzles.hasMinSolutionScore()) {
      return "min_solution_score";
    } else if (request instanceof GeneratePuzzlesRequest puzzles
        && puzzles.getAvoidEndsCount() > 0) {
      return "avoid_ends";
    }
    var rules = request.getDescriptorForType().findFieldByName("rules");
    boolean addsOrDrops = rules != null && ((Rules) request.getField(rules)).getAddOrDrop();
    return addsOrDrops ? "rules.add_or_drop" : null;
  }
}
