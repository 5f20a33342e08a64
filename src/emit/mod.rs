//! Prints the Go tree as text that `gofmt` leaves unchanged.
//!
//! `gofmt` keeps a file's line breaks and decides everything else, so this printer chooses breaks
//! freely and follows `gofmt` in spacing, indentation, columns and the form of doc comments.
//! Declarations are printed one by one, on any thread, and then assembled into a file.

mod align;
mod binary;
mod comment;
mod composite;
mod decl;
mod doc;
mod expr;
mod file;
mod origin;
mod printer;
mod stmt;
#[cfg(test)]
mod tests;

use crate::go::{Decl, DeclKind, Expr, Package};
use crate::name::Name;
pub use file::File;
use printer::Printer;

/// One declaration as text, with what later steps need to know without reading that.
#[derive(Clone, Debug)]
pub struct Printed {
    /// Whole lines. A one-liner's trailing comment is not yet aligned with its neighbours'.
    text: String,
    /// The packages that it refers to.
    packages: Vec<Package>,
    /// The package-level and predeclared names that it refers to, with repetitions.
    pub references: Vec<Name>,
    /// The package-level names that it declares.
    pub declares: Vec<Name>,
    /// The keyword of a declaration that takes one line.
    one_liner: Option<&'static str>,
    notes_above: bool,
    /// It is a function with `//line` directives.
    has_directives: bool,
}

/// An expression without locals, on one line.
pub fn print_expr(expr: &Expr) -> String {
    let mut printer = Printer::new(&DeclKind::Notes);
    printer.unbroken(|printer| printer.expr(expr, expr::Context::TOP));
    printer.out
}

/// What users of a declaration depend on: a function's name and type, or all of another declaration.
pub fn summary(kind: &DeclKind) -> String {
    let mut printer = Printer::new(kind);
    printer.unbroken(|printer| match kind {
        DeclKind::Func(func) => printer.function_summary(func),
        _ => _ = printer.decl(kind),
    });
    align::columns(printer.out)
}

/// Functions must have been through `postproc`.
pub fn print_decl(decl: &Decl) -> Printed {
    let mut printer = Printer::new(&decl.kind);
    let keyword = printer.decl(&decl.kind);
    let Printer { out: mut code, packages, references, origin, .. } = printer;
    let one_liner = keyword.filter(|_| !code.contains('\n'));

    let notes = decl::all_notes(decl);
    let above = notes.as_ref().map_or(&[][..], |notes| &notes.above);
    let mut trailing = comment::trailing(&notes);
    if one_liner.is_none() {
        code = align::columns(code);
    } else if let Some(comment) = trailing.take() {
        code.push(align::CELL);
        comment::push(&mut code, &comment);
    }
    let end = if code.is_empty() { "" } else { "\n" };
    let mut doc = doc::top_level(above, trailing, !code.is_empty());
    if matches!(&decl.kind, DeclKind::Func(func) if func.is_exempt_from_pointer_checks) {
        let ends_in_comment = doc.lines().last().is_some_and(|line| !line.is_empty());
        doc += if ends_in_comment { "//\n//go:nocheckptr\n" } else { "//go:nocheckptr\n" };
    }
    let text = [&doc, &code, end].concat();
    Printed {
        text,
        packages,
        references,
        declares: decl.kind.names(),
        one_liner,
        notes_above: !above.is_empty(),
        has_directives: origin.has_directives(),
    }
}
