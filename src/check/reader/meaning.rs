//! From a tree to expressions. `if`, `abs`, `min` and `max` become cases, each with its condition.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use num_traits::ToPrimitive;

use super::source::{Source, Span};
use super::tree::{Form, Node, Operator, is_congruence};
use super::words;
use crate::algebra::expression::{Bindings, Expression};
use crate::check::condition::{Condition, Order};
use crate::check::rewrite::{constant, polynomial};
use crate::check::statement::{Index, MAX_TERMS, Term, placeholder, term_of};
use crate::runtime::spelling::quoted;
use crate::{Error, ErrorKind, Result};

const MAX_CASES: usize = 64;

/// The parts of a claim may be repeated in its cases, up to this many characters in all.
const MAX_REPEATED: usize = 1 << 22;

pub(super) type Cases = Vec<(Condition, Expression)>;

pub(super) struct Meaning<'a> {
    pub source: &'a Source,
    /// What the claim calls the answer.
    pub names: &'a BTreeSet<String>,
    pub question_letters: &'a [char],
    /// The letters that may occur, each with the one it stands for.
    pub letters: BTreeMap<char, char>,
    /// The letter of each index of a term.
    pub order: Vec<char>,
    /// The indices that the left side fixes, as in `T(3,n)`.
    pub fixed: Bindings,
    /// An exponential generating function, in words once it is read. In it, q stands for exp(x).
    pub exponential: Option<String>,
    pub terms: Vec<Term>,
}

