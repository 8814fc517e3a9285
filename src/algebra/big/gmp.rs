//! Large numbers by GMP.

use num_bigint::BigUint;
use rug::Integer;
use rug::integer::Order;

fn import(number: &BigUint) -> Integer {
    Integer::from_digits(&number.to_u64_digits(), Order::Lsf)
}

fn export(number: Integer) -> BigUint {
    let words: Vec<u64> = number.to_digits(Order::Lsf);
    drop(number);
    BigUint::new(words.into_iter().flat_map(|word| [word as u32, (word >> 32) as u32]).collect())
}

pub(super) fn multiply(a: &BigUint, b: &BigUint) -> BigUint {
    export(if std::ptr::eq(a, b) { import(a).square() } else { import(a) * import(b) })
}

pub(super) fn div_rem(a: &BigUint, b: &BigUint) -> (BigUint, BigUint) {
    let (quotient, remainder) = import(a).div_rem(import(b));
    (export(quotient), export(remainder))
}

pub(super) fn gcd(a: &BigUint, b: &BigUint) -> BigUint {
    export(import(a).gcd(&import(b)))
}

pub(super) fn to_decimal(number: &BigUint) -> String {
    import(number).to_string_radix(10)
}
