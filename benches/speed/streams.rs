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
use crate::support::lists;
use crate::support::server::Server;
use crate::support::undecoded::Undecoded;
use crate::support::undecoded::word_ladder_service_client::WordLadderServiceClient;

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
async fn survey(client: &mut UndecodedClient, request: Bytes) -> (Bytes, usize) {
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
    assert_eq!(ladders, CUBE_LADDERS);
    (first_two.remove(1), bytes)
}

pub async fn run() {
    let server = Server::start(&[]).await;
    let mut ours = UndecodedClient::connect(server.url()).await.unwrap();
    let runtime = tokio::runtime::Runtime::new().unwrap();
    report::comparisons();
    let mut times = Vec::new();
    for (form, batch_size, packed) in
        [("batch size 1", 1, false), ("batch size 1000", 1000, false), ("packed", 0, true)]
    {
        let request = AllLaddersRequest { batch_size, packed, ..lists::hypercube(10).all() };
        let request = Bytes::from(request.encode_to_vec());
        let (message, total) = survey(&mut ours, request.clone()).await;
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
        report::compare(&format!("Streaming 10! ladders, {form}"), ours, "constant bytes", theirs);
        times.push(ours);
    }
    report::compare("", times[2], "batch size 1000", times[1]);
    let shuffled =
        AllLaddersRequest { shuffle_seed: Some(1), packed: true, ..lists::hypercube(10).all() };
    survey(&mut ours, shuffled.encode_to_vec().into()).await;
    runtime.shutdown_background();
    if let Some(usage) = server.usage() {
        report::figures();
        let peak = format!("{} MiB", usage.peak_mib);
        report::state("The server's peak memory while streaming them, shuffled too", &peak);
    }
}
