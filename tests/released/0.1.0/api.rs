//! Every public Rust item of the release, with its signature and its traits.

use std::error::Error;
use std::fmt::Debug;
use std::hash::Hash;
use std::net::SocketAddr;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::process::ExitCode;

use tonic::codec::{CompressionEncoding, Streaming};
use tonic::service::interceptor::InterceptedService;
use tonic::transport::{Channel, Endpoint};
use tonic::{Request, Response, Status};
use word_ladder::proto::check_ladder_response::Fault;
use word_ladder::proto::check_ladder_response::fault::Reason;
use word_ladder::proto::ladder_graph_response::Node;
use word_ladder::proto::word_ladder_service_client::WordLadderServiceClient;
use word_ladder::proto::{self, *};
use word_ladder::{
    BigUint, Cursor, Dictionary, Ladder, Ladders, QueryError, Server, ServerError, WordError,
};

type Client = WordLadderServiceClient<Channel>;
type Listed = list_dictionaries_response::Dictionary;

pub trait Auto: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe {}
impl<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe> Auto for T {}

macro_rules! implement {
    ($($type:ty),+ => $($bounds:tt)+) => {
        const _: () = {
            const fn holds<T: $($bounds)+>() {}
            $(holds::<$type>();)+
        };
    };
}

pub(crate) use implement;

