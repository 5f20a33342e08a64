//! The report of `--explain`: how many pointers are managed, and what stops the others.

use std::fmt::Write;

use rustc_hash::FxHashMap;

use super::facts::{Cause, Reason};
use super::{Pointers, Properties, Ty};
use crate::name::Name;
use crate::source::{Loc, Sources};

const EXAMPLES_PER_CAUSE: usize = 4;

struct Declaration {
    name: Name,
    /// The function or record that it belongs to.
    owner: Option<Name>,
    loc: Loc,
    ty: Ty,
}

impl Declaration {
    fn label(&self) -> String {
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
        for (id, symbol) in program.symbols.iter_enumerated().filter(|&(id, _)| program.is_defined(id)) {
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

    fn cause(&self, declaration: &Declaration) -> Cause {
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
        declarations.retain(|declaration| !self.is_managed(declaration.ty));
        let managed = total - declarations.len();
        let percent = (managed * 100).checked_div(total).unwrap_or(100);
        _ = writeln!(report, "{managed} of {total} data pointers are managed ({percent}%).");
        let mut groups: FxHashMap<Cause, Vec<&Declaration>> = FxHashMap::default();
        declarations
            .iter()
            .for_each(|declaration| groups.entry(self.cause(declaration)).or_default().push(declaration));
        let mut groups: Vec<_> = groups
            .into_iter()
            .map(|(cause, members)| (place(cause.loc), cause.reason.describe(), members))
            .collect();
        groups.sort_by(|a, b| b.2.len().cmp(&a.2.len()).then_with(|| (&a.0, a.1).cmp(&(&b.0, b.1))));
        for (place, reason, members) in groups {
            let examples: Vec<String> =
                members.iter().take(EXAMPLES_PER_CAUSE).map(|member| member.label()).collect();
            let more = if members.len() > examples.len() { ", ..." } else { "" };
            _ = writeln!(
                report,
                "{place}: {reason}\n    {} not managed: {}{more}",
                members.len(),
                examples.join(", ")
            );
        }
        report
    }
}
