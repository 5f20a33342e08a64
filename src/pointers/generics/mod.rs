//! Functions and structs that never look behind a `void *`, and so get a type parameter for it.
//!
//! A function is generic in a region of its signature if, once its body has been seen, nothing has given that region
//! a type or joined it with another's. Each use then gets a fresh node in its place: the binding, which takes the
//! needs that the body has and becomes the type argument. A generic struct has bindings wherever its type is written.
//!
//! | The parameter stands for | If the code | In Go |
//! |---|---|---|
//! | The whole pointer | Moves, tests, allocates, frees or copies it | `push[T any](s *stack[T], item T)` |
//! | The elements | Also steps it, by a size that is proved to be the element's | `at[T any](v *vector[T], i uint64) *T` |
//!
//! | File | Job |
//! |---|---|
//! | `schemes` | Makes a function generic, and passes what its body needs to each call |
//! | `instances` | The types that result from putting bindings in place of parameters |
//! | `units` | Sizes in bytes, in terms of parameters and members |
//! | `records` | Guesses which structs should be generic |
//! | `review` | Finds the parameters that do not hold, or are of no use |

mod instances;
mod records;
mod review;
mod schemes;
mod units;

use index_vec::IndexVec;
use rustc_hash::{FxHashMap, FxHashSet};

use super::facts::Facts;
use super::graph::Graph;
use super::{Pointers, Slot, Ty};
use crate::ctypes::{RecordId, TypeId};
use crate::ir::{ExprId, SymbolId};
pub use review::Choices;

index_vec::define_index_type! { pub struct VariableId = u32; }

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Owner {
    Function(SymbolId),
    Record(RecordId),
}

/// The nodes that stand in place of an owner's parameters.
type Bindings = Box<[Slot]>;

/// A type parameter.
struct Variable {
    owner: Owner,
    /// Of a function, the first part of its signature that has it. Of a record, the number of its family.
    key: usize,
    /// One of its nodes.
    node: Slot,
    stands_for_elements: bool,
    /// What its function does with such a pointer.
    facts: Facts,
    checks: Vec<units::Check>,
    bindings: Vec<Slot>,
}

#[derive(Default)]
pub struct Generics {
    variables: IndexVec<VariableId, Variable>,
    parameters: FxHashMap<Owner, Vec<VariableId>>,
    /// The bindings of each instance of a record. A record's slot is an index into this.
    instances: Vec<(RecordId, Bindings)>,
    instance_numbers: FxHashMap<(RecordId, Bindings), Slot>,
    members: FxHashMap<(Slot, usize), Slot>,
    /// The members that hold the size of a parameter's elements, with the position of that parameter.
    units: FxHashMap<(RecordId, usize), usize>,
    /// The records whose sizes are changed in a way that cannot be checked.
    unsure_units: FxHashSet<RecordId>,
    /// The node that each copy was made of.
    twins: Vec<(Slot, Slot)>,
    /// For the copy of a function's parameter or result, the node whose representation it has.
    models: FxHashMap<Slot, Slot>,
    /// The type and the bindings of each use of a generic function.
    uses: FxHashMap<(SymbolId, ExprId), (Slot, Bindings)>,
    /// The functions that have been used before their own bodies were seen.
    used_early: FxHashSet<SymbolId>,
    /// The factors besides the element's size, of each size or step in bytes.
    counts: FxHashMap<(SymbolId, ExprId), Vec<ExprId>>,
    /// The nodes that take the address of a generic function.
    pub addresses: Vec<(Slot, SymbolId)>,
    /// The steps of a `void *` in the body that is being seen, with their amounts.
    pub untyped_steps: Vec<(Slot, ExprId)>,
    /// The members that such steps have as factors, with the pointer.
    step_factors: Vec<(Slot, RecordId, usize)>,
    /// Each function's part of the list of casts.
    casts: FxHashMap<SymbolId, std::ops::Range<usize>>,
}

impl Generics {
    pub fn new(choices: &Choices) -> Generics {
        let mut generics = Generics::default();
        for (key, family) in choices.families.iter().enumerate() {
            for &record in &family.records {
                let stands_for_elements = family.unit.is_some();
                let position = generics.add(Owner::Record(record), key, Slot::NONE, stands_for_elements);
                let unit = family.unit.filter(|unit| unit.0 == record);
                generics.units.extend(unit.map(|unit| (unit, position)));
            }
        }
        generics
    }

    /// Returns its position among its owner's parameters.
    fn add(&mut self, owner: Owner, key: usize, node: Slot, stands_for_elements: bool) -> usize {
        let (facts, checks, bindings) = (Facts::empty(), Vec::new(), Vec::new());
        let id =
            self.variables.push(Variable { owner, key, node, stands_for_elements, facts, checks, bindings });
        let parameters = self.parameters.entry(owner).or_default();
        parameters.push(id);
        parameters.len() - 1
    }

    fn parameters_of(&self, owner: Owner) -> &[VariableId] {
        self.parameters.get(&owner).map_or(&[], Vec::as_slice)
    }

    pub fn is_generic(&self, function: SymbolId) -> bool {
        self.parameters.contains_key(&Owner::Function(function))
    }

