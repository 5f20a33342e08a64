//! Random declarations and comments must come through `gofmt` unchanged.

use fastrand::Rng;

use super::*;
use crate::go::testing::*;
use crate::go::*;
use crate::name::Name;
use crate::source::{Line, NoteText, Notes};

fn file_of(header: &Notes, decls: &[Decl]) -> String {
    let printed: Vec<_> = decls.iter().map(print_decl).collect();
    File { header, ..File::for_test(&printed) }.text()
}

fn package(name: &str, path: &str, runtime: bool) -> Package {
    Package { name: Name::new(name), path: Name::new(path), runtime }
}

fn variable(name: &str, value: Expr, notes: Notes) -> Decl {
    let spec = ValueSpec { name: Name::new(name), ty: None, value: Some(value), notes: None };
    Decl { kind: DeclKind::Var(spec), notes }
}

fn comments(lines: impl IntoIterator<Item = String>) -> Notes {
    let above = lines.into_iter().map(Line::Comment).collect();
    Some(Box::new(NoteText { above, trailing: None }))
}

struct Generator {
    rng: Rng,
    /// The function that is being made.
    func: Option<Func>,
}

impl Generator {
    fn several<T>(&mut self, counts: std::ops::Range<usize>, mut make: impl FnMut(&mut Self) -> T) -> Vec<T> {
        (0..self.rng.usize(counts)).map(|_| make(self)).collect()
    }

    fn name(&mut self) -> Name {
        let names = [
            "a",
            "b",
            "count",
            "été",
            "世界",
            "a_rather_long_name",
            "a_name_that_is_longer_than_forty_characters_in_all",
        ];
        Name::new(pick(&mut self.rng, &names))
    }

    fn package(&mut self) -> Package {
        let packages = [
            package("math", "math", false),
            package("bits", "math/bits", false),
            package("libc", "libc", true),
            package("z", "example.org/a/v2", false),
        ];
        pick(&mut self.rng, &packages)
    }

    fn ty(&mut self) -> Type {
        match self.rng.u8(..14) {
            0 => Type::Pointer(Box::new(self.ty())),
            1 => Type::Slice(Box::new(self.ty())),
            2 => Type::Array(3.into(), Box::new(self.ty())),
            3 => Type::Imported(self.package(), self.name(), self.several(0..3, Self::ty)),
            4 => {
                let (mut params, results) = (self.several(0..3, Self::ty), self.several(0..3, Self::ty));
                let rest = self.rng.bool().then(|| self.ty().slice());
                let (variadic, named) = (rest.is_some(), self.rng.bool());
                params.extend(rest);
                let result_names = results.iter().filter(|_| named).map(|_| self.name()).collect();
                Type::Func(Box::new(FuncType { params, variadic, results, result_names }))
            }
            5 => Type::Generic(self.name(), self.several(1..3, Self::ty)),
            _ => Type::Named(self.name()),
        }
    }

    fn operator(&mut self) -> BinaryOp {
        use BinaryOp::*;
        pick(
            &mut self.rng,
            &[
                Add, Sub, Sub, Mul, Div, Rem, Shl, Shr, And, AndNot, Or, Xor, Eq, Lt, Ge, LogicalAnd,
                LogicalOr,
            ],
        )
    }

    fn literal(&mut self) -> Expr {
        number(pick(&mut self.rng, &["1", "0XFE", "1E5", "0x1P-2", "'E'", "\"Text\""]))
    }

    /// Anything but a bare literal, which cannot take a selector.
    fn base(&mut self, depth: u32) -> Box<Expr> {
        match self.expr(depth) {
            Expr::Literal(_) | Expr::Instance(..) => Box::new(word("base")),
            other => Box::new(other),
        }
    }

    fn expr(&mut self, depth: u32) -> Expr {
        use UnaryOp::*;
        let Some(depth) = depth.checked_sub(self.rng.u32(1..3)) else {
            return if self.rng.bool() { Expr::Name(self.name()) } else { self.literal() };
        };
        match self.rng.u8(..22) {
            0..10 => binary(self.operator(), self.expr(depth), self.expr(depth)),
            10..13 => {
                Expr::Unary(pick(&mut self.rng, &[Negate, Complement, Not, Deref, Address]), self.base(depth))
            }
            13 => Expr::Convert(self.ty(), self.base(depth)),
            14 | 15 => Expr::Call(self.base(depth / 2), self.several(0..4, |g| g.expr(depth))),
            16 => Expr::Select(self.base(depth), self.name()),
            17 => Expr::Index(self.base(depth), self.base(depth)),
            18 => Expr::Slice(
                self.base(depth),
                self.rng.bool().then(|| self.base(depth)),
                self.rng.bool().then(|| self.base(depth)),
            ),
            19 => {
                let generic =
                    if self.rng.bool() { word("f") } else { Expr::Imported(self.package(), self.name()) };
                Expr::Instance(Box::new(generic), self.several(1..3, Self::ty))
            }
            20 if self.func.is_some() => {
                Expr::closure(self.signature(), self.several(0..3, |g| g.stmt(depth)))
            }
            _ => self.composite(depth),
        }
    }

