//! Groups the causes of raw pointers by what one could do about them.
//!
//! The casts to and from one `void *` are the doing of the allocator or container that it belongs to, and not of
//! its users. Each other cause stands for itself.

use petgraph::unionfind::UnionFind;
use rustc_hash::{FxHashMap, FxHashSet};

use super::explain::Declaration;
use super::facts::Reason;
use super::{Pointers, Slot, Ty};
use crate::analysis::tags::can_be_split;
use crate::ctypes::{RecordId, TypeId};
use crate::ir::SymbolId;
use crate::source::{Loc, Sources};

pub(super) struct Culprit<'d> {
    pub loc: Loc,
    pub reason: Reason,
    pub what: String,
    pub advice: Option<String>,
    /// All the places in the C that belong to it.
    pub places: FxHashSet<Loc>,
    pub victims: Vec<&'d Declaration>,
}

/// `void *`s that flow to each other.
#[derive(Default)]
struct Conduit {
    /// Of the casts to and from it.
    places: FxHashSet<Loc>,
    types: FxHashSet<TypeId>,
}

impl Reason {
    fn advice(self) -> Option<&'static str> {
        Some(match self {
            Reason::Cast => "give the memory one type, or copy what is needed out of it with `memcpy`",
            Reason::ToInteger => {
                "keep the pointer as a pointer; a number that may become one again makes it raw"
            }
            Reason::FromInteger => {
                "keep the number in an integer of its own, or point to an object that stands for it"
            }
            Reason::Bytewise => {
                "copy and clear whole elements, with a size of the form `n * sizeof *p`, and write pointers to no file"
            }
            Reason::Library => "give the library an object of its own that holds no other pointers",
            Reason::Variadic => "pass each pointer as the very type that `va_arg` reads",
            Reason::Unprototyped => "declare the function pointer with the parameters of its function",
            Reason::Oversized => {
                "allocate the struct and its array apart, or copy and clear neither through the other"
            }
            Reason::LeavesMember => "put the members that are stepped through in one array",
            Reason::Distance => "keep an index in place of the distance between two blocks",
            Reason::Printed => "the program also makes pointers of numbers; drop one or the other",
            _ => return None,
        })
    }
}

