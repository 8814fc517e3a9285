//! The sum that joins the polynomials of the two halves of a bisection.

use num_bigint::BigUint;

use super::pairs::Pairs;
use crate::engine::sweep::kernel::{Pair, Planes, Sum, Values};
use crate::engine::sweep::threads;
use crate::{Result, Settings};

/// The pairs that a thread multiplies out at a time.
const CHUNK: usize = 1 << 13;

pub struct Join<'a> {
    /// Pairs that have a state in common share a product, so each is filed under the commoner of its two states, which
    /// is then its `below`. First come those filed under a state of the lower half, and from `turn` on the others.
    sorted: Vec<Pair>,
    turn: usize,
    /// For each class of pairs, the size of its orbits and its number of pieces.
    classes: Vec<(u32, usize)>,
    /// The most pieces of any pair.
    pieces: usize,
    pub settings: &'a Settings,
}

impl<'a> Join<'a> {
    /// The `lower` half has so many states, and so has the `upper`, unless they are the same.
    pub fn new(pairs: Pairs, lower: usize, upper: Option<usize>, settings: &'a Settings) -> Result<Self> {
        let batches =
            pairs.shares(Vec::<Box<[Pair]>>::new(), |own, batch| own.push(batch.into()), settings)?;
        let (classes, all) = (pairs.classes, || batches.iter().flatten().flatten());
        // The upper states are numbered after the lower.
        let (first, states) = (upper.map_or(0, |_| lower), lower + upper.unwrap_or(0));
        let count = batches.iter().flatten().map(|batch| batch.len()).sum();
        settings.require_memory((count * size_of::<Pair>() + 12 * states) as u128, "this count")?;
        let (mut uses, mut pieces) = (vec![0u32; states], 0);
        all().for_each(|pair| {
            pieces = pieces.max(classes[usize::from(pair.class)].1);
            for state in [pair.below as usize, first + pair.above as usize] {
                uses[state] = uses[state].saturating_add(1);
            }
        });
        let filed = |&pair: &Pair| match (pair.below as usize, first + pair.above as usize) {
            (below, above) if (uses[below], below) >= (uses[above], above) => (below, pair),
            (_, above) => (above, Pair { above: pair.below, below: pair.above, ..pair }),
        };
        let mut ends = vec![0usize; states + 1];
        all().map(filed).for_each(|(state, _)| ends[state + 1] += 1);
        (0..states).for_each(|state| ends[state + 1] += ends[state]);
        let (mut sorted, turn) = (vec![Pair { above: 0, below: 0, class: 0 }; count], ends[first]);
        all().map(filed).for_each(|(state, pair)| {
            sorted[ends[state]] = pair;
            ends[state] += 1;
        });
        Ok(Self { sorted, turn, classes, pieces, settings })
    }

    fn threads(&self) -> usize {
        if self.sorted.len() > CHUNK { self.settings.thread_count() } else { 1 }
    }

    /// What [`Self::polynomial`] takes, with cells of so many bytes.
    pub fn bytes(&self, cell: usize) -> usize {
        self.threads() * Sum::bytes(cell)
    }

    /// The coefficients of K up to q^`degree`.
    pub fn polynomial(
        &self,
        [upper, lower]: [(&Planes, Values); 2],
        degree: usize,
        settings: &Settings,
    ) -> Result<Vec<BigUint>> {
        let Self { ref sorted, turn, pieces, .. } = *self;
        settings.require_memory(self.bytes(lower.0.cell()) as u128, "this count")?;
        let meter = settings.meter("joining the halves", sorted.len() as u64);
        let mut total = Vec::new();
        for (pairs, halves) in [(&sorted[..turn], [upper, lower]), (&sorted[turn..], [lower, upper])] {
            let next = threads::queue(pairs.chunks(CHUNK));
            let sums = threads::map(settings, vec![(); self.threads()], true, |()| {
                let mut sum = Sum::new(halves, pieces, degree);
                while let Some(pairs) = next() {
                    sum.add(pairs, &self.classes, settings)?;
                    meter.advance(pairs.len())?;
                }
                sum.finish(settings)
            })?;
            total.resize(total.len().max(sums[0].len()), BigUint::ZERO);
            sums.iter().for_each(|own| total.iter_mut().zip(own).for_each(|(sum, term)| *sum += term));
        }
        Ok(total)
    }
}
