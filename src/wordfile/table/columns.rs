//! Which columns of a table hold the words, and which the scores.

use std::collections::HashSet;
use std::ops::Range;

use super::header::Header;
use super::profile::Profile;
use crate::engine::excerpt;
use crate::wordfile::error::FileError;
use crate::wordfile::names::{Name, is_measure};
use crate::wordfile::options::{NO_SCORES, Options};
use crate::wordfile::rows::Row;
use crate::wordfile::way_out::listed;

/// Columns of words. The cells of one range are joined into one word.
pub(super) type Words = [Range<usize>];

/// The column that `stated` names or numbers, in a table of `width` columns.
pub(in crate::wordfile) fn find(
    stated: &str,
    names: &[impl AsRef<str>],
    width: usize,
) -> Result<usize, String> {
    let all = (0..names.len()).filter(|&at| names[at].as_ref().eq_ignore_ascii_case(stated));
    let found = prefer(all.collect(), |at| names[at].as_ref() == stated);
    let number = stated.parse::<usize>().ok().filter(|number| (1..=width).contains(number));
    let stated = excerpt(stated);
    match (&found[..], number) {
        (&[column], _) => Ok(column),
        (&[a, b, ..], _) => {
            Err(format!("has two columns {stated}; give the number of one, {} or {}", a + 1, b + 1))
        }
        ([], Some(number)) => Ok(number - 1),
        ([], None) if names.is_empty() => {
            Err(format!("has no header and no column {stated}; columns are numbered from 1"))
        }
        ([], None) => Err(format!("has no column {stated}; there are {}", listed(names))),
    }
}

/// Narrows a choice, unless nothing would be left.
fn prefer(columns: Vec<usize>, is_wanted: impl Fn(usize) -> bool) -> Vec<usize> {
    let wanted: Vec<usize> = columns.iter().copied().filter(|&column| is_wanted(column)).collect();
    if wanted.is_empty() { columns } else { wanted }
}

/// What is known of a table's columns.
pub(super) struct Survey<'a> {
    pub(super) header: Header,
    pub(super) profiles: Vec<Profile>,
    /// The columns of `where`, each with a value that a row may have there.
    pub(super) conditions: Vec<(usize, &'a str)>,
    pub(super) options: &'a Options,
}

