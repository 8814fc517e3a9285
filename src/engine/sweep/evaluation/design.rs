//! How a graph will be swept, and what that will cost, before any state is listed.

use super::bisection::Bisection;
use super::trace::Trace;
use crate::chess::Board;
use crate::engine::sweep::direction::{Candidate, Direction, candidates};
use crate::engine::sweep::graph::Graph;
use crate::engine::sweep::kernel::{Digits, Sum};
use crate::engine::sweep::layout::Layout;
use crate::engine::sweep::plan::{Outline, block_bits};
use crate::engine::sweep::state_count::StateCount;

/// With fewer states than this, a mirror, a bisection or a trace costs more than it saves, unless the board is long.
pub const CUT_STATES: f64 = 4096.0;
const LONG: std::ops::Range<usize> = 400..50_000;

/// Values of more bytes than this come from main memory.
const CACHE: f64 = 8e6;

/// The most squares in a block.
const LONGEST_BLOCK: usize = 63;

/// About what the programs of a stage come to, once its groups are so many that they share them.
const SHARED_PROGRAMS: f64 = 8e6;

pub struct Design {
    pub layout: Layout,
    pub count: StateCount,
    pub bisection: Option<Bisection>,
    pub trace: Option<Trace>,
    /// The positions from which the rest of the board is counted.
    pub readouts: Vec<usize>,
    /// A state and its mirror image share a cell.
    pub is_mirrored: bool,
}

/// What a plan is made for.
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
    /// A total that fits in one word.
    Total,
}

/// The size of a sweep, in round figures.
#[derive(Clone, Copy, Debug, Default)]
pub struct Forecast {
    /// The bytes that the plan keeps, and those that making it takes beside them.
    pub plan_bytes: f64,
    pub planning_bytes: f64,
    /// The bytes of cells that a pass holds at once, and those that it stores in all.
    pub held: f64,
    pub stored: f64,
    /// The steps of planning, and those of one pass.
    pub planning: f64,
    pub pass: f64,
    /// Some row repeats, so the count of states has seen the widest.
    pub is_steady: bool,
}

impl Design {
    /// The sweep with the fewest states. Terms past `degree` are not wanted.
    pub fn best(board: &Board, graph: &Graph, degree: Option<usize>) -> Self {
        Self::of(board, graph, candidates(board, graph, degree).swap_remove(0))
    }

    /// The sweep along a candidate, bisected or cut open if that pays.
    pub fn of(board: &Board, graph: &Graph, Candidate { direction, layout, count }: Candidate) -> Self {
        let mut design = Self::reading(layout, count, vec![0]);
        design.is_mirrored &= direction != Direction::Searched;
        // Both rest on the board's symmetries, and on sweeping every state of independent sets.
        let is_plain = graph.excludes && graph.roles.iter().all(|role| role.weight == 1 && !role.is_bare);
        if !is_worth_cutting(&design.layout, count) || count.degree.is_some() || !is_plain {
            return design;
        }
        match direction {
            Direction::Along(axis) if design.layout.places.last().is_some_and(|place| place.part == 0) => {
                let is_cheap = |bisection: &Bisection| {
                    bisection.pairs <= count.states * design.layout.rows().count() as f64
                };
                design.bisection = Bisection::find(board, graph, &design.layout, axis).filter(is_cheap);
            }
            Direction::Inward(axis) if count.states >= 16.0 * CUT_STATES => {
                if let Some(trace) = Trace::find(board, graph, axis) {
                    let open = StateCount::of(&trace.layout, None);
                    if count.rough || open.states * trace.sweeps <= 16.0 * count.states {
                        (design.count, design.trace, design.is_mirrored) = (open, Some(trace), false);
                    }
                }
            }
            _ => {}
        }
        design
    }

    /// The plain sweep of `layout`.
    pub fn reading(layout: Layout, count: StateCount, readouts: Vec<usize>) -> Self {
        let is_mirrored = is_worth_cutting(&layout, count) && layout.has_mirror();
        Self { layout, count, bisection: None, trace: None, readouts, is_mirrored }
    }

    pub fn bisects(&self) -> bool {
        self.bisection.is_some()
    }

