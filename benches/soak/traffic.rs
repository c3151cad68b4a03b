//! The calls, and their answers by a reference solver.

use std::sync::Arc;
use std::time::Duration;

use tonic::{Code, Status};
use word_ladder::proto::{AllLaddersRequest, AllLaddersResponse, CountResponse, Rules};

use crate::scored::Slope;
use crate::support::calls::{Ask, Client, collect, ladders_of, strings};
use crate::support::lists::{self, Random};
use crate::support::reference::{AddOrDrop, Patterns, Solver, sort_ladders};
use crate::support::web::JSON;

const CALLS_PER_CONNECTION: u64 = 500;
const MOST_TRIES: usize = 50;
const CUBE_LETTERS: usize = 9;
const SLOW_LADDERS: usize = 100_000;

type Ladders = Vec<Vec<String>>;

#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub calls: u64,
    /// A wrong answer, a stream that ended OK too soon, or a status that no mishap explains.
    pub wrong: u64,
    pub unary_failures: u64,
    pub resumed: u64,
}

impl Tally {
    pub fn plus(self, other: Self) -> Self {
        Self {
            calls: self.calls + other.calls,
            wrong: self.wrong + other.wrong,
            unary_failures: self.unary_failures + other.unary_failures,
            resumed: self.resumed + other.resumed,
        }
    }
}

pub struct Traffic {
    url: String,
    words: Vec<String>,
    cases: Vec<(Ask, Ladders)>,
    cube: (Ask, Ladders),
    /// Some pairs, with how many ladders are one step longer than their shortest.
    longer: Vec<(Ask, usize)>,
    /// Some pairs under `add_or_drop`, with their lengths. A replica soon has labels for them.
    resizing: Vec<(Ask, i32)>,
    slope: Slope,
}

/// The ladders of exactly `steps` from the last word of `path`, by depth-first search.
fn count_paths<'a>(
    solver: &Patterns<'a, u8>,
    path: &mut Vec<&'a [u8]>,
    end: &[u8],
    steps: usize,
) -> usize {
    let last = path[path.len() - 1];
    if last == end || last.iter().zip(end).filter(|(a, b)| a != b).count() > steps {
        return usize::from(last == end && steps == 0);
    }
    let (mut next, mut count) = (Vec::new(), 0);
    solver.neighbours(last, |word| next.push(word));
    next.retain(|word| !path.contains(word));
    for word in next {
        path.push(word);
        count += count_paths(solver, path, end, steps - 1);
        path.pop();
    }
    count
}

fn solved(solver: &Patterns<u8>, ask: Ask) -> (Ask, Ladders) {
    let spell =
        |ladder: Vec<&[u8]>| ladder.iter().map(|w| String::from_utf8_lossy(w).into()).collect();
    let found = solver.ladders(ask.begin.as_bytes(), ask.end.as_bytes(), |_, _| true);
    let mut ladders: Ladders = found.into_iter().map(spell).collect();
    sort_ladders(&mut ladders);
    (ask, ladders)
}

/// How a lost replica shows through nginx.
fn is_mishap(status: &Status) -> bool {
    matches!(status.code(), Code::Unavailable | Code::Internal)
}

