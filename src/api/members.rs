//! Plans the types that the API exports, with their members, and its global variables.

use super::classify::Classifier;
use super::lengths::Siblings;
use super::plan::*;
use super::shapes::{Sibling, Spot};
use super::surface::comment;
use crate::ctypes::{RecordId, TypeId, TypeKind, TypedefId};
use crate::name::Name;

impl Classifier<'_, '_> {
    pub fn existing_object(&self, record: RecordId) -> Option<ObjectId> {
        self.objects.get(&Identity::Record(record)).copied()
    }

    /// The object that `target` is. `written` is the type in which it was met, and may name it.
    pub fn object(&mut self, identity: Identity, target: TypeId, written: TypeId) -> ObjectId {
        if let Some(&id) = self.objects.get(&identity) {
            return id;
        }
        let types = &self.program.types;
        let typedef_name = |id: TypedefId| types.typedefs[id].name;
        let handle = self.typedef_of(written).filter(|id| self.handles.contains_key(id));
        let (c_name, loc, is_open) = match identity {
            Identity::Word(id) => (typedef_name(id), types.typedefs[id].loc, false),
            Identity::Record(id) => {
                let typedef = handle.or(self.program.record_typedefs[id]).or(types[written].typedef);
                let name = typedef.map(typedef_name).or(types.records[id].tag);
                (
                    name.unwrap_or(crate::name!("")),
                    types.records[id].loc,
                    handle.is_none() && self.is_open(id),
                )
            }
        };
        let rename = self.settings.wish(c_name.as_str()).and_then(|wish| wish.rename.clone());
        let (hub, members) = (None, Vec::new());
        let object = Object { identity, c_name, loc, rename, target, hub, is_open, members };
        let id = self.plan.objects.push(object);
        self.objects.insert(identity, id);
        id
    }

    pub fn is_open(&self, id: RecordId) -> bool {
        let record = &self.program.types.records[id];
        record.complete && self.surface.open_records.contains(&id)
    }

    /// Exports the types that a value without pointers at its top is made of.
    pub fn add_value_type(&mut self, ty: TypeId) {
        let inner = self.program.types.innermost(ty);
        match *self.program.types.kind(self.program.bare(inner)) {
            TypeKind::Record(id) if self.program.types.records[id].go_name.is_none() => {
                self.object(Identity::Record(id), inner, inner);
            }
            TypeKind::Enum(id) => _ = self.plan.enums.insert(id),
            _ => {}
        }
    }

    pub fn add_members(&mut self, id: ObjectId) {
        let object = &self.plan.objects[id];
        let (Identity::Record(record), true) = (object.identity, object.is_open) else { return };
        let (outer, wish) = (object.c_name, self.settings.wish(object.c_name.as_str()));
        let fields = &self.program.types.records[record].fields;
        let sibling = |(index, field): (usize, &crate::ctypes::Field)| {
            let name = field.name.map_or(String::new(), |name| name.to_string());
            Sibling {
                c_side: self.probe.field(record, index),
                wish: wish.and_then(|wish| wish.field(&name)),
                name,
            }
        };
        let siblings: Vec<Sibling> = fields.iter().enumerate().map(sibling).collect();
        self.check_fields(wish, &siblings);
        let lengths = self.find_lengths(Siblings::Members, &siblings);
        let hooks = fields.iter().any(|field| self.is_allocator(field.ty));
        for (index, (sibling, field)) in siblings.iter().zip(fields).enumerate() {
            let export = sibling.wish.and_then(|wish| wish.export);
            let is_hook = hooks
                && self.callback_of(field.ty).is_some_and(|_| {
                    crate::analysis::allocators::has_allocator_type(
                        &self.program.types,
                        self.probe.target(sibling.c_side).c,
                    )
                });
            self.plan.exports_hooks |= is_hook && export == Some(true);
            if is_hook && export.is_none() {
                self.plan.omitted.push((
                    Name::new(&format!("{outer}.{}", sibling.name)),
                    field.loc,
                    Omission::Hook,
                ));
            }
            let data = self.data_of(index, &siblings, lengths[index]);
            let is_hidden = !export.unwrap_or(!is_hook && data.is_none());
            let first_new = self.plan.objects.next_idx();
            let mut member = match is_hidden {
                true => self.hidden(Storage::Field(record, index), sibling),
                false => self.variable(Storage::Field(record, index), sibling, lengths[index]),
            };
            if let Some(Shape::Callback(signature)) = member.set.as_mut().map(|set| &mut set.shape) {
                self.drop_data(signature, index, &siblings, &lengths);
            }
            if let Some(inner) =
                self.plan.objects.get_mut(first_new).filter(|inner| inner.c_name.as_str().is_empty())
            {
                inner.c_name = Name::new(&format!(
                    "{}_{}",
                    outer.as_str().trim_end_matches("_t"),
                    field.name.map_or("part", Name::as_str)
                ));
            }
            (member.loc, member.comment) = (field.loc, comment(&field.notes));
            if lengths.contains(&Some(Length::Folded(index))) {
                member.set = None;
            }
            self.plan.objects[id].members.push(member);
        }
    }

    fn hidden(&self, storage: Storage, sibling: &Sibling) -> Variable {
        Variable {
            storage,
            name: sibling.name.clone(),
            rename: sibling.wish.and_then(|wish| wish.rename.clone()),
            loc: crate::source::Loc::NONE,
            comment: Vec::new(),
            get: None,
            set: None,
            is_by_address: false,
        }
    }

    pub fn variable(&mut self, storage: Storage, sibling: &Sibling, length: Option<Length>) -> Variable {
        let (mut variable, types) = (self.hidden(storage, sibling), &self.program.types);
        let inner = self.program.types.innermost(sibling.c_side.c);
        let is_foreign = types.record_id(inner).is_some_and(|id| types.records[id].go_name.is_some());
        let is_list = types.is_array(sibling.c_side.c) && types.is_pointer(inner);
        let is_private = types.record_id(inner).is_some_and(|id| !self.is_open(id));
        if is_foreign || is_list || is_private || types.size_of(sibling.c_side.c).is_none_or(|size| size == 0)
        {
            return variable;
        }
        let mut marshalling = |direction| {
            Some(self.marshalling(sibling, direction, Spot::Variable, length)).filter(|p| !p.is_absent())
        };
        (variable.get, variable.set) = (marshalling(Direction::Out), marshalling(Direction::In));
        if let (Storage::Global(_), Some(record)) = (storage, types.record_id(sibling.c_side.c))
            && self.taken.contains(&record)
            && let Some(get) = &mut variable.get
        {
            let id = self.object(Identity::Record(record), sibling.c_side.c, sibling.c_side.c);
            self.plan.objects[id].hub = Some(sibling.c_side);
            (get.shape, get.target, get.why) =
                (Shape::Object(id), sibling.c_side.c, "is a struct whose address functions take");
            variable.is_by_address = true;
        }
        if self.is_const(sibling.c_side.c) && matches!(storage, Storage::Global(_)) {
            variable.set = None;
        }
        variable
    }
}
