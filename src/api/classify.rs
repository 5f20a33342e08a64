//! Makes the plan: goes through the exports, and the structs that they lead to.
//!
//! It reads a first pointer analysis, which knows nothing of callers. `shapes` decides each value.

use rustc_hash::{FxHashMap, FxHashSet};

use super::conventions;
use super::facts::Facts;
use super::plan::*;
use super::shapes::Sibling;
use super::surface::{Export, Surface};
use crate::analysis::summaries::{Sources, Uses};
use crate::ctypes::{Qualifiers, RecordId, TypeId, TypedefId};
use crate::ir::{Program, SymbolId};
use crate::pointers::{Pointers, Reached, Routes, Slot, Ty};
use crate::project::api::{Settings, Wish};
use crate::source::Diagnostic;

pub struct Classifier<'c, 's> {
    pub program: &'c Program,
    pub probe: &'c Pointers<'c>,
    pub routes: &'c Routes<'c, 'c>,
    pub surface: &'c Surface,
    pub settings: &'s Settings,
    pub facts: &'c Facts<'c>,
    /// The pointers that may point to one object only or into an array, that may be allocated, and that may be returned.
    pub lone: Reached,
    pub arrays: Reached,
    pub allocated: Reached,
    pub returned: Reached,
    /// The pointers that may go where their flows are lost, and those that may outlast a call.
    pub untracked: Reached,
    pub outlasting: Reached,
    /// The `void *` parameters and members that stand beside a function pointer, and where they lead.
    pub data: FxHashSet<Slot>,
    pub from_data: Reached,
    /// The types of the pointers to structs that the library gives.
    pub given: FxHashSet<TypeId>,
    /// The structs that functions take pointers to.
    pub taken: FxHashSet<RecordId>,
    /// The types of the raw pointers that functions give, as results or through parameters.
    pub raw_results: FxHashSet<TypeId>,
    /// The regions whose pointers carry no `any`.
    pub unboxed: FxHashSet<Slot>,
    /// The typedefs of `void *` and the like that stand for objects, and the record that each is, if any.
    pub handles: FxHashMap<TypedefId, Option<TypeId>>,
    pub functions: FxHashMap<&'static str, SymbolId>,
    pub plan: Plan<'s>,
    pub objects: FxHashMap<Identity, ObjectId>,
    pub errors: Vec<Diagnostic>,
}

pub fn plan<'s>(
    probe: &Pointers,
    program: &Program,
    surface: &Surface,
    facts: &Facts,
    settings: &'s Settings,
) -> Result<Plan<'s>, Vec<Diagnostic>> {
    let attempt = |unboxed| plan_without_boxes_in(unboxed, probe, program, surface, facts, settings);
    let plan = attempt(FxHashSet::default())?;
    // A `void *` that may also carry a caller's bytes cannot be opened as a box.
    let (mut boxed, mut unboxed) = (FxHashSet::default(), FxHashSet::default());
    plan.each_marshalling(&mut |marshalling| match marshalling.shape {
        Shape::Value => _ = boxed.insert(probe.region(marshalling.c_side)),
        Shape::Text | Shape::Slice(_) | Shape::Address => {
            _ = unboxed.insert(probe.region(marshalling.c_side))
        }
        _ => {}
    });
    if boxed.is_disjoint(&unboxed) { Ok(plan) } else { attempt(unboxed) }
}

