//! The report of `--explain`: how many pointers are managed, and what stops the others.

use std::fmt::Write;

use rustc_hash::{FxHashMap, FxHashSet};

use super::advice::Culprit;
use super::facts::{Cause, Reason};
use super::{Pointers, Properties, Slot, Ty, attempts};
use crate::name::Name;
use crate::source::{Diagnostic, Loc, Sources};

const EXAMPLES_PER_CAUSE: usize = 4;
const MAX_PATH: usize = 5;
/// Each estimate is a whole analysis, so a large program gets fewer.
const ESTIMATED_NODES: usize = 300_000;

pub(super) struct Declaration {
    pub name: Name,
    /// The function or record that it belongs to.
    pub owner: Option<Name>,
    pub loc: Loc,
    pub ty: Ty,
}

impl Declaration {
    pub fn label(&self) -> String {
        self.owner.map_or_else(|| self.name.to_string(), |owner| format!("{owner}.{}", self.name))
    }
}

impl Reason {
    pub(super) fn describe(self) -> &'static str {
        match self {
            Reason::Requested => "`--pointers raw` or `keep_free` asks for it",
            Reason::Cast => "the memory is used as two different types",
            Reason::ToInteger => "the address is converted to an integer",
            Reason::FromInteger => "an integer is converted to a pointer",
            Reason::Overlaid => "it lies in a union or at an unaligned offset",
            Reason::Bytewise => "memory that holds pointers is read or written as bytes",
            Reason::Library => "the C library keeps or provides the memory",
            Reason::Variadic => "it is a variadic argument that the program reads",
            Reason::Unprototyped => "a function is called through another type than its own",
            Reason::Oversized => "the object is larger than its type",
            Reason::Sizeless => "its elements have no size, so they share one address",
            Reason::Untyped => "the memory is never used as any type",
            Reason::LeavesMember => "a pointer to one member or row is used to reach others",
            Reason::Allocator => "an allocator's wrapper handles it as plain bytes",
            Reason::Reused => "the address of a variable-length array is kept and compared",
            Reason::Atomic => "it is accessed atomically",
            Reason::Exported => "the API's callers hold it as an address of no type",
            Reason::Volatile => "it is volatile, so it must fit in one word",
            Reason::Printed => "its address may be printed with `%p`",
            Reason::Distance => "the addresses of different objects are subtracted or ordered",
            Reason::Aligned => "the alignment of a variable with `_Alignas` is tested",
            Reason::HoldsLoan => "it may hold an address that a caller has lent to a raw pointer",
            Reason::Unchecked => "`--unchecked` asks for it",
            Reason::ThreadLocal => "it lies in thread-local storage",
        }
    }
}

