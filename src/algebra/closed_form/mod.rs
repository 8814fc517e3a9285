//! Closed forms: sums of p·b^d, for quotients of polynomials p and b, that may depend on residues of the letters.
//!
//! Each function has one normal form, so `==` decides whether two agree at all large generic points.
//! A normal form forgets isolated points, as n/n does; a [`Reading`] of an expression keeps account of them.

mod divisors;
mod dominance;
mod factors;
mod fraction;
mod polynomial;
mod reading;
mod signs;
mod terms;
#[cfg(test)]
mod tests;
mod writing;

use std::collections::BTreeMap;

use itertools::Itertools;
use num_integer::Integer;

use super::expression::Bindings;
pub(crate) use dominance::Settled;
pub(crate) use fraction::Fraction;
pub(crate) use polynomial::Polynomial;
pub(crate) use reading::Reading;
pub(crate) use terms::Terms;

/// The operators of a ring, on values and on references, from its `integer`, `plus` and `times`.
macro_rules! ring_operators {
    ($ring:ty) => {
        ring_operators!($ring, Add, add, |a: &$ring, b| a.plus(b));
        ring_operators!($ring, Sub, sub, |a: &$ring, b: &$ring| a.plus(&-b));
        ring_operators!($ring, Mul, mul, |a: &$ring, b| a.times(b));

        impl std::ops::Neg for &$ring {
            type Output = $ring;

            fn neg(self) -> $ring {
                self.times(&<$ring>::integer(-1))
            }
        }

        impl std::iter::Sum for $ring {
            fn sum<I: Iterator<Item = Self>>(terms: I) -> Self {
                terms.fold(Self::integer(0), |sum, term| sum.plus(&term))
            }
        }

        impl std::iter::Product for $ring {
            fn product<I: Iterator<Item = Self>>(factors: I) -> Self {
                factors.fold(Self::integer(1), |product, factor| product.times(&factor))
            }
        }
    };
    ($ring:ty, $operator:ident, $method:ident, $operation:expr) => {
        impl std::ops::$operator for &$ring {
            type Output = $ring;

            fn $method(self, other: Self) -> $ring {
                $operation(self, other)
            }
        }

        impl std::ops::$operator for $ring {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                $operation(&self, &other)
            }
        }
    };
}
use ring_operators;

/// The modulus of each letter whose residue matters.
pub(crate) type Periods = BTreeMap<char, u64>;

/// A sum of terms for each residue class, under the least periods.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct ClosedForm {
    periods: Periods,
    /// The last letter's residue runs fastest.
    branches: Vec<Terms>,
}

impl From<Terms> for ClosedForm {
    fn from(terms: Terms) -> Self {
        Self { periods: Periods::new(), branches: vec![terms] }
    }
}

impl From<Polynomial> for ClosedForm {
    fn from(polynomial: Polynomial) -> Self {
        Terms::from(polynomial).into()
    }
}

/// Every choice of a residue for each letter.
fn residues(periods: &Periods) -> impl Iterator<Item = Bindings> {
    let choices = periods.iter().map(|(&letter, &period)| (0..period).map(move |residue| (letter, residue)));
    choices.multi_cartesian_product().map(Bindings::from_iter)
}

/// The least periods that are multiples of both.
fn common_periods(a: &Periods, b: &Periods) -> Periods {
    let period = |periods: &Periods, letter| periods.get(letter).copied().unwrap_or(1);
    a.keys().chain(b.keys()).map(|letter| (*letter, period(a, letter).lcm(&period(b, letter)))).collect()
}

impl ClosedForm {
    pub fn integer(number: i8) -> Self {
        Terms::integer(number).into()
    }

    /// The form that is `branch(residues)` on each residue class.
    pub fn by_residue(periods: &Periods, mut branch: impl FnMut(&Bindings) -> Terms) -> Self {
        let branches = residues(periods).map(|residues| branch(&residues)).collect();
        Self { periods: periods.clone(), branches }.with_least_periods()
    }

    /// As [`ClosedForm::by_residue`], where a branch can fail.
    pub fn try_by_residue<E>(
        periods: &Periods,
        mut branch: impl FnMut(&Bindings) -> Result<Terms, E>,
    ) -> Result<Self, E> {
        let branches = residues(periods).map(|residues| branch(&residues)).try_collect()?;
        Ok(Self { periods: periods.clone(), branches }.with_least_periods())
    }

    fn with_least_periods(self) -> Self {
        let mut periods = self.periods.clone();
        for (letter, period) in &mut periods {
            let repeats_after = |shift: &u64| {
                self.branches().all(|(mut point, branch)| {
                    point.entry(*letter).and_modify(|residue| *residue += shift);
                    self.branch(&point) == branch
                })
            };
            let divisors = (1..*period).filter(|&shift| u64::is_multiple_of(*period, shift));
            *period = { divisors }.find(repeats_after).unwrap_or(*period);
        }
        periods.retain(|_, period| *period > 1);
        if periods == self.periods {
            return self;
        }
        let branches = residues(&periods).map(|residues| self.branch(&residues).clone()).collect();
        Self { periods, branches }
    }

    pub fn periods(&self) -> &Periods {
        &self.periods
    }

    /// The terms on the residue class of `point`. A letter that it lacks counts as 0.
    pub fn branch(&self, point: &Bindings) -> &Terms {
        let residue = |letter, period| point.get(letter).map_or(0, |value| value % period);
        let index =
            self.periods.iter().fold(0, |index, (letter, period)| index * period + residue(letter, period));
        &self.branches[index as usize]
    }

    /// Each residue class, with its terms.
    pub fn branches(&self) -> impl Iterator<Item = (Bindings, &Terms)> {
        residues(&self.periods).zip(&self.branches)
    }

    pub fn is_zero(&self) -> bool {
        self.branches.iter().all(Terms::is_zero)
    }

    pub fn as_fraction(&self) -> Option<Fraction> {
        self.branches.iter().exactly_one().ok()?.as_fraction()
    }

    pub fn as_polynomial(&self) -> Option<Polynomial> {
        self.branches.iter().exactly_one().ok()?.as_polynomial()
    }

    /// The quotient by a non-zero polynomial, in lowest terms. The caller keeps clear of the divisor's zeros.
    #[must_use]
    pub fn over(&self, divisor: &Polynomial) -> Self {
        self * &Terms::new([(BTreeMap::new(), Fraction::new(Polynomial::integer(1), divisor))]).into()
    }

    fn plus(&self, other: &Self) -> Self {
        Self::by_residue(&common_periods(&self.periods, &other.periods), |at| {
            self.branch(at) + other.branch(at)
        })
    }

    fn times(&self, other: &Self) -> Self {
        Self::by_residue(&common_periods(&self.periods, &other.periods), |at| {
            self.branch(at) * other.branch(at)
        })
    }
}

ring_operators!(ClosedForm);
