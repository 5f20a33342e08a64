use index_vec::IndexVec;

use super::*;

/// Up to 12 empty blocks with any edges.
fn random_graph<'a>(body: &'a Body, random: &mut fastrand::Rng) -> Cfg<'a> {
    let (count, mut blocks, mut edges) = (random.usize(1..=12), IndexVec::new(), Vec::new());
    for from in (0..count).map(BlockId::new) {
        let start = edges.len() as u32;
        for _ in 0..random.usize(..=2) {
            let to = if random.bool() { (from.index() + 1) % count } else { random.usize(..count) };
            edges.push(Edge { from, to: BlockId::new(to), condition: None });
        }
        blocks.push(Block { steps: 0..0, successors: start..edges.len() as u32 });
    }
    Cfg {
        body,
        statements: IndexVec::new(),
        blocks,
        steps: Vec::new(),
        edges,
        has_call: IndexVec::new(),
        scopes: IndexVec::new(),
    }
}

fn for_random_graphs(check: impl Fn(&Cfg)) {
    let (body, mut random) = (Body::default(), fastrand::Rng::with_seed(1));
    (0..3000).for_each(|_| check(&random_graph(&body, &mut random)));
}

fn reached_avoiding(graph: &Cfg, starts: &[BlockId], avoided: Option<BlockId>) -> IndexVec<BlockId, bool> {
    let is_allowed = |&block: &BlockId| Some(block) != avoided;
    let successors = |block| graph.successors(block).iter().map(|edge| edge.to).filter(is_allowed);
    reachable(graph.blocks().len(), starts.iter().copied().filter(is_allowed), successors)
}

#[test]
fn a_dominator_is_a_block_that_no_path_avoids() {
    for_random_graphs(|graph| {
        let dominators = Dominators::new(graph);
        for first in graph.blocks() {
            let reached = reached_avoiding(graph, &[Cfg::ENTRY], Some(first));
            for second in graph.blocks() {
                assert_eq!(dominators.dominates(first, second), !reached[second], "{:?}", graph.edges());
            }
        }
    });
}

#[test]
fn loops_hold_every_cycle_and_know_their_entries() {
    for_random_graphs(|graph| {
        let loops = Loops::new(graph);
        for block in graph.blocks() {
            let next = Vec::from_iter(graph.successors(block).iter().map(|edge| edge.to));
            assert!(loops.contain(block) || !reached_avoiding(graph, &next, None)[block]);
        }
        for (found, mut blocks) in loops.summarise(Vec::push, |outer, inner| outer.extend(inner)) {
            let run = found.head..=found.last;
            blocks.sort();
            assert_eq!(blocks, Vec::from_iter(graph.blocks().filter(|block| run.contains(block))));
            let enters =
                |edge: &Edge| edge.to != found.head && run.contains(&edge.to) && !run.contains(&edge.from);
            assert_eq!(found.has_one_entry, !graph.edges().iter().any(enters), "{:?}", graph.edges());
        }
    });
}
