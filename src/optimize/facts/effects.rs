//! What evaluating a Go expression does besides computing its value.

use super::{Value, View, builtin_call, is_measure, unsafe_call};
use crate::go::identifiers::is_predeclared;
use crate::go::{Expr, Stmt, StmtKind, Surroundings, Type, UnaryOp};
use crate::stack::deeper;

impl View<'_> {
    /// Whether the node is a call that may read or write memory, allocate, or not return.
    pub fn is_effect(self, expr: &Expr) -> bool {
        let Expr::Call(callee, _) = expr else { return matches!(expr, Expr::Closure(_)) };
        match **callee {
            _ if unsafe_call(expr).is_some() => false,
            _ if let Some((name, _)) = builtin_call(expr) => {
                !matches!(name, "len" | "cap" | "min" | "max" | "real" | "imag" | "complex")
            }
            Expr::Imported(package, _) if !package.runtime => !matches!(package.path.as_str(), "math" | "math/bits"),
            _ => !self.package.function_named(callee).is_some_and(|id| {
                let function = &self.package.functions[id];
                let inside = self.package.view(&function.func.locals);
                let only_converts = |value: &Expr| !value.has_call() && !inside.loads(value);
                function.is_runtime
                    && matches!(&function.func.body[..], [Stmt { kind: StmtKind::Return(values), .. }] if values.iter().all(only_converts))
            }),
        }
    }

    pub fn has_effect(self, expr: &Expr) -> bool {
        let mut found = self.is_effect(expr);
        if !is_measure(expr) {
            expr.for_each_operand(|operand| found = found || deeper(|| self.has_effect(operand)));
        }
        found
    }

    /// Whether it reads anything that a call could change.
    pub fn loads(self, expr: &Expr) -> bool {
        deeper(|| match expr {
            Expr::Local(local) => self.locals[*local].addressed,
            Expr::Name(name) if is_predeclared(name.as_str()) => false,
            Expr::Name(_) | Expr::Imported(..) => {
                matches!(self.package.value(expr), None | Some(Value::Variable(_)))
            }
            Expr::Unary(UnaryOp::Address, place) => self.locating_loads(place),
            Expr::Unary(UnaryOp::Deref, _) => true,
            Expr::Convert(..) if self.copies_elements(expr) => true,
            Expr::Select(whole, _) | Expr::Index(whole, _) if !self.holds_its_parts(whole) => true,
            Expr::Slice(whole, low, high) => {
                self.base_loads(whole) || low.iter().chain(high).any(|bound| self.loads(bound))
            }
            _ if is_measure(expr) => false,
            Expr::Call(_, arguments) => {
                self.is_effect(expr) || arguments.iter().any(|argument| self.loads(argument))
            }
            _ => {
                let mut loads = false;
                expr.for_each_operand(|operand| loads = loads || self.loads(operand));
                loads
            }
        })
    }

    /// Whether the node converts between a slice and a string or an array.
    fn copies_elements(self, expr: &Expr) -> bool {
        let Expr::Convert(ty, operand) = expr else { return false };
        let to = self.package.underlying(ty);
        (matches!(*to, Type::Array(..) | Type::Slice(_)) || *to == Type::string())
            && !matches!(**operand, Expr::Literal(_))
            && self.underlying_type(operand).is_none_or(|from| !self.package.are_identical(&from, &to))
    }

    /// Whether each evaluation may make an object of its own.
    pub fn allocates(self, expr: &Expr) -> bool {
        expr.any(&mut |part| matches!(part, Expr::Composite(..) | Expr::Convert(Type::Slice(_), _)))
    }

    /// Whether finding the place does.
    pub fn locating_loads(self, place: &Expr) -> bool {
        match place {
            Expr::Local(_) | Expr::Name(_) | Expr::Imported(..) => false,
            Expr::Unary(UnaryOp::Deref, pointer) => self.loads(pointer),
            Expr::Select(whole, _) => self.base_loads(whole),
            Expr::Index(whole, index) => self.base_loads(whole) || self.loads(index),
            // The address of a literal is an allocation.
            _ => true,
        }
    }

    fn base_loads(self, whole: &Expr) -> bool {
        deeper(|| if self.holds_its_parts(whole) { self.locating_loads(whole) } else { self.loads(whole) })
    }

    /// Whether it is known to be a struct or an array, and no pointer or slice.
    pub fn holds_its_parts(self, whole: &Expr) -> bool {
        self.underlying_type(whole)
            .is_some_and(|ty| matches!(ty, Type::Array(..)) || self.package.is_struct(&ty))
    }
}
