//! Formulas as they are written: what a derivation hands to a report, and what a claim is read into.

use std::collections::BTreeMap;

use num_bigint::BigInt;

/// The values given to letters.
pub(crate) type Bindings = BTreeMap<char, u64>;

/// A formula, arranged as it is to be printed.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Expression {
    Integer(BigInt),
    Letter(char),
    Negative(Box<Expression>),
    /// A difference is a sum with a [`Expression::Negative`] term.
    Sum(Vec<Expression>),
    Product(Vec<Expression>),
    Quotient(Box<Expression>, Box<Expression>),
    Power(Box<Expression>, Box<Expression>),
    Binomial(Box<Expression>, Box<Expression>),
    Floor(Box<Expression>),
    // The program's own formulas use none of the following.
    Ceiling(Box<Expression>),
    Factorial(Box<Expression>),
    /// The first modulo the second, with the sign of the second.
    Remainder(Box<Expression>, Box<Expression>),
}
