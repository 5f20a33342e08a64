//! `type: string` for a parameter or result that the analysis alone would not make a string.
//!
//! Callers then pass a copy of their bytes, and a body that needs bytes copies them back. That
//! behaves the same if the text is only read during the call. A result is copied where it is
//! returned, if only Go calls the function.

use super::Wanted;
use crate::analysis::layouts;
use crate::analysis::summaries::{Summaries, Uses};
use crate::ctypes::{Signature, TypeId, TypeKind};
use crate::ir::{
    Body, Definition, Expr, ExprId, ExprKind, Holder, Linkage, LocalId, Mapping, Node, Program, Role, Stmt,
    StmtKind, Symbol, SymbolFlags, SymbolId, called,
};
use crate::name::Name;
use crate::pointers;
use crate::project::{PointerMode, Project, TypeHint};
use crate::source::{Diagnostic, Loc};

pub fn convert(program: &mut Program, project: &Project, wanted: &mut [Wanted], found: &mut Vec<Diagnostic>) {
    let unmet = |program: &Program, among: Vec<usize>, wanted: &[Wanted]| -> Vec<usize> {
        let pointers = (!among.is_empty())
            .then(|| pointers::analyse(program, &layouts::exposures(program), project.pointers));
        let is_met = |holder| {
            pointers.iter().all(|pointers| pointers.properties(pointers.holder(holder)).is_go_string())
        };
        among.into_iter().filter(|&index| !is_met(wanted[index].holder)).collect()
    };
    let is_boundary = |holder| match holder {
        Holder::Symbol(id) => program.is_function(id),
        Holder::Local(id, local) => program.body(id).is_some_and(|body| body.params.contains(&local)),
        Holder::Member(..) => false,
    };
    let is_asked = |w: &Wanted| {
        w.hint == TypeHint::String && is_boundary(w.holder) && project.pointers != PointerMode::Raw
    };
    let mut pending = unmet(program, (0..wanted.len()).filter(|&i| is_asked(&wanted[i])).collect(), wanted);
    pending.retain(|&index| {
        let obstacle = obstacle(program, wanted[index].holder);
        found.extend(obstacle.map(|(why, loc)| wanted[index].refusal(why, &[(loc, "because of this")])));
        obstacle.is_none()
    });
    if pending.is_empty() {
        return;
    }
    let [to_string, from_string] = ["to_string", "from_string"].map(|name| declare(program, name));
    pending.iter().for_each(|&index| copy_on_entry(program, wanted[index].holder, to_string));
    for index in unmet(program, pending, wanted) {
        if let Holder::Local(id, param) = wanted[index].holder {
            wanted[index].holder = Holder::Local(id, copy_back(program, id, param, from_string));
        }
    }
}

fn declare(program: &mut Program, name: &str) -> SymbolId {
    let (name, text) = (Name::new(&format!("__cxgo_go_{name}")), TypeId::CHAR_POINTER);
    let signature = Signature { result: text, params: [text].into(), variadic: false, prototyped: true };
    let ty = program.types.plain(TypeKind::Function(signature));
    program.update_bare_types();
    program.uses.push(Vec::new());
    program.symbols.push(Symbol {
        name,
        link_name: name,
        ty,
        loc: Loc::NONE,
        linkage: Linkage::External,
        definition: Definition::None,
        flags: SymbolFlags::BUNDLED,
        align: None,
        constructor: None,
        destructor: None,
        mapping: Some(Box::new(Mapping {
            go_name: Some(name),
            role: Some(Role::Pure),
            ..Mapping::default()
        })),
    })
}

/// Passes the value of `expr` through `function`.
fn wrap(program: &mut Program, id: SymbolId, expr: ExprId, function: SymbolId) {
    let ty = program.symbols[function].ty;
    program.uses[id].push(function);
    let Some(body) = program.body_mut(id) else { return };
    let inner = body.exprs.push(body.exprs[expr].clone());
    let callee = body.exprs.push(Expr { kind: ExprKind::Symbol(function), ty, loc: body.exprs[expr].loc });
    body.exprs[expr].kind = ExprKind::Call(callee, [inner].into());
}

