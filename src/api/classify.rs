//! Makes the plan: goes through the exports, and the structs that they lead to.
//!
//! It reads a first pointer analysis, which knows nothing of callers. `shapes` decides each value.

use rustc_hash::{FxHashMap, FxHashSet};

use super::cells::Cells;
use super::conventions;
use super::lengths::{Lengths, Owner};
use super::plan::*;
use super::settings::{Settings, Wish};
use super::shapes::{Sibling, Spot};
use super::surface::{Export, Surface, comment};
use crate::ast::c::{SymbolFlags, SymbolId};
use crate::ctypes::{Qualifiers, RecordId, TypeId, TypeKind, TypedefId};
use crate::link::Program;
use crate::name::Name;
use crate::pointers::{Pointers, Reached, Routes};
use crate::source::Diagnostic;

pub struct Classifier<'c, 's> {
    pub program: &'c Program,
    pub probe: &'c Pointers<'c>,
    pub routes: &'c Routes<'c, 'c>,
    pub surface: &'c Surface,
    pub settings: &'s Settings,
    pub lengths: &'c Lengths,
    pub cells: Cells<'c>,
    /// The pointers that may point to one object only or into an array, that may be allocated, and that may be returned.
    pub lone: Reached,
    pub arrays: Reached,
    pub allocated: Reached,
    pub returned: Reached,
    /// The typedefs of `void *` and the like that stand for objects, and the record that each is, if any.
    pub handles: FxHashMap<TypedefId, Option<TypeId>>,
    pub functions: FxHashMap<&'static str, SymbolId>,
    pub plan: Plan<'s>,
    objects: FxHashMap<Identity, ObjectId>,
    pub errors: Vec<Diagnostic>,
}

pub fn is_pointer_free(program: &Program, record: RecordId) -> bool {
    program.types.records[record].fields.iter().all(|field| {
        let ty = innermost(program, field.ty);
        !program.types.is_pointer(ty)
            && program.types.record_id(ty).is_none_or(|id| is_pointer_free(program, id))
    })
}

pub fn innermost(program: &Program, ty: TypeId) -> TypeId {
    std::iter::successors(Some(ty), |&ty| program.types.element(ty)).last().unwrap_or(ty)
}

