//! Turns the loose Go that lowering writes into Go that compiles and reads well.
//!
//! Control flow comes first, since it decides which locals are read and where they may be
//! declared; names come last, since they depend on the final scopes. Each pass is one file.

mod chains;
mod facts;
mod gotos;
mod headers;
mod hoist;
mod idioms;
mod indexes;
mod labels;
mod lists;
mod loops;
pub mod names;
mod outline;
mod redundant;
mod shadowing;
mod sink;
mod switches;
#[cfg(test)]
mod tests;
mod tidy;
mod unreachable;
mod unused;

use crate::ast::go::{Func, NoClosures};

pub use indexes::Proofs;

pub fn finish(func: &mut Func, proofs: impl FnOnce() -> Proofs) {
    let no_closures = NoClosures::prove(func);
    let has_closure = no_closures.is_none();
    indexes::replace_cursors(func, has_closure, proofs);
    switches::close(func);
    loops::simplify(func, has_closure);
    chains::flatten(func);
    gotos::legalize(func);
    unreachable::remove(func);
    redundant::remove(func);

    sink::declarations(func);
    idioms::shorten(func);
    unused::remove(func);
    hoist::declarations(func);

    tidy::blocks(&mut func.body);
    headers::fold(func, has_closure);
    tidy::blocks(&mut func.body);
    tidy::declarations(func);

    labels::choose(func);
    shadowing::rename(func);
}
