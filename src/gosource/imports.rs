//! A file's imports, and bringing them in line with its code after the text was changed.

use std::collections::BTreeSet;
use std::ops::Range;

use rustc_hash::FxHashSet;

use super::{Kind, code};
use crate::go::identifiers::is_package_name;
use crate::go::runtime::is_runtime_package;
use crate::go::{Import, import_declaration};

/// The packages of the standard library that are imported when code starts to mention them.
const STANDARD: &str = "bufio bytes cmp context encoding/base64 encoding/binary encoding/hex encoding/json \
    errors fmt hash/adler32 hash/crc32 io log maps math math/big math/bits math/cmplx math/rand os \
    path/filepath reflect regexp runtime slices sort strconv strings sync sync/atomic syscall time \
    unicode unicode/utf16 unicode/utf8 unsafe";

/// Whether the name by which code uses a package can be told without reading it.
fn has_known_name(import: &Import) -> bool {
    let is_version = import.name().strip_prefix('v').is_some_and(|n| n.parse::<u32>().is_ok());
    is_package_name(import.name()) && !is_version
}

pub fn imports(text: &str) -> Vec<Import> {
    section(text).0
}

/// The imports, and the text from the end of the package clause's line to the end of theirs.
fn section(text: &str) -> (Vec<Import>, Range<usize>) {
    let mut tokens = code(text).skip_while(|token| token.text != ";");
    let start = tokens.next().map_or(text.len(), |token| token.end());
    let (mut imports, mut end) = (Vec::new(), start);
    while tokens.next().is_some_and(|token| token.text == "import") {
        let (mut alias, mut in_group) = (None, false);
        for token in tokens.by_ref() {
            end = token.end();
            match token.text {
                "(" | ")" => in_group = token.text == "(",
                ";" if in_group => {}
                ";" => break,
                path if token.kind == Kind::Quoted => {
                    imports.push(Import { path: path.trim_matches(['"', '`']).into(), alias: alias.take() })
                }
                name => alias = Some(name.to_owned()),
            }
        }
    }
    (imports, start..end)
}

/// Drops the imports that `text` does not use and adds those that it lacks: from `earlier`, the
/// runtime or the standard library. A name that also stands alone is a variable's, and adds none.
pub fn recompute(text: &str, earlier: &BTreeSet<Import>, runtime_path: &str) -> String {
    let (present, range) = section(text);
    let (mut qualifiers, mut alone) = (BTreeSet::new(), FxHashSet::default());
    let (mut tokens, mut previous) = (code(&text[range.end..]).peekable(), "");
    while let Some(token) = tokens.next() {
        if token.kind == Kind::Word && previous != "." {
            match tokens.peek().is_some_and(|next| next.text == ".") {
                true => qualifiers.insert(token.text),
                false => alone.insert(token.text),
            };
        }
        previous = token.text;
    }
    let source_of = |name: &str| {
        let mut known = present.iter().chain(earlier);
        let known = known.find(|import| import.name() == name).cloned();
        known.or_else(|| well_known(name, runtime_path).filter(|_| !alone.contains(name)))
    };
    let opaque = present.iter().filter(|import| !has_known_name(import));
    let mut wanted: BTreeSet<Import> = opaque.cloned().collect();
    wanted.extend(qualifiers.into_iter().filter_map(source_of));
    if wanted.len() == present.len() && present.iter().all(|import| wanted.contains(import)) {
        return text.into();
    }
    let rest = text[range.end..].trim_start_matches('\n');
    let gap = if rest.is_empty() { "" } else { "\n" };
    [&text[..range.start], &import_declaration(&wanted, runtime_path), gap, rest].concat()
}

fn well_known(name: &str, runtime_path: &str) -> Option<Import> {
    let mut standard = STANDARD.split(' ');
    let path = match standard.find(|path| path.rsplit('/').next() == Some(name)) {
        Some(path) => path.into(),
        None => is_runtime_package(name).then(|| format!("{runtime_path}/{name}"))?,
    };
    Some(Import { path, alias: None })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn imports_follow_the_code() {
        let code =
            "\nfunc f(bytes T) { fmt.Println(bytes.n, x.os.y, \"io.EOF\"); libc.Exit(0) } // math.Pi\n";
        let text = format!("package p\n\nimport (\n\t_ \"embed\"\n\t\"math\"\n)\n{code}");
        let block = "import (\n\t_ \"embed\"\n\t\"fmt\"\n\n\t\"m/cxrt/libc\"\n)\n";
        assert_eq!(recompute(&text, &BTreeSet::new(), "m/cxrt"), format!("package p\n\n{block}{code}"));
        let unused = "package p\n\nimport \"os\"\n\nvar x int\n";
        assert_eq!(recompute(unused, &BTreeSet::new(), "m/cxrt"), "package p\n\nvar x int\n");
    }
}
