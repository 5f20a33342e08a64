//! The graphs of a program's functions as text for people. The form is not stable.

use std::fmt::Write;

use super::{Cfg, ControlFlow, Step};
use crate::ir::Program;
use crate::ir::text::node;
use crate::source::Sources;

pub fn text(program: &Program, sources: &Sources) -> String {
    let (flow, mut text) = (ControlFlow::new(program), String::new());
    for (id, symbol) in program.symbols.iter_enumerated().filter(|&(id, _)| program.is_function(id)) {
        let Some(graph) = program.body(id).map(|body| flow.graph(body)) else { continue };
        _ = writeln!(text, "{}: {}", sources.position(symbol.loc), symbol.name);
        for block in graph.blocks() {
            _ = writeln!(text, "  b{}:", block.index());
            for &step in graph.steps(block) {
                _ = writeln!(text, "    {}", describe(program, sources, &graph, step));
            }
            for edge in graph.successors(block) {
                let condition = edge.condition.map_or(String::new(), |(_, truth)| format!(" if {truth}"));
                _ = writeln!(text, "    to b{}{condition}", edge.to.index());
            }
        }
    }
    text
}

fn describe(program: &Program, sources: &Sources, graph: &Cfg, step: Step) -> String {
    let (verb, expr) = match step {
        Step::Statement(id) => {
            return format!("line {}", sources.position(graph.statements[id].stmt.loc).line);
        }
        Step::Declare(local, _) => return format!("declare {}", graph.body.locals[local].name),
        Step::Unordered => return "unordered".to_owned(),
        Step::Locate(place, _) => ("locate", place),
        Step::Load(place) => ("load", place),
        Step::Store(store) => ("store", store),
        Step::Call(call) => ("call", call),
        Step::Compute(expr) => ("compute", expr),
    };
    format!("{verb} {}", node(program, graph.body, expr))
}
