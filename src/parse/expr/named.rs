//! Gives constants back the names of the macros that they came from.
//!
//! When an expression ends, the expansions that hold its first token are tried from the inside
//! out. One that holds all of its tokens, and neither of their neighbours, is the expression.

use std::ops::Range;

use index_vec::{IndexVec, index_vec};
use rustc_hash::FxHashMap;

use crate::ast::c::{ConstantId, ExprId, ExprKind, ItemKind, NamedConstant};
use crate::ctypes::TypeId;
use crate::ctypes::constant::Constant;
use crate::name::Name;
use crate::parse::Parser;
use crate::preprocess::{ExpansionId, MacroId, Preprocessed, Token};
use crate::source::Loc;

pub(in crate::parse) struct NamedConstants {
    /// Each expansion itself, or its nearest ancestor, that is of a user's object-like macro.
    nearest: IndexVec<ExpansionId, ExpansionId>,
    /// Numbers those expansions in pre-order: each one's range holds those of its descendants.
    ranges: IndexVec<ExpansionId, Range<u32>>,
    by_macro: FxHashMap<MacroId, ConstantId>,
    values: IndexVec<ConstantId, (Constant, TypeId)>,
}

impl NamedConstants {
    pub fn new(input: &Preprocessed) -> NamedConstants {
        let mut nearest = IndexVec::with_capacity(input.expansions.len());
        nearest.push(ExpansionId::NONE);
        for (id, expansion) in input.expansions.iter_enumerated().skip(1) {
            let definition = &input.macros[expansion.definition];
            let is_candidate = !definition.function_like && !definition.bundled;
            nearest.push(if is_candidate {
                id
            } else {
                nearest[expansion.parent]
            });
        }
        let candidates = || {
            nearest
                .iter_enumerated()
                .skip(1)
                .filter(|&(id, &own)| id == own)
        };
        let outer = |id: ExpansionId| nearest[input.expansions[id].parent];
        let mut sizes = index_vec![1; nearest.len()];
        for (id, _) in candidates().rev() {
            sizes[outer(id)] += sizes[id];
        }
        // A range grows to its full size as its children take their places.
        let mut ranges = index_vec![0..1; nearest.len()];
        for (id, _) in candidates() {
            let start = ranges[outer(id)].end;
            ranges[outer(id)].end += sizes[id];
            ranges[id] = start..start + 1;
        }
        NamedConstants {
            nearest,
            ranges,
            by_macro: FxHashMap::default(),
            values: IndexVec::new(),
        }
    }
}

impl Parser<'_> {
    /// Names the expression that reaches from the token `start` to the current one, if it can.
    #[inline]
    pub(super) fn named(&mut self, expr: ExprId, start: usize) -> ExprId {
        let innermost = self.constants.nearest[self.input.tokens[start].expansion];
        if innermost == ExpansionId::NONE {
            expr
        } else {
            self.named_from(innermost, expr, start)
        }
    }

    fn named_from(&mut self, mut expansion: ExpansionId, mut expr: ExprId, start: usize) -> ExprId {
        let (tokens, end) = (&self.input.tokens, self.cursor.position);
        let before = start.checked_sub(1).map(|index| &tokens[index]);
        let mut value = None;
        while expansion != ExpansionId::NONE {
            let holds = |token: &Token| self.holds(expansion, token);
            if holds(&tokens[end]) || before.is_some_and(holds) {
                break;
            }
            if tokens[start..end].iter().rev().all(holds) {
                value = value.or_else(|| self.evaluate(expr));
                let Some(value) = value else { break };
                expr = self.name_constant(self.input.expansions[expansion].definition, value, expr);
            }
            expansion = self.constants.nearest[self.input.expansions[expansion].parent];
        }
        expr
    }

    fn holds(&self, expansion: ExpansionId, token: &Token) -> bool {
        let NamedConstants {
            nearest, ranges, ..
        } = &self.constants;
        ranges[expansion].contains(&ranges[nearest[token.expansion]].start)
    }

    /// A macro's meaning can differ between uses. Only those that agree with the first get its name.
    fn name_constant(&mut self, definition: MacroId, value: Constant, expr: ExprId) -> ExprId {
        let ty = self.type_of(expr);
        let id = match self.constants.by_macro.get(&definition) {
            Some(&id) => id,
            None => {
                let info = &self.input.macros[definition];
                let id = self.new_constant(info.name, info.loc, value, ty);
                self.constants.by_macro.insert(definition, id);
                id
            }
        };
        let (first_value, first_ty) = self.constants.values[id];
        let identical = match (first_value, value) {
            (Constant::Float(a), Constant::Float(b)) => a.to_bits() == b.to_bits(),
            (a, b) => a == b,
        };
        if !identical || self.types.kind(first_ty) != self.types.kind(ty) {
            return expr;
        }
        self.node(ExprKind::Named(id, expr), ty, self.loc_of(expr))
    }

    pub(in crate::parse) fn new_constant(
        &mut self,
        name: Name,
        loc: Loc,
        value: Constant,
        ty: TypeId,
    ) -> ConstantId {
        self.constants.values.push((value, ty));
        self.unit.constants.push(NamedConstant { name, loc })
    }

    pub(super) fn constexpr_use(&mut self, id: ConstantId, loc: Loc) -> ExprId {
        let (value, ty) = self.constants.values[id];
        let value = self.constant(value, ty, loc);
        self.node(ExprKind::Named(id, value), ty, loc)
    }

    pub(super) fn is_constexpr(&self, id: ConstantId) -> bool {
        !self
            .constants
            .by_macro
            .values()
            .any(|&of_macro| of_macro == id)
    }

    /// Turns the `#define`s that were used as constants into their items.
    pub(in crate::parse) fn place_constants(&mut self) {
        let mut constants: Vec<(MacroId, ConstantId)> = self.constants.by_macro.drain().collect();
        constants.sort_unstable();
        for (definition, id) in constants {
            match self.notes.define_items.get(&definition) {
                Some(&item) => self.unit.items[item].kind = ItemKind::Constant(id),
                None => {
                    _ = self.push_item(ItemKind::Constant(id), self.unit.constants[id].loc, None)
                }
            }
        }
    }
}
