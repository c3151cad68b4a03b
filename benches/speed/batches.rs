//! Many answers from one call, each beside the one call that it should cost about as much as.

use std::collections::HashSet;
use std::path::Path;
use std::time::Instant;

use word_ladder::proto::{AllLaddersRequest, Rules};

use crate::report::{self, ROUNDS, median};
use crate::support::calls::{self, Ask, collect, ladders_of};
use crate::support::lists;
use crate::support::server::Server;

async fn timed<T>(samples: &mut Vec<f64>, call: impl Future<Output = T>) -> T {
    let started = Instant::now();
    let answer = call.await;
    samples.push(started.elapsed().as_secs_f64());
    answer
}

pub async fn run(landscape: Option<&Path>) {
    report::comparisons();
    if let Some(file) = landscape {
        uphill_counts(&std::fs::read(file).unwrap()).await;
    }
    let cube = lists::hypercube(20);
    let server =
        Server::holding(&[("cube.txt", cube.list.join("\n"))], &["--distance-index-bytes", "0"])
            .await;
    let (mut client, ask) = (server.client().await, cube.by_name("cube"));
    let [mut shuffles, mut counts] = [Vec::new(), Vec::new()];
    calls::count(&mut client, &ask).await;
    for seed in 0..3 {
        assert_eq!(
            timed(&mut counts, calls::count(&mut client, &ask)).await,
            "2432902008176640000"
        );
        let request =
            AllLaddersRequest { shuffle_seed: Some(seed), packed: true, ..ask.page(0, 10_000) };
        let sample =
            timed(&mut shuffles, async { collect(client.all_ladders(request).await).await }).await;
        let sample: HashSet<_> = ladders_of(sample.unwrap()).into_iter().collect();
        let is_step = |pair: &[String]| {
            pair[0].bytes().zip(pair[1].bytes()).filter(|(a, b)| a < b).count() == 1
        };
        assert!(
            sample.len() == 10_000
                && sample.iter().all(|ladder| ladder.len() == 21 && ladder.windows(2).all(is_step))
        );
    }
    report::compare(
        "10,000 shuffled ladders of the 20-letter cube",
        median(shuffles),
        "one `Count` of it",
        median(counts),
    );
}

async fn uphill_counts(table: &[u8]) {
    let server =
        Server::holding(&[("landscape.csv", table)], &["--distance-index-bytes", "0"]).await;
    let rows = str::from_utf8(table).unwrap().lines().skip(1).map(|line| {
        let cells: Vec<&str> = line.split(',').collect();
        (cells[0], cells[cells.len() - 1].parse::<f64>().unwrap())
    });
    let (variants, peak) = (
        rows.clone().map(|row| row.0).collect::<Vec<_>>(),
        rows.max_by(|a, b| a.1.total_cmp(&b.1)).unwrap().0,
    );
    let ask = Ask::named("", peak, "landscape").with(Rules { uphill: true, ..Rules::default() });
    let mut client = server.client().await;
    let [mut batches, mut tables] = [Vec::new(), Vec::new()];
    for _ in 0..=ROUNDS {
        let request = ask.batch(&variants, &[peak]);
        let table =
            timed(&mut tables, async { collect(client.distances(ask.distances()).await).await })
                .await;
        let answers =
            timed(&mut batches, async { collect(client.batch_length(request).await).await })
                .await
                .unwrap();
        let lengths = answers.iter().flat_map(|message| &message.lengths);
        let steps = table
            .unwrap()
            .into_iter()
            .flat_map(|message| message.words)
            .map(|word| word.steps() + 1);
        assert_eq!(lengths.sum::<i32>(), steps.sum::<i32>());
        for (variant, count) in
            variants.iter().zip(answers.iter().flat_map(|message| &message.counts)).step_by(9001)
        {
            assert_eq!(
                *count,
                calls::count(&mut client, &Ask { begin: (*variant).into(), ..ask.clone() }).await
            );
        }
    }
    let work = format!("Uphill counts from all {} variants to the peak", variants.len());
    report::compare(&work, median(batches), "one uphill `Distances`", median(tables));
}
