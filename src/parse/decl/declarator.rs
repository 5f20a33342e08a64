//! Declarators (C11 6.7.6).
//!
//! The derivations are collected from the name outwards, then applied to the specifiers' type in
//! the opposite order. Each parameter list is parsed in a frame of its own, which becomes the
//! function's if a body follows.

use super::specifiers::Specifiers;
use crate::ctypes::{ArrayLength, Qualifiers, Signature, Type, TypeId, TypeKind};
use crate::ir::{ConstantId, LocalId, Passing, StmtKind};
use crate::name;
use crate::parse::attributes::Attributes;
use crate::parse::frame::{Frame, statement};
use crate::parse::keywords::{Keyword, Storage};
use crate::parse::scope::{Binding, Meaning, Namespace};
use crate::parse::{Parsed, Parser};
use crate::preprocess::{Punct, Token, TokenKind};
use crate::project::Standard;
use crate::source::Loc;

/// Of pointers, arrays and functions inside one another, typedefs included.
pub(super) const MAX_TYPE_DEPTH: u32 = 1000;
const MAX_TYPE_PARTS: u32 = 1_000_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::parse) enum Naming {
    Required,
    Optional,
    Absent,
}

pub(in crate::parse) struct Declarator {
    /// Without a name, the token where one would be.
    pub name: Token,
    pub is_named: bool,
    pub ty: TypeId,
    /// The specifiers' and its own.
    pub attributes: Attributes,
    /// Of the function that it declares.
    pub parameters: Option<Box<Parameters>>,
    /// Those of the pointer that an array parameter becomes.
    array_qualifiers: Qualifiers,
}

#[derive(Default)]
pub(in crate::parse) struct Parameters {
    /// The parameters are its `body.params`.
    pub frame: Frame,
    pub bindings: Vec<Binding>,
    pub passing: Vec<Passing>,
    /// Those of an old-style definition.
    pub identifiers: Vec<Token>,
    variadic: bool,
    prototyped: bool,
}

enum Derivation {
    Pointer(Qualifiers),
    Array(ArrayLength, Option<ConstantId>, Qualifiers),
    Function(Box<Parameters>),
}

