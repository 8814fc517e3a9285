//! Generating functions, ordinary and exponential.

use std::rc::Rc;

use num_bigint::BigInt;
use num_rational::BigRational;

use super::formulas::always;
use super::scope::Scope;
use crate::algebra::expression::{Bindings, Expression};
use crate::check::condition::Condition;
use crate::check::expansion::{Flaw, Ratio};
use crate::check::statement::{Cases, Term};
use crate::check::subject::Answers;
use crate::check::syntax::tree::{Generating, Node, Operator, joined};
use crate::{Error, Result};

/// The highest power of x in an exponential generating function.
const MAX_POWER: u32 = 200;

/// The coefficient at the question's letter, and the first power that a series such as `1 + O(x^2)` does not give.
pub(super) fn coefficients(
    scope: &mut Scope,
    function: Node,
    variable: char,
    kind: Generating,
) -> Result<(Cases, Option<u64>)> {
    let (subject, span) = (scope.subject, function.span);
    let Some(letter) = subject.index.filter(|_| !subject.letters.contains(&variable)) else {
        let advice = "leave one size free, as in 3xn or --moves K, and write G.f.: 1/(1-x)";
        return span
            .refuse("a generating function needs one free letter, and another as its variable", advice);
    };
    let has_q = subject.answers == Answers::Polynomial && kind == Generating::Ordinary;
    let known = [(variable, 'x')].into_iter().chain(has_q.then_some(('q', 'q'))).collect();
    let outer = std::mem::replace(&mut scope.letters, known);
    scope.series = Some(kind);
    let mut terms = function.into_operands(Operator::Sum).unwrap_or_else(|only| vec![only]);
    let has_head = terms.len() > 1;
    let rest = terms.pop_if(|last| has_head && last.of(Operator::Rest).is_some());
    let typed = scope.plain(joined(Operator::Sum, terms))?;
    let order = rest.map(|rest| rest.into_operands(Operator::Rest).unwrap_or_default());
    let plain = |all: Vec<Node>| all.into_iter().map(|own| scope.plain(own)).collect::<Result<Vec<_>>>();
    let order = order.map(plain).transpose()?;
    (scope.letters, scope.series) = (outer, None);

    let expanded = |expression: &Expression| {
        Ratio::of(expression).map_err(|flaw| match flaw {
            Flaw::NoValue(cause) => cause.into(),
            Flaw::NotRational => Error::no_method("a generating function must be a quotient of polynomials"),
        })
    };
    let ratio = expanded(&typed)?;
    let degree = |ratio: &Ratio| {
        let is_polynomial = ratio.below.keys().eq([&(0, 0)]);
        ratio.above.keys().next_back().filter(|_| is_polynomial).map(|&(power, _)| u64::from(power))
    };
    let end = match order.as_deref() {
        None => None,
        // A last term of 0 would be lost from the degree, and so go unchecked.
        Some([]) if let (Expression::Sum(terms), Generating::Ordinary) = (&typed, kind) => {
            let last = degree(&expanded(&terms[terms.len() - 1])?);
            last.filter(|_| last == degree(&ratio)).map(|last| last + 1)
        }
        Some([power]) => {
            let power = Some(expanded(power)?).filter(|own| own.above.len() == 1);
            power.as_ref().and_then(degree).filter(|&end| end > degree(&ratio).unwrap_or(0))
        }
        Some(_) => None,
    };
    let advice = "end it after its last power, as in: 1 + 2*x + O(x^2)";
    span.refuse_if(order.is_some() && end.is_none(), "it is not clear where this series stops", advice)?;
    if kind == Generating::Exponential {
        let wrong =
            || span.fault("this is not a sum of polynomials times exp(c*x)", "claim a formula instead");
        return Ok((exponential(&ratio, letter).ok_or_else(wrong)?, end));
    }
    let Some(series) = ratio.into_series()?.map(Rc::new) else {
        let what = "this is no power series, since its denominator is not a non-zero number at x = 0";
        return span.refuse(what, "check the constant term below the line");
    };
    Ok((always(scope.placeholder(Term::Coefficient { letter, series, typed })?), end))
}

/// The first `count` terms of what [`coefficients`] gave, each from q^0 up.
pub(super) fn first_terms(
    cases: &Cases,
    terms: &[Term],
    letter: char,
    count: u64,
) -> Result<Vec<Vec<BigRational>>> {
    if let Some(Term::Coefficient { series, .. }) = terms.last() {
        return Ok(series.terms(count as usize));
    }
    let value = |at: Bindings| {
        cases.iter().find(|case| case.0.holds(&at) == Ok(true)).map(|case| case.1.evaluate(&at))
    };
    (0..count).map(|index| Ok(Vec::from_iter(value([(letter, index)].into()).transpose()?))).collect()
}

/// The n-th term of x^j·exp(cx) is j!·C(n, j)·c^(n−j), and q stands for exp(x).
fn exponential(ratio: &Ratio, letter: char) -> Option<Cases> {
    let (&(0, shift), divisor) = ratio.below.first_key_value().filter(|_| ratio.below.len() == 1)? else {
        return None;
    };
    let (number, n) = (|value: BigInt| Expression::integer(value), || Expression::Letter(letter));
    let (mut general, mut special) = (Vec::new(), Vec::new());
    for (&(j, power), coefficient) in &ratio.above {
        (j <= MAX_POWER).then_some(())?;
        let above = (1..=j).map(BigInt::from).product::<BigInt>() * coefficient;
        let weight = Expression::fraction(&BigRational::new(above, divisor.clone()));
        let choices = if j == 0 { number(1.into()) } else { n().choose(number(j.into())) };
        match BigInt::from(power) - shift {
            rate if rate == BigInt::ZERO => special.push((Condition::equal(letter, j.into()), weight)),
            rate => general.push(weight * choices * number(rate).pow(n() - number(j.into()))),
        }
    }
    let general: Expression = general.into_iter().sum();
    let elsewhere = Condition::All(special.iter().map(|(condition, _)| condition.negated()).collect());
    let special = special.into_iter().map(|(condition, weight)| (condition, general.clone() + weight));
    Some(special.chain([(elsewhere, general.clone())]).collect())
}
