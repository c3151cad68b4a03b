#!/usr/bin/env python3
"""Makes the files of a release in target/release-files, and tries each. It publishes nothing."""

import argparse
import hashlib
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from common import ROOT
from packages import build_portable, build_server, install_tools
from trials import Trials
from version import agreed_version

OUT = ROOT / "target/release-files"


def write_checksums(folder: Path) -> None:
    """In the form that `sha256sum --check` reads."""
    files = sorted(folder.iterdir())
    lines = (f"{hashlib.sha256(file.read_bytes()).hexdigest()}  {file.name}\n" for file in files)
    (folder / "SHA256SUMS").write_bytes("".join(lines).encode())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tag", help="fail unless this is v and the version")
    parser.add_argument(
        "--server-only", action="store_true", help="make only this system's wheel and archive"
    )
    flags, version = parser.parse_args(), agreed_version()
    if flags.tag not in (None, f"v{version}"):
        raise SystemExit(f"the tag is {flags.tag}, but the files have version {version}")
    shutil.rmtree(OUT, ignore_errors=True)
    OUT.mkdir(parents=True)
    with TemporaryDirectory() as folder:
        work = Path(folder)
        tools = install_tools(work)
        # These take seconds, so a fault in them shows before the long build.
        if not flags.server_only:
            build_portable(version, work, OUT, tools)
        build_server(version, work, OUT, tools)
        Trials(version, work, OUT).all(has_portable=not flags.server_only)
    # Last, so that only files that have passed have checksums.
    write_checksums(OUT)
    print(*sorted(OUT.iterdir()), sep="\n")


if __name__ == "__main__":
    main()
