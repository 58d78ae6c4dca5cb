//! A progress bar that appears only when a run turns out to be long.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

const PATIENCE: Duration = Duration::from_millis(500);

pub struct Progress {
    bar: Option<ProgressBar>,
    started: Instant,
    /// The bar is wanted, but not yet on the screen.
    waiting: AtomicBool,
}

impl Progress {
    pub fn new(is_wanted: bool) -> Self {
        let style = ProgressStyle::with_template("{msg} {wide_bar} {percent:>3}%").expect("the template is valid");
        let bar = is_wanted.then(|| ProgressBar::hidden().with_style(style));
        Self { bar, started: Instant::now(), waiting: AtomicBool::new(false) }
    }

    pub fn begin(&self, stage: &'static str, length: u64, may_show: bool) {
        if let Some(bar) = &self.bar {
            bar.reset();
            bar.set_length(length);
            bar.set_message(stage);
            self.waiting.store(may_show, Ordering::Relaxed);
        }
    }

    pub fn advance(&self, amount: u64) {
        if let Some(bar) = &self.bar {
            bar.inc(amount);
            if self.started.elapsed() > PATIENCE && self.waiting.swap(false, Ordering::Relaxed) {
                bar.set_draw_target(ProgressDrawTarget::stderr());
            }
        }
    }

    /// Takes the bar off the screen while `print` runs.
    pub fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        match &self.bar {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }

    pub fn clear(&self) {
        if let Some(bar) = &self.bar {
            bar.finish_and_clear();
            bar.set_draw_target(ProgressDrawTarget::hidden());
        }
    }
}
