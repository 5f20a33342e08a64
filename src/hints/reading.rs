//! Finds out whether a function only reads the text that a parameter points to, and only during the call.

use rustc_hash::FxHashSet;

use crate::ctypes::Qualifiers;
use crate::ir::{Body, ExprId, ExprKind, LocalId, Mapping, Node, Program, StmtKind, SymbolId, called};
use crate::source::Loc;

pub type Obstacle = (&'static str, Loc);

/// Follows a parameter through its function and those that it is passed to.
pub struct Reading<'a> {
    program: &'a Program,
    /// The C has the original, so a pointer into the copy must not outlast the call or meet it.
    is_called: bool,
    may_be_null: bool,
    seen: FxHashSet<(SymbolId, LocalId)>,
}

impl<'a> Reading<'a> {
    pub fn new(program: &'a Program, is_called: bool, may_be_null: bool) -> Reading<'a> {
        Reading { program, is_called, may_be_null, seen: FxHashSet::default() }
    }

    pub fn follow(&mut self, id: SymbolId, param: LocalId) -> Option<Obstacle> {
        let (program, body) =
            (self.program, self.program.body(id).filter(|_| self.seen.insert((id, param)))?);
        let mut locals = FxHashSet::from_iter([param]);
        // The expressions whose value points into the text. Each round may find more locals.
        let mut inside: FxHashSet<ExprId> = FxHashSet::default();
        let (mut exprs, mut returned, mut tested) = (Vec::new(), Vec::new(), Vec::new());
        let mut copies: Vec<(LocalId, ExprId)> = Vec::new();
        body.walk(&mut |node| match node {
            Node::Expr(expr) => exprs.push(expr),
            Node::Stmt(stmt) => match stmt.kind {
                StmtKind::Declare(local, Some(value)) => copies.push((local, value)),
                StmtKind::Return(value) => returned.extend(value),
                StmtKind::Expr(_) | StmtKind::For { condition: None, .. } => {}
                StmtKind::For { condition, .. } => tested.extend(condition),
                _ => stmt.kind.for_each_expr(|expr| tested.push(expr)),
            },
        });
        copies.extend(exprs.iter().filter_map(|&expr| match *body.kind(expr) {
            ExprKind::Assign(target, value) if let ExprKind::Local(local) = *body.kind(target) => {
                Some((local, value))
            }
            _ => None,
        }));
        loop {
            for &expr in &exprs {
                if self.points_inside(body, expr, &locals, &inside) {
                    inside.insert(expr);
                }
            }
            let before = locals.len();
            locals.extend(copies.iter().filter(|(_, value)| inside.contains(value)).map(|&(local, _)| local));
            if locals.len() == before {
                break;
            }
        }
        let is_in = |expr: &ExprId| inside.contains(expr);
        let is_param = |&expr: &ExprId| matches!(*body.kind(crate::ir::uncast(&program.types, body, expr)), ExprKind::Local(l) if l == param);
        let (is_called, may_be_null) = (self.is_called, self.may_be_null);
        let at = |why, expr: ExprId| Some((why, body.exprs[expr].loc));
        const KEPT: &str = "a pointer into it outlasts the call";
        const NULL: &str = "it may be null, which a string cannot tell from \"\"";
        const WRITTEN: &str = "its bytes may be changed";
        if let Some(&value) = returned.iter().find(|value| is_called && is_in(value)) {
            return at(KEPT, value);
        }
        if let Some(&condition) = tested.iter().find(|condition| may_be_null && is_param(condition)) {
            return at(NULL, condition);
        }
        exprs.iter().find_map(|&expr| {
            let mut operands = Vec::new();
            body.kind(expr).for_each_operand(|operand| operands.push(operand));
            let has_null = operands.iter().any(|&operand| matches!(body.kind(operand), ExprKind::Null));
            match *body.kind(expr) {
                ExprKind::Assign(target, _) | ExprKind::Update { target, .. }
                    if let ExprKind::Deref(base) | ExprKind::Index(base, _) = *body.kind(target)
                        && is_in(&base) =>
                {
                    at(WRITTEN, expr)
                }
                _ if !operands.iter().any(is_in) => None,
                ExprKind::Assign(target, _)
                    if is_called && !matches!(body.kind(target), ExprKind::Local(_)) =>
                {
                    at(KEPT, expr)
                }
                ExprKind::Aggregate(_) | ExprKind::Intrinsic(..) if is_called => at(KEPT, expr),
                ExprKind::AddressOf(_) if is_called => at("its address is taken", expr),
                ExprKind::Unary(..) | ExprKind::Logical(..)
                    if may_be_null && operands.iter().any(is_param) =>
                {
                    at(NULL, expr)
                }
                ExprKind::Conditional(condition, ..) if may_be_null && is_param(&condition) => at(NULL, expr),
                ExprKind::Binary(..) if has_null => {
                    at(NULL, expr).filter(|_| may_be_null && operands.iter().any(is_param))
                }
                ExprKind::Binary(..) | ExprKind::Difference(..)
                    if is_called && !operands.iter().all(is_in) =>
                {
                    at("it is compared with a pointer from elsewhere", expr)
                }
                ExprKind::Call(callee, ref args) => {
                    args.iter().enumerate().filter(|(_, arg)| is_in(arg)).find_map(|(position, _)| {
                        let Some(callee) = called(program, body, callee) else {
                            return at("it is passed through a function pointer", expr).filter(|_| is_called);
                        };
                        match (program.body(callee), program.mapping(callee)) {
                            (Some(own), _) => self.follow(callee, *own.params.get(position)?),
                            (_, Some(mapping)) if is_called && !lends(mapping, position) => at(KEPT, expr),
                            _ => at(WRITTEN, expr).filter(|_| may_write(program, callee, position)),
                        }
                    })
                }
                _ => None,
            }
        })
    }

    fn points_inside(
        &self,
        body: &Body,
        expr: ExprId,
        locals: &FxHashSet<LocalId>,
        inside: &FxHashSet<ExprId>,
    ) -> bool {
        let mut has_inner = false;
        body.kind(expr).for_each_operand(|operand| has_inner |= inside.contains(&operand));
        self.program.types.is_pointer(body.exprs[expr].ty)
            && match *body.kind(expr) {
                ExprKind::Local(local) => locals.contains(&local),
                ExprKind::AddressOf(place) => {
                    matches!(*body.kind(place), ExprKind::Deref(base) | ExprKind::Index(base, _) if inside.contains(&base))
                }
                ExprKind::Call(callee, _) => {
                    let mapping = called(self.program, body, callee).and_then(|id| self.program.mapping(id));
                    has_inner && mapping.is_none_or(|mapping| mapping.result.into.is_some())
                }
                _ => has_inner,
            }
    }
}

fn lends(mapping: &Mapping, position: usize) -> bool {
    mapping.borrows && mapping.params.get(position).is_none_or(|passing| !passing.kept && !passing.word)
}

fn may_write(program: &Program, function: SymbolId, position: usize) -> bool {
    let types = &program.types;
    let param =
        types.signature(program.symbols[function].ty).and_then(|signature| signature.params.get(position));
    param
        .and_then(|&param| types.pointee(param))
        .is_some_and(|target| !types[target].qualifiers.contains(Qualifiers::CONST))
}
