//! Random loose functions over `int32` locals, with jumps and cases anywhere and clashing names.

use std::mem::take;

use fastrand::Rng;

use crate::go::testing::*;
use crate::go::*;
use crate::name::Name;

const NAMES: [&str; 10] = ["i", "i", "i2", "x", "int32", "type", "trace", "next", "a$b", "_"];

pub fn function(seed: u64) -> Func {
    let mut generator = Generator {
        rng: Rng::with_seed(seed),
        func: empty_func(&format!("f{seed}")),
        visible: Vec::new(),
        region: Region::default(),
    };
    let param = generator.local();
    let outer = generator.local();
    let result = generator.rng.bool().then(|| generator.local());
    generator.visible.extend([param, outer].into_iter().chain(result));
    let mut body = vec![StmtKind::Declare { local: outer, value: None, typed: false }.into()];
    body.extend(generator.region(4));
    let mut signature = Signature::new(vec![param], [named("int32")]);
    if let Some(result) = result {
        signature.results = Results::Named(vec![result]);
    }
    Func { signature, body, ..generator.func }
}

/// What jumps can reach: a function's body, or a closure's.
#[derive(Default)]
struct Region {
    labels: Vec<LabelId>,
    unplaced: Vec<LabelId>,
    loops: Vec<LabelId>,
    breakable: Vec<LabelId>,
    /// The cases that the innermost switch may still have.
    cases: Vec<CaseLabel>,
}

struct Generator {
    rng: Rng,
    func: Func,
    visible: Vec<LocalId>,
    region: Region,
}

impl Generator {
    fn local(&mut self) -> LocalId {
        let addressed = self.rng.u8(..6) == 0;
        self.func.locals.push(Local { addressed, ..int_local(pick(&mut self.rng, &NAMES)) })
    }

    fn label(&mut self) -> LabelId {
        self.func.labels.push(Name::new(pick(&mut self.rng, &NAMES)))
    }

    fn variable(&mut self) -> Expr {
        Expr::Local(pick(&mut self.rng, &self.visible))
    }

    /// Never a constant, which Go could refuse for overflowing.
    fn computed(&mut self) -> Expr {
        use BinaryOp::*;
        match self.rng.u8(..8) {
            0..3 => call("next", Vec::new()),
            3..6 => self.variable(),
            _ => binary(pick(&mut self.rng, &[Add, Sub, Mul, Xor]), self.computed(), self.value()),
        }
    }

    fn value(&mut self) -> Expr {
        if self.rng.u8(..3) == 0 { number(self.rng.u8(..4)) } else { self.computed() }
    }

    fn condition(&mut self) -> Expr {
        use BinaryOp::*;
        binary(pick(&mut self.rng, &[Lt, Eq, Ne]), self.computed(), self.value())
    }

    fn region(&mut self, depth: u32) -> Vec<Stmt> {
        let labels: Vec<_> = (0..self.rng.usize(..5)).map(|_| self.label()).collect();
        let inner = Region { unplaced: labels.clone(), labels, ..Region::default() };
        let outer = std::mem::replace(&mut self.region, inner);
        let mut body = self.list(depth);
        for label in std::mem::replace(&mut self.region, outer).unplaced {
            body.insert(self.rng.usize(..=body.len()), StmtKind::Label(label).into());
        }
        body
    }

    fn list(&mut self, depth: u32) -> Vec<Stmt> {
        self.list_with_cases(depth, 14)
    }

    fn list_with_cases(&mut self, depth: u32, rarity: u8) -> Vec<Stmt> {
        let outer = self.visible.len();
        let mut list = Vec::new();
        for _ in 0..self.rng.u32(depth..depth * 2 + 4) {
            let case = (self.rng.u8(..rarity) == 0).then(|| self.region.cases.pop()).flatten();
            let kind = case.map_or_else(|| self.stmt(depth), StmtKind::Case);
            list.push(Stmt { kind, notes: random_notes(&mut self.rng, 8) });
        }
        self.visible.truncate(outer);
        list
    }

    fn stmt(&mut self, depth: u32) -> StmtKind {
        match self.rng.u8(..if depth == 0 { 18 } else { 25 }) {
            0..4 => StmtKind::Expr(call("trace", vec![self.value()])),
            4..7 => self.write(),
            7 => self.results(),
            8..11 => {
                let value = self.rng.bool().then(|| self.value());
                self.declare(value)
            }
            11 => self.region.unplaced.pop().map_or(StmtKind::Empty, StmtKind::Label),
            12 => self.pointer(),
            13 if depth < 3 => self.jump(),
            13..16 => branch(self.condition(), vec![self.jump().into()], Vec::new()),
            16 | 17 => StmtKind::Expr(call("trace", vec![number(self.rng.u16(..))])),
            18 | 19 => branch(
                self.condition(),
                self.list(depth - 1),
                if self.rng.bool() { self.list(depth / 2) } else { Vec::new() },
            ),
            20..23 if self.rng.u8(..4) == 0 => self.range(depth / 2),
            20..23 => self.repeat(depth / 2),
            23 => self.switch(depth - 1),
            _ if self.rng.u8(..4) > 0 => StmtKind::Block(self.list(depth - 1)),
            _ => {
                let signature = Signature::new(Vec::new(), [named("int32")]);
                StmtKind::Expr(Expr::closure(signature, self.region(depth / 2)).call([]))
            }
        }
    }

    fn declare(&mut self, value: Option<Expr>) -> StmtKind {
        let local = self.local();
        self.visible.push(local);
        StmtKind::Declare { local, typed: !matches!(value, None | Some(Expr::Literal(_))), value }
    }

