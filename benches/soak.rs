//! A minute of mixed calls, cancels, stalls and bad input against one server on loopback.
//! Every answer is checked, and the server must end as it began.

#[path = "../tests/support/mod.rs"]
mod support;

use std::sync::Arc;
use std::time::{Duration, Instant};

use support::calls::{Ask, collect, ladders_of, read_out};
use support::lists::{self, Random};
use support::raw::{frame, framed};
use support::reference::{Patterns, Solver, sort_ladders};
use support::server::Server;
use tonic::Code;

const DURATION: Duration = Duration::from_secs(60);
const CLIENTS: u64 = 16;
const MAX_CALLS_PER_CLIENT: usize = 1_000_000;
const CALLS_PER_CONNECTION: usize = 100;
const KINDS: [&str; 8] =
    ["Length", "Count", "AllLadders", "inline list", "cancel", "deadline", "bad input", "stall"];

/// A question, and its ladders by the reference solver.
type Case = (Ask, Vec<Vec<String>>);

fn cases(words: &[&str]) -> Vec<Case> {
    let solver = Patterns::new(words.iter().map(|word| word.as_bytes()));
    let mut random = Random::new(0);
    let case = |_| {
        let [begin, end] = [(); 2].map(|()| words[random.below(words.len())]);
        let spell =
            |ladder: Vec<&[u8]>| ladder.iter().map(|w| String::from_utf8_lossy(w).into()).collect();
        let mut ladders: Vec<_> = solver
            .ladders(begin.as_bytes(), end.as_bytes(), |_, _| true)
            .into_iter()
            .map(spell)
            .collect();
        sort_ladders(&mut ladders);
        (Ask::named(begin, end, "en"), ladders)
    };
    (0..500).map(case).collect()
}

struct Soak {
    server: Server,
    words: Vec<String>,
    cases: Vec<Case>,
    endless: Ask,
}

impl Soak {
    /// The calls made and the wrong answers, for each kind.
    async fn client(self: Arc<Self>, seed: u64, until: Instant) -> [(u64, u64); KINDS.len()] {
        let (mut random, mut tally) = (Random::new(seed), [(0, 0); KINDS.len()]);
        for _ in (0..MAX_CALLS_PER_CLIENT)
            .step_by(CALLS_PER_CONNECTION)
            .take_while(|_| Instant::now() < until)
        {
            let (mut client, raw) = (self.server.client().await, self.server.raw().await);
            for _ in 0..CALLS_PER_CONNECTION {
                let (ask, ladders) = &self.cases[random.below(self.cases.len())];
                let length = Some(ladders.first().map_or(0, Vec::len) as i32);
                let kind = if random.below(1000) == 0 { 7 } else { random.below(7) };
                let is_right = match KINDS[kind] {
                    "Length" => client
                        .length(ask.length())
                        .await
                        .is_ok_and(|r| r.get_ref().length == length),
                    "Count" => client
                        .count(ask.count())
                        .await
                        .is_ok_and(|r| r.get_ref().count == ladders.len().to_string()),
                    "AllLadders" => {
                        let offset = random.below(ladders.len() + 1);
                        let messages =
                            collect(client.all_ladders(ask.page(offset, i64::MAX)).await).await;
                        messages.is_ok_and(|messages| ladders_of(messages) == ladders[offset..])
                    }
                    "inline list" => {
                        let inline = Ask { list: self.words.clone(), ..ask.by_name("") };
                        client
                            .length(inline.length())
                            .await
                            .is_ok_and(|r| r.get_ref().length == length)
                    }
                    "cancel" => {
                        raw.send("AllLadders", &[], framed(&self.endless.all())).await.await.is_ok()
                    }
                    "deadline" => {
                        let status = raw.status(
                            "AllLadders",
                            &[("grpc-timeout", "3m")],
                            framed(&self.endless.all()),
                        );
                        status.await.code() == Code::DeadlineExceeded
                    }
                    "bad input" => {
                        let noise: Vec<u8> =
                            (0..random.below(40)).map(|_| random.below(256) as u8).collect();
                        raw.status("Count", &[], frame(0, &noise)).await.code()
                            == Code::InvalidArgument
                    }
                    _ => {
                        let stream =
                            self.server.client().await.all_ladders(self.endless.all()).await;
                        tokio::time::sleep(Duration::from_secs(3)).await;
                        let end =
                            tokio::time::timeout(DURATION, read_out(stream.unwrap().into_inner()))
                                .await;
                        end.is_ok_and(|(_, end)| {
                            end.is_err_and(|status| status.code() == Code::Unavailable)
                        })
                    }
                };
                tally[kind] = (tally[kind].0 + 1, tally[kind].1 + u64::from(!is_right));
            }
        }
        tally
    }

    /// Runs the clients, lets the server settle, and prints its state.
    async fn phase(
        self: &Arc<Self>,
        name: &str,
        duration: Duration,
    ) -> (Vec<[(u64, u64); KINDS.len()]>, usize) {
        let until = Instant::now() + duration;
        let clients = (0..CLIENTS).map(|seed| tokio::spawn(Arc::clone(self).client(seed, until)));
        let tallies = futures_util::future::try_join_all(clients).await.unwrap();
        self.server.idle().await;
        tokio::time::sleep(Duration::from_secs(1)).await;
        let usage = self.server.usage().expect("the soak reads /proc, so it needs Linux");
        let (permits, reserved) = (self.server.open_streams(), self.server.reserved_bytes());
        println!(
            "| {name} | {} MiB | {} | {permits} | {reserved} |",
            usage.resident_mib, usage.descriptors
        );
        (tallies, usage.descriptors)
    }
}

#[tokio::main]
async fn main() {
    let words: Vec<&str> =
        include_str!("../data/en.txt").lines().filter(|word| word.len() == 4).collect();
    let cube = lists::hypercube(12);
    let soak = Arc::new(Soak {
        server: Server::holding(&[("cube.txt", cube.list.join("\n"))], &["--stall-timeout", "1s"])
            .await,
        cases: cases(&words),
        words: support::calls::strings(&words),
        endless: cube.by_name("cube"),
    });

    println!(
        "| | Memory | Descriptors | Stream permits | Reserved bytes |\n| --- | --- | --- | --- | --- |"
    );
    let (_, descriptors_before) = soak.phase("Before", Duration::ZERO).await;
    let (warm_up, _) = soak.phase("After a warm-up", DURATION / 6).await;
    let (tallies, descriptors_after) = soak.phase("After the soak", DURATION).await;

    println!("\n| Kind | Calls | Wrong |\n| --- | --- | --- |");
    let mut all_wrong = 0;
    for (kind, name) in KINDS.iter().enumerate() {
        let of_kind = warm_up.iter().chain(&tallies).map(|tally| tally[kind]);
        let (calls, wrong) = of_kind.fold((0, 0), |sum, one| (sum.0 + one.0, sum.1 + one.1));
        println!("| {name} | {calls} | {wrong} |");
        all_wrong += wrong;
    }
    assert_eq!((all_wrong, descriptors_after), (0, descriptors_before));
}
