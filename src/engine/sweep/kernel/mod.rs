//! The hot loops, and the arithmetics in which they run.

mod arithmetic;
mod cache;
mod digits;
mod extreme;
mod karatsuba;
mod pairs;
mod planes;
mod points;
mod product;
mod residue;
mod run;
mod sum;
mod tiles;
mod total;
mod values;

pub use arithmetic::{Among, Arithmetic, Task};
pub use digits::Digits;
pub use extreme::Extreme;
pub use pairs::{Pair, PointSums};
pub use planes::Planes;
pub use points::Points;
pub use residue::Residue;
pub use sum::Sum;
pub use total::{Places, Total};
pub use values::Values;
