//! Plans a signature, and pairs each callback with the data that is only there to be handed to it.

use super::classify::Classifier;
use super::lengths::Siblings;
use super::plan::*;
use super::shapes::{Sibling, Spot};
use crate::analysis::lengths::Polynomial;
use crate::ctypes::{TypeId, TypeKind};
use crate::ir::SymbolId;
use crate::pointers::Ty;
use crate::project::api::Wish;
use crate::source::Diagnostic;

pub const RESULT: &str = "return";

impl Classifier<'_, '_> {
    /// Of an exported function, or without `symbol`, of a callback.
    pub fn signature(&mut self, function: Ty, symbol: Option<SymbolId>, wish: Option<&Wish>) -> Signature {
        let (types, parts) = (&self.program.types, self.probe.signature(function));
        let body = symbol.and_then(|id| self.program.body(id));
        let sibling = |(position, &c_side): (usize, &Ty)| {
            let local = body.and_then(|body| Some(body.locals[*body.params.get(position)?].name));
            let name = local.map_or(String::new(), |name| name.to_string());
            let wish = wish.and_then(|wish| wish.field(&name).or(wish.field(&position.to_string())));
            Sibling { name, c_side, wish }
        };
        let siblings: Vec<Sibling> = parts[1..].iter().enumerate().map(sibling).collect();
        self.check_fields(wish, &siblings);
        let lengths = self.find_lengths(symbol.map_or(Siblings::CallbackParams, Siblings::Params), &siblings);
        let direction = if symbol.is_some() { Direction::In } else { Direction::Out };
        let hides_hooks = symbol.is_some() && wish.is_none_or(|wish| wish.export != Some(true));
        let mut params = Vec::new();
        for (position, sibling) in siblings.iter().enumerate() {
            let spot = symbol.map_or(Spot::CallbackParam, |function| Spot::Param(function, position));
            let marshalling =
                match self.data_of(position, &siblings, lengths[position]).filter(|_| symbol.is_some()) {
                    _ if hides_hooks && self.serves_hook(&siblings, position) => {
                        Marshalling::new(direction, Shape::Absent, sibling.c_side, "serves an allocator")
                    }
                    Some(_) => {
                        Marshalling::new(direction, Shape::Absent, sibling.c_side, "is the data of a closure")
                    }
                    None if params
                        .last()
                        .is_some_and(|last: &Param| last.marshalling.length == Some(Length::Ended)) =>
                    {
                        match symbol.is_some_and(|id| self.facts.lengths.stays_before_end(id, position - 1)) {
                            true => Marshalling::new(
                                direction,
                                Shape::End,
                                sibling.c_side,
                                "is the end of the one before it",
                            ),
                            false => Marshalling::new(
                                direction,
                                Shape::Position(position - 1),
                                sibling.c_side,
                                "points into the one before it",
                            ),
                        }
                    }
                    None if let Some(start) =
                        params.iter().rposition(|param| param.marshalling.length == Some(Length::Ended))
                        && lengths[position] != Some(Length::Ended)
                        && self.is_position_in(sibling, &siblings[start]) =>
                    {
                        Marshalling::new(
                            direction,
                            Shape::Position(start),
                            sibling.c_side,
                            "points into an earlier one",
                        )
                    }
                    None => self.marshalling(sibling, direction, spot, lengths[position]),
                };
            let name =
                sibling.wish.and_then(|wish| wish.rename.clone()).unwrap_or_else(|| sibling.name.clone());
            params.push(Param { name, marshalling });
        }
        for (position, param) in params.iter_mut().enumerate() {
            if let Shape::Callback(signature) = &mut param.marshalling.shape {
                self.drop_data(signature, position, &siblings, &lengths);
            }
        }
        let mut result = (!types.is_void(parts[0].c)).then(|| {
            let name = symbol.map_or(String::new(), |id| self.program.symbols[id].name.to_string());
            let sibling = Sibling { name, c_side: parts[0], wish: wish.and_then(|wish| wish.field(RESULT)) };
            let length = self.result_length(&sibling, &siblings, &params, symbol);
            // The caller's function reports that length itself.
            let length = length.filter(|length| symbol.is_some() || matches!(length, Length::Named(_)));
            self.marshalling(&sibling, direction.reversed(), symbol.map_or(Spot::Inner, Spot::Result), length)
        });
        // A length by address is only of use as a variable that the API owns.
        let is_number = |param: &Param| {
            matches!(param.marshalling.content().unwrap_or(&param.marshalling).shape, Shape::Plain)
        };
        let numbers: Vec<bool> = params.iter().map(is_number).collect();
        for marshalling in params.iter_mut().map(|param| &mut param.marshalling).chain(&mut result) {
            let marshalling = marshalling.value_mut();
            if matches!(marshalling.length, Some(Length::Folded(count) | Length::Named(count)) if !numbers[count])
            {
                (marshalling.length, marshalling.is_confined, marshalling.is_counted_text) =
                    (None, false, false);
            }
            let is_integer = |position: usize| {
                numbers[position]
                    && types
                        .int_range(siblings[position].c_side.c)
                        .is_some_and(|range| (8..=64).contains(&range.bits))
                    && *types.kind(siblings[position].c_side.c) != TypeKind::Bool
            };
            let is_known = |part: &Polynomial| part.unknowns().all(|position| is_integer(position as usize));
            marshalling.needs.retain(|need| is_known(&need.bytes) && need.conditions.iter().all(is_known));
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

    /// The callback that the sibling at `at` is only there to be handed to.
    pub fn data_of(&self, at: usize, siblings: &[Sibling], length: Option<Length>) -> Option<usize> {
        let data = &siblings[at];
        let is_plain =
            self.is_untyped(data.c_side.c) && self.could_be_range(data.c_side.c) && length.is_none();
        let usage = Some(data.c_side)
            .filter(|_| is_plain && data.wish.is_none_or(|wish| wish.kind.is_none()))
            .map(|c_side| self.probe.usage(c_side))?;
        let destinations = self.routes.destinations(data.c_side);
        let reached = |other: usize| -> Vec<Ty> {
            self.callback_parts(siblings[other].c_side)
                .into_iter()
                .skip(1)
                .filter(|&param| destinations.contains(param))
                .collect()
        };
        // A callback's parameter that also carries something else has to stay.
        let is_only_data = |other: usize| match reached(other)[..] {
            [] => true,
            [only] => {
                self.is_untyped(only.c) && self.routes.comes_only_from(only, &self.data, &self.from_data)
            }
            _ => false,
        };
        // The library's own callbacks may get a struct that callers cannot see.
        let is_private = |ty| self.program.types.record_id(ty).is_some_and(|id| !self.is_open(id));
        let is_only_handed_on = usage.content.is_none_or(is_private)
            && !usage.indexed
            && !self.probe.is_compared(data.c_side)
            && !self.returned.contains(data.c_side)
            && !self.untracked.contains(data.c_side);
        (0..siblings.len())
            .find(|&other| !reached(other).is_empty())
            .filter(|_| is_only_handed_on && (0..siblings.len()).all(is_only_data))
    }

    /// Takes from a callback the parameter in which it gets its data back.
    pub fn drop_data(
        &self,
        callback: &mut Signature,
        at: usize,
        siblings: &[Sibling],
        lengths: &[Option<Length>],
    ) {
        let parts = self.callback_parts(siblings[at].c_side);
        for data in (0..siblings.len()).filter(|&data| self.data_of(data, siblings, lengths[data]).is_some())
        {
            let is_candidate = |&position: &usize| self.is_untyped(parts[position + 1].c);
            let candidates: Vec<usize> = (0..callback.params.len()).filter(is_candidate).collect();
            let destinations = self.routes.destinations(siblings[data].c_side);
            let reached = candidates.iter().find(|&&position| destinations.contains(parts[position + 1]));
            if let Some(&position) = reached {
                let marshalling = &mut callback.params[position].marshalling;
                *marshalling = Marshalling::new(
                    Direction::Out,
                    Shape::Absent,
                    marshalling.c_side,
                    "is the data of a closure",
                );
            }
        }
    }
}
