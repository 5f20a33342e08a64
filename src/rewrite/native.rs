//! Calls that pass Go's own strings, slices and `any`. `hints` has checked their shapes.

use crate::go::{Expr, StmtKind};
use crate::gotypes::{Value, imported};
use crate::ir::{ExprId, SymbolId};
use crate::lower::Lowering;
use crate::pointers::native::{Native, boxed, is_spread};
use crate::pointers::{Ty, declared_shape};
use crate::project::TypeHint;
use crate::{builtin, libc};

impl Lowering<'_> {
    pub fn native_call(
        &mut self,
        expr: ExprId,
        id: SymbolId,
        native: Native,
        args: &[ExprId],
        is_used: bool,
    ) -> Option<Value> {
        let (go, own) = (self.go, self.ty(expr));
        let signature = self.pointers.signature(Ty::foreign(self.program.symbols[id].ty));
        let spreads = native == Native::Append && is_spread(self.program, self.body, args);
        let values =
            self.arguments(args, |this, position, arg| match (native, signature.get(position + 1)) {
                (Native::Append, _) if position > 0 && !spreads => {
                    this.value_as(arg, this.pointers.pointee(own))
                }
                (Native::Slice, _) if position > 0 => this.index(arg),
                (Native::UsersOwn, Some(&param)) => match declared_shape(this.types, param.c) {
                    None => this.value_as(arg, param),
                    Some(TypeHint::String) => Value::new(this.go_string(arg), param),
                    Some(TypeHint::Iface) => this.in_interface(arg),
                    Some(_) => this.as_it_is(arg),
                },
                (Native::ToString, _) => Value::new(this.go_string(arg), own),
                _ => this.as_it_is(arg),
            });
        let is_omitted = |bound: &Value| bound.int() < Some(0) && bound.constant.is_some();
        let mut exprs: Vec<Expr> = values.iter().map(|value| value.expr.clone()).collect();
        let function = match imported(self.program.mapping(id)?.go_name?) {
            (Some(package), name) => Expr::Imported(package, name),
            (None, name) => Expr::Name(name),
        };
        let call = match native {
            Native::ToString => exprs.remove(0),
            Native::FromString => {
                let element = self.pointers.pointee(own);
                return Some(match self.pointers.is_managed(own) {
                    true => go.pointer_from_slice(libc!("Clone").call(exprs), element, own),
                    false => go.pointer_from_address(libc!("CString").call(exprs), element, own),
                });
            }
            Native::Slice => {
                let bound =
                    |at: usize| values.get(at).filter(|bound| !is_omitted(bound)).map(|b| b.expr.clone());
                let whole = exprs.remove(0);
                match bound(3) {
                    Some(limit) => libc!("Limit").call([whole, limit]),
                    None => whole,
                }
                .slice(bound(1), bound(2))
            }
            _ => {
                let last = exprs.pop_if(|_| spreads).map(|more| Expr::Spread(Box::new(more)));
                function.call(Vec::from_iter(exprs.into_iter().chain(last)))
            }
        };
        if !is_used && matches!(native, Native::Copy | Native::Panic) {
            self.emit(StmtKind::Expr(call));
            return None;
        }
        Some(Value::new(call, if self.types.is_pointer(own.c) { own } else { signature[0] }))
    }

    fn as_it_is(&mut self, arg: ExprId) -> Value {
        let arg = boxed(self.program, self.body, arg);
        let value = if self.types.is_pointer(self.c_type(arg)) {
            self.borrowed(arg)
        } else {
            self.in_declared_type(arg)
        };
        if self.go.is_null(&value) { Value { expr: builtin!("nil"), ..value } } else { self.go.typed(value) }
    }

    /// The user's Go can tell which type a number has.
    fn in_declared_type(&mut self, arg: ExprId) -> Value {
        let value = self.natural(arg);
        match self.is_modular(value.ty.c) && value.constant.is_none() {
            true => self.go.convert(value, self.ty(self.peel(arg))),
            false => value,
        }
    }

    /// A plain pointer goes as a `*T`, which is what the C can take out of an `any` again.
    fn in_interface(&mut self, arg: ExprId) -> Value {
        let (declared, value) = (self.c_type(boxed(self.program, self.body, arg)), self.as_it_is(arg));
        let is_plain = self.types.is_pointer(declared) && declared_shape(self.types, declared).is_none();
        match is_plain && self.pointers.properties(value.ty).has_bounds {
            true => Value::new(self.go.address(value.clone()), value.ty),
            false => value,
        }
    }

    fn go_string(&mut self, arg: ExprId) -> Expr {
        let text = self.borrowed(arg);
        match self.pointers.properties(text.ty).is_go_string() {
            _ if self.go.is_null(&text) => Expr::literal("\"\""),
            true => text.expr,
            false => libc!("GoString").call([self.go.view(text)]),
        }
    }
}
