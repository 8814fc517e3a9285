//! The value of one graph at some samples.

mod bisection;
mod cells;
mod cut;
mod design;
mod join;
mod orbits;
mod pairs;
mod replay;
mod sweep;
mod trace;

pub use design::{CUT_STATES, Design, Forecast, Holding, Pass};
pub use replay::{Replay, Room, Workspace};
pub use sweep::Sweep;
