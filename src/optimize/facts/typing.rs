//! Types with the whole package in view, by the Go specification's rules. `None` means "not known".

use std::borrow::Cow;

use super::{Definition, FunctionId, Package, Shape, Value, View, base_of, builtin_call, named, unsafe_call};
use crate::go::{Expr, ExprType, Locals, Surroundings, Type, Untyped};
use crate::name::Name;
use crate::stack::deeper;

/// The function or method that a call names.
pub struct Callee {
    pub id: FunctionId,
    pub type_arguments: Vec<(Name, Type)>,
    /// The type of the expression before the dot, if it is a method.
    receiver: Option<Type>,
}

enum Target {
    Declared(Callee),
    /// A function value of this type.
    Value(Type),
}

const WORD_BYTES: u64 = 8;

impl Package {
    fn definition(&self, ty: &Type) -> Option<(&Definition, Vec<(Name, Type)>)> {
        let (key, arguments) = named(ty)?;
        let definition = self.types.get(&key)?;
        Some((definition, definition.params.iter().copied().zip(arguments.iter().cloned()).collect()))
    }

    /// The same type, by a spelling that is no alias.
    pub fn unaliased<'t>(&self, ty: &'t Type) -> Cow<'t, Type> {
        match named(ty).and_then(|(key, _)| self.types.get(&key)) {
            Some(Definition { shape: Shape::Alias(other), .. }) => {
                Cow::Owned(self.unaliased(other).into_owned())
            }
            _ => match ty {
                Type::Named(name) if name.bytes() == b"uint8" => Cow::Owned(Type::byte()),
                Type::Named(name) if name.bytes() == b"rune" => {
                    Cow::Owned(Type::Named(crate::name!("int32")))
                }
                _ => Cow::Borrowed(ty),
            },
        }
    }

    pub fn are_identical(&self, one: &Type, other: &Type) -> bool {
        one == other || self.unify(one, other, &[], &mut Vec::new())
    }

    /// Whether `pattern` is `actual`, once the type parameters in it have the arguments that this adds to `found`.
    fn unify(&self, pattern: &Type, actual: &Type, params: &[Name], found: &mut Vec<(Name, Type)>) -> bool {
        if let Type::Named(name) = pattern
            && params.contains(name)
        {
            let known =
                found.iter().find(|(own, _)| own == name).map(|(_, ty)| self.are_identical(ty, actual));
            found.extend(known.is_none().then(|| (*name, actual.clone())));
            return known.unwrap_or(true);
        }
        let mut all = |patterns: &[Type], actuals: &[Type]| {
            patterns.len() == actuals.len()
                && patterns
                    .iter()
                    .zip(actuals)
                    .all(|(one, other)| deeper(|| self.unify(one, other, params, found)))
        };
        let one = std::slice::from_ref;
        match (&*self.unaliased(pattern), &*self.unaliased(actual)) {
            (Type::Pointer(a), Type::Pointer(b)) | (Type::Slice(a), Type::Slice(b)) => all(one(a), one(b)),
            (Type::Array(m, a), Type::Array(n, b)) => m == n && all(one(a), one(b)),
            (Type::Func(a), Type::Func(b)) => {
                a.variadic == b.variadic && all(&a.params, &b.params) && all(&a.results, &b.results)
            }
            (a, b) => named(a).zip(named(b)).is_some_and(|(a, b)| a.0 == b.0 && all(a.1, b.1)),
        }
    }

    /// A struct's own fields. An embedded one has its type's name.
    pub fn fields(&self, ty: &Type) -> Option<Vec<(Name, Type)>> {
        let (Definition { shape: Shape::Struct(fields), .. }, arguments) =
            self.definition(&self.unaliased(ty))?
        else {
            return None;
        };
        let field = |field: &crate::go::Field| {
            let mut ty = field.ty.clone();
            ty.substitute(&arguments);
            Some((if field.name.bytes().is_empty() { named(&ty)?.0.1 } else { field.name }, ty))
        };
        fields.iter().map(field).collect()
    }

    pub fn is_struct(&self, ty: &Type) -> bool {
        let definition = named(&self.unaliased(ty)).and_then(|(key, _)| self.types.get(&key));
        matches!(definition, Some(Definition { shape: Shape::Struct(_), .. }))
    }

    fn field(&self, owner: &Type, name: Name) -> Option<Type> {
        let owner = self.unaliased(owner);
        let (Definition { shape: Shape::Struct(fields), .. }, arguments) =
            self.definition(&self.unaliased(base_of(&owner)))?
        else {
            return None;
        };
        let mut embedded = fields.iter().filter(|field| field.name.bytes().is_empty());
        let own = fields.iter().find(|field| field.name == name).map(|field| field.ty.clone());
        let mut ty = own.or_else(|| embedded.find_map(|field| self.field(&field.ty, name)))?;
        ty.substitute(&arguments);
        Some(ty)
    }

    /// The bits of an integer type, and whether it is signed.
    pub fn integer(&self, ty: &Type) -> Option<(u32, bool)> {
        let ty = self.underlying(ty);
        let Type::Named(name) = *ty else { return None };
        let size = ty.is_integer().then(|| self.layout(&ty))??.0;
        Some((8 * size as u32, name.bytes().starts_with(b"int")))
    }

    pub fn is_bool(&self, ty: &Type) -> bool {
        *self.underlying(ty) == Type::bool()
    }

    /// Whether a variable of the type may have parts that are variables too.
    pub fn may_have_parts(&self, ty: &Type) -> bool {
        match &*self.underlying(ty) {
            Type::Pointer(_) | Type::Slice(_) | Type::Func(_) => false,
            ty => !ty.is_number() && ![Type::bool(), Type::string(), Type::unsafe_pointer()].contains(ty),
        }
    }

    /// The size and the alignment.
    pub fn layout(&self, ty: &Type) -> Option<(u64, u64)> {
        let words = |count| Some((count * WORD_BYTES, WORD_BYTES));
        match &*self.underlying(ty) {
            Type::Pointer(_) | Type::Func(_) => words(1),
            Type::Slice(_) => words(3),
            Type::Array(length, element) => deeper(|| self.layout(element))
                .and_then(|(size, align)| Some((size.checked_mul(length.value)?, align))),
            ty if *ty == Type::unsafe_pointer() => words(1),
            ty if ty.is_interface() || *ty == Type::string() => words(2),
            Type::Named(name) if crate::go::identifiers::is_predeclared(name.as_str()) => match name.as_str()
            {
                "bool" | "byte" | "int8" => Some((1, 1)),
                "int16" | "uint16" => Some((2, 2)),
                "int32" | "uint32" | "float32" => Some((4, 4)),
                "int64" | "uint64" | "float64" => Some((8, WORD_BYTES)),
                "int" | "uint" | "uintptr" => words(1),
                _ => None,
            },
            ty => {
                let (mut end, mut widest, mut last) = (0_u64, 1, 1);
                for (_, field) in self.fields(ty)? {
                    let (size, align) = deeper(|| self.layout(&field))?;
                    (end, widest, last) =
                        (end.next_multiple_of(align).checked_add(size)?, widest.max(align), size);
                }
                // Go pads after a last field of no size, so that its address lies inside.
                Some(((end + u64::from(last == 0 && end > 0)).next_multiple_of(widest), widest))
            }
        }
    }
}

