//! The sizes and offsets of structs, in terms that stay right when the Go is edited.
//!
//! Each `sizeof` is a constant of its struct. That is Go's own size if the C may see the struct's bytes. Otherwise it
//! stays C's number, which then only counts elements.

use super::{Access, Form, GoTypes, Value};
use crate::ctypes::{RecordId, TypeId, TypeKind};
use crate::go::{BinaryOp, Decl, DeclKind, Expr, Package, Type, ValueSpec};
use crate::ir::ItemKind;
use crate::ir::constant::Constant;
use crate::name::Name;
use crate::pointers::{Owner, Ty};
use crate::source::{Line, NoteText, Notes};
use crate::{libc, name};

fn unsafe_call(function: Name, operand: Expr) -> Expr {
    Expr::Imported(Package::unsafe_(), function).call([operand])
}

fn comment(text: String) -> Notes {
    Some(Box::new(NoteText { above: vec![Line::Comment(text)], trailing: None }))
}

impl GoTypes<'_> {
    /// `sizeof` of a type that has `bytes` of them.
    pub fn size_of(&self, ty: TypeId, bytes: u64) -> Value {
        let number = |bytes: u64| self.literal(Constant::Int(bytes.into()), TypeId::ULONG);
        let record = self.types.record_id(self.types.innermost(ty)).filter(|&id| self.is_declared_here(id));
        let Some((id, each)) = record
            .map(|id| (id, self.types.records[id].size))
            .filter(|&(_, each)| each > 0 && bytes.is_multiple_of(each))
        else {
            return number(bytes);
        };
        let Some(name) = self.layouts[id].size else { return number(bytes) };
        self.used_records[id].mark();
        self.layouts[id].is_measured.mark();
        let form = if self.shows_go_layout(id) { Form::TypedConstant } else { Form::Untyped };
        let size = Value { expr: Expr::Name(name), form, ..number(each) };
        if bytes == each {
            size
        } else {
            self.arithmetic(crate::ir::BinaryOp::Mul, number(bytes / each), size)
        }
    }

    /// The runtime has to know C's size of what these point to.
    pub fn note_type_arguments(&self, arguments: &[Ty]) {
        let pointers = arguments.iter().filter(|ty| self.types.is_pointer(ty.c));
        let mut pending = Vec::from_iter(pointers.map(|&ty| self.pointers.pointee(ty).c));
        while let Some(ty) = pending.pop() {
            match self.types.record_id(self.types.innermost(ty)) {
                // The runtime adds up the fields of a generic struct, which has no one type to declare a size for.
                Some(id) if self.pointers.type_parameter_count(Owner::Record(id)) > 0 => {
                    pending.extend(self.types.records[id].fields.iter().map(|field| field.ty))
                }
                Some(id) => self.layouts[id].is_counted.mark(),
                None => {}
            }
        }
    }

    /// `offsetof` in a type, for the field that starts so many `bytes` in.
    pub fn offset_in(&self, ty: TypeId, bytes: u64) -> Value {
        let number = self.literal(Constant::Int(bytes.into()), TypeId::ULONG);
        match self.spelled_offset(ty, bytes) {
            Some(offset) => {
                Value { expr: offset.convert(self.go_type(number.ty)), form: Form::TypedConstant, ..number }
            }
            None => number,
        }
    }

    fn spelled_offset(&self, ty: TypeId, bytes: u64) -> Option<Expr> {
        let id =
            self.types.record_id(ty).filter(|&id| self.is_declared_here(id) && self.shows_go_layout(id))?;
        let (record, layout, whole) =
            (&self.types.records[id], &self.layouts[id], self.zero(Ty::plain(ty)).expr);
        let index = record
            .fields
            .iter()
            .rposition(|field| field.offset <= bytes)
            .filter(|_| bytes > 0 && layout.embedded.is_none())?;
        let (field, member) = (&record.fields[index], &layout.members[index]);
        let start = match member.access {
            Access::Field => unsafe_call(name!("Offsetof"), whole.select(member.name)),
            Access::Offset(offset) if offset == record.size => unsafe_call(name!("Sizeof"), whole),
            _ => return None,
        };
        Some(match bytes - field.offset {
            0 => start,
            rest => start.binary(
                BinaryOp::Add,
                self.spelled_offset(field.ty, rest).unwrap_or_else(|| Expr::literal(rest)),
            ),
        })
    }

    pub(super) fn is_declared_here(&self, id: RecordId) -> bool {
        let record = &self.types.records[id];
        record.go_name.is_none()
            && record.complete
            && record.size <= crate::link::MAX_TYPE_SIZE
            && !self.names.is_skipped(ItemKind::Record(id))
    }

    fn shows_go_layout(&self, id: RecordId) -> bool {
        (self.pointers.is_off_heap(id) || self.pointers.observation(id).is_some()) && self.has_layout_of_c(id)
    }

    pub(super) fn has_layout_of_c(&self, id: RecordId) -> bool {
        let fits = |index| {
            let part = self.pointers.field(id, index);
            let part = part.with(self.types.innermost(part.c));
            match *self.types.kind(part.c) {
                TypeKind::Record(inner) if self.types.records[inner].go_name.is_some() => true,
                TypeKind::Record(inner) => {
                    self.is_declared_here(inner) && crate::stack::deeper(|| self.has_layout_of_c(inner))
                }
                TypeKind::Pointer(_) => {
                    let properties = self.pointers.properties(part);
                    properties.is_address || properties.is_integer || properties.is_callable
                }
                _ => true,
            }
        };
        !self.pointers.is_split(id)
            && self.pointers.type_parameter_count(Owner::Record(id)) == 0
            && (0..self.types.records[id].fields.len()).all(fits)
    }

    /// What a struct that lives in raw memory says of itself.
    pub fn raw_memory_notes(&self, id: RecordId) -> Notes {
        let text =
            format!("{} lives in raw memory, where Go's collector sees no pointers.", self.names.records[id]);
        comment(text).filter(|_| self.is_guarded(id))
    }

    fn is_guarded(&self, id: RecordId) -> bool {
        self.pointers.may_be_off_heap(id)
            && !self.types.records[id].is_union
            && self.is_declared_here(id)
            && self.has_layout_of_c(id)
    }

    /// The constant for a struct's size, and the checks that an edit has kept what its memory needs.
    pub fn size_declarations(&self, id: RecordId) -> Vec<Decl> {
        let (record, layout) = (&self.types.records[id], &self.layouts[id]);
        let own = Type::Named(self.names.records[id]);
        let size = |ty: Type| unsafe_call(name!("Sizeof"), Expr::Composite(ty, Vec::new()));
        let spec = |name, value| ValueSpec { name, ty: None, value: Some(value), notes: None };
        let mut kinds = Vec::new();
        if let Some(name) = layout.size.filter(|_| layout.is_measured.get()) {
            let value = match self.shows_go_layout(id) {
                true => size(own.clone()).convert(self.go_type(Ty::plain(TypeId::ULONG))),
                false => Expr::literal(record.size),
            };
            kinds.push((DeclKind::Const(vec![spec(name, value)]), None));
        }
        if layout.is_counted.get() && self.is_declared_here(id) && !self.shows_go_layout(id) {
            let bytes = layout
                .size
                .filter(|_| layout.is_measured.get())
                .map_or(Expr::literal(record.size), Expr::Name);
            kinds.push((
                DeclKind::Var(spec(name!("_"), libc!("SizeInC").instance(own.clone()).call([bytes]))),
                None,
            ));
        }
        if self.is_guarded(id) {
            let check = if self.is_comparable(id) { libc!("CheckRaw") } else { libc!("CheckRawFields") };
            let call = check.instance(own.clone()).call([Expr::literal(self.compound_field_count(id))]);
            kinds.push((DeclKind::Var(spec(name!("_"), call)), None));
        }
        if record.is_union && self.is_declared_here(id) && self.has_layout_of_c(id) {
            let is_own_struct =
                |&ty: &Ty| self.types.record_id(ty.c).is_some_and(|inner| self.is_declared_here(inner));
            let members =
                (0..record.fields.len()).map(|index| self.pointers.field(id, index)).filter(is_own_struct);
            let sizes = Vec::from_iter(members.map(|member| size(self.go_type(member))));
            let largest = (!sizes.is_empty()).then(|| crate::builtin!("max").call(sizes));
            kinds.extend(largest.map(|largest| {
                let room = size(own).binary(BinaryOp::Sub, largest);
                (
                    DeclKind::Const(vec![spec(name!("_"), room)]),
                    comment("Each member must fit in the storage.".into()),
                )
            }));
        }
        kinds.into_iter().map(|(kind, notes)| Decl { kind, notes }).collect()
    }

    /// The Go fields of a struct, each without the arrays around it.
    fn field_elements(&self, id: RecordId) -> impl Iterator<Item = Ty> {
        let fields =
            self.layouts[id].members.iter().enumerate().filter(|(_, member)| member.access == Access::Field);
        fields
            .map(move |(index, _)| self.pointers.field(id, index))
            .map(|part| part.with(self.types.innermost(part.c)))
    }

    /// The fields that are no numbers.
    fn compound_field_count(&self, id: RecordId) -> usize {
        let is_number = |part: &Ty| match *self.types.kind(part.c) {
            TypeKind::Pointer(_) => self.pointers.properties(*part).is_integer,
            TypeKind::Vector(..) => true,
            _ => self.is_arithmetic(part.c) && !self.is_wide(part.c),
        };
        self.field_elements(id).filter(|part| !is_number(part)).count()
    }

    fn is_comparable(&self, id: RecordId) -> bool {
        self.types.records[id].go_name.is_none()
            && self.field_elements(id).all(|part| match *self.types.kind(part.c) {
                TypeKind::Record(inner) => crate::stack::deeper(|| self.is_comparable(inner)),
                TypeKind::Pointer(_) => !self.pointers.properties(part).is_callable,
                _ => true,
            })
    }
}
