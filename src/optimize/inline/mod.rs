//! The inliner, for the program's functions, its accessors and the runtime's helpers alike.
//!
//! Go inlines only small functions, and next to none into a large one such as an interpreter's loop. `policy` picks
//! the calls. `expressions` replaces a call by a value where it can. Otherwise `graft` makes statements of the callee,
//! and this file puts them before the statement that held the call.
//!
//! Go runs a statement's calls from left to right, and its other reads after them. So what ran before the call is first
//! stored in temporaries, `&&` and `||` become `if`, and the rest of the statement stays as it is.

mod adapt;
mod expressions;
mod graft;
mod policy;

use std::mem::take;

use super::facts::{Callee, Constancy, FunctionId, KnownLocals, Package, View, is_measure, unsafe_call};
use super::loops::repeated_labels;
use super::prune::prune;
use crate::go::*;
use crate::name;
use crate::postproc::facts::{negated, take as take_expr};
use crate::postproc::lists::{assign, if_then, pass_notes_up};
use crate::source::{Line, NoteText};
use crate::stack::deeper;
pub use policy::Policy;
use policy::Site;

pub fn inline_calls(package: &Package, id: FunctionId, policy: &Policy) -> Func {
    let mut func = package.functions[id].func.clone();
    let known = prune(package, &mut func, KnownLocals::default());
    let mut body = take(&mut func.body);
    let room = policy.room(package, id);
    let mut inliner =
        Inliner { package, policy, func, known, open: vec![id], room, in_loop: false, origin: None };
    inliner.function_body(&mut body);
    Func { body, ..inliner.func }
}

struct Inliner<'a> {
    package: &'a Package,
    policy: &'a Policy,
    func: Func,
    known: KnownLocals,
    /// The function, and those whose statements are being put into it.
    open: Vec<FunctionId>,
    /// How much more weight the function may gain.
    room: usize,
    in_loop: bool,
    /// The C line of the statement at hand.
    origin: Option<Line>,
}

