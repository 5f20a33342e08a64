//! Go's types.

use super::Expr;
use crate::name;
use crate::name::Name;
use crate::stack::deeper;

/// An imported package.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Package {
    /// The name that files refer to it by. No package-level name of ours equals it.
    pub name: Name,
    /// The import path; for a runtime package, relative to the runtime's.
    pub path: Name,
    pub runtime: bool,
}

/// Equal values are identical types. Unequal ones may be too, since a name can be an alias.
#[derive(Clone, Debug, PartialEq)]
pub enum Type {
    /// Predeclared, a type parameter, or declared in this package.
    Named(Name),
    /// A generic type of this package, with its type arguments.
    Generic(Name, Vec<Type>),
    /// With type arguments, if it is generic.
    Imported(Package, Name, Vec<Type>),
    Pointer(Box<Type>),
    Slice(Box<Type>),
    Array(Length, Box<Type>),
    Func(Box<FuncType>),
    /// Left to Go's compiler. Only a local that `:=` declares can have it, since it cannot be printed.
    Inferred,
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

#[derive(Clone, Debug, Default)]
pub struct FuncType {
    pub params: Vec<Type>,
    /// The last parameter, a `[]T`, is written `...T`.
    pub variadic: bool,
    pub results: Vec<Type>,
    /// Empty, or one for each result. They make no difference to the type.
    pub result_names: Vec<Name>,
}

impl PartialEq for FuncType {
    fn eq(&self, other: &FuncType) -> bool {
        self.params == other.params && self.variadic == other.variadic && self.results == other.results
    }
}

impl Type {
    pub fn any() -> Type {
        Type::Named(name!("any"))
    }

    pub fn bool() -> Type {
        Type::Named(name!("bool"))
    }

    pub fn byte() -> Type {
        Type::Named(name!("byte"))
    }

    pub fn error() -> Type {
        Type::Named(name!("error"))
    }

    pub fn float64() -> Type {
        Type::Named(name!("float64"))
    }

    pub fn int() -> Type {
        Type::Named(name!("int"))
    }

    pub fn string() -> Type {
        Type::Named(name!("string"))
    }

    pub fn uintptr() -> Type {
        Type::Named(name!("uintptr"))
    }

    pub fn unsafe_pointer() -> Type {
        Type::Imported(Package::unsafe_(), name!("Pointer"), Vec::new())
    }

    pub fn func(params: Vec<Type>, variadic: bool, results: Vec<Type>) -> Type {
        Type::Func(Box::new(FuncType { params, variadic, results, result_names: Vec::new() }))
    }

    /// Puts `arguments` in place of the type parameters of those names.
    pub fn substitute(&mut self, arguments: &[(Name, Type)]) {
        if arguments.is_empty() {
            return;
        }
        match self {
            Type::Named(name) if let Some((_, argument)) = arguments.iter().find(|(own, _)| own == name) => {
                *self = argument.clone()
            }
            _ => self.for_each_inner(|inner| inner.substitute(arguments)),
        }
    }

    pub fn pointer(self) -> Type {
        Type::Pointer(Box::new(self))
    }

    pub fn slice(self) -> Type {
        Type::Slice(Box::new(self))
    }

    /// Whether it is a predeclared integer type.
    pub fn is_integer(&self) -> bool {
        let Type::Named(name) = self else { return false };
        let signed = name.bytes().strip_prefix(b"u").unwrap_or(name.bytes());
        matches!(name.bytes(), b"byte" | b"rune" | b"uintptr")
            || matches!(signed, b"int" | b"int8" | b"int16" | b"int32" | b"int64")
    }

    /// Whether it is a predeclared integer or floating type.
    pub fn is_number(&self) -> bool {
        self.is_integer()
            || matches!(self, Type::Named(name) if matches!(name.bytes(), b"float32" | b"float64"))
    }

    /// Whether it is one of the interfaces that translations use. A value of another type is assignable to it.
    pub fn is_interface(&self) -> bool {
        match self {
            Type::Named(name) => matches!(name.bytes(), b"any" | b"error"),
            Type::Imported(package, ..) => *package == Package::io(),
            _ => false,
        }
    }

    /// Visits the type, and then the parts of what `visit` has made of it.
    pub fn for_each_part(&mut self, visit: &mut impl FnMut(&mut Type)) {
        visit(self);
        self.for_each_inner(|part| part.for_each_part(visit));
    }

    fn for_each_inner(&mut self, mut visit: impl FnMut(&mut Type)) {
        deeper(|| match self {
            Type::Named(_) | Type::Inferred => {}
            Type::Generic(_, arguments) | Type::Imported(_, _, arguments) => {
                arguments.iter_mut().for_each(visit)
            }
            Type::Pointer(inner) | Type::Slice(inner) | Type::Array(_, inner) => visit(inner),
            Type::Func(func) => func.params.iter_mut().chain(&mut func.results).for_each(visit),
        })
    }
}
