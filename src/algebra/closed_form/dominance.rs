//! The sign that a closed form keeps from some point on.

use std::collections::BTreeSet;

use itertools::Itertools;
use num_bigint::{BigInt, Sign};
use num_rational::BigRational;
use num_traits::{Signed, ToPrimitive};

use super::terms::Exponential;
use super::{ClosedForm, Fraction, Polynomial, Terms};
use crate::algebra::expression::Bindings;

/// The largest exponent at which a sum of exponentials is evaluated.
const MAX_EXPONENT: u64 = 1 << 14;

/// The most coefficients of a sum whose sign is looked for.
const MAX_ORDER: u32 = 250;

/// A form has this sign wherever it is defined and the letters are at least `from`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Settled {
    pub sign: Sign,
    pub from: Bindings,
}

impl Settled {
    /// Where both hold, if their signs agree.
    fn and(mut self, other: Self) -> Option<Self> {
        for (letter, least) in other.from {
            self.from.entry(letter).and_modify(|own| *own = least.max(*own)).or_insert(least);
        }
        (self.sign == other.sign).then_some(self)
    }
}

impl ClosedForm {
    /// Its sign once every letter is large, if it has one that can be proved.
    pub fn settled_sign(&self) -> Option<Settled> {
        self.on_all_branches(settle)
    }

    /// Its sign once `letter` is large enough, for any fixed values of the others from some point on.
    pub fn sign_as_one_grows(&self, letter: char) -> Option<Settled> {
        self.on_all_branches(|terms| settle_leading(&cleared(terms), letter))
    }

    fn on_all_branches(&self, settle: impl Fn(&Terms) -> Option<Settled>) -> Option<Settled> {
        self.branches.iter().map(settle).reduce(|a, b| a?.and(b?))?
    }
}

/// The sum times the squares of its denominators, which keep its sign.
fn cleared(terms: &Terms) -> Terms {
    let denominators: BTreeSet<_> = terms.iter().map(|(_, coefficient)| coefficient.below()).collect();
    terms * &denominators.into_iter().map(|below| below.pow(2)).product::<Polynomial>().into()
}

fn settle(terms: &Terms) -> Option<Settled> {
    let terms = cleared(terms);
    if let Some(polynomial) = terms.as_polynomial() {
        return settle_polynomial(&polynomial);
    }
    let letters = terms
        .iter()
        .flat_map(|(bases, coefficient)| bases.keys().copied().chain(coefficient.above().letters()));
    let letter = letters.unique().exactly_one().ok()?;
    let term = |(bases, coefficient): (&Exponential, &Fraction)| {
        let base = bases.get(&letter).cloned().unwrap_or(Fraction::integer(1));
        Some((base.as_polynomial()?.as_constant()?, coefficient.above().clone()))
    };
    let mut sum: Vec<_> = terms.iter().map(term).collect::<Option<_>>()?;
    sum.sort();
    (sum.iter().map(|(_, coefficient)| coefficient.degree() + 1).sum::<u32>() <= MAX_ORDER).then_some(())?;
    let (sign, mut least) = settle_exponentials(&sum, letter)?;
    while (1..=MAX_EXPONENT).contains(&least) && sign_at(&sum, letter, least - 1)? == sign {
        least -= 1;
    }
    Some(Settled { sign, from: [(letter, least)].into() })
}

fn settle_polynomial(polynomial: &Polynomial) -> Option<Settled> {
    (polynomial.degree() <= MAX_ORDER).then_some(())?;
    let (letters, sign) = (polynomial.letters(), polynomial.leading_coefficient().numer().sign());
    let least = match polynomial.signs() {
        Some(runs) => runs.last()?.0.to_u64()?,
        // In several letters: once they are all shifted, the constant and every other coefficient have the sign.
        None => (0..32).chain((5..24).map(|bits| 1 << bits)).find(|&shift| {
            let moved = |sum: Polynomial, &letter: &char| {
                sum.substitute(letter, &(Polynomial::letter(letter) + Polynomial::integer(shift)))
            };
            let shifted = letters.iter().fold(polynomial.clone(), moved);
            shifted.terms.keys().any(|monomial| monomial.degree() == 0)
                && shifted.terms.values().all(|c| c.sign() == sign)
        })?,
    };
    Some(Settled { sign, from: letters.into_iter().map(|letter| (letter, least)).collect() })
}

