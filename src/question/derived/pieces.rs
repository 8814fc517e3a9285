//! Formulas for a given number of pieces.

use itertools::Itertools;
use num_rational::BigRational;

use super::{no_formula, sizes};
use crate::algebra::closed_form::{Polynomial, Reading};
use crate::algebra::expression::{Bindings, Expression};
use crate::chess::{Outline, Size};
use crate::formula::eventual::{self, Regime, first_value, polynomial_of};
use crate::formula::placement::rooks::{self, Binomials, Rooks};
use crate::formula::{Formula, placement};
use crate::question::answer::{Answer, Value};
use crate::question::mobility::Mobility;
use crate::question::{Question, Verb};
use crate::{Error, ErrorKind, Result, Settings};

/// The most pieces whose chance of peace is given as a formula.
const MAX_CHANCE_PIECES: u64 = 200;

/// Past this many axes, a piece has too many leaps to list for the sake of two pieces.
const MAX_PAIR_AXES: usize = 8;

pub(super) fn ways(question: &Question, k: Size, settings: &Settings) -> Result<Answer> {
    derive(question, k, settings).map(answer)
}

pub(super) fn probability(question: &Question, k: Size, settings: &Settings) -> Result<Answer> {
    let k = k.number().ok_or_else(|| no_formula(question, "with --probability and a letter for -k"))?;
    if k > MAX_CHANCE_PIECES {
        return Err(Error::limit(format!(
            "a formula for --probability takes at most {MAX_CHANCE_PIECES} pieces"
        )));
    }
    let squares = squares(question);
    let has_room = |point: &Bindings| {
        squares.evaluate(point).map_or(true, |room| room >= BigRational::from_integer(k.into()))
    };
    let (ways, why) = derive(question, Size::Number(k), settings)?;
    let (mut range, letters) = (ways.range.clone(), question.letters());
    for letter in letters.iter().cycle().take(letters.len() * (k as usize + 1)) {
        if !has_room(&range) {
            range.insert(*letter, range[letter] + 1);
        }
    }
    if !has_room(&range) {
        return Err(Error::input(format!("the board {} never has {k} squares", question.board.outline)));
    }
    let lowered = |range: &Bindings, letter: char| {
        range.iter().map(|(&own, &least)| (own, least.saturating_sub((own == letter).into()))).collect()
    };
    for &letter in &letters {
        while range[&letter] > ways.range[&letter] && has_room(&lowered(&range, letter)) {
            range = lowered(&range, letter);
        }
    }
    // Raising one letter may have freed another to fall, unless that is held by the room or its first value.
    let first = first_values(question, Size::Number(k));
    let is_held = |&letter: &char| range[&letter] == first[&letter] || !has_room(&lowered(&range, letter));
    let range_is_least = ways.range_is_least && range == ways.range || letters.iter().all(is_held);
    let choices = squares.clone().choose(Expression::integer(k));
    let mut below = Vec::new();
    for (point, ways) in ways.below.into_iter().filter(|(point, _)| has_room(point)) {
        below.push((point.clone(), ways / choices.evaluate(&point)?));
    }
    let expression = tidy_quotient(ways.expression, choices.clone());
    let why = format!("{why} The count is divided by {choices}, the ways to choose the squares.");
    Ok(answer((Formula { expression, range, range_is_least, below }, why)))
}

fn answer((formula, why): (Formula, String)) -> Answer {
    Answer { remarks: vec![why], ..Value::Formula(formula).into() }
}

