//! What one sweep will take, added up block by block from the estimate of its states. The constants were measured.

use super::evaluation::{Holding, Pass, Room, Sweep};
use super::kernel::Sum;
use super::plan::Step;

/// Values of more bytes than this come from main memory.
const CACHE: f64 = 8e6;

/// The groups of a large stage share their circuits, which then take about so many bytes times the square root of its
/// states. They share less if squares must be covered.
const SHARED_CIRCUITS: [f64; 2] = [8e3, 3e4];

/// The steps of looking up the two states of a pair.
const LOOKUP: f64 = 25.0;

#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    /// The bytes that the plan keeps, and those that making it takes beside them.
    pub plan_bytes: f64,
    pub planning_bytes: f64,
    /// The bytes of cells that a pass holds at once, and those that it stores in all.
    pub held: f64,
    pub stored: f64,
    /// The steps of planning, and those of one pass.
    pub planning: f64,
    pub pass: f64,
    /// Some row repeats, so the estimate of the states was made where there are the most.
    pub is_steady: bool,
}

impl Tally {
    /// `cell` gives the bytes of a cell once so many squares are swept.
    pub fn of(sweep: &Sweep, pass: Pass, cell: &dyn Fn(usize) -> f64) -> Self {
        let ((layout, blocks, options), has_terms) = (sweep.to_plan(pass), pass.holding == Holding::Terms);
        let (peak, widths) =
            (sweep.count.states * if sweep.is_mirrored { 0.6 } else { 1.0 }, layout.widths());
        let widest = widths.iter().copied().max().unwrap_or(0).max(1) as f64;
        // The states grow with the frontier by about the same factor for each square.
        let states_at = |width: usize| peak.powf(width as f64 / widest);
        // With few pieces most groups have one state, so each state is sorted and has its source listed.
        let is_cut_off = sweep.count.degree.is_some();
        let mut tally = Self::default();
        // A pool holds a layer and the frames that are partly read. Otherwise there are two layers.
        let layers = if Room::is_pooled(peak as usize, pass.cell) { 1.2 } else { 2.0 };
        let span = |row: usize| blocks.turn(blocks.rows[row])..blocks.turn(blocks.rows[row + 1]);
        // Nanoseconds on one core, as measured. A load takes a whole line of the cache.
        let operation = |cell: f64| match (has_terms, peak * cell.max(64.0) > CACHE) {
            (true, true) => 4.0 + cell / 30.0,
            (true, false) => 3.0 + cell / 40.0,
            (false, true) => 2.0 + cell / 32.0,
            (false, false) => (1.0 + cell / 48.0).max(cell / 26.0),
        };
        for row in 0..blocks.rows.len() - 1 {
            let repeats = |period: usize| {
                let earlier =
                    row.checked_sub(period).map(span).filter(|earlier| earlier.start >= options.start);
                earlier.is_some_and(|earlier| {
                    widths[earlier.start] == widths[span(row).start] && layout.alike(earlier, span(row))
                })
            };
            let is_repeat = repeats(1) || repeats(2);
            tally.is_steady |= is_repeat && !sweep.count.rough && layout.rule.is_local();
            for block in blocks.row(row) {
                let states = states_at(widths[block.start].max(widths[block.end]));
                let (additions, cell) = (states * block.len() as f64 * 0.4, cell(layout.len() - block.start));
                let shared = if sweep.count.rough && !layout.covers() {
                    f64::INFINITY
                } else {
                    SHARED_CIRCUITS[usize::from(layout.covers())] * states.sqrt()
                };
                let circuits = (additions * 6.0 + states * 4.0).min(shared);
                // The steps of planning the block, the bytes that this takes, and the bytes of its stage.
                let (planning, working, kept) = match layout.rule.is_local() {
                    true => (
                        8.0 * circuits + states * if is_cut_off { 60.0 + widest } else { 1.2 },
                        circuits * (2.0 + widest / 64.0),
                        circuits
                            + if is_cut_off || states < Step::DERIVED_LOADS as f64 {
                                5.0 * states
                            } else {
                                0.0
                            },
                    ),
                    false => (500.0 * states, 130.0 * states, 7.0 * states),
                };
                if !is_repeat {
                    tally.planning += planning;
                    tally.planning_bytes = tally.planning_bytes.max(working);
                }
                if block.start >= options.start {
                    tally.plan_bytes += if is_repeat { 0.0 } else { kept };
                    tally.pass += (2.0 * states + additions) * operation(cell) + 100.0;
                    tally.stored += states * cell;
                    tally.held = tally.held.max(layers * states * cell);
                }
            }
        }
        if let Some(bisection) = sweep.bisection.as_ref().filter(|_| pass.bisected) {
            let cell = cell(layout.len() - options.start);
            // Halves that differ by a row need the values of both.
            if bisection.above > bisection.below {
                tally.held += states_at(widths[bisection.above]) * cell;
            }
            tally.pass += 2.0 * bisection.pairs * operation(cell);
            if has_terms {
                // The pairs are listed once and sorted. Other passes look them up as they go.
                tally.plan_bytes += 10.0 * bisection.pairs;
                tally.planning_bytes = tally.planning_bytes.max(13.0 * bisection.pairs);
                tally.planning += 1.6 * LOOKUP * bisection.pairs;
                tally.held += Sum::bytes(cell as usize) as f64;
                tally.pass += peak * cell * cell / 450.0;
            } else {
                tally.pass += LOOKUP * bisection.pairs;
            }
        }
        // The system takes about a nanosecond to clear each byte that is new.
        tally.planning += tally.held;
        tally.pass *= sweep.trace.as_ref().map_or(1.0, |trace| trace.sweeps);
        tally
    }
}
