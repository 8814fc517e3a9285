//! What helps to mend a refuted claim. No hint changes a verdict, so one that costs too much is left out.

use std::collections::BTreeMap;

use itertools::Itertools;
use num_rational::BigRational;
use num_traits::{One, Zero};

use super::compare::{Amount, side_value};
use super::search::Search;
use super::truth::{Derived, Truth};
use crate::Result;
use crate::algebra::closed_form::{Polynomial, Reading};
use crate::algebra::expression::{Bindings, Expression};
use crate::algebra::terms::generating_function;
use crate::check::clause::Clause;
use crate::check::figure::{Figure, fraction_text};
use crate::check::region::{ENDLESS, Region, point_text};
use crate::check::statement::{Entry, term_of, term_text};
use crate::check::{Hint, HintKind};

pub(super) const STEPS: u64 = 1_500_000_000;

/// A formula longer than this is no help to read.
const MAX_LENGTH: usize = 2000;

/// A shift or a factor is looked for on this many values, and needs at least three.
const SAMPLES: usize = 6;
const SHIFTS: [i64; 6] = [1, -1, 2, -2, 3, -3];

/// How far a range is moved to find where the claim holds.
const MAX_STEPS: usize = 100;

fn hint(kind: HintKind, text: String) -> Hint {
    Hint { kind, text }
}

/// `wrong` is a counterexample to `clause` in `region`. It also tells whether the first hint is a range that is proved.
pub(super) fn for_clause(
    clause: &Clause,
    region: &Region,
    wrong: &Bindings,
    is_smallest: bool,
    truth: &mut Truth,
) -> Result<(Vec<Hint>, bool)> {
    truth.is_limited = true;
    let fixed = region.fixed();
    let derived = truth.known(&fixed).filter(|_| truth.question.part.is_none());
    let mut hints = Vec::new();
    let mut start = region.corner();
    if let Some(Derived::Formula(formula)) = &derived {
        start
            .iter_mut()
            .for_each(|(letter, own)| *own = formula.range.get(letter).map_or(*own, |least| *least.max(own)));
    }
    let holding = if derived.is_some() { holding_range(clause, region, wrong, &start, truth)? } else { None };
    if let Some(range) = &holding {
        hints.push(hint(HintKind::Range, format!("It does hold for {range}{}.", clause.condition_text())));
    } else if let Ok((&letter, &(low, _))) =
        region.0.iter().filter(|(letter, _)| !fixed.contains_key(letter)).exactly_one()
        && is_smallest
        && let Some(low) = (low..wrong[&letter].saturating_sub(1)).take(MAX_STEPS).find(|&value| {
            let point = fixed.clone().into_iter().chain([(letter, value)]).collect();
            clause.condition.holds(&point) == Ok(true) && matches!(truth.value(&point), Ok(Some(_)))
        })
    {
        hints.push(hint(
            HintKind::Range,
            format!(
                "Before that it holds, for {}{}.",
                region.within(letter, low, wrong[&letter] - 1),
                clause.condition_text()
            ),
        ));
    }
    truth.allow(STEPS);
    if clause.is_explicit() && holding.is_none() {
        let tail = start.iter().fold(region.clone(), |tail, (&letter, &low)| {
            tail.within(letter, low.saturating_add(if derived.is_some() { 3 } else { 0 }), ENDLESS)
        });
        let points = tail.points().take(MAX_STEPS).filter(|point| clause.condition.holds(point) == Ok(true));
        let claimed = |point: Bindings| {
            Some((point.clone(), side_value(clause, &clause.right, &point, truth).ok()??.number()?))
        };
        let values = points.take(SAMPLES).map_while(claimed).collect_vec();
        hints.extend(pattern(&values, truth));
    }
    // What is derived is for the fixed letters alone.
    let place = if fixed.is_empty() { String::new() } else { format!("For {}: ", point_text(&fixed)) };
    let answer = |text: String| hint(HintKind::Answer, place.clone() + &text);
    match derived {
        Some(Derived::Formula(formula)) => {
            // The difference says nothing of a case that lies outside the formula's range.
            let shared =
                start.iter().fold(region.clone(), |part, (&letter, &low)| part.within(letter, low, ENDLESS));
            let is_comparable = !shared.is_empty()
                && (shared.contains(wrong) || shared.is_endless())
                && shared.points().take(MAX_STEPS).any(|point| clause.condition.holds(&point) == Ok(true))
                && clause.right.letters().into_iter().all(|letter| term_of(letter).is_none());
            if clause.is_explicit() && holding.is_none() && is_comparable {
                let place = if shared == *region { String::new() } else { format!("For {shared}: ") };
                let found = difference(&clause.right.bind(&fixed), &formula.expression);
                hints.extend(found.map(|own| hint(own.kind, place + &own.text)));
            }
            let name = if clause.is_about_its_own_point() {
                String::new()
            } else {
                term_text(truth.subject, String::from) + " = "
            };
            let text = format!(
                "The right formula is {name}{} for {}.",
                formula.expression,
                Region::from(&formula.range)
            );
            hints.extend(holding.is_none().then(|| answer(text)));
        }
        Some(Derived::Series(_, series)) if holding.is_none() => {
            let right = generating_function(&series, 'q').to_string();
            let text = match right == clause.right.to_string() {
                true => format!(
                    "A bare constant is read as a formula. For the generating function, write G(x) = {right}."
                ),
                false => format!("The right generating function is {right}."),
            };
            hints.push(answer(text));
        }
        Some(Derived::Holonomic(own)) if holding.is_none() => {
            hints.push(answer(format!("What is proved is {}.", own.claim(truth.subject.name()))))
        }
        _ => {}
    }
    hints.retain(|hint| hint.text.len() <= MAX_LENGTH);
    Ok((hints, holding.is_some()))
}

