//! The plan of a sweep: which cell is added to which, worked out once and replayed by every pass.
//!
//! F(state) counts the ways to finish a placement from a state of the rule's automaton. At each square
//! F(state) = F(skip) + q·F(place), so the plan is made forwards and run backwards.

mod automaton;
mod block;
mod frontier;
mod index;
mod key;
mod merge;
mod outline;
mod part;
mod planner;
mod program;
mod runs;
mod stage;
mod states;
mod unrolled;

pub use index::Index;
pub use outline::{Outline, block_bits};
pub use planner::{Plan, Step};
pub use program::Addition;
pub use stage::{Batch, Stage};
pub use unrolled::Unrolled;
