//! The placements on a few whole rows that cut a board in two, up to the symmetries that keep those rows.

use std::cmp::Ordering;
use std::ops::Range;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::engine::sweep::layout::Layout;
use crate::engine::sweep::plan::Index;

/// The squares that are decided before the work is shared out.
const PREFIX: usize = 12;

/// The orbits that are handed over at a time, so that their states can be fetched side by side.
const BATCH: usize = 256;

/// A placement on the cut, standing for its orbit.
#[derive(Clone, Copy)]
pub struct Orbit {
    pub pieces: usize,
    /// The keys of the states that it leaves for the two sides.
    pub above: [u64; 2],
    pub below: [u64; 2],
    /// The number of symmetries that fix it.
    pub stabiliser: usize,
}

/// Squares are decided from the outside in. The first few then tell most placements from their images, and successive
/// states lie close in an index.
#[derive(Clone)]
pub struct Cut {
    /// For each square, its bit under each symmetry. Earlier squares have higher bits.
    images: Vec<Vec<u64>>,
    /// For each square: what it attacks above, the mirror image of that, and the same below.
    keys: Vec<[u64; 4]>,
    /// For each square, the later squares that it leaves free.
    spared: Vec<u64>,
}

impl Cut {
    /// The cut at `squares`, unless it or its states need more than 64 bits. `above` gives a position's state above.
    pub fn new(
        layout: &Layout,
        squares: Range<usize>,
        symmetries: &[Vec<u32>],
        above: impl Fn(usize) -> Option<u64>,
    ) -> Option<Self> {
        (1..=64).contains(&squares.len()).then_some(())?;
        let column = |position: usize| layout.places[position].column;
        let (left, right) = squares.clone().map(column).minmax().into_option()?;
        let depth = |&position: &usize| (column(position) - left).min(right - column(position));
        let order = squares.clone().sorted_by_key(depth).collect_vec();
        let vertices = order.iter().map(|&position| layout.vertices[position]).collect_vec();
        let image = |symmetry: &Vec<u32>| -> Option<Vec<usize>> {
            vertices
                .iter()
                .map(|&vertex| vertices.iter().position(|&to| to == symmetry[vertex as usize]))
                .collect()
        };
        // The identity comes first. Symmetries that agree on the cut count once.
        let images = symmetries
            .iter()
            .filter_map(image)
            .chain([(0..vertices.len()).collect()])
            .sorted()
            .dedup()
            .collect_vec();
        let keys = order.iter().map(|&position| {
            let below = state(layout.attacks(position).filter_map(|target| target.checked_sub(squares.end)))?;
            Some([above(position)?, 0, below, 0])
        });
        let bits = |turn: usize| images.iter().map(|image| 1 << 63 >> image[turn]).collect();
        let is_spared = |a: usize, b: usize| !layout.attacks(a.min(b)).contains(&a.max(b));
        let spared = |turn: usize| {
            (turn + 1..order.len())
                .filter(|&later| is_spared(order[turn], order[later]))
                .map(|later| 1 << later)
                .sum()
        };
        Some(Self {
            images: (0..order.len()).map(bits).collect(),
            keys: keys.collect::<Option<_>>()?,
            spared: (0..order.len()).map(spared).collect(),
        })
    }

    /// The same cut, with what each square attacks as keys of the two indexes. Only such a cut can be visited.
    pub fn keyed(&self, above: &Index, below: &Index) -> Self {
        let mut cut = self.clone();
        for keys in &mut cut.keys {
            let found = [above.keys(keys[0]), below.keys(keys[2])];
            keys.copy_from_slice(found.as_flattened());
        }
        cut
    }

    pub fn squares(&self) -> usize {
        self.keys.len()
    }

    pub fn symmetries(&self) -> usize {
        self.images[0].len()
    }

