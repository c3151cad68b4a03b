//! Fingerprints, offsets, shuffles and seeds, which users keep, mean the same in every release.

use std::path::Path;

use crate::stored::RELEASED;
use crate::support::server::{BINARY, clean_command};

#[test]
fn each_command_prints_what_it_printed_when_it_was_released() {
    let text = std::fs::read_to_string(format!("{RELEASED}/golden.txt")).unwrap();
    let binaries = Path::new(BINARY).parent().unwrap().display();
    let cases: Vec<&str> = text.split("\n$ ").skip(1).collect();
    assert!(!cases.is_empty());
    for case in cases {
        let (command, rest) = case.split_once('\n').unwrap();
        let expected = rest.split("\n\n").next().unwrap().trim_end();
        let script = format!("PATH='{binaries}':$PATH; {command}");
        let ran = clean_command("sh").args(["-c", &script]).current_dir(RELEASED).output().unwrap();
        let [printed, errors] =
            [ran.stdout, ran.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(printed.trim_end(), expected, "{command}\n{errors}");
    }
}
