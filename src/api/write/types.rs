//! The types that callers see, and the declarations of those that the translation lacks.

use super::Writer;
use super::body::{guest, guest_of, signature};
use super::doc::Doc;
use crate::api::changes::Entry;
use crate::api::exports::{enum_name, is_direct};
use crate::api::plan::*;
use crate::ctypes::TypeId;
use crate::emit;
use crate::go::{DeclKind, Expr, Package, Type};
use crate::name;
use crate::name::Name;
use crate::pointers::Ty;

impl Writer<'_> {
    /// The translation's type, by the API's names.
    pub(super) fn ty(&self, ty: Ty) -> Type {
        let mut ty = self.go.unaliased(self.go.go_type(ty));
        ty.for_each_part(&mut |part| {
            if let Type::Named(name) = part
                && let Some(alias) = self.names.aliases.get(name)
            {
                *name = *alias;
            }
        });
        ty
    }

    /// The translation's type for what the caller's pointer points to.
    pub(super) fn element(&self, marshalling: &Marshalling) -> Ty {
        self.pointers.target(marshalling.go_side)
    }

    /// Whether a list's length is known, so that it can be a slice.
    pub(super) fn is_bounded(&self, marshalling: &Marshalling) -> bool {
        marshalling.goes_in()
            || matches!(marshalling.length, Some(Length::Folded(_) | Length::Within(_) | Length::Computed(_)))
            || self.pointers.properties(marshalling.go_side).has_bounds
    }

    /// The type that callers see. A value that they do not see has none.
    pub(super) fn public(&self, marshalling: &Marshalling) -> Type {
        let io = |name| Type::Imported(Package::io(), name, Vec::new());
        match &marshalling.shape {
            Shape::Plain if self.loans.goes_by_pointer(marshalling) => self.ty(marshalling.c_side).pointer(),
            Shape::Plain => self.ty(marshalling.c_side),
            Shape::Truth => Type::bool(),
            Shape::Text if self.loans.stays_pointer(marshalling) => Type::byte().pointer(),
            Shape::Text => Type::string(),
            Shape::Slice(None) if self.is_bounded(marshalling) => self.ty(self.element(marshalling)).slice(),
            Shape::Slice(Some(inner)) if self.is_bounded(marshalling) => self.public(inner).slice(),
            Shape::Slice(None) | Shape::Reference => self.ty(self.element(marshalling)).pointer(),
            &Shape::Object(id) if self.api.is_word(id) => Type::Named(self.names.objects[id].name),
            &Shape::Object(id) => Type::Named(self.names.objects[id].name).pointer(),
            Shape::Cell { inner, .. } => self.public(inner),
            Shape::Callback(signature) => self.callback_type(signature),
            Shape::Position(_) => Type::int(),
            Shape::Value => Type::any(),
            Shape::Stream(Stream::Reader) => io(name!("Reader")),
            Shape::Stream(Stream::Writer) => io(name!("Writer")),
            Shape::Stream(Stream::File) => io(name!("ReadWriter")),
            Shape::Foreign => self.ty(Ty::foreign(marshalling.c_side.c)),
            Shape::Address if self.is_code(marshalling) => Type::uintptr(),
            Shape::Address | Shape::Slice(Some(_)) => self.ty(Ty::foreign(TypeId::VOID_POINTER)),
            Shape::Arguments => Type::any().slice(),
            Shape::Absent | Shape::End => Type::Inferred,
        }
    }

    pub(super) fn is_code(&self, marshalling: &Marshalling) -> bool {
        self.program.types.signature(marshalling.target).is_some()
    }

    pub(super) fn types(&self) {
        for &id in self.plan.enums.iter().filter(|&&id| self.program.is_named_enum(id)) {
            self.go.used_enums[id].mark();
            self.alias(self.go.names.enums[id], enum_name(self.program, id));
        }
        for (id, object) in self.plan.objects.iter_enumerated() {
            let name = self.names.objects[id].name;
            match object.identity {
                Identity::Record(record) => {
                    self.go.used_records[record].mark();
                    self.alias(self.go.names.records[record], object.c_name);
                }
                Identity::Word(_) => {
                    let doc = Doc::new(&format!("{name} is C's {}: a handle, or 0 for none.", object.c_name));
                    self.declare(doc, DeclKind::Defined(name.into(), Type::uintptr()));
                }
            }
            self.record(
                format!("type {}", object.c_name),
                Entry { go: format!("type {name}"), loc: object.loc, ..Entry::default() },
            );
            self.constructor(id);
            for (index, member) in object.members.iter().enumerate() {
                match member.storage {
                    Storage::Field(record, _) if is_direct(member, self.pointers, self.program) => {
                        let (field, ty) =
                            (self.go.layouts[record].members[index].name, self.pointers.field(record, index));
                        let go = format!("{name}.{field} {}", emit::print_expr(&Expr::Type(self.ty(ty))));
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

    /// Exports a type of the translation's, unless its own name does.
    fn alias(&self, own: Name, c_name: Name) {
        if let Some(&name) = self.names.aliases.get(&own) {
            self.declare(
                Doc::new(&format!("{name} is C's {c_name}.")),
                DeclKind::Alias(name.into(), Type::Named(own)),
            );
        }
    }

    /// `NewT` and `Free`, for a struct that callers fill in and that raw pointers point to.
    fn constructor(&self, id: ObjectId) {
        let (object, names) = (&self.plan.objects[id], &self.names.objects[id]);
        let (name, Some((new, free))) = (names.name, names.constructor) else { return };
        let (ty, align) = (Type::Named(name), self.program.types.align_of(object.target));

        let mut body = self.body();
        body.ret([guest_of("New", ty.clone(), [Expr::literal(align)])]);
        let doc = format!(
            "{new} returns a zero {name} outside Go's heap, with C's alignment. Release it with [{name}.{free}]."
        );
        let go =
            self.declare(Doc::new(&doc), body.into_func(None, new, signature(&[], [ty.clone().pointer()])));
        let why = vec!["raw pointers point to it".into()];
        self.record(format!("new {}", object.c_name), Entry { go, why, ..Entry::default() });

        let mut body = self.body();
        let this = body.plain_param("r", ty.pointer());
        body.call(guest("Free", [this.expr()]));
        let doc = format!("{free} releases the memory of [{new}], and nothing that it points to.");
        self.declare(Doc::new(&doc), body.into_func(Some(this), free, signature(&[], [])));
    }
}
