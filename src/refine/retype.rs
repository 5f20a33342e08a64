//! Gives variables, members and results another type.

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::ctypes::{TypeId, TypeKind};
use crate::ir::{Body, Definition, Expr, ExprId, ExprKind, Holder, Program, SymbolId};

/// Changes the types of holders. Each read keeps its type through a conversion, and those are
/// returned for each body. A store needs none: the lowering converts.
pub fn retype(program: &mut Program, new: &FxHashMap<Holder, TypeId>) -> Vec<Vec<ExprId>> {
    let reads_in = |id: SymbolId| {
        let _whereabouts = program.symbols[id].whereabouts();
        let new_type = |body, expr| new.get(&Holder::of(program, id, body, expr)?).map(|&ty| (expr, ty));
        let bodies = program.body(id).into_iter();
        bodies.flat_map(|body| body.exprs.indices().filter_map(move |expr| new_type(body, expr))).collect()
    };
    let ids = (0..program.symbols.len()).into_par_iter().map(SymbolId::new);
    let reads: Vec<Vec<(ExprId, TypeId)>> = ids.map(reads_in).collect();
    for (&holder, &ty) in new {
        if let Holder::Member(record, index) = holder {
            program.types.records[record].fields[index].ty = ty;
        }
    }
    let mut conversions = vec![Vec::new(); reads.len()];
    for ((id, symbol), reads) in program.symbols.iter_mut_enumerated().zip(reads) {
        let mut kind = program.types.kind(symbol.ty).clone();
        if let Definition::Body(body) = &mut symbol.definition {
            conversions[id.index()] = convert_reads(body, &reads);
            for (local, declared) in body.locals.iter_mut_enumerated() {
                declared.ty = *new.get(&Holder::Local(id, local)).unwrap_or(&declared.ty);
            }
            if let TypeKind::Function(signature) = &mut kind {
                for (ty, &param) in signature.params.iter_mut().zip(&body.params) {
                    *ty = *new.get(&Holder::Local(id, param)).unwrap_or(ty);
                }
            }
        }
        match (new.get(&Holder::Symbol(id)), &mut kind) {
            (Some(&ty), TypeKind::Function(signature)) => signature.result = ty,
            (Some(&ty), variable) => *variable = program.types.kind(ty).clone(),
            (None, _) => {}
        }
        symbol.ty = program.types.with_kind(symbol.ty, kind);
    }
    program.retyped.extend(new.keys());
    program.update_bare_types();
    conversions
}

fn convert_reads(body: &mut Body, reads: &[(ExprId, TypeId)]) -> Vec<ExprId> {
    let target = |&(read, _): &(ExprId, TypeId)| match *body.kind(read) {
        ExprKind::Assign(target, _) | ExprKind::Update { target, .. } => Some(target),
        _ => None,
    };
    let targets: FxHashSet<ExprId> = reads.iter().filter_map(target).collect();
    let mut conversions = Vec::new();
    for &(read, ty) in reads {
        if targets.contains(&read) {
            body.exprs[read].ty = ty;
        } else {
            let inner = Expr { ty, ..body.exprs[read].clone() };
            body.exprs[read].kind = ExprKind::Convert(body.exprs.push(inner));
            conversions.push(read);
        }
    }
    conversions
}
