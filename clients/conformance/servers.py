"""The servers that cases ask for, and the files that those read."""

import contextlib
import os
import re
import socket
import subprocess
import tempfile
import urllib.request
from pathlib import Path

import grpc
from graphs import GRAPHS
from harness import BINARY, Server, run
from wordladder.v1.word_ladder_pb2_grpc import WordLadderServiceStub

DISGUISE = """
daemon off;
master_process off;
pid nginx.pid;
events {{}}
http {{
    access_log off;
    client_max_body_size 0;
    client_body_temp_path body;
    proxy_temp_path proxy;
    fastcgi_temp_path fastcgi;
    uwsgi_temp_path uwsgi;
    scgi_temp_path scgi;
    server {{
        listen {address};
        http2 on;
        location / {{
            grpc_pass grpc://{server};
            grpc_hide_header wordladder-revision;
            add_header wordladder-revision "{revision}" always;
        }}
    }}
}}
"""


class WatchedServer(Server):
    """A server whose metrics the suite reads."""

    def __init__(self, *flags):
        command = [BINARY, "serve", "--listen=127.0.0.1:0", "--metrics-listen=127.0.0.1:0"]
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


class DisguisedServer(WatchedServer):
    """A server behind an nginx that changes its revision header, or drops it if that is ""."""

    def __init__(self, revision, *flags):
        super().__init__(*flags)
        self.folder = tempfile.TemporaryDirectory()
        # nginx inherits a socket that already listens, so there is no start to wait for.
        with socket.create_server(("127.0.0.1", 0)) as listener:
            server, self.address = self.address, f"127.0.0.1:{listener.getsockname()[1]}"
            config = Path(self.folder.name, "nginx.conf")
            config.write_text(
                DISGUISE.format(address=self.address, server=server, revision=revision)
            )
            # Some builds default to a group that Debian lacks.
            command = ["nginx", "-e", "stderr", "-g", "user daemon;", "-p", config.parent]
            self.nginx = subprocess.Popen(
                [*command, "-c", config],
                env=os.environ | {"NGINX": f"{listener.fileno()};"},
                pass_fds=[listener.fileno()],
            )

    def __exit__(self, *_):
        self.nginx.kill()
        self.nginx.wait()
        self.folder.cleanup()
        super().__exit__()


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
        """One server for each spec, kept for every case that does not kill it."""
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
        if "revision" in spec:
            return DisguisedServer(spec["revision"], *flags)
        return WatchedServer(*flags)


def write_certificates(folder):
    signed = "-CA ca.pem -CAkey ca.key -addext basicConstraints=CA:FALSE"
    signed += " -addext subjectAltName=IP:127.0.0.1"
    for name, more in [("ca", ""), ("other", ""), ("leaf", signed)]:
        command = "openssl req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256"
        command += f" -subj /CN={name} -keyout {name}.key -out {name}.pem {more}"
        run(*command.split(), cwd=folder)
