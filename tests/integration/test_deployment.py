"""The deployment files, as far as they can be checked without a container engine."""

import json
import os
import re
import signal
import socket
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import grpc
import pytest
import yaml
from harness import BINARY, ROOT, Server, balancer, cube, cube_ladders, run, wait_until
from relay import Relay
from wordladder import Client
from wordladder.v1 import word_ladder_pb2 as pb
from wordladder.v1.word_ladder_pb2_grpc import WordLadderServiceStub

SERVICE = "/wordladder.v1.WordLadderService"


def serve_variables():
    return set(re.findall(r"WORD_LADDER_\w+", run(BINARY, "serve", "--help").stdout))


def compose(*flags, **variables):
    config = run(
        "docker-compose", *flags, "config", "--format=json", cwd=ROOT, env=os.environ | variables
    )
    return json.loads(config.stdout)["services"]


def test_compose():
    [service] = compose().values()
    assert service["read_only"] and service["ports"][0]["published"] == "50051"
    words, *_ = service["volumes"]
    assert words["target"] == service["environment"]["WORD_LADDER_DICTIONARIES"]
    with Server("--dictionaries", words["source"]) as server:
        ask = ["length", "hit", "cog", "--dictionary=example", "--server", server.address]
        assert run(BINARY, *ask).stdout == "5\n"

    scaled = compose("--profile=scale")
    assert set(scaled) == {"word-ladder", "replica", "balancer", "prometheus"}
    assert "server replica:50051 " in (ROOT / "deploy/nginx/replicas.conf").read_text()
    run("promtool", "check", "config", scaled["prometheus"]["volumes"][0]["source"])
    assert set(compose("--profile=traces")) == {"word-ladder", "jaeger"}


def test_compose_passes_on_every_variable():
    names = serve_variables() - {
        f"WORD_LADDER_{n}" for n in ["LISTEN", "RELOAD_FILE", "STOP_AT_EOF"]
    }
    manual = (ROOT / "docs/observability.md").read_text()
    names |= set(re.findall(r"`((?:OTEL|SSL)_\w+[A-Z])[`=]", manual))
    assert {"SSL_CERT_FILE", "OTEL_BSP_MAX_QUEUE_SIZE"} < names
    names |= {re.sub("EXPORTER_OTLP_(TRACES_)?", "EXPORTER_OTLP_TRACES_", name) for name in names}
    given = dict.fromkeys(names, "given")
    services = compose("--profile=scale", **given)
    for name in ["word-ladder", "replica"]:
        assert given.items() <= services[name]["environment"].items()


@pytest.mark.parametrize("tls", [[], ["CERT", "KEY"], ["CERT", "KEY", "CLIENT_CA"]], ids=len)
def test_the_commands_of_compose_work_with_its_variables_alone(tls, tmp_path):
    """Runs each command of the profile `scale` with no container, but for its paths and ports."""
    pem = tmp_path / "own.pem"
    subject = ["-subj", "/CN=localhost", "-addext", "subjectAltName=DNS:localhost"]
    leaf = ["-addext", "basicConstraints=CA:FALSE", "-keyout", "-", "-out", "-"]
    pem.write_text(
        run("openssl", "req", "-x509", "-newkey", "ed25519", "-nodes", *subject, *leaf).stdout
    )
    blank = {name: "" for name in serve_variables() if not re.search("TLS|TOKEN", name)}
    variables = blank | {f"WORD_LADDER_TLS_{name}": "/secrets/own.pem" for name in tls}

    with ExitStack() as stack:
        replicas = []
        for _ in range(2):
            with socket.create_server(("127.0.0.1", 0)) as free:
                variables["WORD_LADDER_METRICS_LISTEN"] = f"127.0.0.1:{free.getsockname()[1]}"
            services = compose("--profile=scale", **variables)
            replica = services["replica"]
            mounts = {volume["target"]: volume["source"] for volume in replica["volumes"]}
            assert Path(mounts["/secrets"]).is_dir()
            mounts |= {"/secrets": str(tmp_path), "/signals": str(tmp_path)}
            env = {
                name: re.sub(r"^/\w+", lambda top, at=mounts: at.get(top[0], top[0]), value)
                for name, value in replica["environment"].items()
                if value is not None and not name.startswith("OTEL_")
            }
            replicas.append(stack.enter_context(Server(env=env)))
            _, _, *check = replica["healthcheck"]["test"]
            assert run(BINARY, *check, env=env).stdout == "SERVING\n"

        config = Path(services["balancer"]["command"][-1]).name
        address = stack.enter_context(balancer(*replicas, config=config))
        ask = ["length", "hit", "cog", "--dictionary=example"]
        ask += ["--server", address.replace("127.0.0.1", "localhost")]
        if tls:
            ask += [f"--tls-{flag}={pem}" for flag in ["ca", "cert", "key"]]

        def both_have_answered():
            assert run(BINARY, *ask).stdout == "5\n"
            return all(each.metric("grpc_server_handled_total", "OK") for each in replicas)

        wait_until(both_have_answered)
        replicas[0].process.kill()
        replicas[0].process.wait()
        assert [run(BINARY, *ask).stdout for _ in range(4)] == ["5\n"] * 4


