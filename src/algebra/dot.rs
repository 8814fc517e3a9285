//! Sums of products modulo a word, with one reduction at the end.

use super::modular::Modulus;

/// Σ a[i]·b[i], over the shorter list.
pub(crate) fn dot(modulus: Modulus, a: &[u64], b: &[u64]) -> u64 {
    let (mut low, mut high) = (0u128, 0u64);
    for (&a, &b) in a.iter().zip(b) {
        let (sum, carried) = low.overflowing_add(u128::from(a) * u128::from(b));
        (low, high) = (sum, high.wrapping_add(carried.into()));
    }
    let m = u128::from(modulus.0);
    let upper = (u128::from(high) << 64 | low >> 64) % m;
    ((upper << 64 | u128::from(low as u64)) % m) as u64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sums_past_two_words_are_kept() {
        for m in [2, 1_000_000_007, (1 << 63) - 25, 1 << 63] {
            assert_eq!(dot(Modulus(m), &[m - 1; 1001], &[m - 1; 1001]), 1001 % m);
        }
    }
}
