//! Generating functions: in the length of a strip, or in the moves of a walk.

use itertools::Itertools;
use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, Signed};

use super::{no_formula, side_by_side};
use crate::algebra::decimal::Precision;
use crate::algebra::recurrence::Recurrence;
use crate::algebra::series::{Growth, Series};
use crate::chess::Size;
use crate::formula::eventual::first_value;
use crate::formula::strip::Strip;
use crate::formula::walk::section;
use crate::question::Question;
use crate::question::answer::{Answer, Sequence, Value};
use crate::question::count::Ask;
use crate::question::walk::{self, Walk};
use crate::{Error, Result, Settings};

/// The places of a growth constant, unless others are asked for.
const PLACES: Precision = Precision::Places(12);

pub(super) fn strip(question: &Question, ask: &Ask, settings: &Settings) -> Result<Answer> {
    let sides = question.board.sides()?.unwrap_or_default();
    let Ok((axis, &length)) =
        sides.iter().enumerate().filter(|(_, side)| side.letter().is_some()).exactly_one()
    else {
        return Err(no_formula(
            question,
            "for all placements, unless every side but one is a number or -k is given",
        ));
    };
    let piece = &question.pieces[0];
    piece.require_dimension(sides.len())?;
    if *ask == Ask::Ways && question.precision.is_some() {
        return Err(Error::input(
            "a generating function in x and q has no growth constant to round; add --total or --at",
        ));
    }
    let strip = Strip::new(&sides, axis, question.board.wrap, piece, settings)?.ok_or_else(|| {
        no_formula(question, &format!("for the piece {piece}, whose reach has no bound on this strip"))
    })?;
    let why = format!(
        "Proved by the transfer matrix: the counts obey some recurrence of order at most {}, so one that holds on that \
         many further terms holds for ever.",
        strip.order()
    );
    let q = match ask {
        Ask::At(q) => q.clone(),
        Ask::Total => BigRational::one(),
        _ => return Ok(sequence(length, strip.series(settings)?, None, why)),
    };
    with_growth(question, length, strip.recurrence(&q, settings)?, q.is_negative(), why, settings)
}

pub(super) fn moves(question: &Question, walk: &Walk, moves: Size, settings: &Settings) -> Result<Answer> {
    let Size::Linear { scale: stride, offset, .. } = moves else { unreachable!("the moves have a letter") };
    let why = "Proved by the transfer matrix: a move is a linear map on finitely many squares, so a recurrence that \
               holds on that many further terms holds for ever.";
    let answers = walk::sequences(question, walk, settings)?.into_iter().map(|found| {
        let scaled = section((found.recurrence, found.divisor, found.scale), stride, offset, settings)?;
        with_growth(question, moves, scaled, false, why.into(), settings)
    });
    Ok(side_by_side(&walk.from, answers.try_collect()?))
}

/// The sequence a(n)/(divisor·scale^n).
fn with_growth(
    question: &Question,
    index: Size,
    (recurrence, divisor, scale): (Recurrence, BigInt, BigInt),
    signed: bool,
    why: String,
    settings: &Settings,
) -> Result<Answer> {
    let growth = Growth::of(&recurrence, &scale, signed, question.precision.unwrap_or(PLACES), settings)?;
    if growth == Growth::Unknown && question.precision.is_some() {
        return Err(Error::limit(
            "at a negative q, this recurrence is too long for its growth constant to be found",
        ));
    }
    Ok(sequence(index, Series::of(&recurrence, &divisor, &scale), Some(growth), why))
}

fn sequence(index: Size, series: Series, growth: Option<Growth>, why: String) -> Answer {
    let letter = index.letter().expect("a sequence has a letter");
    let mut remarks = vec![why];
    let first = first_value(letter, &[index]);
    if first > 0 {
        remarks.push(format!(
            "For {letter} < {first} the size {index} is negative, and the term is taken as 0."
        ));
    }
    let growth = match growth {
        Some(Growth::Rate(rate)) => Some(rate),
        Some(Growth::Ends) => {
            remarks.push(format!("Every term from {letter} = {} on is 0.", series.numerator.len()));
            None
        }
        Some(Growth::Unknown) => {
            remarks.push(
                "At a negative q, this recurrence is too long for its growth constant to be found.".into(),
            );
            None
        }
        None => None,
    };
    Answer { remarks, ..Value::Sequence(Sequence { letter, series, growth }).into() }
}
