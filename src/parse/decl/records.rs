//! Struct and union specifiers (C11 6.7.2.1), and the tags that they share with enums.

use rustc_hash::{FxHashMap, FxHashSet};

use super::declarator::{MAX_TYPE_DEPTH, Naming};
use super::specifiers::Specifiers;
use crate::ctypes::layout::{Layout, MemberShape};
use crate::ctypes::{ArrayLength, EnumId, Field, Record, RecordId, TypeId, TypeKind};
use crate::ir::ItemKind;
use crate::name::Name;
use crate::parse::attributes::{AttributeFlags, Attributes};
use crate::parse::keywords::Keyword;
use crate::parse::notes::append_notes;
use crate::parse::scope::{Meaning, Namespace};
use crate::parse::{Parsed, Parser};
use crate::preprocess::{Punct, Token};
use crate::project::Standard;
use crate::source::{Loc, Notes};

/// What the parser knows of records and enums beyond their entries in `Types`.
#[derive(Default)]
pub(in crate::parse) struct TaggedTypes {
    /// The field with this name, or the anonymous one that holds it.
    pub members: FxHashMap<(RecordId, Name), u32>,
    /// Where a field is not aligned as its type is.
    pub member_alignments: FxHashMap<(RecordId, u32), u32>,
    pub transparent: FxHashSet<RecordId>,
    /// The records that stand for complex types, by the type of their parts.
    pub complex: FxHashMap<TypeId, RecordId>,
    /// The incomplete records that stand for `_Float128` and its kin.
    pub(super) unsupported: FxHashMap<Name, TypeId>,
    /// How many levels of records and arrays each complete record is.
    depths: FxHashMap<RecordId, u32>,
    /// Those whose definition has begun.
    defined_records: FxHashSet<RecordId>,
    pub(super) finished_enums: FxHashSet<EnumId>,
    /// Those declared with an underlying type.
    pub(super) fixed_enums: FxHashSet<EnumId>,
}

struct Member {
    name: Option<Name>,
    shape: MemberShape,
    loc: Loc,
    notes: Notes,
}

