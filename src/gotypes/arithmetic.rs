//! C's operators on arithmetic values.
//!
//! Go evaluates constant expressions exactly and rejects overflow, while C wraps and rounds at
//! each step. A constant expression keeps its spelling only where the two agree.

use super::literals::is_exact;
use super::{Form, GoTypes, Value};
use crate::ctypes::{TypeId, TypeKind};
use crate::go::{self, Expr, Package};
use crate::ir::constant::{Constant, fold_binary, fold_unary};
use crate::ir::{BinaryOp, UnaryOp};
use crate::name;
use crate::name::Name;
use crate::pointers::Ty;

pub fn go_operator(op: BinaryOp) -> go::BinaryOp {
    match op {
        BinaryOp::Add => go::BinaryOp::Add,
        BinaryOp::Sub => go::BinaryOp::Sub,
        BinaryOp::Mul => go::BinaryOp::Mul,
        BinaryOp::Div => go::BinaryOp::Div,
        BinaryOp::Rem => go::BinaryOp::Rem,
        BinaryOp::Shl => go::BinaryOp::Shl,
        BinaryOp::Shr => go::BinaryOp::Shr,
        BinaryOp::And => go::BinaryOp::And,
        BinaryOp::Or => go::BinaryOp::Or,
        BinaryOp::Xor => go::BinaryOp::Xor,
        BinaryOp::Eq => go::BinaryOp::Eq,
        BinaryOp::Ne => go::BinaryOp::Ne,
        BinaryOp::Lt => go::BinaryOp::Lt,
        BinaryOp::Le => go::BinaryOp::Le,
        BinaryOp::Gt => go::BinaryOp::Gt,
        BinaryOp::Ge => go::BinaryOp::Ge,
    }
}

fn is_power_of_two(value: &Value) -> bool {
    matches!(value.constant, Some(Constant::Float(x)) if x.is_normal() && x.to_bits() << 12 == 0)
}

/// The result of `op` without wrapping.
fn exactly(op: BinaryOp, left: i128, right: i128) -> Option<i128> {
    match op {
        BinaryOp::Add => left.checked_add(right),
        BinaryOp::Sub => left.checked_sub(right),
        BinaryOp::Mul => left.checked_mul(right),
        BinaryOp::Div => left.checked_div(right),
        BinaryOp::Rem => left.checked_rem(right),
        BinaryOp::Shl if (0..64).contains(&right) => left.checked_mul(1 << right),
        BinaryOp::Shr if (0..64).contains(&right) => Some(left >> right),
        BinaryOp::And => Some(left & right),
        BinaryOp::Or => Some(left | right),
        BinaryOp::Xor => Some(left ^ right),
        _ => None,
    }
}

