//! The `cxgo-rs` binary, used as people use it, each time in a folder of its own.

mod cc;
mod config;
mod database;
mod docs;
#[cfg(unix)]
mod durability;
mod editing;
mod examples;
mod flags;
mod folder;
mod generate;
mod hints;
mod inspecting;
mod invalid;
mod libraries;
mod managed;
mod many_files;
mod naming;
mod optimize;
mod packaging;
mod preparing;
mod running;
mod saved;
mod settings;
mod signals;
mod targets;
mod text;
mod types;
mod unchecked;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::LazyLock;

use tempfile::TempDir;

const HELLO: &str = "#include <stdio.h>\nint main(void) { puts(\"hello\"); return 0; }\n";
const EMPTY_MAIN: &str = "int main(void) { return 0; }\n";

/// Programs that share a module path share the runtime's build.
const GO_MOD: (&str, &str) = ("go.mod", "module program\n\ngo 1.24\n");

struct Sandbox(TempDir);

impl Sandbox {
    fn new(files: &[(&str, &str)]) -> Sandbox {
        let sandbox = Sandbox(tempfile::tempdir().unwrap());
        for (path, text) in files {
            sandbox.write(path, text);
        }
        sandbox
    }

    fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    fn write(&self, path: &str, content: impl AsRef<[u8]>) {
        let path = self.path(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    fn has(&self, path: &str) -> bool {
        self.path(path).exists()
    }

    /// The Go files at the top of a folder, in order, but for the guard against other targets.
    fn go_files(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.retain(|name| name.ends_with(".go") && name != "0_target.go");
        names.sort();
        names
    }

    /// `cxgo-rs` with the words of `line`.
    fn command(&self, line: &str) -> Command {
        let mut command = self.program(env!("CARGO_BIN_EXE_cxgo-rs"));
        command.args(line.split_whitespace());
        command
    }

    /// Keeps builds and clones out of the user's cache folder, and Go's build cache where it is.
    fn program(&self, name: &str) -> Command {
        static GO_CACHE: LazyLock<String> =
            LazyLock::new(|| quiet_success(Command::new("go").args(["env", "GOCACHE"])));
        let mut command = Command::new(name);
        command
            .current_dir(&self.0)
            .env("GOCACHE", GO_CACHE.trim_end())
            .env("XDG_CACHE_HOME", Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache"));
        command
    }

    /// Runs a shell script that finds `cxgo-rs` on its path. Expects success and no message.
    #[track_caller]
    fn shell(&self, script: &str) -> String {
        let own = Path::new(env!("CARGO_BIN_EXE_cxgo-rs")).parent().unwrap();
        let path = format!("{}:{}", own.display(), std::env::var("PATH").unwrap());
        let mut shell = self.program("sh");
        shell.args(["-ec", script]).env("PATH", path).env("GOFLAGS", "-trimpath");
        quiet_success(shell.env("GOPROXY", "off").env("GOWORK", "off"))
    }

    /// Expects success, and returns the first line of each warning.
    #[track_caller]
    fn warnings(&self, line: &str) -> Vec<String> {
        let messages = self.exits(0, line);
        let warnings = messages.lines().filter(|line| line.contains("warning:"));
        warnings.map(Into::into).collect()
    }

    /// Expects success and no message, and returns standard output.
    #[track_caller]
    fn succeeds(&self, line: &str) -> String {
        quiet_success(&mut self.command(line))
    }

    /// Expects this exit status, and returns standard error.
    #[track_caller]
    fn exits(&self, status: i32, line: &str) -> String {
        let output = self.command(line).output().unwrap();
        let messages = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(status), "cxgo-rs {line}\n{messages}");
        messages.into()
    }

    /// Builds and runs the package in a folder, with no network, and returns what it prints.
    #[track_caller]
    fn go_run(&self, folder: &str) -> String {
        let mut go = Command::new("go");
        go.args(["run", "-trimpath", "."])
            .current_dir(self.path(folder))
            // With cgo, Go rejects the C files that lie beside the output.
            .env("CGO_ENABLED", "0");
        quiet_success(go.env("GOPROXY", "off").env("GOWORK", "off"))
    }
}

#[track_caller]
fn quiet_success(command: &mut Command) -> String {
    let Output { status, stdout, stderr } = command.output().unwrap();
    let messages = String::from_utf8_lossy(&stderr);
    assert!(status.success() && messages.is_empty(), "{command:?}: {status}\n{messages}");
    String::from_utf8_lossy(&stdout).into()
}

#[track_caller]
fn assert_contains(text: &str, part: &str) {
    assert!(text.contains(part), "{part:?} is not in:\n{text}");
}

/// The words of preprocessed C, without its line markers.
fn words(preprocessed: &str) -> String {
    let lines = preprocessed.lines().filter(|line| !line.starts_with('#'));
    lines.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ")
}
