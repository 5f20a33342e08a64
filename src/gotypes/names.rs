//! Gives every package-level declaration a Go name of its own.
//!
//! C has several name spaces and a scope for each file, and Go has one for the package. Names are
//! handed out in order of how public they are, so the ones that a reader looks for stay unchanged.

use index_vec::{IndexVec, index_vec};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::ast::c::{ConstantId, ItemKind, Linkage, SymbolId};
use crate::ast::go::Package;
use crate::ctypes::{EnumId, RecordId, TypeId, TypeKind, TypedefId};
use crate::link::Program;
use crate::name;
use crate::name::Name;
use crate::postproc::names::{is_reserved, sanitize};

pub struct Names {
    pub symbols: IndexVec<SymbolId, Name>,
    pub records: IndexVec<RecordId, Name>,
    pub enums: IndexVec<EnumId, Name>,
    pub enumerators: IndexVec<EnumId, Vec<Name>>,
    /// The typedefs that become Go aliases.
    pub typedefs: IndexVec<TypedefId, Option<Name>>,
    pub constants: IndexVec<ConstantId, Name>,
    /// For a variable with an initialised flexible array member, the type that has room for it.
    pub extended_types: FxHashMap<SymbolId, Name>,
}

/// Splits the `path/package.Name` of an override header.
pub fn imported(go_name: Name) -> (Option<Package>, Name) {
    match go_name.as_str().rsplit_once('.') {
        None => (None, go_name),
        Some(("", method)) => (None, Name::new(method)),
        Some((path, name)) => {
            let is_version = |part: &&str| {
                part.strip_prefix('v')
                    .is_some_and(|n| n.parse::<u32>().is_ok())
            };
            let last = path
                .rsplit('/')
                .find(|part| !is_version(part))
                .unwrap_or(path);
            let package = Package {
                name: Name::new(&sanitize(last)),
                path: Name::new(path),
                runtime: crate::output::is_runtime_package(path),
            };
            (Some(package), Name::new(name))
        }
    }
}

/// Hands out distinct names.
#[derive(Default)]
pub struct Scope {
    taken: FxHashSet<Name>,
    next_number: FxHashMap<Name, u32>,
}

impl Scope {
    /// `wish`, or else `wish` with `suffix`, or else with a number.
    pub fn claim(&mut self, wish: &str, suffix: &str) -> Name {
        let wish = sanitize(wish);
        let reserved = is_reserved(&wish);
        let first = Name::new(&wish);
        if !reserved && self.taken.insert(first) {
            return first;
        }
        let mut name = Name::new(&format!("{wish}{}", if reserved { "_" } else { suffix }));
        while !self.taken.insert(name) {
            let number = self.next_number.entry(first).or_insert(1);
            *number += 1;
            name = Name::new(&format!("{wish}_{number}"));
        }
        name
    }
}

impl Names {
    pub fn new(program: &Program) -> Names {
        let types = &program.types;
        let mut scope = Scope::default();
        let own = [
            Package::libc(),
            Package::cnum(),
            Package::math(),
            Package::unsafe_(),
        ];
        scope.taken.extend(own.map(|package| package.name));
        let mapped = program
            .symbols
            .indices()
            .filter_map(|id| program.mapping(id)?.go_name);
        for go_name in mapped.chain(types.records.iter().filter_map(|record| record.go_name)) {
            scope
                .taken
                .extend(imported(go_name).0.map(|package| package.name));
        }
        if program.main.is_some() {
            scope.taken.insert(name!("Main"));
        }

        let unset = name!("_");
        let mut names = Names {
            symbols: index_vec![unset; program.symbols.len()],
            records: index_vec![unset; types.records.len()],
            enums: index_vec![unset; types.enums.len()],
            enumerators: index_vec![Vec::new(); types.enums.len()],
            typedefs: index_vec![None; types.typedefs.len()],
            constants: IndexVec::new(),
            extended_types: FxHashMap::default(),
        };
        let defined = || {
            program
                .symbols
                .iter_enumerated()
                .filter(|&(id, _)| program.is_defined(id))
        };
        for (id, symbol) in
            defined().filter(|&(id, s)| s.linkage == Linkage::External && program.main != Some(id))
        {
            names.symbols[id] = scope.claim(symbol.name.as_str(), "_");
        }
        let hints = anonymous_record_hints(program);
        let declared = program.items.iter().flatten().map(|item| item.kind);
        let all_records = types.records.indices().map(ItemKind::Record);
        for kind in declared {
            names.name_type(program, &mut scope, &hints, kind);
        }
        for (id, symbol) in defined().filter(|(_, s)| s.linkage == Linkage::Internal) {
            names.symbols[id] = scope.claim(symbol.name.as_str(), "");
        }
        names.constants = program
            .constants
            .iter()
            .map(|c| scope.claim(c.name.as_str(), ""))
            .collect();
        for (id, symbol) in defined() {
            if program.main == Some(id) {
                names.symbols[id] = scope.claim("run", "Main");
            } else if let Linkage::Local(function) = symbol.linkage {
                names.symbols[id] = scope.claim(
                    &format!("{}_{}", program.symbols[function].name, symbol.name),
                    "",
                );
            }
            if program.flexible_initialiser(id).is_some() {
                names
                    .extended_types
                    .insert(id, scope.claim(&format!("{}_storage", symbol.name), ""));
            }
        }
        for kind in all_records.chain(types.enums.indices().map(ItemKind::Enum)) {
            names.name_type(program, &mut scope, &hints, kind);
        }
        names
    }

