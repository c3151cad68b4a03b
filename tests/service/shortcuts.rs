//! What is done only for large work gives the answers that the plain way gives.

use word_ladder::proto::AllLaddersRequest;
use word_ladder::{BigUint, Dictionary, Ladders, Rules, Shape, Solver};

use crate::support::calls::{Ask, count, ladders, length};
use crate::support::lists::{self, Random};
use crate::support::reference::{Patterns, Solver as _};
use crate::support::server::Server;

fn shortest(ask: &Ask) -> Ladders {
    Dictionary::new(&ask.list).ladders(&ask.begin, &ask.end).unwrap().unwrap()
}

#[test]
fn blocks_hold_what_the_cursor_yields_from_any_place() {
    let english = Dictionary::built_in("en").unwrap();
    let longer = Solver::new(&english).shaped("cold", "warm", Shape::ExtraSteps(3));
    let asks = [lists::hypercube(8), lists::diamonds(13), lists::wide(90), lists::chain(5000)];
    let few = [lists::chain(1), lists::chain(2), lists::chain(3)];
    for all in asks.iter().chain(&few).map(shortest).chain(longer.unwrap().found()) {
        for (offset, read) in [(0u32, 0), (0, 1), (77, 0), (1000, 5), (u32::MAX, 0)] {
            let mut cursor = all.clone().into_cursor_at(&offset.into());
            (0..read).for_each(|_| _ = cursor.advance());
            let mut blocks = cursor.clone().into_blocks();
            let (words, length): (Vec<String>, _) =
                (blocks.words().map(Into::into).collect(), blocks.length());
            while let Some(block) = blocks.advance() {
                for row in block.chunks(length) {
                    assert!(
                        cursor
                            .advance()
                            .unwrap()
                            .words()
                            .eq(row.iter().map(|&at| &words[at as usize]))
                    );
                }
            }
            assert!(cursor.advance().is_none() && blocks.advance().is_none());
        }
    }
}

#[tokio::test]
async fn packed_streams_are_the_plain_ones_however_they_are_cut() {
    let server = Server::start(&[]).await;
    let mut client = server.client().await;
    let longer = Ask::named("cold", "warm", "en").extra_steps(3);
    for ask in [lists::hypercube(8), lists::hypercube(9), lists::diamonds(14), longer] {
        let plain = AllLaddersRequest { batch_size: 1000, ..ask.page(0, 50_000) };
        let plain = ladders(&mut client, plain).await;
        for (offset, batch_size) in [(0, 0), (7, 1000), (1234, 7)] {
            let page = ask.page(offset, (plain.len() - offset - 1) as i64);
            let packed =
                ladders(&mut client, AllLaddersRequest { packed: true, batch_size, ..page }).await;
            assert!(packed == plain[offset..plain.len() - 1], "{} from {offset}", ask.begin);
        }
    }
}

#[test]
fn a_table_changes_no_answer_of_a_batch_wherever_it_stops_helping() {
    let words = [lists::hypercube(5).list, vec!["zzzzz".into()]].concat();
    let [plain, indexed] = [(); 2].map(|()| Dictionary::new(&words));
    assert!(indexed.index_distances(5, 1 << 20));
    let mut random = Random::new(3);
    let mut side = |len| (0..len).map(|_| &words[random.below(33)][..]).collect::<Vec<_>>();
    let sizes = [0, 1, 255, 256, 257, 512, 700];
    for (begins, ends) in sizes.into_iter().flat_map(|begins| sizes.map(|ends| (begins, ends))) {
        let (begins, ends) = (side(begins), side(ends));
        for (at, odd) in [(700, ""), (0, "AAAAB"), (256, "caaaa"), (300, "AAAAB"), (511, "aa")] {
            let mut begins = begins.clone();
            begins.get_mut(at).into_iter().for_each(|word| *word = odd);
            let [expected, found] = [&plain, &indexed].map(|dictionary| {
                let batch = Solver::new(dictionary).batch(&begins, &ends, false);
                batch.map(Vec::from_iter).map_err(|error| error.to_string())
            });
            assert_eq!(found, expected, "{} by {}, with {odd}", begins.len(), ends.len());
        }
    }
}

