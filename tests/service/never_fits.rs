//! A request that the memory budget could never hold is refused for good, and takes none of it.

use tonic::Status;
use tonic::codec::CompressionEncoding::Gzip;
use tonic_types::StatusExt;
use word_ladder::proto::{BatchLengthRequest, Rules};

use crate::limits::assert_past_limit;
use crate::support::calls::{Ask, batch, collect, length};
use crate::support::lists;
use crate::support::raw::framed;
use crate::support::server::{Server, eventually};

const FLAG: &str = "--max-memory-bytes";

#[tokio::test]
async fn a_list_that_can_never_fit_is_told_so_while_others_hold_the_memory() {
    let cube = lists::endless();
    let server = Server::holding(&[("cube.txt", cube.list.join("\n"))], &[FLAG, "16MiB"]).await;
    let (raw, request) = (server.raw().await, framed(&cube.by_name("cube").all()));
    let mut open = Vec::new();
    while server.reserved_bytes() < 7 << 20 {
        open.push(raw.send("AllLadders", &[], request.clone()).await.await.unwrap());
        assert!(Status::from_header_map(open[open.len() - 1].headers()).is_none());
    }
    // Its words alone would fit, but not with their graph.
    let (mut client, ask) = (server.client().await, lists::random_list(250_000));
    assert_past_limit(client.length(ask.length()).await, FLAG, false);
    assert_past_limit(client.survey(ask.survey()).await, FLAG, false);
    assert_past_limit(client.clone().send_compressed(Gzip).count(ask.count()).await, FLAG, false);
    // A stream's graph is freed in time, so a list that fits without it may ask again.
    assert_past_limit(client.length(lists::random_list(60_000).length()).await, FLAG, true);
}

#[tokio::test]
async fn a_list_that_can_never_fit_is_not_stored() {
    let server = Server::start(&[FLAG, "64MiB"]).await;
    let (mut client, ask) = (server.client().await, lists::random_list(1_000_000));
    let before = server.usage();
    assert_past_limit(client.length(ask.length()).await, FLAG, false);
    // The upload has 9 MiB. Its words would take 14 more, and their first copy as much again.
    before.into_iter().for_each(|before| server.assert_peak_below(before.peak_mib + 24));
}

#[tokio::test]
async fn a_large_list_is_answered_if_the_words_that_count_are_few() {
    let server = Server::start(&[FLAG, "16MiB"]).await;
    let other_lengths = lists::random_list(250_000).list;
    for padding in [other_lengths, vec![" COT ".into(); 200_000]] {
        let mut ask = Ask::new("cat", "cog", &["cot", "cog"]);
        ask.list.extend(padding);
        assert_eq!(length(&mut server.client().await, &ask).await, 3);
    }
}

#[tokio::test]
async fn memory_that_is_freed_or_optional_refuses_nothing() {
    let server = Server::start(&[FLAG, "16MiB", "--distance-index-bytes", "0"]).await;
    let (mut client, mut ask) = (server.client().await, lists::random_list(100_000));
    let unscored = length(&mut client, &ask).await;
    ask.scores = ask.list.iter().map(|word| f64::from(word.as_bytes()[0])).collect();
    assert_eq!(length(&mut client, &ask).await, unscored);
    // One search could answer them all, but there is no room to keep its answers.
    let same = Ask::named("", "", "en").batch(&["cat"; 120_000], &["cot"; 120_000]);
    let answers = batch(&mut client, BatchLengthRequest { with_counts: false, ..same }).await;
    assert!(answers.len() == 120_000 && answers.iter().all(|answer| answer.0 == 2));
}

#[tokio::test]
async fn a_call_that_is_alone_on_the_server_is_never_told_to_wait() {
    let cube = lists::hypercube(8);
    let words = |count: usize, stride: usize| {
        Vec::from_iter((0..count).map(|n| &cube.list[n * stride % 256]))
    };
    let resizing = Rules { add_or_drop: true, ..Rules::default() };
    for (budget, ask) in [
        ("4MiB", cube.by_name("cube")),
        ("6MiB", Ask::named("", "", "en-common").with(resizing.clone())),
        ("8MiB", Ask::named("", "", "en-common").with(resizing)),
    ] {
        let server = Server::holding(&[("cube.txt", cube.list.join("\n"))], &[FLAG, budget]).await;
        let mut were_answered = Vec::new();
        for pairs in (1..10).map(|step| 12_000 * step - 6000) {
            let request = ask.batch(&words(pairs, 1), &words(pairs, 7));
            let request = BatchLengthRequest { with_counts: false, ..request };
            let answer = collect(server.client().await.batch_length(request).await).await;
            let status = answer.err();
            let waits = status.as_ref().and_then(Status::get_details_retry_info).is_some();
            assert!(!waits, "{pairs} pairs in {budget}: {status:?}");
            were_answered.push(status.is_none());
            eventually("the call is gone", || server.transport_bytes() == 0).await;
        }
        assert!(were_answered[0] && !were_answered[8], "{budget}: {were_answered:?}");
    }
}
