//! Variadic arguments, atomics and the other operations that no prototype describes.

use super::Lowering;
use crate::ctypes::TypeId;
use crate::go::{Expr, Package};
use crate::gotypes::Value;
use crate::ir::{BinaryOp, ExprId, ExprKind, Intrinsic};
use crate::name::Name;
use crate::pointers::{Home, Ty};
use crate::{builtin, libc, name};

impl Lowering<'_> {
    /// `None` when statements have done it all.
    pub(super) fn intrinsic(&mut self, intrinsic: Intrinsic, args: &[ExprId], ty: Ty) -> Option<Value> {
        let atomic = |name: &str| Expr::Imported(Package::libc(), Name::new(name));
        let function = match intrinsic {
            Intrinsic::VaStart | Intrinsic::VaCopy => {
                self.start_list(args[0], args.get(1).copied().filter(|_| intrinsic == Intrinsic::VaCopy));
                return None;
            }
            Intrinsic::VaArg => self.argument_reader(ty),
            Intrinsic::MakeComplex => {
                let (real, imaginary) = self.operands(args[0], args[1], Self::value);
                return Some(self.go.make_complex(real, imaginary, ty.c));
            }
            Intrinsic::Overflow(op) if let Some(common) = self.common_checked_type(args) => {
                return Some(Value::new(self.checked_in(common, op, args), ty));
            }
            Intrinsic::Overflow(op) => Expr::Imported(Package::cnum(), Name::new(&format!("{op:?}Overflow"))),
            Intrinsic::AtomicFetch(op) => atomic(&format!("AtomicFetch{op:?}")),
            _ => atomic(&format!("{intrinsic:?}")),
        };
        let is_atomic = !matches!(intrinsic, Intrinsic::VaArg | Intrinsic::Overflow(_));
        let object = self.pointers.pointee(self.ty(args[0]));
        let is_address = |position: usize| {
            if is_atomic { position == 0 || position + 1 < args.len() } else { position == 2 }
        };
        let lower = |this: &mut Self, position, arg| match this.ty(arg) {
            own if is_address(position) => this.pointer(arg, own),
            _ if is_atomic => this.value_as(arg, object),
            own if this.go.is_bool(own.c) => this.value_as(arg, Ty::plain(TypeId::INT)),
            own => this.value_as(arg, own),
        };
        let lowered = match (intrinsic, args) {
            (Intrinsic::Overflow(_), &[left, right, result]) => {
                let (left, right) = self.operands(left, right, |this, operand| lower(this, 0, operand));
                vec![left, right, lower(self, 2, result)]
            }
            _ => self.wrapped_arguments(args, is_address, lower),
        };
        let mut values = Vec::new();
        for (position, value) in lowered.into_iter().enumerate() {
            values.push(if is_address(position) {
                let target = if is_atomic { object } else { self.pointers.pointee(value.ty) };
                self.go.address_as(value, target)
            } else if is_atomic {
                value.expr
            } else if self.go.is_plain_char(self.c_type(args[position])) {
                self.go.typed(self.go.convert_to(value, TypeId::SCHAR)).expr
            } else {
                self.go.typed(value).expr
            });
        }
        if let (Intrinsic::Overflow(_), Some(result)) =
            (intrinsic, args.get(2).and_then(|&arg| self.types.pointee(self.c_type(arg))))
            && self.go.is_plain_char(result)
        {
            let signed = self.go.go_type(Ty::plain(TypeId::SCHAR)).pointer();
            values[2] = values[2].clone().convert(crate::go::Type::unsafe_pointer()).convert(signed);
        }
        let gives_object = matches!(
            intrinsic,
            Intrinsic::AtomicLoad | Intrinsic::AtomicExchange | Intrinsic::AtomicFetch(_)
        );
        let result = Value::new(function.call(values), if gives_object { object.with(ty.c) } else { ty });
        Some(if gives_object { self.go.convert(result, ty) } else { result })
    }

    fn argument_reader(&self, ty: Ty) -> Expr {
        let properties = self.types.is_pointer(ty.c).then(|| self.pointers.properties(ty));
        match properties.filter(|properties| properties.is_managed) {
            Some(managed) if managed.is_go_interface() => libc!("VaAddress"),
            Some(_) => libc!("VaPointer").instance(self.go.go_type(ty)),
            None => libc!("VaArg").instance(self.go.go_type(ty)),
        }
    }

    /// The result type of checked arithmetic, if Go has it and it holds both operands.
    fn common_checked_type(&self, args: &[ExprId]) -> Option<Ty> {
        let result = self.pointers.pointee(self.ty(args[2]));
        let fits = |&operand: &ExprId| match self.constant(operand) {
            Some(value) => self.holds(result.c, value) && !self.go.is_wide(self.c_type(operand)),
            None => self.go.preserves(self.c_type(operand), result.c),
        };
        let is_native = self.is_modular(result.c) && self.types.size_of(result.c) > Some(1);
        (is_native && args[..2].iter().all(fits)).then_some(result)
    }

    fn checked_in(&mut self, common: Ty, op: BinaryOp, args: &[ExprId]) -> Expr {
        let function = match op {
            BinaryOp::Add => name!("SumOverflows"),
            BinaryOp::Sub => name!("DifferenceOverflows"),
            _ => name!("ProductOverflows"),
        };
        let (first, second) = self.operands(args[0], args[1], |this, arg| this.value_as(arg, common));
        let result = self.pointer(args[2], self.ty(args[2]));
        let result = self.go.address_as(result, common);
        Expr::Imported(Package::cnum(), function).call([first.expr, second.expr, result])
    }

    /// `va_start`, or `va_copy` from `source`.
    fn start_list(&mut self, list: ExprId, source: Option<ExprId>) {
        let in_go_memory =
            matches!(*self.body.kind(list), ExprKind::Local(local) if self.home(local) != Home::OffHeap);
        let source = source.map(|source| self.value(source).expr);
        let arguments = self.frame.variadics.map_or(builtin!("nil"), Expr::Local);
        let new = match (source, in_go_memory) {
            (None, true) => libc!("VaStart").call([arguments]),
            (None, false) => self.off_heap_frame().method(name!("VaStart"), [arguments]),
            (Some(source), true) => source.method(name!("Copy"), []),
            (Some(source), false) => self.off_heap_frame().method(name!("VaCopy"), [source]),
        };
        let place = self.place(list);
        let value = Value::new(new, place.ty);
        self.emit(self.store(place, value));
    }
}
