//! The arena that nodes go into, and the means to build reductions in it.
//!
//! Each function, parameter list and file-scope declaration has its own `Frame`. A reduction that
//! needs a value twice makes it `reusable`, which may add a temporary to a prelude, and then takes
//! a fresh copy for every use, since nodes are never shared.

use rustc_hash::FxHashMap;

use super::cleanup::Cleanups;
use super::stmt::Jumps;
use super::{Parsed, Parser};
use crate::ctypes::{Qualifiers, TypeId, TypeKind};
use crate::ir::constant::{Constant, evaluate};
use crate::ir::*;
use crate::name::Name;
use crate::source::{Diagnostic, Loc};
use crate::stack::deeper;

#[derive(Default)]
pub(super) struct Frame {
    pub body: Body,
    pub function: Option<SymbolId>,
    /// Locals with a lower binding index belong to an enclosing frame.
    pub floor: usize,
    /// Must run before the declaration or expression in progress: mostly array lengths.
    pub pending: Vec<Stmt>,
    /// Goes to the top of the function.
    pub hoisted: Vec<Stmt>,
    /// The initialisers of `const` locals and temporaries.
    pub known: FxHashMap<LocalId, ExprId>,
    /// The latest `sizeof` of an array variable.
    pub measured: Option<(ExprId, Variable)>,
    /// The locals whose initialisers are being read.
    pub initialising: Vec<LocalId>,
    pub jumps: Jumps,
    pub cleanups: Cleanups,
}

/// A state of the frame that it can go back to.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    exprs: usize,
    pub pending: usize,
    hoisted: usize,
}

pub(super) fn statement(kind: StmtKind, loc: Loc) -> Stmt {
    Stmt { kind, loc, notes: None }
}

