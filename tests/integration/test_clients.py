"""The four example clients, built from a copy of the sources, against the real binary."""

import os
import shutil
import sys
from pathlib import Path

import pytest
from harness import BINARY, ROOT, Relay, balancer, cube_ladders, run

PROTO = ["-I", "../../proto", "wordladder/v1/word_ladder.proto"]
JARS = ["grpc-*", "netty-*", "protobuf*", "guava*", "perfmark-api*", "geronimo-annotation*"]


def python(folder):
    outputs = ["--python_out=.", "--grpc_python_out=."]
    run(sys.executable, "-m", "grpc_tools.protoc", *outputs, *PROTO, cwd=folder)
    return [sys.executable, folder / "client.py"]


def node(folder):
    run("npm", "install", "--no-audit", "--no-fund", cwd=folder)
    return ["node", folder / "client.js"]


def go(folder):
    # Debian's Go libraries are laid out for GOPATH, and not as modules.
    workspace = folder.parents[1]
    package = shutil.copytree(folder, workspace / "src/wordladder")
    env = os.environ | {"GO111MODULE": "off", "GOPATH": f"{workspace}:/usr/share/gocode"}
    for step in [["generate"], ["vet", "./..."], ["build", "-o", "client"]]:
        run("go", *step, cwd=package, env=env)
    assert run("gofmt", "-l", "main.go", cwd=package).stdout == ""
    return [package / "client"]


def java(folder):
    plugin = f"--plugin=protoc-gen-grpc={shutil.which('grpc_java_plugin')}"
    run(
        "protoc", plugin, "--java_out=src/main/java", "--grpc_out=src/main/java", *PROTO, cwd=folder
    )
    jars = {str(jar.resolve()) for name in JARS for jar in Path("/usr/share/java").glob(name)}
    classpath = ":".join([str(folder / "classes"), *sorted(jars)])
    run("javac", "-cp", classpath, "-d", folder / "classes", *folder.rglob("*.java"))
    return ["java", "-cp", classpath, "Client"]


@pytest.fixture(scope="module", params=[python, node, go, java])
def client(request, tmp_path_factory):
    language, copy = request.param.__name__, tmp_path_factory.mktemp("example")
    shutil.copytree(ROOT / "proto", copy / "proto")
    return request.param(
        shutil.copytree(ROOT / "examples" / language, copy / "examples" / language)
    )


def test_it_prints_what_the_cli_does(client, server):
    expected = "length 5\n" + run(BINARY, "all", "cold", "warm").stdout
    assert run(*client, server.address, "en", "cold", "warm").stdout == expected
    assert run(*client, server.address, "en", "cold", "xxxx").stdout == "length 0\n"


@pytest.mark.parametrize("through_nginx", [False, True])
def test_it_resumes_a_broken_stream_exactly(client, server, through_nginx):
    question = ["cube8", "a" * 8, "b" * 8]
    with Relay(server.address, 1_000_000) as relay, balancer(relay) as nginx:
        done = run(*client, nginx if through_nginx else relay.address, *question)
    assert "resuming at offset" in done.stderr
    assert done.stdout.splitlines() == ["length 9", *map(" ".join, cube_ladders(8))]
