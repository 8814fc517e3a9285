//! Questions about a randomly moving piece.

use super::answer::Answer;
use super::{Question, Rows, Start};
use crate::algebra::expression::Bindings;
use crate::chess::{Size, SquareName};
use crate::{Error, Result, Settings};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Walk {
    /// Absent exactly when the expected number of moves is asked for.
    pub moves: Option<Size>,
    pub from: Start,
    /// It picks among the squares it can reach, not among its leaps.
    pub legal: bool,
    pub event: Event,
    /// Count the move sequences, not their chance.
    pub paths: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Event {
    /// It is still on the board. Its expected time is that of falling off.
    Stay,
    Leave,
    Reach(SquareName),
    Return,
}

pub(super) fn answer(_: &Question, _: &Walk, _: &Settings) -> Result<Answer> {
    Err(Error::no_method("not written yet"))
}

pub(super) fn table(
    question: &Question,
    _: &Walk,
    points: &[Bindings],
    settings: &Settings,
    rows: &mut Rows<'_>,
) -> Result<()> {
    points.iter().try_for_each(|point| rows(point, question.bind(point)?.answer(settings)?))
}
