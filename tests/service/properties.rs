//! Seeded random queries: every RPC under every rule, against the model and each other.

use std::collections::{BTreeMap, BTreeSet};

use tonic::Code;
use word_ladder::proto::ladder_graph_response::Node;
use word_ladder::proto::*;

use crate::bad_input::assert_invalid;
use crate::model::{Model, Scores};
use crate::support::calls::*;
use crate::support::lists::Random;
use crate::support::server::Server;

const ALPHABET: &[u8] = b"abcdefghijklmnopqrstuvwxyz0123456789_*+=~";
/// The alphabet's size at each position, and the percentage of words that are listed.
/// Sizes over 32 give groups that are not expanded into links.
const SHAPES: [(&[usize], usize); 8] = [
    (&[2, 2, 2, 2, 2, 2], 70),
    (&[3, 3, 3, 3], 45),
    (&[5, 5, 5], 25),
    (&[6, 6], 40),
    (&[41], 90),
    (&[41, 3], 90),
    (&[2, 41, 2], 88),
    (&[2, 2, 41, 2], 85),
];

struct World {
    name: String,
    universe: Vec<String>,
    scores: Scores,
}

impl World {
    fn new(seed: usize) -> Self {
        let (sizes, percent) = SHAPES[seed % SHAPES.len()];
        let mut universe = vec![String::new()];
        for &size in sizes {
            let longer = |word: &String| {
                ALPHABET[..size].iter().map(|&l| format!("{word}{}", l as char)).collect::<Vec<_>>()
            };
            universe = universe.iter().flat_map(longer).collect();
        }
        let mut random = Random::new(seed as u64);
        let mut scores = Scores::new();
        for word in &universe {
            if random.below(100) < percent {
                // Few values, so that ties are common, on a slope, so that climbs are too.
                let slope = 3 * word.bytes().filter(|letter| letter % 2 == 0).count();
                let score = (random.below(20) > 0).then(|| (slope + random.below(6)) as f64 - 2.0);
                scores.insert(word.clone(), score);
            }
        }
        Self { name: format!("world{seed}"), universe, scores }
    }

    fn csv(&self) -> String {
        let row = |(word, score): (&String, &Option<f64>)| {
            format!("{word},{}\n", score.map_or("NA".into(), |s| s.to_string()))
        };
        "word,score\n".to_owned() + &self.scores.iter().map(row).collect::<String>()
    }

    fn word(&self, random: &mut Random) -> String {
        self.universe[random.below(self.universe.len())].clone()
    }

    fn ask(&self, random: &mut Random) -> Ask {
        let mut ask = Ask::named(&self.word(random), &self.word(random), &self.name);
        ask.rules.allow_unlisted_end = random.below(2) == 0;
        if random.below(3) == 0 {
            ask.rules.avoid = (0..random.below(self.universe.len() / 3))
                .map(|_| self.word(random).to_uppercase())
                .collect();
        }
        ask.rules.min_score = (random.below(4) == 0).then(|| random.below(5) as f64 - 2.0);
        ask.rules.uphill = random.below(3) == 0;
        if self.scores.get(&ask.begin) > self.scores.get(&ask.end) && random.below(4) > 0 {
            std::mem::swap(&mut ask.begin, &mut ask.end);
        }
        if !ask.rules.uphill && ask.rules.min_score.is_none() && random.below(3) == 0 {
            ask.dictionary.clear();
            ask.list = self.scores.keys().rev().cloned().chain(["other-length".into()]).collect();
        }
        ask
    }
}

async fn serve(worlds: &[World], flags: &[&str]) -> Server {
    let files: Vec<_> =
        worlds.iter().map(|world| (world.name.clone() + ".csv", world.csv())).collect();
    Server::holding(&files.iter().map(|(name, csv)| (&**name, csv)).collect::<Vec<_>>(), flags)
        .await
}

/// Runs random queries, and checks that they were varied enough to mean something.
async fn check_queries(server: &Server, worlds: &[World]) {
    let mut client = server.client().await;
    let mut random = Random::new(7);
    let (mut branching, mut climbing) = (0, 0);
    for case in 0..2400 {
        let world = &worlds[case % worlds.len()];
        let ask = world.ask(&mut random);
        let model = Model { scores: &world.scores, rules: &ask.rules };
        let found = check_ladders(&mut client, &model, &ask).await;
        branching += usize::from(found > 2);
        climbing += usize::from(found > 1 && ask.rules.uphill);
        if model.accepts_end(&ask.end)
            && !model.lacks_score(&ask.end)
            && !model.lacks_score(&ask.begin)
        {
            check_games(&mut client, &model, &ask, || world.word(&mut random)).await;
        } else {
            assert_eq!(
                client.neighbors(ask.neighbors()).await.unwrap_err().code(),
                Code::InvalidArgument
            );
        }
    }
    assert!(branching > 150 && climbing > 20, "{branching} {climbing}");
}

#[tokio::test]
async fn every_call_matches_the_model_by_search() {
    let worlds: Vec<World> = (0..24).map(World::new).collect();
    check_queries(&serve(&worlds, &["--distance-index-bytes", "0"]).await, &worlds).await;
}

