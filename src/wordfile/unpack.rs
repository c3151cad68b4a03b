//! A file's bytes: within the size limit, inflated, and not some other program's format.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek};
use std::path::Path;

use flate2::bufread::GzDecoder;

use super::error::{FileError, Result};

/// Some nine times the largest list in Debian, which has 4.3 million words.
pub(super) const MAX_FILE_BYTES: u64 = 512 << 20;
const GZIP: &[u8] = b"\x1f\x8b";

pub(super) const SAVE_AS_UTF8: &str = "save it as UTF-8 text";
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

/// A regular file that is too large is refused here, before any of its words take memory.
pub(super) fn open(path: &Path) -> Result<File> {
    let mut file = File::open(path)?;
    let metadata = file.metadata()?;
    let mut size = metadata.len();
    if metadata.is_file() && size <= MAX_FILE_BYTES {
        let mut bytes = BufReader::new(&file);
        if bytes.fill_buf()?.starts_with(GZIP) {
            size = io::copy(&mut inflated(bytes)?.take(MAX_FILE_BYTES + 1), &mut io::sink())?;
        }
        file.rewind()?;
    }
    if size > MAX_FILE_BYTES { Err(too_large()) } else { Ok(file) }
}

pub(super) fn too_large() -> FileError {
    let limit = format!("{} MiB, which also holds after decompression", MAX_FILE_BYTES >> 20);
    let way_out = "split it, or keep only the columns and word lengths in use";
    FileError::new(format!("is past the limit of {limit}; {way_out}"))
}

/// The bytes of `source`, or those inside it if it is gzipped.
pub(super) fn inflated<'a>(mut source: impl Read + 'a) -> io::Result<Box<dyn Read + 'a>> {
    // However a pipe is written to, the first read then has all of any format's signature.
    let mut start = Vec::new();
    (&mut source).take(64).read_to_end(&mut start)?;
    let (is_gzip, source) = (start.starts_with(GZIP), io::Cursor::new(start).chain(source));
    Ok(match is_gzip {
        true => Box::new(Members(Some(GzDecoder::new(BufReader::new(source))))),
        false => Box::new(source),
    })
}

/// Every member of a gzip file. Tapes and block copies pad the last with zeros, which flate2's
/// own reader of members refuses.
struct Members<R>(Option<GzDecoder<R>>);

impl<R: BufRead> Read for Members<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        while let Some(mut member) = self.0.take() {
            let size = member.read(out).map_err(|error| {
                let cause = format!("is a damaged gzip file ({error}); copy or compress it again");
                io::Error::other(FileError::new(cause))
            })?;
            if size > 0 || out.is_empty() {
                self.0 = Some(member);
                return Ok(size);
            }
            let mut rest = member.into_inner();
            while rest.fill_buf()?.first() == Some(&0) {
                rest.consume(1);
            }
            self.0 = (!rest.fill_buf()?.is_empty()).then(|| GzDecoder::new(rest));
        }
        Ok(0)
    }
}

pub(super) fn refuse_other_formats(bytes: &[u8]) -> Result<()> {
    match OTHER_FORMATS.iter().find(|(start, ..)| bytes.starts_with(start)) {
        Some((_, what, way_out)) => Err(FileError::new(format!("is {what}; {way_out}"))),
        None => Ok(()),
    }
}
