//! A file's bytes: within the size limit, inflated, and not some other program's format.

use std::io::Read;

use flate2::bufread::MultiGzDecoder;

use super::FileError;

/// Some nine times the largest list in Debian, which has 4.3 million words.
const MAX_FILE_BYTES: u64 = 512 << 20;
const GZIP: &[u8] = b"\x1f\x8b";

const SAVE_AS_CSV: &str = "save the sheet as CSV";
const UNPACK: &str = "unpack it, or compress it with gzip";
const SAVE_AS_TEXT: &str = "save it as plain text";
/// How a format starts, what it is, and the way out.
const OTHER_FORMATS: [(&[u8], &str, &str); 8] = [
    (b"PK\x03\x04", "a workbook or a zip archive", "save the sheet as CSV, or unpack it"),
    (b"\xd0\xcf\x11\xe0", "a workbook or an Office document", SAVE_AS_CSV),
    (b"PAR1\x15", "a Parquet file", "export it as CSV"),
    (b"%PDF-", "a PDF", SAVE_AS_TEXT),
    (b"{\\rtf", "rich text", SAVE_AS_TEXT),
    (b"BZh91AY", "a bzip2 archive", UNPACK),
    (b"\xfd7zXZ", "an xz archive", UNPACK),
    (b"\x28\xb5\x2f\xfd", "a Zstandard archive", UNPACK),
];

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

fn read_within_limit(source: impl Read) -> std::io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub(super) fn bytes(source: impl Read) -> Result<Vec<u8>, FileError> {
    let mut bytes = read_within_limit(source)?;
    check_size(bytes.len() as u64)?;
    if bytes.starts_with(GZIP) {
        bytes = read_within_limit(MultiGzDecoder::new(&bytes[..])).map_err(|error| {
            FileError::new(format!("is a damaged gzip file ({error}); copy or compress it again"))
        })?;
        check_size(bytes.len() as u64)?;
    }
    match OTHER_FORMATS.iter().find(|(start, ..)| bytes.starts_with(start)) {
        Some((_, what, way_out)) => Err(FileError::new(format!("is {what}; {way_out}"))),
        None => Ok(bytes),
    }
}
