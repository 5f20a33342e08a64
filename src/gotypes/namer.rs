//! Gives every package-level declaration a Go name of its own.
//!
//! C has several name spaces and a scope for each file, and Go has one for the package. Names are
//! handed out in order of how public they are, so the ones that a reader looks for stay unchanged.

use index_vec::index_vec;
use rustc_hash::{FxHashMap, FxHashSet};

use super::exports::{Exports, Instance, unexported};
use super::names::{Names, imported};
use crate::ctypes::{RecordId, TypeKind, TypedefId};
use crate::go::{Package, Scope, Visibility};
use crate::hints::entries::{self, Entries};
use crate::ir::{ItemKind, Linkage, Program};
use crate::name;
use crate::name::Name;
use crate::project::{Ident, NameStyle, Naming, Project};
use crate::source::{Diagnostic, Loc, Sources};

impl Names {
    /// `is_library` says that the package is not `main`.
    pub fn new(
        program: &Program,
        project: &Project,
        sources: &Sources,
        is_library: bool,
        exports: Exports,
    ) -> Names {
        let types = &program.types;
        let unset = name!("_");
        let entries = Entries::new(program, &project.idents, sources);
        let is_library = is_library && !exports.is_closed;
        let mut namer = Namer {
            names: Names {
                symbols: index_vec![unset; program.symbols.len()],
                records: index_vec![unset; types.records.len()],
                enums: index_vec![unset; types.enums.len()],
                enumerators: index_vec![Vec::new(); types.enums.len()],
                typedefs: index_vec![None; types.typedefs.len()],
                constants: index_vec![unset; program.constants.len()],
                extended_types: FxHashMap::default(),
                frame_types: FxHashMap::default(),
                positions: FxHashMap::default(),
                variables: FxHashSet::default(),
                clashes: Vec::new(),
                instance: None,
                aliases: FxHashMap::default(),
                exports,
                scope: Scope::default(),
                naming: project.naming.clone(),
                renamed_fields: FxHashMap::default(),
                renamed_locals: FxHashMap::default(),
                skipped: entries::skipped(program, project, sources),
            },
            scope: package_scope(program, project),
            hints: anonymous_record_hints(program),
            granted: FxHashSet::default(),
            entries: &entries,
            program,
            naming: &project.naming,
            sources,
            is_library,
        };
        namer.name_all();
        namer.name_instance();
        namer.note_inner_renames();
        Names { scope: namer.scope, ..namer.names }
    }
}

/// Holds what the package has besides the translated declarations.
fn package_scope(program: &Program, project: &Project) -> Scope {
    let mut scope = Scope::default();
    if project.api.is_some() && program.main.is_none() {
        scope.extend(Package::of_api().map(|package| package.name));
    }
    let own = [Package::libc(), Package::cnum(), Package::std(), Package::math(), Package::unsafe_()];
    scope.extend(own.map(|package| package.name));
    let mapped = program.symbols.indices().filter_map(|id| program.mapping(id)?.go_name);
    let records = program.types.records.iter();
    for go_name in mapped.chain(records.filter_map(|record| record.go_name)) {
        scope.reserve(imported(go_name).0.map_or(go_name, |package| package.name));
    }
    let users = project.naming.taken.iter();
    scope.extend(users.map(|name| Name::new(name)));
    if program.main.is_some() {
        scope.reserve(name!("Main"));
    }
    scope
}

struct Namer<'a> {
    names: Names,
    scope: Scope,
    hints: FxHashMap<RecordId, String>,
    /// The entries whose `rename` has been used.
    granted: FxHashSet<Loc>,
    entries: &'a Entries<'a>,
    program: &'a Program,
    naming: &'a Naming,
    sources: &'a Sources,
    is_library: bool,
}

