"""The deployment files, as far as they can be checked without a container engine."""

import json
import re
import threading
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
import yaml
from harness import BINARY, ROOT, Server, balancer, cube, cube_ladders, run
from relay import Relay
from wordladder.v1 import word_ladder_pb2 as pb
from wordladder.v1.word_ladder_pb2_grpc import WordLadderServiceStub

import grpc


def assert_are_serve_variables(names):
    known = re.findall(r"WORD_LADDER_\w+", run(BINARY, "serve", "--help").stdout)
    assert names and set(names) <= set(known)


def compose(*flags):
    config = run("docker-compose", *flags, "config", "--format=json", cwd=ROOT)
    return json.loads(config.stdout)["services"]


def test_compose():
    [service] = compose().values()
    assert service["read_only"] and service["ports"][0]["published"] == "50051"
    assert_are_serve_variables(service["environment"])
    [volume] = service["volumes"]
    assert volume["target"] == service["environment"]["WORD_LADDER_DICTIONARIES"]
    with Server("--dictionaries", volume["source"]) as server:
        ask = ["length", "hit", "cog", "--dictionary=example", "--server", server.address]
        assert run(BINARY, *ask).stdout == "5\n"

    assert compose("--profile=tools")["reload"]["pid"] == "service:word-ladder"
    scaled = compose("--profile=scale")
    assert set(scaled) == {"word-ladder", "replica", "balancer", "prometheus"}
    assert "server replica:50051 " in (ROOT / "deploy/nginx/replicas.conf").read_text()
    run("promtool", "check", "config", scaled["prometheus"]["volumes"][0]["source"])


def test_kubernetes():
    rendered = run("kubectl", "kustomize", ROOT / "deploy/kubernetes").stdout
    objects = {each["kind"]: each["spec"] for each in yaml.safe_load_all(rendered)}
    service, pod = objects["Service"], objects["Deployment"]["template"]
    assert service["clusterIP"] == "None" and service["selector"] == pod["metadata"]["labels"]
    [container] = pod["spec"]["containers"]
    ports = {port["name"]: port["containerPort"] for port in container["ports"]}
    assert {port["targetPort"] for port in service["ports"]} == set(ports)
    for probe in ["startupProbe", "readinessProbe", "livenessProbe"]:
        assert container[probe]["grpc"]["port"] == ports["grpc"]
    assert set(container["resources"]["limits"]) == {"cpu", "memory"}
    assert container["lifecycle"]["preStop"] and objects["Deployment"]["minReadySeconds"] > 30
    manual = (ROOT / "docs/operations.md").read_text().split("### Memory")[1].split("\n## ")[0]
    *parts, total = [int(n.replace(",", "")) for n in re.findall(r"\| ([\d,]+) MiB \|\n", manual)]
    assert sum(parts) == total < 1024 * int(container["resources"]["limits"]["memory"][:-2])
    assert_are_serve_variables([variable["name"] for variable in container["env"]])


def test_nginx_spreads_calls_passes_large_ones_and_outlives_a_replica():
    flag = "--metrics-listen=127.0.0.1:0"
    with Server(flag) as first, Server(flag) as second, balancer(first, second) as address:
        stub = WordLadderServiceStub(grpc.insecure_channel(address))
        small = pb.LengthRequest(begin_word="cold", end_word="warm", dictionary="en")
        assert [stub.Length(small).length for _ in range(10)] == [5] * 10
        for replica in [first, second]:
            metrics = urllib.request.urlopen(replica.logged(r"metrics at (\S+)")).read().decode()
            assert re.search(r'started_total\{grpc_method="Length".* [1-9]', metrics)

        large = pb.LengthRequest(begin_word="aa", end_word="bb", word_list=cube(2))
        large.word_list.extend(["x" * 4093] * 8191)
        assert 2**25 - 5000 < large.ByteSize() <= 2**25 and stub.Length(large).length == 3
        large.word_list.extend(["x" * 4093] * 2)
        with pytest.raises(grpc.RpcError, match="--max-request-bytes"):
            stub.Length(large)

        first.process.terminate()
        assert first.process.wait() == 0
        assert [stub.Length(small).length for _ in range(10)] == [5] * 10


def test_no_unary_call_fails_while_the_replicas_restart_in_turn():
    replicas, stop = [Server(), Server()], threading.Event()

    def call_until_stopped(address):
        stub, lengths = WordLadderServiceStub(grpc.insecure_channel(address)), []
        while not stop.is_set() and len(lengths) < 200_000:
            request = pb.LengthRequest(begin_word="cold", end_word="warm", dictionary="en")
            lengths.append(stub.Length(request, timeout=30).length)
        return lengths

    with ExitStack() as stack, ThreadPoolExecutor() as pool:
        address = stack.enter_context(balancer(*map(stack.enter_context, replicas)))
        callers = [pool.submit(call_until_stopped, address) for _ in range(3)]
        try:
            for turn in [0, 1, 0]:
                replicas[turn].process.terminate()
                assert replicas[turn].process.wait() == 0
                command = [BINARY, "serve", "--listen", replicas[turn].address]
                replicas[turn] = stack.enter_context(Server(command=command))
        finally:
            stop.set()
        assert all(set(caller.result()) == {5} for caller in callers)


def test_the_cli_resumes_through_nginx_when_its_replica_dies(dictionaries):
    with (
        Server(dictionaries) as doomed,
        Server(dictionaries) as other,
        Relay(doomed.address, 200_000, 1, doomed.process.kill) as relay,
        balancer(relay, other) as address,
    ):
        done = run(BINARY, "all", "a" * 8, "b" * 8, "--dictionary=cube8", "--server", address)
    assert "resuming at offset" in done.stderr
    assert done.stdout.splitlines() == list(map(" ".join, cube_ladders(8)))
