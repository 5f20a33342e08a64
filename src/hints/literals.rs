//! `int_reformat`: integers are decimal, or hexadecimal where that is the rounder number.

use crate::ir::{Body, ExprKind, IntStyle, Program};

pub fn forget_bases(program: &mut Program) {
    program.constants.iter_mut().for_each(|constant| reformat(&mut constant.body));
    program.symbols.indices().for_each(|id| program.body_mut(id).into_iter().for_each(reformat));
}

fn reformat(body: &mut Body) {
    use IntStyle::*;
    for expr in &mut body.exprs {
        if let ExprKind::Int(value, style @ (Decimal | Hex(_) | Octal | Binary)) = &mut expr.kind {
            let significant = |digits: String| digits.trim_end_matches('0').len();
            let is_rounder = significant(format!("{value:x}")) < significant(value.to_string());
            *style = if *value > 9999 && is_rounder { Hex(1) } else { Decimal };
        }
    }
}
