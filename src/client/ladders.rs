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
    /// The offset and the limit that were asked for, and the ladders of all tries.
    offset: String,
    limit: Option<i64>,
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
        let (offset, limit) = (request.offset.clone(), request.limit);
        LadderStream { responses: self.stream(request), batch, summary, offset, limit, received }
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
                    let (offset, after) = (self.offset(), self.after());
                    let request = &mut self.responses.request;
                    request.limit = self.limit.map(|limit| limit - self.received as i64);
                    request.with_summary &= self.summary.is_none();
                    // An offset may need a count, which a long shape does not have.
                    let resume = if self.received == 0 || request.shuffle_seed.is_some() {
                        request.offset.clone_from(&offset);
                        Resume::Offset(&offset)
                    } else {
                        (request.offset, request.after) = (String::new(), after.clone());
                        Resume::After(&after)
                    };
                    self.batch = LadderBatch::default();
                    self.responses.back_off(status, resume).await?;
                }
            }
        }
    }

    /// The `after` with which a stream that is not shuffled goes on: the last ladder that has come.
    pub fn after(&self) -> Vec<String> {
        match self.batch.iter().next_back() {
            Some(last) => last.map(Into::into).collect(),
            None => self.responses.request.after.clone(),
        }
    }

    /// The offset of the first ladder that has not come, in decimal. It counts as the request's does.
    pub fn offset(&self) -> String {
        match (&self.offset, self.received) {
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
    pub fn iter(
        &self,
    ) -> impl ExactSizeIterator<Item = impl Iterator<Item = &str>> + DoubleEndedIterator {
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
