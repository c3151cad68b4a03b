//! A progress bar for long output, on standard error if that is a terminal.

use std::io::{IsTerminal, stderr, stdout};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

/// A bar is made after this long, and shown after as long again. Shorter output needs none.
const PATIENCE: Duration = Duration::from_millis(250);
const WITH_TOTAL: &str = "{wide_bar} {human_pos} of {human_len} {msg}, {eta} left";
const WITHOUT_TOTAL: &str = "{spinner} {human_pos} {msg} in {elapsed}";

pub(super) struct Progress {
    unit: &'static str,
    done: u64,
    /// When the bar is to be made, if it is yet to.
    due: Option<Instant>,
    bar: Option<ProgressBar>,
    shares_terminal: bool,
}

impl Progress {
    pub(super) fn new(unit: &'static str, is_wanted: bool) -> Self {
        Self {
            unit,
            done: 0,
            due: (is_wanted && stderr().is_terminal()).then(|| Instant::now() + PATIENCE),
            bar: None,
            shares_terminal: stdout().is_terminal(),
        }
    }

    /// Runs `print` on `items` more results. `total` is asked at most once, and only for a bar.
    pub(super) async fn advance<T>(
        &mut self,
        items: usize,
        total: impl AsyncFnOnce() -> Option<u64>,
        print: impl FnOnce() -> T,
    ) -> T {
        self.done += items as u64;
        if self.due.take_if(|due| Instant::now() >= *due).is_some() {
            let (bar, template) = match total().await {
                Some(total) => (ProgressBar::new(total), WITH_TOTAL),
                None => (ProgressBar::new_spinner(), WITHOUT_TOTAL),
            };
            let style = ProgressStyle::with_template(template).expect("the templates are valid");
            // Kept hidden while it learns a rate, or it would open with "0s left".
            bar.set_draw_target(ProgressDrawTarget::hidden());
            bar.set_position(self.done);
            bar.reset_eta();
            let bar = bar.with_style(style).with_message(self.unit);
            self.bar = Some(bar.with_finish(ProgressFinish::AndClear));
        }
        let Some(bar) = &self.bar else {
            return print();
        };
        if bar.is_hidden() && bar.elapsed() >= PATIENCE {
            bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        bar.set_position(self.done);
        if self.shares_terminal { bar.suspend(print) } else { print() }
    }
}
