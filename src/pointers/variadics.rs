//! What happens to the pointers among variadic arguments.
//!
//! Most variadic functions only hand their `va_list` to the library, as a logging function does, so
//! what is passed to them is borrowed and keeps its representation.

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::collect::Collector;
use super::facts::{Facts, Reason};
use crate::analysis::formats;
use crate::ctypes::{TypeId, TypeKind};
use crate::ir::{Body, ExprId, ExprKind, Intrinsic, Node, Program, SymbolId, uncast};

pub struct Variadics {
    /// The functions that read their own arguments. One that asks for an integer may be given a pointer.
    pub readers: FxHashSet<SymbolId>,
    /// The functions that hand them to something other than a `printf`.
    pub scanners: FxHashSet<SymbolId>,
    /// Some literal of the program has `%p`.
    has_address_format: bool,
}

/// What the library may do with a pointer that goes with a format.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Formatted {
    Read,
    Written,
    AddressPrinted,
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

fn has_address_format(kind: &ExprKind) -> bool {
    matches!(kind, ExprKind::String(units) if formats::may_print_address(units))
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
        let may_be_address = match fitting.map(|letters| letters[position]).collect::<Vec<_>>()[..] {
            [] => texts().any(|text| self.may_hold_address_format(text)),
            ref letters => letters.iter().any(|&letter| {
                letter == b'p' || !may_scan && Formatted::by(Some(letter)) == Formatted::AddressPrinted
            }),
        };
        match types.pointee(body.exprs[args[position]].ty).map(|target| self.program.bare(target)) {
            _ if may_be_address => Formatted::AddressPrinted,
            Some(TypeId::UCHAR) if !may_scan => Formatted::Read,
            // Wide text, or the count of `%n`.
            Some(target)
                if may_scan && target != TypeId::VOID
                    || target == TypeId::INT && texts().all(|text| self.is_literal(text)) =>
            {
                Formatted::Written
            }
            Some(_) => Formatted::AddressPrinted,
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
            || self.variadics.has_address_format && !self.is_literal(text)
    }

    /// A format that is not known may as well scan into such a target.
    fn points_to_scalar(&self, arg: ExprId) -> bool {
        let target = self.types.pointee(self.body.exprs[uncast(self.types, self.body, arg)].ty);
        target.is_some_and(|target| self.types.record_id(target).is_none())
    }

    pub fn lend_variadic(&mut self, arg: ExprId, usage: Formatted) {
        let is_literal = matches!(*self.body.kind(uncast(self.types, self.body, arg)), ExprKind::Decay(array)
            if matches!(self.body.kind(array), ExprKind::String(_)));
        let is_pointee_used = usage != Formatted::AddressPrinted || self.points_to_scalar(arg);
        let ty = if is_pointee_used { self.lend_bytes(arg) } else { self.lend(arg) };
        if !self.types.is_pointer(ty.c) {
            return;
        }
        self.graph.mark(ty.slot, Facts::NULL_SENSITIVE | Facts::READ_AS_TEXT);
        if usage == Formatted::Written && self.types.size_of(self.graph.target(ty).c) == Some(1) {
            self.need_unsized_write(arg, ty.slot);
        }
        if usage != Formatted::Read {
            self.graph.lend_to_go(ty.slot, ty);
        }
        // Go moves a stack's objects, and reuses the address of one that the program has not freed.
        if usage == Formatted::AddressPrinted && !is_literal {
            self.graph.demote(
                ty.slot,
                Facts::RAW | Facts::STORED | Facts::NUMBERED | Facts::KEEPS_BITS,
                Reason::Printed,
            );
        }
    }
}

pub fn find(program: &Program) -> Variadics {
    let types = &program.types;
    let takes_list = |id: SymbolId| {
        types.signature(program.symbols[id].ty).is_some_and(|signature| {
            signature.variadic || signature.params.iter().any(|&param| *types.kind(param) == TypeKind::VaList)
        })
    };
    let candidates: Vec<SymbolId> = program.symbols.indices().filter(|&id| takes_list(id)).collect();
    let summaries: Vec<(SymbolId, bool, Vec<SymbolId>)> = candidates
        .into_par_iter()
        .filter_map(|id| {
            let body = program.body(id)?;
            let (mut reads, mut passes_to) = (false, Vec::new());
            body.walk(&mut |node| {
                let Node::Expr(expr) = node else { return };
                let mut has_list = false;
                body.kind(expr).for_each_operand(|operand| {
                    has_list |= *types.kind(body.exprs[operand].ty) == TypeKind::VaList;
                });
                match *body.kind(expr) {
                    _ if !has_list => {}
                    ExprKind::Intrinsic(Intrinsic::VaArg, _) => reads |= !types.is_float(body.exprs[expr].ty),
                    ExprKind::Intrinsic(_, ref lists) => {
                        reads |= !matches!(body.kind(lists[0]), ExprKind::Local(_));
                    }
                    ExprKind::Convert(_) => {}
                    ExprKind::Call(callee, _) => match *body.kind(callee) {
                        ExprKind::Symbol(callee) => passes_to.push(callee),
                        _ => reads = true,
                    },
                    _ => reads = true,
                }
            });
            Some((id, reads, passes_to))
        })
        .collect();

    let callers_of = |mut found: FxHashSet<SymbolId>| loop {
        let before = found.len();
        for (id, _, passes_to) in &summaries {
            if passes_to.iter().any(|callee| found.contains(callee)) {
                found.insert(*id);
            }
        }
        if found.len() == before {
            return found;
        }
    };
    let callees = summaries.iter().flat_map(|(_, _, passes_to)| passes_to).copied();
    let has_format = |body: &Body| body.exprs.iter().any(|expr| has_address_format(&expr.kind));
    Variadics {
        readers: callers_of(summaries.iter().filter(|summary| summary.1).map(|summary| summary.0).collect()),
        scanners: callers_of(callees.filter(|&id| program.mapping(id).is_some_and(|m| !m.prints)).collect()),
        has_address_format: program.symbols.indices().any(|id| program.body(id).is_some_and(has_format)),
    }
}
