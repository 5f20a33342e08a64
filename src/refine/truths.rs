//! Gives the type `_Bool` to integer variables, parameters and results that are truth values.
//!
//! The proof is that every value stored is 0 or 1: all candidates start as truth values, and one
//! that can be given anything else takes with it those that are copied from it. Among the proved,
//! one that is mostly used as a number stays a number.

use index_vec::{IndexVec, index_vec};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::ast::c::{
    BinaryOp, Body, Definition, Expr, ExprId, ExprKind, LocalId, Node, StmtKind, SymbolId, UnaryOp,
};
use crate::ctypes::constant::evaluate;
use crate::ctypes::{Qualifiers, Type, TypeId, TypeKind};
use crate::link::Program;

/// A global variable or a function's result, or with a local, that local.
type Holder = (SymbolId, Option<LocalId>);

#[derive(Default)]
struct Evidence {
    ruled_out: bool,
    /// It is given a comparison or the like.
    computed: bool,
    may_be_true: bool,
    tests: u32,
    numeric_uses: u32,
    copied_from: Vec<Holder>,
}

pub fn upgrade(program: &mut Program) {
    let surveys: Vec<_> = (0..program.symbols.len())
        .into_par_iter()
        .map(|index| survey(program, SymbolId::new(index)))
        .collect();
    let mut all: FxHashMap<Holder, Evidence> = FxHashMap::default();
    for (holder, mut found) in surveys.into_iter().flatten() {
        let total = all.entry(holder).or_default();
        total.ruled_out |= found.ruled_out;
        total.computed |= found.computed;
        total.may_be_true |= found.may_be_true;
        total.tests += found.tests;
        total.numeric_uses += found.numeric_uses;
        total.copied_from.append(&mut found.copied_from);
    }

    let reads_better = |evidence: &Evidence| {
        let is_derived = evidence.computed || !evidence.copied_from.is_empty();
        let allowance = evidence.tests + if evidence.computed { 2 } else { 0 };
        (is_derived || evidence.may_be_true) && evidence.numeric_uses <= allowance
    };
    let mut truths: FxHashSet<Holder> = all
        .iter()
        .filter(|(_, evidence)| !evidence.ruled_out && reads_better(evidence))
        .map(|(&holder, _)| holder)
        .collect();
    let mut copies: FxHashMap<Holder, Vec<Holder>> = FxHashMap::default();
    for holder in &truths {
        all[holder].copied_from.iter().for_each(|&source| copies.entry(source).or_default().push(*holder));
    }
    let mut lost: Vec<Holder> = copies.keys().filter(|source| !truths.contains(source)).copied().collect();
    while let Some(source) = lost.pop() {
        lost.extend(copies.remove(&source).into_iter().flatten().filter(|copy| truths.remove(copy)));
    }
    // A group that is only ever copied within itself shows no sign of being about truth.
    let mut shown: FxHashSet<Holder> = FxHashSet::default();
    let mut pending: Vec<Holder> =
        truths.iter().filter(|holder| all[holder].computed || all[holder].tests > 0).copied().collect();
    while let Some(holder) = pending.pop() {
        if truths.contains(&holder) && shown.insert(holder) {
            pending.extend(all[&holder].copied_from.iter().chain(copies.get(&holder).into_iter().flatten()));
        }
    }
    retype(program, &shown);
}

struct Survey<'a> {
    program: &'a Program,
    symbol: SymbolId,
    body: &'a Body,
    found: FxHashMap<Holder, Evidence>,
    /// The reads that are tests, copies, targets or dropped.
    explained: IndexVec<ExprId, bool>,
}

fn survey(program: &Program, symbol: SymbolId) -> FxHashMap<Holder, Evidence> {
    let Some(body) = program.body(symbol) else {
        return FxHashMap::default();
    };
    let mut survey = Survey {
        program,
        symbol,
        body,
        found: FxHashMap::default(),
        explained: index_vec![false; body.exprs.len()],
    };
    let mut reads = Vec::new();
    body.walk(&mut |node| match node {
        Node::Stmt(stmt) => survey.statement(&stmt.kind),
        Node::Expr(expr) => {
            survey.expression(expr);
            reads.extend(survey.holder(expr).map(|holder| (expr, holder)));
        }
    });
    if let Some(value) = body.value {
        survey.store(survey.candidate((symbol, None)), value);
    }
    for (expr, holder) in reads {
        survey.found.entry(holder).or_default().numeric_uses += u32::from(!survey.explained[expr]);
    }
    // Callers outside the program may pass anything.
    let is_open =
        program.main.is_none() && program.symbols[symbol].linkage == crate::ast::c::Linkage::External;
    if is_open || program.main == Some(symbol) {
        body.params.iter().for_each(|&param| survey.rule_out(Some((symbol, Some(param)))));
    }
    survey.found
}

