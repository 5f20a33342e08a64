//! Checks an inner loop's bounds once, before it starts.
//!
//! ```text
//! for ; i < n; i++ { sum += a[k+i] }      if the first and the last index lie in a {
//!                                             for p, round := &a[k+i], 0; round < count; round++ { sum += p[round] }
//!                                         } else {
//!                                             for ; i < n; i++ { sum += a[k+i] }
//!                                         }
//! ```
//!
//! The two behave the same if the loop is `counted`, the index is `affine`, and the slice or array is a variable that the
//! loop leaves in place. An index that would leave it takes the second loop, and panics in the same round as before.

use std::mem::take;

use index_vec::IndexVec;

use super::counted::{Counted, Invariance};
use super::duplicate::duplicate;
use super::moves;
use crate::go::*;
use crate::optimize::facts::{Package, Usage, weight};
use crate::postproc::facts::mentions;
use crate::postproc::lists::pass_notes_up;
use crate::{builtin, name};

/// A heavier round hides the checks, and the loop is written twice.
const HEAVIEST: usize = 800;
/// Each takes a register.
const MOST_STREAMS: usize = 8;
/// With fewer rounds, the checks before the loop cost more than those in it.
const FEWEST_ROUNDS: u32 = 4;
/// Counts and strides stay below this, so that their product cannot overflow.
const LARGEST: u32 = 1 << 30;
/// Bounds the work, which grows with the function's size for each loop.
const MOST_LOOPS: usize = 200;

/// The elements of one slice whose indexes differ by constants.
pub struct Stream {
    whole: Expr,
    index: Expr,
    pub element: Type,
    pub size: u64,
    /// For each round, if that is a constant.
    pub stride: Option<i64>,
    pub offsets: (i64, i64),
}

pub fn check_once(package: &Package, func: &mut Func) {
    let (mut loops, mut has_closure) = (0, false);
    walk_stmts(&func.body, &mut |stmt| {
        loops += usize::from(matches!(stmt.kind, StmtKind::For(_)));
        stmt.for_each_closure(|_| has_closure = true);
    });
    if (1..=MOST_LOOPS).contains(&loops) && !has_closure {
        let mut body = take(&mut func.body);
        let whole = package.view(&func.locals).usage(&body);
        Checker { package, func, whole }.list(&mut body);
        func.body = body;
    }
}

struct Checker<'a> {
    package: &'a Package,
    func: &'a mut Func,
    whole: IndexVec<LocalId, Usage>,
}

impl Checker<'_> {
    /// Returns whether the list has a loop.
    fn list(&mut self, list: &mut [Stmt]) -> bool {
        let mut has_loop = false;
        for stmt in list {
            let mut has_inner = false;
            stmt.for_each_list_mut(|inner| has_inner |= self.list(inner));
            let is_loop = matches!(stmt.kind, StmtKind::For(_));
            if is_loop && !has_inner {
                self.repeat(stmt);
            }
            has_loop |= is_loop || has_inner;
        }
        has_loop
    }

    fn repeat(&mut self, stmt: &mut Stmt) -> Option<()> {
        let StmtKind::For(repeat) = &stmt.kind else { return None };
        let (view, alone) = (self.package.view(&self.func.locals), std::slice::from_ref(&*stmt));
        (weight(alone) <= HEAVIEST).then_some(())?;
        self.whole.resize(view.locals.len(), Usage::default());
        let invariance = Invariance { view, whole: &self.whole, inside: view.usage(alone) };
        let counted = invariance.counted(repeat)?;
        let streams = streams(&invariance, &counted, &repeat.body)?;
        let is_private = |&local: &LocalId| {
            let (inside, whole) = (invariance.inside[local], self.whole[local]);
            inside.definitions > 0
                && (inside.definitions, inside.mentions) == (whole.definitions, whole.mentions)
        };
        let mut private = Vec::new();
        walk_stmts(&repeat.body, &mut |stmt| {
            if let StmtKind::Declare { local, .. } = stmt.kind {
                private.push(local);
            }
        });
        private.iter().all(is_private).then_some(())?;
        // Found before the copy renames any local.
        let mut accesses = Vec::new();
        for_each_element(&mut repeat.body.clone(), &mut |element| {
            accesses.push(access(&invariance, element, &streams))
        });

        let mut quick = duplicate(stmt, &private, &mut self.func.locals, &mut self.func.labels);
        let StmtKind::For(quick_loop) = &mut quick.kind else { return None };
        let mut builder = Builder { locals: &mut self.func.locals, stmts: Vec::new() };
        let (count, mut holds) = builder.count(&counted);
        let places =
            Vec::from_iter(streams.iter().map(|stream| builder.place(stream, &counted, &count, &mut holds)));
        let mut checks = take(&mut builder.stmts);

        let starts = Vec::from_iter(
            streams.iter().zip(&places).map(|(stream, (first, _))| builder.start(stream, first)),
        );
        let round = builder.declare(name!("round"), Type::int(), Expr::literal(0));
        let block_move = moves::of(quick_loop, &accesses, &streams);
        let mut accesses = accesses.into_iter();
        for_each_element(&mut quick_loop.body, &mut |element| {
            if let Some((number, offset)) = accesses.next().flatten() {
                *element = element_at(&streams[number], &starts[number], &round, &places[number].1, offset);
            }
        });
        quick_loop.condition = Some(round.clone().binary(BinaryOp::Lt, count.clone()));
        quick_loop.post.push(StmtKind::Update(BinaryOp::Add, round, Expr::literal(1)).into());
        quick_loop.limit = Limit::Unknown;
        if let Some(block_move) = block_move {
            quick = block_move.in_place_of(quick, &counted, (&streams, &starts), &count, builder.locals);
        }
        let mut then = builder.stmts;
        then.push(quick);

        pass_notes_up(stmt, &mut checks[0]);
        let checked = std::mem::replace(stmt, StmtKind::Empty.into());
        checks.push(StmtKind::branch(holds, then, vec![checked]).into());
        stmt.kind = StmtKind::Block(checks);
        self.func.is_exempt_from_pointer_checks = true;
        Some(())
    }
}

