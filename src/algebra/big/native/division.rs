//! Division by Newton's reciprocal.

use num_bigint::{BigInt, BigUint};
use num_traits::{One, Signed};

use crate::algebra::big::multiply;

/// Up to this many bits, a reciprocal is found by long division.
const DIRECT: u64 = 2048;

/// Extra bits that keep the error of each Newton step to a few units.
const GUARD: u64 = 8;

/// A positive number, prepared for dividing by.
pub(super) struct Divisor {
    value: BigInt,
    /// Within a few units of 2^(bits + `precision`) / value.
    reciprocal: BigInt,
    precision: u64,
}

impl Divisor {
    /// For quotients of up to `precision` bits.
    pub fn new(value: BigInt, precision: u64) -> Self {
        Self { reciprocal: reciprocal(&value, precision), value, precision }
    }

    /// Divides a natural number below 2^(bits + `precision`). The estimate only decides how long it takes.
    pub fn div_rem(&self, number: &BigInt) -> (BigInt, BigInt) {
        let top = number >> (self.value.bits() - 1);
        let mut quotient = multiply(&top, &self.reciprocal) >> (self.precision + 1);
        let mut remainder = number - multiply(&quotient, &self.value);
        while remainder.is_negative() {
            quotient -= 1;
            remainder += &self.value;
        }
        while remainder >= self.value {
            quotient += 1;
            remainder -= &self.value;
        }
        (quotient, remainder)
    }
}

fn reciprocal(value: &BigInt, precision: u64) -> BigInt {
    let top = value >> value.bits().saturating_sub(precision + GUARD);
    if precision <= DIRECT {
        return (BigInt::one() << (top.bits() + precision)) / top;
    }
    let half = precision / 2 + GUARD;
    let rough = reciprocal(&top, half);
    let error = (BigInt::one() << (top.bits() + half)) - multiply(&top, &rough);
    // The low bits of the error are below the precision.
    let dropped = (top.bits() + half).saturating_sub(precision + GUARD);
    let correction = multiply(&rough, &(error >> dropped)) >> (top.bits() + 2 * half - precision - dropped);
    (rough << (precision - half)) + correction
}

pub(in crate::algebra::big) fn div_rem(a: &BigUint, b: &BigUint) -> (BigUint, BigUint) {
    let divisor = Divisor::new(b.clone().into(), a.bits().saturating_sub(b.bits()) + 1);
    let (quotient, remainder) = divisor.div_rem(&a.clone().into());
    (quotient.into_parts().1, remainder.into_parts().1)
}
