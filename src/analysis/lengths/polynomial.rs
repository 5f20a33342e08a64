//! Sums of products of unknown integers.

/// A function's parameters come first, by position. The others stand for values inside it.
pub type Unknown = u32;

type Factors = smallvec::SmallVec<[Unknown; 4]>;

const MAX_DEGREE: usize = 3;
const MAX_TERMS: usize = 8;

/// Terms in order of their factors, each with a coefficient that is not zero.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Polynomial(Vec<(Factors, i128)>);

impl Polynomial {
    pub fn constant(value: i128) -> Polynomial {
        Polynomial::of_terms(vec![(Factors::new(), value)])
    }

    pub fn unknown(unknown: Unknown) -> Polynomial {
        Polynomial(vec![(Factors::from_slice(&[unknown]), 1)])
    }

    fn of_terms(mut terms: Vec<(Factors, i128)>) -> Polynomial {
        terms.sort_unstable();
        terms.dedup_by(|later, first| {
            let is_alike = later.0 == first.0;
            first.1 += if is_alike { later.1 } else { 0 };
            is_alike
        });
        terms.retain(|term| term.1 != 0);
        Polynomial(terms)
    }

    pub fn terms(&self) -> impl DoubleEndedIterator<Item = (&[Unknown], i128)> {
        self.0.iter().map(|(factors, coefficient)| (&factors[..], *coefficient))
    }

    pub fn unknowns(&self) -> impl Iterator<Item = Unknown> {
        self.0.iter().flat_map(|(factors, _)| factors).copied()
    }

    pub fn mentions(&self, unknown: Unknown) -> bool {
        self.0.iter().any(|(factors, _)| factors.contains(&unknown))
    }

    pub fn as_constant(&self) -> Option<i128> {
        self.unknowns().next().is_none().then(|| self.constant_term())
    }

    pub fn constant_term(&self) -> i128 {
        self.0.first().filter(|(factors, _)| factors.is_empty()).map_or(0, |term| term.1)
    }

    /// Whether all its unknowns were there before `unknown`.
    pub fn precedes(&self, unknown: Unknown) -> bool {
        self.unknowns().all(|own| own < unknown)
    }

    /// Larger ones are replaced with a new unknown, which keeps the arithmetic within `i128`.
    pub fn is_small(&self) -> bool {
        let is_small = |(factors, coefficient): (&[Unknown], i128)| {
            factors.len() <= MAX_DEGREE && coefficient.abs() < 1 << 48
        };
        self.0.len() <= MAX_TERMS && self.terms().all(is_small)
    }

    pub fn plus(&self, other: &Polynomial) -> Polynomial {
        Polynomial::of_terms([&self.0[..], &other.0[..]].concat())
    }

    pub fn minus(&self, other: &Polynomial) -> Polynomial {
        self.plus(&other.scaled(-1))
    }

    pub fn shifted(&self, amount: i128) -> Polynomial {
        self.plus(&Polynomial::constant(amount))
    }

    pub fn scaled(&self, factor: i128) -> Polynomial {
        self.times(&Polynomial::constant(factor))
    }

    pub fn times(&self, other: &Polynomial) -> Polynomial {
        let product = |(a, x): &(Factors, i128), (b, y): &(Factors, i128)| {
            let mut factors = a.clone();
            factors.extend_from_slice(b);
            factors.sort_unstable();
            (factors, x.saturating_mul(*y).clamp(-1 << 100, 1 << 100))
        };
        Polynomial::of_terms(self.0.iter().flat_map(|a| other.0.iter().map(move |b| product(a, b))).collect())
    }

    /// `None` unless each coefficient is a multiple of `divisor`.
    pub fn divided(&self, divisor: i128) -> Option<Polynomial> {
        let quotient = |(factors, coefficient): &(Factors, i128)| {
            (coefficient.checked_rem(divisor)? == 0).then(|| (factors.clone(), coefficient / divisor))
        };
        self.0.iter().map(quotient).collect::<Option<_>>().map(Polynomial)
    }

    /// The number that `unit` has to be multiplied with to give this.
    pub fn ratio(&self, unit: &Polynomial) -> Option<i128> {
        let ratio = self.0.first()?.1 / unit.0.first()?.1;
        (unit.scaled(ratio) == *self).then_some(ratio)
    }

    /// The greatest common divisor of the coefficients, apart from the constant term.
    pub fn content(&self) -> i128 {
        fn gcd(a: i128, b: i128) -> i128 {
            if b == 0 { a.abs() } else { gcd(b, a % b) }
        }
        self.terms().filter(|(factors, _)| !factors.is_empty()).fold(0, |all, term| gcd(all, term.1)).max(1)
    }

    /// The polynomial with the least coefficients that is natural exactly where this one is.
    pub fn reduced(&self) -> Polynomial {
        let divisor = self.content();
        Polynomial::of_terms(
            self.0.iter().map(|(factors, c)| (factors.clone(), c.div_euclid(divisor))).collect(),
        )
    }

    /// `a` and `b` in `a * unknown + b`, if it has that form.
    pub fn linear_in(&self, unknown: Unknown) -> Option<(Polynomial, Polynomial)> {
        let (mut with, without): (Vec<_>, Vec<_>) =
            self.0.iter().cloned().partition(|term| term.0.contains(&unknown));
        for (factors, _) in &mut with {
            let degree = factors.len();
            factors.retain(|factor| *factor != unknown);
            (factors.len() + 1 == degree).then_some(())?;
        }
        Some((Polynomial::of_terms(with), Polynomial(without)))
    }

    /// With each unknown replaced.
    pub fn substituted(&self, value: &dyn Fn(Unknown) -> Option<Polynomial>) -> Option<Polynomial> {
        self.terms().try_fold(Polynomial::default(), |sum, (factors, coefficient)| {
            let times = |product: Polynomial, &factor: &Unknown| Some(product.times(&value(factor)?));
            Some(sum.plus(&factors.iter().try_fold(Polynomial::constant(coefficient), times)?))
        })
    }
}
