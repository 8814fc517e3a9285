//! The tree of a claim.

use std::collections::BTreeSet;

use num_traits::ToPrimitive;

use super::source::{Source, Span};
use crate::check::condition::Order;
use crate::check::figure::Figure;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Node {
    pub form: Form,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Form {
    Number(Figure),
    Letter(char),
    /// With its subscripts and arguments.
    Name(String, Vec<Node>),
    Apply(Operator, Vec<Node>),
    /// One more side than orders.
    Chain(Vec<Node>, Vec<Order>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Operator {
    Sum,
    Negative,
    Product,
    Quotient,
    WholeQuotient,
    Remainder,
    /// `a (mod m)`, which makes a congruence of the comparison that it ends.
    Modulo,
    Power,
    Root,
    Binomial,
    Factorial,
    Floor,
    Ceiling,
    Abs,
    Max,
    Min,
    Exp,
    If,
    Even,
    Odd,
    And,
    Or,
    List,
    Range,
    /// A wrapper such as `Table`, in which only the first argument matters.
    First,
    /// PARI's `vector`, in which only the last does.
    Last,
    /// A wrapper whose first argument is a generating function.
    Series,
    Recurrence,
    Signature,
}

pub(super) fn apply(operator: Operator, operands: Vec<Node>) -> Node {
    let span = operands[0].span.to(operands[operands.len() - 1].span);
    Node { form: Form::Apply(operator, operands), span }
}

/// The operator over two or more operands, or the only one.
pub(super) fn joined(operator: Operator, mut operands: Vec<Node>) -> Node {
    if operands.len() == 1 { operands.remove(0) } else { apply(operator, operands) }
}

/// The name and indices, if this could be the left side of a definition. `C(n,2)` is a binomial.
pub(super) fn head(node: &Node) -> Option<(&String, &[Node])> {
    let Form::Name(name, indices) = &node.form else { return None };
    (name != "C" || indices.len() != 2 || indices.iter().all(|index| matches!(index.form, Form::Letter(_))))
        .then_some((name, indices))
}

/// Whether a right side makes a congruence: `n + 1 (mod 3)`, or `1 mod 3` and `{1, 2} mod 3`, which can be nothing else.
pub(super) fn is_congruence(side: &Node) -> bool {
    match &side.form {
        Form::Apply(Operator::Modulo, _) => true,
        Form::Apply(Operator::Remainder, operands) => {
            matches!(operands[..], [Node { form: Form::Number(_) | Form::Apply(Operator::List, _), .. }, _])
                && letters(operands).is_empty()
        }
        _ => false,
    }
}

/// What is inside wrappers such as `Table`.
pub(super) fn unwrapped(node: &Node) -> &Node {
    match &node.form {
        Form::Apply(Operator::First, operands) => unwrapped(&operands[0]),
        Form::Apply(Operator::Last, operands) => unwrapped(&operands[operands.len() - 1]),
        _ => node,
    }
}

/// The node and all that is in it, without loop bounds.
pub(super) fn parts(node: &Node) -> Vec<&Node> {
    let mut parts = vec![unwrapped(node)];
    let mut at = 0;
    while let Some(part) = parts.get(at) {
        match &part.form {
            Form::Apply(Operator::Series, inner) => parts.push(unwrapped(&inner[0])),
            Form::Apply(Operator::Recurrence, _) | Form::Number(_) | Form::Letter(_) => {}
            Form::Name(_, inner) | Form::Apply(_, inner) | Form::Chain(inner, _) => {
                parts.extend(inner.iter().map(unwrapped))
            }
        }
        at += 1;
    }
    parts
}

pub(super) fn letters<'a>(nodes: impl IntoIterator<Item = &'a Node>) -> BTreeSet<char> {
    nodes
        .into_iter()
        .flat_map(parts)
        .filter_map(|part| if let Form::Letter(letter) = part.form { Some(letter) } else { None })
        .collect()
}

pub(super) fn natural(node: &Node) -> Option<u64> {
    let Form::Number(Figure::Exact(value)) = &node.form else { return None };
    value.to_u64()
}

/// A decimal, a percentage or `inf`, which no formula can stand for. `7.18*10^-2` is a decimal too.
pub(super) fn inexact(source: &Source, node: &Node) -> Option<Figure> {
    match &node.form {
        Form::Number(Figure::Exact(_)) => None,
        Form::Number(figure) => Some(figure.clone()),
        Form::Apply(Operator::Product, factors) => {
            let [Node { form: Form::Number(Figure::Rounded { digits, power, .. }), .. }, scale] =
                &factors[..]
            else {
                return None;
            };
            let Form::Apply(Operator::Power, raised) = &scale.form else { return None };
            let exponent = match &raised.get(1).filter(|_| natural(&raised[0]) == Some(10))?.form {
                Form::Apply(Operator::Negative, size) => -natural(&size[0])?.to_i32()?,
                _ => natural(&raised[1])?.to_i32()?,
            };
            Figure::rounded(digits.clone(), power + i64::from(exponent), &source.text(node.span)).ok()
        }
        _ => None,
    }
}
