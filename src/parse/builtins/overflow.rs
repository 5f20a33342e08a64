//! `__builtin_add_overflow` and its kin, which all become `Intrinsic::Overflow`.

use crate::ctypes::{IntKind, TypeId, TypeKind};
use crate::ir::{BinaryOp, ExprId, Intrinsic};
use crate::parse::{Parsed, Parser};
use crate::preprocess::Token;

#[derive(Clone, Copy)]
pub(super) struct Overflow {
    op: BinaryOp,
    /// The operands' type, in the forms that are named after one.
    fixed: Option<IntKind>,
    /// The `_p` form: the third argument only lends its type.
    only_tests: bool,
}

impl Overflow {
    pub fn named(name: &str) -> Option<Overflow> {
        let (stem, tail) = name.split_once("_overflow")?;
        let (op, (sign, size)) = [("add", BinaryOp::Add), ("sub", BinaryOp::Sub), ("mul", BinaryOp::Mul)]
            .into_iter()
            .find_map(|(word, op)| Some((op, stem.split_once(word)?)))?;
        let fixed = match (sign, size, tail) {
            ("", "", "" | "_p") => None,
            ("s" | "u", "", "") => Some(IntKind::Int),
            ("s" | "u", "l", "") => Some(IntKind::Long),
            ("s" | "u", "ll", "") => Some(IntKind::LongLong),
            _ => return None,
        };
        let fixed = fixed.map(|kind| if sign == "u" { kind.to_unsigned() } else { kind });
        Some(Overflow { op, fixed, only_tests: tail == "_p" })
    }
}

impl Parser<'_> {
    pub(super) fn overflow_builtin(
        &mut self,
        builtin: Overflow,
        name: Token,
        arguments: &[ExprId],
    ) -> Parsed<ExprId> {
        let &[mut a, mut b, mut result] = arguments else {
            return self.wrong_arguments(name);
        };
        if let Some(kind) = builtin.fixed {
            let pointer = self.types.pointer_to(kind.type_id());
            a = self.convert_implicitly(a, kind.type_id())?;
            b = self.convert_implicitly(b, kind.type_id())?;
            result = self.convert_implicitly(result, pointer)?;
        }
        let result_ty = if builtin.only_tests {
            Some(self.type_of(result))
        } else {
            self.types.pointee(self.type_of(result))
        };
        let are_integers = [a, b].iter().all(|&id| self.types.is_integer(self.type_of(id)));
        let Some(mut range) = result_ty.and_then(|ty| self.types.int_range(ty)).filter(|_| are_integers)
        else {
            return self.wrong_arguments(name);
        };
        let mut prelude = Vec::new();
        if builtin.only_tests {
            range.bits = self.bit_width(result).map_or(range.bits, u32::from);
            if let Some(exact) = self.exact_result(builtin.op, a, b) {
                let overflows = range.wrap(exact) != exact || (exact < 0 && !range.signed);
                let answer = self.integer(overflows.into(), TypeId::BOOL, name.loc);
                return Ok(self.ignoring(&[result], answer));
            }
            self.keep_effects(result, &mut prelude);
            let kind = IntKind::holding(range.bits, range.signed);
            let ty = if kind.bits() == range.bits {
                kind.type_id()
            } else {
                self.types.plain(TypeKind::BitInt { bits: range.bits as u8, signed: range.signed })
            };
            let zero = self.zero(ty, name.loc);
            let unused = self.spill(zero, crate::name!("unused"), &mut prelude);
            result = self.address(unused);
        }
        let test = self.intrinsic(Intrinsic::Overflow(builtin.op), &[a, b, result], TypeId::BOOL, name.loc);
        Ok(self.after_prelude(prelude, test))
    }

    fn exact_result(&self, op: BinaryOp, a: ExprId, b: ExprId) -> Option<i128> {
        let value =
            |id| self.evaluate(id)?.as_int().filter(|_| self.types.size_of(self.type_of(id)) <= Some(8));
        match op {
            BinaryOp::Add => value(a)?.checked_add(value(b)?),
            BinaryOp::Sub => value(a)?.checked_sub(value(b)?),
            _ => value(a)?.checked_mul(value(b)?),
        }
    }
}
