//! Very large integers: products, quotients and decimal digits in nearly linear time.
//!
//! This is the one module that knows whether the `gmp` feature is on. Its functions use several threads
//! when they are called inside `Settings::in_parallel`, and one otherwise.

mod convolution;
mod fraction;

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::{One, Signed};

pub(crate) use convolution::convolve;
pub(crate) use fraction::{over_power, ratio};

/// Runs two jobs, side by side if the caller is in a thread pool.
pub(crate) fn both<A: Send, B: Send>(a: impl FnOnce() -> A + Send, b: impl FnOnce() -> B + Send) -> (A, B) {
    if rayon::current_thread_index().is_some() { rayon::join(a, b) } else { (a(), b()) }
}

pub(crate) fn multiply(a: &BigInt, b: &BigInt) -> BigInt {
    a * b
}

/// The quotient rounded towards zero, and the remainder.
pub(crate) fn div_rem(a: &BigInt, b: &BigInt) -> (BigInt, BigInt) {
    a.div_rem(b)
}

pub(crate) fn gcd(a: &BigInt, b: &BigInt) -> BigInt {
    a.gcd(b)
}

pub(crate) fn power(base: &BigInt, exponent: u64) -> BigInt {
    let twos = base.trailing_zeros().unwrap_or(0);
    let odd = base >> twos;
    let bits = (0..u64::BITS - exponent.leading_zeros()).rev();
    let odd_power = bits.fold(BigInt::one(), |power, bit| {
        let square = multiply(&power, &power);
        if exponent >> bit & 1 == 1 { multiply(&square, &odd) } else { square }
    });
    odd_power << (twos * exponent)
}

/// The decimal digits of `number`.
pub(crate) fn to_decimal(number: &BigInt) -> String {
    number.to_string()
}
