//! The question that `AllLadders`, `Count`, `Sample`, `Solve` and `LadderGraph` share: which ladders.

use super::request::Request;
use crate::engine::{Meter, QuestionError, QuestionErrorKind, Shape, Solver};
use crate::proto;
use crate::service::budget::Job;
use crate::service::wire::Error;
use crate::service::wire::fields::{Decodable, shape::RUNGS};

/// A count may be expected to take this many steps for each byte of the memory budget: about a
/// minute of one core for each GiB. So one flag says how far shapes may go.
const COUNT_STEPS_PER_BYTE: u64 = 32;

impl<M: Decodable> Request<'_, M> {
    /// Lets `ask` put a question about the request's shape to a solver with the server's limits.
    pub(super) fn about_shape<T>(
        &mut self,
        ask: impl FnOnce(&M, Solver<Job>, Shape) -> Result<T, QuestionError>,
    ) -> Result<T, Error> {
        let rungs = self.take_list(RUNGS);
        self.job.hold(size_of::<&str>() * rungs.len())?;
        let rungs: Vec<&str> = rungs.iter().collect();
        let proto::Shape { extra_steps, length, no_shortcuts, .. } = *self.shape();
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
        let solver = (self.solver().no_shortcuts(no_shortcuts))
            .max_shape_bytes(budget / 8 * 3)
            .max_count_steps(COUNT_STEPS_PER_BYTE.saturating_mul(budget as u64));
        ask(self, solver, shape).map_err(|error| match error.kind() {
            QuestionErrorKind::TooMany => Error::TooManyToCount { cause: error, limit: budget },
            QuestionErrorKind::TooLarge => Error::too_large(error, "max-memory-bytes", budget),
            _ => error.into(),
        })
    }
}
