//! What a dictionary does to words beyond their normal form.
//!
//! Answers come back folded and are sent again, so folding twice must equal folding once. The
//! checks in [`Folding::new`] see to that.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::sync::Arc;

use icu_casemap::CaseMapper;
use icu_locale_core::LanguageIdentifier;
use icu_locale_core::subtags::Language;
use unicode_normalization::UnicodeNormalization;

use super::excerpt::excerpt;
use super::letters::letters;
use super::normal::{self, WordError};

/// These bound the work for each letter of a question, and how far a word can grow.
const MAX_RULES: usize = 256;
const MAX_REPLACEMENT_CHARS: usize = 8;

/// The steps of a [`Folding`]. Start from [`default`](Self::default), since fields may be added.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct FoldingSpec {
    /// Lower-case by this language's rules, such as "tr".
    pub language: Option<String>,
    /// Do not lower-case, so that "Ab" and "aB" are two words.
    pub keep_case: bool,
    /// Drop the accents of Latin and Greek letters.
    pub ignore_accents: bool,
    /// Letters that keep their accents all the same.
    pub keep_letters: String,
    /// Texts, and what each becomes.
    pub replace: Vec<(String, String)>,
}

/// A [`FoldingSpec`] cannot be used. The message names the option and the way out.
#[derive(Debug, thiserror::Error)]
#[error("{option}: {cause}")]
pub struct FoldingError {
    pub(crate) option: &'static str,
    cause: String,
}

/// What a dictionary does to its words, and to those of every question, besides trimming and
/// composing them. The default only lower-cases them.
///
/// ```
/// # use word_ladder::{DictionaryBuilder, Folding, FoldingSpec};
/// let mut spec = FoldingSpec::default();
/// spec.ignore_accents = true;
/// let mut words = DictionaryBuilder::folded(Folding::new(&spec)?);
/// words.add("Mère", None)?;
/// assert_eq!(words.folding().normalise("PÈRE")?, "pere");
/// assert_eq!(words.build().length("PÈRE", "mere")?, Some(2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Folding(Option<Arc<Steps>>);

#[derive(Debug, Default, PartialEq)]
struct Steps {
    language: Option<Language>,
    keeps_case: bool,
    ignores_accents: bool,
    kept: BTreeSet<String>,
    /// In code-point order, so that a text follows those that it starts with.
    replacements: Vec<(String, String)>,
}

impl Folding {
    pub(crate) const NONE: &Self = &Self(None);

    /// Refuses steps under which folding a word twice would differ from folding it once.
    pub fn new(spec: &FoldingSpec) -> Result<Self, FoldingError> {
        let blame = |option| move |cause| FoldingError { option, cause };
        let language = spec.language.as_deref().map(parse_language).transpose();
        let language = language.map_err(blame("language"))?;
        let (keeps_case, ignores_accents) = (spec.keep_case, spec.ignore_accents);
        let mut steps = Steps { language, keeps_case, ignores_accents, ..Steps::default() };
        steps.keep(&spec.keep_letters).map_err(blame("keep-letters"))?;
        steps.replace_with(&spec.replace).map_err(blame("replace"))?;
        Ok(Self((steps != Steps::default()).then(|| Arc::new(steps))))
    }

    #[inline]
    pub(crate) fn is_none(&self) -> bool {
        self.0.is_none()
    }

    pub(crate) fn has_language(&self) -> bool {
        self.0.as_ref().is_some_and(|steps| steps.language.is_some())
    }

    #[cfg(feature = "wordfile")]
    pub(crate) fn keeps_case(&self) -> bool {
        self.0.as_ref().is_some_and(|steps| steps.keeps_case)
    }

    /// The folded form of `text`, whether or not it is a word.
    pub(crate) fn fold(&self, text: &str) -> String {
        self.0.as_ref().map_or_else(|| normal::fold(text), |steps| steps.apply(text))
    }

