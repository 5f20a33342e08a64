//! Recognises functions that only forward to `malloc`, `realloc` or `free`.
//!
//! Followed as ordinary functions, they would make one region of everything that the program
//! allocates. Instead each call counts as a call of the library function.

use rustc_hash::FxHashMap;

use super::cfg::ControlFlow;
use crate::ctypes::{TypeId, Types};
use crate::ir::constant::evaluate;
use crate::ir::{
    BinaryOp, Body, ExprId, ExprKind, LocalId, Node, Program, Role, Stmt, StmtKind, SymbolId, UnaryOp, uncast,
};

/// How the factors of a size are multiplied.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Product {
    /// As `calloc` does, which fails on overflow.
    Checked,
    /// By C's operator, in this type.
    Wrapping(TypeId),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Allocator {
    /// `Allocate`, `Reallocate` or `Release`.
    pub role: Role,
    /// The parameters that are passed on: the old block if there is one, then the size's factors.
    pub passed: Vec<usize>,
    pub product: Product,
    pub zeroes: bool,
    /// It does more than return null when there is no memory.
    pub handles_failure: bool,
    pub may_give_null: bool,
}

impl Allocator {
    pub fn of_library(role: Role, param_count: usize) -> Allocator {
        let zeroes = role == Role::AllocateZeroed;
        Allocator {
            role,
            passed: (0..param_count).collect(),
            product: Product::Checked,
            zeroes,
            handles_failure: false,
            may_give_null: true,
        }
    }

    /// A call's arguments as the library function would get them.
    pub fn arguments(&self, args: &[ExprId]) -> Option<Vec<ExprId>> {
        self.passed.iter().map(|&position| args.get(position).copied()).collect()
    }
}

pub type Allocators = FxHashMap<SymbolId, Allocator>;

pub fn find(program: &Program, flow: &ControlFlow) -> Allocators {
    let declared = program.wishes.allocators.iter().map(|(id, role, passed)| {
        (*id, Allocator { passed: passed.clone(), zeroes: true, ..Allocator::of_library(*role, 0) })
    });
    let mut found = Allocators::from_iter(declared);
    let candidates: Vec<SymbolId> = program
        .symbols
        .indices()
        .filter(|&id| has_allocator_type(&program.types, program.symbols[id].ty) || gives_bytes(program, id))
        .filter(|id| !found.contains_key(id))
        .collect();
    loop {
        let before = found.len();
        for &id in &candidates {
            let allocator =
                program.body(id).and_then(|body| Matcher { program, flow, body, known: &found }.function());
            found.extend(allocator.map(|allocator| (id, allocator)));
        }
        if found.len() == before {
            return found;
        }
    }
}

/// Before `void *`, allocators returned any type of pointer, and freed `char *`.
fn gives_bytes(program: &Program, id: SymbolId) -> bool {
    let is_bytes =
        |&ty: &TypeId| program.types.pointee(ty).is_some_and(|target| program.bare(target) == TypeId::UCHAR);
    program.types.signature(program.symbols[id].ty).is_some_and(|signature| {
        !signature.variadic
            && (program
                .types
                .pointee(signature.result)
                .is_some_and(|target| program.types.is_integer(target))
                || program.types.is_void(signature.result) && signature.params.iter().any(is_bytes))
    })
}

pub fn has_allocator_type(types: &Types, function: TypeId) -> bool {
    let is_untyped = |&ty| types.pointee(ty).is_some_and(|target| types.is_void(target));
    types.signature(function).is_some_and(|signature| {
        !signature.variadic
            && (is_untyped(&signature.result)
                || types.is_void(signature.result) && signature.params.iter().any(is_untyped))
    })
}

/// Whether a function of this type could stand in for `malloc`: it gives untyped memory of some size.
pub fn could_allocate(types: &Types, function: TypeId) -> bool {
    types.signature(function).is_some_and(|signature| {
        types.pointee(signature.result).is_some_and(|target| types.is_void(target))
            && signature.params.last().is_some_and(|&size| types.int_range(size).is_some())
    })
}

struct Matcher<'a> {
    program: &'a Program,
    flow: &'a ControlFlow<'a>,
    body: &'a Body,
    known: &'a Allocators,
}

/// The block that a wrapper has obtained, and the local that holds it.
type Obtained = Option<(LocalId, Allocator)>;

