//! Constructors that keep the tree as short as a person would write it.

use super::{BinaryOp, Closure, Expr, If, Package, Signature, Stmt, StmtKind, Type, UnaryOp};
use crate::name;
use crate::name::Name;

impl Package {
    pub fn libc() -> Package {
        Package { name: name!("libc"), path: name!("libc"), runtime: true }
    }

    pub fn cnum() -> Package {
        Package { name: name!("cnum"), path: name!("cnum"), runtime: true }
    }

    pub fn std() -> Package {
        Package { name: name!("std"), path: name!("std"), runtime: true }
    }

    pub fn math() -> Package {
        Package { name: name!("math"), path: name!("math"), runtime: false }
    }

    pub fn guest() -> Package {
        Package { name: name!("guest"), path: name!("guest"), runtime: true }
    }

    pub fn stdio() -> Package {
        Package { name: name!("stdio"), path: name!("stdio"), runtime: true }
    }

    pub fn fmt() -> Package {
        Package { name: name!("fmt"), path: name!("fmt"), runtime: false }
    }

    pub fn io() -> Package {
        Package { name: name!("io"), path: name!("io"), runtime: false }
    }

    /// Those that only a library's API may need.
    pub fn of_api() -> [Package; 3] {
        [Package::guest(), Package::stdio(), Package::io()]
    }

    pub fn unsafe_() -> Package {
        Package { name: name!("unsafe"), path: name!("unsafe"), runtime: false }
    }
}

/// An exported name of the runtime's core package.
#[macro_export]
macro_rules! libc {
    ($name:literal) => {
        $crate::go::Expr::Imported($crate::go::Package::libc(), $crate::name!($name))
    };
}

/// One of Go's predeclared names.
#[macro_export]
macro_rules! builtin {
    ($name:literal) => {
        $crate::go::Expr::Name($crate::name!($name))
    };
}

impl Expr {
    pub fn literal(text: impl ToString) -> Expr {
        Expr::Literal(text.to_string().into())
    }

    pub fn closure(signature: Signature, body: Vec<Stmt>) -> Expr {
        Expr::Closure(Box::new(Closure { signature, body }))
    }

    pub fn is_literal(&self, text: &str) -> bool {
        matches!(self, Expr::Literal(spelling) if **spelling == *text)
    }

    /// Whether it is the zero of its type, and has no name worth keeping.
    pub fn is_zero(&self) -> bool {
        match self {
            Expr::Composite(_, elements) => elements.is_empty(),
            Expr::Name(name) => matches!(name.bytes(), b"nil" | b"false"),
            _ => ["0", "0.0", "\"\""].iter().any(|zero| self.is_literal(zero)),
        }
    }

    pub fn is_signed_literal(&self) -> bool {
        match self {
            Expr::Unary(UnaryOp::Negate, magnitude) => matches!(**magnitude, Expr::Literal(_)),
            other => matches!(other, Expr::Literal(_)),
        }
    }

    pub fn call(self, args: impl Into<Vec<Expr>>) -> Expr {
        Expr::Call(Box::new(self), args.into())
    }

    pub fn instance(self, ty: Type) -> Expr {
        Expr::Instance(Box::new(self), vec![ty])
    }

    pub fn convert(self, ty: Type) -> Expr {
        Expr::Convert(ty, Box::new(self))
    }

    /// Converts a number. A length needs no other conversion first, since it is never negative.
    pub fn converted_length(self, ty: Type) -> Expr {
        match self {
            Expr::Convert(Type::Named(wide), length)
                if wide == name!("uint64")
                    && matches!(&*length, Expr::Call(function, _) if **function == Expr::Name(name!("len"))) =>
            {
                if ty == Type::int() {
                    *length
                } else {
                    length.convert(ty)
                }
            }
            other => other.convert(ty),
        }
    }

    pub fn unary(self, op: UnaryOp) -> Expr {
        Expr::Unary(op, Box::new(self))
    }

    pub fn binary(self, op: BinaryOp, right: Expr) -> Expr {
        Expr::Binary(op, Box::new(self), Box::new(right))
    }

