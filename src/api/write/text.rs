//! Lines of Go, and the declarations that they make.

use super::Writer;
use crate::api::naming::Scope;
use crate::emit::{Printed, print_decl, print_expr};
use crate::go::{Decl, Expr, Package};
use crate::gosource;
use crate::name::Name;
use crate::source::{Line, NoteText, Notes};

const COMMENT_WIDTH: usize = 96;

/// Text that binds as tightly as a name.
pub fn atom(text: &str) -> Expr {
    Expr::Name(Name::new(text))
}

pub fn guest(function: &str, args: impl Into<Vec<Expr>>) -> Expr {
    atom(&format!("guest.{function}")).call(args)
}

/// The statements of a function, and the names in it.
#[derive(Clone, Default)]
pub struct Body {
    pub lines: Vec<String>,
    pub scope: Scope,
    /// It makes or stores a loan that sweeps have to know of.
    pub keeps: bool,
}

impl Body {
    pub fn nested(&self) -> Body {
        Body { scope: self.scope.clone(), ..Body::default() }
    }

    /// `head` is all that precedes the brace.
    pub fn into_function(self, head: &str) -> String {
        let lines: String = self.lines.iter().flat_map(|line| [line, "\n"]).collect();
        if lines.is_empty() { format!("{head} {{}}") } else { format!("{head} {{\n{lines}}}") }
    }
}

/// The parameters and results of a function, each as a name and a type.
#[derive(Default)]
pub struct Heading {
    pub params: Vec<(String, String)>,
    pub results: Vec<(String, String)>,
}

impl Heading {
    pub fn text(&self) -> String {
        match &self.results[..] {
            [] => format!("({})", list(&self.params)),
            [(_, only)] => format!("({}) {only}", list(&self.params)),
            results => format!("({}) ({})", list(&self.params), list(results)),
        }
    }

    /// Without the names, which callers do not depend on.
    pub fn types(&self) -> String {
        let unnamed =
            |list: &[(String, String)]| list.iter().map(|(_, ty)| (String::new(), ty.clone())).collect();
        Heading { params: unnamed(&self.params), results: unnamed(&self.results) }.text()
    }
}

fn list(entries: &[(String, String)]) -> String {
    let entry = |(position, (name, ty)): (usize, &(String, String))| match entries.get(position + 1) {
        _ if name.is_empty() => ty.clone(),
        Some((_, next)) if next == ty => name.clone(),
        _ => format!("{name} {ty}"),
    };
    entries.iter().enumerate().map(entry).collect::<Vec<_>>().join(", ")
}

/// A comment, paragraph by paragraph.
#[derive(Default)]
pub struct Doc(Vec<Line>);

impl Doc {
    pub fn new(text: &str) -> Doc {
        Doc::default().say(text)
    }

    /// Adds an author's lines as they are.
    pub fn quote(mut self, lines: &[String]) -> Doc {
        if lines.iter().any(|line| line.contains(char::is_alphanumeric)) {
            let gap = (!self.0.is_empty()).then(String::new);
            let margin = |line: &String| line.len() - line.trim_start_matches(' ').len();
            let margin = lines.iter().filter(|line| !line.trim().is_empty()).map(margin).min().unwrap_or(0);
            let lines = lines.iter().map(|line| line.get(margin..).unwrap_or_default().to_owned());
            self.0.extend(gap.into_iter().chain(lines).map(Line::Comment));
            // Without a full stop, Go takes a lone line for a heading.
            if let [.., Line::Comment(gap), Line::Comment(last)] = &mut self.0[..]
                && gap.is_empty()
                && last.ends_with(char::is_alphanumeric)
            {
                last.push('.');
            }
        }
        self
    }

    pub fn say(self, text: &str) -> Doc {
        let mut lines: Vec<String> = Vec::new();
        for word in text.split_whitespace() {
            match lines.last_mut() {
                Some(line) if line.len() + word.len() < COMMENT_WIDTH => *line += &format!(" {word}"),
                _ => lines.push(word.into()),
            }
        }
        self.quote(&lines)
    }

    pub fn into_notes(self) -> Notes {
        (!self.0.is_empty()).then(|| Box::new(NoteText { above: self.0, trailing: None }))
    }
}

fn indented(code: &str) -> String {
    let mut depth = 0;
    let line = |line: &str| {
        depth -= usize::from(line.starts_with('}'));
        let text = "\t".repeat(depth) + line + "\n";
        depth += usize::from(line.ends_with('{'));
        text
    };
    code.lines().map(line).collect()
}

impl Writer<'_> {
    pub(super) fn show(&self, expr: &Expr) -> String {
        let (text, packages) = print_expr(expr);
        let mut known = self.packages.borrow_mut();
        for package in packages {
            if !known.contains(&package) {
                known.push(package);
            }
        }
        text
    }

    /// A name for a parameter or variable that hides nothing.
    pub(super) fn local(&self, wish: &str, body: &mut Body) -> String {
        let name = self.api.spelling.local(wish);
        let is_package =
            |name: &str| self.packages.borrow().iter().any(|package| package.name.as_str() == name);
        body.scope
            .claim(&[name.clone(), name + "Value"], |name| !self.names.is_needed(name) && !is_package(name))
    }

    /// Evaluates `value` once.
    pub(super) fn keep(&self, wish: &str, value: Expr, body: &mut Body) -> Expr {
        let name = self.local(wish, body);
        body.lines.push(format!("{name} := {}", self.show(&value)));
        atom(&name)
    }

    pub(super) fn declare(&self, doc: Doc, code: &str) {
        let tokens: Vec<&str> = gosource::code(code).map(|token| token.text).collect();
        let is_used = |package: &Package| {
            tokens.windows(3).any(|w| w[0] != "." && w[1] == package.name.as_str() && w[2] == ".")
        };
        let packages = self.packages.borrow().iter().copied().filter(is_used).collect();
        self.written.borrow_mut().decls.push(Printed::from_text(
            &doc.into_notes(),
            &indented(code),
            packages,
        ));
    }

    pub(super) fn declare_tree(&self, decl: &Decl) {
        self.written.borrow_mut().decls.push(print_decl(decl));
    }
}
