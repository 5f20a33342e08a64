//! Declaration specifiers and type names (C11 6.7.1 to 6.7.5, 6.7.7).

use super::declarator::Naming;
use crate::ctypes::{IntKind, Qualifiers, Record, TypeId, TypeKind};
use crate::ir::StmtKind;
use crate::name::Name;
use crate::parse::attributes::{AttributeFlags, Attributes};
use crate::parse::frame::statement;
use crate::parse::keywords::{BasicWord, Keyword, Storage};
use crate::parse::scope::{Meaning, Namespace};
use crate::parse::{Parsed, Parser};
use crate::preprocess::{Punct, Token, TokenKind};
use crate::project::Standard;
use crate::source::{Diagnostic, Loc};

#[derive(Clone, Copy, Debug)]
pub(in crate::parse) struct Specifiers {
    pub ty: TypeId,
    pub storage: Option<Storage>,
    pub is_thread_local: bool,
    pub is_inline: bool,
    pub is_constexpr: bool,
    /// `__auto_type`, or `auto` without a type.
    pub infers_type: bool,
    pub attributes: Attributes,
}

impl Specifiers {
    pub fn of(ty: TypeId) -> Specifiers {
        Specifiers {
            ty,
            storage: None,
            is_thread_local: false,
            is_inline: false,
            is_constexpr: false,
            infers_type: false,
            attributes: Attributes::default(),
        }
    }
}

/// The type specifiers read so far.
#[derive(Clone, Copy, Default)]
struct TypeWords {
    /// A typedef, tag or `typeof`.
    whole: Option<TypeId>,
    base: Option<BasicWord>,
    bit_int: Option<u8>,
    signed: Option<bool>,
    shorts: u8,
    longs: u8,
    complex: bool,
    repeated: bool,
}

impl TypeWords {
    fn is_empty(&self) -> bool {
        self.whole.is_none() && !self.has_basic_word()
    }

    fn has_basic_word(&self) -> bool {
        self.base.is_some()
            || self.bit_int.is_some()
            || self.signed.is_some()
            || self.shorts > 0
            || self.longs > 0
    }

    fn add(&mut self, word: BasicWord) {
        match word {
            BasicWord::Short => self.shorts = self.shorts.saturating_add(1),
            BasicWord::Long => self.longs = self.longs.saturating_add(1),
            BasicWord::Complex => self.complex = true,
            BasicWord::Signed | BasicWord::Unsigned => {
                self.repeated |= self.signed.replace(word == BasicWord::Signed).is_some()
            }
            _ => self.repeated |= self.base.replace(word).is_some(),
        }
    }

    fn add_whole(&mut self, ty: TypeId) {
        self.repeated |= self.whole.replace(ty).is_some();
    }

    /// The real type that the basic words name.
    fn basic(&self) -> Option<TypeId> {
        use BasicWord::*;
        let integer = |kind: IntKind| {
            Some(if self.signed == Some(false) { kind.to_unsigned() } else { kind }.type_id())
        };
        match (self.base, self.shorts, self.longs, self.signed) {
            (None, 0, 0, None) if self.complex => Some(TypeId::DOUBLE),
            (None | Some(Int), 0, 0, _) => integer(IntKind::Int),
            (None | Some(Int), 1, 0, _) => integer(IntKind::Short),
            (None | Some(Int), 0, 1, _) => integer(IntKind::Long),
            (None | Some(Int), 0, 2, _) => integer(IntKind::LongLong),
            (Some(Int128), 0, 0, _) => integer(IntKind::Int128),
            (Some(Char), 0, 0, None) => Some(TypeId::CHAR),
            (Some(Char), 0, 0, _) => integer(IntKind::SChar),
            (Some(Void), 0, 0, None) => Some(TypeId::VOID),
            (Some(Bool), 0, 0, None) => Some(TypeId::BOOL),
            (Some(Float), 0, 0, None) => Some(TypeId::FLOAT),
            (Some(Double), 0, 0, None) => Some(TypeId::DOUBLE),
            (Some(Double), 0, 1, None) | (Some(LongDouble), 0, 0, None) => Some(TypeId::LONG_DOUBLE),
            _ => None,
        }
    }
}

