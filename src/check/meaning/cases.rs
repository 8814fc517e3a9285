//! From a tree to expressions. `if`, `abs`, `min` and `max` become cases, each with its condition.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use num_traits::{Signed, ToPrimitive};

use crate::algebra::closed_form::Reading;
use crate::algebra::expression::{Bindings, Expression, Function};
use crate::check::condition::{Condition, Order};
use crate::check::rewrite::{has_part, polynomial};
use crate::check::statement::{Index, MAX_TERMS, Term, placeholder, term_of};
use crate::check::subject::Subject;
use crate::check::syntax::tree::{Form, Node, Operator};
use crate::check::syntax::{Source, Span, vocabulary};
use crate::runtime::spelling::quoted;
use crate::{Error, ErrorKind, Result};

const MAX_CASES: usize = 64;

/// The parts of a claim may be repeated in its cases, up to this many characters in all.
const MAX_REPEATED: usize = 1 << 22;

pub(super) type Cases = Vec<(Condition, Expression)>;

pub(super) struct Meaning<'a> {
    pub source: &'a Source,
    pub subject: &'a Subject,
    /// What the claim calls the answer.
    pub names: &'a BTreeSet<String>,
    /// The letters that may occur, each with the one it stands for.
    pub letters: BTreeMap<char, char>,
    /// The letter of each index of a term.
    pub order: Vec<char>,
    /// The indices that the left side fixes, as in `T(3,n)`.
    pub fixed: Bindings,
    /// An exponential generating function, in words once it is read. In it, q stands for exp(x).
    pub exponential: Option<String>,
    pub terms: Vec<Term>,
    /// Whether π may stand here, as it may in a cosine.
    pub has_pi: bool,
}

fn number(value: i8) -> Expression {
    Expression::integer(value)
}

