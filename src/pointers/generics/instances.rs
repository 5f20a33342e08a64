//! Puts bindings in place of type parameters.
//!
//! A pointer that leads to a parameter is copied. The copy has a region of its own, since its memory has another
//! type, but it must have the same representation as the original.

use super::review::Choices;
use super::{Owner, VariableId, parameter_type};
use crate::ctypes::{RecordId, TypeId};
use crate::pointers::facts::Facts;
use crate::pointers::graph::{Graph, Link};
use crate::pointers::wishes::declared_shape;
use crate::pointers::{Slot, Ty};

/// How the values of a copy and of its original meet.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Argument,
    Result,
    /// They share storage.
    Both,
}

impl Graph<'_> {
    pub(super) fn fresh_binding(&mut self, variable: VariableId) -> Slot {
        let node = self.fresh(TypeId::VOID_POINTER).slot;
        let variable = &mut self.generics.variables[variable];
        variable.bindings.push(node);
        let facts = if variable.stands_for_elements { Facts::TO_ELEMENTS } else { variable.facts };
        self.mark(node, facts);
        node
    }

    /// The slot of a record's type where it is written anew.
    pub fn fresh_instance(&mut self, record: RecordId) -> Slot {
        let parameters = self.generics.parameters_of(Owner::Record(record)).to_vec();
        if parameters.is_empty() {
            return Slot::NONE;
        }
        let bindings: Box<[Slot]> =
            parameters.into_iter().map(|variable| self.fresh_binding(variable)).collect();
        bindings.iter().for_each(|&node| self.mark(node, Facts::STORED | Facts::LOADED | Facts::NULLABLE));
        self.instance(record, bindings)
    }

    fn instance(&mut self, record: RecordId, bindings: Box<[Slot]>) -> Slot {
        let instances = &mut self.generics.instances;
        *self.generics.instance_numbers.entry((record, bindings)).or_insert_with_key(|instance| {
            instances.push(instance.clone());
            Slot(instances.len() as u32 - 1)
        })
    }

    /// The bindings of a record's type.
    pub fn arguments_of(&self, record: Ty) -> Vec<Slot> {
        self.generics
            .instances
            .get(record.slot.0 as usize)
            .map_or(Vec::new(), |(_, bindings)| bindings.to_vec())
    }

    pub fn holds_instance(&self, ty: TypeId) -> bool {
        let types = &self.program.types;
        !self.generics.instances.is_empty()
            && types.record_id(types.innermost(ty)).is_some_and(|id| {
                self.generics.parameters.contains_key(&Owner::Record(id))
                    || types.records[id]
                        .fields
                        .iter()
                        .any(|field| crate::stack::deeper(|| self.holds_instance(field.ty)))
            })
    }

    /// Visits the `void *`s and the bindings in a type, apart from those in members. A binding comes with its
    /// record's parameter.
    pub(super) fn each_hole(&self, ty: Ty, visit: &mut impl FnMut(Slot, Option<VariableId>)) {
        let (ty, types) = (self.innermost(ty), &self.program.types);
        if !ty.slot.is_node() {
            return;
        }
        if let Some(record) = types.record_id(ty.c) {
            let parameters = self.generics.parameters_of(Owner::Record(record));
            self.arguments_of(ty).into_iter().zip(parameters).for_each(|(node, &id)| visit(node, Some(id)));
        } else if !types.is_pointer(ty.c) {
            self.signature(ty).into_iter().for_each(|part| self.each_hole(part, visit));
        } else if !types.is_void(self.target(ty).c) {
            self.each_hole(self.target(ty), visit);
        } else if declared_shape(types, ty.c).is_none() {
            visit(ty.slot, None);
        }
    }

    /// Says that code outside the current function may reach the type's pointers.
    pub fn share(&mut self, ty: Ty) {
        let mut holes = Vec::new();
        self.each_hole(ty, &mut |node, _| holes.push(node));
        for node in holes {
            let region = self.compress(node);
            self.node_mut(region).scope = None;
        }
    }

    /// Ties the members of each generic record to its parameters.
    pub fn make_templates(&mut self, choices: &Choices) {
        for id in self.generics.variables.indices() {
            let (Owner::Record(record), key) =
                (self.generics.variables[id].owner, self.generics.variables[id].key)
            else {
                continue;
            };
            let node = self.fresh(TypeId::VOID_POINTER).slot;
            for index in 0..self.program.types.records[record].fields.len() {
                let (mut holes, mut number) = (Vec::new(), 0);
                self.each_hole(self.field(record, index), &mut |hole, parameter| {
                    let is_own = match parameter {
                        Some(other) => self.generics.variables[other].key == key,
                        None => choices.families[key].holes.contains(&(record, index, number)),
                    };
                    number += usize::from(parameter.is_none());
                    holes.extend(is_own.then_some(hole));
                });
                holes.into_iter().for_each(|hole| self.join(node, hole));
            }
            self.set_content(node, parameter_type(id));
            self.generics.variables[id].node = node;
        }
    }

    /// The type of a member of `record`.
    pub fn member(&mut self, record: Ty, index: usize) -> Ty {
        match self.program.types.record_id(record.c) {
            Some(_) if record.slot.is_node() => self.member_of_instance(record.slot, index),
            Some(id) => self.field(id, index),
            None => record,
        }
    }

    fn member_of_instance(&mut self, instance: Slot, index: usize) -> Ty {
        let (record, arguments) = &self.generics.instances[instance.0 as usize];
        let declared = self.field(*record, index);
        if let Some(&slot) = self.generics.members.get(&(instance, index)) {
            return Ty { slot, ..declared };
        }
        let parameters = self.generics.parameters_of(Owner::Record(*record)).iter().copied();
        let bindings = Vec::from_iter(parameters.zip(arguments.iter().copied()));
        let member = self.instantiate(declared, &bindings, Side::Both);
        self.generics.members.insert((instance, index), member.slot);
        member
    }

    /// Makes the members that no code has named, since the lowering may ask for any.
    pub fn complete_instances(&mut self) {
        let mut number = 0;
        while let Some(&(record, _)) = self.generics.instances.get(number) {
            for index in 0..self.program.types.records[record].fields.len() {
                self.member_of_instance(Slot(number as u32), index);
            }
            number += 1;
        }
    }

    pub(super) fn instantiate(&mut self, ty: Ty, bindings: &[(VariableId, Slot)], side: Side) -> Ty {
        let (inner, types) = (self.innermost(ty), &self.program.types);
        let binding = |graph: &Self, node| {
            let variable = graph.variable_at(node)?;
            bindings.iter().copied().find(|&(id, _)| id == variable)
        };
        let slot = if !inner.slot.is_node() {
            inner.slot
        } else if let Some(record) = types.record_id(inner.c) {
            let arguments = self.arguments_of(inner).into_iter();
            let arguments =
                arguments.map(|node| binding(self, node).map_or(node, |(_, bound)| bound)).collect();
            self.instance(record, arguments)
        } else if !types.is_pointer(inner.c) {
            let parts = self.signature(inner);
            let new = parts
                .iter()
                .map(|&part| self.instantiate(part, bindings, Side::Both).slot)
                .collect::<Box<[_]>>();
            if parts.iter().map(|part| &part.slot).eq(&new) { inner.slot } else { self.list(new) }
        } else if let Some((variable, bound)) = binding(self, inner.slot) {
            if self.generics.variables[variable].stands_for_elements {
                let copy = self.copy(inner.slot, self.target(inner), side);
                self.join(copy, bound);
                copy
            } else {
                bound
            }
        } else {
            let target = self.instantiate(self.target(inner), bindings, Side::Both);
            if target == self.target(inner) { inner.slot } else { self.copy(inner.slot, target, side) }
        };
        Ty { c: ty.c, slot }
    }

    fn copy(&mut self, original: Slot, target: Ty, side: Side) -> Slot {
        let copy = self.pointer_to(target);
        match side {
            Side::Argument => self.links.push((copy, original, Link::Flow)),
            Side::Result => self.links.push((original, copy, Link::Flow)),
            Side::Both => self.links.extend([(copy, original, Link::Same), (original, copy, Link::Same)]),
        }
        self.generics.twins.push((original, copy));
        self.generics.models.extend((side != Side::Both).then_some((copy, original)));
        copy
    }
}
