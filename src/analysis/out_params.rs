//! Recognises out-parameters: pointers that a function only follows, tests, or passes to such functions.
//!
//! A forward analysis finds where the variable is surely written, and so whether it is read before that.

use index_vec::{IndexVec, index_vec};
use rustc_hash::FxHashSet;

use super::cfg::{BlockId, Cfg, ControlFlow, Edge, Step};
use super::dataflow::{self, Analysis};
use super::locals::{self, Definition, Usage};
use super::references::Param;
use crate::ir::constant::evaluate;
use crate::ir::{BinaryOp, Body, ExprId, ExprKind, LocalId, Program, Stmt, StmtKind, SymbolId, UnaryOp};

#[derive(Clone, Copy, PartialEq)]
pub struct Access {
    /// It is used in some other way.
    pub escapes: bool,
    pub reads_first: bool,
    pub writes: bool,
    pub always_writes: bool,
    /// Given null, the function has another result than a failure.
    pub null_matters: bool,
}

impl Access {
    /// Where the solution starts: a recursive call adds nothing to what the rest of its cycle does.
    const NONE: Access = Access {
        escapes: false,
        reads_first: false,
        writes: false,
        always_writes: true,
        null_matters: false,
    };
    const ANY: Access =
        Access { escapes: true, reads_first: true, writes: true, always_writes: false, null_matters: true };
}

pub struct OutParams<'a> {
    program: &'a Program,
    known: IndexVec<SymbolId, Vec<Access>>,
}

