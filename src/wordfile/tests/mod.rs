//! Files, and the words, scores and messages that each must give.

mod guessed;
mod misread;
mod shifted;
mod stated;
mod ways_out;

use std::io::Write;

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

/// Options as "word=a word=b score=c where=d:e", with "catalog" for that origin.
fn options(stated: &str) -> Options {
    let mut options = Options::default();
    for (key, value) in stated.split_whitespace().map(|s| s.split_once('=').unwrap_or((s, ""))) {
        match key {
            "catalog" => options.origin = Origin::Catalog,
            "folder" => options.origin = Origin::Folder,
            "format" => options.format = Some(clap::ValueEnum::from_str(value, false).unwrap()),
            "encoding" => options.encoding = Some(parse_encoding(value).unwrap()),
            "header" => options.header = Some(value.parse().unwrap()),
            "word" => options.word_columns.push(value.into()),
            "score" => options.score_column = Some(value.into()),
            "within" => options.within = Some(value.into()),
            "repeats" => options.repeats = Some(clap::ValueEnum::from_str(value, false).unwrap()),
            "where" => {
                let (column, value) = value.split_once(':').unwrap();
                options.conditions.entry(column.into()).or_default().push(value.into());
            }
            "language" => {
                let spec = crate::engine::FoldingSpec {
                    language: Some(value.into()),
                    ..Default::default()
                };
                options.folding = crate::engine::Folding::new(&spec).unwrap();
            }
            _ => panic!("{key} is no option"),
        }
    }
    options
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
