//! What calls do with pointers. For a library function, its override header says.

use super::collect::Collector;
use super::extents::UNBOUNDED;
use super::facts::{Facts, Reason};
use super::graph::Deferred;
use super::heap::HeapCall;
use super::hooks::Hooked;
use super::native::Native;
use super::variadics::Formatted;
use super::{Slot, Ty};
use crate::analysis::formats;
use crate::ctypes::{Qualifiers, TypeId, Types};
use crate::ir::{Body, ExprId, ExprKind, Intrinsic, Mapping, Passing, SymbolId, uncast};

/// The variable in `strtol(text, &end, 10)`, which can be set after the call in any shape.
pub fn end_pointer(
    types: &Types,
    body: &Body,
    mapping: &Mapping,
    args: &[ExprId],
    position: usize,
) -> Option<ExprId> {
    let source = usize::from(mapping.params.get(position)?.into?);
    let ExprKind::AddressOf(end) = *body.kind(uncast(types, body, args[position])) else {
        return None;
    };
    types
        .pointee(body.exprs[end].ty)
        .filter(|&unit| types.int_range(unit).is_some_and(|range| range.bits == 8))?;
    let is_variable = matches!(body.kind(end), ExprKind::Local(_) | ExprKind::Symbol(_));
    (is_variable
        && source < position
        && mapping.params[source].view
        && !matches!(body.kind(args[source]), ExprKind::Null))
    .then_some(end)
}

