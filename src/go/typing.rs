//! The type of an expression, by the Go specification's rules for "Constants" and "Expressions".
//!
//! While functions are translated one by one, only a function's own locals are in view. What takes its
//! type from a package-level declaration, such as a call or a field, is then `Opaque`.

use std::borrow::Cow;

use super::{BinaryOp, Expr, Locals, Type, UnaryOp};
use crate::name;
use crate::stack::deeper;

#[derive(Clone, Debug, PartialEq)]
pub enum ExprType<'a> {
    Known(Cow<'a, Type>),
    /// It has a type, which a declaration outside the function decides.
    Opaque,
    /// It takes its type from its context.
    Untyped(Untyped),
    /// `Opaque` or `Untyped`: a package-level name may be a variable or a constant.
    Unknown,
}

/// An operation on two numeric kinds has the later one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Untyped {
    Nil,
    Bool,
    String,
    Integer,
    Rune,
    Float,
    Complex,
}

/// The declarations outside a function.
pub trait Surroundings {
    /// The type of a name, a selector or a call, if a declaration gives it.
    fn declared_type(&self, expr: &Expr, locals: &Locals) -> Option<ExprType<'static>>;
    fn underlying<'t>(&self, ty: &'t Type) -> Cow<'t, Type>;
}

struct OutOfView;

impl Surroundings for OutOfView {
    fn declared_type(&self, _: &Expr, _: &Locals) -> Option<ExprType<'static>> {
        None
    }

    fn underlying<'t>(&self, ty: &'t Type) -> Cow<'t, Type> {
        Cow::Borrowed(ty)
    }
}

impl Untyped {
    fn of_literal(text: &str) -> Untyped {
        let exponent =
            if matches!(text.get(..2), Some("0x" | "0X")) { ['.', 'p', 'P'] } else { ['.', 'e', 'E'] };
        match text.as_bytes() {
            [b'"' | b'`', ..] => Untyped::String,
            [b'\'', ..] => Untyped::Rune,
            [.., b'i'] => Untyped::Complex,
            _ if text.contains(exponent) => Untyped::Float,
            _ => Untyped::Integer,
        }
    }

    /// The type that it has where the context asks for none.
    pub fn default_type(self) -> Option<Type> {
        Some(match self {
            Untyped::Nil => return None,
            Untyped::Bool => Type::bool(),
            Untyped::String => Type::string(),
            Untyped::Integer => Type::int(),
            Untyped::Rune => Type::Named(name!("rune")),
            Untyped::Float => Type::float64(),
            Untyped::Complex => Type::Named(name!("complex128")),
        })
    }
}

impl<'a> ExprType<'a> {
    pub fn of(ty: Type) -> ExprType<'a> {
        ExprType::Known(Cow::Owned(ty))
    }

    pub fn known(&self) -> Option<&Type> {
        match self {
            ExprType::Known(ty) => Some(ty),
            _ => None,
        }
    }

    /// Whether its type is the same in every context.
    pub fn is_typed(&self) -> bool {
        matches!(self, ExprType::Known(_) | ExprType::Opaque)
    }

    /// The type of a local that `:=` declares with such a value.
    pub fn inferred(self) -> Type {
        match self {
            ExprType::Known(ty) => ty.into_owned(),
            ExprType::Untyped(kind) => kind.default_type().unwrap_or(Type::Inferred),
            ExprType::Opaque | ExprType::Unknown => Type::Inferred,
        }
    }

    /// The type of an operation that always gives a typed value.
    fn derived(&self, derive: impl FnOnce(&Type) -> Option<Type>) -> ExprType<'a> {
        self.known().and_then(derive).map_or(ExprType::Opaque, ExprType::of)
    }

    /// The type of an operation whose operands have one type.
    fn common(self, other: impl FnOnce() -> ExprType<'a>) -> ExprType<'a> {
        if self.is_typed() {
            return self;
        }
        match (self, other()) {
            (ExprType::Untyped(one), ExprType::Untyped(other)) => ExprType::Untyped(one.max(other)),
            (_, other) if other.is_typed() => other,
            _ => ExprType::Unknown,
        }
    }
}

