//! `Peaks` and `Climb` against the model, and on landscapes whose answers are known.

use std::collections::BTreeMap;

use tonic::Status;
use word_ladder::proto::climb_request::Choice;
use word_ladder::proto::climb_response::Visit;
use word_ladder::proto::peaks_response::Peak;
use word_ladder::proto::{ClimbRequest, PeaksRequest, Rules};

use crate::landscape_model::{Ladder, Landscape, climb_request, every_word, peaks_request};
use crate::support::calls::{Ask, Client, collect};
use crate::support::lists::{self, Random};
use crate::support::server::Server;

const CHOICES: [Choice; 3] = [Choice::ByGain, Choice::Equal, Choice::Greedy];

pub async fn peaks(client: &mut Client, request: PeaksRequest) -> Result<Vec<Peak>, Status> {
    let messages = collect(client.peaks(request).await).await?;
    assert!(messages.iter().all(|message| !message.peaks.is_empty()));
    Ok(messages.into_iter().flat_map(|message| message.peaks).collect())
}

pub async fn climb(
    client: &mut Client,
    request: ClimbRequest,
) -> Result<(Vec<Ladder>, Vec<Visit>), Status> {
    let (mut ladders, mut visits) = (Vec::new(), Vec::<Visit>::new());
    for message in collect(client.climb(request).await).await? {
        assert!(message.ladders.is_empty() != message.visits.is_empty());
        assert!(message.ladders.is_empty() || visits.is_empty());
        ladders.extend(message.ladders.into_iter().map(|each| (each.words, each.chance.unwrap())));
        visits.extend(message.visits);
    }
    assert!(ladders.is_sorted_by(|a, b| a.1 >= b.1));
    assert!(visits.is_sorted_by(|a, b| a.chance >= b.chance));
    Ok((ladders, visits))
}

#[track_caller]
pub fn assert_near(found: f64, expected: f64) {
    assert!((found - expected).abs() <= 1e-8 * expected, "{found} is not {expected}");
}

pub fn scored(table: &[(&str, f64)]) -> Ask {
    let (list, scores) = table.iter().map(|&(word, score)| (word.to_owned(), score)).unzip();
    Ask { list, scores, ..Ask::default() }
}

#[track_caller]
fn check_visits(visits: &[Visit], expected: &BTreeMap<&str, f64>, landscape: &Landscape) {
    let mut words: Vec<&str> = visits.iter().map(|visit| &*visit.word).collect();
    words.sort_unstable();
    assert!(words.iter().eq(expected.keys()), "{visits:?}");
    for Visit { word, score, chance, stops } in visits {
        assert_near(chance.unwrap(), expected[&**word]);
        let is_stuck = landscape.uphill(word).next().is_none();
        assert_eq!((*score, *stops), (Some(landscape.score(word)), is_stuck));
    }
}

#[tokio::test]
async fn peaks_and_basins_match_the_model() {
    let server = Server::start(&[]).await;
    let (mut client, mut plateaus, mut most) = (server.client().await, 0, 0);
    // Words of even weight are two moves apart, so a few more words join over 256 peaks.
    let is_kept = |(at, word): &(usize, String)| word.matches('a').count() % 2 == 0 || at % 31 == 0;
    let rugged = every_word(&[2; 10]).into_iter().enumerate().filter(is_kept);
    let rugged: Vec<String> = rugged.map(|entry| entry.1).collect();
    let large = (0..6).map(|seed| Landscape::new(rugged.clone(), 40, seed));
    for landscape in (0..400).map(Landscape::small).chain(large) {
        let (request, expected) = (peaks_request(&landscape.ask), landscape.peaks());
        assert_eq!(peaks(&mut client, request.clone()).await.unwrap(), expected, "{request:?}");
        let first = PeaksRequest { limit: Some(2), with_basins: false, ..request };
        let bare = expected.iter().take(2).map(|peak| Peak { basin: None, ..peak.clone() });
        assert!(bare.eq(peaks(&mut client, first).await.unwrap()));
        plateaus += expected.iter().filter(|peak| peak.words.len() > 1).count();
        most = most.max(expected.len());
    }
    assert!(plateaus > 200 && most > 256, "{plateaus} {most}");
}