impl Pointers<'_> {
    /// The variables, parameters, results and members that are data pointers, or arrays of them.
    fn declarations(&self, sources: &Sources) -> Vec<Declaration> {
        let program = self.graph.program;
        let mut all = Vec::new();
        let is_written = |id| program.is_defined(id) && !self.is_left_out(id) && !self.is_spent(id);
        for (id, symbol) in program.symbols.iter_enumerated().filter(|&(id, _)| is_written(id)) {
            let ty = self.signature(self.symbol(id)).first().copied().unwrap_or(self.symbol(id));
            all.push(Declaration { name: symbol.name, owner: None, loc: symbol.loc, ty });
            for (local, declared) in program.body(id).iter().flat_map(|body| body.locals.iter_enumerated()) {
                let ty = Ty { c: declared.ty, slot: self.local_slot(id, local) };
                all.push(Declaration {
                    name: declared.name,
                    owner: Some(symbol.name),
                    loc: declared.loc,
                    ty,
                });
            }
        }
        for (id, record) in program.types.records.iter_enumerated() {
            let owner = program.record_typedefs[id]
                .map(|typedef| program.types.typedefs[typedef].name)
                .or(record.tag);
            for (index, field) in record.fields.iter().enumerate() {
                all.extend(field.name.map(|name| Declaration {
                    name,
                    owner,
                    loc: field.loc,
                    ty: self.field(id, index),
                }));
            }
        }
        all.retain_mut(|declaration| {
            declaration.ty = self.graph.innermost(declaration.ty);
            let target = program
                .types
                .pointee(declaration.ty.c)
                .filter(|&target| program.types.signature(target).is_none());
            // A handle such as `FILE *` is a Go pointer whatever the analysis finds.
            let is_handle = |target| {
                program.types.record_id(target).is_some_and(|id| program.types.records[id].go_name.is_some())
            };
            target.is_some_and(|target| !is_handle(target))
                && declaration.ty.slot.is_node()
                && !sources.is_bundled(declaration.loc)
        });
        all
    }

    pub(super) fn cause(&self, declaration: &Declaration) -> Cause {
        self.graph
            .node(declaration.ty.slot)
            .cause
            .unwrap_or(Cause { reason: Reason::Untyped, loc: declaration.loc })
    }

    /// With `name`, only the declarations that have that name or belong to it, one by one.
    pub fn explain(&self, sources: &Sources, name: Option<&str>) -> String {
        let place = |loc| {
            let position = sources.position(loc);
            format!("{}:{}:{}", position.path.display(), position.line, position.column)
        };
        let mut declarations = self.declarations(sources);
        let mut report = String::new();
        if let Some(name) = name {
            declarations.retain(|d| {
                d.label() == name
                    || d.name.as_str() == name
                    || d.owner.is_some_and(|owner| owner.as_str() == name)
            });
            if declarations.is_empty() {
                return format!("No data pointer is called `{name}` or belongs to it.\n");
            }
            for declaration in &declarations {
                let cause = self.cause(declaration);
                let Properties { name, is_managed, .. } = self.properties(declaration.ty);
                let verdict = match is_managed {
                    true => name.to_owned(),
                    false => format!("{name}: {}, at {}", cause.reason.describe(), place(cause.loc)),
                };
                _ = writeln!(report, "{}: `{}` is {verdict}", place(declaration.loc), declaration.label());
            }
            return report;
        }

        let total = declarations.len();
        let managed = declarations.iter().filter(|declaration| self.is_managed(declaration.ty)).count();
        _ = writeln!(
            report,
            "{managed} of {total} data pointers are managed ({}%).",
            percent(managed, total)
        );
        let names =
            FxHashMap::from_iter(declarations.iter().map(|declaration| (declaration.ty.slot, declaration)));
        for (culprit, gain) in self.ranked_culprits(sources, &declarations) {
            let examples =
                Vec::from_iter(culprit.victims.iter().take(EXAMPLES_PER_CAUSE).map(|victim| victim.label()));
            let more = if culprit.victims.len() > examples.len() { ", ..." } else { "" };
            _ = writeln!(report, "{}: {}", place(culprit.loc), culprit.what);
            _ = writeln!(report, "    {} not managed: {}{more}", culprit.victims.len(), examples.join(", "));
            let Some(gain) = gain else { continue };
            _ = writeln!(report, "    without it: {}% managed", percent(managed + gain, total));
            let paths = culprit.victims.iter().map(|victim| self.path(victim.ty.slot, &names));
            if let Some(path) = paths.filter(|path| (2..=MAX_PATH).contains(&path.len())).max_by_key(Vec::len)
            {
                _ = writeln!(report, "    path: {}", path.join(" -> "));
            }
            culprit.advice.iter().for_each(|advice| _ = writeln!(report, "    help: {advice}"));
        }
        report
    }

    /// The declarations through which a pointer has its cause, from the nearest to that.
    fn path(&self, pointer: Slot, names: &FxHashMap<Slot, &Declaration>) -> Vec<String> {
        let via = |&node: &Slot| Some(self.graph.node(node).via).filter(|via| via.is_node());
        let nodes = std::iter::successors(Some(pointer), via).take(MAX_PATH * 16);
        let mut path = Vec::from_iter(nodes.filter_map(|node| Some(names.get(&node)?.label())));
        path.dedup();
        path.reverse();
        path
    }

    /// The culprits, each with the pointers that would be managed without it if that was worked out. Those come first.
    fn ranked_culprits<'d>(
        &self,
        sources: &Sources,
        all: &'d [Declaration],
    ) -> Vec<(Culprit<'d>, Option<usize>)> {
        let mut culprits = self.culprits(sources, all);
        let rest = culprits
            .split_off(culprits.len().min((ESTIMATED_NODES / self.graph.nodes.len().max(1)).clamp(3, 10)));
        let managed = |ignored| {
            let pointers = attempts::without(self, ignored);
            let unmanaged = pointers
                .declarations(sources)
                .into_iter()
                .filter(|declaration| !pointers.is_managed(declaration.ty));
            all.len().saturating_sub(unmanaged.count())
        };
        // An estimate knows nothing of a library's callers, or of the options.
        let base = if culprits.is_empty() { 0 } else { managed(FxHashSet::default()) };
        let unmanaged = all.iter().filter(|declaration| !self.is_managed(declaration.ty)).count();
        let gains: Vec<usize> = culprits
            .iter()
            .map(|culprit| managed(culprit.places.clone()).saturating_sub(base).min(unmanaged))
            .collect();
        let mut ranked = Vec::from_iter(culprits.into_iter().zip(gains.into_iter().map(Some)));
        ranked.sort_by_key(|(_, gain)| std::cmp::Reverse(*gain));
        ranked.extend(rest.into_iter().map(|culprit| (culprit, None)));
        ranked
    }

    pub fn share(&self, sources: &Sources) -> Share {
        let declarations = self.declarations(sources);
        let managed = declarations.iter().filter(|declaration| self.is_managed(declaration.ty)).count();
        let culprits = self.culprits(sources, &declarations).into_iter();
        let causes = culprits.map(|culprit| {
            let key = format!("{:?}", culprit.reason).to_lowercase();
            (key, culprit.victims.len(), Diagnostic::warning(culprit.loc, culprit.what))
        });
        Share { percent: percent(managed, declarations.len()), causes: causes.collect() }
    }
}

