//! The exact value of an expression.

use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{One, Signed, ToPrimitive, Zero};

use super::{Bindings, Expression};
use crate::Error;

/// The most bits in any number on the way to a value: over 600,000 digits.
const MAX_BITS: u64 = 1 << 21;

/// Reducing a fraction takes quadratic time, so its shorter part may have only this many bits.
const MAX_FRACTION_BITS: u64 = 1 << 17;

/// Why an expression has no exact value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NoValue {
    /// It is undefined, for a reason such as "it divides by zero".
    Undefined(&'static str),
    /// A part of it, such as 2^(1/2), is no rational number, though the whole may be one.
    Irrational,
    /// A number on the way is past the limit of size.
    TooLarge,
    Unbound(char),
}

impl From<NoValue> for Error {
    fn from(cause: NoValue) -> Self {
        match cause {
            NoValue::Undefined(why) => Self::input(format!("the formula is undefined: {why}")),
            NoValue::Irrational => Self::no_method("the formula has a part that is not a rational number"),
            NoValue::TooLarge => Self::limit(format!(
                "a number in the formula is too large: the limit is {MAX_BITS} bits, or {MAX_FRACTION_BITS} in a fraction"
            )),
            NoValue::Unbound(letter) => Self::input(format!("the letter {letter} has no value")),
        }
    }
}

type Value = Result<BigRational, NoValue>;

const BY_ZERO: NoValue = NoValue::Undefined("it divides by zero");

impl Expression {
    /// The value at `bindings`. As in PARI/GP, 0^0 = 1, and the top of a binomial may be any rational.
    pub fn evaluate(&self, bindings: &Bindings) -> Value {
        let of = |operand: &Self| operand.evaluate(bindings);
        match self {
            Self::Integer(number) => whole(number.clone()),
            Self::Letter(letter) => whole((*bindings.get(letter).ok_or(NoValue::Unbound(*letter))?).into()),
            Self::Negative(a) => Ok(-of(a)?),
            Self::Sum(terms) => terms.iter().try_fold(Zero::zero(), |sum, term| add(&sum, &of(term)?)),
            Self::Product(factors) => {
                factors.iter().try_fold(One::one(), |product, factor| multiply(&product, &of(factor)?))
            }
            Self::Quotient(a, b) => divide(&of(a)?, &of(b)?),
            Self::Power(a, b) => power(&of(a)?, &of(b)?),
            Self::Binomial(a, b) => choose(&of(a)?, &of(b)?),
            Self::Floor(a) => whole(floor(&of(a)?)),
            Self::Ceiling(a) => whole(-floor(&-of(a)?)),
            Self::Factorial(a) => match of(a)? {
                n if !n.is_integer() => Err(NoValue::Irrational),
                n if n.is_negative() => {
                    Err(NoValue::Undefined("it takes the factorial of a negative number"))
                }
                n => whole(falling(n.numer(), &BigInt::one(), affordable(n.numer(), n.numer().bits())?)),
            },
            Self::Remainder(a, b) => {
                let (a, b) = (of(a)?, of(b)?);
                if a.is_integer() && b.is_integer() && !b.is_zero() {
                    return whole(a.numer().mod_floor(b.numer()));
                }
                add(&a, &-multiply(&b, &floor(&divide(&a, &b)?).into())?)
            }
        }
    }
}

/// C(n, k), for a caller who knows that it is of a size to compute.
pub(crate) fn binomial(n: u64, k: u64) -> BigInt {
    let Some(rest) = n.checked_sub(k) else { return BigInt::ZERO };
    let (k, one) = (k.min(rest), BigInt::one());
    falling(&n.into(), &one, k) / falling(&k.into(), &one, k)
}

fn whole(number: BigInt) -> Value {
    if number.bits() > MAX_BITS { Err(NoValue::TooLarge) } else { Ok(number.into()) }
}

/// `above / below`, for a positive `below`.
fn reduced(above: BigInt, below: BigInt) -> Value {
    if below.is_one() || above.is_zero() {
        return whole(above);
    }
    let (short, long) = if above.bits() < below.bits() { (&above, &below) } else { (&below, &above) };
    if long.bits() > MAX_BITS {
        return Err(NoValue::TooLarge);
    }
    // One step of Euclid's algorithm first, since the binary one is slow on unequal lengths.
    let rest = long % short;
    if !rest.is_zero() && short.bits() > MAX_FRACTION_BITS {
        return Err(NoValue::TooLarge);
    }
    let common = short.gcd(&rest);
    Ok(BigRational::new_raw(above / &common, below / common))
}

fn add(a: &BigRational, b: &BigRational) -> Value {
    reduced(a.numer() * b.denom() + b.numer() * a.denom(), a.denom() * b.denom())
}

fn multiply(a: &BigRational, b: &BigRational) -> Value {
    reduced(a.numer() * b.numer(), a.denom() * b.denom())
}

