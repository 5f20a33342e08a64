//! What can be read off the shape of a node.

use super::{Body, ExprId, ExprKind, LocalId, Node, Program, Stmt, StmtKind, SymbolId, Variable};
use crate::ctypes::Types;
use crate::ir::constant::evaluate;

impl ExprKind {
    /// Whether the node itself may write memory or jump.
    pub fn has_effect(&self) -> bool {
        use ExprKind::*;
        matches!(
            self,
            Assign(..) | Update { .. } | Call(..) | Statements(..) | Intrinsic(..) | CompoundLiteral(..)
        )
    }
}

impl Body {
    /// The outermost record that starts with the member `place`.
    pub fn whole_at_same_address(&self, types: &Types, place: ExprId) -> Option<ExprId> {
        let outer = |&place: &ExprId| {
            let ExprKind::Member(outer, index) = *self.kind(place) else { return None };
            let record = &types.records[types.record_id(self.exprs[outer].ty)?];
            (record.fields[index as usize].offset == 0).then_some(outer)
        };
        std::iter::successors(outer(&place), outer).last()
    }

    /// The offset in a hand-written `offsetof`, if `place` is a member behind a null pointer.
    pub fn offset_from_null(&self, types: &Types, place: ExprId) -> Option<u64> {
        match *self.kind(place) {
            ExprKind::Member(outer, index) => {
                let record = &types.records[types.record_id(self.exprs[outer].ty)?];
                Some(self.offset_from_null(types, outer)? + record.fields[index as usize].offset)
            }
            ExprKind::Deref(pointer) => matches!(self.kind(pointer), ExprKind::Null).then_some(0),
            _ => None,
        }
    }

    pub fn is_lvalue(&self, mut expr: ExprId) -> bool {
        use ExprKind::*;
        loop {
            match *self.kind(expr) {
                Member(whole, _) | ComplexPart(_, whole) => expr = whole,
                Local(_) | Symbol(_) | Deref(_) | Index(..) | CompoundLiteral(..) | String(_)
                | Unsupported(_) => return true,
                _ => return false,
            }
        }
    }

    /// The operand of `expr` that is an lvalue and is not read.
    pub fn located_operand(&self, types: &Types, expr: ExprId) -> Option<ExprId> {
        use ExprKind::*;
        match *self.kind(expr) {
            Member(place, _) | ComplexPart(_, place) | AddressOf(place) | Decay(place) | Assign(place, _) => {
                Some(place)
            }
            Index(base, _) if !types.is_pointer(self.exprs[base].ty) => Some(base),
            _ => None,
        }
    }

    /// The variable, or the target of a pointer, that an lvalue is or is part of.
    pub fn root(&self, types: &Types, mut place: ExprId) -> ExprId {
        loop {
            place = match *self.kind(place) {
                ExprKind::Member(outer, _) | ExprKind::ComplexPart(_, outer) => outer,
                ExprKind::Index(base, _) if !types.is_pointer(self.exprs[base].ty) => base,
                _ => return place,
            }
        }
    }

    pub fn root_variable(&self, types: &Types, place: ExprId) -> Option<Variable> {
        match *self.kind(self.root(types, place)) {
            ExprKind::Local(local) => Some(Variable::Local(local)),
            ExprKind::Symbol(id) => Some(Variable::Symbol(id)),
            _ => None,
        }
    }

    pub fn root_local(&self, types: &Types, place: ExprId) -> Option<LocalId> {
        match self.root_variable(types, place)? {
            Variable::Local(local) => Some(local),
            Variable::Symbol(_) => None,
        }
    }
}

impl Stmt {
    /// The statements in braces, or in a `do { } while (0)` that no `break` or `continue` may leave.
    pub fn as_block(&self, types: &Types, body: &Body) -> Option<&[Stmt]> {
        match self.kind {
            StmtKind::Block(ref inner) => Some(inner),
            StmtKind::DoWhile(ref inner, condition) if evaluate(types, body, condition)?.is_zero() => {
                let mut leaves = false;
                body.walk_list(inner, &mut |node| {
                    leaves |=
                        matches!(node, Node::Stmt(Stmt { kind: StmtKind::Break | StmtKind::Continue, .. }));
                });
                (!leaves).then_some(inner)
            }
            _ => None,
        }
    }
}

/// The function that a call names.
pub fn called(program: &Program, body: &Body, callee: ExprId) -> Option<SymbolId> {
    match *body.kind(callee) {
        ExprKind::Symbol(id) if program.is_function(id) => Some(id),
        _ => None,
    }
}

/// The pointer inside any pointer casts. Code that takes an address as it is needs none of them.
pub fn uncast(types: &Types, body: &Body, mut expr: ExprId) -> ExprId {
    let is_data = |expr: ExprId| {
        types.pointee(body.exprs[expr].ty).is_some_and(|target| types.signature(target).is_none())
    };
    while let ExprKind::Convert(operand) = *body.kind(expr) {
        if !is_data(expr) || !is_data(operand) {
            break;
        }
        expr = operand;
    }
    expr
}
