//! What is known at one point of a run, and how two paths meet.

use std::collections::BTreeMap;

use super::inequalities::Inequalities;
use super::polynomial::{Polynomial, Unknown};
use super::{Need, Run};
use crate::ctypes::TypeId;
use crate::ir::LocalId;

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Number(Polynomial),
    /// The parameter at this position, plus so many bytes.
    Pointer(usize, Polynomial),
    Other,
}

impl Value {
    /// The number, or the pointer's offset.
    pub fn amount(&self) -> Option<&Polynomial> {
        match self {
            Value::Number(amount) | Value::Pointer(_, amount) => Some(amount),
            Value::Other => None,
        }
    }

    pub fn with(&self, amount: Polynomial) -> Value {
        match *self {
            Value::Number(_) => Value::Number(amount),
            Value::Pointer(param, _) => Value::Pointer(param, amount),
            Value::Other => Value::Other,
        }
    }

    /// Whether both are numbers, or both point into one parameter's object.
    pub fn is_like(&self, other: &Value) -> bool {
        self.with(Polynomial::default()) == other.with(Polynomial::default())
    }
}

/// When a call is sure to come to a point.
#[derive(Clone, Default, PartialEq)]
pub struct Certainty {
    /// These are natural.
    pub conditions: Vec<Polynomial>,
    /// These parameters are not null.
    pub given: Vec<usize>,
    /// The loops around it, which run every round from 0 to the given one.
    pub rounds: Vec<(Unknown, Polynomial)>,
}

#[derive(Clone)]
pub struct State {
    pub values: BTreeMap<LocalId, Value>,
    pub facts: Inequalities,
    pub certainty: Option<Certainty>,
    /// The parameters of which this round of a loop has read an element that is not zero.
    pub not_ended: Vec<usize>,
}

impl State {
    pub fn at_entry() -> State {
        State {
            values: BTreeMap::new(),
            facts: Inequalities::default(),
            certainty: Some(Certainty::default()),
            not_ended: Vec::new(),
        }
    }

    /// `need` in the round in which it is largest, if the parameters alone decide it.
    pub fn need_at_entry(&self, param: usize, need: Need, first_local: Unknown) -> Option<Need> {
        let certainty =
            self.certainty.as_ref().filter(|known| known.given.iter().all(|&given| given == param))?;
        let mut bytes = need.bytes;
        for (round, last) in certainty.rounds.iter().rev() {
            let (slope, first) = bytes.linear_in(*round)?;
            let rises = slope.as_constant().is_none_or(|slope| slope > 0);
            bytes = if rises { first.plus(&slope.times(last)) } else { first };
        }
        let mut positive = Inequalities::default();
        positive.add(&bytes.shifted(-1));
        let mut conditions: Vec<Polynomial> = Vec::new();
        for condition in certainty.conditions.iter().chain(&need.conditions).map(Polynomial::reduced) {
            if !positive.proves(&condition)
                && condition != bytes.shifted(-1).reduced()
                && !conditions.contains(&condition)
            {
                conditions.push(condition);
            }
        }
        let is_usable = |part: &Polynomial| part.precedes(first_local) && part.is_small();
        let is_possible = bytes.as_constant().is_none_or(|bytes| bytes > 0)
            && conditions.iter().all(|condition| condition.as_constant().is_none());
        (is_possible && is_usable(&bytes) && conditions.iter().all(is_usable))
            .then_some(Need { bytes, conditions })
    }
}

impl Run<'_> {
    pub fn unknown(&mut self) -> Polynomial {
        self.next_unknown += 1;
        Polynomial::unknown(self.next_unknown - 1)
    }

    /// A value of which nothing but the type is known.
    pub fn any(&mut self, ty: TypeId, state: &mut State) -> Value {
        let Some(range) = self.program.types.int_range(ty) else { return Value::Other };
        let number = self.unknown();
        if !range.signed {
            state.facts.add(&number);
        }
        Value::Number(number)
    }

    /// Like `proves`. What was only assumed is a condition of the needs from here on.
    pub fn relies_on(&mut self, goal: &Polynomial, state: &mut State) -> bool {
        if state.facts.proves(goal) {
            return true;
        }
        let holds = self.proves(&state.facts, goal);
        state
            .certainty
            .iter_mut()
            .filter(|_| holds)
            .for_each(|certainty| certainty.conditions.push(goal.clone()));
        holds
    }

    /// A need that is computed from the parameters holds only if `number` fits in so many bits.
    pub fn relies_on_width(&self, number: &Polynomial, bits: u32, state: &mut State) {
        if let (Some(certainty), true) =
            (&mut state.certainty, bits <= 32 && number.precedes(self.first_local()))
        {
            certainty.conditions.push(number.scaled(-1).shifted((1 << bits) - 1));
        }
    }

    pub fn is_followed(&self, local: LocalId) -> bool {
        let ty = self.body.locals[local].ty;
        self.program.types.is_scalar(ty)
            && !self.program.types.qualifiers(ty).contains(crate::ctypes::Qualifiers::VOLATILE)
            && !self.lengths.proofs.is_addressed(self.symbol, local)
    }

    pub fn declare(&mut self, local: LocalId, value: Value, state: &mut State) {
        match self.is_followed(local) {
            true => _ = state.values.insert(local, value),
            false => self.lose(&value),
        }
    }

    /// The value where two paths meet, with what holds of it added to `facts`.
    pub fn either(&mut self, paths: [(&Value, &State); 2], facts: &mut Inequalities) -> Value {
        let [(first, first_state), (second, second_state)] = paths;
        if first == second {
            return first.clone();
        }
        let (Some(a), Some(b), true) = (first.amount(), second.amount(), first.is_like(second)) else {
            self.lose(first);
            self.lose(second);
            return Value::Other;
        };
        let either = self.unknown();
        for bound in [a, b, &Polynomial::default()] {
            for sign in [1, -1] {
                let holds =
                    |value: &Polynomial, state: &State| state.facts.proves(&bound.minus(value).scaled(sign));
                if holds(a, first_state) && holds(b, second_state) {
                    facts.add(&bound.minus(&either).scaled(sign));
                }
            }
        }
        first.with(either)
    }

    /// `None` is a point that nothing reaches.
    pub fn meet(&mut self, first: Option<State>, second: Option<State>) -> Option<State> {
        let (Some(a), Some(b)) = (&first, &second) else { return first.or(second) };
        let mut state = State {
            values: BTreeMap::new(),
            facts: a.facts.clone(),
            certainty: None,
            not_ended: a.not_ended.clone(),
        };
        state.not_ended.retain(|param| b.not_ended.contains(param));
        state.facts.intersect(&b.facts);
        for local in a.values.keys().chain(b.values.keys().filter(|local| !a.values.contains_key(local))) {
            self.steps += 1;
            // A variable that one path has not set holds nothing that the program can use.
            let value = match (a.values.get(local), b.values.get(local)) {
                (Some(x), Some(y)) => self.either([(x, a), (y, b)], &mut state.facts),
                (x, y) => x.or(y).cloned().unwrap_or(Value::Other),
            };
            state.values.insert(*local, value);
        }
        Some(state)
    }
}
