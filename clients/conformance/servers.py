"""The servers that cases ask for, and the files that those read."""

import contextlib
import os
import re
import urllib.request

import grpc
import pytest
from graphs import GRAPHS
from harness import BINARY, Server, run
from wordladder.v1.word_ladder_pb2_grpc import WordLadderServiceStub


def released_binary(revision):
    name = f"WORD_LADDER_REVISION_{revision}_BINARY"
    return os.environ.get(name) or pytest.skip(f"{name} names no server")


class WatchedServer(Server):
    def __init__(self, binary, *flags):
        command = [binary, "serve", "--listen=127.0.0.1:0", "--metrics-listen=127.0.0.1:0"]
        super().__init__("--distance-index-bytes=0", *flags, command=command)
        self.stub = WordLadderServiceStub(grpc.insecure_channel(self.address))

    def metric(self, pattern):
        with urllib.request.urlopen(self.logged(r"metrics at (\S+)\n")) as page:
            values = re.findall(rf"^{pattern}.* (\d+)$", page.read().decode(), re.MULTILINE)
        return sum(map(int, values))

    def open_streams(self):
        return self.metric("word_ladder_open_streams")

    def refusals(self):
        return self.metric(r'grpc_server_handled_total.*"(?i:resource_?exhausted)"')


class Servers(contextlib.ExitStack):
    def __init__(self, folder):
        super().__init__()
        self.folder = folder
        self.started = {}
        for name, graph in GRAPHS.items():
            self.write_words("all", name, graph.words)
            self.write_words(name, name, graph.words)
        self.write_words("changed", "cube8", [*GRAPHS["cube8"].words, "c"])
        write_certificates(folder)

    def write_words(self, folder, name, words):
        (self.folder / folder).mkdir(exist_ok=True)
        (self.folder / folder / f"{name}.txt").write_text("\n".join(words))

    def shared(self, spec, origin=None):
        """For cases that leave it running."""
        key = repr([spec, origin])
        if key not in self.started:
            self.started[key] = self.enter_context(self.new(spec, origin))
        return self.started[key]

    def new(self, spec, origin=None):
        flags = [
            *spec.get("flags", []),
            f"--dictionaries={self.folder / spec.get('folder', 'all')}",
        ]
        if origin:
            flags += ["--allow-origin", origin]
        if "token" in spec:
            (self.folder / "tokens").write_text(spec["token"])
            flags += ["--token-file", self.folder / "tokens"]
        if "tls" in spec:
            flags += ["--tls-cert", self.folder / "leaf.pem", "--tls-key", self.folder / "leaf.key"]
        if spec.get("tls") == "mutual":
            flags += ["--tls-client-ca", self.folder / "ca.pem"]
        binary = released_binary(spec["released"]) if spec.get("released") else BINARY
        return WatchedServer(binary, *flags)


def write_certificates(folder):
    signed = "-CA ca.pem -CAkey ca.key -addext basicConstraints=CA:FALSE"
    signed += " -addext subjectAltName=IP:127.0.0.1"
    for name, more in [("ca", ""), ("other", ""), ("leaf", signed)]:
        command = "openssl req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256"
        command += f" -subj /CN={name} -keyout {name}.key -out {name}.pem {more}"
        run(*command.split(), cwd=folder)
