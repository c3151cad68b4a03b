//! An `AllLadders` stream that carries on, exactly, where a broken one stopped.

use num_bigint::BigUint;
use tonic::Status;

use super::{Client, Responses, Resume};
use crate::proto::all_ladders_response::Summary;
use crate::proto::{AllLaddersRequest, AllLaddersResponse, Outcome};

/// The ladders of one request, with no gap or repeat however often the stream breaks.
pub struct LadderStream {
    responses: Responses<AllLaddersRequest>,
    batch: LadderBatch,
    summary: Option<Summary>,
    /// Ladders received that the request's offset does not count yet.
    received: u64,
}

/// The ladders of one message.
#[derive(Debug, Default)]
pub struct LadderBatch {
    /// The words of this try so far.
    words: Vec<String>,
    indexes: Vec<u32>,
    length: usize,
}

impl Client {
    /// Lists ladders in the packed form, pinned to the dictionary that the first answer names.
    pub fn all_ladders(&self, request: AllLaddersRequest) -> LadderStream {
        let request = AllLaddersRequest { packed: true, batch_size: 0, ..request };
        let (batch, summary, received) = Default::default();
        LadderStream { responses: self.stream(request), batch, summary, received }
    }
}

impl LadderStream {
    /// The next ladders, or none once all have come.
    pub async fn next(&mut self) -> Result<Option<&LadderBatch>, Status> {
        loop {
            match self.responses.receive().await {
                Ok(None) => return Ok(None),
                Ok(Some(AllLaddersResponse { summary: summary @ Some(_), .. })) => {
                    self.summary = summary
                }
                Ok(Some(message)) => {
                    self.batch.read(message)?;
                    self.received += self.batch.iter().len() as u64;
                    return Ok(Some(&self.batch));
                }
                Err(status) => {
                    let (offset, request) = (self.offset(), &mut self.responses.request);
                    let received = std::mem::take(&mut self.received) as i64;
                    (request.offset, request.limit) =
                        (offset.clone(), request.limit.map(|n| n - received));
                    self.batch = LadderBatch::default();
                    self.responses.back_off(status, Resume::Offset(&offset)).await?;
                }
            }
        }
    }

    /// The offset of the first ladder that has not come, in decimal.
    pub fn offset(&self) -> String {
        match (&self.responses.request.offset, self.received) {
            (offset, 0) => offset.clone(),
            (offset, more) => (offset.parse::<BigUint>().unwrap_or_default() + more).to_string(),
        }
    }

    /// Whether there is a ladder, once the server has answered.
    pub fn outcome(&self) -> Option<Outcome> {
        self.responses.outcome()
    }

    /// The summary, if the request asked for it and it has come.
    pub fn summary(&self) -> Option<&Summary> {
        self.summary.as_ref()
    }
}

impl LadderBatch {
    /// The words of each ladder.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = impl Iterator<Item = &str>> {
        let rows = self.indexes.chunks(self.length.max(1));
        rows.map(|row| row.iter().map(|&index| &*self.words[index as usize]))
    }

    fn read(&mut self, message: AllLaddersResponse) -> Result<(), Status> {
        let packed = message.packed.unwrap_or_default();
        self.words.extend(packed.new_words);
        self.length = packed.length.max(0) as usize;
        let width = packed.index_width.clamp(1, 4) as usize;
        let index =
            |bytes: &[u8]| bytes.iter().rev().fold(0, |high, &low| high << 8 | u32::from(low));
        self.indexes = packed.indexes.chunks(width).map(index).collect();
        let is_whole = self.length > 0 && packed.indexes.len().is_multiple_of(self.length * width);
        if !is_whole || self.indexes.iter().any(|&index| index as usize >= self.words.len()) {
            return Err(Status::data_loss("the server sent ladders that cannot be read"));
        }
        Ok(())
    }
}
