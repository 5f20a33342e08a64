//! Scalar promotion: a place that Go would keep in memory becomes a variable, which can be a register.

mod elements;
mod sums;

use rayon::prelude::*;

use crate::analysis::layouts::Reachable;
use crate::ctypes::TypeId;
use crate::ir::{Body, Definition, ExprId, ExprKind, Local, LocalId, Program};
use crate::name::Name;
use crate::source::Loc;

pub fn promote(program: &mut Program) {
    let types = &program.types;
    let has_sums =
        program.symbols.indices().filter_map(|id| program.body(id)).any(|body| sums::has_any(types, body));
    let reachable = has_sums.then(|| Reachable::new(program));
    program.symbols.raw.par_iter_mut().for_each(|symbol| {
        if let Definition::Body(body) = &mut symbol.definition {
            elements::separate(types, body);
            reachable.iter().for_each(|reachable| sums::keep_in_variables(types, reachable, body));
        }
    });
}

/// Makes a variable, and puts it in place of each of `mentions`.
fn replace_by_variable(body: &mut Body, mentions: &[ExprId], name: Name, ty: TypeId, loc: Loc) -> LocalId {
    let variable = body.locals.push(Local { name, ty, loc, align: None });
    mentions.iter().for_each(|&mention| body.exprs[mention].kind = ExprKind::Local(variable));
    variable
}