#[test]
fn uphill_counts_that_share_a_word_are_those_of_each_pair_alone() {
    let mut random = Random::new(9);
    let dense = (0..1500).map(|_| (random.word(3, 12), random.below(40) as f64 / 10.0)).collect();
    // These have counts past 64 bits.
    let rising = lists::diamonds(70).list.into_iter().zip((0..).map(f64::from)).collect();
    for scored in [dense, rising] as [Vec<_>; 2] {
        let mut builder = Dictionary::builder();
        scored.iter().for_each(|(word, score)| builder.add(word, Some(*score)).unwrap());
        let (dictionary, uphill) = (builder.build(), Rules::new().uphill(true));
        let words: Vec<_> = scored.iter().map(|(word, _)| word).collect();
        let avoiding = uphill.clone().allow_unlisted_end(true).avoid([words[0], words[4]]);
        for rules in [uphill.clone(), uphill.min_gain(0.3), avoiding] {
            let solver = Solver::new(&dictionary).with_rules(&rules);
            let alone = |begin, end| solver.batch([begin], [end], true).unwrap().next().unwrap();
            let mut found = 0;
            for shared in [words[0], words[7], words[words.len() - 1]] {
                let from = Vec::from_iter(solver.batch([shared], &words, true).unwrap());
                let to = Vec::from_iter(solver.batch(&words, [shared], true).unwrap());
                for at in (0..words.len()).step_by(5) {
                    let expected = [alone(shared, words[at]), alone(words[at], shared)];
                    assert_eq!([&from[at], &to[at]], expected.each_ref());
                    found += expected.into_iter().filter_map(|answer| answer.found()).count();
                }
            }
            assert!(found > 50, "{found}");
        }
    }
}

#[test]
fn labels_change_no_answer() {
    let english = Dictionary::built_in("en-common").unwrap();
    let words: Vec<_> = english.words().map(|(word, _)| word).filter(|w| w.len() < 6).collect();
    let [plain, indexed] = [(); 2].map(|()| Dictionary::new(&words));
    let resizing = Rules::new().add_or_drop(true);
    let avoiding = resizing.clone().avoid(words.iter().step_by(9));
    let mut random = Random::new(5);
    for rules in [resizing.clone(), resizing.rearrange(true).allow_unlisted_end(true), avoiding] {
        let solvers = [&plain, &indexed].map(|words| Solver::new(words).with_rules(&rules));
        // No table fits in this.
        assert!(solvers[1].index_distances(4, 12 << 20).unwrap());
        let mut word = || words[random.below(words.len())].replace("y", "q");
        let (begins, ends): (Vec<_>, Vec<_>) = (0..1000).map(|_| (word(), word())).unzip();
        for (begin, end) in begins.iter().zip(&ends) {
            let [expected, found] = solvers.map(|solver| {
                let ladders = solver.ladders(begin, end).unwrap().found().map(Vec::from_iter);
                let hints = solver.hints(begin, Some(end)).ok();
                let steps = hints.map(|all| Vec::from_iter(all.iter().map(|hint| hint.steps)));
                (solver.length(begin, end).unwrap(), ladders, steps)
            });
            assert_eq!(found, expected, "{begin} {end}");
        }
        let [expected, found] =
            solvers.map(|solver| Vec::from_iter(solver.batch(&begins, &ends, true).unwrap()));
        assert_eq!(found, expected);
        assert!(found.into_iter().filter_map(|answer| answer.found()).count() > 300);
    }
}

#[tokio::test]
async fn labels_keep_to_the_room_for_indexes_which_follows_the_memory_budget() {
    let cube = lists::hypercube(12);
    for (flags, logged) in [
        (["--distance-index-bytes", "12MiB"], "hub labels built"),
        (["--distance-index-bytes", "1MiB"], "hub labels do not fit"),
        (["--max-memory-bytes", "48MiB"], "hub labels built"),
        (["--max-memory-bytes", "4MiB"], "hub labels do not fit"),
    ] {
        let server = Server::holding(&[("cube.txt", cube.list.join("\n"))], &flags).await;
        let (mut client, ask) = (server.client().await, cube.by_name("cube"));
        assert_eq!(length(&mut client, &ask).await, 13);
        server.logged("hub labels", 1).await;
        assert!(server.log().contains(logged), "{flags:?}: {}", server.log());
        assert_eq!(count(&mut client, &ask).await, "479001600");
    }
}

#[tokio::test]
async fn a_list_that_is_indexed_in_parts_has_every_move() {
    let server = Server::start(&[]).await;
    let (mut client, mut random) = (server.client().await, Random::new(8));
    let factorial: BigUint = (1..=17u8).product();
    assert_eq!(count(&mut client, &lists::hypercube(17)).await, factorial.to_string());
    // Words that fit a sort key, words that do not, and words that must be normalised first.
    for (head, tail) in [("", ""), ("", "-the-same-long-tail"), ("É", "Q")] {
        let list = (0..60_000).map(|_| format!("{head}{}{tail}", random.word(8, 5))).collect();
        let ask = Ask::over(list);
        let lower: Vec<_> = ask.list.iter().map(|word| word.to_lowercase()).collect();
        let distinct: std::collections::BTreeSet<_> = lower.iter().cloned().collect();
        let (plain, dictionary) =
            (Patterns::new(distinct.iter().map(String::as_bytes)), Dictionary::new(&ask.list));
        let steps = plain.length(lower[0].as_bytes(), lower[59_999].as_bytes());
        assert_eq!(length(&mut client, &ask).await, steps as i32);
        let mut links = 0;
        for word in &distinct {
            plain.neighbours(word.as_bytes(), |other| links += u64::from(other > word.as_bytes()));
        }
        let survey = Solver::new(&dictionary).survey(0, Some(0)).unwrap();
        assert_eq!(survey.link_count, links);
    }
}
