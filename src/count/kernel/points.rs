//! Values at several points at once, each modulo its own prime.

use std::array::from_fn;

use multiversion::multiversion;

use super::{Addition, Arithmetic, PREFETCH_DISTANCE, add_modulo, prefetch};
use crate::algebra::modular::Modulus;

/// Every prime is below 2^31.
pub(in crate::count) struct Points<const LANES: usize> {
    primes: [u32; LANES],
    points: [u32; LANES],
    /// The factor for one piece.
    single: Factor<LANES>,
}

/// A fixed factor w with ⌊w·2^32/p⌋, for Shoup's multiplication.
#[derive(Clone, Copy)]
struct Factor<const LANES: usize> {
    value: [u32; LANES],
    scaled: [u32; LANES],
}

impl<const LANES: usize> Factor<LANES> {
    fn new(value: [u32; LANES], primes: &[u32; LANES]) -> Self {
        Self {
            value,
            scaled: from_fn(|lane| ((u64::from(value[lane]) << 32) / u64::from(primes[lane])) as u32),
        }
    }
}

/// Two states whose values are multiplied, and the sum that the product goes to.
#[derive(Clone, Copy, Debug)]
#[repr(C, packed(2))]
pub(in crate::count) struct Pair {
    pub above: u32,
    pub below: u32,
    pub class: u16,
}

impl<const LANES: usize> Points<LANES> {
    /// Lanes past the end of `lanes`, which holds primes and points, repeat its last.
    pub fn new(lanes: &[(u64, u64)]) -> Self {
        assert!(lanes.iter().all(|&(prime, point)| point < prime && prime < 1 << 31));
        let lane = |lane: usize| lanes[lane.min(lanes.len() - 1)];
        let (primes, points) = (from_fn(|i| lane(i).0 as u32), from_fn(|i| lane(i).1 as u32));
        Self { primes, points, single: Factor::new(points, &primes) }
    }

    /// Adds above·below for each of `pairs` to the sums of its class.
    pub fn join(pairs: &[Pair], above: &[[u32; LANES]], below: &[[u32; LANES]], sums: &mut [[u128; LANES]]) {
        for pairs in pairs.chunks(1 << 30) {
            let mut halves = vec![[[0; LANES]; 2]; sums.len()];
            multiply(pairs, above, below, &mut halves);
            for (sum, [low, high]) in sums.iter_mut().zip(halves) {
                *sum = from_fn(|lane| sum[lane] + u128::from(low[lane]) + (u128::from(high[lane]) << 32));
            }
        }
    }
}

/// Adds up the low and the high halves of the products apart, so that 2^32 of them fit in a word.
#[multiversion(targets("x86_64+avx512f+avx512bw+avx512dq+avx512vl+avx2", "x86_64+avx2"))]
fn multiply<const LANES: usize>(
    pairs: &[Pair],
    above: &[[u32; LANES]],
    below: &[[u32; LANES]],
    sums: &mut [[[u64; LANES]; 2]],
) {
    for (index, pair) in pairs.iter().enumerate() {
        if let Some(coming) = pairs.get(index.wrapping_add(PREFETCH_DISTANCE / 2)) {
            prefetch(&above[coming.above as usize]);
            prefetch(&below[coming.below as usize]);
        }
        let (a, b) = (&above[pair.above as usize], &below[pair.below as usize]);
        let [low, high] = &mut sums[pair.class as usize];
        for lane in 0..LANES {
            let product = u64::from(a[lane]) * u64::from(b[lane]);
            low[lane] = low[lane].wrapping_add(product & 0xffff_ffff);
            high[lane] = high[lane].wrapping_add(product >> 32);
        }
    }
}

impl<const LANES: usize> Arithmetic for Points<LANES> {
    type Word = [u32; LANES];

    fn one(&self) -> Vec<Self::Word> {
        vec![[1; LANES]]
    }

    #[inline(always)]
    fn add(&self, weight: u32, additions: &[Addition], cells: &mut [Self::Word]) {
        let primes = self.primes;
        let power =
            |lane: usize| Modulus(primes[lane].into()).pow(self.points[lane].into(), weight.into()) as u32;
        let Factor { value, scaled } =
            if weight == 1 { self.single } else { Factor::new(from_fn(power), &primes) };
        for addition in additions {
            let (mut sum, place) = (cells[addition.skip as usize], cells[addition.place as usize]);
            for lane in 0..LANES {
                // The quotient is at most one too small, so the product is right in 0..2p.
                let quotient = ((u64::from(place[lane]) * u64::from(scaled[lane])) >> 32) as u32;
                let product =
                    place[lane].wrapping_mul(value[lane]).wrapping_sub(quotient.wrapping_mul(primes[lane]));
                sum[lane] = add_modulo(sum[lane], add_modulo(product, 0, primes[lane]), primes[lane]);
            }
            cells[addition.sum as usize] = sum;
        }
    }
}
