//! Whether `main` can come upon the null that ends its arguments.

use super::cfg::{ControlFlow, Step};
use super::counted::{self, Counts};
use super::locals::usages;
use crate::ir::{Body, ExprId, ExprKind, LocalId, Program};

struct Arguments<'a> {
    body: &'a Body,
    count: LocalId,
    list: LocalId,
}

impl Counts for Arguments<'_> {
    fn count(&self, place: ExprId) -> Option<usize> {
        matches!(*self.body.kind(place), ExprKind::Local(local) if local == self.count).then_some(0)
    }

    fn count_for(&self, pointer: ExprId) -> Option<usize> {
        matches!(*self.body.kind(pointer), ExprKind::Local(local) if local == self.list).then_some(0)
    }

    fn is_disturbed(&self, _: usize, _: Step) -> bool {
        false
    }
}

/// It cannot if `argv` is only used with subscripts below `argc`, and neither changes.
pub fn may_read_end(program: &Program, flow: &ControlFlow) -> bool {
    let Some(body) = program.main.and_then(|main| program.body(main)) else { return true };
    let [count, list, ..] = body.params[..] else { return true };
    let (usages, arguments) = (usages(&program.types, body), Arguments { body, count, list });
    let is_subscript =
        |expr| matches!(*body.kind(expr), ExprKind::Index(base, _) if arguments.count_for(base).is_some());
    let all = body.expressions();
    let is_passed_on =
        |&expr: &ExprId| matches!(*body.kind(expr), ExprKind::AddressOf(place) if is_subscript(place));
    [count, list].iter().any(|&param| usages[param].is_addressed || usages[param].definitions.len() > 1)
        || all.iter().filter(|&&expr| is_subscript(expr)).count() < usages[list].uses.len()
        || all.iter().any(is_passed_on)
        || program.uses.iter().flatten().any(|&used| Some(used) == program.main)
        || counted::prove(&program.types, &flow.graph(body), &arguments, &[0])
            .values()
            .any(|is_below| !is_below)
}