impl Surroundings for Package {
    fn declared_type(&self, expr: &Expr, locals: &Locals) -> Option<ExprType<'static>> {
        let view = self.view(locals);
        let typed = |ty: Option<Type>| Some(ty.map_or(ExprType::Opaque, ExprType::of));
        match expr {
            Expr::Name(_) | Expr::Imported(..) => match self.value(expr)? {
                Value::Variable(ty) => typed(ty.clone()),
                Value::Constant { ty: Some(ty), .. } => typed(Some(ty.clone())),
                Value::Constant { value, .. } => Some(match value.ty_within(locals, self) {
                    ExprType::Untyped(kind) => ExprType::Untyped(kind),
                    other => other.known().cloned().map_or(ExprType::Unknown, ExprType::of),
                }),
                Value::Function(id) => {
                    let function = &self.functions[*id];
                    let ty = || Type::Func(Box::new(function.func.signature.ty(&function.func.locals)));
                    typed((!function.is_generic()).then(ty))
                }
            },
            Expr::Select(owner, name) => {
                typed(view.type_of(owner).and_then(|owner| self.field(&owner, *name)))
            }
            Expr::Call(..) if let Some((name, arguments)) = unsafe_call(expr) => typed(match name {
                "Add" => Some(Type::unsafe_pointer()),
                "Sizeof" | "Offsetof" | "Alignof" => Some(Type::uintptr()),
                "StringData" => Some(Type::byte().pointer()),
                "SliceData" => {
                    view.underlying_type(&arguments[0]).and_then(|ty| Some(ty.element()?.pointer()))
                }
                "Slice" => view.underlying_type(&arguments[0]).map(|ty| base_of(&ty).clone().slice()),
                _ => None,
            }),
            Expr::Call(..) if builtin_call(expr).is_none() => typed(
                view.results(expr).and_then(|results| <[Type; 1]>::try_from(results).ok()).map(|[ty]| ty),
            ),
            _ => None,
        }
    }

    fn underlying<'t>(&self, ty: &'t Type) -> Cow<'t, Type> {
        let ty = self.unaliased(ty);
        match named(&ty).and_then(|(key, _)| self.types.get(&key)) {
            // None of these mentions a type parameter.
            Some(Definition { shape: Shape::Defined(other), .. }) => {
                Cow::Owned(self.underlying(other).into_owned())
            }
            _ => ty,
        }
    }
}

