//! Where a variable with static storage lives in Go.

use super::{GoTypes, imported};
use crate::go::{Expr, Type};
use crate::ir::{SymbolFlags, SymbolId};
use crate::name;
use crate::pointers::Home;

impl GoTypes<'_> {
    pub fn global(&self, id: SymbolId) -> Expr {
        let storage = self.storage(id);
        if self.names.extended_types.contains_key(&id) { storage.select(name!("head")) } else { storage }
    }

    /// The variable of `storage_type`.
    pub fn storage(&self, id: SymbolId) -> Expr {
        let name = self.names.symbols[id];
        let variable = match self.program.mapping(id).and_then(|mapping| mapping.go_name).map(imported) {
            Some((Some(package), name)) => Expr::Imported(package, name),
            Some((None, name)) => Expr::Name(name),
            None if self.is_thread_local(id) => Expr::Name(name).method(name!("Get"), []).dereference(),
            None => match self.names.instance_of(id) {
                Some(instance) => Expr::Name(instance.accessor).call([]).select(name),
                None => Expr::Name(name),
            },
        };
        if self.is_behind_pointer(id) { variable.dereference() } else { variable }
    }

    pub fn is_thread_local(&self, id: SymbolId) -> bool {
        self.program.symbols[id].flags.contains(SymbolFlags::THREAD_LOCAL)
    }

    /// With room for the elements of a flexible array member.
    pub fn storage_type(&self, id: SymbolId) -> Type {
        let extended = self.names.extended_types.get(&id);
        extended.map_or_else(|| self.go_type(self.variable_type(id)), |&name| Type::Named(name))
    }

    pub fn alignment(&self, id: SymbolId) -> u32 {
        let symbol = &self.program.symbols[id];
        symbol.align.unwrap_or(1).max(self.types.align_of(symbol.ty))
    }

    /// Whether it is allocated: for an alignment that its address shows and Go would not provide,
    /// or because raw pointers cannot point into an instance.
    pub fn is_behind_pointer(&self, id: SymbolId) -> bool {
        let is_unusual = || {
            let usual = self.types.align_of(self.program.bare(self.program.symbols[id].ty));
            self.alignment(id) > usual.min(8) && self.program.is_defined(id) && !self.is_thread_local(id)
        };
        match self.pointers.symbol_home(id) {
            Home::Private | Home::Addressed => false,
            home => self.names.instance_of(id).is_some() || home == Home::OffHeap && is_unusual(),
        }
    }
}
