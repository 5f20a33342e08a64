//! The C declarations that a library exports, with their comments.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::ctypes::{EnumId, RecordId};
use crate::ir::{ConstantId, Item, ItemKind, Linkage, Program, SymbolFlags, SymbolId};
use crate::name::Name;
use crate::source::{FileId, Line, Loc, Notes, Sources};

pub struct Export {
    pub symbol: SymbolId,
    pub loc: Loc,
    pub comment: Vec<String>,
}

#[derive(Clone, Copy)]
pub enum Constants {
    One(ConstantId),
    Enum(EnumId),
}

#[derive(Default)]
pub struct Surface {
    /// Functions and variables, in their authors' order.
    pub exports: Vec<Export>,
    pub constants: Vec<(Constants, Notes)>,
    /// The records whose members a C caller can see.
    pub open_records: FxHashSet<RecordId>,
    pub param_names: super::prototypes::ParamNames,
    pub undefined: Vec<(Name, Loc)>,
}

impl Surface {
    /// `items` are those of the headers' unit.
    pub fn of_headers(program: &Program, items: &[Item], headers: &[FileId], sources: &Sources) -> Surface {
        let own_functions: FxHashMap<Name, SymbolId> = program
            .symbols
            .iter_enumerated()
            .filter(|&(id, symbol)| symbol.flags.contains(SymbolFlags::EXPORTED) && program.is_defined(id))
            .map(|(id, symbol)| (symbol.name, id))
            .collect();
        let mut surface = Surface::default();
        for item in items {
            if let ItemKind::Record(id) = item.kind {
                surface.open_records.insert(id);
            }
            if !headers.contains(&sources.file_id(item.loc)) {
                continue;
            }
            match item.kind {
                ItemKind::Declaration(id) | ItemKind::Definition(id) => surface.add(program, id, item),
                ItemKind::Omitted(name) => match own_functions.get(&name) {
                    Some(&id) => surface.add(program, id, item),
                    None if follows_parenthesis(item.loc, name, sources) => {
                        surface.undefined.push((name, item.loc))
                    }
                    None => {}
                },
                _ => surface.add_constants(item),
            }
        }
        surface.settle(program, items);
        surface
    }

    pub fn of_external_symbols(program: &Program, sources: &Sources) -> Surface {
        let mut surface = Surface::default();
        let mut seen = FxHashSet::default();
        for item in program.items.iter().flatten() {
            let is_in_header = sources.path(item.loc).extension().is_some_and(|extension| extension == "h");
            match item.kind {
                ItemKind::Declaration(id) | ItemKind::Definition(id) => surface.add(program, id, item),
                ItemKind::Record(id)
                    if is_in_header
                        || !program.types.records[id]
                            .fields
                            .iter()
                            .any(|field| program.types.holds_pointers(field.ty)) =>
                {
                    surface.open_records.insert(id);
                }
                kind if is_in_header && seen.insert(kind) => surface.add_constants(item),
                _ => {}
            }
        }
        surface.settle(program, &[]);
        surface
    }

    fn add(&mut self, program: &Program, symbol: SymbolId, item: &Item) {
        if program.is_defined(symbol) && program.symbols[symbol].linkage == Linkage::External {
            self.exports.push(Export { symbol, loc: item.loc, comment: comment(&item.notes) });
        }
    }

    fn add_constants(&mut self, item: &Item) {
        match item.kind {
            ItemKind::Constant(id) => self.constants.push((Constants::One(id), item.notes.clone())),
            ItemKind::Enum(id) => self.constants.push((Constants::Enum(id), item.notes.clone())),
            _ => {}
        }
    }

    /// Leaves one export for each symbol, with the first comment on it.
    fn settle(&mut self, program: &Program, items: &[Item]) {
        let mut positions: FxHashMap<SymbolId, usize> = FxHashMap::default();
        for export in std::mem::take(&mut self.exports) {
            match positions.get(&export.symbol) {
                Some(&first) if self.exports[first].comment.is_empty() => {
                    self.exports[first].comment = export.comment
                }
                Some(_) => {}
                None => {
                    positions.insert(export.symbol, self.exports.len());
                    self.exports.push(export);
                }
            }
        }
        // Some authors describe a macro in a comment of its own that opens with a prototype.
        let mut apart: FxHashMap<String, Vec<String>> = FxHashMap::default();
        for lines in
            items.iter().filter(|item| item.kind == ItemKind::Notes).flat_map(|item| comments(&item.notes))
        {
            let Some((head, _)) = lines.first().and_then(|line| line.split_once('(')) else { continue };
            let Some(end) = lines.iter().position(|line| line.ends_with(");")) else { continue };
            for word in head.split(|c: char| !c.is_alphanumeric() && c != '_') {
                apart.entry(word.into()).or_insert_with(|| lines[end + 1..].to_vec());
            }
        }
        for export in &mut self.exports {
            if let Some(lines) = apart.remove(program.symbols[export.symbol].name.as_str()) {
                export.comment = lines;
            }
        }
    }
}

/// Tells a prototype from a macro, whose name follows `define`.
fn follows_parenthesis(loc: Loc, name: Name, sources: &Sources) -> bool {
    let file = sources.file(loc);
    let (before, rest) = file.bytes.split_at((loc.0 - file.start.0) as usize);
    !before.trim_ascii_end().ends_with(b"define")
        && rest.strip_prefix(name.bytes()).is_some_and(|rest| rest.trim_ascii_start().starts_with(b"("))
}

fn comments(notes: &Notes) -> Vec<Vec<String>> {
    let text = |line: &Line| match line {
        Line::Comment(text) => text.clone(),
        _ => String::new(),
    };
    let above = notes.as_ref().map_or(&[][..], |notes| &notes.above);
    above.split(|line| *line == Line::Blank).map(|lines| lines.iter().map(text).collect()).collect()
}

/// The comment that touches a declaration.
pub fn comment(notes: &Notes) -> Vec<String> {
    let mut lines = comments(notes).pop().unwrap_or_default();
    lines.extend(notes.as_ref().and_then(|notes| notes.trailing.clone()));
    lines
}