    pub fn negated(self) -> Expr {
        match self {
            Expr::Unary(UnaryOp::Not, operand) => *operand,
            Expr::Binary(BinaryOp::Eq, left, right) => Expr::Binary(BinaryOp::Ne, left, right),
            Expr::Binary(BinaryOp::Ne, left, right) => Expr::Binary(BinaryOp::Eq, left, right),
            Expr::Binary(BinaryOp::LogicalAnd, left, right)
                if [&left, &right].iter().all(|test| matches!(***test, Expr::Binary(BinaryOp::Eq, ..))) =>
            {
                left.negated().binary(BinaryOp::LogicalOr, right.negated())
            }
            Expr::Binary(BinaryOp::LogicalOr, left, right)
                if [&left, &right].iter().all(|test| matches!(***test, Expr::Binary(BinaryOp::Ne, ..))) =>
            {
                left.negated().binary(BinaryOp::LogicalAnd, right.negated())
            }
            Expr::Name(name) if name == name!("false") => builtin!("true"),
            Expr::Name(name) if name == name!("true") => builtin!("false"),
            other => other.unary(UnaryOp::Not),
        }
    }

    pub fn negated_if(self, negate: bool) -> Expr {
        if negate { self.negated() } else { self }
    }

    pub fn dereference(self) -> Expr {
        match self {
            Expr::Unary(UnaryOp::Address, place) if !matches!(*place, Expr::Composite(..)) => *place,
            other => other.unary(UnaryOp::Deref),
        }
    }

    pub fn address(self) -> Expr {
        match self {
            Expr::Unary(UnaryOp::Deref, pointer) => *pointer,
            other => other.unary(UnaryOp::Address),
        }
    }

    /// Go follows one pointer by itself in a selector, and in an index or slice of an array.
    pub fn without_deref(self) -> Expr {
        match self {
            Expr::Unary(UnaryOp::Deref, pointer) => *pointer,
            other => other,
        }
    }

    /// Drops a conversion to `any`, for a place that converts by itself.
    pub fn without_boxing(self) -> Expr {
        match self {
            Expr::Convert(Type::Named(name), operand) if name == name!("any") => *operand,
            other => other,
        }
    }

    /// The `c` of `int32(int8(c))`, for a place that only uses the low byte.
    pub fn without_sign_of_char(self) -> Expr {
        match &self {
            Expr::Convert(Type::Named(wide), signed)
                if let Expr::Convert(Type::Named(narrow), byte) = &**signed
                    && [*wide, *narrow] == [name!("int32"), name!("int8")] =>
            {
                (**byte).clone()
            }
            _ => self,
        }
    }

    pub fn select(self, name: Name) -> Expr {
        Expr::Select(Box::new(self.without_deref()), name)
    }

    pub fn method(self, name: Name, args: impl Into<Vec<Expr>>) -> Expr {
        self.select(name).call(args)
    }

    pub fn index(self, index: Expr) -> Expr {
        Expr::Index(Box::new(self), Box::new(index))
    }

    pub fn slice(self, from: Option<Expr>, to: Option<Expr>) -> Expr {
        let from = from.filter(|from| !from.is_literal("0"));
        let is_whole = |to: &Expr| matches!(to, Expr::Call(function, args) if **function == builtin!("len") && args[..] == [self.clone()]);
        let to = to.filter(|to| self.has_call() || !is_whole(to));
        match self {
            Expr::Slice(whole, None, None) => Expr::Slice(whole, from.map(Box::new), to.map(Box::new)),
            other => Expr::Slice(Box::new(other), from.map(Box::new), to.map(Box::new)),
        }
    }
}

impl StmtKind {
    /// `x = x + y` becomes `x += y`.
    pub fn assign(target: Expr, value: Expr) -> StmtKind {
        use BinaryOp::*;
        match value {
            Expr::Binary(
                op @ (Add | Sub | Mul | Div | Rem | Shl | Shr | And | AndNot | Or | Xor),
                left,
                right,
            ) if *left == target => StmtKind::Update(op, target, *right),
            value => StmtKind::Assign(vec![target], vec![value]),
        }
    }

    pub fn branch(condition: Expr, then: Vec<Stmt>, otherwise: Vec<Stmt>) -> StmtKind {
        StmtKind::If(Box::new(If { init: None, condition, then, otherwise }))
    }
}
