//! The server inside another program. It installs a logger, so it has a process of its own.

#[path = "support/collector.rs"]
mod collector;

use std::collections::BTreeSet;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use collector::Collector;
use tracing::level_filters::LevelFilter;
use word_ladder::proto::LengthRequest;
use word_ladder::proto::word_ladder_service_client::WordLadderServiceClient;
use word_ladder::{Dictionary, LogFormat, Server, ServerBuilder};

const MINUTE: Duration = Duration::from_secs(60);

fn without_flags() -> ServerBuilder {
    ServerBuilder::from_flags(None::<&str>).unwrap()
}

/// One option, as text and as a call of the builder's method.
struct Setting {
    name: &'static str,
    text: &'static str,
    builder: ServerBuilder,
}

macro_rules! settings {
    ($($name:ident: $text:literal, $value:expr;)*) => {
        [$(Setting { name: stringify!($name), text: $text, builder: without_flags().$name($value) }),*]
    };
}

impl Setting {
    fn flag(&self) -> String {
        format!("--{}", self.name.replace('_', "-"))
    }

    fn by_flag(&self) -> ServerBuilder {
        let value = (self.text != "true").then_some(self.text);
        ServerBuilder::from_flags([&*self.flag()].into_iter().chain(value)).unwrap()
    }

    /// What a program prints that does `task` with the option's variable set.
    fn by_variable(&self, task: &str) -> String {
        let variable = format!("WORD_LADDER_{}", self.name.to_uppercase());
        let output = program(task).env(variable, self.text).output().unwrap();
        String::from_utf8(output.stderr).unwrap()
    }
}

/// Runs [`embedding_program`] in a new process, since a test cannot safely change its own
/// variables or standard input.
fn program(task: &str) -> Command {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.args(["--exact", "embedding_program", "--ignored", "--nocapture"]);
    command.env_clear().env("TASK", task).stdout(Stdio::null());
    command
}

#[tokio::test]
#[ignore = "other tests run it as a process"]
async fn embedding_program() {
    match std::env::var("TASK").as_deref() {
        Ok("show options") => eprint!("{:?}", without_flags()),
        Ok("show builder") => eprint!("{:?}", Server::builder()),
        Ok("show error") => eprint!("{}", without_flags().bind().await.unwrap_err()),
        Ok("serve") => {
            let builder = Server::builder().listen("127.0.0.1:0").stop_at_eof(true);
            let server = builder.bind().await.unwrap();
            eprintln!("{}", server.local_addr());
            server.serve(std::future::pending()).await;
        }
        _ => {}
    }
}

async fn cat_to_dog(address: impl std::fmt::Display, dictionary: &str) -> Option<i32> {
    let request = LengthRequest {
        begin_word: "cat".into(),
        end_word: "dog".into(),
        dictionary: dictionary.into(),
        ..Default::default()
    };
    let mut client = WordLadderServiceClient::connect(format!("http://{address}")).await.unwrap();
    client.length(request).await.unwrap().into_inner().length
}

#[test]
fn the_flag_the_variable_and_the_method_of_every_option_agree() {
    let settings = settings! {
        listen: "[::1]:7", ([0, 0, 0, 0, 0, 0, 0, 1], 7);
        dictionaries: "folder", "folder";
        catalog: "a.toml", "a.toml";
        calendar: "a.json", "a.json";
        reload_file: "touched", "touched";
        distance_index_bytes: "0", 0;
        compress: "true", true;
        drain_timeout: "1m", MINUTE;
        drain_delay: "1500ms", MINUTE / 40;
        stop_at_eof: "true", true;
        max_connection_age: "1h", 60 * MINUTE;
        no_web: "true", true;
        metrics_listen: "localhost:9", "localhost:9";
        otlp_endpoint: "http://localhost:4317", "http://localhost:4317";
        log_format: "json", LogFormat::Json;
        log_level: "warn", LevelFilter::WARN;
        log_calls: "true", true;
        allow_origin: "https://a.example,http://b.example", "HTTPS://A.example:443/, http://b.example";
        tls_cert: "cert.pem", "cert.pem";
        tls_key: "key.pem", "key.pem";
        tls_client_ca: "ca.pem", "ca.pem";
        token_file: "tokens", "tokens";
        max_connections: "7", 7;
        max_request_bytes: "1MiB", 1 << 20;
        max_words: "7", 7;
        max_word_bytes: "7", 7;
        max_streams: "7", 7;
        max_long_searches: "7", 7;
        max_memory_bytes: "2GB", 2_000_000_000;
        max_count_digits: "7", 7;
        max_puzzle_steps: "7", 7;
        stall_timeout: "1m", MINUTE;
    };
    let help = ServerBuilder::from_flags(["--help"]).unwrap_err().to_string();
    let flags = help.lines().filter_map(|line| line.strip_prefix("      --")?.split(' ').next());
    let flags: BTreeSet<_> = flags.map(|flag| format!("--{flag}")).collect();
    assert_eq!(flags, settings.iter().map(Setting::flag).collect());

    let mut seen = BTreeSet::from([format!("{:?}", without_flags())]);
    for setting in settings {
        let by_method = format!("{:?}", setting.builder);
        assert_eq!(format!("{:?}", setting.by_flag()), by_method);
        assert_eq!(setting.by_variable("show options"), by_method);
        assert!(seen.insert(by_method), "{} sets nothing of its own", setting.name);
    }
}

