//! The functions that read and set a global variable, or a member that is no exported field.

use super::Writer;
use super::names::{Accessors, Receiver};
use super::text::{Body, Doc, Heading, atom, guest};
use crate::api::changes::Entry;
use crate::api::plan::*;
use crate::ast::go::Expr;
use crate::ctypes::RecordId;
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
            if let (Some(Length::Folded(count)), Some(id), Way::In) = (passage.length, object, passage.way) {
                summary += &format!(", and {} to its length", self.plan.objects[id].members[count].name);
            }
            let mut doc = Doc::new(&(summary + ".")).quote(&variable.comment);
            if passage.way == Way::Out {
                heading.results.push((String::new(), self.public(passage)));
                self.getter(variable, passage, &record, &mut body);
            } else {
                let param = self.local(&variable.name, &mut body);
                self.setter(variable, passage, (&record, &param), &mut body);
                doc = doc.say(&self.loan_remark(passage, &param).unwrap_or_default());
                heading.params.push((param, self.public(passage)));
            }
            self.enter(instance.as_ref(), needs_thread, &mut body);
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
        let value = self.outward(passage, self.place(variable.storage, record), count, body);
        body.lines.push(format!("return {}", self.show(&value)));
    }

    fn setter(&self, variable: &Variable, passage: &Passage, (record, name): (&Expr, &str), body: &mut Body) {
        let value = match self.loans.term(passage) {
            Some(term) if self.is_mirrored(variable) => {
                body.lends = true;
                let lent = guest(
                    "Mirror",
                    [term.expr(), self.place(variable.storage, record).address(), atom(name)],
                );
                self.go.pointer_from_address(lent, self.element(passage), passage.far).expr
            }
            // The library must see later changes to the caller's own bytes, so they get no terminator.
            None if matches!(passage.shape, Shape::Slice(None)) => {
                self.go.pointer_from_slice(atom(name), self.element(passage), passage.far).expr
            }
            _ => self.inward(passage, name, body),
        };
        body.lines.push(self.assignment(variable.storage, record, value));
        if let (Storage::Field(id, _), Some(Length::Folded(count))) = (variable.storage, passage.length) {
            let ty: Ty = self.pointers.field(id, count);
            body.lines.push(self.assignment(
                Storage::Field(id, count),
                record,
                self.length_of(passage, name, ty),
            ));
        }
    }

    /// Whether the library writes to a copy of the caller's buffer, which has to be brought back.
    fn is_mirrored(&self, member: &Variable) -> bool {
        matches!(member.storage, Storage::Field(..))
            && member.set.as_ref().is_some_and(|set| {
                matches!(set.shape, Shape::Slice(None))
                    && self.loans.is_written(set)
                    && self.loans.term(set).is_some()
            })
    }

    /// Brings back the buffers of the object `name` once the call is over.
    pub(super) fn reflect_mirrors(&self, passage: &Passage, name: &str, body: &mut Body) {
        let Shape::Object(id) = passage.shape else { return };
        let reflection = |member: &Variable| {
            let function = if member.is_stepped { "ReflectPassed" } else { "ReflectAll" };
            format!(
                "defer {}",
                self.show(&guest(function, [self.place(member.storage, &atom(name)).address()]))
            )
        };
        let lines: Vec<String> = self.plan.objects[id]
            .members
            .iter()
            .filter(|member| self.is_mirrored(member))
            .map(reflection)
            .collect();
        if !lines.is_empty() {
            body.lines.push(format!("if {name} != nil {{\n{}\n}}", lines.join("\n")));
        }
    }
}