implement!(Dictionary => Auto + Debug + Default);
implement!(Ladders, Cursor => Auto + Clone + Debug);
implement!(Ladder<'static> => Auto + Copy + Debug);
implement!(QueryError, WordError => Auto + Copy + Eq + Error);
implement!(Server => Send + Sync + Unpin + Debug);
implement!(ServerError => Send + Sync + Unpin + Error);
implement!(Client => Send + Sync + Unpin + Clone + Debug);
implement!(WordLadderServiceClient<()> => Auto);
implement!(Outcome, Reason => Auto + Copy + Debug + Default + Hash + Ord + Into<i32>);
implement!(Outcome, Reason => TryFrom<i32, Error = prost::UnknownEnumValue>);
implement!(Fault, ListDictionariesRequest => Copy + Eq + Hash);
implement!(proto::Ladder, LengthResponse, CountResponse, Node, WordDistance => Eq + Hash);
implement!(GeneratePuzzlesResponse, Listed => Eq + Hash);

/// Each message has the traits of all messages, and fields of exactly these types.
macro_rules! messages {
    ($($message:ty { $($field:ident: $type:ty),* })+) => {$(
        implement!($message => Auto + Clone + Debug + Default + PartialEq + prost::Message);
        $(const _: fn($message) -> $type = |message| message.$field;)*
    )+};
}

pub(crate) use messages;

/// The requests that name their words and rules.
macro_rules! requests {
    ($($message:ty { $($field:ident: $type:ty),* })+) => {
        messages! {$($message {
            end_word: String, word_list: Vec<String>, dictionary: String, rules: Option<Rules>
            $(, $field: $type)*
        })+}
    };
}

requests! {
    LengthRequest { begin_word: String }
    AllLaddersRequest { begin_word: String, offset: String, limit: Option<i64>, batch_size: i32 }
    CountRequest { begin_word: String }
    LadderGraphRequest { begin_word: String }
    NeighborsRequest { word: String }
    DistancesRequest { max_steps: Option<i32> }
    CheckLadderRequest { words: Vec<String> }
    GeneratePuzzlesRequest {
        begin_word: String, letters: i32, min_length: Option<i32>, max_length: Option<i32>,
        unique_solution: bool, seed: i64, limit: Option<i32>, skip: i32, ends_dictionary: String
    }
}

messages! {
    Rules { allow_unlisted_end: bool, avoid: Vec<String>, min_score: Option<f64>, uphill: bool }
    proto::Ladder { words: Vec<String> }
    LengthResponse { length: Option<i32>, outcome: i32, dictionary: String }
    AllLaddersResponse { ladders: Vec<proto::Ladder> }
    CountResponse { count: String, length: Option<i32>, outcome: i32, dictionary: String }
    LadderGraphResponse { nodes: Vec<Node> }
    Node { word: String, layer: Option<i32>, parents: Vec<String>, count: String }
    WordDistance { word: String, steps: Option<i32> }
    NeighborsResponse { neighbors: Vec<WordDistance>, dictionary: String }
    DistancesResponse { words: Vec<WordDistance> }
    CheckLadderResponse {
        valid: Option<bool>, faults: Vec<Fault>, complete: Option<bool>,
        shortest_length: Option<i32>, dictionary: String
    }
    Fault { index: i32, reason: i32 }
    GeneratePuzzlesResponse {
        begin_word: String, end_word: String, length: i32, count: String,
        solution: Option<proto::Ladder>
    }
    ListDictionariesRequest {}
    ListDictionariesResponse { dictionaries: Vec<Listed> }
    Listed { name: String, fingerprint: String, word_count: i64, scored: Option<bool> }
}

const _: fn(&Rules) -> f64 = Rules::min_score;
const _: fn(&LengthResponse) -> i32 = LengthResponse::length;
const _: fn(&LengthResponse) -> Outcome = LengthResponse::outcome;
const _: fn(&mut LengthResponse, Outcome) = LengthResponse::set_outcome;
const _: fn(&AllLaddersRequest) -> i64 = AllLaddersRequest::limit;
const _: fn(&CountResponse) -> i32 = CountResponse::length;
const _: fn(&CountResponse) -> Outcome = CountResponse::outcome;
const _: fn(&mut CountResponse, Outcome) = CountResponse::set_outcome;
const _: fn(&Node) -> i32 = Node::layer;
const _: fn(&WordDistance) -> i32 = WordDistance::steps;
const _: fn(&DistancesRequest) -> i32 = DistancesRequest::max_steps;
const _: fn(&CheckLadderResponse) -> bool = CheckLadderResponse::valid;
const _: fn(&CheckLadderResponse) -> bool = CheckLadderResponse::complete;
const _: fn(&CheckLadderResponse) -> i32 = CheckLadderResponse::shortest_length;
const _: fn(&Fault) -> Reason = Fault::reason;
const _: fn(&mut Fault, Reason) = Fault::set_reason;
const _: fn(&GeneratePuzzlesRequest) -> i32 = GeneratePuzzlesRequest::min_length;
const _: fn(&GeneratePuzzlesRequest) -> i32 = GeneratePuzzlesRequest::max_length;
const _: fn(&GeneratePuzzlesRequest) -> i32 = GeneratePuzzlesRequest::limit;
const _: fn(&Listed) -> bool = Listed::scored;

type Found<T> = Result<Option<T>, QueryError>;

const _: fn() -> ExitCode = word_ladder::main;
const _: fn(Vec<String>) -> Dictionary = Dictionary::new::<String>;
const _: fn(&Dictionary) -> usize = Dictionary::len;
const _: fn(&Dictionary) -> bool = Dictionary::is_empty;
const _: fn(&Dictionary, usize, usize) -> bool = Dictionary::index_distances;
const _: fn(&Dictionary, &str, &str) -> Found<usize> = Dictionary::length;
const _: fn(&Dictionary, &str, &str) -> Found<Ladders> = Dictionary::ladders;
const _: fn(&Ladders) -> usize = Ladders::length;
const _: fn(&Ladders) -> num_bigint::BigUint = Ladders::count;
const _: fn(Ladders) -> Cursor = Ladders::into_cursor;
const _: fn(Ladders, &BigUint) -> Cursor = Ladders::into_cursor_at;
const _: fn(&mut Cursor) -> Option<Ladder<'_>> = Cursor::advance;
const _: fn(&Server) -> SocketAddr = Server::local_addr;

type Interceptor = fn(Request<()>) -> Result<Request<()>, Status>;
type Intercepted = WordLadderServiceClient<InterceptedService<Channel, Interceptor>>;

const _: fn(Channel) -> Client = Client::new;
const _: fn(Channel, http::Uri) -> Client = Client::with_origin;
const _: fn(Channel, Interceptor) -> Intercepted = Client::with_interceptor;
const _: fn(Client, CompressionEncoding) -> Client = Client::send_compressed;
const _: fn(Client, CompressionEncoding) -> Client = Client::accept_compressed;
const _: fn(Client, usize) -> Client = Client::max_decoding_message_size;
const _: fn(Client, usize) -> Client = Client::max_encoding_message_size;

/// The words outlive the `Ladder` that gave them.
fn words<'a>(ladder: Ladder<'a>) -> impl ExactSizeIterator<Item = &'a str> + Auto {
    ladder.words()
}