impl BinaryOp {
    /// Whether it is a comparison or a logical operator.
    pub fn is_test(self) -> bool {
        use BinaryOp::*;
        matches!(self, Eq | Ne | Lt | Le | Gt | Ge | LogicalAnd | LogicalOr)
    }
}

impl Type {
    /// The type of `x[i]`, and of the value in `range x` but for a string.
    pub fn element(&self) -> Option<Type> {
        match self {
            Type::Slice(element) | Type::Array(_, element) => Some((**element).clone()),
            Type::Pointer(array) if matches!(**array, Type::Array(..)) => array.element(),
            _ => (*self == Type::string()).then(Type::byte),
        }
    }
}

impl Expr {
    /// `locals` are those of the function that it stands in.
    pub fn ty<'a>(&'a self, locals: &'a Locals) -> ExprType<'a> {
        self.ty_within(locals, &OutOfView)
    }

    pub fn ty_within<'a>(&'a self, locals: &'a Locals, outer: &impl Surroundings) -> ExprType<'a> {
        if let Some(declared) = deeper(|| outer.declared_type(self, locals)) {
            return declared;
        }
        let of = |operand: &'a Expr| deeper(|| operand.ty_within(locals, outer));
        let element = |ty: &Type| match &*outer.underlying(ty) {
            Type::Pointer(array) => outer.underlying(array).into_owned().pointer().element(),
            other => other.element(),
        };
        match self {
            Expr::Local(local) => match &locals[*local].ty {
                Type::Inferred => ExprType::Opaque,
                ty => ExprType::Known(Cow::Borrowed(ty)),
            },
            Expr::Name(name) => match name.bytes() {
                b"nil" => ExprType::Untyped(Untyped::Nil),
                b"true" | b"false" => ExprType::Untyped(Untyped::Bool),
                b"iota" => ExprType::Untyped(Untyped::Integer),
                _ => ExprType::Unknown,
            },
            Expr::Imported(..) => ExprType::Unknown,
            Expr::Literal(text) => ExprType::Untyped(Untyped::of_literal(text)),
            Expr::Convert(ty, _) | Expr::Composite(ty, _) => ExprType::Known(Cow::Borrowed(ty)),
            Expr::Unary(UnaryOp::Address, place) => of(place).derived(|ty| Some(ty.clone().pointer())),
            Expr::Unary(UnaryOp::Deref, pointer) => of(pointer).derived(|ty| match &*outer.underlying(ty) {
                Type::Pointer(target) => Some((**target).clone()),
                _ => None,
            }),
            Expr::Unary(_, operand)
            | Expr::Binary(BinaryOp::Shl | BinaryOp::Shr, operand, _)
            | Expr::Spread(operand) => of(operand),
            Expr::Binary(op, ..) if op.is_test() => ExprType::Untyped(Untyped::Bool),
            // Long chains lean to the left, so the right operand is the shorter way to an answer.
            Expr::Binary(_, left, right) => of(right).common(|| of(left)),
            Expr::Index(base, _) => of(base).derived(element),
            Expr::Slice(base, ..) => of(base).derived(|ty| match *outer.underlying(ty) == Type::string() {
                true => Some(Type::string()),
                false => element(ty).map(Type::slice),
            }),
            Expr::Closure(closure) => ExprType::of(Type::Func(Box::new(closure.signature.ty(locals)))),
            Expr::Call(callee, arguments) => match (&**callee, self.result_types(locals).as_deref()) {
                (Expr::Name(function), _) => builtin_result(function.bytes(), arguments, of),
                (_, Some([only])) => ExprType::of(only.clone()),
                _ => ExprType::Opaque,
            },
            Expr::Type(_) | Expr::Instance(..) | Expr::Select(..) => ExprType::Opaque,
        }
    }

    /// What a call gives, if the type of its function is known.
    pub fn result_types(&self, locals: &Locals) -> Option<Vec<Type>> {
        let Expr::Call(callee, _) = self else { return None };
        match deeper(|| callee.ty(locals)).known()? {
            Type::Func(function) => Some(function.results.clone()),
            _ => None,
        }
    }

