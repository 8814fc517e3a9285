//! From a tree to conditions.

use std::collections::BTreeSet;
use std::iter::repeat;

use itertools::{Itertools, izip};

use super::scope::Scope;
use crate::Result;
use crate::algebra::expression::{Bindings, Expression};
use crate::check::condition::{Condition, Order};
use crate::check::syntax::tree::{Form, Node, Operator, apply};

fn any(mut parts: Vec<Condition>) -> Condition {
    if parts.len() == 1 { parts.remove(0) } else { Condition::Any(parts) }
}

impl Scope<'_> {
    /// That all of these hold, and the letters that they give a range.
    pub fn range(&mut self, nodes: Vec<Node>) -> Result<(Condition, BTreeSet<char>)> {
        let (mut all, mut ranged) = (Condition::ALWAYS, BTreeSet::new());
        for node in nodes {
            let (span, letters) = (node.span, node.of(Operator::Every).map(|_| node.letters()));
            ranged.extend(letters.iter().flatten().filter_map(|own| self.letters.get(own)));
            let parts = self.condition(node)?.into_parts();
            // Nobody bounds a letter twice on one side, so `n = 1..3, n = 3..6` rather means two ranges.
            for &letter in &self.subject.letters {
                let comparisons = parts.iter().filter(|own| matches!(own, Condition::Compare(..)));
                let bounds = comparisons.map(|own| own.bounds(letter));
                let (lows, highs): (Vec<_>, Vec<_>) = bounds.map(|own| (own.low, own.high)).unzip();
                let is_twice = [lows, highs].iter().any(|ends| ends.iter().flatten().count() > 1);
                span.refuse_if(is_twice, "this bounds a letter twice", "join two ranges with 'or'")?;
            }
            all = all.and(Condition::All(parts));
        }
        Ok((all, ranged))
    }

    pub fn condition(&mut self, node: Node) -> Result<Condition> {
        use Operator::*;
        let Node { form, span } = node;
        let number = |value| Node::implied(value, span);
        let mut each = |parts: Vec<Node>| parts.into_iter().map(|part| self.condition(part)).try_collect();
        match form {
            Form::Apply(Every, mut only) if only[0].letter().is_some() => {
                self.plain(only.remove(0)).map(|_| Condition::ALWAYS)
            }
            Form::Apply(And | Bracketed | Every, parts) => Ok(Condition::All(each(parts)?)),
            Form::Apply(Or, parts) => Ok(Condition::Any(each(parts)?)),
            // In a program, `if n % 2` asks for a remainder other than 0.
            Form::Apply(Remainder, operands) => {
                self.link(apply(Remainder, operands), Order::Unequal, number(0))
            }
            Form::Apply(parity @ (Even | Odd), only) => {
                let residue = apply(Remainder, [only, vec![number(2)]].concat());
                self.link(residue, Order::Equal, number((parity == Odd).into()))
            }
            Form::Chain(sides, orders) => {
                let links = sides.into_iter().tuple_windows().zip(orders);
                self.links(links.map(|((left, right), order)| (left, order, right))).map(Condition::All)
            }
            _ => span.refuse("this is no condition", "compare it with something, as in: for n >= 4"),
        }
    }

    fn links(&mut self, all: impl Iterator<Item = (Node, Order, Node)>) -> Result<Vec<Condition>> {
        all.map(|(left, order, right)| self.link(left, order, right)).collect()
    }

    fn link(&mut self, left: Node, order: Order, right: Node) -> Result<Condition> {
        use {Operator::*, Order::*};
        let (span, whole, other) = (left.span.to(right.span), left.clone(), right.clone());
        Ok(match (left.form, order, right.form) {
            (_, Unequal, Form::Apply(List | OneOf | Residues, _)) => {
                self.link(whole, Equal, other)?.negated()
            }
            (_, Equal, Form::Apply(Interval, ends)) => {
                Condition::All(self.links(izip!(repeat(whole), [AtLeast, AtMost], ends))?)
            }
            (_, Equal, Form::Apply(OneOf, values)) => {
                any(self.links(izip!(repeat(whole), repeat(Equal), values))?)
            }
            (_, Equal, Form::Apply(Residues, mut residues)) => {
                let modulus = residues.remove(0);
                let less = |residue| apply(Sum, vec![whole.clone(), apply(Negative, vec![residue])]);
                let rests =
                    residues.into_iter().map(|own| apply(Remainder, vec![less(own), modulus.clone()]));
                any(self.links(rests.map(|rest| (rest, Equal, Node::implied(0, span))))?)
            }
            (Form::Apply(Mod | Remainder, _), _, Form::Apply(Negative, _)) => {
                return span.refuse("a remainder is not negative", "write: n == -1 (mod 4)");
            }
            // `(m,n) = (2,3)`. In braces they would have no order.
            (Form::Apply(List, letters), Equal, Form::Apply(List, values))
                if letters.len() == values.len() && self.source.at(span).starts_with('(') =>
            {
                Condition::All(self.links(izip!(letters, repeat(Equal), values))?)
            }
            // The least is above a number if all are, and below it if any is.
            (Form::Apply(extreme @ (Min | Max), values), Less | AtMost | AtLeast | Greater, _) => {
                let links = self.links(izip!(values, repeat(order), repeat(other)))?;
                if (extreme == Min) == matches!(order, AtLeast | Greater) {
                    Condition::All(links)
                } else {
                    any(links)
                }
            }
            _ => {
                let sides = [self.plain(whole)?, self.plain(other)?];
                let advice = "only equations are checked, and a range compares the question's letters, as in: for n >= 4";
                let is_other = !self.has_only_own_letters(&(sides[0].clone() - sides[1].clone()));
                span.refuse_if(is_other, "this is neither an equation nor a range", advice)?;
                // A range may not hold a sum of numbers, so the core must not print one.
                let [left, right] = sides.map(|own| {
                    own.evaluate(&Bindings::new()).map_or(own, |value| Expression::fraction(&value))
                });
                Condition::Compare(left, order, right)
            }
        })
    }
}
