//! The command line: its output, its exit codes, and resuming.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::{Value, json};

use crate::support::lists;
use crate::support::server::{BINARY, Server, clean_command, serve_command};

const CLASSIC: &str = "hot\ndot\ndog\nlot\nlog\ncog\nhorse\n";

#[derive(Debug, PartialEq)]
pub struct Ran {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    /// Leaves out the warnings about ends that are not listed, which `spelling.rs` checks.
    pub fn without_spelling(self) -> Self {
        let is_other =
            |line: &&str| !(line.starts_with("warning: \"") && line.contains("not listed"));
        Self { stderr: self.stderr.split_inclusive('\n').filter(is_other).collect(), ..self }
    }
}

fn spawn(command: &mut Command, input: &str) -> Child {
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    // A command that fails first may never read it.
    let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    child
}

pub fn wait(child: Child) -> Ran {
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran {
        code: output.status.code().unwrap(),
        stdout: text(output.stdout),
        stderr: text(output.stderr),
    }
}

pub fn run(args: &[&str], input: &str) -> Ran {
    wait(spawn(clean_command(BINARY).args(args), input))
}

pub fn run_line(line: &str, input: &str) -> Ran {
    run(&line.split_whitespace().collect::<Vec<_>>(), input)
}

/// Checks that `serve` exits 2 with an error that has each of `expected` in it.
#[track_caller]
pub fn refused_start(flags: &[&str], expected: &[&str]) {
    let mut child = spawn(&mut serve_command(flags), "");
    let lines = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    let log: String =
        lines.take_while(|line| !line.contains("listening on") || child.kill().is_err()).collect();
    assert_eq!(child.wait().unwrap().code(), Some(2), "{flags:?} {log}");
    assert!(expected.iter().all(|text| log.contains(text)), "{flags:?} {log}");
}

#[tokio::test]
async fn commands_print_the_same_in_process_and_remotely() {
    let server = Server::start(&[]).await;
    for (line, code, stdout, stderr) in [
        ("length cold warm", 0, "5\n", ""),
        ("count cold warm", 0, "6\n", ""),
        ("count cold warm --dictionary en-common", 0, "3\n", ""),
        ("all hit cog --words -", 0, "hit hot dot dog cog\nhit hot lot log cog\n", ""),
        ("all hit cog --words - --offset 1", 0, "hit hot lot log cog\n", ""),
        ("all hit cog --words - --limit 1 --compress", 0, "hit hot dot dog cog\n", ""),
        ("all hit cog --words - --offset 2", 0, "", ""),
        ("all hit cog --words - --avoid dot,hat", 0, "hit hot lot log cog\n", ""),
        ("length hit cot --words - --allow-unlisted-end", 0, "3\n", ""),
        ("neighbors hot cog --words -", 0, "dot\t2\nlot\t2\n", ""),
        ("neighbors dog --words -", 0, "cog\ndot\nlog\n", ""),
        ("distances cog --words - --max-steps 1", 0, "cog\t0\ndog\t1\nlog\t1\n", ""),
        ("check hit hot --words -", 0, "valid\n", ""),
        ("check hot dot --end dot --words -", 0, "complete at length 2; par is 2\n", ""),
        (
            "puzzles --begin hit --length 5 --words -",
            0,
            "hit\tcog\t5\t2\thit hot dot dog cog\n",
            "",
        ),
        ("check hit hat --words -", 1, "invalid\n", "move 1: \"hat\" is not a listed word"),
        ("puzzles --letters 3 --min-length 9 --words -", 1, "", "no puzzle"),
        ("neighbors zzz --words -", 1, "", "no move"),
        ("length zzz cog --words -", 1, "0\n", "no chain of words"),
        ("count hits cogs --words -", 1, "0\n", "\"cogs\" is not in the dictionary"),
        ("all hit cot --words -", 1, "", "--allow-unlisted-end"),
        ("graph zzz cog --words -", 1, "", "no chain of words"),
        ("length cat cats", 2, "", "error: end_word: \"cats\" has length 4"),
        ("length cat dog --dictionary fr", 2, "", "en, en-common"),
        ("all cat dog --offset -1", 2, "", "error: offset"),
        ("all cat dog --limit -1", 2, "", "error: limit"),
        ("length cat dog --words absent.txt", 2, "", "absent.txt: cannot be read"),
        ("length cat dog --words - --dictionary en", 2, "", "cannot be used with"),
        ("count cat dog --timeout 1ns", 2, "", "error: "),
    ] {
        for line in [line.into(), format!("{line} --server {}", server.url())] {
            let ran = run_line(&line, CLASSIC).without_spelling();
            assert_eq!((ran.code, &*ran.stdout), (code, stdout), "{line}: {ran:?}");
            assert!(
                ran.stderr.contains(stderr) && ran.stderr.is_empty() == stderr.is_empty(),
                "{line}: {ran:?}"
            );
        }
    }
}

