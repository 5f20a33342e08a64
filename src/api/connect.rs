//! Tells the pointer analysis what callers do, and notes each marshalling's two ends.
//!
//! All the pointers to one exported type meet in a hub, since a caller can pass any back anywhere.

use index_vec::IndexVec;

use super::plan::*;
use crate::ctypes::TypeId;
use crate::ir::Program;
use crate::pointers::{Border, CallerUse, Ty};

struct Connector<'c, 'b, 'a> {
    border: &'c mut Border<'b, 'a>,
    program: &'c Program,
    hubs: IndexVec<ObjectId, Option<Ty>>,
    /// Whether callers can declare each type themselves.
    open: IndexVec<ObjectId, bool>,
    boxes: Ty,
}

/// `box_type` is the record that stands for a caller's value.
pub fn connect(plan: &mut Plan, program: &Program, box_type: TypeId, border: &mut Border) {
    let mut hub = |target: TypeId, loc, caller_use| {
        border.at(loc);
        let hub = border.pointer_to(target);
        border.note(hub, CallerUse::Handle);
        border.note(hub, caller_use);
        hub
    };
    for object in plan.objects.iter_mut().filter(|object| object.hub.is_some()) {
        let caller_use =
            if matches!(object.identity, Identity::Word(_)) { CallerUse::Untyped } else { CallerUse::Handle };
        object.hub = Some(hub(object.target, object.loc, caller_use));
    }
    let boxes = hub(box_type, crate::source::Loc::NONE, CallerUse::Handle);
    let hubs = plan.objects.iter().map(|object| object.hub).collect();
    let open = plan.objects.iter().map(|object| object.is_open).collect();
    let mut connector = Connector { border, program, hubs, open, boxes };
    for function in &mut plan.functions {
        connector.border.at(function.loc);
        let ty = connector.border.pointers().symbol(function.symbol);
        connector.signature(&mut function.signature, ty);
        if function.takes_arguments() && connector.border.pointers().reads_variadics(function.symbol) {
            connector.border.lend_arguments();
        }
    }
    for variable in plan.objects.iter_mut().flat_map(|object| &mut object.members).chain(&mut plan.variables)
    {
        connector.border.at(variable.loc);
        let c_side = match variable.storage {
            Storage::Field(record, index) => connector.border.pointers().field(record, index),
            Storage::Global(id) => connector.border.pointers().symbol(id),
        };
        let given = match variable.storage {
            Storage::Global(id) if variable.is_by_address => connector.border.address_of(id),
            _ => c_side,
        };
        variable.get.iter_mut().for_each(|get| connector.marshalling(get, given));
        variable.set.iter_mut().for_each(|set| connector.marshalling(set, c_side));
    }
}

impl Connector<'_, '_, '_> {
    fn signature(&mut self, signature: &mut Signature, function: Ty) {
        let parts = self.border.pointers().signature(function);
        signature
            .params
            .iter_mut()
            .zip(&parts[1..])
            .for_each(|(param, &c_side)| self.marshalling(&mut param.marshalling, c_side));
        for position in 1..signature.params.len() {
            let start = match signature.params[position].marshalling.shape {
                Shape::End => position - 1,
                Shape::Position(start) => start,
                _ => continue,
            };
            let range = signature.params[start].marshalling.go_side;
            self.border.note(range, CallerUse::Range);
            self.border.flow(range, parts[position + 1]);
        }
        signature.result.iter_mut().for_each(|result| self.marshalling(result, parts[0]));
    }

    fn marshalling(&mut self, marshalling: &mut Marshalling, c_side: Ty) {
        let element =
            if self.program.types.is_void(marshalling.target) { TypeId::UCHAR } else { marshalling.target };
        let go_side = match marshalling.shape {
            Shape::Object(id) => self.hubs[id].unwrap_or(c_side),
            Shape::Value => self.boxes,
            Shape::Foreign | Shape::Stream(_) => Ty::foreign(c_side.c),
            Shape::Address if self.program.types.signature(marshalling.target).is_some() => c_side,
            Shape::Address => self.border.pointer_to(TypeId::VOID),
            Shape::Plain | Shape::Truth | Shape::Arguments | Shape::End | Shape::Position(_) => c_side,
            Shape::Absent if marshalling.direction == Direction::In => Ty::plain(c_side.c),
            Shape::Absent => c_side,
            _ => self.border.pointer_to(element),
        };
        (marshalling.go_side, marshalling.c_side) = (go_side, c_side);
        if marshalling.goes_in() {
            self.lend(marshalling);
        }
        if go_side == c_side {
            return;
        }
        self.cross(marshalling.direction, go_side, c_side);
        let inside = self.border.pointers().target(go_side);
        let use_of =
            |direction| if direction == Direction::In { CallerUse::Supplied } else { CallerUse::Kept };
        let mut uses = vec![use_of(marshalling.direction)];
        if marshalling.goes_both_ways {
            self.cross(marshalling.direction.reversed(), go_side, c_side);
            uses.push(use_of(marshalling.direction.reversed()));
        }
        match &mut marshalling.shape {
            Shape::Text if marshalling.length.is_some() || marshalling.is_indexed => {
                uses.push(CallerUse::Bytes)
            }
            Shape::Slice(elements) => {
                uses.push(CallerUse::Bytes);
                elements.iter_mut().for_each(|element| self.marshalling(element, inside));
            }
            Shape::Reference => uses.push(CallerUse::Bytes),
            Shape::Cell { inner, .. } => {
                uses.push(CallerUse::Bytes);
                self.marshalling(inner, inside);
                self.border.note(inside, CallerUse::Supplied);
            }
            Shape::Callback(signature) => {
                uses.push(CallerUse::Closure);
                self.signature(signature, inside);
            }
            Shape::Address => uses.push(CallerUse::Untyped),
            _ => {}
        }
        if marshalling.is_measured && matches!(marshalling.shape, Shape::Text | Shape::Slice(_)) {
            uses.push(CallerUse::Measured);
        }
        uses.into_iter().for_each(|caller_use| self.border.note(go_side, caller_use));
        if let Some(releaser) = marshalling.free {
            let param = self.border.pointers().signature(self.border.pointers().symbol(releaser))[1];
            self.border.flow(c_side, param);
        }
    }

    fn lend(&mut self, marshalling: &Marshalling) {
        match marshalling.shape {
            _ if marshalling.is_brief_copy() => {}
            Shape::Object(id) if !self.open[id] => {}
            Shape::Address if marshalling.go_side == marshalling.c_side => {}
            Shape::Text | Shape::Slice(_) | Shape::Reference | Shape::Address | Shape::Object(_) => {
                self.border.lend(marshalling.go_side, marshalling.is_kept, false)
            }
            Shape::Callback(_) | Shape::Value | Shape::Stream(_) | Shape::Foreign => {
                self.border.lend(marshalling.c_side, marshalling.is_kept, true)
            }
            Shape::Plain
            | Shape::Truth
            | Shape::Cell { .. }
            | Shape::Arguments
            | Shape::End
            | Shape::Position(_)
            | Shape::Absent => {}
        }
    }

    fn cross(&mut self, direction: Direction, go_side: Ty, c_side: Ty) {
        if direction == Direction::In {
            self.border.flow(go_side, c_side)
        } else {
            self.border.flow(c_side, go_side)
        }
    }
}
