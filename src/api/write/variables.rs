//! The getters and setters of global variables, and of members that are no exported fields.

use super::Writer;
use super::body::{Body, Var, guest, signature};
use super::doc::Doc;
use super::names::Accessors;
use crate::api::changes::Entry;
use crate::api::plan::*;
use crate::go::{Expr, Type};
use crate::gotypes::Access;
use crate::name::Name;
use crate::pointers::Ty;

/// The receiver of a member's accessor.
#[derive(Clone, Copy)]
struct Holder<'h> {
    object: &'h Object,
    var: Var,
}

impl Writer<'_> {
    pub(super) fn variables(&self) {
        for (variable, names) in self.plan.variables.iter().zip(&self.names.variables) {
            self.accessors(variable, None, names);
        }
    }

    pub(super) fn accessors(&self, variable: &Variable, object: Option<ObjectId>, names: &Accessors) {
        for (marshalling, name) in [(&variable.get, names.get), (&variable.set, names.set)] {
            if let (Some(marshalling), Some(name)) = (marshalling, name) {
                self.accessor(variable, object, marshalling, name);
            }
        }
    }

    fn accessor(&self, variable: &Variable, object: Option<ObjectId>, marshalling: &Marshalling, name: Name) {
        let mut body = self.body();
        let (instance, needs_thread) = match variable.storage {
            Storage::Global(id) if self.api.needs_instance(id) => (self.instance_receiver(&mut body), true),
            Storage::Global(id) => (None, self.needs_thread[id.index()]),
            Storage::Field(..) => (None, false),
        };
        let holder = object.map(|id| {
            let ty = self.names.objects[id].name;
            let initial: String = ty.as_str().chars().take(1).collect();
            Holder { object: &self.plan.objects[id], var: body.local(&initial, Type::Named(ty).pointer()) }
        });
        let mut c_name = match holder {
            Some(holder) => format!("{}.{}", holder.object.c_name, variable.name),
            None => variable.name.clone(),
        };
        let comment = |summary: String| Doc::new(&summary).quote(&variable.comment);
        let (doc, signature) = if marshalling.direction == Direction::Out {
            self.get(variable, marshalling, holder, &mut body);
            (comment(format!("{name} returns C's {c_name}.")), signature(&[], [self.public(marshalling)]))
        } else {
            let params = self.set(variable, marshalling, holder, &mut body);
            let also = match (marshalling.length, holder.map(|holder| &holder.object.members)) {
                (Some(Length::Folded(count)), Some(members)) => {
                    format!(", and {} to its length", members[count].name)
                }
                (Some(Length::Named(count)), Some(members)) => format!(" and {}", members[count].name),
                _ => String::new(),
            };
            let doc = comment(format!("{name} sets C's {c_name}{also}."));
            c_name.push('=');
            (doc.say(&self.loan_remark(marshalling, params[0]).join(" ")), signature(&params, []))
        };
        body.enter(instance, needs_thread, false);
        let func = body.into_func(instance.or(holder.map(|holder| holder.var)), name, signature);
        let go = self.declare(doc, func);
        self.record(c_name, self.variable_entry(variable, go));
    }

    pub(super) fn variable_entry(&self, variable: &Variable, go: String) -> Entry {
        let marshalling = variable.set.as_ref().or(variable.get.as_ref());
        let finding = |Marshalling { c_side, why, .. }: &Marshalling| {
            let is_raw = self.program.types.is_pointer(c_side.c) && self.pointers.is_raw(*c_side);
            format!("it {why}{}", if is_raw { " and is raw" } else { "" })
        };
        let c = marshalling
            .map_or(String::new(), |marshalling| self.program.types.describe(marshalling.c_side.c));
        Entry { go, c, why: marshalling.map(finding).into_iter().collect(), loc: variable.loc }
    }

    fn get(&self, variable: &Variable, marshalling: &Marshalling, holder: Option<Holder>, body: &mut Body) {
        let count = match variable.storage {
            Storage::Field(id, _) => {
                marshalling.count().map(|count| self.place(Storage::Field(id, count), holder))
            }
            Storage::Global(_) => None,
        };
        let (mut value, c_side) = (self.place(variable.storage, holder), marshalling.c_side);
        if variable.is_by_address {
            value = self.go.pointer_from_address(value.address(), self.pointers.target(c_side), c_side).expr;
        }
        let value = self.outward(marshalling, value, count, body);
        body.ret([value]);
    }

    /// Returns the parameters. A member that is only named like the length is a second one, and is checked.
    fn set(
        &self,
        variable: &Variable,
        marshalling: &Marshalling,
        holder: Option<Holder>,
        body: &mut Body,
    ) -> Vec<Var> {
        let param = body.local(&variable.name, self.public(marshalling));
        let mut params = vec![param];
        if let (Some(Holder { object, .. }), Storage::Field(id, _)) = (holder, variable.storage)
            && let Some(Length::Folded(count) | Length::Named(count)) = marshalling.length
        {
            let ty = self.pointers.field(id, count);
            let length = if marshalling.count().is_some() {
                self.length_of(marshalling, param, ty)
            } else {
                let length = body.local(&object.members[count].name, self.ty(ty));
                let check = self.count_check(marshalling, param, length.expr(), length);
                self.add_checks(marshalling, param, vec![check], body);
                params.push(length);
                length.expr()
            };
            self.store(Storage::Field(id, count), holder, length, body);
        }
        let value = self.inward(marshalling, param, body);
        if let Some(Holder { object, var }) = holder.filter(|_| body.blocks_sweeps) {
            self.watch(Ty::plain(object.target), guest("One", [var.expr()]), body);
        }
        self.store(variable.storage, holder, value, body);
        params
    }

    fn place(&self, storage: Storage, holder: Option<Holder>) -> Expr {
        let (member, record) = match (storage, holder) {
            (Storage::Global(id), _) => return self.go.global(id),
            (Storage::Field(id, index), Some(holder)) => {
                (&self.go.layouts[id].members[index], holder.var.expr())
            }
            (Storage::Field(..), None) => unreachable!("a member's accessor has a receiver"),
        };
        match member.access {
            Access::Field => record.select(member.name),
            Access::Bits(_) => record.method(member.name, []),
            Access::Stored(_) | Access::Offset(_) | Access::Tail => {
                record.method(member.name, []).dereference()
            }
        }
    }

    fn store(&self, storage: Storage, holder: Option<Holder>, value: Expr, body: &mut Body) {
        if let (Storage::Field(id, index), Some(holder)) = (storage, holder)
            && let member = &self.go.layouts[id].members[index]
            && matches!(member.access, Access::Bits(_))
        {
            return body.call(holder.var.expr().method(member.setter, [value]));
        }
        body.assign(self.place(storage, holder), value);
    }
}
