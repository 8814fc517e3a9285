//! The tree of a claim.

use std::collections::BTreeSet;

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::source::Span;
use crate::check::condition::Order;
use crate::check::figure::Figure;

pub(in crate::check) struct Tree {
    pub sentences: Vec<Vec<Written>>,
    /// The index of the first term, where an offset line gives it.
    pub offset: Option<(u64, Span)>,
    pub remarks: Vec<Span>,
}

/// One statement as it is written: `For n > 3, a(n) = A if n is even, B otherwise`.
pub(in crate::check) struct Written {
    pub span: Span,
    pub label: Option<Generating>,
    pub left: Option<Node>,
    pub cases: Vec<Case>,
    /// The conditions that all its cases share.
    pub range: Vec<Node>,
}

pub(in crate::check) struct Case {
    /// Each is claimed to equal the left side.
    pub sides: Vec<Node>,
    /// It makes a congruence of the last of those.
    pub modulus: Option<Node>,
    pub guard: Option<Node>,
    /// It has no guard, and applies where no other case does.
    pub is_otherwise: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::check) enum Generating {
    Ordinary,
    Exponential,
}

#[derive(Clone, Debug)]
pub(in crate::check) struct Node {
    pub form: Form,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub(in crate::check) enum Form {
    Number(Figure),
    /// Several plain numbers, as text, since the question decides whether `1,360` is one number or two.
    Data(String),
    Letter(char),
    /// The answer by one of its names, as in `a(n-1)` or `K_{3,n}(q)`.
    Term {
        name: String,
        subscripts: Vec<Node>,
        arguments: Vec<Node>,
    },
    Apply(Operator, Vec<Node>),
    /// Comparisons, with one more side than orders.
    Chain(Vec<Node>, Vec<Order>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[rustfmt::skip]
pub(in crate::check) enum Operator {
    Sum, Negative, Product, Quotient, WholeQuotient, Remainder, Power, Root, Binomial, Factorial,
    Floor, Ceiling, Round, RoundOutwards, Abs, Max, Min, Fibonacci, Lucas, Exp, Sinh, Cosh, Cos, Sin, Pi,
    If, And, Or, Even, Odd, List, Signature,
    /// In round brackets; in square or curly ones, which some use for the whole or the fractional part.
    Bracketed, Enclosed,
    /// `a mod m`, which is a remainder or the end of a congruence.
    Mod,
    /// `a..b`.
    Interval,
    /// A range, as opposed to a case after `if`. Of a letter alone it is `for all n`, which holds everywhere.
    Every,
    /// What a value may be. `Residues` has a modulus first.
    OneOf, Residues,
    /// These two take a formula, a letter, and the letter's first and last value.
    Summation, Multiplication,
    /// `[x^n] f`, as x, n and f.
    Coefficient,
    /// `O(x^4)`, or dots with no operand.
    Rest,
    /// The first terms of a recurrence.
    Initial,
}

impl Node {
    /// A whole number that is implied at `span`.
    pub fn implied(number: u64, span: Span) -> Self {
        Self { form: Form::Number(Figure::Exact(BigInt::from(number).into())), span }
    }

    /// The dots that end a list or a series.
    pub fn dots(span: Span) -> Self {
        Self { form: Form::Apply(Operator::Rest, Vec::new()), span }
    }

    /// The operands, if it applies `operator`.
    pub fn of(&self, operator: Operator) -> Option<&[Node]> {
        match &self.form {
            Form::Apply(own, operands) if *own == operator => Some(operands),
            _ => None,
        }
    }

    /// The operands if it applies `operator`, and otherwise the node back.
    pub fn into_operands(self, operator: Operator) -> Result<Vec<Node>, Node> {
        match self.form {
            Form::Apply(own, operands) if own == operator => Ok(operands),
            _ => Err(self),
        }
    }

    /// Its items, or itself if it is no list.
    pub fn into_items(self) -> Vec<Node> {
        self.into_operands(Operator::List).unwrap_or_else(|only| vec![only])
    }

    pub fn letter(&self) -> Option<char> {
        if let Form::Letter(letter) = self.form { Some(letter) } else { None }
    }

    pub fn natural(&self) -> Option<u64> {
        let Form::Number(Figure::Exact(value)) = &self.form else { return None };
        value.to_u64().filter(|_| value.is_integer())
    }

    pub fn is_term(&self) -> bool {
        matches!(self.form, Form::Term { .. })
    }

    /// Whether it names one value, as `a(1)` and `K_1(q)` do.
    pub fn is_given(&self) -> bool {
        self.is_term()
            && self.letters().iter().all(|letter| "qx".contains(*letter))
            && self.parts().iter().any(|part| part.natural().is_some())
    }

    pub fn may_be_negative(&self) -> bool {
        use Operator::*;
        self.parts().iter().any(|part| matches!(part.form, Form::Apply(Negative | Cos | Sin | Abs, _)))
    }

    pub fn has_term(&self) -> bool {
        self.parts().iter().any(|part| part.is_term())
    }

    /// Itself and all that is in it.
    pub fn parts(&self) -> Vec<&Node> {
        let (mut parts, mut at) = (vec![self], 0);
        while let Some(part) = parts.get(at) {
            match &part.form {
                Form::Apply(_, inner) | Form::Chain(inner, _) => parts.extend(inner),
                Form::Term { subscripts, arguments, .. } => parts.extend(subscripts.iter().chain(arguments)),
                _ => {}
            }
            at += 1;
        }
        parts
    }

    /// Its letters, less those that any sum or product in it runs over.
    pub fn letters(&self) -> BTreeSet<char> {
        let parts = self.parts();
        let sums = parts
            .iter()
            .filter_map(|part| part.of(Operator::Summation).or(part.of(Operator::Multiplication)));
        let bound = sums.filter_map(|operands| operands[1].letter()).collect();
        &parts.iter().filter_map(|part| part.letter()).collect::<BTreeSet<_>>() - &bound
    }
}

fn span_of(nodes: &[Node]) -> Span {
    nodes.iter().fold(nodes[0].span, |span, node| span.to(node.span))
}

pub(in crate::check) fn apply(operator: Operator, operands: Vec<Node>) -> Node {
    Node { span: span_of(&operands), form: Form::Apply(operator, operands) }
}

/// The operator over two or more operands, or the only one.
pub(in crate::check) fn joined(operator: Operator, mut operands: Vec<Node>) -> Node {
    if operands.len() == 1 { operands.remove(0) } else { apply(operator, operands) }
}

pub(super) fn chain(sides: Vec<Node>, orders: Vec<Order>) -> Node {
    Node { span: span_of(&sides), form: Form::Chain(sides, orders) }
}