    fn write(&mut self) -> StmtKind {
        match self.rng.u8(..4) {
            0 => StmtKind::Update(BinaryOp::Add, self.variable(), self.value()),
            _ => StmtKind::Assign(vec![self.variable()], vec![self.value()]),
        }
    }

    /// `a, b := pair(v)` or `a, b = pair(v)`, with some blanks.
    fn results(&mut self) -> StmtKind {
        let call = call("pair", vec![self.value()]);
        if self.rng.bool() {
            let targets = [(); 2].map(|()| if self.rng.u8(..4) == 0 { word("_") } else { self.variable() });
            return StmtKind::Assign(targets.into(), vec![call]);
        }
        let locals = [(); 2].map(|()| (self.rng.u8(..4) > 0).then(|| self.local()));
        self.visible.extend(locals.iter().flatten());
        StmtKind::DeclareSeveral(locals.into(), vec![call])
    }

    /// Jumps may leave its body, but no label or case outside has its place there.
    fn range(&mut self, depth: u32) -> StmtKind {
        let (outer, label, subject) = (self.visible.len(), self.label(), call("row", vec![self.value()]));
        let key = self
            .rng
            .bool()
            .then(|| self.func.locals.push(Local::new(Name::new(pick(&mut self.rng, &NAMES)), Type::int())));
        let value = self.rng.bool().then(|| self.local());
        self.visible.extend(value);
        let traced = key.filter(|_| self.rng.bool()).map(|key| Expr::Local(key).convert(named("int32")));
        let mut body = Vec::from_iter(traced.map(|key| Stmt::from(StmtKind::Expr(call("trace", vec![key])))));

        let entries = (take(&mut self.region.unplaced), take(&mut self.region.cases));
        self.region.loops.push(label);
        self.region.breakable.push(label);
        body.extend(self.list(depth));
        self.region.loops.pop();
        self.region.breakable.pop();
        (self.region.unplaced, self.region.cases) = entries;
        self.visible.truncate(outer);
        let range = Some(Range { key, value, subject });
        StmtKind::For(Box::new(For { range, ..For::new(label, Vec::new(), None, Vec::new(), body) }))
    }

    fn pointer(&mut self) -> StmtKind {
        let local = pick(&mut self.rng, &self.visible);
        StmtKind::Expr(match self.func.locals[local].addressed {
            true => call("keep", vec![Expr::Unary(UnaryOp::Address, Box::new(Expr::Local(local)))]),
            false => call("peek", Vec::new()),
        })
    }

    fn jump(&mut self) -> StmtKind {
        let Region { labels, loops, breakable, .. } = &self.region;
        let jump = match self.rng.u8(..8) {
            0..3 => self.rng.choice(labels).map(|&label| StmtKind::Goto(label)),
            3..5 => self.rng.choice(breakable).map(|&label| StmtKind::Break(Some(label))),
            5..7 => self.rng.choice(loops).map(|&label| StmtKind::Continue(Some(label))),
            _ => Some(StmtKind::Return(vec![self.value()])),
        };
        jump.unwrap_or(StmtKind::Empty)
    }

    fn repeat(&mut self, depth: u32) -> StmtKind {
        let outer = self.visible.len();
        let mut repeat = For::new(self.label(), Vec::new(), None, Vec::new(), Vec::new());
        let leave = StmtKind::Break(Some(repeat.label));
        match self.rng.u8(..7) {
            0 => repeat.post.push(leave.into()),
            1 => repeat.post.push(branch(self.condition(), vec![leave.into()], Vec::new()).into()),
            2 => repeat.condition = self.rng.bool().then(|| self.condition()),
            _ => {
                for _ in 0..self.rng.usize(1..5).div_ceil(3) {
                    let start = if self.rng.bool() { number(0) } else { self.value() };
                    let (counter, init) = if self.rng.bool() {
                        let init = self.declare(Some(start));
                        (Expr::Local(self.visible[self.visible.len() - 1]), init)
                    } else {
                        let counter = self.variable();
                        (counter.clone(), StmtKind::Assign(vec![counter], vec![start]))
                    };
                    repeat.init.push(init.into());
                    repeat.condition = Some(binary(BinaryOp::Lt, counter.clone(), self.value()));
                    repeat.post.push(StmtKind::Update(BinaryOp::Add, counter, number(1)).into());
                }
                repeat.post.extend((self.rng.u8(..4) == 0).then(|| self.write().into()));
            }
        }
        self.region.loops.push(repeat.label);
        self.region.breakable.push(repeat.label);
        repeat.body = self.list(depth);
        self.region.loops.pop();
        self.region.breakable.pop();
        self.visible.truncate(outer);
        StmtKind::For(Box::new(repeat))
    }

    fn switch(&mut self, depth: u32) -> StmtKind {
        let (label, subject) = (self.label(), self.computed());
        let mut cases: Vec<_> = (0..3).map(|value| CaseLabel::Value(number(value))).collect();
        cases.extend([
            CaseLabel::Default,
            CaseLabel::Range(number(3), number(pick(&mut self.rng, &[4, 5, 99]))),
        ]);
        self.rng.shuffle(&mut cases);
        let first = self.rng.bool().then(|| cases.pop()).flatten();
        let outer = std::mem::replace(&mut self.region.cases, cases);
        self.region.breakable.push(label);
        let mut body = self.list_with_cases(depth, 2);
        body.splice(..0, first.map(|case| StmtKind::Case(case).into()));
        self.region.breakable.pop();
        self.region.cases = outer;
        StmtKind::OpenSwitch(label, subject, body)
    }
}

pub fn branch(condition: Expr, then: Vec<Stmt>, otherwise: Vec<Stmt>) -> StmtKind {
    StmtKind::If(Box::new(If { init: None, condition, then, otherwise }))
}
