//! Sorts the pieces of a claim into equations, and gives each its conditions.
//!
//! ```text
//! claim = {gap | "G.f." | "E.g.f." | "otherwise" | ["for" | "if"] condition | equation}
//! gap   = "," | ";" | "." | ":" | "and" | "with" | "then" | line end
//! ```
//!
//! A condition belongs to the equation before it, unless it opens a sentence and an equation follows.

use std::mem::take;

use super::lists;
use super::source::{Source, Span};
use super::syntax::{Parser, is_aside, is_call};
use super::tokens::{Kind, Token};
use super::tree::{Form, Node, Operator, apply, head, is_congruence, letters, parts};
use crate::Result;
use crate::check::condition::Order;

#[derive(Clone, Debug)]
pub(super) struct Equation {
    /// `gf` or `egf`.
    pub label: Option<&'static str>,
    /// Every side, or only a formula.
    pub sides: Vec<Node>,
    /// The sides are only congruent, modulo this.
    pub modulus: Option<Node>,
    /// Conditions that come before it, and those that follow it.
    pub preface: Vec<Node>,
    pub guards: Vec<Node>,
    /// It holds where the cases before it do not.
    pub otherwise: bool,
}

/// What stands between two pieces.
#[derive(Clone, Copy, Debug, Default)]
struct Gap {
    comma: bool,
    stop: bool,
    keyword: bool,
    otherwise: bool,
    /// A stop follows the word "otherwise".
    closes: bool,
    ellipsis: Option<Span>,
    label: Option<&'static str>,
}

enum Piece {
    Conditions(Vec<Node>),
    Equation(Node),
    End,
}

pub(super) fn equations(source: &Source, tokens: &[Token]) -> Result<Vec<Equation>> {
    let mut nodes = Vec::new();
    let last = split(source, tokens, Gap::default(), &mut nodes)?;
    let mut pieces = classify(nodes);
    pieces.push((last, Piece::End));
    let (mut equations, mut preface) = (Vec::<Equation>::new(), Vec::new());
    let (mut label, mut otherwise, mut is_prefaced) = (None, false, false);
    for (at, (gap, piece)) in pieces.iter().enumerate() {
        label = gap.label.or(label);
        let ends_values = || matches!(&pieces[at.saturating_sub(1)..], [(_, Piece::Equation(last)), (_, Piece::End)] if letters([last]).is_empty());
        if let Some(span) = gap.ellipsis.filter(|_| !ends_values()) {
            let advice = "write it out, or give a range as in n >= 1 or n = 1..9";
            return Err(source.fault(span, "it is not clear what these dots stand for", advice));
        }
        // As in `if c then A else if d then B`.
        let is_else_if = gap.otherwise
            && gap.keyword
            && matches!((piece, pieces.get(at + 1)), (Piece::Conditions(_), Some((next, Piece::Equation(_)))) if !next.otherwise)
            && equations.last().is_some_and(|last| last.guards.is_empty() && !last.preface.is_empty());
        match equations.last_mut() {
            Some(last)
                if gap.otherwise
                    && !is_else_if
                    && last.guards.is_empty()
                    && (gap.closes || !matches!(piece, Piece::Equation(_))) =>
            {
                last.otherwise = true
            }
            _ => otherwise |= gap.otherwise,
        }
        match piece {
            Piece::Equation(node) => {
                if !take(&mut is_prefaced) && (gap.stop || otherwise) {
                    preface.clear();
                }
                let (sides, modulus) = sides(node);
                let (label, otherwise) = (label.take(), take(&mut otherwise));
                equations.push(Equation {
                    label,
                    sides,
                    modulus,
                    preface: preface.clone(),
                    guards: Vec::new(),
                    otherwise,
                });
            }
            Piece::Conditions(conditions) => {
                let (next_gap, next) = &pieces[at + 1];
                let opens = gap.stop && gap.keyword || gap.comma && !preface.is_empty() && gap.keyword;
                let leads_on = matches!(next, Piece::Equation(_)) && !next_gap.stop;
                let is_header = |last: &Equation| matches!(&last.sides[..], [only] if head(only).is_some());
                if equations.last().is_none_or(|last| is_else_if || (opens || is_header(last)) && leads_on) {
                    if !is_prefaced {
                        preface.clear();
                    }
                    preface.extend(conditions.iter().cloned());
                    is_prefaced = true;
                } else {
                    attach(&mut equations, conditions, gap.comma || gap.stop, matches!(next, Piece::End));
                }
            }
            Piece::End => {}
        }
    }
    Ok(equations)
}

