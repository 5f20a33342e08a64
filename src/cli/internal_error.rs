//! Turns a panic, on whichever thread, into a report.
//!
//! Unwinding carries only the message, so a hook files the place and the backtrace under it.

use std::any::Any;
use std::backtrace::{Backtrace, BacktraceStatus};
use std::collections::BTreeMap;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Mutex, PoisonError};

static DETAILS: Mutex<BTreeMap<String, String>> = Mutex::new(BTreeMap::new());

/// Stops panics from printing. From here on the whole program must run inside `catch`.
pub fn capture_panic_reports() {
    panic::set_hook(Box::new(|panic| {
        let mut details = panic
            .location()
            .map(|place| format!(" ({place})"))
            .unwrap_or_default();
        let backtrace = Backtrace::capture();
        if backtrace.status() == BacktraceStatus::Captured {
            details += &format!("\n{backtrace}");
        }
        let mut filed = DETAILS.lock().unwrap_or_else(PoisonError::into_inner);
        filed.insert(message(panic.payload()).into(), details);
    }));
}

pub fn catch<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    panic::catch_unwind(AssertUnwindSafe(work)).map_err(|payload| {
        let message = message(&*payload);
        let filed = DETAILS.lock().unwrap_or_else(PoisonError::into_inner);
        format!("{message}{}", filed.get(message).map_or("", String::as_str))
    })
}

fn message(payload: &(dyn Any + Send)) -> &str {
    let formatted = payload.downcast_ref::<String>().map(String::as_str);
    formatted
        .or(payload.downcast_ref::<&str>().copied())
        .unwrap_or("a panic")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_on_a_worker_becomes_its_message() {
        let result = catch(|| rayon::join(|| 1, || -> u8 { panic!("no node {}", 7) }));
        assert_eq!(result, Err("no node 7".into()));
    }
}
