//! Names for the lvalues that facts are about, such as `p`, `s->next` or `a[i + 1].name`.
//!
//! Each path knows which storage its value depends on, as bits of a small hashed set. A write ends
//! the facts whose bits it shares, so a collision costs a fact and nothing else.

use index_vec::IndexVec;
use rustc_hash::FxHashMap;

use crate::analysis::layouts::{Exposure, Exposures};
use crate::ctypes::Qualifiers;
use crate::ir::{BinaryOp, Body, ExprId, ExprKind, LocalId, Program, SymbolId};

index_vec::define_index_type! { pub struct PathId = u32; }

/// The low 96 bits stand for locals whose address is not taken, and the rest for memory.
pub type Storage = u128;

/// Each part of a long chain would look at all those before it.
const MAX_STEPS: u32 = 12;
const LOCAL_BITS: usize = 96;
const NAME_BITS: u64 = 29;
pub const MEMORY: Storage = Storage::MAX << LOCAL_BITS;
const POINTERS: Storage = 1 << 125;
const NUMBERS: Storage = 1 << 126;
/// Memory that is reached without a name, and so may have any.
const UNNAMED: Storage = 1 << 127;

/// An index: the value of a path, if any, plus a constant.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Term {
    pub variable: Option<PathId>,
    pub constant: i32,
}

impl Term {
    pub const ZERO: Term = Term { variable: None, constant: 0 };

