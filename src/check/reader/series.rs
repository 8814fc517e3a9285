//! Generating functions, ordinary and exponential.

use std::collections::BTreeMap;
use std::rc::Rc;

use num_bigint::BigInt;

use super::meaning::{Cases, Meaning};
use super::source::Source;
use super::tree::{Form, Node, Operator, head, letters, parts, unwrapped};
use crate::algebra::expression::Expression;
use crate::check::condition::Condition;
use crate::check::expansion::{Flaw, Ratio};
use crate::check::statement::Term;
use crate::check::subject::{Answers, Subject};
use crate::{Error, Result};

/// The highest power of x in an exponential generating function.
const MAX_POWER: u32 = 200;

/// The variable of `right`, if it is a generating function: by its label, or because it reads as nothing else.
pub(super) fn variable(
    source: &Source,
    label: Option<&str>,
    left: Option<&Node>,
    right: &Node,
    subject: &Subject,
) -> Result<Option<char>> {
    let used = letters([right]);
    let variable = used.iter().copied().find(|&letter| letter != 'q');
    if label.is_some() || matches!(right.form, Form::Apply(Operator::Series, _)) {
        return match subject.index {
            Some(_) => Ok(Some(variable.unwrap_or('x'))),
            // The polynomial of a board is often called its generating function.
            None if subject.answers == Answers::Polynomial && subject.letters.is_empty() => Ok(None),
            None => Err(source.fault(
                right.span,
                "a generating function needs a question with one free letter",
                "leave one size free, as in 3xn or --moves K",
            )),
        };
    }
    let named = left.and_then(head).filter(|(name, _)| ["G", "A", "F"].contains(&name.as_str()));
    let variable = variable.or(named.and_then(|(_, arguments)| letters(arguments.first()).pop_first()));
    let variable = variable.filter(|letter| "xz".contains(*letter) && !subject.letters.contains(letter));
    let (Some(variable), Some(index)) = (variable, subject.index) else { return Ok(None) };
    let is_second_operand_of = |operator| {
        parts(right).iter().any(|part| match &part.form {
            Form::Apply(own, operands) => *own == operator && letters(operands.get(1)).contains(&variable),
            _ => false,
        })
    };
    let has_terms = parts(right).iter().any(|part| matches!(part.form, Form::Name(..)));
    let is_series = named.is_some()
        || is_second_operand_of(Operator::Quotient)
        || subject.first[&index] == 0
        || used.contains(&'q');
    Ok((is_series && !has_terms && !is_second_operand_of(Operator::Power)).then_some(variable))
}

/// Its coefficient at the question's letter.
pub(super) fn cases(
    meaning: &mut Meaning,
    node: &Node,
    variable: char,
    is_exponential: bool,
    subject: &Subject,
) -> Result<Cases> {
    let letter = subject.index.unwrap_or('n');
    let mut known = BTreeMap::from([(variable, 'x')]);
    known.extend((subject.answers == Answers::Polynomial && !is_exponential).then_some(('q', 'q')));
    (meaning.letters, meaning.exponential) = (known, is_exponential.then(String::new));
    let typed = meaning.plain(&without_order(node))?;
    let fault = |what: &str, advice: &str| meaning.source.fault(node.span, what, advice);
    let ratio = Ratio::of(&typed).map_err(|flaw| match flaw {
        Flaw::NoValue(cause) => cause.into(),
        Flaw::NotRational => {
            Error::no_method("only a generating function that is a quotient of polynomials can be checked")
        }
    })?;
    if is_exponential {
        let typed = typed.to_string().replace('q', "exp(x)");
        meaning.exponential = Some(format!("{letter}! times the coefficient of x^{letter} in {typed}"));
        return exponential(&ratio, letter).ok_or_else(|| {
            fault("this is not a sum of polynomials times exp(c*x)", "claim a formula instead")
        });
    }
    let series = ratio.into_series()?.ok_or_else(|| {
        fault(
            "this is no power series, since its denominator is not a non-zero number at x = 0",
            "check the constant term below the line",
        )
    })?;
    Ok(vec![(Condition::ALWAYS, meaning.term(Term::Coefficient { letter, series: Rc::new(series), typed })?)])
}

/// The function inside `Series[…]` or `Vec(… + O(x^40))`.
fn without_order(node: &Node) -> Node {
    match &node.form {
        Form::Apply(Operator::Series, operands) => without_order(unwrapped(&operands[0])),
        Form::Apply(Operator::Sum, terms) => {
            let terms = terms.iter().filter(|term| !matches!(&term.form, Form::Name(name, _) if name == "O"));
            Node { form: Form::Apply(Operator::Sum, terms.cloned().collect()), span: node.span }
        }
        _ => node.clone(),
    }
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
        let weight =
            number((1..=j).map(BigInt::from).product::<BigInt>() * coefficient) / number(divisor.clone());
        match BigInt::from(power) - shift {
            rate if rate == BigInt::ZERO => special.push((Condition::equal(letter, j.into()), weight)),
            rate if rate == BigInt::from(1) => general.push(weight * n().choose(number(j.into()))),
            rate => {
                general.push(weight * n().choose(number(j.into())) * number(rate).pow(n() - number(j.into())))
            }
        }
    }
    let general: Expression = general.into_iter().sum();
    let elsewhere = Condition::All(special.iter().map(|(condition, _)| condition.negated()).collect());
    let special = special.into_iter().map(|(condition, weight)| (condition, general.clone() + weight));
    Some(special.chain([(elsewhere, general.clone())]).collect())
}
