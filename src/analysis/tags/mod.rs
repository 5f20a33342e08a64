//! Proves that no read of a union's member can see a write of another, by the tag that lies beside it.
//!
//! The tag is a member of the one struct that holds the union. It is set only on a new object, and changes only
//! when the whole struct is replaced. Each access to the union is then under some set of tags, known from a test,
//! from the object's making, from the callers, or from all the stores to the link that leads to it.
//! No tag may be both in a write and in a read of another member.

mod sets;
mod walk;

use std::sync::OnceLock;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::addresses::addressed_symbols;
use super::allocators::Allocators;
use super::callbacks::LooseCallbacks;
use super::cfg::ControlFlow;
use super::layouts::Exposures;
use crate::ctypes::{RecordId, TypeId, Types};
use crate::ir::{BinaryOp, Body, ExprKind, Program, Role, SymbolId, UnaryOp, uncast};
use sets::{Known, Tags};

/// Of the members that could be the tag, this many are tried: those that are tested most.
const MAX_TAG_MEMBERS: usize = 3;
const MAX_ROUNDS: usize = 12;

/// A struct, and the positions in it of a union and of its tag.
#[derive(Clone, Copy)]
struct Subject {
    holder: RecordId,
    union: u32,
    tag: u32,
}

/// What the bodies have shown so far.
#[derive(Clone, Default, PartialEq)]
struct Findings {
    /// The tags under which each member is read, and written.
    reads: FxHashMap<u32, Tags>,
    writes: FxHashMap<u32, Tags>,
    /// The tags of the struct that each parameter is or points to, or the values of an integer.
    arguments: FxHashMap<(SymbolId, usize), Tags>,
    /// The same for the structs that calls through pointers pass, by position.
    indirect_arguments: FxHashMap<usize, Tags>,
    results: FxHashMap<SymbolId, Known>,
    /// The tags of the structs that each of the struct's own links may lead to.
    links: FxHashMap<u32, Tags>,
    /// A struct that pointers may reach is replaced as a whole.
    is_replaced: bool,
    has_member_address: bool,
    is_refuted: bool,
}

/// Whether it is a union with pointers, whose members could all be fields of a struct.
pub fn can_be_split(types: &Types, id: RecordId) -> bool {
    let record = &types.records[id];
    let sizes = record
        .fields
        .iter()
        .map(|field| types.size_of(field.ty).filter(|&size| size > 0 && field.bits.is_none()));
    record.is_union
        && record.go_name.is_none()
        && record.align == 8
        && record.fields.iter().any(|field| types.holds_pointers(field.ty))
        && sizes.sum::<Option<u64>>().is_some()
}

pub fn well_tagged_unions(
    program: &Program,
    flow: &ControlFlow,
    exposures: &Exposures,
    allocators: &Allocators,
) -> Vec<RecordId> {
    let types = &program.types;
    let mut holders: FxHashMap<RecordId, Vec<(RecordId, u32, TypeId)>> = FxHashMap::default();
    for (id, record) in types.records.iter_enumerated() {
        for (field, index) in record.fields.iter().zip(0..) {
            let union =
                types.record_id(types.innermost(field.ty)).filter(|&union| can_be_split(types, union));
            union.into_iter().for_each(|union| holders.entry(union).or_default().push((id, index, field.ty)));
        }
    }
    let mut unions = Vec::from_iter(holders.into_iter().filter_map(|(union, holders)| match holders[..] {
        [(holder, index, ty)] if !types.records[holder].is_union && !types.is_array(ty) => {
            Some((union, holder, index))
        }
        _ => None,
    }));
    if unions.is_empty() {
        return Vec::new();
    }
    unions.sort();
    let survey = Survey::new(program);
    let is_well_tagged = |&(id, holder, union): &(RecordId, RecordId, u32)| {
        let tags = survey.tested.iter().filter(|tested| tested.0 == holder).take(MAX_TAG_MEMBERS);
        !survey.used_whole.contains(&id)
            && tags.into_iter().any(|&(_, tag)| {
                prove(program, flow, exposures, allocators, &survey, Subject { holder, union, tag })
            })
    };
    unions.into_par_iter().filter(is_well_tagged).map(|(union, ..)| union).collect()
}

struct Survey<'a> {
    /// The integer members that are compared or switched on.
    tested: Vec<(RecordId, u32)>,
    /// The unions that are used other than to name a member.
    used_whole: FxHashSet<RecordId>,
    /// The definitions in which each record, or a pointer to it, is a value.
    users: FxHashMap<RecordId, Vec<SymbolId>>,
    /// The definitions that store to each integer member, in order.
    setters: FxHashMap<(RecordId, u32), Vec<SymbolId>>,
    addressed: FxHashSet<SymbolId>,
    copies_untyped: bool,
    loose_callbacks: OnceLock<LooseCallbacks<'a>>,
}

fn copies_untyped(program: &Program, body: &Body) -> bool {
    body.exprs.iter_enumerated().any(|(call, expr)| {
        let ExprKind::Call(_, ref args) = expr.kind else { return false };
        let target = |&arg| program.types.pointee(body.exprs[uncast(&program.types, body, arg)].ty);
        matches!(program.role_of_call(body, call), Some(Role::Copy | Role::Fill | Role::Sort))
            && args.first().and_then(target).is_some_and(|ty| program.types.is_void(ty))
    })
}

