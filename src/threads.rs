//! The threads that a translation runs on.
//!
//! The passes recurse as deeply as the parser lets C nest, so they need large stacks. Starting and
//! waking a thread costs as much as translating a few pages of C, so small jobs get few threads.

use std::cell::Cell;
use std::num::NonZeroUsize;

use crate::project::Project;
use crate::source::{Diagnostic, Loc};

/// Only the pages in use cost memory.
const STACK_SIZE: usize = 256 << 20;
/// About 15 ms of work.
const BYTES_PER_THREAD: u64 = 192 << 10;
/// What a unit's headers are taken to add before it has been read.
const BYTES_PER_UNIT: u64 = 16 << 10;

type Outcome<T> = Result<T, Vec<Diagnostic>>;

thread_local! {
    /// The number of threads in our pool that this thread belongs to.
    static POOL_SIZE: Cell<usize> = const { Cell::new(0) };
}

/// Runs work on one unit, such as that of a `FrontEnd`.
pub fn on_deep_stack<T: Send>(work: impl FnOnce() -> Outcome<T> + Send) -> Outcome<T> {
    on_at_least(1, work)
}

/// Runs work that starts by reading the project's units.
pub fn for_reading<T: Send>(project: &Project, work: impl FnOnce() -> Outcome<T> + Send) -> Outcome<T> {
    let sizes = project.units.iter().map(|unit| unit.path.metadata().map_or(0, |file| file.len()));
    for_bytes(project, sizes.map(|size| size + BYTES_PER_UNIT).sum(), work)
}

/// Runs work on this many bytes of C.
pub fn for_bytes<T: Send>(
    project: &Project,
    bytes: u64,
    work: impl FnOnce() -> Outcome<T> + Send,
) -> Outcome<T> {
    let count = project.threads.map(NonZeroUsize::get).unwrap_or_else(|| match bytes / BYTES_PER_THREAD {
        0 => 1,
        more => std::thread::available_parallelism().map_or(1, |cores| cores.get().min(1 + more as usize)),
    });
    on_at_least(count, work)
}

fn on_at_least<T: Send>(count: usize, work: impl FnOnce() -> Outcome<T> + Send) -> Outcome<T> {
    if POOL_SIZE.get() >= count {
        return work();
    }
    // A stack overflow ends the process with no more than the thread's name.
    let name = std::thread::current().name().unwrap_or("cxgo-rs").to_owned();
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(count)
        .stack_size(STACK_SIZE)
        .thread_name(move |_| name.clone())
        .start_handler(move |_| POOL_SIZE.set(count));
    match pool.build() {
        Ok(pool) => pool.install(work),
        Err(error) => Err(vec![Diagnostic::error(Loc::NONE, format!("cannot start threads: {error}"))]),
    }
}
