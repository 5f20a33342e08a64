//! Initialisers (C11 6.7.9).
//!
//! Each pair of braces has a path: the chain of subobjects that leads to the next one to fill. A
//! designator sets the path, a value that is too small for its subobject extends it, and each value
//! advances it. Values are stored in a sparse tree, so that later ones can override earlier ones.

use rustc_hash::FxHashMap;

use crate::ctypes::{ArrayLength, TypeId, TypeKind};
use crate::ir::constant::Essence;
use crate::ir::{ExprId, ExprKind};
use crate::parse::{Parsed, Parser};
use crate::preprocess::{Punct, Token};
use crate::source::Loc;
use crate::stack::deeper;

/// The most nodes that the range designators of one unit may make.
const MAX_REPEATED_NODES: u64 = 8_000_000;

enum Init {
    Value(ExprId),
    List(List),
}

#[derive(Default)]
struct List {
    entries: Vec<(u64, Init)>,
    /// Positions in `entries`, kept once they stop ascending.
    positions: Option<Box<FxHashMap<u64, usize>>>,
}

impl List {
    fn slot(&mut self, index: u64) -> &mut Init {
        let end = self.entries.len();
        let position = match (&mut self.positions, self.entries.last()) {
            (None, None) => end,
            (None, Some(&(last, _))) if last < index => end,
            (None, Some(&(last, _))) if last == index => end - 1,
            (positions, _) => {
                let index_all = || Box::new(self.entries.iter().map(|entry| entry.0).zip(0..).collect());
                *positions.get_or_insert_with(index_all).entry(index).or_insert(end)
            }
        };
        if position == end {
            self.entries.push((index, Init::List(List::default())));
        }
        &mut self.entries[position].1
    }
}

/// The elements `first..=last` of an aggregate. Only a range designator makes them differ.
#[derive(Clone, Copy)]
struct Step {
    parent: TypeId,
    first: u64,
    last: u64,
}

impl Step {
    fn at(parent: TypeId, index: u64) -> Step {
        Step { parent, first: index, last: index }
    }
}