fn always(expression: Expression) -> Cases {
    vec![(Condition::ALWAYS, expression)]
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
            self.subject.letters.iter().map(|&own| (own, Index { scale: 1, offset })).collect(),
        ))
    }

    /// An expression that has no cases.
    pub fn plain(&mut self, node: &Node) -> Result<Expression> {
        let wrong = |_| {
            self.source.fault(node.span, "there can be no cases here", "write each case as its own equation")
        };
        self.cases(node)?.into_iter().exactly_one().map(|case| case.1).map_err(wrong)
    }

    pub fn cases(&mut self, node: &Node) -> Result<Cases> {
        use Operator::*;
        let (source, span) = (self.source, node.span);
        let cases = match &node.form {
            Form::Number(figure) if figure.is_cut() => {
                return Err(source.fault(
                    span,
                    "a formula cannot hold a decimal that is cut short",
                    "write it as a fraction",
                ));
            }
            Form::Number(figure) => {
                let advice = "claim it alone, with a value for each letter, as in --for d=1..9";
                always(Expression::fraction(
                    &figure.value().ok_or_else(|| source.fault(span, "a formula cannot hold inf", advice))?,
                ))
            }
            Form::Figures(figures) if figures.len() == 1 => {
                self.cases(&Node { form: Form::Number(figures[0].clone()), span })?
            }
            Form::Figures(_) => self.operate(List, Vec::new(), span)?,
            Form::Letter(letter) => always(match self.letters.get(letter) {
                Some(&known) => Expression::Letter(known),
                None if "iI".contains(*letter) && !self.subject.letters.is_empty() => {
                    number(-1).pow(number(1) / number(2))
                }
                None => return Err(self.stranger(node)),
            }),
            Form::Name(name, indices) if self.names.contains(name) && !self.order.is_empty() => {
                always(self.indexed(node, indices)?)
            }
            Form::Name(name, operands) => match (&name[..], operands.len()) {
                ("C", 2) => self.applied(Binomial, operands, span)?,
                ("F", 1) => self.applied(Fibonacci, operands, span)?,
                ("L", 1) => self.applied(Lucas, operands, span)?,
                _ => {
                    let span = Span { end: span.start + name.len(), ..span };
                    return Err(source.fault(
                        span,
                        &format!("{} is not known", quoted(name)),
                        &vocabulary::advice(name),
                    ));
                }
            },
            Form::Chain(..) | Form::Apply(And | Or | Not | Even | Odd | Boole, _) => {
                let condition = self.condition(node.of(Boole).map_or(node, |inner| &inner[0]))?;
                vec![(condition.negated(), number(0)), (condition, number(1))]
            }
            Form::Apply(If, operands) => {
                let condition = self.test(&operands[0])?;
                let branches = [
                    (condition.clone(), self.cases(&operands[1])?),
                    (condition.negated(), self.cases(&operands[2])?),
                ];
                let under = |(condition, cases): (Condition, Cases)| {
                    cases.into_iter().map(move |(own, value)| (condition.clone().and(own), value))
                };
                branches.into_iter().flat_map(under).collect()
            }
            Form::Apply(Power, operands)
                if self.exponential.is_some() && matches!(operands[0].letter(), Some('e' | 'E')) =>
            {
                self.applied(Exp, &operands[1..], span)?
            }
            Form::Apply(operator @ (Cos | Sin), operands) => {
                let outer = std::mem::replace(&mut self.has_pi, true);
                let cases = self.applied(*operator, operands, span);
                self.has_pi = outer;
                cases?
            }
            Form::Apply(operator @ (Summation | Multiplication), operands) => {
                always(self.iterated(*operator, operands)?)
            }
            Form::Apply(operator, operands) => self.applied(*operator, operands, span)?,
        };
        self.require_few(cases.len(), span).map(|()| cases)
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

    fn iterated(&mut self, operator: Operator, operands: &[Node]) -> Result<Expression> {
        let is_new = |own: &char| !"xq".contains(*own) && !self.letters.contains_key(own);
        let Some(index) = operands[1].letter().filter(is_new) else {
            return Err(self.source.fault(
                operands[1].span,
                "this letter is in use already",
                "sum over another",
            ));
        };
        let mut all = vec![self.plain(&operands[2])?, self.plain(&operands[3])?];
        self.letters.insert(index, index);
        all.push(self.plain(&operands[0])?);
        self.letters.remove(&index);
        Ok(Expression::Call(
            if operator == Operator::Summation { Function::Sum(index) } else { Function::Product(index) },
            all,
        ))
    }

    fn indexed(&mut self, node: &Node, indices: &[Node]) -> Result<Expression> {
        let example = format!(
            "write a term as in a({})",
            self.order.iter().map(|letter| format!("{letter}-1")).format(",")
        );
        if indices.len() != self.order.len() {
            let what = "this term does not have one index for each letter of the question";
            return Err(self.source.fault(node.span, what, &example));
        }
        let mut moves: BTreeMap<_, _> =
            self.subject.letters.iter().map(|&letter| (letter, Index::SAME)).collect();
        for (letter, index) in self.order.clone().into_iter().zip(indices) {
            let parts =
                polynomial(&self.plain(index)?).map(|line| line.coefficients(letter)).unwrap_or_default();
            let parts = parts.iter().map(|part| part.as_constant().filter(|own| own.is_integer())?.to_i64());
            let found = match parts.collect::<Option<Vec<_>>>().as_deref() {
                Some(&[offset, scale @ 1..=1000]) => {
                    offset.to_i32().map(|offset| Index { scale: scale as u32, offset })
                }
                _ => index.natural().filter(|own| self.fixed.get(&letter) == Some(own)).map(|_| Index::SAME),
            };
            let what = format!("this index is not a multiple of {letter} plus a whole number");
            moves.insert(letter, found.ok_or_else(|| self.source.fault(index.span, &what, &example))?);
        }
        self.term(Term::Answer(moves))
    }

    fn applied(&mut self, operator: Operator, operands: &[Node], span: Span) -> Result<Cases> {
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
        use Operator::*;
        let fault = |what, advice| Err(self.source.fault(span, what, advice));
        let half = || number(1) / number(2);
        let (ceiling, call) =
            (|a| Expression::Ceiling(Box::new(a)), |function, a| Expression::Call(function, vec![a]));
        match operator {
            Sum => return Ok(always(values.into_iter().sum())),
            Product => return Ok(always(values.into_iter().product())),
            Max | Min => return self.extreme(values, operator == Max, span),
            List => {
                return fault(
                    "a list stands inside a formula",
                    "write a binomial as C(n,k), and numbers without commas",
                );
            }
            _ => {}
        }
        let mut values = values.into_iter();
        let [a, b] = [(); 2].map(|()| values.next().unwrap_or(number(0)));
        Ok(always(match operator {
            Same => a,
            Square if self.is_whole(&a) => a,
            Square => {
                let inner = self
                    .source
                    .text(Span { start: span.start + 1, end: span.end - 1 })
                    .replace("\\right", "");
                let readings =
                    [("the whole part", format!("floor({inner})")), ("the same value", format!("({inner})"))];
                return Err(self.source.ambiguity(span, readings));
            }
            Negative => -a,
            Quotient => a / b,
            WholeQuotient => (a / b).floor(),
            Remainder | Modulo => Expression::Remainder(Box::new(a), Box::new(b)),
            Power => a.pow(b),
            Root => a.pow(half()),
            Binomial => a.choose(b),
            Factorial => Expression::Factorial(Box::new(a)),
            Floor => a.floor(),
            Ceiling => ceiling(a),
            // A tie goes to the even number in Mathematica and Python, and up in PARI.
            Round if self.source.doubt(span, true) => {
                (a.clone() / number(2) + number(1) / number(4)).floor()
                    + ceiling(a / number(2) - number(1) / number(4))
            }
            Round => (a + half()).floor(),
            Abs if !a.letters().iter().all(|letter| self.subject.letters.contains(letter)) => {
                call(Function::Abs, a)
            }
            Abs => return self.extreme(vec![a.clone(), -a], true, span),
            Fibonacci => call(Function::Fibonacci, a),
            Lucas => call(Function::Lucas, a),
            GoldenRatio => (number(1) + number(5).pow(half())) / number(2),
            Pi if self.has_pi => Expression::Letter('π'),
            Cos | Sin if let Some(turns) = multiple(&a, 'π') => {
                call(if operator == Cos { Function::Cosine } else { Function::Sine }, turns)
            }
            Pi | Cos | Sin => {
                return fault(
                    "this has no exact value",
                    "a cosine or sine is read of a multiple of Pi, as in cos(Pi*n/2)",
                );
            }
            Exp | Sinh | Cosh if self.exponential.is_some() => {
                let rate = multiple(&a, 'x').and_then(|rate| rate.evaluate(&Bindings::new()).ok());
                let Some(rate) = rate.filter(|rate| rate.is_integer()) else {
                    return fault("this is not of a whole multiple of x", "claim a formula instead");
                };
                let [up, down] = [rate.clone(), -rate]
                    .map(|rate| Expression::Letter('q').pow(Expression::fraction(&rate)));
                if operator == Exp {
                    up
                } else {
                    (up + if operator == Cosh { down } else { -down }) / number(2)
                }
            }
            Exp | Sinh | Cosh => return fault("this has no exact value", "it is read only after E.g.f.:"),
            _ => return fault("this cannot be part of a formula", "claim it alone"),
        }))
    }

    /// Cases where the question's letters decide between the values, and else absolute values.
    fn extreme(&self, values: Vec<Expression>, is_greatest: bool, span: Span) -> Result<Cases> {
        let mut cases = always(values[0].clone());
        for next in &values[1..] {
            let better = |(condition, best): (Condition, Expression)| {
                let (a, b) =
                    if is_greatest { (best.clone(), next.clone()) } else { (next.clone(), best.clone()) };
                let gap = a.clone() - b.clone();
                if gap.letters().iter().all(|letter| self.subject.letters.contains(letter)) {
                    let stays = Condition::Compare(a, Order::AtLeast, b);
                    return vec![
                        (condition.clone().and(stays.negated()), next.clone()),
                        (condition.and(stays), best),
                    ];
                }
                let size = Expression::Call(Function::Abs, vec![gap]);
                vec![(condition, (best + next.clone() + if is_greatest { size } else { -size }) / number(2))]
            };
            cases = cases.into_iter().flat_map(better).collect();
            self.require_few(
                cases.len() * if cases.len() == 1 { values.len() * values.len() } else { 1 },
                span,
            )?;
        }
        Ok(cases)
    }

    /// Whether its whole part is itself, or would make no sense.
    fn is_whole(&self, expression: &Expression) -> bool {
        let first = |letter| (letter, self.subject.first.get(&letter).copied().unwrap_or(0));
        let is_rising = |exponent: &Expression| {
            !has_part(exponent, |part| matches!(part, Expression::Quotient(..)))
                && polynomial(exponent)
                    .is_some_and(|own| own.degree() <= 1 && !own.leading_coefficient().is_negative())
                && exponent
                    .evaluate(&exponent.letters().into_iter().map(first).collect())
                    .is_ok_and(|own| !own.is_negative())
        };
        let is_whole_itself = match expression {
            Expression::Sum(all) | Expression::Product(all) => all.iter().all(|own| self.is_whole(own)),
            Expression::Negative(a) | Expression::Binomial(a, _) | Expression::Remainder(a, _) => {
                self.is_whole(a)
            }
            Expression::Power(a, b) => {
                self.is_whole(a) && (is_rising(b) || **a == number(-1) && self.is_whole(b))
            }
            Expression::Call(Function::Cosine | Function::Sine, _) | Expression::Quotient(..) => false,
            Expression::Call(_, all) => all.last().is_some_and(|last| self.is_whole(last)),
            _ => true,
        };
        let letters = expression.letters();
        is_whole_itself
            || letters.iter().any(|&own| "xq".contains(own))
            || letters.iter().all(|&own| term_of(own).is_none())
                && Reading::of(&(expression.clone().floor() - expression.clone()))
                    .is_some_and(|gap| gap.form.is_zero())
    }
}

/// The expression over `letter`, if it is that letter times something free of it.
fn multiple(expression: &Expression, letter: char) -> Option<Expression> {
    let is_free = |own: &Expression| !own.letters().contains(&letter);
    match expression {
        Expression::Letter(own) if *own == letter => Some(number(1)),
        Expression::Negative(a) => Some(-multiple(a, letter)?),
        Expression::Sum(terms) => terms.iter().map(|term| multiple(term, letter)).sum(),
        Expression::Quotient(a, b) if is_free(b) => Some(multiple(a, letter)? / (**b).clone()),
        Expression::Product(all) if all.iter().filter(|own| !is_free(own)).count() == 1 => all
            .iter()
            .map(|own| if is_free(own) { Some(own.clone()) } else { multiple(own, letter) })
            .product(),
        _ => None,
    }
}
