//! Σ G(s)·F(s) for polynomials in limbs, as a matrix product.
//!
//! A batch of the G is one matrix and of the F another, each with a row for every limb of every term. Their product
//! is computed a tile at a time in registers, and its entries are added up by degree and by place value.

use bytemuck::cast_slice;
use multiversion::multiversion;
use num_bigint::BigUint;

use super::arithmetic::Arithmetic;
use super::cache::prefetch;
use super::digits::Digits;
use super::points::Pair;
use super::run::span;
use crate::{Result, Settings};

/// A tile has so many rows of the G and of the F.
const ROWS: usize = 2;
const COLUMNS: usize = 16;

/// A limb of a G is below 2^25 and a lane of an F below 2^32, so 2^7 of their products fit in a word.
const BATCH: usize = 128;

/// Panels that lay a power of 2 apart would share a few sets of the cache.
const STRIDE: usize = BATCH + 2;

/// So many pairs make one G at most. A limb is below 2^32 and an orbit at most 2^9, so its lanes stay below 2^53.
const PAIRS: usize = 1 << 12;

/// One thread's share of the sum.
pub struct Products<'p> {
    /// The values of the two halves.
    halves: [(Digits, &'p [u8]); 2],
    /// The terms of the sum that are wanted.
    wanted: usize,
    gathered: Vec<u64>,
    left: Matrix<u32, ROWS>,
    /// Its entries are widened once, and not for each tile.
    right: Matrix<u64, COLUMNS>,
    filled: usize,
    /// By place value, then by degree. Fewer than 2^60 tiles are added to any.
    sums: Vec<Vec<u128>>,
}

/// By tile of terms, by limb, and by member of the batch.
struct Matrix<T, const TILE: usize> {
    panels: Vec<[[T; TILE]; STRIDE]>,
    limbs: usize,
}

impl<T: Copy + Default + PartialEq, const TILE: usize> Matrix<T, TILE> {
    fn new(terms: usize, limbs: usize) -> Self {
        Self { panels: vec![[[T::default(); TILE]; STRIDE]; terms.div_ceil(TILE) * limbs], limbs }
    }

    /// The entries of one member in one tile, for each limb.
    #[inline(always)]
    fn column(&mut self, tile: usize, member: usize) -> impl Iterator<Item = &mut [T; TILE]> {
        self.panels[span(tile as u32, self.limbs)].iter_mut().map(move |panel| &mut panel[member])
    }

    /// The limb, the first term and the entries of each tile that is not zero.
    fn panels(&self, filled: usize) -> Vec<(usize, usize, &[[T; TILE]])> {
        let panels = self.panels.iter().enumerate();
        let panels = panels.map(|(at, panel)| (at % self.limbs, at / self.limbs * TILE, &panel[..filled]));
        panels.filter(|(.., panel)| panel.iter().any(|entries| *entries != [T::default(); TILE])).collect()
    }
}

impl<'p> Products<'p> {
    /// A pair has at most `pieces`, and no term past `degree` is wanted.
    pub fn new(halves: [(Digits, &'p [u8]); 2], pieces: usize, degree: usize) -> Self {
        let [(above, _), (below, _)] = halves;
        let (terms, limbs) = ((above.terms + pieces).next_multiple_of(ROWS), above.limbs + 3);
        Self {
            halves,
            wanted: (terms + below.terms).min(degree.saturating_add(1)),
            gathered: vec![0; terms * above.limbs],
            left: Matrix::new(terms, limbs),
            right: Matrix::new(below.terms, below.limbs),
            filled: 0,
            sums: vec![vec![0; terms + below.terms + COLUMNS]; limbs + below.limbs],
        }
    }

    /// About the bytes that one takes, for cells of so many.
    pub fn bytes(cell: usize) -> usize {
        cell.saturating_mul(7 * STRIDE)
    }

    /// Adds orbit·q^pieces·above·below for each of `pairs`, in which those of one `below` follow each other.
    pub fn add(&mut self, pairs: &[Pair], classes: &[(u32, usize)], settings: &Settings) -> Result<()> {
        let mut rest = pairs;
        for alike in pairs.chunk_by(|a, b| { a.below } == { b.below }).flat_map(|alike| alike.chunks(PAIRS)) {
            gather(self, rest, alike.len(), classes);
            rest = &rest[alike.len()..];
            if self.filled == BATCH {
                self.flush(settings)?;
            }
        }
        Ok(())
    }

    fn flush(&mut self, settings: &Settings) -> Result<()> {
        let left = self.left.panels(self.filled);
        for (limb, term, right) in self.right.panels(self.filled) {
            settings.proceed()?;
            multiply(&left, right, &mut self.sums[limb..], term, self.wanted);
        }
        self.filled = 0;
        Ok(())
    }

    /// The coefficients of the sum.
    pub fn finish(mut self, settings: &Settings) -> Result<Vec<BigUint>> {
        self.flush(settings)?;
        let radix = self.halves[0].0.radix;
        let term =
            |term: usize| self.sums.iter().rfold(BigUint::ZERO, |sum, limbs| (sum << radix) + limbs[term]);
        Ok((0..self.wanted).map(term).collect())
    }
}

/// Makes the next column of both matrices from the first `count` of `pairs`.
#[multiversion(targets("x86_64+avx512f+avx512bw+avx512dq+avx512vl+avx2", "x86_64+avx2"))]
fn gather(products: &mut Products, pairs: &[Pair], count: usize, classes: &[(u32, usize)]) {
    let Products { halves: [(above, uppers), (below, lowers)], gathered, left, right, filled, .. } = products;
    let (uppers, lowers): (&[u32], &[u32]) = (cast_slice(uppers), cast_slice(lowers));
    let (width, lanes) = (above.cell() / 4, above.terms * above.limbs);
    for (index, pair) in pairs[..count].iter().enumerate() {
        if let Some(coming) = pairs.get(index + 2) {
            prefetch(&uppers[span(coming.above, width)]);
        }
        let (orbit, pieces) = classes[usize::from(pair.class)];
        for (sum, &limb) in
            gathered[pieces * above.limbs..].iter_mut().zip(&uppers[span(pair.above, width)][..lanes])
        {
            *sum = sum.wrapping_add(u64::from(limb).wrapping_mul(orbit.into()));
        }
    }
    let (radix, limbs) = (above.radix, above.limbs);
    for (tile, own) in gathered.chunks_exact(ROWS * limbs).enumerate() {
        let mut carries = [0u64; ROWS];
        for (limb, entries) in left.column(tile, *filled).enumerate() {
            for row in 0..ROWS {
                let lane = if limb < limbs { own[row.wrapping_mul(limbs).wrapping_add(limb)] } else { 0 };
                let sum = carries[row].wrapping_add(lane);
                (entries[row], carries[row]) = (sum as u32 & !(u32::MAX << radix), sum >> radix);
            }
        }
    }
    gathered.fill(0);
    let (lower, limbs) =
        (&lowers[span(pairs[0].below, below.cell() / 4)][..below.terms * below.limbs], below.limbs);
    for (tile, own) in lower.chunks(COLUMNS * limbs).enumerate() {
        for (limb, entries) in right.column(tile, *filled).enumerate() {
            for (column, entry) in entries.iter_mut().enumerate() {
                *entry =
                    own.get(column.wrapping_mul(limbs).wrapping_add(limb)).map_or(0, |&limb| limb.into());
            }
        }
    }
    *filled += 1;
}

/// Adds the products of one panel of the F, which starts at `term`, with all of the G.
#[multiversion(targets("x86_64+avx512f+avx512bw+avx512dq+avx512vl+avx2", "x86_64+avx2"))]
fn multiply(
    left: &[(usize, usize, &[[u32; ROWS]])],
    right: &[[u64; COLUMNS]],
    sums: &mut [Vec<u128>],
    term: usize,
    wanted: usize,
) {
    for &(limb, first, left) in left.iter().filter(|panel| panel.1 + term < wanted) {
        let mut tile = [[0u64; COLUMNS]; ROWS];
        for (left, right) in left.iter().zip(right) {
            // An exit that the compiler cannot see through makes it vectorise across the tile, and not along the batch.
            if std::hint::black_box(false) {
                break;
            }
            for row in 0..ROWS {
                for column in 0..COLUMNS {
                    tile[row][column] = tile[row][column]
                        .wrapping_add(u64::from(left[row]).wrapping_mul((right[column] as u32).into()));
                }
            }
        }
        let tile = std::hint::black_box(tile);
        for (row, products) in tile.iter().enumerate() {
            for (sum, &product) in sums[limb][first + term + row..].iter_mut().zip(products) {
                *sum = sum.wrapping_add(product.into());
            }
        }
    }
}
