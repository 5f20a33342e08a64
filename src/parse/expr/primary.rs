//! Primary expressions (C11 6.5.1) and compound literals (6.5.2.5).

use crate::ctypes::{Qualifiers, TypeId, TypeKind};
use crate::ir::*;
use crate::name;
use crate::parse::decl::Naming;
use crate::parse::frame::Mark;
use crate::parse::keywords::{Keyword, Storage};
use crate::parse::scope::{Meaning, Namespace};
use crate::parse::{Parsed, Parser};
use crate::preprocess::{Punct, Token, TokenKind};
use crate::source::Loc;

impl Parser<'_> {
    pub(super) fn primary_expression(&mut self) -> Parsed<ExprId> {
        let loc = self.loc();
        match (self.cursor.token.kind, self.keyword()) {
            (TokenKind::Number, _) => self.number(),
            (TokenKind::Character, _) => self.character(),
            (TokenKind::String, _) => self.string(),
            (TokenKind::Identifier, None) => self.name_expression(),
            (TokenKind::Punct(Punct::LParen), _) => {
                self.advance();
                if self.at(Punct::LBrace) {
                    return self.statement_expression(loc);
                }
                let inner = self.expression()?;
                self.expect(Punct::RParen)?;
                Ok(inner)
            }
            (_, Some(Keyword::Generic)) => self.generic_selection(),
            (_, Some(keyword @ (Keyword::True | Keyword::False))) => {
                self.advance();
                Ok(self.integer((keyword == Keyword::True).into(), TypeId::BOOL, loc))
            }
            (_, Some(Keyword::Nullptr)) => {
                self.advance();
                let ty = self.types.plain(TypeKind::NullPointer);
                Ok(self.node(ExprKind::Null, ty, loc))
            }
            _ => self.expected("an expression"),
        }
    }

    fn name_expression(&mut self) -> Parsed<ExprId> {
        let token = self.advance();
        let loc = token.loc;
        let found = self.scopes.find(token.text, Namespace::Ordinary);
        if self.at(Punct::LParen)
            && matches!(found, None | Some((Meaning::Symbol(_), _)))
            && let Some(result) = self.builtin_call(token)
        {
            return result;
        }
        Ok(match found {
            Some((Meaning::Local(_, ty), index)) if index < self.frame.floor => {
                let ty = self.type_from_outside(ty, loc);
                self.captured(ty, loc)
            }
            Some((Meaning::Local(local, ty), _)) => self.node(ExprKind::Local(local), ty, loc),
            Some((Meaning::Symbol(id), _))
                if self.at(Punct::LParen) && token.text.bytes().starts_with(b"__builtin_") =>
            {
                let (callee, arguments) = (self.symbol(id, loc), self.arguments()?);
                self.call_folding(callee, arguments, loc)?
            }
            Some((Meaning::Symbol(id), index)) if let Some(ty) = self.linking.history[id].type_in_scope => {
                if index < self.frame.floor {
                    let ty = self.type_from_outside(ty, loc);
                    return Ok(self.captured(ty, loc));
                }
                self.node(ExprKind::Symbol(id), ty, loc)
            }
            Some((Meaning::Symbol(id), _)) => self.symbol(id, loc),
            Some((Meaning::Enumerator(id, index), _)) => {
                let ty = self.enumerator_type(id, index);
                self.node(ExprKind::Enumerator(id, index), ty, loc)
            }
            Some((Meaning::Constexpr(id), _)) => self.constexpr_use(id, loc),
            Some(_) => {
                return self.error(loc, format!("expected an expression before the type `{}`", token.text));
            }
            None => return self.undeclared(token),
        })
    }

    pub(in crate::parse) fn symbol(&mut self, id: SymbolId, loc: Loc) -> ExprId {
        self.node(ExprKind::Symbol(id), self.unit.symbols[id].ty, loc)
    }

    /// Stands for a variable of the enclosing function.
    pub(in crate::parse) fn captured(&mut self, ty: TypeId, loc: Loc) -> ExprId {
        let message = "a nested function that uses its enclosing function's variables is not supported";
        self.unsupported(ty, loc, message, "pass the variable as an argument, or make it static")
    }

    fn undeclared(&mut self, name: Token) -> Parsed<ExprId> {
        if self.at(Punct::LParen) {
            let arguments = self.arguments()?;
            return self.call_undeclared(name, arguments);
        }
        if let "__func__" | "__FUNCTION__" | "__PRETTY_FUNCTION__" = name.text.as_str() {
            let element = self.types.qualified(TypeId::CHAR, Qualifiers::CONST);
            return Ok(self.string_node(self.function_name().into(), element, name.loc));
        }
        match self.linking.by_name.get(&name.text) {
            Some(&id) if self.linking.history[id].implicit => Ok(self.symbol(id, name.loc)),
            _ => match self.library_builtin(name) {
                Some(function) => Ok(function),
                None => self.error(name.loc, format!("`{}` is not declared", name.text)),
            },
        }
    }

    pub(in crate::parse) fn function_name(&self) -> &'static [u8] {
        self.frame.function.map_or(b"", |id| self.unit.symbols[id].name.bytes())
    }

    /// "_Generic" "(" (assignment | type-name) ("," (type-name | "default") ":" assignment)+ ")"
    fn generic_selection(&mut self) -> Parsed<ExprId> {
        let loc = self.advance().loc;
        self.expect(Punct::LParen)?;
        let mark = self.mark();
        let subject = if self.at_type_name() {
            self.type_name()?
        } else {
            let expr = self.assignment()?;
            let ty = self.types.decayed(self.type_of(expr));
            self.types.unqualified(ty)
        };
        self.discard(mark);
        let (mut chosen, mut default) = (None, None);
        while self.eat(Punct::Comma) {
            let (mark, loc) = (self.mark(), self.loc());
            let ty = if self.eat_keyword(Keyword::Default) { None } else { Some(self.type_name()?) };
            self.expect(Punct::Colon)?;
            let expr = self.assignment()?;
            match ty {
                None if chosen.is_none() => default = Some(expr),
                Some(ty) if self.types.compatible(subject, ty) => {
                    if chosen.replace(expr).is_some() {
                        return self.error(loc, "two associations match this `_Generic`");
                    }
                }
                _ => self.discard(mark),
            }
        }
        self.expect(Punct::RParen)?;
        match chosen.or(default) {
            Some(expr) => Ok(expr),
            None => self.error(
                loc,
                format!("this `_Generic` has no association for `{}`", self.types.describe(subject)),
            ),
        }
    }

    /// A type name, and whether it says `static`, as a compound literal's may (C23 6.5.3.6).
    pub(super) fn literal_type(&mut self) -> Parsed<(TypeId, bool)> {
        let specifiers = self.specifiers()?;
        let declarator = self.declarator(&specifiers, Naming::Absent)?;
        let ty = self.named_type(&declarator);
        Ok((ty, specifiers.storage == Some(Storage::Static)))
    }

    /// `mark` was set before its type.
    pub(super) fn compound_literal(
        &mut self,
        ty: TypeId,
        is_static: bool,
        mark: Mark,
        loc: Loc,
    ) -> Parsed<ExprId> {
        if self.types.is_variable_length(ty) {
            return self.error(loc, "a compound literal cannot have a variable length");
        }
        let value = self.initializer(ty)?;
        let ty = self.completed_by(ty, value);
        if is_static {
            let body = self.static_value(value)?;
            self.discard(mark);
            return Ok(self.static_literal(body, ty, loc));
        }
        let prelude = self.pending_prelude(mark);
        let value = self.after_prelude(prelude, value);
        Ok(self.object_holding(value, ty, loc))
    }

    pub(super) fn object_holding(&mut self, value: ExprId, ty: TypeId, loc: Loc) -> ExprId {
        let local = self.new_local(name!("literal"), ty, loc);
        self.node(ExprKind::CompoundLiteral(local, value), ty, loc)
    }

    pub(super) fn static_literal(&mut self, body: Box<Body>, ty: TypeId, loc: Loc) -> ExprId {
        let id = self.new_symbol(name!("literal"), ty, loc, Linkage::Internal);
        self.unit.symbols[id].definition = Definition::Body(body);
        self.unit.symbols[id].flags |= SymbolFlags::COMPOUND_LITERAL;
        if self.sources.is_bundled(loc) {
            self.unit.symbols[id].flags |= SymbolFlags::BUNDLED;
        } else {
            self.push_declared(ItemKind::Definition(id), loc, None);
        }
        self.symbol(id, loc)
    }
}
