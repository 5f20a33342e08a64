//! Calls that pass Go's own strings, slices and `any`: cxgo's built-in functions, and the user's Go
//! functions that are declared with its built-in types.

use super::collect::Collector;
use super::facts::Facts;
use super::wishes::declared_shape;
use super::{Slot, Ty};
use crate::ctypes::TypeId;
use crate::ir::{Body, ExprId, ExprKind, Program, SymbolId, uncast};
use crate::project::TypeHint;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Native {
    /// `len` and `cap`.
    Measure,
    Copy,
    Append,
    Slice,
    Panic,
    /// A C string as a Go string, and back. Both copy.
    ToString,
    FromString,
    UsersOwn,
}

impl Native {
    /// `src/config/builtins.h` declares these names.
    pub fn of(program: &Program, id: SymbolId) -> Option<Native> {
        let (types, symbol) = (&program.types, &program.symbols[id]);
        let signature = types.signature(symbol.ty).filter(|_| !program.is_defined(id))?;
        let mut parts = signature.params.iter().chain([&signature.result]);
        Some(match symbol.name.as_str().strip_prefix("__cxgo_go_") {
            Some("len" | "cap") => Native::Measure,
            Some("copy") => Native::Copy,
            Some("append") => Native::Append,
            Some("slice") => Native::Slice,
            Some("panic") => Native::Panic,
            Some("to_string") => Native::ToString,
            Some("from_string") => Native::FromString,
            _ => parts.any(|&ty| declared_shape(types, ty).is_some()).then_some(Native::UsersOwn)?,
        })
    }

    /// The slices and strings among the arguments, each with the shape that it has to have.
    pub fn operands(
        self,
        program: &Program,
        body: &Body,
        id: SymbolId,
        args: &[ExprId],
    ) -> Vec<(ExprId, TypeHint)> {
        let types = &program.types;
        let operand = |position: usize| args.get(position).map(|&arg| uncast(types, body, arg));
        let sequence = |arg: ExprId| {
            let is_literal =
                matches!(*body.kind(arg), ExprKind::Decay(a) if matches!(body.kind(a), ExprKind::String(_)));
            let shape = declared_shape(types, body.exprs[arg].ty);
            (
                arg,
                if is_literal || shape == Some(TypeHint::String) {
                    TypeHint::String
                } else {
                    TypeHint::Slice
                },
            )
        };
        match self {
            Native::Append if is_spread(program, body, args) => {
                (0..2).filter_map(operand).map(sequence).collect()
            }
            Native::Measure | Native::Append | Native::Slice => Vec::from_iter(operand(0).map(sequence)),
            Native::Copy => (0..2).filter_map(operand).map(sequence).collect(),
            Native::UsersOwn => {
                let params = types.signature(program.symbols[id].ty).into_iter().flat_map(|s| &s.params);
                let slices =
                    params.zip(0..).filter(|&(&ty, _)| declared_shape(types, ty) == Some(TypeHint::Slice));
                slices.filter_map(|(_, position)| Some((operand(position)?, TypeHint::Slice))).collect()
            }
            Native::Panic | Native::ToString | Native::FromString => Vec::new(),
        }
    }
}

/// Whether the arguments of `append` are two slices of one type.
pub fn is_spread(program: &Program, body: &Body, args: &[ExprId]) -> bool {
    let ty = |arg| program.bare(body.exprs[uncast(&program.types, body, arg)].ty);
    matches!(*args, [slice, more] if ty(slice) == ty(more))
}

/// The value that is converted to an `any`.
pub fn boxed(program: &Program, body: &Body, arg: ExprId) -> ExprId {
    match *body.kind(arg) {
        ExprKind::Convert(inner) if program.types.is_integer(body.exprs[inner].ty) => inner,
        _ => uncast(&program.types, body, arg),
    }
}

impl Collector<'_, '_> {
    pub(super) fn native_call(
        &mut self,
        expr: ExprId,
        id: SymbolId,
        native: Native,
        args: &[ExprId],
    ) -> Slot {
        let operands = native.operands(self.program, self.body, id, args);
        let mut sequences = Vec::new();
        for &(operand, shape) in &operands {
            let ty = self.pointer(operand);
            self.graph.wish(ty, shape);
            sequences.push(ty);
        }
        if native == Native::UsersOwn {
            return self.call_of_users_go(expr, id, args, sequences);
        }
        for &arg in &args[operands.len()..] {
            match (native, sequences.first()) {
                (Native::Append, Some(&slice)) => self.store(arg, self.graph.target(slice)),
                _ => _ = self.lend(boxed(self.program, self.body, arg)),
            }
        }
        if let [to, from] = sequences[..]
            && operands[1].1 == TypeHint::Slice
            && to.slot.is_node()
            && from.slot.is_node()
        {
            self.graph.join(to.slot, from.slot);
        }
        match (native, sequences.first()) {
            (Native::Append | Native::Slice, Some(&source)) => {
                let result = self.derive(source);
                self.graph.wish(Ty::pointer(result), operands[0].1);
                result
            }
            (Native::ToString | Native::FromString, _) => {
                let text = self.fresh_for(expr).slot;
                self.graph.mark(text, if native == Native::ToString { Facts::EMPTY } else { Facts::BYTES });
                text
            }
            _ => Slot::NONE,
        }
    }

    fn call_of_users_go(&mut self, expr: ExprId, id: SymbolId, args: &[ExprId], slices: Vec<Ty>) -> Slot {
        let signature = self.graph.signature(Ty::foreign(self.program.symbols[id].ty));
        let mut slices = slices.into_iter();
        for (position, &arg) in args.iter().enumerate() {
            let param = signature.get(position + 1).copied();
            let passed = match (param, param.and_then(|param| declared_shape(self.types, param.c))) {
                (Some(param), None) => {
                    self.store(arg, param);
                    continue;
                }
                (Some(param), Some(TypeHint::Slice)) if let Some(slice) = slices.next() => {
                    self.share_elements(slice, param.c);
                    slice
                }
                _ => self.lend(boxed(self.program, self.body, arg)),
            };
            self.graph.mark_stored(passed);
        }
        let Some(shape) = declared_shape(self.types, signature[0].c) else {
            return self.received(expr, signature[0]);
        };
        let result = self.fresh_for(expr);
        self.graph.wish(result, shape);
        if shape == TypeHint::Slice {
            self.share_elements(result, signature[0].c);
        }
        result.slot
    }

    /// Go code has plain pointers wherever the declared elements have no built-in type.
    fn share_elements(&mut self, slice: Ty, declared: TypeId) {
        let element = self.graph.target(Ty::foreign(declared)).c;
        match declared_shape(self.types, element) {
            None if slice.slot.is_node() => self.graph.share_with_go(slice.slot, Ty::foreign(declared)),
            Some(shape) => self.graph.wish(self.graph.target(slice), shape),
            None => {}
        }
    }
}
