//! Lowers, finishes and prints every declaration. Each is handled by itself, so all run in parallel.

use rayon::prelude::*;

use super::placement::{drop_repeated_comments, place_items, take_header};
use super::{optimized, passes};
use crate::api::Api;
use crate::ctypes::RecordId;
use crate::emit::{Printed, print_decl};
use crate::go::{Decl, DeclKind, Func};
use crate::gotypes::{GoTypes, Names};
use crate::integers::Integers;
use crate::ir::{Item, ItemKind, Program};
use crate::lower::Context;
use crate::optimize::frames::Undeferring;
use crate::pointers::Pointers;
use crate::postproc::long_strings;
use crate::project::Project;
use crate::rewrite::Rewrites;
use crate::source::{Diagnostic, Loc, Notes, Sources, Whereabouts};
use crate::vectors::Vectors;

pub struct LoweredFile {
    /// The comment that opens the C file.
    pub header: Notes,
    pub decls: Vec<Printed>,
}

pub struct ApiFile {
    /// The package's comment.
    pub doc: Notes,
    pub decls: Vec<Printed>,
    /// The text of the record of the API.
    pub record: String,
}

/// One file for each unit, and the API's. `inspect` is shown each declaration, on any thread.
pub fn write(
    program: &Program,
    pointers: &Pointers,
    project: &Project,
    sources: &Sources,
    (package, api): (&str, Option<&Api>),
    inspect: &(dyn Fn(Loc, &Decl) + Sync),
    warnings: &mut Vec<Diagnostic>,
) -> Result<(Vec<LoweredFile>, Option<ApiFile>), Vec<Diagnostic>> {
    let (units, is_command) = (&project.units, package == "main");
    let exports = api.map(|api| api.exports(program, pointers, &project.naming)).unwrap_or_default();
    let vectors = Vectors::find(pointers);
    let integers = Integers::choose(pointers, &vectors, project.int_width);
    let names = Names::new(program, project, sources, !is_command, exports);
    if !names.clashes.is_empty() {
        return Err(names.clashes);
    }
    let context = Context::new(GoTypes::new(program, pointers, (integers, vectors), names), &Rewrites);
    let is_unfit = |&id: &RecordId| context.go.layouts[id].embedded.is_some() || pointers.shows_bytes(id);
    let package_names = passes::PackageNames {
        variables: context.go.names.variables.clone(),
        unfit_for_literals: program
            .types
            .records
            .indices()
            .filter(is_unfit)
            .map(|id| context.go.names.records[id])
            .collect(),
        undeferring: match project.optimize {
            _ if program.has_go_callers && !pointers.has_api() || !program.wishes.named_by_go.is_empty() => {
                Undeferring::Never
            }
            true => Undeferring::Always,
            false => Undeferring::WhereReadable,
        },
    };
    let print = |mut decl: Decl, loc| {
        if let DeclKind::Var(spec) = &mut decl.kind {
            spec.value.iter_mut().for_each(long_strings::split_in);
        }
        inspect(loc, &decl);
        print_decl(&decl)
    };
    let finish = |mut decl: Decl, loc| {
        if let DeclKind::Func(func) = &mut decl.kind {
            passes::finish(func, &package_names);
        }
        print(decl, loc)
    };
    let (mut items, mut placed) = place_items(program, units, sources);
    let headers: Vec<Notes> =
        items.iter_mut().zip(units).map(|(items, unit)| take_header(items, &unit.path, sources)).collect();
    let definitions =
        program.symbols.indices().filter(|&id| program.is_defined(id)).map(ItemKind::Definition);
    for (items, header) in items.iter_mut().zip(&headers) {
        drop_repeated_comments(items, header);
        items.retain(|item| !context.go.names.is_skipped(item.kind));
    }
    let last = items.len() - 1;
    items[last].extend(definitions.filter(|&kind| placed.insert(kind)).map(unlisted));

    let groups: Vec<Vec<&[Item]>> =
        items.iter().map(|items| items.chunk_by(|a, b| context.share_group(a, b)).collect()).collect();
    let mut copies = Vec::new();
    let (mut printed, entry) = if project.optimize {
        let (lowered, entry) =
            lower_all(&context, &groups, is_command, &|decl, _| optimized::prepare(decl, &package_names));
        (optimized::print(&context, &groups, lowered, &package_names, &print, &mut copies), entry)
    } else {
        lower_all(&context, &groups, is_command, &finish)
    };
    let entry = entry.map(|func| finish(Decl { kind: func.into(), notes: None }, Loc::NONE));

    let api = api.map(|api| api.write(&context.go, package)).transpose()?.map(|mut written| {
        warnings.append(&mut written.warnings);
        let print = |decl: &mut Decl| {
            if let DeclKind::Func(func) = &mut decl.kind {
                passes::finish_api(func);
            }
            print_decl(decl)
        };
        let decls = written.decls.par_iter_mut().map(print).collect();
        ApiFile { record: written.record_text(), doc: written.doc, decls }
    });

    // What the bundled headers declare appears only where it is used, which can use more.
    loop {
        let records = context
            .go
            .used_records
            .iter_enumerated()
            .filter(|(_, used)| used.get())
            .map(|(id, _)| ItemKind::Record(id));
        let enums = context
            .go
            .used_enums
            .iter_enumerated()
            .filter(|(_, used)| used.get())
            .map(|(id, _)| ItemKind::Enum(id));
        let needed: Vec<ItemKind> = records.chain(enums).filter(|&kind| placed.insert(kind)).collect();
        if needed.is_empty() {
            break;
        }
        printed[0].extend(needed.into_iter().map(|kind| lower(&context, &[unlisted(kind)], &finish)));
    }
    let holds_main = |items: &Vec<Item>| {
        items.iter().any(|item| Some(item.kind) == program.main.map(ItemKind::Definition))
    };
    printed[items.iter().position(holds_main).unwrap_or(0)].push(entry.into_iter().collect());
    if project.optimize {
        optimized::drop_unused(&context, &mut printed, copies, api.iter().flat_map(|api| &api.decls));
    }
    let files = headers.into_iter().zip(printed);
    let files =
        files.map(|(header, printed)| LoweredFile { header, decls: printed.into_iter().flatten().collect() });
    Ok((files.collect(), api))
}

