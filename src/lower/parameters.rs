//! A function's parameters, each of which is copied if the body needs it in another place or shape.

use super::Lowering;
use super::indexes::{Incoming, position_name};
use crate::go::{self, Expr, StmtKind};
use crate::gotypes::Value;
use crate::ir::{ExprId, ExprKind, LocalId};
use crate::name::Name;
use crate::pointers::indexes::Crossing;
use crate::pointers::{Home, Ty};

impl Lowering<'_> {
    pub(super) fn parameters(&mut self) -> Vec<go::LocalId> {
        let types = self.go.signature_of(self.symbol, self.pointers.symbol(self.symbol)).split_off(1);
        let params = Vec::from_iter(self.body.params.iter().copied().zip(types));
        let crossing = |position| self.context.signatures.of_param(self.symbol, position);
        let crossings = Vec::from_iter((0..params.len()).map(crossing));
        let mut incoming = Vec::from_iter(
            params.iter().zip(&crossings).map(|(&param, &crossing)| self.incoming(param, crossing)),
        );
        let mut declared = Vec::new();
        for (position, &crossing) in crossings.iter().enumerate() {
            match crossing {
                Crossing::IndexInto(carrier) => incoming[position].value = incoming[carrier].value,
                Crossing::Whole | Crossing::Pair => declared.push(incoming[position].value),
            }
            declared.extend(incoming[position].index);
        }
        self.plan_indexes(&incoming);
        params.into_iter().zip(incoming).for_each(|(param, passed)| self.receive(param, passed));
        declared
    }

    fn incoming(&mut self, (param, ty): (LocalId, Ty), crossing: Crossing) -> Incoming {
        let (name, own) = (self.local_name(param), self.local_type(param));
        if crossing != Crossing::Whole {
            let index = self.new_index(if crossing == Crossing::Pair { position_name(name) } else { name });
            return Incoming { value: self.new_go_local(name, self.go.base_type(ty)), index: Some(index) };
        }
        // A private cursor is split, even if it is passed whole.
        let is_copied = self.home(param) == Home::OffHeap
            || !self.go.same_type(ty, own)
            || self.pointers.is_cursor(own) && self.home(param) == Home::Private;
        Incoming {
            value: if is_copied { self.new_local(name, ty) } else { self.variable(param) },
            index: None,
        }
    }

    fn receive(&mut self, (param, ty): (LocalId, Ty), passed: Incoming) {
        let (name, own, variable) = (self.local_name(param), self.local_type(param), self.variable(param));
        if variable == passed.value {
            return;
        }
        let value = match passed.index {
            Some(index) => self.go.cursor_from_parts(Expr::Local(passed.value), Expr::Local(index), true, ty),
            None => Value::new(Expr::Local(passed.value), ty),
        };
        let value = self.go.convert(value, own);
        if self.bases.locals.contains_key(&param) {
            return self.receive_cursor(param, value);
        }
        let is_off_heap = self.home(param) == Home::OffHeap;
        // A slice may be the base of another parameter, though the body never names it.
        let is_address = self.types.is_pointer(own.c) && self.pointers.properties(own).is_address;
        if is_address && !is_off_heap && !self.is_used(param) {
            return self
                .frame
                .prologue
                .push(StmtKind::Declare { local: variable, value: None, typed: false }.into());
        }
        let (suffix, copy) = match is_off_heap {
            true => ("Slot", StmtKind::assign(Expr::Local(variable).dereference(), value.expr)),
            false => {
                let suffix = if passed.index.is_some() { "Cursor" } else { "Pos" };
                (suffix, StmtKind::Declare { local: variable, value: Some(value.expr), typed: true })
            }
        };
        match self.types.is_pointer(own.c) && self.pointers.properties(ty).is_integer && !is_off_heap {
            true => self.locals[passed.value].name = Name::new(&format!("{name}Word")),
            false => self.locals[variable].name = Name::new(&format!("{name}{suffix}")),
        }
        self.frame.prologue.push(copy.into());
    }

    /// Whether the body does more with it than `(void)param`.
    fn is_used(&self, param: LocalId) -> bool {
        let is_param =
            |expr: ExprId| matches!(*self.body.kind(expr), ExprKind::Local(local) if local == param);
        let is_dropped = |expr: ExprId| {
            matches!(*self.body.kind(expr), ExprKind::Convert(operand) if is_param(operand))
                && self.types.is_void(self.c_type(expr))
        };
        let all = self.body.expressions();
        all.iter().filter(|&&expr| is_param(expr)).count()
            > all.iter().filter(|&&expr| is_dropped(expr)).count()
    }
}
