//! Finds the structs whose layout no C code can observe.
//!
//! Such a struct is only reached through its own type. It may be allocated, cleared and copied as a
//! whole number of elements, and its `sizeof` appears nowhere else. What holds for a struct holds
//! for the structs inside it.

use index_vec::{IndexVec, index_vec};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::summaries::Summaries;
use crate::ctypes::layout::{Layout, MemberShape};
use crate::ctypes::{RecordId, TypeId, TypeKind, Types};
use crate::ir::constant::evaluate;
use crate::ir::{
    BinaryOp, Body, ExprId, ExprKind, Holder, IntStyle, Mapping, Node, Program, Role, StmtKind, SymbolFlags,
    SymbolId, called, uncast,
};
use crate::source::Loc;

/// How much of a struct's layout is known outside the accesses to its members.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Exposure {
    Sealed,
    /// The user's Go takes it, under its Go type.
    Shared,
    /// Its size is used, or its address leaves the type's sight.
    Fixed,
    /// Its bytes are read or written as another type.
    Overlaid,
}

/// Each record's exposure, and a place that causes it.
pub type Exposures = IndexVec<RecordId, (Exposure, Loc)>;
type Finding = (TypeId, Exposure, Loc);

pub fn exposures(program: &Program) -> Exposures {
    exposures_with_any_layout(program, &FxHashSet::default())
}

/// As if the `loose` records had no bit-fields or attributes.
pub fn exposures_with_any_layout(program: &Program, loose: &FxHashSet<RecordId>) -> Exposures {
    let types = &program.types;
    let ids = (0..program.symbols.len()).into_par_iter().map(SymbolId::new);
    let stepped = ids.clone().flat_map_iter(|id| stepped_types(program, id)).collect();
    let given_members: Vec<SymbolId> = ids.clone().flat_map_iter(|id| given_members(program, id)).collect();
    let summaries = Summaries::of_parameters(program, given_members);
    let mut pending: Vec<Finding> =
        ids.flat_map_iter(|id| findings(program, &stepped, &summaries, id)).collect();
    let mut owners: FxHashMap<RecordId, FxHashSet<TypeId>> = FxHashMap::default();
    for (member, owner) in program.symbols.indices().flat_map(|id| addressed_structs(program, id)) {
        owners.entry(member).or_default().insert(owner);
    }
    let mut all: Exposures = index_vec![(Exposure::Sealed, Loc::NONE); types.records.len()];
    let mut raise = |id: RecordId, exposure, loc, pending: &mut Vec<Finding>| {
        if all[id].0 < exposure {
            all[id] = (exposure, loc);
            pending.extend(types.records[id].fields.iter().map(|field| (field.ty, exposure, loc)));
            // A pointer to it that leaves the type's sight may go on to the struct around it.
            let mut around =
                Vec::from_iter(owners.get(&id).into_iter().flatten().filter(|_| exposure >= Exposure::Fixed));
            around.sort();
            pending.extend(around.into_iter().map(|&owner| (owner, Exposure::Fixed, loc)));
        }
    };
    for (id, record) in types.records.iter_enumerated() {
        let offsets = || record.fields.iter().map(|field| field.offset).collect();
        if record.is_union || record.go_name.is_some() {
            raise(id, Exposure::Overlaid, record.loc, &mut pending);
        } else if record.complete
            && !loose.contains(&id)
            && natural_layout(types, id) != Some((offsets(), record.size, record.align))
        {
            raise(id, Exposure::Fixed, record.loc, &mut pending);
        }
    }
    let mut seen = FxHashSet::default();
    while let Some((ty, exposure, loc)) = pending.pop() {
        if !seen.insert((ty, exposure)) {
            continue;
        }
        let behind = |ty: &TypeId| (*ty, exposure.min(Exposure::Fixed), loc);
        match types.kind(ty) {
            &TypeKind::Record(id) => raise(id, exposure, loc, &mut pending),
            &TypeKind::Array(element, _) => pending.push((element, exposure, loc)),
            TypeKind::Pointer(target) => pending.push(behind(target)),
            TypeKind::Function(signature) => {
                pending.extend(signature.params.iter().chain([&signature.result]).map(behind))
            }
            _ => {}
        }
    }
    all
}

/// The static variables and members that a store through a pointer, of whatever type, may reach.
pub struct Reachable {
    exposures: Exposures,
    addressed: FxHashSet<Holder>,
}

