//! Go's package-level declarations. Their names are final when lowering writes them.

use index_vec::IndexVec;

use super::{Expr, FuncType, LabelId, LocalId, Stmt, Type};
use crate::builtin;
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
    Alias(TypeName, Type),
    /// `type name T`
    Defined(TypeName, Type),
    Struct(TypeName, Vec<Field>),
    Func(Box<Func>),
}

impl From<Func> for DeclKind {
    fn from(func: Func) -> DeclKind {
        DeclKind::Func(Box::new(func))
    }
}

impl DeclKind {
    /// The package-level names that it declares. A method has none.
    pub fn names(&self) -> Vec<Name> {
        match self {
            DeclKind::Notes => Vec::new(),
            DeclKind::Const(specs) => specs.iter().map(|spec| spec.name).collect(),
            DeclKind::Var(spec) => vec![spec.name],
            DeclKind::Alias(ty, _) | DeclKind::Defined(ty, _) | DeclKind::Struct(ty, _) => vec![ty.name],
            DeclKind::Func(func) => Vec::from_iter(func.receiver.is_none().then_some(func.name)),
        }
    }
}

/// `T`, or `T[P any]`, where a type is declared.
#[derive(Clone, Debug)]
pub struct TypeName {
    pub name: Name,
    pub params: Vec<TypeParam>,
}

impl From<Name> for TypeName {
    fn from(name: Name) -> TypeName {
        TypeName { name, params: Vec::new() }
    }
}

/// Its declaration refers to it as a `Type::Named`.
#[derive(Clone, Debug)]
pub struct TypeParam {
    pub name: Name,
    /// The name of an interface.
    pub constraint: Type,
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
    /// It makes the function a method. The arguments of a `Type::Generic` here declare type parameters.
    pub receiver: Option<LocalId>,
    /// A method has none of its own.
    pub type_params: Vec<TypeParam>,
    pub signature: Signature,
    pub body: Vec<Stmt>,
    pub locals: Locals,
    /// Wished-for names, which `postproc` makes unique, or `_` where no jump names them.
    pub labels: IndexVec<LabelId, Name>,
    /// It has `//go:nocheckptr`, so `-race` does not check its conversions of pointers.
    pub is_exempt_from_pointer_checks: bool,
}

impl Func {
    /// `func name() {}`
    pub fn new(name: Name) -> Func {
        Func {
            name,
            receiver: None,
            type_params: Vec::new(),
            signature: Signature::default(),
            body: Vec::new(),
            locals: Locals::new(),
            labels: IndexVec::new(),
            is_exempt_from_pointer_checks: false,
        }
    }
}

/// The parameters and results of a function or a closure.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Signature {
    pub params: Vec<LocalId>,
    /// The last parameter, a `[]T`, is written `...T`.
    pub variadic: bool,
    pub results: Results,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Results {
    Unnamed(Vec<FuncResult>),
    /// Variables that start as zero, and that a deferred closure can still change.
    Named(Vec<LocalId>),
}

impl Default for Results {
    fn default() -> Results {
        Results::Unnamed(Vec::new())
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct FuncResult {
    pub ty: Type,
    /// Returned where C runs off the function's end.
    pub zero: Expr,
}

impl From<Type> for FuncResult {
    fn from(ty: Type) -> FuncResult {
        FuncResult { zero: zero_of(&ty), ty }
    }
}

impl Signature {
    /// With unnamed results, and not variadic.
    pub fn new<R: Into<FuncResult>>(params: Vec<LocalId>, results: impl IntoIterator<Item = R>) -> Signature {
        let results = Results::Unnamed(results.into_iter().map(Into::into).collect());
        Signature { params, variadic: false, results }
    }

    pub fn named_results(&self) -> &[LocalId] {
        match &self.results {
            Results::Named(locals) => locals,
            Results::Unnamed(_) => &[],
        }
    }

    /// The locals that it declares.
    pub fn variables(&self) -> impl Iterator<Item = LocalId> {
        self.params.iter().chain(self.named_results()).copied()
    }

    pub fn result_types<'a>(&'a self, locals: &'a Locals) -> Vec<&'a Type> {
        match &self.results {
            Results::Unnamed(results) => results.iter().map(|result| &result.ty).collect(),
            Results::Named(results) => results.iter().map(|&result| &locals[result].ty).collect(),
        }
    }

    pub fn ty(&self, locals: &Locals) -> FuncType {
        let params = self.params.iter().map(|&param| locals[param].ty.clone()).collect();
        let results = self.result_types(locals).into_iter().cloned().collect();
        FuncType { params, variadic: self.variadic, results, result_names: Vec::new() }
    }
}

/// Those of a function and of the closures in it.
pub type Locals = IndexVec<LocalId, Local>;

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

impl Local {
    pub fn new(name: Name, ty: Type) -> Local {
        Local { name, zero: zero_of(&ty), ty, addressed: false }
    }
}

/// `*new(T)` where the type's spelling does not show a shorter form.
fn zero_of(ty: &Type) -> Expr {
    match ty {
        Type::Pointer(_) | Type::Slice(_) | Type::Func(_) => builtin!("nil"),
        _ if ty.is_interface() => builtin!("nil"),
        _ if ty.is_number() => Expr::literal(0),
        _ => builtin!("new").call([Expr::Type(ty.clone())]).dereference(),
    }
}
