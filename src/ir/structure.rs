//! Structural equality: two trees are equal if they do the same, wherever and however they were written.

use super::{
    BinaryOp, Body, ComplexPart, ConstantId, ExprId, ExprKind, IntStyle, Intrinsic, LabelId, LocalId,
    LogicalOp, Program, Stmt, StmtKind, SymbolId, UnaryOp,
};
use crate::ctypes::{EnumId, TypeId, TypeKind, Types};
use crate::stack::deeper;

/// A node without its operands and its type. It tells how many operands follow.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Head {
    /// A size or an offset follows its type if that is laid out anew.
    Int(u128, Option<IntStyle>),
    Float(u128),
    String(Box<[u8]>),
    Enumerator(EnumId, u32),
    Named(ConstantId),
    Local(LocalId),
    Symbol(SymbolId),
    Member(u32),
    Aggregate(Box<[u64]>),
    Unary(UnaryOp),
    Binary(BinaryOp),
    Logical(LogicalOp),
    Offset(BinaryOp),
    Update(BinaryOp, bool),
    Call(usize),
    Intrinsic(Intrinsic, usize),
    LabelAddress(u32),
    ComplexPart(ComplexPart),
    CompoundLiteral(LocalId),
    Statements(bool),
    /// A kind of node that has nothing but operands.
    Other(std::mem::Discriminant<ExprKind>),
}

fn head(kind: &ExprKind) -> Head {
    use ExprKind::*;
    match *kind {
        Int(value, style @ (IntStyle::SizeOf(_) | IntStyle::OffsetOf(_) | IntStyle::LengthOf(_))) => {
            Head::Int(value.into(), Some(style))
        }
        Int(value, _) => Head::Int(value.into(), None),
        BigInt(ref value) => Head::Int(**value, Some(IntStyle::Decimal)),
        Float(value) => Head::Float(value.to_bits().into()),
        LongDouble(ref bits) => Head::Float(**bits),
        String(ref literal) => Head::String(literal.units.clone()),
        Enumerator(id, index) => Head::Enumerator(id, index),
        Named(id, _) => Head::Named(id),
        Local(id) => Head::Local(id),
        Symbol(id) => Head::Symbol(id),
        Member(_, index) => Head::Member(index),
        Aggregate(ref entries) => Head::Aggregate(entries.iter().map(|entry| entry.0).collect()),
        Unary(op, _) => Head::Unary(op),
        Binary(op, ..) => Head::Binary(op),
        Logical(op, ..) => Head::Logical(op),
        Offset(op, ..) => Head::Offset(op),
        Update { op, yields_old, .. } => Head::Update(op, yields_old),
        Call(_, ref args) => Head::Call(args.len()),
        Intrinsic(intrinsic, ref args) => Head::Intrinsic(intrinsic, args.len()),
        LabelAddress(index) => Head::LabelAddress(index),
        ComplexPart(part, _) => Head::ComplexPart(part),
        CompoundLiteral(local, _) => Head::CompoundLiteral(local),
        Statements(_, value) => Head::Statements(value.is_some()),
        Null | Index(..) | Deref(_) | AddressOf(_) | Decay(_) | Convert(_) | Bitcast(_) | Difference(..)
        | Assign(..) | Conditional(..) | Comma(..) | Unsupported(_) => {
            Head::Other(std::mem::discriminant(kind))
        }
    }
}

impl Body {
    /// Whether two expressions are equal and change nothing, so that one after the other they give one value.
    pub fn same_value(&self, types: &Types, a: ExprId, b: ExprId) -> bool {
        let (first, second) = (&self.exprs[a], &self.exprs[b]);
        let operands = |kind: &ExprKind| {
            let mut all = smallvec::SmallVec::<[ExprId; 3]>::new();
            kind.for_each_operand(|operand| all.push(operand));
            all
        };
        !first.kind.has_effect()
            && head(&first.kind) == head(&second.kind)
            && types.kind(first.ty) == types.kind(second.ty)
            && operands(&first.kind)
                .into_iter()
                .zip(operands(&second.kind))
                .all(|(a, b)| deeper(|| self.same_value(types, a, b)))
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Token {
    Expr(Head),
    /// With whether it is volatile. A pointer or an array counts by its bare type.
    Type(TypeKind, bool),
    Stmt(std::mem::Discriminant<StmtKind>),
    Local(LocalId),
    Label(LabelId),
    /// An optional part is missing, or a list ends.
    End,
}

/// Some trees, flattened into a value to compare or to use as a key.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Structure(Vec<Token>);

impl Structure {
    pub fn of_expr(program: &Program, body: &Body, expr: ExprId) -> Structure {
        let mut flattener = Flattener { program, body, tokens: Vec::new() };
        flattener.expr(expr);
        Structure(flattener.tokens)
    }

    pub fn of_stmt(program: &Program, body: &Body, stmt: &Stmt) -> Structure {
        let mut flattener = Flattener { program, body, tokens: Vec::new() };
        flattener.stmt(stmt);
        Structure(flattener.tokens)
    }

    pub fn of_body(program: &Program, body: &Body) -> Structure {
        let mut flattener = Flattener { program, body, tokens: Vec::new() };
        for local in &body.locals {
            flattener.ty(local.ty);
            flattener.tokens.push(Token::Expr(Head::Int(local.align.unwrap_or(0).into(), None)));
        }
        flattener.tokens.extend(body.params.iter().copied().map(Token::Local));
        flattener.tokens.extend(body.addressed_labels.iter().copied().map(Token::Label));
        flattener.list(&body.stmts);
        flattener.optional(body.value);
        Structure(flattener.tokens)
    }
}

struct Flattener<'a> {
    program: &'a Program,
    body: &'a Body,
    tokens: Vec<Token>,
}

impl Flattener<'_> {
    fn ty(&mut self, ty: TypeId) {
        let types = &self.program.types;
        let counted = if types.is_pointer(ty) || types.is_array(ty) { self.program.bare(ty) } else { ty };
        self.tokens.push(Token::Type(types.kind(counted).clone(), types.is_volatile(ty)));
    }

    fn expr(&mut self, id: ExprId) {
        let expr = &self.body.exprs[id];
        self.tokens.push(Token::Expr(head(&expr.kind)));
        self.ty(expr.ty);
        if let ExprKind::Statements(stmts, _) = &expr.kind {
            self.list(stmts);
        }
        expr.kind.for_each_operand(|operand| deeper(|| self.expr(operand)));
    }

    fn optional(&mut self, expr: Option<ExprId>) {
        match expr {
            Some(expr) => self.expr(expr),
            None => self.tokens.push(Token::End),
        }
    }

    fn list(&mut self, stmts: &[Stmt]) {
        let acts = |stmt: &&Stmt| !matches!(stmt.kind, StmtKind::Empty);
        stmts.iter().filter(acts).for_each(|stmt| deeper(|| self.stmt(stmt)));
        self.tokens.push(Token::End);
    }

    fn stmt(&mut self, stmt: &Stmt) {
        self.tokens.push(Token::Stmt(std::mem::discriminant(&stmt.kind)));
        match stmt.kind {
            StmtKind::Declare(local, _) => self.tokens.push(Token::Local(local)),
            StmtKind::Label(label) | StmtKind::Goto(label) => self.tokens.push(Token::Label(label)),
            StmtKind::For { condition: None, .. } => self.tokens.push(Token::End),
            _ => {}
        }
        stmt.kind.for_each_expr(|expr| self.expr(expr));
        self.tokens.push(Token::End);
        stmt.kind.lists().into_iter().for_each(|list| self.list(list));
    }
}
