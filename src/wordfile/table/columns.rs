//! Which columns of a table hold the words, and which the scores.

use std::ops::Range;

use super::header::Header;
use super::profile::{MAX_COUNTED_COLUMNS, Profile};
use crate::engine::excerpt;
use crate::wordfile::error::FileError;
use crate::wordfile::names::{Name, is_measure};
use crate::wordfile::options::{NO_SCORES, Options};
use crate::wordfile::way_out::listed;

/// How many columns are watched for sets of scores. Each takes a byte for each word.
const MAX_GROUPINGS: usize = 32;

#[derive(Debug, PartialEq)]
pub(super) struct Columns {
    /// Never empty. The cells of one range are joined into one word.
    pub(super) words: Vec<Range<usize>>,
    pub(super) score: Option<usize>,
}

impl Columns {
    pub(super) fn last(&self) -> usize {
        self.words.iter().map(|range| range.end - 1).chain(self.score).max().unwrap_or(0)
    }

    fn has_words_in(&self, column: usize) -> bool {
        self.words.iter().any(|range| range.contains(&column))
    }
}

/// The column that `stated` names or numbers, in a table of `width` columns.
pub(in crate::wordfile) fn find(
    stated: &str,
    names: &[impl AsRef<str>],
    width: usize,
) -> Result<usize, String> {
    let matching = |is_same: fn(&str, &str) -> bool| -> Vec<usize> {
        (0..names.len()).filter(|&column| is_same(names[column].as_ref(), stated)).collect()
    };
    let exact = matching(|a, b| a == b);
    let found = if exact.is_empty() { matching(str::eq_ignore_ascii_case) } else { exact };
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

/// What is known of a table's columns.
pub(super) struct Survey<'a> {
    pub(super) header: &'a Header,
    pub(super) profiles: &'a [Profile],
    /// The columns of `where`.
    pub(super) tested: &'a [usize],
    pub(super) options: &'a Options,
}

