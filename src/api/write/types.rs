//! The types that callers see, and the declarations of those that the translation lacks.

use super::Writer;
use super::text::Doc;
use crate::api::changes::Entry;
use crate::api::exports::{enum_name, is_direct};
use crate::api::plan::*;
use crate::ctypes::TypeId;
use crate::go::{Expr, Type};
use crate::pointers::Ty;

impl Writer<'_> {
    /// The translation's type, by the API's names.
    pub(super) fn ty(&self, ty: Ty) -> String {
        let mut ty = self.go.unaliased(self.go.go_type(ty));
        ty.for_each_part(&mut |part| {
            if let Type::Named(name) = part
                && let Some(alias) = self.names.aliases.get(name)
            {
                *name = *alias;
            }
        });
        self.show(&Expr::Type(ty))
    }

    /// What the caller's pointer points to, to the translation.
    pub(super) fn element(&self, marshalling: &Marshalling) -> Ty {
        self.pointers.target(marshalling.go_side)
    }

    /// Whether a list that the library gives has an end.
    pub(super) fn is_bounded(&self, marshalling: &Marshalling) -> bool {
        marshalling.goes_in()
            || matches!(marshalling.length, Some(Length::Folded(_) | Length::Within(_) | Length::Computed(_)))
            || self.pointers.properties(marshalling.go_side).has_bounds
    }

    pub(super) fn public(&self, marshalling: &Marshalling) -> String {
        match &marshalling.shape {
            Shape::Plain if self.loans.goes_by_pointer(marshalling) => {
                format!("*{}", self.ty(marshalling.c_side))
            }
            Shape::Plain => self.ty(marshalling.c_side),
            Shape::Truth => "bool".into(),
            Shape::Text if self.loans.stays_pointer(marshalling) => "*byte".into(),
            Shape::Text => "string".into(),
            Shape::Slice(None) if self.is_bounded(marshalling) => {
                format!("[]{}", self.ty(self.element(marshalling)))
            }
            Shape::Slice(Some(inner)) if self.is_bounded(marshalling) => format!("[]{}", self.public(inner)),
            Shape::Slice(None) | Shape::Reference => format!("*{}", self.ty(self.element(marshalling))),
            &Shape::Object(id) if self.api.is_word(id) => self.names.objects[id].name.clone(),
            &Shape::Object(id) => format!("*{}", self.names.objects[id].name),
            Shape::Cell { inner, .. } => self.public(inner),
            Shape::Callback(signature) => format!("func{}", self.callback_heading(signature).text()),
            Shape::Position(_) => "int".into(),
            Shape::Value => "any".into(),
            Shape::Stream(Stream::Reader) => "io.Reader".into(),
            Shape::Stream(Stream::Writer) => "io.Writer".into(),
            Shape::Stream(Stream::File) => "io.ReadWriter".into(),
            Shape::Foreign => self.ty(Ty::foreign(marshalling.c_side.c)),
            Shape::Address if self.is_code(marshalling) => "uintptr".into(),
            Shape::Address | Shape::Slice(Some(_)) => self.ty(Ty::foreign(TypeId::VOID_POINTER)),
            Shape::Arguments => "...any".into(),
            Shape::Absent | Shape::End => String::new(),
        }
    }

    pub(super) fn is_code(&self, marshalling: &Marshalling) -> bool {
        self.program.types.signature(marshalling.target).is_some()
    }

    pub(super) fn types(&self) {
        let alias = |name: &str, own: &str, c_name| {
            if name != own {
                self.declare(Doc::new(&format!("{name} is C's {c_name}.")), &format!("type {name} = {own}"));
            }
        };
        for &id in self.plan.enums.iter().filter(|&&id| self.program.is_named_enum(id)) {
            let name = self.ty(Ty::plain(self.program.enum_types[id]));
            alias(&name, self.go.names.enums[id].as_str(), enum_name(self.program, id));
        }
        for (id, object) in self.plan.objects.iter_enumerated() {
            let name = &self.names.objects[id].name;
            match object.identity {
                Identity::Record(record) => {
                    self.go.used_records[record].mark();
                    alias(name, self.go.names.records[record].as_str(), object.c_name);
                }
                Identity::Word(_) => {
                    let doc = Doc::new(&format!("{name} is C's {}: a handle, or 0 for none.", object.c_name));
                    self.declare(doc, &format!("type {name} uintptr"));
                }
            }
            self.record(
                format!("type {}", object.c_name),
                Entry { go: format!("type {name}"), loc: object.loc, ..Entry::default() },
            );
            self.makers(id);
            for (index, member) in object.members.iter().enumerate() {
                match member.storage {
                    Storage::Field(record, _) if is_direct(member, self.pointers, self.program) => {
                        let (field, ty) =
                            (self.go.layouts[record].members[index].name, self.pointers.field(record, index));
                        let go = format!("{name}.{field} {}", self.ty(ty));
                        self.record(
                            format!("{}.{}", object.c_name, member.name),
                            self.variable_entry(member, go),
                        );
                    }
                    _ => self.accessors(member, Some(id), &self.names.objects[id].members[index]),
                }
            }
        }
    }

    /// For a struct that callers fill in, and that raw pointers point to.
    fn makers(&self, id: ObjectId) {
        let (object, names) = (&self.plan.objects[id], &self.names.objects[id]);
        let (name, Some((new, free))) = (&names.name, &names.makers) else { return };
        let align = self.program.types.align_of(object.target);
        let doc = format!(
            "{new} returns a zero {name} outside Go's heap, with C's alignment. Release it with [{name}.{free}]."
        );
        self.declare(
            Doc::new(&doc),
            &format!("func {new}() *{name} {{\nreturn guest.New[{name}]({align})\n}}"),
        );
        let doc = format!("{free} releases the memory of [{new}], and nothing that it points to.");
        self.declare(Doc::new(&doc), &format!("func (r *{name}) {free}() {{\nguest.Free(r)\n}}"));
        let why = vec!["raw pointers point to it".into()];
        self.record(
            format!("new {}", object.c_name),
            Entry { go: format!("func {new}() *{name}"), why, ..Entry::default() },
        );
    }
}
