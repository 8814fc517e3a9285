//! A far term of a recurrence, exactly.
//!
//! If x^n = Σ rᵢ·xⁱ modulo the characteristic polynomial, then a(n + j) = Σ rᵢ·a(i + j) (Fiduccia).

use num_bigint::BigInt;
use num_traits::{One, Zero};
use rayon::prelude::*;

use super::Recurrence;
use crate::algebra::big::{convolve, multiply};
use crate::{Result, Settings};

/// From this order on, a remainder takes two fast products in place of long division.
const FAST_DIVISION: usize = 48;

impl Recurrence {
    /// a(`index`). The caller checks [`Self::term_memory`] against the budget.
    pub fn term(&self, index: u64, settings: &Settings) -> Result<BigInt> {
        let order = self.order();
        if order == 0 {
            return Ok(BigInt::ZERO);
        }
        let terms = self.continued(self.initial.clone(), 2 * order);
        if index < terms.len() as u64 {
            return Ok(terms[index as usize].clone());
        }
        settings.in_parallel(|| {
            // The last squaring, which would cost as much as all the others, is only `order` products.
            let half = self.power_of_x(index / 2, settings)?;
            let terms = &terms[(index % 2) as usize..];
            let product = |(i, factor): (usize, &BigInt)| {
                settings.proceed()?;
                let middle: BigInt = half.iter().zip(&terms[i..]).map(|(r, term)| multiply(r, term)).sum();
                Ok(multiply(factor, &middle))
            };
            half.par_iter().enumerate().map(product).try_reduce(BigInt::zero, |a, b| Ok(a + b))
        })
    }

    /// The most bytes that [`Self::term`] holds, if each root of the recurrence has at most `bits` bits
    /// when raised to the index.
    pub fn term_memory(&self, bits: u128) -> u128 {
        let order = self.order() as u128;
        let widest = self.coefficients.iter().chain(&self.initial).map(BigInt::bits).max().unwrap_or(0);
        // The square of a remainder and its padded transforms, of which a general product needs more.
        let quarters = if self.order() < FAST_DIVISION { 5 } else { 9 };
        ((order + 2) * quarters).saturating_mul(bits.saturating_add(8 * u128::from(widest))) / 4
    }

    /// `terms`, continued by the rule until there are `length`. Terms before the first count as zero.
    fn continued(&self, mut terms: Vec<BigInt>, length: usize) -> Vec<BigInt> {
        while terms.len() < length {
            terms.push(self.coefficients.iter().zip(terms.iter().rev()).map(|(c, term)| c * term).sum());
        }
        terms
    }

    /// x^`exponent` modulo the characteristic polynomial, from x⁰ up.
    pub fn power_of_x(&self, exponent: u64, settings: &Settings) -> Result<Vec<BigInt>> {
        let order = self.order();
        let reciprocal = (order >= FAST_DIVISION).then(|| self.continued(vec![BigInt::one()], order));
        let mut power = vec![BigInt::one(); order.min(1)];
        for bit in (0..u64::BITS - exponent.leading_zeros()).rev() {
            settings.progress("halving the index", exponent >> bit >> 1, 2 * exponent)?;
            power = convolve(&power, &power);
            if exponent >> bit & 1 == 1 {
                power.insert(0, BigInt::ZERO);
            }
            match &reciprocal {
                Some(reciprocal) => self.reduce_by_products(&mut power, reciprocal),
                None => self.reduce_by_division(&mut power),
            }
        }
        Ok(power)
    }

    fn reduce_by_division(&self, polynomial: &mut Vec<BigInt>) {
        while polynomial.len() > self.order()
            && let Some(top) = polynomial.pop()
        {
            for (lower, c) in polynomial.iter_mut().rev().zip(&self.coefficients) {
                *lower += multiply(&top, c);
            }
        }
    }

    /// Read from the top, the quotient is the polynomial times `reciprocal`, the series 1/denominator.
    fn reduce_by_products(&self, polynomial: &mut Vec<BigInt>, reciprocal: &[BigInt]) {
        let mut top = polynomial.split_off(self.order().min(polynomial.len()));
        top.reverse();
        let mut quotient = convolve(&top, &reciprocal[..top.len()]);
        quotient.truncate(top.len());
        drop(top);
        for (lower, part) in polynomial.iter_mut().zip(convolve(&quotient, &self.coefficients).iter().rev()) {
            *lower += part;
        }
    }
}
