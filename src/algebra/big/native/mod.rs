//! Large numbers in Rust alone, on top of num-bigint.

mod digits;
mod division;
mod euclid;
mod product;
mod transform;

pub(super) use digits::to_decimal;
pub(super) use division::div_rem;
pub(super) use euclid::gcd;
pub(super) use product::multiply;
