"""Servers and a balancer, all on loopback."""

import contextlib
import itertools
import os
import re
import shutil
import signal
import socket
import subprocess
import tempfile
import time
import urllib.request
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BINARY = Path(os.environ.get("WORD_LADDER_BINARY", ROOT / "target/release/word-ladder"))


def run(*command, **options):
    done = subprocess.run(command, text=True, capture_output=True, timeout=1500, **options)
    assert done.returncode == 0, f"{command}\n{done.stdout[-2000:]}\n{done.stderr[-4000:]}"
    return done


def wait_until(holds, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := holds()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.02)
    return result


def cube(letters):
    """All a/b strings: there are letters! ladders from the first to the last."""
    return ["".join(word) for word in itertools.product("ab", repeat=letters)]


def cube_ladders(letters):
    """Those ladders in the contract's order, worked out without the server."""
    for order in itertools.permutations(range(letters)):
        word, ladder = ["b"] * letters, ["b" * letters]
        for position in order:
            word[position] = "a"
            ladder.append("".join(word))
        yield ladder[::-1]


class Server(contextlib.AbstractContextManager):
    def __init__(self, *flags, command=(BINARY, "serve", "--listen=127.0.0.1:0"), **options):
        self.file = tempfile.TemporaryFile()  # noqa: SIM115
        self.process = subprocess.Popen([*command, *flags], stderr=self.file, **options)
        self.address = self.logged(r"listening on (\S+)\n")

    def logged(self, pattern):
        def find():
            log = os.pread(self.file.fileno(), 1 << 20, 0).decode()
            assert self.process.poll() is None, log
            return re.search(pattern, log)

        return wait_until(find, seconds=600)[1]

    def metrics(self):
        return urllib.request.urlopen(self.logged(r"metrics at (\S+)")).read().decode()

    def metric(self, name, label):
        """The sum of the series of `name` that have a label of this value."""
        series = re.findall(rf'^{name}{{.*="{label}".* (\d+)$', self.metrics(), re.MULTILINE)
        return sum(map(int, series))

    def freeze(self):
        self.process.send_signal(signal.SIGSTOP)
        # Its other threads go on answering until one has taken the signal.
        os.waitpid(self.process.pid, os.WUNTRACED)

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.file.close()


@contextlib.contextmanager
def balancer(*replicas, log=None, config="nginx.conf"):
    """A shipped `config`, with only its two files of addresses written anew.

    Its errors go to the open file `log`, if there is one.
    """
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        folder.chmod(0o755)
        shutil.copytree(ROOT / "deploy/nginx", folder, dirs_exist_ok=True)
        with socket.create_server(("127.0.0.1", 0)) as free:
            address = f"127.0.0.1:{free.getsockname()[1]}"
        listen = folder / "listen.conf"
        listen.write_text(listen.read_text().replace("50051", address))
        servers = folder / "replicas.conf"
        line = servers.read_text()
        servers.write_text("".join(line.replace("replica:50051", r.address) for r in replicas))
        # Some builds default to a group that Debian lacks.
        settings = "user daemon;"
        # The image has this module built in.
        for module in (
            Path(shutil.which("nginx")).parents[1].glob("lib/nginx/*/ngx_stream_module.so")
        ):
            settings += f"load_module {module};"
        flags = ["-e", "stderr", "-g", settings, "-p", folder, "-c", folder / config]
        nginx = subprocess.Popen(["nginx", *flags], stderr=log)
        try:
            wait_until(lambda: (folder / "nginx.pid").exists() or nginx.poll() is not None)
            assert nginx.poll() is None, "nginx did not start; it must be 1.25 or later"
            yield address
        finally:
            nginx.terminate()
            nginx.wait()