impl Reachable {
    pub fn new(program: &Program) -> Reachable {
        let bodies = program.symbols.indices().filter_map(|id| Some((id, program.body(id)?)));
        let addressed = bodies.flat_map(|(id, body)| {
            body.exprs
                .indices()
                .flat_map(move |expr| super::addresses::pinned_holders(program, id, body, expr))
        });
        Reachable { exposures: exposures(program), addressed: addressed.collect() }
    }

    pub fn contains(&self, holder: Holder) -> bool {
        self.addressed.contains(&holder)
            || matches!(holder, Holder::Member(record, _) if self.exposures[record].0 != Exposure::Sealed)
    }
}

/// The offsets, size and alignment that a struct has without bit-fields and attributes.
pub fn natural_layout(types: &Types, id: RecordId) -> Option<(Vec<u64>, u64, u32)> {
    let mut layout = Layout::new(false, None, None);
    let offsets = types.records[id].fields.iter().map(|field| {
        let shape = MemberShape { ty: field.ty, width: None, named: true, packed: false, align: None };
        field.bits.is_none().then(|| layout.place(types, shape).offset)
    });
    let offsets = offsets.collect::<Option<_>>()?;
    layout.finish().map(|(size, align)| (offsets, size, align))
}

/// The record that a type is, or is an array of.
pub fn stored_record(types: &Types, ty: TypeId) -> Option<RecordId> {
    types.record_id(types.innermost(ty))
}

/// A pointer into such an array may go on to the struct around this type.
fn holds_array(types: &Types, ty: TypeId) -> bool {
    let mut fields = types.record_id(ty).into_iter().flat_map(|id| &types.records[id].fields);
    types.is_array(ty) || fields.any(|field| crate::stack::deeper(|| holds_array(types, field.ty)))
}

fn ends_in_array(types: &Types, ty: TypeId) -> bool {
    let last_member = |&ty: &TypeId| Some(types.records[types.record_id(ty)?].fields.last()?.ty);
    std::iter::successors(last_member(&ty), last_member).any(|member| types.is_array(member))
}

/// The pointers and structs that a body may step through, as it would through an array.
fn stepped_types(program: &Program, id: SymbolId) -> FxHashSet<TypeId> {
    let (types, Some(body)) = (&program.types, program.body(id)) else { return FxHashSet::default() };
    let target = |pointer: ExprId| types.pointee(body.exprs[pointer].ty).map(|ty| program.bare(ty));
    let stepped = body.exprs.iter().filter_map(|expr| match expr.kind {
        ExprKind::Index(pointer, _)
        | ExprKind::Difference(pointer, _)
        | ExprKind::Offset(_, pointer, _)
        | ExprKind::Update { target: pointer, .. } => target(pointer),
        // A pointer to a pointer may be stepped as another type.
        ExprKind::Convert(pointer) if program.bare(expr.ty) != program.bare(body.exprs[pointer].ty) => {
            target(pointer).filter(|&ty| types.is_pointer(ty))
        }
        _ => None,
    });
    // So does a copy or a fill of more than one.
    let runs = body.exprs.iter().filter_map(|expr| {
        let ExprKind::Call(callee, ref args) = expr.kind else { return None };
        let role = program.mapping(called(program, body, callee)?)?.role;
        let (&size, pointers) =
            args.split_last().filter(|_| matches!(role, Some(Role::Copy | Role::Fill)))?;
        let bytes = evaluate(types, body, size).and_then(|bytes| bytes.as_int());
        let targets = pointers.iter().filter_map(|&pointer| target(uncast(types, body, pointer)));
        Some(targets.filter(move |&ty| bytes.is_none() || bytes > types.size_of(ty).map(i128::from)))
    });
    stepped.chain(runs.flatten()).collect()
}

fn is_address_of_scalar_member(types: &Types, body: &Body, expr: ExprId) -> bool {
    matches!(*body.kind(expr), ExprKind::AddressOf(place) if matches!(body.kind(place), ExprKind::Member(..)) && types.is_scalar(body.exprs[place].ty))
}

/// The functions that a body passes such an address to.
fn given_members(program: &Program, id: SymbolId) -> Vec<SymbolId> {
    let Some(body) = program.body(id) else { return Vec::new() };
    let callees = body.exprs.iter().filter_map(|expr| {
        let ExprKind::Call(callee, ref args) = expr.kind else { return None };
        called(program, body, callee)
            .filter(|_| args.iter().any(|&arg| is_address_of_scalar_member(&program.types, body, arg)))
    });
    callees.collect()
}

