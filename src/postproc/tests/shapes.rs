//! The Go that common C shapes should give, and inputs of great size.

use super::finished_file;
use super::generator::branch;
use crate::go::testing::*;
use crate::go::*;
use crate::name::Name;

fn list<const N: usize>(kinds: [StmtKind; N]) -> Vec<Stmt> {
    kinds.map(Stmt::from).into()
}

fn trace(value: Expr) -> StmtKind {
    StmtKind::Expr(call("trace", vec![value]))
}

fn declare(local: LocalId) -> StmtKind {
    StmtKind::Declare { local, value: None, typed: false }
}

fn set(local: LocalId, value: Expr) -> StmtKind {
    StmtKind::Assign(vec![Expr::Local(local)], vec![value])
}

fn case(value: u32) -> StmtKind {
    StmtKind::Case(CaseLabel::Value(number(value)))
}

fn label(func: &mut Func, name: &str) -> LabelId {
    func.labels.push(Name::new(name))
}

fn counting(func: &mut Func, counter: LocalId, limit: Expr) -> StmtKind {
    let step = StmtKind::Update(BinaryOp::Add, Expr::Local(counter), number(1));
    let condition = binary(BinaryOp::Lt, Expr::Local(counter), limit);
    let (init, body) = (list([set(counter, number(0))]), list([trace(Expr::Local(counter))]));
    StmtKind::For(Box::new(For::new(label(func, "loop"), init, Some(condition), list([step]), body)))
}

/// Compares the body, written on one line with `|` between lines.
fn assert_body(func: Func, expected: &str) {
    let file = finished_file([func]);
    let lines: Vec<_> = file.lines().skip(3).map(str::trim).collect();
    assert_eq!(lines[..lines.len() - 1].join(" | "), expected);
}

#[test]
fn declarations_at_the_top_sink_into_headers() {
    let mut func = empty_func("f");
    let [i, code, unread] = ["i", "code", "unread"].map(|name| func.locals.push(int_local(name)));
    let failed = binary(BinaryOp::Ne, Expr::Local(code), number(0));
    func.body = list([
        declare(i),
        declare(code),
        declare(unread),
        counting(&mut func, i, number(8)),
        counting(&mut func, i, word("size")),
        set(unread, Expr::Convert(named("int32"), Box::new(call("next", Vec::new())))),
        set(code, call("next", Vec::new())),
        branch(failed, Vec::new(), list([trace(number(1))])),
    ]);
    assert_body(
        func,
        "for i := range int32(8) { | trace(i) | } | for i := int32(0); i < size; i++ { | trace(i) | } | \
         next() | if code := next(); code == 0 { | trace(1) | }",
    );
}

#[test]
fn cases_merge_and_leave_no_residue() {
    let mut func = empty_func("f");
    let [switch, once] = ["switch", "loop"].map(|name| label(&mut func, name));
    let post = list([StmtKind::Break(Some(once))]);
    let body = list([
        case(1),
        case(2),
        StmtKind::Block(list([trace(number(1)), StmtKind::Break(Some(switch))])),
        StmtKind::Case(CaseLabel::Range(number(3), number(5))),
        StmtKind::For(Box::new(For::new(once, Vec::new(), None, post, list([trace(number(2))])))),
        case(6),
        StmtKind::Case(CaseLabel::Default),
        StmtKind::Return(vec![number(3)]),
        StmtKind::Break(Some(switch)),
    ]);
    func.body = list([StmtKind::OpenSwitch(switch, word("x"), body)]);
    func.signature = Signature::new(Vec::new(), [named("int32")]);
    assert_body(
        func,
        "switch x { | case 1, 2: | trace(1) | case 3, 4, 5: | trace(2) | fallthrough | default: | return 3 | } | return 0",
    );
}

#[test]
fn a_jump_over_declarations_encloses_or_hoists_them() {
    let mut func = empty_func("f");
    let [near, far] = ["near", "trace"].map(|name| func.locals.push(int_local(name)));
    let done = label(&mut func, "done");
    let initialised = |local| StmtKind::Declare { local, value: Some(call("next", Vec::new())), typed: true };
    func.body = list([
        branch(word("failed"), list([StmtKind::Goto(done)]), Vec::new()),
        initialised(near),
        trace(Expr::Local(near)),
        initialised(far),
        StmtKind::Label(done),
        trace(Expr::Local(far)),
    ]);
    assert_body(
        func,
        "var trace2 int32 | if failed { | goto done | } | { | near := next() | trace(near) | } | \
         trace2 = next() | done: | trace(trace2)",
    );
}

