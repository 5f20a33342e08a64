//! Enum specifiers (C23 6.7.3.3). As in gcc, the underlying type is unsigned unless a value is
//! negative, and as wide as `int` unless the values need more or the enum is packed.

use crate::ctypes::{Enum, EnumId, Enumerator, IntKind, TypeId, TypeKind};
use crate::ir::ItemKind;
use crate::parse::attributes::{AttributeFlags, Attributes};
use crate::parse::notes::append_notes;
use crate::parse::scope::Meaning;
use crate::parse::{Parsed, Parser};
use crate::preprocess::{Punct, Token};
use crate::source::Notes;

impl Parser<'_> {
    /// "enum" attributes tag? (":" type)? ("{" enumerator,* "}" attributes)?
    pub(super) fn enum_specifier(&mut self) -> Parsed<TypeId> {
        let keyword = self.advance();
        let mut attributes = Attributes::default();
        let tag = self.tag(&mut attributes)?;
        let place = tag.unwrap_or(keyword);
        let fixed = self.underlying_type()?;
        let defines = self.at(Punct::LBrace);
        let id = match self.tag_meaning(tag) {
            Some(Meaning::Enum(id)) if defines && !self.types.enums[id].enumerators.is_empty() => {
                return self.clash(place, "is already defined", self.types.enums[id].loc);
            }
            Some(Meaning::Enum(id)) => id,
            Some(other) => {
                return self.clash(place, "is another kind of tag", self.loc_of_meaning(other));
            }
            None => {
                let tag = tag.map(|tag| tag.text);
                let id = self.types.enums.push(Enum {
                    tag,
                    loc: place.loc,
                    underlying: IntKind::UInt,
                    enumerators: Vec::new(),
                });
                if let Some(tag) = tag {
                    self.scopes.bind(tag, Meaning::Enum(id));
                }
                id
            }
        };
        if let Some(underlying) = fixed {
            self.types.enums[id].underlying = underlying;
            self.tagged.fixed_enums.insert(id);
        }
        if defines {
            self.types.enums[id].loc = place.loc;
            self.enum_body(id, place, attributes)?;
        }
        Ok(self.types.plain(TypeKind::Enum(id)))
    }

    fn underlying_type(&mut self) -> Parsed<Option<IntKind>> {
        // Without a type after it, the colon starts a bit-field's width or a generic association.
        if !self.at(Punct::Colon) || !self.starts_specifiers(self.peek()) {
            return Ok(None);
        }
        let loc = self.advance().loc;
        let ty = self.specifiers()?.ty;
        match *self.types.kind(ty) {
            TypeKind::Int(kind) => Ok(Some(kind)),
            TypeKind::Bool => Ok(Some(IntKind::UChar)),
            _ => self.error(loc, "the underlying type of an enum must be an integer type"),
        }
    }

    fn enum_body(&mut self, id: EnumId, place: Token, mut attributes: Attributes) -> Parsed<()> {
        let mut notes = self.notes.held.take();
        self.advance();
        self.close_notes(&mut notes);
        while self.enumerator(id)? && !self.at(Punct::RBrace) {}
        let left_over = self.final_notes();
        append_notes(self.last_enumerator_notes(id), left_over);
        self.expect(Punct::RBrace)?;
        self.attributes(&mut attributes)?;
        if !self.tagged.fixed_enums.contains(&id) {
            let values = || self.types.enums[id].enumerators.iter().map(|e| e.value);
            let signed = values().any(|value| value < 0);
            let needed = |value: i128| 128 - value.max(!value).leading_zeros() + u32::from(signed);
            let least = if attributes.flags.contains(AttributeFlags::PACKED) { 8 } else { 32 };
            let mut underlying = IntKind::holding(values().map(needed).fold(least, u32::max), signed);
            let resized = self.resized(underlying.type_id(), &mut attributes, place.loc)?;
            if let TypeKind::Int(kind) = *self.types.kind(resized) {
                underlying = kind;
            }
            self.types.enums[id].underlying = underlying;
        }
        self.tagged.finished_enums.insert(id);
        if self.is_bundled(place) {
            self.notes.held = notes;
        } else {
            self.push_item(ItemKind::Enum(id), place.loc, notes);
        }
        Ok(())
    }

    /// enumerator: name attributes ("=" constant)? ","?
    ///
    /// Returns whether there was a comma.
    fn enumerator(&mut self, id: EnumId) -> Parsed<bool> {
        let mut notes = self.open_notes();
        let name = self.identifier()?;
        self.skip_attributes()?;
        let explicit = self.eat(Punct::Eq);
        let previous = self.types.enums[id].enumerators.last().map(|previous| previous.value);
        let (value, written) = if explicit {
            let mark = self.mark();
            let expr = self.conditional()?;
            let value = (self.require_integer(expr)?, self.phrase(expr));
            self.discard(mark);
            value
        } else {
            (previous.map_or(0, |value| value.wrapping_add(1)), None)
        };
        let range = self.types.int_range(self.types.enums[id].underlying.type_id());
        if self.tagged.fixed_enums.contains(&id) && range.is_some_and(|range| range.wrap(value) != value) {
            return self
                .error(name.loc, format!("the value of `{}` does not fit the enum's type", name.text));
        }
        let continues = self.eat(Punct::Comma);
        self.close_notes(&mut notes);
        let enumerators = &mut self.types.enums[id].enumerators;
        enumerators.push(Enumerator { name: name.text, value, explicit, written, loc: name.loc, notes });
        let index = enumerators.len() as u32 - 1;
        self.bind_new(name, Meaning::Enumerator(id, index))?;
        Ok(continues)
    }

    fn last_enumerator_notes(&mut self, id: EnumId) -> &mut Notes {
        let enumerators = &mut self.types.enums[id].enumerators;
        let last = enumerators.len() - 1;
        &mut enumerators[last].notes
    }

    pub(in crate::parse) fn enumerator_type(&mut self, id: EnumId, index: u32) -> TypeId {
        let value = self.types.enums[id].enumerators[index as usize].value;
        let is_fixed = self.tagged.fixed_enums.contains(&id);
        if !is_fixed && i32::try_from(value).is_ok() {
            TypeId::INT
        } else if is_fixed || self.tagged.finished_enums.contains(&id) {
            self.types.plain(TypeKind::Enum(id))
        } else if u32::try_from(value).is_ok() {
            TypeId::UINT
        } else if i64::try_from(value).is_ok() {
            TypeId::LONG
        } else {
            TypeId::ULONG
        }
    }
}