    /// Whether `x := self` gives `x` the type `ty`, provided that `var x ty = self` is legal. It is
    /// `false` for a computed constant, whose default type a reader would have to work out.
    pub fn gives_type(&self, ty: &Type, locals: &Locals) -> bool {
        match self.ty(locals) {
            own if ty.is_interface() => own.known() == Some(ty),
            ExprType::Known(_) | ExprType::Opaque => true,
            ExprType::Untyped(kind) if self.is_signed_literal() => kind.default_type().as_ref() == Some(ty),
            ExprType::Untyped(_) | ExprType::Unknown => *ty == Type::bool(),
        }
    }
}

/// `Opaque` for a function that is not built in.
fn builtin_result<'a>(
    function: &[u8],
    arguments: &'a [Expr],
    of: impl Fn(&'a Expr) -> ExprType<'a>,
) -> ExprType<'a> {
    match (function, arguments) {
        (b"len" | b"cap" | b"copy", _) => ExprType::of(Type::int()),
        (b"make", [Expr::Type(ty), ..]) => ExprType::Known(Cow::Borrowed(ty)),
        (b"new", [Expr::Type(ty)]) => ExprType::of(ty.clone().pointer()),
        (b"append", [slice, ..]) => of(slice).derived(|ty| Some(ty.clone())),
        (b"min" | b"max", [first, rest @ ..]) => {
            rest.iter().fold(of(first), |ty, argument| ty.common(|| of(argument)))
        }
        (b"complex" | b"real" | b"imag", _) if !arguments.iter().any(|argument| of(argument).is_typed()) => {
            ExprType::Unknown
        }
        _ => ExprType::Opaque,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::go::Local;
    use crate::go::testing::*;

    #[test]
    fn types_follow_from_locals_and_literals() {
        let mut locals = Locals::new();
        let mut local = |ty| Expr::Local(locals.push(Local::new(name!("v"), ty)));
        let int32 = || named("int32");
        let (n, row) = (local(int32()), local(Type::Array(4.into(), Box::new(int32())).pointer()));
        let (text, function) = (local(Type::string()), local(Type::func(Vec::new(), false, vec![int32()])));
        let cases = [
            (n.clone().binary(BinaryOp::Add, word("limit")), ExprType::of(int32())),
            (number(1).binary(BinaryOp::Shl, n.clone()), ExprType::Untyped(Untyped::Integer)),
            (number("'a'").binary(BinaryOp::Mul, number("1e3")), ExprType::Untyped(Untyped::Float)),
            (number("0xE"), ExprType::Untyped(Untyped::Integer)),
            (n.clone().binary(BinaryOp::Lt, number(1)), ExprType::Untyped(Untyped::Bool)),
            (row.clone().index(number(0)).address(), ExprType::of(int32().pointer())),
            (row.slice(None, None), ExprType::of(int32().slice())),
            (text.clone().index(number(0)), ExprType::of(Type::byte())),
            (call("len", vec![text]), ExprType::of(Type::int())),
            (call("max", vec![number(0), n]), ExprType::of(int32())),
            (function.call([]), ExprType::of(int32())),
            (call("global", Vec::new()), ExprType::Opaque),
            (word("global").binary(BinaryOp::Add, number(1)), ExprType::Unknown),
        ];
        for (expr, ty) in &cases {
            assert_eq!(expr.ty(&locals), *ty, "of {expr:?}");
        }
    }

    #[test]
    fn a_short_declaration_needs_a_value_of_the_same_type() {
        let gives = |value: Expr, ty| value.gives_type(&named(ty), &Locals::new());
        assert!(gives(number(1), "int") && gives(number("1.5"), "float64"));
        assert!(gives(call("f", Vec::new()), "int32") && gives(word("flag"), "bool"));
        assert!(!gives(number(1), "int32") && !gives(number(1), "float64"));
        assert!(!gives(word("limit"), "int32") && !gives(word("nil"), "error"));
        assert!(!gives(call("f", Vec::new()), "any") && !gives(number(1).convert(Type::int()), "any"));
    }
}
