//! The Go declarations for one item of the C.

use super::Context;
use super::function::lower_function;
use super::globals::lower_variable;
use crate::builtin;
use crate::ctypes::{EnumId, TypeId};
use crate::go::{BinaryOp, Decl, DeclKind, ValueSpec};
use crate::gotypes::Value;
use crate::ir::{Holder, IntStyle, Item, ItemKind, SymbolFlags, SymbolId};
use crate::name::Name;
use crate::pointers::Ty;
use crate::source::{Line, NoteText, Notes};

impl Context<'_> {
    /// For one item, or a run of constants.
    pub fn declarations(&self, items: &[Item]) -> Vec<Decl> {
        match items {
            [only] if self.constant(only).is_none() => self.item(only.kind, only.notes.clone()),
            _ => vec![self.constant_group(items)],
        }
    }

    /// The notes go on the first declaration. Where there is none, they stand by themselves.
    fn item(&self, kind: ItemKind, mut notes: Notes) -> Vec<Decl> {
        let (go, program) = (&self.go, self.go.program);
        let mut methods = Vec::new();
        let kinds = match kind {
            ItemKind::Definition(id) if go.pointers.is_left_out(id) => return self.left_out(id),
            ItemKind::Definition(id)
                if go.pointers.is_spent(id) || go.vectors.is_removed(Holder::Symbol(id)) =>
            {
                return Vec::new();
            }
            ItemKind::Definition(id) => match program.body(id) {
                Some(body) if program.is_function(id) => lower_function(self, id, body),
                _ if program.is_defined(id) => lower_variable(self, id),
                _ => return Vec::new(),
            },
            ItemKind::Record(id) if go.types.records[id].go_name.is_none() => {
                methods = go.size_declarations(id);
                methods.extend(go.accessor_declarations(id));
                notes = with_paragraph(notes, go.raw_memory_notes(id));
                go.struct_declarations(id)
            }
            ItemKind::Enum(id) => self.enumeration(id),
            ItemKind::Typedef(id) => {
                let alias = |name: Name| {
                    DeclKind::Alias(name.into(), go.go_type(Ty::plain(go.types.typedefs[id].ty)))
                };
                go.names.typedefs[id].map(alias).into_iter().collect()
            }
            _ => Vec::new(),
        };
        let mut decls: Vec<Decl> =
            kinds.into_iter().map(|kind| Decl { kind, notes: None }).chain(methods).collect();
        match decls.first_mut() {
            Some(first) => first.notes = notes,
            None if notes.is_some() => {
                decls.push(Decl { kind: DeclKind::Notes, notes: with_subject(notes, self.c_name(kind)) })
            }
            None => {}
        }
        decls
    }

    fn left_out(&self, id: SymbolId) -> Vec<Decl> {
        let symbol = &self.go.program.symbols[id];
        let text = format!("{} is left out: nothing uses it, and it would make pointers raw.", symbol.name);
        let notes = Some(Box::new(NoteText { above: vec![Line::Comment(text)], trailing: None }));
        Vec::from_iter(
            (!symbol.flags.contains(SymbolFlags::BUNDLED)).then_some(Decl { kind: DeclKind::Notes, notes }),
        )
    }

    fn c_name(&self, kind: ItemKind) -> Option<Name> {
        match kind {
            ItemKind::Omitted(name) => Some(name),
            ItemKind::Declaration(id) => Some(self.go.program.symbols[id].name),
            ItemKind::Typedef(id) => Some(self.go.types.typedefs[id].name),
            ItemKind::Constant(id) => Some(self.go.program.constants[id].name),
            _ => None,
        }
    }

    fn constant(&self, item: &Item) -> Option<(Name, &Value)> {
        let ItemKind::Constant(id) = item.kind else {
            return None;
        };
        Some((self.go.names.constants[id], self.go.constants[id].as_ref()?))
    }

    /// Whether two neighbours are constants of one paragraph.
    pub fn share_group(&self, first: &Item, second: &Item) -> bool {
        let is_apart = second.notes.as_ref().is_some_and(|notes| notes.above.contains(&Line::Blank));
        !is_apart && self.constant(first).is_some() && self.constant(second).is_some()
    }

    /// A comment above the first constant is about them all, unless others have theirs too.
    fn constant_group(&self, items: &[Item]) -> Decl {
        let spec = |item: &Item| {
            let (name, value) = self.constant(item)?;
            Some(ValueSpec { name, ty: None, value: Some(value.expr.clone()), notes: item.notes.clone() })
        };
        let mut specs: Vec<ValueSpec> = items.iter().filter_map(spec).collect();
        let has_own = |spec: &ValueSpec| spec.notes.as_ref().is_some_and(|notes| !notes.above.is_empty());
        let is_shared = !specs[1..].iter().any(has_own);
        let notes = specs[0]
            .notes
            .as_mut()
            .filter(|_| is_shared)
            .map(|notes| Box::new(NoteText { above: std::mem::take(&mut notes.above), trailing: None }));
        Decl { kind: DeclKind::Const(specs), notes }
    }

    fn enumeration(&self, id: EnumId) -> Vec<DeclKind> {
        let (go, definition) = (&self.go, &self.go.types.enums[id]);
        let ty = go.program.is_named_enum(id).then(|| go.go_type(Ty::plain(go.program.enum_types[id])));
        let is_typed = ty.is_some() && !go.integers.is_untyped(id);
        let values = || definition.enumerators.iter().map(|enumerator| enumerator.value);
        let is_flags =
            values().all(|value| value >= 0 && value.count_ones() <= 1) && values().any(|value| value > 8);
        let style = if is_flags { IntStyle::Hex(1) } else { IntStyle::Decimal };
        let mut specs: Vec<ValueSpec> = Vec::new();
        for (index, enumerator) in definition.enumerators.iter().enumerate() {
            let continues = |index: usize| {
                index > 0 && definition.enumerators.get(index).is_some_and(|next| !next.explicit)
            };
            let literal = |value| {
                go.int_literal(value, if value < 0 { TypeId::LONG } else { TypeId::ULONG }, style).expr
            };
            let has_own_type = |value: &&Value| {
                !value.is_typed() || is_typed && go.same_type(value.ty, Ty::plain(go.program.enum_types[id]))
            };
            let written = enumerator
                .written
                .and_then(|id| go.constants[id].as_ref())
                .filter(has_own_type)
                .map(|value| value.expr.clone());
            let value = match enumerator.value - index as i128 {
                _ if continues(index) => None,
                _ if !continues(index + 1) => written.or_else(|| Some(literal(enumerator.value))),
                0 => Some(builtin!("iota")),
                _ if index == 0 && written.is_some() => {
                    written.map(|first| first.binary(BinaryOp::Add, builtin!("iota")))
                }
                offset @ 1.. => Some(builtin!("iota").binary(BinaryOp::Add, literal(offset))),
                offset => Some(builtin!("iota").binary(BinaryOp::Sub, literal(-offset))),
            };
            let ty = ty.clone().filter(|_| is_typed && value.is_some());
            specs.push(ValueSpec {
                name: go.names.enumerators[id][index],
                ty,
                value,
                notes: enumerator.notes.clone(),
            });
        }
        let underlying = || go.go_type(Ty::plain(definition.underlying.type_id()));
        let defined = ty.map(|_| DeclKind::Defined(go.names.enums[id].into(), underlying()));
        defined.into_iter().chain((!specs.is_empty()).then_some(DeclKind::Const(specs))).collect::<Vec<_>>()
    }
}

fn with_paragraph(mut notes: Notes, paragraph: Notes) -> Notes {
    let Some(paragraph) = paragraph else { return notes };
    let above = &mut notes.get_or_insert_default().above;
    above.extend(matches!(above.last(), Some(Line::Comment(_))).then(|| Line::Comment(String::new())));
    above.extend(paragraph.above);
    notes
}

/// Says what a comment is about when that has no declaration in Go.
fn with_subject(mut notes: Notes, subject: Option<Name>) -> Notes {
    let (Some(text), Some(subject)) = (&mut notes, subject) else {
        return notes;
    };
    let above = text.above.iter_mut().filter_map(|line| match line {
        Line::Comment(comment) => Some(comment),
        _ => None,
    });
    let mut lines: Vec<&mut String> = above.chain(&mut text.trailing).collect();
    if !lines.iter().any(|line| line.contains(subject.as_str()))
        && let Some(first) = lines.iter_mut().find(|line| line.contains(char::is_alphanumeric))
    {
        **first = format!("{subject}: {}", first.trim_start());
    }
    notes
}
