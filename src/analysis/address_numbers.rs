//! Where the integers go that addresses are converted to, and so what the program needs of each address.
//!
//! Each is followed forward through operators, variables, members and calls. What the places that it reaches
//! do with it is then passed back, as far as the operators on the way let it show.

use std::collections::VecDeque;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::addresses::{addressed_symbols, pinned_holders};
use super::values::Proofs;
use crate::ctypes::{TypeId, TypeKind};
use crate::ir::constant::evaluate;
use crate::ir::{
    BinaryOp, Body, ExprId, ExprKind, Holder, Node, Program, StmtKind, SymbolId, UnaryOp, called,
};

bitflags::bitflags! {
    /// What is done with a number.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Uses: u16 {
        /// It may become a pointer.
        const POINTER = 1 << 0;
        /// It moves a pointer, by all of its size.
        const OFFSET = 1 << 1;
        /// It tells objects apart, so no two may ever share it.
        const IDENTITY = 1 << 2;
        const COMPARED = 1 << 3;
        /// It is ordered against another number, or subtracted from one.
        const ORDERED = 1 << 4;
        /// Its distance from another address shows.
        const DISTANCE = 1 << 5;
        /// Whether it is zero, or some other constant, shows.
        const TESTED = 1 << 6;
        /// That holds of its lowest three bits.
        const LOW_BITS = 1 << 7;
        /// That holds of the fourth, which is the last that `malloc` clears.
        const FOURTH_BIT = 1 << 8;
        /// That holds of the bits above, which only a declared alignment clears.
        const HIGH_BITS = 1 << 9;
        /// It is an operand, so its distance from another address in the same object may show.
        const COMPUTED = 1 << 10;
        /// It may be rounded by a shift or a product, and then compared with itself.
        const ROUNDED = 1 << 11;
    }
}

const ALIGNMENT: Uses = Uses::LOW_BITS.union(Uses::FOURTH_BIT).union(Uses::HIGH_BITS);

/// How a number gets from one place to the next.
#[derive(Clone, Copy)]
enum Step {
    Copy,
    /// To so many bits.
    Narrow(u32),
    Sum,
    /// `|` and `^`, which leave each bit in its place.
    Merge,
    /// The bits of a mask, or of a remainder.
    Mask(Option<u64>),
    /// A product or a quotient, whose lowest bits come from those so much higher in the operand.
    Shift(i32),
    Scramble,
}

/// Fewer bits than these cannot tell the objects of a program apart.
const MIN_IDENTITY_MASK: u64 = 0xffff;
const MANY_PLACES: usize = 5_000;
/// A number that spreads further than this is taken to be used in every way.
const MAX_PLACES: usize = 10_000;

impl Step {
    /// The uses of an operand, given those of the result.
    fn back(self, uses: Uses) -> Uses {
        match self {
            Step::Copy | Step::Narrow(_) => uses,
            Step::Sum if uses.contains(Uses::COMPARED) => uses | Uses::DISTANCE | Uses::COMPUTED,
            Step::Sum => uses | Uses::COMPUTED,
            Step::Merge => {
                uses & (Uses::POINTER | Uses::IDENTITY | Uses::TESTED | ALIGNMENT) | Uses::COMPUTED
            }
            Step::Mask(Some(..8)) => uses & Uses::POINTER,
            Step::Mask(mask) => {
                let mut needs = uses & Uses::POINTER | Uses::COMPUTED;
                needs.set(
                    Uses::IDENTITY,
                    uses.contains(Uses::IDENTITY) && mask.is_none_or(|mask| mask >= MIN_IDENTITY_MASK),
                );
                match mask {
                    None if uses.intersects(Uses::TESTED | Uses::COMPARED | ALIGNMENT) => needs | ALIGNMENT,
                    Some(16..) if uses.intersects(Uses::TESTED | ALIGNMENT) => {
                        needs | Uses::LOW_BITS | Uses::HIGH_BITS
                    }
                    _ => needs,
                }
            }
            Step::Shift(..0) if uses.contains(Uses::COMPARED) => Step::Scramble.back(uses) | Uses::ROUNDED,
            Step::Shift(_) | Step::Scramble => {
                uses & (Uses::POINTER | Uses::IDENTITY | Uses::ROUNDED) | Uses::COMPUTED
            }
        }
    }