impl View<'_> {
    pub fn type_of(self, expr: &Expr) -> Option<Type> {
        match expr.ty_within(self.locals, self.package) {
            ExprType::Known(ty) => Some(ty.into_owned()),
            _ => None,
        }
    }

    pub fn underlying_type(self, expr: &Expr) -> Option<Type> {
        Some(self.package.underlying(&self.type_of(expr)?).into_owned())
    }

    /// The value, converted unless it has the type already.
    pub fn typed_as(self, expr: Expr, ty: &Type) -> Expr {
        match self.type_of(&expr) {
            Some(own) if self.package.are_identical(&own, ty) => expr,
            _ => expr.convert(ty.clone()),
        }
    }

    pub fn callee(self, call: &Expr) -> Option<Callee> {
        match self.target(call)? {
            Target::Declared(callee) => Some(callee),
            Target::Value(_) => None,
        }
    }

    pub fn results(self, call: &Expr) -> Option<Vec<Type>> {
        match self.target(call)? {
            Target::Declared(callee) => {
                let func = &self.package.functions[callee.id].func;
                Some(
                    func.signature
                        .result_types(&func.locals)
                        .into_iter()
                        .map(|ty| callee.instance(ty))
                        .collect(),
                )
            }
            Target::Value(ty) => match &*self.package.underlying(&ty) {
                Type::Func(function) => Some(function.results.clone()),
                _ => None,
            },
        }
    }

    fn target(self, call: &Expr) -> Option<Target> {
        let (Expr::Call(function, arguments), package) = (call, self.package) else { return None };
        let (id, explicit) = match &**function {
            Expr::Select(owner, name) => return self.member(&self.type_of(owner)?, *name),
            Expr::Instance(generic, explicit) => (package.function_named(generic)?, &explicit[..]),
            other => match package.function_named(other) {
                Some(id) => (id, &[][..]),
                None => return self.type_of(other).map(Target::Value),
            },
        };
        let names = &package.functions[id].type_params;
        let mut type_arguments = Vec::from_iter(names.iter().copied().zip(explicit.iter().cloned()));
        if type_arguments.len() < names.len() {
            self.infer(id, arguments, &mut type_arguments)?;
        }
        Some(Target::Declared(Callee { id, type_arguments, receiver: None }))
    }

    fn member(self, owner: &Type, name: Name) -> Option<Target> {
        let (package, owner) = (self.package, self.package.unaliased(owner));
        let base = package.unaliased(base_of(&owner));
        let (key, arguments) = named(&base)?;
        let Some(&id) = package.methods.get(&(key, name)) else {
            return package.field(&owner, name).map(Target::Value);
        };
        let names = package.functions[id].type_params.iter().copied();
        let type_arguments = names.zip(arguments.iter().cloned()).collect();
        Some(Target::Declared(Callee { id, type_arguments, receiver: Some(owner.into_owned()) }))
    }

    /// Succeeds only if it finds every type argument.
    fn infer(self, id: FunctionId, arguments: &[Expr], found: &mut Vec<(Name, Type)>) -> Option<()> {
        let function = &self.package.functions[id];
        let (func, names) = (&function.func, &function.type_params);
        if func.signature.variadic || arguments.len() != func.signature.params.len() {
            return None;
        }
        let mut constants: Vec<(Name, Untyped)> = Vec::new();
        for (&param, argument) in func.signature.params.iter().zip(arguments) {
            let (wanted, mut is_generic) = (&func.locals[param].ty, false);
            wanted.clone().for_each_part(&mut |part| {
                is_generic |= matches!(part, Type::Named(own) if names.contains(own))
            });
            if !is_generic {
                continue;
            }
            match (argument.ty_within(self.locals, self.package), wanted) {
                (ExprType::Known(own), _) => self.package.unify(wanted, &own, names, found).then_some(())?,
                (ExprType::Untyped(kind), Type::Named(name)) => constants.push((*name, kind)),
                (ExprType::Untyped(_), _) => {}
                (ExprType::Opaque | ExprType::Unknown, _) => return None,
            }
        }
        for &name in names {
            if !found.iter().any(|(own, _)| *own == name) {
                let kinds = constants.iter().filter(|(own, _)| *own == name).map(|&(_, kind)| kind);
                found.push((name, kinds.max()?.default_type()?));
            }
        }
        Some(())
    }
}

