//! What evaluating an expression or calling a function may read and write.
//!
//! An access to memory has two coordinates. Its *class* comes from the pointer analysis: objects that no
//! flow of pointers connects are apart. Its *part* is the member, variable or type that it names. Two
//! accesses are apart if either coordinate differs. Both are hashed into small sets, so a collision only
//! makes two accesses seem to meet.

use std::hash::{BuildHasher, Hash};
use std::ops::BitOrAssign;

use index_vec::{IndexVec, index_vec};
use rayon::prelude::*;
use rustc_hash::FxBuildHasher;

use super::call_graph::CallGraph;
use crate::ctypes::Qualifiers;
use crate::ir::{Body, ExprId, ExprKind, Intrinsic, Mapping, Program, Role, SymbolId, uncast};

/// Objects that one pointer may point into.
#[derive(Clone, Copy)]
pub struct AliasClass {
    /// `None` for all memory that code outside the analysis can reach.
    pub number: Option<u32>,
    /// Each byte is only ever used as one type, and as one member.
    pub is_typed: bool,
}

pub trait Aliases: Sync {
    /// The class of a variable, or `None` for a local whose address is never kept.
    fn class_of_variable(&self, function: SymbolId, variable: ExprId) -> Option<AliasClass>;
    fn class_of_target(&self, function: SymbolId, pointer: ExprId) -> AliasClass;
}

/// A set of places.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Places {
    /// The function's locals whose addresses are never kept.
    locals: u64,
    classes: u64,
    parts: u64,
}

/// A class and a part: files, signals, other threads.
const WORLD: u64 = 1 << 63;
/// A part: the access may also touch what its type and name do not say.
const UNTYPED: u64 = 1 << 62;
/// The other parts stand for a variable or member, then for a type that is written by name, then for one
/// that is written through a pointer.
const NAMES: u64 = 38;
const TYPES: u64 = 12;
const ANY_TARGET: u64 = ((1 << (2 * TYPES)) - 1) << NAMES;
const ANY_PART: u64 = UNTYPED - 1;
const ANY_CLASS: u64 = !WORLD;

impl Places {
    const MEMORY: Places = Places::in_memory(u64::MAX, u64::MAX);

    const fn in_memory(classes: u64, parts: u64) -> Places {
        Places { locals: 0, classes, parts }
    }

    pub fn has_memory(self) -> bool {
        self.parts & !UNTYPED != 0
    }

    pub fn is_empty(self) -> bool {
        self.locals == 0 && !self.has_memory()
    }

    /// Whether they may meet in a program that uses each object as its own type.
    pub fn meet_by_type(self, other: Places) -> bool {
        self.locals & other.locals != 0
            || self.classes & other.classes != 0 && self.parts & other.parts & !UNTYPED != 0
    }
}

impl BitOrAssign for Places {
    fn bitor_assign(&mut self, other: Places) {
        self.locals |= other.locals;
        self.classes |= other.classes;
        self.parts |= other.parts;
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Effects {
    pub reads: Places,
    pub writes: Places,
}

impl Effects {
    /// Whether a load from `places` may give another value afterwards. It assumes nothing of types that
    /// the pointer analysis has not proved, so a load that is not volatile may move where this is false.
    pub fn may_change(self, places: Places) -> bool {
        let writes = self.writes;
        writes.meet_by_type(places)
            || writes.classes & places.classes != 0 && (writes.parts | places.parts) & UNTYPED != 0
            || writes.parts & WORLD != 0 && places.has_memory()
    }
}

impl BitOrAssign for Effects {
    fn bitor_assign(&mut self, other: Effects) {
        self.reads |= other.reads;
        self.writes |= other.writes;
    }
}

/// The effects of a program, with each function's solved over the call graph.
pub struct ProgramEffects<'a> {
    program: &'a Program,
    aliases: &'a dyn Aliases,
    functions: IndexVec<SymbolId, Effects>,
}

impl<'a> ProgramEffects<'a> {
    pub fn new(program: &'a Program, calls: &CallGraph, aliases: &'a dyn Aliases) -> ProgramEffects<'a> {
        let functions = index_vec![Effects::default(); program.symbols.len()];
        let mut all = ProgramEffects { program, aliases, functions };
        let own = (0..program.symbols.len()).into_par_iter().map(|id| all.own_effects(SymbolId::new(id)));
        all.functions = own.collect::<Vec<_>>().into();
        calls.solve(|id| {
            let mut total = all.functions[id];
            let callees = program.uses[id].iter().filter(|_| program.is_function(id));
            callees.for_each(|&callee| total |= all.functions[callee]);
            std::mem::replace(&mut all.functions[id], total) != total
        });
        all
    }

    /// Without those of the program's functions that it calls by name.
    fn own_effects(&self, function: SymbolId) -> Effects {
        let mut total = Effects::default();
        if let Some(body) = self.program.body(function).filter(|_| self.program.is_function(function)) {
            let mut is_located = index_vec![false; body.exprs.len()];
            for expr in body.expressions().into_iter().rev() {
                let place = body.located_operand(&self.program.types, expr);
                place.into_iter().for_each(|place| is_located[place] = true);
                if !is_located[expr] || !body.is_lvalue(expr) {
                    total |= self.of_node(function, body, expr);
                }
            }
        }
        (total.reads.locals, total.writes.locals) = (0, 0);
        total
    }