#[test]
fn json_lines_use_the_names_of_the_contract() {
    let en = "en@6b8e005d181e3fc0";
    for (line, expected) in [
        ("length cold warm", json!({"length": 5, "outcome": "OUTCOME_FOUND", "dictionary": en})),
        (
            "count cold xxxx",
            json!({"count": "0", "length": 0, "outcome": "OUTCOME_END_NOT_LISTED", "dictionary": en}),
        ),
        ("all cold warm", json!({"words": ["cold", "cord", "card", "ward", "warm"]})),
        ("graph cold warm", json!({"word": "cold", "layer": 0, "parents": [], "count": "6"})),
        ("neighbors cold warm", json!({"word": "cord", "steps": 3})),
        ("distances warm", json!({"word": "warm", "steps": 0})),
        (
            "check cold warm",
            json!({"valid": false, "faults": [{"index": 1, "reason": "REASON_NOT_ONE_LETTER_APART", "excluded": false}], "complete": null, "shortestLength": null, "dictionary": en}),
        ),
        (
            "puzzles --begin cold --end cord",
            json!({"beginWord": "cold", "endWord": "cord", "length": 2, "count": "1", "solution": {"words": ["cold", "cord"]}}),
        ),
        (
            "dictionaries",
            json!({"name": "en", "fingerprint": &en[3..], "wordCount": 111_593, "scored": false, "endsDictionary": "en-common", "politeScore": null}),
        ),
    ] {
        let stdout = run_line(&format!("{line} --json"), "").stdout;
        let values: Vec<Value> =
            stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        assert_eq!(values[0], expected);
    }
}

#[test]
fn a_word_file_keeps_its_scores() {
    let table = "word;fitness\naa;1\nba;2\nbc;3\ncc;4\nac;5\nnot one;6\n";
    let ran = run_line("all aa cc --words - --uphill", table);
    assert_eq!(ran.stdout, "aa ba bc cc\n");
    assert!(ran.stderr.starts_with("warning: standard input: skipped 1 entry"), "{ran:?}");
    assert_eq!(run_line("length aa cc --words - --min-score -1e3", table).stdout, "3\n");
}

