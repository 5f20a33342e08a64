//! Lists the declarations whose Go type the user chooses.

use rustc_hash::FxHashSet;

use super::entries::Entries;
use super::unmatched;
use crate::ctypes::{TypeId, TypeKind};
use crate::ir::{Holder, Program};
use crate::name::Name;
use crate::pointers::declared_shape;
use crate::project::{Ident, Project, TypeHint};
use crate::source::{Diagnostic, Loc, Sources};

#[derive(Clone)]
pub struct Wanted {
    pub holder: Holder,
    pub hint: TypeHint,
    /// As `--explain` knows it.
    label: String,
    /// The config's entry, or the declaration if that has one of cxgo's built-in types.
    asked: Loc,
    declared: Loc,
    /// It may go unmet, as when the entry is about a typedef, which need not suit every use.
    is_optional: bool,
}

impl TypeHint {
    pub(super) fn describe(self) -> &'static str {
        match self {
            TypeHint::Bool => "a `bool`",
            TypeHint::String => "a `string`",
            TypeHint::Slice => "a slice",
            TypeHint::Iface => "an `any`",
            TypeHint::Void => "without a result",
        }
    }
}

impl Wanted {
    /// A built-in type of cxgo's is never optional, since the C relies on it.
    pub(super) fn optional(self) -> Wanted {
        Wanted { is_optional: self.asked != self.declared, ..self }
    }

    /// `places` are those in the C that stand in the way.
    pub(super) fn refusal(&self, why: &str, places: &[(Loc, &str)]) -> Diagnostic {
        let message = format!("`{}` cannot be {}: {why}", self.label, self.hint.describe());
        let mut refusal = match self.is_optional {
            true => Diagnostic::warning(self.asked, message),
            false => Diagnostic::error(self.asked, message),
        };
        let declaration = (places.is_empty() && self.asked != self.declared)
            .then_some((self.declared, "it is declared here"));
        refusal
            .notes
            .extend(places.iter().copied().chain(declaration).map(|(loc, text)| (loc, text.to_owned())));
        refusal.help(match self.asked == self.declared {
            true => "declare it as a plain pointer",
            false => "remove this `type`; the translation is right without it",
        })
    }
}

struct Collection<'a> {
    program: &'a Program,
    entries: Entries<'a>,
    wanted: Vec<Wanted>,
    matched: FxHashSet<Loc>,
    found: &'a mut Vec<Diagnostic>,
}

pub fn collect(
    program: &Program,
    project: &Project,
    sources: &Sources,
    found: &mut Vec<Diagnostic>,
) -> Vec<Wanted> {
    if project.idents.is_empty() && project.units.iter().all(|unit| unit.predef.is_empty()) {
        return Vec::new();
    }
    let entries = Entries::new(program, &project.idents, sources);
    let mut all = Collection { program, entries, wanted: Vec::new(), matched: FxHashSet::default(), found };
    all.add_symbols();
    all.add_types();
    let Collection { wanted, matched, found, .. } = all;
    unmatched::entries(&project.idents, &matched, found);
    wanted
}

