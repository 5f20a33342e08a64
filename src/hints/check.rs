//! Holds each entry of `idents` against the program, once the analysis has chosen its types.
//!
//! A hint that holds is satisfied, and one that would change behaviour is an error. One that the
//! analysis could have chosen and did not, and an entry that means nothing, get a warning.

use rustc_hash::{FxHashMap, FxHashSet};

use super::entries::Entries;
use crate::ctypes::TypeKind;
use crate::link::Program;
use crate::name::Name;
use crate::pointers::{Pointers, Repr, Ty};
use crate::postproc::names::is_reserved;
use crate::project::{Ident, Project, TypeHint};
use crate::source::{Diagnostic, Loc, Sources};

/// A declaration that an entry means.
struct Target<'a> {
    entry: &'a Ident,
    /// As `--explain` knows it.
    label: String,
    loc: Loc,
    /// `None` where the analysis gives no one type.
    ty: Option<Ty>,
}

/// Errors and warnings, in the config's order.
pub fn check(
    program: &Program,
    pointers: &Pointers,
    project: &Project,
    sources: &Sources,
) -> Vec<Diagnostic> {
    let mut found = Vec::from_iter(project.use_go_int.map(|loc| {
        Diagnostic::warning(
            loc,
            "`use_go_int` is not applied: C's `int` stays `int32`, which wraps as gcc's does",
        )
    }));
    found.extend(
        project
            .flatten
            .iter()
            .map(|&loc| Diagnostic::warning(loc, "nothing is flattened: every `goto` translates without it")),
    );
    if !project.idents.is_empty() {
        let targets = targets(program, pointers, &Entries::new(program, &project.idents, sources));
        let mut failed = FxHashSet::default();
        for target in &targets {
            if !failed.contains(&target.entry.loc)
                && let Some(verdict) = verdict(program, pointers, sources, target)
            {
                failed.insert(target.entry.loc);
                found.push(verdict.note(target.loc, "it is declared here"));
            }
        }
        let matched = targets.iter().map(|target| target.entry.loc).collect();
        let entries = project.idents.in_order();
        entries.iter().for_each(|entry| add_unmatched(entry, &matched, &mut found));
        add_refused_names(&entries, &mut found);
    }
    found.sort_by_key(|diagnostic| diagnostic.loc);
    found
}

fn targets<'a>(program: &Program, pointers: &Pointers, entries: &Entries<'a>) -> Vec<Target<'a>> {
    let (types, mut all) = (&program.types, Vec::new());
    let mut add = |entry: Option<&'a Ident>, owner: Option<Name>, name: Name, loc, ty| {
        all.extend(entry.map(|entry| Target {
            entry,
            label: owner.map_or(name.to_string(), |owner| format!("{owner}.{name}")),
            loc,
            ty,
        }))
    };
    for (id, symbol) in program.symbols.iter_enumerated() {
        let (entry, whole) = (entries.symbol(id), pointers.symbol(id));
        let ty = program.is_defined(id).then(|| pointers.signature(whole).first().copied().unwrap_or(whole));
        add(entry, None, symbol.name, symbol.loc, ty);
        let result = entry.and_then(|entry| entry.field("return", usize::MAX));
        add(result, None, symbol.name, symbol.loc, ty);
        for (local, declared) in program.body(id).iter().flat_map(|body| body.locals.iter_enumerated()) {
            let ty = Ty { c: declared.ty, slot: pointers.local_slot(id, local) };
            let entry = entries.locals.get(&(id, local)).copied();
            add(entry, Some(symbol.name), declared.name, declared.loc, Some(ty));
        }
    }
    for (id, record) in types.records.iter_enumerated() {
        let own = program.record_typedefs[id].map(|id| types.typedefs[id].name).or(record.tag);
        for entry in entries.naming_record(id) {
            add(Some(entry), None, Name::new(&entry.name), record.loc, None);
        }
        for (index, field) in record.fields.iter().enumerate() {
            if let (Some(&entry), Some(name)) = (entries.members.get(&(id, index)), field.name) {
                add(Some(entry), own, name, field.loc, Some(pointers.field(id, index)));
            }
        }
    }
    for (id, definition) in types.enums.iter_enumerated() {
        for entry in entries.naming_enum(id) {
            add(Some(entry), None, Name::new(&entry.name), definition.loc, None);
        }
    }
    let enumerators = types.enums.iter().flat_map(|e| &e.enumerators).map(|e| (e.name, e.loc));
    let typedefs = types.typedefs.iter().map(|typedef| (typedef.name, typedef.loc));
    let constants = program.constants.iter().map(|constant| (constant.name, constant.loc));
    for (name, loc) in enumerators.chain(typedefs).chain(constants) {
        add(entries.find(name, loc, true), None, name, loc, None);
    }
    all
}

