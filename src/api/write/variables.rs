//! The functions that read and set a global variable, or a member that is no exported field.

use super::Writer;
use super::names::{Accessors, Receiver};
use super::text::{Body, Doc, Heading, atom, guest};
use crate::api::changes::Entry;
use crate::api::plan::*;
use crate::ctypes::RecordId;
use crate::go::Expr;
use crate::gotypes::Access;
use crate::pointers::Ty;

impl Writer<'_> {
    pub(super) fn variables(&self) {
        for (variable, names) in self.plan.variables.iter().zip(&self.names.variables) {
            self.accessors(variable, None, names);
        }
    }

    pub(super) fn accessors(&self, variable: &Variable, object: Option<ObjectId>, names: &Accessors) {
        let owner = object.map_or(String::new(), |id| format!("{}.", self.plan.objects[id].c_name));
        for (passage, name) in [(&variable.get, &names.get), (&variable.set, &names.set)] {
            let (Some(passage), Some(name)) = (passage, name) else { continue };
            let (mut body, mut heading) = (Body::default(), Heading::default());
            let (instance, needs_thread) = match variable.storage {
                Storage::Global(id) if self.api.needs_instance(id) => {
                    (self.instance_receiver(Receiver::Instance, &mut body), true)
                }
                Storage::Global(id) => (None, self.needs_thread[id.index()]),
                Storage::Field(..) => (None, false),
            };
            let holder = object.map(|id| {
                let ty = &self.names.objects[id].name;
                (self.local(&ty.chars().take(1).collect::<String>(), &mut body), format!("*{ty}"))
            });
            let record = atom(holder.as_ref().map_or("", |(name, _)| name));
            let verb = if passage.way == Way::Out { "returns" } else { "sets" };
            let mut summary = format!("{name} {verb} C's {owner}{}", variable.name);
            match (passage.length, object.map(|id| &self.plan.objects[id].members), passage.way) {
                (Some(Length::Folded(count)), Some(members), Way::In) => {
                    summary += &format!(", and {} to its length", members[count].name)
                }
                (Some(Length::Named(count)), Some(members), Way::In) => {
                    summary += &format!(" and {}", members[count].name)
                }
                _ => {}
            }
            let mut doc = Doc::new(&(summary + ".")).quote(&variable.comment);
            if passage.way == Way::Out {
                heading.results.push((String::new(), self.public(passage)));
                self.getter(variable, passage, &record, &mut body);
            } else {
                let param = self.local(&variable.name, &mut body);
                heading.params.push((param.clone(), self.public(passage)));
                if let Some(id) = object {
                    self.set_length((id, variable), passage, (&record, &param), &mut heading, &mut body);
                }
                let value = self.inward(passage, &param, &mut body);
                if let Some(object) = object.filter(|_| body.keeps).map(|id| &self.plan.objects[id]) {
                    self.watch(Ty::plain(object.target), guest("One", [record.clone()]), &mut body);
                }
                body.lines.push(self.assignment(variable.storage, &record, value));
                doc = doc.say(&self.loan_remark(passage, &param).join(" "));
            }
            self.enter(instance.as_ref(), needs_thread, false, &mut body);
            let go = self.declare_function(doc, instance.or(holder), name, &heading, body);
            let suffix = if passage.way == Way::Out { "" } else { "=" };
            self.record(format!("{owner}{}{suffix}", variable.name), self.variable_entry(variable, go));
        }
    }

    pub(super) fn variable_entry(&self, variable: &Variable, go: String) -> Entry {
        let passage = variable.set.as_ref().or(variable.get.as_ref());
        let finding = |passage: &Passage| {
            let is_raw = self.program.types.is_pointer(passage.far.c) && self.pointers.is_raw(passage.far);
            format!("it {}{}", passage.why, if is_raw { " and is raw" } else { "" })
        };
        let c = passage.map_or(String::new(), |passage| self.program.types.describe(passage.far.c));
        Entry { go, c, why: passage.map(finding).into_iter().collect(), loc: variable.loc }
    }

    fn member(&self, record: &Expr, id: RecordId, index: usize) -> Expr {
        let member = &self.go.layouts[id].members[index];
        match member.access {
            Access::Field => record.clone().select(member.name),
            Access::Bits(_) => record.clone().method(member.name, []),
            Access::Stored(_) | Access::Offset(_) => record.clone().method(member.name, []).dereference(),
        }
    }

    fn place(&self, storage: Storage, record: &Expr) -> Expr {
        match storage {
            Storage::Field(id, index) => self.member(record, id, index),
            Storage::Global(id) => self.go.global(id),
        }
    }

    fn assignment(&self, storage: Storage, record: &Expr, value: Expr) -> String {
        match storage {
            Storage::Field(id, index)
                if let member = &self.go.layouts[id].members[index]
                    && matches!(member.access, Access::Bits(_)) =>
            {
                self.show(&record.clone().method(member.setter, [value]))
            }
            _ => format!("{} = {}", self.show(&self.place(storage, record)), self.show(&value)),
        }
    }

    fn getter(&self, variable: &Variable, passage: &Passage, record: &Expr, body: &mut Body) {
        let count = match variable.storage {
            Storage::Field(id, _) => passage.count().map(|count| self.member(record, id, count)),
            Storage::Global(_) => None,
        };
        let mut value = self.place(variable.storage, record);
        if variable.is_by_address {
            value = self
                .go
                .pointer_from_address(value.address(), self.pointers.target(passage.far), passage.far)
                .expr;
        }
        let value = self.outward(passage, value, count, body);
        body.lines.push(format!("return {}", self.show(&value)));
    }

    /// A length that is only named as one is a second parameter, and is checked.
    fn set_length(
        &self,
        (object, variable): (ObjectId, &Variable),
        passage: &Passage,
        (record, name): (&Expr, &str),
        heading: &mut Heading,
        body: &mut Body,
    ) {
        let (Storage::Field(id, _), Some(Length::Folded(count) | Length::Named(count))) =
            (variable.storage, passage.length)
        else {
            return;
        };
        let ty = self.pointers.field(id, count);
        let value = if passage.count().is_some() {
            self.length_of(passage, name, ty)
        } else {
            let length = self.local(&self.plan.objects[object].members[count].name, body);
            self.add_checks(passage, name, vec![self.count_check(passage, name, &length)], body);
            heading.params.push((length.clone(), self.ty(ty)));
            atom(&length)
        };
        body.lines.push(self.assignment(Storage::Field(id, count), record, value));
    }
}
