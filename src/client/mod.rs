//! A client of the service that retries, resumes streams, and splits batches.
//!
//! ```
//! # #[tokio::main] async fn main() -> Result<(), Box<dyn std::error::Error>> {
//! # let server = word_ladder::Server::bind(["--listen", "127.0.0.1:0"]).await?;
//! # let url = format!("http://{}", server.local_addr());
//! # tokio::spawn(server.serve(std::future::pending()));
//! use word_ladder::{client::Client, proto::AllLaddersRequest};
//!
//! let client = Client::new(Client::endpoint(url.parse()?).connect_lazy());
//! let (begin_word, end_word, dictionary) = ("cold".into(), "warm".into(), "en".into());
//! let request = AllLaddersRequest { begin_word, end_word, dictionary, ..Default::default() };
//! let (mut stream, mut ladders) = (client.all_ladders(request), Vec::new());
//! while let Some(batch) = stream.next().await? {
//!     ladders.extend(batch.iter().map(|words| words.collect::<Vec<_>>().join(" ")));
//! }
//! assert_eq!((ladders.len(), &*ladders[0]), (6, "cold cord card ward warm"));
//! # Ok(()) }
//! ```

mod call;
mod ladders;
mod pairs;
mod responses;
mod retry;

use std::sync::Arc;
use std::sync::atomic::{AtomicU16, Ordering};
use std::time::Duration;

pub use call::{Call, StreamingCall, UnaryCall};
pub use ladders::{LadderBatch, LadderStream};
pub use pairs::PairAnswers;
pub use responses::Responses;
pub use retry::Resume;
use tonic::Status;
use tonic::body::Body;
use tonic::client::Grpc;
use tonic::codec::CompressionEncoding::Gzip;
use tonic::metadata::{AsciiMetadataValue, errors::InvalidMetadataValue};
use tonic::transport::{Channel, Endpoint};
use tower::ServiceExt;
use tower::util::BoxCloneSyncService;

use crate::proto::{
    ListDictionariesRequest, NeighborsRequest, list_dictionaries_response::Dictionary,
};

pub(crate) type Transport = BoxCloneSyncService<http::Request<Body>, http::Response<Body>, Status>;
type RetryObserver = Arc<dyn Fn(&Status, Resume) + Send + Sync>;

/// Cheap to clone. Clones share a connection.
#[derive(Clone)]
pub struct Client {
    grpc: Grpc<Transport>,
    bearer: Option<AsciiMetadataValue>,
    timeout: Option<Duration>,
    retries: u32,
    on_retry: RetryObserver,
    /// The revision of the server that last answered, and 0 until one has.
    revision: Arc<AtomicU16>,
}

impl Client {
    /// Settings that suit long streams. Add TLS if need be, connect, and call [`new`](Self::new).
    pub fn endpoint(url: http::Uri) -> Endpoint {
        // Pings find a server that has vanished. The HTTP/2 library hangs up if it holds many small
        // frames for the size of the connection's window, so that window is large. Each stream's own
        // window still bounds the memory.
        (Endpoint::from(url).connect_timeout(Duration::from_secs(10)))
            .http2_keep_alive_interval(Duration::from_secs(30))
            .initial_connection_window_size(1 << 30)
    }

    /// A client with no deadline and 7 retries.
    pub fn new(channel: Channel) -> Self {
        Self::over(Transport::new(channel.map_err(|error| Status::from_error(error.into()))))
    }

    pub(crate) fn over(transport: Transport) -> Self {
        // One ladder is one item, however long it is.
        let grpc = Grpc::new(transport).max_decoding_message_size(usize::MAX);
        let (bearer, timeout, revision) = Default::default();
        Self { grpc, bearer, timeout, retries: 7, on_retry: Arc::new(|_, _| {}), revision }
    }

    /// Sends this bearer token with every call.
    pub fn token(self, token: &str) -> Result<Self, InvalidMetadataValue> {
        let mut bearer: AsciiMetadataValue = format!("Bearer {token}").parse()?;
        bearer.set_sensitive(true);
        Ok(Self { bearer: Some(bearer), ..self })
    }

    /// One deadline for all the tries of each call or stream.
    pub fn timeout(self, timeout: Option<Duration>) -> Self {
        Self { timeout, ..self }
    }

    /// How many tries in a row may fail with nothing received.
    pub fn retries(self, retries: u32) -> Self {
        Self { retries, ..self }
    }

    /// Compresses requests, and accepts compressed answers.
    pub fn gzip(self) -> Self {
        Self { grpc: self.grpc.send_compressed(Gzip).accept_compressed(Gzip), ..self }
    }

    /// Tells `observer` of each failure that is to be tried again.
    pub fn on_retry(self, observer: impl Fn(&Status, Resume) + Send + Sync + 'static) -> Self {
        Self { on_retry: Arc::new(observer), ..self }
    }

    /// Makes a call that has one answer. What the server is too old for is UNIMPLEMENTED, with the
    /// reason `SERVER_TOO_OLD`, here and in every other method.
    pub async fn call<R: UnaryCall>(&self, request: R) -> Result<R::Response, Status> {
        let mut responses = Responses::new(self, request);
        let answer = responses.next().await?;
        responses.next().await?;
        answer.ok_or_else(|| Status::internal("the server sent no answer"))
    }

    /// Makes a streaming call, which is tried again only until its first message.
    pub fn stream<R: StreamingCall>(&self, request: R) -> Responses<R> {
        Responses::new(self, request)
    }

    /// The server's dictionaries.
    pub async fn dictionaries(&self) -> Result<Vec<Dictionary>, Status> {
        Ok(self.call(ListDictionariesRequest {}).await?.dictionaries)
    }

    /// None if `typed` is a word of the dictionary. Otherwise up to three of its words that are
    /// one slip of typing away, likeliest first.
    ///
    /// ```
    /// # #[tokio::main] async fn main() -> Result<(), tonic::Status> {
    /// let client = word_ladder::client::Client::in_process([]);
    /// assert_eq!(client.suggestions("en", "warm").await?, None);
    /// assert_eq!(client.suggestions("en", "wram").await?.expect("it is not listed")[0], "warm");
    /// # Ok(()) }
    /// ```
    pub async fn suggestions(
        &self,
        dictionary: &str,
        typed: &str,
    ) -> Result<Option<Vec<String>>, Status> {
        let (dictionary, word) = (dictionary.into(), typed.into());
        let answer = self.call(NeighborsRequest { dictionary, word, ..Default::default() }).await?;
        Ok((!answer.listed()).then_some(answer.suggestions))
    }

    /// The revision of the contract that the server had when it last answered.
    pub fn revision(&self) -> Option<u16> {
        Some(self.revision.load(Ordering::Relaxed)).filter(|&revision| revision > 0)
    }
}
