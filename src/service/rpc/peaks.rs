//! `Peaks`.

use super::reply::Stream;
use super::request::Request;
use crate::engine::{Meter, Peaks};
use crate::proto::PeaksRequest;
use crate::proto::peaks_response::Peak;
use crate::service::budget::{HEAVY_ITEM_BYTES, Job, Messages};
use crate::service::wire::fields::peaks_response::PEAKS;
use crate::service::wire::{Error, Framer, Head, write_message};

pub(super) fn answer(request: &mut Request<PeaksRequest>) -> Result<Stream<PeakStream>, Error> {
    let peaks = request.solver().peaks(request.limit, request.with_basins)?;
    Ok((Head { pin: request.pin(), outcome: None }, Some(PeakStream { peaks, next: 0 })))
}

pub(super) struct PeakStream {
    peaks: Peaks,
    next: usize,
}

impl Messages for PeakStream {
    fn write_next(&mut self, out: &mut Framer, job: &Job) -> Result<bool, Error> {
        if self.is_heavy() {
            // A plateau is one item, and each of its words is copied into a string of its own.
            job.spend(HEAVY_ITEM_BYTES)?;
            job.peak(8 * self.peaks.largest())?;
        }
        out.items(job, |out| {
            let Some(peak) = self.peaks.get(self.next) else { return Ok(false) };
            let message = Peak {
                words: peak.words.into_iter().map(Into::into).collect(),
                score: Some(peak.score),
                basin: peak.basin.map(|words| words as i64),
            };
            write_message(PEAKS, &message, out);
            self.next += 1;
            Ok(true)
        })?;
        Ok(self.next < self.peaks.len())
    }

    fn is_heavy(&self) -> bool {
        self.peaks.largest() >= HEAVY_ITEM_BYTES
    }

    fn memory(&self) -> usize {
        self.peaks.memory()
    }
}
