//! How far each pointer is used, and so whether one into a row or an array member runs on beyond it.
//!
//! ```c
//! short grid[6][4];
//! fill(grid[2], 8);
//! ```
//!
//! `grid[2][:]` has four elements, so here the slice has to reach to the end of `grid`. From a member
//! it reaches through the neighbours without pointers. What is certain to go further needs C's layout.

use rustc_hash::{FxHashMap, FxHashSet};

use super::adjacency::Adjacency;
use super::facts::{Facts, Reason};
use super::graph::{Graph, Link};
use super::margins::{Margins, is_plain, margins, outermost_array};
use super::neighbours::Neighbours;
use super::{Pointers, Slot};
use crate::ctypes::{RecordId, TypeId};
use crate::ir::{ExprId, SymbolId};

pub const UNBOUNDED: u32 = u32::MAX;
/// A reach that has grown this often is taken to lie on a cycle, and is widened.
const MAX_GROWTH: u8 = 8;

/// How far from a pointer its memory is used, in bytes.
#[derive(Clone, Copy, Default, PartialEq)]
struct Reach {
    /// The furthest that a bounds check may require.
    checked: u32,
    /// The furthest that a constant index or size goes.
    certain: u32,
    /// The furthest that one goes backwards.
    back: u32,
    /// The furthest that a library call's size argument allows.
    sized: u32,
    /// The longest step that is repeated.
    stride: u32,
    /// A pointer into one of the rows that it points to may run on.
    leaves_row: bool,
}

impl Reach {
    fn forward(bytes: u32, is_certain: bool) -> Reach {
        Reach { checked: bytes, certain: if is_certain { bytes } else { 0 }, ..Reach::default() }
    }
}

/// A pointer to the start of a row or a member.
pub struct Part {
    pub node: Slot,
    pub size: u64,
    /// The size of the outermost array, or of the member.
    pub whole_size: u64,
    pub margins: Margins,
    /// It is only the base of one subscript or sum.
    pub is_subscripted: bool,
    /// The records that it is an array member of.
    pub owners: Vec<RecordId>,
}

#[derive(Default)]
pub struct Extents {
    needs: Vec<(Slot, Reach)>,
    /// How far each sum lies past its source.
    shifts: FxHashMap<Slot, Reach>,
    pub parts: Vec<Part>,
    /// The node of each row and array member that is converted to a pointer.
    pub arrays: FxHashMap<(SymbolId, ExprId), Slot>,
    /// The types of the objects that have an array member that is converted to a pointer.
    pub records_with_margins: Vec<TypeId>,
    /// The margins of each record whose address is taken as a member.
    pub embeddings: Vec<(RecordId, Margins)>,
    /// For such a record, the most bytes without pointers before it and after it.
    room: FxHashMap<RecordId, [u64; 2]>,
    /// The records in which the program works out the distance from one member to another, or to the end.
    pub measured: FxHashSet<RecordId>,
    /// The parts that reach through pointers, since those are raw.
    unblocked: FxHashSet<Slot>,
}

impl Extents {
    pub fn need(&mut self, pointer: Slot, bytes: u32, is_certain: bool) {
        self.needs.extend(pointer.is_node().then_some((pointer, Reach::forward(bytes, is_certain))));
    }

    pub fn need_before(&mut self, pointer: Slot, back: u32) {
        self.needs.extend(pointer.is_node().then_some((pointer, Reach { back, ..Reach::default() })));
    }

    pub fn need_sized(&mut self, pointer: Slot, sized: u32) {
        self.needs.extend(pointer.is_node().then_some((pointer, Reach { sized, ..Reach::default() })));
    }

    pub fn need_stride(&mut self, pointer: Slot, stride: u32) {
        self.needs.extend(pointer.is_node().then_some((pointer, Reach { stride, ..Reach::default() })));
    }

    pub fn note_sum(&mut self, base: Slot) {
        self.parts
            .last_mut()
            .into_iter()
            .filter(|part| part.node == base)
            .for_each(|part| part.is_subscripted = true);
    }

    /// The library checks no bounds, but an empty slice has no address.
    pub fn need_unchecked(&mut self, pointer: Slot, bytes: u32) {
        self.needs.extend(
            pointer.is_node().then_some((pointer, Reach { checked: 1, certain: bytes, ..Reach::default() })),
        );
    }

    pub fn shift(&mut self, sum: Slot, bytes: u32, is_certain: bool) {
        self.shifts.insert(sum, Reach::forward(bytes, is_certain));
        self.needs.push((sum, Reach::default()));
    }

