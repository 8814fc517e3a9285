//! What can be drawn, decided before any work.

use crate::algebra::expression::Bindings;
use crate::question::Question;
use crate::{Error, Result};

/// Refuses a question whose answer makes no plot. `points` are the rows of `--for`, if it was given.
pub(crate) fn require_plottable(question: &Question, points: &[Bindings]) -> Result<()> {
    let is_bound = |letter: &char| points.first().is_some_and(|point| point.contains_key(letter));
    match question.letters().into_iter().filter(|letter| !is_bound(letter)).nth(1) {
        Some(letter) => Err(Error::input(format!("--plot needs values: add --for {letter}=1..8"))),
        None => Ok(()),
    }
}
