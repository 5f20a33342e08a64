//! The keywords, with their GNU and C23 spellings.
//!
//! C23's new keywords are soft: older programs declare `bool` or `true` themselves, so these words
//! may be declared, and a visible declaration hides the keyword.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::ctypes::Qualifiers;
use crate::name::Name;
use crate::project::{Dialect, Standard};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Keyword {
    Storage(Storage),
    Basic(BasicWord),
    Qualifier(Qualifiers),
    Alignas,
    Alignof,
    Asm,
    Attribute,
    AutoType,
    BitInt,
    Break,
    Case,
    Constexpr,
    Continue,
    Default,
    Do,
    Else,
    Enum,
    Extension,
    False,
    For,
    Generic,
    Goto,
    If,
    Imag,
    Inline,
    Label,
    NoReturn,
    Nullptr,
    Real,
    Return,
    Sizeof,
    StaticAssert,
    Struct,
    Switch,
    ThreadLocal,
    True,
    Typeof,
    TypeofUnqual,
    Union,
    /// A floating type that has no translation.
    Unsupported,
    While,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Storage {
    Typedef,
    Extern,
    Static,
    Auto,
    Register,
}

/// The words that combine into a basic type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum BasicWord {
    Void,
    Bool,
    Char,
    Short,
    Int,
    Long,
    Int128,
    Float,
    Double,
    LongDouble,
    Signed,
    Unsigned,
    Complex,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reserved {
    Always,
    Soft,
    /// Unless the dialect is strict and older than this.
    GnuOrSince(Standard),
    Since(Standard),
}

pub(super) fn lookup(name: Name, dialect: Dialect) -> Option<(Keyword, Reserved)> {
    static TABLE: LazyLock<FxHashMap<Name, (Keyword, Reserved)>> = LazyLock::new(|| {
        SPELLINGS
            .iter()
            .flat_map(|&(words, keyword, reserved)| {
                words.split(' ').map(move |word| (Name::new(word), (keyword, reserved)))
            })
            .collect()
    });
    let since = |first| dialect.standard.unwrap_or(Standard::C17) >= first;
    TABLE.get(&name).copied().filter(|&(keyword, reserved)| match reserved {
        Reserved::Always => true,
        Reserved::Soft => keyword != Keyword::Asm || !dialect.strict,
        Reserved::GnuOrSince(first) => !dialect.strict || since(first),
        Reserved::Since(first) => since(first),
    })
}

const SPELLINGS: &[(&str, Keyword, Reserved)] = {
    use self::Storage::*;
    use BasicWord::*;
    use Keyword::*;
    use Reserved::*;
    use Standard::*;
    &[
        ("typedef", Keyword::Storage(Typedef), Always),
        ("extern", Keyword::Storage(Extern), Always),
        ("static", Keyword::Storage(Static), Always),
        ("auto", Keyword::Storage(Auto), Always),
        ("register", Keyword::Storage(Register), Always),
        ("void", Basic(Void), Always),
        ("_Bool", Basic(Bool), Always),
        ("bool", Basic(Bool), Soft),
        ("char", Basic(Char), Always),
        ("short", Basic(Short), Always),
        ("int", Basic(Int), Always),
        ("long", Basic(Long), Always),
        ("__int128 __int128__", Basic(Int128), Always),
        ("float", Basic(Float), Always),
        ("_Float32", Basic(Float), Soft),
        ("double", Basic(Double), Always),
        ("_Float64 _Float32x", Basic(Double), Soft),
        ("_Float64x __float80", Basic(LongDouble), Soft),
        ("signed __signed __signed__", Basic(Signed), Always),
        ("unsigned", Basic(Unsigned), Always),
        ("_Complex __complex __complex__", Basic(Complex), Always),
        ("const __const __const__", Qualifier(Qualifiers::CONST), Always),
        ("volatile __volatile __volatile__", Qualifier(Qualifiers::VOLATILE), Always),
        ("__restrict __restrict__", Qualifier(Qualifiers::RESTRICT), Always),
        ("restrict", Qualifier(Qualifiers::RESTRICT), Since(C99)),
        ("_Atomic", Qualifier(Qualifiers::ATOMIC), Always),
        ("_Alignas", Alignas, Always),
        ("alignas", Alignas, Soft),
        ("_Alignof __alignof __alignof__", Alignof, Always),
        ("alignof", Alignof, Soft),
        ("__asm __asm__", Asm, Always),
        ("asm", Asm, Soft),
        ("__attribute __attribute__", Attribute, Always),
        ("__auto_type", AutoType, Always),
        ("_BitInt", BitInt, Always),
        ("break", Break, Always),
        ("case", Case, Always),
        ("constexpr", Constexpr, Soft),
        ("continue", Continue, Always),
        ("default", Default, Always),
        ("do", Do, Always),
        ("else", Else, Always),
        ("enum", Enum, Always),
        ("__extension__", Extension, Always),
        ("false", False, Soft),
        ("for", For, Always),
        ("_Generic", Generic, Always),
        ("goto", Goto, Always),
        ("if", If, Always),
        ("__imag __imag__", Imag, Always),
        ("__inline __inline__", Inline, Always),
        ("inline", Inline, GnuOrSince(C99)),
        ("__label__", Label, Always),
        ("_Noreturn", NoReturn, Always),
        ("nullptr", Nullptr, Soft),
        ("__real __real__", Real, Always),
        ("return", Return, Always),
        ("sizeof", Sizeof, Always),
        ("_Static_assert", StaticAssert, Always),
        ("static_assert", StaticAssert, Soft),
        ("struct", Struct, Always),
        ("switch", Switch, Always),
        ("_Thread_local __thread", ThreadLocal, Always),
        ("thread_local", ThreadLocal, Soft),
        ("true", True, Soft),
        ("__typeof __typeof__", Typeof, Always),
        ("typeof", Typeof, GnuOrSince(C23)),
        ("__typeof_unqual __typeof_unqual__", TypeofUnqual, Always),
        ("typeof_unqual", TypeofUnqual, Soft),
        ("union", Union, Always),
        ("while", While, Always),
        ("_Float16 _Float128 __float128", Unsupported, Soft),
        ("_Decimal32 _Decimal64 _Decimal128", Unsupported, Soft),
    ]
};
