//! C statements, and the arena that a function's or an initialiser's nodes live in.

use std::sync::Arc;

use index_vec::IndexVec;

use super::{Expr, ExprId, LocalId};
use crate::ctypes::TypeId;
use crate::name::Name;
use crate::preprocess::MacroCall;
use crate::source::{Loc, Notes};

index_vec::define_index_type! { pub struct LabelId = u32; }

#[derive(Clone, Debug, Default)]
pub struct Body {
    /// Operands come before the expressions that use them. Some nodes may be unused.
    pub exprs: IndexVec<ExprId, Expr>,
    pub locals: IndexVec<LocalId, Local>,
    pub labels: IndexVec<LabelId, Name>,
    pub addressed_labels: Vec<LabelId>,
    pub params: Vec<LocalId>,
    /// A function's statements.
    pub stmts: Vec<Stmt>,
    /// An object's initialiser, of the object's type.
    pub value: Option<ExprId>,
    /// The expressions that are whole expansions of function-like macros, inner ones first. Its condition stands
    /// for a `do` statement.
    pub macro_uses: Vec<(ExprId, Arc<MacroCall>)>,
}

#[derive(Clone, Debug)]
pub struct Local {
    /// The parser names its own temporaries after their role.
    pub name: Name,
    pub ty: TypeId,
    pub loc: Loc,
    /// Set by `_Alignas` or the `aligned` attribute.
    pub align: Option<u32>,
}

#[derive(Clone, Debug)]
pub struct Stmt {
    pub kind: StmtKind,
    pub loc: Loc,
    pub notes: Notes,
}

/// Conditions are any scalars. Labels are statements of their own, so every branch is a list.
#[derive(Clone, Debug)]
pub enum StmtKind {
    /// Also carries the comments at the end of a block.
    Empty,
    Expr(ExprId),
    /// One automatic variable, with an initialiser of its type.
    Declare(LocalId, Option<ExprId>),
    Block(Vec<Stmt>),
    If(ExprId, Vec<Stmt>, Vec<Stmt>),
    /// `for` and `while`.
    For {
        init: Vec<Stmt>,
        condition: Option<ExprId>,
        step: Option<ExprId>,
        body: Vec<Stmt>,
    },
    DoWhile(Vec<Stmt>, ExprId),
    /// The subject is promoted.
    Switch(ExprId, Vec<Stmt>),
    /// A constant of the subject's type and, for a range that is not empty, its last value.
    Case(ExprId, Option<ExprId>),
    Default,
    Label(LabelId),
    Goto(LabelId),
    ComputedGoto(ExprId),
    Break,
    Continue,
    /// The value has the function's result type, which is not `void`.
    Return(Option<ExprId>),
}