fn plan_without_boxes_in<'s>(
    unboxed: FxHashSet<Slot>,
    probe: &Pointers,
    program: &Program,
    surface: &Surface,
    facts: &Facts,
    settings: &'s Settings,
) -> Result<Plan<'s>, Vec<Diagnostic>> {
    let routes = probe.routes();
    let functions = || surface.exports.iter().filter(|export| program.is_function(export.symbol));
    let outputs = |export: &Export| {
        let parts = probe.signature(probe.symbol(export.symbol));
        Vec::from_iter(parts[1..].iter().map(|&param| probe.target(param)).chain([parts[0]]))
    };
    let raw_results =
        functions().flat_map(outputs).filter(|&ty| program.types.is_pointer(ty.c) && probe.may_be_raw(ty));
    let params = functions().map(|export| probe.signature(probe.symbol(export.symbol))[1..].to_vec());
    let members = surface.open_records.iter().map(|&id| {
        Vec::from_iter((0..program.types.records[id].fields.len()).map(|index| probe.field(id, index)))
    });
    let is_callback = |part: &Ty| {
        program.types.pointee(part.c).is_some_and(|target| program.types.signature(target).is_some())
    };
    let groups = params.chain(members).filter(|group| group.iter().any(is_callback));
    let data: Vec<Ty> =
        groups.flatten().filter(|part| program.bare(part.c) == TypeId::VOID_POINTER).collect();
    let mut classifier = Classifier {
        taken: functions()
            .filter_map(|export| program.types.signature(program.symbols[export.symbol].ty))
            .flat_map(|signature| &signature.params)
            .filter_map(|&param| program.types.record_id(program.types.pointee(param)?))
            .collect(),
        data: data.iter().map(|part| part.slot).collect(),
        from_data: routes.all_destinations(data),
        raw_results: raw_results.map(|ty| program.bare(ty.c)).collect(),
        program,
        probe,
        routes: &routes,
        surface,
        settings,
        facts,
        outlasting: routes.sources_of(&routes.lasting_storage([])),
        untracked: routes.untracked_pointers(),
        given: functions()
            .flat_map(|export| given_types(program, program.symbols[export.symbol].ty))
            .collect(),
        lone: routes.lone_pointers(),
        arrays: routes.array_pointers(),
        allocated: routes.allocated_pointers(),
        returned: routes.sources(functions().map(|export| probe.signature(probe.symbol(export.symbol))[0])),
        unboxed,
        handles: FxHashMap::default(),
        functions: functions()
            .map(|export| (program.symbols[export.symbol].name.as_str(), export.symbol))
            .collect(),
        plan: Plan::default(),
        objects: FxHashMap::default(),
        errors: Vec::new(),
    };
    classifier.find_handles();
    surface.exports.iter().for_each(|export| classifier.export(export));
    let mut next = 0;
    while next < classifier.plan.objects.len() {
        classifier.add_members(ObjectId::new(next));
        next += 1;
    }
    classifier.check_computed_lengths();
    let undefined = surface.undefined.iter().map(|&(name, loc)| (name, loc, Omission::Undefined));
    classifier.plan.omitted.extend(undefined);
    if classifier.errors.is_empty() { Ok(classifier.plan) } else { Err(classifier.errors) }
}

/// The types that a function returns, and that its callbacks are given.
fn given_types(program: &Program, function: TypeId) -> Vec<TypeId> {
    let (types, mut given) = (&program.types, Vec::new());
    if let Some(signature) = types.signature(function) {
        let callbacks = signature.params.iter().filter_map(|&param| types.signature(types.pointee(param)?));
        given.extend(callbacks.flat_map(|callback| &callback.params).chain([&signature.result]));
    }
    given.into_iter().map(|ty| program.bare(ty)).collect()
}

