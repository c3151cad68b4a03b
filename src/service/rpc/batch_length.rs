//! `BatchLength`.

use super::reply::Stream;
use super::request::{Request, outcome};
use crate::engine::{Batch, decimal};
use crate::proto::{BatchLengthRequest, BatchLengthResponse};
use crate::service::budget::{Job, Messages};
use crate::service::wire::fields::batch_length_request::{BEGIN_WORDS, END_WORDS};
use crate::service::wire::{Error, Framer, Head, MESSAGE_BYTES};

pub(super) fn answer(request: &mut Request<BatchLengthRequest>) -> Result<Stream<Answers>, Error> {
    let sides = [BEGIN_WORDS, END_WORDS].map(|field| request.take_list(field));
    let answers = Answers {
        batch: request.solver().batch_of(sides, request.with_counts)?,
        with_counts: request.with_counts,
        has_words: request.has_words(),
        setup_memory: request.job.held(),
    };
    Ok((Head { pin: request.pin(), outcome: None }, Some(answers)))
}

pub(super) struct Answers {
    batch: Batch,
    with_counts: bool,
    has_words: bool,
    /// Includes the pairs and the index of a `word_list`, which the stream keeps alive.
    setup_memory: usize,
}

impl Answers {
    fn gather(&mut self, message: &mut BatchLengthResponse, job: &Job) -> Result<(), Error> {
        let mut bytes = 0;
        while bytes < MESSAGE_BYTES
            && (bytes == 0 || !job.has_lingered())
            && let Some(answer) = self.batch.metered_next(job)?
        {
            let outcome = outcome(&answer, self.has_words);
            let (length, count) =
                answer.found().map_or((0, None), |found| (found.length, found.count));
            if self.with_counts {
                let count = decimal(&count.unwrap_or_default(), job)?;
                bytes += 2 + count.len();
                message.counts.push(count);
            }
            message.lengths.push(length as i32);
            message.outcomes.push(outcome.into());
            bytes += 2;
        }
        Ok(())
    }
}

impl Messages for Answers {
    fn write_next(&mut self, out: &mut Framer, job: &Job) -> Result<bool, Error> {
        let mut message = BatchLengthResponse::default();
        let gathered = self.gather(&mut message, job).map_err(|error| job.explain(error));
        if !message.lengths.is_empty() && !matches!(gathered, Err(Error::Halted)) {
            out.message(&message, job)?;
        }
        gathered.map(|()| !self.batch.is_finished())
    }

    fn is_heavy(&self) -> bool {
        true
    }

    fn memory(&self) -> usize {
        self.setup_memory + self.batch.ready_memory()
    }
}
