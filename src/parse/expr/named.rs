//! Gives expressions back the names of the macros that they came from.
//!
//! When an expression ends, the expansions that hold its first token are tried from the inside
//! out. One that holds all of its tokens, and neither of their neighbours, is the expression.

use std::ops::Range;

use index_vec::{IndexVec, index_vec};
use rustc_hash::FxHashMap;

use crate::ctypes::TypeId;
use crate::ir::constant::Constant;
use crate::ir::{ConstantId, ConstantKind, ExprId, ExprKind};
use crate::name::Name;
use crate::parse::Parser;
use crate::preprocess::literal::{self, Encoding};
use crate::preprocess::{ExpansionId, MacroId, Preprocessed, Token, TokenKind};
use crate::source::standard;

pub(in crate::parse) struct NamedConstants {
    /// Each expansion itself, or its nearest ancestor, whose macro can be a constant.
    nearest: IndexVec<ExpansionId, ExpansionId>,
    /// Numbers those expansions in pre-order: each one's range holds those of its descendants.
    ranges: IndexVec<ExpansionId, Range<u32>>,
    pub(super) by_macro: FxHashMap<MacroId, ConstantId>,
    pub(super) phrases: FxHashMap<Name, ConstantId>,
}

impl NamedConstants {
    pub fn new(input: &Preprocessed) -> NamedConstants {
        let mut nearest = IndexVec::with_capacity(input.expansions.len());
        nearest.push(ExpansionId::NONE);
        for (id, expansion) in input.expansions.iter_enumerated().skip(1) {
            let definition = &input.macros[expansion.definition];
            let is_candidate = !definition.function_like
                && (!definition.bundled || standard::find(definition.name.as_str()).is_some());
            nearest.push(if is_candidate { id } else { nearest[expansion.parent] });
        }
        let candidates = || nearest.iter_enumerated().skip(1).filter(|&(id, &own)| id == own);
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
        NamedConstants { nearest, ranges, by_macro: FxHashMap::default(), phrases: FxHashMap::default() }
    }
}

impl Parser<'_> {
    /// Names the expression that reaches from the token `start` to the current one, if it can.
    #[inline]
    pub(super) fn named(&mut self, expr: ExprId, start: usize) -> ExprId {
        let first = self.cursor.tokens[start];
        if first.expansion == ExpansionId::NONE {
            return expr;
        }
        self.mark_call(expr, start);
        self.named_from(self.constants.nearest[first.expansion], expr, start)
    }

    /// Notes `expr` if the tokens from `start` on are the whole expansion of a function-like macro.
    pub(in crate::parse) fn mark_call(&mut self, expr: ExprId, start: usize) {
        let (tokens, end) = (self.cursor.tokens, self.cursor.position);
        if let Some(before) = start.checked_sub(1).map(|index| tokens[index].loc)
            && before != tokens[start].loc
            && let Some(call) = self.input.calls.get(&tokens[start].loc)
            && call.holds(tokens[end - 1].loc)
            && !call.holds(before)
            && !call.holds(tokens[end].loc)
        {
            self.frame.body.macro_uses.push((expr, call.clone()));
        }
    }

    fn named_from(&mut self, mut expansion: ExpansionId, mut expr: ExprId, start: usize) -> ExprId {
        let (tokens, end) = (self.cursor.tokens, self.cursor.position);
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
        let NamedConstants { nearest, ranges, .. } = &self.constants;
        ranges[expansion].contains(&ranges[nearest[token.expansion]].start)
    }

    fn name_constant(&mut self, definition: MacroId, value: Constant, expr: ExprId) -> ExprId {
        let info = &self.input.macros[definition];
        let is_listed = |listed: &standard::Listed| match value {
            Constant::Int(value) => listed.value.parse() == Ok(value),
            Constant::Float(value) => listed.value.parse() == Ok(value),
            Constant::LongDouble(_) => false,
        };
        // `#define A A` only lets `#ifdef` see an enumerator.
        let repeats_enumerator = matches!(*self.kind_of(expr), ExprKind::Enumerator(id, index)
            if self.types.enums[id].enumerators[index as usize].name == info.name);
        if repeats_enumerator || info.bundled && !standard::find(info.name.as_str()).is_some_and(is_listed) {
            return expr;
        }
        match self.macro_constant(definition, expr) {
            Some(id) => self.node(ExprKind::Named(id, expr), self.type_of(expr), self.loc_of(expr)),
            None => expr,
        }
    }

    /// A macro's meaning can differ between uses. Only those that agree with the first get its name.
    fn macro_constant(&mut self, definition: MacroId, expr: ExprId) -> Option<ConstantId> {
        if let Some(&id) = self.constants.by_macro.get(&definition) {
            return self.agrees_with(id, expr).then_some(id);
        }
        let info = &self.input.macros[definition];
        let kind = match info.bundled {
            true => ConstantKind::Library,
            false => ConstantKind::Macro,
        };
        let id = self.new_constant(info.name, info.loc, kind, expr);
        self.constants.by_macro.insert(definition, id);
        Some(id)
    }

    /// Finds the macros among the pieces of a plain string that reaches from the token `start`.
    pub(super) fn name_parts(&mut self, string: ExprId, start: usize) {
        let (tokens, end) = (self.cursor.tokens, self.cursor.position);
        let is_written = |token: &Token| self.constants.nearest[token.expansion] == ExpansionId::NONE;
        if tokens[start..end].iter().all(is_written) {
            return;
        }
        let (mut parts, mut offset, mut next) = (Vec::new(), 0, start);
        while next < end {
            let (definition, after) = self.string_macro(next).unzip();
            let mut units = Vec::new();
            for token in &tokens[next..after.unwrap_or(next + 1)] {
                if token.kind == TokenKind::String {
                    _ = literal::string(token.text.bytes(), Encoding::Plain, &mut units);
                }
            }
            let range = offset..offset + units.len();
            (offset, next) = (range.end, after.unwrap_or(next + 1));
            if let Some(definition) = definition {
                let (mark, bytes) = (self.mark(), units.iter().map(|&unit| unit as u8).collect());
                let part = self.string_node(bytes, TypeId::CHAR, self.loc_of(string));
                parts.extend(self.macro_constant(definition, part).map(|id| (range, id)));
                self.discard(mark);
            }
        }
        if let ExprKind::String(literal) = &mut self.frame.body.exprs[string].kind {
            literal.named_parts = parts;
        }
    }

    /// The user's outermost macro that starts at a piece of the string just read and ends within
    /// that string, and the index of the token after it.
    fn string_macro(&self, start: usize) -> Option<(MacroId, usize)> {
        let (tokens, end) = (self.cursor.tokens, self.cursor.position);
        let (mut expansion, mut found) = (self.constants.nearest[tokens[start].expansion], None);
        let mut after = start;
        while expansion != ExpansionId::NONE {
            let holds = |token: &Token| self.holds(expansion, token);
            if tokens[..start].last().is_some_and(holds) {
                break;
            }
            after += tokens[after..=end].iter().take_while(|token| holds(token)).count();
            if after > end {
                break;
            }
            let used = self.input.expansions[expansion];
            if !self.input.macros[used.definition].bundled {
                found = Some((used.definition, after));
            }
            expansion = self.constants.nearest[used.parent];
        }
        found
    }
}
