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
pub mod origin;
mod printer;
mod stmt;
#[cfg(test)]
mod tests;

use crate::go::{Decl, DeclKind, Expr, Package};
use crate::source::Notes;
use printer::Printer;

/// One declaration as text.
#[derive(Clone, Debug)]
pub struct Printed {
    /// Whole lines. A one-liner's trailing comment is not yet aligned with its neighbours'.
    text: String,
    packages: Vec<Package>,
    /// The keyword of a declaration that takes one line.
    one_liner: Option<&'static str>,
    notes_above: bool,
}

impl Printed {
    /// `code` is whole lines, in `gofmt`'s form.
    pub fn from_text(notes: &Notes, code: &str, packages: Vec<Package>) -> Printed {
        Printed { text: documentation(notes) + code, packages, one_liner: None, notes_above: notes.is_some() }
    }

    /// The packages that the declaration refers to.
    pub fn packages(&self) -> &[Package] {
        &self.packages
    }

    fn stays_with(&self, next: &Printed) -> bool {
        self.one_liner.is_some() && self.one_liner == next.one_liner && !next.notes_above
    }
}

/// The comment that touches a declaration or the package clause.
pub fn documentation(notes: &Notes) -> String {
    doc::top_level(notes.as_ref().map_or(&[], |notes| &notes.above), None, true)
}

/// An expression without locals, on one line, and the packages that it refers to.
pub fn print_expr(expr: &Expr) -> (String, Vec<Package>) {
    let outside = Decl { kind: DeclKind::Notes, notes: None };
    let mut printer = Printer::new(&outside);
    printer.unbroken(|printer| printer.expr(expr, expr::Context::TOP));
    printer.finish()
}

/// Functions must have been through `postproc`.
pub fn print_decl(decl: &Decl) -> Printed {
    let mut printer = Printer::new(decl);
    let keyword = printer.decl(&decl.kind);
    let (mut code, packages) = printer.finish();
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
    let text = [&doc::top_level(above, trailing, !code.is_empty()), &code, end].concat();
    Printed { text, packages, one_liner, notes_above: !above.is_empty() }
}

/// The text of a file. `runtime_path` is the import path that runtime packages lie under.
pub fn assemble(header: &Notes, package: &str, runtime_path: &str, decls: &[Printed]) -> String {
    let above = header.as_ref().map_or(&[][..], |notes| &notes.above);
    let mut file = doc::top_level(above, comment::trailing(header), false);
    file.reserve(decls.iter().map(|decl| decl.text.len() + 1).sum());
    if !file.is_empty() {
        // Without the empty line, a licence would be the package's documentation.
        file.push('\n');
    }
    file.extend(["package ", package, "\n"]);
    push_imports(&mut file, runtime_path, decls);
    for run in decls.chunk_by(Printed::stays_with) {
        if !run[0].text.is_empty() {
            file.push('\n');
        }
        if run[0].one_liner.is_some() {
            file.push_str(&align::columns(run.iter().map(|decl| &*decl.text).collect()));
        } else {
            file.push_str(&run[0].text);
        }
    }
    file
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Import {
    outside_standard_library: bool,
    path: String,
    alias: Option<&'static str>,
}

impl Import {
    fn new(package: Package, runtime_path: &str) -> Import {
        let path = match package.runtime {
            true => format!("{runtime_path}/{}", package.path),
            false => package.path.to_string(),
        };
        let name = package.name.as_str();
        let has_host = path.split('/').next().is_some_and(|first| first.contains('.'));
        Import {
            outside_standard_library: package.runtime || has_host,
            alias: (path.rsplit('/').next() != Some(name)).then_some(name),
            path,
        }
    }

    fn push_line(&self, file: &mut String) {
        if let Some(alias) = self.alias {
            file.extend([alias, " "]);
        }
        file.extend([&crate::go::quote(self.path.as_bytes()), "\n"]);
    }
}

fn push_imports(file: &mut String, runtime_path: &str, decls: &[Printed]) {
    let packages: rustc_hash::FxHashSet<_> = decls.iter().flat_map(Printed::packages).collect();
    let mut imports: Vec<_> =
        packages.into_iter().map(|&package| Import::new(package, runtime_path)).collect();
    imports.sort();
    imports.dedup();
    match &imports[..] {
        [] => {}
        [only] => {
            file.push_str("\nimport ");
            only.push_line(file);
        }
        _ => {
            file.push_str("\nimport (");
            for group in imports.chunk_by(|a, b| a.outside_standard_library == b.outside_standard_library) {
                file.push('\n');
                for import in group {
                    file.push('\t');
                    import.push_line(file);
                }
            }
            file.push_str(")\n");
        }
    }
}
