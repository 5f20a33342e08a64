//! Declarations (C11 6.7): specifiers, then declarators that each declare one name.

mod declarator;
mod enums;
mod function;
mod initializer;
mod records;
mod specifiers;
mod symbols;

pub(super) use declarator::Naming;
pub(super) use records::TaggedTypes;
pub(super) use symbols::Linking;

use declarator::Declarator;
use specifiers::Specifiers;

use super::attributes::AttributeFlags;
use super::frame::statement;
use super::keywords::{Keyword, Storage};
use super::notes::{append_notes, has_comment};
use super::scope::{Meaning, Namespace};
use super::{Parsed, Parser};
use crate::ctypes::{ArrayLength, Qualifiers, Type, TypeId, TypeKind, Typedef};
use crate::ir::*;
use crate::name::Name;
use crate::preprocess::{Punct, Token, TokenKind};
use crate::source::{Diagnostic, Loc};

/// What a declarator made, which is where its comments go.
enum Product {
    Nothing,
    Item(ItemKind),
    Stmt(StmtKind),
}

impl Product {
    fn of_symbol(id: SymbolId, defines: bool) -> Product {
        Product::Item(if defines { ItemKind::Definition(id) } else { ItemKind::Declaration(id) })
    }
}

impl Parser<'_> {
    pub(super) fn predeclare_types(&mut self) {
        let va_list = self.types.plain(TypeKind::VaList);
        let null_pointer = self.types.plain(TypeKind::NullPointer);
        for (name, ty) in [
            ("__builtin_va_list", va_list),
            ("nullptr_t", null_pointer),
            ("__int128_t", TypeId::INT128),
            ("__uint128_t", TypeId::UINT128),
        ] {
            self.scopes.bind(Name::new(name), Meaning::Typedef(ty));
        }
    }

    pub(super) fn external_declaration(&mut self) -> Parsed<()> {
        self.notes.held = self.open_item_notes();
        while self.eat_keyword(Keyword::Extension) {}
        if self.eat_keyword(Keyword::Asm) {
            let loc = self.loc();
            if !self.text_argument()?.bytes().trim_ascii().is_empty() {
                self.unit.assembly.get_or_insert(loc);
            }
            self.expect(Punct::Semicolon)?;
        } else if !self.eat(Punct::Semicolon) {
            self.needed_declaration()?;
        }
        let mut left_over = self.notes.held.take();
        self.close_notes(&mut left_over);
        self.push_notes_item(left_over);
        Ok(())
    }

    /// declaration: specifiers (declarator ("=" initializer)?),* ";" | function-definition
    ///
    /// Takes its notes from `notes.held`, and leaves them there if it makes nothing.
    pub(super) fn declaration(&mut self, out: &mut Vec<Stmt>) -> Parsed<()> {
        while self.eat_keyword(Keyword::Extension) {}
        if self.keyword() == Some(Keyword::StaticAssert) {
            return self.static_assertion();
        }
        let (mark, first_item) = (self.mark(), self.unit.items.len());
        let specifiers = self.specifiers()?;
        if self.eat(Punct::Semicolon) {
            self.close_type_definition(first_item);
            return Ok(());
        }
        let mut is_first = true;
        loop {
            let mut notes = self.notes.held.take();
            let mut declarator = self.declarator(&specifiers, Naming::Required)?;
            if is_first && self.at_function_body(&declarator) {
                return self.function_definition(&specifiers, declarator, notes);
            }
            let product = self.init_declarator(&specifiers, &mut declarator)?;
            if self.types.is_variably_modified(declarator.ty) {
                self.bar_jumps();
            }
            let is_last = !self.eat(Punct::Comma);
            if is_last {
                self.expect(Punct::Semicolon)?;
            }
            self.close_notes(&mut notes);
            if is_last && self.scopes.at_file_scope() && !self.is_bundled(declarator.name) {
                self.take_comment_below(&mut notes, false);
            }
            let (start, loc) = (out.len(), declarator.name.loc);
            out.extend(self.frame.pending.drain(mark.pending..));
            match product {
                Product::Item(kind) if !self.is_bundled(declarator.name) => {
                    self.push_declared(kind, loc, notes.take())
                }
                Product::Stmt(kind) => out.push(statement(kind, loc)),
                _ => {}
            }
            match out.get_mut(start) {
                Some(first) => first.notes = notes,
                None => self.notes.held = notes,
            }
            if is_last {
                return Ok(());
            }
            let above_next = self.final_notes();
            append_notes(&mut self.notes.held, above_next);
            is_first = false;
        }
    }

    /// Gives the comment behind `struct s {...};` to the type.
    fn close_type_definition(&mut self, first_item: usize) {
        let mut notes = self.notes.held.take();
        self.close_notes(&mut notes);
        match self.unit.items[first_item..].last_mut() {
            Some(item) if has_comment(&notes) => append_notes(&mut item.notes, notes),
            _ => self.notes.held = notes,
        }
    }

    /// static-assertion: "_Static_assert" "(" constant ("," string)? ")" ";"
    fn static_assertion(&mut self) -> Parsed<()> {
        let loc = self.advance().loc;
        self.expect(Punct::LParen)?;
        let holds = self.integer_constant()? != 0;
        let mut message = String::from("static assertion failed");
        if self.eat(Punct::Comma) {
            message = format!("{message}: {}", String::from_utf8_lossy(&self.string_bytes()?));
        }
        self.expect(Punct::RParen)?;
        if !holds {
            self.report(Diagnostic::error(loc, message));
        }
        self.expect(Punct::Semicolon)
    }

    fn init_declarator(&mut self, specifiers: &Specifiers, declarator: &mut Declarator) -> Parsed<Product> {
        if self.eat_keyword(Keyword::Asm) {
            declarator.attributes.link_name = Some(self.text_argument()?);
            self.attributes(&mut declarator.attributes)?;
        }
        if specifiers.storage == Some(Storage::Typedef) {
            return self.declare_typedef(declarator);
        }
        if self.types.signature(declarator.ty).is_some() {
            let id = self.declare_symbol(specifiers, declarator, false)?;
            return Ok(Product::of_symbol(id, declarator.attributes.defines_alias()));
        }
        if specifiers.is_constexpr {
            declarator.ty = self.types.qualified(declarator.ty, Qualifiers::CONST);
        }
        let mut inferred = None;
        if specifiers.infers_type && self.eat(Punct::Eq) {
            let value = self.assignment()?;
            let value = self.value_of(value);
            let ty = self.types.unqualified(self.type_of(value));
            declarator.ty = self.types.qualified(ty, self.types[declarator.ty].qualifiers);
            inferred = Some(value);
        }
        let is_static = matches!(specifiers.storage, Some(Storage::Static | Storage::Extern));
        if specifiers.is_constexpr && self.types.is_real(declarator.ty) {
            self.declare_constexpr(declarator, inferred)
        } else if is_static || self.scopes.at_file_scope() {
            self.declare_static_object(specifiers, declarator, inferred)
        } else {
            self.declare_local(declarator, inferred)
        }
    }

    /// Binds a name that its scope may declare only once.
    fn bind_new(&mut self, name: Token, meaning: Meaning) -> Parsed<()> {
        if let Some(earlier) = self.scopes.own(name.text, Namespace::Ordinary)
            && !self.yields_to_user(earlier, name)
        {
            return self.clash(name, "is already declared in this scope", self.loc_of_meaning(earlier));
        }
        self.scopes.bind(name.text, meaning);
        Ok(())
    }

    /// The bundled headers may declare more than the system's do, so the user's own use of such a
    /// name is no error.
    fn yields_to_user(&self, earlier: Meaning, name: Token) -> bool {
        let is_bundled = |loc| loc == Loc::NONE || self.sources.is_bundled(loc);
        is_bundled(self.loc_of_meaning(earlier)) != self.is_bundled(name)
    }

    fn loc_of_meaning(&self, meaning: Meaning) -> Loc {
        match meaning {
            Meaning::Local(id, _) => self.frame.body.locals[id].loc,
            Meaning::Symbol(id) => self.unit.symbols[id].loc,
            Meaning::Typedef(ty) => {
                self.types[ty].typedef.map_or(Loc::NONE, |id| self.types.typedefs[id].loc)
            }
            Meaning::Enumerator(id, index) => self.types.enums[id].enumerators[index as usize].loc,
            Meaning::Constexpr(id) => self.unit.constants[id].loc,
            Meaning::Record(id) => self.types.records[id].loc,
            Meaning::Enum(id) => self.types.enums[id].loc,
            Meaning::Label(_) | Meaning::Barrier(_) => Loc::NONE,
        }
    }

    pub(super) fn clash<T>(&mut self, name: Token, complaint: &str, earlier: Loc) -> Parsed<T> {
        let error = Diagnostic::error(name.loc, format!("`{}` {complaint}", name.text));
        Err(self.report(if earlier == Loc::NONE {
            error
        } else {
            error.note(earlier, "the earlier one is here")
        }))
    }

    fn declare_typedef(&mut self, declarator: &Declarator) -> Parsed<Product> {
        let Declarator { name, ty, attributes, .. } = *declarator;
        if let Some(Meaning::Typedef(earlier)) = self.scopes.own(name.text, Namespace::Ordinary)
            && self.types.compatible(earlier, ty)
        {
            return Ok(Product::Nothing);
        }
        if attributes.flags.contains(AttributeFlags::TRANSPARENT_UNION) {
            self.tagged.transparent.extend(self.types.record_id(ty));
        }
        let bundled = self.is_bundled(name);
        let id = self.types.typedefs.push(Typedef { name: name.text, ty, loc: name.loc, bundled });
        let written = self.types[ty].clone();
        let align = attributes.align.or(written.align);
        let spelled = self.types.intern(Type { typedef: Some(id), align, ..written });
        self.bind_new(name, Meaning::Typedef(spelled))?;
        Ok(Product::Item(ItemKind::Typedef(id)))
    }

    fn declare_constexpr(&mut self, declarator: &Declarator, inferred: Option<ExprId>) -> Parsed<Product> {
        let Some(value) = self.initial_value(declarator.ty, inferred)? else {
            return self.expected("`=`");
        };
        let Some(constant) = self.evaluate_leniently(value) else {
            return self.error(self.loc_of(value), "the value of a `constexpr` must be constant");
        };
        let ty = self.types.unqualified(declarator.ty);
        let Token { text, loc, .. } = declarator.name;
        let value = match self.evaluate(value) {
            Some(_) => value,
            None => self.constant(constant, ty, loc),
        };
        let id = self.new_constant(text, loc, ConstantKind::Constexpr, value);
        self.bind_new(declarator.name, Meaning::Constexpr(id))?;
        Ok(Product::Item(ItemKind::Constant(id)))
    }

    /// The initialiser, unless it was read to infer the type.
    fn initial_value(&mut self, ty: TypeId, inferred: Option<ExprId>) -> Parsed<Option<ExprId>> {
        if inferred.is_some() || !self.eat(Punct::Eq) {
            return Ok(inferred);
        }
        self.initializer(ty).map(Some)
    }

    /// An array of unknown length takes it from its initialiser (C11 6.7.9p22).
    pub(super) fn completed_by(&self, ty: TypeId, value: ExprId) -> TypeId {
        match self.types.kind(ty) {
            TypeKind::Array(_, ArrayLength::Unknown) => self.type_of(value),
            _ => ty,
        }
    }

    fn require_complete(&mut self, name: Name, ty: TypeId, loc: Loc) -> Parsed<()> {
        if self.types.is_complete(ty) {
            return Ok(());
        }
        self.error(loc, format!("`{name}` has the incomplete type `{}`", self.types.describe(ty)))
    }

    fn declare_local(&mut self, declarator: &Declarator, inferred: Option<ExprId>) -> Parsed<Product> {
        let Declarator { name, mut ty, attributes, .. } = *declarator;
        let local = self.new_local(name.text, ty, name.loc);
        self.bind_new(name, Meaning::Local(local, ty))?;
        self.frame.initialising.push(local);
        let value = self.initial_value(ty, inferred)?;
        self.frame.initialising.pop();
        if let Some(value) = value {
            if !self.types.is_complete(ty) {
                ty = self.completed_by(ty, value);
                self.scopes.bind(name.text, Meaning::Local(local, ty));
            }
            if self.types.qualifiers(ty) - Qualifiers::RESTRICT == Qualifiers::CONST {
                self.frame.known.insert(local, value);
            }
        }
        self.require_complete(name.text, ty, name.loc)?;
        let declared = &mut self.frame.body.locals[local];
        (declared.ty, declared.align) = (ty, attributes.align);
        if let Some(function) = attributes.cleanup {
            self.frame.cleanups.push(local, function);
        }
        Ok(Product::Stmt(StmtKind::Declare(local, value)))
    }

    fn declare_static_object(
        &mut self,
        specifiers: &Specifiers,
        declarator: &mut Declarator,
        inferred: Option<ExprId>,
    ) -> Parsed<Product> {
        let name = declarator.name;
        let has_value = inferred.is_some() || self.at(Punct::Eq);
        let is_extern = specifiers.storage == Some(Storage::Extern);
        let type_in_scope = Some(declarator.ty).filter(|&ty| self.types.is_variably_modified(ty));
        if type_in_scope.is_some() {
            if self.types.is_variable_length(declarator.ty) {
                return self.error(name.loc, format!("the size of `{}` must be constant", name.text));
            }
            if is_extern {
                return self
                    .error(name.loc, format!("the type of `{}` must have constant lengths", name.text));
            }
            declarator.ty = self.types.with_variable_lengths(declarator.ty, ArrayLength::Variable(None));
        }
        if is_extern && has_value && !self.scopes.at_file_scope() {
            return self.error(name.loc, "an `extern` variable in a block cannot have an initialiser");
        }
        let id = self.declare_symbol(specifiers, declarator, has_value)?;
        let (mark, ty) = (self.mark(), self.unit.symbols[id].ty);
        let mut defines = has_value || declarator.attributes.defines_alias();
        if let Some(value) = self.initial_value(ty, inferred)? {
            let body = self.static_value(value)?;
            let ty = self.completed_by(ty, value);
            let symbol = &mut self.unit.symbols[id];
            (symbol.ty, symbol.definition) = (ty, Definition::Body(body));
            self.discard(mark);
        } else if !is_extern && !defines && matches!(self.unit.symbols[id].definition, Definition::None) {
            self.define_tentatively(id, name);
            defines = true;
        }
        // An initialiser may have given an array of such pointers its length.
        self.linking.history[id].type_in_scope = type_in_scope.map(|ty| {
            match (self.types.element(ty), self.types.kind(self.unit.symbols[id].ty)) {
                (Some(element), &TypeKind::Array(_, length)) => {
                    self.types.plain(TypeKind::Array(element, length))
                }
                _ => ty,
            }
        });
        if !is_extern && !self.scopes.at_file_scope() {
            self.require_complete(name.text, self.unit.symbols[id].ty, name.loc)?;
        }
        Ok(Product::of_symbol(id, defines))
    }

    /// Whether a declaration starts here, as opposed to a statement.
    pub(super) fn at_declaration(&self) -> bool {
        if self.cursor.token.kind != TokenKind::Identifier && !self.at_attribute() {
            return false;
        }
        let first = self.past_attributes(self.cursor.position);
        self.starts_specifiers(first)
            || self.keyword_of(first) == Some(Keyword::StaticAssert)
            || self.at_unknown_type()
    }
}
