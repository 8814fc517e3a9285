//! One graph, planned and ready to be evaluated.

use itertools::Itertools;
use num_bigint::BigUint;

use super::join::Join;
use super::pairs::Pairs;
use super::replay::{Replay, Room, Workspace};
use super::sweep::{Holding, Pass, Sweep};
use super::trace::Boundary;
use crate::algebra::modular::Modulus;
use crate::engine::sweep::kernel::{Among, Arithmetic, Digits, Extreme, Points, Residue, Total};
use crate::engine::sweep::plan::{Options, Plan};
use crate::engine::sweep::sample::Sample;
use crate::runtime::{Meter, release_freed};
use crate::{Result, Settings};

/// Planning so many states leaves much freed memory with the allocator, which the cells cannot use.
const LARGE_PLAN: usize = 1 << 17;

pub struct Evaluator<'a> {
    pub plan: Plan,
    closure: Closure<'a>,
    /// If a bisection's upper half is a row shorter than its lower, the turn at which the replay has swept that much.
    above: Option<usize>,
}

/// How the values of states give that of the graph.
enum Closure<'a> {
    /// It is the value of the entry, at each of these positions, the last first.
    Plain(&'a [usize]),
    /// The pairs of a bisection, which are kept if polynomials are multiplied, and otherwise looked up as they are needed.
    Bisection(Join<'a>),
    Pairs(Pairs<'a>, &'a Settings),
    /// One sweep for each boundary. `ends` has the key of each state after the last square.
    Trace {
        boundaries: Vec<Boundary>,
        ends: Vec<u64>,
    },
}

impl<'a> Evaluator<'a> {
    /// No extreme or residue may be asked of a sweep that is bisected.
    pub fn new(sweep: &'a Sweep, pass: Pass, settings: &'a Settings) -> Result<Self> {
        Self::planned(sweep, pass, false, settings)
    }

    /// The same in the least memory. Its plan may not list its sources, and so is for passes alone.
    pub fn frugal(sweep: &'a Sweep, pass: Pass, settings: &'a Settings) -> Result<Self> {
        Self::planned(sweep, pass, true, settings)
    }

    fn planned(sweep: &'a Sweep, pass: Pass, may_derive: bool, settings: &'a Settings) -> Result<Self> {
        let (layout, blocks, options) = sweep.to_plan(pass);
        let (plan, indexes) = Plan::new(layout, &blocks, &Options { may_derive, ..options }, settings)?;
        let bisection = sweep.bisection.as_ref().filter(|_| pass.bisected);
        let above = bisection.filter(|halves| halves.above > halves.below).map(|halves| halves.above);
        let closure = match (bisection, &sweep.trace, indexes) {
            (Some(bisection), _, indexes) => match Pairs::new(&bisection.cut, bisection.pairs, indexes) {
                pairs if pass.holding != Holding::Terms => Closure::Pairs(pairs, settings),
                pairs => Closure::Bisection(Join::new(
                    pairs,
                    plan.steps[0].stage.states,
                    plan.states_at(above),
                    settings,
                )?),
            },
            (_, Some(trace), indexes) => Closure::Trace {
                boundaries: trace.boundaries(&indexes[0], &indexes[1], settings)?,
                ends: indexes[1].all(),
            },
            _ => Closure::Plain(&sweep.readouts),
        };
        if plan.peak_states() >= LARGE_PLAN {
            release_freed();
        }
        Ok(Self { plan, closure, above })
    }

    /// For a plan that is replayed from end to end, and read at its start.
    pub fn whole(plan: Plan) -> Self {
        Self { plan, closure: Closure::Plain(&[0]), above: None }
    }

    pub fn room(&self) -> Room {
        Room::of(&self.plan, self.plan.states_at(self.above).unwrap_or(0))
    }

    /// What a pass of coefficients takes beside its cells, which have so many bytes.
    pub fn joining_bytes(&self, cell: usize) -> usize {
        match &self.closure {
            Closure::Bisection(join) => join.bytes(cell),
            _ => 0,
        }
    }

    /// The work that one pass reports.
    pub fn work(&self) -> u64 {
        let sweeps = if let Closure::Trace { boundaries, .. } = &self.closure { boundaries.len() } else { 1 };
        self.plan.steps.iter().map(|step| step.stage.work as u64).sum::<u64>().saturating_mul(sweeps as u64)
    }

    /// Whole numbers that fit this plan.
    pub fn digits(&self, among: Among) -> Digits {
        Digits::exact(among, self.plan.steps.iter().map(|step| step.stage.paths).max().unwrap_or(1))
    }

    /// One pass in whole numbers, which gives those of a cell at each readout. The board must not be cut open.
    pub fn count(&self, among: Among, workspace: &mut Workspace, meter: &Meter) -> Result<Vec<Vec<BigUint>>> {
        self.numbers(self.digits(among), workspace, meter)
    }

    /// The same for the number of all placements, in a few words. It is `None` if a sum may not have fitted.
    pub fn total(&self, workspace: &mut Workspace, meter: &Meter) -> Result<Option<Vec<Vec<BigUint>>>> {
        let mut total = Total::default();
        let Closure::Pairs(pairs, settings) = &self.closure else {
            return Ok(Some(self.readouts(&mut total, workspace, meter)?).filter(|_| !total.is_spoilt));
        };
        let mut replay = self.replayed(&mut total, &|_| true, workspace, meter)?;
        let join = || Ok(vec![vec![replay.halves(|halves| pairs.total(halves, settings))?]]);
        (!total.is_spoilt).then(join).transpose()
    }

    fn numbers(
        &self,
        mut digits: Digits,
        workspace: &mut Workspace,
        meter: &Meter,
    ) -> Result<Vec<Vec<BigUint>>> {
        let (Closure::Bisection(join), Among::Pieces(degree)) = (&self.closure, digits.planes.among) else {
            return self.readouts(&mut digits, workspace, meter);
        };
        let (mut replay, mut upper) = (
            Replay::new(&mut digits, self.plan.ends, &|_| true, workspace, meter)?.keeping(self.above),
            None,
        );
        for step in self.plan.steps.iter().rev() {
            replay.step(&mut digits, step)?;
            if self.above == Some(step.turn) {
                upper = Some(digits.planes.clone());
            }
        }
        let settings = join.settings.clone();
        // One pass of many is no stage of its own.
        let settings = if digits.planes.prime.is_some() { settings.quiet() } else { settings };
        replay.halves(|[above, below]| {
            Ok(vec![join.polynomial(
                [(upper.as_ref().unwrap_or(&digits.planes), above), (&digits.planes, below)],
                degree,
                &settings,
            )?])
        })
    }

    /// One pass. For each of `samples`, which are of one kind and fit in a cell, its values at the readouts in turn.
    pub fn evaluate(
        &self,
        samples: &[Sample],
        workspace: &mut Workspace,
        meter: &Meter,
    ) -> Result<Vec<Vec<u64>>> {
        let lanes =
            samples.iter().map(|sample| (sample.modulus(), sample.point().unwrap_or(0))).collect_vec();
        let arithmetic: &mut dyn Arithmetic = match samples[0] {
            Sample::Point { .. } => &mut Points::new(&lanes),
            Sample::Residue { modulus, q } => &mut Residue { modulus: Modulus(modulus), point: q },
            Sample::Series { prime, degree } => &mut Digits::modular(prime, degree),
            Sample::Most { .. } => {
                &mut Extreme::new(Among::Most, &lanes.iter().map(|lane| lane.0).collect_vec())
            }
        };
        let mut values = vec![Vec::new(); samples.len()];
        match &self.closure {
            Closure::Plain(_) => {
                for cell in self.readouts(arithmetic, workspace, meter)? {
                    values
                        .iter_mut()
                        .enumerate()
                        .for_each(|(lane, values)| values.extend(samples[lane].read(&cell, lane)));
                }
            }
            Closure::Bisection(_) => {
                let (prime, degree) = (samples[0].modulus(), samples[0].words() - 1);
                let terms = self.numbers(Digits::modular(prime, degree), workspace, meter)?.swap_remove(0);
                values[0] = samples[0].read(&terms.iter().map(|term| term % prime).collect_vec(), 0);
            }
            Closure::Pairs(pairs, settings) => {
                let mut replay = self.replayed(arithmetic, &|_| true, workspace, meter)?;
                values = replay
                    .halves(|halves| pairs.values(&lanes, halves, settings))?
                    .into_iter()
                    .map(|value| vec![value])
                    .collect();
            }
            Closure::Trace { boundaries, ends } => {
                values = samples.iter().map(|sample| vec![0; sample.words()]).collect();
                for boundary in boundaries {
                    let is_allowed = |end: usize| ends[end] & boundary.pieces == 0;
                    let mut replay = self.replayed(arithmetic, &is_allowed, workspace, meter)?;
                    let cell = replay.read(arithmetic, boundary.state);
                    for (lane, (sample, sum)) in samples.iter().zip(&mut values).enumerate() {
                        sample.add(sum, &sample.read(&cell, lane), boundary.orbit, boundary.count);
                    }
                }
            }
        }
        Ok(values)
    }

    fn replayed<'r, 'w>(
        &self,
        arithmetic: &mut dyn Arithmetic,
        is_allowed: &dyn Fn(usize) -> bool,
        workspace: &'r mut Workspace<'w>,
        meter: &'r Meter<'r>,
    ) -> Result<Replay<'r, 'w>> {
        let mut replay =
            Replay::new(arithmetic, self.plan.ends, is_allowed, workspace, meter)?.keeping(self.above);
        self.plan.steps.iter().rev().try_for_each(|step| replay.step(arithmetic, step)).map(|()| replay)
    }

    fn readouts(
        &self,
        arithmetic: &mut dyn Arithmetic,
        workspace: &mut Workspace,
        meter: &Meter,
    ) -> Result<Vec<Vec<BigUint>>> {
        let Closure::Plain(readouts) = self.closure else { unreachable!("the sweep is plain") };
        // A board without squares has the empty placement.
        let one = arithmetic.one();
        let (mut steps, mut cell) = (self.plan.steps.iter().rev(), arithmetic.read(&one));
        let mut replay = Replay::new(arithmetic, self.plan.ends, &|_| true, workspace, meter)?;
        let readout = |&position: &usize| {
            for step in steps.take_while_ref(|step| step.turn >= position) {
                replay.step(arithmetic, step)?;
                if step.turn == position {
                    cell = replay.read(arithmetic, step.stage.entry.expect("a readout has an entry"));
                }
            }
            Ok(cell.clone())
        };
        readouts.iter().map(readout).collect()
    }
}
