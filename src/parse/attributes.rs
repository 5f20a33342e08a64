//! `__attribute__((...))` and `[[...]]`. Those that change behaviour are collected; the rest are
//! skipped with their arguments.

use super::keywords::Keyword;
use super::scope::Meaning;
use super::{Parsed, Parser};
use crate::ctypes::{FloatKind, IntKind, TypeId, TypeKind};
use crate::ir::{Passing, Role, SymbolId};
use crate::name::Name;
use crate::preprocess::{Punct, Token, TokenKind};
use crate::source::Loc;

const DEFAULT_PRIORITY: u32 = 65535;
/// What `aligned` means without an argument.
const BIGGEST_ALIGNMENT: u32 = 16;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Attributes {
    pub flags: AttributeFlags,
    pub align: Option<u32>,
    pub mode: Option<Name>,
    pub vector_size: Option<u32>,
    pub cleanup: Option<SymbolId>,
    pub alias: Option<Name>,
    /// From an `asm` label.
    pub link_name: Option<Name>,
    pub constructor: Option<u32>,
    pub destructor: Option<u32>,
    pub go_name: Option<Name>,
    pub role: Option<Role>,
    pub go_test: Option<Name>,
    pub go_errno: Option<Name>,
    pub unavailable: Option<Name>,
    pub passing: Passing,
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default)]
    pub(super) struct AttributeFlags: u16 {
        const PACKED = 1;
        const WEAK = 2;
        const WEAK_REFERENCE = 4;
        const NO_RETURN = 8;
        const GNU_INLINE = 16;
        const COMMON = 32;
        const TRANSPARENT_UNION = 64;
        const MS_STRUCT = 128;
        const GO_BORROWS = 256;
        const GO_PRINTS = 512;
        const ALWAYS_INLINE = 1024;
        const OUT_OF_LINE = 2048;
    }
}

impl Attributes {
    /// A weak reference only names its target.
    pub fn defines_alias(&self) -> bool {
        self.alias.is_some() && !self.flags.contains(AttributeFlags::WEAK_REFERENCE)
    }
}

/// Whether the attribute is obeyed, or can be ignored without changing behaviour.
pub fn has_attribute(name: Name) -> bool {
    const KNOWN: &str = "access alias aligned alloc_align alloc_size always_inline artificial \
        assume_aligned cleanup cold common const constructor deprecated designated_init destructor \
        error externally_visible fallthrough flatten format format_arg gnu_inline hot leaf malloc \
        may_alias maybe_unused mode no_instrument_function no_sanitize no_sanitize_address \
        no_sanitize_thread no_sanitize_undefined no_stack_protector noclone nocommon nodiscard \
        noinline noipa nonnull nonstring noreturn nothrow optimize packed pure reproducible retain \
        returns_nonnull returns_twice sentinel tls_model transparent_union unavailable unsequenced \
        unused used vector_size visibility warn_unused_result warning weak weakref _Noreturn";
    let name = bare(name);
    KNOWN.split(' ').any(|known| known == name)
}

/// `__name__` means `name`.
fn bare(name: Name) -> &'static str {
    let text = name.as_str();
    text.strip_prefix("__").and_then(|rest| rest.strip_suffix("__")).unwrap_or(text)
}

