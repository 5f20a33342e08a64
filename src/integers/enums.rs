//! Finds the enums whose constants mostly go to other integers, as in `emit(int32(OP_ADD))`.
//!
//! A constant without a type has the same value and needs no conversion anywhere. Those that Go code can name keep
//! their type.

use index_vec::index_vec;
use rustc_hash::FxHashSet;

use crate::ctypes::{EnumId, TypeKind};
use crate::ir::{ExprId, ExprKind, Program};

pub fn untyped(program: &Program) -> FxHashSet<EnumId> {
    let types = &program.types;
    if program.has_go_callers || !types.enums.indices().any(|id| program.is_named_enum(id)) {
        return FxHashSet::default();
    }
    // The uses as another integer, less those as the enum.
    let mut balance = index_vec![0i64; types.enums.len()];
    for body in program.symbols.indices().filter_map(|id| program.body(id)) {
        let unconverted = |mut expr: ExprId| {
            while let ExprKind::Convert(operand) | ExprKind::Named(_, operand) = *body.kind(expr) {
                expr = operand;
            }
            expr
        };
        for expr in &body.exprs {
            let (constant, other) = match expr.kind {
                ExprKind::Enumerator(id, _) => {
                    balance[id] += 1;
                    continue;
                }
                // An index may have any type.
                ExprKind::Index(_, index) if let ExprKind::Enumerator(id, _) = *body.kind(index) => {
                    balance[id] -= 1;
                    continue;
                }
                ExprKind::Convert(constant) => (constant, expr.ty),
                ExprKind::Binary(_, other, constant) => {
                    (unconverted(constant), body.exprs[unconverted(other)].ty)
                }
                _ => continue,
            };
            if let ExprKind::Enumerator(id, _) = *body.kind(constant)
                && *types.kind(other) == TypeKind::Enum(id)
            {
                balance[id] -= 2;
            }
        }
        body.walk(&mut |node| {
            if let crate::ir::Node::Stmt(stmt) = node
                && let crate::ir::StmtKind::Switch(subject, ref cases) = stmt.kind
                && let TypeKind::Enum(id) = *types.kind(body.exprs[unconverted(subject)].ty)
            {
                let is_case = |stmt: &&crate::ir::Stmt| matches!(stmt.kind, crate::ir::StmtKind::Case(..));
                balance[id] -= 2 * cases.iter().filter(is_case).count() as i64;
            }
        });
    }
    types.enums.indices().filter(|&id| balance[id] > 0 && program.is_named_enum(id)).collect()
}
