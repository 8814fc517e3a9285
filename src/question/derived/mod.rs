//! Counts and walks with a free letter: picks the derivation.

use super::Question;
use super::answer::Answer;
use super::count::Count;
use super::walk::Walk;
use crate::{Error, Result, Settings};

pub(super) fn count(_: &Question, _: &Count, _: &Settings) -> Result<Answer> {
    Err(Error::no_method("not written yet"))
}

pub(super) fn walk(_: &Question, _: &Walk, _: &Settings) -> Result<Answer> {
    Err(Error::no_method("not written yet"))
}

/// The answer to a count without letters, if a formula gives it more cheaply than a sweep.
pub(super) fn count_by_formula(_: &Question, _: &Count, _: &Settings) -> Result<Option<Answer>> {
    Ok(None)
}

/// Answers a table of counts from one formula, if that is cheaper than sweeps. It is false if it did nothing.
pub(super) fn table_by_formula(
    _: &Question,
    _: &Count,
    _: &[crate::algebra::expression::Bindings],
    _: &Settings,
    _: &mut super::Rows<'_>,
) -> Result<bool> {
    Ok(false)
}
