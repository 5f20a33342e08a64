//! Decides which Go file each declaration goes to, and produces them all.
//!
//! A declaration goes to the file of the C source that holds it. One from a header goes to the
//! header's own `.c` file, or else to the first file that includes it.

use std::path::Path;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::cycles::Cycles;
use super::{Context, effects, entry};
use crate::api::{Api, Written};
use crate::ast::c::{Item, ItemKind, SymbolId};
use crate::ast::go::{Decl, DeclKind};
use crate::ast::{Line, NoteText, Notes};
use crate::emit::{Printed, print_decl};
use crate::gotypes::{GoTypes, Names};
use crate::link::Program;
use crate::pointers::Pointers;
use crate::project::{Project, UnitSpec};
use crate::source::{Diagnostic, Loc, Sources, Whereabouts};

pub struct LoweredFile {
    /// The comment that opens the C file.
    pub header: Notes,
    pub decls: Vec<Printed>,
}

/// One file for each unit, and the API's. `inspect` is shown each declaration, on any thread.
pub fn lower(
    program: &Program,
    pointers: &Pointers,
    project: &Project,
    sources: &Sources,
    (package, api): (&str, Option<&Api>),
    inspect: &(dyn Fn(Loc, &Decl) + Sync),
) -> Result<(Vec<LoweredFile>, Option<Written>), Vec<Diagnostic>> {
    let (units, is_command) = (&project.units, package == "main");
    let exports = api.map(|api| api.exports(program, pointers, &project.naming)).unwrap_or_default();
    let (go, summaries) = rayon::join(
        || GoTypes::new(program, pointers, Names::new(program, project, sources, !is_command, exports)),
        || effects::summarise(program, pointers),
    );
    let mut context = Context {
        go,
        summaries,
        cycles: Cycles::new(program),
        uses_setjmp: super::frames::uses_setjmp(program),
    };
    context.name_frame_types();
    context.define_constants();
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

    // Definitions come first, since they show which methods are needed.
    let print = |group: &[Item]| -> Vec<Printed> {
        let item = &group[0];
        if context.go.names.is_skipped(item.kind) {
            return Vec::new();
        }
        let _whereabouts = match item.kind {
            ItemKind::Definition(id) => Whereabouts::in_symbol(&program.symbols[id]),
            _ => Whereabouts::at(item.loc),
        };
        context.declarations(group).iter().inspect(|decl| inspect(item.loc, decl)).map(print_decl).collect()
    };
    let groups: Vec<Vec<&[Item]>> =
        items.iter().map(|items| items.chunk_by(|a, b| context.share_group(a, b)).collect()).collect();
    let is_definition = |group: &[Item]| matches!(group[0].kind, ItemKind::Definition(_));
    let mut printed: Vec<Vec<Vec<Printed>>> = groups
        .par_iter()
        .map(|groups| {
            groups
                .par_iter()
                .with_max_len(8)
                .map(|group| if is_definition(group) { print(group) } else { Vec::new() })
                .collect()
        })
        .collect();
    let entry = entry::entry_point(&context, is_command)
        .map(|func| print_decl(&Decl { kind: DeclKind::Func(Box::new(func)), notes: None }));
    printed.par_iter_mut().zip(&groups).for_each(|(printed, groups)| {
        printed
            .par_iter_mut()
            .zip(groups)
            .filter(|(_, group)| !is_definition(group))
            .for_each(|(slot, group)| *slot = print(group));
    });

    let api = api.map(|api| api.write(&context.go, package)).transpose()?;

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
        printed[0].extend(needed.into_iter().map(|kind| print(&[unlisted(kind)])));
    }
    let holds_main = |items: &Vec<Item>| {
        items.iter().any(|item| Some(item.kind) == program.main.map(ItemKind::Definition))
    };
    printed[items.iter().position(holds_main).unwrap_or(0)].push(entry.into_iter().collect());
    let files = headers.into_iter().zip(printed);
    let files =
        files.map(|(header, printed)| LoweredFile { header, decls: printed.into_iter().flatten().collect() });
    Ok((files.collect(), api))
}

fn unlisted(kind: ItemKind) -> Item {
    Item { kind, loc: Loc::NONE, notes: None }
}

