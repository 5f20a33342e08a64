//! Holds C's integers in wider Go types, as `use_go_int` and `int_size` ask.
//!
//! `func sum(a, b int32) int32` becomes `func sum(a, b int) int`.
//!
//! Each variable, member, parameter and result whose address is not taken, that is not volatile, and that no
//! update has to wrap, gets the wide type. An operation on such a value is then done in the wide type too, if
//! that gives C's result: always for one that cannot overflow, and for signed arithmetic unless it
//! overflows, which C leaves undefined (C11 6.5p5). The others convert to C's type and back.
//!
//! What no Go code can see keeps its type where that takes fewer conversions, which `narrowing` decides.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::analysis::formats;
use crate::analysis::layouts::{Exposure, Exposures};
use crate::ctypes::{IntKind, TypeId, TypeKind, Types};
use crate::ir::{
    BinaryOp, Body, Definition, Expr, ExprId, ExprKind, Holder, IntStyle, Node, Program, StmtKind, SymbolId,
    UnaryOp,
};
use crate::project::IntWidth;

pub fn widen(program: &mut Program, exposures: &Exposures, width: IntWidth) {
    let mut go_int = |signed| program.types.plain(TypeKind::BitInt { bits: 64, signed });
    let wide = match width {
        IntWidth::Int32 => return,
        IntWidth::Int64 => [TypeId::ULONG, TypeId::LONG],
        IntWidth::GoInt => [go_int(false), go_int(true)],
    };
    let mut new = new_types(program, exposures, wide);
    super::narrowing::keep_cheaper(program, &mut new);
    let printers = program.symbols.indices().filter(|&id| formats::prints(program, id)).collect();
    let conversions = super::retype::retype(program, &new);
    for (symbol, conversions) in program.symbols.iter_mut().zip(conversions) {
        if let Definition::Body(body) = &mut symbol.definition {
            Lifter {
                types: &program.types,
                body,
                wide,
                printers: &printers,
                exact: conversions.into_iter().collect(),
            }
            .run();
        }
    }
}

fn new_types(program: &Program, exposures: &Exposures, wide: [TypeId; 2]) -> FxHashMap<Holder, TypeId> {
    let types = &program.types;
    let (mut all, mut pinned) = (Vec::new(), FxHashSet::default());
    pinned.extend(program.main.into_iter().flat_map(|main| Holder::signature(program, main)));
    for id in program.symbols.indices() {
        all.push(Holder::Symbol(id));
        let Some(body) = program.body(id) else { continue };
        all.extend(body.locals.indices().map(|local| Holder::Local(id, local)));
        for expr in body.exprs.indices() {
            pinned.extend(crate::analysis::addresses::pinned_holders(program, id, body, expr));
            pinned.extend(Holder::volatile_in(program, id, body, expr));
            pinned.extend(wrapped_by(program, id, body, expr));
            pinned.extend(reinterpreted_by(program, body, expr));
        }
        // The length of a variable array is a local that its type names.
        let used = body.locals.iter().map(|local| local.ty).chain(body.exprs.iter().map(|expr| expr.ty));
        if used.into_iter().any(|ty| types.is_variably_modified(ty)) {
            let lengths =
                body.locals.iter_enumerated().filter(|(_, local)| program.bare(local.ty) == TypeId::ULONG);
            pinned.extend(lengths.map(|(local, _)| Holder::Local(id, local)));
        }
    }
    for (id, record) in types.records.iter_enumerated().filter(|(id, _)| exposures[*id].0 < Exposure::Fixed) {
        all.extend((0..record.fields.len()).map(|index| Holder::Member(id, index)));
    }
    let new_type = |holder: Holder| {
        let ty = holder.plain_type(program).filter(|&ty| types[ty].typedef.is_none())?;
        let TypeKind::Int(kind @ (IntKind::Int | IntKind::UInt | IntKind::Long | IntKind::ULong)) =
            *types.kind(ty)
        else {
            return None;
        };
        let new = wide[usize::from(kind.is_signed())];
        (new != kind.type_id()).then_some((holder, new))
    };
    all.into_iter().filter(|holder| !pinned.contains(holder)).filter_map(new_type).collect()
}

