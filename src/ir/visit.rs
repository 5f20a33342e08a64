//! Walks over the children of C nodes, in source order.

use super::{ExprId, ExprKind, Stmt, StmtKind};

/// One list of operands for both shared and mutable borrows.
macro_rules! visit_operands {
    ($kind:expr, $visit:expr) => {{
        use ExprKind::*;
        let mut visit = $visit;
        match $kind {
            Int(..)
            | BigInt(_)
            | Float(_)
            | LongDouble(_)
            | String(_)
            | Null
            | Enumerator(..)
            | Local(_)
            | Symbol(_)
            | LabelAddress(_)
            | Unsupported(_)
            | Statements(_, None) => {}
            Named(_, a)
            | Member(a, _)
            | Deref(a)
            | AddressOf(a)
            | Decay(a)
            | Convert(a)
            | CompoundLiteral(_, a)
            | Bitcast(a)
            | Unary(_, a)
            | ComplexPart(_, a)
            | Statements(_, Some(a)) => visit(a),
            Index(a, b)
            | Binary(_, a, b)
            | Logical(_, a, b)
            | Offset(_, a, b)
            | Difference(a, b)
            | Assign(a, b)
            | Comma(a, b)
            | Update { target: a, value: b, .. } => {
                visit(a);
                visit(b);
            }
            Conditional(a, b, c) => [a, b, c].into_iter().for_each(visit),
            Aggregate(values) => values.into_iter().for_each(|(_, value)| visit(value)),
            Call(callee, arguments) => {
                visit(callee);
                arguments.into_iter().for_each(visit);
            }
            Intrinsic(_, operands) => operands.into_iter().for_each(visit),
        }
    }};
}

impl ExprKind {
    /// The direct operands. Of `Statements`, only the value.
    pub fn for_each_operand(&self, mut visit: impl FnMut(ExprId)) {
        visit_operands!(self, |operand: &ExprId| visit(*operand));
    }

    pub fn for_each_operand_mut(&mut self, visit: impl FnMut(&mut ExprId)) {
        visit_operands!(self, visit);
    }
}

impl StmtKind {
    /// The statement's own expressions, not those of the statements inside it.
    pub fn for_each_expr(&self, visit: impl FnMut(ExprId)) {
        use StmtKind::*;
        let own = match *self {
            Empty | Block(_) | Default | Label(_) | Goto(_) | Break | Continue => [None, None],
            Expr(a) | If(a, ..) | DoWhile(_, a) | Switch(a, _) | ComputedGoto(a) => [Some(a), None],
            Declare(_, a) | Return(a) => [a, None],
            Case(first, last) => [Some(first), last],
            For { condition, step, .. } => [condition, step],
        };
        own.into_iter().flatten().for_each(visit);
    }

    /// The lists of statements directly inside it.
    pub fn lists(&self) -> [&[Stmt]; 2] {
        use StmtKind::*;
        match self {
            Block(body) | DoWhile(body, _) | Switch(_, body) => [body, &[]],
            If(_, then, otherwise) => [then, otherwise],
            For { init, body, .. } => [init, body],
            _ => [&[], &[]],
        }
    }
}

/// Visits each statement before those inside it. Does not enter expressions.
pub fn walk_stmts<'a>(stmts: &'a [Stmt], visit: &mut impl FnMut(&'a Stmt)) {
    for stmt in stmts {
        visit(stmt);
        for list in stmt.kind.lists() {
            if !list.is_empty() {
                crate::stack::deeper(|| walk_stmts(list, visit));
            }
        }
    }
}
