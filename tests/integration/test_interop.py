"""The cases of gRPC's interop suite that apply, from Python's C-based library."""

import re

import grpc
import pytest
from google.rpc.error_details_pb2 import BadRequest, ErrorInfo
from grpc_reflection.v1alpha.proto_reflection_descriptor_database import (
    ProtoReflectionDescriptorDatabase,
)
from grpc_status import rpc_status
from harness import Server, cube, cube_ladders, run, wait_until
from relay import Relay
from wordladder.v1 import word_ladder_pb2 as pb
from wordladder.v1.word_ladder_pb2_grpc import WordLadderServiceStub

TOKEN = "open-sesame-0123456789"
COLD_WARM = pb.LengthRequest(begin_word="cold", end_word="warm", dictionary="en")
ENDLESS = pb.AllLaddersRequest(begin_word="a" * 14, end_word="b" * 14, dictionary="cube14")


def stub_for(server, **options):
    return WordLadderServiceStub(grpc.insecure_channel(server.address, **options))


def failure(call):
    with pytest.raises(grpc.RpcError) as caught:
        call()
    return caught.value


def test_empty_unary(server):
    names = [
        d.name for d in stub_for(server).ListDictionaries(pb.ListDictionariesRequest()).dictionaries
    ]
    assert names == [
        "cube14",
        "cube8",
        "cube9",
        "en",
        "en-common",
        "en-game",
        "en-game-2",
        "en-game-2-ends",
        "en-game-ends",
    ]


def test_large_unary(server):
    words = [chr(0x20000 + n) for n in range(42_000)]
    request = pb.NeighborsRequest(word="a", word_list=words * 2)
    answer = stub_for(server).Neighbors(request)
    assert request.ByteSize() > 271_828 and answer.ByteSize() > 314_159
    assert [entry.word for entry in answer.neighbors] == words


def test_empty_stream(server):
    call = stub_for(server).AllLadders(pb.AllLaddersRequest(begin_word="cat", end_word="dog"))
    assert (list(call), call.code()) == ([], grpc.StatusCode.OK)
    assert dict(call.initial_metadata())["wordladder-outcome"] == "OUTCOME_NO_WORDS"


def test_status_message_and_details_keep_any_text(server):
    request = pb.LengthRequest(begin_word="☺ 100% 😈", end_word="x")
    error = failure(lambda: stub_for(server).Length(request))
    assert error.code() == grpc.StatusCode.INVALID_ARGUMENT
    assert error.details() == 'begin_word: "☺ 100% 😈" has white space inside it'
    info, bad = ErrorInfo(), BadRequest()
    assert all(d.Unpack(info) or d.Unpack(bad) for d in rpc_status.from_call(error).details)
    assert (info.reason, bad.field_violations[0].field) == ("NOT_A_WORD", "begin_word")


@pytest.mark.parametrize("path", ["/wordladder.v1.WordLadderService/Nothing", "/no.Service/Length"])
def test_unimplemented(server, path):
    call = grpc.insecure_channel(server.address).unary_unary(path)
    assert failure(lambda: call(b"")).code() == grpc.StatusCode.UNIMPLEMENTED


def test_cancel_after_first_response(server):
    call = stub_for(server).AllLadders(ENDLESS)
    assert next(call).ladders[0].words[:] == next(cube_ladders(14))
    assert "word_ladder_open_streams 1" in server.metrics()
    call.cancel()
    assert failure(lambda: next(call)).code() == grpc.StatusCode.CANCELLED
    wait_until(lambda: "word_ladder_open_streams 0" in server.metrics())


def test_deadline(server):
    call = stub_for(server).AllLadders(ENDLESS, timeout=0.3)
    wait_until(call.done)
    assert failure(lambda: list(call)).code() == grpc.StatusCode.DEADLINE_EXCEEDED
    wait_until(lambda: "word_ladder_open_streams 0" in server.metrics())


@pytest.mark.parametrize("flags", [[], ["--compress"]])
def test_compression(flags):
    request = pb.AllLaddersRequest(
        begin_word="a" * 8, end_word="b" * 8, word_list=cube(8), batch_size=1000
    )
    with Server(*flags) as server, Relay(server.address) as relay:
        batches = stub_for(relay, compression=grpc.Compression.Gzip).AllLadders(request)
        assert [x.words[:] for batch in batches for x in batch.ladders] == list(cube_ladders(8))
    assert (relay.answered < 1_000_000) == bool(flags)


def test_tls_with_a_token(tmp_path):
    subject = ["-subj", "/CN=localhost", "-addext", "subjectAltName=IP:127.0.0.1"]
    files = ["-keyout", "key.pem", "-out", "cert.pem"]
    run("openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", *subject, *files, cwd=tmp_path)
    (tmp_path / "tokens").write_text(TOKEN)
    flags = ["--tls-cert=cert.pem", "--tls-key=key.pem", "--token-file=tokens"]
    with Server(*flags, cwd=tmp_path) as server:
        trust = grpc.ssl_channel_credentials((tmp_path / "cert.pem").read_bytes())
        stub = WordLadderServiceStub(grpc.secure_channel(server.address, trust))
        token = grpc.access_token_call_credentials(TOKEN)
        assert stub.Length(COLD_WARM, credentials=token).length == 5
        assert failure(lambda: stub.Length(COLD_WARM)).code() == grpc.StatusCode.UNAUTHENTICATED
        plain = failure(lambda: stub_for(server).Length(COLD_WARM))
        assert plain.code() == grpc.StatusCode.UNAVAILABLE

        # The same port, by ALPN.
        url = f"https://{server.address}/wordladder.v1.WordLadderService/ListDictionaries"
        curl = ["curl", "--fail", "--cacert", tmp_path / "cert.pem", "--oauth2-bearer", TOKEN]
        for version in ["1.1", "2"]:
            flags = [f"--http{version}", "--json", "{}", "--write-out", "%{http_version}"]
            assert run(*curl, *flags, url).stdout.endswith("}\n" + version)


def test_reflection(server):
    database = ProtoReflectionDescriptorDatabase(grpc.insecure_channel(server.address))
    assert "wordladder.v1.WordLadderService" in database.get_services()
    assert database.FindFileContainingSymbol("wordladder.v1.Rules").package == "wordladder.v1"


def test_promtool_accepts_the_metrics(server):
    stub_for(server).Length(COLD_WARM)
    text = server.metrics()
    assert re.search(r'handled_total\{grpc_code="OK",grpc_method="Length".* [1-9]', text)
    run("promtool", "check", "metrics", input=text)