    /// Folds `text`, and checks that it is one word.
    #[inline]
    pub fn normalise<'a>(&self, text: &'a str) -> Result<Cow<'a, str>, WordError> {
        match &self.0 {
            None => normal::normalise(text),
            Some(steps) => normal::checked(steps.apply(text)),
        }
    }

    /// A line for each step. Fingerprints cover this, so it may never change. Each line starts
    /// with a tab, as no word does.
    pub(crate) fn describe(&self) -> String {
        let Some(steps) = &self.0 else { return String::new() };
        (steps.language.iter().map(|language| format!("\tlanguage\t{language}\n")))
            .chain(steps.keeps_case.then(|| "\tkeep-case\n".into()))
            .chain(steps.ignores_accents.then(|| "\tignore-accents\n".into()))
            .chain(steps.kept.iter().map(|letter| format!("\tkeep-letters\t{letter}\n")))
            .chain(steps.replacements.iter().map(|(from, to)| format!("\treplace\t{from}\t{to}\n")))
            .collect()
    }
}

/// True if `text` has an İ, which only a language's own rules lower-case to a plain i.
pub(crate) fn has_dotted_capital(text: &str) -> bool {
    // One pass: this sees every line of a word file, and a search for a string is slow to set up.
    let is_dotted = |(at, c)| c == 'İ' || c == '\u{307}' && text[..at].ends_with('I');
    !text.is_ascii() && text.char_indices().any(is_dotted)
}

/// A region or a script makes no difference to case.
fn parse_language(tag: &str) -> Result<Language, String> {
    let code = tag.split(['-', '_']).next().unwrap_or_default().to_ascii_lowercase();
    // The case tables know these only by their short codes.
    let code = match &*code {
        "tur" => "tr",
        "aze" => "az",
        "lit" => "lt",
        code => code,
    };
    let language = code.parse().ok().filter(|_| code.len() <= 3);
    language
        .ok_or_else(|| format!("{} is no language code; use one such as tr or es", excerpt(tag)))
}

/// Whole blocks, so that no new version of Unicode moves them.
fn is_latin_or_greek(c: char) -> bool {
    c.is_ascii_alphabetic()
        || matches!(c, 'À'..='Ö' | 'Ø'..='ö' | 'ø'..='\u{2af}')
        || matches!(c, '\u{370}'..='\u{3ff}' | '\u{1e00}'..='\u{1fff}')
}

fn is_accent(c: &char) -> bool {
    matches!(c, '\u{300}'..='\u{36f}' | '\u{1ab0}'..='\u{1aff}' | '\u{1dc0}'..='\u{1dff}')
}

impl Steps {
    fn keep(&mut self, kept: &str) -> Result<(), String> {
        let kept = self.lower(kept);
        let is_accented = |letter: &&str| letter.nfd().any(|c| is_accent(&c));
        self.kept = letters(&kept).filter(is_accented).map(String::from).collect();
        if !kept.is_empty() && !self.ignores_accents {
            return Err("is for exceptions to ignore-accents; set that too".into());
        }
        match self.kept.len() > MAX_RULES {
            true => Err(format!("has over {MAX_RULES} letters; list fewer")),
            false => Ok(()),
        }
    }

    fn replace_with(&mut self, pairs: &[(String, String)]) -> Result<(), String> {
        let mut pairs: Vec<_> = pairs.iter().map(|(a, b)| (self.lower(a), self.lower(b))).collect();
        pairs.sort();
        pairs.dedup();
        if pairs.len() > MAX_RULES {
            return Err(format!("has over {MAX_RULES} entries; list fewer"));
        }
        for (from, to) in &pairs {
            let is_text = |text: &str| {
                text.chars().count() <= MAX_REPLACEMENT_CHARS
                    && !text.contains(|c: char| c.is_whitespace() || c.is_control())
            };
            let brings_back = |other: &str| match to.is_empty() {
                true => other.chars().count() > 1,
                false => to.contains(|c| other.contains(c)),
            };
            let cause = if from.is_empty() || !is_text(from) || !is_text(to) {
                format!("must be 1 to {MAX_REPLACEMENT_CHARS} characters by up to as many; mend it")
            } else if pairs.iter().any(|other| other.0 == *from && other.1 != *to) {
                "is not the only entry for that text; keep one".into()
            } else if let Some((other, _)) = pairs.iter().find(|other| brings_back(&other.0)) {
                format!("could make {}, which is replaced too; leave one out", excerpt(other))
            } else if self.strip(to.clone()) != *to || to.starts_with(|c| is_accent(&c)) {
                "brings in an accent; leave it out, or add its letter to keep-letters".into()
            } else {
                continue;
            };
            return Err(format!("{} by {} {cause}", excerpt(from), excerpt(to)));
        }
        self.replacements = pairs;
        Ok(())
    }

