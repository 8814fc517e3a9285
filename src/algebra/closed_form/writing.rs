//! From a closed form to an expression, as a person would write it.

use itertools::Itertools;
use num_traits::Signed;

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
        let by_floors = by_floors(letter, &parts);
        let [even, odd] = &parts[..] else { return by_floors };
        let sign = Expression::integer(-1).pow(Expression::Letter(letter));
        let half = |form: Self| form.over(&Polynomial::integer(2)).to_expression();
        let by_sign = half(even + odd) + half(even - odd) * sign;
        if by_floors.length() < by_sign.length() { by_floors } else { by_sign }
    }
}

/// The function that is `parts[r]` where the letter n is r modulo p.
///
/// ⌊(n+j)/p⌋ − ⌊n/p⌋ steps from 0 to 1 at r = p − j, so its coefficient is the jump between parts there.
fn by_floors(letter: char, parts: &[ClosedForm]) -> Expression {
    let (period, n) = (parts.len(), Polynomial::letter(letter));
    let jumps = (0..period).map(|j| &parts[(period - j) % period] - &parts[period - j - 1]).collect_vec();
    // The floors sum to n, so the commonest jump can be taken from all.
    let counted = jumps.iter().rev().sorted().dedup_with_count().collect_vec();
    let usual =
        counted.iter().max_by_key(|(count, jump)| (*count, *jump == &jumps[period - 1])).expect("a period").1;
    let floors = jumps.iter().enumerate().filter(|(_, jump)| *jump != usual).map(|(j, jump)| {
        (jump - usual).to_expression() * (&n + &Polynomial::integer(j)).over(period).expanded().floor()
    });
    (&parts[0] + &(usual * &n.clone().into())).to_expression() + floors.sum()
}
