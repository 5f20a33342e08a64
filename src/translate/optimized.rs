//! With `--optimize`, all declarations wait between the two halves of `postproc` for the passes over the whole package.

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::declarations::ByGroup;
use super::passes::{self, PackageNames};
use crate::emit::Printed;
use crate::go::{Decl, DeclKind, NoClosures};
use crate::ir::{Item, ItemKind, SymbolFlags};
use crate::lower::Context;
use crate::name::Name;
use crate::optimize::Advice;
use crate::optimize::package::{Group, optimize};
use crate::source::{Loc, Whereabouts};

pub fn prepare(mut decl: Decl, names: &PackageNames) -> Decl {
    if let DeclKind::Func(func) = &mut decl.kind {
        let no_closures = NoClosures::prove(func);
        passes::settle_control_flow(func, names, no_closures.is_none());
    }
    decl
}

/// Adds the names of the functions that C does not have to `copies`.
pub fn print(
    context: &Context,
    groups: &[Vec<&[Item]>],
    mut lowered: ByGroup<Decl>,
    names: &PackageNames,
    print: &(impl Fn(Decl, Loc) -> Printed + Sync),
    copies: &mut Vec<Name>,
) -> ByGroup<Printed> {
    let all = lowered.iter_mut().flatten().zip(groups.iter().flatten());
    let mut all =
        Vec::from_iter(all.map(|(decls, items)| Group { decls, advice: advice(context, &items[0]) }));
    *copies = optimize(&mut all, &|name| context.go.names.is_taken(name));
    let finish = |mut decl: Decl, loc| {
        let _whereabouts = Whereabouts::at(loc);
        if let DeclKind::Func(func) = &mut decl.kind {
            let no_closures = NoClosures::prove(func);
            passes::settle_locals(func, names, no_closures.is_none(), true);
        }
        print(decl, loc)
    };
    let group = |(decls, items): (Vec<Decl>, &&[Item])| {
        decls.into_iter().map(|decl| finish(decl, items[0].loc)).collect()
    };
    let units = lowered.into_par_iter().zip(groups);
    units
        .map(|(unit, groups)| unit.into_par_iter().zip(groups).with_max_len(8).map(group).collect())
        .collect()
}

fn advice(context: &Context, item: &Item) -> Advice {
    let ItemKind::Definition(id) = item.kind else { return Advice::Inline };
    match context.go.program.symbols[id].flags {
        flags
            if flags.contains(SymbolFlags::OUT_OF_LINE)
                || context.go.pointers.proofs.flow.never_returns(id) =>
        {
            Advice::OutOfLine
        }
        flags if flags.contains(SymbolFlags::ALWAYS_INLINE) => Advice::AlwaysInline,
        flags if flags.contains(SymbolFlags::INLINE) => Advice::Inline,
        _ => Advice::None,
    }
}

/// Drops the functions that no Go can reach any more, since Go would still compile them.
pub fn drop_unused<'a>(
    context: &Context,
    printed: &mut ByGroup<Printed>,
    copies: Vec<Name>,
    api: impl Iterator<Item = &'a Printed>,
) {
    let (program, names) = (context.go.program, &context.go.names);
    let private = program.symbols.indices().filter(|&id| program.is_function(id) && program.is_defined(id));
    let private = private.filter(|&id| !program.has_fixed_signature(id));
    let mut unused = FxHashSet::from_iter(private.map(|id| names.symbols[id]).chain(copies));
    let (mut references, mut reached) = (FxHashMap::<Name, &[Name]>::default(), Vec::new());
    for decl in printed.iter().flatten().flatten() {
        match decl.declares[..] {
            [name] if unused.contains(&name) => _ = references.insert(name, &decl.references),
            _ => reached.extend(&decl.references),
        }
    }
    api.for_each(|decl| reached.extend(&decl.references));
    while let Some(name) = reached.pop() {
        unused.remove(&name);
        reached.extend(references.remove(&name).unwrap_or_default());
    }
    for group in printed.iter_mut().flatten() {
        group.retain(|decl| !matches!(decl.declares[..], [name] if unused.contains(&name)));
    }
}