/// The sides of an equation, and its modulus if it is a congruence.
fn sides(node: &Node) -> (Vec<Node>, Option<Node>) {
    let mut sides = if let Form::Chain(sides, _) = &node.form { sides.clone() } else { vec![node.clone()] };
    let is_alone = sides.len() == 1;
    let has_modulus = |last: &mut Node| {
        is_congruence(last) && (!is_alone || matches!(last.form, Form::Apply(Operator::Modulo, _)))
    };
    let Some(Node { form: Form::Apply(_, mut operands), .. }) = sides.pop_if(has_modulus) else {
        return (sides, None);
    };
    let modulus = operands.pop();
    sides.extend(operands);
    (sides, modulus)
}

/// Lists the pieces, and returns the gap after the last.
fn split(source: &Source, tokens: &[Token], mut gap: Gap, nodes: &mut Vec<(Gap, Node)>) -> Result<Gap> {
    const GAPS: [&str; 13] = [",", "&", ":", "and", "...", ";", ".", "\n", "for", "if", "else", "gf", "egf"];
    let tokens = lists::gathered(source, tokens)?;
    let mut parser = Parser::new(source, &tokens);
    let mut is_apart = true;
    while let Some(token) = parser.rest.first() {
        if let Some(sign) = (!is_call(parser.rest) || !is_apart).then(|| parser.take(&GAPS)).flatten() {
            match sign {
                ";" | "." | "\n" => (gap.stop, gap.closes) = (true, gap.otherwise),
                "for" | "if" => gap.keyword = true,
                "..." => gap.ellipsis = Some(token.span),
                "else" => gap.otherwise = true,
                "gf" | "egf" => {
                    gap.label = Some(sign);
                    parser.take(&["="]);
                }
                _ => gap.comma = true,
            }
            is_apart = true;
        } else if let Kind::Group(_, inner) = &token.kind
            && is_aside(parser.rest)
        {
            parser.rest = &parser.rest[1..];
            gap = split(source, inner, Gap { comma: true, ..gap }, nodes)?;
        } else if is_apart {
            let parts = match parser.either()? {
                Node { form: Form::Apply(Operator::And, parts), .. } => parts,
                node => vec![node],
            };
            for part in parts {
                nodes.push((std::mem::replace(&mut gap, Gap { comma: true, ..Gap::default() }), part));
            }
            (gap, is_apart) = (Gap::default(), false);
        } else {
            return Err(parser.unexpected());
        }
    }
    Ok(gap)
}

