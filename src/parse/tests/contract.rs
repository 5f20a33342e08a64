//! Checks a parsed unit against the promises in the doc comments of `ast::c`.

use crate::ctypes::{ArrayLength, TypeId, TypeKind, Types};
use crate::ir::*;
use crate::stack::deeper;

pub fn check(unit: &Unit) {
    for symbol in &unit.symbols {
        let Definition::Body(body) = &symbol.definition else {
            continue;
        };
        let mut checker = Checker {
            types: &unit.types,
            body,
            symbol,
            visited: vec![false; body.exprs.len()],
            declared: vec![false; body.locals.len()],
        };
        body.params.iter().for_each(|&local| checker.declare(local));
        if let Some(signature) = unit.types.signature(symbol.ty) {
            assert_eq!(signature.params.len(), body.params.len(), "{}", symbol.name);
        }
        checker.stmts(&body.stmts);
        if let Some(value) = body.value {
            checker.expr(value);
            checker.has_type(value, symbol.ty);
        }
    }
}

struct Checker<'a> {
    types: &'a Types,
    body: &'a Body,
    symbol: &'a Symbol,
    visited: Vec<bool>,
    declared: Vec<bool>,
}

impl Checker<'_> {
    fn ty(&self, id: ExprId) -> TypeId {
        self.body.exprs[id].ty
    }

    fn require(&self, holds: bool, id: ExprId, promise: &str) {
        assert!(holds, "in {}: {promise}: {:?}", self.symbol.name, self.body.exprs[id]);
    }

    fn has_type(&self, id: ExprId, ty: TypeId) {
        let same = match (self.types.kind(self.ty(id)), self.types.kind(ty)) {
            (&TypeKind::Array(own, length), &TypeKind::Array(element, wanted)) => {
                self.types.size_of(own) == self.types.size_of(element)
                    && (length == wanted || wanted == ArrayLength::Unknown)
            }
            (TypeKind::Pointer(_), _) => self.types.compatible_unqualified(self.ty(id), ty),
            (own, wanted) => own == wanted,
        };
        self.require(same, id, &format!("has the type {}", self.types.describe(ty)));
    }

    fn is_scalar(&self, id: ExprId) {
        self.require(self.types.is_scalar(self.ty(id)), id, "is a scalar");
    }

    fn declare(&mut self, local: LocalId) {
        assert!(
            !std::mem::replace(&mut self.declared[local.index()], true),
            "{} is declared once",
            self.body.locals[local].name
        );
    }

    fn stmts(&mut self, stmts: &[Stmt]) {
        for stmt in stmts {
            match stmt.kind {
                StmtKind::Declare(local, value) => {
                    self.declare(local);
                    value.inspect(|&value| self.has_type(value, self.body.locals[local].ty));
                }
                StmtKind::If(condition, ..)
                | StmtKind::DoWhile(_, condition)
                | StmtKind::For { condition: Some(condition), .. } => self.is_scalar(condition),
                StmtKind::Return(value) => {
                    let result = self.types.signature(self.symbol.ty).unwrap().result;
                    assert_eq!(value.is_none(), self.types.is_void(result));
                    value.inspect(|&value| self.has_type(value, result));
                }
                _ => {}
            }
            let [first, second] = stmt.kind.lists();
            deeper(|| self.stmts(first));
            stmt.kind.for_each_expr(|id| self.expr(id));
            deeper(|| self.stmts(second));
        }
    }

    fn expr(&mut self, id: ExprId) {
        let Expr { ref kind, ty, .. } = self.body.exprs[id];
        let was_visited = std::mem::replace(&mut self.visited[id.index()], true);
        self.require(!was_visited, id, "has one parent");
        match *kind {
            ExprKind::Statements(ref stmts, _) => self.stmts(stmts),
            ExprKind::CompoundLiteral(local, _) => self.declare(local),
            _ => {}
        }
        kind.for_each_operand(|operand| {
            self.require(operand < id, id, "follows its operands");
            deeper(|| self.expr(operand));
        });
        self.operand_types(id, kind, ty);
    }

    fn operand_types(&self, id: ExprId, kind: &ExprKind, ty: TypeId) {
        use ExprKind::*;
        match *kind {
            Int(..) | BigInt(_) | Enumerator(..) => {
                self.require(self.types.is_integer(ty), id, "is an integer")
            }
            Float(_) | LongDouble(_) => self.require(self.types.is_float(ty), id, "is a float"),
            Local(local) => self.require(self.declared[local.index()], id, "is declared"),
            Convert(operand) if !self.types.is_void(ty) => {
                self.is_scalar(id);
                self.is_scalar(operand);
            }
            Unary(UnaryOp::Not, operand) => self.is_scalar(operand),
            Logical(_, left, right) => {
                self.is_scalar(left);
                self.is_scalar(right);
            }
            Unary(_, operand)
            | Named(_, operand)
            | Comma(_, operand)
            | Statements(_, Some(operand))
            | CompoundLiteral(_, operand)
            | Offset(_, operand, _) => self.has_type(operand, ty),
            Binary(op, left, right) => {
                self.is_scalar(left);
                self.has_type(left, self.types.promoted(self.ty(left)));
                self.has_type(right, self.types.promoted(self.ty(if op.is_shift() { right } else { left })));
                self.has_type(id, if op.is_comparison() { TypeId::INT } else { self.ty(left) });
            }
            Assign(left, right) | Difference(left, right) => self.has_type(right, self.ty(left)),
            Conditional(condition, then, otherwise) => {
                self.is_scalar(condition);
                self.has_type(then, ty);
                self.has_type(otherwise, ty);
            }
            Aggregate(ref values) => {
                self.require(values.is_sorted_by(|a, b| a.0 < b.0), id, "ascends");
                for &(index, value) in values {
                    let field = self
                        .types
                        .record_id(ty)
                        .map(|record| self.types.records[record].fields[index as usize].ty);
                    self.has_type(value, field.or(self.types.element(ty)).unwrap());
                }
            }
            Call(callee, ref arguments) => {
                let function = self.types.pointee(self.ty(callee)).unwrap_or(self.ty(callee));
                let signature = self.types.signature(function).unwrap();
                for (index, &argument) in arguments.iter().enumerate() {
                    let declared = signature.params.get(index).filter(|_| signature.prototyped);
                    self.has_type(
                        argument,
                        declared.copied().unwrap_or(self.types.promoted_argument(self.ty(argument))),
                    );
                }
            }
            _ => {}
        }
    }
}
