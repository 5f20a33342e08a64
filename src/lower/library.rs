//! Calls of functions that Go code defines, adapted as their override headers say.

use super::Lowering;
use crate::analysis::formats;
use crate::ctypes::{TypeId, TypeKind};
use crate::go::{Expr, StmtKind};
use crate::gotypes::{Value, imported, libc_type};
use crate::ir::{ExprId, Mapping, Passing, Role, SymbolId};
use crate::pointers::native::Native;
use crate::pointers::{Product, Ty, end_pointer};
use crate::{libc, name};

impl Lowering<'_> {
    pub(super) fn library_call(
        &mut self,
        expr: ExprId,
        id: SymbolId,
        mapping: &Mapping,
        args: &[ExprId],
        wanted: Option<Ty>,
    ) -> Option<Value> {
        if let Some(native) = Native::of(self.program, id) {
            return self.native_call(expr, id, native, args, wanted.is_some());
        }
        let mut signature = self.pointers.signature(Ty::foreign(self.program.symbols[id].ty));
        let thread_start = self.pointers.thread_start(self.symbol, expr);
        let own_from = if thread_start.is_some() { args.len() - 2 } else { usize::MAX };
        thread_start.into_iter().for_each(|own| signature[own_from + 1..].copy_from_slice(&own));
        let params = &signature[1..];
        match (mapping.role, args) {
            (Some(Role::SetJump), &[buffer, ref rest @ ..]) => {
                rest.iter().for_each(|&arg| self.discard(arg));
                let buffer = self.jump_buffer(buffer, params[0]);
                return Some(self.set_jump(buffer)).filter(|_| wanted.is_some());
            }
            (Some(role), _) if args.len() == params.len() => {
                let call = super::Call { expr, role, args, product: Product::Checked, wanted };
                if let Some(rewritten) = self.context.rewriter.library_call(self, &call) {
                    return rewritten;
                }
            }
            _ => {}
        }

        let variadic = self.types.signature(self.program.symbols[id].ty).is_some_and(|s| s.variadic);
        let passing = |position: usize| mapping.params.get(position).copied().unwrap_or_default();
        let is_adapted =
            |position| passing(position).text || passing(position).view || passing(position).word;
        let mut values =
            self.fitted_arguments(args, params, variadic, is_adapted, |this, position, arg, param| {
                if matches!(mapping.role, Some(Role::Allocate | Role::AllocateZeroed | Role::Reallocate))
                    && let Some(bytes) = this.context.rewriter.relaid_bytes(this, arg)
                {
                    return bytes;
                }
                if position >= own_from {
                    return this.value_as(arg, param);
                }
                if end_pointer(this.types, this.body, mapping, args, position).is_none() {
                    return this.library_argument(arg, param, passing(position));
                }
                let stop = this.new_local(name!("stop"), this.pointers.pointee(param));
                this.locals[stop].addressed = true;
                this.emit(StmtKind::Declare { local: stop, value: None, typed: false });
                Value::new(Expr::Local(stop).address(), param)
            });

        let end = (0..args.len()).find_map(|position| {
            Some((position, end_pointer(self.types, self.body, mapping, args, position)?))
        });
        let end = end.map(|(position, variable)| {
            let text = passing(position).into.map_or(0, usize::from);
            values[text] = self.repeatable(values[text].clone(), args[text], name!("text"));
            (variable, values[text].clone(), values[position].expr.clone().dereference())
        });
        let source = mapping
            .result
            .into
            .map(usize::from)
            .filter(|&position| wanted.is_some() && passing(position).view);
        if let Some(position) =
            source.filter(|_| wanted.is_some_and(|to| self.pointers.properties(to).is_slice_and_position()))
        {
            values[position] = self.repeatable(values[position].clone(), args[position], name!("text"));
        }
        // `memcpy` returns its first argument, so that one must stay as it is.
        let is_copy = matches!(mapping.role, Some(Role::Copy | Role::Fill));
        for position in (0..args.len()).filter(|&position| !is_copy || source != Some(position)) {
            self.avoid_end_of_loan(position, passing(position), args, &mut values);
        }
        let source = source.map(|position| values[position].clone());
        let format = args.get(params.len().wrapping_sub(1)).filter(|_| mapping.prints);
        let texts_read = format.map_or(0, |&format| formats::followed_count(self.types, self.body, format));
        let letters = format.and_then(|&format| formats::conversions(self.types, self.body, format));
        let is_character = |position: usize| {
            letters.as_ref().and_then(|all| all.get(position - params.len())) == Some(&b'c')
        };
        let (mut receiver, mut go_args) = (None, Vec::new());
        for (position, value) in values.into_iter().enumerate() {
            let arg = match params.get(position) {
                Some(&param) if position < own_from => {
                    let is_used = self.is_sure_to_use(param, params, args) && !passing(position).optional;
                    self.adapt(value, param, passing(position), is_used)
                }
                None if is_character(position) => value.expr.without_sign_of_char(),
                None if position - params.len() < texts_read => self.go.accessed(value.expr),
                _ => value.expr,
            };
            if passing(position).receiver { receiver = Some(arg) } else { go_args.push(arg) }
        }
        if variadic && self.program.adapters.contains(&self.symbol) {
            go_args.extend(self.frame.variadics.map(|rest| Expr::Spread(Box::new(Expr::Local(rest)))));
        }
        let function = match (imported(mapping.go_name?), receiver) {
            // The receiver is a pointer itself, so a `*` before it has to stay.
            ((_, name), Some(receiver)) => Expr::Select(Box::new(receiver), name),
            ((Some(package), name), None) => Expr::Imported(package, name),
            ((None, name), None) => Expr::Name(name),
        };
        let mut call = function.call(go_args);
        if let Some((variable, text, stop)) = end {
            let result = Value::new(call, signature[0]);
            call = self.spill(result, name!("parsed")).expr;
            self.set_end_pointer(variable, text, stop);
            wanted?;
        }
        let Some(to) =
            wanted.filter(|to| self.types.is_pointer(to.c) && self.types.is_pointer(signature[0].c))
        else {
            return Some(Value::new(call, self.as_go_declares(signature[0])));
        };
        Some(match source {
            Some(source) => self.go.pointer_into(source, call, to),
            None if mapping.result.word => self.go.pointer_from_word((call, true), to),
            None if mapping.result.text && self.pointers.properties(to).has_bounds => {
                self.go.pointer_from_slice(libc!("Terminated").call([call]), Ty::plain(TypeId::CHAR), to)
            }
            None => Value::new(call, signature[0]),
        })
    }

    /// A format, which is a literal, and what goes with it.
    pub fn formatted_arguments(&mut self, args: &[ExprId]) -> Vec<Expr> {
        let format = [Ty::foreign(TypeId::CHAR_POINTER)];
        let values =
            self.fitted_arguments(args, &format, true, |_| true, |this, _, arg, _| this.borrowed(arg));
        let go = self.go;
        values
            .into_iter()
            .enumerate()
            .map(|(position, value)| if position == 0 { go.text(value) } else { value.expr })
            .collect()
    }

    /// With a size of 0, a word may point past the end of a caller's slice, where the collector must not
    /// see a pointer. `libc.Within` guards that case.
    fn avoid_end_of_loan(
        &mut self,
        position: usize,
        passing: Passing,
        args: &[ExprId],
        values: &mut [Value],
    ) {
        if !self.pointers.is_borrowed(values[position].ty) {
            return;
        }
        for size in passing.sizes().filter(|&size| size < args.len()) {
            if values[size].int().is_none_or(|bytes| bytes == 0) {
                values[size] = self.repeatable(values[size].clone(), args[size], name!("size"));
                let [word, bytes] = [position, size].map(|at| self.go.typed(values[at].clone()).expr);
                values[position].expr = libc!("Within").call([word, bytes]);
            }
        }
    }

    /// Stores `stop`, a plain pointer into `text`, in the variable's own shape.
    fn set_end_pointer(&mut self, variable: ExprId, text: Value, stop: Expr) {
        let place = self.place(variable);
        let end = if !self.pointers.is_managed(text.ty) {
            self.go.convert(Value::new(stop, Ty::foreign(TypeId::CHAR_POINTER)), place.ty)
        } else if self.pointers.properties(place.ty).has_bounds {
            let tail = libc!("From").call([self.go.accessed(self.go.view(text.clone())), stop]);
            let end = self.go.pointer_into(text, tail, place.ty);
            self.go.convert(end, place.ty)
        } else {
            self.go.pointer_from_address(stop, Ty::plain(TypeId::CHAR), place.ty)
        };
        self.emit(self.store(place, end));
    }

    fn jump_buffer(&mut self, buffer: ExprId, param: Ty) -> Expr {
        let value = self.value_as(buffer, param);
        match self.types.record_id(self.pointers.pointee(param).c) {
            Some(_) => value.expr,
            None => value.expr.convert(libc_type(name!("JmpBuf"), Vec::new()).pointer()),
        }
    }

    /// Go code takes an enum as its integer type.
    fn as_go_declares(&self, ty: Ty) -> Ty {
        match *self.types.kind(ty.c) {
            TypeKind::Enum(id) => Ty::plain(self.types.enums[id].underlying.type_id()),
            _ => ty,
        }
    }

    /// The argument in its own shape if the parameter takes several, and else as the parameter.
    fn library_argument(&mut self, arg: ExprId, param: Ty, passing: Passing) -> Value {
        if passing.byte && self.go.is_plain_char(self.c_type(self.peel(arg))) {
            let byte = self.value_as(arg, Ty::plain(TypeId::UCHAR));
            self.go.convert(byte, param)
        } else if !self.types.is_pointer(self.c_type(arg)) {
            let value = self.value_as(arg, self.as_go_declares(param));
            self.go.unfenced(value)
        } else if passing.view || passing.text || passing.word {
            self.borrowed(arg)
        } else {
            self.value_as(arg, param)
        }
    }

    /// C's functions use the first element of a text, and of a buffer unless its size is 0.
    fn is_sure_to_use(&self, param: Ty, params: &[Ty], args: &[ExprId]) -> bool {
        let is_positive =
            |arg| self.pointers.proofs.min(self.symbol, arg) >= Some(1) || self.constant(arg) >= Some(1);
        let is_size = |ty: Ty| self.types.is_integer(ty.c) && self.types.size_of(ty.c) == Some(8);
        self.types.is_pointer(param.c)
            && params.iter().zip(args).all(|(&other, &arg)| !is_size(other) || is_positive(arg))
    }

    fn adapt(&self, value: Value, param: Ty, passing: Passing, is_used: bool) -> Expr {
        if passing.word {
            self.go.uintptr(value)
        } else if passing.text {
            self.go.text(value)
        } else if passing.view && is_used {
            self.go.accessed(self.go.view(value))
        } else if passing.view {
            self.go.view(value)
        } else if passing.receiver {
            self.go.typed(Value { ty: param, ..value }).expr
        } else {
            value.expr
        }
    }
}
