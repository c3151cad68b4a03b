//! Files, and the words, scores and messages that each must give.

mod assays;
mod bytes;
mod json;
mod large;
mod lists;
mod properties;
mod shifted;
mod stated;
mod tables;
mod ways_out;

use std::io::Write;

use super::settings::FoldingOptions;
use super::*;

/// The words as "bat bet=2" and the warnings, or the error.
type Outcome = Result<(String, Vec<String>), String>;

fn outcome(read: Result<WordFile, FileError>) -> Outcome {
    let file = read.map_err(|error| error.to_string())?;
    let mut words = Vec::new();
    file.words.each_sorted(|word, score| {
        words.push(score.map_or(word.into(), |score| format!("{word}={score}")))
    });
    Ok((words.join(" "), file.warnings))
}

fn read_as(bytes: impl AsRef<[u8]>, extension: &str) -> Outcome {
    let path = Path::new("words").with_extension(extension);
    outcome(read(bytes.as_ref(), Some(&path), &Options::default()))
}

/// Options as "word-column=a where=d=e", or "word=a score=b" for short.
fn options(stated: &str) -> Options {
    let named = stated.split_whitespace().map(|setting| {
        let (name, value) = setting.split_once('=').unwrap();
        let name =
            if matches!(name, "word" | "score") { format!("{name}-column") } else { name.into() };
        (name, vec![value.into()])
    });
    options_of(&named.collect::<Vec<_>>())
}

fn options_of(named: &[(String, Vec<String>)]) -> Options {
    let named: Vec<_> = named.iter().map(|(name, values)| (&**name, values.clone())).collect();
    let known = [settings::names::<Options>(), settings::names::<FoldingOptions>()].concat();
    assert!(named.iter().all(|(name, _)| known.iter().any(|known| known == name)), "{named:?}");
    let folding: FoldingOptions = settings::parse(&named).unwrap();
    folding.apply_to(settings::parse(&named).unwrap()).unwrap()
}

#[track_caller]
fn assert_reads_with(stated: &str, bytes: impl AsRef<[u8]>, words: &str, warnings: &[&str]) {
    let text = String::from_utf8_lossy(bytes.as_ref());
    let result = outcome(read(bytes.as_ref(), None, &options(stated)));
    let (found, given) = result.unwrap_or_else(|error| panic!("{stated} {text:?}: {error}"));
    assert_eq!(found, words, "{stated} {text:?}");
    let matches =
        given.len() == warnings.len() && given.iter().zip(warnings).all(|(a, b)| a.contains(b));
    assert!(matches, "{stated} {text:?}: {given:?}");
}

#[track_caller]
fn assert_refused_with(stated: &str, bytes: impl AsRef<[u8]>, cause: &str) {
    let text = String::from_utf8_lossy(bytes.as_ref());
    let result = outcome(read(bytes.as_ref(), None, &options(stated)));
    let is_refused = result.as_ref().is_err_and(|error| error.contains(cause));
    assert!(is_refused, "{stated} {text:?}: {result:?}");
}

#[track_caller]
fn assert_reads(bytes: impl AsRef<[u8]>, words: &str, warnings: &[&str]) {
    assert_reads_with("", bytes, words, warnings);
}

#[track_caller]
fn assert_refused(bytes: impl AsRef<[u8]>, cause: &str) {
    assert_refused_with("", bytes, cause);
}

fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(to_bytes).collect()
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}