impl Parser<'_> {
    pub(in crate::parse) fn declarator(
        &mut self,
        specifiers: &Specifiers,
        naming: Naming,
    ) -> Parsed<Declarator> {
        let mut declarator = Declarator {
            name: self.cursor.token,
            is_named: false,
            ty: specifiers.ty,
            attributes: specifiers.attributes,
            parameters: None,
            array_qualifiers: Qualifiers::empty(),
        };
        let mut derivations = Vec::new();
        self.derivations(naming, &mut declarator, &mut derivations)?;
        let loc = declarator.name.loc;
        if !derivations.is_empty() {
            declarator.attributes.mode = None;
        }
        declarator.ty = self.resized(declarator.ty, &mut declarator.attributes, loc)?;
        for derivation in derivations.into_iter().rev() {
            self.derive(&mut declarator, derivation)?;
            let extent = self.types.extent(declarator.ty);
            if extent.depth > MAX_TYPE_DEPTH || extent.parts > MAX_TYPE_PARTS {
                return self.error(
                    loc,
                    format!("this type has more than {MAX_TYPE_DEPTH} levels or {MAX_TYPE_PARTS} parts"),
                );
            }
        }
        Ok(declarator)
    }

    /// The type that a type name stands for. As in a typedef, `aligned` is part of it.
    pub(in crate::parse) fn named_type(&mut self, declarator: &Declarator) -> TypeId {
        match declarator.attributes.align {
            None => declarator.ty,
            align => self.types.intern(Type { align, ..self.types[declarator.ty].clone() }),
        }
    }

    /// declarator: ("*" qualifier*)* (name | "(" declarator ")")? ("[" ... "]" | "(" ... ")")*
    fn derivations(
        &mut self,
        naming: Naming,
        declarator: &mut Declarator,
        out: &mut Vec<Derivation>,
    ) -> Parsed<()> {
        self.attributes(&mut declarator.attributes)?;
        if self.eat(Punct::Star) {
            let qualifiers = self.qualifiers(&mut declarator.attributes)?;
            self.nested(|parser| parser.derivations(naming, declarator, out))?;
            out.push(Derivation::Pointer(qualifiers));
            return Ok(());
        }
        if naming != Naming::Absent && self.at_identifier() {
            declarator.name = self.advance();
            declarator.is_named = true;
        } else if self.at(Punct::LParen) && (naming == Naming::Required || !self.at_parameter_list()) {
            self.parenthesised(|parser| parser.nested(|parser| parser.derivations(naming, declarator, out)))?;
        } else if naming == Naming::Required {
            return self.expected("a name to declare");
        }
        loop {
            self.attributes(&mut declarator.attributes)?;
            if self.eat(Punct::LBracket) {
                out.push(self.array_derivation()?);
            } else if self.eat(Punct::LParen) {
                out.push(Derivation::Function(self.nested(Self::parameters)?));
            } else {
                return Ok(());
            }
        }
    }

    /// Tells `int (int)` from `int (*)`.
    fn at_parameter_list(&self) -> bool {
        let first = self.past_attributes(self.cursor.position + 1);
        matches!(first.kind, TokenKind::Punct(Punct::RParen | Punct::Ellipsis))
            || self.starts_specifiers(first)
    }

    fn qualifiers(&mut self, attributes: &mut Attributes) -> Parsed<Qualifiers> {
        let mut qualifiers = Qualifiers::empty();
        loop {
            self.attributes(attributes)?;
            let Some(Keyword::Qualifier(qualifier)) = self.keyword() else {
                return Ok(qualifiers);
            };
            qualifiers |= qualifier;
            self.advance();
        }
    }

    fn array_derivation(&mut self) -> Parsed<Derivation> {
        let mut qualifiers = self.qualifiers(&mut Attributes::default())?;
        if self.eat_keyword(Keyword::Storage(Storage::Static)) {
            qualifiers |= self.qualifiers(&mut Attributes::default())?;
        }
        let (length, written) = if self.at(Punct::RBracket) {
            (ArrayLength::Unknown, None)
        } else if self.next_is(Punct::RBracket) && self.eat(Punct::Star) {
            (ArrayLength::Variable(None), None)
        } else {
            self.array_length()?
        };
        self.expect(Punct::RBracket)?;
        Ok(Derivation::Array(length, written, qualifiers))
    }

    fn array_length(&mut self) -> Parsed<(ArrayLength, Option<ConstantId>)> {
        let (mark, loc) = (self.mark(), self.loc());
        let length = self.assignment()?;
        if !self.types.is_integer(self.type_of(length)) {
            return self.error(loc, "the length of an array must be an integer");
        }
        let must_be_fixed = self.scopes.at_file_scope();
        let fixed = if must_be_fixed { self.evaluate_leniently(length) } else { self.evaluate(length) };
        if let Some(value) = fixed.and_then(|value| value.as_int()) {
            let written = self.phrase(length);
            self.discard(mark);
            return match u64::try_from(value) {
                Ok(length) => Ok((ArrayLength::Fixed(length), written)),
                Err(_) => self.error(loc, "the length of an array cannot be negative"),
            };
        }
        if must_be_fixed {
            return self.error(loc, "the length of an array outside a function must be constant");
        }
        let length = self.convert_scalar(length, TypeId::ULONG);
        let local = self.new_local(name!("length"), TypeId::ULONG, loc);
        self.frame.pending.push(statement(StmtKind::Declare(local, Some(length)), loc));
        Ok((ArrayLength::Variable(Some(local)), None))
    }

    fn derive(&mut self, declarator: &mut Declarator, derivation: Derivation) -> Parsed<()> {
        let (inner, loc) = (declarator.ty, declarator.name.loc);
        declarator.parameters = None;
        declarator.ty = match derivation {
            Derivation::Pointer(qualifiers) => {
                let pointer = self.types.pointer_to(inner);
                self.types.qualified(pointer, qualifiers)
            }
            Derivation::Array(length, written_length, qualifiers) => {
                if !self.types.is_complete(inner) {
                    return self.error(
                        loc,
                        format!("an array cannot have elements of type `{}`", self.types.describe(inner)),
                    );
                }
                if let (ArrayLength::Fixed(length), Some(size)) = (length, self.types.size_of(inner))
                    && length.saturating_mul(size) > i64::MAX as u64
                {
                    return self.error(loc, "this array is too large");
                }
                declarator.array_qualifiers = qualifiers;
                self.types.intern(Type {
                    kind: TypeKind::Array(inner, length),
                    qualifiers: Qualifiers::empty(),
                    typedef: None,
                    align: None,
                    written_length,
                })
            }
            Derivation::Function(parameters) => {
                if self.types.is_array(inner) || self.types.signature(inner).is_some() {
                    return self.error(loc, "a function cannot return an array or a function");
                }
                let body = &parameters.frame.body;
                let signature = Signature {
                    result: self.in_signature(inner),
                    params: body.params.iter().map(|&id| self.in_signature(body.locals[id].ty)).collect(),
                    variadic: parameters.variadic,
                    prototyped: parameters.prototyped,
                };
                declarator.parameters = Some(parameters);
                self.types.plain(TypeKind::Function(signature))
            }
        };
        Ok(())
    }

    /// A parameter's or result's type as its function's type has it.
    pub(super) fn in_signature(&mut self, ty: TypeId) -> TypeId {
        let ty = self.types.unqualified(ty);
        self.types.with_variable_lengths(ty, ArrayLength::Variable(None))
    }

    fn parameters(&mut self) -> Parsed<Box<Parameters>> {
        let mut parameters = Box::<Parameters>::default();
        parameters.frame.floor = self.scopes.next_index();
        std::mem::swap(&mut self.frame, &mut parameters.frame);
        let held = self.notes.held.take();
        self.scopes.push();
        let outcome = self.parameter_list(&mut parameters);
        parameters.bindings = self.scopes.current().to_vec();
        self.scopes.pop();
        self.notes.held = held;
        std::mem::swap(&mut self.frame, &mut parameters.frame);
        outcome.and_then(|()| self.expect(Punct::RParen))?;
        Ok(parameters)
    }

    fn parameter_list(&mut self, parameters: &mut Parameters) -> Parsed<()> {
        if self.at(Punct::RParen) {
            parameters.prototyped = self.dialect.standard == Some(Standard::C23);
            return Ok(());
        }
        if self.at_identifier() && !self.at_type_name() && !self.at_unknown_type() {
            loop {
                parameters.identifiers.push(self.identifier()?);
                if !self.eat(Punct::Comma) {
                    return Ok(());
                }
            }
        }
        parameters.prototyped = true;
        let mut forward_locals = 0;
        loop {
            if self.eat(Punct::Ellipsis) {
                parameters.variadic = true;
                return Ok(());
            }
            if !self.at_type_name() && !self.at_attribute() && !self.at_unknown_type() {
                return self.expected("a parameter's type");
            }
            let specifiers = self.specifiers()?;
            let declarator = self.declarator(&specifiers, Naming::Optional)?;
            if self.types.is_void(declarator.ty) {
                if self.at(Punct::RParen) && self.frame.body.params.is_empty() && !declarator.is_named {
                    return Ok(());
                }
                return self.error(declarator.name.loc, "a parameter cannot have the type `void`");
            }
            let local = match self.scopes.own(declarator.name.text, Namespace::Ordinary) {
                Some(Meaning::Local(local, _)) if declarator.is_named && local.index() < forward_locals => {
                    local
                }
                _ => self.declare_parameter(&declarator)?,
            };
            // GNU C declares parameters ahead of the list: `int n; int a[n], int n`.
            if self.eat(Punct::Semicolon) {
                forward_locals = self.frame.body.locals.len();
                self.frame.body.params.clear();
                parameters.passing.clear();
                continue;
            }
            self.frame.body.params.push(local);
            parameters.passing.push(declarator.attributes.passing);
            if !self.eat(Punct::Comma) {
                return Ok(());
            }
        }
    }

    /// Adjusts an array or function to a pointer (C11 6.7.6.3p7).
    pub(super) fn declare_parameter(&mut self, declarator: &Declarator) -> Parsed<LocalId> {
        let mut ty = self.types.decayed(declarator.ty);
        if let TypeKind::Array(_, length) = *self.types.kind(declarator.ty) {
            ty = self.types.qualified(ty, declarator.array_qualifiers);
            if let ArrayLength::Variable(Some(length)) = length {
                self.forget_length(length);
            }
        }
        let name = if declarator.is_named { declarator.name.text } else { name!("unused") };
        let local = self.new_local(name, ty, declarator.name.loc);
        if declarator.is_named {
            self.bind_new(declarator.name, Meaning::Local(local, ty))?;
        }
        Ok(local)
    }

    fn forget_length(&mut self, length: LocalId) {
        let mut pending = std::mem::take(&mut self.frame.pending);
        pending.retain_mut(|stmt| match stmt.kind {
            StmtKind::Declare(local, Some(value)) if local == length => {
                stmt.kind = StmtKind::Expr(value);
                self.has_effects(value)
            }
            _ => true,
        });
        self.frame.pending = pending;
    }

    /// The type of a name that an enclosing frame declares, whose lengths are out of reach.
    pub(in crate::parse) fn type_from_outside(&mut self, ty: TypeId, loc: Loc) -> TypeId {
        if self.types.is_variably_modified(ty) {
            let refusal = self.captured(TypeId::VOID, loc);
            self.frame.hoisted.push(statement(StmtKind::Expr(refusal), loc));
        }
        self.types.with_variable_lengths(ty, ArrayLength::Fixed(1))
    }
}
