//! Function definitions (C11 6.9.1), with a prototype or in the old style.

use super::declarator::{Declarator, Naming, Parameters};
use super::specifiers::Specifiers;
use crate::ctypes::{Signature, TypeId, TypeKind};
use crate::ir::*;
use crate::name::Name;
use crate::parse::frame::statement;
use crate::parse::scope::{Meaning, Namespace};
use crate::parse::{Parsed, Parser};
use crate::preprocess::Punct;
use crate::source::Notes;

impl Parser<'_> {
    pub(super) fn at_function_body(&self, declarator: &Declarator) -> bool {
        declarator.parameters.as_ref().is_some_and(|list| {
            self.at(Punct::LBrace) || (!list.identifiers.is_empty() && self.at_type_name())
        })
    }

    pub(super) fn function_definition(
        &mut self,
        specifiers: &Specifiers,
        mut declarator: Declarator,
        mut notes: Notes,
    ) -> Parsed<()> {
        let mut parameters = declarator.parameters.take().unwrap_or_default();
        if self.types.signature(declarator.ty).is_some_and(|signature| !signature.prototyped) {
            self.in_frame_of(&mut parameters, |parser, list| {
                parser.old_style_parameters(&mut declarator, list)
            })?;
        }
        let name = declarator.name;
        let id = self.declare_symbol(specifiers, &declarator, true)?;
        parameters.frame.function = Some(id);
        self.in_frame_of(&mut parameters, |parser, _| parser.function_body(id, &mut notes))?;
        self.unit.symbols[id].definition = Definition::Body(Box::new(parameters.frame.body));
        if self.is_bundled(name) {
            self.notes.held = notes;
        } else {
            self.push_declared(ItemKind::Definition(id), name.loc, notes);
        }
        Ok(())
    }

    /// Reopens the scope and frame of a parameter list.
    fn in_frame_of(
        &mut self,
        parameters: &mut Parameters,
        production: impl FnOnce(&mut Self, &Parameters) -> Parsed<()>,
    ) -> Parsed<()> {
        parameters.frame.floor = self.scopes.next_index();
        self.scopes.push();
        for binding in &parameters.bindings {
            self.scopes.bind(binding.name, binding.meaning);
        }
        std::mem::swap(&mut self.frame, &mut parameters.frame);
        let outcome = production(self, parameters);
        std::mem::swap(&mut self.frame, &mut parameters.frame);
        parameters.bindings = self
            .scopes
            .current()
            .iter()
            .take_while(|_| parameters.frame.function.is_none())
            .copied()
            .collect();
        self.scopes.pop();
        outcome
    }

    fn function_body(&mut self, id: SymbolId, notes: &mut Notes) -> Parsed<()> {
        let (result, loc) = (self.result_type(), self.unit.symbols[id].loc);
        self.require_complete_result(result, loc)?;
        for index in 0..self.frame.body.params.len() {
            let Local { name, ty, loc, .. } = self.frame.body.locals[self.frame.body.params[index]];
            self.require_complete(name, ty, loc)?;
        }
        let mut stmts = std::mem::take(&mut self.frame.pending);
        self.block_contents(&mut stmts, notes)?;
        self.finish_jumps();
        stmts.splice(0..0, self.frame.hoisted.drain(..));
        self.frame.body.stmts = stmts;
        Ok(())
    }

    pub(in crate::parse) fn result_type(&self) -> TypeId {
        let signature = self.frame.function.and_then(|id| self.types.signature(self.unit.symbols[id].ty));
        signature.map_or(TypeId::VOID, |signature| signature.result)
    }

    /// Reads the declarations before the body, and gives the declarator its full type.
    fn old_style_parameters(&mut self, declarator: &mut Declarator, list: &Parameters) -> Parsed<()> {
        while !self.at(Punct::LBrace) {
            self.old_style_declaration(list)?;
        }
        let prototype = match self.linking.by_name.get(&declarator.name.text) {
            Some(&id) if !self.linking.history[id].implicit => self.types.signature(self.unit.symbols[id].ty),
            _ => None,
        };
        let prototype = prototype
            .filter(|earlier| earlier.prototyped && earlier.params.len() == list.identifiers.len())
            .cloned();
        let mut conversions = Vec::new();
        let mut params = Vec::new();
        for (index, &name) in list.identifiers.iter().enumerate() {
            let (mut local, ty) = match self.scopes.own(name.text, Namespace::Ordinary) {
                Some(Meaning::Local(local, ty)) => (local, ty),
                _ => {
                    let local = self.new_local(name.text, TypeId::INT, name.loc);
                    self.bind_new(name, Meaning::Local(local, TypeId::INT))?;
                    (local, TypeId::INT)
                }
            };
            // gcc lets a prototype have the declared type in place of the promoted one.
            let declared = self.in_signature(ty);
            let matches_prototype = prototype
                .as_ref()
                .is_some_and(|earlier| self.types.compatible(earlier.params[index], declared));
            let promoted = self.types.promoted_argument(declared);
            let passed = if matches_prototype || self.types.compatible(promoted, declared) {
                declared
            } else {
                promoted
            };
            if passed != declared {
                let argument = self.new_local(Name::new(&format!("{}_arg", name.text)), passed, name.loc);
                let value = self.node(ExprKind::Local(argument), passed, name.loc);
                let value = self.convert_scalar(value, declared);
                conversions.push(statement(StmtKind::Declare(local, Some(value)), name.loc));
                local = argument;
            }
            self.frame.body.params.push(local);
            params.push(passed);
        }
        self.frame.pending.splice(0..0, conversions);
        declarator.ty = self.types.plain(TypeKind::Function(Signature {
            result: self.types.signature(declarator.ty).map_or(TypeId::INT, |signature| signature.result),
            params: params.into(),
            variadic: prototype.as_ref().is_some_and(|earlier| earlier.variadic),
            prototyped: prototype.is_some(),
        }));
        let earlier = self.linking.by_name.get(&declarator.name.text).map(|&id| &self.unit.symbols[id]);
        if let Some(earlier) = earlier
            && list.identifiers.is_empty()
            && !earlier.flags.contains(SymbolFlags::BUNDLED)
            && self.types.signature(earlier.ty).is_some_and(|signature| !signature.params.is_empty())
        {
            return self.clash(
                declarator.name,
                "is defined without the parameters of its prototype",
                earlier.loc,
            );
        }
        Ok(())
    }

    fn old_style_declaration(&mut self, list: &Parameters) -> Parsed<()> {
        if !self.at_type_name() {
            return self.expected("`{`");
        }
        let specifiers = self.specifiers()?;
        while !self.eat(Punct::Semicolon) {
            let parameter = self.declarator(&specifiers, Naming::Required)?;
            let name = parameter.name;
            if !list.identifiers.iter().any(|listed| listed.text == name.text) {
                return self.error(name.loc, format!("`{}` is not a parameter", name.text));
            }
            self.declare_parameter(&parameter)?;
            if !self.eat(Punct::Comma) {
                return self.expect(Punct::Semicolon);
            }
        }
        Ok(())
    }
}