impl<'a> OutParams<'a> {
    pub fn new(program: &'a Program, flow: &ControlFlow) -> OutParams<'a> {
        OutParams::among(program, flow, &|_| true)
    }

    /// Anything may happen through the parameters that fail the test.
    pub fn among(program: &'a Program, flow: &ControlFlow, test: &dyn Fn(Param) -> bool) -> OutParams<'a> {
        let mut all = OutParams { program, known: index_vec![Vec::new(); program.symbols.len()] };
        for (id, known) in all.known.iter_mut_enumerated() {
            known.resize(program.body(id).map_or(0, |body| body.params.len()), Access::NONE);
        }
        flow.calls.solve(|id| {
            let Some(body) = program.body(id) else { return false };
            let facts = std::cell::LazyCell::new(|| (flow.graph(body), locals::usages(&program.types, body)));
            let find =
                |(position, &param): (usize, &LocalId)| match program.types.pointee(body.locals[param].ty) {
                    Some(target) if program.types.is_scalar(target) && test((id, position)) => {
                        all.find(&facts.0, param, &facts.1[param])
                    }
                    _ => Access::ANY,
                };
            let found = Vec::from_iter(body.params.iter().enumerate().map(find));
            std::mem::replace(&mut all.known[id], found) != all.known[id]
        });
        all
    }

    pub fn access(&self, function: SymbolId, position: usize) -> Access {
        self.known[function].get(position).copied().unwrap_or(Access::ANY)
    }

    fn find(&self, graph: &Cfg, param: LocalId, usage: &Usage) -> Access {
        let body = graph.body;
        let stores = usage.definitions.iter().filter_map(|definition| match *definition {
            Definition::Store(store) => Some(body.kind(store)),
            _ => None,
        });
        let is_clearing = |store: &ExprKind| matches!(*store, ExprKind::Assign(_, value) if matches!(body.kind(value), ExprKind::Null));
        let mut writing = Writing {
            known: self,
            graph,
            body,
            param,
            access: Access::NONE,
            explained: FxHashSet::default(),
            may_be_null: stores.clone().next().is_some(),
        };
        let always_writes = dataflow::solve(graph, &mut writing, false)[graph.exit()];
        let is_plain = stores.into_iter().all(is_clearing)
            && usage.uses.iter().all(|used| writing.explained.contains(used));
        Access { escapes: writing.access.escapes || !is_plain, always_writes, ..writing.access }
    }
}

/// Its state says whether the variable is written on every path.
struct Writing<'w, 'a> {
    known: &'w OutParams<'a>,
    graph: &'w Cfg<'w>,
    body: &'w Body,
    param: LocalId,
    access: Access,
    /// The uses of the parameter that follow it, test it or pass it on.
    explained: FxHashSet<ExprId>,
    /// The function sets its own copy of the pointer to null. Callers never pass that.
    may_be_null: bool,
}

impl Analysis for Writing<'_, '_> {
    type State = bool;

    fn unreached(&self) -> bool {
        true
    }

    fn transfer(&mut self, block: BlockId, mut is_written: bool) -> bool {
        for &step in self.graph.steps(block) {
            match step {
                Step::Load(place) if self.follows(place) => self.access.reads_first |= !is_written,
                Step::Store(store)
                    if let ExprKind::Assign(target, _) | ExprKind::Update { target, .. } =
                        *self.body.kind(store)
                        && self.follows(target) =>
                {
                    (is_written, self.access.writes) = (true, true)
                }
                Step::Call(call) => is_written |= self.pass_on(call, is_written),
                // A conversion to another pointer is no test.
                Step::Compute(expr) if !self.known.program.types.is_pointer(self.body.exprs[expr].ty) => {
                    _ = self.outcome(expr)
                }
                Step::Statement(id)
                    if let StmtKind::If(condition, ref then, ref otherwise) =
                        self.graph.statements[id].stmt.kind =>
                {
                    let when_null =
                        self.outcome(condition).map(|is_given| if is_given { otherwise } else { then });
                    self.access.null_matters |= when_null.is_some_and(|stmts| !self.gives_up(stmts));
                }
                _ => {}
            }
        }
        is_written
    }

    fn join(&mut self, edge: &Edge, is_written: bool, into: &mut bool) -> bool {
        let is_impossible =
            edge.condition.is_some_and(|(condition, truth)| self.outcome(condition) == Some(!truth));
        std::mem::replace(into, *into && (is_written || is_impossible)) != *into
    }
}

impl Writing<'_, '_> {
    /// Whether `expr` is the parameter. The caller has a use of it that lets nothing escape.
    fn uses_pointer(&mut self, expr: ExprId) -> bool {
        let bare = |expr: ExprId| self.known.program.bare(self.body.exprs[expr].ty);
        match *self.body.kind(expr) {
            ExprKind::Local(local) if local == self.param => {
                self.explained.insert(expr);
                true
            }
            ExprKind::Convert(operand) => bare(expr) == bare(operand) && self.uses_pointer(operand),
            _ => false,
        }
    }

    /// Whether `place` is the variable.
    fn follows(&mut self, place: ExprId) -> bool {
        let is_zero = |index| {
            evaluate(&self.known.program.types, self.body, index).is_some_and(|index| index.is_zero())
        };
        match *self.body.kind(place) {
            ExprKind::Deref(pointer) => self.uses_pointer(pointer),
            ExprKind::Index(pointer, index) => is_zero(index) && self.uses_pointer(pointer),
            _ => false,
        }
    }

    /// The truth of a condition that only tests the pointer, if that cannot be null.
    fn outcome(&mut self, condition: ExprId) -> Option<bool> {
        let (body, types) = (self.body, &self.known.program.types);
        let is_null = |side| matches!(body.kind(side), ExprKind::Null);
        let (tested, truth) = match *body.kind(condition) {
            ExprKind::Unary(UnaryOp::Not, operand) => return self.outcome(operand).map(|truth| !truth),
            ExprKind::Binary(op @ (BinaryOp::Eq | BinaryOp::Ne), left, right)
                if is_null(left) || is_null(right) =>
            {
                (if is_null(left) { right } else { left }, op == BinaryOp::Ne)
            }
            ExprKind::Convert(operand) if types.size_of(body.exprs[condition].ty) <= Some(1) => {
                (operand, true)
            }
            _ => (condition, true),
        };
        (self.uses_pointer(tested) && !self.may_be_null).then_some(truth)
    }

    /// Returns whether the call is sure to write the variable.
    fn pass_on(&mut self, call: ExprId, is_written: bool) -> bool {
        let (ExprKind::Call(_, args), Some(callee)) =
            (self.body.kind(call), self.known.program.callee(self.body, call))
        else {
            return false;
        };
        let positions = Vec::from_iter((0..args.len()).filter(|&position| self.uses_pointer(args[position])));
        // The callee may read it by one name before it writes it by the other.
        self.access.reads_first |= positions.len() > 1 && !is_written;
        let mut always_writes = false;
        for inner in positions.into_iter().map(|position| self.known.access(callee, position)) {
            self.access.escapes |= inner.escapes;
            self.access.reads_first |= inner.reads_first && !is_written;
            self.access.writes |= inner.writes;
            self.access.null_matters |= inner.null_matters;
            always_writes |= inner.always_writes && !self.may_be_null;
        }
        always_writes
    }

    /// Whether the statements are none, or end the call in a way that does not depend on it.
    fn gives_up(&self, stmts: &[Stmt]) -> bool {
        match stmts.iter().rfind(|stmt| !matches!(stmt.kind, StmtKind::Empty)).map(|stmt| &stmt.kind) {
            Some(&StmtKind::Return(Some(value))) => {
                matches!(self.body.kind(value), ExprKind::Null)
                    || evaluate(&self.known.program.types, self.body, value).is_some()
            }
            Some(StmtKind::Block(inner)) => self.gives_up(inner),
            _ => true,
        }
    }
}
