//! C's conversions between arithmetic types, in as few Go conversions as give the same value.

use super::literals::is_exact;
use super::{Form, GoTypes, Value};
use crate::ctypes::{FloatKind, IntRange, TypeId, TypeKind};
use crate::go::{self, Expr, Package};
use crate::ir::BinaryOp;
use crate::ir::constant::{Constant, fold_convert};
use crate::name::Name;
use crate::pointers::Ty;
use crate::{builtin, libc, name};

impl GoTypes<'_> {
    pub fn convert_to(&self, value: Value, to: TypeId) -> Value {
        self.convert(value, Ty::plain(to))
    }

    pub fn convert(&self, value: Value, to: Ty) -> Value {
        let (from_kind, to_kind) = (self.types.kind(value.ty.c), self.types.kind(to.c));
        let expr = match (self.types.is_pointer(value.ty.c), self.types.is_pointer(to.c)) {
            (true, true) => return self.convert_pointer(value, to),
            (false, true) => return self.pointer_from_integer(value, to),
            (true, false) if *to_kind == TypeKind::Bool => self.null_test(value).negated(),
            (true, false) => return self.pointer_to_integer(value, to.c),
            _ if from_kind == to_kind => return Value { ty: to, ..value },
            _ if self.is_arithmetic(value.ty.c) && self.is_arithmetic(to.c) => {
                return self
                    .convert_constant(&value, to.c)
                    .unwrap_or_else(|| self.convert_computed(value, to.c));
            }
            _ if self.same_type(value.ty, to) => value.expr,
            _ => libc!("Bitcast").instance(self.go_type(to)).call([self.typed(value).expr]),
        };
        Value::new(expr, to)
    }

    pub fn is_arithmetic(&self, ty: TypeId) -> bool {
        self.types.int_range(ty).is_some()
            || matches!(self.types.kind(ty), TypeKind::Float(_) | TypeKind::Complex(_))
    }

    pub fn is_bool(&self, ty: TypeId) -> bool {
        *self.types.kind(ty) == TypeKind::Bool
    }

    /// Whether every value of `from` is one of `to`.
    pub fn preserves(&self, from: TypeId, to: TypeId) -> bool {
        match (self.types.int_range(from), self.types.int_range(to)) {
            (Some(from), Some(to)) => from == to || from.bits < to.bits && (to.signed || !from.signed),
            _ => false,
        }
    }

    /// Keeps the constant's spelling where Go arrives at C's value by itself.
    fn convert_constant(&self, value: &Value, to: TypeId) -> Option<Value> {
        let old = value.constant?;
        let new = fold_convert(self.types, old, value.ty.c, to)?;
        let is_native = |ty| !self.is_wide(ty) && !self.is_bool(ty);
        let spelling_holds = value.form != Form::Computed
            && is_native(value.ty.c)
            && is_native(to)
            && match (old, new) {
                (Constant::Int(old), Constant::Int(new)) => {
                    self.go_value(old, value.ty.c) == self.go_value(new, to)
                }
                (Constant::Int(old), Constant::Float(new)) => {
                    self.go_value(old, value.ty.c) == old && is_exact(new) && new as i128 == old
                }
                (Constant::Float(old), Constant::Float(new)) if self.types.size_of(to) == Some(4) => {
                    let is_tie = old.to_bits() & ((1 << 29) - 1) == 1 << 28;
                    !is_tie && (old == 0.0 || (new as f32).is_normal())
                }
                (Constant::Float(_), Constant::Float(_)) => value.form != Form::UntypedFloat { exact: false },
                _ => false,
            };
        if !spelling_holds {
            return Some(self.literal(new, to));
        }
        let ty = Ty::plain(to);
        let needs_conversion = value.is_typed() && !self.same_type(value.ty, ty);
        let expr = if needs_conversion {
            match &value.expr {
                Expr::Convert(_, length) if matches!(**length, Expr::Call(..)) => (**length).clone(),
                other => other.clone(),
            }
            .convert(self.go_type(ty))
        } else {
            value.expr.clone()
        };
        Some(Value { expr, ty, constant: Some(new), form: value.form })
    }

    fn convert_computed(&self, value: Value, to: TypeId) -> Value {
        let from = value.ty.c;
        let real = |kind| {
            if kind == FloatKind::Float { TypeId::FLOAT } else { TypeId::DOUBLE }
        };
        let expr = match (self.types.kind(from), self.types.kind(to)) {
            (_, TypeKind::Bool) => {
                let zero = self.convert_to(self.literal(Constant::Int(0), TypeId::INT), from);
                return self.compare(BinaryOp::Ne, value, zero);
            }
            (TypeKind::Bool, _) => {
                return self.convert_to(Value::plain(libc!("BoolToInt").call([value.expr]), TypeId::INT), to);
            }
            (TypeKind::Complex(_), TypeKind::Complex(_)) => value.expr.convert(self.go_type(Ty::plain(to))),
            (&TypeKind::Complex(kind), _) => {
                return self.convert_to(Value::plain(builtin!("real").call([value.expr]), real(kind)), to);
            }
            (_, &TypeKind::Complex(kind)) => {
                let part = self.convert_to(value, real(kind));
                return self.make_complex(part, self.zero(Ty::plain(real(kind))), to);
            }
            _ if self.is_plain_char(from) && self.types.size_of(to) != Some(1) => {
                return self.convert_to(self.convert_computed(value, TypeId::SCHAR), to);
            }
            _ if self.same_type(value.ty, Ty::plain(to)) => value.expr,
            _ if self.is_wide(from) => return self.narrow_wide(value, to),
            _ if self.is_wide(to) => self.widen(value, to),
            // x86-64 converts to a narrow integer by way of a wide one, and Go need not.
            (TypeKind::Float(_), _) if self.types.int_range(to).is_some_and(|range| range.bits < 32) => {
                return self.convert_to(self.convert_to(value, TypeId::INT), to);
            }
            _ => self.unfenced(self.typed(value)).expr.converted_length(self.go_type(Ty::plain(to))),
        };
        let converted = Value::plain(expr, to);
        if self.preserves(from, to) { converted } else { self.wrap_bits(converted) }
    }

    pub fn make_complex(&self, real: Value, imaginary: Value, ty: TypeId) -> Value {
        // Go would fold constant parts exactly, and reject an overflow.
        let real = match (real.form, imaginary.form) {
            (Form::Computed | Form::Product, _) | (_, Form::Computed | Form::Product) => real.expr,
            _ => self.typed(real).expr,
        };
        Value::plain(builtin!("complex").call([real, imaginary.expr]), ty)
    }

    fn narrow_wide(&self, value: Value, to: TypeId) -> Value {
        let from_float = self.types.int_range(value.ty.c).is_none();
        let call = |value: Value, method, ty| Value::plain(value.expr.method(method, []), ty);
        let nearest = match (self.types.kind(to), self.types.int_range(to)) {
            (TypeKind::Float(FloatKind::Float), _) => call(value, name!("Float32"), TypeId::FLOAT),
            (TypeKind::Float(FloatKind::Double), _) => call(value, name!("Float64"), TypeId::DOUBLE),
            (_, None) => call(value, name!("Float80"), TypeId::LONG_DOUBLE),
            (_, Some(IntRange { bits: 65.., signed })) => match (from_float, signed) {
                (true, true) => call(value, name!("Int128"), TypeId::INT128),
                (true, false) => call(value, name!("Uint128"), TypeId::UINT128),
                (false, _) => {
                    Value::plain(value.expr.convert(self.go_type(Ty::plain(to))), self.program.bare(to))
                }
            },
            _ if !from_float => Value::plain(value.expr.select(name!("Lo")), TypeId::ULONG),
            (_, Some(IntRange { bits: 64, signed: false })) => call(value, name!("Uint64"), TypeId::ULONG),
            _ => call(value, name!("Int64"), TypeId::LONG),
        };
        self.convert_to(nearest, to)
    }

    fn widen(&self, value: Value, to: TypeId) -> Expr {
        let (source, carrier) = match self.types.int_range(value.ty.c) {
            Some(IntRange { signed: true, .. }) => ("Int", TypeId::LONG),
            Some(_) => ("Uint", TypeId::ULONG),
            None => ("Float", TypeId::DOUBLE),
        };
        let target = match self.types.int_range(to) {
            Some(IntRange { signed: true, .. }) => "Int128",
            Some(_) => "Uint128",
            None => "Float80",
        };
        let constructor = Name::new(&format!("{target}From{source}"));
        Expr::Imported(Package::cnum(), constructor).call([self.convert_to(value, carrier).expr])
    }

    /// Brings a `_BitInt`, which lies in a wider Go integer, back into its range.
    pub fn wrap_bits(&self, value: Value) -> Value {
        let TypeKind::BitInt { bits, .. } = *self.types.kind(value.ty.c) else {
            return value;
        };
        let size = self.types.size_of(value.ty.c).unwrap_or(1) as u32 * 8;
        self.truncate(value, bits.into(), size)
    }

    /// Keeps the low `width` of `size` bits, extended by the value's signedness.
    pub fn truncate(&self, value: Value, width: u32, size: u32) -> Value {
        let spare = || Expr::literal(size - width);
        let expr = if width == size {
            value.expr
        } else if self.is_wide(value.ty.c) {
            value.expr.method(name!("Shl"), [spare()]).method(name!("Shr"), [spare()])
        } else if self.types.int_range(value.ty.c).is_some_and(|range| range.signed) {
            value.expr.binary(go::BinaryOp::Shl, spare()).binary(go::BinaryOp::Shr, spare())
        } else {
            value.expr.binary(go::BinaryOp::And, Expr::literal(format!("{:#x}", (1u128 << width) - 1)))
        };
        Value::new(expr, value.ty)
    }

    /// Hides a constant from Go's compiler, which rejects some that C only leaves undefined.
    pub fn opaque(&self, value: Value) -> Value {
        Value::new(libc!("Opaque").call([self.typed(value.clone()).expr]), value.ty)
    }
}
