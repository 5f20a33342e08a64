//! The cheapest way to put each node of a graph on one of two sides, which is a minimum cut.

use petgraph::algo::dinics;
use petgraph::graph::{DiGraph, EdgeReference, NodeIndex};
use petgraph::unionfind::UnionFind;
use petgraph::visit::{Dfs, EdgeFiltered, EdgeRef, Walker};
use rustc_hash::FxHashMap;

/// The costs between numbered nodes. Node 0 is always on the first side, and node 1 on the second.
#[derive(Default)]
pub struct Costs(FxHashMap<(usize, usize), [u64; 2]>);

impl Costs {
    /// The cost if `first` is on the first side, and `second` on the second.
    pub fn add(&mut self, first: usize, second: usize, cost: u64) {
        if first != second {
            self.0.entry((first.min(second), first.max(second))).or_default()[usize::from(first > second)] +=
                cost;
        }
    }

    /// The cost if the two are on different sides.
    pub fn add_apart(&mut self, one: usize, other: usize, cost: u64) {
        self.add(one, other, cost);
        self.add(other, one, cost);
    }

    /// Whether each of `count` nodes is on the first side. Of the cheapest choices, it has the fewest there.
    pub fn cut(&self, count: usize) -> Vec<bool> {
        // What a node costs on the second side, less what it costs on the first.
        let mut pull = vec![0i64; count];
        let (mut groups, mut links) = (UnionFind::<usize>::new(count), Vec::new());
        for (&(low, high), &[up, down]) in &self.0 {
            match low {
                0 => pull[high] += up as i64,
                1 => pull[high] -= down as i64,
                _ => links.push(Link { ends: [low, high], costs: [up, down] }),
            }
        }
        let leaves = fold_leaves(&mut links, &mut pull);
        links.iter().for_each(|link| _ = groups.union(link.ends[0], link.ends[1]));
        links.sort_unstable_by_key(|link| groups.find(link.ends[0]));
        let mut is_first = Vec::from_iter(pull.iter().map(|&pull| pull > 0));
        // Each path that the flow takes costs time for all nodes, so each group is cut by itself.
        for group in links.chunk_by(|one, other| groups.equiv(one.ends[0], other.ends[0])) {
            cut_group(group, &pull, &mut is_first);
        }
        for Link { ends: [leaf, other], costs: [out, into] } in leaves.into_iter().rev() {
            is_first[leaf] =
                if is_first[other] { pull[leaf] + into as i64 > 0 } else { pull[leaf] > out as i64 };
        }
        (is_first[0], is_first[1]) = (true, false);
        is_first
    }
}

/// Each cost is for its end alone being on the first side.
#[derive(Clone, Copy)]
struct Link {
    ends: [usize; 2],
    costs: [u64; 2],
}

/// Takes out the links to nodes that have no other, each with that node first. Its neighbour takes on its pull.
fn fold_leaves(links: &mut Vec<Link>, pull: &mut [i64]) -> Vec<Link> {
    // For each node, how many links it has left, and the sum of their places.
    let mut left = vec![(0usize, 0usize); pull.len()];
    for (place, link) in links.iter().enumerate() {
        link.ends.iter().for_each(|&end| left[end] = (left[end].0 + 1, left[end].1 + place));
    }
    let (mut pending, mut leaves) = (Vec::from_iter(0..pull.len()), Vec::new());
    while let Some(leaf) = pending.pop() {
        let (1, place) = left[leaf] else { continue };
        let mut link = links[place];
        if link.ends[0] != leaf {
            link.ends.reverse();
            link.costs.reverse();
        }
        link.ends.iter().for_each(|&end| left[end] = (left[end].0 - 1, left[end].1 - place));
        pull[link.ends[1]] += pull[leaf].clamp(-(link.costs[1] as i64), link.costs[0] as i64);
        pending.push(link.ends[1]);
        leaves.push(link);
    }
    links.retain(|link| link.ends.iter().all(|&end| left[end].0 > 0));
    leaves
}

fn cut_group(links: &[Link], pull: &[i64], is_first: &mut [bool]) {
    let (mut graph, mut nodes) = (DiGraph::<usize, u64>::new(), FxHashMap::default());
    let [first, second] = [0, 1].map(|side| graph.add_node(side));
    // The two directions between a pair of nodes are neighbours among the edges.
    let join = |graph: &mut DiGraph<usize, u64>, [one, other]: [NodeIndex; 2], [out, into]: [u64; 2]| {
        graph.add_edge(one, other, out);
        graph.add_edge(other, one, into);
    };
    for link in links {
        let ends = link.ends.map(|end| *nodes.entry(end).or_insert_with(|| graph.add_node(end)));
        join(&mut graph, ends, link.costs);
    }
    for (&end, &node) in nodes.iter().filter(|&(&end, _)| pull[end] != 0) {
        join(
            &mut graph,
            if pull[end] > 0 { [first, node] } else { [node, second] },
            [pull[end].unsigned_abs(), 0],
        );
    }
    let (_, flows) = dinics(&graph, first, second);
    let has_room =
        |edge: EdgeReference<u64>| flows[edge.id().index()] < edge.weight() + flows[edge.id().index() ^ 1];
    let residual = EdgeFiltered::from_fn(&graph, has_room);
    nodes.keys().for_each(|&end| is_first[end] = false);
    Dfs::new(&residual, first).iter(&residual).for_each(|node| is_first[graph[node]] = true);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_choice_is_cheaper_or_as_cheap_with_fewer_on_the_first_side() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let (count, mut costs) = (random.usize(3..9), Costs::default());
            let all = Vec::from_iter(
                (0..random.usize(..16))
                    .map(|_| (random.usize(..count), random.usize(..count), random.u64(..4))),
            );
            all.iter().for_each(|&(first, second, cost)| costs.add(first, second, cost));
            let rank = |is_first: &[bool]| {
                let cut = all.iter().filter(|&&(first, second, _)| is_first[first] && !is_first[second]);
                (cut.map(|link| link.2).sum::<u64>(), is_first.iter().filter(|&&is_first| is_first).count())
            };
            let choice =
                |bits: usize| Vec::from_iter((0..count).map(|node| (bits << 2 | 1) >> node & 1 == 1));
            assert_eq!(
                Some(rank(&costs.cut(count))),
                (0..1 << (count - 2)).map(|bits| rank(&choice(bits))).min()
            );
        }
    }
}
