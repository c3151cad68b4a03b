//! The contract's name for each input of the engine, and errors worded with those names.
//!
//! The engine says which input is at fault, and knows no names. They stand here, and not inside the
//! service, because a program that has only the engine prints its errors too.

use std::fmt::{self, Display};

use crate::engine::{Input, QuestionError};

impl Input {
    /// The field of the gRPC contract that carries this input: `end_word`, `rules.min_score`.
    pub fn field(self) -> &'static str {
        match self {
            Self::Question => "question",
            Self::WordList => "word_list",
            Self::WordScores => "word_scores",
            Self::Dictionary => "dictionary",
            Self::BeginWord => "begin_word",
            Self::EndWord => "end_word",
            Self::Word => "word",
            Self::Played => "words",
            Self::BeginWords => "begin_words",
            Self::EndWords => "end_words",
            Self::MaxSteps => "max_steps",
            Self::MaxExamples => "max_examples",
            Self::MaxLadders => "max_ladders",
            Self::MaxWords => "max_words",
            Self::AllowUnlistedEnd => "rules.allow_unlisted_end",
            Self::MinScore => "rules.min_score",
            Self::Uphill => "rules.uphill",
            Self::MinGain => "rules.min_gain",
            Self::AddOrDrop => "rules.add_or_drop",
            Self::Shape => "shape",
            Self::ExtraSteps => "shape.extra_steps",
            Self::Length => "shape.length",
            Self::Rungs => "shape.rungs",
            Self::After => "after",
            Self::Letters => "letters",
            Self::MinLength => "min_length",
            Self::MaxLength => "max_length",
            Self::Limit => "limit",
            Self::Skip => "skip",
            Self::BatchSize => "batch_size",
            Self::MinSolutionScore => "min_solution_score",
            Self::PoliteScore => "polite_score",
            Self::AvoidEnds => "avoid_ends",
        }
    }
}

/// A field that is at fault. An error's message is made from these parts, and a status carries them
/// one by one, so that no client has to read the message.
#[derive(Clone, Debug, Default)]
pub(crate) struct BadField {
    pub(crate) name: String,
    /// Which entry, if the field is a list.
    pub(crate) index: Option<usize>,
    /// It names no field and no index.
    pub(crate) cause: String,
    /// Another field that could be changed instead.
    pub(crate) remedy: Option<String>,
}

impl BadField {
    /// The name with any index: `end_words[3]`.
    pub(crate) fn path(&self) -> String {
        self.index.map_or_else(|| self.name.clone(), |index| format!("{}[{index}]", self.name))
    }
}

impl Display for BadField {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.path(), self.cause)?;
        self.remedy.iter().try_for_each(|remedy| write!(f, "; see {remedy}"))
    }
}

impl From<&QuestionError> for BadField {
    fn from(error: &QuestionError) -> Self {
        Self {
            name: error.field().into(),
            index: error.index(),
            cause: error.cause().into(),
            remedy: error.remedy().map(|input| input.field().into()),
        }
    }
}

impl QuestionError {
    /// The [`field`](Input::field) of the input that is at fault.
    pub fn field(&self) -> &str {
        self.input().field()
    }
}

impl Display for QuestionError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        BadField::from(self).fmt(f)
    }
}

impl std::error::Error for QuestionError {}
