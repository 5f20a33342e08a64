//! Recognises out-parameters: pointers that a function only follows, tests, or passes to such functions.
//!
//! One walk in the order of execution also finds whether the variable is read before it is surely written.

use index_vec::{IndexVec, index_vec};

use super::call_graph::CallGraph;
use crate::ir::constant::evaluate;
use crate::ir::{
    BinaryOp, Body, Expr, ExprId, ExprKind, LocalId, Program, Stmt, StmtKind, SymbolId, UnaryOp,
};

#[derive(Clone, Copy, PartialEq)]
pub struct Access {
    /// It is used in some other way.
    pub escapes: bool,
    pub reads_first: bool,
    pub writes: bool,
    pub always_writes: bool,
    /// Given null, the function has another result than a failure.
    pub null_matters: bool,
}

impl Access {
    /// Where the solution starts: a recursive call adds nothing to what the rest of its cycle does.
    const NONE: Access = Access {
        escapes: false,
        reads_first: false,
        writes: false,
        always_writes: true,
        null_matters: false,
    };
    const ANY: Access =
        Access { escapes: true, reads_first: true, writes: true, always_writes: false, null_matters: true };
}

pub struct OutParams<'a> {
    program: &'a Program,
    known: IndexVec<SymbolId, Vec<Access>>,
}

impl<'a> OutParams<'a> {
    pub fn new(program: &'a Program, calls: &CallGraph) -> OutParams<'a> {
        let mut all = OutParams { program, known: index_vec![Vec::new(); program.symbols.len()] };
        for (id, known) in all.known.iter_mut_enumerated() {
            known.resize(program.body(id).map_or(0, |body| body.params.len()), Access::NONE);
        }
        calls.solve(|id| {
            let Some(body) = program.body(id) else { return false };
            let found: Vec<Access> = body.params.iter().map(|&param| all.find(body, param)).collect();
            std::mem::replace(&mut all.known[id], found) != all.known[id]
        });
        all
    }

    pub fn access(&self, function: SymbolId, position: usize) -> Access {
        self.known[function].get(position).copied().unwrap_or(Access::ANY)
    }

    fn find(&self, body: &Body, param: LocalId) -> Access {
        let types = &self.program.types;
        if !types.pointee(body.locals[param].ty).is_some_and(|target| types.is_scalar(target)) {
            return Access::ANY;
        }
        let is_cleared = |expr: &Expr| matches!(expr.kind, ExprKind::Assign(target, _) if matches!(*body.kind(target), ExprKind::Local(local) if local == param));
        let may_be_null = body.exprs.iter().any(is_cleared);
        let walk = |at_jumps| {
            let mut walk = Walk {
                cells: self,
                body,
                param,
                access: Access::NONE,
                written: false,
                at_jumps,
                may_be_null,
                at_switch: false,
            };
            crate::stack::deeper(|| walk.statements(&body.stmts));
            (
                Access { always_writes: walk.access.always_writes && walk.written, ..walk.access },
                walk.at_jumps,
            )
        };
        // A `goto` may lead back to a label that the first walk has passed.
        match walk(true) {
            (access, true) => access,
            _ => walk(false).0,
        }
    }
}

struct Walk<'c, 'a> {
    cells: &'c OutParams<'a>,
    body: &'c Body,
    param: LocalId,
    access: Access,
    /// The variable is surely written here, at every `goto` so far, and at the innermost `switch`.
    written: bool,
    at_jumps: bool,
    at_switch: bool,
    /// The function sets its own copy of the pointer to null.
    may_be_null: bool,
}

impl Walk<'_, '_> {
    fn is_pointer(&self, expr: ExprId) -> bool {
        let bare = |expr: ExprId| self.cells.program.bare(self.body.exprs[expr].ty);
        match *self.body.kind(expr) {
            ExprKind::Local(local) => local == self.param,
            ExprKind::Convert(operand) => bare(expr) == bare(operand) && self.is_pointer(operand),
            _ => false,
        }
    }

    fn is_variable(&self, expr: ExprId) -> bool {
        match *self.body.kind(expr) {
            ExprKind::Deref(pointer) => self.is_pointer(pointer),
            ExprKind::Index(pointer, index) => {
                self.is_pointer(pointer)
                    && evaluate(&self.cells.program.types, self.body, index)
                        .is_some_and(|index| index.is_zero())
            }
            _ => false,
        }
    }

    /// Returns the value of a condition that only tests the pointer, which callers never leave null.
    fn test(&mut self, condition: ExprId) -> Option<bool> {
        match *self.body.kind(condition) {
            _ if self.is_pointer(condition) => Some(true).filter(|_| !self.may_be_null),
            ExprKind::Unary(UnaryOp::Not, operand) => self.test(operand).map(|value| !value),
            ExprKind::Binary(op @ (BinaryOp::Eq | BinaryOp::Ne), left, right)
                if [(left, right), (right, left)]
                    .iter()
                    .any(|&(a, b)| self.is_pointer(a) && matches!(self.body.kind(b), ExprKind::Null)) =>
            {
                Some(op == BinaryOp::Ne).filter(|_| !self.may_be_null)
            }
            _ => {
                self.expr(condition);
                None
            }
        }
    }

    /// Runs a part that may be passed over, and returns whether the variable is written after it.
    fn optional(&mut self, part: impl FnOnce(&mut Self)) -> bool {
        let before = self.written;
        crate::stack::deeper(|| part(self));
        // A label inside may have been reached with nothing written.
        let after = self.written;
        self.written &= before;
        after
    }

