//! Checks the type parameters in a solved graph, and withdraws those that do not hold or are of no use.
//!
//! One holds if none of its pointers has become raw, and each of its bindings is a type that its code can take.
//! It is of use if its bindings differ or it copies them, and some are managed.

use index_vec::{IndexVec, index_vec};
use rustc_hash::FxHashSet;

use super::records::{Family, families};
use super::units::Check;
use super::{Owner, VariableId};
use crate::ctypes::{RecordId, TypeId};
use crate::ir::{Holder, Program, SymbolId};
use crate::pointers::facts::{Facts, union_of};
use crate::pointers::layouts::Observation;
use crate::pointers::{Pointers, Slot, Ty};

/// What is tried.
#[derive(Clone, Default)]
pub struct Choices {
    pub(super) is_on: bool,
    pub(super) families: Vec<Family>,
    /// The functions and records that keep their types, since the config speaks of them or they have failed.
    fixed: FxHashSet<Owner>,
    /// The parts of signatures that have a parameter of no use.
    fixed_parts: FxHashSet<(SymbolId, usize)>,
}

impl Choices {
    pub fn none() -> Choices {
        Choices::default()
    }

    pub fn all(program: &Program) -> Choices {
        let owner = |&(holder, _): &(Holder, _)| match holder {
            Holder::Symbol(function) | Holder::Local(function, _) => Owner::Function(function),
            Holder::Member(record, _) => Owner::Record(record),
        };
        Choices {
            is_on: !program.wishes.keeps_free,
            fixed: program.wishes.shapes.iter().map(owner).collect(),
            ..Choices::none()
        }
    }

    pub(super) fn allows(&self, function: SymbolId, position: usize) -> bool {
        !self.fixed.contains(&Owner::Function(function)) && !self.fixed_parts.contains(&(function, position))
    }

    /// Looks for generic structs in a graph that has not been solved, and says whether there are any.
    pub fn add_records(&mut self, pointers: &Pointers) -> bool {
        let program = pointers.graph.program;
        if self.is_on && !program.has_go_callers {
            let is_allowed = |id: RecordId| {
                let record = &program.types.records[id];
                let has_open_member = record
                    .fields
                    .iter()
                    .any(|field| program.types.size_of(field.ty).is_none_or(|size| size == 0));
                !record.is_union
                    && !has_open_member
                    && pointers.tail(id).is_none()
                    && !self.fixed.contains(&Owner::Record(id))
            };
            self.families = families(pointers, &is_allowed);
        }
        !self.families.is_empty()
    }

    /// Says whether anything has been withdrawn.
    pub fn revise(&mut self, pointers: &Pointers) -> bool {
        let variables = &pointers.graph.generics.variables;
        let (holds, is_useful) = (pointers.holding_variables(), pointers.useful_variables());
        let (mut failed, mut useful) = (FxHashSet::default(), FxHashSet::default());
        let mut has_changed = false;
        for (id, variable) in variables.iter_enumerated() {
            match variable.owner {
                Owner::Record(_) if !holds[id] => _ = failed.insert(variable.key),
                Owner::Record(_) => useful.extend(is_useful[id].then_some(variable.key)),
                Owner::Function(function) if !holds[id] || !is_useful[id] => {
                    self.fixed_parts.insert((function, variable.key));
                    has_changed = true;
                }
                Owner::Function(_) => {}
            }
        }
        for (key, family) in self.families.iter_mut().enumerate() {
            if (failed.contains(&key) || !useful.contains(&key)) && !family.records.is_empty() {
                *family = Family::default();
                has_changed = true;
            }
        }
        has_changed
    }
}

/// The types that a parameter is given in the end, as far as that tells whether it is of use.
#[derive(Clone, Copy, Default, PartialEq)]
struct Given {
    managed: Option<TypeId>,
    has_other: bool,
}

impl Given {
    fn merge(self, other: Given) -> Given {
        let differ = self.managed.zip(other.managed).is_some_and(|(a, b)| a != b);
        Given {
            managed: self.managed.or(other.managed),
            has_other: self.has_other || other.has_other || differ,
        }
    }
}

