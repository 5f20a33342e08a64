//! Runs the analysis until its guesses hold: which pointers are hooks, what is generic, and what dead code can stay.
//!
//! Each guess is checked in the solved graph, so a wrong one costs a pass and nothing else.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::generics::Choices;
use super::heap::Heap;
use super::hooks::{Decisions, Hook};
use super::plan::{Plan, Survey};
use super::{Border, Pointers, collect, dead_code, solve};
use crate::analysis::allocators::{self, Allocators, has_allocator_type};
use crate::analysis::cfg::ControlFlow;
use crate::analysis::layouts::Exposures;
use crate::analysis::{Proofs, tags, tails};
use crate::ir::{Body, ExprKind, Program, SymbolId};
use crate::project::PointerMode;
use crate::source::Loc;

/// After this many revisions, no guess is made.
const MAX_REVISIONS: usize = 6;

struct Attempts<'a, 'b> {
    program: &'a Program,
    mode: PointerMode,
    proofs: Arc<Proofs<'a>>,
    allocators: Allocators,
    first_plan: Plan,
    plan: Plan,
    add_callers: Option<&'b mut dyn FnMut(&mut Border)>,
}

pub fn best<'a>(
    program: &'a Program,
    exposures: &Exposures,
    mode: PointerMode,
    knows_hooks: bool,
    add_callers: Option<&mut dyn FnMut(&mut Border)>,
) -> Pointers<'a> {
    let flow = ControlFlow::new(program);
    let allocators = allocators::find(program, &flow);
    let proofs = Arc::new(Proofs::new(program, flow, exposures, &allocators.keys().copied().collect()));
    let (has_api, is_managed) = (add_callers.is_some(), mode == PointerMode::Managed);
    let mut plan = Plan::cautious(has_api, (!knows_hooks).then(Decisions::default));
    if is_managed && !has_api {
        (plan.generics, plan.raw_ascents) = (Choices::all(program), Some(FxHashSet::default()));
        plan.split_unions.extend(&program.wishes.split_unions);
        // Go code may make such a struct itself, or read any member of a union.
        if !program.has_go_callers {
            plan.tails = tails::find(program);
            plan.split_unions.extend(tags::well_tagged_unions(program, &proofs.flow, exposures, &allocators));
        }
    }
    let mut attempts =
        Attempts { program, mode, proofs, allocators, first_plan: plan.clone(), plan, add_callers };

    let dead = if is_managed { dead_code::unused(program) } else { FxHashSet::default() };
    let survey = Survey::new(program, (&attempts.proofs, &attempts.allocators), dead.clone(), None);
    let live = attempts.settled(&survey);
    if dead.is_empty() {
        return live;
    }
    let wanted = dead_code::managed_count(&live, &dead);
    let everything =
        Survey::new(program, (&attempts.proofs, &attempts.allocators), FxHashSet::default(), Some(&survey));
    attempts.decide_hooks_in(&dead, &everything);
    let suspects = match attempts.once_more(&everything) {
        (whole, true) if dead_code::managed_count(&whole, &dead) >= wanted => return whole,
        (whole, _) => dead_code::suspects(&whole, &dead),
    };
    if suspects.is_empty() || suspects.len() == dead.len() {
        return live;
    }
    match attempts.once_more(&Survey::new(
        program,
        (&attempts.proofs, &attempts.allocators),
        suspects,
        Some(&survey),
    )) {
        (most, true) if dead_code::managed_count(&most, &dead) >= wanted => most,
        _ => live,
    }
}

/// The analysis that there would be if the C at these places demoted nothing.
pub fn without<'a>(pointers: &Pointers<'a>, ignored: FxHashSet<Loc>) -> Pointers<'a> {
    let plan = Plan { ignored, ..pointers.first_plan.clone() };
    let mut attempts = Attempts {
        program: pointers.graph.program,
        mode: PointerMode::Managed,
        proofs: pointers.proofs.clone(),
        allocators: pointers.heap.allocators.clone(),
        first_plan: plan.clone(),
        plan,
        add_callers: None,
    };
    attempts.settled(&Survey::new(
        pointers.graph.program,
        (&pointers.proofs, &pointers.heap.allocators),
        pointers.left_out.clone(),
        None,
    ))
}

