//! What the checks of all vectors need to know of the program.

use rustc_hash::{FxHashMap, FxHashSet};

use super::statements::Function;
use crate::analysis::addresses::pinned_holders;
use crate::ctypes::{RecordId, TypeId, Types};
use crate::ir::{ExprId, ExprKind, Holder, Node, Role, StmtKind, SymbolId};
use crate::pointers::Pointers;

#[derive(Default)]
pub struct Survey {
    /// The definitions that name each variable or member.
    users: FxHashMap<Holder, Vec<SymbolId>>,
    pub callers: FxHashMap<SymbolId, Vec<SymbolId>>,
    pub pinned: FxHashSet<Holder>,
    pub copied: FxHashSet<RecordId>,
    /// The functions that assign or clear each struct as a whole.
    pub overwriters: FxHashMap<RecordId, Vec<SymbolId>>,
}

impl Survey {
    pub fn new(pointers: &Pointers) -> Survey {
        let (program, types) = (pointers.program(), &pointers.program().types);
        let mut survey = Survey::default();
        for symbol in program.symbols.indices().filter(|&id| !pointers.is_left_out(id)) {
            let Some(body) = program.body(symbol) else { continue };
            let function = Function { pointers, symbol, body };
            program.uses[symbol]
                .iter()
                .for_each(|&used| survey.callers.entry(used).or_default().push(symbol));
            let (mut records, mut unread, mut overwritten) =
                (Vec::new(), FxHashSet::default(), FxHashSet::default());
            let mut name = |holder| {
                let users: &mut Vec<SymbolId> = survey.users.entry(holder).or_default();
                users.extend((users.last() != Some(&symbol)).then_some(symbol));
            };
            name(Holder::Symbol(symbol));
            body.walk(&mut |node| match node {
                // The local ends with the call, so its value only moves.
                Node::Stmt(stmt) if let StmtKind::Return(Some(value)) = stmt.kind => {
                    unread.extend(matches!(body.kind(value), ExprKind::Local(_)).then_some(value))
                }
                Node::Stmt(stmt) if let StmtKind::Declare(local, _) = stmt.kind => {
                    name(Holder::Local(symbol, local))
                }
                Node::Stmt(stmt) if let StmtKind::Expr(dropped) = stmt.kind => _ = unread.insert(dropped),
                Node::Stmt(_) => {}
                Node::Expr(expr) => {
                    let ty = body.exprs[expr].ty;
                    function.holder(expr).into_iter().for_each(&mut name);
                    survey.pinned.extend(
                        pinned_holders(program, symbol, body, expr)
                            .into_iter()
                            .chain(Holder::volatile_in(program, symbol, body, expr)),
                    );
                    unread.extend(body.located_operand(types, expr));
                    match body.kind(expr) {
                        ExprKind::Aggregate(entries) if let Some(record) = types.record_id(ty) => entries
                            .iter()
                            .for_each(|&(index, _)| name(Holder::Member(record, index as usize))),
                        ExprKind::Call(_, args) if program.role_of_call(body, expr) == Some(Role::Copy) => {
                            let targets = args
                                .iter()
                                .filter_map(|&arg| types.pointee(body.exprs[function.uncast(arg)].ty));
                            targets.for_each(|target| add_records(types, target, &mut survey.copied))
                        }
                        ExprKind::CompoundLiteral(..) => {}
                        _ if let Some(whole) = overwritten_type(function, expr) => {
                            add_records(types, whole, &mut overwritten)
                        }
                        _ => records
                            .extend((types.record_id(ty).is_some() && body.is_lvalue(expr)).then_some(expr)),
                    }
                    // The value of an assignment is one more copy.
                    records.extend(
                        (matches!(body.kind(expr), ExprKind::Assign(..)) && types.record_id(ty).is_some())
                            .then_some(expr),
                    );
                }
            });
            overwritten
                .into_iter()
                .for_each(|record| survey.overwriters.entry(record).or_default().push(symbol));
            for read in records.into_iter().filter(|expr| !unread.contains(expr)) {
                add_records(types, body.exprs[read].ty, &mut survey.copied);
            }
        }
        survey
    }

    pub fn users(&self, holder: Holder) -> impl Iterator<Item = SymbolId> {
        self.users.get(&holder).into_iter().flatten().copied()
    }
}

/// The type of what an assignment or a call replaces or moves as a whole.
pub fn overwritten_type(function: Function, expr: ExprId) -> Option<TypeId> {
    let (body, program) = (function.body, function.pointers.program());
    match body.kind(expr) {
        ExprKind::Assign(..) => Some(body.exprs[expr].ty).filter(|&ty| program.types.record_id(ty).is_some()),
        ExprKind::Call(_, args)
            if matches!(program.role_of_call(body, expr), Some(Role::Fill | Role::Sort)) =>
        {
            program.types.pointee(body.exprs[function.uncast(*args.first()?)].ty)
        }
        _ => None,
    }
}

pub fn holds(types: &Types, ty: TypeId, holder: Holder) -> bool {
    let mut records = FxHashSet::default();
    add_records(types, ty, &mut records);
    matches!(holder, Holder::Member(record, _) if records.contains(&record))
}

/// Adds the records that a value of the type holds.
fn add_records(types: &Types, ty: TypeId, records: &mut FxHashSet<RecordId>) {
    if let Some(id) = types.record_id(types.innermost(ty)).filter(|&id| records.insert(id)) {
        types.records[id]
            .fields
            .iter()
            .for_each(|field| crate::stack::deeper(|| add_records(types, field.ty, records)));
    }
}