/// The holder that an update such as `<<=` or `|= 1u << 31` counts on to cut the result to 32 bits.
fn wrapped_by(program: &Program, symbol: SymbolId, body: &Body, expr: ExprId) -> Option<Holder> {
    let ExprKind::Update { op, target, value, .. } = *body.kind(expr) else { return None };
    let range = |expr: ExprId| program.types.int_range(body.exprs[expr].ty);
    let wraps = match op {
        BinaryOp::Shl => true,
        BinaryOp::Shr => false,
        _ => range(value) != range(target),
    };
    Holder::of(program, symbol, body, target).filter(|_| wraps && range(target).is_some_and(|r| r.bits == 32))
}

/// The parameters and the result that a call without the right prototype gives another type.
fn reinterpreted_by(program: &Program, body: &Body, expr: ExprId) -> Vec<Holder> {
    let ExprKind::Call(callee, ref args) = *body.kind(expr) else { return Vec::new() };
    let Some(function) = crate::ir::called(program, body, callee) else { return Vec::new() };
    let types = &program.types;
    let differs = |&(holder, value): &(Holder, ExprId)| {
        holder
            .plain_type(program)
            .is_some_and(|ty| types.int_range(ty) != types.int_range(body.exprs[value].ty))
    };
    let params = program.body(function).into_iter().flat_map(|callee| &callee.params);
    let passed = params.map(|&param| Holder::Local(function, param)).zip(args.iter().copied());
    passed.chain([(Holder::Symbol(function), expr)]).filter(differs).map(|(holder, _)| holder).collect()
}

struct Lifter<'a> {
    types: &'a Types,
    body: &'a mut Body,
    /// Unsigned, then signed.
    wide: [TypeId; 2],
    /// The library's functions that take an integer of any size for a format.
    printers: &'a FxHashSet<SymbolId>,
    /// The conversions from a wide type that leave the value as it is.
    exact: FxHashSet<ExprId>,
}