impl Pointers<'_> {
    /// The conduit of each node, by the number of one of its nodes, and those conduits.
    fn conduits(&self) -> (Vec<u32>, FxHashMap<u32, Conduit>) {
        let graph = &self.graph;
        let is_untyped = |node: Slot| graph.program.types.is_void(graph.node(node).target.c);
        let flows = || graph.links.iter().filter(|link| link.2.is_flow());
        let mut sets = UnionFind::<u32>::new(graph.nodes.len());
        flows()
            .filter(|link| is_untyped(link.0) && is_untyped(link.1))
            .for_each(|link| _ = sets.union(link.0.0, link.1.0));
        let (numbers, mut conduits) = (sets.into_labeling(), FxHashMap::<u32, Conduit>::default());
        for cast in graph.all_casts.iter().filter(|cast| is_untyped(cast.from) != is_untyped(cast.to)) {
            let (untyped, typed) =
                if is_untyped(cast.from) { (cast.from, cast.to) } else { (cast.to, cast.from) };
            let conduit = conduits.entry(numbers[untyped.0 as usize]).or_default();
            conduit.places.insert(cast.loc);
            conduit.types.insert(graph.program.bare(graph.node(typed).target.c));
        }
        (numbers, conduits)
    }

    /// Those with the most pointers first.
    pub(super) fn culprits<'d>(
        &self,
        sources: &Sources,
        declarations: &'d [Declaration],
    ) -> Vec<Culprit<'d>> {
        let victims =
            Vec::from_iter(declarations.iter().filter(|declaration| !self.is_managed(declaration.ty)));
        if victims.is_empty() {
            return Vec::new();
        }
        let (numbers, conduits) = self.conduits();
        let mut culprits = self.conduit_culprits(declarations, &numbers, conduits);
        let mut at: FxHashMap<(Loc, Reason), usize> = FxHashMap::default();
        for (index, culprit) in culprits.iter().enumerate() {
            at.extend(culprit.places.iter().map(|&loc| ((loc, Reason::Cast), index)));
        }
        for victim in victims {
            let cause = self.cause(victim);
            let index = *at.entry((cause.loc, cause.reason)).or_insert_with(|| {
                culprits.push(self.lone_culprit(cause.loc, cause.reason));
                culprits.len() - 1
            });
            culprits[index].victims.push(victim);
        }
        culprits.retain(|culprit| !culprit.victims.is_empty());
        culprits.sort_by_cached_key(|culprit| {
            let position = sources.position(culprit.loc);
            (
                std::cmp::Reverse(culprit.victims.len()),
                position.path.to_path_buf(),
                position.line,
                position.column,
                culprit.what.clone(),
            )
        });
        culprits
    }

    /// Each conduit of several types is put down to the function that returns it to the most places, or else to a member.
    fn conduit_culprits<'d>(
        &self,
        declarations: &[Declaration],
        numbers: &[u32],
        mut conduits: FxHashMap<u32, Conduit>,
    ) -> Vec<Culprit<'d>> {
        let (graph, program) = (&self.graph, self.graph.program);
        let mut degrees = vec![0usize; graph.nodes.len()];
        graph.links.iter().flat_map(|link| [link.0, link.1]).for_each(|node| degrees[node.0 as usize] += 1);
        let result_of = |id: SymbolId| Some((self.signature(self.symbol(id)).first()?.slot, id));
        let functions = FxHashMap::from_iter(program.symbols.indices().filter_map(result_of));
        let mut declared = Vec::from_iter(
            declarations
                .iter()
                .filter(|declaration| conduits.contains_key(&numbers[declaration.ty.slot.0 as usize])),
        );
        declared.sort_by_key(|declaration| std::cmp::Reverse(degrees[declaration.ty.slot.0 as usize]));
        let culprit = |declaration: &Declaration| {
            let conduit = conduits
                .remove(&numbers[declaration.ty.slot.0 as usize])
                .filter(|conduit| conduit.types.len() > 1)?;
            let line =
                functions.get(&declaration.ty.slot).filter(|id| !self.heap.allocators.contains_key(id));
            let line = line.and_then(|&id| self.allocator_line(id));
            Some(Culprit {
                loc: declaration.loc,
                reason: Reason::Cast,
                what: format!(
                    "`{}` carries memory of {} types, which are not shown to stay apart",
                    declaration.label(),
                    conduit.types.len()
                ),
                advice: Some(match line {
                    Some(line) => format!(
                        "if it only hands out new memory, list `{line}` under `allocators` in the config, and what frees that"
                    ),
                    None => "give each type a variable, member or function of its own".into(),
                }),
                places: conduit.places,
                victims: Vec::new(),
            })
        };
        declared.into_iter().filter_map(culprit).collect()
    }

    /// The line of the config for a function that could be an allocator. Its last integer is taken for the size.
    fn allocator_line(&self, id: SymbolId) -> Option<String> {
        let (types, symbol) = (&self.graph.program.types, &self.graph.program.symbols[id]);
        let params = self.signature(self.symbol(id)).split_off(1);
        let size = params.iter().rposition(|param| types.is_integer(param.c))?;
        let result = self.graph.region(self.signature(self.symbol(id))[0].slot);
        let is_block = |param: &Ty| {
            types.pointee(param.c).is_some_and(|target| types.is_void(target))
                && self.graph.region(param.slot) == result
        };
        let block = params.iter().rposition(is_block);
        let words = (0..params.len()).map(|at| {
            if at == size {
                "size"
            } else if Some(at) == block {
                "block"
            } else {
                "_"
            }
        });
        Some(format!("{}({})", symbol.name, Vec::from_iter(words).join(", ")))
    }

    fn lone_culprit<'d>(&self, loc: Loc, reason: Reason) -> Culprit<'d> {
        let program = self.graph.program;
        let is_here = |&id: &RecordId| {
            reason == Reason::Overlaid
                && program.types.records[id].loc == loc
                && can_be_split(&program.types, id)
        };
        let union = program
            .types
            .records
            .indices()
            .find(is_here)
            .filter(|id| !program.wishes.split_unions.contains(id));
        let line = union.and_then(|id| program.record_names(id).into_iter().next());
        let advice = line.map(|name| {
            format!(
                "if no member is read after another was written, list `{name}` under `unions` in the config"
            )
        });
        Culprit {
            loc,
            reason,
            what: reason.describe().into(),
            advice: advice.or(reason.advice().map(String::from)),
            places: FxHashSet::from_iter([loc]),
            victims: Vec::new(),
        }
    }
}
