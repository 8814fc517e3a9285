//! The rows of a strip, as linear maps on its states.

use std::sync::Arc;

use itertools::Itertools;
use num_bigint::BigInt;

use super::cost::price;
use super::counter::Counter;
use super::direction::Direction;
use super::evaluation::{Evaluator, Holding, Pass, Sweep};
use super::graph::Graph;
use super::layout::Layout;
use super::plan::{Blocks, Index, Options, Plan, Step, Unrolled, block_bits};
use super::rules::influence;
use crate::algebra::modular::Modulus;
use crate::algebra::recurrence::{REPEATS, apply_repeatedly};
use crate::chess::{Board, MoveGraph, Piece, Rule, Side, Wrap, symmetries_of_rows};
use crate::engine::{Cost, Goal, Problem};
use crate::{Error, Result, Settings};

/// The most states of a strip. A recurrence of a higher order is of no use.
pub(super) const MAX_STATES: usize = 300_000;

/// A larger plan has more states than that, and is not finished.
const MAX_PLAN_BYTES: usize = 300 << 20;

/// The most squares that a state may reach ahead.
const MAX_REACH: u64 = 256;

/// One row, and the state from which it is the first of a strip.
struct Row {
    map: Unrolled,
    entry: usize,
}

pub(crate) struct Transfer {
    /// The last rows, from the end back. They have fewer neighbours than the steady row before them.
    last: Vec<Row>,
    steady: Row,
    orbits: usize,
}

impl Transfer {
    /// For the strip with the cross-section of `board`, a box with squares whose first side is ignored.
    pub fn new(board: &Board, piece: &Piece, rule: Rule, settings: &Settings) -> Result<Self> {
        let reach = piece.moves(board.dimension())?.reach_along(0);
        let mut sides = board.sides().to_vec();
        let width = sides[1..].iter().try_fold(1u64, |width, side| width.checked_mul(side.finite()?));
        let width = width
            .filter(|&width| width < 64 && width.saturating_mul(reach + 1) <= MAX_REACH)
            .ok_or_else(too_wide)? as usize;
        // The last rows differ from the rest. A few more do as well, as the order of a state's bits looks ahead to them.
        let last = influence(rule, reach as usize) + 4;
        let mut rows = last + 4 * reach as usize + 6;
        loop {
            // With so many rows, a wrapped first axis changes nothing in the middle, which is all that is laid out.
            sides[0] = Side::Finite(rows as u64 + reach);
            let strip = Board::new(
                sides.clone(),
                false,
                if board.dimension() == 1 { Wrap::None } else { board.wrap() },
            )?;
            let graph = Graph::new(MoveGraph::new(&strip, piece, settings)?, rule);
            let layout = Direction::Along(0).lay_out(&graph, None).only(|position| position < rows * width);
            let turn = (rows - last) * width;
            let is_indexed = width as u64 * reach * if layout.covers() { 2 } else { 1 } <= 64;
            let blocks = Blocks::new(&layout, block_bits(&layout, 8), 63, None);
            let options = Options {
                has_entries: true,
                indexed: is_indexed.then_some(turn).into_iter().collect(),
                ..Options::default()
            };
            let (plan, indexes) = narrow_plan(&layout, &blocks, options, settings)?;
            let steps = |row: usize| &plan.steps[blocks.rows[row]..blocks.rows[row + 1]];
            let steady = rows - last - 1;
            if steps(steady)[0].stage.states > MAX_STATES {
                return Err(too_wide());
            }
            if Arc::ptr_eq(&steps(steady)[0].stage, &steps(steady - 1)[0].stage) {
                let row = |row: usize| {
                    let after = if row + 1 < rows { steps(row + 1)[0].stage.states } else { plan.ends };
                    Row {
                        map: Unrolled::of_steps(steps(row), after),
                        entry: steps(row)[0].stage.entry.expect("every row has one") as usize,
                    }
                };
                let (last, steady) = ((steady + 1..rows).rev().map(row).collect(), row(steady));
                let symmetries = symmetries_of_rows(&strip, &graph.moves, 0, 0)?;
                let orbits = indexes
                    .first()
                    .map_or(steady.map.inputs, |index| orbits(index, &layout, turn, &symmetries));
                return Ok(Self { last, steady, orbits });
            }
            rows *= 2;
        }
    }