/// Each struct member whose address a body takes, with each struct around it.
fn addressed_structs(program: &Program, id: SymbolId) -> Vec<(RecordId, TypeId)> {
    let (types, Some(body)) = (&program.types, program.body(id)) else { return Vec::new() };
    let mut found = Vec::new();
    for expr in &body.exprs {
        let ExprKind::AddressOf(place) = expr.kind else { continue };
        let Some(member) = types.record_id(body.exprs[place].ty) else { continue };
        found.extend(owners_of(types, body, place).map(|owner| (member, body.exprs[owner].ty)));
    }
    found
}

/// The structs that `place` is a member of, at any depth.
fn owners_of<'a>(types: &'a Types, body: &'a Body, mut place: ExprId) -> impl Iterator<Item = ExprId> + 'a {
    std::iter::from_fn(move || {
        loop {
            match *body.kind(place) {
                ExprKind::Index(rows, _) if types.is_array(body.exprs[rows].ty) => place = rows,
                ExprKind::Member(record, _) => {
                    place = record;
                    return Some(record);
                }
                _ => return None,
            }
        }
    })
}

/// The expressions whose values are dropped.
fn dropped_values(types: &Types, body: &Body) -> FxHashSet<ExprId> {
    let mut dropped = FxHashSet::default();
    body.walk(&mut |node| {
        dropped.extend(match node {
            Node::Stmt(stmt) if let StmtKind::Expr(expr) = stmt.kind => Some(expr),
            Node::Expr(expr) => match *body.kind(expr) {
                ExprKind::Convert(operand) if types.is_void(body.exprs[expr].ty) => Some(operand),
                ExprKind::Comma(first, _) => Some(first),
                _ => None,
            },
            _ => None,
        })
    });
    dropped
}

fn findings(
    program: &Program,
    stepped: &FxHashSet<TypeId>,
    summaries: &Summaries,
    id: SymbolId,
) -> Vec<Finding> {
    let symbol = &program.symbols[id];
    let Some(body) = program.body(id) else {
        // A Go name without a package is one of the user's.
        let exposure = match program.mapping(id).and_then(|mapping| mapping.go_name) {
            Some(name) if name.as_str().contains('.') => Exposure::Fixed,
            Some(_) => Exposure::Shared,
            None => return Vec::new(),
        };
        return vec![(symbol.ty, exposure, symbol.loc)];
    };
    let mut seen = Observations {
        program,
        body,
        stepped,
        summaries,
        dropped: dropped_values(&program.types, body),
        is_unchecked: symbol.flags.contains(SymbolFlags::UNCHECKED),
        found: Vec::new(),
        harmless: FxHashSet::default(),
    };
    // A call has to excuse its operands before they are seen.
    body.expressions().into_iter().rev().for_each(|expr| seen.expression(expr));
    seen.found
}

struct Observations<'a> {
    program: &'a Program,
    body: &'a Body,
    stepped: &'a FxHashSet<TypeId>,
    summaries: &'a Summaries,
    dropped: FxHashSet<ExprId>,
    is_unchecked: bool,
    found: Vec<Finding>,
    /// The conversions and sizes in operations on whole elements.
    harmless: FxHashSet<ExprId>,
}

