//! The transfer-matrix engine, which counts the independent sets of a move graph by size.
//!
//! A `problem` is a few graphs. Each gets a `direction` and a `layout`, a `plan` of additions, and a `sweep` that
//! replays the plan in the `kernel`. `passes` evaluate the polynomial at the `sample`s that a `recipe` asks for.

mod bound;
mod budget;
mod census;
mod direction;
mod graph;
mod job;
mod kernel;
mod layout;
mod passes;
mod plain;
mod plan;
mod problem;
mod recipe;
mod sample;
mod sweep;
mod transfer;

use std::path::PathBuf;

use num_bigint::BigInt;

pub(crate) use passes::Estimate;
pub(crate) use problem::{Goal, Problem};
pub(crate) use recipe::Outcome;
pub(crate) use transfer::Transfer;

use crate::chess::{Board, MoveGraph, Piece};
use crate::{Result, Settings};
use census::Census;
use direction::Direction;
use graph::Graph;
use job::Job;
use sweep::Design;

/// What guards a long count.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Care {
    pub checkpoint: Option<PathBuf>,
    pub double_check: bool,
}

pub(crate) fn count(problem: &Problem, goal: &Goal, settings: &Settings) -> Result<Outcome> {
    Ok(Job::new(problem, goal, settings)?.run(settings)?.swap_remove(0))
}

/// The outcomes for the first 0, 1, 2, … rows of `board` along `axis`, up to all of them, from one sweep.
///
/// The axis must not wrap.
pub(crate) fn count_heights(board: &Board, piece: &Piece, axis: usize, goal: &Goal, settings: &Settings) -> Result<Vec<Outcome>> {
    let graph = Graph::from(MoveGraph::new(board, piece, settings)?);
    let layout = Direction::Against(axis).lay_out(&graph, None);
    let rows = board.sides()[axis].finite().unwrap_or(0) as i64;
    let readouts = (0..=rows).map(|height| layout.row_start(1 - height)).collect();
    let goal = goal.degree().map_or(goal.clone(), Goal::Terms);
    let census = Census::of(&layout, goal.degree());
    let designs = vec![(Design::reading(layout, census, readouts), 1)];
    Job::designed(board, Some(&graph), designs, &goal, settings)?.run(settings)
}

/// The polynomial of `board`, without its terms past q^`degree`.
pub(crate) fn polynomial(board: &Board, piece: &Piece, degree: Option<usize>, settings: &Settings) -> Result<Vec<BigInt>> {
    let outcome = count(&Problem::new(board, piece), &degree.map_or(Goal::Polynomial, Goal::Terms), settings)?;
    Ok(outcome.up_to(degree))
}

/// The polynomials of the first 0, 1, 2, … rows of `board`, up to all of them, from one sweep.
///
/// The rows must not wrap.
pub(crate) fn heights(board: &Board, piece: &Piece, degree: Option<usize>, settings: &Settings) -> Result<Vec<Vec<BigInt>>> {
    let outcomes = count_heights(board, piece, 0, &degree.map_or(Goal::Polynomial, Goal::Terms), settings)?;
    Ok(outcomes.into_iter().map(|outcome| outcome.up_to(degree)).collect())
}