fn sign_at(sum: &[(BigRational, Polynomial)], letter: char, value: u64) -> Option<Sign> {
    let common: BigInt = sum.iter().map(|(base, _)| base.denom()).product();
    let terms = sum.iter().map(|(base, coefficient)| {
        let power = (base * &common).to_integer().pow(value as u32);
        coefficient.bind(&[(letter, value)].into()) * Polynomial::integer(power)
    });
    (value <= MAX_EXPONENT).then(|| terms.sum::<Polynomial>().leading_coefficient().numer().sign())
}

/// For f = Σ p(d)·b^d with rising positive bases, of which c is the least, f(d+1) − c·f(d) is a simpler sum.
/// From where that is positive, f stays positive once it is so.
fn settle_exponentials(sum: &[(BigRational, Polynomial)], letter: char) -> Option<(Sign, u64)> {
    if let [(_, only)] = sum {
        return settle_polynomial(only)
            .map(|settled| (settled.sign, settled.from.get(&letter).copied().unwrap_or(0)));
    }
    let (next, least) =
        (Polynomial::letter(letter) + Polynomial::integer(1), Polynomial::constant(&sum[0].0));
    let simpler = sum.iter().map(|(base, p)| {
        (base.clone(), p.substitute(letter, &next) * Polynomial::constant(base) - p * &least)
    });
    let (sign, mut from) = settle_exponentials(&simpler.filter(|(_, p)| !p.is_zero()).collect_vec(), letter)?;
    while from > MAX_EXPONENT || sign_at(sum, letter, from)? != sign {
        from = Some(from + 1 + from / 8).filter(|&from| from <= MAX_EXPONENT)?;
    }
    Some((sign, from))
}

/// The sign of the coefficient that dominates as `letter` grows.
fn settle_leading(terms: &Terms, letter: char) -> Option<Settled> {
    let has_letter = |base: &Fraction| {
        base.above().letters().contains(&letter) || base.below().letters().contains(&letter)
    };
    terms.iter().all(|(bases, _)| !bases.values().any(has_letter)).then_some(())?;
    let base = |bases: &Exponential| bases.get(&letter).cloned().unwrap_or(Fraction::integer(1));
    let bases: BTreeSet<_> = terms.iter().map(|(bases, _)| base(bases)).collect();
    let Some(largest) =
        bases.iter().reduce(|a, b| if (b - a).above().leading_coefficient().is_positive() { b } else { a })
    else {
        return settle(terms);
    };
    let dominant = terms.iter().filter(|(bases, _)| base(bases) == *largest).collect_vec();
    let degree =
        dominant.iter().map(|(_, coefficient)| coefficient.above().coefficients(letter).len()).max()? - 1;
    let leading = Terms::new(dominant.into_iter().filter_map(|(bases, coefficient)| {
        let others = bases.clone().into_iter().filter(|&(own, _)| own != letter).collect();
        Some((others, coefficient.above().coefficients(letter).get(degree)?.clone().into()))
    }));
    // Every base must be positive, and the largest must be the largest.
    let gaps =
        bases.iter().filter(|&base| base != largest).map(|base| largest - base).chain(bases.iter().cloned());
    gaps.into_iter().try_fold(settle(&leading)?, |settled, gap| {
        let positive =
            settle_polynomial(&(gap.above() * gap.below())).filter(|gap| gap.sign == Sign::Plus)?;
        Settled { sign: settled.sign, ..positive }.and(settled)
    })
}
