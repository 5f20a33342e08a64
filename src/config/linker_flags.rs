//! The words that `-Wl,` and `-Xlinker` hand to the linker, as GNU ld reads them.

use std::path::PathBuf;

use super::compiler_line::{Goal, listed, refusal};

// Names lack their dashes, since ld takes most of them with one or two.
const WITH_VALUE: &str = "l library L library-path u undefined o output";
const PASSED_OVER_WITH_VALUE: &str = "rpath rpath-link R soname h Map z m O G y trace-symbol version-script \
    dynamic-list dynamic-linker I exclude-libs export-dynamic-symbol export-dynamic-symbol-list out-implib \
    retain-symbols-file hash-style plugin plugin-opt dependency-file sort-section";
const REFUSED: &str = "wrap defsym e entry T* script default-script dT c mri-script b format just-symbols init \
    fini require-defined sysroot start-lib end-lib all_load force_load f auxiliary F filter";

/// How the libraries from here on are found and linked.
#[derive(Clone, Copy, Debug, Default)]
pub struct Mode {
    /// All of an archive is linked, needed or not.
    pub whole: bool,
    /// `-l` passes over shared libraries.
    pub archives_only: bool,
}

pub enum Request {
    File(PathBuf),
    Library(String),
    Folder(PathBuf),
    /// Link what defines this name, even if nothing uses it.
    Symbol(String),
    Output(PathBuf),
    Goal(Goal),
}

#[derive(Debug, Default)]
pub struct LinkerFlags {
    pub mode: Mode,
    saved_modes: Vec<Mode>,
    /// The flag whose value is the next word, which may come with another `-Wl,`.
    pub awaiting: Option<String>,
}

impl LinkerFlags {
    pub fn read(&mut self, word: &str) -> Result<Option<Request>, String> {
        if let Some(name) = self.awaiting.take() {
            return Ok(request(&name, word));
        }
        let Some(flag) = word.strip_prefix("--").or(word.strip_prefix('-')) else {
            return Ok((!word.is_empty()).then(|| Request::File(word.into())));
        };
        let (name, value) = flag.split_once('=').map_or((flag, None), |(name, value)| (name, Some(value)));
        let is_short = !word.starts_with("--");
        match name {
            "whole-archive" | "no-whole-archive" => self.mode.whole = name == "whole-archive",
            "Bstatic" | "static" | "dn" | "non_shared" => self.mode.archives_only = true,
            "Bdynamic" | "dy" | "call_shared" => self.mode.archives_only = false,
            "push-state" => self.saved_modes.push(self.mode),
            "pop-state" => self.mode = self.saved_modes.pop().ok_or("`--pop-state` has no `--push-state`")?,
            "r" | "i" | "relocatable" => return Ok(Some(Request::Goal(Goal::Combine))),
            "shared" | "Bshareable" => return Ok(Some(Request::Goal(Goal::SharedLibrary))),
            _ if listed(REFUSED, name) => return Err(refusal(word)),
            _ if listed(WITH_VALUE, name) || listed(PASSED_OVER_WITH_VALUE, name) => match value {
                Some(value) => return Ok(request(name, value)),
                None => self.awaiting = Some(name.into()),
            },
            _ if is_short && flag.starts_with(['l', 'L', 'o']) => return Ok(request(&flag[..1], &flag[1..])),
            // A symbol's name has no dash, unlike the long flags that start with these letters.
            _ if is_short && !flag.contains('-') && flag.starts_with('u') => {
                return Ok(request("u", &flag[1..]));
            }
            _ if is_short && !flag.contains('-') && flag.starts_with('e') => return Err(refusal(word)),
            _ => {}
        }
        Ok(None)
    }
}

fn request(name: &str, value: &str) -> Option<Request> {
    Some(match name {
        "l" | "library" => Request::Library(value.into()),
        "L" | "library-path" => Request::Folder(value.into()),
        "u" | "undefined" => Request::Symbol(value.into()),
        "o" | "output" => Request::Output(value.into()),
        _ => return None,
    })
}
