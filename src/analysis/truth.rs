//! The results that are only ever 0 or 1, and the parameters of which only the truth is used.

use index_vec::{IndexVec, index_vec};
use rustc_hash::FxHashSet;

use super::call_graph::CallGraph;
use super::locals::{self, Definition};
use crate::ctypes::TypeKind;
use crate::ir::constant::evaluate;
use crate::ir::{BinaryOp, Body, ExprId, ExprKind, LocalId, Node, Program, StmtKind, SymbolId, UnaryOp};

pub struct Truths {
    gives: IndexVec<SymbolId, bool>,
    /// The parameters whose numbers may matter.
    numbers: FxHashSet<(SymbolId, usize)>,
}

impl Truths {
    pub fn new(program: &Program, calls: &CallGraph) -> Truths {
        let mut truths =
            Truths { gives: index_vec![true; program.symbols.len()], numbers: FxHashSet::default() };
        calls.solve(|symbol| {
            let Some(body) = program.body(symbol) else { return std::mem::take(&mut truths.gives[symbol]) };
            let function = Function { program, known: &truths, body };
            let (gives, numbers) = (function.gives_truth(), function.numbers());
            let known = truths.numbers.len();
            truths.numbers.extend(numbers.into_iter().map(|position| (symbol, position)));
            std::mem::replace(&mut truths.gives[symbol], gives) != gives || truths.numbers.len() != known
        });
        truths
    }

    pub fn gives(&self, function: SymbolId) -> bool {
        self.gives[function]
    }

    pub fn takes(&self, function: SymbolId, position: usize) -> bool {
        !self.numbers.contains(&(function, position))
    }
}

struct Function<'f> {
    program: &'f Program,
    known: &'f Truths,
    body: &'f Body,
}

impl Function<'_> {
    fn constant(&self, expr: ExprId) -> Option<i128> {
        evaluate(&self.program.types, self.body, expr)?.as_int()
    }

    fn gives_truth(&self) -> bool {
        let (mut pending, usages) = (Vec::new(), locals::usages(&self.program.types, self.body));
        self.body.walk(&mut |node| {
            if let Node::Stmt(stmt) = node
                && let StmtKind::Return(value) = stmt.kind
            {
                pending.extend(value);
            }
        });
        let mut seen: FxHashSet<LocalId> = FxHashSet::default();
        while let Some(expr) = pending.pop() {
            match *self.body.kind(expr) {
                _ if *self.program.types.kind(self.body.exprs[expr].ty) == TypeKind::Bool => {}
                ExprKind::Binary(op, ..) if op.is_comparison() => {}
                ExprKind::Logical(..) | ExprKind::Unary(UnaryOp::Not, _) => {}
                ExprKind::Convert(value) | ExprKind::Assign(_, value) | ExprKind::Comma(_, value) => {
                    pending.push(value)
                }
                ExprKind::Conditional(_, a, b)
                | ExprKind::Binary(BinaryOp::And | BinaryOp::Or | BinaryOp::Xor, a, b) => {
                    pending.extend([a, b])
                }
                ExprKind::Local(local) if !usages[local].is_addressed => {
                    for definition in usages[local].definitions.iter().filter(|_| !seen.contains(&local)) {
                        match *definition {
                            Definition::Argument => return false,
                            Definition::Declaration(value) => pending.extend(value),
                            Definition::Store(store) => pending.push(store),
                        }
                    }
                    seen.insert(local);
                }
                ExprKind::Call(callee, _) if matches!(*self.body.kind(callee), ExprKind::Symbol(id) if self.program.is_function(id) && self.known.gives[id]) =>
                    {}
                _ if matches!(self.constant(expr), Some(0 | 1)) => {}
                _ => return false,
            }
        }
        true
    }

    /// The positions of the parameters that are read for more than their truth.
    fn numbers(&self) -> Vec<usize> {
        let (mut tested, mut reads) = (FxHashSet::default(), Vec::new());
        let mut test = |expr: ExprId| _ = tested.insert(expr);
        self.body.walk(&mut |node| match node {
            Node::Stmt(stmt) => match stmt.kind {
                StmtKind::If(condition, ..)
                | StmtKind::DoWhile(_, condition)
                | StmtKind::For { condition: Some(condition), .. } => test(condition),
                _ => {}
            },
            Node::Expr(expr) => match *self.body.kind(expr) {
                ExprKind::Local(local) => reads.push((expr, local)),
                ExprKind::Unary(UnaryOp::Not, operand) | ExprKind::Conditional(operand, ..) => test(operand),
                ExprKind::Convert(operand)
                    if *self.program.types.kind(self.body.exprs[expr].ty) == TypeKind::Bool =>
                {
                    test(operand)
                }
                ExprKind::Binary(BinaryOp::Eq | BinaryOp::Ne, operand, zero)
                    if self.constant(zero) == Some(0) =>
                {
                    test(operand)
                }
                ExprKind::Logical(_, left, right) => [left, right].into_iter().for_each(&mut test),
                ExprKind::Call(callee, ref args) if let ExprKind::Symbol(id) = *self.body.kind(callee) => {
                    let declared = self.program.body(id).map_or(0, |body| body.params.len());
                    (0..args.len().min(declared))
                        .filter(|&at| self.known.takes(id, at))
                        .for_each(|at| test(args[at]));
                }
                _ => {}
            },
        });
        let used: FxHashSet<LocalId> =
            reads.iter().filter(|read| !tested.contains(&read.0)).map(|read| read.1).collect();
        (0..self.body.params.len()).filter(|&position| used.contains(&self.body.params[position])).collect()
    }
}
