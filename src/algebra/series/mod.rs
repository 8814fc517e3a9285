//! Rational generating functions in x, or in x and q.

mod bivariate;
mod growth;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, Zero};

use super::big::{convolve, gcd, ratio};
use super::recurrence::Recurrence;
pub(crate) use bivariate::Polynomials;
pub(crate) use growth::Growth;

/// Σ a(n)·x^n from n = 0, in lowest terms.
///
/// `numerator[i][j]` is the coefficient of x^i·q^j. No list ends with a zero or an empty list, so a power of x
/// that is absent has an empty one. The denominator's constant term is a positive integer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Series {
    pub numerator: Vec<Vec<BigInt>>,
    pub denominator: Vec<Vec<BigInt>>,
}

impl Series {
    /// The series of a(n) / (`divisor`·`scale`^n), for a minimal recurrence and positive numbers.
    pub fn of(recurrence: &Recurrence, divisor: &BigInt, scale: &BigInt) -> Self {
        let (mut numerator, mut denominator) = recurrence.fraction();
        let mut power = BigInt::one();
        for i in (0..numerator.len().max(denominator.len())).rev() {
            numerator.get_mut(i).into_iter().for_each(|coefficient| *coefficient *= &power);
            denominator.get_mut(i).into_iter().for_each(|coefficient| *coefficient *= &power * divisor);
            power *= scale;
        }
        let common =
            denominator.iter().chain(&numerator).fold(BigInt::ZERO, |common, next| gcd(&common, next));
        let lowest = |list: Vec<BigInt>| list.iter().map(|coefficient| vec![coefficient / &common]).collect();
        Self::trimmed(lowest(numerator), lowest(denominator))
    }

    fn trimmed(mut numerator: Vec<Vec<BigInt>>, mut denominator: Vec<Vec<BigInt>>) -> Self {
        for list in [&mut numerator, &mut denominator] {
            list.iter_mut().for_each(trim);
            while list.pop_if(|last| last.is_empty()).is_some() {}
        }
        Self { numerator, denominator }
    }

    /// a(0) to a(`count` − 1), each as its coefficients from q^0 to its true degree. A term of zero has none.
    pub fn terms(&self, count: usize) -> Vec<Vec<BigRational>> {
        // The latest terms, newest first, as whole numbers over their least common denominator.
        let (mut latest, mut common) = (VecDeque::<Vec<BigInt>>::new(), BigInt::one());
        let (constant, rules) = (&self.denominator[0][0], &self.denominator[1..]);
        let next = |n: usize| {
            let mut term: Vec<_> =
                self.numerator.get(n).into_iter().flatten().map(|given| given * &common).collect();
            for product in rules.iter().zip(&latest).map(|(rule, earlier)| convolve(rule, earlier)) {
                term.resize(term.len().max(product.len()), BigInt::ZERO);
                term.iter_mut().zip(product).for_each(|(term, product)| *term -= product);
            }
            trim(&mut term);
            let shared = term.iter().fold(constant.clone(), |shared, next| gcd(&shared, next));
            term.iter_mut().for_each(|coefficient| *coefficient /= &shared);
            let factor = constant / shared;
            latest.iter_mut().flatten().chain([&mut common]).for_each(|number| *number *= &factor);
            let lowest = term.iter().map(|above| ratio(above, &common)).collect();
            latest.push_front(term);
            latest.truncate(rules.len());
            lowest
        };
        (0..count).map(next).collect()
    }
}

fn trim(list: &mut Vec<BigInt>) {
    while list.pop_if(|last| last.is_zero()).is_some() {}
}