def test_the_reload_of_compose_reaches_every_server(tmp_path):
    services = compose("--profile=scale", "--profile=tools")
    [shared], (program, file) = services["reload"]["volumes"], services["reload"]["command"]
    for server in [services["word-ladder"], services["replica"]]:
        assert server["environment"]["WORD_LADDER_RELOAD_FILE"] == file
        assert shared | {"read_only": True} in server["volumes"]
    file = file.replace(shared["target"], str(tmp_path))
    flags = [f"--reload-file={file}", f"--dictionaries={ROOT / 'dictionaries'}"]
    with Server(*flags) as first, Server(*flags) as second:
        run(program, file)
        assert first.logged("(reloaded)") and second.logged("(reloaded)")


def test_the_alerts_fire_and_name_only_metrics_that_exist(tmp_path):
    run("promtool", "test", "rules", ROOT / "deploy/alerts.test.yml")
    key, cert = tmp_path / "key", tmp_path / "cert"
    request = ["req", "-x509", "-newkey", "ed25519", "-nodes", "-subj", "/CN=localhost"]
    run("openssl", *request, "-keyout", key, "-out", cert)
    flags = ["--metrics-listen=127.0.0.1:0", f"--tls-cert={cert}", f"--tls-key={key}"]
    with Server(*flags) as server:
        run("curl", "--insecure", "--json", "{}", f"https://{server.address}{SERVICE}/Length")
        metrics = server.metrics()
    run("promtool", "check", "metrics", input=metrics)
    used = re.findall(r"(?:word_ladder|grpc_server)_\w+", (ROOT / "deploy/alerts.yml").read_text())
    assert used and all(f"# TYPE {name} " in metrics for name in used)


def test_kubernetes():
    rendered = run("kubectl", "kustomize", ROOT / "deploy/kubernetes").stdout
    objects = {each["kind"]: each["spec"] for each in yaml.safe_load_all(rendered)}
    service, pod = objects["Service"], objects["Deployment"]["template"]
    assert service["clusterIP"] == "None" and service["selector"] == pod["metadata"]["labels"]
    [container] = pod["spec"]["containers"]
    ports = {port["name"]: port["containerPort"] for port in container["ports"]}
    assert {port["targetPort"] for port in service["ports"]} == set(ports)
    for probe in ["startupProbe", "readinessProbe", "livenessProbe"]:
        assert container[probe]["grpc"]["port"] == ports["metrics"]
    assert set(container["resources"]["limits"]) == {"cpu", "memory"}
    assert container["lifecycle"]["preStop"] and objects["Deployment"]["minReadySeconds"] > 30
    manual = (ROOT / "docs/operations.md").read_text().split("### Memory")[1].split("\n## ")[0]
    *parts, total = [int(n.replace(",", "")) for n in re.findall(r"\| ([\d,]+) MiB \|\n", manual)]
    assert sum(parts) == total < 1024 * int(container["resources"]["limits"]["memory"][:-2])
    assert int(compose()["word-ladder"]["mem_limit"]) > total << 20
    assert {variable["name"] for variable in container["env"]} < serve_variables()