    fn name_type(
        &mut self,
        program: &Program,
        scope: &mut Scope,
        hints: &FxHashMap<RecordId, String>,
        kind: ItemKind,
    ) {
        let types = &program.types;
        let typedef_name = |id: Option<TypedefId>| id.map(|id| types.typedefs[id].name);
        match kind {
            ItemKind::Record(id)
                if self.records[id] == name!("_") && types.records[id].go_name.is_none() =>
            {
                let own = typedef_name(program.record_typedefs[id]).or(types.records[id].tag);
                let wish = own.map(Name::as_str).or(hints.get(&id).map(String::as_str));
                self.records[id] = scope.claim(wish.unwrap_or("anonymous"), "_t");
            }
            ItemKind::Enum(id) if self.enumerators[id].is_empty() => {
                let definition = &types.enums[id];
                if let (true, Some(own)) = (
                    program.is_named_enum(id),
                    typedef_name(program.enum_typedefs[id]).or(definition.tag),
                ) {
                    self.enums[id] = scope.claim(own.as_str(), "_t");
                }
                self.enumerators[id] = definition
                    .enumerators
                    .iter()
                    .map(|e| scope.claim(e.name.as_str(), ""))
                    .collect();
            }
            ItemKind::Typedef(id) if self.typedefs[id].is_none() && is_alias(program, id) => {
                self.typedefs[id] = Some(scope.claim(types.typedefs[id].name.as_str(), "_t"));
            }
            _ => {}
        }
    }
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
    let inner = innermost(program, ty);
    !names_it
        && !program.is_open_array(ty)
        && !types.is_pointer(inner)
        && !types.is_void(inner)
        && types.signature(inner).is_none()
}

fn innermost(program: &Program, ty: TypeId) -> TypeId {
    std::iter::successors(Some(ty), |&ty| program.types.element(ty))
        .last()
        .unwrap_or(ty)
}

/// Names for records without a tag, after the first member or variable that has the type.
fn anonymous_record_hints(program: &Program) -> FxHashMap<RecordId, String> {
    let types = &program.types;
    let record_in = |ty| {
        let ty = innermost(program, ty);
        types.record_id(innermost(program, types.pointee(ty).unwrap_or(ty)))
    };
    let own_name = |id: RecordId| {
        program.record_typedefs[id]
            .map(|t| types.typedefs[t].name)
            .or(types.records[id].tag)
    };
    let mut hints: FxHashMap<RecordId, String> = FxHashMap::default();
    let variables = program
        .symbols
        .iter()
        .map(|symbol| (symbol.name, symbol.ty));
    let bodies = program.symbols.indices().filter_map(|id| program.body(id));
    let locals = bodies
        .flat_map(|body| &body.locals)
        .map(|local| (local.name, local.ty));
    let typedefs = types
        .typedefs
        .iter()
        .map(|typedef| (typedef.name, typedef.ty));
    let fields_of: FxHashSet<RecordId> = types
        .records
        .iter()
        .flat_map(|record| &record.fields)
        .filter_map(|field| record_in(field.ty))
        .collect();
    for (name, ty) in typedefs.chain(variables).chain(locals) {
        if let Some(id) =
            record_in(ty).filter(|id| own_name(*id).is_none() && !fields_of.contains(id))
        {
            hints.entry(id).or_insert_with(|| format!("{name}_t"));
        }
    }
    // A record is numbered before the records that are defined inside it.
    for (id, record) in types.records.iter_enumerated() {
        let Some(outer) = own_name(id)
            .map(|name| name.to_string())
            .or_else(|| hints.get(&id).cloned())
        else {
            continue;
        };
        for field in &record.fields {
            if let Some(inner) = record_in(field.ty).filter(|&inner| own_name(inner).is_none()) {
                let kind = if types.records[inner].is_union {
                    "union"
                } else {
                    "struct"
                };
                hints.entry(inner).or_insert_with(|| {
                    format!("{outer}_{}", field.name.map_or(kind, Name::as_str))
                });
            }
        }
    }
    hints
}