    /// How many of an operand's lowest bits decide so many of the result's.
    fn deciding_bits(self, bits: u32) -> u32 {
        match self {
            Step::Copy | Step::Sum | Step::Merge | Step::Mask(None) => bits,
            Step::Narrow(width) => bits.min(width),
            Step::Mask(Some(0)) | Step::Scramble => u64::BITS,
            Step::Mask(Some(mask)) => bits.min(mask.ilog2() + 1),
            Step::Shift(distance) => bits.saturating_add_signed(distance).min(u64::BITS),
        }
    }
}

/// Somewhere that a number can be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Place {
    Expr(SymbolId, ExprId),
    Holder(Holder),
    /// All the numbers of a size that pointers reach.
    Memory(Option<u64>),
    /// The arguments and results of calls through pointers.
    Indirect,
    Variadic,
    /// The library, or Go code.
    Outside,
}

#[derive(Clone, Default)]
pub struct AddressNumbers {
    uses: Arc<FxHashMap<Place, Uses>>,
    /// What has been added since, which a copy has for itself.
    added: FxHashMap<Place, Uses>,
    /// The places that lead to each.
    sources: Arc<FxHashMap<Place, Vec<(Place, Step)>>>,
    /// The definitions that have not been followed, and may do anything with an address.
    unseen: FxHashSet<SymbolId>,
    /// Some integer that may be as large as an address is converted to a pointer.
    pub makes_pointers: bool,
    /// The places besides expressions that the numbers reach, in the order in which they were found.
    pub storage: Vec<Place>,
}

impl AddressNumbers {
    /// Looks only at the definitions that pass the test.
    pub fn new(program: &Program, proofs: &Proofs, test: &dyn Fn(SymbolId) -> bool) -> AddressNumbers {
        let bodies = || {
            program.symbols.indices().filter(|&id| test(id)).filter_map(|id| Some((id, program.body(id)?)))
        };
        let (types, mut numbers, mut pending) = (&program.types, AddressNumbers::default(), Vec::new());
        for (id, body) in bodies() {
            for (cast, expr) in body.exprs.iter_enumerated() {
                let ExprKind::Convert(operand) = expr.kind else { continue };
                match [body.exprs[operand].ty, expr.ty].map(|ty| types.is_pointer(ty)) {
                    [true, false] if is_number(program, expr.ty) => pending.push(Place::Expr(id, cast)),
                    [false, true] => numbers.makes_pointers |= proofs.may_be_address(id, operand),
                    _ => {}
                }
            }
        }
        if pending.is_empty() {
            return numbers;
        }
        let mut walk = Walk::new(program, proofs, bodies().collect());
        let mut seen = FxHashSet::from_iter(pending.iter().copied());
        let mut sources = FxHashMap::<Place, Vec<(Place, Step)>>::default();
        // Near places come first, so that the numbers that stay near are all followed to their ends.
        let mut pending = VecDeque::from(pending);
        while let Some(place) = pending.pop_front_if(|_| seen.len() <= MAX_PLACES) {
            for (next, step) in walk.onward(place) {
                sources.entry(next).or_default().push((place, step));
                if seen.insert(next) {
                    pending.push_back(next);
                    numbers.storage.extend((!matches!(next, Place::Expr(..))).then_some(next));
                }
            }
        }
        walk.uses.extend(pending.iter().map(|&place| (place, Uses::all())));
        for (symbol, operands, uses) in walk.meetings {
            let operands = operands.map(|operand| Place::Expr(symbol, operand));
            if !pending.is_empty() || operands.iter().all(|operand| seen.contains(operand)) {
                walk.uses.extend(operands.map(|at| (at, uses)));
            }
        }
        numbers.sources = Arc::new(sources);
        walk.uses.extend(numbers.alignment_tests());
        walk.uses.into_iter().for_each(|(place, uses)| numbers.add(place, uses));
        numbers.uses = Arc::new(std::mem::take(&mut numbers.added));
        numbers
    }