impl Parser<'_> {
    /// What the tag already means here. A definition or a lone `struct s;` ignores outer scopes.
    pub(super) fn tag_meaning(&self, tag: Option<Token>) -> Option<Meaning> {
        if self.at(Punct::LBrace) || self.at(Punct::Semicolon) {
            self.scopes.own(tag?.text, Namespace::Tag)
        } else {
            Some(self.scopes.find(tag?.text, Namespace::Tag)?.0)
        }
    }

    /// Reads what follows `struct`, `union` or `enum`, up to the body.
    pub(super) fn tag(&mut self, attributes: &mut Attributes) -> Parsed<Option<Token>> {
        self.attributes(attributes)?;
        if self.at(Punct::LBrace) || self.at(Punct::Colon) { Ok(None) } else { self.identifier().map(Some) }
    }

    /// ("struct" | "union") attributes tag? ("{" member-declaration* "}" attributes)?
    pub(super) fn record_specifier(&mut self, is_union: bool) -> Parsed<TypeId> {
        let keyword = self.advance();
        let mut attributes = Attributes::default();
        let tag = self.tag(&mut attributes)?;
        let place = tag.unwrap_or(keyword);
        let defines = self.at(Punct::LBrace);
        let earlier = match self.tag_meaning(tag) {
            Some(meaning @ Meaning::Record(id)) if defines && self.tagged.defined_records.contains(&id) => {
                let repeats = self.types.records[id].complete && self.dialect.standard == Some(Standard::C23);
                if repeats {
                    // C23 6.7.3.4 lets a definition be repeated.
                    self.skip_brackets();
                    return Ok(self.types.plain(TypeKind::Record(id)));
                }
                if !self.yields_to_user(meaning, place) {
                    return self.clash(place, "is already defined", self.types.records[id].loc);
                }
                None
            }
            Some(Meaning::Record(id)) if self.types.records[id].is_union == is_union => Some(id),
            Some(other) => {
                return self.clash(place, "is another kind of tag", self.loc_of_meaning(other));
            }
            None => None,
        };
        let id = earlier.unwrap_or_else(|| {
            let tag = tag.map(|tag| tag.text);
            let id = self.types.records.push(Record { tag, loc: place.loc, is_union, ..Record::default() });
            if let Some(tag) = tag {
                self.scopes.bind(tag, Meaning::Record(id));
            }
            id
        });
        if defines {
            self.types.records[id].loc = place.loc;
            self.record_body(id, place, &mut attributes)?;
        }
        let record = &mut self.types.records[id];
        record.go_name = attributes.go_name.or(record.go_name);
        Ok(self.types.plain(TypeKind::Record(id)))
    }

    fn record_body(&mut self, id: RecordId, place: Token, attributes: &mut Attributes) -> Parsed<()> {
        self.tagged.defined_records.insert(id);
        let mut notes = self.notes.held.take();
        self.advance();
        self.close_notes(&mut notes);
        let mut members = Vec::new();
        while !self.at(Punct::RBrace) && !self.at_end() {
            self.recovering(|parser| parser.member_declaration(&mut members));
        }
        // What no member took stays with the last one.
        let mut left_over = self.notes.held.take();
        append_notes(&mut left_over, self.final_notes());
        let pack = self.pragmas.pack;
        self.expect(Punct::RBrace)?;
        self.attributes(attributes)?;
        if attributes.flags.contains(AttributeFlags::TRANSPARENT_UNION) {
            self.tagged.transparent.insert(id);
        }
        if attributes.flags.contains(AttributeFlags::MS_STRUCT)
            && members.iter().any(|m| m.shape.width.is_some())
        {
            self.refuse(
                place.loc,
                "bit-fields with the `ms_struct` layout are not supported",
                "remove the attribute",
            )?;
        }
        let unplaced = self.lay_out(id, members, pack, attributes)?;
        let last_field = self.types.records[id].fields.last_mut();
        let keeper = last_field.map_or(&mut notes, |field| &mut field.notes);
        append_notes(keeper, unplaced);
        append_notes(keeper, left_over);
        if self.is_bundled(place) {
            self.notes.held = notes;
        } else {
            self.push_item(ItemKind::Record(id), place.loc, notes);
        }
        Ok(())
    }

    /// member-declaration: specifiers (declarator? (":" constant)?),* ";"
    fn member_declaration(&mut self, members: &mut Vec<Member>) -> Parsed<()> {
        let above = self.open_notes();
        append_notes(&mut self.notes.held, above);
        while self.eat_keyword(Keyword::Extension) {}
        if self.eat(Punct::Semicolon) {
            return Ok(());
        }
        if self.keyword() == Some(Keyword::StaticAssert) {
            return self.static_assertion();
        }
        if !self.at_type_name() && !self.at_attribute() && !self.at_unknown_type() {
            return self.expected("a member's type");
        }
        // The comment describes the member, even if its type is defined here.
        let mut notes = self.notes.held.take();
        let (mark, loc) = (self.mark(), self.loc());
        let specifiers = self.specifiers()?;
        if self.eat(Punct::Semicolon) {
            self.close_notes(&mut notes);
            let Specifiers { ty, attributes, .. } = specifiers;
            let is_untagged = self.types.record_id(ty).is_some_and(|id| self.types.records[id].tag.is_none());
            if is_untagged && self.types[ty].typedef.is_none() {
                members.push(Member { name: None, shape: shape(ty, None, true, &attributes), loc, notes });
            } else {
                self.notes.held = notes;
            }
            return Ok(());
        }
        loop {
            let mut member = self.member(&specifiers)?;
            self.frame.pending.truncate(mark.pending);
            let is_last = !self.eat(Punct::Comma);
            if is_last && !self.at(Punct::RBrace) {
                self.expect(Punct::Semicolon)?;
            }
            self.close_notes(&mut notes);
            member.notes = notes;
            members.push(member);
            if is_last {
                return Ok(());
            }
            notes = self.final_notes();
        }
    }

    fn member(&mut self, specifiers: &Specifiers) -> Parsed<Member> {
        let naming = if self.at(Punct::Colon) { Naming::Absent } else { Naming::Required };
        let mut declarator = self.declarator(specifiers, naming)?;
        let (mut ty, loc) = (declarator.ty, declarator.name.loc);
        let name = declarator.is_named.then_some(declarator.name.text);
        let mut width = None;
        if self.eat(Punct::Colon) {
            let bits = self.integer_constant()?;
            self.attributes(&mut declarator.attributes)?;
            let Some(range) = self.types.int_range(ty) else {
                return self.error(loc, "a bit-field must have an integer type");
            };
            let least = i128::from(name.is_some());
            if !(least..=range.bits.into()).contains(&bits) {
                return self.error(
                    loc,
                    format!("the width of this bit-field must be from {least} to {}", range.bits),
                );
            }
            width = Some(bits as u8);
        } else if !self.is_flexible(ty) {
            self.require_complete(declarator.name.text, ty, loc)?;
        }
        if self.types.is_variably_modified(ty) {
            self.refuse(
                loc,
                "a member with a variable-length array type is not supported",
                "use a flexible array member or a plain pointer",
            )?;
            ty = self.types.with_variable_lengths(ty, ArrayLength::Fixed(1));
        }
        Ok(Member { name, shape: shape(ty, width, name.is_some(), &declarator.attributes), loc, notes: None })
    }

    pub(in crate::parse) fn is_flexible(&self, ty: TypeId) -> bool {
        matches!(self.types.kind(ty), TypeKind::Array(_, ArrayLength::Unknown))
    }

    /// Completes the record. Returns the notes of unnamed bit-fields that no field follows.
    fn lay_out(
        &mut self,
        id: RecordId,
        members: Vec<Member>,
        pack: Option<u32>,
        attributes: &Attributes,
    ) -> Parsed<Notes> {
        let mut layout = Layout::new(self.types.records[id].is_union, pack, attributes.align);
        let mut fields = Vec::with_capacity(members.len());
        let mut carried = None;
        let count = members.len();
        for (index, Member { name, mut shape, loc, notes }) in members.into_iter().enumerate() {
            if self.is_flexible(shape.ty) && index + 1 < count && !self.types.records[id].is_union {
                return self.error(loc, "a flexible array member must come last");
            }
            shape.packed |= attributes.flags.contains(AttributeFlags::PACKED);
            let placement = layout.place(&self.types, shape);
            append_notes(&mut carried, notes);
            if !shape.named {
                continue;
            }
            if placement.align != self.types.align_of(shape.ty) {
                self.tagged.member_alignments.insert((id, fields.len() as u32), placement.align);
            }
            fields.push(Field {
                name,
                ty: shape.ty,
                offset: placement.offset,
                bits: placement.bits,
                loc,
                notes: carried.take(),
            });
        }
        let Some((size, align)) = layout.finish() else {
            return self.error(self.types.records[id].loc, "this type is too large");
        };
        let depth = 1 + fields.iter().map(|field| self.depth_by_value(field.ty)).max().unwrap_or(0);
        if depth > MAX_TYPE_DEPTH {
            return self.give_up(format!("this type has more than {MAX_TYPE_DEPTH} levels of members"));
        }
        self.tagged.depths.insert(id, depth);
        let record = &mut self.types.records[id];
        (record.fields, record.size, record.align, record.complete) = (fields, size, align, true);
        if let Some((name, loc)) = self.index_members(id) {
            return self.error(loc, format!("there is already a member `{name}`"));
        }
        Ok(carried)
    }

    fn depth_by_value(&self, ty: TypeId) -> u32 {
        match *self.types.kind(ty) {
            TypeKind::Array(element, _) => 1 + self.depth_by_value(element),
            TypeKind::Record(id) => self.tagged.depths.get(&id).copied().unwrap_or(0),
            _ => 0,
        }
    }

    /// Makes the members known by name. Returns a name that occurs twice.
    pub(in crate::parse) fn index_members(&mut self, id: RecordId) -> Option<(Name, Loc)> {
        let mut duplicate = None;
        let mut inside = Vec::new();
        for (index, field) in (0..).zip(&self.types.records[id].fields) {
            let mut next = Some(field);
            while let Some(field) = next {
                match (field.name, self.types.record_id(field.ty)) {
                    (Some(name), _) if self.tagged.members.insert((id, name), index).is_some() => {
                        duplicate = Some((name, field.loc))
                    }
                    (None, Some(anonymous)) => inside.extend(&self.types.records[anonymous].fields),
                    _ => {}
                }
                next = inside.pop();
            }
        }
        duplicate
    }
}

fn shape(ty: TypeId, width: Option<u8>, named: bool, attributes: &Attributes) -> MemberShape {
    MemberShape {
        ty,
        width,
        named,
        packed: attributes.flags.contains(AttributeFlags::PACKED),
        align: attributes.align,
    }
}