impl Traffic {
    pub fn dictionaries() -> [(&'static str, String); 2] {
        [("cube.txt", CUBE_LETTERS), ("endless.txt", 12)]
            .map(|(name, letters)| (name, lists::hypercube(letters).list.join("\n")))
    }

    pub fn new(address: String) -> Self {
        let words: Vec<&str> =
            include_str!("../../data/en.txt").lines().filter(|word| word.len() == 4).collect();
        let (english, mut random) =
            (Patterns::new(words.iter().map(|word| word.as_bytes())), Random::new(0));
        let mut word = || words[random.below(words.len())];
        let cube = lists::hypercube(CUBE_LETTERS);
        let cases: Vec<_> =
            (0..500).map(|_| solved(&english, Ask::named(word(), word(), "en"))).collect();
        let longer = cases.iter().filter_map(|(ask, ladders)| {
            let steps = ladders.first().map(Vec::len).filter(|length| (2..=6).contains(length))?;
            let begin = words.iter().find(|word| **word == ask.begin)?.as_bytes();
            let count = count_paths(&english, &mut vec![begin], ask.end.as_bytes(), steps);
            Some((ask.clone().extra_steps(1), count))
        });
        let common: Vec<&str> = include_str!("../../data/en-common.txt").lines().collect();
        let (mixed, rules) = (
            AddOrDrop::new(common.iter().map(|word| word.as_bytes()), true),
            Rules { add_or_drop: true, ..Rules::default() },
        );
        let short: Vec<_> = common.iter().filter(|word| word.len() < 6).collect();
        let resizing = (0..100).map(|_| {
            let [begin, end] = [(); 2].map(|()| short[random.below(short.len())]);
            let length = mixed.length(begin.as_bytes(), end.as_bytes()) as i32;
            (Ask::named(begin, end, "en-common").with(rules.clone()), length)
        });
        Self {
            resizing: resizing.collect(),
            slope: Slope::new(),
            url: format!("http://{address}"),
            longer: longer.collect(),
            cases,
            cube: solved(
                &Patterns::new(cube.list.iter().map(String::as_bytes)),
                cube.by_name("cube"),
            ),
            words: strings(&words),
        }
    }

    pub async fn client(self: Arc<Self>, seed: u64, calls: u64) -> Tally {
        let (mut random, mut tally) = (Random::new(seed), Tally::default());
        let mut slow = Vec::new();
        while tally.calls < calls {
            let mut client = Client::connect(self.url.clone()).await.unwrap();
            for _ in 0..CALLS_PER_CONNECTION.min(calls - tally.calls) {
                tally.calls += 1;
                if random.below(10_000) == 0 {
                    slow.push(tokio::spawn(Arc::clone(&self).read_slowly()));
                    continue;
                }
                match self.call(&mut client, &mut random, &mut tally.resumed).await {
                    Ok(is_right) => tally.wrong += u64::from(!is_right),
                    Err(status) if is_mishap(&status) => tally.unary_failures += 1,
                    Err(status) => panic!("{status:?}"),
                }
            }
        }
        for reader in slow {
            tally = tally.plus(reader.await.unwrap());
        }
        tally
    }

    async fn call(
        &self,
        client: &mut Client,
        random: &mut Random,
        resumed: &mut u64,
    ) -> Result<bool, Status> {
        let (ask, ladders) = &self.cases[random.below(self.cases.len())];
        let (length, count) =
            (ladders.first().map_or(0, Vec::len) as i32, ladders.len().to_string());
        let endless = || Ask::named(&"a".repeat(12), &"b".repeat(12), "endless").all();
        Ok(match random.below(200) {
            0 => {
                let inline = Ask { list: self.words.clone(), ..ask.by_name("") };
                client.length(inline.length()).await?.get_ref().length() == length
            }
            1 => client
                .all_ladders(endless())
                .await
                .map_or_else(|status| is_mishap(&status), |_cancelled| true),
            2 => {
                let mut request = tonic::Request::new(endless());
                request.set_timeout(Duration::from_millis(3));
                collect(client.all_ladders(request).await).await.is_err()
            }
            3..20 => match client.count(Ask::named("c t", "cat", "en").count()).await {
                Err(status) if is_mishap(&status) => return Err(status),
                answer => answer.is_err_and(|status| status.code() == Code::InvalidArgument),
            },
            20..25 => {
                let (ask, count) = &self.longer[random.below(self.longer.len())];
                client.count(ask.count()).await?.get_ref().count == count.to_string()
            }
            25 => {
                // A cube of n letters has n links for every two words, and is n steps across.
                let survey = client.survey(self.cube.0.survey()).await?.into_inner();
                let across = survey.hardest.as_ref().map(|ladder| ladder.words.len() - 1);
                (survey.link_count(), across)
                    == ((CUBE_LETTERS as i64) << (CUBE_LETTERS - 1), Some(CUBE_LETTERS))
            }
            26..29 => {
                let call =
                    JSON.call(&self.url["http://".len()..], "Count", &ask.count(), &[]).await;
                match call.finish::<CountResponse>().await {
                    (answers, end) if end == "ok" => answers[0].count == count,
                    (_, end) if ["cut", "unavailable"].contains(&&*end) => {
                        return Err(Status::unavailable(end));
                    }
                    _ => false,
                }
            }
            29..32 => self.slope.call(client, random).await.or_else(|status| {
                // These are streams, which a drain may cut.
                if is_mishap(&status) { Ok(true) } else { Err(status) }
            })?,
            32..34 => {
                let sample =
                    client.sample(ask.sample(3, random.below(99) as i64)).await?.into_inner();
                sample.ladders.len() == ladders.len().min(3)
                    && sample.ladders.iter().all(|ladder| ladders.contains(&ladder.words))
            }
            34..38 if !ladders.is_empty() => {
                let last = random.below(ladders.len());
                let request =
                    AllLaddersRequest { offset: "0".into(), ..ask.after(&ladders[last], i64::MAX) };
                resuming(client, request, Duration::ZERO, resumed).await == ladders[last + 1..]
            }
            38..44 => {
                let (ask, length) = &self.resizing[random.below(self.resizing.len())];
                client.length(ask.length()).await?.get_ref().length() == *length
            }
            34..70 => client.length(ask.length()).await?.get_ref().length() == length,
            70..110 => client.count(ask.count()).await?.get_ref().count == count,
            110..140 => {
                client.solve(ask.solve()).await?.into_inner().ladder.map(|best| best.words).as_ref()
                    == ladders.first()
            }
            140..150 => {
                let answer =
                    collect(client.batch_length(ask.batch(&[&ask.begin; 3], &[&ask.end])).await)
                        .await;
                answer.map_or_else(
                    |status| is_mishap(&status),
                    |messages| {
                        messages.into_iter().flat_map(|message| message.counts).eq([
                            count.clone(),
                            count.clone(),
                            count,
                        ])
                    },
                )
            }
            kind => {
                let offset = random.below(ladders.len() + 1);
                let request =
                    AllLaddersRequest { packed: kind % 2 == 0, ..ask.page(offset, i64::MAX) };
                resuming(client, request, Duration::ZERO, resumed).await == ladders[offset..]
            }
        })
    }

    /// Reads a long stream so slowly that mishaps cut it.
    async fn read_slowly(self: Arc<Self>) -> Tally {
        let endpoint = tonic::transport::Endpoint::new(self.url.clone())
            .unwrap()
            .initial_stream_window_size(64 << 10);
        let (mut client, mut tally) =
            (Client::new(endpoint.connect().await.unwrap()), Tally::default());
        let (ask, expected) = &self.cube;
        let ladders = resuming(
            &mut client,
            ask.page(0, SLOW_LADDERS as i64),
            Duration::from_millis(60),
            &mut tally.resumed,
        )
        .await;
        Tally { wrong: u64::from(ladders != expected[..SLOW_LADDERS]), ..tally }
    }
}

/// The ladders up to the first stream that ends OK.
async fn resuming(
    client: &mut Client,
    mut request: AllLaddersRequest,
    pause: Duration,
    resumed: &mut u64,
) -> Ladders {
    let (mut ladders, first) = (Vec::new(), request.offset.parse::<usize>().unwrap());
    let limit = request.limit;
    for _ in 0..MOST_TRIES {
        let mut messages: Vec<AllLaddersResponse> = Vec::new();
        let end = async {
            let mut stream = client.all_ladders(request.clone()).await?.into_inner();
            while let Some(message) = stream.message().await? {
                messages.push(message);
                if !pause.is_zero() {
                    tokio::time::sleep(pause).await;
                }
            }
            Ok::<(), Status>(())
        };
        let end = end.await;
        ladders.extend(ladders_of(messages));
        match end {
            Ok(()) => return ladders,
            Err(status) => assert!(is_mishap(&status), "{status:?}"),
        }
        request.offset = (first + ladders.len()).to_string();
        request.limit = limit.map(|limit| limit - ladders.len() as i64);
        *resumed += 1;
    }
    panic!("a stream could not be resumed");
}