impl Observations<'_> {
    fn ty(&self, expr: ExprId) -> TypeId {
        self.body.exprs[expr].ty
    }

    /// Of what the value of `expr` is or points to.
    fn expose(&mut self, expr: ExprId, exposure: Exposure) {
        let ty = self.program.types.pointee(self.ty(expr)).unwrap_or(self.ty(expr));
        if !self.program.types.is_arithmetic(ty) {
            self.found.push((ty, exposure, self.body.exprs[expr].loc));
        }
    }

    fn expression(&mut self, expr: ExprId) {
        let (types, body) = (&self.program.types, self.body);
        match *body.kind(expr) {
            ExprKind::Int(_, IntStyle::SizeOf(ty))
                if stored_record(types, ty).is_some() && !self.harmless.contains(&expr) =>
            {
                self.found.push((ty, Exposure::Fixed, body.exprs[expr].loc))
            }
            ExprKind::Convert(operand) if !self.harmless.contains(&expr) => self.conversion(expr, operand),
            ExprKind::Call(callee, ref args) => {
                self.call(expr, callee, args);
                self.compare_with_definition(expr, callee, args);
            }
            ExprKind::Decay(array) if !self.harmless.contains(&expr) => self.expose_owner(array),
            ExprKind::AddressOf(place) if !self.harmless.contains(&expr) => match *body.kind(place) {
                ExprKind::Index(array, _) if types.is_array(self.ty(array)) => self.expose_owner(array),
                ExprKind::Member(..)
                    if types.is_arithmetic(self.ty(place))
                        || holds_array(types, self.ty(place))
                        || self.stepped.contains(&self.program.bare(self.ty(place))) =>
                {
                    self.expose_owner(place)
                }
                _ => {}
            },
            ExprKind::Index(array, _) if self.is_unchecked && types.is_array(self.ty(array)) => {
                self.expose_owner(array)
            }
            ExprKind::Intrinsic(_, ref args) => {
                args.iter().chain([&expr]).for_each(|&part| self.expose(part, Exposure::Fixed))
            }
            _ => {}
        }
    }

    /// A pointer to a member, or into one, may go on to the members around it at any depth.
    fn expose_owner(&mut self, place: ExprId) {
        let (program, body) = (self.program, self.body);
        owners_of(&program.types, body, place).for_each(|owner| self.expose(owner, Exposure::Fixed));
    }

    /// Whether constant sizes keep a library call within the array at `position`, and it hands on no
    /// pointer into that.
    fn stays_inside(&self, call: ExprId, mapping: &Mapping, args: &[ExprId], position: usize) -> bool {
        let (types, body) = (&self.program.types, self.body);
        let (&ExprKind::Decay(array), Some(passing)) =
            (body.kind(uncast(types, body, args[position])), mapping.params.get(position))
        else {
            return false;
        };
        let leads_into = |into: Option<u8>| into.map(usize::from) == Some(position);
        let is_handed_on = passing.kept
            || leads_into(mapping.result.into) && !self.dropped.contains(&call)
            || mapping.params.iter().any(|other| leads_into(other.into));
        let bytes = passing.sizes().try_fold(1u64, |bytes, size| {
            bytes.checked_mul(evaluate(types, body, *args.get(size)?)?.as_int()?.try_into().ok()?)
        });
        !is_handed_on
            && passing.sizes().next().is_some()
            && bytes.is_some_and(|bytes| Some(bytes) <= types.size_of(self.ty(array)))
    }

    fn conversion(&mut self, expr: ExprId, operand: ExprId) {
        let (program, from, to) = (self.program, self.ty(operand), self.ty(expr));
        let types = &program.types;
        let is_plain = types.is_void(to) || *types.kind(to) == TypeKind::Bool;
        if is_plain
            || program.bare(from) == program.bare(to)
            || types.is_arithmetic(from) && types.is_arithmetic(to)
        {
            return;
        }
        if let ExprKind::Call(callee, ref args) = *self.body.kind(operand) {
            let is_whole = match (self.role(callee), &args[..]) {
                (Some(Role::Allocate | Role::AllocateZeroed), sizes) => self.excuse_size(expr, sizes),
                (Some(Role::Reallocate), &[old, ref sizes @ ..]) => {
                    self.points_alike(old, expr) && self.excuse_size(expr, sizes) && self.excuse_casts(old)
                }
                _ => false,
            };
            if is_whole {
                return;
            }
        }
        let is_typed = |ty| types.pointee(ty).is_some_and(|target| !types.is_void(target));
        let source = uncast(types, self.body, operand);
        let overlays = is_typed(self.ty(source)) && is_typed(to) && !self.points_alike(source, expr);
        // The bytes of one member may be used to reach the next.
        if let ExprKind::AddressOf(place) = *self.body.kind(source)
            && let ExprKind::Member(record, _) = *self.body.kind(place)
        {
            self.expose(record, Exposure::Fixed);
        }
        for side in [source, expr] {
            self.expose(side, if overlays { Exposure::Overlaid } else { Exposure::Fixed });
        }
    }

    /// A unit may declare a function with types of its own, which the call then converts unseen.
    fn compare_with_definition(&mut self, call: ExprId, callee: ExprId, args: &[ExprId]) {
        let program = self.program;
        let defined = called(program, self.body, callee).filter(|&id| program.is_defined(id));
        let Some(signature) = defined.and_then(|id| program.types.signature(program.symbols[id].ty)) else {
            return;
        };
        for (&value, &declared) in args.iter().zip(&signature.params).chain([(&call, &signature.result)]) {
            if program.bare(self.ty(value)) != program.bare(declared) {
                let sides = [self.ty(value), declared].map(|ty| program.types.pointee(ty).unwrap_or(ty));
                self.found.extend(sides.map(|ty| (ty, Exposure::Overlaid, self.body.exprs[call].loc)));
            }
        }
    }

    fn role(&self, callee: ExprId) -> Option<Role> {
        self.program.mapping(called(self.program, self.body, callee)?)?.role
    }

    fn call(&mut self, expr: ExprId, callee: ExprId, args: &[ExprId]) {
        let (program, body, role) = (self.program, self.body, self.role(callee));
        let types = &program.types;
        let is_whole = match (role, args) {
            (Some(Role::Release), &[block]) => self.excuse_casts(block),
            (Some(Role::Reallocate | Role::Sort | Role::Search), _) => true,
            // The result is the address again, under no type.
            (Some(Role::Fill | Role::Copy), _) if !self.dropped.contains(&expr) => false,
            (Some(Role::Fill), &[to, value, size]) => {
                evaluate(types, body, value).is_some_and(|value| value.is_zero())
                    && self.excuse_size(to, &[size])
                    && self.excuse_casts(to)
            }
            (Some(Role::Copy), &[to, from, size]) => {
                self.points_alike(to, from)
                    && self.excuse_size(to, &[size])
                    && self.excuse_casts(to)
                    && self.excuse_casts(from)
            }
            _ => false,
        };
        let function = types.pointee(self.ty(callee)).unwrap_or(self.ty(callee));
        let params = types.signature(function).map_or(&[][..], |signature| &signature.params);
        let is_library = called(program, body, callee).is_some_and(|id| !program.is_defined(id));
        let mapping = called(program, body, callee).and_then(|id| program.mapping(id));
        for (position, &arg) in args.iter().enumerate() {
            let inner = uncast(types, body, arg);
            if !self.is_unchecked
                && mapping.is_some_and(|mapping| self.stays_inside(expr, mapping, args, position))
            {
                self.harmless.insert(inner);
            }
            if is_address_of_scalar_member(types, body, arg)
                && called(program, body, callee)
                    .is_some_and(|id| self.summaries.uses(id, position).stays_on_target())
            {
                self.harmless.insert(arg);
            }
            match params.get(position).map(|&param| types.pointee(param)) {
                None => self.expose(inner, Exposure::Fixed),
                Some(Some(target)) if is_library && !is_whole && types.is_void(target) => {
                    self.expose(inner, Exposure::Overlaid)
                }
                _ => {}
            }
            // A copy or fill that starts in a member may run on into the next.
            if matches!(role, Some(Role::Copy | Role::Fill))
                && let ExprKind::Decay(place) | ExprKind::AddressOf(place) = *body.kind(inner)
                && let ExprKind::Member(record, _) = *body.kind(place)
                && let Some(size) = args.last().and_then(|&size| evaluate(types, body, size)?.as_int())
                && Some(size) > types.size_of(self.ty(place)).map(i128::from)
            {
                self.expose(record, Exposure::Overlaid);
            }
        }
    }

    fn target(&self, pointer: ExprId) -> Option<TypeId> {
        let types = &self.program.types;
        types.pointee(self.ty(pointer)).filter(|&target| !types.is_void(target)).map_or_else(
            || types.pointee(self.ty(uncast(types, self.body, pointer))).map(|ty| self.program.bare(ty)),
            |target| Some(self.program.bare(target)),
        )
    }

    fn points_alike(&self, a: ExprId, b: ExprId) -> bool {
        self.target(a) == self.target(b)
    }

    /// Excuses the conversion of an argument to `void *`.
    fn excuse_casts(&mut self, arg: ExprId) -> bool {
        if self.program.types.pointee(self.ty(arg)).is_some_and(|target| self.program.types.is_void(target)) {
            self.harmless.insert(arg);
        }
        true
    }

    /// Whether the product of `sizes` has a `sizeof` of what `pointer` points to as a factor.
    fn excuse_size(&mut self, pointer: ExprId, sizes: &[ExprId]) -> bool {
        let (program, target) = (self.program, self.target(pointer));
        let mut factors = sizes.to_vec();
        // What follows the first such struct may be room for its array.
        let is_one = |&size: &ExprId| {
            evaluate(&program.types, self.body, size).and_then(|size| size.as_int()) == Some(1)
        };
        let is_single = matches!(Vec::from_iter(sizes.iter().filter(|size| !is_one(size)))[..], [&size] if matches!(self.body.kind(size), ExprKind::Int(..)));
        if !is_single && target.is_some_and(|ty| ends_in_array(&program.types, ty)) {
            return false;
        }
        while let Some(factor) = factors.pop() {
            match *self.body.kind(factor) {
                ExprKind::Binary(BinaryOp::Mul, left, right) => factors.extend([left, right]),
                ExprKind::Int(_, IntStyle::SizeOf(ty))
                    if std::iter::successors(Some(ty), |&ty| program.types.element(ty))
                        .any(|ty| Some(program.bare(ty)) == target) =>
                {
                    self.harmless.insert(factor);
                    return true;
                }
                _ => {}
            }
        }
        false
    }
}
