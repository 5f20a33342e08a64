//! The slices that can be found again wherever an index into them is used, and what each depends on.

use super::Function;
use crate::analysis::Proved;
use crate::analysis::effects::Places;
use crate::ctypes::{Qualifiers, TypeId};
use crate::ir::{ExprId, ExprKind, LocalId, SymbolFlags};
use crate::pointers::{Home, Ty};

#[derive(Clone, Copy)]
pub enum Base {
    /// The slice that a parameter is passed as.
    Argument(LocalId),
    /// An lvalue that holds a slice. An array of variable size is one.
    Slice(ExprId),
    /// An lvalue that is an array of fixed size.
    Array(ExprId),
    /// An lvalue that holds a cursor. A copy of its base is faster to use than the path.
    Cursor(ExprId),
}

/// What finding a base takes.
#[derive(Default)]
pub(super) struct Inputs {
    /// What is read on the way to it, for each pointer.
    pub loads: Vec<Places>,
    /// The local that it starts from, which is lost when control leaves its scope.
    pub root: Option<LocalId>,
    /// The Go finds it by a call, as for a thread-local array or a member of a union.
    pub has_call: bool,
}

impl Function<'_> {
    /// The base that the lvalue is, and the type of its elements.
    pub(super) fn base_at(&self, place: ExprId) -> Option<(Base, TypeId)> {
        let (pointers, ty) = (self.pointers, self.ty(place));
        if !self.types.is_array(ty.c) && pointers.sliced_element(ty).is_none()
            || !self.path(place).all(|part| self.is_plain_step(part))
        {
            return None;
        }
        match self.types.element(ty.c) {
            Some(element) if !pointers.graph.program.is_open_array(ty.c) => {
                let has_own_bounds = pointers.run_on(self.symbol, place).is_none()
                    && !pointers.is_raw_part(self.symbol, place);
                (has_own_bounds && self.is_present(place))
                    .then(|| (Base::Array(place), pointers.program().bare(element)))
            }
            Some(_) if !matches!(self.body.kind(place), ExprKind::Local(_)) => None,
            _ => {
                let pointer = Ty::pointer(ty.slot);
                let base = if pointers.is_cursor(pointer) { Base::Cursor(place) } else { Base::Slice(place) };
                Some((base, pointers.sliced_element(pointer)?))
            }
        }
    }

    pub(super) fn is_same_base(&self, first: Base, second: Base) -> bool {
        match (first, second) {
            (Base::Argument(first), Base::Argument(second)) => first == second,
            (Base::Slice(first), Base::Slice(second))
            | (Base::Array(first), Base::Array(second))
            | (Base::Cursor(first), Base::Cursor(second)) => self.body.same_value(self.types, first, second),
            _ => false,
        }
    }

    pub(super) fn inputs(&self, base: Base) -> Inputs {
        let mut inputs = Inputs::default();
        let (Base::Slice(place) | Base::Array(place) | Base::Cursor(place)) = base else { return inputs };
        for part in self.path(place) {
            let c = self.ty(part).c;
            if self.types.is_pointer(c) {
                inputs.loads.push(self.effects.of_node(self.symbol, self.body, part).reads);
            }
            match *self.body.kind(part) {
                ExprKind::Local(local) => inputs.root = Some(local),
                ExprKind::Symbol(id) => {
                    let program = self.pointers.program();
                    // A library's variables may lie in an instance.
                    inputs.has_call |= program.symbols[id].flags.contains(SymbolFlags::THREAD_LOCAL)
                        || program.has_go_callers
                            && !self.types.qualifiers(self.types.innermost(c)).contains(Qualifiers::CONST);
                }
                ExprKind::Member(outer, _) => {
                    let record = self.types.record_id(self.ty(outer).c);
                    inputs.has_call |= record
                        .is_none_or(|id| self.types.records[id].is_union && !self.pointers.is_split(id));
                }
                _ => {}
            }
        }
        inputs
    }

    /// Whether the store or call `step`, without its operands, may change one of the `inputs`.
    pub(super) fn changes(&self, step: ExprId) -> impl Fn(&Inputs) -> bool {
        let effects = self.effects.of_node(self.symbol, self.body, step);
        // A pointer whose bytes may be written as a number is a word, and no base is found through a word.
        let c = self.ty(self.place_of(step)).c;
        let stores_number = self.place_of(step) != step && self.types.is_arithmetic(c) && !self.is_shared(c);
        move |inputs| !stores_number && inputs.loads.iter().any(|&load| effects.may_change(load))
    }

    /// The parts of `s->a.b` are itself, `s->a`, `*s` and `s`.
    fn path(&self, place: ExprId) -> impl Iterator<Item = ExprId> {
        std::iter::successors(Some(place), |&part| match *self.body.kind(part) {
            ExprKind::Member(outer, _) | ExprKind::Deref(outer) => Some(outer),
            _ => None,
        })
    }

    fn is_plain_step(&self, part: ExprId) -> bool {
        !self.is_shared(self.ty(part).c)
            && match *self.body.kind(part) {
                ExprKind::Local(local) => self.pointers.local_home(self.symbol, local) != Home::Stack,
                ExprKind::Symbol(_) | ExprKind::Member(..) => true,
                ExprKind::Deref(pointer) => self.pointers.properties(self.ty(pointer)).is_address,
                _ => false,
            }
    }

    /// Whether something else may change or watch an object of the type at any time.
    pub(super) fn is_shared(&self, ty: TypeId) -> bool {
        self.types[ty].qualifiers.intersects(Qualifiers::VOLATILE | Qualifiers::ATOMIC)
    }

    /// C may take the address of an array in an object that is missing, where slicing it would panic.
    fn is_present(&self, array: ExprId) -> bool {
        let whole = self.body.root(self.types, array);
        let ExprKind::Deref(pointer) = *self.body.kind(whole) else { return true };
        !self.pointers.may_be_null(self.ty(pointer))
            || self.pointers.proofs.of(self.symbol, whole).intersects(Proved::NON_NULL | Proved::EXISTS)
    }
}
