//! Builds Go structs that have C's layout.
//!
//! A member that Go would place where C does is a field. The others are reached by methods:
//! bit-fields share integer fields, a misaligned member lies in bytes, and a union is one block
//! of integers. Padding is spelled out only where Go's own would differ.

use std::ops::Range;

use index_vec::IndexVec;
use rustc_hash::FxHashSet;

use super::Used;
use super::names::Names;
use crate::ctypes::layout::MAX_REGISTER_BYTES;
use crate::ctypes::{Field, Record, RecordId, TypeId, TypeKind};
use crate::go::Scope;
use crate::ir::{Holder, Program};
use crate::link::MAX_TYPE_SIZE;
use crate::name::Name;
use crate::pointers::{Owner, Pointers};
use crate::vectors::Vectors;

/// Go keeps a struct in registers only if it has no more fields than this.
const MAX_REGISTER_FIELDS: usize = 4;

#[derive(Default)]
pub struct Layout {
    /// The constant for its size, which is declared if anything has measured it.
    pub size: Option<Name>,
    pub is_measured: Used,
    /// Generic code may count its elements from C's bytes.
    pub is_counted: Used,
    /// One for each of the record's fields.
    pub members: Vec<Member>,
    pub parts: Vec<Part>,
    pub align: u64,
    /// The method that gives the elements that follow the record in its block.
    pub tail: Option<Name>,
    /// The members, all fields, that lie in an embedded struct, and its name.
    pub embedded: Option<(Range<usize>, Name)>,
}

pub struct Member {
    pub name: Name,
    pub access: Access,
    /// The field for the index of a cursor that is a pair. The slice has the member's own name.
    pub position: Option<Name>,
    /// The method that sets a bit-field.
    pub setter: Name,
    /// The method that initialises a member that is no field.
    pub initialiser: Name,
    pub initialised: Used,
    /// The method that gives the value of a small union's member.
    pub reader: Name,
    pub read: Used,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Access {
    Field,
    /// A method gives its address, which is that of the storage.
    Stored(Storage),
    /// A method gives its address, which is this far into the record.
    Offset(u64),
    Bits(Storage),
    /// A method gives its elements, which lie outside the record.
    Tail,
}

/// A Go field of `count` unsigned integers of `unit` bytes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Storage {
    pub name: Name,
    pub offset: u64,
    pub unit: u64,
    pub count: u64,
}

pub enum Part {
    Field(usize),
    Storage(Storage),
    Padding(u64),
    /// Says that the fields share their storage in C.
    UnionMark,
}

pub fn lay_out_all(
    program: &Program,
    pointers: &Pointers,
    vectors: &Vectors,
    names: &mut Names,
) -> IndexVec<RecordId, Layout> {
    let mut layouts: IndexVec<RecordId, Option<Layout>> =
        program.types.records.iter().map(|_| None).collect();
    for id in program.types.records.indices() {
        record_align(pointers, names, &mut layouts, id);
        let is_removed = |part: &Part| matches!(*part, Part::Field(index) if vectors.is_removed(Holder::Member(id, index)));
        layouts[id].iter_mut().for_each(|layout| layout.parts.retain(|part| !is_removed(part)));
    }
    let passed: FxHashSet<RecordId> = (program.symbols.iter())
        .filter_map(|symbol| program.types.signature(symbol.ty))
        .flat_map(|signature| signature.params.iter().chain([&signature.result]))
        .filter_map(|&ty| program.types.record_id(ty))
        // A library's callers could not name the nested fields in a literal.
        .filter(|&id| program.main.is_some() || !names.records[id].as_str().starts_with(char::is_uppercase))
        .filter(|&id| !names.is_public(id) && pointers.type_parameter_count(Owner::Record(id)) == 0)
        .collect();
    for id in program.types.records.indices().filter(|id| passed.contains(id)) {
        let run = run_to_embed(pointers, names, &mut layouts, id);
        if let (Some(run), Some(layout)) = (run, &mut layouts[id]) {
            let name = names.helper_type(names.records[id], "part");
            layout.embedded = layout.members.iter().all(|member| member.name != name).then_some((run, name));
        }
    }
    let named = |(id, layout): (RecordId, Option<Layout>)| Layout {
        size: Some(names.size_constant(id)),
        ..layout.unwrap_or_default()
    };
    layouts.into_iter_enumerated().map(named).collect()
}

