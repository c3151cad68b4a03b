//! Requests and streams, without the ceremony.

use tonic::transport::Channel;
use tonic::{Response, Status, Streaming};
use word_ladder::proto::word_ladder_service_client::WordLadderServiceClient;
use word_ladder::proto::*;

pub type Client = WordLadderServiceClient<Channel>;

/// The fields that most requests share.
#[derive(Clone, Debug, Default)]
pub struct Ask {
    pub begin: String,
    pub end: String,
    pub list: Vec<String>,
    pub scores: Vec<f64>,
    pub dictionary: String,
    pub rules: Rules,
    pub shape: Option<Shape>,
}

macro_rules! request {
    ($name:ident -> $request:ident { $($field:ident: $source:ident),* }) => {
        #[allow(clippy::needless_update)]
        pub fn $name(&self) -> $request {
            $request {
                $($field: self.$source.clone(),)*
                word_list: self.list.clone(),
                word_scores: self.scores.clone(),
                dictionary: self.dictionary.clone(),
                rules: Some(self.rules.clone()),
                ..Default::default()
            }
        }
    };
}

impl Ask {
    pub fn new(begin: &str, end: &str, list: &[&str]) -> Self {
        Self { begin: begin.into(), end: end.into(), list: strings(list), ..Self::default() }
    }

    pub fn named(begin: &str, end: &str, dictionary: &str) -> Self {
        Self { dictionary: dictionary.into(), ..Self::new(begin, end, &[]) }
    }

    /// From the first word of `list` to the last.
    pub fn over(list: Vec<String>) -> Self {
        Self { begin: list[0].clone(), end: list[list.len() - 1].clone(), list, ..Self::default() }
    }

    /// The same question, of a server that holds the list under `name`.
    pub fn by_name(&self, name: &str) -> Self {
        Self::named(&self.begin, &self.end, name)
    }

    pub fn with(self, rules: Rules) -> Self {
        Self { rules, ..self }
    }

    pub fn extra_steps(self, extra_steps: i32) -> Self {
        Self { shape: Some(Shape { extra_steps, ..Shape::default() }), ..self }
    }

    pub fn of_length(self, length: i32) -> Self {
        Self { shape: Some(Shape { length, ..Shape::default() }), ..self }
    }

    pub fn rungs(self, rungs: &[impl AsRef<str>]) -> Self {
        Self { shape: Some(Shape { rungs: strings(rungs), ..Shape::default() }), ..self }
    }

    pub fn no_shortcuts(mut self, no_shortcuts: bool) -> Self {
        self.shape.get_or_insert_default().no_shortcuts = no_shortcuts;
        self
    }

    request!(length -> LengthRequest { begin_word: begin, end_word: end });
    request!(count -> CountRequest { begin_word: begin, end_word: end, shape: shape });
    request!(sample_one -> SampleRequest { begin_word: begin, end_word: end, shape: shape });
    request!(solve -> SolveRequest { begin_word: begin, end_word: end, shape: shape });
    request!(survey -> SurveyRequest {});
    request!(no_pairs -> BatchLengthRequest {});
    request!(all -> AllLaddersRequest { begin_word: begin, end_word: end, shape: shape });
    request!(graph -> LadderGraphRequest { begin_word: begin, end_word: end, shape: shape });
    request!(neighbors -> NeighborsRequest { word: begin, end_word: end });
    request!(distances -> DistancesRequest { end_word: end });
    request!(puzzles -> GeneratePuzzlesRequest { begin_word: begin, end_word: end });
    request!(check_nothing -> CheckLadderRequest { end_word: end });

    pub fn check(&self, played: &[impl AsRef<str>]) -> CheckLadderRequest {
        CheckLadderRequest { words: strings(played), ..self.check_nothing() }
    }

    /// The list as a table, last word first.
    pub fn read_words(&self) -> ReadWordsRequest {
        let rows: String = self.list.iter().rev().map(|word| format!("{word},0.5\n")).collect();
        ReadWordsRequest { text: format!("word,score\n{rows}"), ..Default::default() }
    }

