//! The things that hold a value of a declared type.

use std::ops::Range;

use super::{Body, ExprId, ExprKind, LocalId, Program, SymbolId, called};
use crate::ctypes::{RecordId, TypeId, Types};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Holder {
    /// A variable with static storage, or a function's result.
    Symbol(SymbolId),
    /// Parameters too.
    Local(SymbolId, LocalId),
    Member(RecordId, usize),
}

impl Holder {
    /// The holder whose value `expr`, in the body of `symbol`, is.
    pub fn of(program: &Program, symbol: SymbolId, body: &Body, expr: ExprId) -> Option<Holder> {
        match *body.kind(expr) {
            ExprKind::Local(local) => Some(Holder::Local(symbol, local)),
            ExprKind::Symbol(id) if !program.is_function(id) => Some(Holder::Symbol(id)),
            ExprKind::Member(record, index) => {
                Some(Holder::Member(program.types.record_id(body.exprs[record].ty)?, index as usize))
            }
            ExprKind::Assign(target, _) | ExprKind::Update { target, .. } => {
                Holder::of(program, symbol, body, target)
            }
            ExprKind::Call(callee, _) => called(program, body, callee).map(Holder::Symbol),
            _ => None,
        }
    }

    /// `None` unless the C defines it, as a plain object that a Go variable or field can stand for.
    pub fn plain_type(self, program: &Program) -> Option<TypeId> {
        let ty = match self {
            Holder::Local(function, local) => program.body(function)?.locals[local].ty,
            Holder::Symbol(id) if !program.is_defined(id) => return None,
            Holder::Symbol(id) => {
                let ty = program.symbols[id].ty;
                program.types.signature(ty).map_or(ty, |signature| signature.result)
            }
            Holder::Member(record, index) => {
                let record = &program.types.records[record];
                let field = &record.fields[index];
                (!record.is_union && record.go_name.is_none() && field.bits.is_none()).then_some(field.ty)?
            }
        };
        (!program.types.is_volatile(ty)).then_some(ty)
    }

    /// The member that `expr` reaches through a volatile struct, though it may not be declared so itself.
    pub fn volatile_in(program: &Program, symbol: SymbolId, body: &Body, expr: ExprId) -> Option<Holder> {
        program.types.is_volatile(body.exprs[expr].ty).then(|| Holder::of(program, symbol, body, expr))?
    }

    /// The result and the parameters of a function, or the variable itself.
    pub fn signature(program: &Program, id: SymbolId) -> impl Iterator<Item = Holder> {
        let params = program.body(id).into_iter().flat_map(|body| &body.params);
        params.map(move |&param| Holder::Local(id, param)).chain([Holder::Symbol(id)])
    }

    /// Those whose type `expr` fixes, since it reaches them through their address.
    pub fn pinned_by(program: &Program, symbol: SymbolId, body: &Body, expr: ExprId) -> Vec<Holder> {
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