    fn widened(&self, margins: Margins) -> Margins {
        let room =
            |record: Option<RecordId>| record.and_then(|id| self.room.get(&id)).copied().unwrap_or_default();
        let (before, after) =
            (margins.before + room(margins.starts)[0], margins.after + room(margins.ends)[1]);
        Margins { before, after, ..margins }
    }

    /// Each round adds the room of one more level of nesting.
    fn find_room(&mut self) {
        let mut has_grown = true;
        while std::mem::take(&mut has_grown) {
            for &(record, margins) in &self.embeddings {
                let Margins { before, after, .. } = self.widened(margins);
                let room = self.room.entry(record).or_default();
                has_grown |= before > room[0] || after > room[1];
                *room = [before.max(room[0]), after.max(room[1])];
            }
        }
    }
}

/// Whether a pointer into an array member may go back to the members before it.
pub fn runs_back(facts: Facts) -> bool {
    facts.contains(Facts::MEMBER_ARRAY) && facts.intersects(Facts::STEPS_BACK | Facts::BACKSTEP)
}

/// Marks the parts that run on forwards, and those that need C's layout for that.
pub fn settle(graph: &mut Graph) {
    if graph.extents.parts.is_empty() {
        return;
    }
    graph.extents.find_room();
    for (inner, margins) in graph.extents.embeddings.clone() {
        let types = &graph.program.types;
        if types.records[inner].fields.iter().any(|field| types.is_array(field.ty)) {
            graph.note_reach_past(margins.ends);
        }
    }
    let (reach, mut neighbours) = (spread(graph), Neighbours::find(graph));
    for part in std::mem::take(&mut graph.extents.parts) {
        settle_part(graph, &mut neighbours, &part, reach[part.node.0 as usize]);
    }
}

fn settle_part(graph: &mut Graph, neighbours: &mut Neighbours, part: &Part, reach: Reach) {
    let margins = graph.extents.widened(part.margins);
    let is_plain = is_plain(&graph.program.types, graph.node(part.node).target.c);
    let mut room = part.whole_size + if is_plain { margins.after } else { 0 };
    let (types, element) = (&graph.program.types, graph.innermost(graph.node(part.node).target));
    let may_leave = !is_plain && u64::from(reach.checked) > room && (margins.is_blocked || margins.after > 0);
    let reads_others = may_leave && !part.is_subscripted && types.is_pointer(element.c);
    if reads_others {
        // What it finds in the next members may be any number.
        graph.mark(element.slot, Facts::NULL_SUM);
    }
    // Two members' pointers have one representation only if both are raw.
    let meets_alike = margins.precedes_alike || margins.precedes_element && !part.is_subscripted;
    let meets_pointers = reads_others || may_leave && meets_alike;
    if is_plain && margins.before > 0 && !part.owners.is_empty() {
        graph.mark(part.node, Facts::MEMBER_ARRAY);
    }
    let is_row = part.size < part.whole_size;
    let backs_over_pointer = margins.is_blocked_before && !is_row && u64::from(reach.back) > margins.before;
    // An index that is known only at run time may be such a distance.
    let is_measured = part.owners.iter().any(|owner| graph.extents.measured.contains(owner));
    let may_go_on = u64::from(reach.checked) > if part.is_subscripted { room } else { 0 };
    let may_cross_pointer = is_measured && margins.is_blocked && may_go_on;
    let may_reach_next_struct = u64::from(reach.checked) > room
        && part.owners.last().is_some_and(|&owner| {
            let record = &types.records[owner];
            let is_interleaved = u64::from(reach.stride) >= record.size
                && (reach.stride < UNBOUNDED
                    || record.fields.iter().all(|field| self::is_plain(types, field.ty)));
            neighbours.is_element(owner) && (is_interleaved || is_measured)
        });
    // A slice of rows holds only whole ones.
    let row = graph.node(part.node).target.c;
    let cuts_margin = reach.leaves_row
        && is_plain
        && types.size_of(row).is_some_and(|size| !margins.after.is_multiple_of(size));
    graph.loc = graph.node(part.node).loc;
    graph.note_member_before(margins.ends, part.node);
    if u64::from(reach.checked.max(reach.certain).max(reach.sized)) > part.whole_size {
        graph.note_reach_past(margins.ends);
    }
    if is_measured && margins.is_blocked_before {
        graph.mark(part.node, Facts::MEASURED_BACK);
    }
    if meets_pointers
        || may_cross_pointer
        || may_reach_next_struct
        || backs_over_pointer
        || cuts_margin
        || u64::from(reach.certain) > room && (margins.is_blocked || margins.after > 0)
    {
        return graph.demote(part.node, Facts::RAW, Reason::LeavesMember);
    }
    // A row may be the last of its array.
    if u64::from(reach.sized) + part.whole_size.saturating_sub(part.size) > room {
        neighbours.keep_layout(graph, part.margins);
        if margins.is_blocked && is_plain {
            graph.extents.unblocked.insert(part.node);
            room = room.max(part.whole_size + margins.rest);
        }
    }
    if u64::from(reach.checked) > part.size
        && (room > part.size || graph.facts(part.node).contains(Facts::ROW))
    {
        graph.mark(part.node, Facts::RUNS_ON);
    }
}