/// The fields to nest so that Go keeps a small struct in registers, if that moves none of them.
fn run_to_embed(
    pointers: &Pointers,
    names: &Names,
    layouts: &mut Layouts,
    id: RecordId,
) -> Option<Range<usize>> {
    let program = pointers.program();
    let (record, parts) = (&program.types.records[id], &layouts[id].as_ref()?.parts);
    let (fields, count) = (&record.fields, record.fields.len());
    let is_plain = parts.len() == count
        && parts.iter().all(|part| matches!(part, Part::Field(_)))
        && fields.iter().all(|field| !program.types.is_array(field.ty))
        && (0..count).all(|index| !pointers.is_pair_member(id, index));
    let length = (count + 1).checked_sub(MAX_REGISTER_FIELDS)?;
    if !is_plain || record.size > MAX_REGISTER_BYTES || !(2..=MAX_REGISTER_FIELDS).contains(&length) {
        return None;
    }
    let aligns: Vec<u64> = fields.iter().map(|field| go_align(pointers, names, layouts, field.ty)).collect();
    (0..=count - length).map(|start| start..start + length).find(|run| {
        let (align, last) = (aligns[run.clone()].iter().copied().fold(1, u64::max), &fields[run.end - 1]);
        let end = last.offset + program.types.size_of(last.ty).unwrap_or(0);
        fields[run.start].offset.is_multiple_of(align)
            && end.next_multiple_of(align) <= fields.get(run.end).map_or(record.size, |next| next.offset)
    })
}

type Layouts = IndexVec<RecordId, Option<Layout>>;

fn record_align(pointers: &Pointers, names: &Names, layouts: &mut Layouts, id: RecordId) -> u64 {
    if layouts[id].is_none() {
        layouts[id] = Some(lay_out(pointers, names, layouts, id));
    }
    layouts[id].as_ref().map_or(1, |layout| layout.align)
}

fn go_align(pointers: &Pointers, names: &Names, layouts: &mut Layouts, ty: TypeId) -> u64 {
    let program = pointers.program();
    match *program.types.kind(ty) {
        TypeKind::Array(element, _) | TypeKind::Vector(element, _) => {
            go_align(pointers, names, layouts, element)
        }
        TypeKind::Record(id) => record_align(pointers, names, layouts, id),
        _ => program.types.align_of(program.bare(ty)).min(8).into(),
    }
}

fn lay_out(pointers: &Pointers, names: &Names, layouts: &mut Layouts, id: RecordId) -> Layout {
    let program = pointers.program();
    let record = &program.types.records[id];
    let mut scope = Scope::default();
    let members = record
        .fields
        .iter()
        .enumerate()
        .map(|(index, field)| {
            let is_union =
                program.types.record_id(field.ty).is_some_and(|id| program.types.records[id].is_union);
            let wish = field.name.map_or(if is_union { "union" } else { "struct" }, Name::as_str);
            let name = scope.claim(&names.field(id, index, wish), "_");
            Member {
                name,
                access: Access::Field,
                position: None,
                setter: name,
                initialiser: name,
                initialised: Used::default(),
                reader: name,
                read: Used::default(),
            }
        })
        .collect();
    let max_align = u64::from(record.align).clamp(1, 8);
    let mut builder = Builder { layout: Layout { members, align: 1, ..Layout::default() }, scope, end: 0 };
    // The link step refuses any use of such a record but `sizeof` and pointers.
    if record.go_name.is_some() || record.size > MAX_TYPE_SIZE {
        return Layout { align: max_align, ..builder.layout };
    }
    if pointers.is_split(id) {
        let parts =
            std::iter::once(Part::UnionMark).chain((0..record.fields.len()).map(Part::Field)).collect();
        return Layout { parts, align: max_align, ..builder.layout };
    }
    if record.is_union {
        builder.overlay(record, max_align);
    } else {
        builder.sequence(pointers, names, layouts, id, max_align);
    }
    let Builder { mut layout, mut scope, end } = builder;
    if end < record.size && pointers.keeps_elements_in_padding(id) {
        // Go need not copy a blank field.
        let name = scope.claim("padding", "_");
        layout.parts.push(Part::Storage(Storage { name, offset: end, unit: 1, count: record.size - end }));
    } else if end.next_multiple_of(layout.align) != record.size {
        layout.parts.push(Part::Padding(record.size - end));
    }
    for (index, member) in layout.members.iter_mut().enumerate() {
        let is_pair = member.access == Access::Field && pointers.is_pair_member(id, index);
        member.position = is_pair.then(|| scope.claim(&format!("{}Pos", member.name), "_"));
    }
    if let Some((tail, _)) = pointers.tail(id) {
        layout.tail =
            Some(tail.member.map_or_else(|| scope.claim("Tail", "_"), |index| layout.members[index].name));
    }
    for member in layout.members.iter_mut().filter(|member| member.access != Access::Field) {
        let (name, is_sealed) = (member.name, names.is_sealed(id));
        let mut method = |verb: &str, is_hidden: bool| match is_hidden {
            true => scope.claim(&format!("{}_{name}", verb.to_lowercase()), "_"),
            false => scope.claim(&format!("{verb}{name}"), "_"),
        };
        member.setter = method("Set", is_sealed && !name.as_str().starts_with(char::is_uppercase));
        member.initialiser = method("With", is_sealed);
        member.reader = method("As", is_sealed);
    }
    layout
}

