//! Go expressions and types. Parentheses are the printer's business.

use super::{LocalId, Stmt};
use crate::name::Name;

/// An imported package.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Package {
    /// The name that files refer to it by. No package-level name of ours equals it.
    pub name: Name,
    /// The import path; for a runtime package, relative to the runtime's.
    pub path: Name,
    pub runtime: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Type {
    /// Predeclared, or declared in this package.
    Named(Name),
    /// With type arguments, if it is generic.
    Imported(Package, Name, Vec<Type>),
    Pointer(Box<Type>),
    Slice(Box<Type>),
    Array(Length, Box<Type>),
    Func(Box<FuncType>),
}

/// An array's length. Its spelling makes no difference to the type.
#[derive(Clone, Debug)]
pub struct Length {
    pub value: u64,
    pub spelling: Option<Box<Expr>>,
}

impl From<u64> for Length {
    fn from(value: u64) -> Length {
        Length { value, spelling: None }
    }
}

impl PartialEq for Length {
    fn eq(&self, other: &Length) -> bool {
        self.value == other.value
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct FuncType {
    pub params: Vec<Type>,
    /// The last parameter is `...T`, where `T` is its listed type.
    pub variadic: bool,
    pub result: Option<Type>,
}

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
    /// `f[T]`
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
    pub params: Vec<LocalId>,
    pub result: Option<Type>,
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

impl Type {
    pub fn is_cursor(&self) -> bool {
        matches!(self, Type::Imported(package, name, _) if *package == Package::libc() && *name == crate::name!("Cursor"))
    }
}
