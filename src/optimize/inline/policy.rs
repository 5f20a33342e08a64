//! Which calls are worth inlining. Nothing here bears on behaviour. Weights are roughly instructions.

use index_vec::{IndexVec, index_vec};

use super::expressions::returned_value;
use crate::go::{Expr, Func, walk_stmts};
use crate::optimize::facts::{Advice, Callee, FunctionId, Package, weight};

/// Conversions weigh nothing, so this bounds the size of a value and of a call too.
const MOST_NODES: usize = 100;
/// No more than its call.
const TINY: usize = 12;
/// With constants for arguments, a function this many times too heavy may still be light enough.
const MOST_SHRINKING: usize = 8;
/// A function may gain its own weight and this.
const LEAST_ROOM: usize = 1500;
/// A recursive caller would take this much more stack at each level.
const MOST_LOCAL_BYTES: u64 = 256;

pub enum Policy {
    /// Only what makes the caller no heavier.
    Tiny,
    /// With the number of times that the package names each function.
    Full(IndexVec<FunctionId, u32>),
}

#[derive(Clone, Copy)]
pub struct Site {
    pub in_loop: bool,
    pub room: usize,
}

/// How many functions may be open at once. Without room, a few light calls still go, and growth stays linear.
pub fn deepest(room: usize) -> usize {
    if room > 0 { 10 } else { 3 }
}

fn is_large(expr: &Expr) -> bool {
    let mut nodes = 0;
    expr.any(&mut |_| {
        nodes += 1;
        nodes > MOST_NODES
    })
}

impl Policy {
    pub fn full(package: &Package) -> Policy {
        let mut mentions = index_vec![0; package.functions.len()];
        for function in package.functions.iter().filter(|function| !function.is_runtime) {
            let mut count =
                |expr: &Expr| package.function_named(expr).into_iter().for_each(|id| mentions[id] += 1);
            walk_stmts(&function.func.body, &mut |stmt| {
                stmt.for_each_expr(&mut |root| root.walk(&mut count))
            });
        }
        Policy::Full(mentions)
    }

    pub fn moves_statements(&self) -> bool {
        matches!(self, Policy::Full(_))
    }

    /// How much weight a function may gain.
    pub fn room(&self, package: &Package, id: FunctionId) -> usize {
        LEAST_ROOM + package.summary(id).weight
    }

    pub fn substitutes(&self, package: &Package, id: FunctionId, call: &Expr) -> bool {
        let function = &package.functions[id];
        if is_large(call) {
            return false;
        }
        // As statements, a failed bounds check still leads to its own line of C.
        let mut is_checked = |part: &Expr| matches!(part, Expr::Index(..) | Expr::Slice(..));
        returned_value(&function.func).filter(|_| function.advice != Advice::OutOfLine).is_some_and(|value| {
            function.is_runtime && package.summary(id).weight <= 2 * TINY
                || package.summary(id).weight <= TINY && !is_large(value) && !value.any(&mut is_checked)
        })
    }

    pub fn may_graft(&self, package: &Package, id: FunctionId, site: Site, has_constants: bool) -> bool {
        let shrinking = if has_constants { MOST_SHRINKING } else { 1 };
        package.summary(id).weight <= self.limit(package, id, site) * shrinking
    }

    pub fn grafts(&self, package: &Package, callee: &Callee, site: Site, source: &Func) -> bool {
        let bulky = source.locals.iter().filter(|local| package.may_have_parts(&local.ty));
        let mut sizes = bulky.map(|local| package.layout(&callee.instance(&local.ty)).map(|(size, _)| size));
        let takes_address = || package.summary(callee.id).usage.iter().any(|usage| usage.is_exposed);
        weight(&source.body) <= self.limit(package, callee.id, site)
            && sizes.all(|size| size.is_some_and(|size| size <= MOST_LOCAL_BYTES))
            // Such a helper looks at its parameter's bytes, which only Go's compiler sees through.
            && !(package.functions[callee.id].is_runtime && takes_address())
    }

    /// The heaviest callee. Higher limits gain a little more, and cost build time.
    fn limit(&self, package: &Package, id: FunctionId, site: Site) -> usize {
        let (Policy::Full(mentions), function) = (self, &package.functions[id]) else { return 0 };
        let is_only_call = mentions.get(id) == Some(&1);
        let limit = match (function.advice, site.in_loop) {
            (Advice::OutOfLine, _) => 0,
            _ if function.is_runtime => 50,
            (Advice::AlwaysInline, _) => 400,
            (_, true) if is_only_call => 300,
            (Advice::Inline, true) => 150,
            (_, false) if is_only_call => 100,
            (Advice::None, true) => 80,
            (Advice::Inline, false) => 80,
            (Advice::None, false) => 40,
        };
        limit.min(site.room.max(2 * TINY))
    }
}