    pub fn states(&self) -> usize {
        self.steady.map.inputs
    }

    /// A bound on the order of the counts. States in one orbit of the cross-section's symmetries have equal values.
    pub fn order(&self) -> usize {
        self.orbits + self.last.len()
    }

    /// Adds one steady row to the values of the states.
    pub fn step(&self, values: &mut Vec<u64>, q: u64, modulus: Modulus) {
        *values = self.steady.map.apply(values, q, modulus);
    }

    /// K(q) for the heights 0, 1, 2, …
    pub fn values(&self, q: u64, modulus: Modulus) -> impl Iterator<Item = u64> {
        let mut values = vec![1; self.last[0].map.inputs];
        let rows = self.last.iter().chain(std::iter::repeat(&self.steady)).map(move |row| {
            values = row.map.apply(&values, q, modulus);
            values[row.entry]
        });
        std::iter::once(1).chain(rows)
    }
}

/// Equal rows of one board, or a few steps of its plan that do not repeat.
struct Stretch {
    map: Unrolled,
    repeats: usize,
}

impl Stretch {
    /// From the values of the states after one of the rows to those before it.
    fn apply(&self, values: &[BigInt], q: &BigInt, settings: &Settings) -> Result<Vec<BigInt>> {
        let (map, bits) = (&self.map, values.iter().map(BigInt::bits).max().unwrap_or(0));
        settings.require_memory(map.cells() as u128 * u128::from(bits / 4), "this count, without --mod,")?;
        settings.spend(map.cells() as u64 * (30 + bits / 64))?;
        let mut cells = [&vec![BigInt::ZERO; Unrolled::FIRST], values].concat();
        for (addition, &(_, weight)) in map.additions.iter().zip(&map.squares) {
            cells.push(&cells[addition.place as usize] * q.pow(weight) + &cells[addition.skip as usize]);
        }
        Ok(map.outputs.iter().map(|&cell| cells[cell as usize].clone()).collect())
    }
}

/// One long board whose rows are not all alike, as it has holes, placed pieces or symmetries to fold, or is a graph.
pub(crate) struct Stretched<'a> {
    problem: &'a Problem,
    counter: Option<Counter>,
    is_forced: bool,
    pub cost: Cost,
}

impl<'a> Stretched<'a> {
    /// What is priced: a single pass, with one word for each state.
    fn one_pass() -> Goal {
        Goal::At { q: BigInt::from(1).into(), modulus: Some(2) }
    }

    /// It is `None` if the board is too short for its width, unless the method `is_forced`.
    pub fn new(problem: &'a Problem, is_forced: bool, settings: &Settings) -> Result<Option<Self>> {
        let is_long = |states: u128| {
            is_forced || problem.board.square_count() > Some(BigInt::from(states.max(200)) * REPEATS)
        };
        if !is_long(0) {
            return Ok(None);
        }
        let (cost, counter) = price(problem, &Self::one_pass(), false, settings)?;
        let cost = Cost { steps: cost.steps * (cost.states as f64 / 4.0).max(1.0), ..cost };
        let suits = counter.as_ref().is_none_or(|counter| repeats(&counter.sweeps, is_forced));
        Ok((suits && is_long(cost.states)).then_some(Self { problem, counter, is_forced, cost }))
    }

    /// K(q), as a far term of each stretch in turn. Up to symmetry, it is the mean over the symmetries.
    pub fn value(self, q: &BigInt, settings: &Settings) -> Result<BigInt> {
        settings.require_memory(self.cost.bytes / 16, "this count")?;
        let counter =
            self.counter.map_or_else(|| Counter::new(self.problem, &Self::one_pass(), settings), Ok)?;
        if !repeats(&counter.sweeps, self.is_forced) {
            return Err(Error::limit("the rows of this board do not repeat"));
        }
        let (mut sum, mut order) = (BigInt::ZERO, 0);
        for sweep in &counter.sweeps {
            let pass = Pass { bisected: false, cell: 64, holding: Holding::Samples };
            let plan = Evaluator::new(sweep, pass, settings)?.plan;
            let (mut values, mut steps) = (vec![BigInt::from(1); plan.ends], &plan.steps[..]);
            while !steps.is_empty() {
                settings.progress(
                    "counting",
                    (plan.steps.len() - steps.len()) as u64,
                    plan.steps.len() as u64,
                )?;
                let stretch = last_stretch(&mut steps, values.len());
                let row = |values: &[BigInt]| stretch.apply(values, q, settings);
                values = apply_repeatedly(&row, values, stretch.repeats, settings)?;
            }
            let entry = plan.steps.first().map_or(Some(0), |first| first.stage.entry);
            sum += &values[entry.expect("a plan starts at an entry") as usize] * sweep.times;
            order += sweep.times;
        }
        Ok(sum / order.max(1))
    }
}