impl Collection<'_> {
    fn add_symbols(&mut self) {
        let program = self.program;
        for (id, symbol) in program.symbols.iter_enumerated() {
            let own = self.entries.symbol(id);
            let result = own.and_then(|entry| entry.field("return", usize::MAX));
            self.matched.extend(own.map(|entry| entry.loc));
            let entry = result.filter(|result| result.hint.is_some()).or(own);
            self.matched.extend(result.map(|entry| entry.loc));
            if !program.is_defined(id) {
                let parts = own.into_iter().chain(own.into_iter().flat_map(|entry| &entry.fields));
                parts.for_each(|part| self.add_untyped(Some(part), "the C does not define it"));
                continue;
            }
            let ty = program.types.signature(symbol.ty).map_or(symbol.ty, |signature| signature.result);
            self.add(Holder::Symbol(id), entry, (None, symbol.name), ty, symbol.loc);
            for (local, declared) in program.body(id).iter().flat_map(|body| body.locals.iter_enumerated()) {
                let entry = self.entries.locals.get(&(id, local)).copied();
                let label = (Some(symbol.name), declared.name);
                self.add(Holder::Local(id, local), entry, label, declared.ty, declared.loc);
            }
        }
    }

    fn add_types(&mut self) {
        const NO_VALUE: &str = "it is no variable, member, parameter, function or typedef";
        let (program, types) = (self.program, &self.program.types);
        for (id, record) in types.records.iter_enumerated() {
            let own = program.record_typedefs[id].map(|id| types.typedefs[id].name).or(record.tag);
            self.entries.naming_record(id).for_each(|entry| self.add_untyped(Some(entry), NO_VALUE));
            for (index, field) in record.fields.iter().enumerate() {
                let entry = self.entries.members.get(&(id, index)).copied();
                let Some(name) = field.name else { continue };
                self.add(Holder::Member(id, index), entry, (own, name), field.ty, field.loc);
            }
        }
        let of_enums = types.enums.indices().flat_map(|id| self.entries.naming_enum(id));
        let of_typedefs = types.typedefs.indices().filter_map(|id| self.entries.typedef(id));
        self.matched.extend(of_enums.chain(of_typedefs).map(|entry| entry.loc));
        let enumerators = types.enums.iter().flat_map(|e| &e.enumerators).map(|e| (e.name, e.loc));
        for (name, loc) in enumerators.chain(program.constants.iter().map(|c| (c.name, c.loc))) {
            self.add_untyped(self.entries.find(name, loc, true), NO_VALUE);
        }
    }

    /// For a declaration that takes no `type`.
    fn add_untyped(&mut self, entry: Option<&Ident>, why: &str) {
        let Some(entry) = entry else { return };
        self.matched.insert(entry.loc);
        if let Some(hint) = entry.hint {
            let message = format!("this is not made {}: {why}", hint.describe());
            self.found.push(Diagnostic::warning(entry.loc, message));
        }
    }

    fn add(
        &mut self,
        holder: Holder,
        entry: Option<&Ident>,
        label: (Option<Name>, Name),
        ty: TypeId,
        declared: Loc,
    ) {
        let types = &self.program.types;
        self.matched.extend(entry.map(|entry| entry.loc));
        let hinted = |entry: &Ident, is_optional| Some((entry.hint?, entry.loc, is_optional));
        let mut typedefs =
            std::iter::successors(types[ty].typedef, |&id| types[types.typedefs[id].ty].typedef);
        let Some((hint, asked, is_optional)) = entry
            .and_then(|entry| hinted(entry, false))
            .or_else(|| Some((declared_shape(types, ty)?, declared, false)))
            .or_else(|| typedefs.find_map(|id| hinted(self.entries.typedef(id)?, true)))
        else {
            return;
        };
        let label = label.0.map_or(label.1.to_string(), |owner| format!("{owner}.{}", label.1));
        let wanted = Wanted { holder, hint, label, asked, declared, is_optional };
        let target = types.pointee(ty).map(|target| types.kind(target));
        let suits = match (hint, types.kind(ty)) {
            (TypeHint::Bool, TypeKind::Bool) | (TypeHint::Void, TypeKind::Void) => return,
            (TypeHint::Slice | TypeHint::String, TypeKind::Array(..)) => {
                let message =
                    format!("`{}` stays an array, which is a slice wherever it is passed", wanted.label);
                return self.found.push(Diagnostic::warning(asked, message));
            }
            (TypeHint::Bool, kind) => matches!(kind, TypeKind::Int(_) | TypeKind::Enum(_)),
            (TypeHint::Void, _) => matches!(holder, Holder::Symbol(id) if self.program.is_function(id)),
            (TypeHint::Slice, _) => target.is_some_and(|target| !matches!(target, TypeKind::Function(_))),
            (TypeHint::String, _) => target == Some(types.kind(TypeId::CHAR)),
            (TypeHint::Iface, _) => target == Some(&TypeKind::Void),
        };
        match suits {
            true => self.wanted.push(wanted),
            false => {
                let may_hold_address =
                    hint == TypeHint::Iface && types.is_integer(ty) && types.size_of(ty) == Some(8);
                let wanted = if may_hold_address { wanted.optional() } else { wanted };
                self.found.push(wanted.refusal(&format!("its type is `{}`", types.describe(ty)), &[]))
            }
        }
    }
}
