//! Gives a call through a pointer without a prototype the type that its arguments have.
//!
//! `f(a, 1)` becomes `((int (*)(char *, int))f)(a, 1)`, so that the pointer analysis sees a cast like any other.
//!
//! The two behave the same, since the arguments are promoted already.

use crate::ctypes::{Signature, TypeKind};
use crate::ir::{ExprId, ExprKind, Program};

pub fn add_to_calls(program: &mut Program) {
    for id in program.symbols.indices() {
        let Some(body) = program.body(id) else { continue };
        let calls = body.exprs.iter_enumerated().filter_map(|(call, expr)| {
            let ExprKind::Call(callee, ref args) = expr.kind else { return None };
            let declared =
                program.types.pointee(body.exprs[callee].ty).filter(|&ty| program.is_unprototyped(ty))?;
            let params = args.iter().map(|&arg| body.exprs[arg].ty).collect();
            let result = program.types.signature(declared)?.result;
            Some((call, Signature { result, params, variadic: false, prototyped: true }))
        });
        for (call, mut signature) in Vec::<(ExprId, Signature)>::from_iter(calls) {
            signature.params.iter_mut().for_each(|param| *param = program.types.unqualified(*param));
            let function = program.types.plain(TypeKind::Function(signature));
            let pointer = program.types.pointer_to(function);
            let Some(body) = program.body_mut(id) else { continue };
            if let ExprKind::Call(callee, args) = body.exprs[call].kind.clone() {
                body.exprs[call].kind =
                    ExprKind::Call(body.add(ExprKind::Convert(callee), pointer, callee), args);
            }
        }
    }
    program.update_bare_types();
}
