//! The question that `AllLadders`, `Count`, `Solve` and `LadderGraph` share: which ladders.

use super::request::Request;
use crate::engine::{Answer, Ladders, Meter, QuestionErrorKind, Shape};
use crate::proto;
use crate::service::wire::Error;
use crate::service::wire::fields::{Decodable, shape::RUNGS};

impl<M: Decodable> Request<'_, M> {
    /// The ladders of the request's shape between the two `ends` of its message.
    pub(super) fn ladders(&mut self, ends: fn(&M) -> [&str; 2]) -> Result<Answer<Ladders>, Error> {
        let rungs = self.take_list(RUNGS);
        self.job.hold(size_of::<&str>() * rungs.len())?;
        let rungs: Vec<&str> = rungs.iter().collect();
        let proto::Shape { extra_steps, length, .. } = *self.shape();
        let shape = match (extra_steps, length, &rungs[..]) {
            (steps, 0, []) => Shape::ExtraSteps(steps),
            (0, length, []) => Shape::Length(length),
            (0, 0, rungs) => Shape::Rungs(rungs),
            _ => {
                let cause = "sets more than one of extra_steps, length and rungs; keep one";
                return Err(Error::invalid("shape", "TWO_SHAPES", cause));
            }
        };
        // Half of the budget's share for work. A shape that could take it all would mostly be
        // refused for other calls' memory, and its client would try again in vain.
        let limits = self.job.limits();
        let budget = limits.memory_for_shapes.unwrap_or(limits.max_memory_bytes);
        let ([begin, end], solver) = (ends(self), self.solver().max_shape_bytes(budget / 8 * 3));
        solver.shaped(begin, end, shape).map_err(|error| match error.kind() {
            QuestionErrorKind::TooLarge => Error::too_large(error, "max-memory-bytes", budget),
            _ => error.into(),
        })
    }
}
