//! What the parameters of a function, or the members of a struct, are to each other: a buffer and
//! its length, or a callback and its data.

use super::classify::Classifier;
use super::conventions;
use super::lengths::Owner;
use super::plan::*;
use super::settings::Wish;
use super::shapes::{Sibling, Spot};
use crate::ast::c::SymbolId;
use crate::ctypes::{TypeId, TypeKind};
use crate::pointers::Ty;
use crate::source::Diagnostic;

const RESULT: &str = "return";

impl Classifier<'_, '_> {
    /// Of an exported function, or without `symbol`, of a callback.
    pub fn signature(&mut self, function: Ty, symbol: Option<SymbolId>, wish: Option<&Wish>) -> Signature {
        let (types, parts) = (&self.program.types, self.probe.signature(function));
        let body = symbol.and_then(|id| self.program.body(id));
        let sibling = |(position, &far): (usize, &Ty)| {
            let local = body.and_then(|body| Some(body.locals[*body.params.get(position)?].name));
            let name = local.map_or(String::new(), |name| name.to_string());
            let wish = wish.and_then(|wish| wish.field(&name).or(wish.field(&position.to_string())));
            Sibling { name, far, wish }
        };
        let siblings: Vec<Sibling> = parts[1..].iter().enumerate().map(sibling).collect();
        self.check_fields(wish, &siblings);
        let owner = symbol.map_or(Owner::Callback(self.program.bare(function.c)), Owner::Function);
        let lengths = self.find_lengths(owner, &siblings);
        let way = if symbol.is_some() { Way::In } else { Way::Out };
        let hides_hooks = symbol.is_some() && wish.is_none_or(|wish| wish.export != Some(true));
        let mut params = Vec::new();
        for (position, sibling) in siblings.iter().enumerate() {
            let spot = symbol.map_or(Spot::CallbackParam, |function| Spot::Param(function, position));
            let passage =
                match self.data_of(position, &siblings, lengths[position]).filter(|_| symbol.is_some()) {
                    _ if hides_hooks && self.serves_hook(&siblings, position) => {
                        Passage::new(way, Shape::Absent, sibling.far, "serves an allocator")
                    }
                    Some(_) => Passage::new(way, Shape::Absent, sibling.far, "is the data of a closure"),
                    None if params
                        .last()
                        .is_some_and(|last: &Param| last.passage.length == Some(Length::Ended)) =>
                    {
                        Passage::new(way, Shape::End, sibling.far, "is the end of the one before it")
                    }
                    None => self.passage(sibling, way, spot, lengths[position]),
                };
            let name =
                sibling.wish.and_then(|wish| wish.rename.clone()).unwrap_or_else(|| sibling.name.clone());
            params.push(Param { name, passage });
        }
        for position in 0..params.len() {
            self.settle_callback(&mut params, position, &siblings, &lengths);
        }
        let mut result = (!types.is_void(parts[0].c)).then(|| {
            let name = symbol.map_or(String::new(), |id| self.program.symbols[id].name.to_string());
            let sibling = Sibling { name, far: parts[0], wish: wish.and_then(|wish| wish.field(RESULT)) };
            let length = self.result_length(&sibling, &siblings, &params).filter(|_| symbol.is_some());
            self.passage(&sibling, way.reversed(), Spot::Result, length)
        });
        // A length by address is only of use as a variable that the API owns.
        let is_number =
            |param: &Param| matches!(param.passage.content().unwrap_or(&param.passage).shape, Shape::Plain);
        let numbers: Vec<bool> = params.iter().map(is_number).collect();
        for passage in params.iter_mut().map(|param| &mut param.passage).chain(&mut result) {
            let passage = passage.content_mut();
            if passage.count().is_some_and(|count| !numbers[count]) {
                passage.length = None;
            }
        }
        Signature { params, result, is_variadic: types.signature(function.c).is_some_and(|s| s.variadic) }
    }

