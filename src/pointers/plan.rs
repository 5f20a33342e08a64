//! What one pass of the analysis is told in advance.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Pointers;
use super::generics::Choices;
use super::hooks::{Decisions, Hook};
use crate::analysis::Proofs;
use crate::analysis::address_numbers::AddressNumbers;
use crate::analysis::addresses::addressed_symbols;
use crate::analysis::allocators::Allocators;
use crate::analysis::built_texts::{self, BuiltTexts};
use crate::analysis::lent_texts;
use crate::analysis::references::Param;
use crate::analysis::tails::Tail;
use crate::analysis::variadics::Variadics;
use crate::ctypes::RecordId;
use crate::ir::{ExprId, Program, SymbolId};
use crate::source::Loc;

/// Guesses, which `attempts` checks and revises.
#[derive(Clone)]
pub struct Plan {
    pub has_api: bool,
    /// `None` until the first pass has looked at the calls.
    pub hooks: Option<Decisions>,
    pub generics: Choices,
    /// The casts that find a struct from its member, and are not proved. `None` if none is tried.
    pub raw_ascents: Option<FxHashSet<(SymbolId, ExprId)>>,
    pub tails: Vec<(RecordId, Tail)>,
    pub split_unions: FxHashSet<RecordId>,
    /// Empty, but for an estimate of what some lines of C cost.
    pub ignored: FxHashSet<Loc>,
}

impl Plan {
    /// One that makes no guess but about hooks.
    pub fn cautious(has_api: bool, hooks: Option<Decisions>) -> Plan {
        let (split_unions, ignored) = Default::default();
        Plan {
            has_api,
            hooks,
            generics: Choices::none(),
            raw_ascents: None,
            tails: Vec::new(),
            split_unions,
            ignored,
        }
    }

    /// Withdraws the guesses about layouts that do not hold in a solved graph, and says whether there were any.
    pub fn revise_layouts(&mut self, pointers: &Pointers) -> bool {
        let (ascents, tails, unions) =
            (pointers.unproved_ascents(), pointers.unproved_tails(), pointers.unproved_splits());
        self.raw_ascents.iter_mut().for_each(|raw| raw.extend(&ascents));
        self.tails.retain(|(record, _)| !tails.contains(record));
        self.split_unions.retain(|record| !unions.contains(record));
        !(ascents.is_empty() && tails.is_empty() && unions.is_empty())
    }

    /// Each symbol after those that it uses, so that a generic function is known before its calls.
    pub fn order(&self, program: &Program) -> Vec<SymbolId> {
        let mut hooked: FxHashMap<SymbolId, Vec<SymbolId>> = FxHashMap::default();
        for (&(caller, _), hook) in self.hooks.iter().flatten() {
            if let Hook::Only(function) = *hook {
                hooked.entry(caller).or_default().push(function);
            }
        }
        hooked.values_mut().for_each(|functions| functions.sort());
        let (mut order, mut is_seen) = (Vec::new(), vec![false; program.symbols.len()]);
        let mut pending = Vec::from_iter(program.symbols.indices().rev().map(|id| (id, false)));
        while let Some((id, is_ready)) = pending.pop() {
            if is_ready {
                order.push(id);
            } else if !std::mem::replace(&mut is_seen[id.index()], true) {
                let used = hooked.get(&id).into_iter().flatten().chain(&program.uses[id]);
                pending.push((id, true));
                pending.extend(used.filter(|used| !is_seen[used.index()]).map(|&used| (used, false)));
            }
        }
        order
    }
}

/// Facts about the definitions that are translated.
pub struct Survey {
    pub left_out: FxHashSet<SymbolId>,
    pub addressed: FxHashSet<SymbolId>,
    pub measured: Vec<RecordId>,
    pub numbers: AddressNumbers,
    pub variadics: Variadics,
    pub lent_texts: FxHashSet<Param>,
    pub built_texts: BuiltTexts,
}

impl Survey {
    /// `smaller` is a survey that leaves out more.
    pub fn new(
        program: &Program,
        (proofs, allocators): (&Proofs, &Allocators),
        left_out: FxHashSet<SymbolId>,
        smaller: Option<&Survey>,
    ) -> Survey {
        let is_kept = |id| !left_out.contains(&id);
        let bodies = || program.symbols.indices().filter(|&id| is_kept(id)).filter_map(|id| program.body(id));
        let addressed: FxHashSet<SymbolId> =
            bodies().flat_map(|body| addressed_symbols(&program.types, body)).map(|(_, id)| id).collect();
        let variadics = Variadics::new(program, &is_kept);
        let is_free = |id| is_kept(id) && !addressed.contains(&id) && !program.has_fixed_signature(id);
        Survey {
            lent_texts: lent_texts::find(program, &is_free, &|id| !variadics.readers.contains(&id)),
            built_texts: smaller.map_or_else(
                || built_texts::find(program, proofs, allocators),
                |smaller| smaller.built_texts.clone(),
            ),
            addressed,
            measured: super::measurements::measured(program, bodies()),
            numbers: smaller
                .and_then(|smaller| smaller.numbers.if_costly_with(&smaller.left_out))
                .unwrap_or_else(|| AddressNumbers::new(program, proofs, &is_kept)),
            variadics,
            left_out,
        }
    }
}
