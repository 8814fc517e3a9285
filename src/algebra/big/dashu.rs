//! Large numbers by dashu, in Rust alone.

use dashu_int::UBig;
use dashu_int::ops::{DivRem, Gcd};
use num_bigint::BigUint;
use num_traits::Zero;

fn import(number: &BigUint) -> UBig {
    UBig::from_le_bytes(&number.iter_u64_digits().flat_map(u64::to_le_bytes).collect::<Vec<_>>())
}

fn export(number: UBig) -> BigUint {
    BigUint::from_bytes_le(&number.to_le_bytes())
}

pub(super) fn multiply(a: &BigUint, b: &BigUint) -> BigUint {
    export(if std::ptr::eq(a, b) { import(a).sqr() } else { import(a) * import(b) })
}

pub(super) fn div_rem(a: &BigUint, b: &BigUint) -> (BigUint, BigUint) {
    let (quotient, remainder) = import(a).div_rem(import(b));
    (export(quotient), export(remainder))
}

pub(super) fn gcd(a: &BigUint, b: &BigUint) -> BigUint {
    if b.is_zero() { a.clone() } else { export(import(a).gcd(import(b))) }
}

pub(super) fn to_decimal(number: &BigUint) -> String {
    import(number).to_string()
}