    /// The effects of one node, without those of its operands. An lvalue counts as read.
    pub fn of_node(&self, function: SymbolId, body: &Body, expr: ExprId) -> Effects {
        let none = Effects::default();
        match *body.kind(expr) {
            ExprKind::Assign(target, _) | ExprKind::Update { target, .. } => {
                let mut writes =
                    self.of_access(function, body, target).map_or(Places::MEMORY, |access| access.writes);
                // Such a store may tell another thread to go on, and to write anything.
                let qualifiers = self.program.types[body.exprs[target].ty].qualifiers;
                if writes.has_memory() && qualifiers.contains(Qualifiers::ATOMIC) {
                    writes |= Places::in_memory(WORLD, WORLD);
                }
                Effects { writes, ..none }
            }
            ExprKind::Call(_, ref args) => match self.program.callee(body, expr) {
                Some(id) if let Some(mapping) = self.program.mapping(id) => {
                    self.of_library_call(function, body, (id, mapping), args)
                }
                Some(id) => self.functions[id],
                None => Effects { reads: Places::MEMORY, writes: Places::MEMORY },
            },
            ExprKind::Intrinsic(Intrinsic::MakeComplex, _) => none,
            ExprKind::Intrinsic(..) => {
                Effects { writes: Places::in_memory(u64::MAX, WORLD | ANY_TARGET), ..none }
            }
            _ if self.program.types.is_array(body.exprs[expr].ty) => none,
            _ => Effects { reads: self.of_access(function, body, expr).unwrap_or_default().reads, ..none },
        }
    }

    /// What a read of the lvalue `place` would read, and what a write would write.
    pub fn of_access(&self, function: SymbolId, body: &Body, place: ExprId) -> Option<Effects> {
        let (program, types, ty) = (self.program, &self.program.types, body.exprs[place].ty);
        let name = match *body.kind(place) {
            ExprKind::Local(_)
            | ExprKind::Deref(_)
            | ExprKind::Index(..)
            | ExprKind::ComplexPart(..)
            | ExprKind::CompoundLiteral(..) => None,
            ExprKind::Symbol(id) if !program.is_function(id) => Some((usize::MAX, id.index())),
            ExprKind::Member(outer, index) => {
                let record = types.record_id(body.exprs[outer].ty)?;
                Some((record.index(), if types.records[record].is_union { 0 } else { index as usize }))
            }
            _ => return None,
        };
        let root = body.root(types, place);
        let class = match *body.kind(root) {
            ExprKind::Deref(pointer) | ExprKind::Index(pointer, _) => {
                self.aliases.class_of_target(function, pointer)
            }
            ExprKind::Local(local) | ExprKind::CompoundLiteral(local, _) => {
                match self.aliases.class_of_variable(function, root) {
                    Some(class) => class,
                    None => {
                        let local = Places { locals: 1 << (local.index() % 64), ..Places::default() };
                        return Some(Effects { reads: local, writes: local });
                    }
                }
            }
            ExprKind::Symbol(_) => self.aliases.class_of_variable(function, root)?,
            // A literal, or a part of a value.
            _ => return Some(Effects::default()),
        };
        let by_name = 1 << (NAMES + bucket(program.bare(ty), TYPES));
        let by_pointer = by_name << TYPES;
        let (read, written) = match name.map(|name| 1 << bucket(name, NAMES)) {
            _ if !types.is_scalar(ty) => (ANY_PART, ANY_PART),
            Some(name) => (name | by_pointer, name | by_name),
            None => (by_name | by_pointer, by_pointer),
        };
        let places =
            |parts| Places::in_memory(class_bit(class), parts | if class.is_typed { 0 } else { UNTYPED });
        Some(Effects { reads: places(read), writes: places(written) })
    }

    fn of_library_call(
        &self,
        function: SymbolId,
        body: &Body,
        (id, mapping): (SymbolId, &Mapping),
        args: &[ExprId],
    ) -> Effects {
        let types = &self.program.types;
        let params =
            types.signature(self.program.symbols[id].ty).map_or(&[][..], |signature| &signature.params);
        let mut effects = Effects::default();
        for (position, &arg) in
            args.iter().enumerate().filter(|&(_, &arg)| types.is_pointer(body.exprs[arg].ty))
        {
            let is_output = params.get(position).and_then(|&param| types.pointee(param)).map_or(
                !mapping.prints,
                |target| {
                    !types[target].qualifiers.contains(Qualifiers::CONST) && types.record_id(target).is_none()
                },
            );
            let class = self.aliases.class_of_target(function, uncast(types, body, arg));
            let places = Places::in_memory(class_bit(class), ANY_TARGET | UNTYPED);
            effects.reads |= places;
            // The `end` of `strtol(text, &end, 10)` is assigned, and keeps its home.
            if let ExprKind::AddressOf(place) = *body.kind(arg)
                && mapping.params.get(position).is_some_and(|passing| passing.into.is_some())
            {
                effects.writes |= self.of_access(function, body, place).unwrap_or_default().writes;
            }
            effects.writes |= if is_output { places } else { Places::default() };
        }
        use Role::*;
        match mapping.role {
            Some(Allocate | AllocateZeroed | StackAllocate | Length | CompareText | DuplicateText | Pure) => {
                effects.writes = Places::default()
            }
            // No C can tell, but the Go may clear the pointers that keep the block alive.
            Some(Reallocate | Release) => effects.writes = Places::in_memory(ANY_CLASS, UNTYPED),
            Some(Copy | Fill) => {}
            Some(Sort | Search | Split | SetJump | Errno) | None => {
                effects.writes |= Places::in_memory(WORLD, WORLD)
            }
        }
        effects
    }
}

fn class_bit(class: AliasClass) -> u64 {
    class.number.map_or(1, |number| 2 << bucket(number, 62))
}

fn bucket(key: impl Hash, count: u64) -> u64 {
    (FxBuildHasher.hash_one(key) >> 8) % count
}
