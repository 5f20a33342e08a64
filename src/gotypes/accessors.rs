//! Writes a record's Go declarations: its struct, and the methods of members that are no fields.

use index_vec::IndexVec;

use super::layout::{Access, Member, Part, Storage};
use super::unions::unsigned_of_size;
use super::{GoTypes, Value, libc_type};
use crate::ctypes::{Bits, RecordId, TypeId};
use crate::go::{
    BinaryOp, Decl, DeclKind, Expr, Field, Func, Local, LocalId, Package, Signature, Stmt, StmtKind, Type,
    TypeName,
};
use crate::ir::Holder;
use crate::name::Name;
use crate::pointers::{Owner, Slot, Ty};
use crate::{libc, name};

const RECEIVER: Expr = Expr::Local(LocalId::from_raw_unchecked(0));
const ARGUMENT: Expr = Expr::Local(LocalId::from_raw_unchecked(1));

fn unit_type(storage: Storage) -> TypeId {
    unsigned_of_size(storage.unit)
}

fn hex(value: u128) -> Expr {
    Expr::literal(format!("{value:#x}"))
}

fn shifted(expr: Expr, left: i64) -> Expr {
    match left {
        0 => expr,
        1.. => expr.binary(BinaryOp::Shl, Expr::literal(left)),
        _ => expr.binary(BinaryOp::Shr, Expr::literal(-left)),
    }
}

/// The units that hold a bit-field, each with the position of the field's lowest bit in it.
fn pieces(storage: Storage, offset: u64, bits: Bits) -> impl Iterator<Item = (Expr, i64)> {
    let first_bit = (offset - storage.offset) * 8 + u64::from(bits.shift);
    let unit_bits = storage.unit * 8;
    (first_bit / unit_bits..(first_bit + u64::from(bits.width)).div_ceil(unit_bits)).map(move |index| {
        let field = RECEIVER.select(storage.name);
        let unit = if storage.count == 1 { field } else { field.index(Expr::literal(index)) };
        (unit, first_bit as i64 - (index * unit_bits) as i64)
    })
}