fn verdict(program: &Program, pointers: &Pointers, sources: &Sources, target: &Target) -> Option<Diagnostic> {
    let (hint, label, loc) = (target.entry.hint?, &target.label, target.entry.loc);
    let wanted = match hint {
        TypeHint::Bool => "a `bool`",
        TypeHint::String => "a `string`",
        TypeHint::Slice => "a slice",
        TypeHint::Iface => "an `any`",
        TypeHint::Void => "without a result",
    };
    let unapplied = |why: &str| {
        let message = format!("`{label}` is not made {wanted}: {why}");
        Some(Diagnostic::warning(loc, message))
    };
    let impossible = |why: &str| {
        let error = Diagnostic::error(loc, format!("`{label}` cannot be {wanted}: {why}"));
        Some(error.help("remove this `type`; the translation is right without it"))
    };
    let Some(ty) = target.ty else {
        return unapplied(
            "only the variables, members, parameters and results that the C defines take a `type`",
        );
    };
    let repr = program.types.is_pointer(ty.c).then(|| pointers.repr(ty));
    match (hint, program.types.kind(ty.c), repr) {
        (TypeHint::Bool, TypeKind::Bool, _)
        | (TypeHint::Void, TypeKind::Void, _)
        | (TypeHint::Slice, _, Some(Repr::Slice))
        | (TypeHint::String, _, Some(Repr::Text)) => None,
        (TypeHint::Void, ..) => unapplied("results are always kept"),
        (TypeHint::Bool, TypeKind::Int(_) | TypeKind::Enum(_), _) => {
            unapplied("the analysis has not shown that it is only ever 0 or 1")
        }
        (TypeHint::Slice | TypeHint::String, TypeKind::Array(..), _) => unapplied("an array stays an array"),
        (TypeHint::Bool, ..) | (_, _, None | Some(Repr::Func)) => {
            impossible(&format!("its type is `{}`", program.types.describe(ty.c)))
        }
        (TypeHint::Iface, ..) => unapplied("a `void *` takes the one type that it is used as, or stays raw"),
        (_, _, Some(Repr::Raw | Repr::Word)) => {
            let report = pointers.explain(sources, Some(label));
            let causes = report.lines().filter_map(|line| line.split_once("` is ")?.1.split_once(": "));
            impossible(causes.map(|(_, cause)| cause).next().unwrap_or("it is raw"))
        }
        (_, _, Some(Repr::Cursor)) => impossible("it is also stepped back, compared or subtracted"),
        (TypeHint::Slice, _, Some(Repr::Text)) => unapplied("it only holds literals, so it is a `string`"),
        (TypeHint::Slice, ..) => unapplied("it is never indexed, so it is a Go pointer"),
        (TypeHint::String, ..) => unapplied("it may point to bytes that the C can change"),
    }
}

fn add_unmatched(entry: &Ident, matched: &FxHashSet<Loc>, found: &mut Vec<Diagnostic>) {
    if matched.contains(&entry.loc) {
        return entry.fields.iter().for_each(|field| add_unmatched(field, matched, found));
    }
    let message = match &*entry.name {
        "" => format!("there is no parameter {}", entry.index),
        name => format!("this entry for `{name}` applies to no declaration"),
    };
    found.push(Diagnostic::warning(entry.loc, message));
}

fn add_refused_names(entries: &[&Ident], found: &mut Vec<Diagnostic>) {
    let mut owners: FxHashMap<&str, &str> = FxHashMap::default();
    for entry in entries {
        let Some(name) = entry.rename.as_deref() else {
            continue;
        };
        let owner = *owners.entry(name).or_insert(&entry.name);
        let why = if is_reserved(name) {
            "Go reserves it".to_owned()
        } else if owner != entry.name {
            format!("`{owner}` is given it too")
        } else {
            continue;
        };
        let message = format!("the name `{name}` may get a suffix: {why}");
        found.push(Diagnostic::warning(entry.loc, message));
    }
}
