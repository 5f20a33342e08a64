//! Walks over the Go tree. The `for_each` methods go one level down, in source order.

use std::cell::Cell;

use super::{CaseLabel, Closure, Expr, Func, Stmt, StmtKind};
use crate::stack::deeper;

thread_local! {
    static MAY_MEET_CLOSURES: Cell<bool> = const { Cell::new(true) };
}

/// While it lives, walks over statements do not search their expressions for closures. Few
/// functions have one, and those searches would be most of the walking.
pub struct NoClosures(());

impl NoClosures {
    /// The thread must walk no other function, and add no closure, until the result is dropped.
    pub fn prove(func: &Func) -> Option<NoClosures> {
        MAY_MEET_CLOSURES.set(false);
        let (proof, mut found) = (NoClosures(()), false);
        walk_stmts(&func.body, &mut |stmt| {
            stmt.for_each_expr(&mut |root| root.walk(&mut |expr| found |= matches!(expr, Expr::Closure(_))));
        });
        (!found).then_some(proof)
    }
}

impl Drop for NoClosures {
    fn drop(&mut self) {
        MAY_MEET_CLOSURES.set(true);
    }
}

/// Writes a walker twice, for shared and for mutable references.
macro_rules! walkers {
    ($operand:ident, $walk:ident, $expr:ident, $closure:ident, $list:ident, $scope:ident,
     $List:ty $(, $mut:tt)?) => {
        impl Expr {
            /// A closure has no operands.
            pub fn $operand<'a>(&'a $($mut)? self, mut visit: impl FnMut(&'a $($mut)? Expr)) {
                match self {
                    Expr::Local(_)
                    | Expr::Name(_)
                    | Expr::Imported(..)
                    | Expr::Literal(_)
                    | Expr::Type(_)
                    | Expr::Closure(_) => {}
                    Expr::Unary(_, operand)
                    | Expr::Convert(_, operand)
                    | Expr::Spread(operand)
                    | Expr::Instance(operand, _)
                    | Expr::Select(operand, _) => visit(operand),
                    Expr::Binary(_, left, right) | Expr::Index(left, right) => {
                        visit(left);
                        visit(right);
                    }
                    Expr::Call(callee, arguments) => {
                        visit(callee);
                        arguments.into_iter().for_each(visit);
                    }
                    Expr::Slice(base, low, high) => {
                        visit(base);
                        for bound in [low, high].into_iter().flatten() {
                            visit(bound);
                        }
                    }
                    Expr::Composite(_, elements) => {
                        for element in elements {
                            visit(&$($mut)? element.value);
                        }
                    }
                }
            }

            /// Visits this expression and then all below it, but does not enter closures.
            pub fn $walk(&$($mut)? self, visit: &mut impl FnMut(&$($mut)? Expr)) {
                visit(self);
                self.$operand(|operand| match operand {
                    Expr::Local(_) | Expr::Name(_) | Expr::Literal(_) => visit(operand),
                    _ => deeper(|| operand.$walk(visit)),
                });
            }
        }

        impl Stmt {
            /// The statement's own expressions, without those of the statements inside it.
            /// Those of an `If`'s `init` count as its own.
            pub fn $expr<'a>(&'a $($mut)? self, visit: &mut impl FnMut(&'a $($mut)? Expr)) {
                match &$($mut)? self.kind {
                    StmtKind::Expr(value)
                    | StmtKind::Defer(value)
                    | StmtKind::Declare { value: Some(value), .. }
                    | StmtKind::OpenSwitch(_, value, _)
                    | StmtKind::Case(CaseLabel::Value(value)) => visit(value),
                    StmtKind::Return(values) | StmtKind::DeclareSeveral(_, values) => {
                        values.into_iter().for_each(visit)
                    }
                    StmtKind::Assign(targets, values) => {
                        targets.into_iter().chain(values).for_each(visit);
                    }
                    StmtKind::Update(_, first, second)
                    | StmtKind::Case(CaseLabel::Range(first, second)) => {
                        visit(first);
                        visit(second);
                    }
                    StmtKind::If(branch) => {
                        if let Some(init) = &$($mut)? branch.init {
                            init.$expr(visit);
                        }
                        visit(&$($mut)? branch.condition);
                    }
                    StmtKind::For(repeat) => {
                        if let Some(condition) = &$($mut)? repeat.condition {
                            visit(condition);
                        }
                        if let Some(range) = &$($mut)? repeat.range {
                            visit(&$($mut)? range.subject);
                        }
                    }
                    StmtKind::Switch(switch) => {
                        if let Some(subject) = &$($mut)? switch.subject {
                            visit(subject);
                        }
                        for clause in &$($mut)? switch.clauses {
                            (&$($mut)? clause.values).into_iter().for_each(&mut *visit);
                        }
                    }
                    _ => {}
                }
            }

            /// The outermost closures in the statement's own expressions.
            pub fn $closure(&$($mut)? self, mut visit: impl FnMut(&$($mut)? Closure)) {
                if !MAY_MEET_CLOSURES.get() {
                    return;
                }
                self.$expr(&mut |root| {
                    root.$walk(&mut |expr| {
                        if let Expr::Closure(closure) = expr {
                            visit(closure);
                        }
                    })
                });
            }

            /// The lists of statements directly inside; of a loop `init`, `body`, then `post`.
            pub fn $list(&$($mut)? self, mut visit: impl FnMut(&$($mut)? $List)) {
                let mut visit = |list: &$($mut)? $List| deeper(|| visit(list));
                match &$($mut)? self.kind {
                    StmtKind::Block(body) | StmtKind::OpenSwitch(_, _, body) => visit(body),
                    StmtKind::If(branch) => {
                        visit(&$($mut)? branch.then);
                        visit(&$($mut)? branch.otherwise);
                    }
                    StmtKind::For(repeat) => {
                        visit(&$($mut)? repeat.init);
                        visit(&$($mut)? repeat.body);
                        visit(&$($mut)? repeat.post);
                    }
                    StmtKind::Switch(switch) => {
                        for clause in &$($mut)? switch.clauses {
                            visit(&$($mut)? clause.body);
                        }
                    }
                    _ => {}
                }
            }

            /// The bodies of the statement's closures, then its lists.
            pub fn $scope(&$($mut)? self, mut visit: impl FnMut(&$($mut)? $List)) {
                self.$closure(|closure| deeper(|| visit(&$($mut)? closure.body)));
                self.$list(visit);
            }
        }
    };
}

