//! Reads Go that people wrote or that the config's `replace` changed: its names, imports and build
//! constraints, and the declarations of the runtime.

pub mod constraint;
pub mod imports;
mod lexer;
pub mod parser;

pub use lexer::{Kind, Token, code, tokens};

/// The name in the package clause.
pub fn package_name(text: &str) -> Option<&str> {
    let mut tokens = code(text);
    tokens.next().filter(|first| first.text == "package")?;
    Some(tokens.next()?.text)
}

/// The names that a file declares at package level. Methods have none.
pub fn declared_names(text: &str) -> Vec<&str> {
    let mut names: Vec<&str> = Vec::new();
    let (mut depth, mut in_group, mut expects_name) = (0, false, false);
    let mut previous = ";";
    for token in code(text) {
        let follows_name = names.last().is_some_and(|last| std::ptr::eq(*last, previous));
        expects_name = match token.text {
            "func" | "type" | "var" | "const" => depth == 0 && previous == ";",
            "(" | "[" | "{" => {
                depth += 1;
                let opens_group = expects_name && depth == 1 && previous != "func";
                in_group = opens_group || in_group && depth > 1;
                opens_group
            }
            ")" | "]" | "}" => {
                depth -= 1;
                false
            }
            ";" => in_group && depth == 1,
            "," => follows_name,
            name => {
                if expects_name && token.kind == Kind::Word {
                    names.push(name);
                }
                false
            }
        };
        previous = token.text;
    }
    names
}

/// Corrects the `//line` directive that ends each function, after lines were added or removed.
pub fn renumber_lines(text: &str, go_file: &str) -> String {
    let mut renumbered = String::with_capacity(text.len());
    let mut lines = text.split_inclusive('\n').zip(1..).peekable();
    while let Some((line, number)) = lines.next() {
        match line.starts_with("//line ") && lines.peek().is_some_and(|(next, _)| *next == "}\n") {
            true => renumbered.push_str(&crate::go::own_line_directive(go_file, number)),
            false => renumbered.push_str(line),
        }
    }
    renumbered
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_closing_directive_is_renumbered() {
        let text = |last| format!("func f() {{\n//line a.c:7\n\tg()\n\th()\n//line a.go:{last}\n}}\n");
        assert_eq!(renumber_lines(&text(5), "a.go"), text(6));
    }

    #[test]
    fn finds_each_kind_of_declaration() {
        let text = "// func no()\npackage p\nimport (\n\"os\"\n)\nfunc F(a, b int) { var local int }\n\
            func (r T) method() {}\nvar x, y = z, func(p, q int) {}\nconst (\n\tA = B +\n C\n D\n)\n\
            type (\n T struct {\n f, g int\n }\n U[P any] int )\nvar s = `\nvar raw int`\nfunc init() {}";
        assert_eq!(package_name(text), Some("p"));
        assert_eq!(declared_names(text), ["F", "x", "y", "A", "D", "T", "U", "s", "init"]);
    }
}
