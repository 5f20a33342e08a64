//! Turns a threaded interpreter back into one that dispatches in one place.
//!
//! ```text
//!      op = *pc++; goto *table[op];      fetch: op = *pc++; switch (op) { case 0: goto add; … }
//! add: sum++;                            add:   sum++;
//!      op = *pc++; goto *table[op];             goto fetch;
//! ```
//!
//! Go has one indirect jump for all the copies anyway. A `goto` to the first behaves as a copy does if their
//! statements are equal, and none declares anything or depends on its place, as `break` does. The `switch`
//! behaves as the table does if that is a static local, is not volatile, holds only labels and nulls, and
//! is mentioned by nothing but the one jump that is left.

use std::collections::BTreeMap;
use std::mem::take;

use rustc_hash::FxHashMap;

use crate::ctypes::TypeId;
use crate::ir::{Program, uncast, *};
use crate::name;

/// A fetch is short, and this bounds the comparing.
const LONGEST_FETCH: usize = 8;

pub fn centralise(program: &mut Program) {
    for id in program.symbols.indices() {
        let Some(body) = program.body_mut(id).filter(|body| !body.addressed_labels.is_empty()) else {
            continue;
        };
        let mut body = take(body);
        open_wrappers(program, &mut body);
        share_fetches(program, &mut body);
        if let Some(table) = switch_on_index(program, id, &mut body) {
            program.symbols[table].definition = Definition::None;
            program.uses[id].retain(|&used| used != table);
        }
        program.symbols[id].definition = Definition::Body(Box::new(body));
    }
}

/// Removes the braces, `({ })` and `do { } while (0)` that macros put around statements.
fn open_wrappers(program: &Program, body: &mut Body) {
    fn open(program: &Program, body: &Body, stmt: Stmt, out: &mut Vec<Stmt>) {
        let inner = match stmt.kind {
            StmtKind::Expr(expr) if let ExprKind::Statements(inner, None) = body.kind(expr) => &**inner,
            _ => stmt.as_block(&program.types, body).unwrap_or_default(),
        };
        if inner.is_empty() || inner.iter().any(|stmt| matches!(stmt.kind, StmtKind::Declare(..))) {
            return out.push(stmt);
        }
        out.push(Stmt { kind: StmtKind::Empty, loc: stmt.loc, notes: stmt.notes.clone() });
        inner.iter().for_each(|stmt| crate::stack::deeper(|| open(program, body, stmt.clone(), out)));
    }
    body.edit_lists(|body, list| take(list).into_iter().for_each(|stmt| open(program, body, stmt, list)));
}

/// The computed jump at `end` and the statements that lead to it, backwards.
fn fetch(program: &Program, body: &Body, list: &[Stmt], end: usize) -> Vec<(usize, Structure)> {
    let acts = |&at: &usize| match list[at].kind {
        StmtKind::Empty => false,
        StmtKind::Expr(value) => !does_nothing(program, body, value),
        _ => true,
    };
    let before = (0..end).rev().take_while(|&at| means_the_same_anywhere(body, &list[at])).filter(acts);
    let fetch = std::iter::once(end).chain(before).take(LONGEST_FETCH);
    fetch.map(|at| (at, Structure::of_stmt(program, body, &list[at]))).collect()
}

fn means_the_same_anywhere(body: &Body, stmt: &Stmt) -> bool {
    let mut is_movable = true;
    body.walk_list(std::slice::from_ref(stmt), &mut |node| {
        is_movable &= match node {
            Node::Stmt(stmt) => matches!(
                stmt.kind,
                StmtKind::Empty | StmtKind::Expr(_) | StmtKind::Goto(_) | StmtKind::If(..)
            ),
            Node::Expr(expr) => !matches!(body.kind(expr), ExprKind::Statements(..)),
        }
    });
    is_movable
}

fn does_nothing(program: &Program, body: &Body, root: ExprId) -> bool {
    let mut acts = false;
    body.walk_expr(root, &mut |node| {
        acts |= matches!(node, Node::Expr(expr)
            if body.kind(expr).has_effect() || program.types.is_volatile(body.exprs[expr].ty));
    });
    !acts
}

