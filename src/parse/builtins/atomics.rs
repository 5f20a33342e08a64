//! `__atomic_*` and `__sync_*`, in terms of five sequentially consistent intrinsics.

use crate::ctypes::{TypeId, TypeKind};
use crate::ir::{AtomicOp, BinaryOp, ExprId, Intrinsic, Stmt, StmtKind, UnaryOp};
use crate::name;
use crate::parse::frame::statement;
use crate::parse::{Parsed, Parser};
use crate::preprocess::Token;
use crate::source::Loc;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Atomic {
    Load,
    Store,
    Exchange,
    CompareExchange,
    /// The generic forms of those four, which pass every value by its address.
    LoadInto,
    StoreFrom,
    ExchangeThrough,
    CompareExchangeFrom,
    /// The `__sync` forms of compare-and-swap, which give a truth value or the old value.
    SwapTest,
    SwapValue,
    FetchOld(AtomicOp),
    FetchNew(AtomicOp),
    TestAndSet,
    Clear,
    Release,
    LockFree,
}

impl Atomic {
    pub fn named(name: &str) -> Option<Atomic> {
        use Atomic::*;
        let operation = name.strip_prefix("__atomic_").or(name.strip_prefix("__sync_"))?;
        let (operation, by_value) = match operation.rsplit_once('_') {
            Some((stem, "n" | "1" | "2" | "4" | "8" | "16")) => (stem, true),
            _ => (operation, false),
        };
        Some(match (operation, by_value) {
            ("load", true) => Load,
            ("load", false) => LoadInto,
            ("store", true) => Store,
            ("store", false) => StoreFrom,
            ("exchange", true) | ("lock_test_and_set", _) => Exchange,
            ("exchange", false) => ExchangeThrough,
            ("compare_exchange", true) => CompareExchange,
            ("compare_exchange", false) => CompareExchangeFrom,
            ("bool_compare_and_swap", _) => SwapTest,
            ("val_compare_and_swap", _) => SwapValue,
            ("test_and_set", _) => TestAndSet,
            ("clear", _) => Clear,
            ("lock_release", _) => Release,
            ("always_lock_free" | "is_lock_free", _) => LockFree,
            _ => match operation.strip_prefix("fetch_and_").or(operation.strip_prefix("fetch_")) {
                Some(op) => FetchOld(op_named(op)?),
                None => FetchNew(op_named(
                    operation.strip_suffix("_and_fetch").or(operation.strip_suffix("_fetch"))?,
                )?),
            },
        })
    }

    /// How many arguments follow the pointer, before the memory orders.
    fn operand_count(self) -> usize {
        use Atomic::*;
        match self {
            Load | TestAndSet | Clear | Release | LockFree => 0,
            Store | Exchange | LoadInto | StoreFrom | FetchOld(_) | FetchNew(_) => 1,
            CompareExchange | ExchangeThrough | CompareExchangeFrom | SwapTest | SwapValue => 2,
        }
    }
}

fn op_named(name: &str) -> Option<AtomicOp> {
    Some(match name {
        "add" => AtomicOp::Add,
        "sub" => AtomicOp::Sub,
        "and" => AtomicOp::And,
        "or" => AtomicOp::Or,
        "xor" => AtomicOp::Xor,
        "nand" => AtomicOp::Nand,
        _ => return None,
    })
}

/// The object that is operated on.
#[derive(Clone, Copy)]
struct Target {
    pointer: ExprId,
    ty: TypeId,
    loc: Loc,
}