impl Survey<'_> {
    fn candidate(&self, holder: Holder) -> Option<Holder> {
        let (program, symbol) = (self.program, &self.program.symbols[holder.0]);
        let ty = match holder.1 {
            Some(local) => program.body(holder.0)?.locals[local].ty,
            None if !program.is_defined(holder.0) || program.main == Some(holder.0) => return None,
            None if !program.is_function(holder.0)
                && program.main.is_none()
                && symbol.linkage == crate::ast::c::Linkage::External =>
            {
                return None;
            }
            None => program.types.signature(symbol.ty).map_or(symbol.ty, |signature| signature.result),
        };
        let is_plain = !program.types[ty].qualifiers.intersects(Qualifiers::VOLATILE | Qualifiers::ATOMIC);
        (is_plain && matches!(program.types.kind(ty), TypeKind::Int(kind) if kind.bits() <= 32))
            .then_some(holder)
    }

    /// The candidate whose value `expr` is.
    fn holder(&self, expr: ExprId) -> Option<Holder> {
        self.candidate(holder_of(self.program, self.symbol, self.body, expr)?)
    }

    fn rule_out(&mut self, holder: Option<Holder>) {
        holder.into_iter().for_each(|holder| self.found.entry(holder).or_default().ruled_out = true);
    }

    fn unconverted(&self, mut expr: ExprId) -> ExprId {
        while let ExprKind::Convert(operand) = *self.body.kind(expr)
            && self.program.types.int_range(self.body.exprs[operand].ty).is_some()
        {
            expr = operand;
        }
        expr
    }

    fn test(&mut self, condition: ExprId) {
        let read = self.unconverted(condition);
        self.explained[read] = true;
        self.holder(read).into_iter().for_each(|holder| self.found.entry(holder).or_default().tests += 1);
    }

    fn statement(&mut self, kind: &StmtKind) {
        match *kind {
            StmtKind::If(condition, ..)
            | StmtKind::DoWhile(_, condition)
            | StmtKind::For { condition: Some(condition), .. } => self.test(condition),
            StmtKind::Declare(local, Some(value)) => {
                self.store(self.candidate((self.symbol, Some(local))), value)
            }
            StmtKind::Return(Some(value)) => self.store(self.candidate((self.symbol, None)), value),
            StmtKind::Expr(expr) => {
                let dropped = self.unconverted(expr);
                self.explained[dropped] = true;
            }
            _ => {}
        }
    }

    fn expression(&mut self, expr: ExprId) {
        let (program, body) = (self.program, self.body);
        match *body.kind(expr) {
            ExprKind::Unary(UnaryOp::Not, condition) | ExprKind::Conditional(condition, ..) => {
                self.test(condition)
            }
            ExprKind::Logical(_, left, right) => [left, right].into_iter().for_each(|side| self.test(side)),
            ExprKind::Binary(BinaryOp::Eq | BinaryOp::Ne, left, right) if self.bit(right).is_some() => {
                self.test(left)
            }
            ExprKind::Convert(operand) if body.exprs[expr].ty == TypeId::BOOL => self.test(operand),
            ExprKind::Assign(target, value) => {
                self.explained[target] = true;
                self.store(self.holder(target), value);
            }
            ExprKind::CompoundLiteral(local, _) => self.rule_out(Some((self.symbol, Some(local)))),
            ExprKind::Update { target, .. } => self.rule_out(self.holder(target)),
            ExprKind::AddressOf(operand) => match *body.kind(operand) {
                ExprKind::Symbol(id) => {
                    self.rule_out(Some((id, None)));
                    program
                        .body(id)
                        .iter()
                        .flat_map(|callee| &callee.params)
                        .for_each(|&param| self.rule_out(Some((id, Some(param)))));
                }
                _ => self.rule_out(self.holder(operand)),
            },
            ExprKind::Call(callee, ref args) => {
                if let ExprKind::Symbol(id) = *body.kind(callee)
                    && let Some(callee) = program.body(id)
                {
                    for (&param, &arg) in callee.params.iter().zip(args) {
                        self.store(self.candidate((id, Some(param))), arg);
                    }
                }
            }
            _ => {}
        }
    }

    fn bit(&self, expr: ExprId) -> Option<bool> {
        if matches!(self.body.kind(self.unconverted(expr)), ExprKind::Enumerator(id, _) if self.program.types.enums[*id].enumerators.len() > 2)
        {
            return None;
        }
        evaluate(&self.program.types, self.body, expr)?
            .as_int()
            .filter(|value| (0..=1).contains(value))
            .map(|value| value == 1)
    }

    fn store(&mut self, target: Option<Holder>, value: ExprId) {
        let Some(holder) = target else { return };
        let inner = self.unconverted(value);
        let (bit, source) = (self.bit(value), self.holder(inner));
        let evidence = self.found.entry(holder).or_default();
        match *self.body.kind(inner) {
            _ if bit.is_some() => evidence.may_be_true |= bit == Some(true),
            _ if *self.program.types.kind(self.body.exprs[inner].ty) == TypeKind::Bool => {
                evidence.computed = true
            }
            ExprKind::Unary(UnaryOp::Not, _) | ExprKind::Logical(..) => evidence.computed = true,
            ExprKind::Binary(op, ..) if op.is_comparison() => evidence.computed = true,
            ExprKind::Conditional(_, then, otherwise) => {
                [then, otherwise].into_iter().for_each(|branch| self.store(target, branch))
            }
            ExprKind::Comma(_, last) => self.store(target, last),
            _ => {
                evidence.ruled_out |= source.is_none();
                evidence.copied_from.extend(source);
                self.explained[inner] = true;
            }
        }
    }
}

