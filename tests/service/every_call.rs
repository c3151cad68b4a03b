//! The guarantees that every call has, over every protocol. A call with no row here fails them.

use futures_util::future::join_all;
use prost::Message;
use prost_reflect::DynamicMessage;
use word_ladder::proto::*;

use crate::landscape_model::{climb_request, peaks_request, sloping};
use crate::support::calls::Ask;
use crate::support::lists;
use crate::support::server::{Server, Signal, eventually, folder, path};
use crate::support::web::{GRPC, WAYS, Way, methods};

/// Each call's request on the words and ends of `ask`.
fn table(ask: &Ask) -> Vec<(String, DynamicMessage)> {
    let request = |name: &str| match name {
        "Length" => ask.length().encode_to_vec(),
        "AllLadders" => AllLaddersRequest { batch_size: 1000, ..ask.page(0, 3000) }.encode_to_vec(),
        "Count" => ask.count().encode_to_vec(),
        "Sample" => ask.sample(3, 1).encode_to_vec(),
        "Solve" => ask.solve().encode_to_vec(),
        "BatchLength" => ask.batch(&ask.list, &[&ask.end]).encode_to_vec(),
        "LadderGraph" => ask.graph().encode_to_vec(),
        "Neighbors" => ask.neighbors().encode_to_vec(),
        "Distances" => ask.distances().encode_to_vec(),
        "CheckLadder" => ask.check(&ask.list).encode_to_vec(),
        "GeneratePuzzles" => {
            GeneratePuzzlesRequest { with_rungs: true, ..ask.puzzles() }.encode_to_vec()
        }
        "Survey" => ask.survey().encode_to_vec(),
        "Peaks" => peaks_request(&sloping(ask)).encode_to_vec(),
        "Climb" => climb_request(&sloping(ask), Default::default(), 3).encode_to_vec(),
        "DailyPuzzle" => DailyPuzzleRequest { date: "2024-03-04".into() }.encode_to_vec(),
        "ReadWords" => ask.read_words().encode_to_vec(),
        "ListDictionaries" => Vec::new(),
        other => panic!("{other} needs a row"),
    };
    let row = |method: prost_reflect::MethodDescriptor| {
        let message = DynamicMessage::decode(method.input(), &request(method.name())[..]);
        (method.name().to_owned(), message.unwrap())
    };
    methods().into_iter().map(row).collect()
}

fn ways() -> impl Iterator<Item = Way> {
    [GRPC].into_iter().chain(WAYS)
}

/// The messages merged into one, since protocols may cut a stream differently; and how it ended.
async fn answer(
    way: Way,
    server: &Server,
    (name, request): &(String, DynamicMessage),
    headers: &[(&str, &str)],
) -> (DynamicMessage, String) {
    let (messages, end) =
        way.call(&server.address, name, request, headers).await.finish_as_bytes().await;
    let kind = methods().into_iter().find(|method| method.name() == name).unwrap().output();
    (DynamicMessage::decode(kind, &messages.concat()[..]).unwrap(), end)
}

#[tokio::test]
async fn complete_and_the_same_on_any_replica() {
    let (server, replica) = (Server::start(&[]).await, Server::start(&[]).await);
    for row in table(&lists::hypercube(11)) {
        let expected = answer(GRPC, &replica, &row, &[]).await;
        assert!(expected.1 == "ok" && expected.0.encoded_len() > 0, "{}", row.0);
        for way in ways() {
            assert!(answer(way, &server, &row, &[]).await == expected, "{} {way:?}", row.0);
        }
    }
    server.idle().await;
}

#[tokio::test]
async fn a_refusal_arrives_with_its_code() {
    let tokens = folder(&[("tokens", "open-sesame-0123456789")]);
    let server =
        Server::start(&["--token-file", &path(&tokens, "tokens"), "--max-request-bytes", "4KiB"])
            .await;
    let token = ("authorization", "Bearer open-sesame-0123456789");
    for row in table(&lists::hypercube(12)) {
        let too_large = if row.1.encoded_len() > 4096 { "resource_exhausted" } else { "ok" };
        for (headers, code) in [
            (&[][..], "unauthenticated"),
            (&[token, ("grpc-timeout", "1n")], "deadline_exceeded"),
            (&[token], too_large),
        ] {
            for way in ways() {
                assert_eq!(answer(way, &server, &row, headers).await.1, code, "{} {way:?}", row.0);
            }
        }
    }
    eventually("the transport has let go", || server.transport_bytes() == 0).await;
}

#[tokio::test]
async fn a_least_gain_is_never_ignored() {
    let server = Server::start(&[]).await;
    for min_gain in [0.5, -0.5, f64::NAN, f64::INFINITY] {
        let ask = sloping(&lists::hypercube(3)).with(Rules { min_gain, ..Rules::default() });
        for row in table(&ask).iter().filter(|row| row.1.has_field_by_name("rules")) {
            let is_obeyed = min_gain == 0.5 && ["Peaks", "Climb"].contains(&&*row.0);
            let expected = if is_obeyed { "ok" } else { "invalid_argument" };
            assert_eq!(answer(GRPC, &server, row, &[]).await.1, expected, "{} {min_gain}", row.0);
        }
    }
}

#[tokio::test]
async fn a_deadline_or_a_caller_that_leaves_frees_all_that_a_call_held() {
    let server = Server::start(&[]).await;
    for row in table(&lists::hypercube(15)) {
        let hurried = ways().map(|way| answer(way, &server, &row, &[("grpc-timeout", "40m")]));
        for (_, end) in join_all(hurried).await {
            assert!(["ok", "deadline_exceeded"].contains(&&*end), "{}: {end}", row.0);
        }
        // The callers leave before most answers have begun, and then after.
        for patience in [20, 500].map(std::time::Duration::from_millis) {
            let calls = join_all(ways().map(|way| way.call(&server.address, &row.0, &row.1, &[])));
            drop(tokio::time::timeout(patience, calls).await);
        }
        server.idle().await;
        eventually("the transport has let go", || server.transport_bytes() == 0).await;
    }
}

#[tokio::test]
async fn bounded_and_fair() {
    let server = Server::start(&["--max-memory-bytes", "48MiB"]).await;
    let (small, large) = (table(&lists::hypercube(3)), table(&lists::chain(40_000)));
    for row in &small {
        assert_eq!(answer(GRPC, &server, row, &[]).await.1, "ok");
    }
    let before = server.usage().map_or(0, |usage| usage.peak_mib);
    for (large, small) in large.iter().zip(&small) {
        let crowd =
            join_all(ways().map(|way| answer(way, &server, large, &[("grpc-timeout", "1S")])));
        let (crowd, (_, end)) = tokio::join!(crowd, answer(GRPC, &server, small, &[]));
        assert_eq!(end, "ok", "{}", small.0);
        for (_, end) in crowd {
            assert!(
                ["ok", "deadline_exceeded", "resource_exhausted"].contains(&&*end),
                "{}: {end}",
                large.0
            );
        }
    }
    // The allocator keeps some of what was freed.
    server.assert_peak_below(before + 2 * 48);
}

#[tokio::test]
async fn a_draining_server_still_answers() {
    let mut server = Server::start(&["--drain-timeout", "60s", "--drain-delay", "15s"]).await;
    server.signal(Signal::TERM);
    for row in table(&lists::hypercube(4)) {
        for (_, end) in join_all(ways().map(|way| answer(way, &server, &row, &[]))).await {
            assert_eq!(end, "ok", "{}", row.0);
        }
    }
    assert_eq!(server.exit().await.code(), Some(0));
}
