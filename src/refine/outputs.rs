//! Turns the pointers through which a function gives values back into results.
//!
//! `int parse(const char *s, int *out)` becomes `func parse(s []byte) (int32, bool)`.
//!
//! The function works on a variable of its own, which each `return` gives back and the caller then stores. It takes
//! the old value too, unless that is never read or kept. The two behave the same if the parameter is one of
//! `analysis::references`.
//!
//! Several results are a struct, which the lowering takes apart.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::analysis::cfg::{ControlFlow, Step};
use crate::analysis::layouts::natural_layout;
use crate::analysis::locals::{Definition, usages};
use crate::analysis::out_params::OutParams;
use crate::analysis::references::{Param, References, followed_pointer, referent};
use crate::ctypes::{Field, Record, TypeId, TypeKind};
use crate::ir::{Body, Expr, ExprId, ExprKind, Local, LocalId, Program, Stmt, StmtKind, SymbolId};
use crate::name;
use crate::name::Name;

/// More results read worse than pointers.
const MAX_RETURNED: usize = 3;

#[derive(Clone, Copy)]
struct Reference {
    position: usize,
    ty: TypeId,
    is_passed: bool,
    is_returned: bool,
}

struct Change {
    references: Vec<Reference>,
    old_result: TypeId,
    result: TypeId,
    ty: TypeId,
}

impl Change {
    fn returned(&self) -> impl Iterator<Item = &Reference> {
        self.references.iter().filter(|reference| reference.is_returned)
    }

    fn result_count(&self) -> usize {
        self.returned().count() + usize::from(self.old_result != TypeId::VOID)
    }
}

pub fn return_values(program: &mut Program) {
    let mut references = References::find(program);
    if references.params.is_empty() {
        return;
    }
    let chosen = choose(program, &mut references);
    let changes =
        FxHashMap::from_iter(chosen.into_iter().map(|(id, own)| (id, change_signature(program, id, own))));
    program.update_bare_types();
    for id in program.symbols.indices() {
        let is_involved =
            changes.contains_key(&id) || program.uses[id].iter().any(|used| changes.contains_key(used));
        let Some(mut body) = program.body_mut(id).filter(|_| is_involved).map(std::mem::take) else {
            continue;
        };
        let calls = body
            .expressions()
            .into_iter()
            .filter_map(|call| Some((call, changes.get(&program.callee(&body, call)?)?)));
        let calls = Vec::from_iter(calls);
        changes.get(&id).into_iter().for_each(|change| own_variables(program, &mut body, change));
        calls.into_iter().for_each(|(call, change)| change_call(program, &mut body, call, change));
        changes.get(&id).into_iter().for_each(|change| change_returns(&mut body, change));
        program.body_mut(id).into_iter().for_each(|slot| *slot = std::mem::take(&mut body));
    }
}

/// The functions that read better with results, in the order of their symbols.
fn choose(program: &Program, references: &mut References) -> Vec<(SymbolId, Vec<Reference>)> {
    let flow = ControlFlow::new(program);
    let accesses = OutParams::among(program, &flow, &|param| references.params.contains(&param));
    let with_values = params_given_values(program, &flow, references);
    loop {
        let mut params = Vec::from_iter(references.params.iter().copied());
        params.sort();
        let (mut chosen, mut withdrawn) = (Vec::new(), Vec::new());
        for own in params.chunk_by(|a, b| a.0 == b.0) {
            let (id, types) = (own[0].0, &program.types);
            let Some(signature) = types.signature(program.symbols[id].ty) else { continue };
            let describe = |&(_, position): &Param| {
                let access = accesses.access(id, position);
                let is_passed =
                    access.reads_first || !access.always_writes && with_values.contains(&(id, position));
                let ty = types.pointee(signature.params[position]).unwrap_or(TypeId::VOID);
                Reference { position, ty, is_passed, is_returned: access.writes }
            };
            let all = Vec::from_iter(own.iter().map(describe));
            let returned = all.iter().filter(|reference| reference.is_returned).count();
            // A number that goes in and comes out again among other results is plainer as a pointer.
            let reads_better = |reference: &Reference| {
                !reference.is_passed
                    || types.is_pointer(reference.ty)
                    || returned == 1 && types.is_void(signature.result)
            };
            let stays = |reference: &&Reference| returned > MAX_RETURNED || !reads_better(reference);
            withdrawn.extend(all.iter().filter(stays).map(|reference| (id, reference.position)));
            chosen.push((id, all));
        }
        if withdrawn.is_empty() {
            return chosen;
        }
        references.withdraw(withdrawn);
    }
}

