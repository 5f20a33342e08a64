//! Finds the `void *`s that are only ever converted to and from one type.
//!
//! Such a pointer keeps that type when other casts mix its region. So the result of one `malloc` can be
//! managed, though other objects of its type are not.

use petgraph::unionfind::UnionFind;
use rustc_hash::FxHashMap;

use super::graph::Graph;
use super::{Slot, Ty};

pub fn find(graph: &mut Graph) {
    let (program, flows) = (graph.program, || graph.links.iter().filter(|link| link.2.is_flow()));
    let is_untyped = |node: Slot| program.types.is_void(graph.node(node).target.c);
    let mut groups = UnionFind::<u32>::new(graph.nodes.len());
    for &(from, to, _) in flows().filter(|link| is_untyped(link.0) && is_untyped(link.1)) {
        groups.union(from.0, to.0);
    }
    let groups = groups.into_labeling();
    let casts = flows().flat_map(|&(from, to, _)| [(from, to), (to, from)]);
    let typed_ends =
        casts.filter(|&(_, other)| !is_untyped(other)).map(|(node, other)| (node, graph.node(other).target));
    let mut types: FxHashMap<u32, Option<Ty>> = FxHashMap::default();
    for (node, ty) in
        typed_ends.chain(graph.shared_views.iter().copied()).filter(|&(node, _)| is_untyped(node))
    {
        types
            .entry(groups[node.0 as usize])
            .or_insert(Some(ty))
            .take_if(|first| program.bare(first.c) != program.bare(ty.c));
    }
    graph.sole_types =
        (0..).zip(&groups).filter_map(|(node, group)| Some((Slot(node), (*types.get(group)?)?))).collect();
}
