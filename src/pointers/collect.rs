//! Builds the graph: gives each declaration its slot, and walks each body to record its flows.

use std::sync::Arc;

use index_vec::{IndexVec, index_vec};
use rustc_hash::FxHashSet;

use super::facts::{Facts, Reason};
use super::graph::Graph;
use super::heap::Heap;
use super::plan::{Plan, Survey};
use super::texts::made_at_run_time;
use super::{BodySlots, Pointers, Slot, Ty, distances};
use crate::analysis::arguments::may_read_end;
use crate::analysis::{Proofs, Proved};
use crate::ctypes::{TypeId, Types};
use crate::ir::{
    Body, Definition, ExprId, ExprKind, Holder, Linkage, Program, Stmt, StmtKind, SymbolFlags, SymbolId,
    walk_stmts,
};
use crate::project::TypeHint;

pub struct Collector<'c, 'a> {
    pub graph: &'c mut Graph<'a>,
    pub program: &'a Program,
    pub types: &'a Types,
    pub symbols: &'c IndexVec<SymbolId, Slot>,
    pub symbol_homes: &'c mut IndexVec<SymbolId, Slot>,
    pub plan: &'c Plan,
    pub survey: &'c Survey,
    pub proofs: &'c Proofs<'a>,
    pub heap: &'c mut Heap<'a>,
    pub symbol: SymbolId,
    pub body: &'a Body,
    pub slots: BodySlots,
    /// The user has asked for no bounds checks in this body.
    pub is_unchecked: bool,
    result: Ty,
}

pub fn collect<'a>(
    program: &'a Program,
    proofs: &Arc<Proofs<'a>>,
    (first_plan, plan): (&Plan, &Plan),
    survey: &Survey,
    mut heap: Heap<'a>,
) -> Pointers<'a> {
    let mut graph = Graph::new(program, plan);
    graph.extents.measured.extend(&survey.measured);
    graph.observed.numbers = survey.numbers.clone();
    graph.add_variadic_reads(&survey.variadics);
    let symbols: IndexVec<SymbolId, Slot> = program
        .symbols
        .iter_enumerated()
        .map(|(id, symbol)| {
            if !program.is_defined(id) {
                return Slot::FOREIGN;
            }
            (graph.loc, graph.scope) = (symbol.loc, program.is_function(id).then_some(id));
            let ty = graph.fresh_storage(symbol.ty);
            if symbol.flags.contains(SymbolFlags::THREAD_LOCAL) {
                graph.off_heap.push((ty, graph.cause(Reason::ThreadLocal)));
            }
            if matches!(symbol.definition, Definition::Tentative) {
                graph.mark_zeroed(ty);
            }
            if program.has_go_callers && symbol.linkage == Linkage::External {
                let params = graph.signature(ty).into_iter().skip(1);
                params.filter(|param| program.types.is_pointer(param.c)).for_each(|p| graph.mark_zeroed(p));
            }
            ty.slot
        })
        .collect();
    let mut homes = index_vec![Slot::NONE; symbols.len()];
    // A wrapper is called only for raw memory.
    for id in program.symbols.indices().filter(|id| heap.allocators.contains_key(id)) {
        graph.loc = program.symbols[id].loc;
        let signature = graph.signature(Ty { c: program.symbols[id].ty, slot: symbols[id] });
        for part in std::iter::once(0).chain(heap.allocators[&id].passed.iter().map(|position| position + 1))
        {
            graph.demote(signature[part].slot, Facts::RAW, Reason::Allocator);
        }
    }
    let mut bodies: IndexVec<SymbolId, BodySlots> =
        program.symbols.iter().map(|_| BodySlots::default()).collect();
    for id in plan.order(program) {
        let (symbol, Some(body)) = (&program.symbols[id], program.body(id)) else { continue };
        bodies[id] = BodySlots::empty(body);
        if survey.left_out.contains(&id) {
            continue;
        }
        graph.scope = program.is_function(id).then_some(id);
        let _whereabouts = symbol.whereabouts();
        graph.opaque_records = program.opaque_records(id);
        let mut collector = Collector {
            graph: &mut graph,
            program,
            types: &program.types,
            symbols: &symbols,
            symbol_homes: &mut homes,
            plan,
            survey,
            proofs,
            heap: &mut heap,
            symbol: id,
            body,
            slots: std::mem::take(&mut bodies[id]),
            is_unchecked: symbol.flags.contains(SymbolFlags::UNCHECKED),
            result: Ty::plain(TypeId::VOID),
        };
        collector.definition(
            Ty { c: symbol.ty, slot: symbols[id] },
            program.main == Some(id),
            survey.addressed.contains(&id),
        );
        bodies[id] = collector.slots;
    }
    graph.scope = None;
    graph.complete_instances();
    heap.settle_waiting_calls(&mut graph);
    distances::add_callers(&mut graph, proofs, &bodies);
    graph.opaque_records = &[];
    Pointers {
        proofs: proofs.clone(),
        graph,
        heap,
        symbols,
        homes,
        bodies,
        variadic_readers: survey.variadics.readers.clone(),
        first_plan: first_plan.clone(),
        left_out: survey.left_out.clone(),
        alias_classes: Default::default(),
        own_links: Default::default(),
        whole_holders: Default::default(),
    }
}

