//! Rules, hints and checks, on cases chosen for what they catch.

use prost::Message;
use word_ladder::proto::check_ladder_response::fault::Reason;
use word_ladder::proto::*;

use crate::bad_input::assert_invalid;
use crate::ladders::{classic, unlisted_end};
use crate::support::calls::*;
use crate::support::lists::{self, han};
use crate::support::server::Server;

fn uphill() -> Rules {
    Rules { uphill: true, ..Rules::default() }
}

#[tokio::test]
async fn uphill_enters_a_group_again_from_below() {
    let small = "aa 1\nba 2\nbc 3\ncc 4\nac 5\n";
    // The same with the group `*c` too large to be expanded into links.
    let large: String = (0..50).map(|n| format!("{}c 0\n", han(n))).chain([small.into()]).collect();
    let server = Server::holding(&[("small.txt", small), ("large.txt", &large)], &[]).await;
    let mut client = server.client().await;
    for name in ["small", "large"] {
        let ask = Ask::named("aa", "cc", name);
        assert_eq!(ladders(&mut client, ask.all()).await, [["aa", "ac", "cc"]]);
        assert_eq!(
            ladders(&mut client, ask.with(uphill()).all()).await,
            [["aa", "ba", "bc", "cc"]]
        );
    }
}

#[tokio::test]
async fn uphill_over_large_groups_keeps_them_shared() {
    // Each 1b can be reached from the 1a words below it: 1 + 2 + ... + 5000 ladders.
    let rows = (0..5000).map(|n| {
        format!("0{0} 1\n1{0} {1}\n1{2} {1}.5\n2{2} 9000\n", han(n), n + 2, han(5000 + n))
    });
    let table: String = rows.chain(["0s 0\n2e 9999\n".into()]).collect();
    let server = Server::holding(&[("wide.txt", table)], &[]).await;
    let ask = Ask::named("0s", "2e", "wide").with(uphill());
    assert_eq!(count(&mut server.client().await, &ask).await, "12502500");
    server.assert_peak_below(80);
}

#[tokio::test]
async fn rules_never_exclude_the_begin_word_and_unlist_the_end() {
    let server = Server::start(&[]).await;
    let mut client = server.client().await;
    let avoiding = |words: &[&str]| {
        Ask::named("cold", "warm", "en").with(Rules { avoid: strings(words), ..Rules::default() })
    };
    assert_eq!(length(&mut client, &avoiding(&["cold", "", "no such"])).await, 5);
    assert_eq!(length(&mut client, &avoiding(&[" CORD", "wold"])).await, 6);
    let mut ask = avoiding(&["warm"]);
    assert_eq!(
        client.length(ask.length()).await.unwrap().into_inner().outcome(),
        Outcome::EndNotListed
    );
    ask.rules.allow_unlisted_end = true;
    assert_eq!(length(&mut client, &ask).await, 5);
}

#[tokio::test]
async fn a_bad_move_is_a_fault_and_not_an_error() {
    let server = Server::start(&[]).await;
    let played = ["Hit", "HOT ", "hit", "hat", "hats", "", "h t", "hot", "hot", "cog"];
    let verdict =
        server.client().await.check_ladder(classic().check(&played)).await.unwrap().into_inner();
    let faults: Vec<_> = verdict.faults.iter().map(|fault| (fault.index, fault.reason())).collect();
    let apart = [4, 5, 6, 8, 9].map(|index| (index, Reason::NotOneLetterApart));
    assert_eq!(faults, [&[(3, Reason::NotListed)], &apart[..]].concat());
    assert_eq!(
        (verdict.valid, verdict.complete, verdict.shortest_length),
        (Some(false), Some(false), Some(5))
    );

    let no_goal = Ask::named("", "", "en").check(&["cold"]);
    let verdict = server.client().await.check_ladder(no_goal).await.unwrap().into_inner();
    assert_eq!(
        (verdict.valid, verdict.complete, verdict.shortest_length),
        (Some(true), None, None)
    );
    assert!(verdict.dictionary.starts_with("en@"));
}

#[tokio::test]
async fn calls_without_an_outcome_refuse_an_unlisted_end_or_no_words() {
    let server = Server::start(&[]).await;
    let mut client = server.client().await;
    for (ask, field, reason) in [
        (Ask::named("cold", "xxxx", "en"), "end_word", "END_NOT_LISTED"),
        (Ask::new("cold", "warm", &[]), "word_list", "NO_WORDS"),
        (Ask::new("cold", "cord", &[]).with(unlisted_end()), "word_list", "NO_WORDS"),
        (Ask::named("cold", "warm", "en").with(uphill()), "rules.uphill", "NO_SCORES"),
    ] {
        assert_invalid(client.neighbors(ask.neighbors()).await, field, reason);
        assert_invalid(client.distances(ask.distances()).await, field, reason);
        assert_invalid(client.check_ladder(ask.check(&["cold"])).await, field, reason);
        assert_invalid(client.generate_puzzles(ask.puzzles()).await, field, reason);
    }
    assert_invalid(client.check_ladder(classic().check_nothing()).await, "words", "EMPTY_WORD");
    assert_invalid(client.check_ladder(classic().check(&["h t"])).await, "words[0]", "NOT_A_WORD");
    let request = DistancesRequest { max_steps: Some(-1), ..classic().distances() };
    assert_invalid(client.distances(request).await, "max_steps", "OUT_OF_RANGE");
}

#[tokio::test]
async fn long_tables_and_graphs_come_in_small_messages() {
    let server = Server::start(&[]).await;
    let (mut client, ask) = (server.client().await, lists::hypercube(14));
    let table = collect(client.distances(ask.distances()).await).await.unwrap();
    assert!(table.len() > 1 && table.iter().all(|message| message.encoded_len() < 80 << 10));
    let words: Vec<_> = table.into_iter().flat_map(|message| message.words).collect();
    assert_eq!(words.len(), 1 << 14);
    assert!(words.iter().all(|entry| entry.steps() as usize == entry.word.matches('a').count()));

    let graph = collect(client.ladder_graph(ask.graph()).await).await.unwrap();
    assert!(graph.len() > 1 && graph.iter().all(|message| message.encoded_len() < 80 << 10));
    let factorial = |n: i32| (1..=n as u64).product::<u64>();
    let nodes: Vec<_> = graph.into_iter().flat_map(|message| message.nodes).collect();
    assert_eq!(nodes.len(), 1 << 14);
    assert!(
        nodes
            .iter()
            .all(|n| n.count == (factorial(n.layer()) * factorial(14 - n.layer())).to_string())
    );
}