/// The parameters that may be given a variable which has a value already.
fn params_given_values(program: &Program, flow: &ControlFlow, references: &References) -> FxHashSet<Param> {
    let functions = FxHashSet::from_iter(references.params.iter().map(|&(id, _)| id));
    let callers =
        program.symbols.indices().filter(|&id| program.uses[id].iter().any(|used| functions.contains(used)));
    let mut found = FxHashSet::default();
    for body in callers.filter_map(|id| program.body(id)) {
        let (graph, usages) = (flow.graph(body), usages(&program.types, body));
        // For each variable, the block that declares it.
        let (mut declared, mut given) = (FxHashMap::default(), Vec::new());
        for (block, &step) in
            graph.blocks().flat_map(|block| graph.steps(block).iter().map(move |step| (block, step)))
        {
            match step {
                Step::Declare(local, _) => _ = declared.insert(local, block),
                Step::Call(call)
                    if let (ExprKind::Call(_, args), Some(callee)) =
                        (body.kind(call), program.callee(body, call)) =>
                {
                    let params = args
                        .iter()
                        .enumerate()
                        .filter(|&(position, _)| references.params.contains(&(callee, position)));
                    given.extend(
                        params.map(|(position, &arg)| {
                            ((callee, position), referent(program, body, arg).0, block)
                        }),
                    );
                }
                _ => {}
            }
        }
        for &(param, named, block) in &given {
            let ExprKind::Local(local) = *body.kind(named) else { continue };
            let is_same = |other: ExprId| matches!(*body.kind(other), ExprKind::Local(own) if own == local);
            // Blocks follow the source, so the call runs again only by an edge that leads back over it.
            let may_repeat = |from| {
                graph.edges().iter().any(|edge| edge.from >= block && (from + 1..=block).contains(&edge.to))
            };
            let is_blank = usages[local].definitions == [Definition::Declaration(None)]
                && given.iter().filter(|&&(_, other, _)| is_same(other)).count() == 1
                && declared.get(&local).is_some_and(|&from| !may_repeat(from));
            found.extend((!is_blank).then_some(param));
        }
    }
    found
}

fn change_signature(program: &mut Program, id: SymbolId, mut references: Vec<Reference>) -> Change {
    let (old, loc) = (program.symbols[id].ty, program.symbols[id].loc);
    let mut signature = program.types.signature(old).expect("only functions have references").clone();
    references.iter_mut().for_each(|reference| reference.ty = program.types.unqualified(reference.ty));
    let old_result = if program.types.is_void(signature.result) { TypeId::VOID } else { signature.result };
    let name_of = |position: usize| program.body(id).map(|body| body.locals[body.params[position]].name);
    let returned = references.iter().filter(|reference| reference.is_returned);
    let parts = returned.map(|reference| (name_of(reference.position), reference.ty));
    let parts = Vec::from_iter(parts.chain((old_result != TypeId::VOID).then_some((None, old_result))));
    signature.result = match parts[..] {
        [] => TypeId::VOID,
        [(_, only)] => only,
        _ => {
            let fields =
                parts.iter().map(|&(name, ty)| Field { name, ty, offset: 0, bits: None, loc, notes: None });
            let tag = Some(Name::new(&format!("{}_results", program.symbols[id].name)));
            add_record(
                program,
                Record {
                    tag,
                    loc,
                    complete: true,
                    is_tuple: true,
                    fields: fields.collect(),
                    ..Record::default()
                },
            )
        }
    };
    let param =
        |(position, &ty): (usize, &TypeId)| match references.iter().find(|own| own.position == position) {
            Some(reference) => reference.is_passed.then_some(reference.ty),
            None => Some(ty),
        };
    signature.params = signature.params.iter().enumerate().filter_map(param).collect();
    let (result, ty) = (signature.result, program.types.plain(TypeKind::Function(signature)));
    program.symbols[id].ty = ty;
    Change { references, old_result, result, ty }
}

fn add_record(program: &mut Program, record: Record) -> TypeId {
    let id = program.types.records.push(record);
    program.record_typedefs.push(None);
    let (offsets, size, align) = natural_layout(&program.types, id).expect("a few scalars have a layout");
    let record = &mut program.types.records[id];
    record.fields.iter_mut().zip(offsets).for_each(|(field, offset)| field.offset = offset);
    (record.size, record.align) = (size, align);
    program.types.plain(TypeKind::Record(id))
}

/// Makes each reference the variable that it has pointed to.
fn own_variables(program: &Program, body: &mut Body, change: &Change) {
    let types = FxHashMap::from_iter(change.references.iter().map(|own| (body.params[own.position], own.ty)));
    let reference = |body: &Body, expr| match *body.kind(expr) {
        ExprKind::Local(local) => Some((local, *types.get(&local)?)),
        _ => None,
    };
    let followed = body.expressions().into_iter().filter_map(|place| {
        let pointer = followed_pointer(program, body, place)?;
        Some((place, pointer, reference(body, pointer)?))
    });
    for (place, pointer, (local, ty)) in Vec::from_iter(followed) {
        body.retire(pointer);
        body.exprs[place] = Expr { kind: ExprKind::Local(local), ty, ..body.exprs[place] };
    }
    types.iter().for_each(|(&local, &ty)| body.locals[local].ty = ty);
}

