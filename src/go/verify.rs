//! Checks that a finished function is well typed, as far as its types are known.
//!
//! Debug builds run it on every function, so a pass that breaks Go's rules fails the test that reaches
//! it, without a run of Go's compiler. It reports only what is certain: a name that is not predeclared
//! may be an alias of any type.

use super::identifiers::is_predeclared;
use super::*;

/// Operands nested deeper are not checked, since asking for each one's type would take quadratic time.
const DEEPEST_OPERAND: u32 = 32;

/// Describes the faults of a function that `postproc` or `api` has finished.
pub fn type_errors(func: &Func) -> Vec<String> {
    let mut verifier = Verifier { locals: &func.locals, errors: Vec::new() };
    verifier.list(&func.body, &func.signature.result_types(&func.locals));
    verifier.errors
}

struct Verifier<'a> {
    locals: &'a Locals,
    errors: Vec<String>,
}

impl Verifier<'_> {
    fn list(&mut self, list: &[Stmt], results: &[&Type]) {
        for stmt in list {
            self.stmt(&stmt.kind, results);
            stmt.for_each_expr(&mut |expr| self.operands(expr, DEEPEST_OPERAND));
            stmt.for_each_closure(|closure| {
                self.list(&closure.body, &closure.signature.result_types(self.locals))
            });
            stmt.for_each_list(|inner| self.list(inner, results));
        }
    }

    fn stmt(&mut self, kind: &StmtKind, results: &[&Type]) {
        let locals = self.locals;
        match kind {
            StmtKind::Declare { local, value: Some(value), typed: true } => {
                self.declares(*local, &value.ty(locals).inferred())
            }
            StmtKind::Declare { local, value, .. } => {
                value.iter().for_each(|value| self.assignable(value, &locals[*local].ty));
                if locals[*local].ty == Type::Inferred {
                    self.errors.push(format!("`var {}` has no type", locals[*local].name));
                }
            }
            StmtKind::DeclareSeveral(declared, values) => {
                let types = match &values[..] {
                    [call] => {
                        call.result_types(locals).unwrap_or_else(|| vec![Type::Inferred; declared.len()])
                    }
                    _ => values.iter().map(|value| value.ty(locals).inferred()).collect(),
                };
                self.count(types.len(), declared.len());
                for (local, ty) in declared.iter().zip(&types) {
                    local.inspect(|&local| self.declares(local, ty));
                }
            }
            StmtKind::Assign(targets, values) => {
                let types: Vec<Type> = targets.iter().map(|target| target.ty(locals).inferred()).collect();
                self.values(values, &Vec::from_iter(&types));
            }
            StmtKind::Update(op, target, value) => self.binary(*op, target, value),
            StmtKind::Return(values) => self.values(values, results),
            StmtKind::If(branch) => {
                branch.init.iter().for_each(|init| self.stmt(&init.kind, results));
                self.assignable(&branch.condition, &Type::bool());
            }
            StmtKind::For(repeat) => {
                repeat.condition.iter().for_each(|condition| self.assignable(condition, &Type::bool()));
                repeat.range.iter().for_each(|range| self.range(range));
            }
            _ => {}
        }
    }

    fn range(&mut self, Range { key, value, subject }: &Range) {
        let subject = subject.ty(self.locals).inferred();
        let (key_type, value_type) = match subject.element() {
            Some(_) if subject == Type::string() => (Type::int(), Type::Named(crate::name!("rune"))),
            Some(element) => (Type::int(), element),
            None if subject.is_integer() => {
                self.count(1, 1 + usize::from(value.is_some()));
                (subject, Type::Inferred)
            }
            None => return,
        };
        key.inspect(|&key| self.declares(key, &key_type));
        value.inspect(|&value| self.declares(value, &value_type));
    }

    fn operands(&mut self, expr: &Expr, depth: u32) {
        match expr {
            Expr::Binary(op, left, right) => self.binary(*op, left, right),
            Expr::Call(callee, arguments) => {
                if let Some(Type::Func(function)) = callee.ty(self.locals).known()
                    && !function.variadic
                {
                    self.values(arguments, &Vec::from_iter(&function.params));
                }
            }
            _ => {}
        }
        if depth > 0 {
            expr.for_each_operand(|operand| self.operands(operand, depth - 1));
        }
    }

    fn binary(&mut self, op: BinaryOp, left: &Expr, right: &Expr) {
        if matches!(op, BinaryOp::Shl | BinaryOp::Shr) {
            return;
        }
        match (left.ty(self.locals).known(), right.ty(self.locals).known()) {
            (Some(ty), other) if !other.is_some_and(Type::is_interface) => self.assignable(right, ty),
            (_, Some(ty)) => self.assignable(left, ty),
            (_, None) => {}
        }
    }

    /// As many values as `types`, or one call with as many results.
    fn values(&mut self, values: &[Expr], types: &[&Type]) {
        if let ([call @ Expr::Call(..)], [_, _, ..]) = (values, types) {
            let Some(results) = call.result_types(self.locals) else { return };
            self.count(results.len(), types.len());
            let wrong =
                results.iter().zip(types).filter(|(result, ty)| !ty.is_interface() && differ(result, ty));
            return self
                .errors
                .extend(wrong.map(|(result, ty)| format!("a result of {result:?} is used as {ty:?}")));
        }
        self.count(values.len(), types.len());
        values.iter().zip(types).for_each(|(value, ty)| self.assignable(value, ty));
    }

    fn count(&mut self, given: usize, wanted: usize) {
        if given != wanted {
            self.errors.push(format!("{given} values stand for {wanted}"));
        }
    }

    /// `:=` gives `local` the type `ty`.
    fn declares(&mut self, local: LocalId, ty: &Type) {
        let Local { name, ty: wanted, .. } = &self.locals[local];
        if differ(ty, wanted) {
            self.errors.push(format!("`{name} :=` declares {ty:?}, and not {wanted:?}"));
        }
    }

    fn assignable(&mut self, value: &Expr, ty: &Type) {
        let is_wrong = match value.ty(self.locals) {
            _ if ty.is_interface() => false,
            ExprType::Known(own) => differ(&own, ty),
            ExprType::Untyped(kind) => is_definite(ty) && !takes(ty, kind),
            ExprType::Opaque | ExprType::Unknown => false,
        };
        if is_wrong {
            self.errors.push(format!("{value:?} is used as {ty:?}"));
        }
    }
}

