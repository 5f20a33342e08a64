//! Go's package-level declarations. Their names are final when lowering writes them.

use index_vec::IndexVec;

use super::{Expr, LabelId, LocalId, Stmt, Type};
use crate::name::Name;
use crate::source::Notes;

#[derive(Clone, Debug)]
pub struct Decl {
    pub kind: DeclKind,
    pub notes: Notes,
}

#[derive(Clone, Debug)]
pub enum DeclKind {
    /// Only its notes.
    Notes,
    /// Parenthesised when there are several.
    Const(Vec<ValueSpec>),
    /// Its value holds no `Closure`.
    Var(ValueSpec),
    /// `type name = T`
    Alias(Name, Type),
    /// `type name T`
    Defined(Name, Type),
    Struct(Name, Vec<Field>),
    Func(Box<Func>),
}

#[derive(Clone, Debug)]
pub struct ValueSpec {
    pub name: Name,
    pub ty: Option<Type>,
    pub value: Option<Expr>,
    pub notes: Notes,
}

#[derive(Clone, Debug)]
pub struct Field {
    /// Empty for an embedded field.
    pub name: Name,
    pub ty: Type,
    pub notes: Notes,
}

#[derive(Clone, Debug)]
pub struct Func {
    pub name: Name,
    pub receiver: Option<LocalId>,
    pub params: Vec<LocalId>,
    /// The last parameter is `...T`, where `T` is its local's type.
    pub variadic: bool,
    pub result: Option<FuncResult>,
    pub body: Vec<Stmt>,
    pub locals: IndexVec<LocalId, Local>,
    /// Wished-for names, which `postproc` makes unique, or `_` where no jump names them.
    pub labels: IndexVec<LabelId, Name>,
    pub cursor_proofs: Proofs,
}

/// What the C shows about a function, and its Go does not.
#[derive(Clone, Copy, Debug, Default)]
pub struct Proofs {
    /// A member that holds a pointer changes only where it is assigned by name.
    pub names_its_stores: bool,
    /// In `x[:]`, a global or a member is an array, and no pointer to one.
    pub slices_only_arrays: bool,
}

#[derive(Clone, Debug)]
pub struct FuncResult {
    pub ty: Type,
    /// Returned where C runs off the function's end.
    pub zero: Expr,
}

#[derive(Clone, Debug)]
pub struct Local {
    /// The wished-for name. `postproc` changes it if it is a keyword or hides a name in use.
    pub name: Name,
    pub ty: Type,
    pub zero: Expr,
    /// Its address is taken, so a jump back over its declaration must not make a second one,
    /// and a loop must not get a copy for each round.
    pub addressed: bool,
}