    pub fn plus(self, amount: i128) -> Option<Term> {
        Some(Term { constant: (i128::from(self.constant).checked_add(amount)?).try_into().ok()?, ..self })
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Step {
    Local(LocalId),
    Symbol(SymbolId),
    Member(PathId, u32),
    Element(PathId, Term),
}

pub struct Paths<'a> {
    program: &'a Program,
    body: &'a Body,
    exposures: &'a Exposures,
    pub addressed: IndexVec<LocalId, bool>,
    ids: FxHashMap<Step, PathId>,
    /// What finding each path depends on, and what its value does.
    reads: IndexVec<PathId, (Storage, Storage)>,
}

impl<'a> Paths<'a> {
    pub fn new(program: &'a Program, body: &'a Body, exposures: &'a Exposures) -> Paths<'a> {
        let addressed = crate::analysis::addresses::addressed_locals(&program.types, body);
        Paths { program, body, exposures, addressed, ids: FxHashMap::default(), reads: IndexVec::new() }
    }

    pub fn reads(&self, path: PathId) -> Storage {
        self.reads[path].0 | self.reads[path].1
    }

    pub fn is_private_local(&self, path: PathId) -> bool {
        let (location, value) = self.reads[path];
        location == 0 && value & MEMORY == 0
    }

    pub fn term_reads(&self, term: Term) -> Storage {
        term.variable.map_or(0, |variable| self.reads(variable))
    }

    pub fn local(&mut self, local: LocalId) -> PathId {
        let is_pointer = self.program.types.is_pointer(self.body.locals[local].ty);
        let value = match self.addressed[local] {
            _ if self.program.types.is_array(self.body.locals[local].ty) => self.local_write(local) & !MEMORY,
            true => UNNAMED | if is_pointer { POINTERS } else { NUMBERS },
            false => self.local_write(local),
        };
        self.intern(Step::Local(local), 0, value)
    }

    fn intern(&mut self, step: Step, location: Storage, value: Storage) -> PathId {
        *self.ids.entry(step).or_insert_with(|| self.reads.push((location, value)))
    }

    /// `None` for an lvalue that is very long, or that may change by itself or through another name of its bytes.
    pub fn of(&mut self, expr: ExprId, term: &impl Fn(&mut Self, ExprId) -> Option<Term>) -> Option<PathId> {
        self.within(expr, MAX_STEPS, term)
    }

    fn within(
        &mut self,
        expr: ExprId,
        steps: u32,
        term: &impl Fn(&mut Self, ExprId) -> Option<Term>,
    ) -> Option<PathId> {
        let steps = steps.checked_sub(1)?;
        let (types, ty) = (&self.program.types, self.body.exprs[expr].ty);
        if types[ty].qualifiers.intersects(Qualifiers::VOLATILE | Qualifiers::ATOMIC) {
            return None;
        }
        let class = match ty {
            _ if types.is_pointer(ty) => POINTERS,
            _ if types.is_arithmetic(ty) => NUMBERS,
            _ => 0,
        };
        let in_memory = |name: Storage| if class == 0 { 0 } else { class | name };
        let (base, index) = match *self.body.kind(expr) {
            ExprKind::Local(local) => return Some(self.local(local)),
            ExprKind::Symbol(id) => return Some(self.intern(Step::Symbol(id), 0, in_memory(symbol_bit(id)))),
            ExprKind::Member(outer, index) => {
                let name = self.member_bit(outer, index)?;
                let outer = self.within(outer, steps, term)?;
                return Some(self.intern(Step::Member(outer, index), self.reads(outer), in_memory(name)));
            }
            ExprKind::Deref(base) => (base, Term::ZERO),
            ExprKind::Index(base, index) => (base, term(self, index)?),
            _ => return None,
        };
        let base = self.within(base, steps, term)?;
        let location = self.reads(base) | self.term_reads(index);
        Some(self.intern(Step::Element(base, index), location, in_memory(UNNAMED)))
    }

    /// A struct that is not sealed may be laid over anything, so the names of its members tell nothing.
    fn member_bit(&self, outer: ExprId, index: u32) -> Option<Storage> {
        let id = self.program.types.record_id(self.body.exprs[outer].ty)?;
        let record = &self.program.types.records[id];
        let field = &record.fields[index as usize];
        let name = if self.exposures[id].0 == Exposure::Sealed { name_bit(field.offset) } else { UNNAMED };
        (!record.is_union && field.bits.is_none()).then_some(name)
    }

    pub fn local_write(&self, local: LocalId) -> Storage {
        1 << (local.index() % LOCAL_BITS) | if self.addressed[local] { MEMORY } else { 0 }
    }

    /// The storage that a store to `target` may change.
    pub fn written_by(&self, target: ExprId) -> Storage {
        let (types, ty) = (&self.program.types, self.body.exprs[target].ty);
        if let Some(local) = self.body.root_local(types, target).filter(|&local| !self.addressed[local]) {
            return self.local_write(local);
        }
        match *self.body.kind(target) {
            _ if !types.is_scalar(ty) => MEMORY,
            // Such a store may tell another thread to go on, and to write anything.
            _ if types.qualifiers(ty).contains(Qualifiers::ATOMIC) => MEMORY,
            ExprKind::Symbol(id) => symbol_bit(id) | UNNAMED,
            ExprKind::Member(outer, index) => match self.member_bit(outer, index) {
                Some(UNNAMED) if !types.is_pointer(ty) && types.size_of(ty) < Some(8) => NUMBERS,
                Some(UNNAMED) | None => MEMORY,
                Some(bit) => bit | UNNAMED,
            },
            _ if types.is_pointer(ty) => MEMORY,
            // Pointers whose bytes are written as numbers are words, and words need no proofs.
            _ => NUMBERS,
        }
    }

    /// An index that is a path plus a constant. `constant` gives the value of what has only one.
    pub fn term(&mut self, expr: ExprId, constant: &impl Fn(ExprId) -> Option<i128>) -> Option<Term> {
        let (types, body) = (&self.program.types, self.body);
        let range = types.int_range(body.exprs[expr].ty)?;
        if let Some(value) = constant(expr) {
            return Term::ZERO.plus(value);
        }
        // Addresses wrap at 64 bits too, but a narrower unsigned sum wraps earlier.
        let is_exact = range.signed && !self.program.signed_wraps || range.bits == 64;
        match *body.kind(expr) {
            ExprKind::Convert(operand) => {
                let from = types.int_range(body.exprs[operand].ty)?;
                let keeps_value =
                    range.bits == 64 || from.bits < range.bits && (range.signed || !from.signed);
                keeps_value.then(|| self.term(operand, constant))?
            }
            ExprKind::Binary(BinaryOp::Add, left, right) if is_exact => {
                let amount = constant(right)?;
                crate::stack::deeper(|| self.term(left, constant))?.plus(amount)
            }
            ExprKind::Binary(BinaryOp::Sub, left, right) if is_exact => {
                let amount = constant(right)?;
                crate::stack::deeper(|| self.term(left, constant))?.plus(-amount)
            }
            _ => Some(Term { variable: Some(self.of(expr, &|_, _| None)?), constant: 0 }),
        }
    }
}

fn name_bit(key: u64) -> Storage {
    1 << (LOCAL_BITS as u64 + key % NAME_BITS)
}

fn symbol_bit(id: SymbolId) -> Storage {
    name_bit(id.index() as u64)
}
