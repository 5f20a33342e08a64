//! Objects and libraries on disk.
//!
//! The pointer analysis needs the whole program, so an object holds no Go. It holds what it takes
//! to read its unit again: the flags, and a copy of each of the user's files that the unit read.

use std::io::Read;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use crate::ir::{Definition, ExprKind, Linkage, Node, SymbolFlags, Unit};
use crate::project::{Dialect, MacroFlag, UnitSpec};
use crate::source::{SavedFile, View};

const MAGIC: &[u8] = b"cxgo-rs object ";
/// Changes with any change to what `Member` holds, directly or not.
const VERSION: &[u8] = b"2\n";
const ARCHIVE_MAGIC: &[u8] = b"!<arch>\n";

#[derive(Serialize, Deserialize)]
pub struct Member {
    path: PathBuf,
    quote_dirs: Vec<PathBuf>,
    include_dirs: Vec<PathBuf>,
    macros: Vec<MacroFlag>,
    forced_includes: Vec<PathBuf>,
    dialect: Dialect,
    signed_wraps: bool,
    hides_library: bool,
    files: Vec<SavedFile>,
    /// The external names that it defines, and those that it uses and does not.
    pub defines: Vec<String>,
    pub needs: Vec<String>,
    /// It is linked only if it defines a name that is needed.
    pub on_demand: bool,
}

impl Member {
    pub fn new(spec: UnitSpec, unit: &Unit, files: Vec<SavedFile>) -> Member {
        let mut used = FxHashSet::default();
        for symbol in &unit.symbols {
            let Definition::Body(body) = &symbol.definition else {
                continue;
            };
            body.walk(&mut |node| {
                if let Node::Expr(expr) = node
                    && let ExprKind::Symbol(id) = *body.kind(expr)
                {
                    used.insert(id);
                }
            });
        }
        let (mut defines, mut needs) = (Vec::new(), Vec::new());
        for (id, symbol) in unit.symbols.iter_enumerated().filter(|(_, s)| s.linkage == Linkage::External) {
            let is_defined = !matches!(symbol.definition, Definition::None)
                && !symbol.flags.contains(SymbolFlags::INLINE_ONLY);
            if is_defined {
                defines.push(symbol.link_name.to_string());
            } else if used.contains(&id) && !symbol.flags.contains(SymbolFlags::WEAK) {
                needs.push(symbol.link_name.to_string());
            }
        }
        Member {
            path: spec.path,
            quote_dirs: spec.quote_dirs,
            include_dirs: spec.include_dirs,
            macros: spec.macros,
            forced_includes: spec.forced_includes,
            dialect: spec.dialect,
            signed_wraps: spec.signed_wraps,
            hides_library: spec.view.hides_library,
            files,
            defines,
            needs,
            on_demand: false,
        }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn into_unit(self) -> UnitSpec {
        UnitSpec {
            path: self.path,
            quote_dirs: self.quote_dirs,
            include_dirs: self.include_dirs,
            macros: self.macros,
            forced_includes: self.forced_includes,
            dialect: self.dialect,
            signed_wraps: self.signed_wraps,
            view: View {
                hides_library: self.hides_library,
                snapshot: Some(self.files.into()),
                ..View::default()
            },
            ..UnitSpec::default()
        }
    }
}

pub fn encode(members: &[Member]) -> Result<Vec<u8>, String> {
    let encoded = postcard::to_extend(members, [MAGIC, VERSION].concat());
    encoded.map_err(|_| "an object cannot hold a path that is not UTF-8".into())
}

/// The members of an object, a shared library or an `ar` archive.
pub fn decode(bytes: &[u8]) -> Result<Vec<Member>, String> {
    if !bytes.starts_with(ARCHIVE_MAGIC) {
        return decode_object(bytes);
    }
    let (mut archive, mut members) = (ar::Archive::new(bytes), Vec::new());
    while let Some(entry) = archive.next_entry() {
        let mut content = Vec::new();
        let read = entry.and_then(|mut entry| entry.read_to_end(&mut content));
        read.map_err(|error| format!("the archive is damaged: {error}"))?;
        members.extend(decode_object(&content)?);
    }
    members.iter_mut().for_each(|member| member.on_demand = true);
    Ok(members)
}

fn decode_object(bytes: &[u8]) -> Result<Vec<Member>, String> {
    let rest = bytes.strip_prefix(MAGIC).ok_or("it was not made by `cxgo-rs cc`, or is a thin archive")?;
    let rest = rest.strip_prefix(VERSION).ok_or("it was made by another version of cxgo-rs")?;
    postcard::from_bytes(rest).map_err(|_| "it is damaged".into())
}
