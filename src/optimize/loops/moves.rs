//! A loop that only clears or copies adjacent elements does so at once, after `bounds` has found them all.
//!
//! `for ; i < n; i++ { a[i] = b[i+k] }` becomes `copy(a[i:n], b[i+k:])`, and `i = n`.
//!
//! The two behave the same if the elements have one type, the loop moves forward through both, and no element is read
//! after it has been written. That last is tested when the loop starts.

use super::bounds::{Stream, in_unsafe};
use super::counted::Counted;
use crate::go::*;
use crate::postproc::lists::is_empty;
use crate::{builtin, name};

/// Go calls a function for each, which fewer bytes do not pay for.
const FEWEST_BYTES: u64 = 32;

/// Streams, with the offsets in them.
pub struct BlockMove {
    target: (usize, i64),
    source: Option<(usize, i64)>,
}

/// `accesses` are those of the body's subscripts, in order.
pub fn of(repeat: &For, accesses: &[Option<(usize, i64)>], streams: &[Stream]) -> Option<BlockMove> {
    let mut stmts = repeat.body.iter().chain(&repeat.post).filter(|stmt| !is_empty(stmt));
    // A counted loop has one statement that steps its counter.
    let (StmtKind::Assign(targets, values), StmtKind::Update(..), None) =
        (&stmts.next()?.kind, &stmts.next()?.kind, stmts.next())
    else {
        return None;
    };
    let (target, source) = match (&targets[..], &values[..], accesses) {
        ([Expr::Index(..)], [value], &[Some(target)]) if value.is_zero() => (target, None),
        ([Expr::Index(..)], [Expr::Index(..)], &[Some(target), Some(source)]) => (target, Some(source)),
        _ => return None,
    };
    let to = &streams[target.0];
    let is_alike = |(number, _): (usize, i64)| {
        streams[number].stride == Some(1) && streams[number].element == to.element
    };
    // A zero in an interface is not its nil.
    (is_alike(target) && source.is_none_or(is_alike) && to.size > 0 && !to.element.is_interface())
        .then_some(BlockMove { target, source })
}

impl BlockMove {
    /// `starts` are the addresses of the streams' lowest elements.
    pub fn in_place_of(
        self,
        repeat: Stmt,
        counted: &Counted,
        (streams, starts): (&[Stream], &[Expr]),
        count: &Expr,
        locals: &Locals,
    ) -> Stmt {
        let Stream { element, size, .. } = &streams[self.target.0];
        let address = |(number, offset): (usize, i64)| {
            let bytes = (offset - streams[number].offsets.0) as u64 * size;
            in_unsafe(name!("Add"), [starts[number].clone(), Expr::literal(bytes)])
        };
        let elements =
            |at| in_unsafe(name!("Slice"), [address(at).convert(element.clone().pointer()), count.clone()]);
        let mut pays = count.clone().binary(BinaryOp::Ge, Expr::literal(FEWEST_BYTES.div_ceil(*size)));
        let call = match self.source {
            Some(source) => {
                let [to, from] = [self.target, source].map(|at| address(at).convert(Type::uintptr()));
                let bytes = count.clone().convert(Type::uintptr()).binary(BinaryOp::Mul, Expr::literal(size));
                pays = pays
                    .binary(BinaryOp::LogicalAnd, to.binary(BinaryOp::Sub, from).binary(BinaryOp::Ge, bytes));
                builtin!("copy").call([elements(self.target), elements(source)])
            }
            None => builtin!("clear").call([elements(self.target)]),
        };
        let (op, steps) = (
            if counted.is_rising { BinaryOp::Add } else { BinaryOp::Sub },
            count.clone().convert(locals[counted.counter].ty.clone()),
        );
        let at_once = [StmtKind::Expr(call), StmtKind::Update(op, Expr::Local(counted.counter), steps)];
        StmtKind::branch(pays, at_once.map(Stmt::from).into(), vec![repeat]).into()
    }
}
