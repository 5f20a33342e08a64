//! Loose functions go through `finish` and the printer, and then through Go's own tools.

mod generator;
mod interpreter;
mod shapes;

use crate::emit;
use crate::go::testing::{assert_formatted, run_tool};
use crate::go::{Decl, DeclKind, Func};

fn finished_file(funcs: impl IntoIterator<Item = Func>) -> String {
    let print = |mut func| {
        crate::translate::passes::finish(&mut func, &Default::default());
        emit::print_decl(&Decl { kind: DeclKind::Func(Box::new(func)), notes: None })
    };
    let printed: Vec<_> = funcs.into_iter().map(print).collect();
    emit::File::for_test(&printed).text()
}

#[test]
fn random_control_flow_behaves_as_the_loose_tree() {
    let funcs: Vec<_> = (0..400).map(generator::function).collect();
    let traces: Vec<_> = funcs.iter().map(|func| (func.name, interpreter::trace_of(func))).collect();
    let runs: String =
        traces.iter().map(|(name, trace)| format!("\trun({name}, {})\n", trace.len())).collect();
    let file = format!("{}{}\nfunc main() {{\n{runs}}}\n", finished_file(funcs), interpreter::GO_PRELUDE);

    let output = run_tool(&["go", "run", "-gcflags=-N -l"], &file);
    assert_eq!(output.lines().count(), traces.len());
    for (line, (name, trace)) in output.lines().zip(&traces) {
        let printed: Vec<i32> = line.split_whitespace().map(|value| value.parse().unwrap()).collect();
        assert_eq!(printed, *trace, "in {name}");
    }
    run_tool(&["go", "vet"], &file);
    assert_formatted(&file);
}