impl Parser<'_> {
    pub(in crate::parse) fn starts_specifiers(&self, token: Token) -> bool {
        use Keyword::*;
        match self.keyword_of(token) {
            Some(keyword) => matches!(
                keyword,
                Storage(_)
                    | Basic(_)
                    | Qualifier(_)
                    | Alignas
                    | Attribute
                    | AutoType
                    | BitInt
                    | Constexpr
                    | Enum
                    | Inline
                    | NoReturn
                    | Struct
                    | ThreadLocal
                    | Typeof
                    | TypeofUnqual
                    | Union
                    | Unsupported
            ),
            None => {
                token.kind == TokenKind::Identifier
                    && matches!(self.scopes.ordinary(token.text), Some(Meaning::Typedef(_)))
            }
        }
    }

    pub(in crate::parse) fn at_type_name(&self) -> bool {
        self.starts_specifiers(self.cursor.token)
    }

    /// An undeclared name that can only be meant as a type.
    pub(super) fn at_unknown_type(&self) -> bool {
        self.at_identifier()
            && self.keyword().is_none()
            && self.scopes.ordinary(self.cursor.token.text).is_none()
            && {
                let next = self.peek();
                let is_word = next.kind == TokenKind::Identifier
                    && !matches!(self.keyword_of(next), Some(Keyword::Attribute | Keyword::Asm));
                is_word || next.kind == TokenKind::Punct(Punct::Star)
            }
    }

    /// type-name: specifiers abstract-declarator
    pub(in crate::parse) fn type_name(&mut self) -> Parsed<TypeId> {
        if !self.at_type_name() && !self.at_unknown_type() {
            return self.expected("a type");
        }
        let specifiers = self.specifiers()?;
        let declarator = self.declarator(&specifiers, Naming::Absent)?;
        Ok(self.named_type(&declarator))
    }

    /// Without a type, they mean `int`.
    pub(in crate::parse) fn specifiers(&mut self) -> Parsed<Specifiers> {
        self.nested(Self::specifier_list)
    }

    fn specifier_list(&mut self) -> Parsed<Specifiers> {
        let loc = self.loc();
        let mut found = Specifiers::of(TypeId::INT);
        let mut words = TypeWords::default();
        let mut qualifiers = Qualifiers::empty();
        let mut is_auto = false;
        loop {
            self.attributes(&mut found.attributes)?;
            let Some(keyword) = self.keyword() else {
                if !words.is_empty() || self.cursor.token.kind != TokenKind::Identifier {
                    break;
                }
                match self.typedef_name()? {
                    Some(ty) => words.add_whole(ty),
                    None => break,
                }
                continue;
            };
            if !words.is_empty() && self.at_identifier() && !self.soft_keyword_continues(keyword) {
                break;
            }
            match keyword {
                Keyword::Struct | Keyword::Union => {
                    words.add_whole(self.record_specifier(keyword == Keyword::Union)?)
                }
                Keyword::Enum => words.add_whole(self.enum_specifier()?),
                Keyword::Typeof | Keyword::TypeofUnqual => words.add_whole(self.typeof_specifier(keyword)?),
                Keyword::Unsupported => {
                    let name = self.advance();
                    words.add_whole(self.unsupported_type(name.text, name.loc)?);
                }
                Keyword::BitInt => words.bit_int = Some(self.bit_int_width()?),
                Keyword::Alignas => {
                    found.attributes.align = found.attributes.align.max(self.alignas_specifier()?)
                }
                Keyword::Qualifier(Qualifiers::ATOMIC) if self.next_is(Punct::LParen) && words.is_empty() => {
                    self.advance();
                    words.add_whole(self.parenthesised(Self::type_name)?);
                    qualifiers |= Qualifiers::ATOMIC;
                }
                _ => {
                    match keyword {
                        Keyword::Basic(word) => words.add(word),
                        Keyword::Qualifier(qualifier) => qualifiers |= qualifier,
                        Keyword::Storage(Storage::Auto) => is_auto = true,
                        Keyword::Storage(_) if found.storage.is_some() => {
                            return self.error(self.loc(), "a declaration can have only one storage class");
                        }
                        Keyword::Storage(storage) => found.storage = Some(storage),
                        Keyword::ThreadLocal => found.is_thread_local = true,
                        Keyword::Inline => found.is_inline = true,
                        Keyword::Constexpr => found.is_constexpr = true,
                        Keyword::AutoType => found.infers_type = true,
                        Keyword::NoReturn => found.attributes.flags |= AttributeFlags::NO_RETURN,
                        Keyword::Extension => {}
                        _ => break,
                    }
                    self.advance();
                }
            }
        }
        if is_auto {
            found.storage.get_or_insert(Storage::Auto);
            // Before C23, `auto x = 1.5` declared an `int`.
            let infers = self.dialect.standard.is_none_or(|standard| standard == Standard::C23);
            found.infers_type |= infers && words.is_empty() && self.at_identifier();
        }
        let ty = self.specified_type(words, loc)?;
        let ty = self.types.qualified(ty, qualifiers);
        found.ty = self.resized(ty, &mut found.attributes, loc)?;
        Ok(found)
    }

    /// After a type, a soft keyword is the declared name unless what follows rules that out.
    fn soft_keyword_continues(&self, keyword: Keyword) -> bool {
        match keyword {
            Keyword::Alignas => self.next_is(Punct::LParen),
            Keyword::ThreadLocal | Keyword::Constexpr => {
                self.peek().kind == TokenKind::Identifier || self.next_is(Punct::Star)
            }
            _ => false,
        }
    }

    fn typedef_name(&mut self) -> Parsed<Option<TypeId>> {
        let token = self.cursor.token;
        match self.scopes.find(token.text, Namespace::Ordinary) {
            Some((Meaning::Typedef(mut ty), index)) => {
                self.advance();
                if index < self.frame.floor {
                    ty = self.type_from_outside(ty, token.loc);
                }
                Ok(Some(ty))
            }
            None if self.at_unknown_type() => {
                self.error(token.loc, format!("unknown type name `{}`", token.text))
            }
            _ => Ok(None),
        }
    }

    fn specified_type(&mut self, words: TypeWords, loc: Loc) -> Parsed<TypeId> {
        let real = match (words.whole, words.bit_int) {
            _ if words.repeated => None,
            (Some(_), _) => words.whole.filter(|_| !words.has_basic_word()),
            (None, Some(bits)) if words.base.is_none() && words.shorts == 0 && words.longs == 0 => {
                Some(self.types.plain(TypeKind::BitInt { bits, signed: words.signed != Some(false) }))
            }
            (None, Some(_)) => None,
            (None, None) => words.basic(),
        };
        match real {
            Some(ty) if !words.complex || self.tagged.unsupported.values().any(|&own| own == ty) => Ok(ty),
            Some(ty) if self.types.is_real(ty) => Ok(self.complex_of(ty)),
            _ => self.error(loc, "these type specifiers cannot be combined"),
        }
    }

    /// System headers declare functions of such types, so outside functions it is an incomplete one.
    pub(in crate::parse) fn unsupported_type(&mut self, name: Name, loc: Loc) -> Parsed<TypeId> {
        if self.frame.function.is_some() {
            let error = Diagnostic::error(loc, format!("the type `{name}` is not supported"));
            return Err(self.report(error.help("use `float`, `double` or `long double`")));
        }
        Ok(*self.tagged.unsupported.entry(name).or_insert_with(|| {
            let id = self.types.records.push(Record { tag: Some(name), loc, ..Record::default() });
            self.types.plain(TypeKind::Record(id))
        }))
    }

    fn bit_int_width(&mut self) -> Parsed<u8> {
        let loc = self.advance().loc;
        match self.parenthesised(Self::integer_constant)? {
            bits @ 1..=128 => Ok(bits as u8),
            _ => self.error(loc, "the width of a `_BitInt` must be from 1 to 128"),
        }
    }

    fn alignas_specifier(&mut self) -> Parsed<Option<u32>> {
        self.advance();
        self.parenthesised(|parser| {
            if !parser.at_type_name() {
                return parser.alignment();
            }
            let ty = parser.type_name()?;
            Ok(Some(parser.types.align_of(ty)))
        })
    }

    fn typeof_specifier(&mut self, keyword: Keyword) -> Parsed<TypeId> {
        let loc = self.advance().loc;
        let ty = self.parenthesised(|parser| {
            if parser.at_type_name() {
                return parser.type_name();
            }
            let mark = parser.mark();
            let operand = parser.expression()?;
            let ty = parser.type_of(operand);
            // Only a variably modified operand is evaluated (C23 6.7.3.6).
            if !parser.types.is_variably_modified(ty) {
                parser.discard(mark);
            } else if parser.has_effects(operand) {
                let value = parser.value_of(operand);
                parser.frame.pending.push(statement(StmtKind::Expr(value), loc));
            }
            Ok(ty)
        })?;
        Ok(if keyword == Keyword::TypeofUnqual { self.types.unqualified(ty) } else { ty })
    }
}
