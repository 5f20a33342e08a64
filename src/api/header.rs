//! Reads the API's headers as a unit of their own, the way that a C caller sees them.
//!
//! Linking that unit tells which structs a caller can see into, and keeps the headers' inline
//! functions. A macro that only calls a function gets a function of its own here.

use std::path::{Path, PathBuf};

use super::{Headers, Settings, macros, prototypes};
use crate::front::FrontEnd;
use crate::ir::{Definition, Linkage, SymbolFlags, Unit};
use crate::project::UnitSpec;
use crate::source::{BUNDLED_ROOT, Diagnostic, FileId, Loc, Sources};

/// What headers that do not stand alone most often count on.
const USUAL_INCLUDES: &str = "\n#include <stddef.h>\n#include <stdint.h>\n#include <stdbool.h>\n\
                              #include <stdio.h>\n#include <sys/types.h>\n";

/// The headers have no items until the unit is linked.
pub fn read(
    settings: &Settings,
    units: &[UnitSpec],
    front_end: &FrontEnd,
    sources: &Sources,
) -> Result<(Unit, Headers), Vec<Diagnostic>> {
    let model = model_unit(settings, units);
    let mut spec = UnitSpec { path: [BUNDLED_ROOT, "cxgo.h"].iter().collect(), ..model.clone() };
    spec.quote_dirs.extend(model.path.parent().map(Into::into));
    let mut files = Vec::new();
    for header in &settings.headers {
        let (path, file) = find(header, &spec, sources).map_err(|error| vec![error])?;
        spec.forced_includes.push(path);
        files.push(file);
    }
    let attempt = |spec: &UnitSpec| {
        let preprocessed = front_end.preprocess(spec)?;
        Ok((front_end.parse(spec, &preprocessed)?, preprocessed))
    };
    let (plain, preprocessed) = attempt(&spec).or_else(|_: Vec<Diagnostic>| {
        spec.predef += USUAL_INCLUDES;
        attempt(&spec).map_err(|mut errors| {
            errors[0].help = Some("name the headers that this one needs with -include".into());
            errors
        })
    })?;
    let is_ours = |loc: Loc| files.contains(&sources.file_id(loc));
    let wrapped = macros::with_functions(&spec, &plain, &preprocessed, &is_ours, front_end, sources);
    let mut unit = wrapped.unwrap_or(plain);
    for symbol in unit.symbols.iter_mut().filter(|symbol| !matches!(symbol.definition, Definition::None)) {
        if symbol.linkage == Linkage::External && !symbol.flags.contains(SymbolFlags::INLINE_ONLY) {
            // A header that holds its own implementation has given it to a C file already.
            symbol.definition = Definition::None;
        } else if unit.types.signature(symbol.ty).is_some()
            && (is_ours(symbol.loc) || macros::is_function(symbol, sources))
        {
            symbol.flags |= SymbolFlags::EXPORTED;
        }
    }
    let param_names = prototypes::param_names(&preprocessed.tokens, &unit.types);
    Ok((unit, Headers { files, param_names, items: Vec::new() }))
}

/// The unit whose flags the headers are read with.
fn model_unit<'u>(settings: &Settings, units: &'u [UnitSpec]) -> &'u UnitSpec {
    let is_partner = |unit: &&UnitSpec| unit.path.file_stem() == settings.headers[0].file_stem();
    units.iter().find(is_partner).unwrap_or(&units[0])
}

fn find(header: &Path, spec: &UnitSpec, sources: &Sources) -> Result<(PathBuf, FileId), Diagnostic> {
    let folders = spec.quote_dirs.iter().chain(&spec.include_dirs);
    for path in [header.to_owned()].into_iter().chain(folders.map(|folder| folder.join(header))) {
        let unreadable =
            |error| Diagnostic::error(Loc::NONE, format!("cannot read {}: {error}", path.display()));
        if let Some(file) = sources.open(&path).map_err(unreadable)? {
            return Ok((path, sources.file_id(file.start)));
        }
    }
    Err(Diagnostic::error(Loc::NONE, format!("cannot find the API's header {}", header.display()))
        .help("give its path, or its folder with -I"))
}
