//! The argument of a new thread, which goes to the thread's function as that of a call would.

use super::collect::Collector;
use super::facts::Facts;
use super::{Pointers, Ty};
use crate::ir::{ExprId, Mapping, Role, SymbolId};

impl Collector<'_, '_> {
    /// For a call that starts a thread, visits the last two arguments and says so.
    pub fn start_thread(&mut self, call: ExprId, mapping: &Mapping, params: &[Ty], args: &[ExprId]) -> bool {
        let ([.., declared, _], &[.., start, argument]) = (params, args) else { return false };
        // An API has to find each address that a caller has lent, and Go code may pass any function.
        if mapping.role != Some(Role::Spawn) || params.len() != args.len() || self.program.has_go_callers {
            return false;
        }
        let ty = self.body.exprs[start].ty;
        if self.program.bare(ty) != self.program.bare(declared.c) {
            return false;
        }
        self.graph.loc = self.body.exprs[call].loc;
        let function = self.graph.fresh(ty);
        let signature = self.graph.signature(self.graph.target(function));
        let &[result, param] = &signature[..] else { return false };
        self.store(start, function);
        self.store(argument, param);
        self.graph.mark(param.slot, Facts::STORED);
        self.graph.share(param);
        // Any thread may ask for the result.
        let kept = self.graph.signature(self.graph.target(*declared))[0];
        self.graph.unify(result, kept);
        self.graph.thread_starts.insert((self.symbol, call), [function, param]);
        true
    }
}

impl Pointers<'_> {
    /// For a call that starts a thread, the types of its last two parameters. If the function is a word, so is
    /// its argument, and the declared types serve.
    pub fn thread_start(&self, symbol: SymbolId, call: ExprId) -> Option<[Ty; 2]> {
        let types = self.graph.thread_starts.get(&(symbol, call)).copied();
        types.filter(|&[function, _]| self.properties(function).is_callable)
    }
}