impl Lifter<'_> {
    fn run(mut self) {
        let (mut exprs, mut whole) = (Vec::new(), Vec::new());
        self.body.walk(&mut |node| match node {
            Node::Expr(expr) => exprs.push(expr),
            Node::Stmt(stmt) if matches!(stmt.kind, StmtKind::ComputedGoto(_)) => {}
            Node::Stmt(stmt) => stmt.kind.for_each_expr(|expr| whole.push(expr)),
        });
        for expr in exprs {
            self.lift(expr);
        }
        whole.into_iter().for_each(|expr| self.unwrap(expr));
    }

    /// Drops an exact conversion, at a place that takes any integer type.
    fn unwrap(&mut self, expr: ExprId) {
        if self.exact.remove(&expr)
            && let ExprKind::Convert(inner) = *self.body.kind(expr)
        {
            self.body.exprs[expr] = self.body.exprs[inner].clone();
        }
    }

    fn make_wide(&mut self, expr: ExprId, wide: TypeId) {
        self.unwrap(expr);
        if self.body.exprs[expr].ty != wide {
            let inner = self.body.exprs.push(self.body.exprs[expr].clone());
            self.body.exprs[expr] =
                Expr { kind: ExprKind::Convert(inner), ty: wide, ..self.body.exprs[inner] };
        }
    }

    /// The wide type in which `op` on values of type `ty` gives C's result.
    fn wide_for(&self, op: BinaryOp, ty: TypeId) -> Option<TypeId> {
        let range = self.types.int_range(ty).filter(|range| matches!(range.bits, 32 | 64))?;
        let holds = match op {
            _ if range.bits == 64 => true,
            BinaryOp::Add | BinaryOp::Sub | BinaryOp::Mul => range.signed,
            _ => op != BinaryOp::Shl,
        };
        holds.then_some(self.wide[usize::from(range.signed)])
    }

    /// Does the operation of `expr` in the wide type, if one of the operands has it.
    fn lift_operation(&mut self, expr: ExprId, op: BinaryOp, operands: &[ExprId]) {
        let Some(wide) = self.wide_for(op, self.body.exprs[operands[0]].ty) else { return };
        // The analysis of pointers has to see `n * sizeof(T)` as it is.
        let is_size = |&e: &ExprId| matches!(self.body.kind(e), ExprKind::Int(_, IntStyle::SizeOf(_)));
        if !operands.iter().any(|operand| self.exact.contains(operand)) || operands.iter().any(is_size) {
            return;
        }
        operands.iter().for_each(|&operand| self.make_wide(operand, wide));
        if !matches!(self.body.kind(expr), ExprKind::Binary(op, ..) if op.is_comparison()) {
            let lifted = self.body.exprs.push(Expr { ty: wide, ..self.body.exprs[expr].clone() });
            self.body.exprs[expr].kind = ExprKind::Convert(lifted);
            self.exact.insert(expr);
        }
    }

    fn lift(&mut self, expr: ExprId) {
        if self.exact.contains(&expr) {
            return;
        }
        let is_wide = |this: &Self, target: ExprId| this.wide.contains(&this.body.exprs[target].ty);
        match self.body.kind(expr).clone() {
            ExprKind::Binary(op, value, count) if op.is_shift() => {
                self.unwrap(count);
                self.lift_operation(expr, op, &[value]);
            }
            ExprKind::Binary(op, left, right) => self.lift_operation(expr, op, &[left, right]),
            ExprKind::Unary(UnaryOp::Negate | UnaryOp::Complement, operand) => {
                self.lift_operation(expr, BinaryOp::Sub, &[operand])
            }
            ExprKind::Conditional(condition, then, otherwise) => {
                self.unwrap(condition);
                self.lift_operation(expr, BinaryOp::Or, &[then, otherwise]);
            }
            ExprKind::Assign(target, value) if mixes(self.body, target, value) => {}
            ExprKind::Update { op, target, value, .. } if is_wide(self, target) => {
                let is_mixing = is_mixing_update(self.body, expr);
                match self.wide_for(op, self.body.exprs[value].ty) {
                    Some(wide) if wide == self.body.exprs[target].ty && !is_mixing => {
                        self.make_wide(value, wide)
                    }
                    _ => {}
                }
            }
            ExprKind::Update { target, value, .. }
                if self.types.pointee(self.body.exprs[target].ty).is_some() =>
            {
                self.unwrap(value)
            }
            ExprKind::Call(callee, args) => {
                let prints =
                    matches!(self.body.kind(callee), ExprKind::Symbol(id) if self.printers.contains(id));
                let callee = self.body.exprs[callee].ty;
                let function = self.types.pointee(callee).unwrap_or(callee);
                let declared = self.types.signature(function).map_or(0, |signature| signature.params.len());
                args.iter()
                    .take(if prints { args.len() } else { declared })
                    .for_each(|&arg| self.unwrap(arg));
            }
            ExprKind::Statements(_, Some(value)) if self.exact.contains(&value) => {
                self.unwrap(value);
                let lifted = Expr { ty: self.body.exprs[value].ty, ..self.body.exprs[expr].clone() };
                self.body.exprs[expr].kind = ExprKind::Convert(self.body.exprs.push(lifted));
                self.exact.insert(expr);
            }
            ExprKind::Convert(operand) => {
                let was_exact = self.exact.contains(&operand);
                self.unwrap(operand);
                let range = |expr: ExprId| self.types.int_range(self.body.exprs[expr].ty);
                self.exact.extend((was_exact && range(expr) == range(operand)).then_some(expr));
            }
            kind @ (ExprKind::Assign(..)
            | ExprKind::Index(..)
            | ExprKind::Offset(..)
            | ExprKind::Logical(..)
            | ExprKind::Unary(UnaryOp::Not, _)
            | ExprKind::Aggregate(_)) => kind.for_each_operand(|operand| self.unwrap(operand)),
            _ => {}
        }
    }
}

/// Whether a value is multiplied or shifted into itself, as in a hash that counts on wrapping.
pub fn mixes(body: &Body, target: ExprId, value: ExprId) -> bool {
    let is_target = |kind: &ExprKind| match (kind, body.kind(target)) {
        (ExprKind::Local(a), ExprKind::Local(b)) => a == b,
        (ExprKind::Symbol(a), ExprKind::Symbol(b)) => a == b,
        (ExprKind::Member(_, a), ExprKind::Member(_, b)) => a == b,
        _ => false,
    };
    let scales = |kind: &ExprKind| matches!(kind, ExprKind::Binary(BinaryOp::Mul | BinaryOp::Shl, ..));
    body.contains(value, is_target) && body.contains(value, scales)
}

pub fn is_mixing_update(body: &Body, expr: ExprId) -> bool {
    matches!(*body.kind(expr), ExprKind::Update { op, target, value, .. }
        if op == BinaryOp::Mul || op.is_shift() || mixes(body, target, value))
}
