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
        for (marshalling, name) in [(&variable.get, &names.get), (&variable.set, &names.set)] {
            let (Some(marshalling), Some(name)) = (marshalling, name) else { continue };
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
            let verb = if marshalling.direction == Direction::Out { "returns" } else { "sets" };
            let mut summary = format!("{name} {verb} C's {owner}{}", variable.name);
            match (marshalling.length, object.map(|id| &self.plan.objects[id].members), marshalling.direction)
            {
                (Some(Length::Folded(count)), Some(members), Direction::In) => {
                    summary += &format!(", and {} to its length", members[count].name)
                }
                (Some(Length::Named(count)), Some(members), Direction::In) => {
                    summary += &format!(" and {}", members[count].name)
                }
                _ => {}
            }
            let mut doc = Doc::new(&(summary + ".")).quote(&variable.comment);
            if marshalling.direction == Direction::Out {
                heading.results.push((String::new(), self.public(marshalling)));
                self.getter(variable, marshalling, &record, &mut body);
            } else {
                let param = self.local(&variable.name, &mut body);
                heading.params.push((param.clone(), self.public(marshalling)));
                if let Some(id) = object {
                    self.set_length((id, variable), marshalling, (&record, &param), &mut heading, &mut body);
                }
                let value = self.inward(marshalling, &param, &mut body);
                if let Some(object) = object.filter(|_| body.keeps).map(|id| &self.plan.objects[id]) {
                    self.watch(Ty::plain(object.target), guest("One", [record.clone()]), &mut body);
                }
                body.lines.push(self.assignment(variable.storage, &record, value));
                doc = doc.say(&self.loan_remark(marshalling, &param).join(" "));
            }
            self.enter(instance.as_ref(), needs_thread, false, &mut body);
            let go = self.declare_function(doc, instance.or(holder), name, &heading, body);
            let suffix = if marshalling.direction == Direction::Out { "" } else { "=" };
            self.record(format!("{owner}{}{suffix}", variable.name), self.variable_entry(variable, go));
        }
    }

    pub(super) fn variable_entry(&self, variable: &Variable, go: String) -> Entry {
        let marshalling = variable.set.as_ref().or(variable.get.as_ref());
        let finding = |marshalling: &Marshalling| {
            let is_raw = self.program.types.is_pointer(marshalling.c_side.c)
                && self.pointers.is_raw(marshalling.c_side);
            format!("it {}{}", marshalling.why, if is_raw { " and is raw" } else { "" })
        };
        let c = marshalling
            .map_or(String::new(), |marshalling| self.program.types.describe(marshalling.c_side.c));
        Entry { go, c, why: marshalling.map(finding).into_iter().collect(), loc: variable.loc }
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

    fn getter(&self, variable: &Variable, marshalling: &Marshalling, record: &Expr, body: &mut Body) {
        let count = match variable.storage {
            Storage::Field(id, _) => marshalling.count().map(|count| self.member(record, id, count)),
            Storage::Global(_) => None,
        };
        let mut value = self.place(variable.storage, record);
        if variable.is_by_address {
            value = self
                .go
                .pointer_from_address(
                    value.address(),
                    self.pointers.target(marshalling.c_side),
                    marshalling.c_side,
                )
                .expr;
        }
        let value = self.outward(marshalling, value, count, body);
        body.lines.push(format!("return {}", self.show(&value)));
    }

    /// A length that is only named as one is a second parameter, and is checked.
    fn set_length(
        &self,
        (object, variable): (ObjectId, &Variable),
        marshalling: &Marshalling,
        (record, name): (&Expr, &str),
        heading: &mut Heading,
        body: &mut Body,
    ) {
        let (Storage::Field(id, _), Some(Length::Folded(count) | Length::Named(count))) =
            (variable.storage, marshalling.length)
        else {
            return;
        };
        let ty = self.pointers.field(id, count);
        let value = if marshalling.count().is_some() {
            self.length_of(marshalling, name, ty)
        } else {
            let length = self.local(&self.plan.objects[object].members[count].name, body);
            self.add_checks(marshalling, name, vec![self.count_check(marshalling, name, &length)], body);
            heading.params.push((length.clone(), self.ty(ty)));
            atom(&length)
        };
        body.lines.push(self.assignment(Storage::Field(id, count), record, value));
    }
}