/// Passes each need back to the pointer's sources.
fn spread(graph: &mut Graph) -> Vec<Reach> {
    let links = graph.links.iter().filter(|link| link.2.is_flow() || link.2 == Link::Row);
    let sources = Adjacency::new(graph.nodes.len(), links.map(|&(from, to, link)| (to, from, link)));
    let (mut reach, mut growth) = (vec![Reach::default(); graph.nodes.len()], vec![0u8; graph.nodes.len()]);
    let mut pending = std::mem::take(&mut graph.extents.needs);
    // Small needs would only be overtaken.
    pending.sort_by_key(|&(_, need)| (need.checked, need.certain, need.back));
    while let Some((node, need)) = pending.pop() {
        let (old, count) = (reach[node.0 as usize], &mut growth[node.0 as usize]);
        let mut new = Reach {
            checked: old.checked.max(need.checked),
            certain: old.certain.max(need.certain),
            back: old.back.max(need.back),
            sized: old.sized.max(need.sized),
            stride: old.stride.max(need.stride),
            leaves_row: old.leaves_row || need.leaves_row,
        };
        if *count >= MAX_GROWTH && new != old {
            new = Reach {
                checked: UNBOUNDED,
                sized: if new.sized > 0 { UNBOUNDED } else { 0 },
                stride: new.stride,
                leaves_row: new.leaves_row,
                ..old
            };
        }
        if new == old && *count > 0 {
            continue;
        }
        (reach[node.0 as usize], *count) = (new, count.saturating_add(1));
        let shift = graph.extents.shifts.get(&node).copied().unwrap_or_default();
        let certain = if new.certain > 0 { new.certain.saturating_add(shift.certain) } else { 0 };
        // A pointer that is stepped may have room of its own to go back in.
        let is_stepped =
            graph.facts(node).contains(Facts::OFFSET) && !graph.extents.shifts.contains_key(&node);
        let back = if is_stepped { 0 } else { new.back.saturating_sub(shift.checked) };
        let moved = if is_stepped { UNBOUNDED } else { shift.checked };
        let sized = if new.sized > 0 { new.sized.saturating_add(moved) } else { 0 };
        let passed =
            Reach { checked: new.checked.saturating_add(shift.checked), certain, back, sized, ..new };
        for &(source, link) in &sources.others[sources.of(node)] {
            let fits_row = link == Link::Row
                && graph.program.types.size_of(graph.node(source).target.c) >= Some(passed.checked.into());
            if link.is_flow() {
                pending.push((source, passed));
            } else if !fits_row {
                pending.push((source, Reach { leaves_row: true, ..Reach::forward(UNBOUNDED, false) }));
            }
        }
    }
    reach
}

impl Pointers<'_> {
    /// If a pointer into `array` may be used beyond it, the margins of its outermost array that it needs.
    pub fn run_on(&self, symbol: SymbolId, array: ExprId) -> Option<Margins> {
        let node = *self.graph.extents.arrays.get(&(symbol, array))?;
        let facts = self.graph.facts(node);
        let (program, body) = (self.graph.program, self.graph.program.body(symbol)?);
        if !facts.contains(Facts::RUNS_ON) || facts.contains(Facts::RAW) {
            return None;
        }
        let whole = outermost_array(program, body, array);
        let margins = self.graph.extents.widened(margins(&program.types, body, whole));
        let before = if runs_back(facts) { margins.before } else { 0 };
        let rest = if self.graph.extents.unblocked.contains(&node) { margins.rest } else { 0 };
        Some(if is_plain(&program.types, body.exprs[whole].ty) {
            Margins { before, after: margins.after.max(rest), ..margins }
        } else {
            Margins::default()
        })
    }

    /// Whether `array` is a row or a member whose pointer has no bounds.
    pub fn is_raw_part(&self, symbol: SymbolId, array: ExprId) -> bool {
        let node = self.graph.extents.arrays.get(&(symbol, array));
        node.is_some_and(|&node| self.graph.facts(node).contains(Facts::RAW))
    }

    /// Whether the record is, somewhere, a member with room after it that its last array may use.
    pub fn has_room_after(&self, record: TypeId) -> bool {
        let id = self.graph.program.types.record_id(record);
        id.and_then(|id| self.graph.extents.room.get(&id)).is_some_and(|room| room[1] > 0)
    }
}
