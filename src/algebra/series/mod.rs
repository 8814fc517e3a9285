//! Rational generating functions.

use num_bigint::BigInt;

/// Σ a(n)·x^n from n = 0, in lowest terms.
///
/// `numerator[i][j]` is the coefficient of x^i·q^j. The denominator's constant term is a positive integer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Series {
    pub numerator: Vec<Vec<BigInt>>,
    pub denominator: Vec<Vec<BigInt>>,
}
