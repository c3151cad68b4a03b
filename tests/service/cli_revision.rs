//! The commands and flags that need a later revision, and what they do when a server lacks it.

use std::io::Read;

use word_ladder::proto::{AllLaddersResponse, Ladder};

use crate::cli::{begin_reading, run_line, wait};
use crate::support::calls::strings;
use crate::support::raw::framed;
use crate::support::server::Server;

#[tokio::test]
async fn they_print_the_same_in_process_and_remotely() {
    let server = Server::start(&[]).await;
    for (line, input, code, stdout, stderr) in [
        ("solve cold warm -d en-game", "", 0, "5\t6\tcold cord word ward warm\n", ""),
        ("solve cold xxxx", "", 1, "0\t0\t\n", "not in the dictionary"),
        ("all cat goat --add-or-drop --words -", "cot\ncoat\ngoat", 0, "cat coat goat\n", ""),
        (
            "puzzles --begin cat --length 3 --add-or-drop --words -",
            "cot\ncoat\ngoat",
            0,
            "cat\tgoat\t3\t1\tcat coat goat\n",
            "",
        ),
        (
            "puzzles --begin cat --limit 9 --avoid-ends COT --words -",
            "cot\ncog",
            0,
            "cat\tcog\t3\t1\tcat cot cog\n",
            "",
        ),
        (
            "all cold clot --rearrange --words -",
            "clod\nclot\ncolt",
            0,
            "cold clod clot\ncold colt clot\n",
            "",
        ),
        ("length cat goat", "", 2, "", "--add-or-drop"),
        ("distances cog --scores --words -", "cog", 0, "cog\t0\t\n", ""),
        (
            "batch",
            "cat dog\n\ncold\twarm\nink xxx\n",
            0,
            "cat\tdog\t4\ncold\twarm\t5\nink\txxx\t0\n",
            "not listed: 1, the first at line 4",
        ),
        (
            "batch --counts",
            "\u{feff}Begin_Word;End_Word\r\n\"cold\";\"warm\"\r\n;\r\n",
            0,
            "cold\twarm\t5\t6\n",
            "header",
        ),
        (
            "batch",
            "# pairs\ncat,dog\ncat,goat\n",
            2,
            "",
            "line 3: end word: \"goat\" has length 4, but begin word has",
        ),
        ("batch", "cat dog\ncat\n", 2, "", "line 2: \"cat\" is not a pair"),
        ("batch --words -", "", 2, "", "cannot both be standard input"),
        ("batch", "", 0, "", ""),
    ] {
        for line in [line.into(), format!("{line} --server {}", server.url())] {
            let ran = run_line(&line, input).without_spelling();
            assert_eq!((ran.code, &*ran.stdout), (code, stdout), "{line}: {ran:?}");
            assert!(
                ran.stderr.contains(stderr) && ran.stderr.is_empty() == stderr.is_empty(),
                "{line}: {ran:?}"
            );
        }
    }
    assert_eq!(run_line("neighbors aa --scores --words -", "aa 1\nab 2.5").stdout, "ab\t\t2.5\n");
    assert!(
        run_line("graph aa ab --scores --json --words -", "aa 1\nab 2.5")
            .stdout
            .contains("\"score\":2.5")
    );
    let (sorted, shuffled) = (
        run_line("all black white", "").stdout,
        run_line("all black white --shuffle -1", "").stdout,
    );
    assert!(
        sorted != shuffled
            && sorted.len() == shuffled.len()
            && sorted.lines().all(|line| shuffled.contains(line))
    );
}

#[tokio::test]
async fn a_broken_batch_is_resumed() {
    let pairs = "cold warm\ncat dog\n".repeat(150_000);
    let file = crate::support::server::folder(&[("pairs", pairs)]);
    let first = Server::start(&[]).await;
    let (address, file) = (first.address.clone(), crate::support::server::path(&file, "pairs"));
    let (child, mut stdout, mut text) =
        begin_reading(&format!("batch {file} --retries 20 --server {address}"), "");
    drop(first);
    let reader = std::thread::spawn(move || stdout.read_to_string(&mut text).map(|_| text));
    let _second = Server::start(&["--listen", &address]).await;
    assert!(reader.join().unwrap().unwrap() == "cold\twarm\t5\ncat\tdog\t4\n".repeat(150_000));
    assert_eq!(wait(child).code, 0);
}

/// Answers any call with one plain ladder, and names its `revision` unless that is 1.
pub async fn serve_as(revision: u16, listener: tokio::net::TcpListener) {
    while let Ok((socket, _)) = listener.accept().await {
        let mut connection = h2::server::handshake(socket).await.unwrap();
        while let Some(Ok((_, mut respond))) = connection.accept().await {
            let head = http::Response::builder()
                .header("content-type", "application/grpc")
                .header("wordladder-outcome", "OUTCOME_FOUND");
            let head =
                if revision > 1 { head.header("wordladder-revision", revision) } else { head };
            let mut stream = respond.send_response(head.body(()).unwrap(), false).unwrap();
            let ladders = vec![Ladder { words: strings(&["cat", "cot"]) }];
            stream
                .send_data(
                    framed(&AllLaddersResponse { ladders, ..Default::default() }).into(),
                    false,
                )
                .unwrap();
            stream
                .send_trailers([(tonic::Status::GRPC_STATUS, 0.into())].into_iter().collect())
                .unwrap();
        }
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn an_older_server_lists_ladders_and_never_ignores_an_option() {
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let server = format!("--server {}", listener.local_addr().unwrap());
    tokio::spawn(serve_as(1, listener));
    assert_eq!(run_line(&format!("all cat cot {server}"), "").stdout, "cat cot\n");
    for (line, option) in [
        ("all cat cot --shuffle 1", "--shuffle"),
        ("length cat cot --add-or-drop", "--add-or-drop"),
        ("graph cat cot --scores", "--scores"),
        ("puzzles --ends-dictionary= --min-solution-score 3", "--min-solution-score"),
        ("puzzles --ends-dictionary= --avoid-ends cat", "--avoid-ends"),
        ("solve cat cot", "solve"),
        ("batch", "batch"),
        ("survey", "survey"),
    ] {
        let ran = run_line(&format!("{line} {server}"), "cat cot");
        assert!(
            ran.code == 2
                && ran.stdout.is_empty()
                && ran.stderr.contains(&format!("too old for {option}")),
            "{ran:?}"
        );
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn each_option_needs_only_the_revision_that_brought_it() {
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let all = format!(
        "all cat cot --shuffle 1 --add-or-drop --server {}",
        listener.local_addr().unwrap()
    );
    tokio::spawn(serve_as(2, listener));
    assert_eq!(run_line(&all, "").stdout, "cat cot\n");
    for option in ["--rearrange", "--extra-steps 1", "--length 4", "--rungs ,?o?"] {
        let flag = option.split(' ').next().unwrap();
        let ran = run_line(&format!("{all} {option}"), "");
        let cause =
            format!("too old for {flag}: it has revision 2 of the contract, and that needs 3");
        assert!(ran.code == 2 && ran.stdout.is_empty() && ran.stderr.contains(&cause), "{ran:?}");
    }
}
