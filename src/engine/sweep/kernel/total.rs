//! The number of all placements, in a few words of 64 bits. A cell gets one more whenever a stage might need it.

use bytemuck::cast_slice;
use num_bigint::BigUint;

use super::arithmetic::{Arithmetic, Task};
use super::cache::prefetch;
use super::pairs::Pair;
use super::run::{Adder, run_portably};
use super::values::Values;
use crate::engine::sweep::plan::{Addition, Stage};

/// Longer numbers are added faster in vectors, as [`Digits`](super::Digits) or [`Points`](super::Points).
const WORDS: usize = 8;

/// A sum of products, whose places count in units of 2^64.
pub type Places = [u128; 2 * WORDS];

/// Evaluates `body` with the constant `N` for a number of words.
macro_rules! with_words {
    ($words:expr, $n:ident => $body:expr) => {
        with_words!($words, $n => $body; 1 2 3 4 5 6 7 8)
    };
    ($words:expr, $n:ident => $body:expr; $($count:literal)*) => {
        match $words {
            $($count => { const $n: usize = $count; $body })*
            _ => unreachable!("a cell has no more words"),
        }
    };
}

#[derive(Default)]
pub struct Total {
    words: usize,
    /// No value has a bit in its highest word that this lacks.
    top: u64,
    /// A sum may have been too long for the most words, so the values mean nothing.
    pub is_spoilt: bool,
}

impl Total {
    pub const MAX_BITS: usize = 64 * WORDS;

    /// Adds above·below for each of `pairs` to the sum of its class. No cell above is longer than those below.
    pub fn join(pairs: &[Pair], halves: [Values; 2], sums: &mut [Places]) {
        with_words!(halves[1].cell / 8, N => join::<N>(pairs, halves, sums));
    }
}

/// A place grows by less than 2^68 for a pair, and there are fewer than 2^60 pairs, so nothing wraps.
fn join<const N: usize>(pairs: &[Pair], [above, below]: [Values; 2], sums: &mut [Places]) {
    // Asked for in a loop of their own, many values are on their way from memory at once.
    for pair in pairs {
        prefetch(above.words::<u8>(pair.above, above.cell));
        prefetch(below.words::<u8>(pair.below, below.cell));
    }
    for pair in pairs {
        let above = padded::<N>(above.words(pair.above, above.cell / 8));
        let below: [u64; N] = below.words(pair.below, 1)[0];
        let places = &mut sums[usize::from(pair.class)];
        for (i, &a) in above.iter().enumerate() {
            for (j, &b) in below.iter().enumerate() {
                let product = u128::from(a).wrapping_mul(b.into());
                places[i + j] = places[i + j].wrapping_add((product as u64).into());
                places[i + j + 1] = places[i + j + 1].wrapping_add(product >> 64);
            }
        }
    }
}

#[inline(always)]
fn padded<const N: usize>(words: &[u64]) -> [u64; N] {
    words.try_into().unwrap_or_else(|_| std::array::from_fn(|word| words.get(word).copied().unwrap_or(0)))
}

impl Arithmetic for Total {
    fn cell(&self) -> usize {
        8 * self.words
    }

    fn one(&mut self) -> Vec<u8> {
        *self = Self { words: 1, top: 1, is_spoilt: false };
        1u64.to_ne_bytes().into()
    }

    fn widen(&mut self, stage: &Stage) {
        // The count of paths stops at its greatest value, and is then no bound. No block has as many as 2^64.
        let fits = stage.paths < u32::MAX && (u128::from(self.top) + 1) * u128::from(stage.paths) <= 1 << 64;
        self.is_spoilt |= !fits && self.words == WORDS;
        if !fits && !self.is_spoilt {
            (self.words, self.top) = (self.words + 1, 0);
        }
    }

    fn observe(&mut self, first: &[u8]) {
        self.top |= cast_slice::<u8, u64>(first)[0];
    }

    fn run(&self, task: Task<'_>, scratch: &mut [u8]) {
        with_words!(self.words, N => run_portably(Number::<N>, task, scratch));
    }

    fn read(&self, cell: &[u8]) -> Vec<BigUint> {
        let words = cell.as_chunks().0.iter().map(|&word| u64::from_ne_bytes(word));
        vec![words.rfold(BigUint::ZERO, |number, word| (number << 64) + word)]
    }
}

/// The loops of [`Total`], on cells of so many words, the lowest first.
struct Number<const N: usize>;

impl<const N: usize> Adder for Number<N> {
    type Word = [u64; N];
    const WIDENS: bool = N > 1;

    #[inline(always)]
    fn load(&mut self, from: &[u8], to: &mut [Self::Word]) {
        to[0] = padded(cast_slice(from));
    }

    #[inline(always)]
    fn add(&self, _weight: u32, additions: impl Iterator<Item = Addition>, cells: &mut [Self::Word]) {
        for Addition { sum, skip, place } in additions {
            let (mut value, place, mut carry) = (cells[skip as usize], cells[place as usize], false);
            for (word, other) in value.iter_mut().zip(place) {
                (*word, carry) = word.carrying_add(other, carry);
            }
            cells[sum as usize] = value;
        }
    }

    #[inline(always)]
    fn note(&self, cells: &mut [Self::Word], cell: u32) {
        cells[0][0] |= cells[cell as usize][N - 1];
    }
}