fn percent(part: usize, whole: usize) -> usize {
    (part * 100).checked_div(whole).unwrap_or(100)
}

/// How many pointers are managed, for a later translation to compare itself with.
pub struct Share {
    percent: usize,
    /// For each culprit, biggest first: its kind, its number of pointers and its description.
    causes: Vec<(String, usize, Diagnostic)>,
}

/// A fall of this many points is a collapse.
const COLLAPSE: usize = 15;

impl Share {
    fn count(&self, kind: &str) -> usize {
        self.causes.iter().filter(|cause| cause.0 == kind).map(|cause| cause.1).sum()
    }

    /// One line, such as `96% cast=3 library=2`.
    pub fn to_text(&self) -> String {
        let kinds = std::collections::BTreeSet::from_iter(self.causes.iter().map(|cause| cause.0.as_str()));
        kinds
            .into_iter()
            .fold(format!("{}%", self.percent), |text, kind| format!("{text} {kind}={}", self.count(kind)))
    }

    /// A warning if far fewer are managed than the `earlier` text says. It is at the biggest culprit of the kind that grew most.
    pub fn collapse_since(&self, earlier: &str) -> Option<Diagnostic> {
        let (percent, kinds) = earlier.split_once('%')?;
        let percent = percent.parse::<usize>().ok().filter(|&percent| percent >= self.percent + COLLAPSE)?;
        let before = |kind: &str| {
            kinds.split(' ').find_map(|entry| entry.strip_prefix(kind)?.strip_prefix('=')?.parse().ok())
        };
        let growth = |kind: &str| self.count(kind).saturating_sub(before(kind).unwrap_or(0));
        let (_, _, cause) = self.causes.iter().min_by_key(|cause| std::cmp::Reverse(growth(&cause.0)))?;
        let message =
            format!("managed pointers have fallen from {percent}% to {}%: {}", self.percent, cause.message);
        Some(Diagnostic::warning(cause.loc, message).help("`--explain` says what would bring them back"))
    }
}
