//! Ranges of integers, and C's arithmetic on them.

use crate::ctypes::IntRange;
use crate::ir::BinaryOp;

/// A counter moves by less than this.
pub const SMALL_STEP: i128 = 1 << 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Interval {
    pub min: i128,
    pub max: i128,
}

impl Interval {
    pub const ANY: Interval = Interval { min: i128::MIN, max: i128::MAX };
    pub const TRUTH: Interval = Interval { min: 0, max: 1 };

    pub fn exactly(value: i128) -> Interval {
        Interval { min: value, max: value }
    }

    /// All values of a type.
    pub fn of(ty: Option<IntRange>) -> Interval {
        match ty {
            Some(IntRange { bits: bits @ ..=64, signed: true }) => {
                Interval { min: -1 << (bits - 1), max: (1 << (bits - 1)) - 1 }
            }
            Some(IntRange { bits: bits @ ..=64, signed: false }) => Interval { min: 0, max: (1 << bits) - 1 },
            _ => Interval::ANY,
        }
    }

    pub fn constant(self) -> Option<i128> {
        (self.min == self.max).then_some(self.min)
    }

    pub fn contains(self, other: Interval) -> bool {
        self.min <= other.min && other.max <= self.max
    }

    pub fn union(self, other: Interval) -> Interval {
        Interval { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    pub fn intersection(self, other: Interval) -> Option<Interval> {
        Some(Interval { min: self.min.max(other.min), max: self.max.min(other.max) })
            .filter(|common| common.min <= common.max)
    }

    /// After a conversion, which wraps.
    pub fn converted(self, ty: Option<IntRange>) -> Interval {
        let all = Interval::of(ty);
        match (ty, self.constant()) {
            _ if all == Interval::ANY => all,
            _ if all.contains(self) => self,
            (Some(ty), Some(value)) if ty.bits > 1 => Interval::exactly(ty.wrap(value)),
            _ => all,
        }
    }

    /// `self op other` in the type `ty`. Programs let hashes wrap, but a signed counter does not (C11 6.5p5).
    pub fn combined(self, op: BinaryOp, other: Interval, ty: Option<IntRange>) -> Interval {
        let all = Interval::of(ty);
        let small = Interval { min: -SMALL_STEP, max: SMALL_STEP };
        let counts = ty.is_some_and(|ty| ty.signed)
            && matches!(op, BinaryOp::Add | BinaryOp::Sub)
            && (small.contains(self) || small.contains(other));
        match counts && all != Interval::ANY {
            true => self.exact(op, other).and_then(|exact| exact.intersection(all)).unwrap_or(all),
            false => self.wrapping(op, other, ty),
        }
    }

    /// The same where any result may wrap.
    pub fn wrapping(self, op: BinaryOp, other: Interval, ty: Option<IntRange>) -> Interval {
        match self.exact(op, other) {
            _ if op.is_comparison() => Interval::TRUTH,
            Some(exact) => exact.converted(ty),
            None => Interval::of(ty),
        }
    }

    /// The result in unbounded integers.
    pub fn exact(self, op: BinaryOp, other: Interval) -> Option<Interval> {
        let corners = |apply: fn(i128, i128) -> Option<i128>| {
            let pairs = [self.min, self.max].map(|a| [other.min, other.max].map(|b| apply(a, b)));
            let mut values = pairs.into_iter().flatten().map(|value| value.map(Interval::exactly));
            let first = values.next()??;
            values.try_fold(first, |all, value| Some(all.union(value?)))
        };
        let is_count = Interval { min: 0, max: 63 }.contains(other);
        let up_to = |max| Some(Interval { min: 0, max });
        match op {
            BinaryOp::Add => corners(i128::checked_add),
            BinaryOp::Sub => corners(i128::checked_sub),
            BinaryOp::Mul => corners(i128::checked_mul),
            BinaryOp::Div if other.min > 0 => corners(i128::checked_div),
            BinaryOp::Div if self.min >= 0 && other.min >= 0 => up_to(self.max),
            BinaryOp::Rem if self.min >= 0 && other.min >= 0 => up_to(self.max.min((other.max - 1).max(0))),
            BinaryOp::Rem if self.min >= 0 => up_to(self.max),
            BinaryOp::Rem if other.min > 0 => Some(Interval { min: 1 - other.max, max: other.max - 1 }),
            BinaryOp::Shl if is_count => corners(|value, count| value.checked_mul(1 << count)),
            BinaryOp::Shr if is_count => corners(|value, count| Some(value >> count)),
            BinaryOp::Shr if self.min >= 0 => up_to(self.max),
            BinaryOp::And => {
                up_to([self, other].into_iter().filter(|side| side.min >= 0).map(|side| side.max).min()?)
            }
            BinaryOp::Or | BinaryOp::Xor if self.min >= 0 && other.min >= 0 => {
                up_to(i128::MAX >> ((self.max | other.max).leading_zeros() - 1))
            }
            _ => None,
        }
    }

    /// The values for which `value op other` can hold.
    pub fn satisfying(self, op: BinaryOp, other: Interval) -> Option<Interval> {
        let allowed = match op {
            BinaryOp::Eq => other,
            BinaryOp::Lt => Interval { max: other.max.saturating_sub(1), ..Interval::ANY },
            BinaryOp::Le => Interval { max: other.max, ..Interval::ANY },
            BinaryOp::Gt => Interval { min: other.min.saturating_add(1), ..Interval::ANY },
            BinaryOp::Ge => Interval { min: other.min, ..Interval::ANY },
            _ if other.constant() == Some(self.min) => Interval { min: self.min.saturating_add(1), ..self },
            _ if other.constant() == Some(self.max) => Interval { max: self.max.saturating_sub(1), ..self },
            _ => self,
        };
        self.intersection(allowed)
    }
}

/// What the walk knows of an integer, if no small step of a signed one overflows, and in any case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Estimate {
    pub usual: Interval,
    pub sure: Interval,
}

impl From<Interval> for Estimate {
    fn from(range: Interval) -> Estimate {
        Estimate { usual: range, sure: range }
    }
}

impl Estimate {
    pub fn union(self, other: Estimate) -> Estimate {
        Estimate { usual: self.usual.union(other.usual), sure: self.sure.union(other.sure) }
    }

