//! Puts an adapter between a function and the callback type that it is cast to.
//!
//! `each(list, (void (*)(void *, int))close_file)` becomes `each(list, close_file_adapter)`, with
//!
//! ```c
//! static void close_file_adapter(void *file, int _) { close_file(file); }
//! ```
//!
//! The two behave the same if the function takes no more than it is passed, and the callback's type is not
//! [loose](crate::analysis::callbacks).

use rustc_hash::FxHashMap;

use crate::analysis::callbacks::{LooseCallbacks, named_function};
use crate::analysis::layouts;
use crate::ctypes::{Signature, TypeId, Types};
use crate::ir::{
    Body, Expr, ExprId, ExprKind, IntStyle, Item, ItemKind, Local, Program, Stmt, StmtKind, SymbolFlags,
    SymbolId,
};
use crate::name;
use crate::name::Name;

struct Cast {
    user: SymbolId,
    expr: ExprId,
    function: SymbolId,
    /// The pointer type that it is cast to.
    callback: TypeId,
}

pub fn adapt(program: &mut Program) {
    let mut casts = Vec::from_iter(program.symbols.indices().flat_map(|user| adaptable_casts(program, user)));
    if casts.is_empty() || program.has_go_callers {
        return;
    }
    let loose = LooseCallbacks::new(program);
    casts.retain(|cast| !loose.contains(cast.callback, || layouts::exposures(program)));
    // Equal functions stay equal.
    let mut adapters = FxHashMap::default();
    let keys = Vec::from_iter(casts.iter().map(|cast| (cast.function, program.bare(cast.callback))));
    for (cast, key) in casts.iter().zip(keys) {
        let adapter = *adapters.entry(key).or_insert_with(|| define(program, cast));
        let ty = program.symbols[adapter].ty;
        let pointer = program.types.pointer_to(ty);
        program.uses[cast.user].push(adapter);
        let Some(body) = program.body_mut(cast.user) else { continue };
        if let ExprKind::Convert(address) = *body.kind(cast.expr)
            && let ExprKind::AddressOf(named) = *body.kind(address)
        {
            (body.exprs[named].kind, body.exprs[named].ty) = (ExprKind::Symbol(adapter), ty);
            body.exprs[address].ty = pointer;
        }
    }
    program.update_bare_types();
}

fn adaptable_casts(program: &Program, user: SymbolId) -> impl Iterator<Item = Cast> {
    let types = &program.types;
    let cast = move |body: &Body, expr: ExprId| {
        let ExprKind::Convert(address) = *body.kind(expr) else { return None };
        let (function, callback) = (named_function(program, body, address)?, body.exprs[expr].ty);
        let (own, wanted) =
            (types.signature(program.symbols[function].ty)?, types.signature(types.pointee(callback)?)?);
        (program.is_defined(function) && needs_adapter(program, own, wanted) && can_adapt(types, own, wanted))
            .then_some(Cast { user, expr, function, callback })
    };
    program
        .body(user)
        .into_iter()
        .flat_map(move |body| body.exprs.indices().filter_map(move |expr| cast(body, expr)))
}

/// The pointer analysis gives one Go type to signatures that differ only in what their pointers point to.
fn needs_adapter(program: &Program, own: &Signature, wanted: &Signature) -> bool {
    let differ = |(&a, &b): (&TypeId, &TypeId)| {
        program.bare(a) != program.bare(b) && !(program.types.is_pointer(a) && program.types.is_pointer(b))
    };
    own.params.len() != wanted.params.len()
        || own.params.iter().zip(&wanted.params).chain([(&own.result, &wanted.result)]).any(differ)
}

