"""Each scene sets up a case's server and faults, runs its job, and returns the driver's result."""

import contextlib
import os
import time

from drivers import PATIENCE, Driver
from graphs import GRAPHS
from harness import balancer, wait_until
from relay import Relay
from stream_faults import RELAYS
from wordladder.v1 import word_ladder_pb2 as pb

REPLACEMENTS = {
    "restart": {},
    "change the dictionary": {"folder": "changed"},
    "roll back": {"revision": 3},
}


def calm(case, job, driver, servers):
    if case["server"].get("down"):
        with Relay(None) as relay:
            driver.start(job | {"address": relay.address})
            return driver.finish()
    server = servers.shared(case["server"], driver.origin)
    earlier_refusals = server.refusals() if "refusals" in case else 0
    driver.start(job | {"address": server.address})
    result = driver.finish()
    # The driver keeps its client open, so this shows that the client has ended the call itself.
    wait_until(lambda: server.open_streams() == 0)
    if "refusals" in case:
        least, most = case["refusals"]
        wait_until(lambda: server.refusals() - earlier_refusals >= least)
        assert server.refusals() - earlier_refusals <= most
    return result


def faulty(case, job, driver, servers):
    fault, spec = case["fault"], case["server"]
    replacement = None
    if fault["then"] in REPLACEMENTS:
        replacement = servers.shared(spec | REPLACEMENTS[fault["then"]], driver.origin)

    # A client may drop what it has not read when its connection is cut, so each cut waits
    # until the driver has had an item over that connection.
    def on_limit():
        driver.is_receiving.wait(PATIENCE)
        if fault["then"] not in RELAYS:
            relay.target = None
            server.process.kill()

    with contextlib.ExitStack() as stack:
        only_its_words = spec | {"folder": job["request"]["dictionary"]}
        server = stack.enter_context(servers.new(only_its_words, driver.origin))
        cuts = fault["after_bytes"], fault.get("times", 1)
        kind = RELAYS.get(fault["then"], Relay)
        relay = kind(server.address, *cuts, on_limit, on_connect=driver.is_receiving.clear)
        stack.enter_context(relay)
        address = stack.enter_context(balancer(relay)) if spec.get("nginx") else relay.address
        driver.start(job | {"address": address})
        if replacement:
            wait_until(lambda: relay.has_refused.is_set() or driver.result.done(), PATIENCE)
            relay.target = replacement.address
        result = driver.finish()
    assert relay.cuts_left == 0, f"the fault never came: {result.get('error')}"
    return result


def overloaded(case, job, driver, servers):
    overload, words = case["overload"], GRAPHS["diamonds70"].words
    endless = pb.AllLaddersRequest(begin_word=words[0], end_word=words[-1], word_list=words)
    with servers.new(case["server"] | {"folder": "cube8"}, driver.origin) as server:
        holder = server.stub.AllLadders(endless)
        next(holder)
        started = time.monotonic()
        driver.start(job | {"address": server.address})
        if overload.get("until") == "a refusal":
            wait_until(server.refusals)
            holder.cancel()
        result = driver.finish()
        assert time.monotonic() - started >= overload.get("least_seconds", 0)
        assert server.refusals() <= overload.get("most_refusals", float("inf"))
    return result


def balanced(case, job, driver, servers):
    """A driver of its own, for which nss_wrapper gives one name several loopback addresses."""
    server, port, relays = servers.shared(case["server"]), 0, []
    with contextlib.ExitStack() as stack:
        hosts = [f"127.0.0.{2 + number}" for number in range(case["addresses"])]
        for host in hosts:
            relays.append(stack.enter_context(Relay(server.address, listen=(host, port))))
            port = relays[0].listener.getsockname()[1]
        (servers.folder / "hosts").write_text("".join(f"{host} replicas.test\n" for host in hosts))
        env = os.environ | {
            "LD_PRELOAD": "libnss_wrapper.so",
            "NSS_WRAPPER_HOSTS": str(servers.folder / "hosts"),
            "GRPC_DNS_RESOLVER": "native",
            "GODEBUG": "netdns=cgo",
            "GRPC_ENABLE_TXT_SERVICE_CONFIG": "false",
            "no_proxy": "replicas.test",
            "NO_PROXY": "replicas.test",
        }
        own = stack.enter_context(Driver(driver.name, env))
        own.start(job | {"address": f"replicas.test:{port}"})
        result = own.finish()
    shares = [relay.answered for relay in relays]
    assert min(shares) > max(shares) / 3, (shares, result.get("error"))
    return result


def play(case, job, driver, servers):
    if "addresses" in case:
        return balanced(case, job, driver, servers)
    scene = faulty if "fault" in case else overloaded if "overload" in case else calm
    return scene(case, job, driver, servers)
