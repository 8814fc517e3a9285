//! Formulas on side^d with the dimension free.

use std::collections::BTreeMap;

use itertools::Itertools;
use num_bigint::BigInt;

use super::fit::{Sampling, fit};
use super::parts::Parts;
use super::sampling::is_central;
use super::{Derivation, Problem, optional, polynomial, reaching};
use crate::algebra::closed_form::{ClosedForm, Polynomial, Reading};
use crate::algebra::expression::{Bindings, Expression};
use crate::chess::{MAX_SIZE, Piece, Size, SquareName, Wrap};
use crate::mobility::{
    Axis, Effort, Families, Listed, Measure, has_hyperrook, has_steps, leap_reach, never_laps, ride_lengths,
    ride_period, ride_size, uniform_best,
};
use crate::{Error, Result};

/// Any number of dimensions.
const ANY: u64 = u64::MAX;

/// Smaller sides are given their own formulas in the remarks up to this side, and this size of move.
const FEW: u64 = 9;

pub(super) fn derive(problem: &Problem, side: Size, dimension: char) -> Result<Derivation> {
    let is_named =
        matches!(problem.measure, Measure::From(SquareName::Coordinates(_) | SquareName::Chess { .. }));
    if has_steps(problem.piece) || is_named {
        let what = if is_named { "a square other than corner or center" } else { "a piece given by steps:" };
        return Err(Error::input(format!(
            "{what} has a fixed number of coordinates, so {dimension} cannot be free"
        )));
    }
    if !problem.board.holes.is_empty() {
        return Err(problem.no_formula("holes need a given dimension"));
    }
    let mut derivation = match side {
        Size::Linear { letter, .. } if letter != dimension => {
            return with_free_side(problem, side, letter, dimension);
        }
        Size::Linear { .. } => {
            // No question has the letter x, so it can stand for the dimension until the end.
            let (parts, first) = parts_of_free_side(problem, side, 'x')?;
            let mut derivation = assemble(problem, &parts, 1);
            let least = derivation.range[&'x'].max(first);
            let expression =
                derivation.expression.take().map(|own| own.substitute('x', &Expression::Letter(dimension)));
            let remarks = vec![format!("This is the formula for a free dimension, taken at {dimension}.")];
            Derivation { expression, range: [(dimension, least)].into(), remarks, ..derivation }
        }
        _ => with_given_side(problem, side, dimension)?,
    };
    derivation.lower(&[dimension], |expression, _, point| problem.agrees(expression, point))?;
    Ok(derivation)
}

fn with_given_side(problem: &Problem, side: Size, dimension: char) -> Result<Derivation> {
    let (piece, effort) = (problem.piece, Effort::new(problem.settings));
    // Whatever is wrong with the board is wrong in one dimension.
    problem.value(&[(dimension, 1)].into())?;
    let plain = |expression, least| Derivation {
        expression,
        range: [(dimension, least)].into(),
        range_is_least: true,
        remarks: Vec::new(),
    };
    let endless = ride_size(piece, ANY)
        .map(|(fewest, _)| fewest)
        .into_iter()
        .chain(has_hyperrook(piece).then_some(2))
        .min();
    let (mut families, mut least) = (Families::of(piece, &effort)?, 1);
    let axis = match (side.number(), endless) {
        (Some(0), _) => return Ok(plain(Some(Expression::integer(0)), 1)),
        (None, Some(least)) => return Ok(plain(None, least)),
        (None, None) if *problem.measure == Measure::Total => {
            let leaps = Listed::of(piece, ANY, 0, &effort);
            let fewest =
                optional(leaps)?.and_then(|listed| listed.shapes.iter().map(|shape| shape.size()).min());
            return Ok(plain(None, fewest.unwrap_or(families.largest_size().max(1))));
        }
        (None, None) => Axis::INFINITE,
        (Some(side), _) if problem.board.wrap == Wrap::Torus && !never_laps(piece, ANY, side, true) => {
            // A length that goes right round still needs an axis of its own.
            let listed = Listed::of(piece, ANY, side, &effort)?;
            least = listed.shapes.iter().map(|shape| shape.size()).max().unwrap_or(0) + 1;
            families = listed.on_torus(side);
            Axis::Ring(side)
        }
        (Some(side), _)
            if problem.board.wrap == Wrap::None
                && *problem.measure == Measure::Best
                && !has_hyperrook(piece) =>
        {
            let why = "no one kind of square is provably best in every dimension";
            Axis::at(uniform_best(piece, side, &effort)?.ok_or_else(|| problem.no_formula(why))?, side)
        }
        (Some(side), _) => {
            // Past this dimension only the hyperrook's and uniform moves count, and for those the centre is best.
            least = if has_hyperrook(piece) { families.largest_size() + 1 } else { 1 };
            axis(problem, side)?
        }
    };
    let constant = |number: BigInt| ClosedForm::from(Polynomial::integer(number));
    let uniform = families.uniform_ways(axis, &effort)?.into_iter();
    let parts = Parts {
        dimension,
        by_size: families.by_size(axis, &effort)?.into_iter().map(constant).collect(),
        uniform: uniform.map(|(lengths, ways)| (constant(lengths.into()), constant(ways.into()))).collect(),
        stays: ClosedForm::integer(1),
        hyperrook: None,
    };
    let mut derivation = assemble(problem, &finish(problem, parts, side, axis), least);
    if let (Measure::Best, Some(side @ 1..), Wrap::None) =
        (problem.measure, side.number(), problem.board.wrap)
    {
        let position = axis.rooms()[0].min(side);
        derivation
            .remarks
            .insert(0, format!("A best square has every coordinate equal to {position}, counting from 0."));
    }
    Ok(derivation)
}

