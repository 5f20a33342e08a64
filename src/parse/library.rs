//! Calls of functions that nothing has declared.
//!
//! As gcc does for its builtins, a function of the C library gets its real type, which is copied
//! from the unit that declares the whole library. Any other is `int name()` (C89 3.3.2.2).

use rustc_hash::{FxHashMap, FxHashSet};

use super::cursor::bracket_step;
use super::keywords::Keyword;
use super::{Library, Parsed, Parser};
use crate::ctypes::{EnumId, Record, RecordId, Signature, Type, TypeId, TypeKind, Typedef, TypedefId, Types};
use crate::ir::{Definition, ExprId, ExprKind, Linkage, Symbol, SymbolFlags, SymbolId, Unit};
use crate::name::Name;
use crate::preprocess::{Punct, Token, TokenKind};
use crate::source::{Diagnostic, Loc};

pub(super) struct Imports<'a> {
    library: Library<'a>,
    /// The library's functions, once it has been asked for.
    functions: Option<FxHashMap<Name, SymbolId>>,
    /// Those that stand beside a user's symbol of the same name.
    hidden: FxHashMap<Name, SymbolId>,
    types: FxHashMap<TypeId, TypeId>,
    defined_in_unit: Option<FxHashSet<Name>>,
}

impl<'a> Imports<'a> {
    pub fn new(library: Library<'a>) -> Imports<'a> {
        Imports {
            library,
            functions: None,
            hidden: FxHashMap::default(),
            types: FxHashMap::default(),
            defined_in_unit: None,
        }
    }

    fn find(&mut self, name: Name) -> Option<(&'a Types, &'a Symbol)> {
        let unit: &Unit = (self.library)()?;
        let functions = self.functions.get_or_insert_with(|| {
            let is_function = |symbol: &Symbol| {
                symbol.linkage == Linkage::External && unit.types.signature(symbol.ty).is_some()
            };
            unit.symbols
                .iter_enumerated()
                .filter(|(_, symbol)| is_function(symbol))
                .map(|(id, symbol)| (symbol.name, id))
                .collect()
        });
        Some((&unit.types, &unit.symbols[*functions.get(&name)?]))
    }
}

impl Parser<'_> {
    pub(super) fn call_undeclared(&mut self, name: Token, arguments: Vec<ExprId>) -> Parsed<ExprId> {
        if let Some(callee) = self.library_builtin(name) {
            return self.call_folding(callee, arguments, name.loc);
        }
        if name.text.as_str().starts_with("__builtin_") {
            let (message, help) = (
                format!("`{}` is not supported", name.text),
                "use the program's portable C version, often chosen by a macro",
            );
            if self.frame.function.is_none() {
                return Err(self.report(Diagnostic::error(name.loc, message).help(help)));
            }
            return Ok(self.unsupported(TypeId::INT, name.loc, &message, help));
        }
        let callee = match self.linking.by_name.get(&name.text) {
            Some(&id) => self.symbol(id, name.loc),
            None => self.declare_implicitly(name, &arguments),
        };
        self.call(callee, arguments, name.loc)
    }

    fn declare_implicitly(&mut self, name: Token, arguments: &[ExprId]) -> ExprId {
        if !self.is_defined_in_unit(name.text)
            && let Some((types, symbol)) = self.imports.find(name.text)
        {
            let ty = self.import_type(types, symbol.ty);
            if self.accepts(ty, arguments) {
                return self.import_function(symbol, ty, name.loc);
            }
        }
        let signature =
            Signature { result: TypeId::INT, params: Box::new([]), variadic: false, prototyped: false };
        let ty = self.types.plain(TypeKind::Function(signature));
        let id = self.new_symbol(name.text, ty, name.loc, Linkage::External);
        self.linking.by_name.insert(name.text, id);
        self.linking.history[id].implicit = true;
        self.symbol(id, name.loc)
    }

    /// Arguments that do not fit show that the program means a function of its own.
    fn accepts(&self, function: TypeId, arguments: &[ExprId]) -> bool {
        self.types.signature(function).is_some_and(|Signature { params, variadic, .. }| {
            let count_fits = arguments.len() == params.len() || (*variadic && arguments.len() > params.len());
            count_fits
                && arguments
                    .iter()
                    .zip(params)
                    .all(|(&argument, &param)| self.converts(self.type_of(argument), param))
        })
    }

