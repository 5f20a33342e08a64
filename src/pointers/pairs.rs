//! The globals, members and signatures that hold a cursor as a pair: a slice and an `int`.
//!
//! ```text
//! Next libc.Cursor[byte]        Next    []byte
//!                               NextPos int
//! *s.Next.Ptr()                 s.Next[s.NextPos]
//! ```
//!
//! A pair has a cursor's layout, so the two behave the same if:
//!
//! - nothing takes the address of the variable, member or function, and no Go code can name it;
//! - no access is `volatile` or atomic;
//! - the struct of a member is found without a call, since the Go finds it twice;
//! - that struct is not generic, since the runtime then finds C's size from its fields.

use rustc_hash::FxHashSet;

use super::{Owner, Pointers, Ty};
use crate::ctypes::{Qualifiers, RecordId};
use crate::ir::{ExprKind, Holder, Role, SymbolFlags, SymbolId};

impl Pointers<'_> {
    pub fn is_cursor(&self, ty: Ty) -> bool {
        self.program().types.is_pointer(ty.c) && self.properties(ty).is_slice_and_position()
    }

    pub fn is_pair_variable(&self, id: SymbolId) -> bool {
        self.is_cursor(self.symbol(id))
            && !self.program().symbols[id].flags.contains(SymbolFlags::THREAD_LOCAL)
            && !self.program().has_go_callers
            && self.can_split(Holder::Symbol(id))
    }

    pub fn is_pair_member(&self, record: RecordId, index: usize) -> bool {
        self.is_cursor(self.field(record, index))
            && self.type_parameter_count(Owner::Record(record)) == 0
            && !self.program().has_go_callers
            && self.can_split(Holder::Member(record, index))
    }

    /// Whether the function's cursors come and go as pairs.
    pub fn passes_pairs(&self, function: SymbolId) -> bool {
        let program = self.program();
        let calls_setjmp =
            |&id: &SymbolId| program.mapping(id).is_some_and(|own| own.role == Some(Role::SetJump));
        program.is_function(function)
            && program.is_defined(function)
            && self.signature(self.symbol(function)).into_iter().any(|part| self.is_cursor(part))
            && !program.has_fixed_signature(function)
            && !program.uses[function].iter().any(calls_setjmp)
            && self.can_split(Holder::Symbol(function))
    }

    fn can_split(&self, holder: Holder) -> bool {
        holder.plain_type(self.program()).is_some()
            && !self.whole_holders.get_or_init(|| self.find_whole_holders()).contains(&holder)
    }

    fn find_whole_holders(&self) -> FxHashSet<Holder> {
        let (program, mut whole) = (self.program(), FxHashSet::default());
        let is_call = |kind: &ExprKind| matches!(kind, ExprKind::Call(..) | ExprKind::Intrinsic(..));
        for (id, body) in program.symbols.indices().filter_map(|id| Some((id, program.body(id)?))) {
            for (expr, node) in body.exprs.iter_enumerated() {
                let is_shared = || {
                    program.types[node.ty].qualifiers.intersects(Qualifiers::VOLATILE | Qualifiers::ATOMIC)
                };
                let place = match node.kind {
                    ExprKind::AddressOf(place) if let ExprKind::Symbol(named) = *body.kind(place) => {
                        whole.insert(Holder::Symbol(named));
                        continue;
                    }
                    ExprKind::AddressOf(place) => place,
                    ExprKind::Symbol(_) | ExprKind::Member(..) if is_shared() => expr,
                    ExprKind::Member(record, _)
                        if self.is_cursor(Ty { c: node.ty, slot: self.expr_slot(id, expr) })
                            && body.contains(record, is_call) =>
                    {
                        expr
                    }
                    _ => continue,
                };
                whole.extend(Holder::of(program, id, body, place));
            }
        }
        whole
    }
}
