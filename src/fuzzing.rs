//! What the targets of `fuzz/` call: the parsers that take users' bytes.

use crate::wordfile::{self, Options, Origin};

pub use crate::grpc::fuzz_request as request;

/// The first byte picks the file's extension and options.
pub fn word_file(bytes: &[u8]) {
    if let [pick, file @ ..] = bytes {
        let extension = ["txt", "csv", "tsv", "dic", "json"][usize::from(*pick) % 5];
        let path = std::path::Path::new("words").with_extension(extension);
        let is_set = |bit: u8| pick & (1 << bit) != 0;
        let options = Options {
            origin: if is_set(7) { Origin::Catalog } else { Origin::Flags },
            word_columns: Vec::from_iter(is_set(6).then(|| "word".into())),
            score_column: is_set(5).then(|| "2".into()),
            ..Options::default()
        };
        let _words_or_an_error = wordfile::read(file, Some(&path), &options);
    }
}
