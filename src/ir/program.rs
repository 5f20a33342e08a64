//! The linked program: every unit's types, symbols and bodies under one numbering.

use index_vec::IndexVec;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    Body, ConstantId, Definition, ExprId, ExprKind, Holder, Item, Linkage, Mapping, NamedConstant, Symbol,
    SymbolFlags, SymbolId,
};
use crate::ctypes::{EnumId, RecordId, TypeId, TypedefId, Types};
use crate::name::Name;
use crate::project::TypeHint;
use crate::source::{Diagnostic, Loc};

pub struct Program {
    pub types: Types,
    /// A symbol that is not kept has no definition.
    pub symbols: IndexVec<SymbolId, Symbol>,
    /// The symbols that each definition uses.
    pub uses: IndexVec<SymbolId, Vec<SymbolId>>,
    pub constants: IndexVec<ConstantId, NamedConstant>,
    /// Each unit's declarations. One that several units share stands in all of them.
    pub items: Vec<Vec<Item>>,
    pub main: Option<SymbolId>,
    /// Go code may call its external functions and set its members.
    pub has_go_callers: bool,
    /// Some unit has `-fwrapv`, so no signed result is taken not to overflow.
    pub signed_wraps: bool,
    /// Functions that exist so that a library function can have an address, or a call reach its function.
    pub adapters: Vec<SymbolId>,
    /// The typedef that gives a record or enum its name.
    pub record_typedefs: IndexVec<RecordId, Option<TypedefId>>,
    pub enum_typedefs: IndexVec<EnumId, Option<TypedefId>>,
    pub enum_types: IndexVec<EnumId, TypeId>,
    /// The enums that the bundled headers declare, which Go code takes as integers.
    pub bundled_enums: IndexVec<EnumId, bool>,
    /// The records that each unit leaves incomplete, and the unit of each symbol.
    pub opaque_records: Vec<Vec<RecordId>>,
    pub symbol_units: IndexVec<SymbolId, usize>,
    pub bare: IndexVec<TypeId, TypeId>,
    /// The records that have been laid out anew, with the sizes that C gives them.
    pub declared_sizes: FxHashMap<RecordId, u64>,
    /// The variables, members and results whose type a pass has changed. That pass wrote the conversion
    /// around each read of one.
    pub retyped: FxHashSet<Holder>,
    pub wishes: Wishes,
    pub warnings: Vec<Diagnostic>,
}

/// What the user asks of the pointer analysis.
#[derive(Default)]
pub struct Wishes {
    pub shapes: Vec<(Holder, TypeHint)>,
    /// Memory that is freed stays off Go's heap, so that the calls of `free` remain.
    pub keeps_free: bool,
    /// `--optimize`
    pub prefers_speed: bool,
    /// The functions that count as `malloc` or its kin, with the positions of the old block and of the size's factors.
    pub allocators: Vec<(SymbolId, super::Role, Vec<usize>)>,
    /// The unions of which no member is read after another has been written.
    pub split_unions: Vec<RecordId>,
    /// The definitions that the user's own Go may name.
    pub named_by_go: FxHashSet<SymbolId>,
    /// Those that the config has an entry for.
    pub named_by_config: FxHashSet<SymbolId>,
}

impl Program {
    /// The size of a type before its members were given other types.
    pub fn declared_size(&self, ty: TypeId) -> Option<u64> {
        let (size, element) = (self.types.size_of(ty)?, self.types.innermost(ty));
        match self.types.record_id(element).and_then(|id| self.declared_sizes.get(&id)) {
            Some(declared) => Some(size.checked_div(self.types.size_of(element)?)? * declared),
            None => Some(size),
        }
    }

    /// What a config can call a record: its typedef, its tag, or a member that holds it, as in `node.value`. A
    /// member without a name is `_`.
    pub fn record_names(&self, id: RecordId) -> Vec<String> {
        let own = |id: RecordId| {
            let typedef = self.record_typedefs[id].map(|typedef| self.types.typedefs[typedef].name);
            typedef.into_iter().chain(self.types.records[id].tag)
        };
        let mut names = Vec::from_iter(own(id).map(|name| name.to_string()));
        for (holder, record) in self.types.records.iter_enumerated() {
            for field in record
                .fields
                .iter()
                .filter(|field| self.types.record_id(self.types.innermost(field.ty)) == Some(id))
            {
                let member = field.name.map_or("_", |name| name.as_str());
                names.extend(own(holder).map(|holder| format!("{holder}.{member}")));
            }
        }
        names
    }

