//! The stems of a Hunspell dictionary.
//!
//! The spelling crates answer only whether a text is spelt right, which a stem that is no word
//! can be as a compound. So the few settings that matter are read here.

use std::collections::{HashMap, HashSet};

use encoding_rs::{Encoding, UTF_8};

use super::lists::at;
use crate::engine::excerpt;
use crate::wordfile::collector::Collector;
use crate::wordfile::error::FileError;
use crate::wordfile::line::content;
use crate::wordfile::options::parse_encoding;

/// What an affix file says of stems. The default lets every stem be a word.
#[derive(Debug, Default)]
pub(in crate::wordfile) struct Affixes {
    pub(in crate::wordfile) encoding: Option<&'static Encoding>,
    notation: Notation,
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

/// How a set of flags is written.
#[derive(Clone, Copy, Debug, Default)]
enum Notation {
    #[default]
    Characters,
    Pairs,
    Numbers,
}

/// Each line that sets something: its number, its keyword and its first value, with the parts after it.
fn settings(text: &str) -> impl Iterator<Item = (usize, &str, &str, Vec<&str>)> {
    (1..).zip(text.lines()).filter_map(|(number, line)| {
        let mut parts = line.split_ascii_whitespace();
        Some((number, parts.next()?, parts.next()?, parts.take(3).collect()))
    })
}

impl Affixes {
    /// Flags may be any bytes, so bytes that do not decode are no error.
    pub(in crate::wordfile) fn parse(
        bytes: &[u8],
        stated: Option<&'static Encoding>,
    ) -> Result<Self, FileError> {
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
                ("FLAG", "UTF-8") => affixes.notation = Notation::Characters,
                ("FLAG", "long") => affixes.notation = Notation::Pairs,
                ("FLAG", "num") => affixes.notation = Notation::Numbers,
                ("FLAG", _) => {
                    let cause = format!("FLAG is {}; use long, num or UTF-8", excerpt(value));
                    return Err(FileError::at(line, cause));
                }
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
        let width = match self.notation {
            Notation::Characters => 1,
            Notation::Pairs => 2,
            Notation::Numbers => return Some(set.split(',').collect()),
        };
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

    pub(super) fn read(
        &self,
        text: &str,
        has_count: bool,
        collector: &mut Collector,
    ) -> Result<(), FileError> {
        let lines = (1..).zip(text.lines()).filter(|(_, line)| !content(line).is_empty());
        // Some dictionaries indent their licence with tabs.
        let entries = lines.skip(has_count.into()).map(|(number, line)| {
            (number, line, (!line.starts_with('\t')).then(|| stem_and_flags(content(line))))
        });
        let flags_of = |set, line: usize| {
            let cause = "is not the number of an AF line; check that the .aff belongs to it";
            self.flags(set).ok_or_else(|| FileError::at(line, format!("{} {cause}", excerpt(set))))
        };
        // One entry forbids a spelling, whatever the others say.
        let mut forbidden = HashSet::new();
        for (number, _, entry) in entries.clone().filter(|_| self.forbidden.is_some()) {
            let (stem, flags) = entry.unwrap_or_default();
            let flags = flags_of(flags, number)?;
            if has(&flags, &self.forbidden) && !self.is_bound(&flags) {
                forbidden.insert(stem);
            }
        }
        for (number, line, entry) in entries {
            let Some((stem, flags)) = entry else {
                collector.skip(content(line), at(number));
                continue;
            };
            if !forbidden.contains(stem) && self.stands_alone(stem, &flags_of(flags, number)?) {
                collector.add(&stem.replace("\\/", "/"), None, at(number));
            }
        }
        Ok(())
    }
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