    pub fn intersection(self, other: Estimate) -> Option<Estimate> {
        Some(Estimate {
            usual: self.usual.intersection(other.usual)?,
            sure: self.sure.intersection(other.sure)?,
        })
    }

    pub fn converted(self, ty: Option<IntRange>) -> Estimate {
        Estimate { usual: self.usual.converted(ty), sure: self.sure.converted(ty) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ctypes::{TypeId, Types};
    use crate::ir::constant::{Constant, fold_binary};

    #[test]
    fn results_hold_what_c_computes() {
        use BinaryOp::*;
        let (types, mut random) = (Types::default(), fastrand::Rng::with_seed(1));
        for _ in 0..20_000 {
            let ty = [TypeId::INT, TypeId::UINT, TypeId::LONG, TypeId::ULONG][random.usize(..4)];
            let (op, range) =
                ([Add, Sub, Mul, Div, Rem, Shl, Shr, And, Or, Xor][random.usize(..10)], types.int_range(ty));
            let mut draw = |is_count: bool| {
                let limit = if is_count { 0..32 } else { -(1 << random.u32(1..14))..1 << random.u32(1..14) };
                let mut three = [(); 3].map(|()| range.unwrap().wrap(random.i128(limit.clone())));
                three.sort();
                (Interval { min: three[0], max: three[2] }, three[1])
            };
            let ((left, a), (right, b)) = (draw(false), draw(op.is_shift()));
            if let Some(Constant::Int(value)) =
                fold_binary(&types, op, Constant::Int(a), Constant::Int(b), ty)
            {
                let result = left.combined(op, right, range);
                assert!(result.contains(Interval::exactly(value)), "{a} {op:?} {b} is not in {result:?}");
            }
        }
    }
}