pub fn plan<'s>(
    probe: &Pointers,
    program: &Program,
    surface: &Surface,
    lengths: &Lengths,
    settings: &'s Settings,
) -> Result<Plan<'s>, Vec<Diagnostic>> {
    let routes = probe.routes();
    let functions = || surface.exports.iter().filter(|export| program.is_function(export.symbol));
    let mut classifier = Classifier {
        program,
        probe,
        routes: &routes,
        surface,
        settings,
        lengths,
        cells: Cells::new(program),
        lone: routes.lone_pointers(),
        arrays: routes.array_pointers(),
        allocated: routes.allocated_pointers(),
        returned: routes.sources(functions().map(|export| probe.signature(probe.symbol(export.symbol))[0])),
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
            Some(true) => self.omission(export.symbol).filter(|&omission| {
                self.plan.exports_hooks |= omission == Omission::Hook;
                omission == Omission::VariadicCallback
            }),
            None => self.omission(export.symbol),
        };
        if let Some(omission) = omission {
            self.plan.omitted.push((symbol.name, export.loc, omission));
        } else if self.program.is_function(export.symbol) {
            self.add_function(export, wish);
        } else {
            let sibling =
                Sibling { name: symbol.name.to_string(), far: self.probe.symbol(export.symbol), wish };
            let mut variable = self.variable(Storage::Global(export.symbol), &sibling, None);
            (variable.loc, variable.comment) = (export.loc, export.comment.clone());
            self.plan.variables.push(variable);
        }
    }

    fn callback_of(&self, ty: TypeId) -> Option<&crate::ctypes::Signature> {
        self.program.types.signature(self.program.types.pointee(ty)?)
    }

    /// A pointer to a function that gives untyped memory of some size.
    fn is_allocator(&self, ty: TypeId) -> bool {
        let types = &self.program.types;
        self.callback_of(ty).is_some_and(|signature| {
            types.pointee(signature.result).is_some_and(|target| types.is_void(target))
                && signature.params.last().is_some_and(|&size| types.int_range(size).is_some())
        })
    }

    fn is_hook_table(&self, ty: TypeId) -> bool {
        let types = &self.program.types;
        let Some(record) = types.record_id(types.pointee(ty).unwrap_or(ty)) else { return false };
        let fields = || types.records[record].fields.iter().map(|field| field.ty);
        let is_part =
            |ty| self.callback_of(ty).is_some() || types.pointee(ty).is_some_and(|t| types.is_void(t));
        fields().all(is_part) && fields().any(|ty| self.is_allocator(ty)) && fields().count() <= 5
    }

    fn omission(&self, id: SymbolId) -> Option<Omission> {
        let (symbol, types) = (&self.program.symbols[id], &self.program.types);
        let params = types.signature(symbol.ty).map_or(std::slice::from_ref(&symbol.ty), |s| &s.params);
        let is_copy = |&ty: &TypeId| {
            let is_text =
                |ty| types.pointee(ty).is_some_and(|target| self.program.bare(target) == TypeId::UCHAR);
            (is_text(ty) || types.pointee(ty).is_some_and(is_text))
                && self.typedef_of(ty).is_none_or(|id| !self.handles.contains_key(&id))
        };
        let is_macro = |&id: &SymbolId| self.program.symbols[id].flags.contains(SymbolFlags::EXPORTED);
        if params.iter().any(|&ty| self.is_allocator(ty) || self.is_hook_table(ty)) {
            Some(Omission::Hook)
        } else if params.iter().any(|&ty| self.callback_of(ty).is_some_and(|signature| signature.variadic)) {
            Some(Omission::VariadicCallback)
        } else if matches!(params, [only] if is_copy(only)) && self.is_releaser(id) {
            Some(Omission::Releaser)
        } else {
            let stem = symbol.name.as_str().strip_suffix('_')?;
            self.functions.get(stem).is_some_and(is_macro).then_some(Omission::BehindMacro)
        }
    }

    /// A function that does nothing but free its one argument, by its name and type.
    pub fn is_releaser(&self, id: SymbolId) -> bool {
        let (symbol, types) = (&self.program.symbols[id], &self.program.types);
        symbol.name.as_str().to_lowercase().contains("free")
            && types.signature(symbol.ty).is_some_and(|signature| {
                types.is_void(signature.result)
                    && matches!(signature.params[..], [only] if types.is_pointer(only))
            })
    }

    fn add_function(&mut self, export: &Export, wish: Option<&'s Wish>) {
        let name = self.program.symbols[export.symbol].name.as_str();
        let mut signature = self.signature(self.probe.symbol(export.symbol), Some(export.symbol), wish);
        let passages =
            signature.params.iter_mut().map(|param| &mut param.passage).chain(&mut signature.result);
        for passage in passages {
            let passage = passage.content_mut();
            let is_owned = passage.way == Way::Out && !self.is_const(passage.target);
            if is_owned && matches!(passage.shape, Shape::Text | Shape::Slice(_)) && passage.free.is_none() {
                passage.free = self.documented_releaser(&export.comment, passage.far.c);
            }
        }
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
        });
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
                matches!(param.passage.shape, Shape::Plain | Shape::Object(_) | Shape::Text)
                    && own.is_some_and(|own| {
                        self.program.bare(own.passage.far.c) == self.program.bare(param.passage.far.c)
                    })
            };
            let fits = self.plan.function(id).is_some_and(|other| {
                other.signature.params.iter().enumerate().all(is_shared)
                    && other
                        .signature
                        .result
                        .as_ref()
                        .is_some_and(|result| self.program.types.int_range(result.far.c).is_some())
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

    /// The function that a comment names for freeing a value of this type.
    fn documented_releaser(&self, comment: &[String], ty: TypeId) -> Option<SymbolId> {
        let types = &self.program.types;
        let mentioned =
            comment.iter().flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && c != '_'));
        let releasers =
            mentioned.filter_map(|word| self.functions.get(word).copied()).filter(|&id| self.is_releaser(id));
        let param = |id: SymbolId| types.signature(self.program.symbols[id].ty).map_or(ty, |s| s.params[0]);
        let is_flat = types.pointee(ty).is_some_and(|target| !types.is_pointer(target));
        releasers.into_iter().find(|&id| {
            self.program.bare(param(id)) == self.program.bare(ty)
                || is_flat && self.program.bare(param(id)) == TypeId::VOID_POINTER
        })
    }

    pub fn existing_object(&self, record: RecordId) -> Option<ObjectId> {
        self.objects.get(&Identity::Record(record)).copied()
    }

    /// The object that `target` is. `written` is the type in which it was met, and may name it.
    pub fn object(&mut self, identity: Identity, target: TypeId, written: TypeId) -> ObjectId {
        if let Some(&id) = self.objects.get(&identity) {
            return id;
        }
        let types = &self.program.types;
        let typedef_name = |id: TypedefId| types.typedefs[id].name;
        let handle = self.typedef_of(written).filter(|id| self.handles.contains_key(id));
        let (c_name, loc, is_open) = match identity {
            Identity::Word(id) => (typedef_name(id), types.typedefs[id].loc, false),
            Identity::Record(id) => {
                let typedef = handle.or(self.program.record_typedefs[id]).or(types[written].typedef);
                let name = typedef.map(typedef_name).or(types.records[id].tag);
                (
                    name.unwrap_or(crate::name!("")),
                    types.records[id].loc,
                    handle.is_none() && self.is_open(id),
                )
            }
        };
        let rename = self.settings.wish(c_name.as_str()).and_then(|wish| wish.rename.clone());
        let (hub, members) = (None, Vec::new());
        let object =
            Object { identity, c_name, loc, rename, target, hub, is_open, is_copied: false, members };
        let id = self.plan.objects.push(object);
        self.objects.insert(identity, id);
        id
    }

    pub fn is_open(&self, id: RecordId) -> bool {
        let record = &self.program.types.records[id];
        record.complete && self.surface.open_records.contains(&id)
    }

    /// Exports the types that a value without pointers at its top is made of.
    pub fn add_value_type(&mut self, ty: TypeId) {
        let inner = innermost(self.program, ty);
        match *self.program.types.kind(self.program.bare(inner)) {
            TypeKind::Record(id) if self.program.types.records[id].go_name.is_none() => {
                let object = self.object(Identity::Record(id), inner, inner);
                self.plan.objects[object].is_copied = true;
            }
            TypeKind::Enum(id) if !self.plan.enums.contains(&id) => self.plan.enums.push(id),
            _ => {}
        }
    }

    fn add_members(&mut self, id: ObjectId) {
        let object = &self.plan.objects[id];
        let (Identity::Record(record), true) = (object.identity, object.is_open) else { return };
        let (outer, wish) = (object.c_name, self.settings.wish(object.c_name.as_str()));
        let fields = &self.program.types.records[record].fields;
        let sibling = |(index, field): (usize, &crate::ctypes::Field)| {
            let name = field.name.map_or(String::new(), |name| name.to_string());
            Sibling {
                far: self.probe.field(record, index),
                wish: wish.and_then(|wish| wish.field(&name)),
                name,
            }
        };
        let siblings: Vec<Sibling> = fields.iter().enumerate().map(sibling).collect();
        self.check_fields(wish, &siblings);
        let lengths = self.find_lengths(Owner::Record(record), &siblings);
        let hooks = fields.iter().any(|field| self.is_allocator(field.ty));
        for (index, (sibling, field)) in siblings.iter().zip(fields).enumerate() {
            let export = sibling.wish.and_then(|wish| wish.export);
            let is_hook = hooks
                && self.callback_of(field.ty).is_some_and(|_| {
                    crate::pointers::has_allocator_type(&self.program.types, self.probe.target(sibling.far).c)
                });
            self.plan.exports_hooks |= is_hook && export == Some(true);
            if is_hook && export.is_none() {
                self.plan.omitted.push((
                    Name::new(&format!("{outer}.{}", sibling.name)),
                    field.loc,
                    Omission::Hook,
                ));
            }
            let data = self.data_of(index, &siblings, lengths[index]);
            let is_hidden = !export.unwrap_or(!is_hook && data.is_none());
            let first_new = self.plan.objects.next_idx();
            let mut member = match is_hidden {
                true => self.hidden(Storage::Field(record, index), sibling),
                false => self.variable(Storage::Field(record, index), sibling, lengths[index]),
            };
            if let Some(Shape::Callback(signature)) = member.set.as_mut().map(|set| &mut set.shape) {
                self.drop_data(signature, index, &siblings, &lengths);
            }
            if let Some(inner) =
                self.plan.objects.get_mut(first_new).filter(|inner| inner.c_name.as_str().is_empty())
            {
                inner.c_name = Name::new(&format!(
                    "{}_{}",
                    outer.as_str().trim_end_matches("_t"),
                    field.name.map_or("part", Name::as_str)
                ));
            }
            (member.loc, member.comment) = (field.loc, comment(&field.notes));
            if lengths.contains(&Some(Length::Folded(index))) {
                member.set = None;
            }
            self.plan.objects[id].members.push(member);
        }
    }

    fn hidden(&self, storage: Storage, sibling: &Sibling) -> Variable {
        Variable {
            storage,
            name: sibling.name.clone(),
            rename: sibling.wish.and_then(|wish| wish.rename.clone()),
            loc: crate::source::Loc::NONE,
            comment: Vec::new(),
            get: None,
            set: None,
            is_stepped: self.probe.usage(sibling.far).stepped,
        }
    }

    fn variable(&mut self, storage: Storage, sibling: &Sibling, length: Option<Length>) -> Variable {
        let (mut variable, types) = (self.hidden(storage, sibling), &self.program.types);
        let inner = innermost(self.program, sibling.far.c);
        let is_foreign = types.record_id(inner).is_some_and(|id| types.records[id].go_name.is_some());
        let is_list = types.is_array(sibling.far.c) && types.is_pointer(inner);
        let is_private = types.record_id(inner).is_some_and(|id| !self.is_open(id));
        if is_foreign || is_list || is_private || types.size_of(sibling.far.c).is_none_or(|size| size == 0) {
            return variable;
        }
        let mut passage =
            |way| Some(self.passage(sibling, way, Spot::Variable, length)).filter(|p| !p.is_absent());
        (variable.get, variable.set) = (passage(Way::Out), passage(Way::In));
        if self.is_const(sibling.far.c) && matches!(storage, Storage::Global(_)) {
            variable.set = None;
        }
        variable
    }
}
