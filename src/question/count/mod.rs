//! Questions about placements.

use num_rational::BigRational;

use super::answer::Answer;
use super::{Question, Rows};
use crate::algebra::expression::Bindings;
use crate::chess::{Size, SquareName};
use crate::{Error, Result, Settings};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Count {
    pub ask: Ask,
    /// The number of pieces. `Ask::Ways` with it is one coefficient, and without it the polynomial.
    pub k: Option<Size>,
    /// Squares that must hold a piece.
    pub placed: Vec<SquareName>,
    pub up_to_symmetry: bool,
    pub care: crate::count::Care,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) enum Ask {
    #[default]
    Ways,
    Total,
    At(BigRational),
    Most,
    /// Needs `k`.
    Probability,
    /// Placements drawn uniformly: among those of `k` pieces, of the most pieces, or all.
    Show {
        placements: usize,
        most: bool,
        seed: Option<u64>,
    },
}

pub(super) fn answer(_: &Question, _: &Count, _: &Settings) -> Result<Answer> {
    Err(Error::no_method("not written yet"))
}

pub(super) fn table(
    question: &Question,
    _: &Count,
    points: &[Bindings],
    settings: &Settings,
    rows: &mut Rows<'_>,
) -> Result<()> {
    points.iter().try_for_each(|point| rows(point, question.bind(point)?.answer(settings)?))
}