walkers!(for_each_operand, walk, for_each_expr, for_each_closure, for_each_list, for_each_scope, [Stmt]);
walkers!(
    for_each_operand_mut,
    walk_mut,
    for_each_expr_mut,
    for_each_closure_mut,
    for_each_list_mut,
    for_each_scope_mut,
    Vec<Stmt>,
    mut
);

impl Expr {
    /// Whether this expression or one below it, outside closures, passes the test.
    pub fn any(&self, test: &mut impl FnMut(&Expr) -> bool) -> bool {
        let mut found = test(self);
        self.for_each_operand(|operand| found = found || deeper(|| operand.any(test)));
        found
    }

    /// Whether evaluating it calls anything, built-in functions included.
    pub fn has_call(&self) -> bool {
        self.any(&mut |expr| matches!(expr, Expr::Call(..)))
    }
}

/// Visits every statement, those in closures too, before the statements inside it.
pub fn walk_stmts(list: &[Stmt], visit: &mut impl FnMut(&Stmt)) {
    for stmt in list {
        visit(stmt);
        stmt.for_each_scope(|inner| walk_stmts(inner, visit));
    }
}

/// As `walk_stmts`.
pub fn walk_stmts_mut(list: &mut [Stmt], visit: &mut impl FnMut(&mut Stmt)) {
    for stmt in list {
        visit(stmt);
        stmt.for_each_scope_mut(|inner| walk_stmts_mut(inner, visit));
    }
}
