//! The members through which a struct can reach others of its kind, as in a list or a tree.

use index_vec::IndexVec;
use petgraph::graph::{DiGraph, NodeIndex};

use super::{Pointers, Ty};
use crate::ctypes::RecordId;

impl Pointers<'_> {
    pub fn links_to_own_kind(&self, record: RecordId) -> &[usize] {
        &self.own_links.get_or_init(|| self.find_own_links())[record]
    }

    /// The record that `storage` is, or that its managed pointers lead to.
    fn record_behind(&self, storage: Ty) -> Option<RecordId> {
        let (storage, types) = (self.graph.innermost(storage), &self.graph.program.types);
        if types.is_pointer(storage.c) && self.is_managed(storage) {
            return self.record_behind(self.pointee(storage));
        }
        types.record_id(storage.c)
    }

    fn find_own_links(&self) -> IndexVec<RecordId, Vec<usize>> {
        let records = &self.graph.program.types.records;
        let targets = |id: RecordId| {
            (0..records[id].fields.len())
                .filter_map(move |index| Some((index, self.record_behind(self.field(id, index))?)))
        };
        let mut graph = DiGraph::<(), ()>::with_capacity(records.len(), 0);
        records.iter().for_each(|_| _ = graph.add_node(()));
        for id in records.indices() {
            targets(id).for_each(|(_, to)| _ = graph.add_edge(id.raw().into(), to.raw().into(), ()));
        }
        let mut components = vec![0; records.len()];
        for (number, members) in petgraph::algo::kosaraju_scc(&graph).iter().enumerate() {
            members.iter().for_each(|&member: &NodeIndex| components[member.index()] = number);
        }
        let links = |id: RecordId| {
            let is_own_kind = |&(_, to): &(usize, RecordId)| components[to.index()] == components[id.index()];
            targets(id).filter(is_own_kind).map(|(index, _)| index).collect()
        };
        records.indices().map(links).collect()
    }
}
