//! `Neighbors`.

use super::distances::message;
use super::request::{Request, given};
use crate::proto::{NeighborsRequest, NeighborsResponse};
use crate::service::wire::Error;

pub(super) fn answer(request: &mut Request<NeighborsRequest>) -> Result<NeighborsResponse, Error> {
    let hints = request.solver().hints(&request.word, given(&request.end_word))?;
    Ok(NeighborsResponse {
        neighbors: hints.iter().map(message).collect(),
        dictionary: request.pin(),
    })
}
