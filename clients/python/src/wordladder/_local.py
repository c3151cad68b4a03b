"""A private server, which lasts as long as its client and this process do."""

import json
import os
import secrets
import shutil
import subprocess
import sys
import time
import weakref
from collections.abc import Iterable, Iterator
from contextlib import suppress
from importlib import metadata
from pathlib import Path
from tempfile import mkdtemp
from typing import IO

from ._errors import warn

File = str | os.PathLike[str]

_COMMAND = "word-ladder"
_LISTENING = "listening on "
_POLL_SECONDS = 0.01

# A server stops when the last copy of its pipe closes, so a forked child must keep none.
_pipes: "weakref.WeakSet[IO[bytes]]" = weakref.WeakSet()


def _close_pipes() -> None:
    for pipe in _pipes:
        pipe.close()


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_close_pipes)


class LocalServer:
    """It listens on loopback, and wants a token, so that no other user of the machine can call."""

    def __init__(
        self, dictionaries: File | Iterable[File], catalog: File | None, flags: Iterable[str]
    ) -> None:
        if isinstance(flags, str):
            raise TypeError("flags takes a list, and not one string")
        command = [_find_command(), "serve", "--listen=127.0.0.1:0", "--log-format=json", *flags]
        self.token = secrets.token_urlsafe()
        self._folder = Path(mkdtemp(prefix="wordladder-"))
        started: list[subprocess.Popen[bytes]] = []
        self.stop = weakref.finalize(self, _stop, started, self._folder, os.getpid())
        try:
            (self._folder / "token").write_text(self.token)
            command += [f"--token-file={self._folder / 'token'}", *self._gather(dictionaries)]
            started.append(self._spawn(command + ([f"--catalog={catalog}"] if catalog else [])))
            self.address = self._await_address(started[0])
        except BaseException:
            self.stop()
            raise

    def _gather(self, dictionaries: File | Iterable[File]) -> Iterator[str]:
        """The server takes one folder, so loose files are copied into one."""
        given = [dictionaries] if isinstance(dictionaries, str | os.PathLike) else dictionaries
        paths = [Path(path) for path in given]
        if len(paths) == 1 and paths[0].is_dir():
            yield f"--dictionaries={paths[0]}"
        elif paths:
            (words := self._folder / "words").mkdir()
            for path in paths:
                if (words / path.name).exists():
                    raise ValueError(f"dictionaries has two files named {path.name}")
                shutil.copyfile(path, words / path.name)
            yield f"--dictionaries={words}"

    def _spawn(self, command: list[str]) -> "subprocess.Popen[bytes]":
        """The server stops when its stdin closes, which happens however this process ends."""
        env = {k: v for k, v in os.environ.items() if not k.startswith(("WORD_LADDER_", "OTEL_"))}
        env |= {"WORD_LADDER_STOP_AT_EOF": "true", "WORD_LADDER_DRAIN_TIMEOUT": "0s"}
        with (self._folder / "log").open("ab") as log:
            # In its own session, the server survives a Ctrl-C that interrupts a notebook's cell.
            process = subprocess.Popen(
                command,
                stdin=subprocess.PIPE,
                stdout=log,
                stderr=log,
                env=env,
                start_new_session=True,
            )
        _pipes.update(filter(None, [process.stdin]))
        return process

    def _await_address(self, process: "subprocess.Popen[bytes]") -> str:
        """Reads the log until the server listens, and repeats its warnings about word files."""
        while True:
            has_exited = process.poll() is not None
            entries = list(_entries((self._folder / "log").read_text("utf-8", "replace")))
            found = [text for _, text in entries if text.startswith(_LISTENING)]
            if found or has_exited:
                break
            time.sleep(_POLL_SECONDS)
        if not found:
            causes = "\n".join(text for level, text in entries if level != "INFO")
            raise RuntimeError(f"{_COMMAND} serve did not start: {causes}")
        for level, text in entries:
            if level == "WARN":
                warn(UserWarning(text))
        return found[0].removeprefix(_LISTENING)


def _entries(log: str) -> Iterator[tuple[str, str]]:
    """The level and text of each whole line. An error in the flags is not JSON."""
    for line in log.split("\n")[:-1]:
        try:
            entry = json.loads(line)
            yield entry["level"], entry.get("fields", entry)["message"]
        except (ValueError, KeyError, TypeError):
            yield "ERROR", line


def _find_command() -> str:
    """The command in this package's own wheel, or else the one on the path."""
    with suppress(metadata.PackageNotFoundError):
        for file in metadata.files("wordladder") or []:
            if file.stem == _COMMAND:
                return str(file.locate())
    if found := shutil.which(_COMMAND):
        return found
    advice = 'pip install "$CHECKOUT" has it, where "$CHECKOUT/clients/python" has not'
    raise FileNotFoundError(f"{_COMMAND} is not on the path; {advice}")


def _stop(started: "list[subprocess.Popen[bytes]]", folder: Path, owner: int) -> None:
    # A forked child has a copy of the client, but the server is its parent's.
    if os.getpid() != owner:
        return
    for process in started:
        process.kill()
        process.communicate()
    shutil.rmtree(folder, ignore_errors=True)
