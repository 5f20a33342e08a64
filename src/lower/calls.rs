//! Calls of the program's own functions.

use super::Lowering;
use crate::analysis::Proved;
use crate::ctypes::{TypeId, TypeKind};
use crate::go::{Expr, StmtKind, UnaryOp, quote};
use crate::gotypes::{Form, Value};
use crate::integers::INT;
use crate::ir::{ExprId, ExprKind, Holder, Role, SymbolId};
use crate::pointers::indexes::Crossing;
use crate::pointers::{Hook, Ty};
use crate::{builtin, libc, name};

impl Lowering<'_> {
    pub(super) fn call_statement(&mut self, expr: ExprId, callee: ExprId, args: &[ExprId]) {
        if let Some(value) = self.call(expr, callee, args, None) {
            self.emit_call(value.expr);
        }
    }

    pub(super) fn call_value(&mut self, expr: ExprId, callee: ExprId, args: &[ExprId], to: Ty) -> Value {
        match self.call(expr, callee, args, Some(to)) {
            Some(value) if value.ty.c == INT && self.is_modular(to.c) && self.holds_result(expr, to) => value,
            Some(value) if !self.types.is_void(value.ty.c) && !self.types.is_void(to.c) => {
                self.go.convert(value, to)
            }
            call => {
                call.into_iter().for_each(|call| self.emit_call(call.expr));
                self.go.zero(to)
            }
        }
    }

    /// Whether a result that Go has as an `int` is the C's own, which is wanted as a `to`.
    fn holds_result(&self, call: ExprId, to: Ty) -> bool {
        self.program.role_of_call(self.body, call) == Some(Role::Length)
            || self
                .program
                .callee(self.body, call)
                .is_some_and(|id| self.go.integers.held(Holder::Symbol(id), to) != to)
    }

    /// `None` if the call has become statements. `wanted` is `None` for a call whose result is dropped.
    fn call(&mut self, expr: ExprId, callee: ExprId, args: &[ExprId], wanted: Option<Ty>) -> Option<Value> {
        if let Some(forwarded) = self.pointers.forwarded_call(self.symbol, expr)
            && let Some(rewritten) = self.context.rewriter.forwarded_call(self, forwarded, expr, wanted)
        {
            return rewritten;
        }
        if self.pointers.hook(self.symbol, expr) == Some(&Hook::Nothing) {
            let message = Expr::literal(quote(b"call of a hook that the C never sets"));
            self.emit(StmtKind::Expr(builtin!("panic").call([message])));
            return wanted.map(|to| self.go.zero(to));
        }
        self.plain_call(expr, callee, args, wanted, |this, _, arg, param| this.value_as(arg, param))
    }

    /// `lower` gives each argument of one of the program's functions, from its position and parameter.
    pub fn plain_call(
        &mut self,
        expr: ExprId,
        callee: ExprId,
        args: &[ExprId],
        wanted: Option<Ty>,
        mut lower: impl FnMut(&mut Self, usize, ExprId, Ty) -> Value,
    ) -> Option<Value> {
        let mut generic = None;
        let mut named = |id: SymbolId, user: ExprId| {
            let (ty, type_arguments) = self.pointers.function_at(self.symbol, user, id);
            self.go.note_type_arguments(&type_arguments);
            generic = (!type_arguments.is_empty()).then_some((id, type_arguments));
            (Expr::Name(self.go.names.symbols[id]), ty, None)
        };
        let (function, ty, pointer) = match *self.body.kind(callee) {
            ExprKind::Symbol(id) if self.program.is_function(id) => match self.program.mapping(id) {
                Some(mapping) => return self.library_call(expr, id, mapping, args, wanted),
                None => named(id, callee),
            },
            _ if let Some(&Hook::Only(id)) = self.pointers.hook(self.symbol, expr) => named(id, expr),
            _ => {
                let mut pointer = self.pointer(callee, self.ty(callee));
                let own = self.effects(callee);
                let overtakes = |arg: &ExprId| {
                    let may_go_first = self.effects(expr).spills || self.early_operands.contains(arg);
                    own.is_overtaken_by(self.effects(*arg))
                        || may_go_first && own.conflicts_with(self.effects(*arg))
                };
                if args.iter().any(overtakes) || self.early_operands.contains(&callee) {
                    pointer = self.spill(pointer, name!("callee"));
                }
                (self.go.typed(pointer.clone()).expr, self.pointers.pointee(pointer.ty), Some(pointer.ty))
            }
        };
        let direct = self.program.callee(self.body, expr);
        let mut signature =
            direct.map_or_else(|| self.pointers.signature(ty), |id| self.go.signature_of(id, ty));
        let variadic = self.types.signature(ty.c).is_some_and(|signature| signature.variadic);
        let mut function = function;
        if pointer.is_some_and(|pointer| self.pointers.properties(pointer).is_integer) {
            if !variadic && signature.len() != args.len() + 1 {
                signature.truncate(1);
                signature.extend(args.iter().map(|&arg| self.ty(arg)));
            }
            function = libc!("AsFunc").instance(self.go.func_type(&signature, variadic)).call([function]);
        }

        let signatures = &self.context.signatures;
        let crossing = |position| direct.map_or(Crossing::Whole, |id| signatures.of_param(id, position));
        let result = direct.map_or(Crossing::Whole, |id| signatures.of_result(id));
        let carrier = if let (Crossing::IndexInto(position), Some(_)) = (result, wanted) {
            Some(position)
        } else {
            None
        };
        let pointers = self.pointers;
        let is_any_text = |position: usize| {
            signature.get(position + 1).is_some_and(|&own| pointers.text_parameter(own).is_some())
        };
        let lower = |this: &mut Self, position, arg, param| {
            if is_any_text(position) {
                return this.pointer(arg, this.ty(arg));
            }
            let mut value = lower(this, position, arg, param);
            if direct.is_some_and(|id| this.is_followed_argument(id, position, arg)) {
                value = this.accessed(value);
            }
            match crossing(position) {
                _ if carrier == Some(position) => this.with_steady_base(value),
                Crossing::Pair => this.separable(value, name!("arg")),
                Crossing::Whole | Crossing::IndexInto(_) => value,
            }
        };
        let mut values = self.fitted_arguments(args, &signature[1..], variadic, is_any_text, lower);
        carrier.filter(|&position| position >= args.len()).into_iter().for_each(|missing| {
            values[missing] = self.with_steady_base(values[missing].clone());
        });
        if let Some((id, type_arguments)) = generic
            && (signatures.has(id) || !self.can_infer(id, &type_arguments, &values))
        {
            function = self.instance(function, &type_arguments);
        }
        let (mut passed, mut base) = (Vec::new(), None);
        for (position, value) in values.into_iter().enumerate() {
            let parts = match crossing(position) {
                _ if is_any_text(position) => {
                    vec![self.go.view(value)]
                }
                Crossing::Whole => vec![value.expr.without_boxing()],
                Crossing::Pair => self.go.parts_of(value),
                Crossing::IndexInto(_) => vec![self.go.index_of(value)],
            };
            base = base.or_else(|| (carrier == Some(position)).then(|| parts[0].clone()));
            passed.extend(parts);
        }
        if let Some(&method) = direct.and_then(|id| self.go.methods.get(&id)) {
            let receiver = match passed.remove(0) {
                Expr::Unary(UnaryOp::Address, place) if !matches!(*place, Expr::Composite(..)) => *place,
                nil if nil == builtin!("nil") => nil.convert(self.go.go_type(signature[1])),
                pointer => pointer,
            };
            function = Expr::Select(Box::new(receiver), method);
        }
        let call = function.call(passed);
        Some(match base {
            Some(base) => self.go.cursor_from_parts(base, call, true, signature[0]),
            None if result == Crossing::Pair && wanted.is_some() => {
                self.go.cursor_from_results(call, signature[0])
            }
            None => Value::new(call, signature[0]),
        })
    }

    fn is_followed_argument(&self, function: SymbolId, position: usize, arg: ExprId) -> bool {
        self.pointers.proofs.follows_argument(function, position) || self.proved(arg).contains(Proved::EXISTS)
    }

    /// A pointer whose first element is sure to be used.
    fn accessed(&self, pointer: Value) -> Value {
        match self.types.is_pointer(pointer.ty.c)
            && self.pointers.properties(pointer.ty).is_go_slice()
            && pointer.is_typed()
        {
            true => Value::new(self.go.accessed(pointer.expr), pointer.ty),
            false => pointer,
        }
    }

    pub(super) fn instance(&self, function: Expr, type_arguments: &[Ty]) -> Expr {
        match type_arguments {
            [] => function,
            _ => Expr::Instance(
                Box::new(function),
                type_arguments.iter().map(|&ty| self.go.go_type(ty)).collect(),
            ),
        }
    }

    /// Whether Go finds each type argument from the type of some value.
    fn can_infer(&self, function: SymbolId, type_arguments: &[Ty], values: &[Value]) -> bool {
        let typed =
            values.iter().enumerate().filter(|(_, value)| value.is_typed()).map(|(position, _)| position);
        type_arguments.iter().all(|&argument| !self.go.go_type(argument).is_interface())
            && self.pointers.params_show_types(function, typed)
    }

    /// One value for each parameter and variadic argument. Without a prototype, C may pass too
    /// many arguments or too few.
    pub(super) fn fitted_arguments(
        &mut self,
        args: &[ExprId],
        params: &[Ty],
        variadic: bool,
        is_wrapped: impl Fn(usize) -> bool,
        mut lower: impl FnMut(&mut Self, usize, ExprId, Ty) -> Value,
    ) -> Vec<Value> {
        let (passed, extra) = args.split_at(if variadic { args.len() } else { args.len().min(params.len()) });
        extra.iter().rev().for_each(|&arg| self.discard(arg));
        let (types, body) = (self.types, self.body);
        let is_wrapped = |position| {
            is_wrapped(position)
                || position >= params.len() && types.is_pointer(body.exprs[args[position]].ty)
        };
        let mut values =
            self.wrapped_arguments(passed, is_wrapped, |this, position, arg| match params.get(position) {
                Some(&param) => lower(this, position, arg, param),
                None => this.variadic_argument(arg),
            });
        for (value, &arg) in values.iter_mut().zip(args).skip(params.len()) {
            if self.types.is_pointer(value.ty.c) {
                *value = Value::new(self.variadic_pointer(arg, value.clone()), value.ty);
            }
        }
        values.extend(params.iter().skip(passed.len()).map(|&missing| self.go.zero(missing)));
        values
    }

    /// Lowers arguments so that, wherever it shows, they are evaluated right to left as gcc does.
    pub fn arguments(
        &mut self,
        args: &[ExprId],
        lower: impl FnMut(&mut Self, usize, ExprId) -> Value,
    ) -> Vec<Value> {
        self.wrapped_arguments(args, |_| true, lower)
    }

    /// The same where the caller goes on to put only the values at some positions into calls of their own.
    pub(super) fn wrapped_arguments(
        &mut self,
        args: &[ExprId],
        is_wrapped: impl Fn(usize) -> bool,
        mut lower: impl FnMut(&mut Self, usize, ExprId) -> Value,
    ) -> Vec<Value> {
        let mut before = super::Evaluation::default();
        let (goes_first, changes_earlier): (Vec<bool>, Vec<bool>) = args
            .iter()
            .map(|&arg| {
                let own = self.argument_effects(arg);
                let first =
                    (own.must_precede(before) || self.early_operands.contains(&arg), own.changes(before));
                before.merge(self.effects(arg));
                first
            })
            .unzip();
        if !goes_first.contains(&true) {
            let mut read_in_turn = super::Evaluation::default();
            let values = args.iter().enumerate().map(|(position, &arg)| {
                let value = lower(self, position, arg);
                let goes_first = self.effects(arg).changes(read_in_turn);
                if changes_earlier[position..].contains(&true)
                    && (is_wrapped(position) || self.reads_in_turn(&value.expr))
                {
                    read_in_turn.merge(self.effects(arg));
                }
                if goes_first { self.spill(value, name!("arg")) } else { value }
            });
            return values.collect();
        }
        let mut values: Vec<Value> = args
            .iter()
            .enumerate()
            .rev()
            .map(|(position, &arg)| {
                let value = lower(self, position, arg);
                if goes_first[position] || changes_earlier[position] {
                    self.spill(value, name!("arg"))
                } else {
                    value
                }
            })
            .collect();
        values.reverse();
        values
    }

    fn variadic_pointer(&self, arg: ExprId, pointer: Value) -> Expr {
        let (go, properties) = (self.go, self.pointers.properties(pointer.ty));
        let is_printed =
            properties.is_managed && self.pointers.may_be_printed(self.symbol, arg) && !go.is_null(&pointer);
        let through = |helper: Expr| Value::new(helper.call([pointer.expr.clone()]), pointer.ty);
        let is_text = self.program.bare(self.pointers.pointee(pointer.ty).c) == TypeId::UCHAR;
        let is_read = self.pointers.variadic_read(self.symbol, arg).is_some() && !go.is_null(&pointer);
        // As a slice, a cursor past its end would lose its address.
        match (is_printed, is_read || properties.has_base && is_text) {
            (true, true) => through(libc!("Pin")).expr,
            (true, false) if properties.has_base => go.for_alignment_test(through(libc!("Remember"))).expr,
            (true, false) => go.variadic_pointer(through(libc!("Pin"))),
            (false, _) if is_read => go.typed(pointer).expr,
            (false, _) => go.variadic_pointer(pointer),
        }
    }

    /// The runtime reads a variadic argument by its size, and extends narrow integers as C's promotions would.
    fn variadic_argument(&mut self, arg: ExprId) -> Value {
        if let Some(read) = self.pointers.variadic_read(self.symbol, arg) {
            return self.pointer(arg, read);
        }
        if self.types.is_pointer(self.c_type(arg)) {
            return self.borrowed(arg);
        }
        let natural = self.natural(arg);
        let promotes_itself = self.is_modular(natural.ty.c)
            && !self.go.is_plain_char(natural.ty.c)
            && (self.types.size_of(self.c_type(arg)) == Some(4) || natural.ty.c == INT && natural.is_typed());
        let value = if promotes_itself { natural } else { self.go.convert(natural, self.ty(arg)) };
        let default_type_fits = match value.form {
            Form::Untyped if self.types.int_range(value.ty.c).is_some() => {
                value.int().is_some_and(|n| self.holds(TypeId::INT, n))
                    && (self.types.size_of(value.ty.c) == Some(4) || matches!(value.expr, Expr::Literal(_)))
            }
            Form::UntypedFloat { .. } => {
                *self.types.kind(value.ty.c) == TypeKind::Float(crate::ctypes::FloatKind::Double)
            }
            _ => false,
        };
        if default_type_fits { value } else { self.go.unfenced(self.go.typed(value)) }
    }
}