impl<'a> Attempts<'a, '_> {
    fn collect(&self, survey: &Survey) -> Pointers<'a> {
        let heap = Heap::new(self.allocators.clone());
        let mut pointers =
            collect::collect(self.program, &self.proofs, (&self.first_plan, &self.plan), survey, heap);
        pointers.note_lent_texts(&survey.lent_texts);
        pointers
    }

    fn solve(&mut self, pointers: &mut Pointers<'a>) {
        pointers.add_wishes();
        if let Some(add_callers) = &mut self.add_callers {
            add_callers(&mut Border(pointers));
        }
        solve::solve(&mut pointers.graph, self.mode);
    }

    /// An analysis whose guesses all hold, and are all of use.
    fn settled(&mut self, survey: &Survey) -> Pointers<'a> {
        let mut pointers = self.collect(survey);
        let mut has_guessed = self.plan.generics.add_records(&pointers);
        if self.plan.hooks.is_none() {
            let decisions = std::mem::take(&mut pointers.heap.hooks.decisions);
            has_guessed |= !decisions.is_empty();
            self.plan.hooks = Some(decisions);
        }
        if has_guessed {
            pointers = self.collect(survey);
        }
        for revision in 1.. {
            self.solve(&mut pointers);
            let broken = pointers.heap.broken_hooks(&pointers.graph);
            self.plan.hooks.get_or_insert_default().retain(|call, _| !broken.contains(call));
            if !(self.plan.revise_layouts(&pointers) | self.plan.generics.revise(&pointers))
                && broken.is_empty()
            {
                break;
            }
            if revision >= MAX_REVISIONS {
                let mut hooks = self.plan.hooks.take().unwrap_or_default();
                hooks.retain(|_, hook| revision == MAX_REVISIONS && matches!(hook, Hook::Allocator(_)));
                self.plan = Plan {
                    ignored: self.plan.ignored.clone(),
                    ..Plan::cautious(self.plan.has_api, Some(hooks))
                };
            }
            pointers = self.collect(survey);
        }
        pointers
    }

    /// Adds the calls of definitions that have been left out so far.
    fn decide_hooks_in(&mut self, added: &FxHashSet<SymbolId>, survey: &Survey) {
        let types = &self.program.types;
        let calls_hook = |body: &Body| {
            body.exprs.iter_enumerated().any(|(call, expr)| {
                let ExprKind::Call(callee, _) = expr.kind else { return false };
                self.program.callee(body, call).is_none()
                    && types
                        .pointee(body.exprs[callee].ty)
                        .is_some_and(|target| has_allocator_type(types, target))
            })
        };
        let has_hook = added.iter().filter_map(|&id| self.program.body(id)).any(calls_hook);
        if let Some(mut hooks) = self.plan.hooks.take_if(|_| has_hook && self.first_plan.hooks.is_none()) {
            let decisions = self.collect(survey).heap.hooks.decisions;
            hooks.extend(decisions.into_iter().filter(|((caller, _), _)| added.contains(caller)));
            self.plan.hooks = Some(hooks);
        }
    }

    /// An analysis of other definitions by the same plan, and whether that holds for them.
    fn once_more(&mut self, survey: &Survey) -> (Pointers<'a>, bool) {
        let mut pointers = self.collect(survey);
        self.solve(&mut pointers);
        let holds = pointers.heap.broken_hooks(&pointers.graph).is_empty()
            && pointers.generics_hold()
            && !self.plan.clone().revise_layouts(&pointers);
        (pointers, holds)
    }
}
