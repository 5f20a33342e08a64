//! Turns a panic, on whichever thread, into a report.
//!
//! Unwinding carries only the message, so a hook files the backtrace and the places in Rust and in
//! the C under it.

use std::any::Any;
use std::backtrace::{Backtrace, BacktraceStatus};
use std::collections::BTreeMap;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Mutex, PoisonError};

use crate::source::{Diagnostic, Loc, Place, Whereabouts};

pub(super) struct Panic {
    report: String,
    place: Place,
}

impl Panic {
    pub fn diagnostic(&self) -> Diagnostic {
        let (loc, name) = self.place;
        let inside = name.map(|name| format!(" in `{name}`")).unwrap_or_default();
        Diagnostic::error(loc, format!("internal error{inside}: {}", self.report))
            .help("this is a bug in cxgo-rs; please report it with the C that causes it")
    }
}

static DETAILS: Mutex<BTreeMap<String, (String, Place)>> = Mutex::new(BTreeMap::new());

/// Stops panics from printing. From here on the whole program must run inside `catch`.
pub fn capture_panic_reports() {
    panic::set_hook(Box::new(|panic| {
        let mut details = panic.location().map(|place| format!(" ({place})")).unwrap_or_default();
        let backtrace = Backtrace::capture();
        if backtrace.status() == BacktraceStatus::Captured {
            details += &format!("\n{backtrace}");
        }
        let mut filed = DETAILS.lock().unwrap_or_else(PoisonError::into_inner);
        filed.insert(message(panic.payload()).into(), (details, Whereabouts::current()));
    }));
}

pub fn catch<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    catch_located(work).map_err(|panic| match panic.place {
        (_, Some(name)) => format!("{} in `{name}`", panic.report),
        _ => panic.report,
    })
}

pub(super) fn catch_located<T>(work: impl FnOnce() -> T) -> Result<T, Panic> {
    panic::catch_unwind(AssertUnwindSafe(work)).map_err(|payload| {
        let message = message(&*payload);
        let filed = DETAILS.lock().unwrap_or_else(PoisonError::into_inner);
        let (details, place) = filed.get(message).cloned().unwrap_or((String::new(), (Loc::NONE, None)));
        Panic { report: format!("{message}{details}"), place }
    })
}

fn message(payload: &(dyn Any + Send)) -> &str {
    let formatted = payload.downcast_ref::<String>().map(String::as_str);
    formatted.or(payload.downcast_ref::<&str>().copied()).unwrap_or("a panic")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_on_a_worker_becomes_its_message() {
        let result = catch(|| rayon::join(|| 1, || -> u8 { panic!("no node {}", 7) }));
        assert!(result.unwrap_err().starts_with("no node 7"));
    }

    #[test]
    fn the_report_names_the_file_and_the_function() {
        let sources = crate::source::Sources::default();
        let loc = sources.add_text("a.c", "int f(void);").unwrap().start;
        let default_hook = panic::take_hook();
        capture_panic_reports();
        let caught = catch_located(|| {
            let _whereabouts = Whereabouts::enter((loc, Some(crate::name!("f"))));
            panic!("no slot")
        });
        panic::set_hook(default_hook);
        let report = sources.render(&caught.err().unwrap().diagnostic(), false);
        assert!(report.starts_with("a.c:1:1: error: internal error in `f`: no slot (src/cli/"), "{report}");
    }
}
