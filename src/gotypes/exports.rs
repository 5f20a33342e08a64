//! What a library's API asks of the translation's own declarations.

use rustc_hash::{FxHashMap, FxHashSet};

use super::GoTypes;
use crate::ctypes::{EnumId, RecordId};
use crate::go::Type;
use crate::ir::SymbolId;
use crate::name::Name;
use crate::pointers::Ty;

#[derive(Default)]
pub struct Exports {
    /// Only what is listed here has an exported name.
    pub is_closed: bool,
    /// The records that callers use, whatever their names.
    pub public_records: FxHashSet<RecordId>,
    pub records: FxHashMap<RecordId, Name>,
    pub enums: FxHashMap<EnumId, Name>,
    pub fields: FxHashMap<(RecordId, usize), String>,
    /// The variables that become the fields of a struct.
    pub instance: Option<Vec<SymbolId>>,
}

/// The struct that holds a library's mutable globals.
pub struct Instance {
    pub type_name: Name,
    /// The function that finds the instance of the current call.
    pub accessor: Name,
    pub members: Vec<SymbolId>,
    pub(super) held: FxHashSet<SymbolId>,
    /// The function that gives each member with an initialiser its first value.
    pub initialisers: FxHashMap<SymbolId, Name>,
    /// The function that runs C's constructors, if there are any.
    pub constructor: Option<Name>,
}

impl Instance {
    /// What a new instance has to call, in order.
    pub fn setup(&self) -> impl Iterator<Item = Name> {
        self.members.iter().filter_map(|id| self.initialisers.get(id).copied()).chain(self.constructor)
    }
}

impl GoTypes<'_> {
    /// The same type without the names of typedefs and constants, which callers may not see.
    pub fn unaliased(&self, mut ty: Type) -> Type {
        ty.for_each_part(&mut |part| {
            while let Type::Named(name) = part
                && let Some(&typedef) = self.names.aliases.get(name)
            {
                *part = self.spelled_out(Ty::plain(self.types.typedefs[typedef].ty));
            }
            if let Type::Array(length, _) = part {
                length.spelling = None;
            }
        });
        ty
    }
}

/// The name that keeps a declaration or member from being exported.
pub(super) fn unexported(name: &str) -> String {
    if name.starts_with(char::is_uppercase) { format!("_{name}") } else { name.to_owned() }
}