/// For each unit, and each of its groups of items, what has become of the group's declarations.
pub(super) type ByGroup<T> = Vec<Vec<Vec<T>>>;

/// Also returns the entry point. Definitions come first, since they show which methods are needed.
fn lower_all<T: Send>(
    context: &Context,
    groups: &[Vec<&[Item]>],
    is_command: bool,
    then: &(impl Fn(Decl, Loc) -> T + Sync),
) -> (ByGroup<T>, Option<Func>) {
    let is_definition = |group: &[Item]| matches!(group[0].kind, ItemKind::Definition(_));
    let definition =
        |group: &&[Item]| if is_definition(group) { lower(context, group, then) } else { Vec::new() };
    let mut lowered: ByGroup<T> =
        groups.par_iter().map(|groups| groups.par_iter().with_max_len(8).map(definition).collect()).collect();
    let entry = context.entry_point(is_command);
    lowered.par_iter_mut().zip(groups).for_each(|(lowered, groups)| {
        let others = lowered.par_iter_mut().zip(groups).filter(|(_, group)| !is_definition(group));
        others.for_each(|(slot, group)| *slot = lower(context, group, then));
    });
    (lowered, entry)
}

fn lower<T>(context: &Context, group: &[Item], then: &impl Fn(Decl, Loc) -> T) -> Vec<T> {
    let item = &group[0];
    if context.go.names.is_skipped(item.kind) {
        return Vec::new();
    }
    let _whereabouts = match item.kind {
        ItemKind::Definition(id) => context.go.program.symbols[id].whereabouts(),
        _ => Whereabouts::at(item.loc),
    };
    context.declarations(group).into_iter().map(|decl| then(decl, item.loc)).collect()
}

fn unlisted(kind: ItemKind) -> Item {
    Item { kind, loc: Loc::NONE, notes: None }
}
