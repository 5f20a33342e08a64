//! Which functions read their variadic arguments, and as what.

use petgraph::unionfind::UnionFind;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::addresses::addressed_symbols;
use super::formats;
use crate::ctypes::{TypeId, TypeKind};
use crate::ir::{Body, ExprKind, Intrinsic, Node, Program, SymbolId};

/// Functions that pass their lists to each other.
#[derive(Clone, Default)]
pub struct Group {
    /// The pointer types that they read, one for each bare type.
    pub pointers: Vec<TypeId>,
    pub reads_numbers: bool,
    /// Some of those are as wide as a pointer.
    pub reads_wide_numbers: bool,
    /// They also hand a list to the library.
    pub lends: bool,
    pub scans: bool,
    /// Code that cannot be seen may pass or keep their arguments.
    pub is_open: bool,
}

pub struct Variadics {
    /// The functions that read their own arguments. One that asks for an integer may be given a pointer.
    pub readers: FxHashSet<SymbolId>,
    /// The functions that hand them to something other than a `printf`.
    pub scanners: FxHashSet<SymbolId>,
    /// Some literal of the program has `%p`.
    pub has_address_format: bool,
    /// The first has the functions that are called through pointers, and those whose lists go out of sight.
    pub groups: Vec<Group>,
    group_of: FxHashMap<SymbolId, usize>,
}

pub fn has_address_format(kind: &ExprKind) -> bool {
    matches!(kind, ExprKind::String(units) if formats::may_print_address(units))
}

/// What one body does with lists.
#[derive(Default)]
struct Summary {
    reads: Vec<TypeId>,
    /// It uses a list that is no local of its own, or gives one to unknown code.
    loses_sight: bool,
    passes_to: Vec<SymbolId>,
}

fn summarise(program: &Program, body: &Body) -> Summary {
    let (types, mut summary) = (&program.types, Summary::default());
    let is_list = |ty| *types.kind(ty) == TypeKind::VaList;
    if !body.exprs.iter().any(|expr| is_list(expr.ty)) {
        return summary;
    }
    body.walk(&mut |node| {
        let Node::Expr(expr) = node else { return };
        let ty = body.exprs[expr].ty;
        summary.loses_sight |= is_list(ty) && !matches!(body.kind(expr), ExprKind::Local(_));
        let mut has_list = false;
        body.kind(expr).for_each_operand(|operand| has_list |= is_list(body.exprs[operand].ty));
        match *body.kind(expr) {
            _ if !has_list => {}
            ExprKind::Intrinsic(Intrinsic::VaArg, _) => {
                summary.reads.extend((!types.is_float(ty)).then_some(ty))
            }
            ExprKind::Intrinsic(..) | ExprKind::Convert(_) => {}
            ExprKind::Call(..) if let Some(callee) = program.callee(body, expr) => {
                summary.passes_to.push(callee)
            }
            _ => summary.loses_sight = true,
        }
    });
    summary
}

impl Variadics {
    /// Looks only at the definitions that pass the test.
    pub fn new(program: &Program, test: &(dyn Fn(SymbolId) -> bool + Sync)) -> Variadics {
        let types = &program.types;
        let bodies = || {
            let ids = (0..program.symbols.len()).into_par_iter().map(SymbolId::new);
            ids.filter(|&id| test(id)).filter_map(|id| Some((id, program.body(id)?)))
        };
        let summaries: Vec<(SymbolId, Summary)> = bodies()
            .map(|(id, body)| (id, summarise(program, body)))
            .filter(|(_, own)| own.loses_sight || !own.reads.is_empty() || !own.passes_to.is_empty())
            .collect();
        let callers_of = |mut found: FxHashSet<SymbolId>| loop {
            let before = found.len();
            for (id, summary) in &summaries {
                if summary.passes_to.iter().any(|callee| found.contains(callee)) {
                    found.insert(*id);
                }
            }
            if found.len() == before {
                return found;
            }
        };
        let reads = summaries.iter().filter(|(_, summary)| summary.loses_sight || !summary.reads.is_empty());
        let callees = summaries.iter().flat_map(|(_, summary)| &summary.passes_to).copied();
        let mut variadics = Variadics {
            readers: callers_of(reads.map(|&(id, _)| id).collect()),
            scanners: callers_of(
                callees.filter(|&id| program.mapping(id).is_some_and(|m| !m.prints)).collect(),
            ),
            has_address_format: bodies()
                .any(|(_, body)| body.exprs.iter().any(|expr| has_address_format(&expr.kind))),
            groups: vec![Group::default()],
            group_of: FxHashMap::default(),
        };
        let addressed: Vec<SymbolId> =
            bodies().flat_map_iter(|(_, body)| addressed_symbols(types, body).map(|(_, id)| id)).collect();
        variadics.form_groups(program, &summaries, &addressed);
        variadics
    }

    fn form_groups(&mut self, program: &Program, summaries: &[(SymbolId, Summary)], addressed: &[SymbolId]) {
        let (types, unseen) = (&program.types, program.symbols.len());
        let mut sets = UnionFind::<usize>::new(unseen + 1);
        addressed.iter().for_each(|id| _ = sets.union(id.index(), unseen));
        for (id, summary) in summaries {
            let callees = summary.passes_to.iter().filter(|&&callee| program.is_defined(callee));
            let others = callees.map(|callee| callee.index()).chain(summary.loses_sight.then_some(unseen));
            others.for_each(|other| _ = sets.union(id.index(), other));
        }
        let mut numbers = FxHashMap::from_iter([(sets.find(unseen), 0)]);
        for (id, summary) in summaries {
            let number = *numbers.entry(sets.find(id.index())).or_insert(self.groups.len());
            self.groups.resize(self.groups.len().max(number + 1), Group::default());
            self.group_of.insert(*id, number);
            let group = &mut self.groups[number];
            for &ty in &summary.reads {
                group.reads_numbers |= !types.is_pointer(ty);
                group.reads_wide_numbers |= !types.is_pointer(ty) && types.size_of(ty) >= Some(8);
                if types.is_pointer(ty)
                    && group.pointers.iter().all(|&read| program.bare(read) != program.bare(ty))
                {
                    group.pointers.push(ty);
                }
            }
            group.lends |= summary.passes_to.iter().any(|&callee| !program.is_defined(callee));
            group.scans |= self.scanners.contains(id);
        }
        // An adapter hands all its arguments to the library.
        let adapted = program.adapters.iter().flat_map(|&adapter| &program.uses[adapter]);
        let is_variadic =
            |&&id: &&SymbolId| types.signature(program.symbols[id].ty).is_some_and(|s| s.variadic);
        for mapping in adapted.filter(is_variadic).filter_map(|&id| program.mapping(id)) {
            self.groups[0].lends = true;
            self.groups[0].scans |= !mapping.prints;
            self.groups[0].is_open |= !mapping.borrows;
        }
        self.groups.iter_mut().for_each(|group| group.is_open |= program.has_go_callers);
    }

    /// `None` stands for a call through a pointer.
    pub fn group_of(&self, function: Option<SymbolId>) -> usize {
        function.and_then(|id| self.group_of.get(&id)).copied().unwrap_or(0)
    }
}