/// Gathers each run of conditions, reading `m, n >= 2` as two and `n = 4, 6` as one.
fn classify(nodes: Vec<(Gap, Node)>) -> Vec<(Gap, Piece)> {
    let mut pieces: Vec<(Gap, Piece)> = Vec::new();
    for (at, (gap, node)) in nodes.iter().enumerate() {
        let is_plain = |gap: &Gap| {
            gap.comma
                && gap.ellipsis.is_none()
                && !gap.stop
                && !gap.keyword
                && !gap.otherwise
                && gap.label.is_none()
        };
        let has_own_condition = nodes.get(at + 1).is_some_and(|(next, _)| next.keyword || next.otherwise);
        let follows_condition = matches!(pieces.last(), Some((_, Piece::Conditions(_))));
        let mut later = nodes[at + 1..].iter().take(8).take_while(|(gap, _)| is_plain(gap));
        let shared =
            later.find(|(_, node)| !matches!(node.form, Form::Letter(_))).map(|(_, node)| &node.form);
        if let (Form::Number(_), Some((_, Piece::Conditions(conditions)))) = (&node.form, pieces.last_mut())
            && is_plain(gap)
            && !has_own_condition
            && widen(conditions, node)
        {
            continue;
        }
        let condition = match (&node.form, shared, pieces.last()) {
            (Form::Letter(_), Some(Form::Chain(sides, orders)), last)
                if matches!(sides[0].form, Form::Letter(_))
                    && (gap.keyword || last.is_some() && !follows_condition && gap.comma) =>
            {
                let sides = [node].into_iter().chain(&sides[1..]).cloned().collect();
                Some(Node { form: Form::Chain(sides, orders.clone()), span: node.span })
            }
            _ => (gap.keyword && !has_name(node) || is_condition(node, at > 0)).then(|| node.clone()),
        };
        match (condition, pieces.last_mut()) {
            (Some(condition), Some((_, Piece::Conditions(run))))
                if is_plain(gap) && is_inequality(&condition) == run.iter().any(is_inequality) =>
            {
                run.push(condition)
            }
            (Some(condition), _) => pieces.push((*gap, Piece::Conditions(vec![condition]))),
            (None, _) => pieces.push((*gap, Piece::Equation(node.clone()))),
        }
    }
    pieces
}

/// Adds `value` to a last condition of the form `n = 4`, or to both of `m, n = 4`.
fn widen(conditions: &mut [Node], value: &Node) -> bool {
    let mut start = None;
    for condition in conditions.iter_mut().rev() {
        let Form::Chain(sides, orders) = &mut condition.form else { break };
        if orders[..] != [Order::Equal]
            || !matches!(sides[0].form, Form::Letter(_))
            || *start.get_or_insert(sides[1].span.start) != sides[1].span.start
        {
            break;
        }
        match &mut sides[1].form {
            Form::Apply(Operator::List, values) => values.push(value.clone()),
            _ => sides[1] = apply(Operator::List, vec![sides[1].clone(), value.clone()]),
        }
    }
    start.is_some()
}

fn has_name(node: &Node) -> bool {
    matches!(&node.form, Form::Chain(sides, _) if matches!(sides[0].form, Form::Name(..)))
}

fn is_inequality(node: &Node) -> bool {
    matches!(&node.form, Form::Chain(_, orders) if orders.iter().any(|&order| order != Order::Equal))
}

fn is_condition(node: &Node, follows_formula: bool) -> bool {
    match &node.form {
        Form::Apply(operator, _) => matches!(operator, Operator::Or | Operator::Even | Operator::Odd),
        Form::Chain(sides, _) => {
            is_inequality(node)
                || follows_formula
                    && matches!(
                        sides[0].form,
                        Form::Letter(_) | Form::Apply(Operator::Remainder | Operator::Modulo, _)
                    )
                    && !parts(&sides[0]).iter().any(|part| head(part).is_some())
        }
        _ => false,
    }
}

/// Gives conditions to the last equation that is not a single value such as `a(1) = 0`.
/// A closing range is shared by cases that have none, as in `A if n is even, B if n is odd, for n > 3`.
fn attach(equations: &mut [Equation], conditions: &[Node], is_apart: bool, is_last: bool) {
    let is_value = |equation: &Equation| {
        let is_number = |index: &Node| matches!(index.form, Form::Number(_));
        matches!(&equation.sides[0].form, Form::Name(_, indices) if !indices.is_empty() && indices.iter().all(is_number))
    };
    let owner = equations.iter().rposition(|equation| !is_value(equation)).unwrap_or(equations.len() - 1);
    let cases = equations[..owner].iter().rev().take_while(|case| !case.guards.is_empty()).count();
    let is_case = !equations[owner].guards.is_empty() || equations[owner].otherwise;
    let has_ranges = equations[owner - cases..=owner].iter().flat_map(|case| &case.guards).any(is_inequality);
    if is_apart && is_last && is_case && !has_ranges && conditions.iter().all(is_inequality) {
        equations[owner - cases..=owner]
            .iter_mut()
            .for_each(|case| case.preface.extend(conditions.iter().cloned()));
    } else {
        equations[owner].guards.extend(conditions.iter().cloned());
    }
}
