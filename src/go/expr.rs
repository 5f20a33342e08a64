//! Go expressions. Parentheses are the printer's business.

use super::{LocalId, Package, Signature, Stmt, Type};
use crate::name::Name;

#[derive(Clone, Debug, PartialEq)]
pub enum Expr {
    Local(LocalId),
    /// Predeclared (`nil`, `true`, `len`, `iota`, `_`), or declared in this package.
    Name(Name),
    Imported(Package, Name),
    /// A number without sign, a character or a string, spelled as Go.
    Literal(Box<str>),
    /// A type where Go's grammar has an expression: `new(T)`.
    Type(Type),
    Unary(UnaryOp, Box<Expr>),
    Binary(BinaryOp, Box<Expr>, Box<Expr>),
    Convert(Type, Box<Expr>),
    Call(Box<Expr>, Vec<Expr>),
    /// `xs...`, as a call's last argument.
    Spread(Box<Expr>),
    /// `f[T]`, for a generic function of this or another package.
    Instance(Box<Expr>, Vec<Type>),
    /// `x.name`
    Select(Box<Expr>, Name),
    Index(Box<Expr>, Box<Expr>),
    Slice(Box<Expr>, Option<Box<Expr>>, Option<Box<Expr>>),
    /// The printer leaves out an element's type where Go allows, and chooses the line breaks.
    Composite(Type, Vec<Element>),
    /// Shares the locals and labels of the function around it. Jumps do not cross its braces.
    Closure(Box<Closure>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Element {
    pub key: Key,
    pub value: Expr,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Key {
    None,
    Field(Name),
    Index(u64),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Closure {
    pub signature: Signature,
    pub body: Vec<Stmt>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnaryOp {
    Negate,
    Complement,
    Not,
    Deref,
    Address,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BinaryOp {
    Add,
    Sub,
    Mul,
    Div,
    Rem,
    Shl,
    Shr,
    And,
    AndNot,
    Or,
    Xor,
    Eq,
    Ne,
    Lt,
    Le,
    Gt,
    Ge,
    LogicalAnd,
    LogicalOr,
}

impl BinaryOp {
    pub fn spelling(self) -> &'static str {
        use BinaryOp::*;
        match self {
            Add => "+",
            Sub => "-",
            Mul => "*",
            Div => "/",
            Rem => "%",
            Shl => "<<",
            Shr => ">>",
            And => "&",
            AndNot => "&^",
            Or => "|",
            Xor => "^",
            Eq => "==",
            Ne => "!=",
            Lt => "<",
            Le => "<=",
            Gt => ">",
            Ge => ">=",
            LogicalAnd => "&&",
            LogicalOr => "||",
        }
    }
}
