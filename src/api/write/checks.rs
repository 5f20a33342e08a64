//! The checks that a slice or string is as long as a call will take it to be.

use super::Writer;
use super::body::{Body, Var, guest, if_then, string_literal};
use crate::analysis::lengths::{Need, Polynomial};
use crate::api::conventions::counts_bytes;
use crate::api::plan::*;
use crate::builtin;
use crate::go::{BinaryOp, Expr, Stmt, StmtKind, Type, UnaryOp};

/// Gives the value of the integer parameter at a position, if the exported function has it.
type Numbers<'n> = &'n dyn Fn(usize) -> Option<Expr>;

fn len(list: Var) -> Expr {
    builtin!("len").call([list.expr()])
}

impl Writer<'_> {
    /// `params` has a variable for each C parameter.
    pub(super) fn check_lengths(&self, signature: &Signature, params: &[Var], body: &mut Body) {
        let number = |position: usize| match signature.counted_by(position) {
            Some(list) => Some(len(params[list])),
            None => signature.is_input(position).then(|| params[position].expr()),
        };
        for (position, param) in signature.params.iter().enumerate() {
            let (var, list) = (params[position], param.marshalling.value());
            let count = match list.length {
                Some(Length::Named(count) | Length::Folded(count)) if list.goes_in() => Some(count),
                _ => None,
            };
            let mut checks = Vec::new();
            if let Some(count) = count.filter(|&count| signature.counted_by(count) != Some(position)) {
                let source = params[signature.counted_by(count).unwrap_or(count)];
                checks.extend(number(count).map(|number| self.count_check(list, var, number, source)));
            }
            let size = self.program.types.size_of(self.element(list).c).unwrap_or(1).max(1).into();
            let is_checked = |need: &&Need| {
                count.is_some_and(|count| need.bytes == Polynomial::unknown(count as u32).scaled(size))
            };
            for need in list.needs.iter().filter(|need| !is_checked(need)) {
                checks.extend(need_check(list, var, need, size, &number));
            }
            self.add_checks(list, var, checks, body);
        }
    }

    /// If the library tests the pointer for null, a null one is not checked.
    pub(super) fn add_checks(
        &self,
        marshalling: &Marshalling,
        list: Var,
        checks: Vec<Stmt>,
        body: &mut Body,
    ) {
        if checks.is_empty() || !self.pointers.is_tested_for_null(marshalling.c_side) {
            return body.stmts.extend(checks);
        }
        let slice = if matches!(marshalling.shape, Shape::Text) {
            guest("Bytes", [list.expr()])
        } else {
            list.expr()
        };
        body.push(if_then(slice.binary(BinaryOp::Ne, builtin!("nil")), checks));
    }

    /// Checks that `list` holds `count`. The name of `source`, which that comes from, may say that it counts bytes.
    pub(super) fn count_check(&self, marshalling: &Marshalling, list: Var, count: Expr, source: Var) -> Stmt {
        let in_bytes = self.program.types.size_of(self.element(marshalling).c) > Some(1)
            && (marshalling.counts_bytes || counts_bytes(source.name.as_str()))
            && matches!(marshalling.shape, Shape::Slice(None));
        let room = if in_bytes { guest("ByteLength", [list.expr()]) } else { room(marshalling, list) };
        let holds = if marshalling.is_written { "HasRoom" } else { "Holds" };
        let check = StmtKind::Expr(guest(holds, [string_literal(list.name), room, count])).into();
        if marshalling.stops_at_nul {
            if_then(guest("HasNUL", [list.expr()]).negated(), vec![check])
        } else {
            check
        }
    }
}

/// The number of elements that the library may use, with the NUL or null that the API adds.
fn room(marshalling: &Marshalling, list: Var) -> Expr {
    let is_terminated = matches!(marshalling.shape, Shape::Text) && !marshalling.is_confined
        || matches!(marshalling.shape, Shape::Slice(Some(_))) && marshalling.length.is_none();
    if is_terminated { len(list).binary(BinaryOp::Add, Expr::literal(1)) } else { len(list) }
}

/// Checks that `list`, whose elements have `size` bytes, holds what the analysis has shown a call to use.
fn need_check(
    marshalling: &Marshalling,
    list: Var,
    need: &Need,
    size: i128,
    number: Numbers,
) -> Option<Stmt> {
    let (room, count) = match need.bytes.divided(size) {
        Some(elements) => (room(marshalling, list), elements),
        None if matches!(marshalling.shape, Shape::Slice(None)) => {
            (guest("ByteLength", [list.expr()]), need.bytes.clone())
        }
        None => return None,
    };
    // Any text has its NUL.
    if matches!(marshalling.shape, Shape::Text) && count.as_constant() == Some(1) {
        return None;
    }
    let check =
        StmtKind::Expr(guest("Needs", [string_literal(list.name), room, formula(&count, number)?])).into();
    let holds = |condition| Some(formula(condition, number)?.binary(BinaryOp::Ge, Expr::literal(0)));
    let conditions: Vec<Expr> = need.conditions.iter().map(holds).collect::<Option<_>>()?;
    Some(match conditions.into_iter().reduce(|all, next| all.binary(BinaryOp::LogicalAnd, next)) {
        Some(condition) => if_then(condition, vec![check]),
        None => check,
    })
}

/// In floating point, which cannot overflow. The constant term comes last.
fn formula(polynomial: &Polynomial, number: Numbers) -> Option<Expr> {
    let (constant, variable): (Vec<_>, Vec<_>) =
        polynomial.terms().partition(|(unknowns, _)| unknowns.is_empty());
    let mut sum: Option<Expr> = None;
    for (unknowns, coefficient) in variable.into_iter().chain(constant) {
        let factor = |&unknown: &u32| Some(number(unknown as usize)?.convert(Type::float64()));
        let mut factors: Vec<Expr> = unknowns.iter().map(factor).collect::<Option<_>>()?;
        if coefficient.abs() != 1 || factors.is_empty() {
            factors.insert(0, Expr::literal(coefficient.abs()));
        }
        if sum.is_none() && coefficient < 0 {
            factors[0] = factors[0].clone().unary(UnaryOp::Negate);
        }
        let term = factors.into_iter().reduce(|product, factor| product.binary(BinaryOp::Mul, factor))?;
        sum = Some(match sum {
            Some(sum) => sum.binary(if coefficient < 0 { BinaryOp::Sub } else { BinaryOp::Add }, term),
            None => term,
        });
    }
    sum.or(Some(Expr::literal(0)))
}
