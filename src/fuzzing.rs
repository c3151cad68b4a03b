//! What the targets of `fuzz/` call: the parsers that take users' bytes.

pub use crate::grpc::fuzz_request as request;

/// The first byte picks the file's extension.
pub fn word_file(bytes: &[u8]) {
    if let [pick, file @ ..] = bytes {
        let extension = ["txt", "csv", "tsv", "dic", "json"][usize::from(*pick) % 5];
        let _words_or_an_error = crate::wordfile::read(file, extension);
    }
}