#[tokio::test]
async fn a_bad_value_gets_one_error_however_it_is_given() {
    for setting in settings! {
        reload_file: "", "";
        distance_index_bytes: "15EiB", usize::MAX;
        drain_delay: "1m", MINUTE;
        max_connection_age: "0s", Duration::ZERO;
        otlp_endpoint: "localhost:4317", "localhost:4317";
        allow_origin: "games.example", "games.example";
        tls_cert: "cert.pem", "cert.pem";
        tls_key: "key.pem", "key.pem";
        tls_client_ca: "ca.pem", "ca.pem";
        max_connections: "0", 0;
        max_request_bytes: "2GiB", 2 << 30;
        max_words: "0", 0;
        max_word_bytes: "0", 0;
        max_streams: "300000000", 300_000_000;
        max_long_searches: "0", 0;
        max_memory_bytes: "0", 0;
        max_count_digits: "0", 0;
        max_puzzle_steps: "0", 0;
        stall_timeout: "0s", Duration::ZERO;
    } {
        let flag = setting.flag();
        // An empty flag or variable does not get as far as the checks.
        let by_text = (!setting.text.is_empty())
            .then(|| (setting.by_flag(), setting.by_variable("show error")));
        let error = setting.builder.bind().await.unwrap_err().to_string();
        assert!(error.contains(&flag), "{error}");
        if let Some((by_flag, by_variable)) = by_text {
            assert_eq!(by_flag.bind().await.unwrap_err().to_string(), error);
            assert_eq!(by_variable, error);
        }
    }
}

#[test]
fn a_plain_builder_ignores_the_variables() {
    let [setting] = settings! { max_words: "7", 7; };
    assert_eq!(setting.by_variable("show builder"), format!("{:?}", Server::builder()));
}

#[tokio::test]
async fn an_embedded_server_stops_when_its_input_ends() {
    let mut child = program("serve").stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let address = BufReader::new(child.stderr.as_mut().unwrap()).lines().next().unwrap().unwrap();
    assert_eq!(cat_to_dog(address, "en").await, Some(4));
    drop(child.stdin.take());
    assert!(tokio::task::spawn_blocking(move || child.wait()).await.unwrap().unwrap().success());
}

#[tokio::test]
async fn a_server_from_flags_takes_a_dictionary_and_a_collector_from_the_program() {
    let collector = Collector::start();
    let builder = ServerBuilder::from_flags(["--listen", "localhost:0"]).unwrap();
    let pets = Dictionary::new(["cat", "cot", "dot", "dog"]);
    let builder = builder.dictionary("pets", &pets).otlp_endpoint(&collector.url);
    let server = builder.bind().await.unwrap();
    let (address, started) = (server.local_addr(), Instant::now());
    let serving = tokio::spawn(server.serve(std::future::pending()));
    // The exporter sends a batch once it has 512 spans, or after five seconds.
    while !collector.spans().iter().any(|span| span.name.ends_with("/Length")) {
        assert_eq!(cat_to_dog(address, "pets").await, Some(4));
        assert!(started.elapsed() < MINUTE, "no span has arrived");
    }
    serving.abort();
}

#[tokio::test]
async fn log_options_are_obeyed_and_bad_options_are_errors() {
    Server::bind(["--listen", "127.0.0.1:0"]).await.unwrap();
    assert_eq!(LevelFilter::current(), LevelFilter::OFF);
    Server::bind(["--listen", "127.0.0.1:0", "--log-level", "debug"]).await.unwrap();
    assert_eq!(LevelFilter::current(), LevelFilter::DEBUG);

    let local = || Server::builder().listen(([127, 0, 0, 1], 0));
    for (builder, cause) in [
        (local().dictionary("My Words", &Dictionary::default()), "cannot name a dictionary"),
        (local().tls("absent", "absent"), "--tls-cert \"absent\""),
        (local().token_file("absent"), "--token-file"),
    ] {
        assert!(builder.bind().await.unwrap_err().to_string().contains(cause));
    }
    local().max_streams(0).max_streams(9).compress(true).no_web(false).bind().await.unwrap();
}
