//! Recurrences modulo a word.

use crate::algebra::dot::{dot, subtract_multiple};
use crate::algebra::modular::Modulus;
use crate::{Result, Settings};

/// A [`Recurrence`](super::Recurrence) whose coefficients and terms are residues.
#[derive(Clone, Debug)]
pub(crate) struct ModularRecurrence {
    pub(super) modulus: Modulus,
    pub(super) coefficients: Vec<u64>,
    pub(super) initial: Vec<u64>,
}

impl ModularRecurrence {
    /// The shortest recurrence of `terms` modulo a prime, by Berlekamp–Massey.
    ///
    /// It holds for ever if the sequence has some recurrence of order at most half the number of terms.
    pub fn shortest(terms: &[u64], prime: Modulus, settings: &Settings) -> Result<Self> {
        let backwards: Vec<u64> = terms.iter().rev().copied().collect();
        // `rule` has order + 1 entries. `former` is the rule before the order last rose, `age` terms ago.
        let (mut rule, mut former, mut former_inverse, mut age) = (vec![1], vec![1], 1, 0);
        for n in 0..terms.len() {
            if n % 1024 == 1023 {
                settings.progress("finding the recurrence", n as u64, terms.len() as u64)?;
            }
            age += 1;
            let error = dot(prime, &rule, &backwards[terms.len() - 1 - n..]);
            if error == 0 {
                continue;
            }
            let order = rule.len() - 1;
            let outgrown = (2 * order <= n).then(|| rule.clone());
            rule.resize(order.max(n + 1 - order) + 1, 0);
            subtract_multiple(prime, &mut rule[age..], prime.mul(error, former_inverse), &former);
            if let Some(outgrown) = outgrown {
                (former, age) = (outgrown, 0);
                former_inverse = prime.inverse(error).expect("the modulus is prime");
            }
        }
        let coefficients: Vec<u64> = rule[1..].iter().map(|&c| prime.sub(0, c)).collect();
        Ok(Self { modulus: prime, initial: terms[..coefficients.len()].to_vec(), coefficients })
    }

    /// c₁ to c_L.
    pub fn coefficients(&self) -> &[u64] {
        &self.coefficients
    }

    /// a(`index`), by Bostan and Mori's halving: P(x)/Q(x) = P(x)·Q(−x) / (Q(x)·Q(−x)), whose denominator
    /// is even. Nothing is divided, so the modulus need not be prime.
    pub fn term(&self, index: u64, settings: &Settings) -> Result<u64> {
        let (modulus, order) = (self.modulus, self.coefficients.len());
        let negative = |c: u64| modulus.sub(0, c);
        // The coefficient of x^n in the product of `a` and the polynomial that `backwards` lists from the top.
        let product = |a: &[u64], backwards: &[u64], n: usize| {
            dot(modulus, &a[n.saturating_sub(order)..], &backwards[order.saturating_sub(n)..])
        };
        let mut denominator: Vec<u64> =
            std::iter::once(1).chain(self.coefficients.iter().map(|&c| negative(c))).collect();
        let backwards: Vec<u64> = denominator.iter().rev().copied().collect();
        let mut numerator: Vec<u64> = (0..order).map(|n| product(&self.initial, &backwards, n)).collect();
        let halvings = u64::BITS - index.leading_zeros();
        for bit in 0..halvings {
            settings.progress("halving the index", bit.into(), halvings.into())?;
            let signed =
                denominator.iter().enumerate().map(|(i, &c)| if i % 2 == 1 { negative(c) } else { c });
            let mirror: Vec<u64> = signed.rev().collect();
            let parity = (index >> bit & 1) as usize;
            numerator = (0..order).map(|n| product(&numerator, &mirror, 2 * n + parity)).collect();
            denominator = (0..=order).map(|n| product(&denominator, &mirror, 2 * n)).collect();
        }
        Ok(numerator.first().copied().unwrap_or(0))
    }
}
