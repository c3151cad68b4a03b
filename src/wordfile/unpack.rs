//! A file's bytes: within the size limit, inflated, and not some other program's format.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use flate2::bufread::GzDecoder;

use super::decode::SAVE_AS_UTF8;
use super::error::FileError;

/// Some nine times the largest list in Debian, which has 4.3 million words.
const MAX_FILE_BYTES: u64 = 512 << 20;
pub(super) const GZIP: &[u8] = b"\x1f\x8b";

const SAVE_AS_CSV: &str = "save the sheet as CSV";
const UNPACK: &str = "unpack it, or compress it with gzip";
const SAVE_AS_TEXT: &str = "save it as plain text";
/// How a format starts, what it is, and the way out.
const OTHER_FORMATS: [(&[u8], &str, &str); 10] = [
    (b"PK\x03\x04", "a workbook or a zip archive", "save the sheet as CSV, or unpack it"),
    (b"\xd0\xcf\x11\xe0", "a workbook or an Office document", SAVE_AS_CSV),
    (b"PAR1\x15", "a Parquet file", "export it as CSV"),
    (b"%PDF-", "a PDF", SAVE_AS_TEXT),
    (b"{\\rtf", "rich text", SAVE_AS_TEXT),
    (b"BZh91AY", "a bzip2 archive", UNPACK),
    (b"\xfd7zXZ", "an xz archive", UNPACK),
    (b"\x28\xb5\x2f\xfd", "a Zstandard archive", UNPACK),
    (b"\xff\xfe\0\0", "UTF-32", SAVE_AS_UTF8),
    (b"\0\0\xfe\xff", "UTF-32", SAVE_AS_UTF8),
];

/// A file's lower-cased name, split before its extension, with any `.gz` dropped.
pub(crate) fn name_and_extension(path: &Path) -> (String, String) {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let name = name.to_lowercase();
    let name = name.strip_suffix(".gz").unwrap_or(&name);
    let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
    (stem.into(), extension.into())
}

pub(super) fn open(path: &Path) -> Result<File, FileError> {
    let file = File::open(path)?;
    check_size(file.metadata()?.len())?;
    Ok(file)
}

pub(super) fn check_size(bytes: u64) -> Result<(), FileError> {
    if bytes <= MAX_FILE_BYTES {
        return Ok(());
    }
    Err(FileError::new(format!(
        "is past the limit of {} MiB, which also holds after decompression; \
         split it, or keep only the columns and word lengths in use",
        MAX_FILE_BYTES >> 20
    )))
}

/// Adds to `bytes`, up to one byte past the limit.
fn read_within_limit(source: impl Read, bytes: &mut Vec<u8>) -> std::io::Result<usize> {
    source.take(MAX_FILE_BYTES + 1 - bytes.len() as u64).read_to_end(bytes)
}

/// Inflates every member. Tapes and block copies pad the last with zeros.
fn inflate(mut rest: &[u8]) -> Result<Vec<u8>, FileError> {
    let mut bytes = Vec::new();
    while rest.iter().any(|&byte| byte != 0) {
        read_within_limit(GzDecoder::new(&mut rest), &mut bytes).map_err(|error| {
            FileError::new(format!("is a damaged gzip file ({error}); copy or compress it again"))
        })?;
        check_size(bytes.len() as u64)?;
    }
    Ok(bytes)
}

pub(super) fn bytes(source: impl Read) -> Result<Vec<u8>, FileError> {
    let mut bytes = Vec::new();
    check_size(read_within_limit(source, &mut bytes)? as u64)?;
    if bytes.starts_with(GZIP) {
        bytes = inflate(&bytes)?;
    }
    refuse_other_formats(&bytes).map(|()| bytes)
}

pub(super) fn refuse_other_formats(bytes: &[u8]) -> Result<(), FileError> {
    match OTHER_FORMATS.iter().find(|(start, ..)| bytes.starts_with(start)) {
        Some((_, what, way_out)) => Err(FileError::new(format!("is {what}; {way_out}"))),
        None => Ok(()),
    }
}
