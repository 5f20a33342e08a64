//! `cargo xtask merge`: cJSON's Go, edited in three places, takes in the fixes that upstream made after 1.7.15.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};

use crate::harness::process::output_of;
use crate::{builds, catalogue};

/// Debian's patches are upstream's commits, and unpacking them keeps the file as it was before the first.
const RELEASED: &str = ".pc/0001-add-null-checkings.patch/cJSON.c";

/// Each inserts text after a line. The last is in a function that upstream changes too.
const EDITS: [(&str, &str); 3] = [
    ("type cJSON struct {\n", "\tNotes []string\n"),
    ("func print_value(item *cJSON, output_buffer *printbuffer) bool {\n", "\titem.Valuedouble *= 2\n"),
    (
        "func parse_object(item *cJSON, input_buffer *parse_buffer) bool {\n",
        "\titem.Notes = []string{\"object\"}\n",
    ),
];

/// Only upstream's new code reads a number of more than 63 characters.
const LONG_NUMBER: &str = "0.2500000000000000000000000000000000000000000000000000000000000000000000";

pub fn run() -> Result<bool> {
    let translator = builds::translator(false)?;
    let tree = catalogue::select(&["cjson".into()])?[0].package.tree()?;
    let folder = tempfile::tempdir()?;
    let path = |name: &str| folder.path().join(name);
    let translate = |source: PathBuf, options: &[&str]| {
        fs::copy(source, path("cJSON.c"))?;
        let mut command = Command::new(&translator);
        command.current_dir(&folder).args(["cJSON.c", "reformat_json.c", "-o", "go"]);
        output_of(command.args(options))
    };
    for name in ["cJSON.h", "reformat_json.c"] {
        fs::copy(tree.join(name), path(name))?;
    }
    translate(tree.join(RELEASED), &[])?;
    edit(&path("go/cJSON.go"))?;
    translate(tree.join("cJSON.c"), &["--merge"])?;

    let merged = fs::read_to_string(path("go/cJSON.go"))?;
    for (line, added) in EDITS {
        ensure!(merged.contains(&format!("{line}{added}")), "the edit {added:?} is lost");
    }
    output_of(&mut builds::go_build(&path("go"), &path("program")))?;
    fs::write(path("input"), format!("{{\"n\":{LONG_NUMBER}}}"))?;
    let printed = output_of(Command::new(path("program")).stdin(fs::File::open(path("input"))?))?;
    ensure!(printed.contains("{\"n\":0.5}"), "the merged program prints {printed:?}");
    println!("merge: the program has the three edits and upstream's fixes");
    Ok(true)
}

fn edit(file: &Path) -> Result<()> {
    let mut go = fs::read_to_string(file)?;
    for (line, added) in EDITS {
        ensure!(go.contains(line), "the Go has no line {line:?}");
        go = go.replacen(line, &format!("{line}{added}"), 1);
    }
    Ok(fs::write(file, go)?)
}
