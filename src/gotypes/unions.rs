//! Methods that read and replace a member of a small union without taking its address.
//!
//! Go keeps a variable in registers only if nothing takes its address, and an interpreter passes
//! such unions everywhere.

use super::layout::{Layout, Part, Storage};
use super::{GoTypes, Value};
use crate::ctypes::{FloatKind, RecordId, TypeId, TypeKind};
use crate::go::{BinaryOp, Expr, Package};
use crate::name::Name;
use crate::pointers::Ty;

pub fn unsigned_of_size(size: u64) -> TypeId {
    [TypeId::UCHAR, TypeId::USHORT, TypeId::UINT, TypeId::ULONG][size.ilog2() as usize]
}

fn math(function: String, argument: Expr) -> Expr {
    Expr::Imported(Package::math(), Name::new(&function)).call([argument])
}

impl GoTypes<'_> {
    /// The one integer that holds a union, if the member is a scalar that converts to it.
    pub fn scalar_storage(&self, id: RecordId, index: usize) -> Option<Storage> {
        let (record, ty) = (&self.types.records[id], self.pointers.field(id, index));
        let Layout { parts, .. } = &self.layouts[id];
        let [Part::Storage(storage @ Storage { count: 1, .. })] = parts[..] else {
            return None;
        };
        let is_scalar = match self.types.kind(ty.c) {
            TypeKind::Int(_) | TypeKind::Enum(_) | TypeKind::Float(FloatKind::Float | FloatKind::Double) => {
                !self.is_bool(self.program.bare(ty.c))
            }
            TypeKind::Pointer(_) => self.pointers.properties(ty).is_integer,
            _ => false,
        };
        (record.is_union && is_scalar && record.fields[index].bits.is_none()).then_some(storage)
    }

    fn size(&self, ty: Ty) -> u64 {
        self.types.size_of(ty.c).unwrap_or(8)
    }

    /// The member of type `ty` that `whole`, a union's storage, starts with.
    pub(super) fn read_scalar(&self, whole: Expr, storage: Storage, ty: Ty) -> Expr {
        let whole = Value::plain(whole, unsigned_of_size(storage.unit));
        match self.types.kind(ty.c) {
            TypeKind::Pointer(_) => whole.expr.convert(self.go_type(ty)),
            TypeKind::Float(_) => {
                let bits = self.convert_to(whole, unsigned_of_size(self.size(ty)));
                math(format!("Float{}frombits", self.size(ty) * 8), bits.expr)
            }
            _ => self.convert(whole, ty).expr,
        }
    }

    /// `whole` with `member` in place of its first bytes.
    pub(super) fn replace_scalar(&self, whole: Expr, storage: Storage, member: Value) -> Expr {
        let size = self.size(member.ty);
        let unsigned = unsigned_of_size(size);
        let bits = match self.types.kind(member.ty.c) {
            TypeKind::Pointer(_) => member.expr.convert(self.go_type(Ty::plain(unsigned))),
            TypeKind::Float(_) => math(format!("Float{}bits", size * 8), member.expr),
            _ => self.convert_to(member, unsigned).expr,
        };
        if size == storage.unit {
            return bits;
        }
        let bits = self.convert_to(Value::plain(bits, unsigned), unsigned_of_size(storage.unit)).expr;
        let mask = Expr::literal(format!("{:#x}", (1_u64 << (size * 8)) - 1));
        whole.binary(BinaryOp::AndNot, mask).binary(BinaryOp::Or, bits)
    }
}