fn sendable<T>(future: impl Future<Output = T> + Send) -> impl Future<Output = T> + Send {
    future
}

async fn answer<T>(call: impl Future<Output = Result<Response<T>, Status>> + Send) -> T {
    call.await.unwrap().into_inner()
}

async fn first<T>(call: impl Future<Output = Result<Response<Streaming<T>>, Status>> + Send) -> T {
    answer(call).await.message().await.unwrap().unwrap()
}

#[test]
fn a_dictionary_answers_in_process() {
    let dictionary = Dictionary::new(["hot", "dot", "dog", "lot", "log", "cog", "COG"]);
    assert_eq!((dictionary.len(), dictionary.is_empty()), (6, false));
    assert!(Dictionary::default().is_empty());
    assert!(!dictionary.index_distances(3, 0) && dictionary.index_distances(3, 1 << 20));
    assert_eq!(dictionary.length("hit", "cog"), Ok(Some(5)));
    assert_eq!(dictionary.length("hit", "xyz"), Ok(None));

    let ladders = dictionary.ladders("hit", "cog").unwrap().unwrap();
    assert_eq!((ladders.length(), ladders.count()), (5, BigUint::from(2u8)));
    let mut cursor = ladders.clone().into_cursor();
    assert!(words(cursor.advance().unwrap()).eq(["hit", "hot", "dot", "dog", "cog"]));
    let mut cursor = ladders.into_cursor_at(&BigUint::from(1u8));
    assert!(words(cursor.advance().unwrap()).eq(["hit", "hot", "lot", "log", "cog"]));
    assert!(cursor.advance().is_none());
}

#[test]
fn query_errors_keep_their_texts() {
    use QueryError::{Begin, End, LengthsDiffer};
    for (begin, end, error, text) in [
        (" ", "a", Begin(WordError::Empty), "the begin word is empty"),
        ("a", "a b", End(WordError::WhiteSpace), "the end word has white space inside it"),
        ("\x07", "", Begin(WordError::Control), "the begin word has a control character in it"),
        (
            "ab",
            "abc",
            LengthsDiffer { begin: 2usize, end: 3usize },
            "the begin word has 2 letters but the end word has 3",
        ),
    ] {
        assert_eq!(Dictionary::default().length(begin, end), Err(error));
        assert_eq!(error.to_string(), text);
        assert!(error.source().is_none());
    }
    assert_eq!(WordError::Empty.to_string(), "is empty");
}

#[tokio::test]
async fn server_errors_keep_their_texts() {
    for (flag, value, start) in [
        ("--max-words", "x", "error: invalid value 'x' for '--max-words <N>'"),
        ("--token-file", "absent", "--token-file \"absent\": No such file or directory"),
        ("--listen", "no-port", "--listen: cannot listen on no-port: invalid socket address"),
    ] {
        let error: ServerError = Server::bind([flag, value]).await.unwrap_err();
        assert!(error.to_string().starts_with(start), "{error}");
    }
}