impl Namer<'_> {
    fn name_all(&mut self) {
        let (program, types) = (self.program, &self.program.types);
        // A name that the user chose is kept from all other declarations.
        let chosen = self.entries.package_level_renames();
        self.scope.promise(chosen.map(Name::new));
        self.scope
            .promise(self.names.exports.records.values().chain(self.names.exports.enums.values()).copied());
        let defined = || {
            let symbols = program.symbols.iter_enumerated();
            symbols.filter(|&(id, _)| program.is_defined(id))
        };
        for (id, symbol) in defined() {
            if symbol.linkage == Linkage::External && program.main != Some(id) {
                let entry = self.entries.symbol(id);
                self.names.symbols[id] = self.value(entry, symbol.name, self.is_library, "_");
            }
        }
        for item in program.items.iter().flatten() {
            self.name_type(item.kind);
        }
        for (id, symbol) in defined().filter(|(_, s)| s.linkage == Linkage::Internal) {
            self.names.symbols[id] = self.value(self.entries.symbol(id), symbol.name, false, "");
        }
        let constants = program.constants.iter_enumerated();
        for (id, constant) in constants.filter(|(_, constant)| constant.is_declared()) {
            let file = self.sources.file(constant.loc);
            let is_public = !file.bundled && file.path.extension() != Some("c".as_ref());
            let entry = self.entries.find(constant.name, constant.loc, true);
            let exported = self.is_library && is_public;
            self.names.constants[id] = if self.names.is_skipped(ItemKind::Constant(id)) {
                let visibility = Visibility::exported_if(exported);
                as_the_user_declares(entry, &self.naming.global(constant.name.as_str(), visibility))
            } else {
                self.value(entry, constant.name, exported, "")
            };
        }
        for (id, symbol) in defined() {
            let entry = self.entries.symbol(id);
            if program.main == Some(id) {
                self.names.symbols[id] = self.claim(entry, "run", "Main");
            } else if let Linkage::Local(function) = symbol.linkage {
                let joined = format!("{}_{}", program.symbols[function].name, symbol.name);
                self.names.symbols[id] = self.value(entry, Name::new(&joined), false, "");
            }
            if program.flexible_initialiser(id).is_some() {
                let wish = Name::new(&format!("{}_storage", symbol.name));
                let name = self.value(None, wish, false, "");
                self.names.extended_types.insert(id, name);
            }
        }
        let records = types.records.indices().map(ItemKind::Record);
        for kind in records.chain(types.enums.indices().map(ItemKind::Enum)) {
            self.name_type(kind);
        }
    }

    fn claim(&mut self, entry: Option<&Ident>, wish: &str, suffix: &str) -> Name {
        match entry.and_then(|entry| entry.rename.as_deref()) {
            Some(chosen) => {
                let (name, loc) =
                    (self.scope.claim_promised(chosen), entry.map_or(Loc::NONE, |entry| entry.loc));
                // One entry may mean the statics of several files.
                if !self.granted.insert(loc) || name.as_str() == chosen {
                    return name;
                }
                self.names.clashes.push(clash(chosen, loc));
                name
            }
            None if self.names.exports.is_closed => self.scope.claim(&unexported(wish), suffix),
            None => self.scope.claim(wish, suffix),
        }
    }

    fn name_instance(&mut self) {
        let Some(members) = self.names.exports.instance.take() else { return };
        let program = self.program;
        let mut private = |name: &str| self.value(None, Name::new(name), false, "");
        let initialised = members.iter().filter(|&&id| program.body(id).is_some());
        let initialisers =
            initialised.map(|&id| (id, private(&format!("init_{}", program.symbols[id].name)))).collect();
        let constructs = program
            .symbols
            .indices()
            .any(|id| program.is_defined(id) && program.symbols[id].constructor.is_some());
        self.names.instance = Some(Instance {
            accessor: private("globals"),
            constructor: constructs.then(|| private("construct")),
            type_name: self.scope.claim("Instance", "Globals"),
            held: members.iter().copied().collect(),
            members,
            initialisers,
        });
    }

    fn value(&mut self, entry: Option<&Ident>, name: Name, exported: bool, suffix: &str) -> Name {
        let visibility = Visibility::exported_if(exported);
        self.claim(entry, &self.naming.global(name.as_str(), visibility), suffix)
    }

    fn type_name(&mut self, kind: ItemKind, entry: Option<&Ident>, name: &str) -> Name {
        if let Some(name) = self.names.skipped.get(&kind) {
            return as_the_user_declares(entry, &self.naming.type_name(name.as_str()));
        }
        let suffix = match self.naming.style {
            NameStyle::C => "_t",
            NameStyle::Go => "Type",
        };
        let exported = match kind {
            ItemKind::Record(id) => self.names.exports.records.get(&id),
            ItemKind::Enum(id) => self.names.exports.enums.get(&id),
            _ => None,
        };
        let name = self.naming.type_name(name);
        match exported {
            Some(exported) if entry.is_none_or(|entry| entry.rename.is_none()) => {
                self.scope.claim_promised(exported.as_str())
            }
            _ if self.names.exports.is_closed => self.claim(entry, &self.naming.local(&name), suffix),
            _ => self.claim(entry, &name, suffix),
        }
    }

    /// The name of a record or enum: its typedef's, unless that is to be dropped, or its tag.
    fn own_name(&self, typedef: Option<TypedefId>, tag: Option<Name>) -> Option<Name> {
        let typedef = typedef.filter(|&id| {
            tag.is_none() || !self.is_dropped(id) && !self.names.is_skipped(ItemKind::Typedef(id))
        });
        typedef.map(|id| self.program.types.typedefs[id].name).or(tag)
    }

    fn is_dropped(&self, id: TypedefId) -> bool {
        self.entries.typedef(id).is_some_and(|entry| entry.alias)
    }

    fn name_type(&mut self, kind: ItemKind) {
        let (program, types, entries) = (self.program, &self.program.types, self.entries);
        match kind {
            ItemKind::Record(id)
                if self.names.records[id] == name!("_") && types.records[id].go_name.is_none() =>
            {
                let own = self.own_name(program.record_typedefs[id], types.records[id].tag);
                let wish = own.map(|name| name.to_string()).or(self.hints.remove(&id));
                let entry = entries.naming_record(id).find(|e| e.rename.is_some());
                self.names.records[id] = self.type_name(kind, entry, wish.as_deref().unwrap_or("anonymous"));
            }
            ItemKind::Enum(id) if self.names.enumerators[id].is_empty() => {
                let definition = &types.enums[id];
                let own = self.own_name(program.enum_typedefs[id], definition.tag);
                if let Some(own) = own.filter(|_| program.is_named_enum(id)) {
                    let entry = entries.naming_enum(id).find(|e| e.rename.is_some());
                    self.names.enums[id] = self.type_name(kind, entry, own.as_str());
                }
                let exported = self.is_library && !self.sources.is_bundled(definition.loc);
                self.names.enumerators[id] = definition
                    .enumerators
                    .iter()
                    .map(|e| self.value(entries.find(e.name, e.loc, true), e.name, exported, ""))
                    .collect();
            }
            ItemKind::Typedef(id)
                if self.names.typedefs[id].is_none() && is_alias(program, id) && !self.is_dropped(id) =>
            {
                let name = self.type_name(kind, entries.typedef(id), types.typedefs[id].name.as_str());
                self.names.typedefs[id] = Some(name);
                self.names.aliases.insert(name, id);
            }
            _ => {}
        }
    }

    fn note_inner_renames(&mut self) {
        for (&member, entry) in &self.entries.members {
            let renamed = entry.rename.clone().map(|name| (member, name));
            self.names.renamed_fields.extend(renamed);
        }
        for (&(record, index), entry) in
            self.entries.members.iter().filter(|(_, entry)| entry.rename.is_some())
        {
            let fields = self.program.types.records[record].fields.iter().enumerate();
            let mut others = fields
                .filter(|&(other, _)| other != index)
                .filter_map(|(other, field)| Some(self.names.field(record, other, field.name?.as_str())));
            let taken = others.find(|other| Some(other) == entry.rename.as_ref());
            self.names.clashes.extend(taken.map(|name| clash(&name, entry.loc)));
        }
        self.names.clashes.sort_by_key(|clash| clash.loc);
        self.names.clashes.dedup_by_key(|clash| clash.loc);
        // Go code has named the members of a mapped type already.
        let (as_in_go, records) = (Naming::default(), self.program.types.records.iter_enumerated());
        for (id, record) in records.filter(|(_, record)| record.go_name.is_some()) {
            let names = record.fields.iter().enumerate();
            let names =
                names.filter_map(|(index, field)| Some(((id, index), as_in_go.field(field.name?.as_str()))));
            self.names.renamed_fields.extend(names);
        }
        for (&(function, local), entry) in &self.entries.locals {
            if let (Some(name), Some(body)) = (&entry.rename, self.program.body(function)) {
                let key = (function, body.locals[local].name);
                self.names.renamed_locals.insert(key, Name::new(name));
            }
        }
    }
}

