//! Length, Count and AllLadders on the inputs that break solvers.

use prost::Message;
use word_ladder::BigUint;
use word_ladder::proto::{AllLaddersRequest, Outcome, Rules};

use crate::support::calls::*;
use crate::support::lists::{self, han};
use crate::support::reference::sort_ladders;
use crate::support::server::Server;

pub fn classic() -> Ask {
    Ask::new("hit", "cog", &["hot", "dot", "dog", "lot", "log", "cog"])
}

pub fn unlisted_end() -> Rules {
    Rules { allow_unlisted_end: true, ..Rules::default() }
}

async fn assert_answers(client: &mut Client, ask: &Ask, outcome: Outcome, expected: &[&str]) {
    let words = expected.first().map_or(0, |ladder| ladder.split(' ').count() as i32);
    let answer = client.length(ask.length()).await.unwrap().into_inner();
    assert_eq!(
        (answer.length, answer.outcome(), &*answer.dictionary),
        (Some(words), outcome, ""),
        "{ask:?}"
    );
    let answer = client.count(ask.count()).await.unwrap().into_inner();
    assert_eq!((answer.length, answer.outcome()), (Some(words), outcome));
    assert_eq!(answer.count, expected.len().to_string(), "{ask:?}");

    let response = client.all_ladders(ask.all()).await.unwrap();
    assert_eq!(header(&response, "wordladder-outcome").unwrap(), outcome.as_str_name());
    assert_eq!(header(&response, "wordladder-dictionary"), None);
    let ladders = ladders_of(collect(Ok(response)).await.unwrap());
    assert_eq!(ladders.iter().map(|ladder| ladder.join(" ")).collect::<Vec<_>>(), expected);
}

#[tokio::test]
async fn small_cases_have_exactly_these_ladders() {
    let server = Server::start(&[]).await;
    let mut client = server.client().await;
    let cases: [(Ask, &[&str]); 11] = [
        (classic(), &["hit hot dot dog cog", "hit hot lot log cog"]),
        (Ask::new("aa", "bb", &["ab", "ab", "ba", "bb"]), &["aa ab bb", "aa ba bb"]),
        (
            Ask::new("aaa", "bbb", &["baa", "aba", "bba", "bbb"]),
            &["aaa aba bba bbb", "aaa baa bba bbb"],
        ),
        (Ask::new("cat", "cat", &[]), &["cat"]),
        (Ask::new("pin", "pit", &["pit"]), &["pin pit"]),
        (Ask::new("pin", "pit", &[]).with(unlisted_end()), &["pin pit"]),
        (Ask::new("pin", "pot", &["pit"]).with(unlisted_end()), &["pin pit pot"]),
        (Ask::new("cat", "fez", &["fat", "fet", "fez"]), &["cat fat fet fez"]),
        (Ask::new(" BAR", "bär", &["ba\u{308}r"]), &["bar bär"]),
        (Ask::new("cat", "cot", &["", " ", "c t", "c\0t", "cots", "COT\r"]), &["cat cot"]),
        (Ask::new("a🇫🇷", "q\u{308}b", &["ab", "q\u{308}b"]), &["a🇫🇷 ab q\u{308}b"]),
    ];
    for (ask, expected) in cases {
        assert_answers(&mut client, &ask, Outcome::Found, expected).await;
    }
    for wildcard in "*?._%#$-\\\u{fffd}".chars() {
        let begin = format!("h{wildcard}t");
        let ask = Ask::new(&begin, "hat", &["hot", "hat"]);
        assert_answers(&mut client, &ask, Outcome::Found, &[&format!("{begin} hat")]).await;
        // With stars for patterns, both of these words would give "**".
        let (left, right) = (format!("a{wildcard}"), format!("{wildcard}b"));
        let ask = Ask::new(&left, &right, &[&left, &right]);
        assert_answers(&mut client, &ask, Outcome::NotConnected, &[]).await;
    }
}

#[tokio::test]
async fn no_ladder_says_why() {
    let server = Server::start(&[]).await;
    for (ask, outcome) in [
        (Ask::new("hit", "cog", &["hot", "dot", "dog", "lot", "log"]), Outcome::EndNotListed),
        (Ask::new("cat", "dog", &["cot", "dog"]), Outcome::NotConnected),
        (Ask::new("cat", "dog", &["horse"]), Outcome::EndNotListed),
        (Ask::new("cat", "dog", &[]), Outcome::NoWords),
        (Ask::new("cat", "dog", &[]).with(unlisted_end()), Outcome::NotConnected),
    ] {
        assert_answers(&mut server.client().await, &ask, outcome, &[]).await;
    }
}

#[tokio::test]
async fn dead_ends_are_never_walked() {
    // Each end opens on 13! prefixes that go nowhere, beside a lone ladder as long as they are.
    let cube = lists::hypercube(13).list;
    let (begin, end) = ("a".repeat(13) + &"a".repeat(28), "a".repeat(13) + &"c".repeat(28));
    let ladder: Vec<String> =
        (0..=28).map(|n| begin[..41 - n].to_owned() + &"c".repeat(n)).collect();
    let decoys = cube.iter().flat_map(|head| [&begin, &end].map(|word| head.clone() + &word[13..]));
    let ask = Ask {
        begin: begin.clone(),
        end: end.clone(),
        list: decoys.chain(ladder.clone()).collect(),
        ..Ask::default()
    };
    let server = Server::start(&[]).await;
    assert_eq!(ladders(&mut server.client().await, ask.all()).await, [ladder]);
}

