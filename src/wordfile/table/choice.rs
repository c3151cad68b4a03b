//! Which columns of a table hold the words, and which the scores.

use std::ops::Range;

use super::column::Column;
use super::header::Header;
use crate::engine::excerpt;
use crate::wordfile::error::{FileError, Result, listed};
use crate::wordfile::names::{Name, is_measure, is_record, subject};
use crate::wordfile::options::{NO_SCORES, Options};

/// Columns of words. The cells of one range are joined into one word.
pub(super) type Words = Vec<Range<usize>>;

/// The column that `stated` names or numbers, in a table of `width` columns.
pub(crate) fn find(stated: &str, names: &[impl AsRef<str>], width: usize) -> Result<usize, String> {
    let all = (0..names.len()).filter(|&at| names[at].as_ref().eq_ignore_ascii_case(stated));
    let found = prefer(all.collect(), |at| names[at].as_ref() == stated);
    let number = stated.parse::<usize>().ok().filter(|number| (1..=width).contains(number));
    let stated = excerpt(stated);
    match (&found[..], number) {
        (&[column], _) => Ok(column),
        (&[a, b, ..], _) => Err(format!("has two columns {stated}; give {} or {}", a + 1, b + 1)),
        (_, Some(number)) => Ok(number - 1),
        _ if names.is_empty() => Err(format!("has no column {stated}; there are 1 to {width}")),
        _ => Err(format!("has no column {stated}; there are {}", listed(names))),
    }
}

/// Narrows a choice, unless nothing would be left.
fn prefer(columns: Vec<usize>, is_wanted: impl Fn(usize) -> bool) -> Vec<usize> {
    let wanted: Vec<usize> = columns.iter().copied().filter(|&column| is_wanted(column)).collect();
    if wanted.is_empty() { columns } else { wanted }
}

/// What the first rows show of a table.
pub(super) struct Survey<'a> {
    pub(super) header: Header,
    pub(super) columns: Vec<Column>,
    /// The columns of `where`, each with a value that a row may have there.
    pub(super) conditions: Vec<(usize, &'a str)>,
    pub(super) has_commas: bool,
    pub(super) options: &'a Options,
}

