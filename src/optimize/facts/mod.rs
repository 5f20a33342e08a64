//! What the passes over a whole Go package know of it and of the runtime.
//!
//! | Question | Module |
//! |---|---|
//! | What does a name declare? | This one, and `runtime` |
//! | What is its type? What does it call? | `typing` |
//! | Is it a constant, and which? | `constants` |
//! | Does it read memory, or do more than compute? | `effects` |
//! | Where is a local set? Is its address taken? | `usage` |
//! | Is it read again? | `liveness` |
//! | How much code is it? | `weight` |

mod constants;
mod effects;
mod liveness;
mod runtime;
mod typing;
mod usage;
mod weight;

use std::sync::OnceLock;

use index_vec::IndexVec;
use rustc_hash::FxHashMap;

use crate::go::{self, DeclKind, Expr, Field, Func, Locals, Type};
use crate::name::Name;
pub use constants::{Constancy, Constant, KnownLocals};
pub use liveness::Liveness;
pub use typing::Callee;
pub use usage::Usage;
pub use weight::{expr_weight, weight};

index_vec::define_index_type! { pub struct FunctionId = u32; }

/// A package-level name, with its package unless that is the program's.
type Key = (Option<go::Package>, Name);

#[derive(Default)]
pub struct Package {
    types: FxHashMap<Key, Definition>,
    values: FxHashMap<Key, Value>,
    methods: FxHashMap<(Key, Name), FunctionId>,
    pub functions: IndexVec<FunctionId, Function>,
}

struct Definition {
    params: Vec<Name>,
    shape: Shape,
}

enum Shape {
    Alias(Type),
    Defined(Type),
    Struct(Vec<Field>),
}

enum Value {
    Variable(Option<Type>),
    Constant { ty: Option<Type>, value: Expr, iota: usize, evaluated: OnceLock<Constancy> },
    Function(FunctionId),
}

/// What the C says of a function's calls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Advice {
    /// It is `noinline` or `cold`, or never returns.
    OutOfLine,
    None,
    Inline,
    AlwaysInline,
}

pub struct Function {
    pub func: Func,
    pub advice: Advice,
    pub is_runtime: bool,
    /// Its body means the same in any function of the package.
    pub is_movable: bool,
    /// Those of the function, or of its receiver's type.
    type_params: Vec<Name>,
    summary: OnceLock<Summary>,
}

/// Of a function's body.
pub struct Summary {
    pub usage: IndexVec<go::LocalId, Usage>,
    pub weight: usize,
}

impl Function {
    pub fn new(func: Func, advice: Advice) -> Function {
        let mut type_params = Vec::from_iter(func.type_params.iter().map(|param| param.name));
        if let Some(receiver) = func.receiver {
            let arguments =
                named(base_of(&func.locals[receiver].ty)).map_or(&[][..], |(_, arguments)| arguments);
            type_params.extend(arguments.iter().filter_map(named).map(|((_, name), _)| name));
        }
        let mut is_movable = !func.signature.variadic && func.signature.named_results().is_empty();
        go::walk_stmts(&func.body, &mut |stmt| {
            is_movable &= !matches!(stmt.kind, go::StmtKind::Defer(_));
            stmt.for_each_closure(|_| is_movable = false);
        });
        Function { func, advice, is_runtime: false, is_movable, type_params, summary: OnceLock::new() }
    }

    pub fn is_generic(&self) -> bool {
        !self.type_params.is_empty()
    }

    /// With the receiver first.
    pub fn params(&self) -> impl Iterator<Item = go::LocalId> {
        self.func.receiver.into_iter().chain(self.func.signature.params.iter().copied())
    }

    pub fn replace(&mut self, func: Func) {
        (self.func, self.summary) = (func, OnceLock::new());
    }
}

impl Package {
    pub fn with_runtime() -> Package {
        let mut package = Package::default();
        runtime::declare(&mut package);
        package
    }

    pub fn add_function(&mut self, home: Option<go::Package>, function: Function) -> FunctionId {
        let (id, func) = (self.functions.next_idx(), &function.func);
        match func.receiver.and_then(|receiver| named(base_of(&func.locals[receiver].ty))) {
            Some((owner, _)) => _ = self.methods.insert((owner, func.name), id),
            None => _ = self.values.insert((home, func.name), Value::Function(id)),
        }
        self.functions.push(function)
    }