    pub fn body(&self, symbol: SymbolId) -> Option<&Body> {
        match &self.symbols[symbol].definition {
            Definition::Body(body) => Some(body),
            _ => None,
        }
    }

    pub fn body_mut(&mut self, symbol: SymbolId) -> Option<&mut Body> {
        match &mut self.symbols[symbol].definition {
            Definition::Body(body) => Some(body),
            _ => None,
        }
    }

    /// Adds a function that no unit has. `uses` are the symbols that its body names.
    pub fn add_function(
        &mut self,
        (name, ty, loc): (Name, TypeId, Loc),
        flags: SymbolFlags,
        body: Body,
        uses: Vec<SymbolId>,
    ) -> SymbolId {
        self.uses.push(uses);
        self.symbols.push(Symbol {
            name,
            link_name: name,
            ty,
            loc,
            linkage: Linkage::Internal,
            definition: Definition::Body(Box::new(body)),
            flags,
            align: None,
            constructor: None,
            destructor: None,
            mapping: None,
        })
    }

    /// Whether Go code or the config may rely on the function's signature.
    pub fn has_fixed_signature(&self, function: SymbolId) -> bool {
        self.main == Some(function)
            || self.has_go_callers && self.symbols[function].linkage == Linkage::External
            || self.symbols[function].flags.contains(SymbolFlags::EXPORTED)
            || self.wishes.named_by_go.contains(&function)
            || self.wishes.named_by_config.contains(&function)
    }

    /// Whether that goes for any function but `main`.
    pub fn has_fixed_signatures(&self) -> bool {
        self.has_go_callers || !self.wishes.named_by_config.is_empty()
    }

    pub fn is_defined(&self, symbol: SymbolId) -> bool {
        !matches!(self.symbols[symbol].definition, Definition::None)
    }

    pub fn is_function(&self, symbol: SymbolId) -> bool {
        self.types.signature(self.symbols[symbol].ty).is_some()
    }

    /// The flexible array member that a variable's initialiser gives elements to, and their list.
    pub fn flexible_initialiser(&self, symbol: SymbolId) -> Option<(usize, ExprId)> {
        let body = self.body(symbol)?;
        let record = self.types.record_id(self.symbols[symbol].ty)?;
        let ExprKind::Aggregate(entries) = body.kind(body.value?) else {
            return None;
        };
        let &(index, elements) = entries.last()?;
        let room = self.types.size_of(self.types.records[record].fields[index as usize].ty).unwrap_or(0);
        (self.types.size_of(body.exprs[elements].ty)? > room).then_some((index as usize, elements))
    }

    /// The records whose members the definition of `symbol` cannot see.
    pub fn opaque_records(&self, symbol: SymbolId) -> &[RecordId] {
        self.symbol_units.get(symbol).map_or(&[], |&unit| &self.opaque_records[unit])
    }

    /// The function that `expr` calls by name.
    pub fn callee(&self, body: &Body, expr: ExprId) -> Option<SymbolId> {
        let ExprKind::Call(callee, _) = *body.kind(expr) else { return None };
        super::called(self, body, callee)
    }

    /// The role of the library function that `expr` calls.
    pub fn role_of_call(&self, body: &Body, expr: ExprId) -> Option<super::Role> {
        self.mapping(self.callee(body, expr)?)?.role
    }

    /// Whether any definition uses a library function that has the role.
    pub fn uses_role(&self, role: super::Role) -> bool {
        self.uses
            .iter()
            .flatten()
            .any(|&id| self.mapping(id).is_some_and(|mapping| mapping.role == Some(role)))
    }

    /// How to reach a symbol that Go code defines.
    pub fn mapping(&self, symbol: SymbolId) -> Option<&Mapping> {
        self.symbols[symbol].mapping.as_deref().filter(|_| !self.is_defined(symbol))
    }
}
