//! The Go declarations for one item of the C.

use super::function::lower_function;
use super::globals::lower_variable;
use super::{Context, Lowering};
use crate::ast::Notes;
use crate::ast::c::{ConstantId, IntStyle, ItemKind};
use crate::ast::go::{BinaryOp, Decl, DeclKind, ValueSpec};
use crate::builtin;
use crate::ctypes::{EnumId, TypeId};
use crate::pointers::Ty;

impl Context<'_> {
    /// The notes go on the first declaration. Where there is none, they stand by themselves.
    pub(super) fn declarations(&self, kind: ItemKind, notes: Notes) -> Vec<Decl> {
        let (go, program) = (&self.go, self.go.program);
        let mut methods = Vec::new();
        let kinds = match kind {
            ItemKind::Definition(id) if go.pointers.is_spent(id) => return Vec::new(),
            ItemKind::Definition(id) => match program.body(id) {
                Some(body) if program.is_function(id) => {
                    vec![DeclKind::Func(Box::new(lower_function(self, id, body)))]
                }
                _ if program.is_defined(id) => lower_variable(self, id),
                _ => return Vec::new(),
            },
            ItemKind::Record(id) if go.types.records[id].go_name.is_none() => {
                methods = go.accessor_declarations(id);
                vec![go.struct_declaration(id)]
            }
            ItemKind::Enum(id) => self.enumeration(id),
            ItemKind::Typedef(id) => {
                let alias =
                    |name| DeclKind::Alias(name, go.go_type(Ty::plain(go.types.typedefs[id].ty)));
                go.names.typedefs[id].map(alias).into_iter().collect()
            }
            ItemKind::Constant(id) if self.used_constants[id].get() => {
                self.constant(id).into_iter().collect()
            }
            _ => Vec::new(),
        };
        let mut decls: Vec<Decl> = kinds
            .into_iter()
            .map(|kind| Decl { kind, notes: None })
            .chain(methods)
            .collect();
        match decls.first_mut() {
            Some(first) => first.notes = notes,
            None if notes.is_some() => decls.push(Decl {
                kind: DeclKind::Notes,
                notes,
            }),
            None => {}
        }
        decls
    }

    fn constant(&self, id: ConstantId) -> Option<DeclKind> {
        let (symbol, expansion) = self.go.program.constants[id].sample;
        let value = Lowering::new(self, symbol, self.go.program.body(symbol)?).natural(expansion);
        Some(DeclKind::Const(vec![ValueSpec {
            name: self.go.names.constants[id],
            ty: None,
            value: Some(value.expr),
            notes: None,
        }]))
    }

    fn enumeration(&self, id: EnumId) -> Vec<DeclKind> {
        let (go, definition) = (&self.go, &self.go.types.enums[id]);
        let ty = go
            .program
            .is_named_enum(id)
            .then(|| go.go_type(Ty::plain(go.program.enum_types[id])));
        let values = || {
            definition
                .enumerators
                .iter()
                .map(|enumerator| enumerator.value)
        };
        let is_flags = values().all(|value| value >= 0 && value.count_ones() <= 1)
            && values().any(|value| value > 8);
        let style = if is_flags {
            IntStyle::Hex(1)
        } else {
            IntStyle::Decimal
        };
        let mut specs: Vec<ValueSpec> = Vec::new();
        for (index, enumerator) in definition.enumerators.iter().enumerate() {
            let continues = |index: usize| {
                index > 0
                    && definition
                        .enumerators
                        .get(index)
                        .is_some_and(|next| !next.explicit)
            };
            let literal = |value| {
                go.int_literal(
                    value,
                    if value < 0 {
                        TypeId::LONG
                    } else {
                        TypeId::ULONG
                    },
                    style,
                )
                .expr
            };
            let value = match enumerator.value - index as i128 {
                _ if continues(index) => None,
                _ if !continues(index + 1) => Some(literal(enumerator.value)),
                0 => Some(builtin!("iota")),
                offset @ 1.. => Some(builtin!("iota").binary(BinaryOp::Add, literal(offset))),
                offset => Some(builtin!("iota").binary(BinaryOp::Sub, literal(-offset))),
            };
            let ty = ty.clone().filter(|_| value.is_some());
            specs.push(ValueSpec {
                name: go.names.enumerators[id][index],
                ty,
                value,
                notes: enumerator.notes.clone(),
            });
        }
        let underlying = || go.go_type(Ty::plain(definition.underlying.type_id()));
        let defined = ty.map(|_| DeclKind::Defined(go.names.enums[id], underlying()));
        defined
            .into_iter()
            .chain((!specs.is_empty()).then_some(DeclKind::Const(specs)))
            .collect::<Vec<_>>()
    }
}