    fn expr(&mut self, expr: ExprId) {
        let types = &self.cells.program.types;
        match *self.body.kind(expr) {
            _ if self.is_variable(expr) => self.access.reads_first |= !self.written,
            ExprKind::Local(local) => self.access.escapes |= local == self.param,
            ExprKind::Assign(target, value)
                if self.is_pointer(target) && matches!(self.body.kind(value), ExprKind::Null) => {}
            ExprKind::AddressOf(place) if self.is_variable(place) => self.access.escapes = true,
            ExprKind::Assign(target, value) | ExprKind::Update { target, value, .. }
                if self.is_variable(target) =>
            {
                self.expr(value);
                if matches!(self.body.kind(expr), ExprKind::Update { .. }) {
                    self.expr(target);
                }
                (self.written, self.access.writes) = (true, true);
            }
            ExprKind::Unary(UnaryOp::Not, operand) => _ = self.test(operand),
            ExprKind::Convert(operand) if types.size_of(self.body.exprs[expr].ty) <= Some(1) => {
                _ = self.test(operand)
            }
            ExprKind::Binary(BinaryOp::Eq | BinaryOp::Ne, left, right)
                if [left, right].iter().any(|&side| matches!(self.body.kind(side), ExprKind::Null)) =>
            {
                _ = (self.test(left), self.test(right));
            }
            ExprKind::Logical(_, left, right) => {
                self.test(left);
                self.optional(|this| _ = this.test(right));
            }
            ExprKind::Conditional(condition, then, otherwise) => {
                self.test(condition);
                self.written =
                    self.optional(|this| this.expr(then)) & self.optional(|this| this.expr(otherwise));
            }
            ExprKind::Call(callee, ref args) if let ExprKind::Symbol(function) = *self.body.kind(callee) => {
                args.iter().for_each(|&arg| self.argument(arg));
                let positions =
                    Vec::from_iter((0..args.len()).filter(|&position| self.is_pointer(args[position])));
                // The callee may read it by one name before it writes it by the other.
                self.access.reads_first |= positions.len() > 1 && !self.written;
                positions.into_iter().for_each(|position| self.pass_on(function, position));
            }
            ExprKind::Statements(ref stmts, value) => {
                self.statements(stmts);
                value.into_iter().for_each(|value| self.expr(value));
            }
            ref other => other.for_each_operand(|operand| crate::stack::deeper(|| self.expr(operand))),
        }
    }

    fn argument(&mut self, arg: ExprId) {
        if !self.is_pointer(arg) {
            self.expr(arg);
        }
    }

    fn pass_on(&mut self, function: SymbolId, position: usize) {
        let inner = self.cells.access(function, position);
        self.access.escapes |= inner.escapes;
        self.access.reads_first |= inner.reads_first && !self.written;
        self.access.writes |= inner.writes;
        self.access.null_matters |= inner.null_matters;
        self.written |= inner.always_writes && !self.may_be_null;
    }

    /// Whether the statements are none, or end the call in a way that does not depend on it.
    fn gives_up(&self, stmts: &[Stmt]) -> bool {
        match stmts.iter().rfind(|stmt| !matches!(stmt.kind, StmtKind::Empty)).map(|stmt| &stmt.kind) {
            Some(&StmtKind::Return(Some(value))) => {
                matches!(self.body.kind(value), ExprKind::Null)
                    || evaluate(&self.cells.program.types, self.body, value).is_some()
            }
            Some(StmtKind::Block(inner)) => self.gives_up(inner),
            _ => true,
        }
    }

    fn statements(&mut self, stmts: &[Stmt]) {
        for stmt in stmts {
            match stmt.kind {
                StmtKind::If(condition, ref then, ref otherwise) => {
                    let outcome = self.test(condition);
                    let (always_writes, before) = (self.access.always_writes, self.written);
                    if let Some(is_given) = outcome {
                        self.access.null_matters |= !self.gives_up(if is_given { otherwise } else { then });
                    }
                    let after_then = self.optional(|this| this.statements(then));
                    if outcome == Some(false) {
                        self.access.always_writes = always_writes;
                    }
                    self.written = before;
                    let after_else = self.optional(|this| this.statements(otherwise));
                    self.written =
                        (after_then || outcome == Some(false)) && (after_else || outcome == Some(true));
                }
                StmtKind::Block(ref body) => crate::stack::deeper(|| self.statements(body)),
                StmtKind::For { ref init, condition, step, ref body } => {
                    self.statements(init);
                    condition.into_iter().for_each(|condition| _ = self.test(condition));
                    self.optional(|this| this.statements(body));
                    self.optional(|this| step.into_iter().for_each(|step| this.expr(step)));
                }
                StmtKind::DoWhile(ref body, condition) => {
                    self.optional(|this| this.statements(body));
                    self.test(condition);
                }
                StmtKind::Switch(subject, ref body) => {
                    self.expr(subject);
                    let outer = std::mem::replace(&mut self.at_switch, self.written);
                    self.optional(|this| this.statements(body));
                    self.at_switch = outer;
                }
                StmtKind::Case(..) | StmtKind::Default => self.written &= self.at_switch,
                StmtKind::Label(_) => self.written &= self.at_jumps,
                StmtKind::Goto(_) | StmtKind::ComputedGoto(_) => {
                    self.at_jumps &= std::mem::replace(&mut self.written, true);
                }
                StmtKind::Return(value) => {
                    value.into_iter().for_each(|value| self.expr(value));
                    self.access.always_writes &= std::mem::replace(&mut self.written, true);
                }
                ref other => other.for_each_expr(|expr| self.expr(expr)),
            }
        }
    }
}
