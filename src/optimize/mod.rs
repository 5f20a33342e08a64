//! Changes for speed. `docs/performance.md` lists them.
//!
//! | When | Changes | Modules |
//! |---|---|---|
//! | Always | The program, before the pointer analysis | `dispatch`, `promotion` |
//! | Always | One Go function | `frames` |
//! | With `--optimize` | The whole Go package, in the order of `package` | The others, which ask `facts` |

mod captures;
pub mod dispatch;
mod facts;
pub mod frames;
mod inline;
mod loops;
pub mod package;
pub mod promotion;
mod prune;
mod registers;
mod specialise;

pub use facts::Advice;