impl Parser<'_> {
    pub(super) fn node(&mut self, kind: ExprKind, ty: TypeId, loc: Loc) -> ExprId {
        self.frame.body.exprs.push(Expr { kind, ty, loc })
    }

    pub(super) fn kind_of(&self, id: ExprId) -> &ExprKind {
        &self.frame.body.exprs[id].kind
    }

    pub(super) fn type_of(&self, id: ExprId) -> TypeId {
        self.frame.body.exprs[id].ty
    }

    pub(super) fn loc_of(&self, id: ExprId) -> Loc {
        self.frame.body.exprs[id].loc
    }

    pub(super) fn evaluate(&self, id: ExprId) -> Option<Constant> {
        evaluate(&self.types, &self.frame.body, id)
    }

    pub(super) fn new_local(&mut self, name: Name, ty: TypeId, loc: Loc) -> LocalId {
        self.frame.body.locals.push(Local { name, ty, loc, align: None })
    }

    pub(super) fn mark(&self) -> Mark {
        Mark {
            exprs: self.frame.body.exprs.len(),
            pending: self.frame.pending.len(),
            hoisted: self.frame.hoisted.len(),
        }
    }

    /// Drops what was built since the mark, which is never evaluated.
    pub(super) fn discard(&mut self, mark: Mark) {
        self.frame.body.exprs.truncate(mark.exprs);
        self.frame.measured.take_if(|(expr, _)| *expr >= mark.exprs);
        let uses = &mut self.frame.body.macro_uses;
        while uses.pop_if(|(expr, _)| *expr >= mark.exprs).is_some() {}
        self.frame.pending.truncate(mark.pending);
        self.frame.hoisted.truncate(mark.hoisted);
        self.frame.cleanups.forget_from(mark.exprs);
    }

    pub(super) fn constant(&mut self, value: Constant, ty: TypeId, loc: Loc) -> ExprId {
        let kind = match value {
            Constant::Int(value) => self.integer_kind(value, ty, IntStyle::Decimal),
            Constant::Float(value) => ExprKind::Float(value),
            Constant::LongDouble(bits) => ExprKind::LongDouble(Box::new(bits)),
        };
        self.node(kind, ty, loc)
    }

    pub(super) fn integer_kind(&self, value: i128, ty: TypeId, style: IntStyle) -> ExprKind {
        let signed = self.types.int_range(ty).is_some_and(|range| range.signed);
        let fits = if signed { i64::try_from(value).is_ok() } else { u64::try_from(value).is_ok() };
        if fits { ExprKind::Int(value as u64, style) } else { ExprKind::BigInt(Box::new(value as u128)) }
    }

    pub(super) fn integer(&mut self, value: i128, ty: TypeId, loc: Loc) -> ExprId {
        self.constant(Constant::Int(value), ty, loc)
    }

    /// The value of an object with static storage and no initialiser.
    pub(super) fn zero(&mut self, ty: TypeId, loc: Loc) -> ExprId {
        let ty = self.types.unqualified(ty);
        if self.types.is_integer(ty) {
            self.integer(0, ty, loc)
        } else if self.types.is_scalar(ty) {
            let zero = self.integer(0, TypeId::INT, loc);
            self.convert_scalar(zero, ty)
        } else {
            self.node(ExprKind::Aggregate(Box::new([])), ty, loc)
        }
    }

    pub(super) fn unsupported(&mut self, ty: TypeId, loc: Loc, message: &str, help: &str) -> ExprId {
        let diagnostic = Diagnostic::error(loc, message).help(help);
        self.node(ExprKind::Unsupported(Box::new(diagnostic)), ty, loc)
    }

    /// Makes the function untranslatable, which is an error only if it is used.
    pub(super) fn refuse(&mut self, loc: Loc, message: &str, help: &str) -> Parsed<()> {
        if self.frame.function.is_none() {
            return Err(self.report(Diagnostic::error(loc, message).help(help)));
        }
        let refusal = self.unsupported(TypeId::VOID, loc, message, help);
        self.frame.hoisted.push(statement(StmtKind::Expr(refusal), loc));
        Ok(())
    }

    /// Whether evaluating it twice, or not at all, could be noticed.
    pub(super) fn has_effects(&self, id: ExprId) -> bool {
        use ExprKind::*;
        let mut found = match self.kind_of(id) {
            Intrinsic(self::Intrinsic::MakeComplex, _) => false,
            Assign(..)
            | Update { .. }
            | Call(..)
            | Statements(..)
            | Intrinsic(..)
            | CompoundLiteral(..)
            | Unsupported(_) => true,
            _ => {
                self.types[self.type_of(id)].qualifiers.intersects(Qualifiers::VOLATILE | Qualifiers::ATOMIC)
            }
        };
        self.kind_of(id).for_each_operand(|operand| found = found || deeper(|| self.has_effects(operand)));
        found
    }

    /// Adds the expression to the prelude, unless that would change nothing.
    pub(super) fn keep_effects(&self, id: ExprId, prelude: &mut Vec<Stmt>) {
        if self.has_effects(id) {
            prelude.push(statement(StmtKind::Expr(id), self.loc_of(id)));
        }
    }

    /// A temporary that holds the value.
    pub(super) fn spill(&mut self, value: ExprId, name: Name, prelude: &mut Vec<Stmt>) -> ExprId {
        let (ty, loc) = (self.types.unqualified(self.type_of(value)), self.loc_of(value));
        let local = self.new_local(name, ty, loc);
        self.frame.known.insert(local, value);
        prelude.push(statement(StmtKind::Declare(local, Some(value)), loc));
        self.node(ExprKind::Local(local), ty, loc)
    }

    /// An expression with the same value, for `copy` to repeat.
    pub(super) fn reusable(&mut self, value: ExprId, prelude: &mut Vec<Stmt>) -> ExprId {
        const MAX_REPEATED_NODES: u32 = 6;
        let is_cheap = self.types.is_scalar(self.type_of(value)) || self.frame.body.is_lvalue(value);
        if is_cheap && self.is_within(value, &mut { MAX_REPEATED_NODES }) && !self.has_effects(value) {
            value
        } else {
            self.spill(value, crate::name!("value"), prelude)
        }
    }

    /// The left operand of an operation that is spelled out in parts, which must keep its turn.
    pub(super) fn in_turn(&mut self, left: ExprId, right: ExprId, prelude: &mut Vec<Stmt>) -> ExprId {
        let varies = |operand| {
            self.frame.body.contains(operand, |kind| {
                matches!(kind, ExprKind::Local(_) | ExprKind::Symbol(_) | ExprKind::Deref(_))
            })
        };
        if (self.has_effects(left) || self.has_effects(right)) && varies(left) && varies(right) {
            self.spill(left, crate::name!("left"), prelude)
        } else {
            left
        }
    }

    /// Whether gcc reads `left` after the other operand of `op`.
    pub(super) fn is_read_last(&self, op: BinaryOp, left: ExprId) -> bool {
        op.can_swap_operands() && matches!(self.kind_of(left), ExprKind::Local(_) | ExprKind::Symbol(_))
    }

    fn is_within(&self, id: ExprId, budget: &mut u32) -> bool {
        let mut within = *budget > 0;
        *budget = budget.saturating_sub(1);
        self.kind_of(id).for_each_operand(|operand| within = within && self.is_within(operand, budget));
        within
    }

    /// An lvalue for the same object, for `copy` to repeat.
    pub(super) fn reusable_place(&mut self, place: ExprId, prelude: &mut Vec<Stmt>) -> ExprId {
        let (ty, loc) = (self.type_of(place), self.loc_of(place));
        let kind = match *self.kind_of(place) {
            ExprKind::Local(_) | ExprKind::Symbol(_) => return place,
            _ if !self.has_effects(place) => return place,
            ExprKind::Member(record, field) => ExprKind::Member(self.reusable_place(record, prelude), field),
            _ => {
                let pointer = self.address(place);
                ExprKind::Deref(self.spill(pointer, crate::name!("target"), prelude))
            }
        };
        self.node(kind, ty, loc)
    }

    /// Copies an expression that holds no statements.
    pub(super) fn copy(&mut self, id: ExprId) -> ExprId {
        let mut expr = self.frame.body.exprs[id].clone();
        expr.kind.for_each_operand_mut(|operand| *operand = deeper(|| self.copy(*operand)));
        self.frame.body.exprs.push(expr)
    }

    pub(super) fn after_prelude(&mut self, prelude: Vec<Stmt>, value: ExprId) -> ExprId {
        if prelude.is_empty() {
            return value;
        }
        let (ty, loc) = (self.types.unqualified(self.type_of(value)), self.loc_of(value));
        if *self.types.kind(ty) == TypeKind::Void {
            let last = statement(StmtKind::Expr(value), loc);
            let stmts = prelude.into_iter().chain([last]).collect();
            return self.node(ExprKind::Statements(stmts, None), ty, loc);
        }
        self.node(ExprKind::Statements(prelude.into(), Some(value)), ty, loc)
    }

    /// What has become pending since the mark, as the prelude of an expression. The lengths are
    /// declared at the top of the function, because their types outlive the expression.
    pub(super) fn pending_prelude(&mut self, mark: Mark) -> Vec<Stmt> {
        let mut prelude = self.frame.pending.split_off(mark.pending);
        for stmt in &mut prelude {
            if let StmtKind::Declare(local, Some(value)) = stmt.kind {
                let ty = self.frame.body.locals[local].ty;
                let target = self.node(ExprKind::Local(local), ty, stmt.loc);
                stmt.kind = StmtKind::Expr(self.node(ExprKind::Assign(target, value), ty, stmt.loc));
                self.frame.hoisted.push(statement(StmtKind::Declare(local, None), stmt.loc));
            }
        }
        prelude
    }
}
