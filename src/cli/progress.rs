//! A progress bar, which appears only on a terminal and only once the work has taken a while.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

use crate::front::Progress;

const PATIENCE: Duration = Duration::from_millis(700);
const TICK: Duration = Duration::from_millis(100);

pub(super) fn show<T>(steps: usize, first: &'static str, work: impl FnOnce(Progress) -> T) -> T {
    if !io::stderr().is_terminal() {
        return work(&|_| {});
    }
    let template = if steps > 1 { "{spinner} {bar:30} {msg} {elapsed}" } else { "{spinner} {msg} {elapsed}" };
    let bar = &ProgressBar::with_draw_target(Some(steps as u64), ProgressDrawTarget::hidden())
        .with_style(ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar()))
        .with_message(first)
        .with_finish(ProgressFinish::AndClear);
    thread::scope(|scope| {
        // Dropping the sender ends the thread, also when the work panics.
        let (_running, ended) = mpsc::channel::<()>();
        scope.spawn(move || {
            let goes_on = |wait| ended.recv_timeout(wait) == Err(RecvTimeoutError::Timeout);
            if goes_on(PATIENCE) {
                bar.set_draw_target(ProgressDrawTarget::stderr());
                while goes_on(TICK) {
                    bar.tick();
                }
            }
        });
        work(&|activity| {
            bar.set_message(activity);
            bar.inc(1);
        })
    })
}
