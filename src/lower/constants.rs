//! Constants that have a name: enumerators and macros.

use super::Lowering;
use crate::ast::c::{ConstantId, ExprId};
use crate::ast::go::Expr;
use crate::ctypes::constant::Constant;
use crate::ctypes::{EnumId, TypeId};
use crate::gotypes::{Form, Value};
use crate::pointers::Ty;

impl Lowering<'_> {
    pub(super) fn enumerator(&mut self, id: EnumId, index: usize, ty: Ty) -> Value {
        let value = self.types.enums[id].enumerators[index].value;
        if self.go.is_wide(ty.c) {
            return self.go.literal(Constant::Int(value), ty.c);
        }
        self.go.used_enums[id].mark();
        let (ty, form) = match self.program.is_named_enum(id) {
            true => (Ty::plain(self.program.enum_types[id]), Form::TypedConstant),
            false => (Ty::plain(self.program.bare(ty.c)), Form::Untyped),
        };
        let ty = if self.holds(ty.c, value) {
            ty
        } else {
            Ty::plain(TypeId::LONG)
        };
        Value {
            expr: Expr::Name(self.go.names.enumerators[id][index]),
            ty,
            constant: Some(Constant::Int(value)),
            form,
        }
    }

    pub(super) fn named_constant(&mut self, id: ConstantId, expansion: ExprId) -> Value {
        let value = self.natural(expansion);
        if value.constant.is_none() || value.form == Form::Computed {
            return value;
        }
        self.context.used_constants[id].mark();
        Value {
            expr: Expr::Name(self.go.names.constants[id]),
            ..value
        }
    }
}