impl Inliner<'_> {
    fn view(&self) -> View<'_> {
        self.package.view(&self.func.locals)
    }

    fn function_body(&mut self, body: &mut Vec<Stmt>) {
        let repeated = repeated_labels(body);
        self.list(body, &|label| repeated.contains(&label));
    }

    fn list(&mut self, list: &mut Vec<Stmt>, is_repeated: &dyn Fn(LabelId) -> bool) {
        let was_in_loop = self.in_loop;
        for mut stmt in take(list) {
            let origin = stmt
                .notes
                .iter()
                .flat_map(|notes| &notes.above)
                .rfind(|line| matches!(line, Line::Origin(..)));
            self.origin = origin.cloned().or(self.origin.take());
            self.in_loop |= matches!(stmt.kind, StmtKind::Label(label) if is_repeated(label));
            let outside = self.in_loop;
            self.in_loop |= matches!(stmt.kind, StmtKind::For(_));
            let mut before = self.own_expressions(&mut stmt);
            stmt.for_each_scope_mut(|inner| self.list(inner, is_repeated));
            self.in_loop = outside;
            match &mut stmt.kind {
                _ if before.is_empty() => {}
                StmtKind::For(repeat) => {
                    let leave = vec![StmtKind::Break(Some(repeat.label)).into()];
                    before.extend(repeat.condition.take().map(|test| if_then(negated(test), leave).into()));
                    repeat.body.splice(..0, before);
                }
                _ => {
                    pass_notes_up(&mut stmt, &mut before[0]);
                    list.append(&mut before);
                }
            }
            list.push(stmt);
        }
        self.in_loop = was_in_loop;
    }

    /// Returns the statements that must now run before the statement's expressions.
    fn own_expressions(&mut self, stmt: &mut Stmt) -> Vec<Stmt> {
        let mut roots = Vec::new();
        // A `case` is evaluated only if the earlier ones fail.
        let count = match &stmt.kind {
            StmtKind::Defer(_) => 0,
            StmtKind::Switch(switch) => usize::from(switch.subject.is_some()),
            StmtKind::For(repeat) => usize::from(repeat.condition.is_some()),
            _ => usize::MAX,
        };
        stmt.for_each_expr_mut(&mut |root| roots.push(root));
        roots.truncate(count);
        if !roots.iter().any(|root| root.has_call()) {
            return Vec::new();
        }
        roots.iter_mut().rfold(false, |later, root| self.substitute(root, later) || later);
        let has_closure = roots.iter().any(|root| root.any(&mut |part| matches!(part, Expr::Closure(_))));
        if !self.policy.moves_statements() || has_closure || !roots.iter().any(|root| root.has_call()) {
            return Vec::new();
        }
        let (mut changed, mut before) =
            (Vec::from_iter(roots.iter().map(|root| (**root).clone())), Vec::new());
        if self.lift_all(&mut changed, &mut before).is_none() || before.is_empty() {
            return Vec::new();
        }
        // The last call may have given several results, or none.
        let mut changed = changed.into_iter();
        roots.into_iter().zip(&mut changed).for_each(|(root, new)| *root = new);
        match &mut stmt.kind {
            StmtKind::Expr(rest) if !self.view().has_effect(rest) => stmt.kind = StmtKind::Empty,
            StmtKind::Assign(_, values) | StmtKind::Return(values) => spread(values),
            _ => {}
        }
        before
    }

    /// Replaces the calls that can become values. Returns whether an effect is left.
    fn substitute(&mut self, expr: &mut Expr, has_later_effect: bool) -> bool {
        if is_measure(expr) {
            return false;
        }
        let is_logical = matches!(expr, Expr::Binary(BinaryOp::LogicalAnd | BinaryOp::LogicalOr, ..));
        let mut later = has_later_effect && !is_logical && !self.view().is_effect(expr);
        let mut has_effect = false;
        for operand in operands(expr).into_iter().rev() {
            has_effect |= deeper(|| self.substitute(operand, later));
            later |= has_effect && !is_logical;
        }
        if let Some(callee) = self.inlinable(expr)
            && self.policy.substitutes(self.package, callee.id, expr)
            && let Some(value) = expressions::expansion(self.view(), expr, &callee, has_later_effect)
        {
            *expr = value;
            self.inherit(callee.id);
            if self.view().has_effect(expr) {
                self.room =
                    self.room.saturating_sub(usize::from(!self.package.functions[callee.id].is_runtime));
                self.open.push(callee.id);
                let has_effect = deeper(|| self.substitute(expr, has_later_effect));
                self.open.pop();
                return has_effect;
            }
            return false;
        }
        adapt::simplify(self.view(), expr);
        has_effect || self.view().is_effect(expr)
    }

    fn inlinable(&self, call: &Expr) -> Option<Callee> {
        let callee = self.view().callee(call)?;
        let is_free = self.open.len() < policy::deepest(self.room) && !self.open.contains(&callee.id);
        (is_free && self.package.functions[callee.id].is_movable).then_some(callee)
    }

    fn inherit(&mut self, callee: FunctionId) {
        self.func.is_exempt_from_pointer_checks |=
            self.package.functions[callee].func.is_exempt_from_pointer_checks;
    }

    /// Moves calls out of expressions that are evaluated in this order. After a failure, they are spoilt.
    fn lift_all<'e>(
        &mut self,
        exprs: impl IntoIterator<Item = &'e mut Expr>,
        out: &mut Vec<Stmt>,
    ) -> Option<()> {
        let mut earlier: Vec<&mut Expr> = Vec::new();
        for expr in exprs {
            let mut own = Vec::new();
            deeper(|| self.lift(expr, &mut own))?;
            if !own.is_empty() {
                earlier.drain(..).try_for_each(|expr| self.pin(expr, out))?;
                out.append(&mut own);
            }
            earlier.push(expr);
        }
        Some(())
    }

    fn lift(&mut self, expr: &mut Expr, out: &mut Vec<Stmt>) -> Option<()> {
        if let Expr::Binary(op @ (BinaryOp::LogicalAnd | BinaryOp::LogicalOr), left, right) = expr {
            let mut then = Vec::new();
            deeper(|| self.lift(left, out).and_then(|()| self.lift(right, &mut then)))?;
            if !then.is_empty() {
                let holds = self.temporary(name!("holds"), Type::bool(), take_expr(left), out);
                then.push(assign(holds.clone(), take_expr(right)).into());
                out.push(if_then(holds.clone().negated_if(*op == BinaryOp::LogicalOr), then).into());
                *expr = holds;
            }
            return Some(());
        }
        if is_measure(expr) {
            return Some(());
        }
        self.lift_all(operands(expr), out)?;
        if let Expr::Call(_, arguments) = expr {
            spread(arguments);
        }
        match self.inlinable(expr).and_then(|callee| Some((self.source(expr, &callee)?, callee))) {
            Some(((source, known), callee)) => self.replace_by_statements(expr, &callee, source, known, out),
            None => Some(()),
        }
    }

    /// The callee without the branches that this call's constants rule out, if that is worth inlining.
    fn source(&self, call: &Expr, callee: &Callee) -> Option<(Func, KnownLocals)> {
        let known = super::specialise::known_parameters(self.view(), &self.known, call, callee.id);
        let site = Site { in_loop: self.in_loop, room: self.room };
        self.policy.may_graft(self.package, callee.id, site, !known.is_empty()).then_some(())?;
        let mut source = self.package.functions[callee.id].func.clone();
        let known = prune(self.package, &mut source, known);
        self.policy.grafts(self.package, callee, site, &source).then_some((source, known))
    }

    fn replace_by_statements(
        &mut self,
        call: &mut Expr,
        callee: &Callee,
        source: Func,
        known: KnownLocals,
        out: &mut Vec<Stmt>,
    ) -> Option<()> {
        self.room = self.room.saturating_sub(super::facts::weight(&source.body).max(1));
        let mut arguments = callee.arguments(self.package, take_expr(call));
        if arguments.iter().skip(1).any(|argument| self.view().has_effect(argument)) {
            arguments.iter_mut().try_for_each(|argument| self.pin(argument, out))?;
        }
        let mut graft = graft::graft(self.package, &mut self.func, callee, source, arguments)?;
        self.known.extend(known.into_iter().map(|(local, value)| (local + graft.first_local, value)));
        self.inherit(callee.id);
        let origin = self.origin.clone();
        self.open.push(callee.id);
        self.function_body(&mut graft.body);
        self.open.pop();
        self.origin = origin.clone();

        out.append(&mut graft.prologue);
        out.extend([StmtKind::Block(graft.body).into(), StmtKind::Label(graft.end).into()]);
        let notes = origin.map(|origin| Box::new(NoteText { above: vec![origin], trailing: None }));
        out.extend(notes.is_some().then_some(Stmt { kind: StmtKind::Empty, notes }));
        *call = match graft.results[..] {
            [only] => Expr::Local(only),
            _ => several(&graft.results),
        };
        Some(())
    }

    /// Stores the parts of the expression that Go evaluates in turn.
    fn pin(&mut self, expr: &mut Expr, out: &mut Vec<Stmt>) -> Option<()> {
        let view = self.view();
        let ty = match expr {
            Expr::Call(..) if unsafe_call(expr).is_some() => None,
            Expr::Call(..) | Expr::Slice(..)
                if !view.loads(expr) || view.constancy(expr) != Constancy::Variable =>
            {
                return (!view.has_effect(expr)).then_some(());
            }
            Expr::Call(..) | Expr::Slice(..) => Some(view.type_of(expr)?),
            Expr::Binary(BinaryOp::LogicalAnd | BinaryOp::LogicalOr, ..) => Some(Type::bool()),
            _ => None,
        };
        match ty {
            Some(ty) => *expr = self.temporary(name!("early"), ty, take_expr(expr), out),
            None if is_measure(expr) => {}
            None => operands(expr).into_iter().try_for_each(|operand| deeper(|| self.pin(operand, out)))?,
        }
        Some(())
    }

    fn temporary(&mut self, name: crate::name::Name, ty: Type, value: Expr, out: &mut Vec<Stmt>) -> Expr {
        let local = self.func.locals.push(Local::new(name, ty));
        out.push(StmtKind::Declare { local, value: Some(value), typed: false }.into());
        Expr::Local(local)
    }
}

fn operands(expr: &mut Expr) -> smallvec::SmallVec<[&mut Expr; 4]> {
    let mut all = smallvec::SmallVec::new();
    expr.for_each_operand_mut(|operand| all.push(operand));
    all
}

/// Stands for the results of a call that has not just one, until `spread` or the statement takes it.
fn several(results: &[LocalId]) -> Expr {
    let element = |&local| Element { key: Key::None, value: Expr::Local(local) };
    Expr::Composite(Type::Inferred, results.iter().map(element).collect())
}

fn spread(values: &mut Vec<Expr>) {
    if let [Expr::Composite(Type::Inferred, results)] = &mut values[..] {
        *values = take(results).into_iter().map(|result| result.value).collect();
    }
}