impl Survey<'_> {
    pub(super) fn find(&self, stated: &str) -> Result<usize> {
        let found = find(stated, &self.header.names, self.columns.len());
        found.map_err(|cause| FileError::at(self.header.row.line, cause))
    }

    /// One column, or several as in "1-5".
    fn find_range(&self, stated: &str) -> Result<Range<usize>> {
        let number = |n: &str| n.parse().ok().filter(|n| (1..=self.columns.len()).contains(n));
        let ends = stated.split_once('-').and_then(|(first, last)| number(first).zip(number(last)));
        let range = ends.filter(|(first, last)| first <= last).map(|(first, last)| first - 1..last);
        let range = self.find(stated).map(|c| c..c + 1).or_else(|error| range.ok_or(error))?;
        // With alleles such as WT and M69L, a change at one locus would not be one of a letter.
        let is_uneven =
            |&c: &usize| self.columns[c].distinct > 0 && self.columns[c].width.is_none();
        match range.clone().find(is_uneven).filter(|_| range.len() > 1) {
            Some(c) => Err(FileError::new(format!(
                "column {} has cells of several lengths, which cannot be joined; write one \
                 letter for each allele, such as 0 and 1",
                c + 1
            ))),
            None => Ok(range),
        }
    }

    /// The column as an option would state it: by its name if that is sure to work.
    pub(super) fn id(&self, column: usize) -> String {
        let name = self.header.name(column);
        let is_plain = (1..=32).contains(&name.len()) && !name.starts_with(['[', '-']);
        let is_safe = name != NO_SCORES && !name.contains(|c: char| c == '=' || c.is_control());
        let names_it = is_plain && is_safe && self.find(name).is_ok_and(|found| found == column);
        if names_it { name.into() } else { (column + 1).to_string() }
    }

    pub(super) fn kind(&self, column: usize) -> Name {
        Name::of(self.header.name(column))
    }

    /// The columns that are neither `words`, nor tested, nor the row numbers of pandas or R.
    pub(super) fn others(&self, words: &Words) -> Vec<usize> {
        let is_other = |&at: &usize| {
            let is_unnamed = self.header.names.get(at).is_some_and(String::is_empty);
            let is_index = is_unnamed && self.columns[at].is_numeric && !self.columns[at].is_code;
            let is_tested = self.conditions.iter().any(|&(tested, _)| tested == at);
            !is_index && !is_tested && !words.iter().any(|range| range.contains(&at))
        };
        (0..self.columns.len()).filter(is_other).collect()
    }

    /// Refuses the table, since any of `columns` could be what `option` states.
    pub(super) fn refuse(&self, option: &'static str, columns: &[usize]) -> FileError {
        let mut ids: Vec<String> = columns.iter().take(64).map(|&column| self.id(column)).collect();
        let what = option.replace("-column", "s");
        let cause = format!("the {what} could be in column {}", listed(&ids).replace(", ", " or "));
        ids.extend((option == "score-column").then(|| NO_SCORES.into()));
        self.ask(&cause, option, &ids.iter().map(String::as_str).collect::<Vec<_>>())
    }

    fn ask(&self, cause: &str, option: &'static str, choices: &[&str]) -> FileError {
        FileError::at(self.header.row.line, cause).ask(self.options.origin, option, choices)
    }

    pub(super) fn words(&self) -> Result<Words> {
        let (columns, stated) = (&self.columns, &self.options.word_columns);
        if !stated.is_empty() {
            return stated.iter().map(|column| self.find_range(column)).collect();
        }
        let score = self.options.scores().map(|stated| self.find(stated)).transpose()?;
        let mut found = self.others(&Vec::new());
        found.retain(|&c| Some(c) != score);
        // `seq` may also number the rows.
        let is_rarer = |c| self.kind(c) == Name::OtherSequences;
        let is_named = |c| self.kind(c).is_words() && !(is_rarer(c) && columns[c].numbered > 1);
        let found = match found.iter().copied().any(is_named) {
            true => prefer(prefer(found, is_named), |c| !is_rarer(c)),
            false => self.unnamed_words(found)?,
        };
        match prefer(found, |c| columns[c].distinct > 0)[..] {
            ref several @ [_, _, ..] => Err(self.refuse_words(several)),
            ref one => Ok(Vec::from_iter([one.first().map_or(0..1, |&c| c..c + 1)])),
        }
    }

    /// With no header, the first row may be one after all, or there may be no columns.
    fn refuse_words(&self, columns: &[usize]) -> FileError {
        let hint = |option, value| self.options.origin.hint(option, value);
        let mut error = self.refuse("word-column", columns);
        if self.header.names.is_empty() {
            error = error.or(&format!("if the first row is a header, {}", hint("header", "true")));
            if self.has_commas && columns.len() == self.columns.len() {
                error = error.or(&format!("if every cell is a word, {}", hint("format", "commas")));
            }
        }
        error
    }

    /// Those of the columns `free` that could be the words, by what they hold.
    fn unnamed_words(&self, free: Vec<usize>) -> Result<Vec<usize>> {
        let (columns, count) = (&self.columns, free.len());
        let is_id = |c| matches!(self.kind(c), Name::Ids | Name::Ranks) && columns[c].has_digits;
        let rest = prefer(free, |c| columns[c].distinct > 0 && !self.kind(c).is_scores());
        let rest = prefer(rest, |c| !is_id(c) || columns[c].is_code);
        let has_room = rest.len() > 2 || rest.len() < count;
        let rest = prefer(rest, |c| !(has_room && columns[c].numbered > 1));
        let Some(&first) = rest.first() else { return Ok(rest) };

        // A table may have a column for each locus, and none for the whole genotype.
        let is_letter = |c: usize| columns[c].width == Some(1);
        let may_score = |c| c + 1 == columns.len() && self.options.score_column.is_none();
        let is_locus = |c| is_letter(c) && !(may_score(c) && columns[c].is_numeric);
        let loci = (first..).zip(&rest).take_while(|&(c, &next)| c == next && is_locus(c)).count();
        if loci > 1 {
            // A column with more values than the first may be no locus, but a count of mutations.
            let is_alike = |&c: &usize| columns[c].distinct <= columns[first].distinct;
            let alike = (first..first + loci).take_while(is_alike).count();
            let sizes = (1 < alike && alike < loci).then_some(alike).into_iter().chain([loci]);
            let ranges: Vec<_> = sizes.map(|n| format!("{}-{}", first + 1, first + n)).collect();
            let cause =
                format!("columns {} look like one locus each, and may make one word", ranges[0]);
            return Err(self.ask(
                &cause,
                "word-column",
                &Vec::from_iter(ranges.iter().map(|r| &**r)),
            ));
        }
        // Genotypes of digits come before their scores.
        let has_scores = columns.iter().filter(|column| column.is_numeric).count() > 1;
        let is_genotype = columns[first].is_code || columns[first].is_even_digits && has_scores;
        let is_only_text = rest.iter().all(|&c| columns[c].is_numeric == (c != first));
        let is_first_text = is_genotype || is_only_text || !columns[first].has_digits;
        let is_text = |c: usize| !columns[c].is_numeric && !columns[c].is_garbled;
        let is_coded = |c: usize| columns[c].is_code && has_scores;
        let rest = prefer(rest, |c| is_text(c) || is_coded(c) || c == first && is_first_text);
        let rest = prefer(rest, |c| self.kind(c) != Name::Notes && !columns[c].is_prose);
        // A later column of far fewer values, or of single letters, only labels the words.
        let (first, values) = (rest[0], columns[rest[0]].distinct);
        // But each variant of an assay may have many barcodes.
        let is_named = |c| self.kind(c) == Name::Entries && self.kind(first) != Name::Entries;
        let may_label = |c| self.kind(first) != Name::Replicates && !is_named(c);
        let is_label =
            |c: usize| may_label(c) && (2 * columns[c].distinct <= values || is_letter(c));
        Ok(prefer(rest, |c| c == first || is_letter(first) || !is_text(first) || !is_label(c)))
    }

    /// The columns of numbers that measure something, and do not only number the rows.
    pub(super) fn measures(&self, words: &Words) -> Vec<usize> {
        let is_measured = |&at: &usize| {
            let (column, name, kind) = (&self.columns[at], self.header.name(at), self.kind(at));
            let (is_first, is_named) = (at < words[0].start, !name.is_empty());
            let needed = if is_first || kind == Name::Ranks { 2 } else { 3 };
            let is_index = (is_first || is_named) && column.numbered >= needed && !is_measure(name);
            let is_id = kind == Name::Ids && !column.has_fractions && !is_measure(name);
            let is_id = is_id || kind == Name::Replicates || column.is_code && is_first;
            column.is_numeric && !is_index && !is_id
        };
        self.others(words).into_iter().filter(is_measured).collect()
    }

    pub(super) fn score(&self, words: &Words) -> Result<Option<usize>> {
        let (columns, word, others) = (&self.columns, words[0].start, self.others(words));
        if self.options.score_column.is_some() {
            let score = self.options.scores().map(|stated| self.find(stated)).transpose()?;
            let is_taken = score.is_some_and(|c| words.iter().any(|range| range.contains(&c)));
            let cause = "one column cannot be both words and scores; choose another";
            return if is_taken { Err(FileError::new(cause)) } else { Ok(score) };
        }
        let named = others.iter().copied().filter(|&c| self.kind(c).is_scores()).collect();
        let named = prefer(named, |c| self.kind(c) != Name::OtherScores);
        let named = prefer(named, |c| columns[c].is_numeric);
        let (name, is_side) =
            (|c| self.header.name(c), |c| matches!(self.kind(c), Name::Details | Name::Ranks));
        // `sd`, `word_length` and `growth_sd` describe another column. `cell_length` is a measure.
        let is_column = |name: &str| Name::of(name).is_words() || self.find(name).is_ok();
        let is_detail =
            |c| is_record(name(c)) || is_side(c) && subject(name(c)).is_none_or(is_column);
        let may_be_id = |c: usize| c < word && columns[c].is_rising && !is_measure(name(c));
        let is_main = |c| !is_side(c) && !is_record(name(c)) && !may_be_id(c);
        let measures = prefer(self.measures(words), |c| !is_detail(c));
        // A count is the score of a word, but of a sequence it is mostly its reads.
        let are_even = self.kind(word) != Name::Words && columns[word].width.is_some();
        let are_sequences = self.kind(word).is_sequences() || are_even;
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
            self.kind(c) == Name::Unknown && columns[c].is_garbled && !columns[c].has_dates
        };
        match (&found[..], others.into_iter().find(is_garbled)) {
            (&[column], _) if is_main(column) => Ok(Some(column)),
            ([_, ..], _) => Err(self.refuse("score-column", &found)),
            ([], None) => Ok(None),
            ([], Some(c)) => {
                let cause = format!("column {} is not plain numbers, as scores must be", c + 1);
                Err(self.ask(&cause, "score-column", &[NO_SCORES]))
            }
        }
    }
}
