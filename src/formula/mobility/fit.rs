//! Finds a function that is known to be a polynomial on each residue class, from enough of its values.

use std::collections::BTreeMap;

use num_bigint::BigInt;

use crate::algebra::closed_form::{ClosedForm, Polynomial};
use crate::algebra::expression::Bindings;
use crate::chess::MAX_SIZE;
use crate::{Error, Result};

const MAX_DEGREE: u64 = 200;
const MAX_CLASSES: u64 = 1000;
const MAX_VALUES: u64 = 20_000;

/// From `first` on, a function is a polynomial of at most this degree in a letter, on each class modulo `period`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sampling {
    pub first: u64,
    pub period: u64,
    pub degree: u64,
}

impl Sampling {
    /// The values up to this one determine the function.
    pub fn last(self) -> u64 {
        self.first + self.period * (self.degree + 1) - 1
    }
}

pub(super) fn fit(
    samplings: &BTreeMap<char, Sampling>,
    value: &mut dyn FnMut(&Bindings) -> Result<BigInt>,
) -> Result<ClosedForm> {
    let product = |factor: fn(&Sampling) -> u64| samplings.values().map(factor).fold(1, u64::saturating_mul);
    let classes = product(|sampling| sampling.period);
    if samplings.values().any(|sampling| sampling.degree > MAX_DEGREE || sampling.first > MAX_SIZE)
        || classes > MAX_CLASSES
        || classes.saturating_mul(product(|sampling| sampling.degree + 1)) > MAX_VALUES
    {
        return Err(Error::limit(format!(
            "this formula would be past the limits of degree {MAX_DEGREE}, {MAX_CLASSES} residue classes and \
             {MAX_VALUES} coefficients; --for gives a table of values"
        )));
    }
    let periods = samplings.iter().map(|(&letter, sampling)| (letter, sampling.period)).collect();
    let letters: Vec<_> = samplings.iter().collect();
    ClosedForm::try_by_residue(&periods, |residues| {
        interpolate(&letters, &mut residues.clone(), value).map(Into::into)
    })
}

/// The polynomial in `letters` on the residue class of `point`.
fn interpolate(
    letters: &[(&char, &Sampling)],
    point: &mut Bindings,
    value: &mut dyn FnMut(&Bindings) -> Result<BigInt>,
) -> Result<Polynomial> {
    let Some((&(&letter, &Sampling { first, period, degree }), others)) = letters.split_first() else {
        return value(point).map(Polynomial::integer);
    };
    let start = first + (point[&letter] + period - first % period) % period;
    let values = (0..=degree).map(|index| {
        point.insert(letter, start + index * period);
        interpolate(others, point, value)
    });
    Ok(Polynomial::interpolate(letter, start, period, &values.collect::<Result<Vec<_>>>()?))
}
