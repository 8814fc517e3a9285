//! How one graph is swept: its layout, and the shortcuts that its symmetries allow. No state is listed yet.

use super::bisection::Bisection;
use super::trace::Trace;
use crate::chess::{Board, Rule};
use crate::engine::sweep::direction::{Candidate, Direction, candidates};
use crate::engine::sweep::graph::Graph;
use crate::engine::sweep::kernel::Digits;
use crate::engine::sweep::layout::Layout;
use crate::engine::sweep::plan::{Blocks, Options, block_bits};
use crate::engine::sweep::state_count::StateCount;

/// With fewer states than this, a mirror, a bisection or a trace costs more than it saves, unless the board has a
/// [`LONG`] number of squares.
pub const CUT_STATES: f64 = 4096.0;
const LONG: std::ops::Range<usize> = 400..50_000;

/// The most squares in a block.
const LONGEST_BLOCK: usize = 63;

pub struct Sweep {
    pub layout: Layout,
    pub count: StateCount,
    /// How many times it counts in Burnside's sum.
    pub times: u64,
    /// A pass may sweep only half of the board.
    pub bisection: Option<Bisection>,
    /// The board wraps along the sweep, and is cut open.
    pub trace: Option<Trace>,
    /// The positions from which the rest of the board is counted as a board of its own, the last first.
    pub readouts: Vec<usize>,
    /// A state and its mirror image share a cell.
    pub is_mirrored: bool,
}

/// What one run of a plan holds, which decides how large its blocks should be.
#[derive(Clone, Copy, Debug)]
pub struct Pass {
    pub bisected: bool,
    /// The bytes of the widest cell.
    pub cell: usize,
    pub holding: Holding,
}

/// What the cells hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holding {
    Samples,
    /// Coefficients, whose carries wait for the end of a block.
    Terms,
    /// A total that fits in a few words.
    Total,
}

impl Sweep {
    /// The sweep with the fewest states. Terms past `degree` are not wanted.
    pub fn best(board: &Board, graph: &Graph, degree: Option<usize>) -> Self {
        Self::of(board, graph, candidates(board, graph, degree).swap_remove(0))
    }

    /// The sweep along a candidate, bisected or cut open if that pays.
    pub fn of(board: &Board, graph: &Graph, Candidate { direction, layout, count }: Candidate) -> Self {
        let mut sweep = Self::reading(layout, count, vec![0]);
        sweep.is_mirrored &= direction != Direction::Searched;
        // A cut is made at the non-attacking placements on a few rows, and needs the value of every state that they leave.
        let may_cut = graph.rule == Rule::Independent && graph.roles.iter().all(|role| role.weight == 1);
        if !is_worth_cutting(&sweep.layout, count) || count.degree.is_some() || !may_cut {
            return sweep;
        }
        match direction {
            Direction::Along(axis) if sweep.layout.places.last().is_some_and(|place| place.part == 0) => {
                let is_cheap = |bisection: &Bisection| {
                    bisection.pairs <= count.states * sweep.layout.rows().count() as f64
                };
                sweep.bisection = Bisection::find(board, graph, &sweep.layout, axis).filter(is_cheap);
            }
            Direction::Inward(axis) if count.states >= 16.0 * CUT_STATES => {
                if let Some(trace) = Trace::find(board, graph, axis) {
                    let open = StateCount::of(&trace.layout, None);
                    if count.rough || open.states * trace.sweeps <= 16.0 * count.states {
                        (sweep.count, sweep.trace, sweep.is_mirrored) = (open, Some(trace), false);
                    }
                }
            }
            _ => {}
        }
        sweep
    }

    /// The sweep of the whole of `layout`, from end to end.
    pub fn reading(layout: Layout, count: StateCount, readouts: Vec<usize>) -> Self {
        let is_mirrored = layout.rule.is_local() && is_worth_cutting(&layout, count) && layout.has_mirror();
        Self { layout, count, times: 1, bisection: None, trace: None, readouts, is_mirrored }
    }

    pub fn bisects(&self) -> bool {
        self.bisection.is_some()
    }

    /// What a planner is given for such a pass.
    pub fn to_plan(&self, pass: Pass) -> (&Layout, Blocks, Options) {
        let (layout, start, mut indexed) =
            match (self.bisection.as_ref().filter(|_| pass.bisected), &self.trace) {
                (Some(bisection), _) => {
                    (&bisection.layout, bisection.below, vec![bisection.below, bisection.above])
                }
                (_, Some(trace)) => (&trace.layout, trace.start, vec![trace.start, trace.layout.len()]),
                _ => (&self.layout, 0, Vec::new()),
            };
        indexed.dedup();
        let longest = if pass.holding == Holding::Terms { Digits::LONGEST_BLOCK } else { LONGEST_BLOCK };
        let mirror = self.is_mirrored.then(|| layout.reversal());
        let (degree, has_entries) = (self.count.degree, self.readouts.len() > 1);
        let options = Options { start, indexed, degree, has_entries, may_merge: true, ..Options::default() };
        (layout, Blocks::new(layout, block_bits(layout, pass.cell), longest, mirror), options)
    }
}

/// The number of symmetries that `sweeps` are averaged over.
pub fn group_order(sweeps: &[Sweep]) -> u64 {
    sweeps.iter().map(|sweep| sweep.times).sum()
}

fn is_worth_cutting(layout: &Layout, count: StateCount) -> bool {
    count.states >= CUT_STATES || count.states >= 16.0 && LONG.contains(&layout.len())
}
