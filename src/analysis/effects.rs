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
use super::formats;
use crate::ctypes::{Qualifiers, TypeId, TypeKind, Types};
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
    /// The classes in which an access may also touch what its type and name do not say.
    untyped: u64,
}

/// A class and a part: files, signals, other threads.
const WORLD: u64 = 1 << 63;
/// A part in no class. A call that sets nothing else may still be repeated or dropped.
const ERRNO: u64 = 1 << 62;
/// The other parts stand for a variable or member, then for a type that is written by name, then for one
/// that is written through a pointer.
const NAMES: u64 = 38;
const TYPES: u64 = 12;
const ANY_TARGET: u64 = ((1 << (2 * TYPES)) - 1) << NAMES;
const BY_NAME: u64 = ((1 << TYPES) - 1) << NAMES;
const ANY_PART: u64 = ERRNO - 1;
/// The class of all memory that code outside the analysis can reach.
const UNSEEN: u64 = 1;

impl Places {
    const MEMORY: Places = Places::in_memory(u64::MAX, u64::MAX);
    const WORLD: Places = Places::in_memory(WORLD, WORLD);
    const ERRNO: Places = Places::in_memory(0, ERRNO);

    const fn in_memory(classes: u64, parts: u64) -> Places {
        Places { locals: 0, classes, parts, untyped: 0 }
    }

    pub fn has_memory(self) -> bool {
        self.parts & !ERRNO != 0
    }

    pub fn is_empty(self) -> bool {
        self.locals == 0 && !self.has_memory()
    }

    /// Whether these writes may change what is read from `reads`. It assumes nothing of types that the
    /// pointer analysis has not proved.
    pub fn meet(self, reads: Places) -> bool {
        let parts = self.parts & reads.parts;
        self.locals & reads.locals != 0
            || self.classes & reads.classes != 0 && parts != 0
            || self.untyped & reads.classes | self.classes & reads.untyped != 0
            || parts & ERRNO != 0
    }

    /// For a program that uses each object as its own type.
    pub fn by_type(self) -> Places {
        Places { untyped: 0, ..self }
    }

    /// What reading back these writes would read. Which of two calls sets `errno` last does not count.
    fn read_back(self) -> Places {
        Places { parts: self.parts & !ERRNO | (self.parts & BY_NAME) << TYPES, ..self }
    }
}

