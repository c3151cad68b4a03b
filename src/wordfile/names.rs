//! What the name of a column says of its cells.

/// What a column holds, by its name.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Name {
    /// The words, of a language.
    Words,
    /// The words, which are sequences or genotypes.
    Sequences,
    /// The same, unless a column of one of those two kinds is there too.
    OtherSequences,
    /// Often the words, but not surely.
    Entries,
    /// The scores.
    Scores,
    /// The same, unless a table of sequences has another measure.
    Counts,
    /// The same, unless a column of one of those two kinds is there too.
    OtherScores,
    /// Numbers that describe a score or a word, such as an error or a length.
    Details,
    /// Numbers that often only order the rows.
    Ranks,
    Ids,
    /// Tells apart measurements of one thing.
    Replicates,
    Notes,
    Unknown,
}

const NAMES: [(Name, &str); 12] = [
    (Name::Words, "word words"),
    (Name::Sequences, "sequence sequences genotype genotypes"),
    (
        Name::OtherSequences,
        "seq seqs aa_seq nt_seq dna_seq aa_sequence nt_sequence dna_sequence protein_sequence \
         mutated_sequence haplotype haplotypes",
    ),
    (
        Name::Entries,
        "name term entry lemma token text variant variants mutant peptide wordlist word_list \
         wort mot palabra parola palavra woord kelime",
    ),
    (Name::Scores, "score scores fitness fitnesses"),
    (Name::Counts, "frequency frequencies count counts"),
    (Name::OtherScores, "dms_score"),
    (Name::Details, "se sd sem std stdev stdeviations stderr sigma error err variance length len"),
    (Name::Ranks, "rank no nr num number order line position"),
    (Name::Ids, "id idx index row key"),
    (Name::Replicates, "rep replicate replicates repeat barcode trial"),
    (
        Name::Notes,
        "note notes comment comments definition meaning description category type pos label \
         source tag tags",
    ),
];
/// Parts of the names of columns that measure something.
const MEASURES: &str =
    "score fit freq count val weight point level rating growth phenotype difficult";
/// Ends of the names of columns that are numbers, but seldom scores.
const RECORDS: [&str; 6] = ["at", "timestamp", "date", "year", "letters", "mutations"];

impl Name {
    pub(super) fn of(name: &str) -> Self {
        if name.len() > 64 {
            return Self::Unknown;
        }
        let find = |name: &str| {
            let holds = |names: &str| names.split(' ').any(|n| n.eq_ignore_ascii_case(name));
            NAMES.iter().find(|(_, names)| holds(names)).map(|&(kind, _)| kind)
        };
        let joined = name.replace([' ', '-', '.'], "_");
        // In `word_id` and `fitness_sd`, the last part tells.
        let by_end = || {
            let end = if name.ends_with("Id") { "id" } else { joined.rsplit('_').next()? };
            find(end).filter(|kind| matches!(kind, Self::Ids | Self::Details | Self::Ranks))
        };
        find(joined.trim_end_matches('_')).or_else(by_end).unwrap_or(Self::Unknown)
    }

    pub(super) fn is_words(self) -> bool {
        self == Self::Words || self.is_sequences()
    }

    pub(super) fn is_sequences(self) -> bool {
        matches!(self, Self::Sequences | Self::OtherSequences)
    }

    pub(super) fn is_scores(self) -> bool {
        matches!(self, Self::Scores | Self::Counts | Self::OtherScores)
    }
}

/// True for a name such as `value` or `log_fitness`.
pub(super) fn is_measure(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    MEASURES.split(' ').any(|part| name.contains(part))
}

/// True for a name such as `created_at`, `is_active` or `n_mutations`.
pub(super) fn is_record(name: &str) -> bool {
    let name = name.to_ascii_lowercase().replace([' ', '-', '.'], "_");
    let is_flag = name.starts_with("is_") || name.starts_with("has_");
    is_flag || name.rsplit('_').next().is_some_and(|end| RECORDS.contains(&end))
}

/// What a name such as `growth_sd` is about: all but its last part.
pub(super) fn subject(name: &str) -> Option<&str> {
    name.rsplit_once(['_', ' ', '-', '.']).map(|(subject, _)| subject)
}

pub(super) fn is_known(name: &str) -> bool {
    Name::of(name) != Name::Unknown || is_measure(name)
}

pub(super) fn names_both(row: &[&str]) -> bool {
    let names = || row.iter().map(|name| Name::of(name));
    names().any(Name::is_words) && names().any(Name::is_scores)
}

/// True if the row cannot be a few words of a list that happen to include "word".
pub(super) fn is_all_names<'a>(mut row: impl Iterator<Item = &'a str>) -> bool {
    row.all(|cell| cell.is_empty() || Name::of(cell) != Name::Unknown)
}
