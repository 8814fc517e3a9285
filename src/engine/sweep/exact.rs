//! A count in whole numbers, in one pass. It needs no bound and no primes, but more memory than samples do.

use num_bigint::{BigInt, BigUint};
use num_traits::One;

use super::bound::Bound;
use super::evaluation::{Evaluator, Holding, Pass, Sweep, Workspace, group_order};
use super::forecast::Forecast;
use super::kernel::{Among, Planes, Total};
use super::threads::affordable_threads;
use crate::engine::{Goal, Outcome};
use crate::{Error, Result, Settings};

pub struct Exact<'e> {
    sweeps: &'e [Sweep],
    among: Among,
    pub forecast: Forecast,
}

/// A total gets a further word while it still has about so many bits to spare, since a block may need them.
const SPARE_BITS: f64 = 8.0;

/// About the bits of the total. For the common pieces, the bound from cliques overstates them by a third.
fn likely_bits(sweep: &Sweep, bound: &Bound) -> f64 {
    bound.total_bits() as f64 * if sweep.layout.rule.excludes() { 0.72 } else { 1.0 }
}

/// About the bytes of a cell, once so many of the squares of `sweep` are swept.
pub fn cell_bytes(sweep: &Sweep, bound: &Bound, among: Among) -> impl Fn(usize) -> f64 + use<> {
    let squares = sweep.layout.len().max(1) as f64;
    let (degree, bits) = (bound.degree() as f64, likely_bits(sweep, bound));
    move |swept| {
        let (degree, bits) = (degree * swept as f64 / squares, bits * swept as f64 / squares);
        let (terms, bits) = match among {
            Among::All => (1.0, bits),
            Among::Pieces(most) => (
                degree.min(most as f64) + 1.0,
                bits.min(most as f64 * (3.0 * swept as f64 / (most as f64 + 1.0) + 2.0).log2()),
            ),
            Among::Most | Among::Fewest => (1.0, bits.min(100.0)),
        };
        // A limb holds 25 bits, and the last a few more. Only the middle terms of a polynomial need the higher limbs.
        let higher = ((bits - 30.0) / 25.0).ceil().max(0.0) * if terms > 1.0 { 0.6 } else { 1.0 };
        Planes::bytes((terms * (1.0 + higher)).min(1e8) as usize) as f64
    }
}

impl<'e> Exact<'e> {
    /// It is `None` for goals and sweeps that need samples. `bound` is that of the first sweep.
    pub fn new(sweeps: &'e [Sweep], bound: &Bound, goal: &Goal) -> Option<Self> {
        let first = &sweeps.first()?;
        let among = match goal {
            _ if sweeps.iter().any(|sweep| sweep.trace.is_some()) => return None,
            Goal::Polynomial => Among::Pieces(usize::MAX),
            Goal::Terms(degree) | Goal::Term(degree) => Among::Pieces(*degree),
            Goal::At { q, modulus: None } if q.is_one() => Among::All,
            Goal::At { .. } => return None,
            Goal::Most => Among::Most,
            Goal::Fewest => Among::Fewest,
        };
        let (digits, squares) = (cell_bytes(first, bound, among), first.layout.len());
        let per_square = likely_bits(first, bound) / squares.max(1) as f64;
        let bits = |swept: usize| per_square * swept as f64 + SPARE_BITS;
        let forecast = |bisected: bool| {
            let half = first.bisection.as_ref().map(|halves| halves.layout.len() - halves.below);
            let swept = if bisected { half? } else { squares };
            let fits = bits(swept) <= 0.95 * Total::MAX_BITS as f64;
            let holding = match among {
                Among::All if fits => Holding::Total,
                Among::All | Among::Most | Among::Fewest if bisected => return None,
                _ => Holding::Terms,
            };
            let cell = |swept| {
                if holding == Holding::Total { 8.0 * (bits(swept) / 64.0).ceil() } else { digits(swept) }
            };
            let pass = Pass { bisected, cell: cell(squares >> usize::from(bisected)) as usize, holding };
            Some(Forecast::new(sweeps, pass, 1, &cell, 2 * first.readouts.len() * pass.cell))
        };
        let forecast = [false, true]
            .into_iter()
            .filter_map(forecast)
            .min_by(|a, b| a.cost.steps.total_cmp(&b.cost.steps))?;
        Some(Self { sweeps, among, forecast })
    }

    /// The outcome at each readout.
    pub fn run(&self, settings: &Settings) -> Result<Vec<Outcome>> {
        settings.spend(self.forecast.cost.steps as u64)?;
        let (pass, settings) =
            (self.forecast.pass, &affordable_threads(settings, self.forecast.cost.bytes as u64));
        let mut sums: Vec<Vec<BigUint>> = Vec::new();
        for sweep in self.sweeps {
            let evaluator = Evaluator::frugal(sweep, pass, settings)?;
            let mut workspace =
                Workspace::frugal(evaluator.room(), pass.cell * 3 / 2, settings.thread_count(), settings);
            let meter = settings.meter("counting", evaluator.work());
            let cells = match pass.holding {
                Holding::Total => evaluator
                    .total(&mut workspace, &meter)?
                    .ok_or_else(|| Error::limit("this total is too long for one pass"))?,
                _ => evaluator.count(self.among, &mut workspace, &meter)?,
            };
            if sums.is_empty() {
                sums = cells;
                continue;
            }
            // No symmetry fixes more placements, or a more extreme one, than the identity.
            for (sum, cell) in
                sums.iter_mut().zip(cells).filter(|(sum, cell)| !self.among.is_extreme() || sum[0] == cell[0])
            {
                let skipped = usize::from(self.among.is_extreme());
                sum.iter_mut().zip(cell).skip(skipped).for_each(|(sum, ways)| *sum += ways * sweep.times);
            }
        }
        let order = group_order(self.sweeps);
        let mean = |sum: &BigUint| BigInt::from(sum / order);
        let outcome = |sum: Vec<BigUint>| match (self.among, sum[0].iter_u32_digits().next()) {
            (Among::All, _) => Outcome::Value(mean(&sum[0]).into()),
            (Among::Pieces(_), _) => {
                let last = sum.iter().rposition(|ways| *ways != BigUint::ZERO).unwrap_or(0);
                Outcome::Terms(sum[..=last].iter().map(mean).collect())
            }
            (_, rank) => Outcome::Extreme {
                pieces: rank.map_or(0, |rank| self.among.pieces(rank).into()),
                ways: mean(&sum[1]),
            },
        };
        Ok(sums.into_iter().map(outcome).collect())
    }
}
