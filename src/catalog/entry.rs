//! A dictionary with its name and fingerprint.

use std::fmt::Write;

use sha2::{Digest, Sha256};

use crate::engine::{Dictionary, DictionaryBuilder};

const FINGERPRINT_BYTES: usize = 8;

#[derive(Debug)]
pub(crate) struct Entry {
    /// "name@fingerprint".
    pin: String,
    pub(crate) dictionary: Dictionary,
}

impl Entry {
    /// Users keep fingerprints, so this may never change: the start of the SHA-256 of one
    /// line for each word, in code-point order. A line is the word; then, if it has a score,
    /// a tab and the score's eight IEEE 754 bytes, big-endian; then a line feed.
    pub(crate) fn new(name: &str, words: DictionaryBuilder) -> Self {
        let mut hasher = Sha256::new();
        let dictionary = words.build(|word, score| {
            hasher.update(word);
            if let Some(score) = score {
                hasher.update("\t");
                hasher.update(score.to_be_bytes());
            }
            hasher.update("\n");
        });
        let mut pin = format!("{name}@");
        for byte in &hasher.finalize()[..FINGERPRINT_BYTES] {
            let _infallible = write!(pin, "{byte:02x}");
        }
        Self { pin, dictionary }
    }

    pub(crate) fn pin(&self) -> &str {
        &self.pin
    }

    pub(crate) fn name(&self) -> &str {
        &self.pin[..self.pin.len() - 2 * FINGERPRINT_BYTES - 1]
    }

    pub(crate) fn fingerprint(&self) -> &str {
        &self.pin[self.pin.len() - 2 * FINGERPRINT_BYTES..]
    }
}
