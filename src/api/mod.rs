//! A library's Go API: the file of functions and methods that its callers use.
//!
//! `surface` lists what the headers declare. From a first pointer analysis, `classify` plans what
//! each value is to a Go caller. `connect` adds those callers to the real analysis, which so
//! decides where their memory can be used as it is. `write` then spells each crossing.

mod changes;
mod classify;
mod connect;
mod conventions;
mod exports;
mod facts;
pub mod header;
mod lengths;
mod macros;
mod members;
mod naming;
mod omissions;
mod plan;
mod pointees;
mod prototypes;
mod reach;
mod shapes;
mod siblings;
mod surface;
mod wishes;
mod write;

use crate::project::api::Settings;
pub use changes::RECORD_FILE;
pub use write::Written;

use rustc_hash::FxHashSet;

use crate::analysis::layouts::Exposures;
use crate::analysis::summaries::Summaries;
use crate::ctypes::{Record, TypeId, TypeKind};
use crate::gotypes::{Exports, GoTypes};
use crate::ir::{Item, Linkage, Program, SymbolFlags, SymbolId};
use crate::name::Name;
use crate::pointers::{self, Border, Pointers};
use crate::project::{Naming, PointerMode, Project};
use crate::source::{Diagnostic, FileId, Loc, Sources};
use plan::{Identity, Omission, Plan};
use surface::{Constants, Surface};

/// The API's headers after the link.
pub struct Headers {
    pub files: Vec<FileId>,
    pub param_names: prototypes::ParamNames,
    pub items: Vec<Item>,
}

pub struct Api<'s> {
    settings: &'s Settings,
    surface: Surface,
    plan: Plan<'s>,
    reach: reach::Reach,
    spelling: naming::Spelling,
}

/// An API that is yet to be planned.
pub struct Request<'s> {
    settings: &'s Settings,
    headers: Option<Headers>,
    /// The record that stands for a caller's value behind a `void *`.
    box_type: TypeId,
}

/// Must precede `refine`, which takes a static function's callers to be all in sight.
pub fn prepare<'s>(
    program: &mut Program,
    project: &'s Project,
    headers: Option<Headers>,
) -> Result<Option<Request<'s>>, Vec<Diagnostic>> {
    let Some(settings) = &project.api else { return Ok(None) };
    if let Some(main) = program.main {
        let error = Diagnostic::error(
            program.symbols[main].loc,
            "a library with an API or instances cannot have a `main`",
        );
        let is_asked = settings.is_closed() || settings.instance;
        return if is_asked {
            Err(vec![error.help("leave out this file, or rename `main` with -Dmain=NAME")])
        } else {
            Ok(None)
        };
    }
    for symbol in program.symbols.iter_mut().filter(|symbol| symbol.flags.contains(SymbolFlags::EXPORTED)) {
        symbol.linkage = Linkage::External;
    }
    let go_name = Some(crate::name!("guest.Box"));
    let record = program.types.records.push(Record {
        complete: true,
        size: 16,
        align: 8,
        go_name,
        ..Record::default()
    });
    program.record_typedefs.push(None);
    let box_type = program.types.plain(TypeKind::Record(record));
    program.update_bare_types();
    Ok(Some(Request { settings, headers, box_type }))
}

