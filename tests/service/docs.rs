//! Runs the `console` blocks of the manual, and compares what they print.

use std::path::Path;

use crate::cli::run;
use crate::support::server::{BINARY, clean_command};

/// Each block is a script of its `$` lines, and must print its other lines.
fn check(page: &str) -> usize {
    let text = std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(page)).unwrap();
    let blocks = text.split("```console\n").skip(1).map(|rest| rest.split("```").next().unwrap());
    let folder = tempfile::tempdir().unwrap();
    let binaries = Path::new(BINARY).parent().unwrap().display();
    // The blocks that need a server are run by `.ci/run`.
    let blocks: Vec<&str> = blocks.filter(|block| !block.contains("curl ")).collect();
    for block in &blocks {
        let (mut script, mut expected) =
            (format!("exec 2>&1; PATH='{binaries}':$PATH\n"), String::new());
        for line in block.split_inclusive('\n') {
            match line.strip_prefix("$ ") {
                Some(command) => script += command,
                None if script.ends_with("\\\n") => script += line,
                None => expected += line,
            }
        }
        let output =
            clean_command("sh").args(["-c", &script]).current_dir(&folder).output().unwrap();
        assert_eq!(String::from_utf8(output.stdout).unwrap(), expected, "{page}:\n{script}");
    }
    blocks.len()
}

#[test]
fn the_examples_and_recipes_print_what_they_show() {
    for page in [
        "README.md",
        "docs/cli.md",
        "docs/dictionaries.md",
        "docs/recipes.md",
        "docs/landscapes.md",
    ] {
        assert!(check(page) > 0, "{page}");
    }
}

#[test]
fn every_serve_option_is_in_the_manual() {
    let help = run(&["serve", "--help"], "").stdout;
    let flags = help.lines().filter_map(|line| line.strip_prefix("      --")?.split(' ').next());
    let flags: Vec<&str> = flags.collect();
    assert!(flags.len() >= 20);
    for flag in flags {
        assert!(include_str!("../../docs/operations.md").contains(&format!("`--{flag}")), "{flag}");
    }
}