    fn composite(&mut self, depth: u32) -> Expr {
        let generic = Type::Generic(Name::new("G"), vec![named("T")]);
        let ty = pick(&mut self.rng, &[named("T"), named("T").slice(), generic]);
        let is_table = self.rng.u8(..8) == 0;
        let keys = self.rng.u8(..3);
        let elements = self.several(if is_table { 20..50 } else { 0..5 }, |g| Element {
            key: match keys {
                0 => Key::Field(g.name()),
                1 if g.rng.bool() => Key::Index(g.rng.u64(..200)),
                _ => Key::None,
            },
            value: if is_table { number(g.rng.u16(..)) } else { g.expr(depth) },
        });
        Expr::Composite(ty, elements)
    }

    fn call(&mut self, depth: u32) -> Expr {
        call("f", self.several(0..4, |g| g.expr(depth)))
    }

    fn local(&mut self, ty: Type) -> LocalId {
        self.func.as_mut().unwrap().locals.push(Local::new(Name::new("p"), ty))
    }

    fn some_local(&mut self) -> LocalId {
        let ty = self.ty();
        self.local(ty)
    }

    fn local_or_blank(&mut self) -> Option<LocalId> {
        self.rng.bool().then(|| self.some_local())
    }

    fn signature(&mut self) -> Signature {
        let mut signature =
            Signature::new(self.several(0..4, Self::some_local), self.several(0..3, Self::ty));
        if self.rng.bool() {
            signature.results = Results::Named(self.several(0..4, Self::some_local));
        }
        if self.rng.bool() {
            let rest = self.ty().slice();
            signature.params.push(self.local(rest));
            signature.variadic = true;
        }
        signature
    }

    fn type_params(&mut self) -> Vec<TypeParam> {
        let constraints = [Type::any(), Type::Imported(self.package(), self.name(), Vec::new())];
        self.several(0..4, |g| TypeParam { name: g.name(), constraint: pick(&mut g.rng, &constraints) })
    }

    fn type_name(&mut self) -> TypeName {
        TypeName { name: self.name(), params: self.type_params() }
    }

    fn simple(&mut self, depth: u32) -> StmtKind {
        match self.rng.u8(..6) {
            0 => StmtKind::Expr(self.call(depth)),
            1 => StmtKind::Update(BinaryOp::Add, self.expr(depth), number(1)),
            2 => StmtKind::Update(BinaryOp::Shl, self.expr(depth), self.expr(depth)),
            3 => StmtKind::Assign(vec![self.expr(2), self.expr(2)], vec![self.expr(depth), self.expr(depth)]),
            4 => StmtKind::Assign(vec![self.expr(2), self.expr(2)], vec![self.call(depth)]),
            _ => StmtKind::Assign(vec![self.expr(2)], vec![self.expr(depth)]),
        }
    }

    fn stmt(&mut self, depth: u32) -> Stmt {
        let label = LabelId::new(0);
        let body = |g: &mut Self| g.several(0..depth as usize / 2 + 1, |g| g.stmt(depth / 2));
        let kind = match self.rng.u8(..12) {
            0 | 1 => StmtKind::If(Box::new(If {
                init: None,
                condition: self.expr(depth),
                then: body(self),
                otherwise: body(self),
            })),
            2 => {
                let [init, post] = [(); 2].map(|()| self.several(0..2, |g| g.simple(depth).into()));
                let condition = self.rng.bool().then(|| self.expr(depth));
                StmtKind::For(Box::new(For::new(label, init, condition, post, body(self))))
            }
            3 => {
                let clauses = self.several(0..4, |g| Clause {
                    values: g.several(0..4, |g| g.expr(depth / 2)),
                    body: body(g),
                    notes: random_notes(&mut g.rng, 2),
                });
                StmtKind::Switch(Box::new(Switch {
                    label,
                    subject: self.rng.bool().then(|| self.expr(depth)),
                    clauses,
                }))
            }
            4 => StmtKind::Return(self.several(0..4, |g| g.expr(depth))),
            5 => StmtKind::Empty,
            6 => StmtKind::DeclareSeveral(self.several(2..4, Self::local_or_blank), vec![self.call(depth)]),
            7 => {
                let range = Range {
                    key: self.local_or_blank(),
                    value: self.local_or_blank(),
                    subject: self.expr(depth),
                };
                let repeat = For::new(label, Vec::new(), None, Vec::new(), body(self));
                StmtKind::For(Box::new(For { range: Some(range), ..repeat }))
            }
            _ => self.simple(depth),
        };
        Stmt { kind, notes: random_notes(&mut self.rng, 2) }
    }

