//! The exported constants, with their values spelled out for `go doc`.

use super::Writer;
use super::doc::Doc;
use crate::api::Api;
use crate::api::changes::Entry;
use crate::api::surface::{Constants, comment};
use crate::ctypes::{EnumId, TypeId, TypeKind};
use crate::emit;
use crate::go::{DeclKind, Expr, ValueSpec};
use crate::gotypes::GoTypes;
use crate::ir::IntStyle;
use crate::ir::constant::Constant;
use crate::name::Name;
use crate::pointers::Ty;
use crate::source::{Line, Loc, NoteText, Notes};

struct Listed {
    c_name: Name,
    own_name: Name,
    value: Expr,
    integer: Option<i128>,
    of_enum: Option<EnumId>,
    notes: Notes,
    loc: Loc,
}

fn integer(go: &GoTypes, value: i128) -> Expr {
    go.int_literal(value, if value < 0 { TypeId::LONG } else { TypeId::ULONG }, IntStyle::Decimal).expr
}

/// The constants of one paragraph of the header, with the comment above them.
type Group = (Vec<String>, Vec<Listed>);

fn groups(api: &Api, go: &GoTypes) -> Vec<Group> {
    let (program, mut groups) = (go.program, Vec::<Group>::new());
    let mut unlisted = api.plan.enums.clone();
    for (constants, _) in &api.surface.constants {
        if let Constants::Enum(id) = constants {
            unlisted.remove(id);
        }
    }
    let others: Vec<_> = unlisted.into_iter().map(|id| (Constants::Enum(id), None)).collect();
    let mut is_open = false;
    for (constants, notes) in api.surface.constants.iter().chain(&others) {
        let above = notes.as_ref().map_or(&[][..], |notes| &notes.above);
        let heading = comment(&Some(Box::new(NoteText { above: above.to_vec(), trailing: None })));
        match *constants {
            Constants::Enum(id) => {
                let enumerators = program.types.enums[id].enumerators.iter().zip(&go.names.enumerators[id]);
                let listed = enumerators.map(|(enumerator, &own_name)| Listed {
                    c_name: enumerator.name,
                    own_name,
                    value: integer(go, enumerator.value),
                    integer: Some(enumerator.value),
                    of_enum: program.is_named_enum(id).then_some(id),
                    notes: enumerator.notes.clone(),
                    loc: enumerator.loc,
                });
                groups.push((heading, listed.collect()));
                is_open = false;
            }
            Constants::One(id) => {
                let Some(own) = &go.constants[id] else { continue };
                let value = match own.constant {
                    _ if matches!(own.expr, Expr::Literal(_)) => own.expr.clone(),
                    Some(Constant::Int(value)) if !go.is_bool(own.ty.c) => integer(go, value),
                    Some(constant) => go.literal(constant, own.ty.c).expr,
                    None => continue,
                };
                if !std::mem::replace(&mut is_open, true)
                    || above.contains(&Line::Blank)
                    || !heading.is_empty()
                {
                    groups.push((heading, Vec::new()));
                }
                let of_enum = match *program.types.kind(program.bare(own.ty.c)) {
                    TypeKind::Enum(id) => Some(id).filter(|id| api.plan.enums.contains(id)),
                    _ => None,
                };
                let trailing = notes.as_ref().and_then(|notes| notes.trailing.clone());
                let (definition, last) = (&program.constants[id], groups.len() - 1);
                groups[last].1.push(Listed {
                    c_name: definition.name,
                    own_name: go.names.constants[id],
                    value,
                    integer: own.int(),
                    of_enum,
                    notes: trailing
                        .map(|text| Box::new(NoteText { above: Vec::new(), trailing: Some(text) })),
                    loc: definition.loc,
                });
            }
        }
    }
    // A macro may be defined again.
    let mut seen = rustc_hash::FxHashSet::default();
    for (_, listed) in groups.iter_mut().rev() {
        listed.reverse();
        listed.retain(|constant| seen.insert(constant.c_name));
        listed.reverse();
    }
    groups
}

impl Api<'_> {
    /// Each one's name in C, and in the translation.
    pub(super) fn constants(&self, go: &GoTypes) -> Vec<(Name, Name)> {
        groups(self, go)
            .into_iter()
            .flat_map(|(_, listed)| listed)
            .map(|listed| (listed.c_name, listed.own_name))
            .collect()
    }
}

impl Writer<'_> {
    pub(super) fn constants(&self) {
        for (heading, listed) in groups(self.api, self.go) {
            let spec = |listed: Listed| {
                let name = *self.names.constants.get(&listed.c_name)?;
                let ty = listed.of_enum.map(|id| self.ty(Ty::plain(self.program.enum_types[id])));
                let c = emit::print_expr(&listed.value);
                let spec = ValueSpec { name, ty, value: Some(listed.value), notes: listed.notes };
                let go = emit::summary(&DeclKind::Const(vec![spec.clone()]));
                self.record(listed.c_name, Entry { go, c, why: Vec::new(), loc: listed.loc });
                Some(spec)
            };
            let specs: Vec<ValueSpec> = listed.into_iter().filter_map(spec).collect();
            if !specs.is_empty() {
                self.declare(Doc::default().quote(&heading), DeclKind::Const(specs));
            }
        }
    }

    pub(super) fn constant_value(&self, c_name: &str) -> Option<i128> {
        groups(self.api, self.go)
            .into_iter()
            .flat_map(|(_, listed)| listed)
            .find(|listed| listed.c_name.as_str() == c_name)?
            .integer
    }
}
