//! The parameters of an exported function, and the arguments that it passes to the translation.

use super::Writer;
use super::body::{Body, Var, guest, guest_of};
use super::functions::Call;
use crate::analysis::Proved;
use crate::api::plan::*;
use crate::ctypes::TypeId;
use crate::go::{Expr, Type};
use crate::gotypes::Value;
use crate::ir::BinaryOp;
use crate::pointers::Ty;
use crate::{builtin, libc};

impl Writer<'_> {
    pub(super) fn arguments(&self, call: &mut Call) -> Vec<Expr> {
        let Call { function, signature: exported, body, params, values } = call;
        let (signature, mut args) = (&function.signature, Vec::new());
        // The pointer to the start of the latest range.
        let mut start = None;
        for (position, Param { marshalling, .. }) in signature.params.iter().enumerate() {
            let (param, c_side) = (params[position], marshalling.c_side);
            let folded = signature.counted_by(position).map(|list| {
                let count = marshalling.value().c_side;
                self.length_of(signature.params[list].marshalling.value(), params[list], count)
            });
            if signature.is_input(position) {
                exported.params.push(param.id);
                exported.variadic = matches!(marshalling.shape, Shape::Arguments);
            }
            if let Some(Length::Named(count)) = marshalling.length.filter(|_| signature.is_input(position))
                && signature.is_input(count)
                && self.may_be_minus_one(&signature.params[count].marshalling)
            {
                self.terminate_if_uncounted(marshalling, param, params[count], body);
            }
            let (value, arg) = match &marshalling.shape {
                Shape::Cell { inner, reads } => {
                    let first = folded.or_else(|| reads.then(|| self.inward(inner, param, body)));
                    let (place, arg) = self.cell(marshalling, param, first, body);
                    (Some(place), arg)
                }
                Shape::Arguments => (None, libc!("VaStart").call([self.variadics(function, param, body)])),
                Shape::End | Shape::Position(_) => {
                    (None, self.place_in_range(signature, params, position, start.clone(), body))
                }
                _ if marshalling.length == Some(Length::Ended) => {
                    let go_side = marshalling.go_side;
                    let first =
                        self.inward(&Marshalling { c_side: go_side, ..marshalling.clone() }, param, body);
                    let first = Value::new(body.define(&format!("{param}_pointer"), first).expr(), go_side);
                    (None, self.go.convert_pointer(start.insert(first).clone(), c_side).expr)
                }
                Shape::Text
                    if let (true, Some(Length::Named(count))) =
                        (marshalling.is_counted_text, marshalling.length) =>
                {
                    let count =
                        if signature.is_input(count) { params[count].expr() } else { Expr::literal(0) };
                    (
                        None,
                        self.lent_elements(
                            marshalling,
                            param,
                            guest("CountedText", [param.expr(), count]),
                            body,
                        ),
                    )
                }
                _ => {
                    let arg = folded.unwrap_or_else(|| self.inward(marshalling, param, body));
                    (matches!(marshalling.shape, Shape::Plain).then(|| arg.clone()), arg)
                }
            };
            values.push(value);
            args.push(arg);
        }
        if signature.is_variadic {
            let rest = body.local("args", Type::any().slice());
            args.push(Expr::Spread(Box::new(self.variadics(function, rest, body))));
            exported.params.push(rest.id);
            exported.variadic = true;
        }
        args
    }

    /// The length of a slice or string, as an integer of type `count`.
    pub(super) fn length_of(&self, marshalling: &Marshalling, list: Var, count: Ty) -> Expr {
        let length = match marshalling.shape {
            Shape::Text => guest("TextLength", [list.expr()]),
            _ => builtin!("len").call([list.expr()]),
        };
        match self.program.types.size_of(count.c) {
            Some(8) => length.convert(self.ty(count)),
            _ => guest_of("Count", self.ty(count), [length]),
        }
    }

    /// The pointer to the end of a slice or string, or to an index in it.
    fn place_in_range(
        &self,
        signature: &Signature,
        params: &[Var],
        position: usize,
        start: Option<Value>,
        body: &mut Body,
    ) -> Expr {
        let (place, long) = (&signature.params[position].marshalling, Ty::plain(TypeId::LONG));
        let Some(start) = start else { return self.go.zero(place.c_side).expr };
        let index = if let Shape::Position(range) = place.shape {
            // Go checks the bounds.
            body.assign(builtin!("_"), params[range].expr().slice(Some(params[position].expr()), None));
            params[position].expr().convert(self.ty(long))
        } else {
            self.length_of(&signature.params[position - 1].marshalling, params[position - 1], long)
        };
        self.go.offset(start, BinaryOp::Add, (Value::new(index, long), Proved::WITHIN), place.c_side).expr
    }

    fn variadics(&self, function: &Function, rest: Var, body: &mut Body) -> Expr {
        let keeps = self.loans.keeps_arguments(function);
        body.blocks_sweeps |= keeps;
        guest(if keeps { "KeepArguments" } else { "Arguments" }, [rest.expr()])
    }

    /// Many libraries take a count of -1 to mean "up to the NUL".
    fn may_be_minus_one(&self, count: &Marshalling) -> bool {
        self.program.types.int_range(count.c_side.c).is_some_and(|range| range.signed || range.bits == 64)
    }

    /// Gives an input slice a NUL if the caller's `count` says that one ends it.
    fn terminate_if_uncounted(&self, marshalling: &Marshalling, slice: Var, count: Var, body: &mut Body) {
        let is_input = matches!(marshalling.shape, Shape::Slice(None))
            && !marshalling.is_written
            && !marshalling.is_confined;
        let range = || self.program.types.int_range(self.element(marshalling).c);
        if is_input && range().is_some_and(|range| (8..=32).contains(&range.bits)) {
            body.assign(slice.expr(), guest("Counted", [slice.expr(), count.expr()]));
        }
    }

    /// Declares the variable of an out-parameter. Returns it, and the argument that points to it.
    fn cell(
        &self,
        marshalling: &Marshalling,
        param: Var,
        first: Option<Expr>,
        body: &mut Body,
    ) -> (Expr, Expr) {
        let (inside, wish) = (self.element(marshalling), format!("{param}_out"));
        let is_raw = self.loans.term(marshalling).is_some();
        // Go does not update a stored raw address when it moves the stack, so that variable goes off-heap.
        let (place, address) = if is_raw && self.pointers.usage(marshalling.go_side).stored {
            let first = first.unwrap_or_else(|| self.go.zero(inside).expr);
            let pointer = body.local(&wish, self.ty(inside).pointer());
            body.declare(pointer, Some(guest_of("NewVariable", self.ty(inside), [first])));
            body.defer(guest("Release", [pointer.expr()]));
            (pointer.expr().dereference(), pointer.expr())
        } else {
            let variable = body.local(&wish, self.ty(inside));
            body.declare(variable, first);
            let address = variable.expr().address();
            (variable.expr(), if is_raw { libc!("NoEscape").call([address]) } else { address })
        };
        (place, self.go.pointer_from_address(address, inside, marshalling.c_side).expr)
    }
}
