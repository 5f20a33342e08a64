//! Chooses the integers that are better off in C's type, though the user has asked for wider ones.
//!
//! Each place where a value meets another is an edge, which costs a conversion if only one of its ends is wide. What
//! cannot be wide, such as an array's element or an unsigned sum, is one end that stays narrow. What Go code can see is
//! one that stays wide. The cheapest choice for the rest is a minimum cut, and of those the one with the most wide ends.

use rustc_hash::FxHashMap;

use super::widths::{is_mixing_update, mixes};
use crate::analysis::cut::Costs;
use crate::analysis::formats;
use crate::ctypes::TypeId;
use crate::ir::{BinaryOp, Body, ExprId, ExprKind, Holder, Node, Program, StmtKind, SymbolId, UnaryOp};

const NARROW: usize = 0;
const WIDE: usize = 1;
/// The cost of a cut that must not be made.
const FIXED: u64 = 1 << 32;

struct Meetings<'a> {
    program: &'a Program,
    holders: &'a FxHashMap<Holder, usize>,
    costs: Costs,
}

pub fn keep_cheaper(program: &Program, new: &mut FxHashMap<Holder, TypeId>) {
    let holders = FxHashMap::from_iter(new.keys().copied().zip(WIDE + 1..));
    let mut meetings = Meetings { program, holders: &holders, costs: Costs::default() };
    for id in program.symbols.indices() {
        program.body(id).into_iter().for_each(|body| meetings.add_body(id, body));
    }
    let seen = holders.iter().filter(|(holder, _)| holder.is_named_by_go(program));
    seen.for_each(|(_, &node)| meetings.costs.add(node, WIDE, FIXED));
    let is_narrow = meetings.costs.cut(holders.len() + 2);
    new.retain(|holder, _| !is_narrow[holders[holder]]);
}

impl Meetings<'_> {
    /// An end is `None` if it fits any type, or needs a conversion in any case.
    fn meet(&mut self, first: Option<usize>, second: Option<usize>) {
        if let Some((a, b)) = first.zip(second) {
            self.costs.add_apart(a, b, 1);
        }
    }

    fn end_of(&self, holder: Holder) -> Option<usize> {
        Some(self.holders.get(&holder).copied().unwrap_or(NARROW))
    }

    fn add_body(&mut self, id: SymbolId, body: &Body) {
        let mut ends = vec![None; body.exprs.len()];
        for expr in body.expressions() {
            ends[expr.index()] = self.add_expr(id, body, expr, &|operand| ends[operand.index()]);
        }
        body.walk(&mut |node| match node {
            Node::Stmt(stmt) if let StmtKind::Declare(local, Some(value)) = stmt.kind => {
                self.meet(self.end_of(Holder::Local(id, local)), ends[value.index()])
            }
            Node::Stmt(stmt) if let StmtKind::Return(Some(value)) = stmt.kind => {
                self.meet(self.end_of(Holder::Symbol(id)), ends[value.index()])
            }
            _ => {}
        });
    }

    /// Returns the end that the value of `expr` has the type of.
    fn add_expr(
        &mut self,
        id: SymbolId,
        body: &Body,
        expr: ExprId,
        end: &dyn Fn(ExprId) -> Option<usize>,
    ) -> Option<usize> {
        use ExprKind::*;
        let (program, types) = (self.program, &self.program.types);
        let range = |expr: ExprId| types.int_range(body.exprs[expr].ty);
        let wraps = |op, operand| {
            range(operand).is_some_and(|range| {
                range.bits == 32
                    && (op == BinaryOp::Shl
                        || !range.signed && matches!(op, BinaryOp::Add | BinaryOp::Sub | BinaryOp::Mul))
            })
        };
        let own = match *body.kind(expr) {
            Int(..) => None,
            Named(_, value) => end(value),
            Binary(op, left, right) | Update { op, target: left, value: right, .. }
                if range(left).is_some() =>
            {
                let (left, right) = (end(left), end(right).filter(|_| !op.is_shift()));
                let joined = if is_mixing_update(body, expr) || wraps(op, expr) && !op.is_comparison() {
                    Some(NARROW)
                } else {
                    left.or(right)
                };
                [left, right].into_iter().for_each(|side| self.meet(side, joined));
                if op.is_comparison() { Some(NARROW) } else { joined }
            }
            Assign(target, value) if mixes(body, target, value) => {
                self.meet(end(target), Some(NARROW));
                self.meet(end(value), Some(NARROW));
                end(target)
            }
            Assign(left, right) | Conditional(_, left, right) => {
                self.meet(end(left), end(right));
                end(left).or(end(right))
            }
            // An index that is added to a cursor's has to be an `int`.
            Offset(_, _, amount) | Update { value: amount, .. } => {
                self.meet(end(amount), Some(WIDE));
                None
            }
            Unary(UnaryOp::Not, _) | Logical(..) => Some(NARROW),
            Difference(..) => Some(WIDE),
            Unary(_, operand) | Comma(_, operand) | Statements(_, Some(operand)) => end(operand),
            Convert(operand) if range(expr) == range(operand) => end(operand),
            Convert(operand) if matches!(body.kind(operand), Int(..) | Named(..)) => None,
            // What has to be cut to 32 bits is converted twice for a wide holder.
            Convert(operand)
                if range(operand).zip(range(expr)).is_some_and(|(from, to)| from.bits >= to.bits) =>
            {
                Some(NARROW)
            }
            Convert(operand) => end(operand).filter(|&end| end == WIDE),
            Call(_, ref args) => {
                let callee = program.callee(body, expr);
                let declared = callee
                    .and_then(|callee| types.signature(program.symbols[callee].ty))
                    .map_or(0, |own| own.params.len());
                let counted = if callee.is_some_and(|callee| formats::prints(program, callee)) {
                    declared
                } else {
                    args.len()
                };
                for (position, &arg) in args.iter().enumerate().take(counted) {
                    let param = callee.and_then(|callee| {
                        Some(Holder::Local(callee, *program.body(callee)?.params.get(position)?))
                    });
                    self.meet(end(arg), param.map_or(Some(NARROW), |param| self.end_of(param)));
                }
                callee.map_or(Some(NARROW), |callee| self.end_of(Holder::Symbol(callee)))
            }
            Aggregate(ref entries) => {
                for &(index, entry) in entries {
                    let member = types
                        .record_id(body.exprs[expr].ty)
                        .map(|record| Holder::Member(record, index as usize));
                    self.meet(end(entry), member.map_or(Some(NARROW), |member| self.end_of(member)));
                }
                None
            }
            _ => Holder::of(program, id, body, expr).map_or(Some(NARROW), |holder| self.end_of(holder)),
        };
        own.filter(|_| range(expr).is_some_and(|range| range.bits >= 32))
    }
}
