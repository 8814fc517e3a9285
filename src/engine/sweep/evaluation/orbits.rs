//! The placements on a cut, up to its symmetries.

use std::cmp::Ordering;

use itertools::Itertools;

use super::cut::Cut;
use crate::engine::sweep::plan::Index;

/// The squares that are decided before the work is shared out, and the last ones, whose placements are in a table.
const PREFIX: usize = 12;
const SUFFIX: usize = 8;

/// The orbits that are handed over at a time, so that their states can be fetched side by side.
const BATCH: usize = 256;

/// What some pieces attack above, the mirror image of that, and the same below.
type Keys = [[u64; 2]; 2];

/// A placement on the cut, standing for its orbit.
#[derive(Clone, Copy)]
pub struct Orbit {
    pub pieces: u32,
    /// The number of symmetries that fix it.
    pub stabiliser: u32,
    /// The keys of the states that it leaves for the two sides.
    pub above: [u64; 2],
    pub below: [u64; 2],
}

pub struct Orbits<'c> {
    cut: &'c Cut,
    /// Those of each square.
    keys: Vec<Keys>,
    /// The squares in the prefix, and those before the suffix.
    prefix: usize,
    stem: usize,
    /// The placements on the suffix, with their images; and which of them fit in each set of free squares.
    endings: Vec<(Keys, Vec<u64>)>,
    fitting: Vec<Vec<u16>>,
}

impl<'c> Orbits<'c> {
    /// With the keys of these two indexes.
    pub fn new(cut: &'c Cut, above: &Index, below: &Index) -> Self {
        let keys =
            cut.attacks.iter().map(|attacks| [above.keys(attacks[0]), below.keys(attacks[1])]).collect();
        let (prefix, suffix) = (PREFIX.min(cut.squares() / 8 * 4), SUFFIX.min(cut.squares() / 4));
        let stem = cut.squares() - suffix;
        let orbits = Self { cut, keys, prefix, stem, endings: Vec::new(), fitting: Vec::new() };
        let sets = || (0..1u64 << suffix).map(|set| set << stem);
        let endings = sets().filter(|&set| orbits.is_peaceful(set)).collect_vec();
        let images = |set: u64| (0..cut.symmetries()).map(|symmetry| orbits.image(symmetry, set)).collect();
        let fitting =
            |free: u64| endings.iter().positions(|set| set & !free == 0).map(|at| at as u16).collect();
        Self {
            endings: endings.iter().map(|&set| (orbits.keys(set), images(set))).collect(),
            fitting: sets().map(fitting).collect(),
            ..orbits
        }
    }

    fn is_peaceful(&self, set: u64) -> bool {
        ones(set).all(|square| set >> square >> 1 << square << 1 & !self.cut.spared[square] == 0)
    }

    fn image(&self, symmetry: usize, set: u64) -> u64 {
        ones(set).map(|square| self.cut.images[square][symmetry]).sum()
    }

    fn keys(&self, set: u64) -> Keys {
        ones(set).map(|square| self.keys[square]).fold(Keys::default(), union)
    }

    /// The placements on the first few squares. Each starts a share of the work.
    pub fn prefixes(&self) -> Vec<u64> {
        (0..1 << self.prefix).filter(|&prefix| self.is_peaceful(prefix)).collect()
    }

    /// Visits the least placement of each orbit, among those that start with `prefix`.
    pub fn visit(&self, prefix: u64, visit: &mut dyn FnMut(&[Orbit])) {
        // The identity is the first of the rivals.
        let (decided, mut rivals) = ((1 << self.prefix) - 1, Vec::new());
        for symmetry in 0..self.cut.symmetries() {
            // A symmetry that keeps the first squares among themselves is judged by them, unless they tie.
            let is_judged = self.image(symmetry, decided) == self.image(0, decided);
            match self.image(symmetry, prefix).cmp(&self.image(0, prefix)) {
                Ordering::Less if is_judged => return,
                Ordering::Greater if is_judged => {}
                _ => rivals.push(symmetry),
            }
        }
        let mut stack = rivals.iter().map(|&symmetry| self.image(symmetry, prefix)).collect_vec();
        stack.resize(rivals.len() * (self.stem + 2), 0);
        let all = u64::MAX >> (64 - self.cut.squares());
        let free = ones(prefix).fold(all & !decided, |free, square| free & self.cut.spared[square]);
        let mut orbits = Vec::new();
        self.extend(&rivals, &mut stack, self.keys(prefix), free, &mut |images, keys, free| {
            for &ending in &self.fitting[(free >> self.stem) as usize] {
                let (more, last) = &self.endings[usize::from(ending)];
                let own = images[0] | last[0];
                let others = (1..rivals.len()).map(|rival| images[rival] | last[rivals[rival]]);
                if others.clone().all(|image| image >= own) {
                    let stabiliser = 1 + others.filter(|&image| image == own).count() as u32;
                    let [above, below] = union(keys, *more);
                    orbits.push(Orbit { pieces: own.count_ones(), stabiliser, above, below });
                }
            }
            if orbits.len() >= BATCH {
                visit(&orbits);
                orbits.clear();
            }
        });
        visit(&orbits);
    }

    /// Visits each way to go on before the suffix. `stack` starts with the images of the placement so far.
    fn extend(
        &self,
        rivals: &[usize],
        stack: &mut [u64],
        keys: Keys,
        free: u64,
        visit: &mut impl FnMut(&[u64], Keys, u64),
    ) {
        let (images, deeper) = stack.split_at_mut(rivals.len());
        visit(images, keys, free);
        for square in ones(free).take_while(|&square| square < self.stem) {
            for ((next, image), &rival) in deeper.iter_mut().zip(&*images).zip(rivals) {
                *next = image | self.cut.images[square][rival];
            }
            self.extend(
                rivals,
                deeper,
                union(keys, self.keys[square]),
                free & self.cut.spared[square],
                visit,
            );
        }
    }
}

#[inline(always)]
fn union([[a, b], [c, d]]: Keys, [[e, f], [g, h]]: Keys) -> Keys {
    [[a | e, b | f], [c | g, d | h]]
}

fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}