/// Each call of `function` or use of its address, with the body that it is in.
fn mentions(program: &Program, function: SymbolId) -> Vec<(SymbolId, &Body, ExprId)> {
    let users = program.symbols.indices().filter(|&id| program.uses[id].contains(&function));
    let mut all = Vec::new();
    for (id, body) in users.filter_map(|id| Some((id, program.body(id)?))) {
        body.walk(&mut |node| {
            if let Node::Expr(expr) = node
                && let ExprKind::Call(callee, _) | ExprKind::AddressOf(callee) = *body.kind(expr)
                && called(program, body, callee) == Some(function)
            {
                all.push((id, body, expr));
            }
        });
    }
    all
}

/// The values that the C gives to a parameter or result.
fn sources(program: &Program, holder: Holder) -> Vec<(SymbolId, ExprId)> {
    let (Holder::Local(id, _) | Holder::Symbol(id)) = holder else { return Vec::new() };
    let (Some(own), mut all) = (program.body(id), Vec::new()) else { return Vec::new() };
    match own.params.iter().position(|&param| holder == Holder::Local(id, param)) {
        Some(position) => all.extend(mentions(program, id).into_iter().filter_map(|(user, body, call)| {
            let ExprKind::Call(_, args) = body.kind(call) else { return None };
            Some((user, *args.get(position)?))
        })),
        None => own.walk(&mut |node| {
            if let Node::Stmt(Stmt { kind: StmtKind::Return(Some(value)), .. }) = node {
                all.push((id, *value));
            }
        }),
    }
    all
}

fn copy_on_entry(program: &mut Program, holder: Holder, to_string: SymbolId) {
    sources(program, holder).into_iter().for_each(|(id, value)| wrap(program, id, value, to_string));
}

/// Makes the parameter a local that starts as a copy of a new parameter, which is returned.
fn copy_back(program: &mut Program, id: SymbolId, local: LocalId, from_string: SymbolId) -> LocalId {
    let Some(body) = program.body_mut(id) else { return local };
    let declared = body.locals[local].clone();
    let param = body.locals.push(declared.clone());
    body.locals[local].name = Name::new(&format!("{}Bytes", declared.name));
    body.params.iter_mut().filter(|old| **old == local).for_each(|old| *old = param);
    let value = body.exprs.push(Expr { kind: ExprKind::Local(param), ty: declared.ty, loc: declared.loc });
    body.stmts
        .insert(0, Stmt { kind: StmtKind::Declare(local, Some(value)), loc: declared.loc, notes: None });
    wrap(program, id, value, from_string);
    param
}

/// Why a copy would not do, and the place that shows it.
type Obstacle = (&'static str, Loc);

fn obstacle(program: &Program, holder: Holder) -> Option<Obstacle> {
    let (Holder::Local(id, _) | Holder::Symbol(id)) = holder else { return None };
    let mentions = mentions(program, id);
    for &(_, body, expr) in &mentions {
        match (body.kind(expr), holder) {
            (ExprKind::AddressOf(_), _) => {
                return Some(("its function's address is taken", body.exprs[expr].loc));
            }
            (_, Holder::Symbol(_)) => {
                return Some(("the C would get a copy of the bytes", body.exprs[expr].loc));
            }
            _ => {}
        }
    }
    let Holder::Local(_, param) = holder else { return None };
    let is_array = |&(user, arg): &(SymbolId, ExprId)| {
        program.body(user).is_some_and(|body| {
            matches!(body.kind(crate::ir::uncast(&program.types, body, arg)), ExprKind::Decay(_))
        })
    };
    let may_be_null = !sources(program, holder).iter().all(is_array);
    // A caller in C has the original, so a pointer into the copy must not outlast the call or meet it.
    let is_called = !mentions.is_empty();
    let hazards = [
        (is_called, Uses::KEPT | Uses::FREED | Uses::RESULT, "a pointer into it outlasts the call"),
        (may_be_null, Uses::NULL_TESTED, "it may be null, which a string cannot tell from \"\""),
        (true, Uses::SEEN_WRITTEN, "its bytes may be changed"),
        (is_called, Uses::COMPARED, "it is compared with a pointer from elsewhere"),
    ];
    let (summaries, position) = (
        Summaries::of_parameters(program, [id]),
        program.body(id)?.params.iter().position(|&own| own == param)?,
    );
    let mut applying = hazards.into_iter().filter(|&(applies, ..)| applies);
    applying.find_map(|(_, uses, why)| Some((why, summaries.first_use(program, id, position, uses)?)))
}
