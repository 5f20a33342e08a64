//! Whose address is taken.

use std::ops::Range;

use index_vec::{IndexVec, index_vec};
use rustc_hash::FxHashSet;

use crate::ctypes::{Qualifiers, RecordId, TypeId, Types};
use crate::ir::{Body, ExprId, ExprKind, Holder, LocalId, Node, Program, StmtKind, SymbolId, Variable};

/// Each expression that is the address of a variable, of a part of one or of a function.
pub fn taken_in<'a>(types: &'a Types, body: &'a Body) -> impl Iterator<Item = (ExprId, Variable)> {
    body.exprs.iter_enumerated().filter_map(|(id, expr)| match expr.kind {
        ExprKind::AddressOf(place) | ExprKind::Decay(place) => match *body.kind(body.root(types, place)) {
            ExprKind::CompoundLiteral(local, _) => Some((id, Variable::Local(local))),
            _ => Some((id, body.root_variable(types, place)?)),
        },
        _ => None,
    })
}

pub fn addressed_locals(types: &Types, body: &Body) -> IndexVec<LocalId, bool> {
    let mut is_addressed = index_vec![false; body.locals.len()];
    for (_, variable) in taken_in(types, body) {
        if let Variable::Local(local) = variable {
            is_addressed[local] = true;
        }
    }
    is_addressed
}

/// The functions and static variables whose addresses a body takes.
pub fn addressed_symbols<'a>(types: &'a Types, body: &'a Body) -> impl Iterator<Item = (ExprId, SymbolId)> {
    taken_in(types, body).filter_map(|(expr, variable)| match variable {
        Variable::Symbol(id) => Some((expr, id)),
        Variable::Local(_) => None,
    })
}

/// The static variables that a body stores to, or whose addresses it gives to anything but a pointer to `const`.
pub fn changeable_symbols(program: &Program, id: SymbolId) -> Vec<SymbolId> {
    let (types, Some(body)) = (&program.types, program.body(id)) else { return Vec::new() };
    let (mut changed, mut read_only) = (Vec::new(), FxHashSet::default());
    let mut give = |mut value: ExprId, to: TypeId| {
        if types.pointee(to).is_some_and(|target| types.qualifiers(target).contains(Qualifiers::CONST)) {
            while let ExprKind::Offset(_, inner, _) | ExprKind::Convert(inner) = *body.kind(value) {
                value = inner;
            }
            read_only.insert(value);
        }
    };
    let signature = |function: TypeId| types.signature(types.pointee(function).unwrap_or(function));
    body.walk(&mut |node| match node {
        Node::Stmt(stmt) => match stmt.kind {
            StmtKind::Declare(local, Some(value)) => give(value, body.locals[local].ty),
            StmtKind::Return(Some(value)) if let Some(own) = signature(program.symbols[id].ty) => {
                give(value, own.result)
            }
            _ => {}
        },
        Node::Expr(expr) => match *body.kind(expr) {
            ExprKind::Assign(target, value) | ExprKind::Update { target, value, .. } => {
                if let Some(Variable::Symbol(variable)) = body.root_variable(types, target) {
                    changed.push(variable);
                }
                give(value, body.exprs[target].ty);
            }
            ExprKind::Convert(_) => give(expr, body.exprs[expr].ty),
            ExprKind::Call(callee, ref args) if let Some(called) = signature(body.exprs[callee].ty) => {
                args.iter().zip(&called.params).for_each(|(&arg, &param)| give(arg, param))
            }
            _ => {}
        },
    });
    let is_live = FxHashSet::from_iter(body.expressions());
    let addressed = addressed_symbols(types, body)
        .filter(|(expr, _)| is_live.contains(expr) && !read_only.contains(expr));
    changed.extend(addressed.map(|(_, variable)| variable));
    changed
}

/// The holders whose types `expr` fixes, since it reaches them through their address.
pub fn pinned_holders(program: &Program, symbol: SymbolId, body: &Body, expr: ExprId) -> Vec<Holder> {
    match *body.kind(expr) {
        ExprKind::CompoundLiteral(local, _) => vec![Holder::Local(symbol, local)],
        ExprKind::AddressOf(operand) => match *body.kind(operand) {
            ExprKind::Symbol(id) => Holder::signature(program, id).collect(),
            _ => {
                let mut pinned = Vec::from_iter(Holder::of(program, symbol, body, operand));
                if program.types.is_integer(body.exprs[operand].ty) {
                    pinned.extend(neighbours(&program.types, body, operand));
                }
                pinned
            }
        },
        _ => Vec::new(),
    }
}

/// The members that a pointer to the member `place` may step through: the run of numbers of its size
/// around it, which goes on through arrays and into and out of structs.
fn neighbours(types: &Types, body: &Body, place: ExprId) -> Vec<Holder> {
    let mut run = Run { types, size: types.size_of(body.exprs[place].ty), members: Vec::new() };
    for is_forward in [false, true] {
        let mut part = place;
        while let ExprKind::Member(outer, index) = *body.kind(part)
            && let Some(record) = types.record_id(body.exprs[outer].ty)
        {
            let (index, count) = (index as usize, types.records[record].fields.len());
            if !run.passes(record, if is_forward { index + 1..count } else { 0..index }, is_forward) {
                break;
            }
            part = outer;
        }
    }
    run.members
}

struct Run<'a> {
    types: &'a Types,
    size: Option<u64>,
    members: Vec<Holder>,
}

impl Run<'_> {
    /// A pointer that steps through more is no idiom, and this bounds the work.
    const MAX_MEMBERS: usize = 256;

    /// Adds members from one end of `indexes`, and returns whether the run goes on past the other.
    fn passes(&mut self, record: RecordId, mut indexes: Range<usize>, is_forward: bool) -> bool {
        let types = self.types;
        std::iter::from_fn(|| if is_forward { indexes.next() } else { indexes.next_back() }).all(|index| {
            let ty = types.innermost(types.records[record].fields[index].ty);
            match types.record_id(ty) {
                Some(inner) => {
                    let all = 0..types.records[inner].fields.len();
                    self.members.push(Holder::Member(record, index));
                    self.members.len() < Self::MAX_MEMBERS && self.passes(inner, all, is_forward)
                }
                None if types.is_integer(ty) && types.size_of(ty) == self.size => {
                    self.members.push(Holder::Member(record, index));
                    true
                }
                None => false,
            }
        })
    }
}
