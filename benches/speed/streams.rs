//! One stream to a client that decodes nothing, beside the same transport sending constant bytes.

use std::convert::Infallible;
use std::iter::RepeatN;
use std::task::{Context, Poll};
use std::time::Instant;

use bytes::Bytes;
use futures_util::future::BoxFuture;
use futures_util::stream;
use prost::Message;
use tonic::body::Body;
use tonic::server::{Grpc, ServerStreamingService};
use tonic::transport::server::TcpIncoming;
use tonic::{Request, Response, Status};
use word_ladder::proto::{AllLaddersRequest, AllLaddersResponse};

use crate::engine::CUBE_LADDERS;
use crate::report::{self, ROUNDS, median};
use crate::support::calls::{Ask, count};
use crate::support::lists;
use crate::support::server::Server;
use crate::support::undecoded::Undecoded;
use crate::support::undecoded::word_ladder_service_client::WordLadderServiceClient;
use crate::workload::Workload;

pub type UndecodedClient = WordLadderServiceClient<tonic::transport::Channel>;

/// Answers any call with one message, so many times.
#[derive(Clone)]
struct Constant(Bytes, usize);

impl ServerStreamingService<Bytes> for Constant {
    type Response = Bytes;
    type ResponseStream = stream::Iter<RepeatN<Result<Bytes, Status>>>;
    type Future = std::future::Ready<Result<Response<Self::ResponseStream>, Status>>;

    fn call(&mut self, _: Request<Bytes>) -> Self::Future {
        let messages = std::iter::repeat_n(Ok(self.0.clone()), self.1);
        std::future::ready(Ok(Response::new(stream::iter(messages))))
    }
}

impl tower::Service<http::Request<Body>> for Constant {
    type Response = http::Response<Body>;
    type Error = Infallible;
    type Future = BoxFuture<'static, Result<Self::Response, Infallible>>;

    fn poll_ready(&mut self, _: &mut Context<'_>) -> Poll<Result<(), Infallible>> {
        Poll::Ready(Ok(()))
    }

    fn call(&mut self, request: http::Request<Body>) -> Self::Future {
        let service = self.clone();
        Box::pin(async { Ok(Grpc::new(Undecoded {}).server_streaming(service, request).await) })
    }
}

/// Seconds for each byte of the answer.
async fn read(client: &mut UndecodedClient, request: Bytes, expected_bytes: usize) -> f64 {
    let started = Instant::now();
    let mut stream = client.all_ladders(request).await.unwrap().into_inner();
    let mut bytes = 0;
    while let Some(message) = stream.message().await.unwrap() {
        bytes += message.len();
    }
    assert_eq!(bytes, expected_bytes);
    started.elapsed().as_secs_f64() / bytes as f64
}

/// Checks the number of ladders, and returns the second message and the bytes of all.
async fn survey(client: &mut UndecodedClient, request: Bytes, expected: usize) -> (Bytes, usize) {
    let mut stream = client.all_ladders(request).await.unwrap().into_inner();
    let (mut first_two, mut ladders, mut bytes) = (Vec::new(), 0, 0);
    while let Some(message) = stream.message().await.unwrap() {
        let AllLaddersResponse { ladders: plain, packed, .. } =
            Message::decode(&message[..]).unwrap();
        ladders += plain.len()
            + packed
                .map_or(0, |rows| rows.indexes.len() / (rows.length * rows.index_width) as usize);
        bytes += message.len();
        first_two.extend((first_two.len() < 2).then_some(message));
    }
    assert_eq!(ladders, expected);
    (first_two.remove(1), bytes)
}

pub async fn run(workload: &Workload) {
    let server = Server::holding(&[("words.txt", workload.words.join("\n"))], &[]).await;
    let (cube, longer) =
        (lists::hypercube(10).all(), Ask::named("black", "white", "words").extra_steps(7));
    let longer_count = count(&mut server.client().await, &longer).await.parse().unwrap();
    server.logged("distance table built", 1).await;
    let mut ours = UndecodedClient::connect(server.url()).await.unwrap();
    let runtime = tokio::runtime::Runtime::new().unwrap();
    report::comparisons();
    for (work, request, ladders, batch_size) in [
        ("10! ladders, batch size 1", &cube, CUBE_LADDERS, 1),
        ("10! ladders, batch size 1000", &cube, CUBE_LADDERS, 1000),
        ("10! ladders, packed", &cube, CUBE_LADDERS, 0),
        ("black to white with 7 extra steps, packed", &longer.all(), longer_count, 0),
    ] {
        let request = AllLaddersRequest { batch_size, packed: batch_size == 0, ..request.clone() };
        let request = Bytes::from(request.encode_to_vec());
        let (message, total) = survey(&mut ours, request.clone(), ladders).await;
        let repeats = total / message.len();

        let incoming =
            runtime.spawn(async { TcpIncoming::bind(([127, 0, 0, 1], 0).into()).unwrap() });
        let incoming = incoming.await.unwrap().with_nodelay(Some(true));
        let url = format!("http://{}", incoming.local_addr().unwrap());
        // Static, so that sending it costs no reference counting.
        let constant = Constant(Bytes::from_static(message.to_vec().leak()), repeats);
        runtime.spawn(tonic::transport::Server::builder().serve_with_incoming(constant, incoming));
        let mut theirs = UndecodedClient::connect(url).await.unwrap();

        let mut samples = [Vec::new(), Vec::new()];
        for _ in 0..ROUNDS {
            samples[0].push(read(&mut ours, request.clone(), total).await);
            samples[1].push(read(&mut theirs, request.clone(), repeats * message.len()).await);
        }
        let [ours, theirs] = samples.map(|samples| median(samples) * total as f64);
        report::compare(&format!("Streaming {work}"), ours, "constant bytes", theirs);
    }
    runtime.shutdown_background();
    let server = Server::start(&[]).await;
    let mut ours = UndecodedClient::connect(server.url()).await.unwrap();
    for shuffle_seed in [None, Some(1)] {
        let request = AllLaddersRequest { shuffle_seed, packed: true, ..cube.clone() };
        survey(&mut ours, request.encode_to_vec().into(), CUBE_LADDERS).await;
    }
    if let Some(usage) = server.usage() {
        report::figures();
        let work = "The server's peak memory while streaming 10! ladders, shuffled too";
        report::state(work, &format!("{} MiB", usage.peak_mib));
    }
}
