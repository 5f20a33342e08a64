//! Tells the pointer analysis what callers do, and notes each passage's two ends.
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
        let far = match variable.storage {
            Storage::Field(record, index) => connector.border.pointers().field(record, index),
            Storage::Global(id) => connector.border.pointers().symbol(id),
        };
        let given = match variable.storage {
            Storage::Global(id) if variable.is_by_address => connector.border.address_of(id),
            _ => far,
        };
        variable.get.iter_mut().for_each(|get| connector.passage(get, given));
        variable.set.iter_mut().for_each(|set| connector.passage(set, far));
    }
}

impl Connector<'_, '_, '_> {
    fn signature(&mut self, signature: &mut Signature, function: Ty) {
        let parts = self.border.pointers().signature(function);
        signature
            .params
            .iter_mut()
            .zip(&parts[1..])
            .for_each(|(param, &far)| self.passage(&mut param.passage, far));
        for position in 1..signature.params.len() {
            let start = match signature.params[position].passage.shape {
                Shape::End => position - 1,
                Shape::Position(start) => start,
                _ => continue,
            };
            let range = signature.params[start].passage.near;
            self.border.note(range, CallerUse::Range);
            self.border.flow(range, parts[position + 1]);
        }
        signature.result.iter_mut().for_each(|result| self.passage(result, parts[0]));
    }

    fn passage(&mut self, passage: &mut Passage, far: Ty) {
        let element = if self.program.types.is_void(passage.target) { TypeId::UCHAR } else { passage.target };
        let near = match passage.shape {
            Shape::Object(id) => self.hubs[id].unwrap_or(far),
            Shape::Value => self.boxes,
            Shape::Foreign | Shape::Stream(_) => Ty::foreign(far.c),
            Shape::Address if self.program.types.signature(passage.target).is_some() => far,
            Shape::Address => self.border.pointer_to(TypeId::VOID),
            Shape::Plain | Shape::Truth | Shape::Arguments | Shape::End | Shape::Position(_) => far,
            Shape::Absent if passage.way == Way::In => Ty::plain(far.c),
            Shape::Absent => far,
            _ => self.border.pointer_to(element),
        };
        (passage.near, passage.far) = (near, far);
        if passage.goes_in() {
            self.lend(passage);
        }
        if near == far {
            return;
        }
        self.cross(passage.way, near, far);
        let inside = self.border.pointers().target(near);
        let use_of = |way| if way == Way::In { CallerUse::Supplied } else { CallerUse::Kept };
        let mut uses = vec![use_of(passage.way)];
        if passage.goes_both_ways {
            self.cross(passage.way.reversed(), near, far);
            uses.push(use_of(passage.way.reversed()));
        }
        match &mut passage.shape {
            Shape::Text if passage.length.is_some() || passage.is_indexed => uses.push(CallerUse::Bytes),
            Shape::Slice(elements) => {
                uses.push(CallerUse::Bytes);
                elements.iter_mut().for_each(|element| self.passage(element, inside));
            }
            Shape::Reference => uses.push(CallerUse::Bytes),
            Shape::Cell { inner, .. } => {
                uses.push(CallerUse::Bytes);
                self.passage(inner, inside);
                self.border.note(inside, CallerUse::Supplied);
            }
            Shape::Callback(signature) => {
                uses.push(CallerUse::Closure);
                self.signature(signature, inside);
            }
            Shape::Address => uses.push(CallerUse::Untyped),
            _ => {}
        }
        if passage.is_measured && matches!(passage.shape, Shape::Text | Shape::Slice(_)) {
            uses.push(CallerUse::Measured);
        }
        uses.into_iter().for_each(|caller_use| self.border.note(near, caller_use));
        if let Some(releaser) = passage.free {
            let param = self.border.pointers().signature(self.border.pointers().symbol(releaser))[1];
            self.border.flow(far, param);
        }
    }

    fn lend(&mut self, passage: &Passage) {
        match passage.shape {
            _ if passage.is_brief_copy() => {}
            Shape::Object(id) if !self.open[id] => {}
            Shape::Address if passage.near == passage.far => {}
            Shape::Text | Shape::Slice(_) | Shape::Reference | Shape::Address | Shape::Object(_) => {
                self.border.lend(passage.near, passage.is_kept, false)
            }
            Shape::Callback(_) | Shape::Value | Shape::Stream(_) | Shape::Foreign => {
                self.border.lend(passage.far, passage.is_kept, true)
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

    fn cross(&mut self, way: Way, near: Ty, far: Ty) {
        if way == Way::In { self.border.flow(near, far) } else { self.border.flow(far, near) }
    }
}
