//! The pointers among variadic arguments that go to the library with a format.
//!
//! Most variadic functions only hand their `va_list` on, as a logging function does, so what is passed to them
//! is borrowed and keeps its representation. `variadic_flows` has those that the program reads itself.

use super::Ty;
use super::collect::Collector;
use super::facts::Facts;
use crate::analysis::address_numbers::Uses;
use crate::analysis::formats;
use crate::analysis::variadics::has_address_format;
use crate::ctypes::TypeId;
use crate::ir::{ExprId, ExprKind, uncast};

/// What the library may do with a pointer that goes with a format.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Formatted {
    Read,
    Written,
    AddressPrinted,
    /// Any of these, for all that is known.
    Unknown,
}

impl Formatted {
    pub fn by(conversion: Option<u8>) -> Formatted {
        match conversion {
            Some(b'p' | b'x' | b'X' | b'd' | b'i' | b'u' | b'o') => Formatted::AddressPrinted,
            Some(b'n') => Formatted::Written,
            _ => Formatted::Read,
        }
    }
}

impl Collector<'_, '_> {
    /// For the argument at `position` of `args`, whose format is one of the texts among `sources`.
    pub fn unknown_format(
        &self,
        sources: &[ExprId],
        args: &[ExprId],
        position: usize,
        may_scan: bool,
    ) -> Formatted {
        let (types, body) = (self.types, self.body);
        let is_text =
            |&source: &ExprId| types.pointee(body.exprs[source].ty).is_some_and(|ty| types.is_integer(ty));
        let texts = || sources.iter().copied().filter(is_text);
        // A literal with a conversion for each argument is the format.
        let fitting = texts()
            .filter_map(|text| formats::conversions(types, body, text))
            .filter(|letters| letters.len() == args.len());
        let letters = Vec::from_iter(fitting.map(|letters| letters[position]));
        if !may_scan && !letters.is_empty() && letters.iter().all(|&letter| letter == b'p') {
            return Formatted::AddressPrinted;
        }
        let may_be_address = match letters[..] {
            [] => texts().any(|text| self.may_hold_address_format(text)),
            ref letters => letters.iter().any(|&letter| {
                letter == b'p' || !may_scan && Formatted::by(Some(letter)) == Formatted::AddressPrinted
            }),
        };
        match types.pointee(body.exprs[args[position]].ty).map(|target| self.program.bare(target)) {
            _ if may_be_address => Formatted::Unknown,
            Some(TypeId::UCHAR) if !may_scan => Formatted::Read,
            // Wide text, or the count of `%n`.
            Some(target)
                if may_scan && target != TypeId::VOID
                    || target == TypeId::INT && texts().all(|text| self.is_literal(text)) =>
            {
                Formatted::Written
            }
            Some(_) => Formatted::Unknown,
            None => Formatted::Written,
        }
    }

    /// Also a choice between literals, or the library's translation of one.
    fn is_literal(&self, text: ExprId) -> bool {
        match *self.body.kind(uncast(self.types, self.body, text)) {
            ExprKind::Decay(array) => matches!(self.body.kind(array), ExprKind::String(_)),
            ExprKind::Conditional(_, then, otherwise) => self.is_literal(then) && self.is_literal(otherwise),
            ExprKind::Call(callee, ref args) => {
                let is_text = |&&arg: &&ExprId| self.types.is_pointer(self.body.exprs[arg].ty);
                matches!(*self.body.kind(callee), ExprKind::Symbol(id) if self.program.mapping(id).is_some_and(|mapping| mapping.result.into.is_some()))
                    && args.iter().filter(is_text).all(|&arg| self.is_literal(arg))
            }
            _ => false,
        }
    }

    fn may_hold_address_format(&self, text: ExprId) -> bool {
        self.body.contains(text, has_address_format)
            || self.survey.variadics.has_address_format && !self.is_literal(text)
    }

    /// A format that is not known may as well scan into such a target.
    fn points_to_scalar(&self, arg: ExprId) -> bool {
        let target = self.types.pointee(self.body.exprs[uncast(self.types, self.body, arg)].ty);
        target.is_some_and(|target| self.types.record_id(target).is_none())
    }

    pub fn lend_variadic(&mut self, arg: ExprId, usage: Formatted) {
        self.value(uncast(self.types, self.body, arg));
        self.note_formatted(arg, usage);
    }

    /// For an argument that has been visited.
    pub fn note_formatted(&mut self, arg: ExprId, usage: Formatted) {
        let inner = uncast(self.types, self.body, arg);
        let is_literal = matches!(*self.body.kind(inner), ExprKind::Decay(array)
            if matches!(self.body.kind(array), ExprKind::String(_)));
        let ty = Ty { c: self.body.exprs[inner].ty, slot: self.slots.exprs[inner] };
        if !self.types.is_pointer(ty.c) {
            return self.note_passed_instance(ty);
        }
        self.note_lent(inner, ty);
        if usage != Formatted::AddressPrinted && (usage != Formatted::Unknown || self.points_to_scalar(arg)) {
            self.note_bytes_seen(ty);
        }
        self.graph.mark(ty.slot, Facts::NULL_SENSITIVE | Facts::READ_AS_TEXT);
        if usage == Formatted::Written && self.types.size_of(self.graph.target(ty).c) == Some(1) {
            self.need_unsized_write(arg, ty.slot);
        }
        if matches!(usage, Formatted::Written | Formatted::Unknown) {
            self.graph.lend_to_go(ty.slot, ty);
            self.graph.observed.scans_pointers |= self.types.is_pointer(self.graph.target(ty).c);
        }
        if matches!(usage, Formatted::AddressPrinted | Formatted::Unknown) && !is_literal && ty.slot.is_node()
        {
            self.graph.observe(ty.slot, Uses::IDENTITY);
            self.graph.mark(ty.slot, Facts::KEEPS_BITS);
            self.graph.observed.printed.push((ty.slot, self.graph.loc));
            self.graph.observed.printed_arguments.insert((self.symbol, arg));
        }
    }
}
