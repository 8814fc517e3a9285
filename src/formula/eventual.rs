//! Quantities that are proved to be polynomials from some size on: their formula, and its least range.

use std::collections::BTreeMap;

use itertools::Itertools;
use num_bigint::BigInt;
use num_rational::BigRational;

use super::Formula;
use crate::algebra::closed_form::Polynomial;
use crate::algebra::expression::Bindings;
use crate::chess::Size;
use crate::{Error, Result, Settings};

/// The most values that a formula is interpolated from, or that are compared to lower one entry of its range.
const MAX_POINTS: usize = 200_000;

/// The most values that are listed below the range.
const MAX_BELOW: u64 = 100;

/// From `bound` on, the quantity is a polynomial of at most this degree in the letter, whatever the others are.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Regime {
    pub letter: char,
    /// The letter's first value.
    pub first: u64,
    pub bound: u64,
    pub degree: u64,
}

impl Regime {
    /// One per letter of `sides`, if the side along each axis settles at `length(axis)` and adds `degree`.
    pub fn of_sides(sides: &[Size], degree: u64, length: impl Fn(usize) -> u64) -> Vec<Self> {
        let regime = |letter: char| {
            let own = || sides.iter().enumerate().filter(move |(_, side)| side.letter() == Some(letter));
            let first = first_value(letter, sides).max(1);
            let bound = own().map(|(axis, &side)| reaches(side, length(axis))).fold(first, u64::max);
            Self { letter, first, bound, degree: degree * own().count() as u64 }
        };
        sides.iter().filter_map(|side| side.letter()).unique().map(regime).collect()
    }

    pub fn bounds(regimes: &[Self]) -> Bindings {
        regimes.iter().map(|regime| (regime.letter, regime.bound)).collect()
    }

    /// The bounds, for a sentence.
    pub fn describe(regimes: &[Self]) -> String {
        regimes.iter().map(|regime| format!("{} >= {}", regime.letter, regime.bound)).join(", ")
    }
}

/// The least value of its letter at which `size` is at least `length`.
pub(crate) fn reaches(size: Size, length: u64) -> u64 {
    let Size::Linear { scale, offset, .. } = size else { return 0 };
    length.saturating_add_signed(-offset).div_ceil(scale)
}

/// The least value of `letter` at which none of `sizes` is negative.
pub(crate) fn first_value(letter: char, sizes: &[Size]) -> u64 {
    sizes.iter().filter(|size| size.letter() == Some(letter)).map(|&size| reaches(size, 0)).max().unwrap_or(0)
}

/// A finite size as a polynomial in its letter.
pub(crate) fn polynomial_of(size: Size) -> Polynomial {
    match size {
        Size::Linear { scale, letter, offset } => {
            Polynomial::letter(letter) * Polynomial::integer(scale) + Polynomial::integer(offset)
        }
        _ => Polynomial::integer(size.number().expect("the size is finite")),
    }
}

/// What is known of the quantity at one point.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Truth {
    Value(BigRational),
    /// The question makes no sense there.
    Undefined,
    /// It would take too long to find out.
    TooDear,
}

impl From<BigInt> for Truth {
    fn from(number: BigInt) -> Self {
        Self::Value(number.into())
    }
}

/// The polynomial, found from its values at the bounds and past them, with its range lowered as far as it goes.
pub(crate) fn derive(
    regimes: &[Regime],
    mut oracle: impl FnMut(&Bindings) -> Result<Truth>,
    settings: &Settings,
) -> Result<Formula> {
    let mut known = BTreeMap::<Bindings, Truth>::new();
    let mut truth = |point: &Bindings| {
        settings.proceed()?;
        if !known.contains_key(point) {
            known.insert(point.clone(), oracle(point)?);
        }
        Ok(known[point].clone())
    };
    if regimes.iter().map(|regime| regime.degree as f64 + 1.0).product::<f64>() > MAX_POINTS as f64 {
        return Err(Error::limit(format!("the formula could have more than {MAX_POINTS} terms")));
    }
    let polynomial = interpolate(regimes, &mut Bindings::new(), &mut truth)?;
    let mut range = Regime::bounds(regimes);
    let (mut range_is_least, mut falling) = (true, regimes.to_vec());
    // The letters take turns, so that a symmetric question tends to get a symmetric range.
    while !falling.is_empty() {
        let regime = falling.remove(0);
        if range[&regime.letter] == regime.first {
            continue;
        }
        match holds_below(&polynomial, regime.letter, regimes, &range, &mut truth)? {
            Some(true) => {
                range.insert(regime.letter, range[&regime.letter] - 1);
                falling.push(regime);
            }
            Some(false) => {}
            None => range_is_least = false,
        }
    }
    let mut below = Vec::new();
    if let &[Regime { letter, first, .. }] = regimes
        && range[&letter] - first <= MAX_BELOW
    {
        for point in (first..range[&letter]).map(|value| Bindings::from([(letter, value)])) {
            if let Truth::Value(value) = truth(&point)? {
                below.push((point, value));
            }
        }
    }
    Ok(Formula { expression: polynomial.to_expression(), range, range_is_least, below })
}

type Oracle<'a> = dyn FnMut(&Bindings) -> Result<Truth> + 'a;

fn interpolate(regimes: &[Regime], point: &mut Bindings, truth: &mut Oracle<'_>) -> Result<Polynomial> {
    let Some((regime, rest)) = regimes.split_first() else {
        return match truth(point)? {
            Truth::Value(value) => Ok(Polynomial::constant(&value)),
            _ => Err(Error::limit("the values that determine the formula would take too long to find")),
        };
    };
    let value = |step: u64| {
        point.insert(regime.letter, regime.bound + step);
        interpolate(rest, point, truth)
    };
    let values: Vec<_> = (0..=regime.degree).map(value).try_collect()?;
    Ok(Polynomial::interpolate(regime.letter, regime.bound, 1, &values))
}

/// Whether the polynomial is right wherever `letter` is one below the range and the others are in it.
///
/// Two polynomials of a regime that agree from its bound to its bound plus its degree agree from there on.
fn holds_below(
    polynomial: &Polynomial,
    letter: char,
    regimes: &[Regime],
    range: &Bindings,
    truth: &mut Oracle<'_>,
) -> Result<Option<bool>> {
    // The largest boards come first: what is found for them serves the smaller ones.
    let values = |regime: &Regime| {
        let (own, least) = (regime.letter, range[&regime.letter]);
        let values = if own == letter { least - 1..=least - 1 } else { least..=regime.bound + regime.degree };
        values.rev().map(move |value| (own, value))
    };
    for (tried, point) in regimes.iter().map(values).multi_cartesian_product().enumerate() {
        let point = Bindings::from_iter(point);
        match truth(&point)? {
            Truth::Value(value) if polynomial.evaluate(&point).as_ref() != Some(&value) => {
                return Ok(Some(false));
            }
            Truth::Undefined => return Ok(Some(false)),
            Truth::Value(_) if tried < MAX_POINTS => {}
            _ => return Ok(None),
        }
    }
    Ok(Some(true))
}
