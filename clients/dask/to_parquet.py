"""Writes every shortest ladder between two words to Parquet files, on a Dask cluster.

The count gives the size of the answer, and each task streams its own range of it by offset
and limit. The tasks share nothing, so any replica can serve any of them. The client resumes
a broken range, with back-off. In order of name, the files hold the ladders in order.
"""

import argparse
import logging
import sys
from dataclasses import dataclass
from pathlib import Path

import distributed
import pyarrow.parquet
from wordladder import Client, WordLadderError

MAX_FILES = 100_000
# The pauses double up to 5 s, so these wait about a minute for a replica.
RETRIES = 16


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
    """Writes one file, which takes its name only once it is whole."""
    logging.basicConfig(format="%(name)s: %(message)s")
    logging.getLogger("wordladder").setLevel(logging.INFO)
    unfinished = part.path.with_name(f".{part.path.name}")
    with Client(part.address, retries=RETRIES) as client:
        batches = client.all_ladders(
            part.begin, part.end, dictionary=part.pin, offset=part.offset, limit=part.limit
        ).arrow_batches()
        first = next(batches)
        with pyarrow.parquet.ParquetWriter(unfinished, first.schema) as writer:
            writer.write_batch(first)
            for batch in batches:
                writer.write_batch(batch)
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

    with Client(args.address) as client:
        summary = client.count(args.begin, args.end, dictionary=args.dictionary, timeout=60)
    count = summary.count
    if count > MAX_FILES * size:
        parser.error(f"the ladders would take over {MAX_FILES} files")
    paths = {start: folder / f"part-{start // size:05}.parquet" for start in range(0, count, size)}
    ranges = [
        Range(args.address, summary.pin, args.begin, args.end, start, size, path)
        for start, path in paths.items()
    ]

    folder.mkdir(parents=True, exist_ok=True)
    local = {} if args.scheduler else {"dashboard_address": None, "threads_per_worker": 1}
    with distributed.Client(args.scheduler, **local) as cluster:
        cluster.gather(cluster.map(write_range, ranges, pure=False))
    print(f"{count} ladders in {len(ranges)} files")


if __name__ == "__main__":
    try:
        main()
    except WordLadderError as error:
        sys.exit(f"error: {error}")
