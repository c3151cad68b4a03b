"""Prints the length of a shortest ladder, then every shortest ladder.

Usage: client.py [ADDRESS DICTIONARY BEGIN END]
"""

import sys
import time
from collections.abc import Iterator

from wordladder.v1.word_ladder_pb2 import AllLaddersRequest, LengthRequest
from wordladder.v1.word_ladder_pb2_grpc import WordLadderServiceStub

import grpc

MAX_RETRIES = 8
# A proxy reports a replica that was lost in mid-stream as INTERNAL.
BROKEN = {grpc.StatusCode.UNAVAILABLE, grpc.StatusCode.INTERNAL}


def all_ladders(
    stub: WordLadderServiceStub, dictionary: str, begin: str, end: str
) -> Iterator[list[str]]:
    """Yields each ladder exactly once, resuming if the connection breaks."""
    received = failures = 0
    while True:
        request = AllLaddersRequest(
            begin_word=begin,
            end_word=end,
            dictionary=dictionary,
            offset=str(received),
            batch_size=1000,
        )
        try:
            for batch in stub.AllLadders(request):
                failures = 0
                for ladder in batch.ladders:
                    received += 1
                    yield ladder.words[:]
            return
        except grpc.RpcError as error:
            if error.code() not in BROKEN or failures == MAX_RETRIES:
                raise
            print(f"resuming at offset {received}", file=sys.stderr)
            time.sleep(0.1 * 2**failures)
            failures += 1


def main(address: str, dictionary: str, begin: str, end: str) -> None:
    with grpc.insecure_channel(address) as channel:
        stub = WordLadderServiceStub(channel)
        request = LengthRequest(begin_word=begin, end_word=end, dictionary=dictionary)
        answer = stub.Length(request, timeout=10)
        print("length", answer.length)
        # The answer's dictionary is a pin, so a resumed stream has the same words.
        for ladder in all_ladders(stub, answer.dictionary, begin, end):
            print(" ".join(ladder))


if __name__ == "__main__":
    main(*(sys.argv[1:] or ["localhost:50051", "en", "cold", "warm"]))