impl Meaning<'_> {
    pub fn term(&mut self, term: Term) -> Result<Expression> {
        let known = self.terms.iter().rposition(|own| *own == term);
        let at = known.unwrap_or(self.terms.len());
        self.terms.extend(known.is_none().then_some(term));
        placeholder(at)
            .ok_or_else(|| Error::limit(format!("a recurrence may have at most {MAX_TERMS} terms")))
    }

    /// The answer with every index moved by `offset`.
    pub fn answer(&mut self, offset: i32) -> Result<Expression> {
        self.term(Term::Answer(
            self.question_letters.iter().map(|&letter| (letter, Index { scale: 1, offset })).collect(),
        ))
    }

    /// An expression that has no cases.
    pub fn plain(&mut self, node: &Node) -> Result<Expression> {
        let cases = self.cases(node)?.into_iter().exactly_one();
        cases.map(|case| case.1).map_err(|_| {
            self.source.fault(node.span, "there can be no cases here", "write each case as its own equation")
        })
    }

    pub fn cases(&mut self, node: &Node) -> Result<Cases> {
        let always = |expression| vec![(Condition::ALWAYS, expression)];
        let cases = match &node.form {
            Form::Number(figure) if figure.is_cut() => {
                let what = "a formula cannot hold a decimal that is cut short";
                return Err(self.source.fault(node.span, what, "write it as a fraction"));
            }
            Form::Number(figure) => {
                let value = figure.value().ok_or_else(|| {
                    self.source.fault(
                        node.span,
                        "a formula cannot hold inf",
                        "claim it alone, with a value for each letter, as in --for d=1..9",
                    )
                })?;
                always(constant(&value))
            }
            Form::Letter(letter) => {
                always(Expression::Letter(*self.letters.get(letter).ok_or_else(|| self.stranger(node))?))
            }
            Form::Name(name, indices) if self.names.contains(name) && !self.order.is_empty() => {
                always(self.indexed(node, indices)?)
            }
            Form::Name(name, operands) if name == "C" => {
                self.applied(Operator::Binomial, operands, node.span)?
            }
            Form::Name(name, _) => {
                let span = Span { end: node.span.start + name.len(), ..node.span };
                return Err(self.source.fault(
                    span,
                    &format!("{} is not known", quoted(name)),
                    &words::advice(name),
                ));
            }
            Form::Chain(..)
            | Form::Apply(Operator::And | Operator::Or | Operator::Even | Operator::Odd, _) => {
                let condition = self.condition(node)?;
                vec![(condition.negated(), Expression::integer(0)), (condition, Expression::integer(1))]
            }
            Form::Apply(operator, operands) => self.applied(*operator, operands, node.span)?,
        };
        self.require_few(cases.len(), node.span).map(|()| cases)
    }

    fn require_few(&self, cases: usize, span: Span) -> Result<()> {
        if cases <= MAX_CASES && (cases < 2 || cases * cases * (span.end - span.start) <= MAX_REPEATED) {
            return Ok(());
        }
        let what = format!("it has too many cases: the limit is {MAX_CASES}, or fewer if they are long");
        Err(self.source.error(ErrorKind::Limit, span, &what, "check them one at a time"))
    }

    fn stranger(&self, node: &Node) -> Error {
        let advice = match self.letters.values().unique().join(", ") {
            known if known.is_empty() => {
                "the answer is a number; for a formula, leave a size free, as in nxn".into()
            }
            known => format!("here it may use {known}"),
        };
        self.source.fault(
            node.span,
            &format!("the question has no letter {}", self.source.text(node.span)),
            &advice,
        )
    }

    fn indexed(&mut self, node: &Node, indices: &[Node]) -> Result<Expression> {
        let example = format!(
            "write a term as in a({})",
            self.order.iter().map(|letter| format!("{letter}-1")).format(",")
        );
        if indices.is_empty() {
            return Err(self.source.fault(node.span, "this name has no index", &example));
        }
        if indices.len() != self.order.len() {
            return Err(self.source.fault(
                node.span,
                "this term does not have one index for each letter of the question",
                &example,
            ));
        }
        let mut moves: BTreeMap<_, _> =
            self.question_letters.iter().map(|&letter| (letter, Index::SAME)).collect();
        for (letter, index) in self.order.clone().into_iter().zip(indices) {
            let parts =
                polynomial(&self.plain(index)?).map(|line| line.coefficients(letter)).unwrap_or_default();
            let parts = parts.iter().map(|part| part.as_constant().filter(|own| own.is_integer())?.to_i64());
            let found = match parts.collect::<Option<Vec<_>>>().as_deref() {
                Some(&[value]) if self.fixed.get(&letter).is_some_and(|&own| Some(own) == value.to_u64()) => {
                    Some(Index::SAME)
                }
                Some(&[offset, scale @ 1..=1000]) => {
                    offset.to_i32().map(|offset| Index { scale: scale as u32, offset })
                }
                _ => None,
            };
            let what = format!("this index is not a multiple of {letter} plus a whole number");
            moves.insert(letter, found.ok_or_else(|| self.source.fault(index.span, &what, &example))?);
        }
        self.term(Term::Answer(moves))
    }

    fn applied(&mut self, operator: Operator, operands: &[Node], span: Span) -> Result<Cases> {
        match (operator, operands) {
            (Operator::First, [inner, ..]) | (Operator::Last, [.., inner]) => return self.cases(inner),
            (Operator::If, [condition, one, rest @ ..]) if rest.len() < 2 => {
                let condition = self.condition(condition)?;
                let other =
                    rest.first().map_or(Ok(vec![(Condition::ALWAYS, Expression::integer(0))]), |other| {
                        self.cases(other)
                    })?;
                let under = |condition: Condition, cases: Cases| {
                    cases.into_iter().map(move |(own, value)| (condition.clone().and(own), value))
                };
                return Ok(under(condition.clone(), self.cases(one)?)
                    .chain(under(condition.negated(), other))
                    .collect());
            }
            _ => {}
        }
        let mut choices = vec![(Condition::ALWAYS, Vec::new())];
        for operand in operands {
            let cases = self.cases(operand)?;
            self.require_few(choices.len() * cases.len(), span)?;
            // Copies are made only where there is a choice, so a long sum takes linear time.
            let copies = choices
                .into_iter()
                .flat_map(|choice| std::iter::repeat_n(choice, cases.len()).zip(cases.clone()));
            let extended = copies.map(|((condition, mut values), (own, value))| {
                values.push(value);
                (condition.and(own), values)
            });
            choices = extended.collect();
        }
        let mut all = Vec::new();
        for (condition, values) in choices {
            let cases = self.operate(operator, values, span)?;
            all.extend(cases.into_iter().map(|(own, value)| (condition.clone().and(own), value)));
        }
        Ok(all)
    }

    fn operate(&self, operator: Operator, values: Vec<Expression>, span: Span) -> Result<Cases> {
        let greater = |a: &Expression, b: &Expression, then: &Expression, otherwise: &Expression| {
            let condition = self.compare(a.clone(), Order::AtLeast, b.clone(), span)?;
            Ok(vec![(condition.negated(), otherwise.clone()), (condition, then.clone())])
        };
        let boxed = |value: &Expression| Box::new(value.clone());
        let value = match (operator, &values[..]) {
            (Operator::Sum, _) => values.into_iter().sum(),
            (Operator::Product, _) => values.into_iter().product(),
            (Operator::Negative, [a]) => -a.clone(),
            (Operator::Quotient, [a, b]) => a.clone() / b.clone(),
            (Operator::WholeQuotient, [a, b]) => (a.clone() / b.clone()).floor(),
            (Operator::Remainder | Operator::Modulo, [a, b]) => Expression::Remainder(boxed(a), boxed(b)),
            (Operator::Power, [a, b]) => a.clone().pow(b.clone()),
            (Operator::Root, [a]) => a.clone().pow(Expression::integer(1) / Expression::integer(2)),
            (Operator::Binomial, [a, b]) => a.clone().choose(b.clone()),
            (Operator::Factorial, [a]) => Expression::Factorial(boxed(a)),
            (Operator::Floor, [a]) => a.clone().floor(),
            (Operator::Ceiling, [a]) => Expression::Ceiling(boxed(a)),
            (Operator::Abs, [a]) => return greater(a, &Expression::integer(0), a, &-a.clone()),
            (Operator::Max, [a, b]) => return greater(a, b, a, b),
            (Operator::Min, [a, b]) => return greater(a, b, b, a),
            (Operator::Exp, [a]) if self.exponential.is_some() => {
                let rate = polynomial(&(a.substitute('x', &Expression::integer(1))))
                    .and_then(|rate| rate.as_constant());
                let is_multiple = |rate: &_| {
                    polynomial(&(a.clone() - constant(rate) * Expression::Letter('x')))
                        .is_some_and(|rest| rest.is_zero())
                };
                let rate = rate.filter(|rate| rate.is_integer() && is_multiple(rate));
                let rate = rate.ok_or_else(|| {
                    self.source.fault(
                        span,
                        "this is not exp of a whole multiple of x",
                        "claim a formula instead",
                    )
                })?;
                Expression::Letter('q').pow(constant(&rate))
            }
            _ => {
                let (what, advice) = match operator {
                    Operator::Exp => ("exp has no exact value", "it is read only after E.g.f.:"),
                    Operator::List => (
                        "a list stands inside a formula",
                        "write a binomial as C(n,k), and numbers without commas",
                    ),
                    Operator::Range | Operator::Series | Operator::Recurrence | Operator::Signature => {
                        ("this cannot be part of a formula", "claim it alone")
                    }
                    Operator::If => ("'if' takes a condition and two values", "write if(n > 3, A, B)"),
                    Operator::Binomial
                    | Operator::Max
                    | Operator::Min
                    | Operator::Remainder
                    | Operator::Power
                    | Operator::Quotient
                    | Operator::WholeQuotient => (
                        "this function takes two arguments",
                        "write them with a comma between, as in binomial(n,2)",
                    ),
                    _ => ("this function takes one argument", "remove the others"),
                };
                return Err(self.source.fault(span, what, advice));
            }
        };
        Ok(vec![(Condition::ALWAYS, value)])
    }

    fn compare(&self, left: Expression, order: Order, right: Expression, span: Span) -> Result<Condition> {
        let is_known = |letter: char| term_of(letter).is_none() && !"xq".contains(letter);
        if !left.letters().into_iter().chain(right.letters()).all(is_known) {
            let advice =
                "only equations are checked, and a range may use only the question's letters, as in n >= 4";
            return Err(self.source.fault(span, "this is neither an equation nor a range", advice));
        }
        Ok(match right {
            // n = 1 mod 3 is a congruence.
            Expression::Remainder(residue, modulus)
                if residue.letters().is_empty() && matches!(order, Order::Equal | Order::Unequal) =>
            {
                Condition::Compare(
                    Expression::Remainder(Box::new(left - *residue), modulus),
                    order,
                    Expression::integer(0),
                )
            }
            _ => Condition::Compare(left, order, right),
        })
    }

    pub fn condition(&mut self, node: &Node) -> Result<Condition> {
        let number = Expression::integer;
        match &node.form {
            Form::Apply(Operator::And, parts) => {
                Ok(Condition::All(parts.iter().map(|part| self.condition(part)).try_collect()?))
            }
            Form::Apply(Operator::Or, parts) => {
                Ok(Condition::Any(parts.iter().map(|part| self.condition(part)).try_collect()?))
            }
            Form::Apply(parity @ (Operator::Even | Operator::Odd), operands) if operands.len() == 1 => {
                let residue = Expression::Remainder(Box::new(self.plain(&operands[0])?), Box::new(number(2)));
                self.compare(residue, Order::Equal, number(u8::from(*parity == Operator::Odd)), node.span)
            }
            Form::Apply(Operator::Even | Operator::Odd, _) => {
                Err(self.source.fault(node.span, "this function takes one argument", "remove the others"))
            }
            Form::Chain(sides, orders) => {
                let links = sides.iter().tuple_windows().zip(orders);
                Ok(Condition::All(
                    links.map(|((left, right), &order)| self.link(left, order, right)).try_collect()?,
                ))
            }
            _ => self.plain(node).and_then(|value| self.compare(value, Order::Unequal, number(0), node.span)),
        }
    }

    fn link(&mut self, left: &Node, order: Order, right: &Node) -> Result<Condition> {
        let among = if order == Order::Equal { Condition::Any } else { Condition::All };
        Ok(match (&right.form, order) {
            (Form::Apply(Operator::Range, ends), Order::Equal) => {
                self.link(left, Order::AtLeast, &ends[0])?.and(self.link(left, Order::AtMost, &ends[1])?)
            }
            (Form::Apply(Operator::List, values), Order::Equal | Order::Unequal) => {
                among(values.iter().map(|value| self.link(left, order, value)).try_collect()?)
            }
            (Form::Apply(_, operands), Order::Equal | Order::Unequal) if is_congruence(right) => {
                let (residues, modulus) = (&operands[0], &operands[1]);
                let residues = match &residues.form {
                    Form::Apply(Operator::List, residues) => &residues[..],
                    _ => std::slice::from_ref(residues),
                };
                let mut link = |residue| {
                    let difference = Box::new(self.plain(left)? - self.plain(residue)?);
                    let rest = Expression::Remainder(difference, Box::new(self.plain(modulus)?));
                    self.compare(rest, order, Expression::integer(0), left.span.to(right.span))
                };
                match residues {
                    [only] => link(only)?,
                    _ => among(residues.iter().map(link).try_collect()?),
                }
            }
            _ => {
                let (span, left, right) = (left.span.to(right.span), self.plain(left)?, self.plain(right)?);
                self.compare(left, order, right, span)?
            }
        })
    }
}
