//! With Go's names, a function whose first parameter points to a struct is a method.
//!
//! `stack_push(s, 1)` becomes `s.push(1)`. The two behave the same if the function is only ever called by name.

use rustc_hash::{FxHashMap, FxHashSet};

use super::GoTypes;
use super::layout::Part;
use crate::analysis::addresses::addressed_symbols;
use crate::ctypes::RecordId;
use crate::go::identifiers::{is_keyword, sanitize};
use crate::ir::SymbolId;
use crate::name::Name;
use crate::pointers::Owner;
use crate::project::NameStyle;

impl GoTypes<'_> {
    pub(super) fn find_methods(&self) -> FxHashMap<SymbolId, Name> {
        let (program, mut methods) = (self.program, FxHashMap::default());
        if self.names.naming.style != NameStyle::Go {
            return methods;
        }
        let bodies = program.symbols.indices().filter_map(|id| program.body(id));
        let addressed = FxHashSet::from_iter(
            bodies.flat_map(|body| addressed_symbols(self.types, body)).map(|(_, id)| id),
        );
        let mut taken = FxHashMap::<RecordId, FxHashSet<Name>>::default();
        for id in program.symbols.indices().filter(|id| !addressed.contains(id)) {
            let Some(record) = self.receiver_of(id) else { continue };
            let taken = taken.entry(record).or_insert_with(|| self.member_names(record));
            let own = program.symbols[id].name.as_str();
            let shortened = program.record_names(record).into_iter().filter_map(|ty| without_type(own, &ty));
            let wishes = shortened.chain([own]).map(|wish| sanitize(&self.names.naming.local(wish)));
            let chosen = wishes
                .filter(|wish| !is_keyword(wish))
                .map(|wish| Name::new(&wish))
                .find(|&wish| taken.insert(wish));
            methods.extend(chosen.map(|name| (id, name)));
        }
        methods
    }

    fn receiver_of(&self, function: SymbolId) -> Option<RecordId> {
        let (program, pointers, symbol) = (self.program, self.pointers, &self.program.symbols[function]);
        let is_free = program.is_defined(function)
            && !program.has_fixed_signature(function)
            && symbol.constructor.or(symbol.destructor).is_none()
            && !pointers.is_allocator(function)
            && pointers.type_parameter_count(Owner::Function(function)) == 0
            && self.text_params(pointers.symbol(function)).is_empty();
        let first = *pointers.signature(pointers.symbol(function)).get(1).filter(|_| is_free)?;
        self.types.pointee(first.c).filter(|_| pointers.properties(first).is_address)?;
        let record = self.types.record_id(pointers.pointee(first).c)?;
        (self.is_declared_here(record)
            && pointers.type_parameter_count(Owner::Record(record)) == 0
            && !self.names.is_sealed(record))
        .then_some(record)
    }

    fn member_names(&self, record: RecordId) -> FxHashSet<Name> {
        let layout = &self.layouts[record];
        let members = layout.members.iter().flat_map(|own| {
            [own.name, own.setter, own.initialiser, own.reader].into_iter().chain(own.position)
        });
        let storage = layout
            .parts
            .iter()
            .filter_map(|part| if let Part::Storage(storage) = part { Some(storage.name) } else { None });
        members
            .chain(storage)
            .chain(layout.embedded.as_ref().map(|&(_, name)| name))
            .chain(layout.tail)
            .collect()
    }
}

/// `stack_push`, `StackPush` and `push_stack` without `stack` or `stack_t`.
fn without_type<'n>(function: &'n str, ty: &str) -> Option<&'n str> {
    let stem = ty.strip_suffix("_t").unwrap_or(ty);
    let starts = function.get(..stem.len()).is_some_and(|start| start.eq_ignore_ascii_case(stem));
    let rest = match function.get(stem.len()..).filter(|_| starts) {
        Some(rest) if rest.starts_with(|first: char| first == '_' || first.is_uppercase()) => {
            rest.trim_start_matches('_')
        }
        _ => function.strip_suffix(stem)?.strip_suffix('_')?,
    };
    rest.starts_with(char::is_alphabetic).then_some(rest)
}
