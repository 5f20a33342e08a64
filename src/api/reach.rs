//! What each exported function can get at: mutable globals, and the thread that it runs on.
//!
//! A call through a pointer may be to any function whose address is taken and that has as many parameters.

use index_vec::{IndexVec, index_vec};
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use crate::ctypes::{Qualifiers, TypeId};
use crate::ir::{Body, ExprId, ExprKind, Node, Program, StmtKind, SymbolFlags, SymbolId};

/// So many of a function's globals are known by name.
pub const LISTED_GLOBALS: usize = 6;

#[derive(Default)]
struct Deeds {
    changes: Vec<SymbolId>,
    addresses: Vec<SymbolId>,
    /// How many arguments its calls through pointers have.
    pointer_calls: Vec<usize>,
}

pub struct Reach {
    /// Each symbol's users. After the symbols comes one node for each number of parameters.
    users: Vec<Vec<usize>>,
    pub is_live: IndexVec<SymbolId, bool>,
    /// The variables that can change, and those whose initialisers point to them.
    pub mutable: Vec<SymbolId>,
    /// The first mutable globals that each symbol reaches; one more than is listed, if there are more.
    globals: Vec<Vec<SymbolId>>,
}

impl Reach {
    pub fn new(program: &Program, exports: &[SymbolId]) -> Reach {
        let count = program.symbols.len();
        let mut is_live = index_vec![false; count];
        let runs_itself =
            |&id: &SymbolId| program.symbols[id].constructor.or(program.symbols[id].destructor).is_some();
        let mut pending: Vec<SymbolId> =
            program.symbols.indices().filter(runs_itself).chain(exports.iter().copied()).collect();
        while let Some(id) = pending.pop() {
            if !std::mem::replace(&mut is_live[id], true) {
                pending.extend(&program.uses[id]);
            }
        }
        let live: Vec<SymbolId> = program.symbols.indices().filter(|&id| is_live[id]).collect();
        let all_deeds: Vec<Deeds> = live.par_iter().map(|&id| deeds(program, id)).collect();
        let mut users = vec![Vec::new(); count];
        let mut link = |used: usize, user: usize| {
            users.resize(users.len().max(used.max(user) + 1), Vec::new());
            users[used].push(user);
        };
        let mut addressed = FxHashSet::default();
        for (&user, deeds) in live.iter().zip(&all_deeds) {
            program.uses[user].iter().for_each(|used| link(used.index(), user.index()));
            deeds.pointer_calls.iter().for_each(|arity| link(count + arity, user.index()));
            for &function in deeds.addresses.iter().filter(|&&function| addressed.insert(function)) {
                let arity =
                    program.types.signature(program.symbols[function].ty).map_or(0, |s| s.params.len());
                link(function.index(), count + arity);
            }
        }
        // An unused variable's initialiser runs too.
        for user in program.symbols.indices().filter(|&id| !is_live[id] && is_shared_variable(program, id)) {
            program.uses[user].iter().for_each(|used| link(used.index(), user.index()));
        }
        let changed = all_deeds.iter().flat_map(|deeds| &deeds.changes).chain(exports).copied();
        let mutable =
            with_pointers_to(program, changed.filter(|&id| may_change(program, id)).collect(), &users);
        let mut reach = Reach { globals: vec![Vec::new(); users.len()], users, is_live, mutable };
        for &global in &reach.mutable {
            let mut pending = vec![global.index()];
            while let Some(node) = pending.pop() {
                let listed = &mut reach.globals[node];
                if listed.len() <= LISTED_GLOBALS && listed.last() != Some(&global) {
                    listed.push(global);
                    pending.extend(&reach.users[node]);
                }
            }
        }
        reach
    }

    pub fn globals(&self, id: SymbolId) -> &[SymbolId] {
        &self.globals[id.index()]
    }

    /// For each symbol, whether it reaches one that passes the test.
    pub fn reaching(&self, test: impl Fn(SymbolId) -> bool) -> Vec<bool> {
        let mut reaches = vec![false; self.users.len()];
        let live = self.is_live.indices().filter(|&id| self.is_live[id]);
        let mut pending: Vec<usize> = live.filter(|&id| test(id)).map(SymbolId::index).collect();
        while let Some(node) = pending.pop() {
            if !std::mem::replace(&mut reaches[node], true) {
                pending.extend(&self.users[node]);
            }
        }
        reaches
    }
}

