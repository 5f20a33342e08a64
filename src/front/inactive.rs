//! The report of definitions that an inactive `#if` left out.
//!
//! Such text need not be valid for this target, so tree-sitter's forgiving parser reads it. A
//! definition was left out if no unit has a token from it and none declares its name otherwise.

use std::fmt::Write;

use rustc_hash::FxHashSet;
use tree_sitter::{Node, Parser};

use crate::ir::Unit;
use crate::preprocess::Preprocessed;
use crate::source::{FileId, Loc, SourceFile, Sources};

/// What one unit has read.
pub(super) struct Coverage {
    files: Vec<FileId>,
    tokens: Vec<Loc>,
}

impl Coverage {
    pub fn of(unit: &Preprocessed) -> Coverage {
        Coverage { files: unit.files.clone(), tokens: unit.tokens.iter().map(|token| token.loc).collect() }
    }
}

pub(super) fn report(coverages: Vec<Coverage>, units: &[Unit], sources: &Sources) -> String {
    let mut parser = Parser::new();
    if coverages.is_empty() || parser.set_language(&tree_sitter_c::LANGUAGE.into()).is_err() {
        return String::new();
    }
    let mut search =
        Search { active: Vec::new(), declared: FxHashSet::default(), count: 0, text: String::new() };
    let (mut files, mut seen) = (Vec::new(), FxHashSet::default());
    for coverage in coverages {
        search.active.extend(coverage.tokens);
        files.extend(coverage.files.into_iter().filter(|&id| seen.insert(id)));
    }
    search.active.sort_unstable();
    for Unit { symbols, types, .. } in units {
        let names = (symbols.iter().map(|symbol| symbol.name))
            .chain(types.typedefs.iter().map(|typedef| typedef.name))
            .chain(types.records.iter().filter_map(|record| record.tag))
            .chain(types.enums.iter().filter_map(|definition| definition.tag));
        search.declared.extend(names.map(|name| name.bytes()));
    }
    for file in files.into_iter().map(|id| sources.get(id)).filter(|file| !file.bundled) {
        if let Some(tree) = parser.parse(&file.bytes, None) {
            search.visit(file, tree.root_node());
        }
    }
    match search.count {
        0 => String::new(),
        1 => format!("`#if` left out 1 definition.\n{}", search.text),
        count => format!("`#if` left out {count} definitions.\n{}", search.text),
    }
}

struct Search {
    /// Sorted.
    active: Vec<Loc>,
    declared: FxHashSet<&'static [u8]>,
    count: usize,
    text: String,
}

impl Search {
    fn visit(&mut self, file: &SourceFile, root: Node) {
        let mut pending = vec![root];
        while let Some(group) = pending.pop() {
            let children: Vec<Node> = group.named_children(&mut group.walk()).collect();
            if is_branch(group) {
                self.add_branch(file, group, &children);
            }
            // The last two hold what follows `extern "C" {`.
            let holds_more = |node: &&Node| {
                is_branch(**node)
                    || matches!(node.kind(), "ERROR" | "linkage_specification" | "declaration_list")
            };
            pending.extend(children.iter().rev().filter(holds_more));
        }
    }

    fn add_branch(&mut self, file: &SourceFile, branch: Node, children: &[Node]) {
        let loc = |offset: usize| Loc(file.start.0 + offset as u32);
        let is_inactive = |node: &&Node| {
            let next = self.active.partition_point(|&token| token < loc(node.start_byte()));
            self.active.get(next).is_none_or(|&token| token >= loc(node.end_byte()))
        };
        let names = children.iter().filter(is_inactive).flat_map(|&node| defined_names(node, &file.bytes));
        let names = names.map(|name| &file.bytes[name.byte_range()]);
        let names = names.filter(|name| !name.is_empty() && !self.declared.contains(name));
        let names: Vec<_> = names.map(String::from_utf8_lossy).collect();
        if !names.is_empty() {
            self.count += names.len();
            let mut lines = file.bytes[branch.start_byte()..].split(|&byte| byte == b'\n');
            let directive =
                String::from_utf8_lossy(lines.next().unwrap_or_default()).replace(char::is_control, " ");
            let (path, line) = file.presumed_line(loc(branch.start_byte()));
            _ = writeln!(
                self.text,
                "{}:{line}: {}\n    {}",
                path.display(),
                directive.trim(),
                names.join(", ")
            );
        }
    }
}

fn is_branch(node: Node) -> bool {
    node.kind().starts_with("preproc_if") || node.kind().starts_with("preproc_el")
}

/// Prototypes and `extern` variables define nothing.
fn defined_names<'t>(node: Node<'t>, text: &[u8]) -> Vec<Node<'t>> {
    let tag = |node: Node<'t>| node.child_by_field_name("body").and(node.child_by_field_name("name"));
    let declarators =
        || node.children_by_field_name("declarator", &mut node.walk()).map(innermost).collect::<Vec<_>>();
    match node.kind() {
        "function_definition" | "type_definition" => declarators(),
        "declaration" if !text[node.start_byte()..].starts_with(b"extern") => {
            let is_variable =
                |name: &Node| name.parent().is_some_and(|parent| parent.kind() != "function_declarator");
            let variables = declarators().into_iter().filter(is_variable);
            node.child_by_field_name("type").and_then(tag).into_iter().chain(variables).collect()
        }
        "struct_specifier" | "union_specifier" | "enum_specifier" => tag(node).into_iter().collect(),
        _ => Vec::new(),
    }
}

fn innermost(declarator: Node) -> Node {
    let mut node = declarator;
    while let Some(inner) =
        node.child_by_field_name("declarator").or_else(|| node.named_children(&mut node.walk()).last())
    {
        node = inner;
    }
    node
}
