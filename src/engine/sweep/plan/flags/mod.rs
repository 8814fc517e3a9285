//! The fast planner, for rules whose state is one flag for each square: whether a piece covers it.
//!
//! A block of squares reads and writes only the few flags around it. States that agree on all the other flags form a
//! group, and most groups look alike through those few. So the additions are worked out once for each kind of group,
//! and never state by state.

mod block;
mod exits;
mod frontier;
mod group;
mod index;
mod merge;
mod needs;
mod planner;
mod states;
mod transitions;

pub use index::Index;
pub use planner::plan;
