//! The two shapes of handler, and what the service gets from either.

use super::request::{Input, Request};
use crate::service::budget::{Chunk, Job, Messages, Source};
use crate::service::wire::fields::Decodable;
use crate::service::wire::{Error, Framer, Head};

pub(crate) struct Reply {
    pub(crate) head: Head,
    pub(crate) first: Chunk,
    pub(crate) rest: Option<Source>,
}

/// What a streaming handler gives: the response's headers, and its messages if it has any.
pub(super) type Stream<S> = (Head, Option<S>);

pub(super) fn unary<M: Decodable, R: prost::Message>(
    input: Input,
    job: &Job,
    handler: fn(&mut Request<M>) -> Result<R, Error>,
) -> Result<Reply, Error> {
    let mut framer = Framer::new(input.encoding);
    framer.message(&Request::handle(input, job, handler)?, job)?;
    Ok(Reply { head: Head::default(), first: Chunk::last(framer.take()), rest: None })
}

pub(super) fn streaming<M: Decodable, S: Messages>(
    input: Input,
    job: &Job,
    handler: fn(&mut Request<M>) -> Result<Stream<S>, Error>,
) -> Result<Reply, Error> {
    let (head, messages) = Request::handle(input, job, handler)?;
    let mut rest = messages.map(|messages| Source::new(messages, input.encoding));
    let first = match &mut rest {
        Some(source) => source.first_chunk(job)?,
        None => Chunk::last(Vec::new()),
    };
    Ok(Reply { head, first, rest })
}