impl<'s> Classifier<'_, 's> {
    pub fn is_const(&self, ty: TypeId) -> bool {
        self.program.types.qualifiers(ty).contains(Qualifiers::CONST)
    }

    /// The user's typedef by which a pointer to `void` or to characters is written.
    pub fn typedef_of(&self, pointer: TypeId) -> Option<TypedefId> {
        let types = &self.program.types;
        let target = types.pointee(pointer)?;
        let of_target = types[target].typedef.filter(|_| types.is_void(target));
        let is_vague = types.is_void(target) || self.program.bare(target) == TypeId::UCHAR;
        types[pointer].typedef.or(of_target).filter(|&id| is_vague && !types.typedefs[id].bundled)
    }

    /// A handle is a typedef that the library both gives and takes.
    fn find_handles(&mut self) {
        let types = &self.program.types;
        let (mut given, mut taken, mut released) =
            (FxHashMap::default(), FxHashSet::default(), FxHashSet::default());
        for (name, &function) in &self.functions {
            let signature = self.probe.signature(self.probe.symbol(function));
            let cells = signature[1..].iter().filter(|param| types.is_pointer(param.c));
            for result in cells.map(|&param| self.probe.target(param)).chain([signature[0]]) {
                let Some(id) = self.typedef_of(result.c) else { continue };
                let content = self.probe.usage(result).content.filter(|&ty| types.record_id(ty).is_some());
                let content = content.map(|ty| self.program.bare(ty));
                given
                    .entry(id)
                    .and_modify(|known: &mut Option<TypeId>| *known = known.filter(|_| *known == content))
                    .or_insert(content);
            }
            let params = || signature[1..].iter().filter_map(|param| self.typedef_of(param.c));
            taken.extend(params());
            released.extend(params().filter(|_| signature.len() == 2 && conventions::releases(name)));
        }
        given.retain(|id, _| {
            let ty = types.typedefs[*id].ty;
            let is_untyped = types.is_void(types.pointee(ty).unwrap_or(ty));
            released.contains(id)
                || is_untyped
                    && taken.contains(id)
                    && !conventions::is_any_pointer(types.typedefs[*id].name.as_str())
        });
        self.handles = given;
    }

    fn export(&mut self, export: &Export) {
        let symbol = &self.program.symbols[export.symbol];
        let wish = self.settings.wish(symbol.name.as_str());
        let omission = match wish.and_then(|wish| wish.export) {
            Some(false) => Some(Omission::Configured),
            Some(true) => {
                let params = self
                    .program
                    .types
                    .signature(symbol.ty)
                    .map_or(std::slice::from_ref(&symbol.ty), |s| &s.params);
                self.plan.exports_hooks |= params.iter().any(|&ty| self.is_hook(ty));
                self.omission(export.symbol).filter(|&omission| omission == Omission::VariadicCallback)
            }
            None => self.omission(export.symbol),
        };
        if let Some(omission) = omission {
            self.plan.omitted.push((symbol.name, export.loc, omission));
        } else if self.program.is_function(export.symbol) {
            self.add_function(export, wish);
        } else {
            let sibling =
                Sibling { name: symbol.name.to_string(), c_side: self.probe.symbol(export.symbol), wish };
            let mut variable = self.variable(Storage::Global(export.symbol), &sibling, None);
            (variable.loc, variable.comment) = (export.loc, export.comment.clone());
            self.plan.variables.push(variable);
        }
    }

    fn add_function(&mut self, export: &Export, wish: Option<&'s Wish>) {
        let name = self.program.symbols[export.symbol].name.as_str();
        let mut signature = self.signature(self.probe.symbol(export.symbol), Some(export.symbol), wish);
        self.find_owners(export.symbol, &mut signature);
        let frees = (0..signature.params.len()).any(|position| self.frees(export.symbol, position));
        let statuses = self.settings.statuses.iter();
        let status = statuses.rev().find(|status| status.functions.iter().any(|glob| glob.is_match(name)));
        let comment = export.comment.clone();
        let describer = status.and_then(|status| self.functions.get(status.message.as_deref()?).copied());
        self.plan.functions.push(Function {
            symbol: export.symbol,
            loc: export.loc,
            comment,
            signature,
            wish,
            status,
            describer,
            frees,
        });
    }

    pub fn frees(&self, function: SymbolId, position: usize) -> bool {
        self.facts.summaries.uses(function, position).contains(Uses::FREED)
    }

    fn find_owners(&self, function: SymbolId, signature: &mut Signature) {
        let summaries = &self.facts.summaries;
        let may_allocate = self.facts.allocates[function.index()];
        let unproved = |given: &Marshalling| {
            if may_allocate && !self.is_const(given.target) { Owner::Unknown } else { Owner::Library }
        };
        for param in signature.params.iter_mut().filter(|param| param.marshalling.content().is_some()) {
            let inner = param.marshalling.value_mut();
            inner.owner = if inner.goes_both_ways { Owner::Library } else { unproved(inner) };
        }
        if let Some(result) = &mut signature.result {
            result.owner = match summaries.result(function) - Sources::STATIC - Sources::BLANK {
                _ if summaries.returns_fresh(function) => Owner::Caller,
                sources if sources.is_empty() => Owner::Library,
                _ => unproved(result),
            };
            // Go has its copy of the result before the call ends.
            if matches!(result.shape, Shape::Text) && result.owner == Owner::Library {
                for (position, param) in signature.params.iter_mut().enumerate() {
                    param.marshalling.is_kept &=
                        summaries.uses(function, position).intersects(Uses::KEPT | Uses::FREED);
                }
            }
        }
    }

    /// A function that gives a result's length must take the first arguments of the one that gives the result.
    fn check_computed_lengths(&mut self) {
        for function in &self.plan.functions {
            let Some(Length::Computed(id)) =
                function.signature.result.as_ref().and_then(|result| result.length)
            else {
                continue;
            };
            let is_shared = |(position, param): (usize, &Param)| {
                let own =
                    function.signature.params.get(position).filter(|_| function.signature.is_input(position));
                matches!(param.marshalling.shape, Shape::Plain | Shape::Object(_) | Shape::Text)
                    && own.is_some_and(|own| {
                        self.program.bare(own.marshalling.c_side.c)
                            == self.program.bare(param.marshalling.c_side.c)
                    })
            };
            let fits = self.plan.function(id).is_some_and(|other| {
                other.signature.params.iter().enumerate().all(is_shared)
                    && other
                        .signature
                        .result
                        .as_ref()
                        .is_some_and(|result| self.program.types.int_range(result.c_side.c).is_some())
            });
            if !fits {
                let [own, other] = [function.symbol, id].map(|id| self.program.symbols[id].name);
                let loc = function.wish.map_or(function.loc, |wish| wish.loc);
                let error = Diagnostic::error(
                    loc,
                    format!("`{other}` cannot give the length of the result of `{own}`"),
                );
                self.errors.push(error.help(
                    "name an exported function that takes the same first arguments and gives an integer",
                ));
            }
        }
    }
}
