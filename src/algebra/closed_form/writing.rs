//! From a closed form to an expression, as a person would write it.

use itertools::Itertools;
use num_integer::Integer;
use num_rational::BigRational;

use super::factors::Factors;
use super::{ClosedForm, Fraction, Polynomial, Terms};
use crate::algebra::expression::Expression;

impl Fraction {
    /// It is undefined only where the denominator is zero.
    pub fn to_expression(&self) -> Expression {
        if let Some(polynomial) = self.as_polynomial() {
            return polynomial.to_expression();
        }
        Factors::of(self.above()).to_expression() / Factors::of(self.below()).to_expression()
    }
}

impl Terms {
    /// The fastest-growing exponentials come first.
    pub fn to_expression(&self) -> Expression {
        let growth = |base: &Fraction| {
            let degree = i64::from(base.above().degree()) - i64::from(base.below().degree());
            let leading = base.above().leading_coefficient() / base.below().leading_coefficient();
            let lower = base.above().terms.values().rev().nth(1).cloned().unwrap_or_default();
            (degree, leading, lower)
        };
        let sorted = self.iter().sorted_by_cached_key(|(bases, _)| bases.values().map(growth).collect_vec());
        let terms = sorted.rev().map(|(exponential, coefficient)| {
            let powers = exponential
                .iter()
                .map(|(&letter, base)| base.to_expression().pow(Expression::Letter(letter)));
            coefficient.to_expression() * powers.product()
        });
        terms.sum()
    }
}

impl ClosedForm {
    /// Periodic parts are written with (−1)^n or floor.
    pub fn to_expression(&self) -> Expression {
        let Some((&letter, &period)) = self.periods.first_key_value() else {
            return self.branches[0].to_expression();
        };
        let mut others = self.periods.clone();
        others.remove(&letter);
        let part = |branches: &[Terms]| {
            Self { periods: others.clone(), branches: branches.to_vec() }.with_least_periods()
        };
        let parts = self.branches.chunks(self.branches.len() / period as usize).map(part).collect_vec();
        let ways = match &parts[..] {
            [even, odd] => by_parity(letter, even, odd),
            _ => vec![by_floors(letter, &parts)],
        };
        let choices = ways.iter().flat_map(|way| [with_common_factor(way), Some(term_by_term(way))]);
        choices.flatten().min_by_key(Expression::length).expect("there is a way")
    }
}

/// A sum of forms, each times an expression.
type Combination = Vec<(ClosedForm, Expression)>;

fn term_by_term(terms: &Combination) -> Expression {
    let present = terms.iter().filter(|(form, _)| !form.is_zero());
    present.map(|(form, expression)| form.to_expression() * expression.clone()).sum()
}

/// The sum over one denominator, with its common factor in front.
fn with_common_factor(terms: &Combination) -> Option<Expression> {
    let fractions: Vec<_> = terms.iter().map(|(form, _)| form.as_fraction()).collect::<Option<_>>()?;
    let below = fractions.iter().try_fold(Polynomial::integer(1), |multiple, fraction| {
        Some(multiple.divide(&multiple.common_divisor(fraction.below()))? * fraction.below().clone())
    })?;
    let above = fractions
        .iter()
        .fold(Polynomial::integer(0), |common, fraction| common.common_divisor(fraction.above()));
    let contents = fractions.iter().map(|fraction| fraction.above().primitive().0);
    let content =
        contents.reduce(|a, b| BigRational::new(a.numer().gcd(b.numer()), a.denom().lcm(b.denom())))?;
    let common = Fraction::new(above * Polynomial::constant(&content), &below);
    let reciprocal = ClosedForm::from(Terms::new([(Default::default(), common.reciprocal()?)]));
    let inner = terms.iter().map(|(form, expression)| (form * &reciprocal, expression.clone()));
    Some(common.to_expression() * term_by_term(&inner.collect()))
}

/// The ways to write a function of the parity of n with one of (−1)^n, ⌊n/2⌋, ⌊(n−1)/2⌋ and ⌊(n+1)/2⌋.
fn by_parity(letter: char, even: &ClosedForm, odd: &ClosedForm) -> Vec<Combination> {
    let half = |offset: i8| (Polynomial::letter(letter) + Polynomial::integer(offset)).over(2);
    let sign = (Expression::integer(-1).pow(Expression::Letter(letter)), [1, -1].map(Polynomial::integer));
    let floors = [(-1, [-2, -1]), (0, [0, -1]), (1, [0, 1])];
    let floors = floors.map(|(offset, values)| (half(offset).expanded().floor(), values.map(half)));
    let ways = [sign].into_iter().chain(floors).map(|(expression, [if_even, if_odd])| {
        let coefficient = (even - odd).over(&(&if_even - &if_odd));
        vec![(even - &(&coefficient * &if_even.into()), Expression::integer(1)), (coefficient, expression)]
    });
    ways.collect()
}

/// The function that is `parts[r]` where the letter n is r modulo p.
///
/// ⌊(n+j)/p⌋ − ⌊n/p⌋ steps from 0 to 1 at r = p − j, so its coefficient is the jump between parts there.
fn by_floors(letter: char, parts: &[ClosedForm]) -> Combination {
    let (period, n) = (parts.len(), Polynomial::letter(letter));
    let jumps = (0..period).map(|j| &parts[(period - j) % period] - &parts[period - j - 1]).collect_vec();
    // The floors sum to n, so the commonest jump can be taken from all.
    let counted = jumps.iter().sorted().dedup_with_count();
    let usual = counted.max_by_key(|&(count, jump)| (count, *jump == jumps[period - 1])).expect("a period").1;
    let floor = |j: usize| (&n + &Polynomial::integer(j)).over(period).expanded().floor();
    let floors = jumps.iter().enumerate().map(|(j, jump)| (jump - usual, floor(j)));
    [(&parts[0] + &(usual * &n.clone().into()), Expression::integer(1))].into_iter().chain(floors).collect()
}
