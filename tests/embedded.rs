//! The server inside another program. It installs a logger, so it has a process of its own.

use tracing::level_filters::LevelFilter;
use word_ladder::{Dictionary, Server};

#[tokio::test]
async fn log_options_are_obeyed_and_bad_options_are_errors() {
    Server::bind(["--listen", "127.0.0.1:0"]).await.unwrap();
    assert_eq!(LevelFilter::current(), LevelFilter::OFF);
    Server::bind(["--listen", "127.0.0.1:0", "--log-level", "debug"]).await.unwrap();
    assert_eq!(LevelFilter::current(), LevelFilter::DEBUG);

    let local = || Server::builder().listen(([127, 0, 0, 1], 0));
    for (builder, cause) in [
        (local().dictionary("My Words", &Dictionary::default()), "cannot name a dictionary"),
        (local().max_request_bytes(0), "--max-request-bytes"),
        (local().token_file("absent"), "--token-file"),
    ] {
        assert!(builder.bind().await.unwrap_err().to_string().contains(cause));
    }
    local().max_streams(1).max_streams(9).compress(true).no_web(false).bind().await.unwrap();
}
