//! Names that the `go` command accepts and gives no special meaning: files, packages and modules.

use std::path::{Component, Path};

use rustc_hash::{FxHashMap, FxHashSet};

use crate::gosource::constraint::{ARCHITECTURES, SYSTEMS};

/// The standard library's top folders, the `go` command's patterns, and our runtime's folder.
const TAKEN_MODULE_NAMES: &str = "archive bufio builtin bytes cmd cmp compress container context crypto \
    database debug embed encoding errors expvar flag fmt go hash html image index internal io iter log \
    maps math mime net os path plugin reflect regexp runtime simd slices sort strconv strings structs \
    sync syscall testing text time unicode unique unsafe uuid weak \
    C all main std tool toolchain vendor work cxrt";

fn listed(list: &str, word: &str) -> bool {
    list.split(' ').any(|entry| entry == word)
}

/// Go rejects the names of Windows devices on every system.
fn is_device_name(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    listed("con prn aux nul", &name)
        || matches!(name.as_bytes(), [b'c', b'o', b'm', b'1'..=b'9'] | [b'l', b'p', b't', b'1'..=b'9'])
}

/// Names one Go file for each C file. The names differ from each other and from `taken`, even on a
/// file system that ignores case.
///
/// A file is named after its stem. Files that share one also take their folder's name, and if that
/// is not enough, a number.
pub fn go_file_names(paths: &[impl AsRef<Path>], taken: &[&str]) -> Vec<String> {
    let stem_of = |path: &Path| path.file_stem().unwrap_or_default().display().to_string();
    let mut sharers = FxHashMap::<String, usize>::default();
    for path in paths {
        *sharers.entry(stem_of(path.as_ref())).or_default() += 1;
    }
    let mut used: FxHashSet<String> = taken.iter().map(|name| name.to_lowercase()).collect();
    let mut last_numbers = FxHashMap::<String, usize>::default();
    let name_file = |path: &Path| {
        let stem = stem_of(path);
        let stem = match path.components().rev().nth(1) {
            Some(Component::Normal(folder)) if sharers[&stem] > 1 => {
                safe_stem(&format!("{}_{stem}", folder.display()))
            }
            _ => safe_stem(&stem),
        };
        let number = last_numbers.entry(stem.to_lowercase()).or_insert(1);
        let mut name = format!("{stem}.go");
        while !used.insert(name.to_lowercase()) {
            *number += 1;
            name = format!("{stem}_{number}.go");
        }
        name
    };
    paths.iter().map(AsRef::as_ref).map(name_file).collect()
}

fn safe_stem(stem: &str) -> String {
    let mut stem = stem.replace(|c: char| !c.is_alphanumeric() && c != '-', "_");
    if !stem.starts_with(char::is_alphanumeric) {
        stem.insert(0, 'c');
    }
    // Go leaves such a file out of some builds.
    let constrained = stem
        .rsplit_once('_')
        .is_some_and(|(_, suffix)| ["test", SYSTEMS, ARCHITECTURES].iter().any(|list| listed(list, suffix)));
    if constrained || is_device_name(&stem) {
        stem.push_str("_c");
    }
    stem
}

/// The path of a new module that is named after a file's stem or a package.
pub(super) fn module_path(name: &str) -> String {
    let name = name.replace(|c: char| !c.is_ascii_alphanumeric() && c != '-', "_");
    match name.trim_matches(['_', '-']) {
        "" => "program".into(),
        name if listed(TAKEN_MODULE_NAMES, name) || is_device_name(name) => format!("{name}-go"),
        name => name.into(),
    }
}

/// Whether Go can import a package of the user's by this path.
pub fn is_import_path(path: &str) -> bool {
    let is_element = |element: &str| {
        !element.is_empty()
            && element != "vendor"
            && !element.ends_with('.')
            && !is_device_name(element.split('.').next().unwrap_or_default())
            && element.chars().all(|c| c.is_ascii_alphanumeric() || "-._~+".contains(c))
    };
    !path.starts_with(['-', '.']) && !listed(TAKEN_MODULE_NAMES, path) && path.split('/').all(is_element)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn files_do_not_vanish_from_a_build() {
        for (c, go) in [
            ("src/plain.c", "plain.go"),
            ("windows.c", "windows.go"),
            ("x_test.c", "x_test_c.go"),
            ("x_windows.c", "x_windows_c.go"),
            ("x.arm64.c", "x_arm64_c.go"),
            ("_x.c", "c_x.go"),
            (".x.c", "c_x.go"),
            ("-x.c", "c-x.go"),
            ("aux.c", "aux_c.go"),
            ("café au\nlait.c", "café_au_lait.go"),
        ] {
            assert_eq!(go_file_names(&[c], &[]), [go]);
        }
    }

    #[test]
    fn files_do_not_collide() {
        let paths = ["a.c", "A.c", "x/util.c", "y/util.c", "z/x/util.c", "b.c"];
        assert_eq!(
            go_file_names(&paths, &["B.go"]),
            ["a.go", "A_2.go", "x_util.go", "y_util.go", "x_util_2.go", "b_2.go"]
        );
    }

    #[test]
    fn derived_module_paths_can_be_imported() {
        for (name, path) in [
            ("bzip2", "bzip2"),
            ("math", "math-go"),
            ("aux", "aux-go"),
            ("-my file", "my_file"),
            ("é", "program"),
        ] {
            assert_eq!(module_path(name), path);
            assert!(is_import_path(path));
        }
    }
}