/// What every axis of side^d looks like, taking the centre for the best square.
fn axis(problem: &Problem, side: u64) -> Result<Axis> {
    let (piece, measure) = (problem.piece, problem.measure);
    let is_harmless =
        || never_laps(piece, ANY, side, false) && (is_central(measure) || leap_reach(piece) == 0);
    Ok(match (problem.board.wrap, measure) {
        (Wrap::Torus, _) if never_laps(piece, ANY, side, true) => Axis::Ring(side),
        (Wrap::Torus | Wrap::Cylinder, _) if !is_harmless() => {
            return Err(problem.no_formula("on this wrapped board, the dimension must be given"));
        }
        (_, Measure::Total | Measure::Mean) => Axis::Summed(side),
        _ => Axis::at(if is_central(measure) { side / 2 } else { 0 }, side),
    })
}

/// Adds what depends on the side alone.
fn finish(problem: &Problem, mut parts: Parts, side: Size, axis: Axis) -> Parts {
    let Some(side) = polynomial(side) else { return parts };
    parts.hyperrook = has_hyperrook(problem.piece).then(|| side.clone().into());
    match (problem.measure, axis) {
        (Measure::Mean, Axis::Summed(_)) => parts.divide_by_squares(&side),
        (Measure::Total, Axis::Summed(_)) => parts.stays = side.into(),
        (Measure::Total, _) => parts.multiply_by_squares(&side),
        _ => {}
    }
    parts
}

fn assemble(problem: &Problem, parts: &Parts, least: u64) -> Derivation {
    let d = parts.dimension;
    let past_sizes = parts
        .sizes()
        .next_back()
        .filter(|_| parts.hyperrook.is_some())
        .map_or(1, |(size, _)| size as u64 + 1);
    let mut remarks = parts.derivation();
    remarks.extend(lower_dimensions(problem.piece, parts, &Effort::new(problem.settings)));
    remarks.extend(
        parts
            .order()
            .map(|order| order.text())
            .map(|order| format!("As {d} grows, it is of the order of {order}.")),
    );
    Derivation {
        expression: Some(parts.to_expression()),
        range: [(d, least.max(past_sizes))].into(),
        range_is_least: true,
        remarks,
    }
}

/// Names the one leaper that the piece is in low dimensions, if it is more than that in higher ones.
fn lower_dimensions(piece: &Piece, parts: &Parts, effort: &Effort) -> Option<String> {
    let (_, (next, _)) =
        parts.sizes().next_tuple().filter(|_| piece.is_leaper() && parts.uniform.is_empty())?;
    let shape = Listed::of(piece, next as u64 - 1, 0, effort).ok()?.shapes.into_iter().exactly_one().ok()?;
    let leaper: Piece = format!("leaper:{shape}").parse().ok()?;
    let name = if leaper.movements() == Piece::knight().movements() { Piece::knight() } else { leaper };
    Some(format!("Up to {} = {} it equals the {name}.", parts.dimension, next - 1))
}