impl BitOrAssign for Places {
    fn bitor_assign(&mut self, other: Places) {
        self.locals |= other.locals;
        self.classes |= other.classes;
        self.parts |= other.parts;
        self.untyped |= other.untyped;
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Effects {
    pub reads: Places,
    pub writes: Places,
    /// No C can tell, but the Go may clear the pointers that keep a freed block alive.
    frees: bool,
}

impl Effects {
    /// Whether a load from `places` may give another value afterwards. One that is not volatile may move
    /// where this is false.
    pub fn may_change(self, places: Places) -> bool {
        self.writes.meet(places) || (self.frees || self.writes.parts & WORLD != 0) && places.has_memory()
    }

    pub fn by_type(self) -> Effects {
        Effects { reads: self.reads.by_type(), writes: self.writes.by_type(), ..self }
    }

    /// Whether one of the two may write what the other touches. Signal handlers and other threads aside.
    pub fn conflicts_with(self, other: Effects) -> bool {
        self.writes.meet(other.reads)
            || other.writes.meet(self.reads)
            || self.writes.meet(other.writes.read_back())
            || other.writes.meet(self.writes.read_back())
    }
}

impl BitOrAssign for Effects {
    fn bitor_assign(&mut self, other: Effects) {
        self.reads |= other.reads;
        self.writes |= other.writes;
        self.frees |= other.frees;
    }
}

/// The effects of a program, with each function's solved over the call graph.
pub struct ProgramEffects<'a> {
    program: &'a Program,
    aliases: &'a dyn Aliases,
    functions: IndexVec<SymbolId, Effects>,
    uses_errno: bool,
}

impl<'a> ProgramEffects<'a> {
    pub fn new(program: &'a Program, calls: &CallGraph, aliases: &'a dyn Aliases) -> ProgramEffects<'a> {
        let functions = index_vec![Effects::default(); program.symbols.len()];
        let mut all =
            ProgramEffects { program, aliases, functions, uses_errno: program.uses_role(Role::Errno) };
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
                    writes |= Places::WORLD;
                }
                Effects { writes, ..none }
            }
            ExprKind::Call(_, ref args) => match self.program.callee(body, expr) {
                Some(id) if let Some(mapping) = self.program.mapping(id) => {
                    self.of_library_call(function, body, (id, mapping), args)
                }
                Some(id) => self.functions[id],
                None => self.of_unknown_call(),
            },
            ExprKind::Intrinsic(Intrinsic::MakeComplex, _) => none,
            ExprKind::Intrinsic(..) => {
                Effects { writes: Places::in_memory(u64::MAX, WORLD | ANY_TARGET), ..none }
            }
            _ if self.program.types.is_array(body.exprs[expr].ty) => none,
            _ => Effects { reads: self.of_access(function, body, expr).unwrap_or_default().reads, ..none },
        }
    }

    fn of_unknown_call(&self) -> Effects {
        let all = Places::in_memory(u64::MAX, if self.uses_errno { u64::MAX } else { !ERRNO });
        Effects { reads: all, writes: all, frees: true }
    }

    /// What a read of the lvalue `place` would read, and what a write would write.
    pub fn of_access(&self, function: SymbolId, body: &Body, place: ExprId) -> Option<Effects> {
        let (program, types, ty) = (self.program, &self.program.types, body.exprs[place].ty);
        let name = match *body.kind(place) {
            ExprKind::ComplexPart(_, whole) => return self.of_access(function, body, whole),
            ExprKind::Local(_) | ExprKind::Deref(_) | ExprKind::Index(..) | ExprKind::CompoundLiteral(..) => {
                None
            }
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
                        return Some(Effects { reads: local, writes: local, frees: false });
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
            // A pointer may reach a part of a complex number by itself.
            _ if !types.is_scalar(ty) || matches!(types.kind(ty), TypeKind::Complex(_)) => {
                (ANY_PART, ANY_PART)
            }
            Some(name) => (name | by_pointer, name | by_name),
            None => (by_name | by_pointer, by_pointer),
        };
        let places = |parts| {
            let mut places = self.library_state(body, root);
            let untyped = if class.is_typed { 0 } else { class_bit(class) };
            places |= Places { untyped, ..Places::in_memory(class_bit(class), parts) };
            places
        };
        Some(Effects { reads: places(read), writes: places(written), frees: false })
    }

    /// How library calls reach the object `root`, if it is `errno` or one of their variables.
    fn library_state(&self, body: &Body, root: ExprId) -> Places {
        match *body.kind(root) {
            ExprKind::Symbol(id)
                if self.program.mapping(id).is_some_and(|own| own.role != Some(Role::Pure)) =>
            {
                Places::WORLD
            }
            ExprKind::Deref(pointer) if self.program.role_of_call(body, pointer) == Some(Role::Errno) => {
                Places::ERRNO
            }
            _ => Places::default(),
        }
    }

    fn of_library_call(
        &self,
        function: SymbolId,
        body: &Body,
        (id, mapping): (SymbolId, &Mapping),
        args: &[ExprId],
    ) -> Effects {
        let types = &self.program.types;
        let signature = types.signature(self.program.symbols[id].ty);
        let params = signature.map_or(&[][..], |signature| &signature.params);
        let format = params.len().checked_sub(1).and_then(|last| args.get(last)).filter(|_| mapping.prints);
        let letters = format.and_then(|&format| formats::conversions(types, body, format));
        let mut effects = Effects::default();
        for (position, &arg) in args.iter().enumerate() {
            let Some(given) = types.pointee(body.exprs[arg].ty) else { continue };
            if types.signature(given).is_some() {
                effects |= self.of_callback(body, uncast(types, body, arg));
                continue;
            }
            let target = params.get(position).and_then(|&param| types.pointee(param));
            let is_output = match (target, &letters) {
                (Some(target), _) => is_writable(types, target),
                (None, Some(letters)) => letters.get(position.wrapping_sub(params.len())) == Some(&b'n'),
                // Of an unknown format's arguments, only `%n` has a use for a pointer to a number.
                (None, None) => !mapping.prints || types.is_integer(given) && types.size_of(given) > Some(1),
            };
            let class = self.aliases.class_of_target(function, uncast(types, body, arg));
            let places = Places::in_memory(class_bit(class), ANY_TARGET);
            effects.reads |= places;
            effects.writes |= if is_output { places } else { Places::default() };
            if mapping.params.get(position).is_some_and(|passing| passing.into.is_some()) {
                // The `end` of `strtol(text, &end, 10)` is assigned, and keeps its home.
                if let ExprKind::AddressOf(place) = *body.kind(arg) {
                    effects.writes |= self.of_access(function, body, place).unwrap_or_default().writes;
                }
            } else if !mapping.prints && target.is_some_and(|target| leads_to_writable(types, target)) {
                // Such as the buffers of `readv`.
                effects.writes |= Places::in_memory(UNSEEN, ANY_TARGET);
            }
        }
        use Role::*;
        match mapping.role {
            Some(Allocate | AllocateZeroed | StackAllocate | DuplicateText)
            | Some(Length | CompareBytes | CompareText | Pure) => effects.writes = Places::default(),
            Some(Reallocate | Release) => (effects.writes, effects.frees) = (Places::default(), true),
            Some(Copy | Fill | CopyText | AppendText) => {}
            Some(PrintText | Sort | Search | Split | Spawn | SetJump | Errno) | None => {
                effects.writes |= Places::WORLD
            }
        }
        // Such as the struct that `gmtime` fills anew.
        let result = signature.and_then(|signature| types.pointee(signature.result));
        if mapping.role.is_none()
            && mapping.result.into.is_none()
            && result.is_some_and(|ty| types.record_id(ty).is_some() && is_writable(types, ty))
        {
            effects.writes |= Places::in_memory(UNSEEN, ANY_TARGET);
        }
        if self.uses_errno && mapping.role.is_none_or(Role::may_set_errno) {
            effects.writes |= Places::ERRNO;
        }
        effects
    }

    /// A library function may call the function that it is given.
    fn of_callback(&self, body: &Body, pointer: ExprId) -> Effects {
        match *body.kind(pointer) {
            ExprKind::Null => Effects::default(),
            ExprKind::AddressOf(place)
                if let ExprKind::Symbol(id) = *body.kind(place)
                    && self.program.is_defined(id) =>
            {
                self.functions[id]
            }
            _ => self.of_unknown_call(),
        }
    }
}

/// Whether the library may store to a `target` that the C can read. A handle such as `FILE` is its own affair.
fn is_writable(types: &Types, target: TypeId) -> bool {
    !types.qualifiers(target).contains(Qualifiers::CONST)
        && types.record_id(target).is_none_or(|id| types.records[id].complete)
}

/// Whether an object of the type holds a pointer to such a target.
fn leads_to_writable(types: &Types, ty: TypeId) -> bool {
    let ty = types.innermost(ty);
    match types.record_id(ty) {
        Some(id) => types.records[id].fields.iter().any(|field| leads_to_writable(types, field.ty)),
        None => types.pointee(ty).is_some_and(|target| is_writable(types, target)),
    }
}

fn class_bit(class: AliasClass) -> u64 {
    class.number.map_or(UNSEEN, |number| 2 << bucket(number, 62))
}

fn bucket(key: impl Hash, count: u64) -> u64 {
    (FxBuildHasher.hash_one(key) >> 8) % count
}