impl<'s> Request<'s> {
    /// Plans the API from an analysis of the library by itself, and analyses it again with its callers.
    pub fn analyse<'p>(
        self,
        program: &'p Program,
        exposures: &Exposures,
        project: &Project,
        package: &str,
        sources: &Sources,
    ) -> Result<(Pointers<'p>, Api<'s>), Vec<Diagnostic>> {
        let is_closed = self.settings.is_closed();
        // The API's shapes do not depend on `--pointers`.
        let probe = pointers::analyse_with_callers(
            program,
            exposures,
            PointerMode::Managed,
            is_closed,
            Some(&mut |_| {}),
        );
        let mut api = self.plan(program, &probe, project, package, sources)?;
        let knows_hooks = is_closed && !api.plan.exports_hooks;
        let mut add_callers =
            |border: &mut Border| connect::connect(&mut api.plan, program, self.box_type, border);
        Ok((
            pointers::analyse_with_callers(
                program,
                exposures,
                project.pointers,
                knows_hooks,
                Some(&mut add_callers),
            ),
            api,
        ))
    }

    fn plan(
        &self,
        program: &Program,
        probe: &Pointers,
        project: &Project,
        package: &str,
        sources: &Sources,
    ) -> Result<Api<'s>, Vec<Diagnostic>> {
        let settings = self.settings;
        let mut surface = match &self.headers {
            Some(headers) => Surface {
                param_names: headers.param_names.clone(),
                ..Surface::of_headers(program, &headers.items, &headers.files, sources)
            },
            None => Surface::of_external_symbols(program, sources),
        };
        let records = program.types.records.iter_enumerated();
        let is_bundled = |record: &Record| {
            record.go_name.is_none() && record.loc != Loc::NONE && sources.is_bundled(record.loc)
        };
        surface.open_records.extend(records.filter(|(_, record)| is_bundled(record)).map(|(id, _)| id));
        let symbols = |exports: &mut dyn Iterator<Item = SymbolId>| {
            reach::Reach::new(program, probe, &Vec::from_iter(exports))
        };
        let everything = symbols(&mut surface.exports.iter().map(|export| export.symbol));
        let calls = &probe.proofs.flow.calls;
        let summaries = Summaries::new(program, calls, &|body, call| probe.heap_call(body, call));
        let facts = facts::Facts::new(program, probe, calls, &summaries, &everything, project.pointers);
        let mut plan = classify::plan(probe, program, &surface, &facts, settings)?;
        for (constants, _) in &surface.constants {
            if let Constants::Enum(id) = *constants
                && program.is_named_enum(id)
            {
                plan.enums.insert(id);
            }
        }
        let unused = plan.omitted.iter().filter(|(.., omission)| *omission != Omission::Releaser);
        let unused: FxHashSet<Name> = unused.map(|&(name, ..)| name).collect();
        let is_exported = |id: &SymbolId| !unused.contains(&program.symbols[*id].name);
        let reach = match settings.is_closed() {
            true => symbols(&mut surface.exports.iter().map(|export| export.symbol).filter(is_exported)),
            false => everything,
        };
        wishes::check(settings, &plan, &surface, program)?;
        let spelling = spelling(&project.naming, settings, package, program, &surface);
        Ok(Api { settings, surface, plan, reach, spelling })
    }
}

impl Api<'_> {
    pub fn exports(&self, program: &Program, pointers: &Pointers, naming: &Naming) -> Exports {
        // Without an instance, the translation's own functions could not be called.
        let mut exports = match self.settings.is_closed() || self.settings.instance {
            true => exports::for_closed_package(self, pointers, program, &naming.taken),
            false => Exports::default(),
        };
        let records = self.plan.objects.iter().filter_map(|object| program.types.record_id(object.target));
        exports.public_records = records.collect();
        exports.instance = self.settings.instance.then(|| self.reach.mutable.clone());
        exports
    }

    pub fn write(&self, go: &GoTypes, package: &str) -> Result<Written, Vec<Diagnostic>> {
        let mut written = write::write(self, go, package)?;
        written.warnings.extend(self.notices());
        if let Some(earlier) = &self.settings.earlier {
            written.warnings.extend(changes::report(earlier, &written.record, &self.plan.omitted));
        }
        Ok(written)
    }

    /// What was left out without being asked to.
    fn notices(&self) -> Vec<Diagnostic> {
        let mut notices = Vec::new();
        for kind in
            [Omission::Hook, Omission::VariadicCallback].into_iter().filter(|_| self.settings.is_closed())
        {
            let omitted: Vec<_> = self.plan.omitted.iter().filter(|omitted| omitted.2 == kind).collect();
            let Some(&&(_, loc, _)) = omitted.first() else { continue };
            let names: Vec<String> = omitted.iter().map(|omitted| format!("`{}`", omitted.0)).collect();
            let notice = Diagnostic::warning(
                loc,
                format!("not exported, since {}: {}", kind.reason(), names.join(", ")),
            );
            notices.push(notice.help(match kind {
                Omission::Hook => {
                    "in the config's `api`, `export: true` exports it and `export: false` ends this notice"
                }
                _ => "call it from a C function of your own, and export that",
            }));
        }
        notices
    }

    fn is_word(&self, id: plan::ObjectId) -> bool {
        matches!(self.plan.objects[id].identity, Identity::Word(_))
    }
}

fn constant_names(program: &Program, surface: &Surface) -> Vec<&'static str> {
    let names = surface.constants.iter().flat_map(|(constants, _)| match *constants {
        Constants::One(id) => vec![program.constants[id].name],
        Constants::Enum(id) => {
            program.types.enums[id].enumerators.iter().map(|enumerator| enumerator.name).collect()
        }
    });
    names.map(|name| name.as_str()).collect()
}

fn spelling(
    naming: &Naming,
    settings: &Settings,
    package: &str,
    program: &Program,
    surface: &Surface,
) -> naming::Spelling {
    let stems = settings
        .headers
        .iter()
        .filter_map(|header| header.file_stem())
        .map(|stem| stem.display().to_string());
    let titles: Vec<String> = stems.chain([package.to_owned()]).collect();
    let functions: Vec<&str> =
        surface.exports.iter().map(|export| program.symbols[export.symbol].name.as_str()).collect();
    naming::Spelling::new(naming, &titles, &functions, &constant_names(program, surface))
}