/// A later start from which the clause is proved, as early as can be found. The true formula holds from `start`.
fn holding_range(
    clause: &Clause,
    region: &Region,
    wrong: &Bindings,
    start: &Bindings,
    truth: &mut Truth,
) -> Result<Option<Region>> {
    truth.allow(STEPS);
    // `Err` holds the counterexample, if one was found.
    let mut attempt = |part: &Region| {
        let mut search = Search::new(truth);
        search.prove(clause, part.clone())?;
        let is_proved = search.wrong.is_none() && search.is_complete();
        Ok::<_, crate::Error>(if is_proved {
            Ok(!search.agreed.is_empty())
        } else {
            Err(search.wrong_point().cloned())
        })
    };
    let from = |corner: &Bindings| {
        corner.iter().fold(region.clone(), |part, (&letter, &low)| part.within(letter, low, ENDLESS))
    };
    let free = region.0.keys().copied().filter(|letter| !region.fixed().contains_key(letter)).collect_vec();
    let (mut corner, mut wrong) = (start.clone(), wrong.clone());
    for _ in 0..MAX_STEPS {
        if from(&corner).contains(&wrong) {
            corner.extend(free.iter().map(|letter| (*letter, wrong[letter] + 1)));
        }
        match attempt(&from(&corner))? {
            Ok(true) if from(&corner).is_endless() => {
                for letter in &free {
                    while corner[letter] > region.0[letter].0 {
                        let mut lower = corner.clone();
                        lower.insert(*letter, corner[letter] - 1);
                        if attempt(&from(&lower).within(*letter, 0, lower[letter]))?.is_err() {
                            break;
                        }
                        corner = lower;
                    }
                }
                return Ok(Some(from(&corner)));
            }
            Err(Some(next)) => wrong = next,
            _ => break,
        }
    }
    Ok(None)
}

