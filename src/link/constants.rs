//! Gives each macro constant one place in the program for each value that it has.

use rustc_hash::FxHashMap;

use super::Program;
use crate::ast::c::{Body, ConstantId, ExprId, ExprKind, NamedConstant, Node, SymbolId};
use crate::ctypes::constant::{Constant, evaluate};
use crate::ctypes::{TypeId, Types};
use crate::name::Name;
use crate::source::Loc;

pub struct ProgramConstant {
    pub name: Name,
    pub loc: Loc,
    /// One of its uses, from which the Go constant is written.
    pub sample: (SymbolId, ExprId),
}

/// A use of a constant in a body that is not yet renumbered.
pub struct Use {
    expr: ExprId,
    name: Name,
    loc: Loc,
    value: (Option<TypeId>, u128),
}

pub fn uses(types: &Types, constants: &[NamedConstant], body: &Body) -> Vec<Use> {
    let mut uses = Vec::new();
    body.walk(&mut |node| {
        let Node::Expr(expr) = node else { return };
        let ExprKind::Named(constant, expansion) = *body.kind(expr) else {
            return;
        };
        let bits = match evaluate(types, body, expansion) {
            Some(Constant::Int(value)) => value as u128,
            Some(Constant::Float(value)) => value.to_bits().into(),
            Some(Constant::LongDouble(bits)) => bits,
            None => 0,
        };
        let basic_type = Some(body.exprs[expansion].ty).filter(|&ty| ty <= TypeId::LONG_DOUBLE);
        let NamedConstant { name, loc } = constants[constant.index()];
        uses.push(Use {
            expr,
            name,
            loc,
            value: (basic_type, bits),
        });
    });
    uses
}

#[derive(Default)]
pub struct Numbering {
    ids: FxHashMap<(Name, (Option<TypeId>, u128)), ConstantId>,
}

impl Numbering {
    pub fn renumber(
        &mut self,
        program: &mut Program,
        symbol: SymbolId,
        body: &mut Body,
        uses: Vec<Use>,
    ) {
        for Use {
            expr,
            name,
            loc,
            value,
        } in uses
        {
            let ExprKind::Named(id, expansion) = &mut body.exprs[expr].kind else {
                continue;
            };
            let sample = (symbol, *expansion);
            *id = *self.ids.entry((name, value)).or_insert_with(|| {
                program
                    .constants
                    .push(ProgramConstant { name, loc, sample })
            });
        }
    }
}
