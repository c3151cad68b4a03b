import { isMessage, type Message } from "@bufbuild/protobuf";
import { Code } from "@connectrpc/connect";
import { WordLadderError } from "./errors.js";
import * as pb from "./wordladder/v1/word_ladder_pb.js";

export type Request = Message & { dictionary?: string; rules?: pb.Rules };

/** Refuses what a server of revision 1 lacks, which it would otherwise ignore. */
export function checkRevision(request: Request, headers: Headers): void {
  const field = newerPart(request);
  if (field && Number(headers.get("wordladder-revision") ?? 1) < 2) {
    const message = `${field} needs a server of revision 2, and this one has revision 1`;
    const details = { reason: "SERVER_TOO_OLD", metadata: { field } };
    throw new WordLadderError(Code.Unimplemented, message, details);
  }
}

function newerPart(request: Request): string | undefined {
  if (isMessage(request, pb.SolveRequestSchema)) return "Solve";
  if (isMessage(request, pb.BatchLengthRequestSchema)) return "BatchLength";
  if (isMessage(request, pb.AllLaddersRequestSchema) && request.shuffleSeed !== undefined) {
    return "shuffle_seed";
  }
  if (isMessage(request, pb.GeneratePuzzlesRequestSchema)) {
    if (request.minSolutionScore !== undefined) return "min_solution_score";
    if (request.avoidEnds.length > 0) return "avoid_ends";
  }
  return request.rules?.addOrDrop ? "rules.add_or_drop" : undefined;
}
