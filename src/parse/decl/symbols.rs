//! Functions and static objects: linkage (C11 6.2.2), and the merging of their declarations.

use index_vec::IndexVec;
use rustc_hash::FxHashMap;

use super::declarator::Declarator;
use super::specifiers::Specifiers;
use crate::ctypes::{TypeId, TypeKind};
use crate::ir::*;
use crate::name::Name;
use crate::parse::attributes::AttributeFlags;
use crate::parse::keywords::Storage;
use crate::parse::scope::{Meaning, Namespace};
use crate::parse::{Parsed, Parser};
use crate::preprocess::Token;
use crate::project::Standard;
use crate::source::{Diagnostic, Loc, Notes};

#[derive(Default)]
pub(in crate::parse) struct Linking {
    /// The symbols that have linkage, visible or not.
    pub by_name: FxHashMap<Name, SymbolId>,
    pub history: IndexVec<SymbolId, History>,
    aliases: Vec<(SymbolId, Name, Loc)>,
}

/// What a symbol's declarations have said so far.
#[derive(Clone, Copy, Default)]
pub(in crate::parse) struct History {
    /// Only a call has declared it.
    pub implicit: bool,
    /// For a static pointer to a variable-length array, its type with the lengths of the running call.
    pub type_in_scope: Option<TypeId>,
    gnu_inline: bool,
    /// A file-scope declaration was `extern` or not `inline`.
    external_in_c99: bool,
    /// A declaration was `inline` without `extern`, or the definition not `inline`.
    external_in_gnu89: bool,
    definition_item: Option<usize>,
}

