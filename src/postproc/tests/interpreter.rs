//! Runs the generator's loose functions by C's rules, as the reference for their Go.
//!
//! A jump unwinds to the list that holds its target, and then skips statements down to it. The run
//! stops where C leaves a value indeterminate, or when it has gone on long enough.

use index_vec::{IndexVec, index_vec};

use crate::go::*;

/// What the generated functions call, as `Machine` does it.
pub const GO_PRELUDE: &str = r#"
var state, left int32
var kept *int32

func next() int32 {
	state = (state*31 + 7) % 1009
	return state % 5
}

func trace(value int32) {
	print(value, " ")
	if left--; left == 0 {
		panic("enough")
	}
}

func pair(n int32) (int32, int32) { return n + 1, next() }

func row(n int32) []int32 { return []int32{n, 7, n + 1} }

func keep(p *int32) { kept = p }

func peek() {
	if kept != nil {
		trace(*kept)
	}
}

func run(f func(int32) int32, length int32) {
	defer func() { recover(); println() }()
	state, left, kept = 0, length, nil
	if length > 0 {
		trace(f(2))
	}
}
"#;

pub fn trace_of(func: &Func) -> Vec<i32> {
    let values = index_vec![None; func.locals.len()];
    let mut machine =
        Machine { func, values, trace: Vec::new(), fuel: 1000, state: 0, kept: None, seeking: None };
    machine.values[func.signature.params[0]] = Some(2);
    let result = machine.call(&func.signature, &func.body);
    machine.trace.extend(result);
    machine.trace
}

enum Exit {
    Goto(LabelId),
    Break(LabelId),
    Continue(LabelId),
    Return(i32),
    Stop,
}

type Run<T = ()> = Result<T, Exit>;

struct Machine<'a> {
    func: &'a Func,
    values: IndexVec<LocalId, Option<i32>>,
    trace: Vec<i32>,
    fuel: u32,
    state: i32,
    /// The local that `keep` was given, unless its life has ended.
    kept: Option<Option<LocalId>>,
    seeking: Option<*const Stmt>,
}

fn find(list: &[Stmt], test: &impl Fn(&StmtKind) -> bool, through_switches: bool) -> Option<*const Stmt> {
    list.iter().find_map(|stmt| {
        let mut found = test(&stmt.kind).then_some(std::ptr::from_ref(stmt));
        if through_switches || !matches!(stmt.kind, StmtKind::OpenSwitch(..)) {
            stmt.for_each_list(|inner| found = found.or_else(|| find(inner, test, through_switches)));
        }
        found
    })
}

fn constant(expr: &Expr) -> i32 {
    let Expr::Literal(text) = expr else { unreachable!() };
    text.parse().unwrap()
}

fn apply(op: BinaryOp, left: i32, right: i32) -> i32 {
    match op {
        BinaryOp::Add => left.wrapping_add(right),
        BinaryOp::Sub => left.wrapping_sub(right),
        BinaryOp::Mul => left.wrapping_mul(right),
        BinaryOp::Xor => left ^ right,
        BinaryOp::Lt => (left < right).into(),
        BinaryOp::Eq => (left == right).into(),
        BinaryOp::Ne => (left != right).into(),
        _ => unreachable!(),
    }
}

