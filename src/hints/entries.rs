//! Finds the declarations that the entries of `idents` and `skip` mean.

use rustc_hash::FxHashMap;

use crate::ctypes::{EnumId, RecordId, TypeId, TypedefId};
use crate::ir::{ItemKind, Linkage, LocalId, Program, SymbolId};
use crate::name::Name;
use crate::project::{Ident, Idents, Project};
use crate::source::{Loc, Sources};

pub struct Entries<'a> {
    program: &'a Program,
    idents: &'a Idents,
    sources: &'a Sources,
    pub members: FxHashMap<(RecordId, usize), &'a Ident>,
    /// Parameters too.
    pub locals: FxHashMap<(SymbolId, LocalId), &'a Ident>,
}

impl<'a> Entries<'a> {
    pub fn new(program: &'a Program, idents: &'a Idents, sources: &'a Sources) -> Entries<'a> {
        let mut entries =
            Entries { program, idents, sources, members: FxHashMap::default(), locals: FxHashMap::default() };
        if idents.is_empty() {
            return entries;
        }
        for id in program.types.records.indices() {
            for entry in entries.naming_record(id) {
                entries.add_members(id, entry);
            }
        }
        for (id, typedef) in program.types.typedefs.iter_enumerated() {
            entries.add_members_of(typedef.ty, entries.typedef(id));
        }
        for (id, symbol) in program.symbols.iter_enumerated() {
            entries.add_members_of(symbol.ty, entries.symbol(id));
            entries.add_locals(id);
        }
        entries
    }

    pub fn find(&self, name: Name, loc: Loc, is_shared: bool) -> Option<&'a Ident> {
        if self.idents.is_empty() {
            return None;
        }
        let file = self.sources.path(loc);
        self.idents.find(name.as_str(), file, is_shared)
    }

    pub fn symbol(&self, id: SymbolId) -> Option<&'a Ident> {
        let symbol = &self.program.symbols[id];
        self.find(symbol.name, symbol.loc, symbol.linkage == Linkage::External)
    }

    pub fn typedef(&self, id: TypedefId) -> Option<&'a Ident> {
        let typedef = &self.program.types.typedefs[id];
        self.find(typedef.name, typedef.loc, true)
    }

    /// The entries for a record's typedef and its tag.
    pub fn naming_record(&self, id: RecordId) -> impl Iterator<Item = &'a Ident> + use<'a> {
        let record = &self.program.types.records[id];
        self.naming(self.program.record_typedefs[id], record.tag, record.loc)
    }

    pub fn naming_enum(&self, id: EnumId) -> impl Iterator<Item = &'a Ident> + use<'a> {
        let definition = &self.program.types.enums[id];
        self.naming(self.program.enum_typedefs[id], definition.tag, definition.loc)
    }

    /// The names that entries choose, apart from those of members and parameters.
    pub fn package_level_renames(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.idents.in_order().into_iter().filter_map(|entry| entry.rename.as_deref())
    }

    fn naming(
        &self,
        typedef: Option<TypedefId>,
        tag: Option<Name>,
        loc: Loc,
    ) -> impl Iterator<Item = &'a Ident> + use<'a> {
        let by_typedef = typedef.and_then(|id| self.typedef(id));
        let by_tag = tag.and_then(|tag| self.find(tag, loc, true));
        by_typedef.into_iter().chain(by_tag)
    }

    fn add_members_of(&mut self, ty: TypeId, entry: Option<&'a Ident>) {
        let types = &self.program.types;
        let inner = |&ty: &TypeId| types.element(ty).or(types.pointee(ty));
        if let Some(entry) = entry.filter(|entry| !entry.fields.is_empty())
            && let Some(innermost) = std::iter::successors(Some(ty), inner).last()
            && let Some(record) = types.record_id(innermost)
        {
            self.add_members(record, entry);
        }
    }

    fn add_members(&mut self, record: RecordId, entry: &'a Ident) {
        for (index, field) in self.program.types.records[record].fields.iter().enumerate() {
            // The members of an anonymous member count as the record's own.
            let Some(name) = field.name else {
                self.add_members_of(field.ty, Some(entry));
                continue;
            };
            if let Some(member) = entry.field(name.as_str(), usize::MAX) {
                self.members.entry((record, index)).or_insert(member);
                self.add_members_of(field.ty, Some(member));
            }
        }
    }

    fn add_locals(&mut self, function: SymbolId) {
        let Some(body) = self.program.body(function) else {
            return;
        };
        let (own, loc) = (self.symbol(function), self.program.symbols[function].loc);
        for (id, local) in body.locals.iter_enumerated() {
            let position = body.params.iter().position(|&param| param == id);
            let nested = position.and_then(|position| own?.field(local.name.as_str(), position));
            if let Some(entry) = nested.or_else(|| self.find(local.name, loc, false)) {
                self.locals.insert((function, id), entry);
            }
        }
    }
}

/// The types and constants that `skip` names, each with the C name that it does so by.
pub fn skipped(program: &Program, project: &Project, sources: &Sources) -> FxHashMap<ItemKind, Name> {
    let (entries, types) = (Entries::new(program, &project.skip, sources), &program.types);
    let records = types.records.iter_enumerated().filter_map(|(id, record)| {
        // To skip the typedef of a tagged record drops only that name, unless Go declares it.
        let means_record = |entry: &&Ident| {
            record.tag.is_none_or(|tag| tag.as_str() == entry.name)
                || project.naming.taken.contains(&project.naming.type_name(&entry.name))
        };
        Some((ItemKind::Record(id), entries.naming_record(id).find(means_record)?))
    });
    let enums = types.enums.indices();
    let enums = enums.filter_map(|id| Some((ItemKind::Enum(id), entries.naming_enum(id).next()?)));
    let typedefs = types.typedefs.indices();
    let typedefs = typedefs.filter_map(|id| Some((ItemKind::Typedef(id), entries.typedef(id)?)));
    let constants = program.constants.iter_enumerated();
    let constants =
        constants.filter_map(|(id, c)| Some((ItemKind::Constant(id), entries.find(c.name, c.loc, true)?)));
    let all = records.chain(enums).chain(typedefs).chain(constants);
    all.map(|(kind, entry)| (kind, Name::new(&entry.name))).collect()
}
