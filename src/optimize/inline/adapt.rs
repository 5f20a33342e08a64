//! Rewrites a callee's expressions for the caller, with arguments in place of parameters.
//!
//! An argument or a size may be a constant where the callee had a variable. Go refuses constants that overflow,
//! divide by zero or index outside an array, and computes constant floats exactly. So each new constant is folded as
//! it would be at run time, and the rewriting fails where that is not certain to compile and to mean the same.

use index_vec::IndexVec;

use crate::go::{BinaryOp, Expr, LocalId, Type, UnaryOp};
use crate::name::Name;
use crate::optimize::facts::{Constancy, Constant, View, builtin_call, is_measure, unsafe_call};
use crate::postproc::facts::take;
use crate::stack::deeper;

pub struct Adapter<'a> {
    /// The caller's.
    pub view: View<'a>,
    /// What stands for each of the callee's locals.
    pub bindings: &'a IndexVec<LocalId, Expr>,
    pub type_arguments: &'a [(Name, Type)],
}

impl Adapter<'_> {
    /// Returns whether it has become a constant.
    pub fn adapt(&self, expr: &mut Expr) -> Option<bool> {
        match expr {
            Expr::Local(local) => {
                *expr = self.bindings[*local].clone();
                return Some(self.view.constancy(expr) != Constancy::Variable);
            }
            Expr::Type(ty) | Expr::Convert(ty, _) | Expr::Composite(ty, _) => {
                ty.substitute(self.type_arguments)
            }
            Expr::Instance(_, types) => types.iter_mut().for_each(|ty| ty.substitute(self.type_arguments)),
            _ => {}
        }
        // In generic code, a size or a conversion to a type parameter is no constant.
        let is_suspect =
            !self.type_arguments.is_empty() && (is_measure(expr) || matches!(expr, Expr::Convert(..)));
        let mut has_constant = Some(false);
        expr.for_each_operand_mut(|operand| {
            has_constant = has_constant.and_then(|earlier| Some(deeper(|| self.adapt(operand))? || earlier));
        });
        if has_constant? || is_suspect {
            match self.view.constancy(expr) {
                Constancy::Known(Constant { value, ty }) => {
                    *expr = self.view.constant(value, &ty?);
                    return Some(true);
                }
                Constancy::Unknown => return None,
                Constancy::Variable => self.accepts_constants(expr).then_some(())?,
            }
        }
        simplify(self.view, expr);
        Some(false)
    }

    /// Whether Go compiles a node that is no constant, although some of its operands are.
    fn accepts_constants(&self, expr: &Expr) -> bool {
        let is_within = |operand: &Expr, accepts: &dyn Fn(i128) -> bool| match self.view.constancy(operand) {
            Constancy::Variable => true,
            Constancy::Known(constant) => accepts(constant.value),
            Constancy::Unknown => false,
        };
        let is_count = |value: i128| (0..=i32::MAX.into()).contains(&value);
        match expr {
            Expr::Binary(BinaryOp::Div | BinaryOp::Rem, _, divisor) => {
                is_within(divisor, &|value| value != 0)
            }
            Expr::Binary(BinaryOp::Shl | BinaryOp::Shr, _, count) => {
                is_within(count, &|value| (0..64).contains(&value))
            }
            Expr::Index(whole, index) => match self.view.underlying_type(whole) {
                Some(Type::Slice(_)) => is_within(index, &is_count),
                Some(Type::Array(length, _)) => {
                    is_within(index, &|value| (0..length.value.into()).contains(&value))
                }
                _ => is_within(index, &|_| false),
            },
            Expr::Slice(whole, low, high) => {
                matches!(self.view.underlying_type(whole), Some(Type::Slice(_)))
                    && low.is_some() != high.is_some()
                    && low.iter().chain(high).all(|bound| is_within(bound, &is_count))
            }
            _ => match unsafe_call(expr).or_else(|| builtin_call(expr)) {
                Some(("Add", [_, offset])) => is_within(offset, &|value| i32::try_from(value).is_ok()),
                Some(("Slice", [_, count])) => is_within(count, &is_count),
                Some((name, _)) => matches!(name, "StringData" | "min" | "max"),
                None => true,
            },
        }
    }
}

/// Shortens one node that is no constant, where its operands make it say something twice.
pub fn simplify(view: View, expr: &mut Expr) {
    let package = view.package;
    let is_address = |pointer: &Expr| match pointer {
        Expr::Unary(UnaryOp::Address, place) => !matches!(**place, Expr::Composite(..)),
        _ => false,
    };
    match expr {
        Expr::Unary(UnaryOp::Deref, pointer) if is_address(pointer) => *expr = take(pointer).dereference(),
        Expr::Unary(UnaryOp::Address, place) if matches!(**place, Expr::Unary(UnaryOp::Deref, _)) => {
            *expr = take(place).address()
        }
        Expr::Select(whole, _) if is_address(whole) => **whole = take(whole).dereference(),
        Expr::Convert(ty, operand) if view.constancy(operand) == Constancy::Variable => {
            let bits = |ty: &Type| package.integer(ty).map(|(bits, _)| bits);
            if let Expr::Convert(middle, inner) = &mut **operand
                && let Some(own) = view.type_of(inner)
                && match (bits(ty), bits(middle), bits(&own)) {
                    (Some(outer), Some(middle), Some(_)) => outer <= middle,
                    _ => own == Type::unsafe_pointer() && own == *ty && matches!(middle, Type::Pointer(_)),
                }
            {
                **operand = take(inner);
            }
            // A float's conversion keeps Go from fusing two operations.
            let is_exact =
                bits(ty).is_some() || matches!(ty, Type::Pointer(_)) || *ty == Type::unsafe_pointer();
            if is_exact && view.type_of(operand).is_some_and(|own| package.are_identical(&own, ty)) {
                *expr = take(operand);
            }
        }
        Expr::Binary(op @ (BinaryOp::Add | BinaryOp::Mul | BinaryOp::Div), left, right)
            if let Expr::Convert(ty, number) = &**right
                && number.is_signed_literal()
                && package.integer(ty).is_some()
                && view.type_of(left).is_some()
                && view.constancy(left) == Constancy::Variable =>
        {
            match number.is_literal(if *op == BinaryOp::Add { "0" } else { "1" }) {
                true => *expr = take(left),
                false => **right = (**number).clone(),
            }
        }
        _ => {}
    }
}
