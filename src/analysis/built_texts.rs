//! Finds the blocks that get their text before any other pointer to them exists.
//!
//! ```c
//! char *path = malloc(strlen(folder) + strlen(name) + 2);
//! if (!path) return NULL;
//! strcpy(path, folder);
//! strcat(path, "/");
//! ```
//!
//! The block goes straight into a local whose address is not taken. The statements that follow only test that local,
//! measure its text, or copy, append or print into it and drop the result. None is a loop or has a label, and
//! only the first write on a path is a copy or a print.

use rustc_hash::FxHashSet;

use super::Proofs;
use super::allocators::Allocators;
use super::formats;
use crate::ctypes::TypeId;
use crate::ir::{
    BinaryOp, Body, ExprId, ExprKind, LocalId, Node, Program, Role, Stmt, StmtKind, SymbolId, UnaryOp,
    uncast, walk_stmts,
};

/// No sum of a few texts' lengths is as large, but a number that stands for a negative one is.
const LARGEST_SIZE: u64 = 1 << 60;

/// The calls that allocate such a block, and those that write its text.
pub type BuiltTexts = FxHashSet<(SymbolId, ExprId)>;

struct Finder<'a> {
    program: &'a Program,
    proofs: &'a Proofs<'a>,
    allocators: &'a Allocators,
    symbol: SymbolId,
    body: &'a Body,
}

pub fn find(program: &Program, proofs: &Proofs, allocators: &Allocators) -> BuiltTexts {
    let mut found = BuiltTexts::default();
    let writes_text =
        |&id: &SymbolId| program.mapping(id).and_then(|own| own.role).is_some_and(Role::writes_text);
    for symbol in program.symbols.indices().filter(|&id| program.uses[id].iter().any(writes_text)) {
        let Some(body) = program.body(symbol).filter(|_| program.is_function(symbol)) else { continue };
        let finder = Finder { program, proofs, allocators, symbol, body };
        finder.list(&body.stmts, &mut found);
        walk_stmts(&body.stmts, &mut |stmt| {
            stmt.kind.lists().into_iter().for_each(|list| finder.list(list, &mut found))
        });
    }
    found
}