/// The parts as functions of the side's letter, and the value of that letter from which they hold.
fn parts_of_free_side(problem: &Problem, side: Size, dimension: char) -> Result<(Parts, u64)> {
    let (piece, effort) = (problem.piece, Effort::new(problem.settings));
    let (rides, families, typical) =
        (ride_lengths(piece, ANY), Families::of(piece, &effort)?, axis(problem, MAX_SIZE)?);
    let is_summed = matches!(typical, Axis::Summed(_));
    if is_summed && piece.movements().contains(&crate::chess::Movement::Queen) {
        return Err(problem.no_formula("the sum over a queen's lengths needs a given side or dimension"));
    }
    if *problem.measure == Measure::Best && rides.iter().any(|&length| length > 1) {
        return Err(problem.no_formula("the best square for its rides need not be the centre"));
    }
    let is_two_sided = is_central(problem.measure) || problem.board.wrap != Wrap::None;
    let reach = rides.iter().copied().fold(leap_reach(piece), u64::max);
    let first = reaching(side, if is_two_sided { 2 * reach + 1 } else { reach + 1 });
    let period = ride_period(rides.iter().copied()).saturating_mul(if is_two_sided && !rides.is_empty() {
        2
    } else {
        1
    });
    let letter = side.letter().unwrap_or(dimension);
    let mut counted = BTreeMap::new();
    type Counts = (Vec<BigInt>, Vec<(u64, u64)>);
    let mut fitted = |size: usize, part: &dyn Fn(&Counts) -> BigInt| {
        let degree = if is_summed { size as u64 } else { 0 } + u64::from(!rides.is_empty());
        effort.spend(degree * degree * 10)?;
        fit(&[(letter, Sampling { first, period, degree })].into(), &mut |point| {
            if !counted.contains_key(point) {
                let axis = axis(problem, side.bind(point)?.number().unwrap_or(1))?;
                counted.insert(
                    point.clone(),
                    (families.by_size(axis, &effort)?, families.uniform_ways(axis, &effort)?),
                );
            }
            Ok(part(&counted[point]))
        })
    };
    let by_size =
        (0..=families.largest_size() as usize).map(|size| fitted(size, &|counts| counts.0[size].clone()));
    let by_size = by_size.collect::<Result<_>>()?;
    let uniform = (0..families.uniform_ways(typical, &effort)?.len()).map(|index| {
        Ok((fitted(1, &|counts| counts.1[index].0.into())?, fitted(1, &|counts| counts.1[index].1.into())?))
    });
    let parts = Parts {
        dimension,
        by_size,
        uniform: uniform.collect::<Result<_>>()?,
        stays: ClosedForm::integer(1),
        hyperrook: None,
    };
    Ok((finish(problem, parts, side, typical), first))
}

fn with_free_side(problem: &Problem, side: Size, letter: char, dimension: char) -> Result<Derivation> {
    let (parts, first) = parts_of_free_side(problem, side, dimension)?;
    let mut derivation = assemble(problem, &parts, 1);
    derivation.range.insert(letter, first);
    if *problem.measure == Measure::Best && problem.board.wrap == Wrap::None && !parts.derivation().is_empty()
    {
        derivation
            .remarks
            .insert(0, "No square has more moves than the centre, where every leap fits.".into());
    }
    let at_side = |value: u64| {
        let board = problem.board.bind(&[(letter, value)].into())?;
        Problem { board: &board, ..*problem }.derive()
    };
    derivation.lower(&[letter], |expression, _, range| {
        // A difference shows by the largest size of move, as a rule. To prove agreement takes this side's own formula.
        let own = optional(at_side(range[&letter]))?;
        let last = own.as_ref().map_or(0, |own| own.range[&dimension]).max(range[&dimension]);
        let form = |expression: Option<&Expression>| {
            Some(Reading::of(&expression?.bind(&[(letter, range[&letter])].into()))?.form)
        };
        let same_form = own.and_then(|own| Some(form(own.expression.as_ref())? == form(expression)?));
        for value in
            range[&dimension]..=last + if same_form.is_some() { 0 } else { parts.by_size.len() as u64 + 1 }
        {
            match problem.agrees(expression, &[(letter, range[&letter]), (dimension, value)].into())? {
                Some(true) => {}
                verdict => return Ok(verdict),
            }
        }
        Ok(same_form)
    })?;
    let least = derivation.range[&letter];
    for value in (1..least).rev().filter(|_| least <= FEW && parts.by_size.len() as u64 <= FEW) {
        if let Some(Derivation { expression: Some(expression), range, .. }) = optional(at_side(value))? {
            let from = if range[&dimension] > 1 {
                format!(", for {dimension} >= {}", range[&dimension])
            } else {
                String::new()
            };
            derivation.remarks.push(format!("At {letter} = {value} it is {}{from}.", expression.text()));
        }
    }
    Ok(derivation)
}