    /// The nodes that are copies, or that have some.
    pub fn twinned(&self) -> impl Iterator<Item = Slot> {
        self.twins.iter().copied().flat_map(<[Slot; 2]>::from)
    }

    /// Each binding, after a node of its parameter.
    pub fn bindings(&self) -> impl Iterator<Item = (Slot, Slot)> {
        self.variables
            .iter()
            .flat_map(|variable| variable.bindings.iter().map(|&binding| (variable.node, binding)))
    }

    /// The node whose facts decide this one's representation.
    pub fn model(&self, node: Slot) -> Slot {
        self.models.get(&node).copied().unwrap_or(node)
    }
}

/// What the nodes of a parameter point to.
fn parameter_type(variable: VariableId) -> Ty {
    Ty { c: TypeId::PARAMETER, slot: Slot(variable.raw()) }
}

impl Graph<'_> {
    /// The parameter that a pointer belongs to.
    fn variable_at(&self, pointer: Slot) -> Option<VariableId> {
        let content = pointer.is_node().then(|| self.content(pointer))??;
        (content.c == TypeId::PARAMETER).then(|| VariableId::from_raw(content.slot.0))
    }

    /// Whether it is a pointer that a type parameter stands for.
    pub fn is_whole_parameter(&self, ty: Ty) -> bool {
        !self.generics.variables.is_empty()
            && self.program.types.is_pointer(ty.c)
            && self.variable_at(ty.slot).is_some_and(|id| !self.generics.variables[id].stands_for_elements)
    }
}

impl Pointers<'_> {
    pub fn type_parameter_count(&self, owner: Owner) -> usize {
        self.graph.generics.parameters_of(owner).len()
    }

    pub fn most_type_parameters(&self) -> usize {
        self.graph.generics.parameters.values().map(Vec::len).max().unwrap_or(0)
    }

    /// The position of a type parameter among those of its function or record.
    pub fn parameter_position(&self, parameter: Ty) -> usize {
        let (generics, id) = (&self.graph.generics, VariableId::from_raw(parameter.slot.0));
        generics
            .parameters_of(generics.variables[id].owner)
            .iter()
            .position(|&other| other == id)
            .unwrap_or(0)
    }

    fn type_argument(&self, variable: VariableId, binding: Slot) -> Ty {
        match self.graph.generics.variables[variable].stands_for_elements {
            true => self.pointee(Ty::pointer(binding)),
            false => Ty::pointer(binding),
        }
    }

    /// Those of a record's type. Without a slot, they are its own parameters.
    pub fn record_arguments(&self, record: Ty) -> Vec<Ty> {
        let Some(id) = self.graph.program.types.record_id(record.c) else { return Vec::new() };
        let parameters = self.graph.generics.parameters_of(Owner::Record(id)).iter().copied();
        match record.slot.is_node() {
            true => parameters
                .zip(self.graph.arguments_of(record))
                .map(|(id, node)| self.type_argument(id, node))
                .collect(),
            false => parameters.map(parameter_type).collect(),
        }
    }

    /// The type that `function` has where `expr` uses it, and its type arguments there.
    pub fn function_at(&self, body: SymbolId, expr: ExprId, function: SymbolId) -> (Ty, Vec<Ty>) {
        let (generics, own) = (&self.graph.generics, self.symbol(function));
        let parameters = generics.parameters_of(Owner::Function(function)).iter().copied();
        match generics.uses.get(&(body, expr)) {
            Some((slot, bindings)) => {
                let arguments = parameters.zip(bindings).map(|(id, &node)| self.type_argument(id, node));
                (Ty { c: own.c, slot: *slot }, arguments.collect())
            }
            // It calls itself.
            None => (own, parameters.map(parameter_type).collect()),
        }
    }

    /// Whether the parameters at these positions show all the function's type parameters.
    pub fn params_show_types(&self, function: SymbolId, positions: impl Iterator<Item = usize>) -> bool {
        let (signature, mut shown) = (self.signature(self.symbol(function)), Vec::new());
        for &param in positions.filter_map(|position| signature.get(position + 1)) {
            self.graph.each_hole(param, &mut |node, _| shown.extend(self.graph.variable_at(node)));
        }
        self.graph.generics.parameters_of(Owner::Function(function)).iter().all(|id| shown.contains(id))
    }

    /// The type of a member in one instance of its record.
    pub fn member(&self, instance: Slot, id: RecordId, index: usize) -> Ty {
        let declared = self.field(id, index);
        let slot = self.graph.generics.members.get(&(instance, index));
        Ty { slot: slot.copied().unwrap_or(declared.slot), ..declared }
    }

    /// Whether the type is a generic record, or has one inside.
    pub fn holds_instance(&self, ty: TypeId) -> bool {
        self.graph.holds_instance(ty)
    }

    /// If `bytes` counts the elements of a type parameter, the factors that give their number.
    pub fn generic_count(&self, body: SymbolId, bytes: ExprId) -> Option<&[ExprId]> {
        self.graph.generics.counts.get(&(body, bytes)).map(Vec::as_slice)
    }
}
