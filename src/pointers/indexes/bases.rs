//! The slices that can be found again wherever an index into them is used, and what each depends on.

use super::Function;
use crate::analysis::Proved;
use crate::analysis::effects::Places;
use crate::ctypes::{Qualifiers, TypeId};
use crate::ir::{ExprId, ExprKind, LocalId};
use crate::pointers::{Home, MAX_CLEARED_BYTES, Ty};

#[derive(Clone, Copy)]
pub enum Base {
    /// The slice that a parameter is passed as.
    Argument(LocalId),
    /// An lvalue that holds a slice. An array of variable size is one.
    Slice(ExprId),
    /// An lvalue that is an array of fixed size.
    Array(ExprId),
}

/// What finding a base takes.
#[derive(Default)]
pub(super) struct Inputs {
    /// What is read on the way to it, for each pointer.
    pub loads: Vec<Places>,
    /// The local that it starts from, which is lost when control leaves its scope.
    pub root: Option<LocalId>,
    /// It may panic before the C has found it once.
    pub may_panic: bool,
}

impl Function<'_> {
    /// The base that the lvalue is, and the type of its elements.
    pub(super) fn base_at(&self, place: ExprId) -> Option<(Base, Ty)> {
        let (pointers, ty) = (self.pointers, self.ty(place));
        if !self.path(place).all(|part| self.is_plain_step(part)) {
            return None;
        }
        match self.types.element(ty.c) {
            Some(element) if !pointers.graph.program.is_open_array(ty.c) => {
                let has_own_bounds = pointers.run_on(self.symbol, place).is_none()
                    && !pointers.is_raw_part(self.symbol, place);
                (has_own_bounds && self.is_present(place)).then_some((Base::Array(place), ty.with(element)))
            }
            Some(_) if !matches!(self.body.kind(place), ExprKind::Local(_)) => None,
            _ => {
                let slice = Ty::pointer(ty.slot);
                pointers
                    .properties(slice)
                    .is_go_slice()
                    .then(|| (Base::Slice(place), pointers.pointee(slice)))
            }
        }
    }

    pub(super) fn is_same_base(&self, first: Base, second: Base) -> bool {
        match (first, second) {
            (Base::Argument(first), Base::Argument(second)) => first == second,
            (Base::Slice(first), Base::Slice(second)) | (Base::Array(first), Base::Array(second)) => {
                self.body.same_value(self.types, first, second)
            }
            _ => false,
        }
    }

    pub(super) fn inputs(&self, base: Base) -> Inputs {
        let mut inputs = Inputs::default();
        let (Base::Slice(place) | Base::Array(place)) = base else { return inputs };
        for part in self.path(place) {
            let c = self.ty(part).c;
            if self.types.is_pointer(c) {
                inputs.loads.push(self.effects.of_node(self.symbol, self.body, part).reads);
            }
            match *self.body.kind(part) {
                ExprKind::Deref(_) => inputs.may_panic = true,
                ExprKind::Local(local) => {
                    inputs.root = Some(local);
                    // Such a local may lie in a frame that the function has not taken yet.
                    inputs.may_panic |= self.types.size_of(c) > Some(MAX_CLEARED_BYTES)
                        || self.pointers.local_home(self.symbol, local) == Home::OffHeap;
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
    fn is_shared(&self, ty: TypeId) -> bool {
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
