//! Where a polynomial in one letter changes sign on the natural numbers.

use itertools::Itertools;
use num_bigint::{BigInt, Sign};

use super::Polynomial;

impl Polynomial {
    /// The natural numbers in runs of one sign: the start of each run from 0 on, with its sign.
    ///
    /// It is `None` for more than one letter. The time grows as the cube of the degree.
    pub fn signs(&self) -> Option<Vec<(BigInt, Sign)>> {
        let letter = self.letters().into_iter().at_most_one().ok()?;
        let mut coefficients = vec![BigInt::ZERO; self.degree() as usize + 1];
        for (monomial, coefficient) in &self.terms {
            coefficients[monomial.degree() as usize] = coefficient.clone();
        }
        let sign = |at: &BigInt| coefficients.iter().rev().fold(BigInt::ZERO, |sum, c| sum * at + c).sign();
        let mut runs = vec![(BigInt::ZERO, sign(&BigInt::ZERO))];
        let leading = self.leading_coefficient().numer().sign();
        let Some(letter) = letter else { return Some(runs) };
        // Between the turns, where the difference changes sign, the polynomial is monotone.
        let difference = &self.substitute(letter, &(Self::letter(letter) + Self::integer(1))) - self;
        let mut turns = difference.signs()?.into_iter().map(|(start, _)| start).collect_vec();
        let mut last = turns.last()? + 1;
        while sign(&last) != leading {
            last *= 2;
        }
        turns.push(last);
        for (mut low, end) in turns.into_iter().tuple_windows() {
            while sign(&low) != sign(&end) {
                let (own, mut high) = (sign(&low), end.clone());
                while &low + 1 < high {
                    let middle: BigInt = (&low + &high) / 2;
                    if sign(&middle) == own { low = middle } else { high = middle }
                }
                runs.push((high.clone(), sign(&high)));
                low = high;
            }
        }
        Some(runs)
    }
}
