//! What can run or be used once some functions are called, and which of those lead to a given symbol.
//!
//! A call through a pointer may be to any function whose address is taken and that has as many parameters.

use index_vec::{IndexVec, index_vec};

use super::addresses::addressed_symbols;
use super::cfg::reachable;
use crate::ir::{ExprKind, Program, SymbolId};

pub struct Reachability {
    pub is_live: IndexVec<SymbolId, bool>,
    /// Each symbol's users. After the symbols comes one node for each number of parameters.
    users: IndexVec<SymbolId, Vec<SymbolId>>,
}

impl Reachability {
    pub fn new(program: &Program, entries: &[SymbolId]) -> Reachability {
        let (types, count) = (&program.types, program.symbols.len());
        let runs_itself =
            |&id: &SymbolId| program.symbols[id].constructor.or(program.symbols[id].destructor).is_some();
        let starts = program.symbols.indices().filter(runs_itself).chain(entries.iter().copied());
        let is_live = reachable(count, starts, |id| program.uses[id].iter().copied());
        let mut users = index_vec![Vec::new(); count];
        let mut link = |used: SymbolId, user: SymbolId| {
            users.resize(users.len().max(used.max(user).index() + 1), Vec::new());
            if users[used].last() != Some(&user) {
                users[used].push(user);
            }
        };
        let with_arity = |arity: usize| SymbolId::new(count + arity);
        // An unused variable's initialiser runs too.
        for user in program.symbols.indices().filter(|&id| is_live[id] || !program.is_function(id)) {
            program.uses[user].iter().for_each(|&used| link(used, user));
            let Some(body) = program.body(user).filter(|_| is_live[user]) else { continue };
            for expr in &body.exprs {
                if let ExprKind::Call(callee, ref args) = expr.kind
                    && types.is_pointer(body.exprs[callee].ty)
                {
                    link(with_arity(args.len()), user);
                }
            }
            for (_, id) in addressed_symbols(types, body) {
                types
                    .signature(program.symbols[id].ty)
                    .into_iter()
                    .for_each(|signature| link(id, with_arity(signature.params.len())));
            }
        }
        Reachability { is_live, users }
    }

    /// For each symbol, whether it leads to one of `targets`, through only users that pass the test.
    pub fn leading_to(
        &self,
        targets: impl IntoIterator<Item = SymbolId>,
        test: impl Fn(SymbolId) -> bool,
    ) -> IndexVec<SymbolId, bool> {
        let is_open = |&user: &SymbolId| user >= self.is_live.next_idx() || test(user);
        reachable(self.users.len(), targets, |id| self.users[id].iter().copied().filter(is_open))
    }

    /// For each symbol, the first `limit` of `targets` that it leads to.
    pub fn first_targets(&self, targets: &[SymbolId], limit: usize) -> IndexVec<SymbolId, Vec<SymbolId>> {
        let mut found: IndexVec<SymbolId, Vec<SymbolId>> = index_vec![Vec::new(); self.users.len()];
        for &target in targets {
            let mut pending = vec![target];
            while let Some(id) = pending.pop() {
                if found[id].len() < limit && found[id].last() != Some(&target) {
                    found[id].push(target);
                    pending.extend(&self.users[id]);
                }
            }
        }
        found
    }
}