#[tokio::test]
async fn every_call_matches_the_model_by_distance_table() {
    let worlds: Vec<World> = (24..48).map(World::new).collect();
    let server = serve(&worlds, &[]).await;
    for world in &worlds {
        length(
            &mut server.client().await,
            &Ask::named(&world.universe[0], &world.universe[1], &world.name),
        )
        .await;
    }
    server.logged("distance table built", worlds.len()).await;
    check_queries(&server, &worlds).await;
}

/// Returns how many ladders there are.
async fn check_ladders(client: &mut Client, model: &Model<'_>, ask: &Ask) -> usize {
    if ask.begin != ask.end && (model.lacks_score(&ask.begin) || model.refuses_end(&ask.end)) {
        let field = if model.lacks_score(&ask.begin) { "begin_word" } else { "end_word" };
        assert_invalid(client.length(ask.length()).await, field, "NO_SCORES");
        return 0;
    }
    let (outcome, expected) = model.ladders(&ask.begin, &ask.end);
    let words = Some(expected.first().map_or(0, Vec::len) as i32);
    let answer = client.length(ask.length()).await.unwrap().into_inner();
    assert_eq!((answer.outcome(), answer.length), (outcome, words), "{ask:?}");
    let answer = client.count(ask.count()).await.unwrap().into_inner();
    assert_eq!(
        (answer.outcome(), answer.length, answer.count),
        (outcome, words, expected.len().to_string()),
        "{ask:?}"
    );
    assert_eq!(ladders(client, ask.all()).await, expected, "{ask:?}");
    for offset in 1..=expected.len() {
        assert_eq!(
            ladders(client, ask.page(offset, i64::MAX)).await,
            expected[offset..],
            "{ask:?}"
        );
    }

    let mut nodes: BTreeMap<(usize, &String), (BTreeSet<String>, usize)> = BTreeMap::new();
    for (ladder, layer) in
        expected.iter().flat_map(|ladder| (0..ladder.len()).map(move |at| (ladder, at)))
    {
        let (parents, through) = nodes.entry((layer, &ladder[layer])).or_default();
        parents.extend(ladder[..layer].last().cloned());
        *through += 1;
    }
    let nodes = nodes.into_iter().map(|((layer, word), (parents, through))| Node {
        word: word.clone(),
        layer: Some(layer as i32),
        parents: parents.into_iter().collect(),
        count: through.to_string(),
    });
    let response = client.ladder_graph(ask.graph()).await.unwrap();
    assert_eq!(header(&response, "wordladder-outcome").unwrap(), outcome.as_str_name());
    let graph: Vec<Node> =
        collect(Ok(response)).await.unwrap().into_iter().flat_map(|m| m.nodes).collect();
    assert_eq!(graph, nodes.collect::<Vec<_>>(), "{ask:?}");
    assert_eq!(paths_of(&graph), expected);
    expected.len()
}

/// The paths of a graph, walked from its last node in the order of its parents.
fn paths_of(graph: &[Node]) -> Vec<Vec<String>> {
    let mut paths: BTreeMap<&String, Vec<Vec<String>>> = BTreeMap::new();
    for node in graph {
        let mut through: Vec<_> =
            node.parents.iter().flat_map(|parent| paths[parent].clone()).collect();
        through.resize(through.len().max(1), Vec::new());
        through.iter_mut().for_each(|path| path.push(node.word.clone()));
        paths.insert(&node.word, through);
    }
    graph.last().map(|end| paths[&end.word].clone()).unwrap_or_default()
}

async fn check_games(
    client: &mut Client,
    model: &Model<'_>,
    ask: &Ask,
    mut any_word: impl FnMut() -> String,
) {
    for end in [Some(&*ask.end), None] {
        let request =
            NeighborsRequest { end_word: end.unwrap_or_default().into(), ..ask.neighbors() };
        let moves = client.neighbors(request).await.unwrap().into_inner().neighbors;
        let moves: Vec<_> = moves.into_iter().map(|entry| (entry.word, entry.steps)).collect();
        assert_eq!(moves, model.neighbors(&ask.begin, end), "{ask:?}");
    }

    for max_steps in [None, Some(0), Some(2)] {
        let messages =
            collect(client.distances(DistancesRequest { max_steps, ..ask.distances() }).await)
                .await;
        let words = messages.unwrap().into_iter().flat_map(|message| message.words);
        let mut expected = model.distances(&ask.end);
        expected.retain(|&(_, steps)| max_steps.is_none_or(|max| steps <= max));
        assert_eq!(
            words.map(|entry| (entry.word, entry.steps.unwrap())).collect::<Vec<_>>(),
            expected,
            "{ask:?}"
        );
    }

    // A walk that changes the first letter or the last, with a leap and a step back.
    let mut played = vec![ask.begin.clone()];
    for turn in 0..4 {
        let (mut word, other) = (played[turn].clone(), any_word());
        let at = (turn % 2) * (word.len() - 1);
        word.replace_range(at..=at, &other[at..=at]);
        played.push(word);
    }
    played.extend([ask.end.clone(), played[1].clone(), ask.begin.clone()]);
    let shortest = model.ladders(&ask.begin, &ask.end).1;
    for played in
        [&played[..], &played[..2]].into_iter().chain(shortest.last().map(|ladder| &ladder[..]))
    {
        let verdict = client.check_ladder(ask.check(played)).await.unwrap().into_inner();
        let faults = model.faults(played, &ask.end);
        assert_eq!(
            verdict.faults.iter().map(|f| (f.index, f.reason())).collect::<Vec<_>>(),
            faults,
            "{ask:?} {played:?}"
        );
        assert_eq!(verdict.valid, Some(faults.is_empty()));
        assert_eq!(verdict.complete, Some(faults.is_empty() && played.last() == Some(&ask.end)));
        assert_eq!(verdict.shortest_length, Some(shortest.first().map_or(0, Vec::len) as i32));
    }
}