impl Collector<'_, '_> {
    fn definition(&mut self, ty: Ty, is_main: bool, is_addressed: bool) {
        let body = self.body;
        let start = self.graph.start_of_body();
        let signature = self.graph.signature(ty);
        let reassigned: FxHashSet<_> = body
            .exprs
            .iter()
            .filter_map(|expr| match expr.kind {
                ExprKind::Assign(target, _) | ExprKind::Update { target, .. } => match *body.kind(target) {
                    ExprKind::Local(local) if body.params.contains(&local) => Some(local),
                    _ => None,
                },
                _ => None,
            })
            .collect();
        for (id, local) in body.locals.iter_enumerated() {
            self.graph.loc = local.loc;
            let slot = if let Some(position) = body.params.iter().position(|&param| param == id) {
                let incoming = signature[position + 1];
                if !is_addressed && self.proofs.follows_argument(self.symbol, position) {
                    self.graph.mark(incoming.slot, Facts::FOLLOWED);
                }
                let is_wished =
                    self.program.wishes.shapes.contains(&(Holder::Local(self.symbol, id), TypeHint::Slice));
                self.graph.slice_params.extend(is_wished.then_some(incoming.slot));
                // With a node of its own, it may be stepped, or be no word, whatever the signature says.
                if self.types.is_pointer(local.ty) && (is_addressed || is_wished || reassigned.contains(&id))
                {
                    let own = self.graph.fresh(local.ty);
                    self.graph.flow(incoming, own);
                    own.slot
                } else {
                    incoming.slot
                }
            } else if self.program.is_open_array(local.ty) {
                let element = self.graph.fresh_storage(self.program.unit_of(local.ty));
                let array = self.graph.pointer_to(element);
                self.graph.mark(
                    array,
                    Facts::INDEXED | Facts::BYTES | Facts::VARIABLE_ARRAY | Facts::TO_LOCAL_ARRAY,
                );
                self.mark_overaligned(array, local.ty, local.align);
                array
            } else if self.types.is_array(local.ty) {
                self.graph.fresh_storage(local.ty).slot
            } else {
                self.graph.fresh(local.ty).slot
            };
            self.slots.locals[id] = slot;
        }
        if is_main {
            let ends = may_read_end(self.program, &self.proofs.flow);
            let arguments =
                made_at_run_time(self.program) | if ends { Facts::NULLABLE } else { Facts::empty() };
            for (&list, facts) in signature.iter().skip(2).zip([arguments, Facts::BYTES | Facts::NULLABLE]) {
                self.graph.mark(self.graph.target(list).slot, facts | Facts::TO_OTHER_OBJECT);
            }
        }
        if let Some(&result) = signature.first() {
            self.result = result;
        }
        self.statements(&body.stmts);
        if let Some(value) = body.value {
            self.store(value, ty);
        }
        self.generalise(ty, start);
    }

    pub fn statements(&mut self, stmts: &[Stmt]) {
        walk_stmts(stmts, &mut |stmt| match stmt.kind {
            StmtKind::Expr(expr) => self.discard(expr),
            StmtKind::Declare(local, Some(value)) => {
                self.store(value, Ty { c: self.body.locals[local].ty, slot: self.slots.locals[local] });
            }
            StmtKind::Return(Some(value)) => self.store(value, self.result),
            StmtKind::For { condition, step, .. } => {
                condition.into_iter().for_each(|condition| self.test(condition));
                step.into_iter().for_each(|step| self.discard(step));
            }
            StmtKind::ComputedGoto(target) => {
                let target = self.pointer(target);
                self.graph.demote(target.slot, Facts::WORD, Reason::FromInteger);
            }
            _ => stmt.kind.for_each_expr(|expr| self.test(expr)),
        });
    }

    /// Records that `value`, which may be an initialiser list, ends up in storage of type `to`.
    pub fn store(&mut self, value: ExprId, to: Ty) {
        let ExprKind::Aggregate(entries) = self.body.kind(value) else {
            let mut from = self.value(value);
            self.graph.loc = self.body.exprs[value].loc;
            if from.slot.is_node() && self.types.is_pointer(from.c) && self.is_tested_variable(value) {
                from = self.known_non_null(from);
                if self.proved(value).contains(Proved::EXISTS) {
                    self.graph.mark(from.slot, Facts::FOLLOWED);
                }
            }
            return self.graph.flow(from, to);
        };
        self.slots.exprs[value] = to.slot;
        self.mark_omitted(entries, to);
        self.note_units_omitted(to, entries);
        for &(index, entry) in entries {
            let part = match self.types.record_id(to.c) {
                Some(_) => self.graph.member(to, index as usize),
                None => to.with(self.body.exprs[entry].ty),
            };
            self.note_unit_stored(to, index as usize, Some(entry));
            self.store(entry, part);
        }
    }

    /// Whether `value` reads a pointer that is known not to be null here, though it may be elsewhere.
    fn is_tested_variable(&self, value: ExprId) -> bool {
        let read = crate::ir::uncast(self.types, self.body, value);
        matches!(self.body.kind(read), ExprKind::Local(_) | ExprKind::Symbol(_) | ExprKind::Member(..))
            && self.proved(value).contains(Proved::NON_NULL)
    }

    pub fn proved(&self, expr: ExprId) -> Proved {
        self.proofs.of(self.symbol, expr)
    }

    /// What an initialiser list leaves out is zero.
    fn mark_omitted(&mut self, entries: &[(u64, ExprId)], whole: Ty) {
        if let Some(record) = self.types.record_id(whole.c) {
            for index in 0..self.types.records[record].fields.len() {
                if entries.binary_search_by_key(&(index as u64), |entry| entry.0).is_err() {
                    self.graph.mark_zeroed(self.graph.field(record, index));
                }
            }
        } else if self
            .types
            .element(whole.c)
            .and_then(|element| self.types.size_of(element))
            .is_none_or(|size| Some(size * entries.len() as u64) != self.types.size_of(whole.c))
        {
            self.graph.mark_zeroed(whole);
        }
    }
}