/// Each file's items, and the set of all of them.
fn place_items(
    program: &Program,
    units: &[UnitSpec],
    sources: &Sources,
) -> (Vec<Vec<Item>>, FxHashSet<ItemKind>) {
    let stems: FxHashMap<_, usize> =
        units.iter().enumerate().rev().map(|(index, unit)| (unit.path.file_stem(), index)).collect();
    let mut own_units = FxHashMap::default();
    let mut own_unit = |loc| {
        *own_units
            .entry(sources.file_id(loc))
            .or_insert_with(|| stems.get(&sources.path(loc).file_stem()).copied())
    };
    let mut files: Vec<Vec<Item>> = vec![Vec::new(); units.len()];
    let (mut placed, mut seen) = (FxHashSet::default(), FxHashSet::default());
    let mut prototype_notes: FxHashMap<SymbolId, Notes> = FxHashMap::default();
    let mut chosen: Vec<Vec<bool>> = program.items.iter().map(|items| vec![false; items.len()]).collect();
    for only_own in [true, false] {
        for (unit, items) in program.items.iter().enumerate() {
            for (position, item) in
                items.iter().enumerate().filter(|(_, item)| !only_own || own_unit(item.loc) == Some(unit))
            {
                let is_new = match item.kind {
                    ItemKind::Notes | ItemKind::Omitted(_) | ItemKind::Declaration(_) => {
                        item.notes.is_some() && seen.insert((item.loc, item.kind == ItemKind::Notes))
                    }
                    kind => placed.insert(kind),
                };
                chosen[unit][position] |= is_new;
            }
        }
    }
    let has_comment = |notes: &Notes| {
        notes
            .as_ref()
            .is_some_and(|n| n.trailing.is_some() || matches!(n.above.last(), Some(Line::Comment(_))))
    };
    let all_chosen = || {
        program.items.iter().zip(&chosen).enumerate().flat_map(|(unit, (items, chosen))| {
            items.iter().zip(chosen).filter(|(_, chosen)| **chosen).map(move |(item, _)| (unit, item))
        })
    };
    for (_, item) in all_chosen().filter(|(_, item)| has_comment(&item.notes)) {
        if let ItemKind::Declaration(id) = item.kind
            && program.is_defined(id)
        {
            prototype_notes.entry(id).or_insert_with(|| item.notes.clone());
        }
    }
    // The empty line above something that leaves no trace still parts its neighbours.
    let (mut is_apart, mut previous) = (false, Loc::NONE);
    for (unit, item) in all_chosen() {
        let mut notes = match item.kind {
            ItemKind::Declaration(id) if prototype_notes.get(&id) == Some(&item.notes) => continue,
            ItemKind::Definition(id) => with_prototype(item.notes.clone(), prototype_notes.get(&id)),
            ItemKind::Notes | ItemKind::Omitted(_) | ItemKind::Declaration(_) if !has_text(&item.notes) => {
                is_apart = true;
                continue;
            }
            _ => item.notes.clone(),
        };
        is_apart |= sources.file_id(previous) != sources.file_id(item.loc);
        if std::mem::take(&mut is_apart) && matches!(item.kind, ItemKind::Constant(_)) {
            let above = &mut notes.get_or_insert_default().above;
            if above.first() != Some(&Line::Blank) {
                above.insert(0, Line::Blank);
            }
        }
        previous = item.loc;
        // A listed file that another includes has no items of its own.
        let part = own_unit(item.loc).filter(|&own| program.items[own].is_empty());
        files[part.unwrap_or(unit)].push(Item { notes, ..*item });
    }
    (files, placed)
}

fn has_text(notes: &Notes) -> bool {
    notes
        .as_ref()
        .is_some_and(|notes| notes.trailing.is_some() || notes.above.iter().any(|line| *line != Line::Blank))
}

/// A definition's notes, with the comment that documents its prototype.
fn with_prototype(own: Notes, prototype: Option<&Notes>) -> Notes {
    let Some(Some(prototype)) = prototype else {
        return own;
    };
    let mut notes = own.unwrap_or_default();
    let lines = prototype.above.iter().cloned().chain(prototype.trailing.clone().map(Line::Comment));
    let added: Vec<Line> = lines.skip_while(|line| *line == Line::Blank).collect();
    if !notes.above.ends_with(&added) {
        if matches!(notes.above.last(), Some(Line::Comment(_))) {
            notes.above.push(Line::Comment(String::new()));
        }
        notes.above.extend(added);
    }
    Some(notes)
}

/// Removes the comment at the top of the C file from the file's items, if it stands apart.
fn take_header(items: &mut [Item], path: &Path, sources: &Sources) -> Notes {
    let first = items.iter_mut().find(|item| sources.path(item.loc) == path)?;
    let stands_alone = first.kind == ItemKind::Notes;
    let lines = &mut first.notes.as_mut()?.above;
    let end = lines.iter().position(|line| *line == Line::Blank).or(stands_alone.then_some(lines.len()))?;
    (end > 0).then(|| Box::new(NoteText { above: lines.drain(..end).collect(), trailing: None }))
}

/// Several headers may open with one licence. A Go file needs it once.
fn drop_repeated_comments(items: &mut Vec<Item>, header: &Notes) {
    let words = |notes: &Notes| -> Option<String> {
        let lines = notes.iter().flat_map(|notes| &notes.above).filter_map(|line| match line {
            Line::Comment(text) if text.contains(char::is_alphanumeric) => Some(text.as_str()),
            _ => None,
        });
        (lines.clone().count() > 1).then(|| lines.collect())
    };
    let mut seen: FxHashSet<String> = words(header).into_iter().collect();
    items.retain(|item| {
        item.kind != ItemKind::Notes || words(&item.notes).is_none_or(|text| seen.insert(text))
    });
}