impl Parser<'_> {
    pub(in crate::parse) fn new_symbol(
        &mut self,
        name: Name,
        ty: TypeId,
        loc: Loc,
        linkage: Linkage,
    ) -> SymbolId {
        self.linking.history.push(History::default());
        self.unit.symbols.push(Symbol {
            name,
            link_name: name,
            ty,
            loc,
            linkage,
            definition: Definition::None,
            flags: SymbolFlags::empty(),
            align: None,
            constructor: None,
            destructor: None,
            mapping: None,
        })
    }

    /// `defines` says that a body or an initialiser follows.
    pub(super) fn declare_symbol(
        &mut self,
        specifiers: &Specifiers,
        declarator: &Declarator,
        defines: bool,
    ) -> Parsed<SymbolId> {
        let Declarator { name, ty, .. } = *declarator;
        let is_function = self.types.signature(ty).is_some();
        let is_static = specifiers.storage == Some(Storage::Static) || specifiers.is_constexpr;
        let visible = self.scopes.own(name.text, Namespace::Ordinary);
        let id = match self.frame.function {
            Some(function) if is_static && !is_function => {
                let id = self.first_declaration(name, ty, Linkage::Local(function));
                self.bind_new(name, Meaning::Symbol(id))?;
                id
            }
            Some(_) if is_function && (defines || specifiers.storage == Some(Storage::Auto)) => match visible
            {
                Some(Meaning::Symbol(id)) if self.linking.by_name.get(&name.text) != Some(&id) => {
                    self.redeclare(id, declarator, false, defines)?;
                    id
                }
                _ => {
                    let id = self.first_declaration(name, ty, Linkage::Internal);
                    self.scopes.bind(name.text, Meaning::Symbol(id));
                    id
                }
            },
            _ => {
                let id = self.linked_symbol(declarator, is_static, defines)?;
                if !matches!(visible, Some(Meaning::Symbol(same)) if same == id) {
                    self.bind_new(name, Meaning::Symbol(id))?;
                }
                id
            }
        };
        if defines {
            self.note_definition(id, name);
        }
        self.apply_specifiers(id, specifiers, declarator, defines);
        self.apply_attributes(id, declarator);
        Ok(id)
    }

    fn first_declaration(&mut self, name: Token, ty: TypeId, linkage: Linkage) -> SymbolId {
        let id = self.new_symbol(name.text, ty, name.loc, linkage);
        let bundled = self.is_bundled(name);
        self.unit.symbols[id].flags.set(SymbolFlags::BUNDLED, bundled);
        id
    }

    fn linked_symbol(&mut self, declarator: &Declarator, is_static: bool, defines: bool) -> Parsed<SymbolId> {
        let Declarator { name, ty, .. } = *declarator;
        if let Some(&id) = self.linking.by_name.get(&name.text) {
            let earlier = &self.unit.symbols[id];
            let other_kind = self.types.signature(earlier.ty).is_some() != self.types.signature(ty).is_some();
            let unrelated = other_kind || is_static || (defines && earlier.linkage == Linkage::Internal);
            if !(unrelated && earlier.flags.contains(SymbolFlags::BUNDLED) && !self.is_bundled(name)) {
                self.redeclare(id, declarator, is_static, defines)?;
                return Ok(id);
            }
        }
        let id =
            self.first_declaration(name, ty, if is_static { Linkage::Internal } else { Linkage::External });
        self.linking.by_name.insert(name.text, id);
        Ok(id)
    }

    fn redeclare(
        &mut self,
        id: SymbolId,
        declarator: &Declarator,
        is_static: bool,
        defines: bool,
    ) -> Parsed<()> {
        let Declarator { name, ty, .. } = *declarator;
        let was_implicit = std::mem::take(&mut self.linking.history[id].implicit);
        let earlier = &self.unit.symbols[id];
        let (earlier_ty, earlier_loc) = (earlier.ty, earlier.loc);
        let is_defined = matches!(earlier.definition, Definition::Body(_));
        let replaceable = self.is_inline_only(id) && self.follows_gnu89(id);
        if defines && is_defined && !replaceable {
            return self.clash(name, "is already defined", earlier_loc);
        }
        if is_static && earlier.linkage == Linkage::External && !was_implicit && !replaceable {
            return self.clash(name, "is declared static after a declaration that is not", earlier_loc);
        }
        let is_function = self.types.signature(ty).is_some();
        let merged = if self.types.compatible(earlier_ty, ty) {
            // A definition's parameters, and its spelling, are those that its body uses.
            match self.types.signature(ty) {
                _ if !defines => self.types.composite(earlier_ty, ty),
                Some(signature) if !signature.prototyped && signature.params.is_empty() => ty,
                _ => self.types.composite(ty, earlier_ty),
            }
        } else if is_defined && self.agrees_with_old_definition(earlier_ty, ty) {
            earlier_ty
        } else if !is_defined
            && ((was_implicit && is_function) || self.yields_to_user(Meaning::Symbol(id), name))
        {
            let symbol = &mut self.unit.symbols[id];
            symbol.mapping = None;
            symbol.flags -= SymbolFlags::BUNDLED;
            ty
        } else {
            let complaint = format!(
                "is declared as `{}` after `{}`",
                self.types.describe(ty),
                self.types.describe(earlier_ty)
            );
            return self.clash(name, &complaint, earlier_loc);
        };
        let symbol = &mut self.unit.symbols[id];
        if !is_defined || defines || !is_function {
            symbol.ty = merged;
        }
        if is_static {
            symbol.linkage = Linkage::Internal;
        }
        if was_implicit && !symbol.flags.contains(SymbolFlags::BUNDLED) {
            symbol.loc = name.loc;
        }
        Ok(())
    }

    /// gcc only warns when a prototype follows an old-style definition with other parameters.
    fn agrees_with_old_definition(&self, defined: TypeId, declared: TypeId) -> bool {
        let signatures = self.types.signature(defined).zip(self.types.signature(declared));
        signatures.is_some_and(|(old, new)| {
            !old.prototyped
                && old.params.len() == new.params.len()
                && self.types.compatible(old.result, new.result)
        })
    }

    fn note_definition(&mut self, id: SymbolId, name: Token) {
        let bundled = self.is_bundled(name);
        let symbol = &mut self.unit.symbols[id];
        symbol.loc = name.loc;
        symbol.flags.set(SymbolFlags::BUNDLED, bundled);
        if !bundled {
            symbol.mapping = None;
        }
    }

    pub(super) fn define_tentatively(&mut self, id: SymbolId, name: Token) {
        // `char **environ;` means the library's variable, as with a common symbol.
        if self.unit.symbols[id].mapping.is_none() {
            self.note_definition(id, name);
            self.unit.symbols[id].definition = Definition::Tentative;
        }
    }

    fn apply_specifiers(
        &mut self,
        id: SymbolId,
        specifiers: &Specifiers,
        declarator: &Declarator,
        defines: bool,
    ) {
        let flags = &mut self.unit.symbols[id].flags;
        if specifiers.is_thread_local {
            *flags |= SymbolFlags::THREAD_LOCAL;
        }
        if specifiers.is_inline {
            *flags |= SymbolFlags::INLINE;
        }
        let history = &mut self.linking.history[id];
        let is_extern = specifiers.storage == Some(Storage::Extern);
        history.gnu_inline |= declarator.attributes.flags.contains(AttributeFlags::GNU_INLINE);
        history.external_in_c99 |= self.scopes.at_file_scope() && (is_extern || !specifiers.is_inline);
        history.external_in_gnu89 |= if specifiers.is_inline { !is_extern } else { defines };
    }

    fn apply_attributes(&mut self, id: SymbolId, declarator: &Declarator) {
        let attributes = &declarator.attributes;
        let symbol = &mut self.unit.symbols[id];
        for (attribute, flag) in [
            (AttributeFlags::WEAK, SymbolFlags::WEAK),
            (AttributeFlags::NO_RETURN, SymbolFlags::NO_RETURN),
            (AttributeFlags::ALWAYS_INLINE, SymbolFlags::ALWAYS_INLINE),
            (AttributeFlags::OUT_OF_LINE, SymbolFlags::OUT_OF_LINE),
            (AttributeFlags::COMMON, SymbolFlags::COMMON),
        ] {
            if attributes.flags.contains(attribute) {
                symbol.flags |= flag;
            }
        }
        symbol.align = symbol.align.max(attributes.align);
        symbol.link_name = attributes.link_name.unwrap_or(symbol.link_name);
        symbol.constructor = attributes.constructor.or(symbol.constructor);
        symbol.destructor = attributes.destructor.or(symbol.destructor);
        match attributes.alias {
            Some(target) if attributes.defines_alias() => {
                self.linking.aliases.push((id, target, declarator.name.loc))
            }
            Some(target) => (symbol.link_name, symbol.linkage) = (target, Linkage::External),
            None => {}
        }
        if attributes.go_name.is_some() || attributes.role.is_some() || attributes.unavailable.is_some() {
            let mut params = declarator.parameters.as_ref().map_or(Vec::new(), |list| list.passing.clone());
            params.resize(
                self.types.signature(symbol.ty).map_or(0, |signature| signature.params.len()),
                Passing::default(),
            );
            symbol.mapping = Some(Box::new(Mapping {
                go_name: attributes.go_name,
                prints: attributes.flags.contains(AttributeFlags::GO_PRINTS),
                borrows: attributes.flags.contains(AttributeFlags::GO_BORROWS),
                role: attributes.role,
                unavailable: attributes.unavailable,
                go_test: attributes.go_test,
                go_errno: attributes.go_errno,
                result: attributes.passing,
                params,
            }));
        }
    }

    /// Adds an item. Of a symbol's definitions, only the last counts as one.
    pub(in crate::parse) fn push_declared(&mut self, mut kind: ItemKind, loc: Loc, notes: Notes) {
        if let ItemKind::Definition(id) = kind {
            let symbol = &self.unit.symbols[id];
            if symbol.mapping.is_some() && matches!(symbol.definition, Definition::None) {
                kind = ItemKind::Declaration(id);
            } else if let Some(earlier) =
                self.linking.history[id].definition_item.replace(self.unit.items.len())
            {
                self.unit.items[earlier].kind = ItemKind::Declaration(id);
            }
        }
        self.push_item(kind, loc, notes);
    }

    fn follows_gnu89(&self, id: SymbolId) -> bool {
        self.linking.history[id].gnu_inline || self.dialect.standard == Some(Standard::C89)
    }

    fn is_inline_only(&self, id: SymbolId) -> bool {
        let (symbol, history) = (&self.unit.symbols[id], &self.linking.history[id]);
        let external =
            if self.follows_gnu89(id) { history.external_in_gnu89 } else { history.external_in_c99 };
        symbol.flags.contains(SymbolFlags::INLINE)
            && symbol.linkage == Linkage::External
            && matches!(symbol.definition, Definition::Body(_))
            && !external
    }

    /// What only the end of the unit decides.
    pub(in crate::parse) fn finish_symbols(&mut self) {
        self.apply_symbol_pragmas();
        self.resolve_aliases();
        for id in self.unit.symbols.indices() {
            let inline_only = self.is_inline_only(id);
            let symbol = &mut self.unit.symbols[id];
            symbol.flags.set(SymbolFlags::INLINE_ONLY, inline_only);
            if !matches!(symbol.definition, Definition::Tentative) || self.types.is_complete(symbol.ty) {
                continue;
            }
            if let TypeKind::Array(element, _) = *self.types.kind(symbol.ty) {
                symbol.ty = self.types.array_of(element, 1);
            } else if self.errors.is_empty() {
                let Symbol { name, ty, loc, .. } = *symbol;
                _ = self.require_complete(name, ty, loc);
            }
        }
    }

    fn apply_symbol_pragmas(&mut self) {
        for (name, link_name) in std::mem::take(&mut self.pragmas.renamed) {
            if let Some(&id) = self.linking.by_name.get(&name) {
                self.unit.symbols[id].link_name = link_name;
            }
        }
        for (name, target, loc) in std::mem::take(&mut self.pragmas.weak) {
            let target_id = target.and_then(|target| self.linking.by_name.get(&target).copied());
            let id = match (self.linking.by_name.get(&name), target_id) {
                (Some(&id), _) => id,
                (None, Some(target)) => {
                    self.new_symbol(name, self.unit.symbols[target].ty, loc, Linkage::External)
                }
                (None, None) => continue,
            };
            self.unit.symbols[id].flags |= SymbolFlags::WEAK;
            if let Some(target) = target {
                self.linking.aliases.push((id, target, loc));
                self.push_declared(ItemKind::Definition(id), loc, None);
            }
        }
    }

    /// Leads each alias straight to a definition.
    fn resolve_aliases(&mut self) {
        if self.linking.aliases.is_empty() {
            return;
        }
        let aliases = std::mem::take(&mut self.linking.aliases);
        let symbols = &self.unit.symbols;
        let defined: FxHashMap<Name, SymbolId> = symbols
            .iter_enumerated()
            .filter(|(_, symbol)| {
                !matches!(symbol.definition, Definition::None) && !matches!(symbol.linkage, Linkage::Local(_))
            })
            .map(|(id, symbol)| (symbol.link_name, id))
            .collect();
        let targets: FxHashMap<Name, Name> =
            aliases.iter().map(|&(id, target, _)| (symbols[id].link_name, target)).collect();
        for &(id, target, loc) in &aliases {
            let chain = std::iter::successors(Some(target), |name| targets.get(name).copied());
            match chain.take(aliases.len()).find_map(|name| defined.get(&name)) {
                Some(&target) => self.unit.symbols[id].definition = Definition::Alias(target),
                None => {
                    _ = self.report(Diagnostic::error(
                        loc,
                        format!("the alias's target `{target}` is not defined in this file"),
                    ))
                }
            }
        }
    }
}