    /// Notes a declaration that is no function. A variable gets its type from what has been declared so far.
    pub fn declare(&mut self, home: Option<go::Package>, kind: &DeclKind) {
        let mut define = |ty: &go::TypeName, shape| {
            let params = ty.params.iter().map(|param| param.name).collect();
            self.types.insert((home, ty.name), Definition { params, shape });
        };
        match kind {
            DeclKind::Notes | DeclKind::Func(_) => {}
            DeclKind::Alias(name, ty) => define(name, Shape::Alias(ty.clone())),
            DeclKind::Defined(name, ty) => define(name, Shape::Defined(ty.clone())),
            DeclKind::Struct(name, fields) => define(name, Shape::Struct(fields.clone())),
            DeclKind::Var(spec) => {
                let locals = Locals::new();
                let ty = spec.ty.clone().or_else(|| self.view(&locals).type_of(spec.value.as_ref()?));
                self.values.insert((home, spec.name), Value::Variable(ty));
            }
            DeclKind::Const(specs) => {
                let mut last = None;
                for (iota, spec) in specs.iter().enumerate() {
                    last = spec.value.as_ref().map(|value| (value, &spec.ty)).or(last);
                    let Some((value, ty)) = last else { continue };
                    let constant = Value::Constant {
                        ty: ty.clone(),
                        value: value.clone(),
                        iota,
                        evaluated: OnceLock::new(),
                    };
                    self.values.insert((home, spec.name), constant);
                }
            }
        }
    }

    pub fn summary(&self, id: FunctionId) -> &Summary {
        let function = &self.functions[id];
        let Func { body, locals, .. } = &function.func;
        function
            .summary
            .get_or_init(|| Summary { usage: self.view(locals).usage(body), weight: weight(body) })
    }

    pub fn view<'a>(&'a self, locals: &'a Locals) -> View<'a> {
        View { package: self, locals }
    }

    /// The function that a name stands for.
    pub fn function_named(&self, expr: &Expr) -> Option<FunctionId> {
        match self.value(expr)? {
            Value::Function(id) => Some(*id),
            _ => None,
        }
    }

    fn value(&self, expr: &Expr) -> Option<&Value> {
        match *expr {
            Expr::Name(name) => self.values.get(&(None, name)),
            Expr::Imported(package, name) => self.values.get(&(Some(package), name)),
            _ => None,
        }
    }
}

/// The package, as seen from inside one function.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub package: &'a Package,
    pub locals: &'a Locals,
}

/// The name of a type that has one, and its type arguments.
fn named(ty: &Type) -> Option<(Key, &[Type])> {
    match ty {
        Type::Named(name) => Some(((None, *name), &[])),
        Type::Generic(name, arguments) => Some(((None, *name), arguments)),
        Type::Imported(package, name, arguments) => Some(((Some(*package), *name), arguments)),
        _ => None,
    }
}

fn base_of(receiver: &Type) -> &Type {
    if let Type::Pointer(base) = receiver { base } else { receiver }
}

/// The name of a function of package `unsafe` that `expr` calls, and its arguments.
pub fn unsafe_call(expr: &Expr) -> Option<(&'static str, &[Expr])> {
    match expr {
        Expr::Call(callee, arguments)
            if let Expr::Imported(package, name) = **callee
                && package == go::Package::unsafe_() =>
        {
            Some((name.as_str(), arguments))
        }
        _ => None,
    }
}

/// Whether it asks about its operand's type, and does not evaluate it.
pub fn is_measure(expr: &Expr) -> bool {
    matches!(unsafe_call(expr), Some(("Sizeof" | "Offsetof" | "Alignof", _)))
}

/// As `unsafe_call`, for one of Go's built-in functions.
pub fn builtin_call(expr: &Expr) -> Option<(&'static str, &[Expr])> {
    match expr {
        Expr::Call(callee, arguments)
            if let Expr::Name(name) = **callee
                && go::identifiers::is_predeclared(name.as_str()) =>
        {
            Some((name.as_str(), arguments))
        }
        _ => None,
    }
}