impl GoTypes<'_> {
    pub fn unary(&self, op: UnaryOp, value: Value) -> Value {
        let negate = op == UnaryOp::Negate;
        let go_op = if negate { go::UnaryOp::Negate } else { go::UnaryOp::Complement };
        if let Some(result) = value.constant.and_then(|old| fold_unary(self.types, op, old, value.ty.c)) {
            let agrees = match (value.constant, result) {
                (Some(Constant::Int(old)), Constant::Int(new)) => {
                    new == if negate { old.wrapping_neg() } else { !old }
                }
                (_, result) => !result.is_zero(),
            };
            if agrees && value.form != Form::Computed {
                return Value { expr: value.expr.unary(go_op), constant: Some(result), ..value };
            }
            return self.literal(result, value.ty.c);
        }
        let expr = if self.is_wide(value.ty.c) {
            value.expr.method(if negate { name!("Neg") } else { name!("Not") }, [])
        } else if matches!(self.types.kind(value.ty.c), TypeKind::Complex(_))
            && !value.expr.any(&mut |e| matches!(e, Expr::Local(_)))
        {
            self.opaque(value.clone()).expr.unary(go_op)
        } else {
            value.expr.unary(go_op)
        };
        self.wrap_bits(Value::new(expr, value.ty))
    }

    pub fn not(&self, truth: Value) -> Value {
        match truth.int() {
            Some(value) => self.literal(Constant::Int(1 - value), TypeId::BOOL),
            None => Value::plain(truth.expr.negated(), TypeId::BOOL),
        }
    }

    /// Both operands have one type, except in a shift. Not for comparisons.
    pub fn arithmetic(&self, op: BinaryOp, left: Value, mut right: Value) -> Value {
        let ty = left.ty;
        if op.is_shift() {
            right = self.shift_count(right, ty.c);
        }
        // Such terms come from the arguments of macros.
        match op {
            _ if !self.types.is_integer(ty.c) => {}
            BinaryOp::Add | BinaryOp::Sub if right.expr.is_literal("0") => return left,
            BinaryOp::Add if left.expr.is_literal("0") => return Value { ty, ..right },
            _ => {}
        }
        let folded =
            left.constant.zip(right.constant).and_then(|(l, r)| fold_binary(self.types, op, l, r, ty.c));
        if let Some(result) = folded {
            return self.constant_arithmetic(op, left, right, result);
        }
        if self.is_wide(ty.c) {
            let method = Name::new(&format!("{op:?}"));
            return self.wrap_bits(Value::new(left.expr.method(method, [right.expr]), ty));
        }
        if matches!(op, BinaryOp::Div | BinaryOp::Rem) && right.int() == Some(0) {
            right = self.opaque(right);
        }
        match self.types.kind(ty.c) {
            TypeKind::Complex(_) if matches!(op, BinaryOp::Mul | BinaryOp::Div) => {
                let helper = if op == BinaryOp::Mul { name!("ComplexMul") } else { name!("ComplexDiv") };
                Value::new(Expr::Imported(Package::cnum(), helper).call([left.expr, right.expr]), ty)
            }
            TypeKind::Float(_) if matches!(op, BinaryOp::Mul | BinaryOp::Div) => {
                let rounds = op == BinaryOp::Mul && !is_power_of_two(&left) && !is_power_of_two(&right);
                let plain = |value: Value, safe| {
                    if safe { self.unfenced(value).expr } else { value.expr }
                };
                let keeps_fence = !rounds && (op == BinaryOp::Mul || is_power_of_two(&right));
                let result = plain(left, !keeps_fence).binary(go_operator(op), plain(right, !keeps_fence));
                // Go may fuse a product into a later sum unless a conversion rounds it first.
                if rounds {
                    Value { form: Form::Product, ..Value::new(result.convert(self.go_type(ty)), ty) }
                } else {
                    Value::new(result, ty)
                }
            }
            _ => {
                // An untyped left operand of a shift would take its type from the context.
                let left = if op.is_shift() { self.typed(left) } else { left };
                self.wrap_bits(Value::new(left.expr.binary(go_operator(op), right.expr), ty))
            }
        }
    }

    /// `value & ~mask`
    pub fn and_not(&self, value: Value, mask: Value) -> Value {
        let constant = value.int().zip(mask.int()).map(|(value, mask)| Constant::Int(value & !mask));
        let form = match constant {
            Some(constant) if self.is_plain_char(value.ty.c) => {
                return self.literal(constant, value.ty.c);
            }
            Some(_) if value.is_typed() || mask.is_typed() => Form::TypedConstant,
            Some(_) => Form::Untyped,
            None => Form::Computed,
        };
        Value { expr: value.expr.binary(go::BinaryOp::AndNot, mask.expr), ty: value.ty, constant, form }
    }

    /// A floating product without the conversion around it, for a place that cannot add to it.
    pub fn unfenced(&self, value: Value) -> Value {
        match value.expr {
            Expr::Convert(_, product) if value.form == Form::Product => Value::new(*product, value.ty),
            expr => Value { expr, ..value },
        }
    }

    fn constant_arithmetic(&self, op: BinaryOp, mut left: Value, right: Value, result: Constant) -> Value {
        let (ty, both_constant) = (left.ty, left.form != Form::Computed && right.form != Form::Computed);
        let typed = left.is_typed() || right.is_typed() && !op.is_shift();
        let mut form = if typed { Form::TypedConstant } else { Form::Untyped };
        match result {
            Constant::Int(value) if both_constant && !self.is_plain_char(ty.c) => {
                if left.int().zip(right.int()).and_then(|(l, r)| exactly(op, l, r)) != Some(value) {
                    return self.literal(result, ty.c);
                }
            }
            Constant::Float(value) if both_constant && (value as f32).is_normal() => {
                let is_rounded = |value: &Value| value.form == Form::UntypedFloat { exact: false };
                let scales = op == BinaryOp::Mul && is_power_of_two(&left) && !is_rounded(&left)
                    || matches!(op, BinaryOp::Mul | BinaryOp::Div)
                        && is_power_of_two(&right)
                        && !is_rounded(&right);
                let both_exact = !is_rounded(&left) && !is_rounded(&right);
                if !typed
                    && (both_exact || scales)
                    && (left.form != Form::Untyped || right.form != Form::Untyped)
                {
                    let unrounded = left
                        .constant
                        .zip(right.constant)
                        .and_then(|(l, r)| fold_binary(self.types, op, l, r, TypeId::DOUBLE));
                    form = Form::UntypedFloat {
                        exact: both_exact && is_exact(value) && unrounded == Some(result),
                    };
                } else if !typed {
                    // Go rounds typed constants at each step, as C does.
                    (left, form) = (self.typed(left), Form::TypedConstant);
                }
            }
            _ => return self.literal(result, ty.c),
        }
        Value { expr: left.expr.binary(go_operator(op), right.expr), ty, constant: Some(result), form }
    }

    /// x86-64 takes a count modulo the width, where Go shifts everything out or panics.
    fn shift_count(&self, count: Value, shifted: TypeId) -> Value {
        let width = i128::from(self.types.size_of(shifted).unwrap_or(4)) * 8;
        let needs_int = self.is_wide(shifted) || self.is_wide(count.ty.c) || self.is_bool(count.ty.c);
        let count = if needs_int { self.convert_to(count, TypeId::INT) } else { count };

        match count.int() {
            Some(value) if (0..width).contains(&value) => count,
            Some(value) => self.literal(Constant::Int(value & (width - 1)), TypeId::INT),

            _ => Value::new(count.expr.binary(go::BinaryOp::And, Expr::literal(width - 1)), count.ty),
        }
    }

    /// Both operands have one type.
    pub fn compare(&self, op: BinaryOp, left: Value, right: Value) -> Value {
        let ty = left.ty.c;
        let folded =
            left.constant.zip(right.constant).and_then(|(l, r)| fold_binary(self.types, op, l, r, ty));
        if let Some(result) = folded {
            return self.literal(result, TypeId::BOOL);
        }
        let is_equality = matches!(op, BinaryOp::Eq | BinaryOp::Ne);
        if !is_equality && (self.is_plain_char(ty) || self.is_bool(ty)) {
            let signed = if self.is_bool(ty) { TypeId::INT } else { TypeId::SCHAR };
            return self.compare(op, self.convert_to(left, signed), self.convert_to(right, signed));
        }
        let is_long_double = self.is_wide(ty) && self.types.int_range(ty).is_none();
        let expr = match op {
            BinaryOp::Eq | BinaryOp::Ne if is_long_double => {
                left.expr.method(name!("Eq"), [right.expr]).negated_if(op == BinaryOp::Ne)
            }
            BinaryOp::Eq | BinaryOp::Ne if self.is_bool(ty) && right.constant.is_some() => {
                left.expr.negated_if((op == BinaryOp::Eq) == (right.int() == Some(0)))
            }
            BinaryOp::Lt if self.is_wide(ty) => left.expr.method(name!("Less"), [right.expr]),
            BinaryOp::Le if self.is_wide(ty) => left.expr.method(name!("LessEq"), [right.expr]),
            BinaryOp::Gt if self.is_wide(ty) => left.expr.method(name!("Greater"), [right.expr]),
            BinaryOp::Ge if self.is_wide(ty) => left.expr.method(name!("GreaterEq"), [right.expr]),
            _ => self.unfenced(left).expr.binary(go_operator(op), self.unfenced(right).expr),
        };
        Value::new(expr, Ty::plain(TypeId::BOOL))
    }
}