#[tokio::test]
async fn a_huge_answer_streams_in_flat_memory() {
    let server = Server::start(&[]).await;
    let (mut client, ask) = (server.client().await, lists::hypercube(12));
    assert_eq!(length(&mut client, &ask).await, 13);
    assert_eq!(count(&mut client, &ask).await, "479001600");

    let request = AllLaddersRequest { batch_size: 1000, ..ask.all() };
    let mut stream = server
        .raw()
        .await
        .send("AllLadders", &[], crate::support::raw::framed(&request))
        .await
        .await
        .unwrap()
        .into_body();
    let mut received = 0;
    while received < 400 << 20 {
        let size = stream.data().await.unwrap().unwrap().len();
        stream.flow_control().release_capacity(size).unwrap();
        received += size;
    }
    server.assert_peak_below(80);
}

#[tokio::test]
async fn counts_and_offsets_go_past_64_bits() {
    let server = Server::start(&[]).await;
    let (mut client, ask) = (server.client().await, lists::diamonds(200));
    let total = BigUint::from(2u8).pow(200);
    assert_eq!(count(&mut client, &ask).await, total.to_string());

    // Bit d of the offset picks the side of diamond d.
    let expected = |offset: &BigUint| {
        let mut ladder = vec![ask.begin.clone()];
        for (diamond, words) in ask.list[1..].chunks(3).enumerate() {
            let mut sides = words[..2].to_vec();
            sides.sort();
            ladder
                .extend([sides[usize::from(offset.bit(diamond as u64))].clone(), words[2].clone()]);
        }
        ladder
    };
    let word = BigUint::from(u64::MAX);
    for offset in [0u8.into(), &word - 1u8, word.clone(), &word + 1u8, &total / 3u8] {
        let both = [expected(&offset), expected(&(&offset + 1u8))];
        assert_eq!(ladders(&mut client, ask.page(&offset, 2)).await, both);
    }
    let last = &total - 1u8;
    assert_eq!(ladders(&mut client, ask.page(&last, 9)).await, [expected(&last)]);
    assert!(ladders(&mut client, ask.page(&total, 9)).await.is_empty());
    for (diamonds, exact) in [(63, "9223372036854775808"), (64, "18446744073709551616")] {
        assert_eq!(count(&mut client, &lists::diamonds(diamonds)).await, exact);
    }
}

#[tokio::test]
async fn one_ladder_may_have_100_000_words() {
    let server = Server::start(&[]).await;
    let (mut client, ask) = (server.client().await, lists::chain(100_000));
    assert_eq!(length(&mut client, &ask).await, 100_000);
    assert_eq!(count(&mut client, &ask).await, "1");
    assert!(ladders(&mut client, ask.all()).await == [ask.list.clone()]);
    assert!(ladders(&mut client, ask.page(1, 1)).await.is_empty());
}

#[tokio::test]
async fn memory_follows_the_input_not_the_edges() {
    let server = Server::start(&[]).await;
    let (mut client, ask) = (server.client().await, lists::wide(5000));
    assert_eq!(count(&mut client, &ask).await, "25000000");
    let (a, b) = (han(4999), han(9999));
    let last = [
        "0s".into(),
        format!("0{a}"),
        format!("1{a}"),
        format!("1{b}"),
        format!("2{b}"),
        "2e".into(),
    ];
    assert_eq!(ladders(&mut client, ask.page(24_999_999, 5)).await, [last]);

    let one_group = Ask::over((0..20_000).map(|index| han(index).into()).collect());
    assert_eq!(
        (length(&mut client, &one_group).await, count(&mut client, &one_group).await),
        (2, "1".into())
    );

    assert_eq!(length(&mut client, &lists::mutations(5000, 700)).await, 5000);
    server.assert_peak_below(200);
}

#[tokio::test]
async fn batches_and_limits_shape_the_stream_only() {
    let server = Server::start(&[]).await;
    let (mut client, ask) = (server.client().await, lists::hypercube(8));
    let whole = ladders(&mut client, ask.all()).await;
    let mut sorted = whole.clone();
    sort_ladders(&mut sorted);
    sorted.dedup();
    assert!(whole.len() == 40_320 && whole == sorted);

    for (batch_size, first_batch) in [(0, 1..2), (1, 1..2), (7, 7..8), (i32::MAX, 100..40_320)] {
        let request = AllLaddersRequest { batch_size, ..ask.all() };
        let messages = collect(client.all_ladders(request).await).await.unwrap();
        assert!(first_batch.contains(&messages[0].ladders.len()));
        assert!(messages.iter().all(|m| (1..first_batch.end).contains(&m.ladders.len())));
        assert!(messages.iter().all(|message| message.encoded_len() < 80 << 10));
        assert!(ladders_of(messages) == whole);
    }
    assert!(ladders(&mut client, ask.page("", 0)).await.is_empty());
    assert!(ladders(&mut client, ask.page("0040000", i64::MAX)).await == whole[40_000..]);
    assert!(ladders(&mut client, ask.page(5, 2500)).await == whole[5..2505]);
}
