//! Plays a command line, and describes its output.

use std::collections::BTreeSet;
use std::fs::File;
use std::process::Child;
use std::time::Duration;

use serde_json::{Value, json};

use crate::abridge::abridge;
use crate::stage::Stage;
use crate::transcript::{bytes, pairs, strings};

const SERVER_URL: &str = "{server}";

struct KillOnDrop(Child);

impl Drop for KillOnDrop {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub async fn play(stage: &mut Stage, case: &Value) -> Value {
    let url = match case.to_string().contains(SERVER_URL) {
        true => stage.server(case).await.url(),
        false => SERVER_URL.into(),
    };
    let path = |name: &str| stage.folder().join(name);
    for (name, content) in case["files"].as_object().into_iter().flatten() {
        std::fs::write(path(name), bytes(content)).unwrap();
    }
    for (name, stored) in pairs(&case["copy"]) {
        std::fs::copy(path(stored), path(name)).unwrap();
    }
    std::fs::write(path("stdin"), case.get("stdin").map(bytes).unwrap_or_default()).unwrap();

    let args = strings(&case["run"]);
    let mut command = stage.command();
    command.args(args.iter().map(|arg| arg.replace(SERVER_URL, &url)));
    for (name, value) in pairs(&case["env"]) {
        command.env(name, value.replace(SERVER_URL, &url));
    }
    command.stdin(File::open(path("stdin")).unwrap());
    command.stdout(File::create(path("stdout")).unwrap());
    command.stderr(File::create(path("stderr")).unwrap());
    let mut child = KillOnDrop(command.spawn().unwrap());
    while child.0.try_wait().unwrap().is_none() {
        tokio::time::sleep(Duration::from_millis(1)).await;
    }

    let read = |name: &str| std::fs::read_to_string(path(name)).unwrap().replace(&url, SERVER_URL);
    let (stdout, stderr) = (read("stdout"), read("stderr"));
    let mut output = json!({"exit": child.0.wait().unwrap().code()});
    if args.contains(&"--help") || args.first() == Some(&"completions") {
        output["lists"] = json!(flags_and_variables(&stdout));
    } else if args.contains(&"--json") {
        // Kept whole, so that new fields can be told from changed ones.
        output["stdout"] = lines(&stdout).into();
    } else {
        output["stdout"] = abridge(lines(&stdout));
    }
    if let Some(name) = case["writes"].as_str() {
        output["written"] = abridge(lines(&read(name)));
    }
    if !stderr.is_empty() {
        output["stderr"] = lines(&stderr).into();
    }
    output
}

fn lines(text: &str) -> Vec<Value> {
    assert!(text.is_empty() || text.ends_with('\n'), "the last line is not ended: {text:?}");
    text.split_terminator('\n').map(Value::from).collect()
}

fn flags_and_variables(text: &str) -> BTreeSet<&str> {
    let words = text.split(|c: char| !c.is_ascii_alphanumeric() && !"-_".contains(c));
    let is_flag = |word: &str| word.starts_with("--") && !word.ends_with('-');
    words.filter(|word| is_flag(word) || word.starts_with("WORD_LADDER_")).collect()
}
