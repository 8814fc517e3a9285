//! From a tree to expressions. `if`, `abs`, `min` and `max` become cases, each with its condition.

use itertools::Itertools;

use super::scope::Scope;
use crate::algebra::expression::{Bindings, Expression, Function};
use crate::check::condition::{Condition, Order};
use crate::check::figure::Figure;
use crate::check::statement::Cases;
use crate::check::subject::Answers;
use crate::check::syntax::Span;
use crate::check::syntax::tree::{Form, Generating, Node, Operator};
use crate::{Error, ErrorKind, Result};

const MAX_CASES: usize = 64;

/// The parts of a claim may be repeated in its cases, up to this many characters in all.
const MAX_REPEATED: usize = 1 << 22;

fn number(value: i8) -> Expression {
    Expression::integer(value)
}

pub(super) fn always(expression: Expression) -> Cases {
    vec![(Condition::ALWAYS, expression)]
}

/// The cases where `condition` holds too.
fn under(condition: &Condition, cases: Cases) -> impl Iterator<Item = (Condition, Expression)> {
    cases.into_iter().map(|(own, value)| (condition.clone().and(own), value))
}

impl Scope<'_> {
    /// An expression that has no cases.
    pub fn plain(&mut self, node: Node) -> Result<Expression> {
        let (span, advice) = (node.span, "write each case as its own equation, with its range");
        let only = self.cases(node)?.into_iter().exactly_one();
        only.map(|case| case.1).map_err(|_| span.fault("there can be no cases here", advice))
    }

    pub fn cases(&mut self, node: Node) -> Result<Cases> {
        use Operator::*;
        let (source, Node { form, span }) = (self.source, node);
        let is_exponential = self.series == Some(Generating::Exponential);
        let is_series = |node: &Node| self.series.is_some() && node.letters().contains(&'x');
        let cases = match form {
            Form::Number(figure) => {
                let is_exact = !figure.to_string().ends_with(['%', '.']);
                let what = "a formula cannot hold this";
                let advice = "write an exact fraction, or claim the value alone, as in: a(5) = 7.18%";
                let value = figure.value().filter(|_| is_exact);
                always(Expression::fraction(&value.ok_or_else(|| span.fault(what, advice))?))
            }
            Form::Letter(letter) => always(self.letter(letter, span)?),
            Form::Term { name, subscripts, arguments } => {
                let [subscripts, arguments] = [subscripts, arguments]
                    .map(|all| all.into_iter().map(|own| self.plain(own)).try_collect());
                always(self.term(name, subscripts?, arguments?, span)?)
            }
            Form::Apply(If, operands) => self.choice(operands, span)?,
            Form::Apply(operator @ (Summation | Multiplication), operands) => {
                always(self.iterated(operator, operands)?)
            }
            Form::Apply(Power, mut operands)
                if is_exponential && matches!(operands[0].letter(), Some('e' | 'E')) =>
            {
                self.applied(Exp, operands.split_off(1), span)?
            }
            // Round a whole number or a series, square and curly brackets can only group.
            Form::Apply(Enclosed, inner) if !is_series(&inner[0]) && !self.is_whole(&inner[0]) => {
                let inner = source.at(inner[0].span);
                return span.either(&format!("floor({inner})"), &format!("({inner})"));
            }
            Form::Apply(Mod, operands) if operands[0].of(Sum).is_some() => {
                return span.either("(n + 1) mod 2", "n + (1 mod 2), or for a congruence n + 1 (mod 2)");
            }
            Form::Apply(Remainder | Mod | WholeQuotient, all)
                if all.last().is_some_and(Node::may_be_negative) =>
            {
                return span.refuse("programs differ on a negative divisor", "write it with floor(a/b)");
            }
            Form::Apply(Remainder | Mod, all) if !self.is_whole(&all[0]) => {
                return span.refuse("programs differ on the remainder of a fraction", "put it in floor(...)");
            }
            // Maple rounds a tie away from 0, which is a third way if it is negative.
            Form::Apply(Round, all) if all[0].may_be_negative() && source.doubt(all[0].span, true) => {
                self.applied(RoundOutwards, all, span)?
            }
            Form::Apply(operator, operands) => {
                let outer = self.has_pi;
                self.has_pi |= matches!(operator, Cos | Sin);
                let cases = self.applied(operator, operands, span);
                self.has_pi = outer;
                cases?
            }
            Form::Data(_) | Form::Chain(..) => return Err(misuse(List, span)),
        };
        self.require_few(cases.len(), span).map(|()| cases)
    }

    /// Whether it is plainly a whole number.
    fn is_whole(&self, node: &Node) -> bool {
        use Operator::*;
        match &node.form {
            Form::Number(figure) => matches!(figure, Figure::Exact(_)),
            Form::Apply(Floor | Ceiling | Round | WholeQuotient, _) => true,
            Form::Apply(Quotient | Root | Cos | Sin | Exp | Sinh | Cosh, _) => false,
            Form::Apply(Power, sides) if sides[1].may_be_negative() => false,
            Form::Apply(_, parts) => parts.iter().all(|part| self.is_whole(part)),
            _ => !node.is_term() || self.subject.answers != Answers::Fraction,
        }
    }

    fn require_few(&self, cases: usize, span: Span) -> Result<()> {
        if cases <= MAX_CASES && (cases < 2 || cases * (span.end - span.start) <= MAX_REPEATED) {
            return Ok(());
        }
        let what = format!("it has too many cases: the limit is {MAX_CASES}, or fewer if they are long");
        Err(span.error(ErrorKind::Limit, &what, "check them one at a time"))
    }

    /// `if(c, a, d, b, e)`: the value after the first test that holds, or else the last.
    fn choice(&mut self, mut operands: Vec<Node>, span: Span) -> Result<Cases> {
        let is_open = operands.len() < 3 || operands.len().is_multiple_of(2);
        span.refuse_if(is_open, "this has no value for the last case", "write if(n > 3, a, b)")?;
        let (other, mut cases, mut untried) =
            (operands.remove(operands.len() - 1), Vec::new(), Condition::ALWAYS);
        for (test, value) in operands.into_iter().tuples() {
            let test = self.condition(test)?;
            cases.extend(under(&untried.clone().and(test.clone()), self.cases(value)?));
            self.require_few(cases.len(), span)?;
            untried = untried.and(test.negated());
            self.tests.push(test);
        }
        cases.extend(under(&untried, self.cases(other)?));
        Ok(cases)
    }

    fn iterated(&mut self, operator: Operator, operands: Vec<Node>) -> Result<Expression> {
        let [body, index, first, last] = operands.try_into().expect("the parser gives a sum four operands");
        let letter = index.letter().filter(|own| !"xqeE".contains(*own) && !self.letters.contains_key(own));
        let letter =
            letter.ok_or_else(|| index.span.fault("this letter is in use already", "sum over another"))?;
        let mut all = vec![self.plain(first)?, self.plain(last)?];
        self.letters.insert(letter, letter);
        all.push(self.plain(body)?);
        self.letters.remove(&letter);
        let function = if operator == Operator::Summation { Function::Sum } else { Function::Product };
        Ok(Expression::Call(function(letter), all))
    }

    /// The operator on each choice of a case for every operand.
    fn applied(&mut self, operator: Operator, operands: Vec<Node>, span: Span) -> Result<Cases> {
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
            all.extend(under(&condition, self.operate(operator, values, span)?));
        }
        Ok(all)
    }

    fn operate(&self, operator: Operator, values: Vec<Expression>, span: Span) -> Result<Cases> {
        use Operator::*;
        let half = || number(1) / number(2);
        let (ceiling, call) =
            (|a| Expression::Ceiling(Box::new(a)), |function, a| Expression::Call(function, vec![a]));
        let count = values.len();
        let mut values = values.into_iter();
        let mut next = || values.next().expect("the operands were counted");
        Ok(always(match (operator, count) {
            (Sum, _) => values.sum(),
            (Product, _) => values.product(),
            (Max | Min, 2..) => return self.extreme(values.collect(), operator == Max, span),
            (Bracketed | Enclosed, 1) => next(),
            (Negative, 1) => -next(),
            (Quotient, 2) => next() / next(),
            (WholeQuotient, 2) => (next() / next()).floor(),
            (Remainder | Mod, 2) => Expression::Remainder(Box::new(next()), Box::new(next())),
            // `pow` would drop the exponent of 1, and with it any pole that it has.
            (Power, 2) => match (next(), next()) {
                (base, exponent) if exponent == number(1) => base,
                (base, exponent) => Expression::Power(base.into(), exponent.into()),
            },
            (Root, 1) => next().pow(half()),
            (Binomial, 2) => next().choose(next()),
            (Factorial, 1) => Expression::Factorial(Box::new(next())),
            (Floor, 1) => next().floor(),
            (Ceiling, 1) => ceiling(next()),
            // A tie goes to the even number in Mathematica and Python, and up in PARI.
            (Round, 1) if self.source.doubt(span, true) => {
                let (halved, quarter) = (next() / number(2), number(1) / number(4));
                (halved.clone() + quarter.clone()).floor() + ceiling(halved - quarter)
            }
            (RoundOutwards, 1) => {
                let (a, rounded) = (next(), |twice: Expression| ((twice + number(1)) / number(2)).floor());
                rounded(call(Function::Abs, a.clone()) + a.clone())
                    - rounded(call(Function::Abs, a.clone()) - a)
            }
            (Round, 1) => (next() + half()).floor(),
            (Abs, 1) => match next() {
                a if self.has_only_own_letters(&a) => return self.extreme(vec![a.clone(), -a], true, span),
                a => call(Function::Abs, a),
            },
            (Fibonacci, 1) => call(Function::Fibonacci, next()),
            (Lucas, 1) => call(Function::Lucas, next()),
            (Pi, 0) if self.has_pi => Expression::Letter('π'),
            (Cos | Sin, 1) if let Some(turns) = multiple(&next(), 'π') => {
                call(if operator == Cos { Function::Cosine } else { Function::Sine }, turns)
            }
            (Exp | Sinh | Cosh, 1) if self.series == Some(Generating::Exponential) => {
                let rate = multiple(&next(), 'x').and_then(|rate| rate.evaluate(&Bindings::new()).ok());
                let Some(rate) = rate.filter(|rate| rate.is_integer()) else {
                    return span.refuse("this is not of a whole multiple of x", "claim a formula instead");
                };
                let [up, down] = [rate.clone(), -rate]
                    .map(|rate| Expression::Letter('q').pow(Expression::fraction(&rate)));
                match operator {
                    Exp => up,
                    _ => (up + if operator == Cosh { down } else { -down }) / number(2),
                }
            }
            _ => return Err(misuse(operator, span)),
        }))
    }

    /// Whether it varies, and only with the question's letters. Only then can it be part of a condition.
    pub fn has_only_own_letters(&self, expression: &Expression) -> bool {
        let letters = expression.letters();
        !letters.is_empty() && letters.iter().all(|letter| self.subject.letters.contains(letter))
    }

    /// Cases where the question's letters decide between the values, and else absolute values.
    fn extreme(&self, mut values: Vec<Expression>, is_greatest: bool, span: Span) -> Result<Cases> {
        let (count, mut cases) = (values.len(), always(values.remove(0)));
        for next in values {
            let better = |(condition, best): (Condition, Expression)| {
                let (a, b) = if is_greatest { (&best, &next) } else { (&next, &best) };
                let (gap, stays) =
                    (a.clone() - b.clone(), Condition::Compare(a.clone(), Order::AtLeast, b.clone()));
                if self.has_only_own_letters(&gap) {
                    return under(&condition, vec![(stays.negated(), next.clone()), (stays, best)]).collect();
                }
                let size = Expression::Call(Function::Abs, vec![gap]);
                vec![(condition, (best + next.clone() + if is_greatest { size } else { -size }) / number(2))]
            };
            cases = cases.into_iter().flat_map(better).collect();
            // Each absolute value doubles the length, as a further case would.
            self.require_few(cases.len().max(count * count), span)?;
        }
        Ok(cases)
    }
}

fn misuse(operator: Operator, span: Span) -> Error {
    use Operator::*;
    match operator {
        Pi | Cos | Sin => span.fault("this has no exact value", "write a cosine or a sine as in cos(Pi*n/2)"),
        Exp | Sinh | Cosh => span.fault("this has no exact value", "it is read only after E.g.f.:"),
        Rest => span.fault(
            "an asymptotic or unfinished claim cannot be checked",
            "claim an exact formula; only a generating function may end as in + O(x^4)",
        ),
        List | And | Or | Even | Odd | OneOf | Residues | Interval | Coefficient => span.fault(
            "this cannot be part of a formula",
            "write C(n,k), numbers without commas, and cases as if(n > 3, a, b)",
        ),
        _ => span
            .fault("this function has the wrong number of arguments", "write it as in floor(n/2) or C(n,2)"),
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
