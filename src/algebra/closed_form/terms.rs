//! Sums of quotients times exponentials: a closed form on one residue class.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::{Fraction, Polynomial, ring_operators};

/// Π base^letter. A base is not 0 or 1, has a positive leading coefficient, and lacks its own letter.
pub(crate) type Exponential = BTreeMap<char, Fraction>;

/// The non-zero coefficient of each exponential. These are independent, so equal sums compare equal.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Terms(BTreeMap<Exponential, Fraction>);

impl From<Polynomial> for Terms {
    fn from(polynomial: Polynomial) -> Self {
        Self::new([(Exponential::new(), polynomial.into())])
    }
}

impl Terms {
    pub(super) fn new(terms: impl IntoIterator<Item = (Exponential, Fraction)>) -> Self {
        let (mut sum, one) = (BTreeMap::new(), Fraction::integer(1));
        for (mut exponential, mut coefficient) in terms {
            exponential.retain(|_, base| *base != one);
            if let Some(known) = sum.remove(&exponential) {
                coefficient = coefficient + known;
            }
            sum.extend((!coefficient.above().is_zero()).then_some((exponential, coefficient)));
        }
        Self(sum)
    }

    pub fn integer(number: i8) -> Self {
        Polynomial::integer(number).into()
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&Exponential, &Fraction)> + Clone {
        self.0.iter()
    }

    pub fn is_zero(&self) -> bool {
        self.0.is_empty()
    }

    /// The sum as a quotient of polynomials, if it has no exponential.
    pub fn as_fraction(&self) -> Option<Fraction> {
        match self.iter().at_most_one().ok()? {
            None => Some(Fraction::integer(0)),
            Some((exponential, coefficient)) => exponential.is_empty().then(|| coefficient.clone()),
        }
    }

    pub fn as_polynomial(&self) -> Option<Polynomial> {
        self.as_fraction()?.as_polynomial().cloned()
    }

    /// The coefficients and the bases.
    pub(super) fn fractions(&self) -> impl Iterator<Item = &Fraction> {
        self.iter().flat_map(|(exponential, coefficient)| exponential.values().chain([coefficient]))
    }

    /// Only a single term has a reciprocal of this form.
    pub(super) fn reciprocal(&self) -> Option<Self> {
        let (exponential, coefficient) = self.iter().exactly_one().ok()?;
        let inverse = exponential.iter().map(|(&letter, base)| Some((letter, base.reciprocal()?)));
        Some(Self::new([(inverse.collect::<Option<_>>()?, coefficient.reciprocal()?)]))
    }

    fn plus(&self, other: &Self) -> Self {
        Self::new(self.0.clone().into_iter().chain(other.0.clone()))
    }

    fn times(&self, other: &Self) -> Self {
        Self::new(self.iter().cartesian_product(other.iter()).map(|(a, b)| {
            let mut exponential = a.0.clone();
            for (&letter, base) in b.0 {
                exponential
                    .entry(letter)
                    .and_modify(|own| *own = &*own * base)
                    .or_insert_with(|| base.clone());
            }
            (exponential, a.1 * b.1)
        }))
    }
}

ring_operators!(Terms);