#[tokio::test]
async fn climbs_match_every_walk_written_out() {
    let server = Server::start(&[]).await;
    let (mut client, mut random, mut compared) = (server.client().await, Random::new(1), 0);
    for seed in 0..480 {
        let (landscape, choice) = (Landscape::small(seed), CHOICES[seed / 8 % 3]);
        let (mut ask, words) = (landscape.ask.clone(), landscape.scored_words());
        if random.below(3) > 0 {
            let mut any = || words[random.below(words.len())];
            let lowest = [any(), any()].into_iter().min_by_key(|w| landscape.score(w).to_bits());
            ask.begin = lowest.unwrap().clone();
        }
        let walks = landscape.every_walk(&ask.begin, choice);
        let last = |walk: &Ladder| walk.0[walk.0.len() - 1].clone();
        match random.below(4) {
            0 => ask.end = last(&walks[random.below(walks.len())]),
            1 => {
                let pairs = |word: &&String| word.len() == ask.begin.len();
                ask.end = landscape.in_play.iter().rfind(pairs).cloned().unwrap_or_default();
            }
            _ => {}
        }
        let request = climb_request(&ask, choice, i32::MAX);
        let (ladders, visits) = climb(&mut client, request.clone()).await.unwrap();

        let mut chances = BTreeMap::new();
        for (words, chance) in &walks {
            *chances.entry(&*words[words.len() - 1]).or_default() += chance;
        }
        check_visits(&visits, &chances, &landscape);
        let is_wanted = |walk: &&Ladder| match &*ask.end {
            "" => landscape.uphill(&last(walk)).next().is_none(),
            end => last(walk) == end,
        };
        let mut expected: BTreeMap<_, _> = walks.iter().filter(is_wanted).cloned().collect();
        for (words, chance) in &ladders {
            assert_near(*chance, expected.remove(words).unwrap_or_else(|| panic!("{request:?}")));
        }
        assert!(expected.is_empty(), "{request:?}");
        compared += ladders.len();

        // The same table in another order has the same answer to the last bit, however much is asked.
        let mut first = ClimbRequest { max_ladders: 7, max_words: Some(5), ..request };
        first.word_list.reverse();
        first.word_scores.reverse();
        let start = (ladders.into_iter().take(7).collect(), visits.into_iter().take(5).collect());
        assert_eq!(climb(&mut client, first).await.unwrap(), start);
    }
    assert!(compared > 50_000, "{compared}");
}

/// These have too many walks to write out, so the model keeps the likeliest few that reach each word.
#[tokio::test]
async fn climbs_in_large_groups_of_many_scores_match_a_pass_over_every_move() {
    const KEPT: usize = 25;
    let server = Server::start(&[]).await;
    let (mut client, mut random) = (server.client().await, Random::new(2));
    for seed in 0..36 {
        let sizes = [&[36, 5][..], &[2, 36, 2], &[36, 2]][seed / 3 % 3];
        let (landscape, choice) = (Landscape::new(every_word(sizes), 300, seed), CHOICES[seed % 3]);
        let (mut ask, mut words) = (landscape.ask.clone(), landscape.scored_words());
        words.sort_by(|a, b| landscape.score(a).total_cmp(&landscape.score(b)));
        ask.begin = if seed % 4 == 0 { String::new() } else { words[random.below(9)].clone() };

        let mut reached: BTreeMap<&str, (f64, Vec<f64>)> = BTreeMap::new();
        let beginnings = landscape.beginnings(&ask.begin);
        reached.extend(
            beginnings.iter().map(|(words, chance)| (&*words[0], (*chance, vec![*chance]))),
        );
        let likeliest = |mut chances: Vec<f64>| {
            chances.sort_by(|a, b| b.total_cmp(a));
            chances.into_iter().take(KEPT)
        };
        for from in words {
            let Some((chance, ladders)) = reached.get(&**from).cloned() else { continue };
            let ladders: Vec<f64> = likeliest(ladders).collect();
            for (to, share) in landscape.steps(from, choice) {
                let entry = reached.entry(to).or_default();
                entry.0 += chance * share;
                entry.1.extend(ladders.iter().map(|chance| chance * share));
            }
        }
        let chances = reached.iter().map(|(&word, entry)| (word, entry.0)).collect();
        let ends = reached.keys().step_by(1 + reached.len() / 6).copied().chain([""]);
        for end in ends {
            ask.end = end.into();
            let request = climb_request(&ask, choice, KEPT as i32);
            let (ladders, visits) = climb(&mut client, request).await.unwrap();
            check_visits(&visits, &chances, &landscape);
            let is_end =
                |word: &str| word == end || end.is_empty() && landscape.uphill(word).count() == 0;
            let arriving = reached.iter().filter(|entry| is_end(entry.0));
            let expected: Vec<_> =
                likeliest(arriving.flat_map(|e| e.1.1.clone()).collect()).collect();
            assert_eq!(ladders.len(), expected.len());
            ladders.iter().zip(expected).for_each(|(found, chance)| assert_near(found.1, chance));
        }
    }
}

