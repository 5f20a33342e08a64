//! What an override header says of a declaration. `docs/overrides.md` describes the attributes.

use crate::name::Name;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mapping {
    /// `go("package.Name")` or `go(".Method")`.
    pub go_name: Option<Name>,
    /// `go_borrows`: no pointer argument is kept, unless its parameter says so.
    pub borrows: bool,
    /// `go_prints`: its variadic arguments, or its `va_list`, go with a `printf` format.
    pub prints: bool,
    /// `go_role("...")`.
    pub role: Option<Role>,
    /// `go_test("package.Name")`.
    pub go_test: Option<Name>,
    /// `go_errno("package.Name")`.
    pub go_errno: Option<Name>,
    /// `go_unavailable("why")`.
    pub unavailable: Option<Name>,
    pub result: Passing,
    /// One for each declared parameter.
    pub params: Vec<Passing>,
}

/// How one parameter or the result crosses into Go.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Passing {
    /// `go_text`
    pub text: bool,
    /// `go_view`
    pub view: bool,
    /// `go_optional`
    pub optional: bool,
    /// `go_byte`
    pub byte: bool,
    /// `go_kept`
    pub kept: bool,
    /// `go_word`
    pub word: bool,
    /// `go_receiver`
    pub receiver: bool,
    /// `go_into(n)`, here counted from 0.
    pub into: Option<u8>,
    /// `go_sized(n)`: one bit for each such parameter.
    pub sized: u8,
}

impl Passing {
    /// The positions of the parameters whose product is the most bytes that are used.
    pub fn sizes(self) -> impl Iterator<Item = usize> {
        (0..8).filter(move |position| self.sized >> position & 1 == 1)
    }
}

/// What a function does, where the translator can do better than call it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Allocate,
    AllocateZeroed,
    Reallocate,
    Release,
    StackAllocate,
    Copy,
    Fill,
    Length,
    CompareBytes,
    CompareText,
    DuplicateText,
    CopyText,
    AppendText,
    /// Its first two parameters are a buffer and a format.
    PrintText,
    Sort,
    Search,
    Split,
    /// Its last two parameters are a function for a new thread, and the argument for that.
    Spawn,
    SetJump,
    /// Gives the address of `errno`.
    Errno,
    /// Changes nothing that a program can see, apart from `errno`. Of a variable: no library call changes it.
    Pure,
}

// No wildcards, so that a new role has to answer each question.
impl Role {
    /// Such a function also always returns.
    pub fn writes_nothing(self) -> bool {
        use Role::*;
        match self {
            Length | CompareBytes | CompareText | Pure => true,
            Allocate | AllocateZeroed | Reallocate | Release | StackAllocate | DuplicateText => false,
            Copy | Fill | Sort | Search | Split | Spawn | SetJump | Errno => false,
            CopyText | AppendText | PrintText => false,
        }
    }

    pub fn writes_text(self) -> bool {
        matches!(self, Role::CopyText | Role::AppendText | Role::PrintText)
    }

    pub fn may_set_errno(self) -> bool {
        use Role::*;
        match self {
            Length | CompareBytes | CompareText | Copy | Fill | CopyText | AppendText | Errno => false,
            Allocate | AllocateZeroed | Reallocate | Release | StackAllocate | DuplicateText => true,
            Sort | Search | Split | Spawn | SetJump | PrintText | Pure => true,
        }
    }

    /// Whether a rewrite may leave no call. Go reads an operator's operands after the statement's calls.
    pub fn may_become_operator(self) -> bool {
        use Role::*;
        match self {
            Length | CompareBytes | CompareText => true,
            Allocate | AllocateZeroed | Reallocate | Release | StackAllocate | DuplicateText => false,
            Copy | Fill | Sort | Search | Split | Spawn | SetJump | Errno | Pure => false,
            CopyText | AppendText | PrintText => false,
        }
    }
}