def test_nginx_spreads_calls_passes_large_ones_and_outlives_a_replica():
    flag = "--metrics-listen=127.0.0.1:0"
    with Server(flag) as first, Server(flag) as second, balancer(first, second) as address:
        stub = WordLadderServiceStub(grpc.insecure_channel(address))
        small = pb.LengthRequest(begin_word="cold", end_word="warm", dictionary="en")
        assert [stub.Length(small).length for _ in range(40)] == [5] * 40
        assert all(each.metric("grpc_server_started_total", "Length") for each in [first, second])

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
            lengths.append(stub.Length(request, timeout=90).length)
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
    # nginx picks at random, so both addresses lead to the doomed replica until it has the stream.
    def die(spare):
        spare.target, spare.cuts_left = other.address, 0
        doomed.process.kill()

    with (
        Server(dictionaries) as doomed,
        Server(dictionaries) as other,
        Relay(doomed.address, 200_000, 1, lambda: die(second)) as first,
        Relay(doomed.address, 200_000, 1, lambda: die(first)) as second,
        balancer(first, second) as address,
    ):
        done = run(BINARY, "all", "a" * 8, "b" * 8, "--dictionary=cube8", "--server", address)
    assert "resuming after the last ladder" in done.stderr
    assert done.stdout.splitlines() == list(map(" ".join, cube_ladders(8)))


def test_connect_json_and_the_page_work_through_nginx():
    with Server() as first, Server() as second, balancer(first, second) as address:
        tests = ["node", "--test", "tests/web/connect.test.js", "tests/web/proxy.test.js"]
        run(*tests, cwd=ROOT, env=os.environ | {"WORD_LADDER_PROXY": address})


@pytest.mark.parametrize("flags", [[], ["--no-web"]])
def test_no_call_is_lost_to_a_frozen_replica(flags, tmp_path):
    log = tmp_path / "nginx.log"
    with (
        Server(*flags) as frozen,
        Server(*flags) as other,
        log.open("w") as errors,
        balancer(frozen, other, log=errors) as address,
    ):
        stub = WordLadderServiceStub(grpc.insecure_channel(address))
        small = pb.LengthRequest(begin_word="aa", end_word="bb", word_list=cube(2))
        large = pb.LengthRequest(begin_word="a" * 14, end_word="b" * 14, word_list=cube(14))

        def lengths():
            return [stub.Length(request, timeout=90).length for request in [small, large] * 12]

        assert lengths() == [3, 15] * 12
        frozen.freeze()
        assert lengths() == [3, 15] * 12

        def unanswered_probes():
            return len(re.findall(rf'timed out.*"grpc://{other.address}"', log.read_text()))

        # The other is busy until it has missed the first probe of every call.
        before = unanswered_probes()
        other.freeze()
        calls = [stub.Length.future(request, timeout=90) for request in [small] * 23 + [large]]
        wait_until(lambda: unanswered_probes() >= before + len(calls))
        other.process.send_signal(signal.SIGCONT)
        assert [call.result().length for call in calls] == [3] * 23 + [15]


def test_a_dictionary_changes_with_no_failed_call(tmp_path):
    old, new = "cold\ncord\ncard\nward\nwarm\n", "cold\ncord\nword\nworm\nwarm\nwore\n"
    steps = [
        {"en.txt": old},
        {"en.txt": old, "en@next.txt": new},
        {"en.txt": new, "en@previous.txt": old},
        {"en.txt": new},
    ]
    folders = [tmp_path / "first", tmp_path / "second"]

    def fill(folder, files):
        folder.mkdir(exist_ok=True)
        for file in folder.iterdir():
            file.unlink()
        for name, words in files.items():
            (folder / name).write_text(words)
        return f"--dictionaries={folder}"

    def listed(client):
        ladders = client.all_ladders("cold", "warm", dictionary="en")
        assert ladders.count == 1
        [ladder] = ladders
        return ladder[2]

    readme = (ROOT / "clients/python/README.md").read_text()
    program = re.search(r"```python\n(.*?)```", readme, re.DOTALL)[1]
    with ExitStack() as stack:
        replicas = [stack.enter_context(Server(fill(folder, steps[0]))) for folder in folders]
        address = stack.enter_context(balancer(*replicas))
        client, seen = Client(address), []
        for reloads, files in enumerate(steps[1:], 1):
            for folder, replica in zip(folders, replicas, strict=True):
                fill(folder, files)
                replica.process.send_signal(signal.SIGHUP)
                replica.logged(rf"(?s)((?:reloaded.*){{{reloads}}})")
                seen.append({listed(client) for _ in range(40)})
                remote = program.replace("Client.local()", f"Client({address!r})")
                run(sys.executable, "-c", remote)
    assert seen == [{"card"}, {"card"}, {"card", "word"}, {"word"}, {"word"}, {"word"}]
