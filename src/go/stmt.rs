//! Go statements, and the few C-like ones that `postproc` replaces.

use super::{BinaryOp, Expr};
use crate::source::{Line, Notes};

index_vec::define_index_type! { pub struct LocalId = u32; }
index_vec::define_index_type! { pub struct LabelId = u32; }

/// In a function with more returns, Go runs deferred calls through its slow general path.
pub const MAX_DEFERRING_RETURNS: usize = 14;

#[derive(Clone, Debug, PartialEq)]
pub struct Stmt {
    pub kind: StmtKind,
    pub notes: Notes,
}

impl From<StmtKind> for Stmt {
    fn from(kind: StmtKind) -> Stmt {
        Stmt { kind, notes: None }
    }
}

/// The notes of two things that become one line.
pub fn join_notes(first: Notes, second: Notes) -> Notes {
    match (first, second) {
        (Some(mut joined), Some(second)) => {
            if second.trailing.is_some() {
                joined.above.extend(joined.trailing.take().map(Line::Comment));
                joined.trailing = second.trailing;
            }
            joined.above.extend(second.above);
            Some(joined)
        }
        (first, second) => first.or(second),
    }
}

/// Every loop and switch has a label of its own, which `Break` and `Continue` always name.
#[derive(Clone, Debug, PartialEq)]
pub enum StmtKind {
    /// Only its notes.
    Empty,
    /// A call.
    Expr(Expr),
    /// `var x T = value`, or `x := value` if it is `typed`: the value alone gives the local its type.
    Declare {
        local: LocalId,
        value: Option<Expr>,
        typed: bool,
    },
    /// `a, _ := f()` or `a, b := x, y`, where `None` is the blank.
    DeclareSeveral(Vec<Option<LocalId>>, Vec<Expr>),
    /// As many values as targets, or one call with as many results.
    Assign(Vec<Expr>, Vec<Expr>),
    /// `x op= y`; printed as `x++` or `x--` where that is the same.
    Update(BinaryOp, Expr, Expr),
    Block(Vec<Stmt>),
    If(Box<If>),
    For(Box<For>),
    Switch(Box<Switch>),
    Label(LabelId),
    Goto(LabelId),
    /// The label is `None` where Go needs none, which only `postproc` decides.
    Break(Option<LabelId>),
    Continue(Option<LabelId>),
    Fallthrough,
    /// A value for each result, even a named one, or one call that gives them all.
    Return(Vec<Expr>),
    Defer(Expr),
    /// C's `switch`: control enters the body at a `Case`, however deeply nested, and runs on.
    /// The subject is evaluated once.
    OpenSwitch(LabelId, Expr, Vec<Stmt>),
    /// Belongs to the innermost `OpenSwitch`.
    Case(CaseLabel),
}

/// The values of one switch are distinct constants.
#[derive(Clone, Debug, PartialEq)]
pub enum CaseLabel {
    Value(Expr),
    /// Both ends included.
    Range(Expr, Expr),
    Default,
}

#[derive(Clone, Debug, PartialEq)]
pub struct If {
    /// Only `postproc` sets it.
    pub init: Option<Stmt>,
    pub condition: Expr,
    pub then: Vec<Stmt>,
    /// A lone `If` is printed as `else if`.
    pub otherwise: Vec<Stmt>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct For {
    pub label: LabelId,
    /// Any statements before `postproc`. After it, at most one simple statement, or several
    /// `Declare`s that are printed as one.
    pub init: Vec<Stmt>,
    pub condition: Option<Expr>,
    /// As `init`. It runs after the body and on `Continue`, and may `Break` this loop: that is
    /// how `do ... while` arrives.
    pub post: Vec<Stmt>,
    pub body: Vec<Stmt>,
    /// In place of `init`, `condition` and `post`. No `Goto` or `Case` may enter such a loop.
    pub range: Option<Range>,
    pub limit: Limit,
}

/// What the lowering knows of the `n` in a condition `i < n`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Unknown,
    Constant,
    /// It is no constant, and the loop changes nothing that it reads.
    SteadyVariable,
    /// These two are the same, where it counts the elements of an array or a slice.
    ConstantLength,
    SteadyLength,
}

impl For {
    pub fn new(
        label: LabelId,
        init: Vec<Stmt>,
        condition: Option<Expr>,
        post: Vec<Stmt>,
        body: Vec<Stmt>,
    ) -> For {
        For { label, init, condition, post, body, range: None, limit: Limit::Unknown }
    }
}

/// `for key, value := range subject`. Each round has its own key and value.
#[derive(Clone, Debug, PartialEq)]
pub struct Range {
    pub key: Option<LocalId>,
    pub value: Option<LocalId>,
    /// A slice, an array, or an integer, which has only keys. It is evaluated once.
    pub subject: Expr,
}

impl Range {
    /// The locals that it declares.
    pub fn variables(&self) -> impl Iterator<Item = LocalId> + use<> {
        self.key.into_iter().chain(self.value)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Switch {
    pub label: LabelId,
    pub subject: Option<Expr>,
    pub clauses: Vec<Clause>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Clause {
    /// Empty for `default`.
    pub values: Vec<Expr>,
    pub body: Vec<Stmt>,
    pub notes: Notes,
}
