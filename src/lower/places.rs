//! Lvalues: reading them, writing them and finding their address.

use super::Lowering;
use super::indexes::{Slice, Storage};
use crate::ctypes::{ArrayLength, Qualifiers, RecordId, TypeId, TypeKind};
use crate::go::{Expr, Package, StmtKind, Type};
use crate::gotypes::{Access, Purpose, Value};
use crate::ir::constant::Constant;
use crate::ir::{BinaryOp, ComplexPart, ExprId, ExprKind, Holder, LocalId, SymbolFlags, SymbolId};
use crate::name::Name;
use crate::pointers::{Home, Ty};
use crate::{builtin, libc, name};

#[derive(Clone)]
pub struct Place {
    /// The Go variable or, for a member that has `methods`, the record that holds it.
    pub expr: Expr,
    pub ty: Ty,
    pub methods: Option<Methods>,
    /// Go can take its address.
    addressable: bool,
    /// It is part of a local that raw pointers reach, which must stay on the stack.
    hidden: bool,
    /// Its memory may go on past its type.
    pub oversized: bool,
    /// Another thread or a signal handler can reach it.
    pub(super) shared: bool,
    /// For a cursor of which `expr` is only the index.
    pub(super) base: Option<Slice>,
    /// It is a cursor, and a store changes only its index.
    pub(super) keeps_base: bool,
}

/// How a member is read and written without its address.
#[derive(Clone, Copy)]
pub enum Methods {
    Bits {
        get: Name,
        set: Name,
    },
    /// Of a union that may be in a register.
    Scalar {
        union: RecordId,
        index: usize,
    },
}

/// Go keeps no larger variable in registers.
const MAX_GO_REGISTER_BYTES: u64 = 32;

impl Place {
    pub fn variable(expr: Expr, ty: Ty) -> Place {
        Place {
            expr,
            ty,
            methods: None,
            addressable: true,
            hidden: false,
            oversized: false,
            shared: false,
            base: None,
            keeps_base: false,
        }
    }

    pub(super) fn indexing(self, expr: Expr, is_steady: bool) -> Place {
        Place { base: Some(Slice { expr, is_steady }), ..self }
    }

    pub(super) fn keeping_base(self, keeps_base: bool) -> Place {
        Place { keeps_base, ..self }
    }

    /// An element of it.
    pub(super) fn part(self, expr: Expr) -> Place {
        Place { expr, oversized: false, ..self }
    }

    pub(super) fn with_type(self, c: TypeId) -> Place {
        Place { ty: self.ty.with(c), ..self }
    }

    /// The variable itself, by a route that Go's escape analysis cannot follow if it must not.
    pub fn exposed(self) -> Expr {
        if self.hidden { libc!("NoEscape").call([self.expr.address()]).dereference() } else { self.expr }
    }
}

