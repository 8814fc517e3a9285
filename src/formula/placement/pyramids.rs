//! Weights by listing pyramids one at a time.
//!
//! The heaps whose lowest pieces lie in a set U satisfy H(U) = H(U − v) + q·H(U ∪ N[v]) for any v in U.

use std::sync::atomic::{AtomicU64, Ordering};

use itertools::Itertools;
use num_bigint::BigInt;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::cost::{Cost, LINK, NODE, PRUNED, THREADS_PAY};
use super::frame::{Frame, Spans};
use super::weights::Table;
use crate::{Result, Settings};

/// The most links between cells, which also keeps their numbers within a `u32`.
const MAX_LINKS: usize = 50_000_000;

/// The pyramids kept on each level of an estimate.
const SAMPLE: usize = 96;

/// The least number of branches to share among threads.
const BRANCHES: usize = 2000;

/// The cells that a pyramid based at the origin can reach. The origin is cell 0.
pub(super) struct Ball {
    /// A cell's neighbours and itself, sorted. The outermost cells have no entry.
    closed: Vec<Vec<u32>>,
    /// The forms of each cell in turn.
    forms: Vec<[i32; 3]>,
    pub cost: Cost,
}

impl Ball {
    /// It is `None` if it would cost more than `allowed`, or not fit in memory.
    pub fn new(frame: &Frame, allowed: Cost, settings: &Settings) -> Option<Self> {
        let dimension = if frame.triangle { 2 } else { frame.gauges.len() };
        let (tops, rings) = (frame.tops(), frame.rings().collect_vec());
        let mut cells = vec![vec![0i64; dimension]];
        let mut numbers = FxHashMap::from_iter([(cells[0].clone(), 0u32)]);
        let (mut closed, mut target, mut cost) = (Vec::<Vec<u32>>::new(), Vec::new(), 0.0);
        for _ in 1..frame.pieces {
            let links = cells.len().checked_mul(frame.leaps.len()).filter(|&links| links <= MAX_LINKS)?;
            cost = links as f64 * LINK;
            let newest = (cells.len() - closed.len()) * frame.leaps.len();
            let bytes = 4 * links + (cells.len() + newest / 2) * (96 + 28 * dimension);
            if cost > allowed || bytes > 1 << 22 && bytes as u64 > settings.budget() {
                return None;
            }
            for from in closed.len()..cells.len() {
                settings.proceed().ok()?;
                let mut around = vec![from as u32];
                for leap in &frame.leaps {
                    target.clear();
                    target.extend(cells[from].iter().zip(leap).map(|(at, step)| at + step));
                    for &(axis, side) in &rings {
                        target[axis] = target[axis].rem_euclid(side as i64);
                    }
                    if frame.forms(&target).zip(&tops).all(|(forms, &top)| span(forms, [0; 3]) <= top) {
                        around.push(numbers.get(&target).copied().unwrap_or_else(|| {
                            numbers.insert(target.clone(), cells.len() as u32);
                            cells.push(target.clone());
                            cells.len() as u32 - 1
                        }));
                    }
                }
                closed.push(around.into_iter().sorted_unstable().dedup().collect());
            }
        }
        Some(Self { closed, forms: cells.iter().flat_map(|cell| frame.forms(cell)).collect(), cost })
    }
}

#[inline]
fn span(a: [i32; 3], b: [i32; 3]) -> u64 {
    (a[0].max(b[0]) + a[1].max(b[1]) + a[2].max(b[2])) as u64
}

/// A pyramid so far: where its next piece may go, and the maxima of its forms.
#[derive(Clone, Default)]
struct Pyramid {
    free: Vec<u32>,
    hull: Vec<[i32; 3]>,
}

/// The number of pyramids, by the number of their spans times the frame's pieces, plus their size less 1.
type Tally = FxHashMap<usize, u64>;

pub(super) struct Search<'a> {
    pub frame: &'a Frame,
    pub spans: &'a Spans,
    pub ball: &'a Ball,
    /// For each list of spans, the fewest further pieces that make it a wanted one. If empty, all are wanted.
    pub needs: &'a [u8],
}

