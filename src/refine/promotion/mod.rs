//! Scalar promotion: a place that Go would keep in memory becomes a variable, which can be a register.

mod elements;
mod sums;

use rayon::prelude::*;

use crate::ctypes::TypeId;
use crate::ir::{Body, Definition, ExprId, ExprKind, Local, LocalId, Program};
use crate::name::Name;
use crate::source::Loc;

pub fn promote(program: &mut Program) {
    let types = &program.types;
    program.symbols.raw.par_iter_mut().for_each(|symbol| {
        if let Definition::Body(body) = &mut symbol.definition {
            elements::separate(types, body);
            sums::keep_in_variables(types, body);
        }
    });
}

/// Makes a variable, and puts it in place of each of `mentions`.
fn replace_by_variable(body: &mut Body, mentions: &[ExprId], name: Name, ty: TypeId, loc: Loc) -> LocalId {
    let variable = body.locals.push(Local { name, ty, loc, align: None });
    mentions.iter().for_each(|&mention| body.exprs[mention].kind = ExprKind::Local(variable));
    variable
}