impl Lowering<'_> {
    pub(super) fn local_place(&mut self, local: LocalId) -> Place {
        let home = self.home(local);
        let expr = if home == Home::OffHeap {
            self.off_heap_variable(local)
        } else {
            Expr::Local(self.variable(local))
        };
        let place = Place {
            hidden: home == Home::Stack,
            shared: home != Home::Private,
            ..Place::variable(expr, self.local_type(local))
        };
        match self.bases.locals.get(&local) {
            Some((base, storage)) => {
                place.indexing(base.clone(), true).keeping_base(*storage == Storage::None)
            }
            None => place,
        }
    }

    pub(super) fn symbol_place(&self, id: SymbolId) -> Place {
        let place = Place { shared: true, ..Place::variable(self.go.global(id), self.go.variable_type(id)) };
        match self.go.names.positions.get(&id) {
            Some(&index) => Place { expr: Expr::Name(index), ..place }.indexing(self.go.global(id), false),
            None => place,
        }
    }

    pub fn place(&mut self, expr: ExprId) -> Place {
        // A vector is copied as an array is, by its address.
        let is_vector = self.types.element(self.c_type(expr)).is_some();
        self.place_for(expr, if is_vector { Purpose::Address } else { Purpose::Access })
    }

    /// Not for an array of unknown or variable size: see `open_array`.
    pub(super) fn place_for(&mut self, expr: ExprId, purpose: Purpose) -> Place {
        let c = self.c_type(expr);
        let place = match *self.body.kind(expr) {
            ExprKind::Local(local) => self.local_place(local),
            ExprKind::Symbol(id) => self.symbol_place(id),
            ExprKind::CompoundLiteral(local, value) => {
                self.declare(local, Some(value));
                self.local_place(local)
            }
            ExprKind::Member(record, index)
                if let ExprKind::Local(local) = *self.body.kind(record)
                    && let Some(mut parts) = self.tuple_variables(local) =>
            {
                parts.swap_remove(index as usize).1
            }
            ExprKind::Member(record, index) => {
                let (holder, index) = (self.place_for(record, purpose), index as usize);
                match self.types.record_id(holder.ty.c) {
                    Some(union)
                        if purpose == Purpose::Access
                            && self.go.scalar_storage(union, index).is_some()
                            && self.may_be_in_registers(record) =>
                    {
                        let (methods, ty) = (
                            Some(Methods::Scalar { union, index }),
                            self.go.member_target(holder.ty.slot, union, index),
                        );
                        Place { methods, ty, ..holder }
                    }
                    _ => self.member(holder, index),
                }
            }
            ExprKind::Deref(pointer)
                if let ExprKind::AddressOf(inner) = *self.body.kind(pointer)
                    && self.program.bare(self.c_type(inner)) == self.program.bare(c)
                    && !matches!(self.body.kind(inner), ExprKind::String(_)) =>
            {
                self.place_for(inner, purpose)
            }
            ExprKind::Deref(pointer)
                if let ExprKind::Offset(BinaryOp::Add, base, index) = *self.body.kind(pointer)
                    && !matches!(self.body.kind(base), ExprKind::Decay(_)) =>
            {
                let (pointer, index) = self.pointer_and_index(base, index);
                let target = self.pointers.pointee(pointer.ty);
                Place { shared: true, ..Place::variable(self.go.element(pointer, index, purpose), target) }
            }
            ExprKind::Deref(pointer) => {
                let pointer = self.pointer(pointer, self.ty(pointer));
                let (target, oversized) =
                    (self.pointers.pointee(pointer.ty), self.may_be_oversized(pointer.ty));
                let variable = self.go.element(pointer, self.go.zero(Ty::plain(TypeId::INT)), purpose);
                Place { oversized, shared: true, ..Place::variable(variable, target) }
            }
            ExprKind::Index(base, index) if self.is_go_array(base) => {
                let array = self.place_for(base, purpose);
                let (array, index) = (self.before_index(array, base, Some(index)), self.index(index));
                self.element(array, index, self.is_unchecked(expr))
            }
            ExprKind::Index(base, index) => {
                let (pointer, index) = self.pointer_and_index(base, index);
                let target = self.pointers.pointee(pointer.ty);
                Place { shared: true, ..Place::variable(self.go.element(pointer, index, purpose), target) }
            }
            ExprKind::ComplexPart(part, whole) => {
                let whole = self.place_for(whole, purpose);
                let whole = self.addressable(whole);
                let bits = self.types.size_of(whole.ty.c).unwrap_or(16) * 8;
                let helper = format!("{}Part{bits}", if part == ComplexPart::Real { "Real" } else { "Imag" });
                let address =
                    Expr::Imported(Package::cnum(), Name::new(&helper)).call([whole.expr.clone().address()]);
                Place { expr: address.dereference(), ty: Ty::plain(c), ..whole }
            }
            _ => {
                let value = self.value(expr);
                Place { addressable: false, ..Place::variable(value.expr, value.ty) }
            }
        };
        let keeps_base = place.keeps_base
            || self.bases.shared.targets.contains(&expr) && self.pointers.is_cursor(place.ty);
        // The expression's type has the qualifiers, and tells `char` from `unsigned char`.
        let is_retyped = Holder::of(self.program, self.symbol, self.body, expr)
            .is_some_and(|holder| self.go.integers.held(holder, Ty::plain(c)).c != c);
        let c = if is_retyped { place.ty.c } else { c };
        place.with_type(c).keeping_base(keeps_base)
    }

    /// Finds `array`, the place of `base`, at once if `index` could overtake that.
    pub(super) fn before_index(&mut self, array: Place, base: ExprId, index: Option<ExprId>) -> Place {
        if !index.is_some_and(|index| self.address_effects(base).is_overtaken_by(self.effects(index))) {
            return array;
        }
        let array = self.addressable(array);
        self.pin(array, base)
    }

    pub(super) fn may_be_oversized(&self, pointer: Ty) -> bool {
        self.pointers.may_be_raw(pointer) || self.pointers.has_room_after(self.pointers.pointee(pointer).c)
    }

    /// Whether the user has asked that a subscript of an array have no bounds check.
    pub(super) fn is_unchecked(&self, subscript: ExprId) -> bool {
        let flags = self.program.symbols.get(self.symbol).map(|symbol| symbol.flags);
        (flags.is_some_and(|flags| flags.contains(SymbolFlags::UNCHECKED))
            || self.pointers.proofs.subscript_may_wrap_back(self.symbol, subscript))
            && matches!(*self.body.kind(subscript), ExprKind::Index(base, _) if self.types.is_array(self.c_type(base)))
    }

    /// Whether `record` is a small value, or part of one, whose address the C never takes.
    fn may_be_in_registers(&self, record: ExprId) -> bool {
        let c = self.c_type(record);
        self.types.size_of(c) <= Some(MAX_GO_REGISTER_BYTES)
            && match *self.body.kind(record) {
                ExprKind::Member(outer, _) => {
                    let holder = self.types.record_id(self.c_type(outer));
                    holder.is_some_and(|id| !self.types.records[id].is_union)
                        && self.may_be_in_registers(outer)
                }
                ExprKind::Local(local) => self.home(local) == Home::Private,
                ExprKind::Call(..) => true,
                _ => false,
            }
    }

    pub(super) fn is_go_array(&self, expr: ExprId) -> bool {
        self.types.element(self.c_type(expr)).is_some()
            && !self.program.is_open_array(self.c_type(expr))
            && self.pointers.tail_owner(self.symbol, expr).is_none()
    }

    pub(super) fn addressable(&mut self, place: Place) -> Place {
        if place.addressable {
            return place;
        }
        let copy = self.spill(Value::new(place.expr, place.ty), name!("value"));
        Place::variable(copy.expr, copy.ty)
    }

    pub(super) fn member(&mut self, record: Place, index: usize) -> Place {
        let Some(id) = self.types.record_id(record.ty.c) else {
            return record;
        };
        let (definition, member) = (&self.types.records[id], &self.go.layouts[id].members[index]);
        let oversized = record.oversized && (definition.is_union || index + 1 == definition.fields.len());
        let record = if member.access == Access::Field { record } else { self.addressable(record) };
        if let Some(position) = member.position {
            let (slice, ty) =
                (record.expr.clone().select(member.name), self.go.member_target(record.ty.slot, id, index));
            return Place { expr: record.expr.select(position), oversized, ty, ..record }
                .indexing(slice, false);
        }
        let (expr, methods) = match member.access {
            Access::Field => (record.expr.select(member.name), None),
            Access::Bits(_) => (record.expr, Some(Methods::Bits { get: member.name, set: member.setter })),
            Access::Tail => unreachable!("a tail is an open array, and its struct has no initialiser for it"),
            Access::Stored(_) | Access::Offset(_) => {
                (record.expr.method(member.name, []).dereference(), None)
            }
        };
        Place { expr, methods, oversized, ty: self.go.member_target(record.ty.slot, id, index), ..record }
    }

    pub(super) fn length(&self, array: TypeId) -> u64 {
        match *self.types.kind(array) {
            TypeKind::Array(_, ArrayLength::Fixed(length)) => length,
            TypeKind::Vector(_, length) => length.into(),
            _ => 0,
        }
    }

    pub(super) fn element(&mut self, array: Place, index: Value, is_unchecked: bool) -> Place {
        let length = self.length(array.ty.c);
        let ty = array.ty.with(self.types.element(array.ty.c).unwrap_or(array.ty.c));
        let unchecked = match index.int() {
            Some(index) => !(0..length.into()).contains(&index),
            None => {
                is_unchecked
                    || array.oversized
                    || length <= 1 && matches!(array.expr, Expr::Unary(..) | Expr::Select(..))
            }
        };
        if !unchecked {
            return Place {
                expr: array.expr.without_deref().index(index.expr),
                ty,
                oversized: false,
                ..array
            };
        }
        let array = self.addressable(array);
        let first = self.go.first_element(array.expr, length, ty);
        Place { expr: libc!("Add").call([first, index.expr]).dereference(), ty, oversized: false, ..array }
    }

    pub(super) fn is_atomic(&self, place: &Place) -> bool {
        place.shared && self.types[place.ty.c].qualifiers.contains(Qualifiers::ATOMIC)
    }

    /// Whether each access must happen, since another thread or a signal handler may be looking.
    pub(super) fn is_volatile(&self, place: &Place) -> bool {
        let is_shared = place.shared && place.addressable && !matches!(place.expr, Expr::Call(..));
        is_shared && self.types[place.ty.c].qualifiers.contains(Qualifiers::VOLATILE)
    }

    /// The record that holds a bit-field.
    fn receiver(&self, place: Place) -> Expr {
        if self.is_volatile(&place) { libc!("Fenced").call([place.expr.address()]) } else { place.expr }
    }

    pub(super) fn load(&self, place: Place) -> Value {
        let ty = place.ty;
        if let Some(base) = place.base {
            return self.go.cursor_from_parts(base.expr, place.expr, base.is_steady, ty);
        }
        let expr = match place.methods {
            Some(Methods::Bits { get, .. }) => self.receiver(place).method(get, []),
            Some(Methods::Scalar { union, index }) => {
                let member = &self.go.layouts[union].members[index];
                member.read.mark();
                place.expr.method(member.reader, [])
            }
            None if self.is_atomic(&place) => libc!("AtomicLoad").call([place.expr.address()]),
            None if self.is_volatile(&place) => libc!("Volatile").call([place.expr.address()]),
            None => place.expr,
        };
        Value::new(expr, ty)
    }

    pub fn store(&self, place: Place, value: Value) -> StmtKind {
        match place.methods {
            Some(Methods::Bits { set, .. }) => StmtKind::Expr(self.receiver(place).method(set, [value.expr])),
            Some(Methods::Scalar { union, index }) => {
                let member = &self.go.layouts[union].members[index];
                member.initialised.mark();
                StmtKind::assign(place.expr.clone(), place.expr.method(member.initialiser, [value.expr]))
            }
            None if place.base.is_some() || place.keeps_base => self.store_cursor(place, value),
            None if self.is_atomic(&place) => {
                StmtKind::Expr(libc!("AtomicStore").call([place.expr.address(), value.expr]))
            }
            None if self.is_volatile(&place) => {
                StmtKind::Expr(libc!("SetVolatile").call([place.expr.address(), value.expr]))
            }
            None if matches!(place.expr, Expr::Local(_)) => StmtKind::assign(place.expr, value.expr),
            None => StmtKind::assign(place.expr, value.expr.without_boxing()),
        }
    }

    /// Computes the place's address now, so that it can be used twice or after other effects.
    pub(super) fn pin(&mut self, place: Place, source: ExprId) -> Place {
        if matches!(place.expr, Expr::Local(_) | Expr::Name(_)) {
            return place;
        }
        if let Some(base) = place.base.clone() {
            let slice =
                self.declare_go(name!("slot"), self.go.base_type(place.ty).pointer(), base.expr.address());
            let index =
                self.declare_go(name!("slotPos"), Type::int().pointer(), place.expr.clone().address());
            return Place { expr: index.dereference(), ..place }.indexing(slice.dereference(), false);
        }
        let holder = match *self.body.kind(source) {
            ExprKind::Member(record, _) if place.methods.is_some() => self.ty(record),
            _ => place.ty,
        };
        let local = self.new_go_local(name!("slot"), self.go.go_type(holder).pointer());
        self.emit(StmtKind::Declare { local, value: Some(place.expr.address()), typed: true });
        Place { expr: Expr::Local(local).dereference(), ..place }
    }

    pub(super) fn complex_part(&mut self, part: ComplexPart, whole: ExprId, ty: Ty) -> Value {
        let function = if part == ComplexPart::Real { builtin!("real") } else { builtin!("imag") };
        Value::new(function.call([self.value(whole).expr]), ty)
    }

    /// How many of its Go elements an array of variable size has.
    pub(super) fn unit_count(&mut self, array: TypeId) -> Value {
        let one = |this: &Self, count| this.go.literal(Constant::Int(count), TypeId::ULONG);
        let (&TypeKind::Array(element, length), true) =
            (self.types.kind(array), self.program.is_open_array(array))
        else {
            return one(self, 1);
        };
        let count = match length {
            ArrayLength::Fixed(length) => one(self, length.into()),
            ArrayLength::Variable(Some(local)) => {
                let place = self.local_place(local);
                self.go.convert_to(self.load(place), TypeId::ULONG)
            }
            _ => one(self, 1),
        };
        let inner = self.unit_count(element);
        self.product(count, inner)
    }

    pub(super) fn size_in_bytes(&mut self, ty: TypeId) -> Value {
        let (unit, count) = (self.program.unit_of(ty), self.unit_count(ty));
        let size = self.product(count, self.go.size_of(unit, self.types.size_of(unit).unwrap_or(1)));
        self.go.convert_to(size, TypeId::ULONG)
    }

    pub fn product(&self, left: Value, right: Value) -> Value {
        match (left.int(), right.int()) {
            (_, Some(1)) => left,
            (Some(1), _) => right,
            _ => {
                let wide =
                    |value: &Value| value.constant.is_some() || self.types.size_of(value.ty.c) == Some(8);
                let ty = if wide(&left) && left.constant.is_none() { left.ty.c } else { TypeId::LONG };
                self.go.arithmetic(BinaryOp::Mul, self.go.convert_to(left, ty), self.go.convert_to(right, ty))
            }
        }
    }
}