struct Builder {
    layout: Layout,
    scope: Scope,
    /// Where the last Go field ends.
    end: u64,
}

impl Builder {
    fn place(&mut self, part: Part, offset: u64, size: u64, align: u64) {
        if self.end.next_multiple_of(align) != offset {
            self.layout.parts.push(Part::Padding(offset - self.end));
        }
        self.layout.parts.push(part);
        self.layout.align = self.layout.align.max(align);
        self.end = offset + size;
    }

    fn storage(&mut self, wish: &str, offset: u64, unit: u64, count: u64) -> Storage {
        let storage = Storage { name: self.scope.claim(wish, ""), offset, unit, count };
        if count > 0 {
            self.place(Part::Storage(storage), offset, unit * count, unit);
        }
        storage
    }

    fn overlay(&mut self, record: &Record, unit: u64) {
        let storage = self.storage("storage", 0, unit, record.size / unit);
        for (member, field) in self.layout.members.iter_mut().zip(&record.fields) {
            member.access = if field.bits.is_some() { Access::Bits(storage) } else { Access::Offset(0) };
        }
    }

    fn sequence(
        &mut self,
        pointers: &Pointers,
        names: &Names,
        layouts: &mut Layouts,
        id: RecordId,
        max_align: u64,
    ) {
        let (program, tail) = (pointers.program(), pointers.tail(id).and_then(|(tail, _)| tail.member));
        let record = &program.types.records[id];
        let mut index = 0;
        while let Some(field) = record.fields.get(index) {
            let run = record.fields[index..].iter().take_while(|field| field.bits.is_some()).count();
            if run > 0 {
                let limit = record.fields.get(index + run).map_or(record.size, |next| next.offset);
                let storage = self.bit_storage(&record.fields[index..index + run], limit, max_align);
                for member in &mut self.layout.members[index..index + run] {
                    member.access = Access::Bits(storage);
                }
                index += run;
                continue;
            }
            // A `va_list` has three words in C, and is one pointer in Go.
            let has_lists = *program.types.kind(program.types.innermost(field.ty)) == TypeKind::VaList;
            let size = program.types.size_of(field.ty).unwrap_or(0) / if has_lists { 3 } else { 1 };
            let align = go_align(pointers, names, layouts, field.ty);
            if tail == Some(index) {
                self.layout.members[index].access = Access::Tail;
            } else if size == 0 {
                self.layout.members[index].access = Access::Offset(field.offset);
            } else if field.offset.is_multiple_of(align) && align <= max_align {
                self.place(Part::Field(index), field.offset, size, align);
            } else {
                let wish = format!("bytes{}", self.layout.members[index].name);
                self.layout.members[index].access =
                    Access::Stored(self.storage(&wish, field.offset, 1, size));
            }
            index += 1;
        }
    }

    /// The widest useful integers that cover a run of bit-fields and end by `limit`.
    fn bit_storage(&mut self, run: &[Field], limit: u64, max_align: u64) -> Storage {
        let start = run[0].offset;
        let end_of = |field: &Field| {
            field.offset
                + field.bits.map_or(0, |bits| (u64::from(bits.shift) + u64::from(bits.width)).div_ceil(8))
        };
        let length = run.iter().map(end_of).max().unwrap_or(start) - start;
        let fits = |&unit: &u64| {
            unit <= max_align
                && unit < 2 * length
                && start.is_multiple_of(unit)
                && start + length.next_multiple_of(unit) <= limit
        };
        let unit = [8, 4, 2].into_iter().find(fits).unwrap_or(1);
        self.storage("bits", start, unit, length.div_ceil(unit))
    }
}