    fn spec(&mut self) -> ValueSpec {
        let value = (self.rng.u8(..3) > 0).then(|| self.expr(3));
        let ty = (value.is_some() && self.rng.u8(..3) == 0).then(|| self.ty());
        ValueSpec { name: self.name(), ty, value, notes: random_notes(&mut self.rng, 2) }
    }

    fn func(&mut self) -> Func {
        self.func = Some(empty_func("f"));
        let receiver =
            self.rng.bool().then(|| self.local(Type::Generic(Name::new("G"), vec![named("T")]).pointer()));
        let type_params = if receiver.is_none() { self.type_params() } else { Vec::new() };
        let (signature, body) = (self.signature(), self.several(0..8, |g| g.stmt(6)));
        let mut func = Func { receiver, type_params, signature, body, ..self.func.take().unwrap() };
        func.labels.push(Name::new("_"));
        for _ in 0..self.rng.u8(..3) {
            let kind = StmtKind::Label(func.labels.push(self.name()));
            let notes = random_notes(&mut self.rng, 2);
            func.body.insert(self.rng.usize(..=func.body.len()), Stmt { kind, notes });
        }
        func
    }

    fn decl(&mut self) -> Decl {
        let kind = match self.rng.u8(..10) {
            0 => DeclKind::Notes,
            1 | 2 => DeclKind::Const(self.several(1..7, Self::spec)),
            3..6 => DeclKind::Var(ValueSpec { value: Some(self.expr(5)), ..self.spec() }),
            6 if self.rng.bool() => DeclKind::Defined(self.type_name(), self.ty()),
            6 => DeclKind::Alias(self.type_name(), self.ty()),
            7 => DeclKind::Struct(
                self.type_name(),
                self.several(0..7, |g| Field {
                    name: g.name(),
                    ty: g.ty(),
                    notes: random_notes(&mut g.rng, 2),
                }),
            ),
            _ => DeclKind::Func(Box::new(self.func())),
        };
        Decl { kind, notes: random_notes(&mut self.rng, 2) }
    }
}

#[test]
fn random_declarations_are_formatted() {
    let mut generator = Generator { rng: Rng::with_seed(1), func: None };
    let decls: Vec<_> = (0..3000).map(|_| generator.decl()).collect();
    assert_formatted(&file_of(&None, &decls));
}

#[test]
fn random_doc_comments_are_formatted_and_direct_nothing() {
    let mut rng = Rng::with_seed(2);
    let mut notes = || comments((0..rng.usize(..9)).map(|_| random_comment(&mut rng)).collect::<Vec<_>>());
    let decls: Vec<_> = (0..20_000).map(|_| variable("v", number(1), notes())).collect();
    let file = file_of(&notes(), &decls);
    assert_formatted(&file);
    assert!(!file.contains("+build") && !file.contains("//go:") && !file.contains("\n//line"));
}

#[test]
fn a_licence_stands_apart_and_imports_are_grouped() {
    let from = |package| Expr::Imported(package, Name::new("X"));
    let decls = [
        variable("a", from(package("libc", "libc", true)), None),
        variable("b", from(package("unsafe", "unsafe", false)), None),
        variable("c", from(package("gomath", "math", false)), comments(["Uses:".into(), "  f();".into()])),
    ];
    let expected = "// Licence\n\npackage main\n\nimport (\n\tgomath \"math\"\n\t\"unsafe\"\n\n\t\"example.com/runtime/libc\"\n)\n\n\
        var a = libc.X\nvar b = unsafe.X\n\n// Uses:\n//\n//\tf();\nvar c = gomath.X\n";
    assert_eq!(file_of(&comments(["Licence".into()]), &decls), expected);
}

#[test]
fn parentheses_keep_the_tree() {
    use BinaryOp::*;
    let unary = |op, operand| Expr::Unary(op, Box::new(operand));
    let pointer = Type::Pointer(Box::new(named("T")));
    let cases = [
        (binary(Sub, word("a"), binary(Sub, word("b"), word("c"))), "a - (b - c)"),
        (
            binary(And, binary(Or, word("a"), word("b")), unary(UnaryOp::Complement, word("c"))),
            "(a | b) & ^c",
        ),
        (unary(UnaryOp::Negate, unary(UnaryOp::Negate, word("a"))), "-(-a)"),
        (
            Expr::Select(
                Box::new(unary(UnaryOp::Deref, Expr::Convert(pointer, Box::new(word("p"))))),
                Name::new("f"),
            ),
            "(*(*T)(p)).f",
        ),
    ];
    for (expr, text) in cases {
        assert_eq!(print_decl(&variable("v", expr, None)).text, format!("var v = {text}\n"));
    }
}