#[tokio::test]
async fn puzzles_are_exactly_those_of_the_model() {
    let worlds: Vec<World> = (0..7).map(World::new).collect();
    let server = serve(&worlds, &[]).await;
    let (mut client, mut random) = (server.client().await, Random::new(9));
    let mut seen = 0;
    for case in 0..210 {
        let world = &worlds[case % worlds.len()];
        let mut ask = world.ask(&mut random);
        for end in [&mut ask.begin, &mut ask.end] {
            end.truncate(random.below(2) * end.len());
        }
        let model = Model { scores: &world.scores, rules: &ask.rules };
        let [begin, end] =
            [&ask.begin, &ask.end].map(|word| Some(&**word).filter(|word| !word.is_empty()));
        let least = 2 + random.below(3) as i32;
        let request = GeneratePuzzlesRequest {
            letters: world.universe[0].len() as i32,
            min_length: Some(least),
            max_length: (random.below(2) == 0).then_some(least + 1),
            unique_solution: random.below(2) == 0,
            seed: case as i64 - 100,
            limit: Some(i32::MAX),
            ..ask.puzzles()
        };
        if begin.into_iter().chain(end).any(|word| model.lacks_score(word))
            || end.is_some_and(|end| !model.accepts_end(end))
        {
            assert_eq!(
                client.generate_puzzles(request).await.unwrap_err().code(),
                Code::InvalidArgument
            );
            continue;
        }

        let picked = world
            .scores
            .keys()
            .map(String::as_str)
            .filter(|word| begin.is_none() && model.in_play(word));
        let is_symmetric = begin.or(end).is_none() && !ask.rules.uphill;
        let key = |mut ends: [String; 2]| {
            ends[..2 * usize::from(is_symmetric)].sort();
            ends
        };
        let wanted = |(ends, length, is_unique): &([String; 2], i32, bool)| {
            end.is_none_or(|end| ends[1] == end)
                && (least..=request.max_length.unwrap_or(i32::MAX)).contains(length)
                && (*is_unique || !request.unique_solution)
        };
        let expected = model.puzzles_from(picked.chain(begin), end).into_iter().filter(wanted);
        let expected: BTreeSet<_> = expected.map(|(ends, length, _)| (key(ends), length)).collect();
        let all = puzzles(&mut client, request.clone()).await;
        let mut given: Vec<_> = all
            .iter()
            .map(|p| (key([p.begin_word.clone(), p.end_word.clone()]), p.length))
            .collect();
        given.sort();
        assert!(given.iter().eq(&expected), "{request:?}");
        seen += all.len();

        let skip = random.below(all.len() + 1);
        let page = GeneratePuzzlesRequest { skip: skip as i32, limit: Some(3), ..request };
        let page = puzzles(&mut client, page).await;
        assert_eq!(page, all[skip..all.len().min(skip + 3)]);
        for puzzle in page {
            check_puzzle(&mut client, puzzle, ask.clone()).await;
        }
    }
    assert!(seen > 10_000, "{seen}");
}

/// Checks a puzzle against the other calls, and plays it by the best hints.
async fn check_puzzle(client: &mut Client, puzzle: GeneratePuzzlesResponse, scope: Ask) {
    let mut ask = Ask { begin: puzzle.begin_word, end: puzzle.end_word, ..scope };
    let solution = puzzle.solution.unwrap().words;
    assert_eq!(
        (length(client, &ask).await, count(client, &ask).await),
        (puzzle.length, puzzle.count)
    );
    assert_eq!(ladders(client, ask.page(0, 1)).await, std::slice::from_ref(&solution));
    let verdict = client.check_ladder(ask.check(&solution)).await.unwrap().into_inner();
    assert_eq!(
        (verdict.complete, verdict.shortest_length),
        (Some(true), Some(solution.len() as i32))
    );
    for _ in 1..puzzle.length {
        ask.begin =
            client.neighbors(ask.neighbors()).await.unwrap().into_inner().neighbors.remove(0).word;
    }
    assert_eq!(ask.begin, ask.end);
}