    /// Replacing comes before the accents go, for "ä" by "ae", and after, for what they hid.
    fn apply(&self, text: &str) -> String {
        let word = self.replace(self.lower(text));
        if self.ignores_accents && !word.is_ascii() { self.replace(self.strip(word)) } else { word }
    }

    fn lower(&self, text: &str) -> String {
        if self.keeps_case {
            return text.trim().nfc().collect();
        }
        let Some(language) = self.language else { return normal::fold(text) };
        let language = LanguageIdentifier::from(language);
        CaseMapper::new().lowercase_to_string(text.trim(), &language).nfc().collect()
    }

    /// One pass, taking the longest match at each place.
    fn replace(&self, word: String) -> String {
        if !self.replacements.iter().any(|(from, _)| word.contains(from)) {
            return word;
        }
        let (mut rest, mut replaced) = (&*word, String::with_capacity(word.len()));
        while let Some(first) = rest.chars().next() {
            let found = self.replacements.iter().rfind(|(from, _)| rest.starts_with(from));
            let same = &rest[..first.len_utf8()];
            let (from, to) = found.map_or((same, same), |(from, to)| (from, to));
            replaced.push_str(to);
            rest = &rest[from.len()..];
        }
        replaced.nfc().collect()
    }

    /// A letter keeps the marks that make it a kept one: with "ê" kept, "ế" is "ê".
    fn strip(&self, word: String) -> String {
        if !self.ignores_accents {
            return word;
        }
        let mut bare = String::with_capacity(word.len());
        for letter in letters(&word) {
            let parts: Vec<char> = letter.nfd().collect();
            if parts.len() == 1 || !is_latin_or_greek(parts[0]) {
                bare.push_str(letter);
                continue;
            }
            let is_within = |kept: &&String| kept.nfd().all(|part| parts.contains(&part));
            match self.kept.iter().filter(is_within).max_by_key(|kept| kept.nfd().count()) {
                Some(kept) => bare.push_str(kept),
                None => bare.extend(parts.iter().filter(|part| !is_accent(part))),
            }
        }
        bare
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn spec(language: &str, kept: Option<&str>, replace: &[(&str, &str)]) -> FoldingSpec {
        FoldingSpec {
            language: (!language.is_empty()).then(|| language.into()),
            keep_case: false,
            ignore_accents: kept.is_some(),
            keep_letters: kept.unwrap_or_default().into(),
            replace: replace.iter().map(|&(from, to)| (from.into(), to.into())).collect(),
        }
    }

    fn folding(
        language: &str,
        kept: Option<&str>,
        replace: &[(&str, &str)],
    ) -> Result<Folding, String> {
        Folding::new(&spec(language, kept, replace)).map_err(|error| error.to_string())
    }

    #[track_caller]
    fn assert_folds(folding: Result<Folding, String>, words: &str, folded: &str) {
        let folding = folding.unwrap();
        let found: Vec<_> = words.split(' ').map(|word| folding.normalise(word).unwrap()).collect();
        assert_eq!(found.join(" "), folded);
    }

    #[test]
    fn a_language_has_its_own_capitals() {
        for turkish in ["tr", "TR", "tr_TR", "az-Latn", "tur"] {
            assert_folds(folding(turkish, None, &[]), "BİLEK ILIK BI\u{307}R", "bilek ılık bir");
        }
        assert_folds(folding("es", None, &[]), "ÍNDICE IR", "índice ir");
        assert!(folding("", None, &[]).unwrap().is_none());
    }

    #[test]
    fn case_may_be_kept() {
        let spec = FoldingSpec { keep_case: true, ..FoldingSpec::default() };
        let kept = Folding::new(&spec).unwrap();
        assert_eq!(kept.describe(), "\tkeep-case\n");
        assert_folds(Ok(kept), "aB Ab E\u{301}", "aB Ab É");
        let spec =
            FoldingSpec { ignore_accents: true, replace: vec![("X".into(), "y".into())], ..spec };
        assert_folds(Ok(Folding::new(&spec).unwrap()), "PÈre xX", "PEre xy");
    }

    #[test]
    fn accents_go_only_from_latin_and_greek() {
        assert_folds(
            folding("", Some(""), &[]),
            "PÈRE pe\u{300}re ΆΛΦΑ q\u{308}",
            "pere pere αλφα q",
        );
        assert_folds(
            folding("", Some(""), &[]),
            "йод ёж がぱ 한글 हिंदी ø ≠",
            "йод ёж がぱ 한글 हिंदी ø ≠",
        );
        assert_folds(folding("es", Some("Ñ"), &[]), "AÑO an\u{303}ó ã", "año año a");
        assert_folds(folding("vi", Some("ê, ơ"), &[]), "ế ệ é ở", "ê ê e ơ");
    }

    #[test]
    fn replacing_takes_the_longest_match_before_and_after_accents() {
        let pairs = [("ß", "ss"), ("ς", "σ"), ("Ä", "æ"), ("ø", "o"), ("ij", "y"), ("ijk", "x")];
        let words = "STRAẞE ΟΔΟΣ bär ǿ íj rijk";
        assert_folds(folding("", Some(""), &pairs), words, "strasse οδοσ bær o y rx");
        assert_eq!(folding("", None, &[("-", "")]).unwrap().normalise("--"), Err(WordError::Empty));
    }

    #[test]
    fn a_folding_that_would_not_settle_is_refused() {
        for (result, cause) in [
            (folding("turkish", None, &[]), "language: \"turkish\" is no language code"),
            (folding("", None, &[("a", "b"), ("b", "c")]), "could make \"b\""),
            (folding("", None, &[("ss", "s")]), "could make \"ss\""),
            (folding("", None, &[("-", ""), ("ij", "y")]), "could make \"ij\""),
            (folding("", None, &[("A", "b"), ("a", "c")]), "not the only entry"),
            (folding("", None, &[("", "b")]), "must be 1 to 8"),
            (folding("", None, &[("a", "b c")]), "must be 1 to 8"),
            (folding("", Some(""), &[("x", "é")]), "brings in an accent"),
        ] {
            assert!(result.as_ref().is_err_and(|error| error.contains(cause)), "{result:?}");
        }
        let alone = FoldingSpec { keep_letters: "ñ".into(), ..FoldingSpec::default() };
        assert_eq!(Folding::new(&alone).unwrap_err().option, "keep-letters");
    }

    proptest! {
        #[test]
        fn folding_twice_is_folding_once(
            word in "[aAeEiIİıjJÌñÑnßẞΣςσάøǿйが\\-\u{301}\u{303}\u{307}\u{323}]{1,6}",
            keep_case: bool,
            language in prop::sample::select(vec!["", "tr", "lt", "el"]),
            kept in prop::sample::select(vec![None, Some(""), Some("ñė")]),
            replace in prop::sample::select(vec![
                &[][..], &[("ß", "ss"), ("ς", "σ"), ("ø", "o"), ("ij", "y")], &[("-", "")],
            ]),
        ) {
            let spec = FoldingSpec { keep_case, ..spec(language, kept, replace) };
            let folding = Folding::new(&spec).unwrap();
            let once = folding.fold(&word);
            prop_assert_eq!(folding.fold(&once), once);
        }
    }
}