    /// These with further definitions, if it would take long to follow the numbers again.
    pub fn if_costly_with(&self, unseen: &FxHashSet<SymbolId>) -> Option<AddressNumbers> {
        (self.sources.len() > MANY_PLACES).then(|| AddressNumbers { unseen: unseen.clone(), ..self.clone() })
    }

    /// Visits every step, and finds the places whose lowest bits alone decide some number.
    fn alignment_tests(&self) -> Vec<(Place, Uses)> {
        let mut fewest = FxHashMap::from_iter(self.sources.keys().map(|&place| (place, u64::BITS)));
        let mut pending = Vec::from_iter(fewest.keys().copied());
        while let Some(place) = pending.pop() {
            for &(source, step) in self.sources.get(&place).into_iter().flatten() {
                let bits = step.deciding_bits(fewest[&place]);
                if bits < *fewest.entry(source).or_insert(u64::BITS) {
                    fewest.insert(source, bits);
                    pending.push(source);
                }
            }
        }
        let uses = |bits| match bits {
            ..4 => Uses::LOW_BITS,
            4 => Uses::LOW_BITS | Uses::FOURTH_BIT,
            _ => Uses::empty(),
        };
        fewest.into_iter().map(|(place, bits)| (place, uses(bits))).collect()
    }

    pub fn uses(&self, place: Place) -> Uses {
        match place {
            Place::Expr(id, _) if self.unseen.contains(&id) => Uses::all(),
            _ => self.known(place).unwrap_or_default(),
        }
    }

    fn known(&self, place: Place) -> Option<Uses> {
        self.added.get(&place).or_else(|| self.uses.get(&place)).copied()
    }

    /// Passes `uses` back to all that leads to `place`.
    pub fn add(&mut self, place: Place, uses: Uses) {
        let mut pending = vec![(place, uses)];
        while let Some((place, uses)) = pending.pop() {
            let known = self.known(place);
            if known.is_none_or(|known| !known.contains(uses)) {
                self.added.insert(place, known.unwrap_or_default() | uses);
                let sources = self.sources.get(&place).into_iter().flatten();
                pending.extend(sources.map(|&(source, step)| (source, step.back(uses))));
            }
        }
    }
}

fn is_number(program: &Program, ty: TypeId) -> bool {
    program.types.is_arithmetic(ty) && *program.types.kind(ty) != TypeKind::Bool
}

/// What takes an expression's value.
#[derive(Clone, Copy)]
enum Parent {
    Expr(ExprId),
    Holder(Holder),
    Test,
}

struct Walk<'a> {
    program: &'a Program,
    proofs: &'a Proofs<'a>,
    /// The holders that pointers reach.
    addressed: FxHashSet<Holder>,
    addressed_functions: Vec<SymbolId>,
    reads: FxHashMap<Place, Vec<Place>>,
    parents: FxHashMap<SymbolId, FxHashMap<ExprId, Parent>>,
    uses: Vec<(Place, Uses)>,
    /// The operators that have these uses if both of their operands come from addresses.
    meetings: Vec<(SymbolId, [ExprId; 2], Uses)>,
}

