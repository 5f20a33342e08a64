//! Chooses the base of each local cursor.
//!
//! Cursors that are assigned to each other form a group. It needs no variable for its base if an argument or a
//! path has that base wherever a member's is needed. Otherwise it gets a variable, which each store to a member
//! sets. That must then have each member's base where it is needed, or else the group is broken up.

use std::collections::BTreeMap;

use petgraph::unionfind::UnionFind;

use super::flow::{self, Findings, Membership};
use super::holders::{Holder, Holders, storage};
use super::relation::{NIL, Set, each, only};
use super::{Base, Function, Group, Plan};
use crate::ir::{ExprId, ExprKind, LocalId, Node, StmtKind};

/// Which cursors a cursor may share a variable with. It moves down each time that its group fails.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Sharing {
    /// Also with those that it is compared or passed with.
    Related,
    Copies,
    /// Unless either is tested for null.
    UntestedCopies,
    None,
}

struct Planner<'a> {
    function: &'a Function<'a>,
    holders: &'a Holders,
    cursors: Vec<(usize, LocalId)>,
    copies: Vec<(usize, usize)>,
    /// A path that each cursor is set from.
    sources: BTreeMap<usize, ExprId>,
}

pub(super) fn plan(function: &Function) -> Plan {
    let holders = &Holders::find(function);
    let graph = &function.pointers.proofs.flow.graph(function.body);
    let followed = holders.cursors.iter().filter_map(|&local| Some((holders.of_locals[local]?, local)));
    let mut planner = Planner {
        function,
        holders,
        cursors: followed.collect(),
        copies: Vec::new(),
        sources: BTreeMap::new(),
    };
    planner.find_copies();

    let mut groups = planner.groups(&planner.copies);
    groups.iter_mut().for_each(|group| *group = Membership { is_alone: false, clears_base: false, ..*group });
    let first = flow::run(function, graph, holders, &groups);
    let at_hand = planner.bases_at_hand(&groups, &first);
    let is_free = |cursor: usize| !at_hand.contains_key(&groups[cursor].leader);
    let related = Vec::from_iter(first.compared.iter().copied().chain(planner.passed_together(&first)));

    let mut sharing = vec![Sharing::Related; holders.all.len()];
    let (members, findings) = loop {
        let allows = |&(a, b): &(usize, usize), least| sharing[a] <= least && sharing[b] <= least;
        let copies = planner.copies.iter().filter(|&link| {
            allows(link, Sharing::Copies)
                || allows(link, Sharing::UntestedCopies)
                    && !planner.is_tested(link.0)
                    && !planner.is_tested(link.1)
        });
        let others = related
            .iter()
            .filter(|&link| allows(link, Sharing::Related) && is_free(link.0) && is_free(link.1));
        let mut members = planner.groups(&Vec::from_iter(copies.chain(others).copied()));
        for &(cursor, _) in planner.cursors.iter().filter(|&&(cursor, _)| !is_free(cursor)) {
            members[cursor] = groups[cursor];
        }
        let findings = flow::run(function, graph, holders, &members);
        let fails = |&(cursor, _): &(usize, LocalId)| {
            let Membership { leader, is_alone, .. } = members[cursor];
            (is_free(cursor) && !is_alone && findings.needed[cursor] & only(storage(leader)) == 0)
                .then_some(leader)
        };
        let failed = Vec::from_iter(planner.cursors.iter().filter_map(fails));
        if failed.is_empty() {
            break (members, findings);
        }
        for &(cursor, _) in
            planner.cursors.iter().filter(|&&(cursor, _)| failed.contains(&members[cursor].leader))
        {
            sharing[cursor] = match sharing[cursor] {
                Sharing::Related => Sharing::Copies,
                Sharing::Copies => Sharing::UntestedCopies,
                Sharing::UntestedCopies | Sharing::None => Sharing::None,
            };
        }
    };

    let mut planned = BTreeMap::<usize, Group>::new();
    for &(cursor, local) in &planner.cursors {
        let leader = members[cursor].leader;
        let new = Group { base: at_hand.get(&leader).copied(), members: Vec::new(), source: None };
        let group = planned.entry(leader).or_insert(new);
        group.members.push(local);
        group.source = group.source.or(planner.sources.get(&cursor).copied());
    }
    let surplus = holders.cursors.iter().filter(|&&local| holders.of_locals[local].is_none());
    let surplus = surplus.map(|&local| Group { base: None, members: vec![local], source: None });
    Plan { groups: planned.into_values().chain(surplus).collect(), shared: findings.shared }
}