impl Parser<'_> {
    pub(super) fn atomic_builtin(
        &mut self,
        builtin: Atomic,
        name: Token,
        arguments: &[ExprId],
    ) -> Parsed<ExprId> {
        let loc = name.loc;
        let Some((&[pointer, ref operands @ ..], orders)) =
            arguments.split_at_checked(1 + builtin.operand_count())
        else {
            return self.wrong_arguments(name);
        };
        if builtin == Atomic::LockFree {
            let size = self.evaluate(pointer).and_then(|size| size.as_int());
            return Ok(self.integer(matches!(size, Some(1 | 2 | 4 | 8)).into(), TypeId::BOOL, loc));
        }
        let Some(ty) = self.types.pointee(self.type_of(pointer)) else {
            return self.wrong_arguments(name);
        };
        let mut target = Target { pointer, ty: self.types.unqualified(ty), loc };
        let is_byte = self.types.is_integer(ty) && self.types.size_of(ty) == Some(1);
        if matches!(builtin, Atomic::TestAndSet | Atomic::Clear) && !is_byte {
            target = self.reinterpreted(target, TypeId::UCHAR);
        } else if !self.types.is_complete(ty) || self.types.is_array(ty) {
            return self.wrong_arguments(name);
        }
        let mut prelude = Vec::new();
        orders.iter().rev().for_each(|&order| self.keep_effects(order, &mut prelude));
        // As in a call, the last argument goes first. The operation may use them in any order.
        let mut operands = operands.to_vec();
        for position in (0..operands.len()).rev() {
            let has_rival =
                operands[..position].iter().chain([&pointer]).any(|&other| self.has_effects(other));
            if has_rival && self.evaluate(operands[position]).is_none()
                || position > 0 && self.has_effects(operands[position])
            {
                operands[position] = self.spill(operands[position], name!("operand"), &mut prelude);
            }
        }
        let result = self.atomic_operation(builtin, target, &operands, &mut prelude)?;
        Ok(self.after_prelude(prelude, result))
    }

    fn reinterpreted(&mut self, target: Target, ty: TypeId) -> Target {
        let pointer = self.types.pointer_to(ty);
        Target { pointer: self.convert_scalar(target.pointer, pointer), ty, ..target }
    }

    /// The object that a generic form's argument points to.
    fn object_at(&mut self, pointer: ExprId, like: Target) -> Parsed<ExprId> {
        let pointer_ty = self.types.pointer_to(like.ty);
        let pointer = self.convert_implicitly(pointer, pointer_ty)?;
        self.dereference(pointer, like.loc)
    }

    fn atomic_operation(
        &mut self,
        builtin: Atomic,
        target: Target,
        operands: &[ExprId],
        prelude: &mut Vec<Stmt>,
    ) -> Parsed<ExprId> {
        use Atomic::*;
        let Target { pointer, ty, loc } = target;
        let mut as_if = |parser: &mut Self, builtin, operands: &[ExprId]| {
            parser.atomic_operation(builtin, target, operands, prelude)
        };
        Ok(match builtin {
            Load | LockFree => self.intrinsic(Intrinsic::AtomicLoad, &[pointer], ty, loc),
            Store | Exchange => {
                let value = self.convert_implicitly(operands[0], ty)?;
                let (intrinsic, ty) = if builtin == Store {
                    (Intrinsic::AtomicStore, TypeId::VOID)
                } else {
                    (Intrinsic::AtomicExchange, ty)
                };
                self.intrinsic(intrinsic, &[pointer, value], ty, loc)
            }
            CompareExchange => {
                let expected = self.object_at(operands[0], target)?;
                let operands = [pointer, self.address(expected), self.convert_implicitly(operands[1], ty)?];
                self.intrinsic(Intrinsic::AtomicCompareExchange, &operands, TypeId::BOOL, loc)
            }
            StoreFrom => {
                let value = self.object_at(operands[0], target)?;
                as_if(self, Store, &[value])?
            }
            CompareExchangeFrom => {
                let desired = self.object_at(operands[1], target)?;
                as_if(self, CompareExchange, &[operands[0], desired])?
            }
            LoadInto | ExchangeThrough => {
                let old = if builtin == LoadInto {
                    as_if(self, Load, &[])?
                } else {
                    let value = self.object_at(operands[0], target)?;
                    as_if(self, Exchange, &[value])?
                };
                let receiver = self.object_at(operands[operands.len() - 1], target)?;
                let stored = self.assign(receiver, old, loc)?;
                self.convert_scalar(stored, TypeId::VOID)
            }
            TestAndSet => {
                let one = self.integer(1, TypeId::INT, loc);
                let old = as_if(self, Exchange, &[one])?;
                self.convert_scalar(old, TypeId::BOOL)
            }
            Clear | Release => {
                let zero = self.zero(ty, loc);
                as_if(self, Store, &[zero])?
            }
            SwapTest | SwapValue => {
                let expected = self.convert_implicitly(operands[0], ty)?;
                let expected = self.spill(expected, name!("expected"), prelude);
                let operands = [self.address(expected), operands[1]];
                let swapped = self.atomic_operation(CompareExchange, target, &operands, prelude)?;
                if builtin == SwapTest {
                    return Ok(swapped);
                }
                prelude.push(statement(StmtKind::Expr(swapped), loc));
                self.copy(expected)
            }
            FetchOld(op) => self.atomic_fetch(op, false, target, operands[0], prelude)?,
            FetchNew(op) => self.atomic_fetch(op, true, target, operands[0], prelude)?,
        })
    }

    fn atomic_fetch(
        &mut self,
        op: AtomicOp,
        yields_new: bool,
        target: Target,
        operand: ExprId,
        prelude: &mut Vec<Stmt>,
    ) -> Parsed<ExprId> {
        // As in gcc, arithmetic on a pointer counts bytes.
        let Target { pointer, ty, loc } = match self.types.kind(target.ty) {
            TypeKind::Pointer(_) => self.reinterpreted(target, TypeId::ULONG),
            TypeKind::Bool => self.reinterpreted(target, TypeId::UCHAR),
            _ if self.types.is_integer(target.ty) => target,
            _ => {
                return self.error(target.loc, "atomic arithmetic needs an integer or a pointer");
            }
        };
        let mut operand = self.convert_implicitly(operand, ty)?;
        if yields_new && self.evaluate(operand).is_none() {
            operand = self.spill(operand, name!("operand"), prelude);
        }
        let mut result = self.intrinsic(Intrinsic::AtomicFetch(op), &[pointer, operand], ty, loc);
        if yields_new {
            let binary = match op {
                AtomicOp::Add => BinaryOp::Add,
                AtomicOp::Sub => BinaryOp::Sub,
                AtomicOp::And | AtomicOp::Nand => BinaryOp::And,
                AtomicOp::Or => BinaryOp::Or,
                AtomicOp::Xor => BinaryOp::Xor,
            };
            let operand = self.copy(operand);
            result = self.arithmetic(binary, result, operand, loc);
            if op == AtomicOp::Nand {
                result = self.unary(UnaryOp::Complement, result, loc)?;
            }
        }
        Ok(self.convert_scalar(result, target.ty))
    }
}
