import subprocess
import sys

import pyarrow.parquet
from harness import ROOT, balancer, cube_ladders
from relay import Relay


def export(folder, address, *flags):
    command = [sys.executable, ROOT / "clients/dask/to_parquet.py", "a" * 9, "b" * 9, folder]
    command += ["--address", address, *flags]
    return subprocess.run(command, text=True, capture_output=True, timeout=300)


def test_it_writes_every_ladder_once_though_a_replica_dies(servers, tmp_path):
    def kill():
        relay.target = None
        doomed.process.kill()

    with (
        servers.new({"folder": "cube9"}) as doomed,
        Relay(doomed.address, 300_000, 100, kill) as relay,
        balancer(relay, servers.shared({})) as address,
    ):
        done = export(tmp_path, address, "--dictionary=cube9", "--ladders-per-file=25000")
    assert done.stdout == "362880 ladders in 15 files\n", done.stderr
    assert "trying again in" in done.stderr
    table = pyarrow.parquet.read_table(tmp_path)
    columns = [column.cast("string").to_pylist() for column in table.columns]
    assert list(map(list, zip(*columns, strict=True))) == list(cube_ladders(9))


def test_it_reports_a_refusal_in_one_line(servers, tmp_path):
    done = export(tmp_path, servers.shared({}).address, "--dictionary=nothing")
    assert done.returncode == 1
    assert done.stderr.startswith("error: NOT_FOUND") and done.stderr.count("\n") == 1
