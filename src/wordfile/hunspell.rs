//! The stems of a Hunspell dictionary.
//!
//! The spelling crates answer only whether a text is spelt right, which a stem that is no word
//! can be as a compound. So the few settings that matter are read here.

use std::collections::{HashMap, HashSet};
use std::io::Read;
use std::path::Path;

use encoding_rs::{Encoding, UTF_8};

use super::collector::Collector;
use super::error::{FileError, Result};
use super::line::{Case, content, is_letters};
use super::number::is_digits;
use super::options::{Format, Options, parse_encoding};
use super::text::Text;
use super::unpack;
use crate::engine::StringList;

const STEMS_ONLY: &str = "is a Hunspell dictionary, and its affixes are not expanded: \
    only the stems are words. Hunspell's `unmunch` writes out every form";
const BAD_NOTATION: &str = "is no kind of FLAG; use long, num or UTF-8";

/// Refuses a dictionary whose format is not stated, since its user may expect every form.
pub(super) fn unasked(options: &Options) -> FileError {
    let cause = format!("{STEMS_ONLY}, or the stems alone can be read");
    FileError::new(cause).ask(options.origin, "format", &["hunspell"])
}

/// True for `bat/SM`. Without the count that starts a dictionary, the flags must be capitals.
pub(super) fn has_flags(line: &str, has_count: bool) -> bool {
    let entry = line.split([' ', '\t']).next().and_then(|entry| entry.split_once('/'));
    entry.is_some_and(|(word, flags)| {
        let is_usual = (Case::of(word), Case::of(flags)) == (Case::Lower, Case::Upper);
        let is_word = !word.is_empty() && !word.contains([',', ';', '|']);
        is_word && (has_count || is_usual && is_letters(flags))
    })
}

/// What an affix file says of stems. The default lets every stem be a word.
#[derive(Debug, Default)]
pub(super) struct Affixes {
    pub(super) encoding: Option<&'static Encoding>,
    /// How a set of flags is written: `long` for pairs, `num` for numbers, or else as characters.
    notation: String,
    /// The sets of flags that stems name by number, from 1.
    aliases: Vec<String>,
    forbidden: Option<String>,
    needs_affix: Option<String>,
    only_in_compound: Option<String>,
    /// By flag. French marks most stems as needing an affix, and gives them one of these.
    empty_affixes: HashMap<String, Vec<EmptyAffix>>,
}

/// An affix that leaves a stem as it is.
#[derive(Debug)]
struct EmptyAffix {
    is_suffix: bool,
    /// Those of the word that it makes.
    flags: String,
    /// Letters, `.`, `[abc]` and `[^abc]`, for that end of the stem.
    condition: String,
}

impl EmptyAffix {
    fn fits(&self, stem: &str) -> bool {
        let (mut sets, mut rest) = (Vec::new(), &*self.condition);
        while let Some(first) = rest.chars().next() {
            let bracketed = rest.strip_prefix('[').and_then(|inner| inner.split_once(']'));
            let (set, tail) = bracketed.unwrap_or(rest.split_at(first.len_utf8()));
            sets.push(set);
            rest = tail;
        }
        let admits = |(set, letter): (&&str, char)| match set.strip_prefix('^') {
            Some(others) => !others.contains(letter),
            None => *set == "." || set.contains(letter),
        };
        let Some(spare) = stem.chars().count().checked_sub(sets.len()) else { return false };
        sets.iter().zip(stem.chars().skip(if self.is_suffix { spare } else { 0 })).all(admits)
    }
}

/// Each line that sets something: its number, its keyword and its first value, with the parts after it.
fn settings(text: &str) -> impl Iterator<Item = (usize, &str, &str, Vec<&str>)> {
    (1..).zip(text.lines()).filter_map(|(number, line)| {
        let mut parts = line.split_ascii_whitespace();
        Some((number, parts.next()?, parts.next()?, parts.take(3).collect()))
    })
}

impl Affixes {
    /// The affix file beside `path`, if the format calls for it. It names the encoding, so it is
    /// read first.
    pub(super) fn beside(path: Option<&Path>, options: &Options) -> Result<Option<Self>> {
        let Some(path) = path else { return Ok(None) };
        let is_gzip = path.extension().is_some_and(|end| end.eq_ignore_ascii_case("gz"));
        let affixes = if is_gzip { path.with_extension("") } else { path.into() };
        let affixes = affixes.with_extension("aff");
        let is_dic = unpack::name_and_extension(path).1 == "dic";
        if options.format.is_none() && is_dic && affixes.exists() {
            return Err(unasked(options));
        } else if options.format != Some(Format::Hunspell) || !affixes.exists() {
            return Ok(None);
        } else if !affixes.is_file() {
            // A pipe could hold a reload up for ever.
            return Err(FileError::new(format!("{affixes:?} is not a regular file")));
        }
        let read = |mut bytes| {
            unpack::inflated(unpack::open(&affixes)?)?.read_to_end(&mut bytes)?;
            Self::parse(&bytes, options.encoding).map(Some)
        };
        read(Vec::new()).map_err(|e| FileError::new(format!("its affix file {affixes:?}: {e}")))
    }

