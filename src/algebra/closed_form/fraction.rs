//! Quotients of polynomials.

use super::{Polynomial, ring_operators};

/// In lowest terms, with a primitive denominator, so that equal quotients compare equal.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Fraction {
    above: Polynomial,
    below: Polynomial,
}

impl From<Polynomial> for Fraction {
    fn from(above: Polynomial) -> Self {
        Self { above, below: Polynomial::integer(1) }
    }
}

impl Fraction {
    /// `below` is not zero.
    pub fn new(above: Polynomial, below: &Polynomial) -> Self {
        let (scale, below) = below.primitive();
        let above = above * Polynomial::constant(&scale.recip());
        if below.degree() == 0 {
            return above.into();
        }
        let common = above.common_divisor(&below);
        let lowest = |part: Polynomial| part.divide(&common).expect("a common divisor divides");
        Self { above: lowest(above), below: lowest(below) }
    }

    pub fn integer(number: i8) -> Self {
        Polynomial::integer(number).into()
    }

    pub fn above(&self) -> &Polynomial {
        &self.above
    }

    pub fn below(&self) -> &Polynomial {
        &self.below
    }

    pub fn as_polynomial(&self) -> Option<&Polynomial> {
        (self.below.degree() == 0).then_some(&self.above)
    }

    pub fn reciprocal(&self) -> Option<Self> {
        (!self.above.is_zero()).then(|| Self::new(self.below.clone(), &self.above))
    }

    fn plus(&self, other: &Self) -> Self {
        if self.below == other.below {
            return Self::new(&self.above + &other.above, &self.below);
        }
        Self::new(&self.above * &other.below + &other.above * &self.below, &(&self.below * &other.below))
    }

    fn times(&self, other: &Self) -> Self {
        Self::new(&self.above * &other.above, &(&self.below * &other.below))
    }
}

ring_operators!(Fraction);