impl Callee {
    /// What a type of the function's declaration is at this call.
    pub fn instance(&self, ty: &Type) -> Type {
        let mut ty = ty.clone();
        ty.substitute(&self.type_arguments);
        ty
    }

    /// Takes the call's arguments. A receiver comes first, with the `&` or `*` that Go implies.
    pub fn arguments(&self, package: &Package, call: Expr) -> Vec<Expr> {
        let Expr::Call(function, mut arguments) = call else { return Vec::new() };
        let func = &package.functions[self.id].func;
        if let (Expr::Select(owner, _), Some(given), Some(receiver)) =
            (*function, &self.receiver, func.receiver)
        {
            let is_pointer = |ty: &Type| matches!(ty, Type::Pointer(_));
            let owner = match (is_pointer(given), is_pointer(&func.locals[receiver].ty)) {
                (true, false) => owner.dereference(),
                (false, true) => owner.address(),
                _ => *owner,
            };
            arguments.insert(0, owner);
        }
        arguments
    }

    /// Whether Go takes the address of what stands before the dot.
    pub fn takes_address(&self, package: &Package) -> bool {
        let func = &package.functions[self.id].func;
        self.receiver.as_ref().is_some_and(|given| !matches!(given, Type::Pointer(_)))
            && func.receiver.is_some_and(|receiver| matches!(func.locals[receiver].ty, Type::Pointer(_)))
    }
}
