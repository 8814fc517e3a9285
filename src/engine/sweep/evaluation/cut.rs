//! A few whole rows that cut a board in two, and the symmetries that keep those rows.

use std::ops::Range;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::engine::sweep::layout::Layout;

/// Squares are decided from the outside in. The first few then tell most placements from their images, and successive
/// states lie close in an index.
pub struct Cut {
    /// For each square, its bit under each symmetry. Earlier squares have higher bits.
    pub images: Vec<Vec<u64>>,
    /// For each square, what it attacks above and below.
    pub attacks: Vec<[u64; 2]>,
    /// For each square, the later squares that it leaves free.
    pub spared: Vec<u64>,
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
        let attacks = order.iter().map(|&position| {
            let below = state(layout.attacks(position).filter_map(|target| target.checked_sub(squares.end)))?;
            Some([above(position)?, below])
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
            attacks: attacks.collect::<Option<_>>()?,
            spared: (0..order.len()).map(spared).collect(),
        })
    }

    pub fn squares(&self) -> usize {
        self.attacks.len()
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
}

/// The state with these bits, if they are all below 64.
pub fn state(bits: impl Iterator<Item = usize>) -> Option<u64> {
    bits.map(|bit| (bit < 64).then(|| 1u64 << bit)).sum()
}