#[test]
fn words_stay_text_in_a_graph() {
    let ran = run(&["graph", r#"a"\"#, r#"&"n"#, "--words", "-"], r#"["a\"n", "&\"n"]"#);
    let labels: Vec<&str> = ran
        .stdout
        .lines()
        .filter_map(|line| Some(line.split_once("label=")?.1.split_once(", ")?.0))
        .collect();
    assert_eq!(labels, [r#""a\"\\\n1""#, r#""a\"n\n1""#, r#""&amp;\"n\n1""#]);
    assert!(ran.stdout.starts_with("digraph") && ran.stdout.ends_with("n1 -> n2;\n}\n"));
}

#[tokio::test]
async fn health_asks_a_running_server() {
    let server = Server::start(&[]).await;
    let line = format!("health --server {}", server.address);
    assert_eq!(
        run_line(&line, ""),
        Ran { code: 0, stdout: "SERVING\n".into(), stderr: String::new() }
    );
    drop(server);
    let ran = run_line(&line, "");
    assert!(ran.code == 2 && ran.stderr.contains("cannot connect"), "{ran:?}");
}

#[test]
fn errors_name_only_flags_that_work() {
    let hopeless = "puzzles --letters 5 --min-length 26 --unique-solution --max-puzzle-steps 1000";
    let ran = run_line(hopeless, "");
    assert!(ran.code == 2 && ran.stderr.contains("1000 (--max-puzzle-steps)"), "{ran:?}");
    let ran = run_line("dictionaries --words - --server 127.0.0.1:1 --token-file absent", CLASSIC);
    assert!(ran.code == 0 && ran.stdout.starts_with("words\t"), "{ran:?}");
}

#[cfg(target_os = "linux")]
#[test]
fn help_that_cannot_be_written_is_an_error() {
    for flag in ["--help", "--version"] {
        let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
        let output = clean_command(BINARY).arg(flag).stdout(full).output().unwrap();
        assert!(
            output.status.code() == Some(2) && output.stderr.starts_with(b"error: cannot write")
        );
    }
}

#[test]
fn version_and_completions_are_printed() {
    assert_eq!(
        run_line("--version", "").stdout,
        format!("word-ladder {}\n", env!("CARGO_PKG_VERSION"))
    );
    for shell in ["bash", "zsh", "fish"] {
        assert!(run(&["completions", shell], "").stdout.contains("allow-unlisted-end"));
    }
}

/// Starts a command with long output, and reads its first line.
pub fn begin_reading(line: &str, input: &str) -> (Child, BufReader<ChildStdout>, String) {
    let mut child = spawn(clean_command(BINARY).args(line.split(' ')), input);
    let (mut stdout, mut text) = (BufReader::new(child.stdout.take().unwrap()), String::new());
    stdout.read_line(&mut text).unwrap();
    (child, stdout, text)
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let ask = lists::endless();
    let (child, stdout, first) =
        begin_reading(&format!("all {} {} --words -", ask.begin, ask.end), &ask.list.join("\n"));
    assert!(first.starts_with(&ask.begin));
    drop(stdout);
    assert_eq!(wait(child), Ran { code: 0, stdout: String::new(), stderr: String::new() });
}

#[tokio::test]
async fn a_broken_stream_is_resumed_on_the_same_words_or_not_at_all() {
    let cube = lists::hypercube(9);
    let words = cube.list.join("\n");
    let all = format!("all {} {} --offset 7 --limit 150000", cube.begin, cube.end);
    let expected = run_line(&format!("{all} --words -"), &words).stdout;
    for (next_words, retries, complaint) in [
        (Some(&*words), 20, None),
        (Some(&words[..words.len() - 1]), 20, Some("the words are not those of fingerprint")),
        (None, 2, Some("the connection to the server failed")),
    ] {
        let first = Server::holding(&[("cube.txt", &words)], &[]).await;
        let address = first.address.clone();
        let (child, mut stdout, mut text) =
            begin_reading(&format!("{all} -d cube --retries {retries} --server {address}"), "");
        drop(first);
        let _second = match next_words {
            Some(words) => {
                Some(Server::holding(&[("cube.txt", words)], &["--listen", &address]).await)
            }
            None => None,
        };
        stdout.read_to_string(&mut text).unwrap();
        let ran = wait(child);
        assert!(
            ran.stderr.contains("resuming after the last") && expected.starts_with(&text),
            "{ran:?}"
        );
        match complaint {
            None => assert!(ran.code == 0 && text == expected, "{ran:?}"),
            Some(complaint) => {
                let last = ran.stderr.lines().last().unwrap();
                assert!(ran.code == 2 && last.contains(complaint), "{ran:?}");
                assert!(
                    last.ends_with(&format!("--offset {}", 7 + text.lines().count())),
                    "{ran:?}"
                );
            }
        }
    }
}
