//! Which cursors a function takes or gives as indexes into another of its parameters.
//!
//! `skip(s []byte, p libc.Cursor[byte]) libc.Cursor[byte]` becomes `skip(s []byte, p int) int`, if each call passes a
//! `p` with the base `s`, and each `return` gives one.
//!
//! All start out with the same base, and each function is analysed again while what it relies on shrinks.

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::holders::{Holders, MAX_PARAMS, argument};
use super::relation::{Row, Set, each, only};
use super::{Function, flow};
use crate::analysis::effects::ProgramEffects;
use crate::ir::SymbolId;
use crate::pointers::Pointers;

/// How a parameter or a result is passed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Crossing {
    /// As one value of its own type.
    Whole,
    /// As a slice and an index.
    Pair,
    /// As an index into the slice of the parameter at this position.
    IndexInto(usize),
}

/// Its sets are of positions.
struct Summary {
    /// For each parameter, those that have its base.
    params: Vec<Set>,
    result: Row,
    /// For the result and then each parameter, whether it is a cursor.
    is_cursor: Vec<bool>,
}

/// Of the functions that pass pairs.
#[derive(Default)]
pub struct Signatures(FxHashMap<SymbolId, Summary>);

impl Signatures {
    pub fn solve(pointers: &Pointers, effects: &ProgramEffects) -> Signatures {
        let program = pointers.program();
        let is_kept =
            |&id: &SymbolId| program.is_function(id) && program.is_defined(id) && !pointers.is_left_out(id);
        let functions = program.symbols.indices().filter(is_kept);
        let mut users = FxHashMap::<SymbolId, Vec<SymbolId>>::from_iter(
            functions.clone().filter(|&id| pointers.passes_pairs(id)).map(|id| (id, Vec::new())),
        );
        for user in functions {
            program.uses[user]
                .iter()
                .for_each(|used| users.get_mut(used).into_iter().for_each(|all| all.push(user)));
        }
        let first = |(&id, users): (&SymbolId, &Vec<SymbolId>)| {
            (id, Summary::hopeful(pointers, id, !users.is_empty()))
        };
        let mut signatures = Signatures(users.iter().map(first).collect());
        let mut pending = FxHashSet::from_iter(users.keys().chain(users.values().flatten()).copied());
        while !pending.is_empty() {
            let analyse = |id: SymbolId| {
                let function = Function::new(pointers, effects, &signatures, id);
                let (holders, graph) = (Holders::find(&function), pointers.proofs.flow.graph(function.body));
                (id, flow::run(&function, &graph, &holders, &flow::without_groups(&holders)))
            };
            let round: Vec<_> = Vec::from_iter(pending.drain()).into_par_iter().map(analyse).collect();
            for (id, findings) in round {
                for (callee, bases) in findings.calls {
                    let params =
                        signatures.0.get_mut(&callee).into_iter().flat_map(|summary| &mut summary.params);
                    for (same, passed) in params.zip(bases) {
                        pending.extend((std::mem::replace(same, *same & passed) != *same).then_some(callee));
                    }
                }
                if let Some(Summary { result, .. }) = signatures.0.get_mut(&id) {
                    let Row { same, same_or_nil } = findings.result;
                    let found = Row { same: same >> argument(0), same_or_nil: same_or_nil >> argument(0) };
                    if std::mem::replace(result, result.and(found)) != *result {
                        pending.extend(&users[&id]);
                    }
                }
            }
        }
        signatures
    }

    pub fn has(&self, function: SymbolId) -> bool {
        self.0.contains_key(&function)
    }

    pub fn of_param(&self, function: SymbolId, position: usize) -> Crossing {
        let Some(summary) =
            self.0.get(&function).filter(|own| own.is_cursor.get(position + 1) == Some(&true))
        else {
            return Crossing::Whole;
        };
        match summary.carrier(self.same_params(function, position)) {
            Some(carrier) if carrier != position => Crossing::IndexInto(carrier),
            _ => Crossing::Pair,
        }
    }

    pub fn of_result(&self, function: SymbolId) -> Crossing {
        let Some(summary) = self.0.get(&function).filter(|own| own.is_cursor[0]) else {
            return Crossing::Whole;
        };
        let carries =
            |&position: &usize| !matches!(self.of_param(function, position), Crossing::IndexInto(_));
        each(summary.result.same).find(carries).map_or(Crossing::Pair, Crossing::IndexInto)
    }

    pub(super) fn same_params(&self, function: SymbolId, position: usize) -> Set {
        self.0.get(&function).and_then(|summary| summary.params.get(position).copied()).unwrap_or(0)
    }

    pub(super) fn result(&self, function: SymbolId) -> Row {
        self.0[&function].result
    }
}

impl Summary {
    fn hopeful(pointers: &Pointers, function: SymbolId, is_called: bool) -> Summary {
        let signature = pointers.signature(pointers.symbol(function));
        let elements =
            Vec::from_iter(signature.iter().take(MAX_PARAMS + 1).map(|&ty| pointers.sliced_element(ty)));
        let alike = |own: &Option<_>| -> Set {
            let others = elements[1..].iter().enumerate().filter(|&(_, other)| own.is_some() && other == own);
            others.map(|(position, _)| only(position)).sum()
        };
        Summary {
            params: elements[1..].iter().map(|own| if is_called { alike(own) } else { 0 }).collect(),
            result: Row::exactly(if pointers.is_cursor(signature[0]) { alike(&elements[0]) } else { 0 }),
            is_cursor: signature.iter().map(|&ty| pointers.is_cursor(ty)).collect(),
        }
    }

    /// Which of the parameters with one base passes it: a slice, or else the first.
    fn carrier(&self, same: Set) -> Option<usize> {
        each(same).min_by_key(|&position| (self.is_cursor[position + 1], position))
    }
}