impl Finder<'_> {
    fn list(&self, stmts: &[Stmt], found: &mut BuiltTexts) {
        for (position, stmt) in stmts.iter().enumerate() {
            let Some((local, call)) = self.allocation(stmt) else { continue };
            let rest = stmts[position + 1..].iter().take(64).map_while(|stmt| self.writes_in(stmt, local));
            let by_statement = Vec::from_iter(rest);
            let (span, writes) = (&stmts[position + 1..][..by_statement.len()], by_statement.concat());
            if self.overwrites(span, &writes, &mut false) {
                continue;
            }
            found.extend(writes.iter().chain(writes.first().map(|_| &call)).map(|&expr| (self.symbol, expr)));
        }
    }

    /// Whether one of the `writes` may replace an earlier text, whose end would stay in the block.
    fn overwrites(&self, stmts: &[Stmt], writes: &[ExprId], has_text: &mut bool) -> bool {
        let mut found = false;
        for stmt in stmts {
            let mut visit = |node: Node| match node {
                Node::Expr(call) if writes.contains(&call) => {
                    found |=
                        *has_text && self.program.role_of_call(self.body, call) != Some(Role::AppendText);
                    *has_text = true;
                }
                _ => {}
            };
            let StmtKind::If(condition, then, otherwise) = &stmt.kind else {
                self.body.walk_list(std::slice::from_ref(stmt), &mut visit);
                continue;
            };
            self.body.walk_expr(*condition, &mut visit);
            let before = *has_text;
            for branch in [then, otherwise] {
                let mut in_branch = before;
                found |= crate::stack::deeper(|| self.overwrites(branch, writes, &mut in_branch));
                *has_text |= in_branch;
            }
        }
        found
    }

    fn allocation(&self, stmt: &Stmt) -> Option<(LocalId, ExprId)> {
        let (program, body, types) = (self.program, self.body, &self.program.types);
        let (local, value) = match stmt.kind {
            StmtKind::Declare(local, value) => (local, value?),
            StmtKind::Expr(expr)
                if let ExprKind::Assign(target, value) = *body.kind(expr)
                    && let ExprKind::Local(local) = *body.kind(target) =>
            {
                (local, value)
            }
            _ => return None,
        };
        let (call, ty) = (uncast(types, body, value), body.locals[local].ty);
        let ExprKind::Call(_, ref args) = *body.kind(call) else { return None };
        let sizes = match self.allocators.get(&program.callee(body, call)?) {
            Some(wrapper)
                if wrapper.role == Role::Allocate
                    && !wrapper.zeroes
                    && args.len() == wrapper.passed.len() =>
            {
                args
            }
            None if program.role_of_call(body, call) == Some(Role::Allocate) => args,
            _ => return None,
        };
        let is_possible = matches!(sizes[..], [size] if self.proofs.natural_bound(self.symbol, size).is_some_and(|most| most < LARGEST_SIZE));
        let is_text = types.pointee(ty).is_some_and(|unit| types.kind(unit) == types.kind(TypeId::CHAR));
        (is_possible && is_text && !types.is_volatile(ty) && !self.proofs.is_addressed(self.symbol, local))
            .then_some((local, call))
    }

    /// The calls that write the local's text, unless the statement does anything else with it.
    fn writes_in(&self, stmt: &Stmt, local: LocalId) -> Option<Vec<ExprId>> {
        let (program, body, types) = (self.program, self.body, &self.program.types);
        let is_own =
            |expr| matches!(*body.kind(uncast(types, body, expr)), ExprKind::Local(named) if named == local);
        let (mut writes, mut unexplained, mut is_straight) = (Vec::new(), 0, true);
        body.walk_list(std::slice::from_ref(stmt), &mut |node| match node {
            Node::Stmt(stmt) => match stmt.kind {
                StmtKind::Expr(call) if self.is_write(call, &is_own) => {
                    writes.push(call);
                    unexplained -= 1;
                }
                StmtKind::If(condition, ..) => unexplained -= i32::from(is_own(condition)),
                StmtKind::For { .. }
                | StmtKind::DoWhile(..)
                | StmtKind::Label(_)
                | StmtKind::Case(..)
                | StmtKind::Default => is_straight = false,
                _ => {}
            },
            Node::Expr(expr) => match *body.kind(expr) {
                ExprKind::Local(named) => unexplained += i32::from(named == local),
                ExprKind::Unary(UnaryOp::Not, tested) | ExprKind::Conditional(tested, ..) => {
                    unexplained -= i32::from(is_own(tested))
                }
                ExprKind::Binary(BinaryOp::Eq | BinaryOp::Ne, tested, null)
                    if matches!(body.kind(null), ExprKind::Null) =>
                {
                    unexplained -= i32::from(is_own(tested))
                }
                ExprKind::Call(_, ref args) => match program.role_of_call(body, expr) {
                    Some(Role::Length) => {
                        unexplained -= args.iter().filter(|&&text| is_own(text)).count() as i32
                    }
                    Some(Role::SetJump) => is_straight = false,
                    _ => {}
                },
                _ => {}
            },
        });
        (is_straight && unexplained == 0).then_some(writes)
    }

    fn is_write(&self, call: ExprId, is_own: &dyn Fn(ExprId) -> bool) -> bool {
        let ExprKind::Call(_, ref args) = *self.body.kind(call) else { return false };
        let is_pointer = |arg: ExprId| self.program.types.is_pointer(self.body.exprs[arg].ty);
        match (self.program.role_of_call(self.body, call), &args[..]) {
            (Some(Role::CopyText | Role::AppendText), &[to, from]) => is_own(to) && is_pointer(from),
            // A `%c` may put a NUL inside the text.
            (Some(Role::PrintText), &[to, format, ..]) => {
                let letters = formats::conversions(&self.program.types, self.body, format);
                is_own(to)
                    && letters.is_some_and(|letters| !letters.iter().any(|letter| b"cC".contains(letter)))
            }
            _ => false,
        }
    }
}
