//! Pairs a pointer with the sibling that counts its elements. A proof or the config lets the slice
//! stand for both. A name only adds a check.

use super::classify::Classifier;
use super::conventions::{self, Counting};
use super::plan::*;
use super::shapes::Sibling;
use crate::analysis::lengths::{Extent, Polynomial, Unknown};
use crate::analysis::summaries::Uses;
use crate::ctypes::{TypeId, TypeKind};
use crate::ir::SymbolId;
use crate::name::Name;
use crate::source::Diagnostic;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Siblings {
    Params(SymbolId),
    CallbackParams,
    Members,
}

impl Classifier<'_, '_> {
    pub fn extent(&self, function: SymbolId, position: usize) -> Extent {
        self.facts.lengths.of(function).params.get(position).cloned().unwrap_or_default()
    }

    fn is_count(&self, ty: TypeId, may_be_cell: bool) -> bool {
        let types = &self.program.types;
        let ty = types.pointee(ty).filter(|&target| may_be_cell && !self.is_const(target)).unwrap_or(ty);
        matches!(types.kind(ty), TypeKind::Int(kind) if (16..=64).contains(&kind.bits()))
    }

    /// `None` where the config says nothing.
    fn wished_length(
        &mut self,
        sibling: &Sibling,
        siblings: &[Sibling],
        is_result: bool,
    ) -> Option<Option<Length>> {
        let wish = sibling.wish?;
        let name = wish.length.as_deref()?;
        let position = siblings.iter().position(|other| other.name == name).or(name.parse().ok());
        let length = match (
            position.filter(|&at| siblings.get(at).is_some_and(|s| self.is_count(s.c_side.c, true))),
            is_result,
        ) {
            _ if name == "none" => return Some(None),
            (Some(position), _) => Some(Length::Folded(position)),
            (None, true) => self.functions.get(name).map(|&id| Length::Computed(id)),
            (None, false) => None,
        };
        if length.is_none() {
            let error = Diagnostic::error(
                wish.loc,
                format!("`{name}` is no integer that could be the length of `{}`", wish.name),
            );
            self.errors.push(error.help("name a parameter or member, or for a result, an exported function"));
        }
        Some(length)
    }

    pub fn could_be_range(&self, pointer: TypeId) -> bool {
        let types = &self.program.types;
        types.pointee(pointer).is_some_and(|target| {
            types.signature(target).is_none() && types.record_id(target).is_none_or(|id| self.is_open(id))
        }) && self.typedef_of(pointer).is_none_or(|id| !self.handles.contains_key(&id))
    }

