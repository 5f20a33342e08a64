//! The objects that hold a vector, as one function names them, for the proofs of its subscripts.

use rustc_hash::FxHashSet;

use super::Vector;
use super::statements::Function;
use super::survey::{holds, overwritten_type};
use crate::analysis::cfg::Step;
use crate::analysis::counted::Counts;
use crate::ir::{BinaryOp, ExprId, ExprKind};

/// Each is known by the first lvalue of its count.
pub struct Objects<'a> {
    function: Function<'a>,
    vector: Vector,
    places: Vec<ExprId>,
    /// The stores and calls that may lower any count.
    lowering: FxHashSet<ExprId>,
}

impl<'a> Objects<'a> {
    const MOST: usize = 16;

    pub fn new(vector: Vector, function: Function<'a>, shrinks: &dyn Fn(ExprId) -> bool) -> Objects<'a> {
        let (body, program) = (function.body, function.pointers.program());
        let mut objects = Objects { function, vector, places: Vec::new(), lowering: FxHashSet::default() };
        for expr in body.expressions() {
            let is_lowering = match *body.kind(expr) {
                _ if overwritten_type(function, expr)
                    .is_some_and(|whole| holds(&program.types, whole, vector.count)) =>
                {
                    true
                }
                ExprKind::Assign(target, _) => function.holder(target) == Some(vector.count),
                ExprKind::Update { op, target, .. } => {
                    op != BinaryOp::Add && function.holder(target) == Some(vector.count)
                }
                ExprKind::Call(..) => shrinks(expr),
                _ => false,
            };
            objects.lowering.extend(is_lowering.then_some(expr));
            if function.holder(expr) == Some(vector.count)
                && Self::is_steady(function, expr)
                && objects.find(expr).is_none()
                && objects.places.len() < Self::MOST
            {
                objects.places.push(expr);
            }
        }
        objects
    }

    /// Whether it is a variable, or a member that is found through variables and one local pointer.
    pub fn is_steady(function: Function, place: ExprId) -> bool {
        let types = &function.pointers.program().types;
        let mut root = place;
        while let ExprKind::Member(outer, _) = *function.body.kind(root) {
            root = outer;
        }
        match *function.body.kind(root) {
            ExprKind::Deref(pointer) => matches!(*function.body.kind(pointer), ExprKind::Local(local)
                if !function.pointers.proofs.is_addressed(function.symbol, local) && !types.is_volatile(function.body.locals[local].ty)),
            ref other => matches!(other, ExprKind::Local(_) | ExprKind::Symbol(_)),
        }
    }

    fn find(&self, place: ExprId) -> Option<usize> {
        self.places.iter().position(|&known| self.function.are_siblings(known, place))
    }
}

impl Counts for Objects<'_> {
    fn count(&self, place: ExprId) -> Option<usize> {
        (self.function.holder(place) == Some(self.vector.count)).then(|| self.find(place))?
    }

    fn count_for(&self, pointer: ExprId) -> Option<usize> {
        (self.function.holder(pointer) == Some(self.vector.buffer)).then(|| self.find(pointer))?
    }

    fn is_disturbed(&self, count: usize, step: Step) -> bool {
        let body = self.function.body;
        let set = match step {
            Step::Store(expr) | Step::Call(expr) if self.lowering.contains(&expr) => return true,
            // The call may come before the subscript.
            Step::Unordered => {
                return self.lowering.iter().any(|&expr| matches!(body.kind(expr), ExprKind::Call(..)));
            }
            Step::Declare(local, _) => local,
            Step::Store(store)
                if let ExprKind::Assign(target, _) | ExprKind::Update { target, .. } = *body.kind(store)
                    && let ExprKind::Local(local) = *body.kind(target)
                    && self.function.holder(target) != Some(self.vector.count) =>
            {
                local
            }
            _ => return false,
        };
        body.contains(self.places[count], |kind| matches!(*kind, ExprKind::Local(local) if local == set))
    }
}
