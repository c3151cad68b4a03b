"""Where things are, and running a program."""

import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path
from shutil import which

ROOT = Path(__file__).resolve().parents[1]
COMMAND = "word-ladder.exe" if sys.platform == "win32" else "word-ladder"


def run(*command: str | Path, cwd: Path = ROOT, env: Mapping[str, str] | None = None) -> str:
    """Returns what it printed, or ends the script if it fails."""
    name, *arguments = map(str, command)
    print("+", name, *arguments, file=sys.stderr, flush=True)
    # Windows finds npm.cmd and its like only by their whole names.
    program = which(name, path=env["PATH"] if env else None)
    if program is None:
        raise SystemExit(f"{name} is not on the path; install it")
    done = subprocess.run(
        [program, *arguments], cwd=cwd, env=env, stdout=subprocess.PIPE, encoding="utf-8"
    )
    if done.returncode != 0:
        raise SystemExit(f"{done.stdout}{name} failed with exit code {done.returncode}")
    return done.stdout


def make_venv(folder: Path) -> Path:
    """Returns the folder of its programs."""
    run(sys.executable, "-m", "venv", folder)
    return folder / ("Scripts" if sys.platform == "win32" else "bin")
