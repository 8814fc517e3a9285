//! Sums of products of two states' values, at several points at once.

use multiversion::multiversion;

use super::values::Values;

/// Two states whose values are multiplied, and the sum that the product goes to.
#[derive(Clone, Copy, Debug)]
#[repr(C, packed(2))]
pub struct Pair {
    pub above: u32,
    pub below: u32,
    pub class: u16,
}

/// A sum for each class of pairs and each lane of a cell of [`Points`](super::Points).
#[derive(Clone)]
pub struct PointSums {
    lanes: usize,
    sums: Vec<u128>,
    /// The latest products, as [`multiply`] adds them up, and how many those are.
    parts: Vec<u64>,
    pending: usize,
}

impl PointSums {
    /// For cells of so many bytes.
    pub fn new(classes: usize, cell: usize) -> Self {
        let lanes = cell / 4;
        Self { lanes, sums: vec![0; classes * lanes], parts: vec![0; 2 * classes * lanes], pending: 0 }
    }

    /// Adds above·below for each of `pairs`, of which there are at most 2^31.
    pub fn add(&mut self, pairs: &[Pair], halves: [Values; 2]) {
        match self.lanes {
            4 => multiply::<2>(pairs, halves, &mut self.parts),
            8 => multiply::<4>(pairs, halves, &mut self.parts),
            16 => multiply::<8>(pairs, halves, &mut self.parts),
            _ => multiply::<16>(pairs, halves, &mut self.parts),
        }
        self.pending += pairs.len();
        if self.pending >= if cfg!(test) { 1 << 9 } else { 1 << 31 } {
            self.settle();
        }
    }

    fn settle(&mut self) {
        let (lanes, words) = (self.lanes, self.lanes / 2);
        for (sums, parts) in self.sums.chunks_mut(lanes).zip(self.parts.chunks_mut(2 * lanes)) {
            for (lane, sum) in sums.iter_mut().enumerate() {
                let half = (lane % 2) ^ usize::from(cfg!(target_endian = "big"));
                let [whole, high] =
                    [0, words].map(|part| std::mem::take(&mut parts[half * lanes + part + lane / 2]));
                *sum += u128::from(whole.wrapping_sub(high << 32)) + (u128::from(high) << 32);
            }
        }
        self.pending = 0;
    }

    /// The sums of each class.
    pub fn sums(&mut self) -> impl Iterator<Item = &[u128]> {
        self.settle();
        self.sums.chunks(self.lanes)
    }
}

/// Adds up the products modulo 2^64, and their high halves apart. That fixes a sum of up to 2^32 of them. A word holds two
/// lanes, which are multiplied where they lie.
#[multiversion(targets("x86_64+avx512f+avx512bw+avx512dq+avx512vl+avx2", "x86_64+avx2"))]
fn multiply<const WORDS: usize>(pairs: &[Pair], [above, below]: [Values; 2], parts: &mut [u64]) {
    let sums = parts.as_chunks_mut::<WORDS>().0.as_chunks_mut::<2>().0.as_chunks_mut::<2>().0;
    // Fetched in a loop of their own, many values are on their way from memory at once.
    let mut factors = [[[0; WORDS]; 2]; 64];
    for pairs in pairs.chunks(factors.len()) {
        for (own, pair) in factors.iter_mut().zip(pairs) {
            *own = [above.words(pair.above, 1)[0], below.words(pair.below, 1)[0]];
        }
        for ([a, b], pair) in factors.iter().zip(pairs) {
            for (half, [whole, high]) in sums[pair.class as usize].iter_mut().enumerate() {
                let lane = |word: u64| u64::from((word >> (32 * half)) as u32);
                for word in 0..WORDS {
                    let product = lane(a[word]).wrapping_mul(lane(b[word]));
                    whole[word] = whole[word].wrapping_add(product);
                    high[word] = high[word].wrapping_add(product >> 32);
                }
            }
        }
    }
}