    /// What to plan.
    pub fn outline(&self, pass: Pass) -> (&Layout, Outline) {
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
        let blocks = Outline::new(
            layout,
            block_bits(layout, pass.cell),
            longest,
            self.is_mirrored.then(|| layout.reversal()),
        );
        (
            layout,
            Outline {
                start,
                indexed,
                degree: self.count.degree,
                has_entries: self.readouts.len() > 1,
                ..blocks
            },
        )
    }

    /// `cell` gives the bytes of a cell once so many squares are swept.
    pub fn forecast(&self, pass: Pass, cell: &dyn Fn(usize) -> f64) -> Forecast {
        let ((layout, outline), has_terms) = (self.outline(pass), pass.holding == Holding::Terms);
        let (peak, widths) = (self.count.states * if self.is_mirrored { 0.6 } else { 1.0 }, layout.widths());
        let widest = widths.iter().copied().max().unwrap_or(0).max(1) as f64;
        let mut forecast = Forecast { planning_bytes: peak * 2.0, ..Forecast::default() };
        let span = |row: usize| outline.turn(outline.rows[row])..outline.turn(outline.rows[row + 1]);
        // Nanoseconds on one core, as measured. A load takes a whole line of the cache.
        let operation = |cell: f64| match (has_terms, peak * cell.max(64.0) > CACHE) {
            (true, true) => 4.0 + cell / 30.0,
            (true, false) => 3.0 + cell / 40.0,
            (false, true) => 1.0 + cell / 20.0,
            (false, false) => (1.0 + cell / 48.0).max(cell / 26.0),
        };
        for row in 0..outline.rows.len() - 1 {
            let repeats = |period: usize| {
                let earlier =
                    row.checked_sub(period).map(span).filter(|earlier| earlier.start >= outline.start);
                earlier.is_some_and(|earlier| {
                    widths[earlier.start] == widths[span(row).start] && layout.alike(earlier, span(row))
                })
            };
            let is_repeat = repeats(1) || repeats(2);
            forecast.is_steady |= is_repeat && !self.count.rough;
            for block in outline.row(row) {
                // The states grow with the frontier by about the same factor for each square.
                let states = peak.powf(widths[block.start].max(widths[block.end]) as f64 / widest);
                let (additions, cell) = (states * block.len() as f64 * 0.4, cell(layout.len() - block.start));
                let shared = if self.count.rough && !layout.covers() {
                    f64::INFINITY
                } else {
                    SHARED_PROGRAMS + 2.0 * states
                };
                let programs = (additions * 12.0 + states * 8.0).min(shared);
                if !is_repeat {
                    forecast.planning +=
                        if layout.covers() { 120.0 } else { 60.0 } * (states + programs / 12.0);
                    forecast.planning_bytes = forecast.planning_bytes.max(programs * (2.0 + widest / 64.0));
                }
                if block.start >= outline.start {
                    forecast.plan_bytes += if is_repeat { 0.0 } else { states * 5.0 + programs };
                    forecast.pass += (2.0 * states + additions) * operation(cell) + 100.0;
                    forecast.stored += states * cell;
                    forecast.held = forecast.held.max(2.0 * states * cell);
                }
            }
        }
        if let Some(bisection) = self.bisection.as_ref().filter(|_| pass.bisected) {
            let cell = cell(layout.len() - outline.start);
            let copies = match pass.holding {
                Holding::Total => 0.0,
                Holding::Samples => 1.0,
                Holding::Terms => 2.0,
            };
            forecast.plan_bytes += bisection.pairs * 11.5 * copies;
            forecast.held *= if bisection.above > bisection.below { 1.5 } else { 1.0 };
            forecast.held += if has_terms { Sum::bytes(cell as usize) as f64 } else { 0.0 };
            forecast.planning += 40.0 * bisection.pairs;
            forecast.pass += 2.0 * bisection.pairs * operation(cell)
                + if has_terms { peak * cell * cell / 450.0 } else { 0.0 };
        }
        // The system takes about a nanosecond to clear each byte that is new.
        forecast.planning += forecast.held;
        forecast.pass *= self.trace.as_ref().map_or(1.0, |trace| trace.sweeps);
        forecast
    }
}

fn is_worth_cutting(layout: &Layout, count: StateCount) -> bool {
    count.states >= CUT_STATES || count.states >= 16.0 && LONG.contains(&layout.len())
}