impl Matcher<'_> {
    fn function(&self) -> Option<Allocator> {
        let mut stmts = Vec::new();
        self.flatten(&self.body.stmts, &mut stmts);
        stmts.pop_if(|last| matches!(last.kind, StmtKind::Return(None)));
        let mut obtained: Obtained = None;
        for (position, stmt) in stmts.iter().enumerate() {
            let is_last = position + 1 == stmts.len();
            match stmt.kind {
                StmtKind::Return(Some(value)) => {
                    return match obtained {
                        Some((local, allocator)) => (self.local(value) == Some(local)).then_some(allocator),
                        None => self.forwarded(value),
                    };
                }
                StmtKind::Declare(local, Some(value)) if obtained.is_none() => {
                    obtained = Some((local, self.forwarded(value)?))
                }
                StmtKind::Expr(expr) if is_last && obtained.is_none() => {
                    return self.forwarded(expr).filter(|a| a.role == Role::Release);
                }
                StmtKind::Expr(expr) => self.step(expr, &mut obtained)?,
                StmtKind::If(condition, ref then, _) => {
                    if is_last && obtained.is_none() {
                        return self.guarded_release(condition, then);
                    }
                    let tested = self.null_tested(condition)?;
                    self.step(tested, &mut obtained).or(self.local(tested).map(|_| ()))?;
                    let holds_block =
                        obtained.as_ref().is_some_and(|(local, _)| self.mentions(tested, *local));
                    let passes_null_on = self.passes_null_on(then);
                    (holds_block && (passes_null_on || self.gives_up(then))).then_some(())?;
                    let allocator = &mut obtained.as_mut()?.1;
                    // The branch would be given a stand-in for the old block.
                    let old =
                        (allocator.role == Role::Reallocate).then(|| self.body.params[allocator.passed[0]]);
                    old.is_none_or(|old| !self.uses_old_block(then, old, tested)).then_some(())?;
                    allocator.handles_failure |= !passes_null_on;
                    allocator.may_give_null &=
                        passes_null_on || matches!(self.body.kind(condition), ExprKind::Logical(..));
                }
                _ => return None,
            }
        }
        None
    }

    /// The statements that do something.
    fn flatten<'s>(&self, stmts: &'s [Stmt], out: &mut Vec<&'s Stmt>) {
        for stmt in stmts {
            match stmt.kind {
                StmtKind::Empty | StmtKind::Declare(_, None) => {}
                StmtKind::Declare(_, Some(value)) if matches!(self.body.kind(value), ExprKind::Null) => {}
                StmtKind::Expr(expr) if matches!(*self.body.kind(expr), ExprKind::Convert(operand) if self.local(operand).is_some()) =>
                    {}
                StmtKind::Block(ref inner) => self.flatten(inner, out),
                // The matcher accepts a test only if its branch leaves, so `else` is what follows.
                StmtKind::If(_, _, ref otherwise) => {
                    out.push(stmt);
                    self.flatten(otherwise, out);
                }
                _ => out.push(stmt),
            }
        }
    }

    fn local(&self, expr: ExprId) -> Option<LocalId> {
        match *self.body.kind(expr) {
            ExprKind::Local(local) => Some(local),
            ExprKind::Convert(operand) if self.keeps_value(operand, expr) => self.local(operand),
            _ => None,
        }
    }

    /// Whether the conversion leaves the same address, or the same `size_t` in the end.
    fn keeps_value(&self, operand: ExprId, converted: ExprId) -> bool {
        let (types, [from, to]) =
            (&self.program.types, [operand, converted].map(|expr| self.body.exprs[expr].ty));
        match (types.int_range(from), types.int_range(to)) {
            (Some(from), Some(to)) if from.signed == to.signed => to.bits >= from.bits.min(64),
            (Some(from), Some(to)) => to.bits >= 64 || to.signed && to.bits > from.bits,
            _ => types.is_pointer(from) && types.is_pointer(to),
        }
    }

    fn mentions(&self, expr: ExprId, local: LocalId) -> bool {
        self.body.contains(expr, |kind| matches!(*kind, ExprKind::Local(other) if other == local))
    }

    /// Whether the branch uses the block in `old`, which `tested` may have replaced with null.
    fn uses_old_block(&self, branch: &[Stmt], old: LocalId, tested: ExprId) -> bool {
        let mut is_used = false;
        self.body.walk_list(branch, &mut |node| {
            is_used |= matches!(node, Node::Expr(expr) if matches!(*self.body.kind(expr), ExprKind::Local(local) if local == old));
        });
        is_used && self.local(tested) != Some(old)
    }

    /// `p = malloc(n)`, or `memset(p, 0, n)` of a fresh block.
    fn step(&self, expr: ExprId, obtained: &mut Obtained) -> Option<()> {
        match (self.body.kind(expr), &*obtained) {
            (&ExprKind::Assign(target, value), None) => {
                *obtained = Some((self.local(target)?, self.forwarded(value)?))
            }
            (&ExprKind::Call(callee, ref args), Some((local, allocator)))
                if allocator.role == Role::Allocate =>
            {
                let clears = self.role(callee) == Some(Role::Fill)
                    && args.iter().all(|&arg| !self.body.contains(arg, ExprKind::has_effect))
                    && self.local(*args.first()?) == Some(*local)
                    && evaluate(&self.program.types, self.body, *args.get(1)?)?.is_zero();
                clears.then_some(())?;
                obtained.as_mut()?.1.zeroes = true;
            }
            _ => return None,
        }
        Some(())
    }

    /// The `p` of `!p` or `p == NULL`, alone or first in a conjunction.
    fn null_tested(&self, condition: ExprId) -> Option<ExprId> {
        match *self.body.kind(condition) {
            ExprKind::Unary(UnaryOp::Not, operand) => Some(operand),
            ExprKind::Binary(BinaryOp::Eq, left, right)
                if matches!(self.body.kind(right), ExprKind::Null) =>
            {
                Some(left)
            }
            ExprKind::Logical(crate::ir::LogicalOp::And, left, right)
                if !self.body.contains(right, ExprKind::has_effect) =>
            {
                self.null_tested(left)
            }
            _ => None,
        }
    }

    /// Whether the branch for a failed allocation only returns null.
    fn passes_null_on(&self, stmts: &[Stmt]) -> bool {
        let mut steps = Vec::new();
        self.flatten(stmts, &mut steps);
        matches!(steps[..], [&Stmt { kind: StmtKind::Return(Some(value)), .. }] if matches!(self.body.kind(value), ExprKind::Null))
    }

    /// Whether the branch for a failed allocation ends in a call that does not return.
    fn gives_up(&self, stmts: &[Stmt]) -> bool {
        let (mut steps, mut returns) = (Vec::new(), false);
        self.flatten(stmts, &mut steps);
        self.body.walk_list(stmts, &mut |node| {
            returns |= matches!(node, Node::Stmt(Stmt { kind: StmtKind::Return(_) | StmtKind::Goto(_), .. }));
        });
        matches!(steps.last(), Some(&&Stmt { kind: StmtKind::Expr(last), .. }) if !returns && self.flow.ends_control(self.body, last))
    }

    /// `if (p) free(p);`
    fn guarded_release(&self, condition: ExprId, then: &[Stmt]) -> Option<Allocator> {
        let tested = match *self.body.kind(condition) {
            ExprKind::Binary(BinaryOp::Ne, left, right)
                if matches!(self.body.kind(right), ExprKind::Null) =>
            {
                left
            }
            _ => condition,
        };
        let [Stmt { kind: StmtKind::Expr(call), .. }] = then else {
            return None;
        };
        let allocator = self.forwarded(*call).filter(|allocator| allocator.role == Role::Release)?;
        (self.local(tested) == Some(self.body.params[allocator.passed[0]])).then_some(allocator)
    }

    fn role(&self, callee: ExprId) -> Option<Role> {
        let ExprKind::Symbol(id) = *self.body.kind(callee) else {
            return None;
        };
        self.program.mapping(id)?.role
    }

    /// A call of an allocator whose arguments are this function's parameters.
    fn forwarded(&self, expr: ExprId) -> Option<Allocator> {
        let ExprKind::Call(callee, ref args) = *self.body.kind(uncast(&self.program.types, self.body, expr))
        else {
            return None;
        };
        let inner = match (self.role(callee), self.body.kind(callee)) {
            (Some(role @ (Role::Allocate | Role::AllocateZeroed)), _) => {
                Allocator { role: Role::Allocate, ..Allocator::of_library(role, args.len()) }
            }
            (Some(role @ (Role::Reallocate | Role::Release)), _) => Allocator::of_library(role, args.len()),
            (_, ExprKind::Symbol(id)) => self.known.get(id)?.clone(),
            _ => return None,
        };
        let only_reads = |&arg: &ExprId| !self.body.contains(arg, ExprKind::has_effect);
        let args = inner.arguments(args).filter(|_| args.iter().all(only_reads))?;
        let (mut passed, mut multiplied) = (Vec::new(), Vec::new());
        args.iter().try_for_each(|&arg| self.parameters_in(arg, &mut passed, &mut multiplied))?;
        // One kind of product is all that a call can be given.
        let sizes = passed.len().saturating_sub(usize::from(inner.role == Role::Reallocate));
        let product = match multiplied[..] {
            [] => inner.product,
            [first, ref rest @ ..] if rest.iter().all(|&ty| ty == first) && multiplied.len() + 1 == sizes => {
                Product::Wrapping(first)
            }
            _ => return None,
        };
        let is_distinct = (1..passed.len()).all(|end| !passed[..end].contains(&passed[end]));
        (is_distinct && !passed.is_empty()).then_some(Allocator { passed, product, ..inner })
    }

    /// Lists the parameters whose product `expr` is, and the type of each multiplication of them.
    fn parameters_in(
        &self,
        expr: ExprId,
        passed: &mut Vec<usize>,
        multiplied: &mut Vec<TypeId>,
    ) -> Option<()> {
        match (self.local(expr), self.body.kind(expr)) {
            (Some(local), _) if self.program.types.is_float(self.body.locals[local].ty) => return None,
            (Some(local), _) => passed.push(self.body.params.iter().position(|&param| param == local)?),
            (_, &ExprKind::Convert(operand)) if self.keeps_value(operand, expr) => {
                self.parameters_in(operand, passed, multiplied)?
            }
            (_, &ExprKind::Binary(BinaryOp::Mul, left, right)) => {
                let start = passed.len();
                self.parameters_in(left, passed, multiplied)?;
                let middle = passed.len();
                self.parameters_in(right, passed, multiplied)?;
                let ty = Some(self.body.exprs[expr].ty).filter(|&ty| self.program.types.is_integer(ty))?;
                multiplied.extend((start < middle && middle < passed.len()).then_some(ty));
            }
            _ if evaluate(&self.program.types, self.body, expr)?.as_int() == Some(1) => {}
            _ => return None,
        }
        Some(())
    }
}