impl Search<'_> {
    fn empty(&self) -> Pyramid {
        Pyramid { free: vec![0], hull: vec![[0; 3]; self.frame.gauges.len()] }
    }

    #[inline]
    fn forms(&self, cell: u32) -> &[[i32; 3]] {
        let gauges = self.spans.tops.len();
        &self.ball.forms[cell as usize * gauges..][..gauges]
    }

    /// The spans once piece number `size` goes on `cell`, and whether they are wanted. `None` if they never will be.
    #[inline]
    fn judge(&self, pyramid: &Pyramid, cell: u32, size: usize) -> Option<(usize, bool)> {
        let mut index = 0;
        for (((&forms, &hull), &top), stride) in
            self.forms(cell).iter().zip(&pyramid.hull).zip(&self.spans.tops).zip(&self.spans.strides)
        {
            index += Some(span(forms, hull)).filter(|&span| span <= top)? as usize * stride;
        }
        let need = self.needs.get(index).map_or(0, |&need| usize::from(need));
        (size + need <= self.frame.pieces).then_some((index, need == 0))
    }

    /// Adds a piece on free cell number `at`, and gives up the free cells after it.
    fn extend(&self, pyramid: &Pyramid, at: usize, larger: &mut Pyramid) {
        let cell = pyramid.free[at];
        let (old, new) = (&pyramid.free[..at], &self.ball.closed[cell as usize][..]);
        let (mut i, mut j) = (0, 0);
        larger.free.clear();
        while let (Some(&a), Some(&b)) = (old.get(i), new.get(j)) {
            larger.free.push(a.min(b));
            (i, j) = (i + usize::from(a <= b), j + usize::from(b <= a));
        }
        larger.free.extend_from_slice(&old[i..]);
        larger.free.extend_from_slice(&new[j..]);
        larger.hull.clear();
        let wider = |(a, b): (&[i32; 3], &[i32; 3])| [0, 1, 2].map(|form| a[form].max(b[form]));
        larger.hull.extend(self.forms(cell).iter().zip(&pyramid.hull).map(wider));
    }

    /// Counts the pyramid with piece number `size` on free cell number `at`. It is true if more can follow.
    #[inline]
    fn count(&self, pyramid: &Pyramid, at: usize, size: usize, tally: &mut Tally) -> bool {
        let Some((index, wanted)) = self.judge(pyramid, pyramid.free[at], size) else { return false };
        if wanted {
            *tally.entry(index * self.frame.pieces + size - 1).or_default() += 1;
        }
        size < self.frame.pieces
    }

    /// Counts all that goes on top of such a pyramid, with a spare one per level.
    fn descend(&self, pyramid: &Pyramid, at: usize, size: usize, spare: &mut [Pyramid], tally: &mut Tally) {
        let (larger, spare) = spare.split_first_mut().expect("there is a spare pyramid per piece");
        self.extend(pyramid, at, larger);
        for at in 0..larger.free.len() {
            if self.count(larger, at, size + 1, tally) {
                self.descend(larger, at, size + 1, spare, tally);
            }
        }
    }

    fn extended(&self, pyramid: &Pyramid, at: usize) -> Pyramid {
        let mut larger = Pyramid::default();
        self.extend(pyramid, at, &mut larger);
        larger
    }

    /// The ways to add piece number `size` to one of `level` so that more can follow.
    fn branches(&self, level: &[Pyramid], size: usize, tally: &mut Tally) -> Vec<(usize, usize)> {
        let places =
            level.iter().enumerate().flat_map(|(i, pyramid)| (0..pyramid.free.len()).map(move |at| (i, at)));
        places.filter(|&(i, at)| self.count(&level[i], at, size, tally)).collect()
    }

    /// The cost of [`Self::run`], from a sample of each level. The seed is fixed, so it never varies.
    pub fn estimate(&self) -> Cost {
        let mut random = ChaCha8Rng::seed_from_u64(0);
        let (mut level, mut stands_for, mut nodes) = (vec![self.empty()], 1.0, 0.0);
        for size in 1..=self.frame.pieces {
            nodes += stands_for * level.iter().map(|pyramid| pyramid.free.len()).sum::<usize>() as f64;
            if size == self.frame.pieces {
                break;
            }
            let mut branches = self.branches(&level, size, &mut Tally::default());
            if branches.len() > SAMPLE {
                stands_for *= branches.len() as f64 / SAMPLE as f64;
                branches = (0..SAMPLE).map(|_| branches[random.random_range(0..branches.len())]).collect();
            }
            level = branches.iter().map(|&(i, at)| self.extended(&level[i], at)).collect();
        }
        let is_pruned = self.needs.first().is_some_and(|&need| need > 0);
        nodes * NODE * (1 + self.frame.gauges.len()) as f64 * if is_pruned { PRUNED } else { 1.0 }
    }

    /// The weights of the wanted spans.
    pub fn run(&self, cost: Cost, settings: &Settings) -> Result<Table> {
        let (mut level, mut size, mut tally) = (vec![self.empty()], 1, Tally::default());
        let mut branches = self.branches(&level, size, &mut tally);
        while (1..BRANCHES).contains(&branches.len()) {
            level = branches.iter().map(|&(i, at)| self.extended(&level[i], at)).collect();
            size += 1;
            branches = self.branches(&level, size, &mut tally);
        }
        let done = AtomicU64::new(0);
        let follow = |mut tally: Tally, &(i, at): &(usize, usize)| {
            settings.progress("clusters", done.fetch_add(1, Ordering::Relaxed), branches.len() as u64)?;
            self.descend(&level[i], at, size, &mut vec![Pyramid::default(); self.frame.pieces], &mut tally);
            Ok(tally)
        };
        let tallies: Vec<Tally> = if cost < THREADS_PAY {
            vec![branches.iter().try_fold(Tally::default(), follow)?]
        } else {
            settings.in_parallel(|| branches.par_iter().try_fold(Tally::default, follow).collect())?
        };
        let (pieces, turns, mut table) = (self.frame.pieces, self.frame.turns(), Table::new());
        for (key, count) in tallies.into_iter().flatten().chain(tally) {
            let weights =
                table.entry(self.spans.at(key / pieces)).or_insert_with(|| vec![BigInt::ZERO; pieces]);
            weights[key % pieces] += &turns * count;
        }
        Ok(table)
    }
}