    /// With counts.
    pub fn batch(
        &self,
        begins: &[impl AsRef<str>],
        ends: &[impl AsRef<str>],
    ) -> BatchLengthRequest {
        BatchLengthRequest {
            begin_words: strings(begins),
            end_words: strings(ends),
            with_counts: true,
            ..self.no_pairs()
        }
    }

    pub fn sample(&self, limit: i32, seed: i64) -> SampleRequest {
        SampleRequest { limit: Some(limit), seed, ..self.sample_one() }
    }

    /// Up to `limit` ladders after `ladder`.
    pub fn after(&self, ladder: &[impl AsRef<str>], limit: i64) -> AllLaddersRequest {
        AllLaddersRequest { after: strings(ladder), ..self.page("", limit) }
    }

    pub fn page(&self, offset: impl ToString, limit: i64) -> AllLaddersRequest {
        let offset = offset.to_string();
        AllLaddersRequest { offset, limit: Some(limit), batch_size: 1000, ..self.all() }
    }
}

pub fn strings(words: &[impl AsRef<str>]) -> Vec<String> {
    words.iter().map(|word| word.as_ref().into()).collect()
}

/// A stream's messages up to its end or its error.
pub async fn read_out<M>(mut stream: Streaming<M>) -> (Vec<M>, Result<(), Status>) {
    let mut messages = Vec::new();
    loop {
        match stream.message().await {
            Ok(Some(message)) => messages.push(message),
            end => return (messages, end.map(drop)),
        }
    }
}

pub async fn collect<M>(call: Result<Response<Streaming<M>>, Status>) -> Result<Vec<M>, Status> {
    let (messages, end) = read_out(call?.into_inner()).await;
    end.map(|()| messages)
}

/// The ladders of one stream, plain or packed.
pub fn ladders_of(messages: Vec<AllLaddersResponse>) -> Vec<Vec<String>> {
    let (mut ladders, mut table) = (Vec::new(), Vec::new());
    for message in messages {
        ladders.extend(message.ladders.into_iter().map(|ladder| ladder.words));
        if let Some(PackedLadders { new_words, length, index_width, indexes }) = message.packed {
            table.extend(new_words);
            let word = |bytes: &[u8]| {
                table[bytes.iter().rev().fold(0, |high, &low| high << 8 | low as usize)].clone()
            };
            let rows = indexes.chunks((length * index_width) as usize);
            ladders.extend(rows.map(|row| row.chunks(index_width as usize).map(word).collect()));
        }
    }
    assert_eq!(table.iter().collect::<std::collections::HashSet<_>>().len(), table.len());
    ladders
}

/// Each pair's length, outcome and count, which is empty if it was not asked for.
pub async fn batch(
    client: &mut Client,
    request: BatchLengthRequest,
) -> Vec<(i32, Outcome, String)> {
    let mut answers = Vec::new();
    for message in collect(client.batch_length(request).await).await.unwrap() {
        let counts = message.counts.iter().cloned().chain(std::iter::repeat(String::new()));
        let rows = message.lengths.iter().zip(message.outcomes()).zip(counts);
        answers.extend(rows.map(|((&length, outcome), count)| (length, outcome, count)));
    }
    answers
}

pub async fn ladders(client: &mut Client, request: AllLaddersRequest) -> Vec<Vec<String>> {
    ladders_of(collect(client.all_ladders(request).await).await.unwrap())
}

pub async fn puzzles(
    client: &mut Client,
    request: GeneratePuzzlesRequest,
) -> Vec<GeneratePuzzlesResponse> {
    collect(client.generate_puzzles(request).await).await.unwrap()
}

pub async fn length(client: &mut Client, ask: &Ask) -> i32 {
    client.length(ask.length()).await.unwrap().into_inner().length.unwrap()
}

pub async fn count(client: &mut Client, ask: &Ask) -> String {
    client.count(ask.count()).await.unwrap().into_inner().count
}

pub fn header<M>(response: &Response<M>, name: &str) -> Option<String> {
    response.metadata().get(name).map(|value| value.to_str().unwrap().into())
}
