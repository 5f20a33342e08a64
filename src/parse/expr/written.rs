//! Keeps constant expressions as their author wrote them, each in a small body of its own.

use std::fmt::Write;
use std::mem;

use crate::ir::constant::{Constant, Essence, evaluate};
use crate::ir::*;
use crate::name::Name;
use crate::parse::Parser;
use crate::parse::cursor::Cursor;
use crate::parse::keywords::Keyword;
use crate::parse::scope::Meaning;
use crate::preprocess::{Punct, Token, TokenKind};
use crate::source::Loc;
use crate::stack::deeper;

impl Parser<'_> {
    /// `expr` is a string, or has a value.
    pub(in crate::parse) fn new_constant(
        &mut self,
        name: Name,
        loc: Loc,
        kind: ConstantKind,
        expr: ExprId,
    ) -> ConstantId {
        let body = self.written_body(expr);
        self.unit.constants.push(NamedConstant { name, loc, kind, body })
    }

    fn written_body(&mut self, expr: ExprId) -> Body {
        let source = mem::take(&mut self.frame.body);
        self.frame.body.value = Some(self.copy_written(&source, expr));
        mem::replace(&mut self.frame.body, source)
    }

    /// Copies the arithmetic, and folds the rest and the insides of other constants.
    fn copy_written(&mut self, source: &Body, id: ExprId) -> ExprId {
        use ExprKind::*;
        let Expr { ref kind, ty, loc } = source.exprs[id];
        let folded = |parser: &mut Self| match evaluate(&parser.types, source, id) {
            Some(value) => parser.constant(value, ty, loc),
            None => parser.zero(ty, loc),
        };
        let mut kind = match *kind {
            Named(constant, _) => {
                let value = folded(self);
                return self.node(Named(constant, value), ty, loc);
            }
            Conditional(condition, then, otherwise) => {
                let fails = evaluate(&self.types, source, condition).is_some_and(Constant::is_zero);
                return deeper(|| self.copy_written(source, if fails { otherwise } else { then }));
            }
            Logical(..) | Int(_, IntStyle::LengthOf(_)) => return folded(self),
            _ => kind.clone(),
        };
        kind.for_each_operand_mut(|operand| *operand = deeper(|| self.copy_written(source, *operand)));
        self.node(kind, ty, loc)
    }

    /// Whether `expr` has the constant's value and type.
    pub(super) fn agrees_with(&self, id: ConstantId, expr: ExprId) -> bool {
        let body = &self.unit.constants[id].body;
        body.value.is_some_and(|value| {
            self.types.kind(body.exprs[value].ty) == self.types.kind(self.type_of(expr))
                && Essence::of(&self.types, body, value) == Essence::of(&self.types, &self.frame.body, expr)
        })
    }

    pub(super) fn constexpr_use(&mut self, id: ConstantId, loc: Loc) -> ExprId {
        let body = &self.unit.constants[id].body;
        let defined =
            body.value.and_then(|value| Some((evaluate(&self.types, body, value)?, body.exprs[value].ty)));
        let (value, ty) = defined.expect("a `constexpr` is declared with its value");
        let value = self.constant(value, ty, loc);
        self.node(ExprKind::Named(id, value), ty, loc)
    }

    /// Keeps an array's length or an enumerator's value, if it says more than its number does.
    pub(in crate::parse) fn phrase(&mut self, expr: ExprId) -> Option<ConstantId> {
        let loc = self.loc_of(expr);
        if matches!(self.kind_of(expr), ExprKind::Int(_, IntStyle::Decimal)) || self.sources.is_bundled(loc) {
            return None;
        }
        self.evaluate(expr)?;
        let body = self.written_body(expr);
        let mut outline = String::new();
        for node in &body.exprs {
            _ = match node.kind {
                ExprKind::Named(id, _) => write!(outline, "{} ", self.unit.constants[id].name),
                ExprKind::Enumerator(id, index) => {
                    write!(outline, "{} ", self.types.enums[id].enumerators[index as usize].name)
                }
                ExprKind::Int(size, IntStyle::SizeOf(_)) => write!(outline, "{size} "),
                ref other => write!(outline, "{other:?} "),
            };
        }
        let name = Name::new(&outline);
        if let Some(&known) = self.constants.phrases.get(&name)
            && self.agrees_with(known, expr)
        {
            return Some(known);
        }
        let kind = ConstantKind::Phrase;
        let id = self.unit.constants.push(NamedConstant { name, loc, kind, body });
        self.constants.phrases.insert(name, id);
        Some(id)
    }

    /// Turns the `#define`s of constants into their items. Those that no expression used are
    /// parsed here, without a word about the ones that turn out to be no expression.
    pub(in crate::parse) fn place_constants(&mut self) {
        for (definition, tokens) in &self.input.samples {
            if self.errors.is_empty()
                && !self.constants.by_macro.contains_key(definition)
                && self.may_be_constant(tokens)
            {
                self.frame = Default::default();
                self.cursor = Cursor::new(tokens);
                self.seek(0);
                _ = self.conditional();
                self.errors.clear();
            }
        }
        let mut constants: Vec<_> = self.constants.by_macro.drain().collect();
        constants.sort_unstable();
        for (definition, id) in constants {
            if let Some(&item) = self.notes.define_items.get(&definition) {
                self.unit.items[item].kind = ItemKind::Constant(id);
            }
        }
    }

    /// Rules out all that would declare something when parsed, such as a call or a body.
    fn may_be_constant(&self, tokens: &[Token]) -> bool {
        let mut names_tag_or_member = false;
        tokens.iter().all(|&token| {
            let keyword = self.keyword_of(token);
            let leads = matches!(keyword, Some(Keyword::Struct | Keyword::Union | Keyword::Enum))
                || token.is(Punct::Dot)
                || token.is(Punct::Arrow);
            let follows = mem::replace(&mut names_tag_or_member, leads);
            match token.kind {
                TokenKind::Identifier if keyword.is_none() && !follows => {
                    match self.scopes.ordinary(token.text) {
                        Some(Meaning::Symbol(id)) => self.types.signature(self.unit.symbols[id].ty).is_none(),
                        meaning => meaning.is_some() || token.text == crate::name!("__builtin_offsetof"),
                    }
                }
                TokenKind::Punct(Punct::LBrace | Punct::Semicolon) | TokenKind::Pragma => false,
                _ => true,
            }
        })
    }
}