impl Machine<'_> {
    fn call(&mut self, signature: &Signature, body: &[Stmt]) -> Run<i32> {
        let result = signature.named_results().first();
        result.inspect(|&&result| self.values[result] = Some(0));
        match self.block(body) {
            Err(Exit::Return(value)) => Ok(value),
            other => other.map(|()| result.and_then(|&result| self.values[result]).unwrap_or(0)),
        }
    }

    fn block(&mut self, list: &[Stmt]) -> Run {
        let outcome = loop {
            let outcome = self.stmts(list);
            let Err(Exit::Goto(label)) = outcome else {
                break outcome;
            };
            self.seeking = find(list, &|kind| *kind == StmtKind::Label(label), true);
            if self.seeking.is_none() {
                break outcome;
            }
        };
        self.end_lives(list);
        outcome
    }

    fn end_lives(&mut self, list: &[Stmt]) {
        for stmt in list {
            match &stmt.kind {
                StmtKind::Declare { local, .. } => self.end_life(*local),
                StmtKind::DeclareSeveral(locals, _) => {
                    locals.iter().flatten().for_each(|&local| self.end_life(local))
                }
                _ => {}
            }
        }
    }

    fn end_life(&mut self, local: LocalId) {
        self.values[local] = None;
        self.kept = self.kept.map(|kept| kept.filter(|&kept| kept != local));
    }

    fn stmts(&mut self, list: &[Stmt]) -> Run {
        list.iter().try_for_each(|stmt| self.stmt(stmt))
    }

    fn spend(&mut self) -> Run {
        self.fuel = self.fuel.checked_sub(1).ok_or(Exit::Stop)?;
        Ok(())
    }

    fn stmt(&mut self, stmt: &Stmt) -> Run {
        self.seeking.take_if(|target| std::ptr::eq(*target, stmt));
        match &stmt.kind {
            StmtKind::Block(body) => self.block(body)?,
            StmtKind::If(branch) if self.seeking.is_some() => {
                self.block(&branch.then)?;
                if self.seeking.is_some() {
                    self.block(&branch.otherwise)?;
                }
            }
            StmtKind::For(repeat) if repeat.range.is_none() => {
                let outcome = self.repeat(repeat);
                self.end_lives(&repeat.init);
                absorb_break(outcome, repeat.label)?;
            }
            StmtKind::OpenSwitch(label, subject, body) => absorb_break(self.switch(subject, body), *label)?,
            _ if self.seeking.is_some() => {}
            StmtKind::If(branch) => match self.value(&branch.condition)? {
                0 => self.block(&branch.otherwise)?,
                _ => self.block(&branch.then)?,
            },
            StmtKind::For(repeat) if let Some(range) = &repeat.range => {
                absorb_break(self.range(range, repeat), repeat.label)?
            }
            StmtKind::Expr(call) => _ = self.value(call)?,
            StmtKind::Declare { local, value: None, .. } => {
                self.values[*local] = (!self.func.locals[*local].addressed).then_some(0)
            }
            StmtKind::Declare { local, value: Some(value), .. } => {
                self.values[*local] = Some(self.value(value)?)
            }
            StmtKind::DeclareSeveral(locals, values) if let [call] = &values[..] => {
                self.store_pair(locals.iter().copied(), call)?
            }
            StmtKind::DeclareSeveral(locals, values) => {
                let targets =
                    locals.iter().map(|local| local.map_or(Expr::Name(crate::name!("_")), Expr::Local));
                return self.stmt(&StmtKind::Assign(targets.collect(), values.clone()).into());
            }
            StmtKind::Assign(targets, call) if targets.len() == 2 => {
                let local = |target: &Expr| if let Expr::Local(local) = target { Some(*local) } else { None };
                self.store_pair(targets.iter().map(local), &call[0])?
            }
            StmtKind::Assign(targets, values) => self.store(&targets[0], &values[0])?,
            StmtKind::Update(op, target, value) => {
                self.store(target, &testing::binary(*op, target.clone(), value.clone()))?
            }
            StmtKind::Goto(label) => self.spend().and(Err(Exit::Goto(*label)))?,
            StmtKind::Break(Some(label)) => Err(Exit::Break(*label))?,
            StmtKind::Continue(Some(label)) => Err(Exit::Continue(*label))?,
            StmtKind::Return(values) => Err(Exit::Return(self.value(&values[0])?))?,
            _ => {}
        }
        Ok(())
    }

    fn store(&mut self, target: &Expr, value: &Expr) -> Run {
        let Expr::Local(local) = target else { unreachable!() };
        self.values[*local] = Some(self.value(value)?);
        Ok(())
    }

    fn argument(&mut self, call: &Expr) -> Run<i32> {
        let Expr::Call(_, arguments) = call else { unreachable!() };
        self.value(&arguments[0])
    }

    fn store_pair(&mut self, locals: impl Iterator<Item = Option<LocalId>>, call: &Expr) -> Run {
        let values = [self.argument(call)?.wrapping_add(1), self.prelude("next", &[])?];
        for (local, value) in locals.zip(values) {
            local.inspect(|&local| self.values[local] = Some(value));
        }
        Ok(())
    }

    fn range(&mut self, range: &Range, repeat: &For) -> Run {
        let first = self.argument(&range.subject)?;
        for (key, value) in (0..).zip([first, 7, first.wrapping_add(1)]) {
            range.key.inspect(|&local| self.values[local] = Some(key));
            range.value.inspect(|&local| self.values[local] = Some(value));
            let outcome = self.block(&repeat.body);
            range.variables().for_each(|local| self.end_life(local));
            match outcome {
                Err(Exit::Continue(label)) if label == repeat.label => {}
                outcome => outcome?,
            }
        }
        Ok(())
    }

    fn repeat(&mut self, repeat: &For) -> Run {
        self.stmts(&repeat.init)?;
        loop {
            if let Some(condition) = repeat.condition.as_ref().filter(|_| self.seeking.is_none())
                && self.value(condition)? == 0
            {
                return Ok(());
            }
            match self.block(&repeat.body) {
                Err(Exit::Continue(label)) if label == repeat.label => {}
                outcome => outcome?,
            }
            if self.seeking.is_some() {
                return Ok(());
            }
            self.spend()?;
            self.stmts(&repeat.post)?;
        }
    }

    fn switch(&mut self, subject: &Expr, body: &[Stmt]) -> Run {
        if self.seeking.is_none() {
            let value = self.value(subject)?;
            let matches = |kind: &StmtKind| match kind {
                StmtKind::Case(CaseLabel::Value(case)) => constant(case) == value,
                StmtKind::Case(CaseLabel::Range(low, high)) => {
                    (constant(low)..=constant(high)).contains(&value)
                }
                _ => false,
            };
            let is_default = |kind: &StmtKind| *kind == StmtKind::Case(CaseLabel::Default);
            self.seeking = find(body, &matches, false).or_else(|| find(body, &is_default, false));
            if self.seeking.is_none() {
                return Ok(());
            }
        }
        self.block(body)
    }

    fn value(&mut self, expr: &Expr) -> Run<i32> {
        match expr {
            Expr::Local(local) => self.values[*local].ok_or(Exit::Stop),
            Expr::Convert(_, operand) => self.value(operand),
            Expr::Binary(op, left, right) => Ok(apply(*op, self.value(left)?, self.value(right)?)),
            Expr::Call(callee, arguments) => match &**callee {
                Expr::Closure(closure) => self.call(&closure.signature, &closure.body),
                Expr::Name(name) => self.prelude(name.as_str(), arguments),
                _ => unreachable!(),
            },
            _ => Ok(constant(expr)),
        }
    }

    fn prelude(&mut self, function: &str, arguments: &[Expr]) -> Run<i32> {
        let traced = match (function, arguments) {
            ("next", []) => {
                self.state = (self.state * 31 + 7) % 1009;
                return Ok(self.state % 5);
            }
            ("keep", [Expr::Unary(_, operand)]) => {
                let Expr::Local(local) = **operand else { unreachable!() };
                self.kept = Some(Some(local));
                None
            }
            ("peek", []) => self.kept.map(|kept| kept.and_then(|local| self.values[local]).ok_or(Exit::Stop)),
            _ => Some(self.value(&arguments[0])),
        };
        self.trace.extend(traced.transpose()?);
        Ok(0)
    }
}

fn absorb_break(outcome: Run, own: LabelId) -> Run {
    match outcome {
        Err(Exit::Break(label)) if label == own => Ok(()),
        other => other,
    }
}
