//! The server's CPU for a Length call, beside that for a health check.

use std::process::Command;

use futures_util::StreamExt;
use prost::Message;
use word_ladder::proto::LengthResponse;

use crate::report;
use crate::support::calls::{Ask, length};
use crate::support::raw::{SERVICE, finish, frame, framed};
use crate::support::server::{BINARY, Server, clean_command, folder, path};
use crate::workload::{ENGLISH, Workload};

const HEALTH: &str = "/grpc.health.v1.Health/Check";
const PAIRS_PER_LENGTH: usize = 5000;
const IN_FLIGHT: usize = 64;
/// h2load sends one body over and over, so it is run once for each of this many pairs.
const H2LOAD_PAIRS: usize = 100;
const H2LOAD_CALLS: usize = 4000;

pub async fn run() {
    // With default settings, and so without metrics.
    let mut command = clean_command(BINARY);
    command.args(["serve", "--listen", "127.0.0.1:0"]);
    let server = Server::spawn(command).await;
    let Some(cpu) = server.usage().map(|_| || server.usage().unwrap().cpu.as_secs_f64()) else {
        return println!("\nThe server's CPU time can be read only on Linux.");
    };
    let workloads =
        [4, 5, 6, 7].map(|letters| Workload::of_length(ENGLISH, letters, PAIRS_PER_LENGTH));
    let ask = |index: usize| {
        let workload = &workloads[index % 4];
        let (begin, end) = workload.pairs[index / 4];
        Ask::named(workload.word(begin), workload.word(end), "en")
    };
    for index in 0..4 {
        assert!(length(&mut server.client().await, &ask(index)).await > 1);
    }
    server.logged("distance table built", 4).await;
    let requests: Vec<_> =
        (0..4 * PAIRS_PER_LENGTH).map(|index| framed(&ask(index).length())).collect();
    let checks = vec![frame(0, &[]); requests.len()];
    let method = format!("{SERVICE}/Length");
    let contestants = [(&*method, &requests), (HEALTH, &checks)];

    report::comparisons();
    if Command::new("h2load").arg("--version").output().is_ok() {
        let mut spent = [0.0; 2];
        for start in (0..H2LOAD_PAIRS).step_by(10) {
            for ((method, bodies), spent) in contestants.into_iter().zip(&mut spent) {
                let before = cpu();
                bodies[start..start + 10].iter().for_each(|body| {
                    h2load(&server, method, "application/grpc", body, H2LOAD_CALLS)
                });
                *spent += (cpu() - before) / (H2LOAD_PAIRS * H2LOAD_CALLS) as f64;
            }
        }
        report::compare(
            "Server CPU for Length on `en`, from h2load",
            spent[0],
            "a health check",
            spent[1],
        );
        let json = |index| {
            let Ask { begin, end, dictionary, .. } = ask(index);
            serde_json::json!({"beginWord": begin, "endWord": end, "dictionary": dictionary})
                .to_string()
        };
        let [json, grpc] = report::race([
            &mut || {
                (0..5).for_each(|at| {
                    h2load(&server, &method, "application/json", json(at).as_bytes(), H2LOAD_CALLS)
                })
            },
            &mut || {
                (0..5).for_each(|at| {
                    h2load(&server, &method, "application/grpc", &requests[at], H2LOAD_CALLS)
                })
            },
        ])
        .map(|seconds| seconds / (5 * H2LOAD_CALLS) as f64);
        report::compare("Length as JSON, from h2load", json, "the same as gRPC", grpc);
    }

    const PASSES: usize = 15;
    let mut spent = [0.0; 2];
    for _ in 0..PASSES {
        for ((method, bodies), spent) in contestants.into_iter().zip(&mut spent) {
            let before = cpu();
            rotate(&server, method, bodies).await;
            *spent += (cpu() - before) / (PASSES * bodies.len()) as f64;
        }
    }
    report::compare(
        "The same, with another pair on every call",
        spent[0],
        "a health check",
        spent[1],
    );
}

pub fn h2load(server: &Server, method: &str, content_type: &str, body: &[u8], calls: usize) {
    let files = folder(&[("body", body)]);
    let output = Command::new("h2load")
        .args(["-n", &calls.to_string(), "-c", "1", "-m", &IN_FLIGHT.to_string()])
        .args(["-H", &format!("content-type: {content_type}"), "-H", "te: trailers"])
        .args(["-d", &path(&files, "body"), &(server.url() + method)])
        .output();
    let report = String::from_utf8(output.unwrap().stdout).unwrap();
    // A gRPC error is HTTP 200 too, but it has no data.
    assert!(
        report.contains(&format!("{calls} succeeded")) && !report.contains("(0) data"),
        "{report}"
    );
}

async fn rotate(server: &Server, method: &str, bodies: &[Vec<u8>]) {
    let raw = server.raw().await;
    let call = async |body: &Vec<u8>| {
        let (answer, _) = finish(raw.send(method, &[], body.clone()).await.await.unwrap()).await;
        // Both answers start with a positive number: the length, or SERVING.
        assert!(LengthResponse::decode(&answer[5..]).unwrap().length() > 0);
    };
    futures_util::stream::iter(bodies).for_each_concurrent(IN_FLIGHT, call).await;
}