/// The formula for the placements of `k` pieces, and why it is proved.
fn derive(question: &Question, k: Size, settings: &Settings) -> Result<(Formula, String)> {
    let (board, piece) = (&question.board, &question.pieces[0]);
    let sides = board.sides()?;
    if let Some(sides) = &sides {
        piece.require_dimension(sides.len())?;
    }
    let everywhere = |expression: Expression, why: &str| {
        let formula =
            Formula { expression, range: first_values(question, k), range_is_least: true, below: Vec::new() };
        Ok((formula, why.into()))
    };
    let rooks = Rooks::of(piece, sides.as_ref().map(Vec::len), board.is_triangle());
    match (k.number(), rooks, sides) {
        (Some(0), ..) => everywhere(Expression::integer(1), "There is one way to place no piece."),
        (Some(1), ..) => everywhere(tidy(squares(question)), "One piece may stand on any square."),
        (Some(_), ..) if sizes(question)?.contains(&Size::Number(0)) => {
            everywhere(Expression::integer(0), "The board has no squares.")
        }
        (_, Some(Rooks::Apart), _) => {
            everywhere(rooks::apart_formula(&axes(question), k), Rooks::Apart.reason())
        }
        (None, ..) => Err(no_formula(question, "for any number of these pieces")),
        (Some(k), Some(rooks), Some(sides)) if k > 2 || rooks == Rooks::Staircase => {
            let counts = if rooks == Rooks::Staircase {
                Binomials::of_staircase(k, settings)?
            } else {
                let limits = sides.iter().map(|side| side.number().unwrap_or(k)).collect_vec();
                Binomials::of_lines(piece, &limits, k, settings)?
            };
            let count = |point: &Bindings| {
                let sides = board.bind(point)?.board()?.finite_sides().expect("the sides are finite");
                Ok(counts.at(&sides).into())
            };
            Ok((
                eventual::derive(&Regime::of_sides(&sides, k, |_| 0), count, settings)?,
                rooks.reason().into(),
            ))
        }
        (Some(2), _, Some(sides)) if sides.len() > MAX_PAIR_AXES => pairs(question, settings),
        (Some(k), _, Some(sides)) if let Some(leaper) = placement::as_leaper(piece, &sides, board.wrap)? => {
            placement::formula(board, &sides, &leaper, k as usize, settings)
        }
        (Some(2), ..) => pairs(question, settings),
        (_, _, None) => Err(no_formula(question, "for three or more pieces in any dimension")),
        _ => Err(no_formula(
            question,
            &format!("for three or more of the piece {piece}, whose reach has no bound"),
        )),
    }
}

/// Two pieces: all pairs of squares, less half the total mobility.
fn pairs(question: &Question, settings: &Settings) -> Result<(Formula, String)> {
    let moves = match total_mobility(question).answer(settings) {
        Ok(Answer { value: Value::Formula(moves), .. }) => moves,
        Err(error) if error.kind() != ErrorKind::NoMethod => return Err(error),
        _ => return Err(no_formula(question, "for two of these pieces on this board")),
    };
    let (two, mut below) = (Expression::integer(2), Vec::new());
    let all = squares(question).choose(two.clone());
    for (point, moves) in moves.below {
        below.push((point.clone(), all.evaluate(&point)? - moves / BigRational::from_integer(2.into())));
    }
    let why = format!(
        "Proved by taking from all pairs of squares those a move apart: half the total mobility, which is {}.",
        moves.expression
    );
    Ok((Formula { expression: tidy(all - moves.expression / two), below, ..moves }, why))
}

pub(super) fn total_mobility(question: &Question) -> Question {
    Question { verb: Verb::Mobility(Mobility::Total), modulus: None, part: None, ..question.clone() }
}

/// The expression in its normal form, if that is equal to it everywhere.
fn tidy(expression: Expression) -> Expression {
    let reading = Reading::of(&expression).filter(|reading| reading.exceptions.is_empty());
    reading.map_or(expression, |reading| reading.form.to_expression())
}

/// The quotient in lowest terms, for use where `below` is not zero.
pub(super) fn tidy_quotient(above: Expression, below: Expression) -> Expression {
    let quotient = above / below;
    Reading::of(&quotient).map_or(quotient, |reading| reading.form.to_expression())
}

/// Each distinct side, with the number of axes that have it.
fn axes(question: &Question) -> Vec<(Size, Size)> {
    match &question.board.outline {
        Outline::Sides(sides) => {
            let axes = |side: Size| Size::Number(sides.iter().filter(|&&other| other == side).count() as u64);
            sides.iter().unique().map(|&side| (side, axes(side))).collect()
        }
        &Outline::Power { side, dimension } => vec![(side, dimension)],
        &Outline::Triangle(side) => vec![(side, Size::Number(2))],
    }
}

/// The number of squares of a finite board without holes.
pub(super) fn squares(question: &Question) -> Expression {
    if let Outline::Triangle(side) = question.board.outline {
        return (polynomial_of(side) + Polynomial::integer(1)).choose(2).to_expression();
    }
    let power =
        |(side, axes): (Size, Size)| polynomial_of(side).expanded().pow(polynomial_of(axes).expanded());
    axes(question).into_iter().map(power).product()
}

/// The letters of the board start at 1, and that of the pieces at 0, unless a size would be negative.
fn first_values(question: &Question, k: Size) -> Bindings {
    let sizes = axes(question).into_iter().map(|(side, _)| side).chain([k]).collect_vec();
    let first =
        |letter: char| first_value(letter, &sizes).max(question.board.letters().contains(&letter).into());
    question.letters().into_iter().map(|letter| (letter, first(letter))).collect()
}
