"""Refuses a server that is too old for this package."""

import grpc

from ._errors import Headers, WordLadderError

# From this revision of the contract on, a server refuses a request field that it does not know.
# An older one would ignore the field, and so answer another question.
_NEEDED = 4


def check_revision(headers: Headers) -> None:
    revision = int(headers.get("wordladder-revision", 1))
    if revision < _NEEDED:
        message = f"the server has revision {revision}, and this client needs {_NEEDED}"
        raise WordLadderError(
            grpc.StatusCode.UNIMPLEMENTED,
            f"{message}; upgrade the server",
            "SERVER_TOO_OLD",
            {"revision": str(revision), "needed": str(_NEEDED)},
        )
