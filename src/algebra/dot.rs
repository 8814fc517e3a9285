//! Vectors of residues, without a division for each entry.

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

/// `list -= factor·other`, with Shoup's precomputed quotient in place of a division for each entry.
pub(crate) fn subtract_multiple(modulus: Modulus, list: &mut [u64], factor: u64, other: &[u64]) {
    let scaled = ((u128::from(factor) << 64) / u128::from(modulus.0)) as u64;
    for (entry, &other) in list.iter_mut().zip(other) {
        let quotient = ((u128::from(scaled) * u128::from(other)) >> 64) as u64;
        // The quotient is short by at most 1, so this is below twice the modulus.
        let product = factor.wrapping_mul(other).wrapping_sub(quotient.wrapping_mul(modulus.0));
        let difference = entry.wrapping_sub(product.min(product.wrapping_sub(modulus.0)));
        *entry = difference.min(difference.wrapping_add(modulus.0));
    }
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
