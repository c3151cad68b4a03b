//! Reads the ladders of `AllLadders`, packed or, from an older server, plain.

use tonic::Status;

use crate::proto::{AllLaddersResponse, Ladder};

/// The words of one stream so far, and the ladders of its latest message.
#[derive(Debug, Default)]
pub(super) struct Unpacker {
    words: Vec<String>,
    indexes: Vec<usize>,
    length: usize,
    plain: Vec<Ladder>,
}

impl Unpacker {
    pub(super) fn read(&mut self, message: AllLaddersResponse) -> Result<(), Status> {
        self.indexes.clear();
        self.plain = message.ladders;
        let Some(packed) = message.packed else {
            return Ok(());
        };
        self.words.extend(packed.new_words);
        self.length = packed.length.max(0) as usize;
        let width = packed.index_width.clamp(1, 4) as usize;
        let index =
            |bytes: &[u8]| bytes.iter().rev().fold(0, |high, &low| high << 8 | usize::from(low));
        self.indexes.extend(packed.indexes.chunks(width).map(index));
        let is_whole = packed.indexes.len().is_multiple_of(self.length * width);
        if !is_whole || self.indexes.iter().any(|&index| index >= self.words.len()) {
            return Err(Status::data_loss("the server sent ladders that cannot be read"));
        }
        Ok(())
    }

    pub(super) fn len(&self) -> usize {
        self.plain.len() + self.indexes.len() / self.length.max(1)
    }

    /// Shows `visit` the words of each ladder.
    pub(super) fn each<E>(&self, mut visit: impl FnMut(&[&str]) -> Result<(), E>) -> Result<(), E> {
        let mut words = Vec::new();
        for row in self.indexes.chunks(self.length.max(1)) {
            words.clear();
            words.extend(row.iter().map(|&index| &*self.words[index]));
            visit(&words)?;
        }
        self.plain.iter().try_for_each(|ladder| {
            visit(&ladder.words.iter().map(String::as_str).collect::<Vec<_>>())
        })
    }
}
