//! How many bytes a function uses behind each pointer parameter, in terms of its integer parameters.
//!
//! The function is run once on unknowns. A variable holds a polynomial, or a parameter's address plus
//! one; a loop is run once for all its rounds; and conditions give inequalities. A pointer that goes
//! where this cannot follow has no limit. Sums of 32 bits or more are taken not to overflow, which
//! holds for offsets inside a real object.

mod conditions;
mod expressions;
mod inequalities;
mod polynomial;
mod state;
mod statements;

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Proofs;
use super::call_graph::CallGraph;
use super::summaries::{Summaries, Uses};
use crate::ir::{Body, Program, SymbolId};
use inequalities::Inequalities;
pub use polynomial::{Polynomial, Unknown};
use state::{State, Value};

/// A larger function is not followed to its end.
const MAX_STEPS: u32 = 5_000;
const MAX_ACCESSES: usize = 200;

/// Bytes that a call is sure to use, if the pointer is not null and the conditions are natural.
#[derive(Clone, Debug, PartialEq)]
pub struct Need {
    pub bytes: Polynomial,
    pub conditions: Vec<Polynomial>,
}

#[derive(Clone, Default)]
pub struct Extent {
    /// No access lies outside this many bytes.
    pub limit: Option<Polynomial>,
    pub needs: Vec<Need>,
    /// The limit comes from going through the elements, and not from picking one.
    pub is_range: bool,
    /// With a null pointer or a negative number, the function does more than give up.
    pub is_optional: bool,
    /// A zero element may end the reading.
    pub stops_at_nul: bool,
    /// It is moved to before its start, as to a header or the struct around it.
    pub steps_before: bool,
}

#[derive(Default)]
pub struct Extents {
    pub params: Vec<Extent>,
    /// The signed parameters that the limits take to be natural.
    pub assumed: Vec<Unknown>,
}

pub struct Lengths<'a> {
    program: &'a Program,
    proofs: &'a Proofs<'a>,
    summaries: &'a Summaries,
    /// Among the functions that take a buffer, since no others are entered.
    calls: CallGraph,
    known: RefCell<FxHashMap<SymbolId, Rc<Extents>>>,
}

/// A pointer to one struct has no length worth the time.
fn is_buffer(program: &Program, summaries: &Summaries, function: SymbolId, position: usize) -> bool {
    let types = &program.types;
    let param = program.body(function).and_then(|body| Some(&body.locals[*body.params.get(position)?]));
    param.and_then(|param| types.pointee(param.ty)).is_some_and(|target| match types.record_id(target) {
        Some(_) => summaries.uses(function, position).contains(Uses::INDEXED),
        None => types.signature(target).is_none(),
    })
}

impl<'a> Lengths<'a> {
    pub fn new(program: &'a Program, proofs: &'a Proofs<'a>, summaries: &'a Summaries) -> Lengths<'a> {
        let takes_buffer = |id| {
            let count = program.body(id).map_or(0, |body| body.params.len());
            (0..count).any(|position| is_buffer(program, summaries, id, position))
        };
        Lengths {
            program,
            proofs,
            summaries,
            calls: CallGraph::among(program, &takes_buffer),
            known: RefCell::default(),
        }
    }

    /// Whether the function stays between the pointer at `start` and the next parameter, taken as its end.
    pub fn stays_before_end(&self, function: SymbolId, start: usize) -> bool {
        let Some(body) = self.program.body(function) else { return false };
        let types = &self.program.types;
        let size = types.pointee(body.locals[body.params[start]].ty).and_then(|target| types.size_of(target));
        let end = Polynomial::unknown(start as Unknown + 1).scaled(size.unwrap_or(1).max(1).into());
        let extents = Run { range: Some((start, end.clone())), ..Run::new(self, function, body) }.finish();
        extents.params[start]
            .limit
            .as_ref()
            .is_some_and(|limit| *limit == end || limit.as_constant() == Some(0))
    }

    pub fn of(&self, function: SymbolId) -> Rc<Extents> {
        if let Some(known) = self.known.borrow().get(&function) {
            return known.clone();
        }
        let run = |body| crate::stack::deeper(|| Run::new(self, function, body).finish());
        let extents = Rc::new(self.program.body(function).map(run).unwrap_or_default());
        self.known.borrow_mut().insert(function, extents.clone());
        extents
    }
}

