//! The other kinds of move, where the model does not go: clusters, size and memory.

use word_ladder::proto::*;

use crate::limits::assert_past_limit;
use crate::support::calls::*;
use crate::support::lists::{self, han};
use crate::support::server::{Server, Signal};

fn resizing(ask: Ask) -> Ask {
    ask.with(Rules { add_or_drop: true, ..Rules::default() })
}

#[tokio::test]
async fn a_move_is_one_move_and_a_letter_is_a_cluster() {
    let server = Server::start(&[]).await;
    let mut client = server.client().await;
    for (begin, end, list, expected) in [
        ("cat", "goat", &["cot", "coat", "goat"][..], &["cat coat goat"][..]),
        ("aab", "b", &["aab", "ab", "b"], &["aab ab b"]),
        ("a", "bc", &["", "bc"], &[]),
        ("aq\u{308}", "a", &["aq\u{308}", "a"], &["aq\u{308} a"]),
        ("q\u{308}q", "q", &["q\u{308}q", "q"], &["q\u{308}q q"]),
        ("🇫🇷x", "x", &["x"], &["🇫🇷x x"]),
        // Without the "x" these two would join into a flag, which is neither of them.
        ("🇫x🇷🇺", "🇫🇷🇺", &["🇫x🇷🇺", "🇫🇷🇺"], &[]),
    ] {
        let ladders = ladders(&mut client, resizing(Ask::new(begin, end, list)).all()).await;
        assert_eq!(ladders.iter().map(|ladder| ladder.join(" ")).collect::<Vec<_>>(), expected);
    }
}

#[tokio::test]
async fn large_groups_stay_groups() {
    let server = Server::start(&[]).await;
    let list = (0..20_000).flat_map(|n| [format!("{}", han(n)), format!("{}x", han(n))]).collect();
    let ask = resizing(Ask { list, ..Ask::new("一", "丁x", &[]) });
    assert_eq!(count(&mut server.client().await, &ask).await, "2");
    server.assert_peak_below(100);
}

#[tokio::test]
async fn the_index_counts_against_the_budget_for_as_long_as_it_lives() {
    let english = include_str!("../../data/en-common.txt");
    let ask = resizing(Ask::named("cat", "goat", "mine"));
    let small = Server::holding(&[("mine.txt", english)], &["--max-memory-bytes", "2MiB"]).await;
    assert_past_limit(small.client().await.length(ask.length()).await, "--max-memory-bytes", false);

    let server = Server::holding(&[("mine.txt", english)], &[]).await;
    assert_eq!(length(&mut server.client().await, &Ask::named("cat", "dog", "mine")).await, 4);
    server.idle().await;
    assert_eq!(length(&mut server.client().await, &ask).await, 3);
    assert!(server.reserved_bytes() > 2 << 20);
    std::fs::write(server.file("mine.txt"), "cat").unwrap();
    server.signal(Signal::HUP);
    server.idle().await;
}

#[tokio::test]
async fn a_rearrangement_moves_whole_letters_and_a_large_group_of_them_stays_a_group() {
    let server = Server::start(&[]).await;
    let mut client = server.client().await;
    let rearranging = |ask: Ask| ask.with(Rules { rearrange: true, ..Rules::default() });
    for (begin, end, words) in [
        ("cold", "clod", 2),
        ("aq\u{308}b", "bq\u{308}a", 2),
        // The same code points, but the accent is on another letter.
        ("q\u{308}xa", "ax\u{308}q", 0),
        ("aab", "bba", 0),
    ] {
        assert_eq!(length(&mut client, &rearranging(Ask::new(begin, end, &[end]))).await, words);
    }
    // Every word with eight of each letter, 12,870 in all, is one move from every other.
    let cube = rearranging(lists::hypercube(16));
    let (begin, end) = ("aaaaaaaabbbbbbbb".into(), "bbbbbbbbbaaaaaaa".into());
    assert_eq!(count(&mut client, &Ask { begin, end, ..cube }).await, "17");
    server.assert_peak_below(100);
}

#[tokio::test]
async fn cached_graphs_give_their_memory_back() {
    let server = Server::start(&["--max-memory-bytes", "32MiB"]).await;
    let mut client = server.client().await;
    for _round in 0..2 {
        for name in ["en", "en-common", "en-game", "en-game-ends"] {
            assert_eq!(length(&mut client, &resizing(Ask::named("cat", "coat", name))).await, 2);
        }
        assert!(server.reserved_bytes() > 12 << 20);
        assert_eq!(count(&mut client, &lists::hypercube(14)).await, "87178291200");
        assert_eq!(count(&mut client, &lists::hypercube(15)).await, "1307674368000");
    }
}