#[test]
fn several_results_are_declared_where_they_arrive() {
    let mut func = empty_func("f");
    let [a, unread, b, c, d] = ["a", "unread", "b", "c", "d"].map(|name| func.locals.push(int_local(name)));
    let boxed = func.locals.push(Local::new(Name::new("boxed"), Type::any()));
    let pair = || call("pair", Vec::new());
    let assign =
        |first, second| StmtKind::Assign(vec![Expr::Local(first), Expr::Local(second)], vec![pair()]);
    func.body = list([
        declare(b),
        declare(c),
        StmtKind::DeclareSeveral(vec![Some(a), Some(unread)], vec![pair()]),
        assign(unread, unread),
        assign(b, c),
        // `:=` would give `boxed` the type of the result.
        StmtKind::DeclareSeveral(vec![Some(d), Some(boxed)], vec![pair()]),
        StmtKind::Expr(call("use", [a, b, c, d, boxed].map(Expr::Local).into())),
    ]);
    assert_body(
        func,
        "a, _ := pair() | pair() | b, c := pair() | var d int32 | var boxed any | d, boxed = pair() | \
         use(a, b, c, d, boxed)",
    );
}

#[test]
fn a_store_to_a_named_result_stays() {
    let mut func = empty_func("f");
    let status = func.locals.push(int_local("status"));
    func.signature.results = Results::Named(vec![status]);
    let late = Expr::closure(Signature::default(), list([set(status, number(1))]));
    func.body = list([StmtKind::Defer(late.call([])), StmtKind::Return(vec![number(0)])]);
    assert_body(func, "defer func() { | status = 1 | }() | return 0");
}

#[test]
fn a_range_drops_what_is_unread_and_takes_no_declaration() {
    let mut func = empty_func("f");
    let [key, value, before] = ["key", "value", "before"].map(|name| func.locals.push(int_local(name)));
    let range = Some(Range { key: Some(key), value: Some(value), subject: word("values") });
    let body = list([trace(binary(BinaryOp::Add, Expr::Local(value), Expr::Local(before)))]);
    let repeat = For { range, ..For::new(label(&mut func, "loop"), Vec::new(), None, Vec::new(), body) };
    let first = StmtKind::Declare { local: before, value: Some(call("next", Vec::new())), typed: true };
    func.body = list([StmtKind::Block(list([first, StmtKind::For(Box::new(repeat))])), trace(number(1))]);
    assert_body(
        func,
        "{ | before := next() | for _, value := range values { | trace(value + before) | } | } | trace(1)",
    );
}

#[test]
fn a_local_gives_way_to_a_type_parameter_and_a_generic_type() {
    let mut func = empty_func("f");
    func.type_params.push(TypeParam { name: Name::new("T"), constraint: Type::any() });
    let [first, second] = ["T", "List"].map(|name| func.locals.push(int_local(name)));
    func.signature.params = vec![first, second];
    let empty = Expr::Composite(Type::Generic(Name::new("List"), vec![Type::int()]), Vec::new());
    func.body = list([StmtKind::Expr(call("use", vec![Expr::Local(first), Expr::Local(second), empty]))]);
    assert_body(func, "use(T2, List2, List[int]{})");
}

#[test]
fn a_long_chain_with_a_jump_into_every_branch_stays_in_proportion() {
    const BRANCHES: u32 = 2000;
    let mut func = empty_func("f");
    let (mut chain, mut jumps) = (Vec::new(), Vec::new());
    for index in 0..BRANCHES {
        let (entry, local) = (label(&mut func, "entry"), func.locals.push(int_local("x")));
        let then = list([
            declare(local),
            StmtKind::Label(entry),
            set(local, number(index)),
            trace(Expr::Local(local)),
        ]);
        chain = list([branch(word("test"), then, chain)]);
        jumps.push(branch(word("test"), list([StmtKind::Goto(entry)]), Vec::new()).into());
    }
    func.body = jumps.into_iter().chain(chain).collect();
    let file = finished_file([func]);
    assert_eq!(file.matches("trace(").count(), BRANCHES as usize);
    assert!(file.len() < BRANCHES as usize * 200);
}
