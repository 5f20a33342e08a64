//! Decides conditions that call a function such as `is_little_endian()`, which returns a constant.
//!
//! Go would drop the dead branch too, but only after counting it against inlining the caller.

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::ir::constant::evaluate;
use crate::ir::{Program, *};
use crate::link::prune;

fn answer(program: &Program, id: SymbolId) -> Option<bool> {
    // Without `inline` it may be a stub, which people will want to fill in.
    let is_inline = program.symbols[id].flags.contains(SymbolFlags::INLINE);
    let body = program.body(id).filter(|body| is_inline && body.params.is_empty())?;
    match body.stmts.iter().find(|stmt| !matches!(stmt.kind, StmtKind::Empty))?.kind {
        StmtKind::Return(Some(value)) => Some(evaluate(&program.types, body, value)?.as_int()? != 0),
        _ => None,
    }
}

pub fn decide_conditions(program: &mut Program) {
    let answers: FxHashMap<SymbolId, bool> =
        program.symbols.indices().filter_map(|id| Some((id, answer(program, id)?))).collect();
    let types = &program.types;
    program.symbols.raw.par_iter_mut().zip(&program.uses.raw).for_each(|(symbol, uses)| {
        let Definition::Body(body) = &mut symbol.definition else { return };
        if !uses.iter().any(|used| answers.contains_key(used)) {
            return;
        }
        let mut conditions = Vec::new();
        body.walk(&mut |node| match node {
            Node::Stmt(&Stmt { kind: StmtKind::If(condition, ..), .. }) => conditions.push(condition),
            Node::Expr(expr) if let ExprKind::Conditional(condition, ..) = *body.kind(expr) => {
                conditions.push(condition)
            }
            _ => {}
        });
        while let Some(condition) = conditions.pop() {
            match *body.kind(condition) {
                ExprKind::Unary(UnaryOp::Not, operand) => conditions.push(operand),
                ExprKind::Logical(_, first, _) => conditions.push(first),
                ExprKind::Call(callee, ref args)
                    if args.is_empty()
                        && let ExprKind::Symbol(id) = body.kind(callee)
                        && let Some(&truth) = answers.get(id) =>
                {
                    body.exprs[condition].kind = ExprKind::Int(truth.into(), IntStyle::Decimal);
                }
                _ => {}
            }
        }
        prune(types, body);
    });
}
