//! Greatest common divisors by Lehmer's method: the leading words predict many of Euclid's steps at once.

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::{ToPrimitive, Zero};

use crate::algebra::big::div_rem;

/// So many leading bits, and their cofactors, stay within an `i128`.
const LEADING: u64 = 120;

pub(in crate::algebra::big) fn gcd(a: &BigUint, b: &BigUint) -> BigUint {
    let (mut a, mut b) = (BigInt::from(a.max(b).clone()), BigInt::from(a.min(b).clone()));
    while !b.is_zero() {
        if let Some((a, b)) = a.to_u128().zip(b.to_u128()) {
            return a.gcd(&b).into();
        }
        let leading = |number: &BigInt| (number >> (a.bits() - LEADING)).to_i128().expect("b is at most a");
        (a, b) = match cofactors(leading(&a), leading(&b)) {
            [_, 0, _, _] => {
                let remainder = div_rem(&a, &b).1;
                (b, remainder)
            }
            [p, q, r, s] => (&a * p + &b * q, a * r + b * s),
        };
    }
    a.into_parts().1
}

/// The product of the steps that are the same whatever the lower bits are (Knuth's Algorithm 4.5.2L).
fn cofactors(mut a: i128, mut b: i128) -> [i128; 4] {
    let [mut p, mut q, mut r, mut s] = [1, 0, 0, 1];
    while b + r != 0 && b + s != 0 {
        let quotient = (a + p) / (b + r);
        if quotient != (a + q) / (b + s) {
            break;
        }
        [p, q, r, s] = [r, s, p - quotient * r, q - quotient * s];
        (a, b) = (b, a - quotient * b);
    }
    [p, q, r, s]
}
