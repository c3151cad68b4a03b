"""A plain stub, given only the gRPC service config that is shipped."""

import grpc
import pytest
from harness import ROOT, Server, wait_until
from relay import Relay
from wordladder.v1 import word_ladder_pb2 as pb
from wordladder.v1.word_ladder_pb2_grpc import WordLadderServiceStub

CONFIG = (ROOT / "deploy/grpc-service-config.json").read_text()
METRICS = "--metrics-listen=127.0.0.1:0"
COLD_WARM = {"begin_word": "cold", "end_word": "warm", "dictionary": "en"}


def stub_for(target):
    # A list of addresses is no host name, as a name in DNS would be.
    options = [("grpc.service_config", CONFIG), ("grpc.default_authority", "localhost")]
    return WordLadderServiceStub(grpc.insecure_channel(target, options))


def test_calls_are_spread_over_the_replicas():
    with Server(METRICS) as first, Server(METRICS) as second:
        stub = stub_for(f"ipv4:{first.address},{second.address}")

        def both_have_answered():
            assert stub.Length(pb.LengthRequest(**COLD_WARM)).length == 5
            return all(each.metric("grpc_server_handled_total", "OK") for each in [first, second])

        wait_until(both_have_answered)


def test_a_call_outlasts_a_server_that_is_away(server):
    with Relay(None) as relay:
        call = stub_for(relay.address).Length.future(pb.LengthRequest(**COLD_WARM))
        assert relay.has_refused.wait(60)
        relay.target = server.address
        assert call.result().length == 5


def test_a_refusal_is_tried_again_only_if_waiting_helps(dictionaries):
    with Server(METRICS, dictionaries, "--max-streams=1", "--max-words=2") as server:
        stub = stub_for(server.address)
        endless = pb.AllLaddersRequest(begin_word="a" * 14, end_word="b" * 14, dictionary="cube14")
        holder = stub.AllLadders(endless)
        next(holder)
        assert server.metric("word_ladder_refusals_total", "--max-streams") == 0
        waiting = stub.AllLadders(pb.AllLaddersRequest(**COLD_WARM))
        wait_until(lambda: server.metric("word_ladder_refusals_total", "--max-streams"))
        holder.cancel()
        assert len(list(waiting)) == 6

        with pytest.raises(grpc.RpcError, match="--max-words"):
            stub.Length(pb.LengthRequest(begin_word="a", end_word="b", word_list=["a", "b", "c"]))
        assert server.metric("word_ladder_refusals_total", "--max-words") == 1
