//! `CheckLadder`.

use super::request::{Request, given};
use crate::engine::{Fault, FaultReason};
use crate::proto::check_ladder_response::{self, fault::Reason};
use crate::proto::{CheckLadderRequest, CheckLadderResponse};
use crate::service::wire::Error;
use crate::service::wire::fields::check_ladder_request::WORDS;

pub(super) fn answer(
    request: &mut Request<CheckLadderRequest>,
) -> Result<CheckLadderResponse, Error> {
    let played = request.take_list(WORDS);
    let end = given(&request.end_word);
    let verdict = request.solver().check(played.iter(), end)?;
    Ok(CheckLadderResponse {
        valid: Some(verdict.faults.is_empty()),
        faults: verdict.faults.into_iter().map(message).collect(),
        complete: end.map(|_| verdict.complete),
        shortest_length: end.map(|_| verdict.shortest_length.unwrap_or(0) as i32),
        dictionary: request.pin(),
    })
}

fn message(fault: Fault) -> check_ladder_response::Fault {
    let reason = match fault.reason {
        FaultReason::NotOneLetterApart => Reason::NotOneLetterApart,
        FaultReason::NotListed | FaultReason::Excluded => Reason::NotListed,
        FaultReason::NotUphill => Reason::NotUphill,
    };
    check_ladder_response::Fault {
        index: fault.index as i32,
        reason: reason.into(),
        excluded: fault.reason == FaultReason::Excluded,
    }
}