impl<'a> Walk<'a> {
    fn new(program: &'a Program, proofs: &'a Proofs<'a>, bodies: Vec<(SymbolId, &Body)>) -> Walk<'a> {
        let mut walk = Walk {
            program,
            proofs,
            addressed: FxHashSet::default(),
            addressed_functions: Vec::new(),
            reads: FxHashMap::default(),
            parents: FxHashMap::default(),
            uses: Vec::new(),
            meetings: Vec::new(),
        };
        for &(id, body) in &bodies {
            let functions = addressed_symbols(&program.types, body).map(|(_, id)| id);
            walk.addressed_functions.extend(functions.filter(|&id| program.is_function(id)));
            for (address, expr) in body.exprs.iter_enumerated() {
                let names_function = matches!(expr.kind, ExprKind::AddressOf(operand) if called(program, body, operand).is_some());
                if !names_function {
                    walk.addressed.extend(pinned_holders(program, id, body, address));
                }
            }
        }
        walk.addressed_functions.sort();
        walk.addressed_functions.dedup();
        for &(id, body) in &bodies {
            for expr in body.exprs.indices().filter(|&expr| is_number(program, body.exprs[expr].ty)) {
                if let Some(place) = walk.read_by(id, body, expr) {
                    walk.reads.entry(place).or_default().push(Place::Expr(id, expr));
                }
            }
        }
        walk
    }

    /// The place that holds the value of an lvalue or a call.
    fn read_by(&self, id: SymbolId, body: &Body, expr: ExprId) -> Option<Place> {
        let ty = body.exprs[expr].ty;
        match *body.kind(expr) {
            ExprKind::Call(callee, _) => Some(match called(self.program, body, callee) {
                Some(function) => Place::Holder(Holder::Symbol(function)),
                None => Place::Indirect,
            }),
            ExprKind::Intrinsic(..) => Some(Place::Variadic),
            ExprKind::Assign(..) | ExprKind::Update { .. } => None,
            _ if body.is_lvalue(expr) || matches!(body.kind(expr), ExprKind::Member(..)) => {
                Some(self.storage(Holder::of(self.program, id, body, expr), ty))
            }
            _ => None,
        }
    }

    fn storage(&self, holder: Option<Holder>, ty: TypeId) -> Place {
        match holder.filter(|holder| !self.addressed.contains(holder)) {
            Some(holder) => Place::Holder(holder),
            None => Place::Memory(self.program.types.size_of(ty)),
        }
    }

    fn parameter(&self, function: SymbolId, position: usize) -> Option<(Place, TypeId)> {
        let body = self.program.body(function)?;
        let local = *body.params.get(position)?;
        Some((
            self.storage(Some(Holder::Local(function, local)), body.locals[local].ty),
            body.locals[local].ty,
        ))
    }

    fn onward(&mut self, place: Place) -> Vec<(Place, Step)> {
        let Place::Expr(id, expr) = place else {
            let mut next = self.reads.remove(&place).unwrap_or_default();
            match place {
                Place::Indirect => {
                    for &function in &self.addressed_functions {
                        next.extend((0..).map_while(|position| Some(self.parameter(function, position)?.0)));
                    }
                    next.extend([Place::Variadic, Place::Outside]);
                }
                Place::Holder(Holder::Symbol(id)) if self.addressed_functions.binary_search(&id).is_ok() => {
                    next.push(Place::Indirect)
                }
                Place::Variadic => next.push(Place::Outside),
                Place::Outside => self.uses.push((place, Uses::IDENTITY | Uses::TESTED)),
                // The library may compare its bytes.
                Place::Memory(_) | Place::Holder(Holder::Member(..)) => {
                    self.uses.push((place, Uses::IDENTITY))
                }
                _ => {}
            }
            if self.program.has_go_callers && !matches!(place, Place::Holder(Holder::Local(..))) {
                next.push(Place::Outside);
            }
            return next.into_iter().map(|next| (next, Step::Copy)).collect();
        };
        let Some(body) = self.program.body(id) else { return Vec::new() };
        let parent = self.parents.entry(id).or_insert_with(|| parents(id, body)).get(&expr).copied();
        let (next, uses) = match parent {
            None => return Vec::new(),
            Some(Parent::Test) => (Vec::new(), Uses::TESTED),
            Some(Parent::Holder(holder @ Holder::Symbol(function))) if self.program.is_function(function) => {
                (vec![(Place::Holder(holder), Step::Copy)], Uses::empty())
            }
            Some(Parent::Holder(holder)) => {
                (vec![(self.storage(Some(holder), body.exprs[expr].ty), Step::Copy)], Uses::empty())
            }
            Some(Parent::Expr(parent)) => self.through(id, body, expr, parent),
        };
        self.uses.extend((!uses.is_empty()).then_some((place, uses)));
        next
    }

    /// Where `parent` takes its operand `expr`, and what it does with it itself.
    fn through(
        &mut self,
        id: SymbolId,
        body: &Body,
        expr: ExprId,
        parent: ExprId,
    ) -> (Vec<(Place, Step)>, Uses) {
        let (program, types, ty) = (self.program, &self.program.types, body.exprs[parent].ty);
        let result = |step| (vec![(Place::Expr(id, parent), step)], Uses::empty());
        let used = |uses| (Vec::new(), uses);
        let stored = |this: &Self, target, step| {
            let (mut next, _) = result(step);
            next.extend(this.read_by(id, body, target).map(|place| (place, step)));
            (next, Uses::empty())
        };
        // An offset among bytes may be the padding up to an alignment.
        let moves = |pointer: ExprId| {
            let ty = body.exprs[pointer].ty;
            let is_bytes =
                types.pointee(ty).or(types.element(ty)).is_some_and(|unit| types.size_of(unit) <= Some(1));
            used(if is_bytes { Uses::OFFSET | Uses::TESTED } else { Uses::OFFSET })
        };
        match *body.kind(parent) {
            ExprKind::Convert(_) if types.is_pointer(ty) => match self.proofs.may_be_address(id, expr) {
                true => used(Uses::POINTER),
                false => (vec![(Place::Outside, Step::Copy)], Uses::empty()),
            },
            ExprKind::Convert(_) if types.is_void(ty) => used(Uses::empty()),
            ExprKind::Convert(_) if !is_number(program, ty) => used(Uses::TESTED),
            ExprKind::Convert(_) => {
                result(types.int_range(ty).map_or(Step::Copy, |range| Step::Narrow(range.bits)))
            }
            ExprKind::Unary(UnaryOp::Not, _) | ExprKind::Logical(..) => used(Uses::TESTED),
            ExprKind::Conditional(condition, ..) if condition == expr => used(Uses::TESTED),
            ExprKind::Comma(first, _) if first == expr => used(Uses::empty()),
            ExprKind::Conditional(..) | ExprKind::Comma(..) | ExprKind::Statements(..) => result(Step::Copy),
            ExprKind::Unary(..) => result(Step::Sum),
            ExprKind::Binary(op, left, right) if op.is_comparison() => {
                let is_equality = matches!(op, BinaryOp::Eq | BinaryOp::Ne);
                used(match (evaluate(types, body, if left == expr { right } else { left }), is_equality) {
                    (Some(_), _) => Uses::TESTED,
                    (None, true) => Uses::IDENTITY | Uses::COMPARED,
                    (None, false) => Uses::IDENTITY | Uses::COMPARED | Uses::ORDERED,
                })
            }
            ExprKind::Binary(op, left, right) => result(self.step(id, body, op, [left, right], expr)),
            ExprKind::Update { target, .. } if types.is_pointer(ty) => moves(target),
            ExprKind::Update { op, target, value, .. } => {
                let step = self.step(id, body, op, [target, value], expr);
                stored(self, target, step)
            }
            ExprKind::Index(base, _) | ExprKind::Offset(_, base, _) => moves(base),
            ExprKind::Assign(target, _) if target == expr => used(Uses::empty()),
            ExprKind::Assign(target, _) => stored(self, target, Step::Copy),
            ExprKind::AddressOf(_) => used(Uses::empty()),
            ExprKind::Aggregate(ref entries) => {
                let index = entries.iter().find(|entry| entry.1 == expr).map_or(0, |entry| entry.0 as usize);
                let member = types.record_id(ty).map(|record| Holder::Member(record, index));
                (vec![(self.storage(member, body.exprs[expr].ty), Step::Copy)], Uses::empty())
            }
            ExprKind::Call(callee, ref args) => {
                let position = args.iter().position(|&arg| arg == expr).unwrap_or(0);
                let next = match called(program, body, callee) {
                    None => Place::Indirect,
                    Some(function) if !program.is_defined(function) => {
                        // Any other than a `printf` may count its bits.
                        let prints = program.mapping(function).is_some_and(|mapping| mapping.prints);
                        let uses = if prints { Uses::empty() } else { ALIGNMENT | Uses::COMPUTED };
                        return (vec![(Place::Outside, Step::Copy)], uses);
                    }
                    Some(function) => match self.parameter(function, position) {
                        Some((_, param)) if !is_number(program, param) => return used(Uses::POINTER),
                        Some((place, _)) => place,
                        None => Place::Variadic,
                    },
                };
                (vec![(next, Step::Copy)], Uses::empty())
            }
            _ => used(Uses::POINTER),
        }
    }

    fn step(&mut self, id: SymbolId, body: &Body, op: BinaryOp, operands: [ExprId; 2], own: ExprId) -> Step {
        let other = operands[usize::from(operands[0] == own)];
        let constant = evaluate(&self.program.types, body, other)
            .and_then(|value| value.as_int())
            .map(|value| value as u64);
        match (op, constant) {
            (BinaryOp::Sub, None) => {
                self.meetings.push((id, operands, Uses::DISTANCE | Uses::ORDERED | Uses::IDENTITY));
                Step::Sum
            }
            (BinaryOp::Add | BinaryOp::Xor, None) => {
                self.meetings.push((id, operands, Uses::IDENTITY));
                if op == BinaryOp::Add { Step::Sum } else { Step::Merge }
            }
            (BinaryOp::Add | BinaryOp::Sub, _) => Step::Sum,
            (BinaryOp::Or | BinaryOp::Xor, _) => Step::Merge,
            (BinaryOp::Mul, Some(factor)) => Step::Shift(-(factor.trailing_zeros() as i32)),
            (BinaryOp::Shl, Some(bits @ ..64)) if own == operands[0] => Step::Shift(-(bits as i32)),
            (BinaryOp::Shr, Some(bits @ ..64)) if own == operands[0] => Step::Shift(bits as i32),
            (BinaryOp::Div, Some(unit)) if unit.is_power_of_two() => Step::Shift(unit.ilog2() as i32),
            (BinaryOp::And, Some(mask)) if mask > u32::MAX.into() => Step::Sum,
            (BinaryOp::And, mask) => Step::Mask(mask),
            (BinaryOp::Rem, modulus) => {
                Step::Mask(modulus.map(|modulus| (modulus & modulus.wrapping_neg()).wrapping_sub(1)))
            }
            _ => Step::Scramble,
        }
    }
}

fn parents(id: SymbolId, body: &Body) -> FxHashMap<ExprId, Parent> {
    let mut parents =
        FxHashMap::from_iter(body.value.map(|value| (value, Parent::Holder(Holder::Symbol(id)))));
    body.walk(&mut |node| match node {
        Node::Expr(expr) => {
            body.kind(expr).for_each_operand(|operand| _ = parents.insert(operand, Parent::Expr(expr)))
        }
        Node::Stmt(stmt) => match stmt.kind {
            StmtKind::Expr(_) => {}
            StmtKind::Declare(local, Some(value)) => {
                _ = parents.insert(value, Parent::Holder(Holder::Local(id, local)))
            }
            StmtKind::Return(Some(value)) => _ = parents.insert(value, Parent::Holder(Holder::Symbol(id))),
            ref other => other.for_each_expr(|test| _ = parents.insert(test, Parent::Test)),
        },
    });
    parents
}
