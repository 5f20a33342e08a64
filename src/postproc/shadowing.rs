//! Renames the locals that Go would refuse, or that hide something used inside their scope.
//!
//! One walk keeps, for each name, the stack of locals that have it. A reference pops those that
//! stand in its way. They get names that nothing else in the function has, which locals with
//! separate scopes share.

use index_vec::{IndexVec, index_vec};
use rustc_hash::FxHashMap;

use crate::go::identifiers::is_usable;
use crate::go::*;
use crate::name::Name;
use crate::stack::deeper;

pub fn rename(func: &mut Func) {
    let mut scopes = Scopes {
        locals: &func.locals,
        visible: FxHashMap::default(),
        open: Vec::new(),
        depth: 0,
        order: Vec::new(),
        bindings: index_vec![Binding::default(); func.locals.len()],
    };
    scopes.function(func.receiver, &func.signature, &func.body, &type_params(func));
    let Scopes { visible, order, bindings, .. } = scopes;
    if !bindings.iter().any(|binding| binding.renamed) {
        return;
    }

    let mut scope = Scope::from_iter(visible.into_keys());
    // For each wished-for name: its variants, and where the scopes of those in use end.
    let mut families: FxHashMap<Name, (Vec<Name>, Vec<usize>)> = FxHashMap::default();
    for (index, local) in order.into_iter().enumerate().filter(|(_, local)| bindings[*local].renamed) {
        let wished = func.locals[local].name;
        let (names, in_use) = families.entry(wished).or_default();
        while in_use.pop_if(|end| *end <= index).is_some() {}
        if names.len() == in_use.len() {
            names.push(scope.claim_local(wished));
        }
        func.locals[local].name = names[in_use.len()];
        in_use.push(bindings[local].end);
    }
}

/// Those of a generic function, or of the receiver's type.
fn type_params(func: &Func) -> Vec<Type> {
    let receiver = func.receiver.map(|receiver| match &func.locals[receiver].ty {
        Type::Pointer(base) => &**base,
        base => base,
    });
    match receiver {
        Some(Type::Generic(_, params)) => params.clone(),
        _ => func.type_params.iter().map(|param| Type::Named(param.name)).collect(),
    }
}

#[derive(Clone, Default)]
struct Binding {
    renamed: bool,
    depth: u32,
    /// How many locals had been declared when its scope ended.
    end: usize,
}

struct Scopes<'a> {
    locals: &'a Locals,
    /// Has a key for every name that the function uses.
    visible: FxHashMap<Name, Vec<LocalId>>,
    open: Vec<LocalId>,
    depth: u32,
    order: Vec<LocalId>,
    bindings: IndexVec<LocalId, Binding>,
}

impl Scopes<'_> {
    fn scope(&mut self, walk: impl FnOnce(&mut Self)) {
        let outer = self.open.len();
        self.depth += 1;
        deeper(|| walk(self));
        self.depth -= 1;
        for local in self.open.drain(outer..).rev() {
            self.bindings[local].end = self.order.len();
            if let Some(stack) = self.visible.get_mut(&self.locals[local].name) {
                stack.pop_if(|top| *top == local);
            }
        }
    }

    fn declare(&mut self, local: LocalId) {
        let name = self.locals[local].name;
        let stack = self.visible.entry(name).or_default();
        let renamed =
            !is_usable(name) || stack.last().is_some_and(|&other| self.bindings[other].depth == self.depth);
        self.bindings[local] = Binding { renamed, depth: self.depth, end: 0 };
        stack.extend((!renamed).then_some(local));
        self.open.push(local);
        self.order.push(local);
    }

    /// Makes `name` mean `wanted`, or with `None` what it means outside the function.
    fn refer(&mut self, name: Name, wanted: Option<LocalId>) {
        let stack = self.visible.entry(name).or_default();
        while let Some(hiding) = stack.pop_if(|top| Some(*top) != wanted) {
            self.bindings[hiding].renamed = true;
        }
    }

    /// Type parameters, parameters and named results share the body's scope. Their types lie outside it.
    fn function(
        &mut self,
        receiver: Option<LocalId>,
        signature: &Signature,
        body: &[Stmt],
        type_params: &[Type],
    ) {
        let locals = self.locals;
        receiver.iter().chain(&signature.params).for_each(|&param| self.ty(&locals[param].ty));
        signature.result_types(locals).into_iter().for_each(|ty| self.ty(ty));
        self.scope(|scopes| {
            receiver.into_iter().chain(signature.variables()).for_each(|local| scopes.declare(local));
            scopes.stmts(body);
            type_params.iter().for_each(|param| scopes.ty(param));
        });
    }

    fn block(&mut self, list: &[Stmt]) {
        self.scope(|scopes| scopes.stmts(list));
    }

    fn stmts(&mut self, list: &[Stmt]) {
        for stmt in list {
            match &stmt.kind {
                StmtKind::Declare { local, value, typed } => {
                    value.iter().for_each(|value| self.expr(value));
                    if value.is_none() || !typed {
                        self.ty(&self.locals[*local].ty);
                    }
                    self.declare(*local);
                }
                StmtKind::DeclareSeveral(locals, values) => {
                    values.iter().for_each(|value| self.expr(value));
                    locals.iter().flatten().for_each(|&local| self.declare(local));
                }
                StmtKind::If(branch) => self.scope(|scopes| {
                    scopes.stmts(branch.init.as_slice());
                    scopes.expr(&branch.condition);
                    stmt.for_each_list(|inner| scopes.block(inner));
                }),
                StmtKind::For(repeat) => self.scope(|scopes| {
                    scopes.stmts(&repeat.init);
                    stmt.for_each_expr(&mut |expr| scopes.expr(expr));
                    repeat.range.iter().flat_map(Range::variables).for_each(|local| scopes.declare(local));
                    scopes.stmts(&repeat.post);
                    scopes.block(&repeat.body);
                }),
                _ => {
                    stmt.for_each_expr(&mut |expr| self.expr(expr));
                    stmt.for_each_list(|inner| self.block(inner));
                }
            }
        }
    }

    fn expr(&mut self, root: &Expr) {
        root.walk(&mut |expr| match expr {
            Expr::Local(local) if !self.bindings[*local].renamed => {
                self.refer(self.locals[*local].name, Some(*local))
            }
            Expr::Name(name) => self.refer(*name, None),
            Expr::Imported(package, _) => self.refer(package.name, None),
            Expr::Type(ty) | Expr::Convert(ty, _) | Expr::Composite(ty, _) => self.ty(ty),
            Expr::Instance(_, arguments) => arguments.iter().for_each(|ty| self.ty(ty)),
            Expr::Closure(closure) => self.function(None, &closure.signature, &closure.body, &[]),
            _ => {}
        });
    }

    fn ty(&mut self, ty: &Type) {
        deeper(|| match ty {
            Type::Named(name) => self.refer(*name, None),
            Type::Inferred => {}
            Type::Generic(name, arguments) | Type::Imported(Package { name, .. }, _, arguments) => {
                self.refer(*name, None);
                arguments.iter().for_each(|ty| self.ty(ty));
            }
            Type::Pointer(inner) | Type::Slice(inner) => self.ty(inner),
            Type::Array(length, inner) => {
                length.spelling.iter().for_each(|length| self.expr(length));
                self.ty(inner);
            }
            Type::Func(signature) => {
                signature.params.iter().chain(&signature.results).for_each(|ty| self.ty(ty))
            }
        });
    }
}