impl Parser<'_> {
    /// The result has the type `ty`, with a length if that is an array without one.
    pub(in crate::parse) fn initializer(&mut self, ty: TypeId) -> Parsed<ExprId> {
        let loc = self.loc();
        if !self.types.is_complete(ty) && !self.is_flexible(ty) {
            return self.error(
                loc,
                format!("the incomplete type `{}` cannot be initialised", self.types.describe(ty)),
            );
        }
        if self.types.is_variable_length(ty) && !self.next_is(Punct::RBrace) {
            return self.error(loc, "a variable-length array can be initialised only with `{}`");
        }
        if self.at(Punct::LBrace) {
            let init = self.braced(ty)?;
            return Ok(self.build(init, ty, loc));
        }
        let value = self.assignment()?;
        if self.types.is_array(ty) && !self.fills(value, ty) {
            return self.error(loc, "an array needs braces or a string of its own character type");
        }
        self.initialising(value, ty)
    }

    fn has_subobjects(&self, ty: TypeId) -> bool {
        match self.types.kind(ty) {
            TypeKind::Array(..) | TypeKind::Vector(..) => true,
            TypeKind::Record(_) => self.complex_part_type(ty).is_none(),
            _ => false,
        }
    }

    /// The type of this element or field, if there is one.
    pub(in crate::parse) fn subobject(&self, parent: TypeId, index: u64) -> Option<TypeId> {
        match *self.types.kind(parent) {
            TypeKind::Array(element, ArrayLength::Fixed(length)) => (index < length).then_some(element),
            TypeKind::Array(element, _) => Some(element),
            TypeKind::Vector(element, length) => (index < length.into()).then_some(element),
            TypeKind::Record(id) => Some(self.types.records[id].fields.get(index as usize)?.ty),
            _ => None,
        }
    }

    pub(in crate::parse) fn is_union(&self, ty: TypeId) -> bool {
        self.types.record_id(ty).is_some_and(|id| self.types.records[id].is_union)
    }

    /// Whether the value initialises all of an aggregate, not just its first scalar.
    fn fills(&self, value: ExprId, ty: TypeId) -> bool {
        let own = self.type_of(value);
        match (self.types.kind(ty), self.kind_of(value)) {
            (&TypeKind::Array(element, _), ExprKind::String(_)) => {
                let unit = self.types.element(own).and_then(|unit| self.types.size_of(unit));
                self.types.is_integer(element) && self.types.size_of(element) == unit
            }
            (&TypeKind::Array(element, length), ExprKind::CompoundLiteral(..)) => {
                let same_length = |own_length| length == own_length || length == ArrayLength::Unknown;
                matches!(*self.types.kind(own), TypeKind::Array(own, own_length) if same_length(own_length) && self.types.compatible_unqualified(own, element))
            }
            (TypeKind::Array(..), _) => false,
            (TypeKind::Vector(..), _) => self.types.is_vector(own),
            (kind, _) => kind == self.types.kind(own),
        }
    }

    /// Converts a value that fills its subobject.
    fn initialising(&mut self, value: ExprId, ty: TypeId) -> Parsed<ExprId> {
        let TypeKind::Array(element, length) = *self.types.kind(ty) else {
            return self.convert_implicitly(value, ty);
        };
        let ty = match (length, self.types.kind(self.type_of(value))) {
            (ArrayLength::Unknown, &TypeKind::Array(_, own)) => {
                self.types.plain(TypeKind::Array(element, own))
            }
            _ => ty,
        };
        let value =
            if let ExprKind::CompoundLiteral(_, inner) = *self.kind_of(value) { inner } else { value };
        let expr = &mut self.frame.body.exprs[value];
        expr.ty = ty;
        if let (ExprKind::String(bytes), Some(size)) = (&mut expr.kind, self.types.size_of(ty))
            && bytes.len() as u64 > size
        {
            *bytes = Box::<[u8]>::from(&bytes[..size as usize]).into();
        }
        Ok(value)
    }

    /// "{" (designation? initializer),* "}"
    fn braced(&mut self, ty: TypeId) -> Parsed<Init> {
        self.advance();
        let mut root = Init::List(List::default());
        // Empty once the braces' object is full: gcc only warns of excess values.
        let mut path = vec![Step::at(ty, 0)];
        let mut is_first = true;
        while !self.at(Punct::RBrace) {
            let loc = self.loc();
            let designated = self.designation(ty, &mut path)?;
            let may_fill_all = std::mem::take(&mut is_first) && !designated;
            if may_fill_all && !self.has_subobjects(ty) {
                root = self.scalar_in_braces(ty)?;
                path.clear();
            } else if self.at(Punct::LBrace) {
                match self.target(&path) {
                    Some(target) => {
                        let init = self.nested(|parser| parser.braced(target))?;
                        self.store_at(&mut root, &path, init, loc)?;
                    }
                    None => self.skip_brackets(),
                }
            } else {
                let value = self.assignment()?;
                if may_fill_all && matches!(self.kind_of(value), ExprKind::String(_)) && self.fills(value, ty)
                {
                    root = Init::Value(self.initialising(value, ty)?);
                    path.clear();
                } else if let Some(target) = self.descend(&mut path, value) {
                    let init = Init::Value(self.initialising(value, target)?);
                    self.store_at(&mut root, &path, init, loc)?;
                }
            }
            self.step_forward(&mut path);
            if !self.eat(Punct::Comma) {
                break;
            }
        }
        self.expect(Punct::RBrace)?;
        Ok(root)
    }

    fn scalar_in_braces(&mut self, ty: TypeId) -> Parsed<Init> {
        if self.at(Punct::LBrace) {
            return self.nested(|parser| parser.braced(ty));
        }
        let value = self.assignment()?;
        if *self.types.kind(ty) == TypeKind::VaList && self.is_null_constant(value) {
            return Ok(Init::List(List::default()));
        }
        self.initialising(value, ty).map(Init::Value)
    }

    fn target(&self, path: &[Step]) -> Option<TypeId> {
        path.last().and_then(|step| self.subobject(step.parent, step.last))
    }

    /// Supplies the braces that were left out.
    fn descend(&self, path: &mut Vec<Step>, value: ExprId) -> Option<TypeId> {
        loop {
            let target = self.target(path)?;
            if !self.has_subobjects(target) || self.fills(value, target) {
                return (*self.types.kind(target) != TypeKind::VaList || !self.is_null_constant(value))
                    .then_some(target);
            }
            path.push(Step::at(target, 0));
        }
    }

    fn step_forward(&self, path: &mut Vec<Step>) {
        while let Some(step) = path.last_mut() {
            *step = Step::at(step.parent, step.last + 1);
            if !self.is_union(step.parent) && self.target(path).is_some() {
                break;
            }
            path.pop();
        }
        // The values after a range continue from its last element.
        for step in path {
            step.first = step.last;
        }
    }

    /// designation: ("." name | "[" constant ("..." constant)? "]")+ "=" | name ":"
    fn designation(&mut self, mut parent: TypeId, path: &mut Vec<Step>) -> Parsed<bool> {
        if self.at_identifier() && self.next_is(Punct::Colon) {
            let name = self.advance();
            self.advance();
            path.clear();
            self.field_designator(parent, name, path)?;
            return Ok(true);
        }
        if !self.at(Punct::Dot) && !self.at(Punct::LBracket) {
            return Ok(false);
        }
        path.clear();
        loop {
            if self.eat(Punct::Dot) {
                let name = self.identifier()?;
                self.field_designator(parent, name, path)?;
            } else if self.at(Punct::LBracket) {
                path.push(self.index_designator(parent)?);
            } else {
                self.eat(Punct::Eq);
                return Ok(true);
            }
            parent = self.target(path).unwrap_or(TypeId::VOID);
        }
    }

    fn field_designator(&mut self, mut parent: TypeId, name: Token, path: &mut Vec<Step>) -> Parsed<()> {
        loop {
            let (index, field) = self.field_towards(parent, name)?;
            let (found, ty) = (field.name.is_some(), field.ty);
            path.push(Step::at(parent, index.into()));
            if found {
                return Ok(());
            }
            parent = ty;
        }
    }

    fn index_designator(&mut self, parent: TypeId) -> Parsed<Step> {
        let loc = self.advance().loc;
        let first = self.integer_constant()?;
        let last = if self.eat(Punct::Ellipsis) { self.integer_constant()? } else { first };
        self.expect(Punct::RBracket)?;
        let Some(element) = self.types.element(parent) else {
            return self.error(loc, format!("`{}` is not an array", self.types.describe(parent)));
        };
        let most = i64::MAX / self.types.size_of(element).unwrap_or(1).max(1) as i64;
        if first < 0 || last < first || last >= most.into() || self.subobject(parent, last as u64).is_none() {
            return self.error(loc, "this index is outside the array");
        }
        Ok(Step { parent, first: first as u64, last: last as u64 })
    }

    fn store_at(&mut self, root: &mut Init, path: &[Step], mut init: Init, loc: Loc) -> Parsed<()> {
        let count = path.iter().fold(1u64, |count, step| count.saturating_mul(step.last - step.first + 1));
        if count > 1 && matches!(root, Init::List(list) if list.entries.is_empty()) && self.is_zero(&init) {
            // There is nothing to override, so only the length of the array can show.
            let last: Vec<Step> = path.iter().map(|step| Step::at(step.parent, step.last)).collect();
            self.store(root, &last, init);
            return Ok(());
        }
        if count > 1 {
            self.evaluate_once(&mut init);
            self.repeated_nodes = self.repeated_nodes.saturating_add(count.saturating_mul(self.nodes(&init)));
            if self.repeated_nodes > MAX_REPEATED_NODES {
                let message = format!("ranges repeat more than {MAX_REPEATED_NODES} values and operators");
                return self.error(loc, message);
            }
        }
        self.store(root, path, init);
        Ok(())
    }

    fn is_zero(&self, init: &Init) -> bool {
        matches!(*init, Init::Value(value) if matches!(self.kind_of(value), ExprKind::Null)
            || matches!(Essence::of(&self.types, &self.frame.body, value), Essence::Bits(0)))
    }

    fn nodes(&self, init: &Init) -> u64 {
        let mut count = 0;
        match init {
            Init::Value(value) => self.frame.body.walk_expr(*value, &mut |_| count += 1),
            Init::List(list) => {
                count = 1 + list.entries.iter().map(|entry| self.nodes(&entry.1)).sum::<u64>()
            }
        }
        count
    }

    fn store(&mut self, node: &mut Init, path: &[Step], init: Init) {
        let Some((step, rest)) = path.split_first() else {
            return *node = init;
        };
        if let Init::Value(whole) = *node {
            *node = Init::List(self.taken_apart(whole));
        }
        let Init::List(list) = node else { return };
        if self.is_union(step.parent) && list.entries.first().is_some_and(|entry| entry.0 != step.first) {
            *list = List::default();
        }
        for index in step.first..step.last {
            let copy = self.copy_init(&init);
            self.store(list.slot(index), rest, copy);
        }
        if rest.is_empty() {
            *list.slot(step.last) = init;
        } else {
            deeper(|| self.store(list.slot(step.last), rest, init));
        }
    }

    /// What remains of a whole value when a part is overridden: in gcc, only a string's characters.
    fn taken_apart(&mut self, whole: ExprId) -> List {
        let mut list = List::default();
        let (ty, loc) = (self.type_of(whole), self.loc_of(whole));
        if let (ExprKind::String(bytes), Some(element)) =
            (self.kind_of(whole).clone(), self.types.element(ty))
        {
            let count = bytes.len() as u64 / self.types.size_of(element).unwrap_or(1);
            for index in 0..count {
                *list.slot(index) = Init::Value(self.string_unit(&bytes, index, element, loc));
            }
        }
        list
    }

    fn evaluate_once(&mut self, init: &mut Init) {
        match init {
            Init::Value(value) if self.has_effects(*value) => {
                let mut prelude = Vec::new();
                *value = self.spill(*value, crate::name!("element"), &mut prelude);
                self.frame.pending.append(&mut prelude);
            }
            Init::Value(_) => {}
            Init::List(list) => {
                list.entries.iter_mut().for_each(|entry| deeper(|| self.evaluate_once(&mut entry.1)))
            }
        }
    }

    fn copy_init(&mut self, init: &Init) -> Init {
        match init {
            Init::Value(value) => Init::Value(self.copy(*value)),
            Init::List(list) => Init::List(List {
                entries: list
                    .entries
                    .iter()
                    .map(|(index, init)| (*index, deeper(|| self.copy_init(init))))
                    .collect(),
                positions: list.positions.clone(),
            }),
        }
    }

    fn build(&mut self, init: Init, mut ty: TypeId, loc: Loc) -> ExprId {
        let mut list = match init {
            Init::Value(value) => return value,
            Init::List(_) if !self.has_subobjects(ty) => return self.zero(ty, loc),
            Init::List(list) => list,
        };
        if list.positions.is_some() {
            list.entries.sort_unstable_by_key(|entry| entry.0);
        }
        if let TypeKind::Array(element, ArrayLength::Unknown) = *self.types.kind(ty) {
            ty = self.types.array_of(element, list.entries.last().map_or(0, |entry| entry.0 + 1));
        }
        let values: Box<[(u64, ExprId)]> = list
            .entries
            .into_iter()
            .map(|(index, init)| match (init, self.subobject(ty, index)) {
                (Init::Value(value), _) => (index, value),
                (init, element) => (index, deeper(|| self.build(init, element.unwrap_or(ty), loc))),
            })
            .collect();
        let loc = values.first().map_or(loc, |first| self.loc_of(first.1));
        self.node(ExprKind::Aggregate(values), ty, loc)
    }
}