fn clash(name: &str, loc: Loc) -> Diagnostic {
    Diagnostic::error(loc, format!("the name `{name}` is taken by another declaration, or by Go"))
        .help("choose another `rename`")
}

/// A skipped declaration's name, which is taken only because the user's Go declares it.
fn as_the_user_declares(entry: Option<&Ident>, wish: &str) -> Name {
    let chosen = entry.and_then(|entry| entry.rename.as_deref());
    Scope::default().claim(chosen.unwrap_or(wish), "")
}

/// A typedef of a pointer has no one Go type, and one that names a record or enum is that type.
fn is_alias(program: &Program, id: TypedefId) -> bool {
    let types = &program.types;
    let ty = types.typedefs[id].ty;
    let names_it = match *types.kind(ty) {
        TypeKind::Record(record) => {
            program.record_typedefs[record] == Some(id) && types.records[record].go_name.is_none()
        }
        TypeKind::Enum(named) => program.enum_typedefs[named] == Some(id),
        _ => false,
    };
    let inner = types.innermost(ty);
    !names_it
        && types.size_of(ty) <= Some(crate::link::MAX_TYPE_SIZE)
        && !program.is_open_array(ty)
        && !types.is_pointer(inner)
        && !types.is_void(inner)
        && types.signature(inner).is_none()
}