fn can_adapt(types: &Types, own: &Signature, wanted: &Signature) -> bool {
    // A register is cut to the width of whoever reads it, which for less than an `int` the sender has to do.
    let arrives = |sent: TypeId, read: TypeId| match (types.int_range(sent), types.int_range(read)) {
        (Some(wide), Some(narrow)) if types.kind(sent) != types.kind(read) => {
            (32..=wide.bits.min(64)).contains(&narrow.bits)
        }
        _ => {
            types.kind(sent) == types.kind(read) && types.is_arithmetic(read)
                || [sent, read].iter().all(|&ty| super::casts::is_data_pointer(types, ty))
        }
    };
    let gives_result = match (types.is_void(own.result), types.is_void(wanted.result)) {
        (_, true) => types.is_void(own.result) || types.is_scalar(own.result),
        (true, false) => types.is_integer(wanted.result) || types.is_pointer(wanted.result),
        (false, false) => arrives(own.result, wanted.result),
    };
    gives_result
        && wanted.prototyped
        && !own.variadic
        && !wanted.variadic
        && own.params.len() <= wanted.params.len()
        && wanted.params.iter().zip(&own.params).all(|(&sent, &read)| arrives(sent, read))
}

fn define(program: &mut Program, cast: &Cast) -> SymbolId {
    let (function, types) = (&program.symbols[cast.function], &program.types);
    let ty = types.pointee(cast.callback).expect("a callback is a pointer");
    let (name, loc) = (Name::new(&format!("{}_adapter", function.name)), function.loc);
    let body = forwarding_body(program, cast.function, types.signature(ty).expect("it is to a function"));
    let adapter = program.add_function((name, ty, loc), SymbolFlags::empty(), body, vec![cast.function]);
    let place_of = |id| {
        program.items.iter().enumerate().find_map(|(unit, items)| {
            Some((unit, items.iter().position(|item| item.kind == ItemKind::Definition(id))?))
        })
    };
    let (unit, position) = place_of(cast.function).or_else(|| place_of(cast.user)).unwrap_or_default();
    let loc = program.items[unit][position].loc;
    program.items[unit].insert(position + 1, Item { kind: ItemKind::Definition(adapter), loc, notes: None });
    adapter
}

fn forwarding_body(program: &Program, id: SymbolId, wanted: &Signature) -> Body {
    let (function, types, mut body) = (&program.symbols[id], &program.types, Body::default());
    let (own, loc) = (types.signature(function.ty).expect("it is a function"), function.loc);
    let name = |position: usize| {
        let named = program.body(id)?;
        Some(named.locals[*named.params.get(position)?].name)
    };
    let callee = body.exprs.push(Expr { kind: ExprKind::Symbol(id), ty: function.ty, loc });
    let converted = |body: &mut Body, value: ExprId, to: TypeId| match program.bare(body.exprs[value].ty)
        == program.bare(to)
    {
        true => value,
        false => body.add(ExprKind::Convert(value), to, callee),
    };
    let mut args = Vec::new();
    for (position, &ty) in wanted.params.iter().enumerate() {
        let param =
            body.locals.push(Local { name: name(position).unwrap_or(name!("unused")), ty, loc, align: None });
        body.params.push(param);
        if let Some(&read) = own.params.get(position) {
            let sent = body.add(ExprKind::Local(param), ty, callee);
            args.push(converted(&mut body, sent, read));
        }
    }
    let call = body.add(ExprKind::Call(callee, args.into()), own.result, callee);
    let kinds = match (types.is_void(own.result), types.is_void(wanted.result)) {
        (_, true) => vec![StmtKind::Expr(call)],
        // The caller would get whatever a register holds.
        (true, false) => {
            let zero = if types.is_pointer(wanted.result) {
                ExprKind::Null
            } else {
                ExprKind::Int(0, IntStyle::Decimal)
            };
            let zero = body.add(zero, wanted.result, callee);
            vec![StmtKind::Expr(call), StmtKind::Return(Some(zero))]
        }
        (false, false) => vec![StmtKind::Return(Some(converted(&mut body, call, wanted.result)))],
    };
    body.stmts = kinds.into_iter().map(|kind| Stmt { kind, loc, notes: None }).collect();
    body
}