impl Pointers<'_> {
    pub(in crate::pointers) fn generics_hold(&self) -> bool {
        self.holding_variables().iter().all(|&holds| holds)
    }

    fn holding_variables(&self) -> IndexVec<VariableId, bool> {
        let (graph, generics) = (&self.graph, &self.graph.generics);
        let mut holds: IndexVec<VariableId, bool> = (generics.variables.iter_enumerated())
            .map(|(id, variable)| {
                let is_sure = match variable.owner {
                    Owner::Record(record) => !generics.unsure_units.contains(&record),
                    Owner::Function(function) => {
                        graph.node(graph.region(variable.node)).scope == Some(function)
                    }
                };
                is_sure
                    && graph.variable_at(variable.node) == Some(id)
                    && (!variable.stands_for_elements
                        || variable.bindings.iter().all(|&node| self.is_plain_element(node)))
            })
            .collect();
        if holds.is_empty() {
            return holds;
        }
        let untyped =
            union_of(&[Facts::RAW, Facts::FROM_RAW, Facts::RECAST, Facts::REINTERPRETED, Facts::VIEWED]);
        for node in
            (0..graph.nodes.len() as u32).map(Slot).filter(|&node| graph.facts(node).intersects(untyped))
        {
            graph.variable_at(node).into_iter().for_each(|id| holds[id] = false);
        }
        // An instance of a function may be a closure on Go's heap, and then has no lasting address.
        for &(_, function) in generics
            .addresses
            .iter()
            .filter(|&&(node, _)| graph.facts(node).intersects(Facts::RAW | Facts::IDENTITY))
        {
            generics.parameters_of(Owner::Function(function)).iter().for_each(|&id| holds[id] = false);
        }
        holds
    }

    /// Whether the binding has a type whose elements Go's assignments copy as C's `memcpy` does.
    fn is_plain_element(&self, binding: Slot) -> bool {
        let (graph, types) = (&self.graph, &self.graph.program.types);
        let may_overlap = |ty| {
            types.is_array(ty)
                || types.record_id(ty).is_some_and(|id| graph.layouts.of(id) == Some(Observation::InUnion))
        };
        !graph.facts(binding).contains(Facts::RAW)
            && graph.content(binding).is_some_and(|content| {
                !self.has_visible_padding(content.c) && !may_overlap(content.c) && !graph.has_tail(content)
            })
    }

    fn useful_variables(&self) -> IndexVec<VariableId, bool> {
        let (graph, variables) = (&self.graph, &self.graph.generics.variables);
        let mut given = index_vec![Given::default(); variables.len()];
        let mut passed_to = index_vec![Vec::new(); variables.len()];
        for (id, variable) in variables.iter_enumerated() {
            for &binding in &variable.bindings {
                let pointer = Ty::pointer(binding);
                let own = match graph.variable_at(binding) {
                    Some(outer) => {
                        passed_to[outer].push(id);
                        continue;
                    }
                    None if !self.is_managed(pointer) => Given { managed: None, has_other: true },
                    None if graph.unused_regions.contains(&graph.region(binding)) => continue,
                    None => {
                        Given { managed: Some(graph.program.bare(self.pointee(pointer).c)), has_other: false }
                    }
                };
                given[id] = given[id].merge(own);
            }
        }
        let mut pending = Vec::from_iter(variables.indices());
        while let Some(outer) = pending.pop() {
            for &inner in &passed_to[outer] {
                let merged = given[inner].merge(given[outer]);
                pending.extend((std::mem::replace(&mut given[inner], merged) != merged).then_some(inner));
            }
        }
        let mut is_useful: IndexVec<VariableId, bool> = (variables.iter().zip(&given))
            .map(|(variable, given)| {
                let copies = variable
                    .checks
                    .iter()
                    .any(|check| matches!(check, Check::Copy(_) | Check::Duplicate(..) | Check::Clear(_)));
                given.managed.is_some_and(|ty| {
                    given.has_other
                        || variable.stands_for_elements
                        || copies && graph.program.types.holds_pointers(ty)
                })
            })
            .collect();
        // What is given a useful parameter would otherwise tie it to one type.
        let mut pending = Vec::from_iter(variables.indices().filter(|&id| is_useful[id]));
        while let Some(outer) = pending.pop() {
            pending.extend(
                passed_to[outer].iter().filter(|&&inner| !std::mem::replace(&mut is_useful[inner], true)),
            );
        }
        is_useful
    }
}