fn holder_of(program: &Program, symbol: SymbolId, body: &Body, expr: ExprId) -> Option<Holder> {
    match *body.kind(expr) {
        ExprKind::Local(local) => Some((symbol, Some(local))),
        ExprKind::Symbol(id) if !program.is_function(id) => Some((id, None)),
        ExprKind::Assign(target, _) => holder_of(program, symbol, body, target),
        ExprKind::Call(callee, _) => match *body.kind(callee) {
            ExprKind::Symbol(id) if program.is_function(id) => Some((id, None)),
            _ => None,
        },
        _ => None,
    }
}

fn retype(program: &mut Program, truths: &FxHashSet<Holder>) {
    let reads: Vec<Vec<ExprId>> = (0..program.symbols.len())
        .into_par_iter()
        .map(SymbolId::new)
        .map(|id| {
            let Some(body) = program.body(id) else {
                return Vec::new();
            };
            body.exprs
                .indices()
                .filter(|&expr| {
                    holder_of(program, id, body, expr).is_some_and(|holder| truths.contains(&holder))
                })
                .collect()
        })
        .collect();
    for ((id, symbol), reads) in program.symbols.iter_mut_enumerated().zip(reads) {
        let mut kind = program.types.kind(symbol.ty).clone();
        if let Definition::Body(body) = &mut symbol.definition {
            retype_body(body, &reads, |local| truths.contains(&(id, Some(local))));
            if let TypeKind::Function(signature) = &mut kind {
                for (ty, &param) in signature.params.iter_mut().zip(&body.params) {
                    *ty = if truths.contains(&(id, Some(param))) { TypeId::BOOL } else { *ty };
                }
            }
        }
        if truths.contains(&(id, None)) {
            match &mut kind {
                TypeKind::Function(signature) => signature.result = TypeId::BOOL,
                variable => *variable = TypeKind::Bool,
            }
        }
        if kind != *program.types.kind(symbol.ty) {
            symbol.ty = program.types.intern(Type { kind, typedef: None, ..program.types[symbol.ty] });
        }
    }
    program.update_bare_types();
}

/// Each read keeps its type through a conversion. A store needs none: the lowering converts.
fn retype_body(body: &mut Body, reads: &[ExprId], is_truth: impl Fn(LocalId) -> bool) {
    for (id, local) in body.locals.iter_mut_enumerated() {
        if is_truth(id) {
            local.ty = TypeId::BOOL;
        }
    }
    let targets: FxHashSet<ExprId> = reads
        .iter()
        .filter_map(|&read| match *body.kind(read) {
            ExprKind::Assign(target, _) => Some(target),
            _ => None,
        })
        .collect();
    for &read in reads {
        if targets.contains(&read) {
            body.exprs[read].ty = TypeId::BOOL;
        } else {
            let inner = Expr { ty: TypeId::BOOL, ..body.exprs[read].clone() };
            body.exprs[read].kind = ExprKind::Convert(body.exprs.push(inner));
        }
    }
}