#[test]
fn enums_keep_their_numbers_and_names() {
    macro_rules! check {
        ($enum:ident: $($variant:ident = $number:literal $name:literal),+) => {$(
            let name: &'static str = $enum::$variant.as_str_name();
            assert_eq!(($enum::$variant as i32, name), ($number, $name));
            assert_eq!($enum::from_str_name($name), Some($enum::$variant));
            assert_eq!($enum::try_from($number), Ok($enum::$variant));
            #[allow(deprecated, reason = "it was released so")]
            let converted: Option<$enum> = $enum::from_i32($number);
            assert!($enum::is_valid($number) && converted == Some($enum::$variant));
        )+};
    }
    check!(Outcome:
        Unspecified = 0 "OUTCOME_UNSPECIFIED",
        Found = 1 "OUTCOME_FOUND",
        NotConnected = 2 "OUTCOME_NOT_CONNECTED",
        EndNotListed = 3 "OUTCOME_END_NOT_LISTED",
        NoWords = 4 "OUTCOME_NO_WORDS"
    );
    check!(Reason:
        Unspecified = 0 "REASON_UNSPECIFIED",
        NotOneLetterApart = 1 "REASON_NOT_ONE_LETTER_APART",
        NotListed = 2 "REASON_NOT_LISTED",
        NotUphill = 3 "REASON_NOT_UPHILL"
    );
}

#[tokio::test]
async fn the_client_reaches_every_call_of_an_embedded_server() {
    macro_rules! to_bet {
        ($request:ident { $($field:ident: $value:expr),* }) => {
            $request {
                $($field: $value.into(),)*
                end_word: "bet".into(),
                word_list: vec!["bat".into(), "bet".into()],
                ..Default::default()
            }
        };
    }
    let server: Server = sendable(Server::bind::<&str>(["--listen", "127.0.0.1:0"])).await.unwrap();
    let url = format!("http://{}", server.local_addr());
    let (stop, stopped) = tokio::sync::oneshot::channel();
    let serving = tokio::spawn(server.serve(async { stopped.await.unwrap() }));
    let connected: Result<Client, tonic::transport::Error> =
        sendable(Client::connect::<Endpoint>(url.parse().unwrap())).await;
    let mut client = connected.unwrap();

    let length: LengthResponse =
        answer(client.length(to_bet!(LengthRequest { begin_word: "cat" }))).await;
    assert_eq!((length.length(), length.outcome()), (3, Outcome::Found));
    let count: CountResponse =
        answer(client.count(Request::new(to_bet!(CountRequest { begin_word: "cat" })))).await;
    assert_eq!(count.count, "1");
    let all: AllLaddersResponse =
        first(client.all_ladders(to_bet!(AllLaddersRequest { begin_word: "cat" }))).await;
    assert_eq!(all.ladders[0].words, ["cat", "bat", "bet"]);
    let graph: LadderGraphResponse =
        first(client.ladder_graph(to_bet!(LadderGraphRequest { begin_word: "cat" }))).await;
    assert_eq!(graph.nodes[0].word, "cat");
    let moves: NeighborsResponse =
        answer(client.neighbors(to_bet!(NeighborsRequest { word: "cat" }))).await;
    assert_eq!(moves.neighbors[0].steps(), 1);
    let distances: DistancesResponse = first(client.distances(to_bet!(DistancesRequest {}))).await;
    assert_eq!(distances.words[0].word, "bet");
    let words = ["cat", "bet"].map(String::from);
    let verdict: CheckLadderResponse =
        answer(client.check_ladder(to_bet!(CheckLadderRequest { words: words }))).await;
    assert_eq!(verdict.faults[0].reason(), Reason::NotOneLetterApart);
    let puzzle: GeneratePuzzlesResponse =
        first(client.generate_puzzles(to_bet!(GeneratePuzzlesRequest {}))).await;
    assert_eq!(puzzle.begin_word, "bat");
    let held: ListDictionariesResponse =
        answer(client.list_dictionaries(ListDictionariesRequest::default())).await;
    assert!(held.dictionaries.iter().any(|dictionary| dictionary.name == "en"));

    drop(client);
    stop.send(()).unwrap();
    let () = serving.await.unwrap();
}