impl Parser<'_> {
    pub(super) fn at_attribute(&self) -> bool {
        self.keyword() == Some(Keyword::Attribute)
            || (self.at(Punct::LBracket) && self.next_is(Punct::LBracket))
    }

    /// The first token from this position on that is not part of an attribute.
    pub(super) fn past_attributes(&self, mut position: usize) -> Token {
        let is_bracket = |token: Token| token.kind == TokenKind::Punct(Punct::LBracket);
        loop {
            let token = self.token_from(position);
            position = match self.keyword_of(token) {
                Some(Keyword::Extension) => position + 1,
                Some(Keyword::Attribute) => self.past_brackets(position + 1),
                _ if is_bracket(token) && is_bracket(self.token_from(position + 1)) => {
                    self.past_brackets(position)
                }
                _ => return token,
            };
        }
    }

    pub(super) fn skip_attributes(&mut self) -> Parsed<()> {
        if self.at_attribute() { self.attributes(&mut Attributes::default()) } else { Ok(()) }
    }

    pub(super) fn attributes(&mut self, found: &mut Attributes) -> Parsed<()> {
        while self.at_attribute() {
            let is_gnu = self.eat_keyword(Keyword::Attribute);
            let (open, close) =
                if is_gnu { (Punct::LParen, Punct::RParen) } else { (Punct::LBracket, Punct::RBracket) };
            self.expect(open)?;
            self.expect(open)?;
            loop {
                if self.cursor.token.kind == TokenKind::Identifier {
                    self.attribute(found, is_gnu)?;
                }
                if !self.eat(Punct::Comma) {
                    break;
                }
            }
            self.expect(close)?;
            self.expect(close)?;
        }
        Ok(())
    }

    fn attribute(&mut self, found: &mut Attributes, is_gnu: bool) -> Parsed<()> {
        let token = self.advance();
        let mut name = bare(token.text);
        if !is_gnu && self.eat(Punct::Colon) {
            self.expect(Punct::Colon)?;
            let unprefixed = bare(self.advance().text);
            name = if name == "gnu" { unprefixed } else { "" };
        } else if !is_gnu && !matches!(name, "noreturn" | "_Noreturn") {
            name = "";
        }
        let has_arguments = self.at(Punct::LParen) && !self.next_is(Punct::RParen);
        match name {
            "packed" => found.flags |= AttributeFlags::PACKED,
            "weak" => found.flags |= AttributeFlags::WEAK,
            "noreturn" | "_Noreturn" => found.flags |= AttributeFlags::NO_RETURN,
            "always_inline" => found.flags |= AttributeFlags::ALWAYS_INLINE,
            "noinline" | "cold" => found.flags |= AttributeFlags::OUT_OF_LINE,
            "gnu_inline" => found.flags |= AttributeFlags::GNU_INLINE,
            "common" => found.flags |= AttributeFlags::COMMON,
            "transparent_union" => found.flags |= AttributeFlags::TRANSPARENT_UNION,
            "ms_struct" => found.flags |= AttributeFlags::MS_STRUCT,
            "aligned" if has_arguments => found.align = found.align.max(self.parenthesised(Self::alignment)?),
            "aligned" => found.align = found.align.max(Some(BIGGEST_ALIGNMENT)),
            "mode" => found.mode = Some(self.parenthesised(Self::identifier)?.text),
            "vector_size" => found.vector_size = Some(self.number_argument()?),
            "cleanup" => found.cleanup = Some(self.parenthesised(Self::cleanup_function)?),
            "alias" => found.alias = Some(self.text_argument()?),
            "weakref" => {
                found.flags |= AttributeFlags::WEAK | AttributeFlags::WEAK_REFERENCE;
                if has_arguments {
                    found.alias = Some(self.text_argument()?);
                }
            }
            "constructor" | "destructor" => {
                let priority = if has_arguments { self.number_argument()? } else { DEFAULT_PRIORITY };
                let slot = if name == "constructor" { &mut found.constructor } else { &mut found.destructor };
                *slot = Some(priority);
            }
            "ifunc" => self.refuse(
                token.loc,
                "the `ifunc` attribute is not supported",
                "call through a function pointer that a constructor sets",
            )?,
            "scalar_storage_order" => {
                if self.text_argument()?.as_str() != "little-endian" {
                    self.refuse(
                        token.loc,
                        "big-endian storage order is not supported",
                        "swap the bytes with `__builtin_bswap32` and its kin",
                    )?;
                }
            }
            _ => self.mapping_attribute(name, token.loc, found)?,
        }
        if self.at(Punct::LParen) {
            self.skip_brackets();
        }
        Ok(())
    }

    /// The attributes of `docs/overrides.md`.
    fn mapping_attribute(&mut self, name: &str, loc: Loc, found: &mut Attributes) -> Parsed<()> {
        match name {
            "go" => found.go_name = Some(self.text_argument()?),
            "go_prints" => found.flags |= AttributeFlags::GO_PRINTS,
            "go_borrows" => found.flags |= AttributeFlags::GO_BORROWS,
            "go_errno" => found.go_errno = Some(self.text_argument()?),
            "go_test" => found.go_test = Some(self.text_argument()?),
            "go_unavailable" => found.unavailable = Some(self.text_argument()?),
            "go_role" => {
                let role = self.text_argument()?;
                found.role = role_named(role.as_str());
                if found.role.is_none() {
                    return self.error(loc, format!("there is no role `{role}`"));
                }
            }
            "go_text" => found.passing.text = true,
            "go_view" => found.passing.view = true,
            "go_byte" => found.passing.byte = true,
            "go_optional" => found.passing.optional = true,
            "go_kept" => found.passing.kept = true,
            "go_word" => found.passing.word = true,
            "go_receiver" => found.passing.receiver = true,
            "go_sized" => match self.number_argument()? {
                position @ 1..=8 => found.passing.sized |= 1 << (position - 1),
                _ => {
                    return self.error(loc, "`go_sized` names one of the first 8 parameters, counted from 1");
                }
            },
            "go_into" => match self.number_argument()? {
                position @ 1..=256 => found.passing.into = Some((position - 1) as u8),
                _ => return self.error(loc, "`go_into` counts parameters from 1"),
            },
            _ => {}
        }
        Ok(())
    }

    pub(super) fn text_argument(&mut self) -> Parsed<Name> {
        Ok(Name::from_bytes(&self.parenthesised(Self::string_bytes)?))
    }

    fn number_argument(&mut self) -> Parsed<u32> {
        let loc = self.loc();
        u32::try_from(self.parenthesised(Self::integer_constant)?)
            .or_else(|_| self.error(loc, "this argument is out of range"))
    }

    /// Zero asks for nothing (C11 6.7.5p6).
    pub(super) fn alignment(&mut self) -> Parsed<Option<u32>> {
        let loc = self.loc();
        match u32::try_from(self.integer_constant()?) {
            Ok(0) => Ok(None),
            Ok(align @ ..=0x1000_0000) if align.is_power_of_two() => Ok(Some(align)),
            _ => self.error(loc, "an alignment must be a power of 2, up to 2^28"),
        }
    }

    fn cleanup_function(&mut self) -> Parsed<SymbolId> {
        let name = self.identifier()?;
        match self.scopes.ordinary(name.text) {
            Some(Meaning::Symbol(id)) if self.types.signature(self.unit.symbols[id].ty).is_some() => Ok(id),
            _ => self.error(name.loc, format!("`{}` is not a function", name.text)),
        }
    }

    /// Applies and uses up `mode` and `vector_size`.
    pub(super) fn resized(&mut self, mut ty: TypeId, found: &mut Attributes, loc: Loc) -> Parsed<TypeId> {
        let qualifiers = self.types[ty].qualifiers;
        if let Some(mode) = found.mode.take() {
            ty = self.with_mode(ty, bare(mode), loc)?;
        }
        if let Some(bytes) = found.vector_size.take() {
            let size = self.types.size_of(ty).filter(|_| self.types.is_real(ty));
            let length = size.filter(|&size| u64::from(bytes) % size == 0).map(|size| bytes / size as u32);
            ty = self.vector_type(ty, length.unwrap_or(0), loc)?;
        }
        Ok(self.types.qualified(ty, qualifiers))
    }

    pub(super) fn vector_type(&mut self, element: TypeId, length: u32, loc: Loc) -> Parsed<TypeId> {
        const MAX_LENGTH: u32 = 1 << 16;
        if !length.is_power_of_two() || length > MAX_LENGTH {
            return self.error(
                loc,
                format!(
                    "a vector holds integers or floats, and their count is a power of 2 up to {MAX_LENGTH}"
                ),
            );
        }
        let element = self.types.unqualified(element);
        Ok(self.types.plain(TypeKind::Vector(element, length)))
    }

    fn with_mode(&mut self, ty: TypeId, mode: &str, loc: Loc) -> Parsed<TypeId> {
        if let Some(rest) = mode.strip_prefix('V') {
            let (length, element) = rest.split_at(rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(0));
            let element = self.with_mode(ty, element, loc)?;
            return self.vector_type(element, length.parse().unwrap_or(0), loc);
        }
        let signed = self.types.int_range(ty).is_none_or(|range| range.signed);
        let integer = |bits| IntKind::holding(bits, signed).type_id();
        Ok(match mode {
            "QI" | "byte" => integer(8),
            "HI" => integer(16),
            "SI" => integer(32),
            "DI" | "word" | "pointer" | "unwind_word" => integer(64),
            "TI" => integer(128),
            "SF" => TypeId::FLOAT,
            "DF" => TypeId::DOUBLE,
            "XF" => TypeId::LONG_DOUBLE,
            "SC" => self.types.plain(TypeKind::Complex(FloatKind::Float)),
            "DC" => self.types.plain(TypeKind::Complex(FloatKind::Double)),
            "TF" | "TC" => self.unsupported_type(Name::new("_Float128"), loc)?,
            "XC" => self.complex_of(TypeId::LONG_DOUBLE),
            _ => return self.error(loc, format!("the mode `{mode}` is not supported")),
        })
    }
}

fn role_named(name: &str) -> Option<Role> {
    Some(match name {
        "allocate" => Role::Allocate,
        "allocate_zeroed" => Role::AllocateZeroed,
        "reallocate" => Role::Reallocate,
        "release" => Role::Release,
        "stack_allocate" => Role::StackAllocate,
        "copy" => Role::Copy,
        "fill" => Role::Fill,
        "length" => Role::Length,
        "compare_bytes" => Role::CompareBytes,
        "compare_text" => Role::CompareText,
        "duplicate_text" => Role::DuplicateText,
        "copy_text" => Role::CopyText,
        "append_text" => Role::AppendText,
        "print_text" => Role::PrintText,
        "sort" => Role::Sort,
        "search" => Role::Search,
        "set_jump" => Role::SetJump,
        "errno" => Role::Errno,
        "pure" => Role::Pure,
        "split" => Role::Split,
        "spawn" => Role::Spawn,
        _ => return None,
    })
}
