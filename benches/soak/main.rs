//! A million mixed calls through nginx to two replicas that are drained, reloaded, given new
//! tokens and killed at random, all on loopback. Every answer is checked. It needs Linux, and `nginx` on the path.

#[path = "../../tests/support/mod.rs"]
mod support;

mod cluster;
mod scored;
mod traffic;

use std::sync::Arc;
use std::time::{Duration, Instant};

use cluster::{Cluster, Mishap};
use support::lists::Random;
use traffic::{Tally, Traffic};

const CLIENTS: u64 = 16;
const LONGEST_PHASE: Duration = Duration::from_secs(20 * 60);

/// Makes `calls` while `mishaps` befall the replicas, one at a time.
async fn phase(
    name: &str,
    calls: u64,
    mishaps: &[Mishap],
    cluster: &mut Cluster,
    traffic: &Arc<Traffic>,
) -> Tally {
    let (started, mut random, mut count) = (Instant::now(), Random::new(calls), 0);
    let clients = (0..CLIENTS)
        .map(|seed| tokio::spawn(Arc::clone(traffic).client(calls + seed, calls / CLIENTS)));
    let clients: Vec<_> = clients.collect();
    while !clients.iter().all(|client| client.is_finished()) {
        assert!(started.elapsed() < LONGEST_PHASE);
        tokio::time::sleep(Duration::from_millis(500 + random.below(1500) as u64)).await;
        cluster.suffer(mishaps[random.below(mishaps.len())], random.below(2)).await;
        count += 1;
    }
    let tallies = futures_util::future::try_join_all(clients).await.unwrap();
    let tally = tallies.into_iter().fold(Tally::default(), Tally::plus);
    let Tally { calls, wrong, unary_failures, resumed } = tally;
    println!(
        "| {name} | {count} | {calls} | {wrong} | {unary_failures} | {resumed} | {} s |",
        started.elapsed().as_secs()
    );
    tally
}

#[tokio::main(flavor = "current_thread")]
async fn main() {
    // A divisor, for a shorter run: cargo bench --bench soak -- 10
    let part = std::env::args().find_map(|arg| arg.parse().ok()).unwrap_or(1);
    let mut cluster = Cluster::start(&Traffic::dictionaries()).await;
    let traffic = Arc::new(Traffic::new(cluster.address.clone()));
    println!(
        "| Phase | Mishaps | Calls | Wrong | Unary calls that failed | Streams resumed | Time |"
    );
    println!("| --- | --- | --- | --- | --- | --- | --- |");
    let (rolling, rough) = (
        [Mishap::Drain, Mishap::Reload, Mishap::Rotate],
        [Mishap::Kill, Mishap::Kill, Mishap::Drain, Mishap::Reload, Mishap::Rotate],
    );
    let restarts = phase(
        "Rolling restarts, reloads and rotations",
        400_000 / part,
        &rolling,
        &mut cluster,
        &traffic,
    )
    .await;
    let kills = phase("Kills too", 300_000 / part, &rough, &mut cluster, &traffic).await;
    let warm_up =
        phase("Reloads, to warm up", 100_000 / part, &[Mishap::Reload], &mut cluster, &traffic)
            .await;
    let before = cluster.at_rest().await;
    let steady = phase("Reloads", 200_000 / part, &[Mishap::Reload], &mut cluster, &traffic).await;
    let after = cluster.at_rest().await;

    println!(
        "\n| Replica at rest | Memory | Descriptors | Reserved bytes |\n| --- | --- | --- | --- |"
    );
    for (when, usages) in [("Before the last phase", before), ("After it", after)] {
        let [(a, a_reserved), (b, b_reserved)] = usages;
        println!(
            "| {when} | {} and {} MiB | {} and {} | {a_reserved} and {b_reserved} |",
            a.resident_mib, b.resident_mib, a.descriptors, b.descriptors
        );
    }
    let gentle = restarts.plus(warm_up).plus(steady);
    assert_eq!((gentle.wrong, gentle.unary_failures, kills.wrong), (0, 0, 0));
    assert!(restarts.resumed > 0 && kills.resumed > 0, "no stream was cut");
    for ((before, reserved_before), (after, reserved_after)) in before.into_iter().zip(after) {
        assert_eq!(reserved_after, reserved_before, "a call has kept its memory");
        assert!(
            after.descriptors == before.descriptors && after.resident_mib < 2 * before.resident_mib
        );
    }
}
