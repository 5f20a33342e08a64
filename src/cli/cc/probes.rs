//! Gives true answers to the programs by which Autoconf and CMake ask what the C library has.

use std::path::Path;

use crate::front::FrontEnd;
use crate::ir::{Definition, ExprKind, Linkage, Symbol, Unit};
use crate::project::{MacroFlag, UnitSpec};
use crate::source::{Diagnostic, Loc};

/// Autoconf gives this name to every program by which it asks a question.
pub(super) fn is_autoconfs(source: &Path) -> bool {
    source.file_stem() == Some("conftest".as_ref())
}

/// glibc defines `__stub_NAME` for a function that links and always fails, and Autoconf tests for that.
pub(super) fn define_stubs(spec: &mut UnitSpec, front_end: &FrontEnd) {
    let define =
        |stub: &Symbol| MacroFlag::Define { name: format!("__stub_{}", stub.name), value: String::new() };
    spec.macros.extend(stubs(front_end).map(define));
}

/// The error that makes a probe fail, although other C like it compiles.
pub(super) fn refusal(source: &Path, unit: &Unit, front_end: &FrontEnd) -> Option<Diagnostic> {
    match source.file_stem()?.to_str()? {
        "CheckFunctionExists" | "CheckSymbolExists" => first_stub(unit, front_end),
        _ => first_unsupported(unit).filter(|_| is_autoconfs(source)),
    }
}

fn stubs<'a>(front_end: &'a FrontEnd) -> impl Iterator<Item = &'a Symbol> {
    let symbols = front_end.library().into_iter().flat_map(|library| &library.symbols);
    symbols.filter(|symbol| symbol.mapping.as_ref().is_some_and(|mapping| mapping.unavailable.is_some()))
}

fn external_expressions(unit: &Unit) -> impl Iterator<Item = &ExprKind> {
    let bodies = unit.symbols.iter().filter_map(|symbol| match &symbol.definition {
        Definition::Body(body) if symbol.linkage == Linkage::External => Some(body),
        _ => None,
    });
    bodies.flat_map(|body| &body.exprs).map(|expr| &expr.kind)
}

fn first_stub(unit: &Unit, front_end: &FrontEnd) -> Option<Diagnostic> {
    external_expressions(unit).find_map(|kind| {
        let ExprKind::Symbol(id) = *kind else { return None };
        let stub = stubs(front_end).find(|stub| stub.name == unit.symbols[id].name)?;
        Some(Diagnostic::error(Loc::NONE, format!("`{}` always fails", stub.name)))
    })
}

/// Elsewhere it is for the link to say whether such code is used.
fn first_unsupported(unit: &Unit) -> Option<Diagnostic> {
    external_expressions(unit).find_map(|kind| match kind {
        ExprKind::Unsupported(error) => Some((**error).clone()),
        _ => None,
    })
}