impl GoTypes<'_> {
    /// The struct, and any that it embeds.
    pub fn struct_declarations(&self, id: RecordId) -> Vec<DeclKind> {
        let (record, layout) = (&self.types.records[id], &self.layouts[id]);
        let field = |name, ty| Field { name, ty, notes: None };
        let bytes = |count: u64| Type::Array(count.into(), Box::new(Type::Named(name!("byte"))));
        let fields = layout.parts.iter().map(|part| match *part {
            Part::Field(index) => Field {
                name: layout.members[index].name,
                ty: self.member_type(
                    id,
                    self.integers.held(Holder::Member(id, index), self.pointers.field(id, index)),
                ),
                notes: record.fields[index].notes.clone(),
            },
            Part::Storage(storage) => {
                let unit = self.go_type(Ty::plain(unit_type(storage)));
                field(
                    storage.name,
                    if storage.count == 1 { unit } else { Type::Array(storage.count.into(), Box::new(unit)) },
                )
            }
            Part::UnionMark => field(name!("_"), libc_type(name!("Union"), Vec::new())),
            Part::Padding(count) => field(name!("_"), bytes(count)),
        });
        let split = |(whole, part): (Field, &Part)| match *part {
            Part::Field(index) if let Some(position) = layout.members[index].position => {
                vec![
                    Field { ty: self.base_type(self.pointers.field(id, index)), ..whole },
                    field(position, Type::int()),
                ]
            }
            _ => vec![whole],
        };
        let mut fields: Vec<Field> = fields.zip(&layout.parts).flat_map(split).collect();
        let embedded = layout.embedded.clone().map(|(run, name)| {
            DeclKind::Struct(name.into(), fields.splice(run, [field(name!(""), Type::Named(name))]).collect())
        });
        let name = TypeName { name: self.names.records[id], params: self.type_params(Owner::Record(id)) };
        std::iter::once(DeclKind::Struct(name, fields)).chain(embedded).collect()
    }

    fn member_type(&self, id: RecordId, ty: Ty) -> Type {
        if self.names.is_sealed(id) { self.unaliased(self.go_type(ty)) } else { self.go_type(ty) }
    }

    /// The type that a member's address method points to.
    pub fn member_target(&self, record: Slot, id: RecordId, index: usize) -> Ty {
        let ty = self.member(record, id, index);
        ty.with(self.program.unit_of(ty.c))
    }

    pub fn accessor_declarations(&self, id: RecordId) -> Vec<Decl> {
        let mut decls = self.tail_declarations(id);
        let params = Vec::from_iter(
            self.type_params(Owner::Record(id)).into_iter().map(|param| Type::Named(param.name)),
        );
        let name = self.names.records[id];
        let record = if params.is_empty() { Type::Named(name) } else { Type::Generic(name, params) };
        for (index, member) in self.layouts[id].members.iter().enumerate() {
            let field = &self.types.records[id].fields[index];
            let ty = self.member_target(Slot::NONE, id, index);
            let method = |name, receiver, param: bool, result: Option<Type>, body: Vec<StmtKind>| {
                let argument = param.then(|| self.member_type(id, ty));
                Decl { kind: method(name, receiver, argument, result, body), notes: None }
            };
            let getter = |result, value| {
                let decl = method(
                    member.name,
                    record.clone().pointer(),
                    false,
                    Some(result),
                    vec![StmtKind::Return(vec![value])],
                );
                Decl { notes: field.notes.clone(), ..decl }
            };
            let address = |address: Expr| {
                let pointer = self.member_type(id, ty).pointer();
                getter(pointer.clone(), address.convert(pointer))
            };
            let whole = RECEIVER.convert(Type::unsafe_pointer());
            match (member.access, field.bits) {
                (Access::Field | Access::Tail, _) => continue,
                (Access::Bits(storage), Some(bits)) => {
                    decls.push(getter(
                        self.member_type(id, ty),
                        self.read_bits(id, storage, field.offset, bits, ty.c),
                    ));
                    let body = self.write_bits(storage, field.offset, bits, ty.c);
                    decls.push(method(member.setter, record.clone().pointer(), true, None, body));
                }
                (Access::Stored(storage), _) => {
                    decls.push(address(
                        RECEIVER.select(storage.name).address().convert(Type::unsafe_pointer()),
                    ));
                }
                (Access::Offset(offset @ 1..), _) => {
                    let offset = match offset == self.types.records[id].size && self.has_layout_of_c(id) {
                        true => {
                            Expr::Imported(Package::unsafe_(), name!("Sizeof")).call([RECEIVER.dereference()])
                        }
                        false => Expr::literal(offset),
                    };
                    decls.push(address(
                        Expr::Imported(Package::unsafe_(), name!("Add")).call([whole, offset]),
                    ));
                }
                _ => decls.push(match self.layouts[id].parts[..] {
                    [Part::Storage(storage)]
                        if storage.count == 1
                            && self.program.bare(ty.c) == unit_type(storage)
                            && !self.program.is_open_array(field.ty) =>
                    {
                        getter(self.member_type(id, ty).pointer(), RECEIVER.select(storage.name).address())
                    }
                    _ => address(whole),
                }),
            }
            let scalar =
                self.scalar_storage(id, index).map(|storage| (RECEIVER.select(storage.name), storage));
            if let Some((whole, storage)) = scalar.clone().filter(|_| member.read.get()) {
                let body = vec![StmtKind::Return(vec![self.read_scalar(whole, storage, ty)])];
                decls.push(method(member.reader, record.clone(), false, Some(self.go_type(ty)), body));
            }
            if member.initialised.get() {
                let store = match scalar {
                    Some((whole, storage)) => StmtKind::Assign(
                        vec![whole.clone()],
                        vec![self.replace_scalar(whole, storage, Value::new(ARGUMENT, ty))],
                    ),
                    None => store(member, RECEIVER, ARGUMENT),
                };
                let body = vec![store, StmtKind::Return(vec![RECEIVER])];
                decls.push(method(member.initialiser, record.clone(), true, Some(record.clone()), body));
            }
        }
        decls
    }

    /// The methods that give a struct's tail, and that allocate a struct with one.
    fn tail_declarations(&self, id: RecordId) -> Vec<Decl> {
        let (Some((tail, element)), Some(name)) = (self.pointers.tail(id), self.layouts[id].tail) else {
            return Vec::new();
        };
        let (record, element) = (Type::Named(self.names.records[id]), self.go_type(element));
        let declare = |name, argument, result, value, notes| {
            let body = vec![StmtKind::Return(vec![value])];
            Decl { kind: method(name, record.clone().pointer(), argument, Some(result), body), notes }
        };
        let elements = libc!("TailOf").instance(element.clone()).call([RECEIVER]);
        let sizes = [tail.offset, self.types.size_of(tail.element).unwrap_or(1)].map(Expr::literal);
        let block = Expr::Instance(Box::new(libc!("NewWithTail")), vec![record.clone(), element.clone()])
            .call([&[ARGUMENT][..], &sizes].concat());
        let notes = tail.member.and_then(|index| self.types.records[id].fields[index].notes.clone());
        let size = self.go_type(Ty::plain(TypeId::ULONG));
        vec![
            declare(name, None, element.slice(), elements, notes),
            declare(name!("NewWithTail"), Some(size), record.clone().pointer(), block, None),
        ]
    }

    /// The unsigned and the signed type in which a bit-field is assembled.
    fn bit_carriers(&self, storage: Storage, bits: Bits) -> (TypeId, TypeId, u32) {
        if bits.width > 64 {
            (TypeId::UINT128, TypeId::INT128, 128)
        } else if bits.width > 32 || storage.unit == 8 {
            (TypeId::ULONG, TypeId::LONG, 64)
        } else {
            (TypeId::UINT, TypeId::INT, 32)
        }
    }

    fn shift_value(&self, value: Value, left: i64) -> Value {
        if !self.is_wide(value.ty.c) {
            return Value::new(shifted(value.expr, left), value.ty);
        }
        let method = if left < 0 { name!("Shr") } else { name!("Shl") };
        Value::new(value.expr.method(method, [Expr::literal(left.abs())]), value.ty)
    }

    /// With `--optimize`, a field in several units is read with one load, as gcc does, if that stays in the struct.
    fn one_load(&self, id: RecordId, offset: u64, bits: Bits, carrier: TypeId) -> Option<Value> {
        let size = self.types.size_of(carrier).filter(|&size| size <= 8)?;
        let start = offset - offset % size;
        let position = (offset - start) * 8 + u64::from(bits.shift);
        let fits =
            position + u64::from(bits.width) <= size * 8 && start + size <= self.types.records[id].size;
        // A pointer to a smaller struct may have been cast to this one, so the load ends with the field's last byte.
        let is_needed = position + u64::from(bits.width) > size * 8 - 8;
        (self.program.wishes.prefers_speed && fits && is_needed && self.has_layout_of_c(id)).then(|| {
            let address = Expr::Imported(Package::unsafe_(), name!("Add"))
                .call([RECEIVER.convert(Type::unsafe_pointer()), Expr::literal(start)]);
            let word = address.convert(self.go_type(Ty::plain(carrier)).pointer()).dereference();
            self.shift_value(Value::plain(word, carrier), -(position as i64))
        })
    }

    fn read_bits(&self, id: RecordId, storage: Storage, offset: u64, bits: Bits, ty: TypeId) -> Expr {
        let (unsigned, signed, size) = self.bit_carriers(storage, bits);
        let whole =
            self.one_load(id, offset, bits, unsigned).filter(|_| pieces(storage, offset, bits).count() > 1);
        let gathered = whole
            .or_else(|| {
                let piece = |(unit, position): (Expr, i64)| {
                    self.shift_value(
                        self.convert_to(Value::plain(unit, unit_type(storage)), unsigned),
                        -position,
                    )
                };
                pieces(storage, offset, bits)
                    .map(piece)
                    .reduce(|low, high| self.arithmetic(crate::ir::BinaryOp::Or, low, high))
            })
            .unwrap_or_else(|| self.zero(Ty::plain(unsigned)));
        let is_signed = self.types.int_range(ty).is_some_and(|range| range.signed);
        let carrier = self.convert_to(gathered, if is_signed { signed } else { unsigned });
        self.convert_to(self.truncate(carrier, bits.width.into(), size), ty).expr
    }

    fn write_bits(&self, storage: Storage, offset: u64, bits: Bits, ty: TypeId) -> Vec<StmtKind> {
        let (unsigned, ..) = self.bit_carriers(storage, bits);
        let field_mask = u128::MAX >> (128 - u32::from(bits.width));
        pieces(storage, offset, bits)
            .map(|(unit, position)| {
                let mask = if position < 0 { field_mask >> -position } else { field_mask << position };
                let mask = mask & (u128::MAX >> (128 - storage.unit * 8));
                let value = self.shift_value(self.convert_to(Value::plain(ARGUMENT, ty), unsigned), position);
                let new = self.convert_to(value, unit_type(storage)).expr.binary(BinaryOp::And, hex(mask));
                let kept = unit.clone().binary(BinaryOp::AndNot, hex(mask));
                StmtKind::Assign(vec![unit], vec![kept.binary(BinaryOp::Or, new)])
            })
            .collect()
    }
}

fn store(member: &Member, record: Expr, value: Expr) -> StmtKind {
    match member.access {
        Access::Bits(_) => StmtKind::Expr(record.method(member.setter, [value])),
        _ => StmtKind::assign(record.method(member.name, []).dereference(), value),
    }
}

fn method(
    name: Name,
    receiver: Type,
    argument: Option<Type>,
    result: Option<Type>,
    body: Vec<StmtKind>,
) -> DeclKind {
    let local = |name, ty| Local::new(name, ty);
    let mut locals = IndexVec::new();
    let receiver = Some(locals.push(local(name!("r"), receiver)));
    locals[0].addressed = !matches!(locals[0].ty, Type::Pointer(_)) && argument.is_some();
    let params = argument.map(|ty| locals.push(local(name!("value"), ty))).into_iter().collect();
    let body = body.into_iter().map(Stmt::from).collect();
    let func = Func { receiver, signature: Signature::new(params, result), body, locals, ..Func::new(name) };
    DeclKind::Func(Box::new(func))
}