    /// Flags may be any bytes, so bytes that do not decode are no error.
    fn parse(bytes: &[u8], stated: Option<&'static Encoding>) -> Result<Self> {
        let mut affixes = Self { encoding: stated, ..Self::default() };
        let ascii = UTF_8.decode(bytes).0;
        if let (None, Some((line, _, name, _))) = (stated, settings(&ascii).find(|s| s.1 == "SET"))
        {
            let label = name.trim_start_matches("microsoft-").replace("TIS620-2533", "tis-620");
            affixes.encoding = Some(parse_encoding(&label).map_err(|e| FileError::at(line, e))?);
        }
        for (line, keyword, value, rest) in
            settings(&affixes.encoding.unwrap_or(UTF_8).decode(bytes).0)
        {
            match (keyword, value) {
                ("FLAG", "UTF-8" | "long" | "num") => affixes.notation = value.into(),
                ("FLAG", _) => return Err(FileError::quoting(line, value, BAD_NOTATION)),
                // The first is their count, which so takes the place of number 0.
                ("AF", _) => affixes.aliases.push(value.into()),
                ("FORBIDDENWORD", _) => affixes.forbidden = Some(value.into()),
                ("NEEDAFFIX" | "PSEUDOROOT", _) => affixes.needs_affix = Some(value.into()),
                ("ONLYINCOMPOUND", _) => affixes.only_in_compound = Some(value.into()),
                ("PFX" | "SFX", flag) if rest.len() >= 2 => {
                    let (added, flags) = rest[1].split_once('/').unwrap_or((rest[1], ""));
                    if added == rest[0] {
                        let condition = rest.get(2).copied().unwrap_or_default().into();
                        let is_suffix = keyword == "SFX";
                        let affix = EmptyAffix { is_suffix, flags: flags.into(), condition };
                        affixes.empty_affixes.entry(flag.into()).or_default().push(affix);
                    }
                }
                _ => {}
            }
        }
        Ok(affixes)
    }

    /// The flags of a set, which may be given by the number of an alias.
    fn flags<'a>(&'a self, mut set: &'a str) -> Option<Vec<&'a str>> {
        if !self.aliases.is_empty() && !set.is_empty() {
            set = self.aliases.get(set.parse::<usize>().ok()?)?;
        }
        if self.notation == "num" {
            return Some(set.split(',').collect());
        }
        let width = if self.notation == "long" { 2 } else { 1 };
        let starts = set.char_indices().step_by(width).map(|(at, _)| at);
        let ends = starts.clone().skip(1).chain([set.len()]);
        Some(starts.zip(ends).map(|(start, end)| &set[start..end]).collect())
    }

    fn is_bound(&self, flags: &[&str]) -> bool {
        has(flags, &self.needs_affix) || has(flags, &self.only_in_compound)
    }

    fn stands_alone(&self, stem: &str, flags: &[&str]) -> bool {
        let makes_a_word = |affix: &EmptyAffix| {
            let is_word = |made: Vec<&str>| !self.is_bound(&made) && !has(&made, &self.forbidden);
            affix.fits(stem) && self.flags(&affix.flags).is_some_and(is_word)
        };
        let mut affixes = flags.iter().flat_map(|flag| self.empty_affixes.get(*flag)).flatten();
        !has(flags, &self.only_in_compound)
            && !has(flags, &self.forbidden)
            && (!has(flags, &self.needs_affix) || affixes.any(makes_a_word))
    }
}

pub(super) fn read(
    mut text: Text,
    affixes: Option<Affixes>,
    collector: &mut Collector,
) -> Result<()> {
    collector.warn(STEMS_ONLY.into());
    if affixes.is_none() {
        collector.warn("has no .aff beside it to forbid any stem, so every stem is taken".into());
    }
    let (affixes, meter) = (affixes.unwrap_or_default(), collector.meter());
    let (mut stems, mut numbers, mut forbidden) = (StringList::new(), Vec::new(), HashSet::new());
    let mut is_first = true;
    while let Some((number, line)) = text.next_line()? {
        let entry = content(line);
        let Some(start) = entry.split_whitespace().next() else { continue };
        if std::mem::take(&mut is_first) && is_digits(start) {
            continue;
        } else if line.starts_with('\t') {
            // Some dictionaries indent their licence with tabs.
            collector.skip(entry, number);
            continue;
        }
        let (stem, set) = stem_and_flags(entry);
        meter.hold(2 * StringList::cost(stem.len()))?;
        meter.peak(2 * size_of::<&str>() * set.len())?;
        let cause = "is not the number of an AF line; check that the .aff belongs to it";
        let flags = affixes.flags(set).ok_or_else(|| FileError::quoting(number, set, cause))?;
        if has(&flags, &affixes.forbidden) && !affixes.is_bound(&flags) {
            forbidden.insert(stem.to_owned());
        } else if affixes.stands_alone(stem, &flags) {
            stems.push(stem);
            numbers.push(number);
        }
    }
    // One entry forbids a spelling, whatever the others say.
    for (stem, number) in stems.iter().zip(numbers).filter(|(stem, _)| !forbidden.contains(*stem)) {
        collector.add(&stem.replace("\\/", "/"), number)?;
    }
    Ok(())
}

fn has(flags: &[&str], flag: &Option<String>) -> bool {
    flag.as_deref().is_some_and(|flag| flags.contains(&flag))
}

/// An entry is a stem, then perhaps `/FLAGS`, then perhaps fields such as `po:noun`.
fn stem_and_flags(entry: &str) -> (&str, &str) {
    let starts_field = |&space: &usize| entry.as_bytes().get(space + 3) == Some(&b':');
    let fields = entry.match_indices(' ').map(|(at, _)| at).find(starts_field);
    let entry = &entry[..fields.into_iter().chain(entry.find('\t')).min().unwrap_or(entry.len())];
    let starts_flags = |&slash: &usize| !entry[..slash].ends_with('\\');
    match entry.match_indices('/').map(|(at, _)| at).find(starts_flags) {
        Some(slash) => (&entry[..slash], entry[slash + 1..].split(' ').next().unwrap_or_default()),
        None => (entry, ""),
    }
}
