//! Proves that a polynomial is natural (not negative) from others that are, by eliminating one
//! unknown at a time, the newest first.

use std::rc::Rc;

use super::polynomial::{Polynomial, Unknown};

/// A proof gives up after this many steps.
const MAX_STEPS: u32 = 60;
const MAX_FACTS: usize = 64;

/// Polynomials that are natural.
#[derive(Clone, Default)]
pub struct Inequalities(Vec<Rc<Polynomial>>);

impl Inequalities {
    pub fn add(&mut self, natural: &Polynomial) {
        let natural = natural.reduced();
        if natural.as_constant().is_none()
            && natural.is_small()
            && self.0.len() < MAX_FACTS
            && self.0.iter().all(|fact| **fact != natural)
        {
            self.0.push(Rc::new(natural));
        }
    }

    /// Leaves what holds in both.
    pub fn intersect(&mut self, other: &Inequalities) {
        self.0.retain(|fact| other.0.contains(fact));
    }

    pub fn proves(&self, goal: &Polynomial) -> bool {
        self.search(goal, &mut MAX_STEPS.clone())
    }

    fn search(&self, goal: &Polynomial, steps: &mut u32) -> bool {
        let goal = goal.reduced();
        let Some(unknown) = goal.unknowns().max() else { return goal.constant_term() >= 0 };
        if *steps == 0 || !goal.is_small() {
            return false;
        }
        *steps -= 1;
        // A fact about a later unknown may hold the link: `x < width` and `0 <= x` give `0 < width`.
        self.lesser(&goal, unknown, steps).iter().any(|rest| self.search(rest, steps))
            || self.0.iter().rev().filter(|fact| fact.mentions(unknown) && !fact.precedes(unknown + 1)).any(
                |fact| {
                    let rest = goal.minus(fact);
                    !rest.mentions(unknown) && self.search(&rest, steps)
                },
            )
    }

    /// Polynomials without `unknown` or any later one, each of which proves `goal` if it is natural.
    fn lesser(&self, goal: &Polynomial, unknown: Unknown, steps: &mut u32) -> Vec<Polynomial> {
        let Some((slope, _)) = goal.linear_in(unknown) else { return Vec::new() };
        let mut found = Vec::new();
        for fact in self.0.iter().rev().filter(|fact| fact.mentions(unknown) && fact.precedes(unknown + 1)) {
            let Some(own) =
                fact.linear_in(unknown).and_then(|(own, _)| own.as_constant()).filter(|&own| own != 0)
            else {
                continue;
            };
            let weight = slope.scaled(own.signum());
            if self.search(&weight, steps) {
                found.push(goal.scaled(own.abs()).minus(&fact.times(&weight)));
            }
        }
        found
    }

    /// Some polynomials in the unknowns before `first_local` that are at least `value`.
    pub fn upper_bounds(&self, value: &Polynomial, first_local: Unknown) -> Vec<Polynomial> {
        let (mut found, mut pending, mut steps) = (Vec::new(), vec![value.clone()], MAX_STEPS);
        while let Some(bound) = pending.pop().filter(|_| steps > 0) {
            steps -= 1;
            let Some(unknown) = bound.unknowns().max().filter(|&unknown| unknown >= first_local) else {
                found.push(bound);
                continue;
            };
            let Some((slope, _)) = bound.linear_in(unknown) else { continue };
            for fact in self.0.iter().filter(|fact| fact.mentions(unknown) && fact.precedes(unknown + 1)) {
                let weight = fact.linear_in(unknown).and_then(|(own, _)| slope.divided(-own.as_constant()?));
                let is_natural = |weight: &Polynomial| self.search(weight, &mut steps);
                pending.extend(
                    weight
                        .filter(is_natural)
                        .map(|weight| bound.plus(&fact.times(&weight)))
                        .filter(Polynomial::is_small),
                );
            }
        }
        found
    }
}
