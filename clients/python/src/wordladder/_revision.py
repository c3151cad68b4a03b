"""Refuses what a server of revision 1 lacks, which it would otherwise ignore."""

from typing import Any

import grpc

from ._errors import Headers, WordLadderError
from .v1 import word_ladder_pb2 as pb


def _newer_part(request: Any) -> str | None:
    match request:
        case pb.SolveRequest():
            return "Solve"
        case pb.BatchLengthRequest():
            return "BatchLength"
        case pb.ListDictionariesRequest():
            return None
        case pb.AllLaddersRequest() if request.HasField("shuffle_seed"):
            return "shuffle_seed"
        case pb.GeneratePuzzlesRequest() if request.HasField("min_solution_score"):
            return "min_solution_score"
        case pb.GeneratePuzzlesRequest() if request.avoid_ends:
            return "avoid_ends"
    return "rules.add_or_drop" if request.rules.add_or_drop else None


def check_revision(request: Any, headers: Headers) -> None:
    if int(headers.get("wordladder-revision", 1)) < 2 and (part := _newer_part(request)):
        message = f"{part} needs a server of revision 2, and this one has revision 1"
        code = grpc.StatusCode.UNIMPLEMENTED
        raise WordLadderError(code, message, "SERVER_TOO_OLD", {"field": part})
