//! `cargo xtask libraries`: real libraries, translated with `--api`, must have Go's types in their
//! signatures, and pass the tests of a module that imports them.

use std::fmt::Write;
use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};

use crate::harness::process::{self, output_of};
use crate::{builds, catalogue};

const LEAST_PLAIN_PERCENT: usize = 95;
const FOREIGN_TYPES: [&str; 7] = ["unsafe.", "uintptr", "*byte", "libc.", "guest.", "stdio.", "cnum."];

struct Library {
    package: &'static str,
    /// The program of the catalogue whose sources it shares.
    program: &'static str,
    arguments: &'static str,
    /// Few enough of its C signatures have untyped pointers.
    can_be_plain: bool,
}

const fn library(package: &'static str, program: &'static str, arguments: &'static str) -> Library {
    Library { package, program, arguments, can_be_plain: true }
}

const LIBRARIES: [Library; 6] = [
    library("cjson", "cjson", "cJSON.c --api cJSON.h"),
    library("cjsons", "cjson", "cJSON.c --api cJSON.h --instance"),
    library(
        "zlib",
        "zlib",
        "adler32.c compress.c crc32.c deflate.c gzclose.c gzlib.c gzread.c gzwrite.c infback.c inffast.c \
         inflate.c inftrees.c trees.c uncompr.c zutil.c -DHAVE_UNISTD_H --api zlib.h",
    ),
    library(
        "bzip2",
        "bzip2",
        "blocksort.c bzlib.c compress.c crctable.c decompress.c huffman.c randtable.c --api bzlib.h",
    ),
    library(
        "potrace",
        "potrace",
        "src/curve.c src/decompose.c src/potracelib.c src/trace.c -DVERSION=\"1.16\" -DHAVE_INTTYPES_H --api potracelib.h",
    ),
    Library { can_be_plain: false, ..library("sqlite", "sqlite", "sqlite3/sqlite3.c --api sqlite3.h") },
];

pub fn run() -> Result<bool> {
    let (translator, folder) = (builds::translator(false)?, crate::target("libraries"));
    let mut go_mod = String::from("module user\n\ngo 1.24\n\n");
    for library in &LIBRARIES {
        translate(library, &translator, &folder.join(library.package))?;
        let Library { package, .. } = library;
        writeln!(
            go_mod,
            "require example.com/{package} v0.0.0\nreplace example.com/{package} => ../{package}"
        )?;
    }
    let user = folder.join("user");
    fs::create_dir_all(&user)?;
    fs::write(user.join("go.mod"), go_mod)?;
    for entry in fs::read_dir(crate::repository().join("xtask/drivers/libraries"))? {
        let entry = entry?;
        fs::copy(entry.path(), user.join(entry.file_name()))?;
    }
    let mut passed = true;
    for (collection, options) in
        [("100", "-v -run=Memory"), ("1", "-skip=Memory"), ("100", "-skip=Memory -race")]
    {
        println!("GOGC={collection} go test {options}");
        // Go's own tools would crawl under GOGC=1.
        let mut test = process::go(&user, "test");
        test.args(["-vet=off", "-count=1", "-parallel=8", &format!("-exec=env GOGC={collection}")]);
        passed &= test.args(options.split(' ')).status()?.success();
    }
    Ok(passed)
}

fn translate(library: &Library, translator: &Path, module: &Path) -> Result<()> {
    let Library { package, .. } = library;
    let mut command = Command::new(translator);
    command.current_dir(catalogue::select(&[library.program.into()])?[0].package.tree()?);
    command.args(library.arguments.split_whitespace()).args(["--force", "--pkg", package, "--module"]);
    output_of(command.arg(format!("example.com/{package}")).arg("-o").arg(module))?;
    output_of(process::go(module, "vet").arg("."))?;
    let unformatted = output_of(Command::new("gofmt").arg("-l").arg(module))?;
    ensure!(unformatted.is_empty(), "not gofmt-clean:\n{unformatted}");

    let listing = output_of(Command::new("go").args(["doc", "-all", "."]).current_dir(module))?;
    let signatures: Vec<&str> = listing.lines().filter(|line| line.starts_with("func ")).collect();
    let plain = signatures.iter().filter(|line| !FOREIGN_TYPES.iter().any(|ty| line.contains(ty))).count();
    println!("{package}: {plain} of {} exported functions have only Go's own types", signatures.len());
    ensure!(
        !library.can_be_plain || plain * 100 >= signatures.len().max(1) * LEAST_PLAIN_PERCENT,
        "that is too few"
    );
    Ok(())
}
