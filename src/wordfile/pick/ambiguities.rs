//! The ways in which a table's reading, though the likeliest, may not be the one meant.

use super::columns::Survey;
use super::header::Role;
use super::names::{names_ids, names_notes, names_scores, names_words};
use crate::engine::excerpt;
use crate::wordfile::line::{cells, content};
use crate::wordfile::notes::Ambiguity;
use crate::wordfile::options::{NO_SCORES, Origin};
use crate::wordfile::readers::Columns;

/// What is known of a table once its columns are chosen.
pub(super) struct Reading<'a> {
    pub(super) text: &'a str,
    /// That of the top row.
    pub(super) line: usize,
    pub(super) role: Role,
    pub(super) survey: &'a Survey<'a>,
    pub(super) columns: &'a Columns,
    pub(super) row_count: usize,
}

impl Reading<'_> {
    pub(super) fn ambiguities(&self) -> impl Iterator<Item = Ambiguity> {
        let all =
            [Self::header, Self::other_words, Self::not_scores, Self::few_scores, Self::unread];
        all.into_iter().filter_map(|ambiguity| ambiguity(self))
    }

    /// What no option settles.
    pub(super) fn warnings(&self) -> impl Iterator<Item = String> {
        [Self::unread_numbers, Self::commented_rows, Self::totals]
            .into_iter()
            .filter_map(|w| w(self))
    }

    fn hint(&self, key: &str, column: usize) -> String {
        self.survey.options.hint(key, &[&self.survey.id(column)])
    }

    fn no_scores(&self) -> String {
        self.survey.options.hint("score-column", &[NO_SCORES])
    }

    /// The column of the words, unless it is stated.
    fn guessed_word(&self) -> Option<usize> {
        self.survey.options.word_columns.is_empty().then(|| self.columns.words[0])
    }

    /// The column of the scores, if it was picked only for being numbers.
    fn guessed_score(&self) -> Option<usize> {
        let is_named = |column| self.survey.name(column).is_some_and(names_scores);
        self.columns.score.filter(|&c| self.survey.options.score_column.is_none() && !is_named(c))
    }

    /// The columns that hold something, and are not read.
    fn left_out(&self) -> impl Iterator<Item = usize> {
        let Columns { words, score } = self.columns;
        let is_read = move |column: &usize| words.contains(column) || Some(*column) == *score;
        self.survey.columns().filter(move |c| !is_read(c) && !self.survey.profiles[*c].is_empty())
    }

    fn header(&self) -> Option<Ambiguity> {
        let (line, word) = (self.line, self.columns.words[0]);
        let name = excerpt(self.survey.name(word).filter(|_| self.role == Role::LikelyHeader)?);
        let guess = format!("line {line} is taken as the header, with the words under {name}");
        let way_out = self.survey.options.hint("header", &["true"]) + ", or false";
        Some(Ambiguity::new(line, guess, way_out).terse())
    }

    fn other_words(&self) -> Option<Ambiguity> {
        let (Survey { profiles, .. }, word) = (self.survey, self.guessed_word()?);
        let rival = match self.survey.name(word) {
            Some(name) if names_words(name) => None,
            Some(name) => self.left_out().find(|&column| {
                let is_notes = self.survey.name(column).is_none_or(names_notes);
                profiles[column].could_be_words() && (names_ids(name) || !is_notes)
            }),
            // Counts before genotypes such as 00101.
            None => self.guessed_score().filter(|&score| {
                profiles[score].could_be_words() && !profiles[word].could_be_words()
            }),
        }?;
        let (taken, other) = (self.survey.label(word), self.survey.label(rival));
        let guess = format!("column {taken} is taken as the words, and column {other} is not");
        let way_out = format!("{}, or the one that is meant", self.hint("word-column", rival));
        Some(Ambiguity::new(self.line, guess, way_out))
    }

    fn not_scores(&self) -> Option<Ambiguity> {
        let score = self.guessed_score()?;
        let name = self.survey.name(score);
        let is_first = score < self.columns.words[0];
        let is_suspect = name.is_some_and(names_ids)
            || is_first && self.survey.profiles[score].counts_rows()
            || name.is_some() && self.survey.options.origin == Origin::Catalog;
        is_suspect.then(|| {
            let column = self.survey.label(score);
            let guess =
                format!("column {column} is taken as the scores, for being the only numbers");
            let way_out =
                format!("to leave it out, {}; to keep it, name it there", self.no_scores());
            Ambiguity::new(self.line, guess, way_out)
        })
    }

    fn few_scores(&self) -> Option<Ambiguity> {
        let score = self.guessed_score()?;
        let (scored, rows) = (self.survey.profiles[score].filled(), self.row_count);
        (self.role == Role::Data && 2 * scored < rows).then(|| {
            let guess =
                format!("is taken to have scores, though only {scored} of {rows} lines have one");
            let way_out = self.hint("score-column", score) + ", or the format";
            Ambiguity::new(self.line, guess, way_out).terse()
        })
    }

    fn unread(&self) -> Option<Ambiguity> {
        let may_score = self.columns.score.is_none() && self.survey.options.score_column.is_none();
        let word = self.guessed_word()?;
        let (guess, way_out) = self.left_out().find_map(|column| {
            let number = column + 1;
            if self.survey.name(column) == Some("") {
                None
            } else if may_score && self.survey.profiles[column].is_nearly_numeric() {
                let guess = format!("column {number} is not plain numbers, so there are no scores");
                Some((guess, self.no_scores() + ", or mend them"))
            } else {
                let guess = format!("has no header, and column {number} is left out");
                (self.role == Role::Data).then(|| (guess, self.hint("word-column", word)))
            }
        })?;
        Some(Ambiguity::new(self.line, guess, way_out).terse())
    }

    fn unread_numbers(&self) -> Option<String> {
        let may_score = self.columns.score.is_none() && self.survey.options.score_column.is_none();
        let is_numbers = |&column: &usize| {
            self.survey.profiles[column].is_numeric()
                && !self.survey.name(column).is_some_and(names_ids)
        };
        let column = self
            .left_out()
            .find(is_numbers)
            .filter(|_| may_score && self.guessed_word().is_none())?;
        let (label, hint) = (self.survey.label(column), self.hint("score-column", column));
        Some(format!("the numbers of column {label} are left out; for scores, {hint}"))
    }

    fn totals(&self) -> Option<String> {
        let mut from_the_end = self.text.lines().rev().map(content).enumerate();
        let (after, last) = from_the_end.find(|(_, line)| !line.is_empty())?;
        let label = *cells(last, self.survey.separator).first()?;
        let is_total =
            ["total", "totals", "sum"].iter().any(|name| label.eq_ignore_ascii_case(name));
        is_total.then(|| {
            let line = self.text.lines().count() - after;
            format!("line {line} is read like the rest; if it is a row of totals, remove it")
        })
    }

    /// Where the words are not first, a row that starts with "#" may be a row all the same.
    fn commented_rows(&self) -> Option<String> {
        let is_suspect = |line: &str| {
            line.starts_with('#') && !line.starts_with("# ") && line.contains(self.survey.separator)
        };
        let line =
            1 + (self.columns.words[0] > 0).then(|| self.text.lines().position(is_suspect))??;
        Some(format!("rows that start with \"#\" are taken as comments, the first at line {line}"))
    }
}
