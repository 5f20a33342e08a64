//! The Go name of each declaration, member and local. `namer` hands them out.

use index_vec::IndexVec;
use rustc_hash::{FxHashMap, FxHashSet};

use super::exports::{Exports, Instance, unexported};
use crate::ctypes::{EnumId, RecordId, TypedefId};
use crate::go::identifiers::sanitize;
use crate::go::{Package, Scope, Visibility};
use crate::ir::{ConstantId, ItemKind, SymbolId};
use crate::name::Name;
use crate::project::{NameStyle, Naming};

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
    /// For a function with many off-heap locals, the struct that may hold them.
    pub frame_types: FxHashMap<SymbolId, Name>,
    /// For a cursor that is a pair, the variable for its index.
    pub positions: FxHashMap<SymbolId, Name>,
    pub instance: Option<Instance>,
    /// An error for each `rename` that could not have its name.
    pub clashes: Vec<crate::source::Diagnostic>,
    /// The names in `symbols` and `positions`.
    pub variables: FxHashSet<Name>,
    pub(super) aliases: FxHashMap<Name, TypedefId>,
    pub(super) exports: Exports,
    /// The package's names, once all of C's are taken.
    pub(super) scope: Scope,
    pub(super) naming: Naming,
    pub(super) renamed_fields: FxHashMap<(RecordId, usize), String>,
    pub(super) renamed_locals: FxHashMap<(SymbolId, Name), Name>,
    pub(super) skipped: FxHashMap<ItemKind, Name>,
}

/// Splits the `path/package.Name` of an override header.
pub fn imported(go_name: Name) -> (Option<Package>, Name) {
    match go_name.as_str().rsplit_once('.') {
        None => (None, go_name),
        Some(("", method)) => (None, Name::new(method)),
        Some((path, name)) => {
            let is_version = |part: &&str| part.strip_prefix('v').is_some_and(|n| n.parse::<u32>().is_ok());
            let last = path.rsplit('/').find(|part| !is_version(part)).unwrap_or(path);
            let package = Package {
                name: Name::new(&sanitize(last)),
                path: Name::new(path),
                runtime: crate::go::runtime::is_runtime_package(path),
            };
            (Some(package), Name::new(name))
        }
    }
}

impl Names {
    /// A name for a type that C does not have, and that serves `owner`.
    pub fn helper_type(&mut self, owner: Name, role: &str) -> Name {
        let name = self.naming.global(&format!("{owner}_{role}"), Visibility::exported_if(false));
        self.scope.claim(&if self.exports.is_closed { unexported(&name) } else { name }, "")
    }

    pub(super) fn size_constant(&mut self, record: RecordId) -> Name {
        let name =
            self.naming.global(&format!("sizeof_{}", self.records[record]), Visibility::exported_if(false));
        self.scope.claim(&if self.exports.is_closed { unexported(&name) } else { name }, "")
    }

    /// Whether the name is that of a variable or a function, and so no constant.
    pub fn is_variable(&self, name: Name) -> bool {
        self.variables.contains(&name)
    }

    pub fn is_taken(&self, name: Name) -> bool {
        self.scope.contains(name)
    }

    /// The instance that a variable is a member of.
    pub fn instance_of(&self, id: SymbolId) -> Option<&Instance> {
        self.instance.as_ref().filter(|instance| instance.held.contains(&id))
    }

    /// Whether the API's callers can use the record.
    pub(super) fn is_public(&self, record: RecordId) -> bool {
        self.exports.public_records.contains(&record)
    }

    /// Whether it exports only what the API says.
    pub(super) fn is_sealed(&self, record: RecordId) -> bool {
        self.exports.records.contains_key(&record)
    }

    /// The name that a member asks for.
    pub fn field(&self, record: RecordId, index: usize, c_name: &str) -> String {
        match self.renamed_fields.get(&(record, index)).or(self.exports.fields.get(&(record, index))) {
            Some(name) => name.clone(),
            None if self.is_sealed(record) => unexported(&self.naming.local(c_name)),
            None => self.naming.field(c_name),
        }
    }

    /// The name that a parameter, local or label of `function` asks for.
    pub fn local(&self, function: SymbolId, c_name: Name) -> Name {
        match self.renamed_locals.get(&(function, c_name)) {
            Some(&name) => name,
            None if let Some(word) = instead_of_builtin(c_name) => word,
            None if self.naming.style == NameStyle::C => c_name,
            None => Name::new(&self.naming.local(c_name.as_str())),
        }
    }

    /// Whether the user writes this type or constant in Go.
    pub fn is_skipped(&self, kind: ItemKind) -> bool {
        self.skipped.contains_key(&kind)
    }
}

/// Another word for the local that would hide one of Go's commonest predeclared names.
fn instead_of_builtin(c_name: Name) -> Option<Name> {
    Some(Name::new(match c_name.as_str() {
        "len" => "length",
        "cap" => "capacity",
        "string" => "text",
        "copy" => "duplicate",
        "new" => "fresh",
        _ => return None,
    }))
}