/// Whether the sweeps run from end to end, and all but a few rows lie in long runs of equal ones.
fn repeats(sweeps: &[Sweep], is_forced: bool) -> bool {
    let is_even = |Sweep { layout, count, .. }: &Sweep| {
        let rows = layout.rows().collect_vec();
        let changes = rows.iter().tuple_windows().filter(|&(a, _, b)| !layout.alike(a.clone(), b.clone()));
        rows.len() as f64 >= 4.0 * REPEATS as f64 * count.states.max(50.0) * (1 + changes.count() / 16) as f64
    };
    sweeps.iter().all(|sweep| sweep.trace.is_none()) && (is_forced || sweeps.first().is_none_or(is_even))
}

/// Takes the last stretch off `steps`, which end in so many `states`. Equal rows share their stages.
fn last_stretch(steps: &mut &[Step], states: usize) -> Stretch {
    let is_same = |(a, b): (&Step, &Step)| Arc::ptr_eq(&a.stage, &b.stage);
    let pairs = |period: usize| steps.iter().rev().zip(steps.iter().rev().skip(period));
    let period = (1..=64).find(|&period| pairs(period).next().is_some_and(is_same)).unwrap_or(1);
    let repeats = pairs(period).take_while(|&pair| is_same(pair)).count() / period + 1;
    let map = Unrolled::of_steps(&steps[steps.len() - period..], states);
    *steps = &steps[..steps.len() - repeats * period];
    Stretch { map, repeats }
}

pub(super) fn too_wide() -> Error {
    Error::limit(format!("this strip is too wide: a row may have {MAX_STATES} states"))
}

/// The plan of a piece of a strip, unless it is too large for a recurrence.
pub(super) fn narrow_plan(
    layout: &Layout,
    blocks: &Blocks,
    options: Options,
    settings: &Settings,
) -> Result<(Plan, Vec<Arc<Index>>)> {
    narrow(options, &|options| Plan::new(layout, blocks, options, settings), settings)
}

/// Runs any planner under the same limit.
pub(super) fn narrow<T>(
    options: Options,
    plan: &dyn Fn(&Options) -> Result<T>,
    settings: &Settings,
) -> Result<T> {
    plan(&Options { max_bytes: Some(MAX_PLAN_BYTES), ..options }).map_err(|cause| {
        settings.proceed().err().unwrap_or_else(|| Error::limit(format!("{}; {cause}", too_wide())))
    })
}

/// The number of orbits of the states at `turn`, under those `symmetries` that keep every row. The image of each
/// state must be among them, so none may have been merged.
fn orbits(index: &Index, layout: &Layout, turn: usize, symmetries: &[Vec<u32>]) -> usize {
    let vertices =
        index.flags().iter().map(|&flag| layout.vertices[turn.strict_add_signed(flag)]).collect_vec();
    let keeps_rows = |symmetry: &&Vec<u32>| {
        layout
            .rows()
            .take(2)
            .all(|row| layout.vertices[row.clone()].contains(&symmetry[layout.vertices[row.start] as usize]))
    };
    let bits = |symmetry: &Vec<u32>| {
        vertices
            .iter()
            .map(|&vertex| vertices.iter().position(|&to| to == symmetry[vertex as usize]))
            .collect::<Option<Vec<_>>>()
    };
    let images = symmetries.iter().filter(keeps_rows).filter_map(bits).collect_vec();
    let image = |key: u64, bits: &[usize]| {
        bits.iter().enumerate().map(|(from, to)| (key >> from & 1) << to).sum::<u64>()
    };
    index.all().into_iter().filter(|&key| images.iter().all(|bits| image(key, bits) >= key)).count()
}