impl Survey<'_> {
    fn find(&self, stated: &str) -> Result<usize, FileError> {
        let found = find(stated, &self.header.names, self.profiles.len());
        found.map_err(|cause| FileError::at(self.header.line, cause))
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

    fn kind(&self, column: usize) -> Name {
        Name::of(self.header.name(column))
    }

    /// The columns that may hold words or scores.
    fn free(&self) -> impl Iterator<Item = usize> {
        // pandas and R write their index, of row numbers or of words, in a column with no name.
        let is_index = |column: usize| {
            let (is_unnamed, profile) = (
                self.header.names.get(column).is_some_and(String::is_empty),
                &self.profiles[column],
            );
            is_unnamed && profile.is_numeric() && !profile.is_code()
        };
        (0..self.profiles.len()).filter(move |&c| !is_index(c) && !self.tested.contains(&c))
    }

    /// The one of `found`, if any. `what` is "word" or "score".
    fn only(&self, found: &[usize], what: &str) -> Result<Option<usize>, FileError> {
        let &[a, b, ..] = found else { return Ok(found.first().copied()) };
        let [a, b] = [a, b].map(|column| match self.id(column) {
            number if number != self.header.name(column) => number,
            name => excerpt(&name),
        });
        let (option, none) = match what {
            "word" => ("word-column", None),
            _ => ("score-column", Some(NO_SCORES.into())),
        };
        let choices = found.iter().take(MAX_COUNTED_COLUMNS).map(|&c| self.id(c)).chain(none);
        Err(self.ambiguous(
            format!("columns {a} and {b} could both be the {what}s"),
            option,
            choices,
        ))
    }

    fn ambiguous(
        &self,
        cause: String,
        option: &'static str,
        choices: impl IntoIterator<Item = String>,
    ) -> FileError {
        self.options.origin.ambiguous(self.header.line, cause, option, choices)
    }

    /// Picks the columns, or says why they cannot be told apart.
    pub(super) fn choose(&self) -> Result<Columns, FileError> {
        let words = self.options.word_columns.iter().map(|stated| self.find_range(stated));
        let score = self.options.scores().map(|stated| self.find(stated)).transpose()?;
        let mut columns = Columns { words: words.collect::<Result<_, _>>()?, score };
        if columns.words.is_empty() {
            let word = self.word(score)?;
            columns.words.push(word..word + 1);
        }
        if let Some(score) = score.filter(|&score| columns.has_words_in(score)) {
            let column = excerpt(&self.id(score));
            let cause = format!("column {column} cannot be both words and scores; choose another");
            return Err(FileError::at(self.header.line, cause));
        } else if self.options.score_column.is_none() {
            columns.score = self.score(&columns)?;
        }
        Ok(columns)
    }

    fn word(&self, score: Option<usize>) -> Result<usize, FileError> {
        let profiles = self.profiles;
        let free: Vec<usize> = self.free().filter(|&c| Some(c) != score).collect();
        let among = |columns: &[usize], is_wanted: &dyn Fn(usize) -> bool| -> Vec<usize> {
            columns.iter().copied().filter(|&column| is_wanted(column)).collect()
        };
        // Narrows a choice, unless nothing would be left.
        let prefer = |columns: Vec<usize>, is_wanted: &dyn Fn(usize) -> bool| {
            Some(among(&columns, is_wanted)).filter(|wanted| !wanted.is_empty()).unwrap_or(columns)
        };
        let is_numbering = |c: usize| profiles[c].numbers_rows(2);
        let is_fallback = |c| self.kind(c) == Name::OtherSequences;
        let named = among(&free, &|c| {
            self.kind(c).is_words() && !(is_fallback(c) && is_numbering(c) && profiles.len() > 2)
        });
        let named = prefer(prefer(named, &|c| !is_fallback(c)), &|c| !profiles[c].is_empty());
        if let Some(column) = self.only(&named, "word")? {
            return Ok(column);
        }
        let rest = among(&free, &|c| !profiles[c].is_empty() && !self.kind(c).is_scores());
        let rest = prefer(rest, &|c| {
            !(profiles[c].is_numeric() && matches!(self.kind(c), Name::Ids | Name::Ranks))
        });
        let has_room = rest.len() > 2 || rest.len() < free.len();
        let rest = prefer(rest, &|c| !(has_room && is_numbering(c)));
        let Some(&first) = rest.first() else { return Ok(free.first().copied().unwrap_or(0)) };
        self.refuse_loci(&rest)?;

        let has_other_numbers =
            || score.is_some() || free.iter().any(|&c| c != first && profiles[c].is_numeric());
        let texts = among(&rest, &|c| {
            let may_be_genotypes =
                c == first && profiles[c].is_even_digits() && has_other_numbers();
            !profiles[c].is_nearly_numeric() || profiles[c].is_code() || may_be_genotypes
        });
        if texts.is_empty() {
            // Counts may come before genotypes, as `uniq -c` writes them.
            let rivals = among(&rest, &|c| {
                c == first || profiles[c].is_even_digits() && self.header.width().is_none()
            });
            return Ok(self.only(&rivals, "word")?.unwrap_or(first));
        }
        let texts = prefer(texts, &|c| self.kind(c) != Name::Notes && !profiles[c].is_prose());
        let is_id = |c: usize| self.kind(c) == Name::Ids;
        // A later column of far fewer values, or of single letters, only labels the words.
        let is_rival = |first: usize, c: usize| {
            let is_letter = |c: usize| profiles[c].even_width() == Some(1);
            let is_label = 2 * profiles[c].values.len() <= profiles[first].values.len()
                || is_letter(c) && !is_letter(first);
            let may_be_score = profiles[c].is_numeric() && !profiles[first].is_numeric();
            c == first || !is_label && !is_id(c) && !may_be_score
        };
        let rivals = among(&texts, &|c| is_rival(texts[0], c));
        match rivals[..] {
            [id, word] if is_id(id) && profiles[id].always_has_digits() => Ok(word),
            [id] if is_id(id) => Ok(self.only(&texts, "word")?.unwrap_or(id)),
            [digits, _]
                if profiles[digits].is_numeric()
                    && texts.iter().all(|&c| profiles[c].is_numeric()) =>
            {
                Ok(digits)
            }
            _ => Ok(self.only(&rivals, "word")?.unwrap_or(first)),
        }
    }

    /// Refuses a table that has a column for each locus, and so none for the whole genotype.
    fn refuse_loci(&self, columns: &[usize]) -> Result<(), FileError> {
        let is_id = |&&column: &&usize| self.kind(column) == Name::Ids;
        let columns: Vec<usize> = columns.iter().skip_while(is_id).copied().collect();
        let is_locus = |&(at, &column): &(usize, &usize)| {
            let is_last_number = column + 1 == self.profiles.len()
                && self.profiles[column].is_numeric()
                && self.options.score_column.is_none();
            column == columns[0] + at
                && self.profiles[column].even_width() == Some(1)
                && !is_last_number
        };
        let loci = columns.iter().enumerate().take_while(is_locus).count();
        let repeats =
            |&column: &usize| self.profiles[column].values.len() < self.profiles[column].filled();
        if loci < 2 || !columns[..loci].iter().all(repeats) {
            return Ok(());
        }
        let (first, last) = (columns[0] + 1, columns[0] + loci);
        let cause =
            format!("columns {first} to {last} have one letter each, which may make one word");
        Err(self.ambiguous(cause, "word-column", [format!("{first}-{last}")]))
    }

    /// The columns of numbers that are not read, and that measure something.
    fn measures(&self, columns: &Columns) -> Vec<usize> {
        let is_measured = |&column: &usize| {
            let (profile, name) = (&self.profiles[column], self.header.name(column));
            let (kind, is_first) = (self.kind(column), column < columns.words[0].start);
            let only_numbers_rows = match kind {
                _ if is_measure(name) => false,
                _ if is_first || kind == Name::Ranks => profile.numbers_rows(2),
                _ => !name.is_empty() && profile.numbers_rows(3),
            };
            let is_label =
                matches!(kind, Name::Ids | Name::Replicates) || profile.is_code() && is_first;
            profile.is_numeric() && !only_numbers_rows && !is_label && !columns.has_words_in(column)
        };
        self.free().filter(is_measured).collect()
    }

    fn score(&self, columns: &Columns) -> Result<Option<usize>, FileError> {
        let (profiles, word) = (self.profiles, columns.words[0].start);
        let unread = || self.free().filter(|&column| !columns.has_words_in(column));
        let mut named: Vec<usize> = unread().filter(|&c| self.kind(c).is_scores()).collect();
        if named.iter().any(|&c| self.kind(c) != Name::OtherScores) {
            named.retain(|&c| self.kind(c) != Name::OtherScores);
        }
        if named.iter().any(|&c| profiles[c].is_numeric()) {
            named.retain(|&c| profiles[c].is_numeric());
        }
        let measures = self.measures(columns);
        let mut main = measures.clone();
        main.retain(|&c| !matches!(self.kind(c), Name::Details | Name::Ranks));

        // A count is the score of a word, but of a sequence it is mostly its reads.
        let are_sequences = self.kind(word).is_sequences()
            || self.kind(word) != Name::Words
                && (columns.words[0].len() > 1 || profiles[word].even_width().is_some());
        if !named.is_empty() {
            let is_in_doubt = are_sequences
                && main.len() > 1
                && named.iter().all(|&c| self.kind(c) == Name::Counts);
            return self.only(if is_in_doubt { &main } else { &named }, "score");
        } else if !self.options.word_columns.is_empty() && columns.words[0].len() == 1 {
            // Once the words are stated, a column is not the scores just for being numbers.
            return Ok(None);
        }
        let score = self.only(if main.is_empty() { &measures } else { &main }, "score")?;
        let is_garbled = |&c: &usize| {
            let may_be_scores = self.kind(c) == Name::Unknown
                && self.header.names.get(c).is_none_or(|name| !name.is_empty());
            may_be_scores && profiles[c].is_nearly_numeric() && !profiles[c].is_numeric()
        };
        let (cause, column) = match (score, unread().find(is_garbled)) {
            (Some(c), _) if self.kind(c) == Name::Ranks => {
                ("may be the scores, or only order the rows", c)
            }
            (None, Some(c)) => ("is not plain numbers, so it must be mended to give scores", c),
            _ => return Ok(score),
        };
        let choices = [NO_SCORES.into()].into_iter().chain(score.map(|c| self.id(c)));
        Err(self.ambiguous(
            format!("column {} {cause}", excerpt(&self.id(column))),
            "score-column",
            choices,
        ))
    }

    /// Refuses a table whose later rows tell another story than the first, which gave `taken`.
    pub(super) fn confirm(&self, taken: &Columns) -> Result<(), FileError> {
        let Header { names, unseen, line, .. } = self.header;
        if let Some(absent) = unseen.clone().find(|&column| self.profiles[column].is_empty()) {
            let (absent, known) = (excerpt(&names[absent]), listed(&names[..unseen.start]));
            return Err(FileError::at(*line, format!("has no column {absent}; there are {known}")));
        }
        let all = self.choose()?;
        if all.words != taken.words {
            self.only(&[taken.words[0].start, all.words[0].start], "word")?;
        }
        let Some(score) = all.score.filter(|&score| Some(score) != taken.score) else {
            return Ok(());
        };
        let cause = format!("column {} has numbers only far down", excerpt(&self.id(score)));
        Err(self.ambiguous(cause, "score-column", [self.id(score), NO_SCORES.into()]))
    }

    pub(super) fn unread_numbers(&self, columns: &Columns) -> Option<String> {
        let may_score = columns.score.is_none() && self.options.score_column.is_none();
        let column = self.id(*self.measures(columns).first().filter(|_| may_score)?);
        let (label, hint) = (excerpt(&column), self.options.origin.hint("score-column", &column));
        Some(format!("the numbers of column {label} are left out; for scores, {hint}"))
    }

    /// The columns that may name sets of scores, as a drug does.
    pub(super) fn groupings(&self, columns: &Columns) -> impl Iterator<Item = usize> {
        let may_name_sets = move |&column: &usize| {
            !columns.has_words_in(column)
                && columns.score.is_some_and(|score| score != column)
                && !self.kind(column).is_scores()
                && !matches!(
                    self.kind(column),
                    Name::Ids | Name::Replicates | Name::Details | Name::Ranks
                )
        };
        self.free()
            .take_while(|&c| c < MAX_COUNTED_COLUMNS)
            .filter(may_name_sets)
            .take(MAX_GROUPINGS)
    }
}