fn is_const(program: &Program, ty: TypeId) -> bool {
    program.types.qualifiers(ty).contains(Qualifiers::CONST)
}

fn is_shared_variable(program: &Program, id: SymbolId) -> bool {
    program.is_defined(id)
        && !program.is_function(id)
        && !program.symbols[id].flags.contains(SymbolFlags::THREAD_LOCAL)
}

fn may_change(program: &Program, id: SymbolId) -> bool {
    is_shared_variable(program, id) && !is_const(program, program.symbols[id].ty)
}

fn with_pointers_to(program: &Program, mut pending: Vec<SymbolId>, users: &[Vec<usize>]) -> Vec<SymbolId> {
    let mut is_found = index_vec![false; program.symbols.len()];
    while let Some(id) = pending.pop() {
        if !std::mem::replace(&mut is_found[id], true) {
            pending.extend(
                users[id.index()]
                    .iter()
                    .map(|&user| SymbolId::new(user))
                    .filter(|&user| is_shared_variable(program, user)),
            );
        }
    }
    is_found.indices().filter(|&id| is_found[id]).collect()
}

/// The variable that a place is part of.
fn root(program: &Program, body: &Body, place: ExprId) -> Option<SymbolId> {
    match *body.kind(place) {
        ExprKind::Symbol(id) => Some(id),
        ExprKind::Member(outer, _) | ExprKind::ComplexPart(_, outer) => root(program, body, outer),
        ExprKind::Index(array, _) if !program.types.is_pointer(body.exprs[array].ty) => {
            root(program, body, array)
        }
        _ => None,
    }
}

/// A variable can change if it is assigned, or its address goes anywhere but to a pointer to `const`.
fn deeds(program: &Program, id: SymbolId) -> Deeds {
    let (mut deeds, types) = (Deeds::default(), &program.types);
    let Some(body) = program.body(id) else { return deeds };
    let (mut addresses, mut read_only) = (Vec::new(), FxHashSet::default());
    let mut protect = |mut value: ExprId| {
        while let ExprKind::Offset(_, inner, _) | ExprKind::Convert(inner) = *body.kind(value) {
            value = inner;
        }
        if matches!(body.kind(value), ExprKind::AddressOf(_) | ExprKind::Decay(_)) {
            read_only.insert(value);
        }
    };
    let protects = |ty: TypeId| types.pointee(ty).is_some_and(|target| is_const(program, target));
    body.walk(&mut |node| match node {
        Node::Stmt(stmt) => match stmt.kind {
            StmtKind::Declare(local, Some(value)) if protects(body.locals[local].ty) => protect(value),
            StmtKind::Return(Some(value))
                if types.signature(program.symbols[id].ty).is_some_and(|s| protects(s.result)) =>
            {
                protect(value);
            }
            _ => {}
        },
        Node::Expr(expr) => match *body.kind(expr) {
            ExprKind::Assign(target, value) | ExprKind::Update { target, value, .. } => {
                deeds.changes.extend(root(program, body, target));
                if protects(body.exprs[target].ty) {
                    protect(value);
                }
            }
            ExprKind::AddressOf(place) | ExprKind::Decay(place) => {
                addresses.extend(root(program, body, place).map(|symbol| (expr, symbol)));
            }
            ExprKind::Convert(_) if protects(body.exprs[expr].ty) => protect(expr),
            ExprKind::Call(callee, ref args) => {
                let callee = body.exprs[callee].ty;
                if types.is_pointer(callee) {
                    deeds.pointer_calls.push(args.len());
                }
                let params =
                    types.signature(types.pointee(callee).unwrap_or(callee)).map_or(&[][..], |s| &s.params);
                args.iter()
                    .zip(params)
                    .filter(|(_, param)| protects(**param))
                    .for_each(|(&arg, _)| protect(arg));
            }
            _ => {}
        },
    });
    for (expr, symbol) in addresses {
        if program.is_function(symbol) {
            deeds.addresses.push(symbol);
        } else if !read_only.contains(&expr) {
            deeds.changes.push(symbol);
        }
    }
    deeds
}
