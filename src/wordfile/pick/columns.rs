//! Which columns of a table hold the words, and which the scores.

use super::names::{names_scores, names_words};
use super::profile::Profile;
use crate::engine::excerpt;
use crate::wordfile::options::Options;
use crate::wordfile::readers::{Columns, Conditions};

const MAX_LISTED_NAMES: usize = 12;

/// The column that `stated` names or numbers, in a table of `width` columns.
pub(in crate::wordfile) fn find(
    stated: &str,
    header: &[&str],
    width: usize,
) -> Result<usize, String> {
    let matching = |is_same: fn(&str, &str) -> bool| -> Vec<usize> {
        (0..header.len()).filter(|&column| is_same(header[column], stated)).collect()
    };
    let exact = matching(|a, b| a == b);
    let found = if exact.is_empty() { matching(str::eq_ignore_ascii_case) } else { exact };
    let number = stated.parse::<usize>().ok().filter(|number| (1..=width).contains(number));
    let stated = excerpt(stated);
    match (&found[..], number) {
        (&[column], _) => Ok(column),
        ([_, _, ..], _) => Err(format!("has two columns {stated}; give the number of one")),
        ([], Some(number)) => Ok(number - 1),
        ([], None) if header.is_empty() => {
            Err(format!("has no header and no column {stated}; columns are numbered from 1"))
        }
        ([], None) => Err(format!("has no column {stated}; there are {}", listed(header))),
    }
}

/// Names of columns or keys, for a message.
pub(in crate::wordfile) fn listed(names: &[&str]) -> String {
    let first: Vec<_> = names.iter().take(MAX_LISTED_NAMES).map(|name| excerpt(name)).collect();
    first.join(", ") + if names.len() > first.len() { " and more" } else { "" }
}

/// What is known of a table's columns.
pub(super) struct Survey<'a> {
    /// Empty if there is none.
    pub(super) header: &'a [&'a str],
    pub(super) profiles: &'a [Profile],
    pub(super) conditions: &'a Conditions,
    pub(super) separator: char,
    pub(super) options: &'a Options,
}

impl Survey<'_> {
    pub(super) fn name(&self, column: usize) -> Option<&str> {
        self.header.get(column).copied()
    }

    /// The column as an option would state it.
    pub(super) fn id(&self, column: usize) -> String {
        let name = self.name(column).filter(|name| !name.is_empty());
        name.map_or_else(|| (column + 1).to_string(), Into::into)
    }

    /// The column as a message names it.
    pub(super) fn label(&self, column: usize) -> String {
        self.name(column).map_or_else(|| (column + 1).to_string(), excerpt)
    }

    /// The columns that may hold words or scores.
    pub(super) fn columns(&self) -> impl Iterator<Item = usize> {
        // pandas and R write their index, of row numbers or of words, in a column with no name.
        let is_row_numbers =
            |c: usize| self.name(c) == Some("") && !self.profiles[c].could_be_words();
        (0..self.profiles.len()).filter(move |&c| !is_row_numbers(c) && !self.conditions.test(c))
    }

    fn named(&self, names: fn(&str) -> bool) -> impl Iterator<Item = usize> {
        self.columns().filter(move |&column| self.name(column).is_some_and(names))
    }

    /// The one column of `found`, if any. `what` is "word" or "score".
    fn only(
        &self,
        mut found: impl Iterator<Item = usize>,
        what: &str,
    ) -> Result<Option<usize>, String> {
        let (first, second) = (found.next(), found.next());
        let Some((a, b)) = first.zip(second) else { return Ok(first) };
        let mut way_out =
            self.options.hint(&format!("{what}-column"), &[&self.id(a)]) + ", or the other";
        if self.header.len() > 2 {
            way_out += &format!("; the columns are {}", listed(self.header));
        }
        let (a, b) = (self.label(a), self.label(b));
        Err(format!("columns {a} and {b} could both be the {what}s; {way_out}"))
    }

    /// Picks the columns, or says why they cannot be told apart.
    pub(super) fn choose(&self) -> Result<Columns, String> {
        let find = |stated: &str| find(stated, self.header, self.profiles.len());
        let stated = self.options.word_columns.iter().map(|name| find(name));
        let mut words = stated.collect::<Result<Vec<_>, _>>()?;
        let mut score = match self.options.score_column {
            Some(_) => self.options.scores().map(find).transpose()?,
            None => self.only(self.named(names_scores).filter(|c| !words.contains(c)), "score")?,
        };
        if let Some(score) = score.filter(|score| words.contains(score)) {
            let column = self.label(score);
            return Err(format!("column {column} cannot be both words and scores; choose another"));
        }
        // Once the words are stated, a column is not the scores just for being numbers.
        if words.is_empty() {
            let word = self.word(score)?;
            let may_score = |&c: &usize| c != word && self.name(c) != Some("");
            let numeric =
                self.columns().filter(may_score).filter(|&c| self.profiles[c].is_numeric());
            if score.is_none() && self.options.score_column.is_none() {
                score = self.only(numeric, "score")?;
            }
            words.push(word);
        }
        Ok(Columns { words, score })
    }

    fn word(&self, score: Option<usize>) -> Result<usize, String> {
        if let Some(column) =
            self.only(self.named(names_words).filter(|&c| Some(c) != score), "word")?
        {
            return Ok(column);
        }
        let profiles = self.profiles;
        let mut rest = self.columns().filter(|&c| Some(c) != score && !profiles[c].is_empty());
        let first = rest.next().unwrap_or(0);
        let Some(rival) = rest.find(|&column| !profiles[column].is_numeric()) else {
            return Ok(first);
        };
        // As `uniq -c` writes them. A number such as 00101 is a word, with a label after it.
        let is_count_first = self.header.is_empty()
            && self.separator.is_whitespace()
            && matches!(profiles, [count, _] if count.is_numeric() && !count.has_leading_zero);
        if is_count_first {
            return Ok(rival);
        }
        let has_numbers = score.is_some() || profiles[first + 1..].iter().any(Profile::is_numeric);
        if self.header.is_empty() && !has_numbers || !profiles[first].could_be_words() {
            self.only([first, rival].into_iter(), "word")?;
        }
        Ok(first)
    }
}