impl<'a> Collector<'_, 'a> {
    pub fn call(&mut self, expr: ExprId, callee: ExprId, args: &[ExprId], used: bool) -> Slot {
        let (function, named) = match *self.body.kind(callee) {
            ExprKind::Symbol(id) if self.program.is_function(id) => {
                if let Some(mapping) = self.program.mapping(id) {
                    let result = self.library_call(expr, id, mapping, args, used);
                    self.note_measured_arguments(args);
                    return result;
                }
                let function = self.use_function(id, callee, args, Some(expr));
                if let Some(allocator) =
                    self.heap.allocators.get(&id).filter(|_| self.has_arity(function, args)).cloned()
                {
                    let call = self.heap_call(expr, args);
                    let allocator = Some(allocator).filter(|allocator| call.suits(self.graph, allocator));
                    call.connect(self.graph, function, allocator.as_ref());
                    if let Some(allocator) = allocator {
                        call.apply(self.graph, &allocator);
                        self.heap.forward(&call, Some(id), allocator);
                    }
                    return call.result.slot;
                }
                (function, Some(id))
            }
            _ => {
                let pointer = self.pointer(callee);
                let function = self.graph.target(pointer);
                if !self.has_arity(function, args) {
                    self.graph.demote(pointer.slot, Facts::WORD, Reason::Unprototyped);
                    for &arg in args {
                        self.exposed(arg, Reason::Unprototyped);
                    }
                    return self.graph.signature(function)[0].slot;
                }
                match self.hook_call(expr, callee, pointer, args) {
                    Hooked::Done(result) => return result,
                    Hooked::To(id) => (self.use_function(id, expr, args, Some(expr)), Some(id)),
                    Hooked::No => (function, None),
                }
            }
        };
        let signature = self.graph.signature(function);
        for (position, &arg) in args.iter().enumerate() {
            match signature.get(position + 1) {
                Some(&param) => self.store(arg, param),
                None => self.variadic_argument(named, args, position, signature.len() - 1),
            }
        }
        // What a function does through the address of a scalar shows in its own facts.
        let is_place = |&arg: &ExprId| {
            let pointer = uncast(self.types, self.body, arg);
            matches!(*self.body.kind(pointer), ExprKind::AddressOf(place) if self.types.is_scalar(self.body.exprs[place].ty))
        };
        self.note_measured_arguments(&Vec::from_iter(args.iter().copied().filter(|arg| !is_place(arg))));
        self.note_passed_sizes(args);
        self.received(expr, signature[0])
    }

    /// `function` is `None` for a call through a pointer.
    fn variadic_argument(
        &mut self,
        function: Option<SymbolId>,
        args: &[ExprId],
        position: usize,
        fixed: usize,
    ) {
        let variadics = &self.survey.variadics;
        let (number, (fixed, rest)) = (variadics.group_of(function), args.split_at(fixed));
        let group = &variadics.groups[number];
        let (is_read, may_scan) = match function {
            Some(id) => (variadics.readers.contains(&id), variadics.scanners.contains(&id)),
            None => (group.is_open || group.reads_numbers || !group.pointers.is_empty(), group.scans),
        };
        let usage = self.unknown_format(fixed, rest, position - fixed.len(), may_scan);
        match is_read {
            true => self.pass_variadic(args[position], number, usage),
            false => self.lend_variadic(args[position], usage),
        }
    }

    /// The library uses the product of `sizes` from `arg`, whose node is `pointer`. What a caller passes
    /// as a size counts only for a member that is named here, since other callers pass other pointers.
    pub fn need_bytes(&mut self, arg: ExprId, pointer: Slot, sizes: &[ExprId]) {
        let named = uncast(self.types, self.body, arg);
        let is_named = matches!(self.body.kind(named), ExprKind::Decay(_) | ExprKind::AddressOf(_));
        let most = sizes.iter().try_fold(1u32, |product, &size| {
            product.checked_mul(self.proofs.natural_bound(self.symbol, size)?.try_into().ok()?)
        });
        self.graph.extents.need_sized(pointer, most.unwrap_or(UNBOUNDED));
        let value = |size: ExprId| match is_named {
            true => self.proofs.known_value(self.symbol, size).map(i128::from),
            false => self.constant(size),
        };
        if let Some(bytes) =
            sizes.iter().try_fold(1u32, |product, &size| product.checked_mul(value(size)?.try_into().ok()?))
        {
            self.graph.extents.need_unchecked(pointer, bytes);
        }
    }

    /// Text that is only read ends inside the first pointer that it meets, so the layout after that cannot show.
    fn need_viewed(&mut self, arg: ExprId, pointer: Slot, param: Ty, sizes: &[ExprId]) {
        let target = self.graph.target(param).c;
        if !self.types.is_void(target) && self.types[target].qualifiers.contains(Qualifiers::CONST) {
            return;
        }
        match sizes {
            [] => self.need_unsized_write(arg, pointer),
            _ => self.need_bytes(arg, pointer, sizes),
        }
    }

    /// The library may write any number of elements, unless it is given the address of one number.
    pub fn need_unsized_write(&mut self, arg: ExprId, pointer: Slot) {
        let is_one_number = matches!(*self.body.kind(arg), ExprKind::AddressOf(place)
            if matches!(self.body.kind(place), ExprKind::Member(..)) && self.types.is_arithmetic(self.body.exprs[place].ty));
        if !is_one_number {
            self.graph.extents.need_sized(pointer, UNBOUNDED);
        }
    }

    fn has_arity(&self, function: Ty, args: &[ExprId]) -> bool {
        self.types.signature(function.c).is_some_and(|s| s.variadic || s.params.len() == args.len())
    }

    pub fn heap_call(&mut self, expr: ExprId, args: &[ExprId]) -> HeapCall<'a> {
        let limit = |&arg: &ExprId| {
            self.proofs
                .max(self.symbol, arg)
                .filter(|_| self.proofs.min(self.symbol, arg) >= Some(0))?
                .try_into()
                .ok()
        };
        let limits = args.iter().map(limit).collect();
        let args = args.iter().map(|&arg| (arg, self.block_argument(arg))).collect();
        let (mut result, is_built_text) = (self.fresh_for(expr), self.builds_text(expr));
        if self.types.is_pointer(result.c) {
            // Any other fresh block has no type yet, whatever its allocator declares.
            result.slot = self
                .graph
                .fresh(if is_built_text { TypeId::CHAR_POINTER } else { TypeId::VOID_POINTER })
                .slot;
        }
        HeapCall { caller: self.symbol, body: self.body, expr, args, result, limits, is_built_text }
    }

    fn builds_text(&self, call: ExprId) -> bool {
        !self.program.has_fixed_signatures() && self.survey.built_texts.contains(&(self.symbol, call))
    }

    /// Before `void *`, blocks were passed as `char *`. Such a cast says nothing of the block's type.
    fn block_argument(&mut self, arg: ExprId) -> Ty {
        let (c, inner) = (self.body.exprs[arg].ty, uncast(self.types, self.body, arg));
        let is_text = |ty| {
            self.types.pointee(ty).is_some_and(|unit| self.types.kind(unit) == self.types.kind(TypeId::CHAR))
        };
        // A `void *` cannot be a string.
        if is_text(self.body.exprs[inner].ty) {
            let text = self.value(inner);
            self.slots.exprs[arg] = text.slot;
            return text.with(c);
        }
        if inner == arg || self.types.pointee(c).is_none_or(|unit| self.program.bare(unit) != TypeId::UCHAR) {
            return self.value(arg);
        }
        let source = self.value(inner);
        self.graph.loc = self.body.exprs[arg].loc;
        let untyped = self.graph.fresh(TypeId::VOID_POINTER);
        self.graph.mark(untyped.slot, Facts::TEMPORARY);
        self.graph.flow(source, untyped);
        self.slots.exprs[arg] = untyped.slot;
        untyped.with(c)
    }

    /// The slot of a call whose callee gives `result`.
    pub fn received(&mut self, expr: ExprId, result: Ty) -> Slot {
        if result.slot != Slot::FOREIGN
            && self.program.bare(result.c) == self.program.bare(self.body.exprs[expr].ty)
        {
            return result.slot;
        }
        let value = self.fresh_for(expr);
        self.graph.flow(result, value);
        value.slot
    }

    fn exposed(&mut self, arg: ExprId, reason: Reason) {
        let ty = self.value(arg);
        if self.types.is_pointer(ty.c) {
            self.graph.expose(ty.slot, reason);
        }
    }

    /// Visits an argument whose address is used as it is, whatever its shape.
    pub fn lend(&mut self, arg: ExprId) -> Ty {
        let arg = uncast(self.types, self.body, arg);
        let ty = self.value(arg);
        self.note_lent(arg, ty);
        ty
    }

    pub fn note_lent(&mut self, arg: ExprId, ty: Ty) {
        self.graph.loc = self.body.exprs[arg].loc;
        let is_one_object = matches!(*self.body.kind(arg), ExprKind::AddressOf(place)
            if !matches!(self.body.kind(place), ExprKind::Index(..)));
        let holds_scalars = self.types.record_id(self.graph.target(ty).c).is_none();
        if self.types.is_pointer(ty.c) && !is_one_object && holds_scalars {
            self.graph.mark(ty.slot, Facts::SPAN);
        }
        self.graph.extents.need_unchecked(if self.types.is_pointer(ty.c) { ty.slot } else { Slot::NONE }, 1);
    }

    /// The same, for Go code that reads or writes the bytes.
    pub fn lend_bytes(&mut self, arg: ExprId) -> Ty {
        let ty = self.lend(arg);
        self.note_bytes_seen(ty);
        ty
    }

    pub fn note_bytes_seen(&mut self, ty: Ty) {
        if self.types.is_pointer(ty.c) && ty.slot.is_node() {
            self.graph.deferred.push(Deferred::Bytewise { node: ty.slot, loc: self.graph.loc });
        }
    }

    fn library_call(
        &mut self,
        expr: ExprId,
        id: SymbolId,
        mapping: &Mapping,
        args: &[ExprId],
        used: bool,
    ) -> Slot {
        if let Some(native) = Native::of(self.program, id) {
            return self.native_call(expr, id, native, args);
        }
        let function = Ty::foreign(self.program.symbols[id].ty);
        let signature = self.graph.signature(function);
        if let Some(role) = mapping.role.filter(|_| args.len() + 1 == signature.len())
            && let Some(slot) = self.special_call(expr, function, role, args, used)
        {
            return slot;
        }
        let starts_thread = self.start_thread(expr, mapping, &signature[1..], args);
        let args = &args[..args.len() - if starts_thread { 2 } else { 0 }];
        let fixed = &args[..args.len().min(signature.len() - 1)];
        let format = fixed.last().filter(|_| mapping.prints);
        let conversions = format.and_then(|&format| formats::conversions(self.types, self.body, format));
        let sizes = || {
            fixed.iter().zip(&signature[1..]).filter(|(_, param)| self.program.bare(param.c) == TypeId::ULONG)
        };
        let sizes: Vec<ExprId> = sizes().map(|(&size, _)| size).collect();
        let mut passed = Vec::with_capacity(args.len());
        for (position, &arg) in args.iter().enumerate() {
            let passing = mapping.params.get(position).copied().unwrap_or_default();
            match signature.get(position + 1) {
                Some(_) if let Some(end) = end_pointer(self.types, self.body, mapping, args, position) => {
                    let end = self.written(end);
                    let source = self.known_non_null(passed[passing.into.map_or(0, usize::from)]);
                    self.graph.flow(source, end);
                    self.graph.mark(end.slot, Facts::OFFSET);
                    self.graph.extents.need(source.slot, UNBOUNDED, false);
                    passed.push(Ty::plain(TypeId::VOID));
                }
                Some(&param) => {
                    let ty = self.library_argument(
                        arg,
                        param,
                        passing,
                        mapping,
                        position == 0 && self.builds_text(expr),
                    );
                    let bounds = Vec::from_iter(passing.sizes().filter_map(|size| args.get(size).copied()));
                    if passing.view {
                        self.need_viewed(
                            arg,
                            ty.slot,
                            param,
                            if bounds.is_empty() { &sizes } else { &bounds },
                        );
                    } else if self.types.pointee(param.c).is_some_and(|unit| self.types.is_integer(unit)) {
                        self.need_viewed(arg, ty.slot, param, &[]);
                    }
                    // Many functions take null for "none".
                    if self.types.is_pointer(ty.c) && !passing.text && mapping.role.is_none() {
                        self.graph.mark(ty.slot, Facts::NULL_SENSITIVE);
                    }
                    passed.push(ty)
                }
                None if mapping.borrows => {
                    let usage = match &conversions {
                        Some(letters) => Formatted::by(letters.get(position - fixed.len()).copied()),
                        None if mapping.prints => self.unknown_format(
                            &fixed[fixed.len().saturating_sub(1)..],
                            &args[fixed.len()..],
                            position - fixed.len(),
                            false,
                        ),
                        None => Formatted::Written,
                    };
                    self.lend_variadic(arg, usage)
                }
                None => self.exposed(arg, Reason::Variadic),
            }
        }
        self.graph.loc = self.body.exprs[expr].loc;
        for (&out, passing) in passed.iter().zip(&mapping.params) {
            if let (Some(source), true) = (passing.into, out.slot != Slot::NONE) {
                let source = passed[usize::from(source)];
                self.graph.demote(source.slot, Facts::RAW, Reason::Library);
                self.graph.flow(source, self.graph.target(out));
            }
        }
        if !used {
            return Slot::NONE;
        }
        let position = mapping.result.into.map(usize::from);
        if let Some((position, &source)) = position.and_then(|p| Some((p, passed.get(p)?))) {
            let result = self.fresh_for(expr);
            self.graph.flow(source, result);
            self.graph.mark(result.slot, Facts::OFFSET | Facts::NULLABLE);
            self.graph.extents.shift(result.slot, UNBOUNDED, false);
            if self.types.size_of(self.graph.target(source).c) != Some(1) {
                self.graph.demote(source.slot, Facts::RAW, Reason::Library);
            }
            if !mapping.params[position].view {
                self.graph.demote(result.slot, Facts::RAW, Reason::Library);
            }
            return result.slot;
        }
        if mapping.result.text && self.types.is_pointer(self.body.exprs[expr].ty) {
            let text = self.fresh_for(expr).slot;
            self.graph.mark(text, Facts::BYTES | Facts::LENT | Facts::NULLABLE | Facts::TO_OTHER_OBJECT);
            self.graph.share_with_go(text, signature[0]);
            return text;
        }
        let result = self.received(expr, signature[0]);
        if mapping.result.word {
            self.graph.demote(result, Facts::WORD, Reason::Library);
        }
        result
    }

    fn library_argument(
        &mut self,
        arg: ExprId,
        param: Ty,
        passing: Passing,
        mapping: &Mapping,
        is_built: bool,
    ) -> Ty {
        let target = self.graph.target(param);
        let kept = !mapping.borrows
            || passing.kept
            || passing.word
            || self.graph.is_foreign_word(param)
            || self.types.signature(target.c).is_some();
        if kept || !self.types.is_pointer(param.c) || !self.types.is_pointer(self.body.exprs[arg].ty) {
            self.store(arg, param);
            if kept && self.types.is_pointer(self.body.exprs[arg].ty) {
                self.graph.loans.kept_by_runtime.push(self.slots.exprs[arg]);
            }
            return Ty { c: self.body.exprs[arg].ty, slot: self.slots.exprs[arg] };
        }
        let as_bytes = passing.view || passing.text || self.types.is_void(target.c);
        let ty = if as_bytes { self.lend(arg) } else { self.value(arg) };
        if !ty.slot.is_node() {
            return ty;
        }
        if as_bytes {
            self.graph.deferred.push(Deferred::Bytewise { node: ty.slot, loc: self.graph.loc });
        } else {
            self.graph.share_with_go(ty.slot, param);
            self.graph.extents.need_unchecked(ty.slot, 1);
        }
        if as_bytes && passing.sized == 0 && !self.types.is_void(target.c) {
            self.graph.mark(ty.slot, Facts::READ_AS_TEXT);
        }
        self.graph.lend_to_go(ty.slot, param);
        let reads_only = self.types[target.c].qualifiers.contains(Qualifiers::CONST);
        if !(passing.text || passing.view && reads_only || is_built) {
            self.graph.mark(ty.slot, Facts::BYTES);
        } else if passing.view && mapping.role.is_none() {
            self.graph.mark(ty.slot, Facts::NULL_SENSITIVE);
        }
        ty
    }

    pub fn intrinsic(&mut self, expr: ExprId, intrinsic: Intrinsic, args: &[ExprId]) -> Slot {
        use Intrinsic::*;
        let operands: Vec<Ty> = args.iter().map(|&arg| self.value(arg)).collect();
        self.graph.loc = self.body.exprs[expr].loc;
        for &operand in operands.iter().filter(|operand| self.types.is_pointer(operand.c)) {
            self.graph.mark(operand.slot, Facts::BYTES);
        }
        match intrinsic {
            VaArg => self.read_variadic(expr),
            AtomicLoad | AtomicStore | AtomicExchange | AtomicCompareExchange | AtomicFetch(_) => {
                let object = self.graph.target(operands[0]);
                self.graph.mark(operands[0].slot, Facts::WRITTEN);
                self.graph.demote_to_words(object, Reason::Atomic);
                if intrinsic == AtomicCompareExchange {
                    self.graph.demote_to_words(self.graph.target(operands[1]), Reason::Atomic);
                }
                if let [_, .., value] = operands[..] {
                    self.graph.flow(value, object);
                }
                self.received(expr, object.with(self.body.exprs[expr].ty))
            }
            VaStart | VaCopy | MakeComplex | Overflow(_) => Slot::NONE,
        }
    }
}
