"""Writes every shortest ladder between two words to Parquet files, on a Dask cluster.

Count gives the size of the answer, and each task streams its own range of it by offset
and limit. The tasks share nothing, so any replica can serve any of them, and a range that
fails is simply run again. In order of name, the files hold the ladders in order.
"""

import argparse
import sys
from dataclasses import dataclass
from pathlib import Path

import pyarrow
import pyarrow.parquet
from distributed import Client
from wordladder.v1.word_ladder_pb2 import AllLaddersRequest, CountRequest
from wordladder.v1.word_ladder_pb2_grpc import WordLadderServiceStub

import grpc

RETRIES = 5
MAX_FILES = 100_000
ROW_GROUP = 100_000
SCHEMA = pyarrow.schema([("words", pyarrow.list_(pyarrow.string()))])


@dataclass(frozen=True)
class Range:
    address: str
    pin: str
    begin: str
    end: str
    offset: int
    limit: int
    path: Path


def write_range(part: Range) -> None:
    """Writes one file, which takes its name only once the stream has ended OK."""
    request = AllLaddersRequest(
        begin_word=part.begin,
        end_word=part.end,
        dictionary=part.pin,
        offset=str(part.offset),
        limit=part.limit,
        batch_size=1000,
    )
    unfinished = part.path.with_name(f".{part.path.name}")
    with (
        grpc.insecure_channel(part.address) as channel,
        pyarrow.parquet.ParquetWriter(unfinished, SCHEMA) as writer,
    ):
        rows: list[list[str]] = []
        try:
            for batch in WordLadderServiceStub(channel).AllLadders(request):
                rows.extend(ladder.words[:] for ladder in batch.ladders)
                if len(rows) >= ROW_GROUP:
                    writer.write_table(pyarrow.table([rows], schema=SCHEMA))
                    rows = []
        except grpc.RpcError as error:
            failure = f"the range at offset {part.offset} failed: {error.details()}"
            print(failure, file=sys.stderr, flush=True)
            # Dask must pickle the exception, which it cannot do with gRPC's.
            raise ConnectionError(failure) from None
        if rows:
            writer.write_table(pyarrow.table([rows], schema=SCHEMA))
    unfinished.rename(part.path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("begin")
    parser.add_argument("end")
    parser.add_argument("folder", type=Path, help="new or empty, and shared by the workers")
    parser.add_argument("--address", default="localhost:50052", help="the balancer")
    parser.add_argument("--dictionary", default="en")
    parser.add_argument("--scheduler", help="a Dask scheduler; by default, a local cluster")
    parser.add_argument("--ladders-per-file", type=int, default=1_000_000)
    args = parser.parse_args()
    folder: Path = args.folder.resolve()
    size: int = args.ladders_per_file
    if size < 1:
        parser.error("--ladders-per-file must be at least 1")
    if any(folder.glob("*")):
        parser.error(f"{folder} is not empty")

    with grpc.insecure_channel(args.address) as channel:
        request = CountRequest(begin_word=args.begin, end_word=args.end, dictionary=args.dictionary)
        answer = WordLadderServiceStub(channel).Count(request, timeout=60)
    count = int(answer.count)
    if count > MAX_FILES * size:
        parser.error(f"{count} ladders would take over {MAX_FILES} files")
    paths = {start: folder / f"part-{start // size:05}.parquet" for start in range(0, count, size)}
    ranges = [
        Range(args.address, answer.dictionary, args.begin, args.end, start, size, path)
        for start, path in paths.items()
    ]

    folder.mkdir(parents=True, exist_ok=True)
    local = {"dashboard_address": None, "threads_per_worker": 1}
    with Client(args.scheduler) if args.scheduler else Client(**local) as cluster:
        cluster.gather(cluster.map(write_range, ranges, retries=RETRIES, pure=False))
    print(f"{count} ladders in {len(ranges)} files")


if __name__ == "__main__":
    main()
