//! The two states that each placement on the middle rows leaves for the halves of a bisection.

use std::sync::Arc;

use num_bigint::BigUint;

use super::cut::Cut;
use super::orbits::Orbits;
use crate::algebra::modular::Modulus;
use crate::engine::sweep::kernel::{Pair, Places, PointSums, Total, Values};
use crate::engine::sweep::plan::Index;
use crate::engine::sweep::threads;
use crate::{Result, Settings};

pub struct Pairs<'a> {
    orbits: Orbits<'a>,
    /// The index of the lower half, and of the upper unless they are the same.
    indexes: Vec<Arc<Index>>,
    /// For each class of pairs, the size of its orbits and its number of pieces.
    pub classes: Vec<(u32, usize)>,
    /// A class is numbered by the size of its stabiliser and its pieces. So many share a stabiliser.
    stride: u32,
    /// About how many there are.
    count: f64,
}

impl<'a> Pairs<'a> {
    pub fn new(cut: &'a Cut, count: f64, indexes: Vec<Arc<Index>>) -> Self {
        let stride = cut.squares() + 1;
        let class = |class: usize| ((cut.symmetries() / (class / stride + 1)) as u32, class % stride);
        Self {
            orbits: Orbits::new(cut, &indexes[indexes.len() - 1], &indexes[0]),
            indexes,
            classes: (0..stride * cut.symmetries()).map(class).collect(),
            stride: stride as u32,
            count,
        }
    }

    /// Each thread adds its share of the pairs, a batch at a time, to a sum that starts `empty`.
    pub fn shares<S: Clone + Send>(
        &self,
        empty: S,
        add: impl Fn(&mut S, &[Pair]) + Sync,
        settings: &Settings,
    ) -> Result<Vec<S>> {
        let prefixes = self.orbits.prefixes();
        let meter = (self.count > 1e6).then(|| settings.meter("pairing the halves", prefixes.len() as u64));
        let threads = if self.count > 1e4 { settings.thread_count() } else { 1 };
        let next = threads::queue(prefixes.into_iter());
        threads::map(settings, vec![empty; threads], true, |mut sum| {
            let mut pairs = Vec::new();
            while let Some(prefix) = next() {
                self.orbits.visit(prefix, &mut |orbits| {
                    let above =
                        self.indexes[self.indexes.len() - 1].cells(orbits.iter().map(|orbit| orbit.above));
                    let below = self.indexes[0].cells(orbits.iter().map(|orbit| orbit.below));
                    pairs.clear();
                    pairs.extend(orbits.iter().zip(above).zip(below).map(|((orbit, above), below)| Pair {
                        above,
                        below,
                        class: ((orbit.stabiliser - 1) * self.stride + orbit.pieces) as u16,
                    }));
                    add(&mut sum, &pairs);
                });
                meter.as_ref().map_or_else(|| settings.proceed(), |meter| meter.advance(1))?;
            }
            Ok(sum)
        })
    }

    /// K(1), from the totals of the two halves.
    pub fn total(&self, halves: [Values; 2], settings: &Settings) -> Result<BigUint> {
        let add = |sums: &mut Vec<_>, pairs: &[Pair]| Total::join(pairs, halves, sums);
        let shares = self.shares(vec![Places::default(); self.classes.len()], add, settings)?;
        let used = shares
            .iter()
            .flat_map(|sums| sums.iter().zip(&self.classes))
            .filter(|(places, _)| **places != Places::default());
        let number = |places: &Places| places.iter().rfold(BigUint::ZERO, |sum, place| (sum << 64) + place);
        Ok(used.map(|(places, (orbit, _))| number(places) * orbit).sum())
    }

    /// K at each of `lanes`, which holds primes and points.
    pub fn values(&self, lanes: &[(u64, u64)], halves: [Values; 2], settings: &Settings) -> Result<Vec<u64>> {
        let (empty, mut values) = (PointSums::new(self.classes.len(), halves[0].cell), vec![0; lanes.len()]);
        // One pass of many is no stage of its own.
        for mut share in
            self.shares(empty, |sums, pairs| sums.add(pairs, halves), &settings.clone().quiet())?
        {
            for (sums, &(orbit, pieces)) in share.sums().zip(&self.classes) {
                for ((value, &sum), &(prime, point)) in
                    values.iter_mut().zip(sums).zip(lanes).filter(|own| *own.0.1 > 0)
                {
                    let modulus = Modulus(prime);
                    let weight = modulus.mul(orbit.into(), modulus.pow(point, pieces as u64));
                    *value = modulus.add(*value, modulus.mul((sum % u128::from(prime)) as u64, weight));
                }
            }
        }
        Ok(values)
    }
}
