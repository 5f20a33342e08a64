//! Library functions with a role, which can work on managed memory without seeing its bytes.

use super::collect::Collector;
use super::extents::UNBOUNDED;
use super::facts::{Facts, Reason};
use super::graph::{Deferred, Sizes};
use super::texts::made_at_run_time;
use super::{Slot, Ty};
use crate::analysis::allocators::Allocator;
use crate::ctypes::TypeId;
use crate::ir::{ExprId, Role, uncast};

impl Collector<'_, '_> {
    /// `None`, with nothing visited, where the call is an ordinary one after all.
    pub fn special_call(
        &mut self,
        expr: ExprId,
        function: Ty,
        role: Role,
        args: &[ExprId],
        used: bool,
    ) -> Option<Slot> {
        let body = self.body;
        let loc = body.exprs[expr].loc;
        let is_pointer = |expr: ExprId| self.types.is_pointer(body.exprs[expr].ty);
        match (role, args) {
            (
                Role::Allocate
                | Role::AllocateZeroed
                | Role::StackAllocate
                | Role::Reallocate
                | Role::Release,
                _,
            ) => {
                let (call, allocator) = (self.heap_call(expr, args), Allocator::of_library(role, args.len()));
                if call.suits(self.graph, &allocator) {
                    call.apply(self.graph, &allocator);
                } else {
                    call.connect(self.graph, function, None);
                }
                Some(call.result.slot)
            }
            (Role::Split, &[text, delimiters, ref state @ ..])
                if is_pointer(expr) && args.iter().all(|&arg| is_pointer(arg)) =>
            {
                self.lend_bytes(delimiters);
                let rest = match state.first() {
                    Some(&state) => {
                        let state = self.pointer(state);
                        self.graph.target(state)
                    }
                    None => *self
                        .heap
                        .split_rest
                        .get_or_insert_with(|| self.graph.fresh_storage(TypeId::CHAR_POINTER)),
                };
                self.store(text, rest);
                self.graph.mark(
                    rest.slot,
                    Facts::SPLIT
                        | Facts::INDEXED
                        | Facts::OFFSET
                        | Facts::STORED
                        | Facts::WRITTEN
                        | Facts::NULLABLE,
                );
                self.graph.extents.need(rest.slot, UNBOUNDED, false);
                Some(rest.slot)
            }
            (Role::DuplicateText, &[text]) if is_pointer(expr) && is_pointer(text) => {
                let source = self.lend_bytes(text);
                self.graph.mark(source.slot, Facts::READ_AS_TEXT);
                let copy = self.fresh_for(expr).slot;
                self.graph
                    .mark(copy, made_at_run_time(self.program) | Facts::DUPLICATED | Facts::TO_OTHER_OBJECT);
                Some(copy)
            }
            (Role::Copy | Role::Fill, &[to, from, size]) if is_pointer(to) => {
                let target = self.value(uncast(self.types, body, to));
                let source = self.value(uncast(self.types, body, from));
                self.value(size);
                self.graph.loc = loc;
                self.graph.mark(target.slot, Facts::BYTES | Facts::WRITTEN);
                let sizes = Sizes::new(body, vec![size]);
                let (to, from_node) =
                    (self.node_for(target), is_pointer(from).then(|| self.node_for(source)));
                let most = self.proofs.max(self.symbol, size).and_then(|bytes| bytes.try_into().ok());
                for (&arg, node) in args.iter().zip(std::iter::once(to).chain(from_node)) {
                    self.graph.extents.need(node, most.unwrap_or(UNBOUNDED), false);
                    self.need_bytes(arg, node, &[size]);
                }
                let check = match from_node {
                    Some(node) => Deferred::Copy { to, from: node, sizes, loc },
                    None => {
                        if self.constant(from) != Some(0) {
                            self.graph.deferred.push(Deferred::Bytewise { node: to, loc });
                        }
                        Deferred::Clear { node: to, sizes, loc }
                    }
                };
                self.graph.deferred.push(check);
                Some(if used { self.received(expr, target) } else { Slot::NONE })
            }
            (Role::Sort, &[base, count, size, compare]) if is_pointer(base) && is_pointer(compare) => {
                self.value(count);
                let array = self.sorted_array(base, size, compare, None);
                self.graph.mark(array.slot, Facts::WRITTEN);
                Some(Slot::NONE)
            }
            (Role::Search, &[key, base, count, size, compare]) if is_pointer(base) && is_pointer(compare) => {
                self.value(count);
                let array = self.sorted_array(base, size, compare, Some(key));
                let found = self.fresh_for(expr);
                self.graph.flow(array, found);
                self.graph.mark(found.slot, Facts::OFFSET | Facts::NULLABLE);
                Some(found.slot)
            }
            _ => None,
        }
    }

    fn node_for(&mut self, pointer: Ty) -> Slot {
        if pointer.slot.is_node() { pointer.slot } else { self.derive(pointer) }
    }

    /// The array of `qsort` or `bsearch`, whose elements the comparison receives.
    fn sorted_array(&mut self, base: ExprId, size: ExprId, compare: ExprId, key: Option<ExprId>) -> Ty {
        self.value(size);
        let array = self.pointer(base);
        let function = self.pointer(compare);
        self.graph.mark(array.slot, Facts::INDEXED | Facts::BYTES | Facts::ORIGINAL);
        self.graph.extents.need(array.slot, UNBOUNDED, false);
        let (sizes, loc) = (Sizes::new(self.body, vec![size]), self.body.exprs[base].loc);
        if array.slot.is_node() {
            self.graph.deferred.push(Deferred::Elements { node: array.slot, sizes, loc });
        }
        let first = key.map_or(array, |key| self.pointer(key));
        let signature = self.graph.signature(self.graph.target(function));
        for (&param, source) in signature.iter().skip(1).zip([first, array]) {
            self.graph.flow(source, param);
            self.graph.mark(param.slot, Facts::ONE_WORD);
        }
        if signature.len() != 3 || self.program.bare(signature[0].c) != TypeId::INT {
            self.graph.expose(array.slot, Reason::Unprototyped);
            self.graph.expose(first.slot, Reason::Unprototyped);
            self.graph.expose(function.slot, Reason::Unprototyped);
        }
        array
    }
}