fn divide(a: &BigRational, b: &BigRational) -> Value {
    if b.is_zero() { Err(BY_ZERO) } else { multiply(a, &b.recip()) }
}

fn floor(a: &BigRational) -> BigInt {
    a.numer().div_floor(a.denom())
}

/// `count`, unless so many factors of `bits` bits each pass the limit.
fn affordable(count: &BigInt, bits: u64) -> Result<u64, NoValue> {
    count.to_u64().filter(|count| count.saturating_mul(bits) <= MAX_BITS).ok_or(NoValue::TooLarge)
}

fn power(base: &BigRational, exponent: &BigRational) -> Value {
    if base.is_zero() && exponent.is_negative() {
        return Err(BY_ZERO);
    }
    let base = if exponent.is_negative() { base.recip() } else { base.clone() };
    let raise = |part: &BigInt| {
        if part.is_negative() && !exponent.is_integer() {
            return Err(NoValue::Irrational);
        }
        if part.bits() <= 1 {
            return Ok(part.pow(if exponent.is_zero() {
                0
            } else {
                2 - u32::from(exponent.numer().is_odd())
            }));
        }
        let index = exponent.denom().to_u32().filter(|&index| u64::from(index) < part.bits());
        let index = index.ok_or(NoValue::Irrational)?;
        if index > 1 && part.bits() > MAX_FRACTION_BITS {
            return Err(NoValue::TooLarge);
        }
        let root =
            Some(part.nth_root(index)).filter(|root| root.pow(index) == *part).ok_or(NoValue::Irrational)?;
        let power = root.pow(affordable(&exponent.numer().abs(), root.bits() - 1)? as u32);
        if power.bits() > MAX_BITS { Err(NoValue::TooLarge) } else { Ok(power) }
    };
    Ok(BigRational::new_raw(raise(base.numer())?, raise(base.denom())?))
}

fn choose(n: &BigRational, k: &BigRational) -> Value {
    if !k.is_integer() {
        return Err(NoValue::Irrational);
    }
    let mut k = k.to_integer();
    if n.is_integer() && !n.is_negative() {
        k = (n.numer() - &k).min(k);
    }
    if k.is_negative() {
        return Ok(Zero::zero());
    }
    let k = affordable(&k, n.numer().bits().max(n.denom().bits() + k.bits()))?;
    let factorial = falling(&k.into(), &BigInt::one(), k);
    reduced(falling(n.numer(), n.denom(), k), factorial * n.denom().pow(k as u32))
}

/// first·(first − step)·…, with `count` factors.
fn falling(first: &BigInt, step: &BigInt, count: u64) -> BigInt {
    match count {
        0 => BigInt::one(),
        1 => first.clone(),
        _ => {
            falling(first, step, count / 2) * falling(&(first - step * (count / 2)), step, count - count / 2)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn number(value: i64) -> Expression {
        Expression::integer(value)
    }

    fn value(expression: Expression) -> Result<String, NoValue> {
        expression.evaluate(&Bindings::new()).map(|value| value.to_string())
    }

    #[test]
    fn values_are_exact() {
        let remainder = |a, b| Expression::Remainder(Box::new(a), Box::new(b));
        for (expression, expected) in [
            (number(0).pow(number(0)), "1"),
            (number(-1).pow(number(10).pow(number(30)) + number(1)), "-1"),
            ((number(4) / number(9)).pow(number(-3) / number(2)), "27/8"),
            (number(-2).pow(number(-3)), "-1/8"),
            (number(3).choose(number(5)), "0"),
            (number(-2).choose(number(3)), "-4"),
            ((number(1) / number(2)).choose(number(2)), "-1/8"),
            (number(1_000_000_000).choose(number(999_999_999)), "1000000000"),
            ((number(-7) / number(2)).floor(), "-4"),
            (Expression::Ceiling(Box::new(number(7) / number(2))), "4"),
            (Expression::Factorial(Box::new(number(10))), "3628800"),
            (remainder(number(-7), number(3)), "2"),
            (remainder(number(7) / number(2), number(-3)), "-5/2"),
        ] {
            assert_eq!(value(expression).unwrap(), expected);
        }
    }

    #[test]
    fn undefined_differs_from_too_large() {
        assert_eq!(value(number(1) / (number(2) - number(2))), Err(BY_ZERO));
        assert_eq!(value(number(0).pow(number(-1))), Err(BY_ZERO));
        assert_eq!(value(number(2).pow(number(1) / number(2))), Err(NoValue::Irrational));
        assert_eq!(value((0..3).fold(number(9), |tower, _| number(9).pow(tower))), Err(NoValue::TooLarge));
        assert_eq!(value(Expression::Factorial(Box::new(number(1 << 40)))), Err(NoValue::TooLarge));
    }
}
