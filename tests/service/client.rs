//! The Rust client, and the commands that are built on it, against servers that push back.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use tonic::{Code, Status};
use tonic_types::StatusExt;
use word_ladder::client::Client;
use word_ladder::proto::*;

use crate::cli::run_line;
use crate::support::calls::Ask;
use crate::support::lists;
use crate::support::server::{Server, eventually};

async fn lengths(client: &Client, begins: &[&str], ends: &[&str]) -> Result<Vec<i32>, Status> {
    let mut answers = client.batch_length(Ask::named("", "", "en").batch(begins, ends));
    let mut lengths = Vec::new();
    while let Some(message) = answers.next().await? {
        lengths.extend(message.lengths);
    }
    Ok(lengths)
}

#[tokio::test]
async fn pairs_are_split_to_fit_and_keep_their_indexes() {
    let server = Server::start(&["--max-words", "1000"]).await;
    let client = Client::new(server.channel().await);
    let mut begins = ["cold", "ward", "warm"].repeat(700);
    for ends in [&["warm"][..], &["warm"; 2100]] {
        assert_eq!(lengths(&client, &begins, ends).await.unwrap(), [5, 2, 1].repeat(700));
    }
    assert_eq!(lengths(&client, &[], &[]).await.unwrap(), [0; 0]);
    let uneven = lengths(&client, &begins[..2], &["warm"; 3]).await.unwrap_err();
    assert_eq!(uneven.code(), Code::InvalidArgument);
    begins[2001] = " ";
    let blank = lengths(&client, &begins, &["warm"]).await.unwrap_err();
    assert_eq!(blank.get_details_error_info().unwrap().metadata["field"], "begin_words[2001]");
    assert_eq!(blank.message(), "begin_words[2001]: is empty");

    let (batch, pairs) = (format!("batch --server {}", server.url()), "cat dog\n".repeat(600));
    let ran = run_line(&batch, &pairs);
    assert_eq!((ran.code, ran.stdout), (0, "cat\tdog\t4\n".repeat(600)));
    assert!(run_line(&batch, &(pairs + "\ncat goat\n")).stderr.contains("line 602: end word:"));
}

#[tokio::test]
async fn a_list_is_sent_again_only_if_fewer_pairs_would_make_it_fit() {
    let list: Vec<String> = (1000..1900).map(|number| number.to_string()).collect();
    let request = Ask::over(list).batch(&["1000"; 300], &["1011"; 300]);
    for (flag, limit, answers, calls) in [
        ("--max-words", "899", None, 1),
        ("--max-request-bytes", "5400", None, 1),
        ("--max-words", "1100", Some(300), 4),
        ("--max-request-bytes", "7300", Some(300), 3),
    ] {
        let server = Server::start(&[flag, limit]).await;
        let mut stream = Client::new(server.channel().await).batch_length(request.clone());
        let mut answered = Some(0);
        while let Some(message) =
            stream.next().await.inspect_err(|_| answered = None).unwrap_or(None)
        {
            answered = answered.map(|count| count + message.lengths.len());
        }
        assert_eq!(answered, answers, "{flag} {limit}");
        assert_eq!(
            server.metric("grpc_server_started_total", &["BatchLength"]),
            calls,
            "{flag} {limit}"
        );
    }
}

#[tokio::test]
async fn a_refusal_with_retry_info_is_tried_again_within_the_deadline() {
    let server = Server::start(&["--max-streams", "1"]).await;
    let holder = server.client().await.all_ladders(lists::endless().all()).await.unwrap();
    let retries = Arc::new(AtomicUsize::new(0));
    let counted = Arc::clone(&retries);
    let client = Client::new(server.channel().await);
    let client = client.on_retry(move |_, _| _ = counted.fetch_add(1, Ordering::Relaxed));
    let request = Ask::named("cold", "warm", "en").graph();

    let refused = client.clone().retries(0).stream(request.clone()).next().await.unwrap_err();
    assert_eq!(refused.code(), Code::ResourceExhausted);
    let hurried = client.clone().timeout(Some(Duration::from_millis(900)));
    assert_eq!(
        hurried.stream(request.clone()).next().await.unwrap_err().code(),
        Code::DeadlineExceeded
    );
    assert_eq!(retries.load(Ordering::Relaxed), 0);

    let waiting = tokio::spawn(async move { client.stream(request).next().await });
    eventually("it has been refused", || retries.load(Ordering::Relaxed) > 0).await;
    drop(holder);
    assert_eq!(waiting.await.unwrap().unwrap().unwrap().nodes[0].word, "cold");
}

#[tokio::test]
async fn a_summary_comes_beside_the_ladders() {
    let request =
        AllLaddersRequest { with_summary: true, ..Ask::named("cold", "warm", "en").page(4, 9) };
    let mut stream = Client::in_process([]).all_ladders(request);
    assert_eq!(stream.next().await.unwrap().unwrap().iter().len(), 2);
    assert!(stream.next().await.unwrap().is_none());
    assert_eq!((&*stream.summary().unwrap().count, &*stream.offset()), ("6", "6"));
}
