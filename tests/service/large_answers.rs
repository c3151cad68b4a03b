//! Packed ladders, shuffles and batches, at sizes that the model cannot reach.

use std::collections::{HashMap, HashSet};

use prost::Message;
use sha2::{Digest, Sha256};
use tonic::Code;
use word_ladder::proto::*;
use word_ladder::{BigUint, Dictionary};

use crate::bad_input::assert_invalid;
use crate::ladders::classic;
use crate::limits::assert_past_limit;
use crate::support::calls::*;
use crate::support::lists;
use crate::support::raw::{finish, framed};
use crate::support::server::{Server, eventually};

#[tokio::test]
async fn packed_ladders_come_in_every_width_and_within_the_message_limit() {
    let server = Server::start(&[]).await;
    let mut client = server.client().await;
    for (ask, width) in [
        (lists::hypercube(8), 1),
        (lists::hypercube(9), 2),
        (lists::hypercube(17), 4),
        (lists::mutations(900, 700), 2),
    ] {
        let plain = ask.page(7, 30_000);
        let plain = AllLaddersRequest {
            offset: if ask.begin.len() > 99 { "0".into() } else { plain.offset },
            ..plain
        };
        let request = AllLaddersRequest { packed: true, batch_size: 0, ..plain.clone() };
        let messages = collect(client.all_ladders(request).await).await.unwrap();
        assert!(messages.len() < 40 && messages.iter().all(|m| m.encoded_len() < 1 << 20));
        assert!(messages.iter().all(|m| m.packed.as_ref().unwrap().index_width == width));
        assert!(ladders_of(messages) == ladders(&mut client, plain).await);
    }
    let few = AllLaddersRequest { packed: true, batch_size: 2, ..lists::endless().page(0, 5) };
    let messages = collect(client.all_ladders(few).await).await.unwrap();
    let rows = messages.iter().flat_map(|m| &m.packed).map(|packed| packed.indexes.len() / 30);
    assert!(rows.eq([2, 2, 1]) && messages.iter().map(Message::encoded_len).sum::<usize>() < 1000);
}

#[tokio::test]
async fn a_summary_tells_why_a_stream_is_empty() {
    let server = Server::start(&[]).await;
    for (ask, outcome) in [
        (Ask::new("cat", "dog", &[]), Outcome::NoWords),
        (Ask::named("cat", "xxx", "en"), Outcome::EndNotListed),
    ] {
        let request = AllLaddersRequest { with_summary: true, ..ask.all() };
        let messages = collect(server.client().await.all_ladders(request).await).await.unwrap();
        let [AllLaddersResponse { summary: Some(summary), .. }] = &messages[..] else {
            panic!("{messages:?}")
        };
        assert_eq!((summary.outcome(), &*summary.count, summary.length), (outcome, "0", Some(0)));
    }
    let template = Ask { list: vec![String::new()], ..Ask::named("cold", "warm", "en") };
    let response = server.client().await.length(template.length()).await.unwrap();
    assert_eq!(
        (response.get_ref().length, header(&response, "wordladder-revision")),
        (Some(5), Some("4".into()))
    );
}

fn first_shuffled(ask: &Ask, seeds: std::ops::Range<i64>) -> impl Iterator<Item = String> {
    let dag = Dictionary::new(&ask.list).ladders(&ask.begin, &ask.end).unwrap().unwrap();
    seeds.map(move |seed| {
        dag.clone().into_shuffled(seed, &BigUint::ZERO).advance().unwrap().words().collect()
    })
}

#[test]
fn first_ladders_are_uniform_over_seeds() {
    // The 0.1% points of chi-squared.
    for (ask, count, bound) in [
        (Ask::new("cold", "warm", &["cord", "card", "ward", "word", "worm", "warm"]), 3, 13.8),
        (lists::hypercube(2), 2, 10.8),
        (lists::hypercube(4), 24, 49.7),
        (lists::diamonds(10), 1024, 1168.5),
    ] {
        let mut seen: HashMap<String, f64> = HashMap::new();
        first_shuffled(&ask, -10_000..10_000)
            .for_each(|ladder| *seen.entry(ladder).or_default() += 1.0);
        let expected = 20_000.0 / count as f64;
        let chi_squared: f64 =
            seen.values().map(|times| (times - expected).powi(2) / expected).sum();
        assert!(seen.len() == count && chi_squared < bound, "{count}: {chi_squared}");
    }
}

/// Users keep seeds and offsets. If this fails, mend the code and leave the values.
#[tokio::test]
async fn a_shuffle_is_the_same_in_every_release_and_resumes_at_any_size() {
    let server = Server::start(&[]).await;
    let (mut client, mut digests) = (server.client().await, Vec::new());
    // The last is too long to keep a count for each word.
    for (ask, limit) in [
        (lists::hypercube(3), 6),
        (lists::hypercube(12), 200),
        (lists::diamonds(64), 200),
        (lists::diamonds(200), 200),
        (lists::diamonds(9999), 3),
    ] {
        let page = |offset: &BigUint, limit| AllLaddersRequest {
            shuffle_seed: Some(-7),
            packed: true,
            ..ask.page(offset, limit)
        };
        let sample = ladders(&mut client, page(&BigUint::ZERO, limit)).await;
        assert_eq!(sample.iter().collect::<HashSet<_>>().len(), limit as usize);
        assert!(ladders(&mut client, page(&2u8.into(), limit - 2)).await == sample[2..]);
        let verdict = client.check_ladder(ask.check(&sample[1])).await.unwrap().into_inner();
        assert_eq!(
            (verdict.complete, verdict.shortest_length),
            (Some(true), Some(sample[1].len() as i32))
        );
        let count: BigUint = count(&mut client, &ask).await.parse().unwrap();
        assert_eq!(ladders(&mut client, page(&(count - 1u8), 9)).await.len(), 1);
        let digest = Sha256::digest(sample.concat().join(" "));
        digests.push(format!("{:08x}", u32::from_be_bytes(digest[..4].try_into().unwrap())));
    }
    assert_eq!(digests, ["72c5c1d9", "6d67d166", "3e7ecd30", "9fd30e10", "5e7242de"]);
}

