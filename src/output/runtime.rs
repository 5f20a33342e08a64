//! Copies of the embedded runtime's packages, moved to another import path.

use std::collections::BTreeSet;

use super::{OutputFile, target_guard};
use crate::go::runtime::package;

/// How an import of one runtime package by another begins.
const OWN_IMPORT: &str = "\"cxgo-rs/runtime-go/";
/// Where the copies go, under the output folder.
pub(super) const FOLDER: &str = "cxrt";

/// The files of `packages` and of the runtime packages that they import.
pub(super) fn files(packages: &[String], runtime_path: &str) -> Vec<OutputFile> {
    let mut pending: Vec<&str> = packages.iter().map(String::as_str).collect();
    let mut seen = BTreeSet::new();
    let mut files = Vec::new();
    while let Some(package) = pending.pop() {
        if !seen.insert(package) {
            continue;
        }
        let Some(folder) = self::package(package) else { continue };
        let others = pending.len();
        for file in folder.files() {
            let name = file.path().file_name().unwrap_or_default().to_string_lossy();
            if name.ends_with(".go")
                && !name.ends_with("_test.go")
                && let Some(text) = file.contents_utf8()
            {
                files.push(OutputFile {
                    path: format!("{FOLDER}/{package}/{name}"),
                    text: move_imports(text, runtime_path, &mut pending),
                });
            }
        }
        if pending.len() == others {
            let name = package.rsplit('/').next().unwrap_or(package);
            files.push(target_guard(&format!("{FOLDER}/{package}/"), name));
        }
    }
    files
}

/// Rewrites the runtime imports of a gofmt-clean file, and adds their packages to `imported`.
fn move_imports<'a>(text: &'a str, runtime_path: &str, imported: &mut Vec<&'a str>) -> String {
    let mut lines = Vec::new();
    let mut head_length = 0;
    for line in text.split_inclusive('\n') {
        let declarations = ["func ", "type ", "var ", "const "];
        if declarations.iter().any(|keyword| line.starts_with(keyword)) {
            break;
        }
        head_length += line.len();
        lines.push(match import_path(line).and_then(|_| line.split_once(OWN_IMPORT)) {
            Some((before, rest)) => {
                imported.extend(rest.split('"').next());
                format!("{before}\"{runtime_path}/{rest}")
            }
            None => line.to_owned(),
        });
    }
    // gofmt sorts each run of adjacent imports by path.
    for run in lines.chunk_by_mut(|a, b| [a, b].iter().all(|line| is_grouped_import(line))) {
        run.sort_by(|a, b| import_path(a).cmp(&import_path(b)));
    }
    lines.concat() + &text[head_length..]
}

fn is_grouped_import(line: &str) -> bool {
    line.starts_with('\t') && import_path(line).is_some()
}

fn import_path(line: &str) -> Option<&str> {
    let is_comment = line.trim_ascii_start().starts_with("//");
    if is_comment { None } else { line.split('"').nth(1) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn moved_imports_stay_sorted_and_code_stays_as_it_is() {
        let text = "package p\n\nimport (\n\tc \"cxgo-rs/runtime-go/libc\"\n\t\"os\"\n\n\t\"fmt\"\n)\n\n\
                    const s = \"cxgo-rs/runtime-go/x\"\n";
        let mut imported = Vec::new();
        assert_eq!(
            move_imports(text, "zip/cxrt", &mut imported),
            "package p\n\nimport (\n\t\"os\"\n\tc \"zip/cxrt/libc\"\n\n\t\"fmt\"\n)\n\n\
             const s = \"cxgo-rs/runtime-go/x\"\n"
        );
        assert_eq!(imported, ["libc"]);
    }
}
