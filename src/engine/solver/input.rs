//! The parts of a question, for an error to point at.

/// One part of a question: an argument of a [`Solver`](crate::Solver)'s method, a rule, or a field
/// of a [`PuzzleSpec`](crate::PuzzleSpec) or a [`Shape`](crate::Shape).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each is named after its argument, rule or field")]
pub enum Input {
    /// No one part of it.
    Question,
    /// The words to answer from, when they come with the question.
    WordList,
    WordScores,
    Dictionary,
    BeginWord,
    EndWord,
    /// The word whose moves are asked for.
    Word,
    /// The words that a player has played.
    Played,
    BeginWords,
    EndWords,
    MaxSteps,
    MaxExamples,
    MaxLadders,
    MaxWords,
    AllowUnlistedEnd,
    MinScore,
    Uphill,
    MinGain,
    AddOrDrop,
    Shape,
    ExtraSteps,
    Length,
    Rungs,
    /// The ladder after which a listing is to start.
    After,
    Letters,
    MinLength,
    MaxLength,
    Limit,
    Skip,
    BatchSize,
    MinSolutionScore,
    PoliteScore,
    AvoidEnds,
}

/// An input, and the index of an entry if it is a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Place {
    pub(super) input: Input,
    pub(super) index: Option<usize>,
}

impl Input {
    #[inline]
    pub(super) fn at(self, index: usize) -> Place {
        Place { input: self, index: Some(index) }
    }

    /// How the cause of another input's error speaks of this word.
    pub(super) fn in_a_sentence(self) -> &'static str {
        match self {
            Self::EndWord | Self::EndWords => "the end word",
            Self::Word => "the word to move from",
            _ => "the begin word",
        }
    }
}

impl From<Input> for Place {
    #[inline]
    fn from(input: Input) -> Self {
        Self { input, index: None }
    }
}
