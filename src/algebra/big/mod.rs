//! Very large integers.

use num_bigint::BigInt;

/// The decimal digits of `number`.
pub(crate) fn to_decimal(number: &BigInt) -> String {
    number.to_string()
}