/// Whether its spelling shows what kind of type it is.
fn is_definite(ty: &Type) -> bool {
    match ty {
        Type::Named(name) => is_predeclared(name.as_str()),
        Type::Imported(..) => *ty == Type::unsafe_pointer(),
        Type::Generic(..) | Type::Inferred => false,
        Type::Pointer(_) | Type::Slice(_) | Type::Array(..) | Type::Func(_) => true,
    }
}

/// Whether an untyped value of this kind can have a definite type.
fn takes(ty: &Type, kind: Untyped) -> bool {
    match kind {
        Untyped::Nil => !matches!(ty, Type::Named(_) | Type::Array(..)),
        Untyped::Bool => *ty == Type::bool(),
        Untyped::String => *ty == Type::string(),
        _ => matches!(ty, Type::Named(_)) && *ty != Type::bool() && *ty != Type::string(),
    }
}

/// Whether two types are certain not to be identical.
fn differ(one: &Type, other: &Type) -> bool {
    let unaliased = |name: crate::name::Name| match name.as_str() {
        "byte" => "uint8",
        "rune" => "int32",
        name => name,
    };
    let lists_differ = |one: &[Type], other: &[Type]| {
        one.len() != other.len() || one.iter().zip(other).any(|(one, other)| differ(one, other))
    };
    crate::stack::deeper(|| match (one, other) {
        _ if !is_definite(one) || !is_definite(other) => false,
        (Type::Named(one), Type::Named(other)) => unaliased(*one) != unaliased(*other),
        (Type::Pointer(one), Type::Pointer(other)) | (Type::Slice(one), Type::Slice(other)) => {
            differ(one, other)
        }
        (Type::Array(length, one), Type::Array(other_length, other)) => {
            length != other_length || differ(one, other)
        }
        (Type::Func(one), Type::Func(other)) => {
            one.variadic != other.variadic
                || lists_differ(&one.params, &other.params)
                || lists_differ(&one.results, &other.results)
        }
        _ => one != other,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::go::testing::*;

    #[test]
    fn only_certain_faults_are_reported() {
        let mut func = empty_func("f");
        let pair = Type::func(Vec::new(), false, vec![named("int32"), Type::bool()]);
        let types =
            [named("int32"), Type::bool(), named("size_t"), Type::byte().slice(), pair, Type::Inferred];
        let [n, flag, size, bytes, pair, untold] =
            types.map(|ty| func.locals.push(Local::new(func.name, ty)));
        func.signature = Signature::new(Vec::new(), [named("int32"), Type::bool()]);
        let (var, pair) = (Expr::Local, || Expr::Local(pair).call([]));
        let assign = |local, value| StmtKind::Assign(vec![var(local)], vec![value]);
        let range = |key, value| {
            let range = Some(Range { key, value, subject: var(bytes) });
            StmtKind::For(Box::new(For {
                range,
                ..For::new(0.into(), Vec::new(), None, Vec::new(), Vec::new())
            }))
        };
        let cases = [
            (assign(n, var(size)), 0),
            (assign(n, var(flag)), 1),
            (assign(n, word("nil")), 1),
            (assign(bytes, word("nil").convert(named("uint8").slice())), 0),
            (assign(n, var(n).binary(BinaryOp::Add, call("len", vec![var(bytes)]))), 2),
            (StmtKind::Declare { local: n, value: Some(number(1)), typed: false }, 0),
            (StmtKind::Declare { local: n, value: Some(number(1)), typed: true }, 1),
            (StmtKind::Declare { local: untold, value: None, typed: false }, 1),
            (StmtKind::DeclareSeveral(vec![Some(n), None], vec![pair()]), 0),
            (StmtKind::DeclareSeveral(vec![Some(flag), Some(n)], vec![pair()]), 2),
            (StmtKind::Return(vec![pair()]), 0),
            (StmtKind::Return(vec![var(n)]), 1),
            (StmtKind::branch(var(n), Vec::new(), Vec::new()), 1),
            (range(None, Some(size)), 0),
            (range(Some(n), Some(flag)), 2),
        ];
        for (kind, faults) in cases {
            func.body = vec![kind.into()];
            assert_eq!(type_errors(&func).len(), faults, "in {:?}", func.body);
        }
    }
}
