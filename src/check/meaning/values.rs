//! Plain numbers: one value, a list of terms, or the rows of a map.

use itertools::Itertools;

use super::scope::Scope;
use crate::Result;
use crate::algebra::expression::Bindings;
use crate::check::figure::Figure;
use crate::check::figure::Grouping::{self, Commas, Points};
use crate::check::syntax::Span;
use crate::check::syntax::tree::{Form, Node, Operator};

/// The number that `node` is, with its sign.
fn lone(node: &Node) -> Option<Figure> {
    match &node.form {
        Form::Number(figure) => Some(figure.clone()),
        Form::Apply(Operator::Negative, inner) => lone(&inner[0])?.negated(),
        _ => None,
    }
}

/// Whether it is a list, or a number that no formula can stand for, such as `7.18%` or `inf`.
pub(super) fn is_figures(node: &Node) -> bool {
    matches!(node.form, Form::Data(_) | Form::Apply(Operator::List | Operator::Initial, _))
        || lone(node).is_some_and(|figure| !matches!(figure, Figure::Exact(_)))
}

/// A whole number or a fraction, as it is written.
pub(super) fn is_number(node: &Node) -> bool {
    lone(node).is_some()
        || node.of(Operator::Quotient).is_some_and(|parts| parts.iter().all(|own| lone(own).is_some()))
}

/// Its rows, and whether dots end it. With `is_one_number`, commas and spaces may group its digits.
pub(super) fn figures(
    scope: &mut Scope,
    node: Node,
    is_one_number: bool,
) -> Result<(Vec<Vec<Figure>>, bool)> {
    let (span, grouping) = (node.span, scope.subject.grouping());
    let (mut rows, goes_on) = match node.form {
        Form::Data(text) if is_one_number && let Some(only) = Figure::parse(&text, grouping)? => {
            (vec![vec![only]], false)
        }
        // Some write 1.500 for fifteen hundred.
        Form::Data(text) if text.contains('.') && scope.source.doubt(span, false) => {
            split(&text, span, Points)?
        }
        Form::Data(text) => split(&text, span, Commas)?,
        Form::Apply(Operator::List | Operator::Initial, mut items) => {
            let goes_on = items.pop_if(|last| matches!(last.of(Operator::Rest), Some([]))).is_some();
            let is_nested = items.iter().all(|item| item.of(Operator::List).is_some());
            let rows =
                if is_nested { items.into_iter().map(Node::into_items).collect() } else { vec![items] };
            let row = |row: Vec<Node>| row.into_iter().map(|item| figure(scope, item)).try_collect();
            (rows.into_iter().map(row).try_collect()?, goes_on)
        }
        _ => (vec![vec![figure(scope, node)?]], false),
    };
    if rows.iter().all(|row| row.len() == 1) {
        rows = vec![rows.concat()];
    }
    Ok((rows, goes_on))
}

fn figure(scope: &mut Scope, node: Node) -> Result<Figure> {
    let (span, advice) = (node.span, "write a formula as: a(n) = ..., and a binomial as C(n,k)");
    match lone(&node) {
        Some(figure) => Ok(figure),
        None if node.letters().is_empty() && !node.has_term() => {
            Ok(Figure::Exact(scope.plain(node)?.evaluate(&Bindings::new())?))
        }
        None => span.refuse("a list holds only numbers", advice),
    }
}

/// Commas or spaces part the numbers, but not both. A line that ends in a comma goes on.
fn split(text: &str, span: Span, grouping: Grouping) -> Result<(Vec<Vec<Figure>>, bool)> {
    let unclear = || {
        let advice = "write the numbers with no commas or spaces in them, as in: 0, 6, 1056";
        span.fault("it is not clear where these numbers start and end", advice)
    };
    let (goes_on, text) =
        (text.ends_with("..."), text.trim_end_matches("...").trim_end_matches([',', ' ', '\n']));
    let could_group = |rest: &str| rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(rest.len()) == 3;
    if text.contains(", ") && text.split(',').skip(1).any(could_group) {
        return Err(unclear());
    }
    let (has_commas, text) = (text.contains(','), text.replace(",\n", ","));
    let figure = |item: &str| {
        let is_whole = !item.trim().contains(' ');
        Figure::parse(item, grouping)?.filter(|_| is_whole).ok_or_else(unclear)
    };
    let row = |line: &str| line.split(if has_commas { ',' } else { ' ' }).map(figure).try_collect();
    Ok((text.lines().map(row).try_collect()?, goes_on))
}
