//! What a call has to do on its way in: become a C thread, and keep sweeps from running.

use super::Writer;
use super::body::{Body, Var, guest};
use crate::api::plan::*;
use crate::gotypes::GoTypes;
use crate::ir::{ExprKind, Mapping, Program, Role, SymbolFlags, SymbolId};
use crate::pointers::{Home, MAX_CLEARED_BYTES, Ty};

/// Whether a symbol by itself needs `errno`, a frame or anything else that belongs to a C thread.
pub fn uses_thread(go: &GoTypes, id: SymbolId) -> bool {
    let (program, pointers) = (go.program, go.pointers);
    let has_frame = program.body(id).is_some_and(|body| {
        body.locals.iter_enumerated().any(|(local, declared)| {
            pointers.local_home(id, local) == Home::OffHeap
                || program.types.size_of(declared.ty).is_some_and(|size| size > MAX_CLEARED_BYTES)
                || program.is_open_array(declared.ty)
                    && !pointers.is_managed(Ty::pointer(pointers.local_slot(id, local)))
        })
    });
    has_frame
        || program.symbols[id].flags.contains(SymbolFlags::THREAD_LOCAL)
        || program.mapping(id).is_some_and(|mapping| !is_stateless(mapping))
}

fn is_stateless(mapping: &Mapping) -> bool {
    use Role::*;
    match mapping.role {
        // A pure function that takes only numbers, such as `sqrt`, may set `errno`.
        Some(Pure) => {
            mapping.params.iter().any(|param| param.view)
                && mapping.params.iter().all(|param| param.into.is_none())
        }
        Some(Allocate | AllocateZeroed | Reallocate | Release | Copy | Fill | CopyText | AppendText) => true,
        Some(Length | CompareBytes | CompareText | DuplicateText | Sort | Search) => true,
        Some(StackAllocate | PrintText | Split | Spawn | SetJump | Errno) | None => false,
    }
}

/// Whether a symbol by itself changes memory, apart from its own variables.
pub fn stores(program: &Program, id: SymbolId) -> bool {
    if let Some(mapping) = program.mapping(id) {
        return !mapping.role.is_some_and(Role::writes_nothing);
    }
    program.body(id).is_some_and(|body| {
        body.exprs.iter().any(|expr| match expr.kind {
            ExprKind::Assign(target, _) | ExprKind::Update { target, .. } => {
                body.root_local(&program.types, target).is_none()
            }
            ExprKind::Call(callee, _) => program.types.is_pointer(body.exprs[callee].ty),
            ExprKind::Intrinsic(..) => true,
            _ => false,
        })
    })
}

impl Writer<'_> {
    /// Whether a call could move a loan's address while a sweep is looking for it. That takes a store, and
    /// a global or an argument that can hold pointers.
    pub(super) fn may_move_loans(&self, function: &Function) -> bool {
        let is_flat = |marshalling: &Marshalling| match &marshalling.value().shape {
            Shape::Plain | Shape::Truth | Shape::Absent | Shape::End | Shape::Position(_) => {
                !self.loans.is_struct_with_loans(marshalling.value().c_side)
            }
            Shape::Text | Shape::Slice(None) | Shape::Reference => {
                !self.loans.is_workspace(marshalling)
                    && !self.program.types.holds_pointers(marshalling.target)
            }
            _ => false,
        };
        let reaches_globals = self
            .api
            .callees(function)
            .iter()
            .any(|&id| self.needs_thread[id.index()] || !self.api.reach.globals(id).is_empty());
        self.api.callees(function).iter().any(|id| self.may_store[id.index()])
            && (reaches_globals || !function.signature.params.iter().all(|param| is_flat(&param.marshalling)))
    }
}

impl Body<'_> {
    /// Opens a finished function with what its call needs. `frees` says that it frees an argument.
    pub(super) fn enter(&mut self, instance: Option<Var>, needs_thread: bool, frees: bool) {
        match instance {
            Some(instance) => self.bracket(guest("EnterWith", [instance.expr()]), "Leave"),
            None if needs_thread => self.bracket(guest("Enter", []), "Leave"),
            None => {}
        }
        if self.blocks_sweeps {
            self.bracket(guest("Busy", []), if frees { "DoneFreeing" } else { "Done" });
        }
    }
}
