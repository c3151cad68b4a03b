//! The commands, in-process and through a server.

use std::io::Read;

use crate::cli::{begin_reading, run_line, wait};
use crate::support::server::Server;

#[tokio::test]
async fn commands_print_the_same_in_process_and_remotely() {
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
        ("length cat goat", "", 2, "", "may add or drop a letter; see --add-or-drop\n"),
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
            "",
        ),
        (
            "batch",
            "# pairs\ncat,dog\ncat,goat\n",
            2,
            "",
            "line 3: end word: \"goat\" has length 4, but the begin word has",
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
