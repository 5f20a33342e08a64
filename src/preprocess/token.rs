//! What the preprocessor hands to the parser.

use std::sync::Arc;

use index_vec::IndexVec;
use rustc_hash::FxHashMap;

use crate::name::Name;
use crate::source::{Diagnostic, FileId, Loc};

index_vec::define_index_type! { pub struct MacroId = u32; }
index_vec::define_index_type! { pub struct ExpansionId = u32; }

impl ExpansionId {
    /// Marks a token that was written in a file. `Preprocessed::expansions` has a placeholder here.
    pub const NONE: ExpansionId = ExpansionId::from_raw_unchecked(0);
}

#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub kind: TokenKind,
    pub flags: TokenFlags,
    /// The whole spelling, with prefix and quotes, and without line splices.
    pub text: Name,
    /// Where the token was written or, for a token of a macro's body, the outermost use of a macro.
    pub loc: Loc,
    /// The innermost expansion whose macro's body holds the token. Arguments keep their own.
    pub expansion: ExpansionId,
}

impl Token {
    pub fn is(&self, punct: Punct) -> bool {
        self.kind == TokenKind::Punct(punct)
    }

    pub fn has_space_before(&self) -> bool {
        self.flags.contains(TokenFlags::SPACE_BEFORE)
    }

    /// How the token changes the depth of parentheses.
    pub fn parenthesis_step(&self) -> i32 {
        i32::from(self.is(Punct::LParen)) - i32::from(self.is(Punct::RParen))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    /// Keywords too.
    Identifier,
    Number,
    Character,
    String,
    Punct(Punct),
    /// A byte that starts no token, or a quote without its partner.
    Stray,
    /// A pragma that the preprocessor does not consume. `text` is what follows `pragma`.
    Pragma,
    End,
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct TokenFlags: u8 {
        const SPACE_BEFORE = 1;
        const LINE_START = 2;
        /// An empty line lies between this token and the token or comment before it.
        const BLANK_LINE_BEFORE = 4;
        /// A macro's name met inside its own expansion (C11 6.10.3.4).
        const NO_EXPAND = 8;
        /// Written in a bundled header, in `predef` or on the command line.
        const BUNDLED = 16;
    }
}

/// Digraphs have the value of the punctuator that they stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Punct {
    LParen,
    RParen,
    LBracket,
    RBracket,
    LBrace,
    RBrace,
    Dot,
    Arrow,
    PlusPlus,
    MinusMinus,
    Amp,
    Star,
    Plus,
    Minus,
    Tilde,
    Bang,
    Slash,
    Percent,
    Shl,
    Shr,
    Less,
    Greater,
    LessEq,
    GreaterEq,
    EqEq,
    NotEq,
    Caret,
    Pipe,
    AmpAmp,
    PipePipe,
    Question,
    Colon,
    Semicolon,
    Ellipsis,
    Eq,
    StarEq,
    SlashEq,
    PercentEq,
    PlusEq,
    MinusEq,
    ShlEq,
    ShrEq,
    AmpEq,
    CaretEq,
    PipeEq,
    Comma,
    Hash,
    HashHash,
}

/// One `#define`.
#[derive(Clone, Debug)]
pub struct MacroInfo {
    pub name: Name,
    pub loc: Loc,
    pub function_like: bool,
    /// Of a written macro that has a fixed number.
    pub parameters: Option<std::sync::Arc<[Name]>>,
    /// Defined by a bundled header, `predef`, a flag or the translator itself.
    pub bundled: bool,
}

/// One use of a macro.
#[derive(Clone, Copy, Debug)]
pub struct Expansion {
    pub definition: MacroId,
    /// The expansion that the macro's name came from.
    pub parent: ExpansionId,
}

/// A use of a user's function-like macro that is written out in a file.
#[derive(Debug)]
pub struct MacroCall {
    pub name: Name,
    /// The name in its `#define`.
    pub definition: Loc,
    pub parameters: Arc<[Name]>,
    /// The place of every token that comes from the macro's body.
    pub start: Loc,
    /// The `,` or `)` behind each argument.
    pub argument_ends: Vec<Loc>,
}

impl MacroCall {
    /// The argument that a token at this place came from.
    pub fn argument_at(&self, loc: Loc) -> Option<usize> {
        let index = self.argument_ends.partition_point(|end| end.0 < loc.0);
        (loc.0 > self.start.0 && index < self.parameters.len()).then_some(index)
    }

    pub fn holds(&self, loc: Loc) -> bool {
        loc == self.start || self.argument_at(loc).is_some()
    }
}

/// A comment or a `#define` in active code outside the bundled headers.
#[derive(Clone, Debug)]
pub struct Aside {
    /// The index of the first token that follows it.
    pub before_token: u32,
    pub loc: Loc,
    pub blank_line_before: bool,
    pub kind: AsideKind,
}

#[derive(Clone, Debug)]
pub enum AsideKind {
    Comment {
        /// Length in bytes, markers included.
        length: u32,
        /// Code or a directive precedes it on its line.
        trailing: bool,
    },
    Define(MacroId),
}

#[derive(Debug, Default)]
pub struct Preprocessed {
    /// Ends with one `End`.
    pub tokens: Vec<Token>,
    pub asides: Vec<Aside>,
    pub macros: IndexVec<MacroId, MacroInfo>,
    pub expansions: IndexVec<ExpansionId, Expansion>,
    /// By their `start`.
    pub calls: FxHashMap<Loc, Arc<MacroCall>>,
    /// What the user's object-like macros expand to at the unit's end, each followed by an `End`.
    pub samples: Vec<(MacroId, Vec<Token>)>,
    /// Every file that was read, once, in the order of reading.
    pub files: Vec<FileId>,
    pub warnings: Vec<Diagnostic>,
}

impl Preprocessed {
    /// Adds a note for each macro that a token came through, innermost first.
    pub fn with_macro_chain(&self, mut diagnostic: Diagnostic, from: ExpansionId) -> Diagnostic {
        const LONGEST_CHAIN: usize = 8;
        let chain = std::iter::successors(Some(from), |&id| Some(self.expansions[id].parent));
        for id in chain.take_while(|&id| id != ExpansionId::NONE).take(LONGEST_CHAIN) {
            let info = &self.macros[self.expansions[id].definition];
            diagnostic = diagnostic.note(info.loc, format!("in the expansion of `{}`", info.name));
        }
        diagnostic
    }
}