    /// Looks ahead for a name at file scope with parentheses and then a body or old-style parameters.
    fn is_defined_in_unit(&mut self, name: Name) -> bool {
        if self.imports.defined_in_unit.is_none() {
            let (mut defined, mut depth, mut candidate) = (FxHashSet::default(), 0, None);
            for pair in self.input.tokens.windows(2) {
                depth += bracket_step(&pair[0]);
                let starts_definition = || match pair[1].kind {
                    TokenKind::Identifier => {
                        !matches!(self.keyword_of(pair[1]), Some(Keyword::Attribute | Keyword::Asm))
                    }
                    kind => kind == TokenKind::Punct(Punct::LBrace),
                };
                match pair[0].kind {
                    TokenKind::Identifier if depth == 0 => candidate = Some(pair[0].text),
                    TokenKind::Punct(Punct::RParen) if depth == 0 && starts_definition() => {
                        defined.extend(candidate)
                    }
                    _ => {}
                }
            }
            self.imports.defined_in_unit = Some(defined);
        }
        self.imports.defined_in_unit.as_ref().is_some_and(|defined| defined.contains(&name))
    }

    /// `__builtin_x` is the library's function of that name, or else its `x`.
    pub(super) fn library_builtin(&mut self, name: Token) -> Option<ExprId> {
        let plain = name.text.as_str().strip_prefix("__builtin_")?;
        self.library_function(Name::new(plain), name.loc)
            .or_else(|| self.library_function(name.text, name.loc))
    }

    pub(super) fn library_function(&mut self, name: Name, loc: Loc) -> Option<ExprId> {
        if let Some(&id) = self.linking.by_name.get(&name)
            && self.unit.symbols[id].flags.contains(SymbolFlags::BUNDLED)
        {
            return Some(self.symbol(id, loc));
        }
        let (types, symbol) = self.imports.find(name)?;
        let ty = self.import_type(types, symbol.ty);
        Some(self.import_function(symbol, ty, loc))
    }

    fn import_function(&mut self, original: &Symbol, ty: TypeId, loc: Loc) -> ExprId {
        let name = original.name;
        let declared = self.linking.by_name.get(&name).copied();
        let is_same = |&id: &SymbolId| {
            let own = &self.unit.symbols[id];
            own.linkage == Linkage::External && self.types.signature(own.ty).is_some()
        };
        let id = declared.filter(is_same).or(self.imports.hidden.get(&name).copied()).unwrap_or_else(|| {
            let id = self.new_symbol(name, ty, original.loc, Linkage::External);
            self.unit.symbols[id] = Symbol { ty, definition: Definition::None, ..original.clone() };
            self.linking.history[id].implicit = true;
            let names = if declared.is_some() { &mut self.imports.hidden } else { &mut self.linking.by_name };
            names.insert(name, id);
            id
        });
        self.node(ExprKind::Symbol(id), ty, loc)
    }

    fn import_type(&mut self, from: &Types, id: TypeId) -> TypeId {
        if let Some(&known) = self.imports.types.get(&id) {
            return known;
        }
        let mut kind = from.kind(id).clone();
        match &mut kind {
            TypeKind::Pointer(inner) | TypeKind::Array(inner, _) | TypeKind::Vector(inner, _) => {
                *inner = self.import_type(from, *inner)
            }
            TypeKind::Function(Signature { result, params, .. }) => {
                for ty in params.iter_mut().chain([result]) {
                    *ty = self.import_type(from, *ty);
                }
            }
            TypeKind::Record(record) => *record = self.import_record(from, *record),
            TypeKind::Enum(id) => *id = self.import_enum(from, *id),
            _ => {}
        }
        let typedef = from[id].typedef.map(|typedef| self.import_typedef(from, typedef));
        let imported = self.types.intern(Type { kind, typedef, ..from[id] });
        self.imports.types.insert(id, imported);
        imported
    }

    /// Every unit sees a header at the same positions, so a position identifies a declaration.
    fn import_record(&mut self, from: &Types, id: RecordId) -> RecordId {
        let original = &from.records[id];
        if original.loc == Loc::NONE {
            let complex = self.complex_of(original.fields[0].ty);
            return self.types.record_id(complex).unwrap_or(id);
        }
        if let Some(own) =
            self.types.records.position(|own| own.loc == original.loc && own.tag == original.tag)
        {
            return own;
        }
        let own = self.types.records.push(Record { fields: Vec::new(), ..*original });
        let mut fields = original.fields.clone();
        for field in &mut fields {
            field.ty = self.import_type(from, field.ty);
        }
        self.types.records[own].fields = fields;
        self.index_members(own);
        own
    }

    fn import_enum(&mut self, from: &Types, id: EnumId) -> EnumId {
        let own = self.types.enums.position(|own| own.loc == from.enums[id].loc);
        own.unwrap_or_else(|| self.types.enums.push(from.enums[id].clone()))
    }

    fn import_typedef(&mut self, from: &Types, id: TypedefId) -> TypedefId {
        let original = &from.typedefs[id];
        let ty = self.import_type(from, original.ty);
        let own =
            self.types.typedefs.position(|own| own.name == original.name && own.ty == ty && own.bundled);
        own.unwrap_or_else(|| self.types.typedefs.push(Typedef { ty, ..*original }))
    }
}