/// Visits each subscript, after those inside it.
fn for_each_element(body: &mut [Stmt], visit: &mut impl FnMut(&mut Expr)) {
    fn visit_all(expr: &mut Expr, visit: &mut impl FnMut(&mut Expr)) {
        expr.for_each_operand_mut(|operand| crate::stack::deeper(|| visit_all(operand, visit)));
        if matches!(expr, Expr::Index(..)) {
            visit(expr);
        }
    }
    walk_stmts_mut(body, &mut |stmt| stmt.for_each_expr_mut(&mut |root| visit_all(root, visit)));
}

/// The stream that an element is in, and its offset there.
fn access(invariance: &Invariance, element: &Expr, streams: &[Stream]) -> Option<(usize, i64)> {
    let Expr::Index(whole, index) = element else { return None };
    let (index, offset) = invariance.without_constants(index);
    Some((streams.iter().position(|stream| stream.whole == **whole && stream.index == index)?, offset))
}

fn streams(invariance: &Invariance, counted: &Counted, body: &[Stmt]) -> Option<Vec<Stream>> {
    let (view, mut streams) = (invariance.view, Vec::<Stream>::new());
    let new_stream = |element: &Expr| {
        let Expr::Index(whole, index) = element else { return None };
        let (index, offset) = invariance.without_constants(index);
        let slope = invariance.line(&index, counted.counter)?.slope;
        let element = match (&**whole, view.underlying_type(whole)?) {
            (&Expr::Local(local), Type::Slice(element)) if invariance.is_steady(local) => *element,
            (Expr::Name(_), Type::Array(_, element)) => *element,
            _ => return None,
        };
        let size = view.package.layout(&element)?.0;
        let stride = slope.map(|slope| if counted.is_rising { slope } else { -slope });
        (size < LARGEST.into()).then(|| Stream {
            whole: (**whole).clone(),
            index,
            element,
            size,
            stride,
            offsets: (offset, offset),
        })
    };
    let mut has_effect = false;
    walk_stmts(body, &mut |stmt| stmt.for_each_expr(&mut |root| has_effect |= view.has_effect(root)));
    for_each_element(&mut body.to_vec(), &mut |element| match access(invariance, element, &streams) {
        Some((number, offset)) => {
            let (low, high) = &mut streams[number].offsets;
            (*low, *high) = (offset.min(*low), offset.max(*high));
        }
        None => streams.extend(new_stream(element)),
    });
    // Beside a call, the checks cost next to nothing.
    (!has_effect && (1..=MOST_STREAMS).contains(&streams.len())).then_some(streams)
}

fn number(value: i64) -> Expr {
    if value < 0 { Expr::literal(-value).unary(UnaryOp::Negate) } else { Expr::literal(value) }
}

fn plus(expr: Expr, value: i64) -> Expr {
    if value == 0 { expr } else { expr.binary(BinaryOp::Add, number(value)) }
}

pub fn in_unsafe(name: crate::name::Name, arguments: impl Into<Vec<Expr>>) -> Expr {
    Expr::Imported(crate::go::Package::unsafe_(), name).call(arguments)
}

/// `start` is the address of the first round's element with the lowest offset.
fn element_at(stream: &Stream, start: &Expr, round: &Expr, stride: &Expr, offset: i64) -> Expr {
    let elements = plus(round.clone().binary(BinaryOp::Mul, stride.clone()), offset - stream.offsets.0);
    let bytes = elements.binary(BinaryOp::Mul, Expr::literal(stream.size));
    in_unsafe(name!("Add"), [start.clone(), bytes]).convert(stream.element.clone().pointer()).dereference()
}