fn share_fetches(program: &Program, body: &mut Body) {
    // Each jump is known by its operand, whose id follows the order of the source.
    let mut fetches = BTreeMap::new();
    body.edit_lists(|body, list| {
        for (end, stmt) in list.iter().enumerate() {
            if let StmtKind::ComputedGoto(target) = stmt.kind {
                fetches.insert(target, fetch(program, body, list, end));
            }
        }
    });
    let (mut firsts, mut entries, mut copies) =
        (FxHashMap::default(), FxHashMap::<_, BTreeMap<_, _>>::default(), FxHashMap::default());
    for (&target, own) in &fetches {
        let first = *firsts.entry(&own[0].1).or_insert(target);
        if first != target {
            let last = own.iter().zip(&fetches[&first]).take_while(|(a, b)| a.1 == b.1).count() - 1;
            let entry = entries.entry(first).or_default().entry(fetches[&first][last].0);
            copies.insert(target, (own[last].0, *entry.or_insert_with(|| body.labels.push(name!("fetch")))));
        }
    }
    body.edit_lists(|_, list| {
        let mut labels = Vec::new();
        for end in 0..list.len() {
            let StmtKind::ComputedGoto(target) = list[end].kind else { continue };
            labels.extend(entries.remove(&target).into_iter().flatten());
            if let Some(&(start, label)) = copies.get(&target) {
                list[start..end].iter_mut().for_each(|stmt| stmt.kind = StmtKind::Empty);
                list[end].kind = StmtKind::Goto(label);
            }
        }
        for (at, label) in labels.into_iter().rev() {
            list.insert(at, Stmt { kind: StmtKind::Label(label), loc: list[at].loc, notes: None });
        }
    });
}

/// Rewrites `goto *table[index]`, if nothing else mentions the table, and returns the table.
fn switch_on_index(program: &Program, function: SymbolId, body: &mut Body) -> Option<SymbolId> {
    let mut jumps = Vec::new();
    walk_stmts(&body.stmts, &mut |stmt| {
        if let StmtKind::ComputedGoto(target) = stmt.kind {
            jumps.push(target);
        }
    });
    let [target] = jumps[..] else { return None };
    let entry = &body.exprs[uncast(&program.types, body, target)];
    let ExprKind::Index(base, index) = entry.kind else { return None };
    let ExprKind::Symbol(table) = *body.kind(base) else { return None };
    let mut mentions = 0;
    body.walk(&mut |node| {
        mentions += usize::from(
            matches!(node, Node::Expr(expr) if matches!(*body.kind(expr), ExprKind::Symbol(id) if id == table)),
        );
    });
    let is_private = program.symbols[table].linkage == Linkage::Local(function)
        && !program.types.is_volatile(entry.ty)
        && mentions == 1
        && program.uses.iter().filter(|used| used.contains(&table)).count() == 1;
    let ty = program.types.promoted(body.exprs[index].ty);
    if !is_private || !(32..=64).contains(&program.types.int_range(ty)?.bits) {
        return None;
    }
    let cases = cases_of(program, program.body(table)?, body)?;

    let loc = body.exprs[target].loc;
    let mut node = |kind, ty| body.exprs.push(Expr { kind, ty, loc });
    let stmt = |kind| Stmt { kind, loc, notes: None };
    let mut clauses = Vec::new();
    for (label, values) in cases {
        let case = |value| stmt(StmtKind::Case(node(ExprKind::Int(value, IntStyle::Decimal), ty), None));
        clauses.extend(values.into_iter().map(case));
        clauses.push(stmt(StmtKind::Goto(label)));
    }
    let nowhere = node(ExprKind::Null, TypeId::VOID_POINTER);
    clauses.extend([stmt(StmtKind::Default), stmt(StmtKind::ComputedGoto(nowhere))]);
    let mut switch = Some(StmtKind::Switch(node(ExprKind::Convert(index), ty), clauses));
    body.edit_lists(|_, list| {
        let is_jump = |stmt: &&mut Stmt| matches!(stmt.kind, StmtKind::ComputedGoto(own) if own == target);
        if let Some(jump) = list.iter_mut().find(is_jump)
            && let Some(switch) = switch.take()
        {
            jump.kind = switch;
        }
    });
    Some(table)
}

/// The labels of `table`, each with its indexes, in order of the first of those.
fn cases_of(program: &Program, table: &Body, function: &Body) -> Option<Vec<(LabelId, Vec<u64>)>> {
    let ExprKind::Aggregate(entries) = table.kind(table.value?) else { return None };
    let mut cases = FxHashMap::<LabelId, Vec<u64>>::default();
    for &(index, entry) in entries {
        match *table.kind(uncast(&program.types, table, entry)) {
            ExprKind::LabelAddress(label) if i32::try_from(index).is_ok() => {
                cases.entry(function.addressed_labels[label as usize]).or_default().push(index);
            }
            ExprKind::Null => {}
            _ => return None,
        }
    }
    let mut cases = Vec::from_iter(cases);
    cases.sort_by_key(|(_, indexes)| indexes[0]);
    Some(cases)
}
