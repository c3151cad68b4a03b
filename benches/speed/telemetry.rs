//! The server's CPU for a Length call, with traces and call logs off and on.

use crate::calls::h2load;
use crate::report::{self, median};
use crate::support::calls::{Ask, length};
use crate::support::collector::Collector;
use crate::support::raw::{SERVICE, framed};
use crate::support::server::{BINARY, Server, clean_command};

const ROUNDS: usize = 15;
const CALLS: usize = 100_000;

pub async fn run(baseline: Option<&str>) {
    let collector = Collector::start();
    let endpoint = ("OTEL_EXPORTER_OTLP_ENDPOINT", &*collector.url);
    let sampler = ("OTEL_TRACES_SAMPLER", "parentbased_traceidratio");
    let mut contestants = vec![
        (BINARY, vec![]),
        (BINARY, vec![endpoint, sampler, ("OTEL_TRACES_SAMPLER_ARG", "0.01")]),
        (BINARY, vec![("WORD_LADDER_LOG_CALLS", "true")]),
    ];
    contestants.extend(baseline.map(|binary| (binary, vec![])));
    let ask = Ask::named("cold", "warm", "en");
    let mut servers = Vec::new();
    for (binary, variables) in contestants {
        let mut command = clean_command(binary);
        command.args(["serve", "--listen", "127.0.0.1:0"]).envs(variables);
        let server = Server::spawn(command).await;
        assert_eq!(length(&mut server.client().await, &ask).await, 5);
        server.logged("distance table built", 1).await;
        servers.push((server, Vec::new()));
    }
    // On another thread, since the collector runs on this one.
    let take_turns = move || {
        let (method, request) = (format!("{SERVICE}/Length"), framed(&ask.length()));
        for _ in 0..ROUNDS {
            for (server, rounds) in &mut servers {
                let before = server.usage()?.cpu;
                h2load(server, &method, "application/grpc", &request, CALLS);
                rounds.push((server.usage()?.cpu - before).as_secs_f64() / CALLS as f64);
            }
        }
        Some(servers.into_iter().map(|(_, rounds)| median(rounds)).collect::<Vec<_>>())
    };
    let Some(cpu) = tokio::task::spawn_blocking(take_turns).await.unwrap() else {
        return println!("\nThe server's CPU time can be read only on Linux.");
    };
    let exported = collector.spans().iter().filter(|span| span.name.ends_with("/Length")).count();
    assert!((0.008..0.012).contains(&(exported as f64 / (ROUNDS * CALLS) as f64)), "{exported}");
    report::comparisons();
    if let Some(&theirs) = cpu.get(3) {
        report::compare(
            "Server CPU for Length, with traces and call logs off",
            cpu[0],
            "the baseline",
            theirs,
        );
    }
    report::compare("Server CPU for Length, sampling 1 call in 100", cpu[1], "traces off", cpu[0]);
    report::compare("Server CPU for Length, logging every call", cpu[2], "call logs off", cpu[0]);
}