struct Builder<'a> {
    locals: &'a mut Locals,
    stmts: Vec<Stmt>,
}

impl Builder<'_> {
    fn declare(&mut self, name: crate::name::Name, ty: Type, value: Expr) -> Expr {
        let local = self.locals.push(Local::new(name, ty));
        self.stmts.push(StmtKind::Declare { local, value: Some(value), typed: false }.into());
        Expr::Local(local)
    }

    /// The number of rounds, and the condition under which that is right.
    fn count(&mut self, counted: &Counted) -> (Expr, Expr) {
        let (counter, ty) = (Expr::Local(counted.counter), self.locals[counted.counter].ty.clone());
        let limit = self.declare(name!("limit"), ty, counted.limit.clone());
        let (low, high) = if counted.is_rising { (counter, limit.clone()) } else { (limit.clone(), counter) };
        let distance =
            high.clone().convert(Type::int()).binary(BinaryOp::Sub, low.clone().convert(Type::int()));
        let count = self.declare(name!("count"), Type::int(), plus(distance, counted.reaches_limit.into()));
        let mut holds = both(
            low.binary(BinaryOp::Lt, high),
            within(count.clone(), FEWEST_ROUNDS.into(), Expr::literal(LARGEST)),
        );
        if counted.reaches_limit {
            // Otherwise the counter wraps round, and the loop goes on.
            let (op, test) =
                if counted.is_rising { (BinaryOp::Add, BinaryOp::Gt) } else { (BinaryOp::Sub, BinaryOp::Lt) };
            holds = both(holds, limit.clone().binary(op, Expr::literal(1)).binary(test, limit));
        }
        (count, holds)
    }

    /// The stream's first index and its stride. Adds to `holds` that all its elements exist.
    fn place(&mut self, stream: &Stream, counted: &Counted, count: &Expr, holds: &mut Expr) -> (Expr, Expr) {
        let (counter, ty) = (Expr::Local(counted.counter), self.locals[counted.counter].ty.clone());
        let index_after = |rounds: Expr| {
            let rounds = plus(rounds, counted.steps_first.into());
            let (op, mut index) =
                (if counted.is_rising { BinaryOp::Add } else { BinaryOp::Sub }, stream.index.clone());
            replace(&mut index, counted.counter, &counter.clone().binary(op, rounds));
            index.convert(Type::int())
        };
        let steps = plus(count.clone(), -1);
        let first = self.declare(name!("first"), Type::int(), index_after(Expr::literal(0)));
        let last = self.declare(name!("last"), Type::int(), index_after(steps.clone().convert(ty)));
        let mut tests = Vec::new();
        let stride = stream.stride.map(number).unwrap_or_else(|| {
            let step = index_after(Expr::literal(1)).binary(BinaryOp::Sub, first.clone());
            let stride = self.declare(name!("stride"), Type::int(), step);
            tests.push(within(stride.clone(), -i64::from(LARGEST), Expr::literal(LARGEST)));
            stride
        });
        let distance = last.clone().binary(BinaryOp::Sub, first.clone());
        tests.push(distance.binary(BinaryOp::Eq, steps.binary(BinaryOp::Mul, stride.clone())));
        let (low, high) = stream.offsets;
        let ends = match stream.stride {
            Some(0..) => vec![(&first, low), (&last, high)],
            Some(_) => vec![(&last, low), (&first, high)],
            None => vec![(&first, low), (&last, low), (&first, high), (&last, high)],
        };
        let unsigned = |value: Expr| value.convert(Type::Named(name!("uint")));
        for (end, offset) in ends {
            let length = builtin!("len").call([stream.whole.clone()]);
            let test = unsigned(plus(end.clone(), offset)).binary(BinaryOp::Lt, unsigned(length));
            tests.extend((!tests.contains(&test)).then_some(test));
        }
        *holds = tests.into_iter().fold(crate::postproc::facts::take(holds), both);
        (first, stride)
    }

    fn start(&mut self, stream: &Stream, first: &Expr) -> Expr {
        let element = stream.whole.clone().index(plus(first.clone(), stream.offsets.0));
        self.declare(
            name!("start"),
            Type::unsafe_pointer(),
            element.address().convert(Type::unsafe_pointer()),
        )
    }
}

fn both(first: Expr, second: Expr) -> Expr {
    first.binary(BinaryOp::LogicalAnd, second)
}

fn within(value: Expr, low: i64, high: Expr) -> Expr {
    both(value.clone().binary(BinaryOp::Ge, number(low)), value.binary(BinaryOp::Le, high))
}

fn replace(expr: &mut Expr, local: LocalId, value: &Expr) {
    match expr {
        Expr::Local(own) if *own == local => *expr = value.clone(),
        _ if mentions(expr, local) => expr.for_each_operand_mut(|operand| replace(operand, local, value)),
        _ => {}
    }
}
