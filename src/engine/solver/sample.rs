//! The question for some ladders at random.

use super::Solver;
use super::error::{QuestionError, QuestionErrorKind as Kind, at_least};
use super::input::Input;
use super::shape::Shape;
use crate::engine::ladders::{Answer, Sample};
use crate::engine::meter::Meter;
use crate::engine::shared_work::Host;

const MOST_LADDERS: u64 = 10_000;

impl<M: Meter + Host> Solver<'_, M> {
    /// Up to `limit` different ladders of `shape`, each as likely as any other, and an estimate of
    /// how many there are. The limit is from 0 to 10,000. One seed gives one sample.
    ///
    /// It needs no count, so it serves lengths that cannot be counted. It draws random walks, and
    /// where too few of those are ladders the error is [`TooRare`](Kind::TooRare).
    ///
    /// ```
    /// # use word_ladder::{Dictionary, Shape, Solver};
    /// let english = Dictionary::built_in("en").expect("it is built in");
    /// let sample = Solver::new(&english).sample("cold", "warm", Shape::Length(20), 3, 7)?;
    /// let sample = sample.found().expect("there are very many");
    /// assert!(sample.ladders.iter().map(Vec::len).eq([20; 3]));
    /// assert!(sample.estimated_count > 1e18 && sample.standard_error <= sample.estimated_count / 100.0);
    /// # Ok::<(), word_ladder::QuestionError>(())
    /// ```
    pub fn sample(
        &self,
        begin: &str,
        end: &str,
        shape: Shape,
        limit: i32,
        seed: i64,
    ) -> Result<Answer<Sample>, QuestionError> {
        let limit = at_least(Input::Limit, limit, 0)?;
        if limit > MOST_LADDERS {
            let cause = format!("is {limit}, and must be at most {MOST_LADDERS}");
            return Err(Kind::OutOfRange.of(Input::Limit, cause));
        }
        let shaped = self.narrow(begin, end, shape)?;
        Ok(shaped
            .and_then(|shaped| shaped.sample(limit as usize, seed, self.bounds, self.meter))?)
    }
}