/// `f(a, &x)` becomes `({ struct results r = f(a, x); x = r.x; r.result; })`, or `x = f(a, x)`.
fn change_call(program: &Program, body: &mut Body, call: ExprId, change: &Change) {
    let ExprKind::Call(callee, args) = body.kind(call).clone() else { return };
    let (mut passed, mut targets) = (Vec::new(), Vec::new());
    for (position, &arg) in args.iter().enumerate() {
        let Some(reference) = change.references.iter().find(|own| own.position == position) else {
            passed.push(arg);
            continue;
        };
        let ExprKind::Local(local) = *body.kind(referent(program, body, arg).0) else {
            unreachable!("a reference names a local")
        };
        let mut nodes = Vec::new();
        body.walk_expr(arg, &mut |node| {
            nodes.extend(if let crate::ir::Node::Expr(expr) = node { Some(expr) } else { None })
        });
        nodes.into_iter().for_each(|node| body.retire(node));
        let mut variable = || body.add(ExprKind::Local(local), body.locals[local].ty, arg);
        passed.extend(reference.is_passed.then(&mut variable));
        targets.extend(reference.is_returned.then(variable));
    }
    body.exprs[callee].ty = change.ty;
    if targets.is_empty() {
        return body.exprs[call].kind = ExprKind::Call(callee, passed.into());
    }
    let (loc, inner) =
        (body.exprs[call].loc, body.add(ExprKind::Call(callee, passed.into()), change.result, call));
    let assign = |body: &mut Body, target: ExprId, value| {
        body.add(ExprKind::Assign(target, value), body.exprs[target].ty, call)
    };
    body.exprs[call].kind = if change.result_count() == 1 {
        ExprKind::Convert(assign(body, targets[0], inner))
    } else {
        let results = body.locals.push(Local { name: name!("results"), ty: change.result, loc, align: None });
        let part = |body: &mut Body, index: usize, ty| {
            let whole = body.add(ExprKind::Local(results), change.result, call);
            body.add(ExprKind::Member(whole, index as u32), ty, call)
        };
        let mut stmts = vec![StmtKind::Declare(results, Some(inner))];
        for (index, (&target, reference)) in targets.iter().zip(change.returned()).enumerate() {
            let value = part(body, index, reference.ty);
            stmts.push(StmtKind::Expr(assign(body, target, value)));
        }
        let value = (change.old_result != TypeId::VOID).then(|| part(body, targets.len(), change.old_result));
        ExprKind::Statements(stmts.into_iter().map(|kind| Stmt { kind, loc, notes: None }).collect(), value)
    };
}

fn change_returns(body: &mut Body, change: &Change) {
    let returned: Vec<LocalId> = change.returned().map(|reference| body.params[reference.position]).collect();
    let own = change.references.iter().filter(|own| !own.is_passed).map(|own| body.params[own.position]);
    let own = Vec::from_iter(own);
    body.params.retain(|param| !own.contains(param));
    let declare = |&local: &LocalId| Stmt {
        kind: StmtKind::Declare(local, None),
        loc: body.locals[local].loc,
        notes: None,
    };
    let declarations = Vec::from_iter(own.iter().map(declare));
    body.stmts.splice(0..0, declarations);
    let Some(loc) = returned.first().map(|&first| body.locals[first].loc) else { return };
    body.stmts.push(Stmt { kind: StmtKind::Return(None), loc, notes: None });

    // The nodes are made first, since a walk over the statements has the body to itself.
    let mut values = Vec::new();
    body.for_each_list_mut(&mut |list| {
        values.extend(list.iter().filter_map(|stmt| {
            if let StmtKind::Return(value) = stmt.kind { Some((value, stmt.loc)) } else { None }
        }))
    });
    let mut replacements = Vec::from_iter(values.into_iter().map(|(value, loc)| {
        let node = |body: &mut Body, kind, ty| body.exprs.push(Expr { kind, ty, loc });
        // The result may change the variables, so it is found before they are read.
        let early = value.filter(|&value| body.contains(value, ExprKind::has_effect)).map(|value| {
            (
                body.locals.push(Local { name: name!("result"), ty: change.old_result, loc, align: None }),
                value,
            )
        });
        let last = early.map(|(local, _)| node(body, ExprKind::Local(local), change.old_result)).or(value);
        let parts = Vec::from_iter(
            returned.iter().map(|&local| node(body, ExprKind::Local(local), body.locals[local].ty)),
        );
        let whole = match change.result_count() {
            1 => parts[0],
            _ => node(
                body,
                ExprKind::Aggregate((0..).zip(parts.into_iter().chain(last)).collect()),
                change.result,
            ),
        };
        (
            early.map(|(local, value)| Stmt {
                kind: StmtKind::Declare(local, Some(value)),
                loc,
                notes: None,
            }),
            whole,
        )
    }))
    .into_iter();
    body.for_each_list_mut(&mut |list| {
        for mut stmt in std::mem::take(list) {
            if let StmtKind::Return(value) = &mut stmt.kind
                && let Some((early, whole)) = replacements.next()
            {
                *value = Some(whole);
                list.extend(early.map(|early| Stmt { notes: stmt.notes.take(), ..early }));
            }
            list.push(stmt);
        }
    });
}
