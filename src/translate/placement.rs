//! Decides which Go file each declaration and comment goes to.
//!
//! A declaration goes to the file of the C source that holds it. One from a header goes to the
//! header's own `.c` file, or else to the first file that includes it.

use std::path::Path;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::ir::{Item, ItemKind, Program, SymbolId};
use crate::project::UnitSpec;
use crate::source::{Line, Loc, NoteText, Notes, Sources};

/// Each file's items, and the set of all of them.
pub fn place_items(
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
pub fn take_header(items: &mut [Item], path: &Path, sources: &Sources) -> Notes {
    let first = items.iter_mut().find(|item| sources.path(item.loc) == path)?;
    let stands_alone = first.kind == ItemKind::Notes;
    let lines = &mut first.notes.as_mut()?.above;
    let end = lines.iter().position(|line| *line == Line::Blank).or(stands_alone.then_some(lines.len()))?;
    (end > 0).then(|| Box::new(NoteText { above: lines.drain(..end).collect(), trailing: None }))
}

/// Several headers may open with one licence. A Go file needs it once.
pub fn drop_repeated_comments(items: &mut Vec<Item>, header: &Notes) {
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
