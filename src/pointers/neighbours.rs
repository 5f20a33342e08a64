//! What may lie after a member, and how to keep it where C has it.
//!
//! ```c
//! struct message { int head[2]; char *text; int length; };
//! memcpy(to.head, from.head, size);
//! ```
//!
//! Unless `size` is proved to fit, the call may see the bytes of `text` and expects `length` after them. So
//! `text` is raw, which gives the struct C's layout. The struct itself and the pointer into it stay managed.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Ty;
use super::facts::{Facts, Reason};
use super::graph::Graph;
use super::margins::Margins;
use crate::ctypes::{RecordId, TypeId};

pub struct Neighbours {
    /// The records that may be followed by another of their kind.
    elements: FxHashSet<RecordId>,
    /// The places where each record is a member or an element whose address is taken.
    embeddings: FxHashMap<RecordId, Vec<Margins>>,
}

impl Neighbours {
    pub fn find(graph: &Graph) -> Neighbours {
        let types = &graph.program.types;
        let stepped = graph.nodes.iter().filter(|node| node.facts.intersects(Facts::INDEXED | Facts::RANGE));
        let arrays = (0..types.count()).filter_map(|index| types.element(TypeId::new(index)));
        let elements = stepped.map(|node| node.target.c).chain(arrays).filter_map(|ty| types.record_id(ty));
        let mut embeddings = FxHashMap::<RecordId, Vec<Margins>>::default();
        for &(record, margins) in &graph.extents.embeddings {
            embeddings.entry(record).or_default().push(margins);
        }
        Neighbours { elements: elements.collect(), embeddings }
    }

    pub fn is_element(&self, record: RecordId) -> bool {
        self.elements.contains(&record)
    }

    /// Gives C's layout to the structs whose pointers may come after the member.
    pub fn keep_layout(&mut self, graph: &mut Graph, member: Margins) {
        let types = &graph.program.types;
        let mut pending = vec![member];
        while let Some(margins) = pending.pop() {
            let Some(whole) = margins.whole.map(|whole| types.innermost(whole)) else { continue };
            let Some(record) = types.record_id(whole) else { continue };
            if margins.is_blocked || margins.is_in_element || self.is_element(record) {
                graph.off_heap.push((Ty::plain(whole), graph.cause(Reason::LeavesMember)));
                graph.mark_zeroed(Ty::plain(whole));
                graph.extents.records_with_margins.push(whole);
            }
            pending.extend(self.embeddings.remove(&record).unwrap_or_default());
        }
    }
}