impl Survey<'_> {
    pub(super) fn find(&self, stated: &str) -> Result<usize, FileError> {
        let found = find(stated, &self.header.names, self.profiles.len());
        found.map_err(|cause| FileError::at(self.header.row.line, cause))
    }

    /// One column, or several as in "1-5".
    fn find_range(&self, stated: &str) -> Result<Range<usize>, FileError> {
        let number =
            |text: &str| text.parse().ok().filter(|n| (1..=self.profiles.len()).contains(n));
        let ends = stated.split_once('-').and_then(|(first, last)| number(first).zip(number(last)));
        let range = ends.filter(|(first, last)| first <= last).map(|(first, last)| first - 1..last);
        self.find(stated).map(|column| column..column + 1).or_else(|error| range.ok_or(error))
    }

    /// The column as an option would state it: by its name if that is sure to work.
    pub(super) fn id(&self, column: usize) -> String {
        let name = self.header.name(column);
        let is_plain = (1..=32).contains(&name.len())
            && name != NO_SCORES
            && !name.starts_with(['[', '-'])
            && !name.contains(|c: char| c == '=' || c.is_control());
        let names_it = is_plain && self.find(name).is_ok_and(|found| found == column);
        if names_it { name.into() } else { (column + 1).to_string() }
    }

    pub(super) fn kind(&self, column: usize) -> Name {
        Name::of(self.header.name(column))
    }

    /// The columns that are neither `words`, nor tested, nor the row numbers of pandas or R.
    pub(super) fn others(&self, words: &Words) -> Vec<usize> {
        let is_other = |&(column, profile): &(usize, &Profile)| {
            let is_unnamed = self.header.names.get(column).is_some_and(String::is_empty);
            !(is_unnamed && profile.is_numeric() && !profile.is_code())
                && !self.conditions.iter().any(|&(tested, _)| tested == column)
                && !words.iter().any(|range| range.contains(&column))
        };
        self.profiles.iter().enumerate().filter(is_other).map(|(column, _)| column).collect()
    }

    /// Refuses the table, since any of `columns` could be what `option` states.
    pub(super) fn refuse(&self, cause: &str, option: &'static str, columns: &[usize]) -> FileError {
        let ids = || columns.iter().take(64).map(|&column| self.id(column));
        let none = (option == "score-column").then(|| NO_SCORES.into());
        let cause = format!("{cause} {}", listed(ids()));
        self.options.origin.ambiguous(self.header.row.line, cause, option, ids().chain(none))
    }

    /// The columns of the words, as stated or as the first `rows` show.
    pub(super) fn words(&self, rows: &[&Row]) -> Result<Vec<Range<usize>>, FileError> {
        if !self.options.word_columns.is_empty() {
            return self
                .options
                .word_columns
                .iter()
                .map(|stated| self.find_range(stated))
                .collect();
        }
        let (profiles, mut free) = (&self.profiles, self.others(&[]));
        let score = self.options.scores().map(|stated| self.find(stated)).transpose()?;
        free.retain(|&c| Some(c) != score);
        // `seq` may also number the rows.
        let is_rarer = |c: usize| self.kind(c) == Name::OtherSequences;
        let is_named = |&c: &usize| {
            self.kind(c).is_words()
                && !(is_rarer(c) && profiles[c].numbers_rows(2) && profiles.len() > 2)
        };
        let named = prefer(free.iter().copied().filter(is_named).collect(), |c| !is_rarer(c));
        let found = match named.is_empty() {
            true => self.unnamed_words(free, rows)?,
            false => prefer(named, |c| !profiles[c].is_empty()),
        };
        match found[..] {
            [_, _, ..] => {
                Err(self.refuse("the words could be in any of the columns", "word-column", &found))
            }
            _ => Ok(Vec::from_iter([found.first().map_or(0..1, |&column| column..column + 1)])),
        }
    }

    /// Those of the columns `free` that could be the words, by what they hold.
    fn unnamed_words(&self, free: Vec<usize>, rows: &[&Row]) -> Result<Vec<usize>, FileError> {
        let (profiles, count) = (&self.profiles, free.len());
        let cells =
            |c: usize| rows.iter().map(move |row| row.cell(c)).filter(|cell| !cell.is_empty());
        let distinct = |c: usize| cells(c).collect::<HashSet<_>>().len();
        let is_id = |c: usize| {
            matches!(self.kind(c), Name::Ids | Name::Ranks)
                && cells(c).all(|id| id.contains(char::is_numeric))
        };
        let rest = prefer(free, |c| !profiles[c].is_empty() && !self.kind(c).is_scores());
        let rest = prefer(rest, |c| !is_id(c) || profiles[c].is_code());
        let has_room = rest.len() > 2 || rest.len() < count;
        let rest = prefer(rest, |c| !(has_room && profiles[c].numbers_rows(2)));
        let Some(&first) = rest.first() else { return Ok(rest) };

        // A table may have a column for each locus, and none for the whole genotype.
        let is_letter = |c: usize| profiles[c].even_width() == Some(1);
        let may_score = |c: usize| {
            c + 1 == profiles.len()
                && profiles[c].is_numeric()
                && self.options.score_column.is_none()
        };
        let is_locus = |&c: &usize| {
            rest.contains(&c) && is_letter(c) && !may_score(c) && distinct(c) < rows.len()
        };
        if let Some(last) = (first..).take_while(is_locus).skip(1).last() {
            let (first, last) = (first + 1, last + 1);
            let cause =
                format!("columns {first} to {last} have one letter each, which may make one word");
            let (line, range) = (self.header.row.line, format!("{first}-{last}"));
            return Err(self.options.origin.ambiguous(line, cause, "word-column", [range]));
        }
        let is_text = |c: usize| !profiles[c].is_nearly_numeric();
        let has_scores = self.options.scores().is_some()
            || profiles.iter().filter(|p| p.is_numeric()).count() > 1;
        let may_be_genotypes = profiles[first].is_even_digits() && has_scores;
        if !rest.iter().any(|&c| is_text(c)) {
            // Counts may come before genotypes, as `uniq -c` writes them.
            let is_rival = |c: usize| {
                !may_be_genotypes && profiles[c].is_even_digits() && self.header.names.is_empty()
            };
            let rest =
                if may_be_genotypes { rest } else { prefer(rest, |c| profiles[c].is_code()) };
            return Ok(rest.iter().copied().filter(|&c| c == rest[0] || is_rival(c)).collect());
        }
        let is_prose =
            |c: usize| 2 * cells(c).filter(|cell| cell.contains(' ')).count() > cells(c).count();
        let texts = prefer(rest, |c| {
            is_text(c) || c == first && (may_be_genotypes || profiles[c].is_code())
        });
        let texts = prefer(texts, |c| self.kind(c) != Name::Notes && !is_prose(c));
        // A later column of far fewer values, or of single letters, only labels the words.
        let (first, values) = (texts[0], distinct(texts[0]));
        let is_label = |c: usize| {
            2 * distinct(c) <= values
                || is_letter(c) && !is_letter(first)
                || self.kind(c) == Name::Ids
        };
        Ok(prefer(texts, |c| c == first || self.kind(first) == Name::Ids || !is_label(c)))
    }

    /// The columns of numbers that measure something.
    pub(super) fn measures(&self, words: &Words) -> Vec<usize> {
        let is_measured = |&column: &usize| {
            let (profile, name) = (&self.profiles[column], self.header.name(column));
            let (kind, is_first) = (self.kind(column), column < words[0].start);
            let only_numbers_rows = match kind {
                _ if is_measure(name) => false,
                _ if is_first || kind == Name::Ranks => profile.numbers_rows(2),
                _ => !name.is_empty() && profile.numbers_rows(3),
            };
            let is_label =
                matches!(kind, Name::Ids | Name::Replicates) || profile.is_code() && is_first;
            profile.is_numeric() && !only_numbers_rows && !is_label
        };
        self.others(words).into_iter().filter(is_measured).collect()
    }

    pub(super) fn score(&self, words: &Words) -> Result<Option<usize>, FileError> {
        let (profiles, word, others) = (&self.profiles, words[0].start, self.others(words));
        if self.options.score_column.is_some() {
            let score = self.options.scores().map(|stated| self.find(stated)).transpose()?;
            let is_taken = |score: &usize| words.iter().any(|range| range.contains(score));
            let Some(score) = score.filter(is_taken) else { return Ok(score) };
            let cause = "cannot be both words and scores; choose another";
            return Err(FileError::new(format!("column {} {cause}", excerpt(&self.id(score)))));
        }
        let named = others.iter().copied().filter(|&c| self.kind(c).is_scores()).collect();
        let named = prefer(prefer(named, |c| self.kind(c) != Name::OtherScores), |c| {
            profiles[c].is_numeric()
        });
        let is_main = |c: usize| !matches!(self.kind(c), Name::Details | Name::Ranks);
        let measures = prefer(self.measures(words), is_main);
        // A count is the score of a word, but of a sequence it is mostly its reads.
        let are_sequences = self.kind(word).is_sequences()
            || self.kind(word) != Name::Words
                && (words[0].len() > 1 || profiles[word].even_width().is_some());
        let are_reads = are_sequences && named.iter().all(|&c| self.kind(c) == Name::Counts);
        let found = match named.is_empty() {
            false if !are_reads || measures.len() < 2 => named,
            // Once the words are stated, a column is not the scores just for being numbers.
            true if !self.options.word_columns.is_empty() && words[0].len() == 1 => {
                return Ok(None);
            }
            _ => measures,
        };
        let is_garbled = |&c: &usize| {
            self.kind(c) == Name::Unknown
                && profiles[c].is_nearly_numeric()
                && !profiles[c].is_numeric()
        };
        match (&found[..], others.into_iter().find(is_garbled)) {
            (&[column], _) if is_main(column) => Ok(Some(column)),
            (&[_], _) => Err(self.refuse(
                "there may be no scores, or they are in column",
                "score-column",
                &found,
            )),
            ([_, ..], _) => Err(self.refuse(
                "the scores could be in any of the columns",
                "score-column",
                &found,
            )),
            ([], Some(column)) => {
                let cause = format!(
                    "column {} must be plain numbers to give scores",
                    excerpt(&self.id(column))
                );
                Err(self.options.origin.ambiguous(
                    self.header.row.line,
                    cause,
                    "score-column",
                    [NO_SCORES],
                ))
            }
            ([], None) => Ok(None),
        }
    }
}
