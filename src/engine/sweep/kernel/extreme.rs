//! The highest or the lowest term: its rank, and its coefficient modulo seven primes.

use std::array::from_fn;

use num_bigint::BigUint;

use super::arithmetic::{Among, Arithmetic, Task};
use super::run::{Adder, add_modulo, run};
use crate::engine::sweep::plan::Addition;

/// The first lane holds the rank.
#[derive(Clone, Copy)]
pub struct Extreme {
    among: Among,
    primes: [u32; 8],
    count: usize,
}

impl Extreme {
    pub const PRIMES: usize = 7;

    pub fn new(among: Among, primes: &[u64]) -> Self {
        assert!(primes.iter().all(|&prime| prime < 1 << 31));
        Self {
            among,
            primes: from_fn(|lane| primes[lane.clamp(1, primes.len()) - 1] as u32),
            count: primes.len(),
        }
    }
}

impl Arithmetic for Extreme {
    fn cell(&self) -> usize {
        32
    }

    fn one(&mut self) -> Vec<u8> {
        bytemuck::bytes_of(&[self.among.rank(0), 1, 1, 1, 1, 1, 1, 1]).into()
    }

    fn run(&self, task: Task<'_>, scratch: &mut [u8]) {
        run(*self, task, scratch);
    }

    fn read(&self, cell: &[u8]) -> Vec<BigUint> {
        bytemuck::pod_read_unaligned::<[u32; 8]>(cell)[..=self.count]
            .iter()
            .map(|&lane| lane.into())
            .collect()
    }
}

impl Adder for Extreme {
    type Word = [u32; 8];

    #[inline(always)]
    fn add(&self, weight: u32, additions: impl Iterator<Item = Addition>, cells: &mut [Self::Word]) {
        for addition in additions {
            let (skip, place) = (cells[addition.skip as usize], cells[addition.place as usize]);
            let (rank, skips, places) = self.among.compare(skip[0], place[0], weight);
            let [skips, places] = [skips, places].map(|is_kept| u32::from(is_kept).wrapping_neg());
            let mut sum = [0; 8];
            for lane in 0..8 {
                sum[lane] = add_modulo(skip[lane] & skips, place[lane] & places, self.primes[lane]);
            }
            sum[0] = rank;
            cells[addition.sum as usize] = sum;
        }
    }
}