/// What a run has found of one pointer parameter.
#[derive(Clone, Default)]
struct Findings {
    /// The end of each access, and what holds there.
    ends: Vec<(Polynomial, Inequalities)>,
    needs: Vec<Need>,
    is_lost: bool,
    is_range: bool,
    is_optional: bool,
    stops_at_nul: bool,
    steps_before: bool,
}

struct Run<'r> {
    lengths: &'r Lengths<'r>,
    program: &'r Program,
    symbol: SymbolId,
    body: &'r Body,
    /// A parameter, and the offset from it that the next one is taken to have.
    range: Option<(usize, Polynomial)>,
    findings: Vec<Findings>,
    assumed: Vec<Unknown>,
    next_unknown: Unknown,
    steps: u32,
    /// Above zero in the trial round of a loop, which finds its steps and records nothing.
    trials: u32,
    targets: Vec<statements::Target>,
    /// The loop whose condition is being tested, by the unknown that counts its rounds.
    tested_loop: Option<Unknown>,
    /// The condition being tested only decides whether to return a constant.
    is_guard: bool,
    /// The parameter that each unknown was read through.
    loads: FxHashMap<Unknown, usize>,
}

impl<'r> Run<'r> {
    fn new(lengths: &'r Lengths<'r>, symbol: SymbolId, body: &'r Body) -> Run<'r> {
        Run {
            lengths,
            program: lengths.program,
            symbol,
            body,
            range: None,
            findings: vec![Findings::default(); body.params.len()],
            assumed: Vec::new(),
            next_unknown: body.params.len() as Unknown,
            steps: 0,
            trials: 0,
            targets: Vec::new(),
            tested_loop: None,
            is_guard: false,
            loads: FxHashMap::default(),
        }
    }

    fn first_local(&self) -> Unknown {
        self.body.params.len() as Unknown
    }

    fn finish(mut self) -> Extents {
        let (types, mut state) = (&self.program.types, State::at_entry());
        for (position, &param) in self.body.params.iter().enumerate() {
            let (ty, unknown) = (self.body.locals[param].ty, Polynomial::unknown(position as Unknown));
            let value = match types.int_range(ty) {
                Some(range) => {
                    state.facts.add(&if range.signed { Polynomial::default() } else { unknown.clone() });
                    Value::Number(unknown)
                }
                None if let Some((start, end)) =
                    self.range.clone().filter(|range| range.0 + 1 == position) =>
                {
                    state.facts.add(&unknown);
                    Value::Pointer(start, end)
                }
                None if is_buffer(self.program, self.lengths.summaries, self.symbol, position) => {
                    Value::Pointer(position, Polynomial::default())
                }
                None => {
                    self.findings[position].is_lost = true;
                    Value::Other
                }
            };
            self.declare(param, value, &mut state);
        }
        if !self
            .findings
            .iter()
            .zip(&self.body.params)
            .all(|(found, &param)| found.is_lost || !types.is_pointer(self.body.locals[param].ty))
        {
            self.function(state);
        }
        let is_complete = self.steps < MAX_STEPS;
        let params = std::mem::take(&mut self.findings).into_iter().map(|found| Extent {
            limit: if is_complete && !found.is_lost { self.limit(&found.ends) } else { None },
            is_range: found.is_range && !self.has_constant_limit(&found.ends),
            needs: found.needs,
            is_optional: found.is_optional,
            stops_at_nul: found.stops_at_nul,
            steps_before: found.steps_before,
        });
        Extents { params: params.collect(), assumed: self.assumed }
    }

    /// A bound on all the ends: a multiple of one parameter if there is one.
    fn limit(&mut self, ends: &[(Polynomial, Inequalities)]) -> Option<Polynomial> {
        let first_local = self.first_local();
        let mut candidates = Vec::new();
        for bound in ends.iter().flat_map(|(end, facts)| facts.upper_bounds(end, first_local)) {
            if !candidates.contains(&bound) && candidates.len() < 16 {
                candidates.push(bound);
            }
        }
        candidates.sort_by_key(|bound| (bound.as_constant().is_some(), bound.terms().count()));
        if ends.is_empty() {
            return Some(Polynomial::default());
        }
        candidates.into_iter().find(|limit| {
            let assumed = self.assumed.len();
            let holds = ends.iter().all(|(end, facts)| self.proves(facts, &limit.minus(end)));
            self.assumed.truncate(if holds { usize::MAX } else { assumed });
            holds
        })
    }

    fn has_constant_limit(&self, ends: &[(Polynomial, Inequalities)]) -> bool {
        ends.iter().all(|(end, facts)| !facts.upper_bounds(end, 0).is_empty())
    }

    /// Takes the signed parameters in `goal` to be natural if nothing else will do.
    fn proves(&mut self, facts: &Inequalities, goal: &Polynomial) -> bool {
        if facts.proves(goal) {
            return true;
        }
        let (mut facts, mut added) = (facts.clone(), Vec::new());
        for param in goal.unknowns().filter(|&unknown| unknown < self.first_local()) {
            if !facts.proves(&Polynomial::unknown(param)) {
                facts.add(&Polynomial::unknown(param));
                added.push(param);
            }
        }
        let holds = !added.is_empty() && facts.proves(goal);
        added.retain(|param| holds && !self.assumed.contains(param));
        self.assumed.extend(added);
        holds
    }

    /// The pointer goes where it cannot be followed.
    fn lose(&mut self, value: &Value) {
        if let (&Value::Pointer(param, _), 0) = (value, self.trials) {
            self.findings[param].is_lost = true;
        }
    }

    fn note_step_before(&mut self, value: &Value, state: &State) {
        if let Value::Pointer(param, offset) = value {
            self.findings[*param].steps_before |=
                offset.constant_term() < 0 && state.facts.proves(&offset.scaled(-1).shifted(-1));
        }
    }

    /// Records that at most `bytes` are used at `pointer`.
    fn may_access(&mut self, pointer: &Value, bytes: &Polynomial, state: &State) {
        let (&Value::Pointer(param, ref offset), 0) = (pointer, self.trials) else { return };
        if !self.findings[param].is_lost {
            let is_inside = self.proves(&state.facts, offset) && self.proves(&state.facts, bytes);
            let is_range = bytes.as_constant().is_none() || !offset.precedes(self.first_local());
            let found = &mut self.findings[param];
            found.is_range |= is_range;
            found.ends.push((offset.plus(bytes), state.facts.clone()));
            found.is_lost = !is_inside || found.ends.len() > MAX_ACCESSES;
        }
    }

    /// Records that the last of `need`'s bytes is used.
    fn must_access(&mut self, pointer: &Value, need: Need, state: &State) {
        let (&Value::Pointer(param, ref offset), 0) = (pointer, self.trials) else { return };
        let need = Need { bytes: offset.plus(&need.bytes), ..need };
        let Some(need) = state.need_at_entry(param, need, self.first_local()) else { return };
        let covers = |a: &Need, b: &Need| {
            a.bytes.minus(&b.bytes).as_constant() >= Some(0)
                && a.conditions.iter().all(|own| b.conditions.contains(own))
        };
        let needs = &mut self.findings[param].needs;
        if !needs.iter().any(|known| covers(known, &need)) && needs.len() < 8 {
            needs.retain(|known| !covers(&need, known));
            needs.push(need);
        }
    }

    fn access(&mut self, pointer: &Value, bytes: Polynomial, state: &State) {
        self.may_access(pointer, &bytes, state);
        self.must_access(pointer, Need { conditions: vec![bytes.shifted(-1)], bytes }, state);
    }
}
