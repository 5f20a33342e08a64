//! The things that hold a value of a declared type.

use super::{Body, ExprId, ExprKind, LocalId, Program, SymbolId, called};
use crate::ctypes::{RecordId, TypeId};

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

    /// Whether Go code or the config may rely on its type.
    pub fn is_named_by_go(self, program: &Program) -> bool {
        match self {
            Holder::Local(id, local) => {
                program.body(id).is_some_and(|body| body.params.contains(&local))
                    && program.has_fixed_signature(id)
            }
            Holder::Member(record, _) => program.has_go_callers && !program.types.records[record].is_tuple,
            Holder::Symbol(id) => program.has_fixed_signature(id),
        }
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
}