    pub fn find_lengths<'w>(&mut self, kind: Siblings, siblings: &[Sibling<'w>]) -> Vec<Option<Length>> {
        let declared = match kind {
            Siblings::Params(function) => self.surface.param_names.get(&self.program.symbols[function].name),
            _ => None,
        };
        let rename = |(sibling, name): (&Sibling<'w>, &Option<Name>)| Sibling {
            name: name.map_or(String::new(), |name| name.to_string()),
            ..*sibling
        };
        let declared = declared.filter(|names| names.len() >= siblings.len());
        let declared: Option<Vec<Sibling>> =
            declared.map(|names| siblings.iter().zip(names).map(rename).collect());
        let length = |at: usize| {
            self.wished_length(&siblings[at], siblings, false).unwrap_or_else(|| {
                self.length(kind, siblings, at).or_else(|| self.length(kind, declared.as_ref()?, at))
            })
        };
        (0..siblings.len()).map(length).collect()
    }

    fn is_text(&self, pointer: TypeId) -> bool {
        let types = &self.program.types;
        types
            .pointee(pointer)
            .is_some_and(|target| types.kind(target) == types.kind(TypeId::CHAR) && self.is_const(target))
    }

    /// Whether `place` is one more place in the range that starts at `start`.
    pub fn is_position_in(&self, place: &Sibling, start: &Sibling) -> bool {
        self.program.bare(place.c_side.c) == self.program.bare(start.c_side.c)
            && place.wish.is_none()
            && conventions::is_position(&place.name)
            && self.probe.usage(place.c_side).ordered
            && self.probe.region(place.c_side) == self.probe.region(start.c_side)
    }

    /// Two separate slices would make no range.
    fn is_end_of(&self, end: &Sibling, start: &Sibling) -> bool {
        let (program, usage) = (self.program, self.probe.usage(end.c_side));
        let is_flat =
            program.types.pointee(end.c_side.c).is_some_and(|target| !program.types.is_pointer(target));
        program.bare(end.c_side.c) == program.bare(start.c_side.c)
            && is_flat
            && end.wish.is_none()
            && conventions::is_end(&end.name)
            && !conventions::is_end(&start.name)
            && usage.ordered
            && self.probe.region(end.c_side) == self.probe.region(start.c_side)
    }

    fn length(&self, kind: Siblings, siblings: &[Sibling], at: usize) -> Option<Length> {
        let pointer = &siblings[at];
        if !self.could_be_range(pointer.c_side.c) {
            return None;
        }
        let named = self.named_count(kind, siblings, at);
        let named = named.filter(|&count| {
            kind == Siblings::CallbackParams || self.could_count(kind, &siblings[count], pointer, at)
        });
        let Siblings::Params(function) = kind else {
            // The two ends of a range of input, in which nothing has put a NUL.
            let is_end = |next: &Sibling| {
                self.program.bare(next.c_side.c) == self.program.bare(pointer.c_side.c)
                    && self.probe.region(next.c_side) == self.probe.region(pointer.c_side)
                    && self.probe.may_be_offset(next.c_side)
                    && !self.routes.is_written_before(next.c_side)
            };
            let starts_range =
                |at: usize| kind == Siblings::CallbackParams && siblings.get(at + 1).is_some_and(is_end);
            let is_range = starts_range(at)
                || at > 0 && starts_range(at - 1) && siblings[at - 1].c_side.c == pointer.c_side.c;
            return named.or(is_range.then_some(at)).map(Length::Named);
        };
        if siblings.get(at + 1).is_some_and(|next| self.is_end_of(next, pointer)) {
            return Some(Length::Ended);
        }
        let extent = self.extent(function, at);
        // A string brings its own NUL, so the number only limits the reading.
        if extent.stops_at_nul && extent.limit.is_some() && self.is_text(pointer.c_side.c) {
            return None;
        }
        if let Some(count) = self.proved_count(function, siblings, at) {
            let is_natural =
                self.facts.lengths.of(function).assumed.iter().all(|&assumed| assumed as usize == count);
            // One of several lists that is only read may be shorter than the others.
            let is_shared = (0..siblings.len())
                .any(|other| other != at && self.proved_count(function, siblings, other) == Some(count));
            let may_be_shorter = extent.stops_at_nul
                || is_shared && extent.needs.is_empty() && self.is_const(self.probe.target(pointer.c_side).c);
            let folds = is_natural
                && extent.is_range
                && !extent.is_optional
                && !(may_be_shorter && self.is_const(self.probe.target(pointer.c_side).c))
                && siblings[count].wish.is_none_or(|wish| wish.kind.is_none());
            // An index or a bound that the function checks is no length, whatever the needs say.
            if !extent.is_range && named != Some(count) {
                return None;
            }
            return Some(if folds { Length::Folded(count) } else { Length::Named(count) });
        }
        let is_certain = |limit: &Polynomial| {
            extent.needs.iter().any(|need| need.bytes == *limit && need.conditions.is_empty())
        };
        let is_contradicted = |count: usize| {
            self.is_count(siblings[count].c_side.c, false)
                && extent.limit.as_ref().is_some_and(|limit| match limit.as_constant() {
                    Some(bytes) => bytes == 0 || is_certain(limit),
                    None => !limit.mentions(count as Unknown),
                })
        };
        named.filter(|&count| !is_contradicted(count)).map(Length::Named)
    }

    /// Beside a name or a key, `size` and `count` are more often about something else.
    fn could_count(&self, kind: Siblings, count: &Sibling, pointer: &Sibling, at: usize) -> bool {
        let counting = conventions::counting(&count.name, &pointer.name);
        let target = self.probe.target(pointer.c_side).c;
        let is_char = self.program.types.kind(target) == self.program.types.kind(TypeId::CHAR);
        let only_goes_back = |function| {
            self.facts.summaries.uses(function, at) & (Uses::RETREATED | Uses::ADVANCED) == Uses::RETREATED
        };
        match kind {
            Siblings::Params(function) if only_goes_back(function) => false,
            _ if counting == Some(Counting::This) || conventions::is_text_length(&count.name) => true,
            _ if self.program.bare(target) != TypeId::UCHAR || conventions::is_buffer(&pointer.name) => true,
            _ if conventions::is_number_of_things(&count.name)
                && (is_char || counting == Some(Counting::Other)) =>
            {
                is_char
                    && !self.is_const(target)
                    && counting == Some(Counting::Any)
                    && kind != Siblings::Members
            }
            Siblings::Params(function) => {
                !(self.is_text(pointer.c_side.c) && self.extent(function, at).stops_at_nul)
            }
            _ => !is_char,
        }
    }

    /// The parameter that is the most elements that the function uses.
    pub fn proved_count(&self, function: SymbolId, siblings: &[Sibling], at: usize) -> Option<usize> {
        let types = &self.program.types;
        let target = types.pointee(siblings[at].c_side.c)?;
        let size = if types.is_void(target) { 1 } else { types.size_of(target)? };
        let elements = self.extent(function, at).limit?.divided(size.into())?;
        let is_limit = |&count: &usize| {
            self.is_count(siblings[count].c_side.c, false)
                && elements == Polynomial::unknown(count as Unknown)
        };
        (0..siblings.len()).find(is_limit)
    }

    /// The sibling that C's customs would make the length.
    fn named_count(&self, kind: Siblings, siblings: &[Sibling], at: usize) -> Option<usize> {
        let types = &self.program.types;
        let is_count = |count: usize| {
            siblings.get(count).is_some_and(|s| self.is_count(s.c_side.c, kind != Siblings::Members))
        };
        if kind == Siblings::CallbackParams {
            let is_size = |&count: &usize| {
                is_count(count) && self.program.bare(siblings[count].c_side.c) == TypeId::ULONG
            };
            return Some(at + 1).filter(|&next| is_count(next)).or_else(|| (0..siblings.len()).find(is_size));
        }
        // A pointer to a struct is to one object, unless the function steps or copies it.
        let may_be_list = |pointer: &Sibling, position: usize| {
            let target = self.probe.target(pointer.c_side).c;
            let Siblings::Params(function) = kind else { return true };
            let uses = self.facts.summaries.uses(function, position);
            types.record_id(target).is_none()
                || uses.contains(Uses::ITERATED)
                || uses.contains(Uses::MOVED) && !types.holds_pointers(target) && self.is_const(target)
                || uses.contains(Uses::KEPT)
                    && self.probe.usage(pointer.c_side).indexed
                    && !self.probe.usage(pointer.c_side).mixed
        };
        let is_record =
            kind == Siblings::Members && types.record_id(self.probe.target(siblings[at].c_side).c).is_some();
        let counting = |count: usize, pointer: usize| {
            let is_pair = is_count(count)
                && siblings
                    .get(pointer)
                    .is_some_and(|s| types.is_pointer(s.c_side.c) && may_be_list(s, pointer));
            is_pair.then(|| conventions::counting(&siblings[count].name, &siblings[pointer].name)).flatten()
        };
        let by_distance = |wanted: Counting| {
            (0..siblings.len())
                .filter(|&count| counting(count, at) == Some(wanted))
                .min_by_key(|&count| (count.abs_diff(at), count < at))
        };
        let is_free = |count: usize| {
            counting(count, at).is_some()
                && !is_record
                && (0..siblings.len()).all(|other| counting(count, other) != Some(Counting::This))
        };
        let is_buffer = |other: usize| {
            siblings.get(other).is_some_and(|s| self.could_be_range(s.c_side.c) && !is_count(other))
        };
        let [before, second_before] = [1, 2].map(|distance| at.wrapping_sub(distance));
        by_distance(Counting::This).or_else(|| match () {
            // As in `(source, dest, compressedSize, maxSize)`.
            _ if is_buffer(at + 1) && is_free(at + 2) && counting(at + 3, at).is_some() => Some(at + 2),
            _ if is_buffer(before) && counting(at + 1, at).is_some() && is_free(at + 2) => Some(at + 2),
            _ if is_free(at + 1)
                && (kind != Siblings::Members || counting(at + 1, at) == Some(Counting::Any)) =>
            {
                Some(at + 1)
            }
            _ if is_free(before)
                && counting(before, at) == Some(Counting::Any)
                && !is_buffer(second_before) =>
            {
                Some(before)
            }
            _ if kind == Siblings::Members
                && (0..siblings.len()).filter(|&other| is_buffer(other)).count() == 1 =>
            {
                by_distance(Counting::Any).filter(|&count| is_free(count))
            }
            _ => None,
        })
    }

    /// The slice that a result is sure to point into, unless it is null.
    fn only_source(&self, function: SymbolId, params: &[Param]) -> Option<usize> {
        let summaries = self.facts.summaries;
        let mut sources =
            (0..params.len()).filter(|&at| summaries.uses(function, at).intersects(Uses::RESULT));
        let source = sources.find(|&at| self.program.types.is_pointer(params[at].marshalling.c_side.c))?;
        let result = self.program.types.signature(self.program.symbols[function].ty)?.result;
        let is_only = summaries.result(function).is_empty()
            && !sources.any(|at| self.program.types.is_pointer(params[at].marshalling.c_side.c));
        let marshalling = &params[source].marshalling;
        let has_type = self.program.bare(result) == self.program.bare(marshalling.c_side.c);
        (is_only && has_type && matches!(marshalling.shape, Shape::Slice(None))).then_some(source)
    }

    /// Without the config, this only keeps a result from being read up to a NUL.
    pub fn result_length(
        &mut self,
        result: &Sibling,
        siblings: &[Sibling],
        params: &[Param],
        function: Option<SymbolId>,
    ) -> Option<Length> {
        if let Some(wished) = self.wished_length(result, siblings, true) {
            return wished;
        }
        if let Some(source) = function.and_then(|function| self.only_source(function, params)) {
            return Some(Length::Within(source));
        }
        let is_callback = function.is_none();
        let may_be_length = |&at: &usize| {
            matches!(params[at].marshalling.shape, Shape::Cell { .. } | Shape::Reference | Shape::Slice(None))
                && self.is_count(siblings[at].c_side.c, true)
                && (is_callback
                    || conventions::may_count_result(&siblings[at].name)
                    || self.program.bare(params[at].marshalling.target) == TypeId::ULONG)
        };
        let is_flat = self.program.types.record_id(self.probe.target(result.c_side).c).is_none();
        (0..params.len())
            .find(may_be_length)
            .filter(|_| is_flat && self.could_be_range(result.c_side.c))
            .map(Length::Named)
    }
}