/// The true formula less the claim, or the one coefficient in which two polynomials differ.
fn difference(claim: &Expression, formula: &Expression) -> Option<Hint> {
    let gap = Reading::exact(&(formula.clone() - claim.clone())).filter(|gap| !gap.is_zero())?;
    if let (Some(gap), Some(claimed)) = (gap.as_polynomial(), Polynomial::read(claim)) {
        let letters = &gap.letters() | &claimed.letters();
        let mut powers = BTreeMap::new();
        let (mut rest, mut claimed) = (gap.clone(), claimed);
        for &letter in &letters {
            let rows = rest.coefficients(letter);
            let Ok((power, row)) = rows.iter().enumerate().filter(|(_, row)| !row.is_zero()).exactly_one()
            else {
                break;
            };
            (rest, claimed) = (
                row.clone(),
                claimed.coefficients(letter).get(power).cloned().unwrap_or_else(|| Polynomial::integer(0)),
            );
            powers.insert(letter, power);
        }
        if let (true, Some(gap), Some(claimed)) =
            (powers.len() == letters.len(), rest.as_constant(), claimed.as_constant())
        {
            let monomial: Expression = powers
                .iter()
                .filter(|(_, power)| **power > 0)
                .map(|(&letter, &power)| Expression::Letter(letter).pow(Expression::integer(power)))
                .product();
            let name = if monomial.letters().is_empty() {
                "the constant term".into()
            } else {
                format!("the coefficient of {monomial}")
            };
            return Some(hint(
                HintKind::Coefficient,
                format!("Only {name} is wrong: it should be {}, not {claimed}.", &claimed + gap),
            ));
        }
    }
    let is_small = gap.branches().count() <= 12
        && gap
            .branches()
            .all(|(_, terms)| terms.iter().all(|(_, own)| own.above().degree() + own.below().degree() <= 50));
    is_small.then(|| {
        hint(HintKind::Difference, format!("The right formula less the claim is {}.", gap.to_expression()))
    })
}

pub(super) fn for_entries(entries: &[Entry], truth: &mut Truth) -> Option<Hint> {
    truth.is_limited = true;
    truth.allow(STEPS);
    let exact = |entry: &Entry| match (&entry.rows.concat()[..], entry.power) {
        ([Figure::Exact(value)], None) => Some((entry.at.clone(), value.clone())),
        _ => None,
    };
    pattern(&entries.iter().map(exact).collect::<Option<Vec<_>>>()?, truth)
}

/// A shift of one index, or a constant factor, that turns every one of these claimed values into the true one.
fn pattern(claimed: &[(Bindings, BigRational)], truth: &mut Truth) -> Option<Hint> {
    let (first, last) = claimed.iter().map(|own| &own.0).minmax().into_option()?;
    let mut actual = |point: &Bindings| Amount::of(&*truth.value(point).ok()??).ok()?.number();
    let span = |first: &Bindings| match first.is_empty() {
        true => String::new(),
        false => format!("From {} to {}, ", point_text(first), point_text(last)),
    };
    for (shift, &letter) in SHIFTS.into_iter().cartesian_product(first.keys()) {
        let moved = claimed.iter().filter_map(|(point, value)| {
            let index = point[&letter].checked_add_signed(shift)?;
            Some((point.clone().into_iter().chain([(letter, index)]).collect::<Bindings>(), value))
        });
        if moved.clone().map(|(_, value)| value).unique().count() >= 3
            && moved.clone().all(|(point, value)| actual(&point).as_ref() == Some(value))
        {
            let first = claimed
                .iter()
                .map(|own| &own.0)
                .filter(|own| own[&letter].checked_add_signed(shift).is_some());
            let span = span(first.min()?);
            let text = format!(
                "{span}the claim gives the true value at {letter}{shift:+}: a shift of the index. Write {letter}{:+} for {letter}.",
                -shift
            );
            return Some(hint(HintKind::Shift, text));
        }
    }
    let pairs: Vec<_> =
        claimed.iter().map(|(point, value)| Some((value, actual(point)?))).collect::<Option<_>>()?;
    let pairs = pairs.iter().filter(|(claimed, actual)| !(claimed.is_zero() && actual.is_zero()));
    let factors: Vec<_> = pairs
        .map(|(claimed, actual)| {
            (!actual.is_zero() && actual.numer().bits() + actual.denom().bits() < 4096)
                .then(|| *claimed / actual)
        })
        .collect::<Option<_>>()?;
    let factor =
        factors.iter().all_equal_value().ok().filter(|factor| !factor.is_one() && !factor.is_zero())?;
    let is_telling =
        factors.len() >= 3 || first.is_empty() && factor.numer().bits() + factor.denom().bits() <= 7;
    let (span, subject) = (span(first), if first.is_empty() { "The" } else { "the" });
    is_telling.then(|| {
        hint(
            HintKind::Factor,
            format!(
                "{span}{subject} claim is {} times the true value: a constant factor.",
                fraction_text(factor)
            ),
        )
    })
}