    pub fn check_fields(&mut self, wish: Option<&Wish>, siblings: &[Sibling]) {
        for field in wish.iter().flat_map(|wish| &wish.fields).filter(|field| field.name != RESULT) {
            if !siblings.iter().any(|sibling| sibling.wish.is_some_and(|wish| wish.name == field.name)) {
                let names: Vec<&str> =
                    siblings.iter().map(|sibling| &*sibling.name).filter(|n| !n.is_empty()).collect();
                let error =
                    Diagnostic::error(field.loc, format!("there is no parameter or member `{}`", field.name));
                self.errors
                    .push(error.help(format!("use a position from 0, or one of: {}", names.join(", "))));
            }
        }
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
            position.filter(|&at| siblings.get(at).is_some_and(|s| self.is_count(s.far.c, true))),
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

    fn could_be_range(&self, pointer: TypeId) -> bool {
        let types = &self.program.types;
        types.pointee(pointer).is_some_and(|target| {
            types.signature(target).is_none() && types.record_id(target).is_none_or(|id| self.is_open(id))
        }) && self.typedef_of(pointer).is_none_or(|id| !self.handles.contains_key(&id))
    }

    pub fn find_lengths(&mut self, owner: Owner, siblings: &[Sibling]) -> Vec<Option<Length>> {
        let mut lengths: Vec<Option<Length>> = (0..siblings.len())
            .map(|at| {
                self.wished_length(&siblings[at], siblings, false)
                    .unwrap_or_else(|| self.length(owner, siblings, at))
            })
            .collect();
        // Where two texts share a count, it only limits them.
        let is_text = |at: usize| siblings[at].wish.is_none() && self.is_text(siblings[at].far.c);
        for at in (0..siblings.len()).filter(|&at| is_text(at)) {
            if (0..siblings.len())
                .any(|other| other != at && is_text(other) && self.limits_both(owner, lengths[at], other))
            {
                lengths[at] = None;
            }
        }
        // A setter could not keep one count right for two members.
        for position in (0..siblings.len()).filter(|_| matches!(owner, Owner::Record(_))) {
            if let Some(Length::Folded(count)) = lengths[position]
                && lengths.contains(&Some(Length::Beside(count)))
            {
                lengths[position] = Some(Length::Beside(count));
            }
        }
        lengths
    }

    fn is_text(&self, pointer: TypeId) -> bool {
        let types = &self.program.types;
        types
            .pointee(pointer)
            .is_some_and(|target| types.kind(target) == types.kind(TypeId::CHAR) && self.is_const(target))
    }

    /// Two separate slices would make no range.
    fn is_end_of(&self, end: &Sibling, start: &Sibling) -> bool {
        let (program, usage) = (self.program, self.probe.usage(end.far));
        let is_flat =
            program.types.pointee(end.far.c).is_some_and(|target| !program.types.is_pointer(target));
        program.bare(end.far.c) == program.bare(start.far.c)
            && is_flat
            && end.wish.is_none()
            && conventions::is_end(&end.name)
            && !conventions::is_end(&start.name)
            && usage.ordered
    }

    fn limits_both(&self, owner: Owner, length: Option<Length>, other: usize) -> bool {
        matches!(length, Some(Length::Folded(count) | Length::Beside(count)) if self.lengths.counts(owner, other, count))
    }

    fn length(&self, owner: Owner, siblings: &[Sibling], at: usize) -> Option<Length> {
        let (types, pointer) = (&self.program.types, &siblings[at]);
        let target = types.pointee(pointer.far.c).filter(|_| self.could_be_range(pointer.far.c))?;
        let count_at = |count: usize| {
            siblings.get(count).filter(|s| self.is_count(s.far.c, matches!(owner, Owner::Function(_))))
        };
        let is_proved = |pointer: usize, count: usize| {
            count_at(count).is_some() && self.lengths.counts(owner, pointer, count)
        };
        let is_text = self.is_text(pointer.far.c);
        let before = at.wrapping_sub(1);
        let proved: Vec<usize> = (0..siblings.len()).filter(|&count| is_proved(at, count)).collect();
        let is_custom = |next: &Sibling| match owner {
            Owner::Callback(_) => {
                let size = self.program.bare(next.far.c);
                types.size_of(target).is_none_or(|size| size == 1)
                    && (size == TypeId::ULONG || size == TypeId::UINT && !is_text)
            }
            _ => types.record_id(target).is_none() && conventions::is_length(&next.name, &pointer.name),
        };
        match (&proved[..], owner) {
            (_, Owner::Function(_))
                if siblings.get(at + 1).is_some_and(|next| self.is_end_of(next, pointer)) =>
            {
                Some(Length::Ended)
            }
            _ if proved.contains(&(at + 1)) => Some(Length::Folded(at + 1)),
            (&[count, ..], Owner::Callback(_)) if proved.contains(&before) || proved.len() == 1 => {
                Some(Length::Folded(if proved.contains(&before) { before } else { count }))
            }
            _ if proved.contains(&before) && !is_text && !is_proved(before.wrapping_sub(1), before) => {
                Some(Length::Folded(before))
            }
            _ if count_at(at + 1).is_some_and(is_custom) => Some(Length::Beside(at + 1)),
            (&[count], _) if !is_text => Some(Length::Beside(count)),
            _ => None,
        }
    }

    fn result_length(&mut self, result: &Sibling, siblings: &[Sibling], params: &[Param]) -> Option<Length> {
        if let Some(wished) = self.wished_length(result, siblings, true) {
            return wished;
        }
        let is_length = |&at: &usize| {
            matches!(params[at].passage.shape, Shape::Cell { reads: false, .. })
                && self.is_count(siblings[at].far.c, true)
                && conventions::is_length(&siblings[at].name, "")
                && params.iter().all(|param| param.passage.length != Some(Length::Beside(at)))
        };
        let holds_scalars = self
            .program
            .types
            .pointee(result.far.c)
            .is_some_and(|t| self.program.types.record_id(t).is_none());
        (0..params.len())
            .find(is_length)
            .filter(|_| holds_scalars && self.could_be_range(result.far.c))
            .map(Length::Beside)
    }

    fn callback_parts(&self, pointer: Ty) -> Vec<Ty> {
        if self.program.types.is_pointer(pointer.c) {
            self.probe.signature(self.probe.target(pointer))
        } else {
            Vec::new()
        }
    }

    fn is_untyped(&self, ty: TypeId) -> bool {
        self.program.types.pointee(ty).is_some_and(|target| self.program.types.is_void(target))
    }

    fn is_destructor(&self, pointer: Ty) -> bool {
        matches!(self.callback_parts(pointer)[..], [result, data] if self.program.types.is_void(result.c) && self.is_untyped(data.c))
    }

    /// The callback that the sibling at `at` is only there to be handed to.
    pub fn data_of(&self, at: usize, siblings: &[Sibling], length: Option<Length>) -> Option<usize> {
        let data = &siblings[at];
        let is_plain = self.is_untyped(data.far.c) && self.could_be_range(data.far.c) && length.is_none();
        let usage = Some(data.far)
            .filter(|_| is_plain && data.wish.is_none_or(|wish| wish.kind.is_none()))
            .map(|far| self.probe.usage(far))?;
        let is_partner = |&other: &usize| {
            let parts = self.callback_parts(siblings[other].far);
            if parts.is_empty()
                || other > at
                    && self.is_destructor(siblings[other].far)
                    && (usage.mixed || self.returned.contains(data.far))
            {
                false
            } else if usage.mixed {
                other.abs_diff(at) == 1 && !self.is_const(self.probe.target(data.far).c)
            } else {
                let destinations = self.routes.destinations(data.far);
                // The library's own callbacks may get a struct that callers cannot see.
                let is_private = |ty| self.program.types.record_id(ty).is_some_and(|id| !self.is_open(id));
                usage.content.is_none_or(is_private)
                    && !usage.indexed
                    && !self.probe.is_compared(data.far)
                    && parts[1..].iter().any(|&param| destinations.contains(param))
            }
        };
        (0..siblings.len()).find(is_partner).filter(|_| usage.mixed || !self.returned.contains(data.far))
    }

    /// Takes from a callback the parameter in which it gets its data back.
    pub fn drop_data(
        &self,
        callback: &mut Signature,
        at: usize,
        siblings: &[Sibling],
        lengths: &[Option<Length>],
    ) {
        let parts = self.callback_parts(siblings[at].far);
        for data in (0..siblings.len()).filter(|&data| self.data_of(data, siblings, lengths[data]).is_some())
        {
            let is_candidate = |&position: &usize| self.is_untyped(parts[position + 1].c);
            let candidates: Vec<usize> = (0..callback.params.len()).filter(is_candidate).collect();
            let destinations = self.routes.destinations(siblings[data].far);
            let reached = candidates.iter().find(|&&position| destinations.contains(parts[position + 1]));
            let unsized_one = candidates.iter().find(|&&position| {
                callback.params[position].passage.length.is_none()
                    && !self.is_const(callback.params[position].passage.target)
            });
            let guessed =
                unsized_one.or(candidates.first()).filter(|_| self.probe.usage(siblings[data].far).mixed);
            if let Some(&position) = reached.or(guessed) {
                let passage = &mut callback.params[position].passage;
                *passage = Passage::new(Way::Out, Shape::Absent, passage.far, "is the data of a closure");
            }
        }
    }

    fn settle_callback(
        &self,
        params: &mut [Param],
        at: usize,
        siblings: &[Sibling],
        lengths: &[Option<Length>],
    ) {
        let is_lent = |param: &Param| matches!(param.passage.shape, Shape::Text | Shape::Slice(_));
        let follows_loan = (1..=2).any(|distance| {
            at.checked_sub(distance).is_some_and(|buffer| is_lent(&params[buffer]))
                && params[at + 1 - distance..at].iter().all(|param| self.is_count(param.passage.far.c, false))
        }) && !params
            .iter()
            .any(|param| matches!(param.passage.shape, Shape::Address | Shape::Value));
        let has_data = (0..siblings.len()).any(|data| self.data_of(data, siblings, lengths[data]).is_some());
        let passage = &mut params[at].passage;
        let Shape::Callback(signature) = &mut passage.shape else { return };
        if follows_loan
            && !has_data
            && conventions::destroys(&siblings[at].name)
            && self.is_destructor(siblings[at].far)
        {
            signature.params[0].passage.shape = Shape::Absent;
            (passage.shape, passage.why) = (Shape::Idler(signature.clone()), "would free what is only lent");
        } else {
            self.drop_data(signature, at, siblings, lengths);
        }
    }
}