impl Planner<'_> {
    fn find_copies(&mut self) {
        let (function, holders) = (self.function, self.holders);
        function.body.walk(&mut |node| {
            let (target, value) = match node {
                Node::Stmt(stmt) if let StmtKind::Declare(local, Some(value)) = stmt.kind => (local, value),
                Node::Expr(expr)
                    if let ExprKind::Assign(_, value) = *function.body.kind(expr)
                        && let Some(local) = function.local_of(expr) =>
                {
                    (local, value)
                }
                _ => return,
            };
            let Some(&(cursor, _)) = self.cursors.iter().find(|&&(_, local)| local == target) else { return };
            for origin in function.origins(value) {
                match holders.cursor_at(function, origin) {
                    Some(other) if holders.elements[other] == holders.elements[cursor] => {
                        self.copies.push((cursor, other))
                    }
                    None if holders.at(function, origin).is_some() => {
                        _ = self.sources.entry(cursor).or_insert(origin)
                    }
                    _ => {}
                }
            }
        });
    }

    fn is_tested(&self, cursor: usize) -> bool {
        let function = self.function;
        matches!(self.holders.all[cursor], Holder::Cursor(local) if function.pointers.is_tested_for_null(function.local_type(local)))
    }

    /// The parameters that arrive with the same base.
    fn passed_together(&self, findings: &Findings) -> Vec<(usize, usize)> {
        let params = self.cursors.iter().filter(|(_, local)| self.function.body.params.contains(local));
        let params = Vec::from_iter(params.map(|&(cursor, _)| cursor));
        let pairs = params.iter().flat_map(|&a| params.iter().map(move |&b| (a, b)));
        pairs.filter(|&(a, b)| findings.given[a] & only(b) != 0).collect()
    }

    /// The leader is the first parameter, or else the first member.
    fn groups(&self, links: &[(usize, usize)]) -> Vec<Membership> {
        let mut sets = UnionFind::new(self.holders.all.len());
        links.iter().for_each(|&(a, b)| _ = sets.union(a, b));
        let mut groups = flow::without_groups(self.holders);
        let is_param = |local| self.function.body.params.contains(local);
        for &(cursor, _) in &self.cursors {
            let members = self.cursors.iter().filter(|&&(other, _)| sets.equiv(cursor, other));
            let leader = members.clone().min_by_key(|(other, local)| (!is_param(local), *other));
            let is_alone = members.count() == 1;
            let leader = leader.map_or(cursor, |&(leader, _)| leader);
            groups[cursor] = Membership { leader, is_alone, clears_base: is_alone || self.is_tested(cursor) };
        }
        groups
    }

    /// For each group that has one, by its leader, the base that takes the fewest loads.
    fn bases_at_hand(&self, groups: &[Membership], findings: &Findings) -> BTreeMap<usize, Base> {
        let mut candidates = BTreeMap::<usize, (Set, Set)>::new();
        for &(cursor, _) in &self.cursors {
            let (given, needed) = candidates.entry(groups[cursor].leader).or_insert((Set::MAX, Set::MAX));
            (*given, *needed) = (*given & findings.given[cursor], *needed & findings.needed[cursor]);
        }
        let best = |(leader, (given, needed)): (usize, (Set, Set))| {
            // A group that is only ever null says nothing of any holder.
            let holders = each(if given & only(NIL) == 0 { given & needed } else { 0 });
            let bases = holders.filter_map(|holder| match *self.holders.all.get(holder)? {
                _ if self.holders.elements[holder] != self.holders.elements[leader] => None,
                Holder::Argument(base) => Some((0, base?)),
                Holder::Path(base @ (Base::Slice(_) | Base::Array(_)), ref inputs) if !inputs.has_call => {
                    Some((inputs.loads.len(), base))
                }
                _ => None,
            });
            Some((leader, bases.min_by_key(|&(loads, _)| loads)?.1))
        };
        candidates.into_iter().filter_map(best).collect()
    }
}