#[tokio::test]
async fn a_batch_is_checked_whole_and_names_the_pair_at_fault() {
    let server = Server::start(&["--max-count-digits", "30"]).await;
    let mut client = server.client().await;
    let en = Ask::named("", "", "en");
    for (begins, ends, field, reason) in [
        (&["cat", "cold", "c t"][..], &["dog", "warm", "cat"][..], "begin_words[2]", "NOT_A_WORD"),
        (&["cat", "cold"], &["dog", "hot"], "end_words[1]", "LENGTH_MISMATCH"),
        (&["cat", "cold"], &["dog"], "begin_words[1]", "LENGTH_MISMATCH"),
        (&["cat"], &["dog", ""], "end_words[1]", "EMPTY_WORD"),
        (&["cat", "cot"], &["dog", "dot", "cog"], "end_words", "LENGTH_MISMATCH"),
    ] {
        assert_invalid(client.batch_length(en.batch(begins, ends)).await, field, reason);
    }
    let uphill = Ask::named("", "", "en-game").with(Rules { uphill: true, ..Rules::default() });
    assert_invalid(
        client.batch_length(uphill.batch(&["cat", "xxx"], &["dog"])).await,
        "begin_words[1]",
        "NO_SCORES",
    );
    let none: [&str; 0] = [];
    assert_eq!(collect(client.batch_length(en.batch(&none, &["dog"])).await).await.unwrap(), []);
    assert_eq!(
        client.batch_length(en.by_name("fr").batch(&none, &none)).await.unwrap_err().code(),
        Code::NotFound
    );

    let mixed = batch(&mut client, en.batch(&["CAT", "cold", "x"], &["dog", "warm", "x"])).await;
    assert_eq!(mixed.iter().map(|answer| answer.0).collect::<Vec<_>>(), [4, 5, 1]);
    assert_eq!(
        batch(&mut client, Ask::default().batch(&["cat"], &["dog"])).await,
        [(0, Outcome::NoWords, "0".into())]
    );

    // What was answered before a limit is reached is sent.
    let ask = lists::diamonds(100);
    let stream = client.batch_length(ask.batch(&[&ask.begin], &[&ask.list[3], &ask.end])).await;
    let (messages, end) = read_out(stream.unwrap().into_inner()).await;
    assert_eq!(messages[0].counts, ["2"]);
    assert_past_limit(end, "--max-count-digits", false);
}

#[tokio::test]
async fn a_shared_search_counts_past_64_bits() {
    let (server, ask) = (Server::start(&[]).await, lists::diamonds(200));
    let corners: Vec<&String> = ask.list.iter().step_by(3).rev().collect();
    for (request, is_reversed) in
        [(ask.batch(&[&ask.begin], &corners), true), (ask.batch(&corners, &[&ask.end]), false)]
    {
        for (at, answer) in batch(&mut server.client().await, request).await.into_iter().enumerate()
        {
            let diamonds = if is_reversed { 200 - at } else { at };
            assert_eq!(
                answer,
                (
                    2 * diamonds as i32 + 1,
                    Outcome::Found,
                    (BigUint::from(1u8) << diamonds).to_string()
                )
            );
        }
    }
}

/// One search for each of these pairs would outlast any patience.
#[tokio::test]
async fn pairs_that_share_a_word_share_a_search_and_a_stalled_batch_is_freed() {
    let (server, ask) = (Server::start(&["--stall-timeout", "3s"]).await, lists::hypercube(16));
    let request = ask.batch(&ask.list, &[&ask.end]);
    let answers = batch(&mut server.client().await, request.clone()).await;
    let factorial = |n: usize| (1..=n as u64).product::<u64>().to_string();
    assert!(
        answers
            .iter()
            .map(|answer| answer.2.clone())
            .eq(ask.list.iter().map(|word| factorial(word.matches('a').count())))
    );

    let longer = ask.batch(&[&ask.list[..]; 4].concat(), &[&ask.end]);
    let stalled = server.raw().await.send("BatchLength", &[], framed(&longer)).await.await.unwrap();
    assert!(
        server.reserved_bytes() > 0 && length(&mut server.client().await, &classic()).await == 5
    );
    server.idle().await;
    assert_eq!(finish(stalled).await.1.code(), Code::Unavailable);

    let slow = ask.batch(&ask.list, &ask.list.iter().rev().collect::<Vec<_>>());
    assert_eq!(
        server
            .raw()
            .await
            .status("BatchLength", &[("grpc-timeout", "2S")], framed(&slow))
            .await
            .code(),
        Code::DeadlineExceeded
    );
    eventually("the work has stopped", || server.reserved_bytes() == 0).await;
}