    /// About how many orbits there are, unless that is hard to tell.
    pub fn orbits(&self) -> Option<f64> {
        let mut ways = FxHashMap::from_iter([(u64::MAX >> (64 - self.squares()), 1.0)]);
        for (square, spared) in self.spared.iter().enumerate() {
            (ways.len() < 100_000).then_some(())?;
            for (free, count) in std::mem::take(&mut ways) {
                *ways.entry(free & !(1 << square)).or_default() += count;
                if free >> square & 1 == 1 {
                    *ways.entry(free & spared).or_default() += count;
                }
            }
        }
        Some(ways.values().sum::<f64>() / self.symmetries() as f64)
    }

    /// The placements on the first few squares. Each starts a share of the work.
    pub fn prefixes(&self) -> Vec<u64> {
        let is_peaceful = |&prefix: &u64| {
            ones(prefix).all(|square| prefix >> square >> 1 << square << 1 & !self.spared[square] == 0)
        };
        (0..1 << self.prefix()).filter(is_peaceful).collect()
    }

    fn prefix(&self) -> usize {
        PREFIX.min(self.squares() / 8 * 4)
    }

    /// Visits the least placement of each orbit, among those that start with `prefix`.
    pub fn visit(&self, prefix: u64, visit: &mut dyn FnMut(&[Orbit])) {
        let image =
            |symmetry: usize, squares: u64| ones(squares).map(|at| self.images[at][symmetry]).sum::<u64>();
        let (decided, mut rivals) = ((1 << self.prefix()) - 1, Vec::new());
        for symmetry in 0..self.symmetries() {
            // A symmetry that keeps the first squares among themselves is judged by them, unless they tie.
            let is_judged = image(symmetry, decided) == image(0, decided);
            match image(symmetry, prefix).cmp(&image(0, prefix)) {
                Ordering::Less if is_judged => return,
                Ordering::Greater if is_judged => {}
                _ => rivals.push(symmetry),
            }
        }
        let own = |images: &Vec<u64>| rivals.iter().map(|&symmetry| images[symmetry]).collect();
        let cut = Self { images: self.images.iter().map(own).collect(), ..self.clone() };
        let mut stack = rivals.iter().map(|&symmetry| image(symmetry, prefix)).collect_vec();
        stack.resize(rivals.len() * (self.squares() + 2), 0);
        let free = ones(prefix)
            .fold(u64::MAX >> (64 - self.squares()) & !decided, |free, at| free & self.spared[at]);
        let (keys, mut orbits) = (ones(prefix).map(|at| self.keys[at]).fold([0; 4], union), Vec::new());
        cut.extend(&mut stack, keys, free, &mut |orbit| {
            orbits.push(orbit);
            if orbits.len() == BATCH {
                visit(&orbits);
                orbits.clear();
            }
        });
        visit(&orbits);
    }

    /// `stack` starts with the images of the placement so far.
    fn extend(&self, stack: &mut [u64], keys: [u64; 4], free: u64, visit: &mut impl FnMut(Orbit)) {
        let (images, deeper) = stack.split_at_mut(self.symmetries());
        if images[1..].iter().all(|&image| image >= images[0]) {
            let stabiliser = 1 + images[1..].iter().filter(|&&image| image == images[0]).count();
            let ([above, over, below, under], pieces) = (keys, images[0].count_ones() as usize);
            visit(Orbit { pieces, above: [above, over], below: [below, under], stabiliser });
        }
        for square in ones(free) {
            for ((next, image), own) in deeper.iter_mut().zip(&*images).zip(&self.images[square]) {
                *next = image | own;
            }
            self.extend(deeper, union(keys, self.keys[square]), free & self.spared[square], visit);
        }
    }
}

#[inline(always)]
fn union(words: [u64; 4], more: [u64; 4]) -> [u64; 4] {
    std::array::from_fn(|word| words[word] | more[word])
}

/// The state with these bits, if they are all below 64.
pub fn state(bits: impl Iterator<Item = usize>) -> Option<u64> {
    bits.map(|bit| (bit < 64).then(|| 1u64 << bit)).sum()
}

fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}
