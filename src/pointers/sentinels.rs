//! Small numbers that stand in for a pointer, such as `(struct entry *)1` for a deleted one.
//!
//! No object lies behind such a word unless it is stepped. So it neither mixes its region nor makes that raw.

use super::adjacency::spread_backward;
use super::facts::Facts;
use super::graph::Graph;

/// Marks those of the small numbers that are sentinels.
pub fn find(graph: &mut Graph) {
    // Go code may do anything with one.
    if graph.small_numbers.is_empty() || graph.program.has_go_callers {
        return;
    }
    spread_backward(graph, Facts::INDEXED);
    for node in std::mem::take(&mut graph.small_numbers) {
        let is_struct =
            graph.content(node).is_some_and(|content| graph.program.types.record_id(content.c).is_some());
        if is_struct && !graph.facts(node).contains(Facts::INDEXED) {
            graph.mark(node, Facts::SENTINEL);
        }
    }
}