#[tokio::test]
async fn long_ladders_keep_their_order_where_their_chances_underflow() {
    // In each of 1,500 diamonds the second side is the likelier, by less than in the one before.
    let mut ask = lists::diamonds(1500);
    let score = |at: usize| match (at / 3, at % 3) {
        (diamond, 2) => 4.0 * diamond as f64 + 1.2 - diamond as f64 * 1e-5,
        (diamond, side) => (4 * diamond + side) as f64,
    };
    ask.scores = (0..ask.list.len()).map(score).collect();
    let server = Server::start(&[]).await;
    let request = climb_request(&ask, Choice::ByGain, 20);
    let (ladders, visits) = climb(&mut server.client().await, request).await.unwrap();
    assert_eq!((ladders.len(), visits.len()), (20, ask.list.len()));
    for (place, (words, chance)) in ladders.iter().enumerate() {
        let turns = (0..1500).filter(|diamond| words[2 * diamond + 1] != ask.list[3 * diamond + 2]);
        assert!(turns.eq((place > 0).then_some(1500 - place)) && *chance == 0.0, "{place}");
    }
}

#[tokio::test]
async fn chances_do_not_depend_on_the_unit_or_the_origin_of_the_scores() {
    let server = Server::start(&[]).await;
    let mut client = server.client().await;
    let words = every_word(&[36, 2]);
    let mut answer = async |score: &dyn Fn(f64) -> f64| {
        let scores = (0..words.len()).map(|at| score((at * 37 % 61) as f64 - 30.0)).collect();
        let ask = Ask { list: words.clone(), scores, ..Ask::default() };
        climb(&mut client, climb_request(&ask, Choice::ByGain, 30)).await.unwrap()
    };
    let (ladders, visits) = answer(&|score| score).await;
    for (unit, origin) in [(5e-324, 0.0), (2f64.powi(1019), 0.0), (1.0, 2f64.powi(52))] {
        let found = answer(&|score| origin + unit * score).await;
        assert_eq!(found.0, ladders, "{unit}");
        assert!(found.1.iter().map(Visit::chance).eq(visits.iter().map(Visit::chance)), "{unit}");
    }
    // No unit fits gains that are as far apart as doubles can be.
    let extremes = [f64::MIN, 0.0, 5e-324, 1e-323, f64::MAX];
    let (_, visits) = answer(&|score| extremes[score.abs() as usize % 5]).await;
    assert_near(visits.iter().filter(|visit| visit.stops).map(Visit::chance).sum(), 1.0);
}

#[tokio::test]
async fn an_uphill_move_that_stays_on_a_plateau_does_not_spoil_its_peak() {
    let server = Server::start(&[]).await;
    let ask = scored(&[("a", 1.0), ("b", 1.1), ("c", 1.2), ("d", 0.8)]);
    let ask = ask.with(Rules { min_gain: 0.1, ..Rules::default() });
    let found = peaks(&mut server.client().await, peaks_request(&ask)).await.unwrap();
    let words = ["c", "b", "a"].map(Into::into).into();
    assert_eq!(found, [Peak { words, score: Some(1.2), basin: Some(4) }]);
}