/// Names for records without a tag, after the first member or variable that has the type.
fn anonymous_record_hints(program: &Program) -> FxHashMap<RecordId, String> {
    let types = &program.types;
    let record_in = |ty| {
        let ty = types.innermost(ty);
        types.record_id(types.innermost(types.pointee(ty).unwrap_or(ty)))
    };
    let own_name =
        |id: RecordId| program.record_typedefs[id].map(|t| types.typedefs[t].name).or(types.records[id].tag);
    let mut hints: FxHashMap<RecordId, String> = FxHashMap::default();
    let variables = program.symbols.iter().map(|symbol| (symbol.name, symbol.ty));
    let bodies = program.symbols.indices().filter_map(|id| program.body(id));
    let locals = bodies.flat_map(|body| &body.locals).map(|local| (local.name, local.ty));
    let typedefs = types.typedefs.iter().map(|typedef| (typedef.name, typedef.ty));
    let fields_of: FxHashSet<RecordId> = types
        .records
        .iter()
        .flat_map(|record| &record.fields)
        .filter_map(|field| record_in(field.ty))
        .collect();
    for (name, ty) in typedefs.chain(variables).chain(locals) {
        if let Some(id) = record_in(ty).filter(|id| own_name(*id).is_none() && !fields_of.contains(id)) {
            hints.entry(id).or_insert_with(|| format!("{name}_t"));
        }
    }
    // A record is numbered before the records that are defined inside it.
    for (id, record) in types.records.iter_enumerated() {
        let Some(outer) = own_name(id).map(|name| name.to_string()).or_else(|| hints.get(&id).cloned())
        else {
            continue;
        };
        for field in &record.fields {
            if let Some(inner) = record_in(field.ty).filter(|&inner| own_name(inner).is_none()) {
                let kind = if types.records[inner].is_union { "union" } else { "struct" };
                hints
                    .entry(inner)
                    .or_insert_with(|| format!("{outer}_{}", field.name.map_or(kind, Name::as_str)));
            }
        }
    }
    hints
}
