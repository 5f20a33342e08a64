//! A folder with a module for each translated library, and the module `user`, whose packages are the drivers.

use std::collections::HashSet;
use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use xxhash_rust::xxh3::xxh3_64;

use super::list::{Driver, Library};
use super::signatures;
use crate::builds::Workshop;
use crate::catalogue;
use crate::harness::process::{
    output_of, {self},
};

pub struct Workspace {
    pub folder: PathBuf,
    translator: PathBuf,
    /// A loop's C can change what the analysis finds, so the tests get translations without it.
    has_loops: bool,
    optimizes: bool,
    translated: HashSet<&'static str>,
}

impl Driver {
    /// The folder of its C, which Go would refuse beside the tests.
    pub fn testdata(&self) -> PathBuf {
        drivers_folder().join(self.name).join("testdata")
    }
}

fn drivers_folder() -> PathBuf {
    crate::repository().join("xtask/drivers/libraries")
}

impl Workspace {
    pub fn new(translator: PathBuf, has_loops: bool, optimizes: bool) -> Result<Workspace> {
        let folder = crate::target(if has_loops { "library-loops" } else { "libraries" });
        replace_with_copy(&folder.join("user/support"), &drivers_folder().join("support"))?;
        Ok(Workspace { folder, translator, has_loops, optimizes, translated: HashSet::new() })
    }

    /// Translates the driver's libraries, and leaves the C driver's inputs and results beside its tests.
    pub fn prepare(&mut self, driver: &Driver) -> Result<()> {
        let mut go_mod = String::from("module user\n\ngo 1.24\n\n");
        for library in driver.libraries {
            let Library { package, .. } = library;
            if !self.translated.contains(package) {
                self.translate(library, driver)?;
                self.translated.insert(package);
            }
            writeln!(go_mod, "require example.com/{package} v0.0.0")?;
            writeln!(go_mod, "replace example.com/{package} => ../{package}")?;
        }
        fs::write(self.folder.join("user/go.mod"), go_mod)?;
        let tests = self.tests_of(driver);
        replace_with_copy(&tests, &drivers_folder().join(driver.name))?;
        if driver.testdata().join("driver.c").exists() {
            output_of(Command::new(self.build_c_driver(driver)?).current_dir(tests.join("testdata")))?;
        }
        Ok(())
    }

    pub fn test(&self, driver: &Driver, collection: &str, options: &str) -> Result<()> {
        let mut test = process::go(&self.tests_of(driver), "test");
        // Go's own tools would crawl under GOGC=1.
        test.args(["-vet=off", "-count=1", "-parallel=8", &format!("-exec=env GOGC={collection}")]);
        ensure!(test.args(options.split(' ')).status()?.success(), "go test failed");
        Ok(())
    }

    fn tests_of(&self, driver: &Driver) -> PathBuf {
        self.folder.join("user").join(driver.name)
    }

    fn translate(&self, library: &Library, driver: &Driver) -> Result<()> {
        let Library { package, sources, api, .. } = library;
        let module = self.folder.join(package);
        let arguments = match self.has_loops {
            true => format!(r#""$TESTDATA/loop.c" {sources} {api} "$TESTDATA/loop.h""#),
            false => format!("{sources} {api}"),
        };
        let mut translation = self.command_in_tree(library, &self.translator, &arguments)?;
        translation.args(self.optimizes.then_some("--optimize"));
        translation.env("TESTDATA", driver.testdata()).args(["--force", "--pkg", package, "--module"]);
        output_of(translation.arg(format!("example.com/{package}")).arg("-o").arg(&module))?;
        if self.has_loops {
            return Ok(());
        }
        output_of(process::go(&module, "vet").arg("."))?;
        let unformatted = output_of(Command::new("gofmt").arg("-l").arg(&module))?;
        ensure!(unformatted.is_empty(), "not gofmt-clean:\n{unformatted}");
        signatures::check(library, &module)
    }

    /// The build is kept for as long as its command and our C stay the same.
    fn build_c_driver(&self, driver: &Driver) -> Result<PathBuf> {
        let (library, source) = (&driver.libraries[0], driver.testdata().join("driver.c"));
        let mut gcc = self.command_in_tree(library, Path::new("gcc"), library.sources)?;
        gcc.arg(&source).args(["-w", "-lm", "-pthread", "-o"]);
        let shared = fs::read_to_string(drivers_folder().join("support/driver.h"))?;
        let recipe = format!("{gcc:?} {shared} {}", fs::read_to_string(source)?);
        let builds = crate::target("libraries/gcc");
        let executable = builds.join(format!("{}-{:016x}", driver.name, xxh3_64(recipe.as_bytes())));
        if !executable.exists() {
            fs::create_dir_all(&builds)?;
            let staged = builds.join("unfinished");
            output_of(gcc.arg(&staged))?;
            fs::rename(staged, &executable)?;
        }
        Ok(executable)
    }

    /// A shell expands `arguments`. Those that are added to the command follow them as they are.
    fn command_in_tree(&self, library: &Library, tool: &Path, arguments: &str) -> Result<Command> {
        let program = catalogue::select_from_corpus(&[library.program.into()])?[0];
        let mut command = Command::new("sh");
        command.current_dir(Workshop::new(program, &self.translator)?.tree);
        command.arg("-c").arg(format!(r#"exec "$0" {arguments} "$@""#)).arg(tool);
        Ok(command)
    }
}

fn replace_with_copy(copy: &Path, original: &Path) -> Result<()> {
    if copy.exists() {
        fs::remove_dir_all(copy)?;
    }
    fs::create_dir_all(copy)?;
    for entry in fs::read_dir(original)? {
        let entry = entry?;
        let (from, to) = (entry.path(), copy.join(entry.file_name()));
        if from.is_dir() {
            replace_with_copy(&to, &from)?;
        } else {
            fs::copy(from, to)?;
        }
    }
    Ok(())
}
