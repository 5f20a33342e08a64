//! The declarations of the runtime's core package, read from its own source.

use rayon::prelude::*;

use super::{Advice, Constancy, Constant, Function, Package};
use crate::go::{self, DeclKind, Expr, Func, Key, Type, walk_stmts, walk_stmts_mut};
use crate::gosource::parser::{self, Declared};
use crate::name::Name;

pub(super) fn declare(package: &mut Package) {
    let home = go::Package::libc();
    let files = go::runtime::package(home.path.as_str()).into_iter().flat_map(|folder| folder.files());
    // The others are tests, or are for one system.
    let is_for_all = |file: &&include_dir::File| !file.path().to_string_lossy().contains('_');
    let texts = Vec::from_iter(files.filter(is_for_all).filter_map(|file| file.contents_utf8()));
    let trees: Vec<_> =
        texts.into_par_iter().filter_map(|text| Some((text, parser::syntax(text)?))).collect();
    let mut all = parser::declarations(home, &trees);
    all.sort_by_key(|declared| matches!(declared.kind, DeclKind::Func(_)));
    for Declared { kind, is_movable } in all {
        match kind {
            DeclKind::Func(mut func) => {
                spell_out_constants(package, &mut func);
                let is_public = names_only_exports(&func);
                let mut function = Function::new(*func, Advice::None);
                function.is_movable &= is_movable && is_public;
                function.is_runtime = true;
                package.add_function(Some(home), function);
            }
            other => package.declare(Some(home), &other),
        }
    }
}

/// The program cannot name a private constant, but it can have its value.
fn spell_out_constants(package: &Package, func: &mut Func) {
    let view = package.view(&func.locals);
    let mut spell_out = |expr: &mut Expr| {
        if matches!(expr, Expr::Imported(..))
            && let Constancy::Known(Constant { value: value @ 0.., ty: None }) = view.constancy(expr)
        {
            *expr = Expr::literal(value);
        }
    };
    walk_stmts_mut(&mut func.body, &mut |stmt| {
        stmt.for_each_expr_mut(&mut |root| root.walk_mut(&mut spell_out))
    });
}

fn names_only_exports(func: &Func) -> bool {
    let is_exported = |name: Name| name.as_str().starts_with(char::is_uppercase);
    let is_public = |ty: &Type| {
        let mut is_public = true;
        ty.clone().for_each_part(&mut |part| {
            is_public &= !matches!(*part, Type::Imported(_, name, _) if !is_exported(name))
        });
        is_public
    };
    let mut is_private = |expr: &Expr| match expr {
        Expr::Imported(_, name) | Expr::Select(_, name) => !is_exported(*name),
        Expr::Composite(ty, elements) => {
            !is_public(ty)
                || !elements
                    .iter()
                    .all(|element| matches!(element.key, Key::Field(name) if is_exported(name)))
        }
        Expr::Type(ty) | Expr::Convert(ty, _) => !is_public(ty),
        Expr::Instance(_, arguments) => !arguments.iter().all(is_public),
        _ => false,
    };
    let mut only_exports = func.locals.iter().all(|local| is_public(&local.ty));
    walk_stmts(&func.body, &mut |stmt| {
        stmt.for_each_expr(&mut |expr| only_exports &= !expr.any(&mut is_private))
    });
    only_exports
}