impl<'a> Survey<'a> {
    fn new(program: &'a Program) -> Survey<'a> {
        let types = &program.types;
        let of_body = |id: SymbolId| {
            let body = program.body(id)?;
            let (mut tested, mut set, mut whole, mut records) =
                (Vec::new(), Vec::new(), Vec::new(), Vec::new());
            let mut test = |mut value| {
                while let ExprKind::Convert(operand) = *body.kind(value) {
                    value = operand;
                }
                if let ExprKind::Member(outer, index) = *body.kind(value)
                    && types.is_integer(body.exprs[value].ty)
                {
                    tested.extend(types.record_id(body.exprs[outer].ty).map(|record| (record, index)));
                }
            };
            crate::ir::walk_stmts(&body.stmts, &mut |stmt| stmt.kind.for_each_expr(&mut test));
            let union_of = |ty| types.record_id(types.innermost(ty)).filter(|&id| types.records[id].is_union);
            for expr in &body.exprs {
                records.extend(types.record_id(types.pointee(expr.ty).unwrap_or(expr.ty)));
                if let ExprKind::Assign(target, _) | ExprKind::Update { target, .. } = expr.kind
                    && let ExprKind::Member(outer, index) = *body.kind(target)
                    && types.is_integer(expr.ty)
                {
                    set.extend(types.record_id(body.exprs[outer].ty).map(|record| (record, index)));
                }
                match expr.kind {
                    ExprKind::Member(..) | ExprKind::Aggregate(_) => {}
                    ExprKind::Binary(BinaryOp::Eq | BinaryOp::Ne, ..)
                    | ExprKind::Unary(UnaryOp::Not, _)
                    | ExprKind::Logical(..) => expr.kind.for_each_operand(&mut test),
                    _ => {
                        if let ExprKind::Conditional(condition, ..) = expr.kind {
                            test(condition);
                        }
                        whole.extend(union_of(expr.ty));
                        expr.kind.for_each_operand(|operand| whole.extend(union_of(body.exprs[operand].ty)));
                    }
                }
            }
            whole.extend(
                body.locals.iter().map(|local| local.ty).chain([program.symbols[id].ty]).filter_map(union_of),
            );
            whole.extend(
                types.signature(program.symbols[id].ty).and_then(|signature| union_of(signature.result)),
            );
            records.sort();
            records.dedup();
            Some((
                id,
                (tested, set),
                whole,
                records,
                Vec::from_iter(addressed_symbols(types, body).map(|(_, id)| id)),
            ))
        };
        let bodies: Vec<_> =
            (0..program.symbols.len()).into_par_iter().map(SymbolId::new).filter_map(of_body).collect();
        let (used_whole, users, setters, addressed, loose_callbacks) = Default::default();
        let copies_untyped =
            bodies.iter().filter_map(|own| program.body(own.0)).any(|body| copies_untyped(program, body));
        let mut survey = Survey {
            tested: Vec::new(),
            used_whole,
            users,
            setters,
            addressed,
            copies_untyped,
            loose_callbacks,
        };
        let mut counts: FxHashMap<(RecordId, u32), usize> = FxHashMap::default();
        for (id, (tested, set), whole, records, addressed) in bodies {
            set.into_iter().for_each(|member| survey.setters.entry(member).or_default().push(id));
            tested.into_iter().for_each(|member| *counts.entry(member).or_default() += 1);
            survey.used_whole.extend(whole);
            records.into_iter().for_each(|record| survey.users.entry(record).or_default().push(id));
            survey.addressed.extend(addressed);
        }
        survey.tested = Vec::from_iter(counts.keys().copied());
        survey.tested.sort_by_key(|member| (std::cmp::Reverse(counts[member]), *member));
        survey
    }
}

fn holds(types: &Types, ty: TypeId, holder: RecordId) -> bool {
    types.record_id(types.innermost(ty)).is_some_and(|id| {
        id == holder
            || types.records[id]
                .fields
                .iter()
                .any(|field| crate::stack::deeper(|| holds(types, field.ty, holder)))
    })
}

fn prove<'a>(
    program: &'a Program,
    flow: &ControlFlow,
    exposures: &Exposures,
    allocators: &Allocators,
    survey: &Survey<'a>,
    subject: Subject,
) -> bool {
    let types = &program.types;
    let holds_subject = |&(&id, _): &(&RecordId, _)| {
        id == subject.holder
            || types.records[id].fields.iter().any(|field| holds(types, field.ty, subject.holder))
    };
    let users =
        FxHashSet::from_iter(survey.users.iter().filter(holds_subject).flat_map(|(_, users)| users).copied());
    let is_involved =
        |&id: &SymbolId| users.contains(&id) || program.uses[id].iter().any(|used| users.contains(used));
    let mut bodies = Vec::from_iter(program.symbols.indices().filter(is_involved));
    // Most programs are refuted by the first function that sets the tag.
    let setters = survey.setters.get(&(subject.holder, subject.tag)).map_or(&[][..], Vec::as_slice);
    bodies.sort_by_cached_key(|id| (setters.binary_search(id).is_err(), !users.contains(id)));
    let context = walk::Context {
        program,
        flow,
        allocators,
        exposures,
        subject,
        users: &users,
        addressed: &survey.addressed,
        copies_untyped: survey.copies_untyped,
        loose_callbacks: &survey.loose_callbacks,
    };
    let mut findings = Findings::default();
    for _ in 0..MAX_ROUNDS {
        let before = findings.clone();
        for &id in &bodies {
            walk::walk(&context, id, &mut findings);
            let is_punned = findings.reads.iter().any(|(read, tags)| {
                findings
                    .writes
                    .iter()
                    .any(|(written, others)| read != written && !tags.intersection(others).is_empty())
            });
            if findings.is_refuted || is_punned || findings.is_replaced && findings.has_member_address {
                return false;
            }
        }
        if findings == before {
            return true;
        }
    }
    false
}
