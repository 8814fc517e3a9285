//! The sides of an equation, and the signs between them.

use itertools::Itertools;

use super::cursor::{Parser, STOPS};
use crate::Result;
use crate::check::figure::Figure;
use crate::check::syntax::lexer::Token;
use crate::check::syntax::source::Span;
use crate::check::syntax::tree::{Form, Node, Operator, apply};
use crate::check::syntax::vocabulary::{CLOSERS, Kind, OPENERS};

impl Parser<'_> {
    /// The left side if there is one, the sides that it equals, and the modulus of the last.
    pub fn equation(&mut self) -> Result<(Option<Node>, Vec<Node>, Option<Node>)> {
        let (mut sides, mut sign) = (Vec::new(), self.take(&["≈"]).unwrap_or("="));
        let modulus = loop {
            let (before, start) = (self.last(), self.at);
            self.parameters(&mut sides)?;
            self.take(&["cases"]);
            let side = self.side(sides.is_empty())?;
            let (side, modulus) = if sides.is_empty() { (side, None) } else { self.congruence(side, sign)? };
            let is_rounded = matches!(side.form, Form::Number(Figure::Rounded(_)));
            let next = if modulus.is_some() { None } else { self.take(&["=", "==", "≡", "≈"]) };
            // A closing modulus might be meant for the earlier links too, unless their sign is = and its own is not.
            let is_mod = |skip| self.is_modulus(skip) || self.sees(skip, &["mod"]);
            let mut ahead = self.level(0).take_while(|&skip| !self.sees(skip, &STOPS));
            let is_unclear = match modulus {
                Some(_) => sign == "=" && sides.len() > 1,
                None => sign == "≡" || sign == "==" && (next.is_some() || ahead.any(is_mod)),
            };
            if sign == "≈" && !is_rounded {
                let advice = "claim an exact formula with =, or a value as a decimal";
                return before.refuse("an approximate claim cannot be checked", advice);
            } else if is_unclear {
                let advice = "write each link by itself, as in: a(n) = n*(n-1); a(n) == 0 (mod 2)";
                return before.refuse("it is not clear which links have a modulus", advice);
            } else if next.is_some() && !sides.is_empty() && self.has_gap(start, side.span) {
                let advice = "put ; before an equation and 'for' before a range, or write * for a product";
                return side.span.refuse("this could end one equation and start another", advice);
            }
            sides.push(side);
            let Some(next) = next else { break modulus };
            sign = next;
        };
        let has_left = sides[0].has_term() || sides.len() == 2 && sides[1].has_term();
        let left = (sides.len() > 1 && has_left).then(|| sides.remove(0));
        self.bare_sign.take_if(|_| left.is_some());
        // Without the answer in it, a chain is one value written in several ways, as in `147/2048 = 7.18%`.
        let is_value = sides.iter().all(|side| side.letters().is_empty()) && modulus.is_none();
        if left.is_none() && sides.len() > 1 && !is_value {
            return sides[0].span.refuse("this chain does not start with the answer", "write a(n) = ...");
        }
        // Some write `a(n) mod 3 = -1` for a congruence.
        Ok(match left.as_ref().and_then(|left| left.of(Operator::Mod)).filter(|_| modulus.is_none()) {
            Some([value, own]) if self.doubt(own.span) => (Some(value.clone()), sides, Some(own.clone())),
            _ => (left, sides, modulus),
        })
    }

    /// Whether the side that starts at this token has a line end in it, or two values with only space between them.
    fn has_gap(&self, start: usize, side: Span) -> bool {
        let is_value = |token: &Token, brackets| !matches!(token.kind, Kind::Sign(_)) || token.is(brackets);
        let is_gap = |(one, next): (&Token, &Token)| {
            one.span.end < next.span.start && is_value(one, &CLOSERS) && is_value(next, &OPENERS)
        };
        self.source.at(side).contains('\n') || self.tokens[start..self.at].iter().tuple_windows().any(is_gap)
    }

    /// Takes the modulus off a right side. Without brackets, `mod` may also give a remainder.
    fn congruence(&mut self, side: Node, sign: &str) -> Result<(Node, Option<Node>)> {
        let is_congruence = side.of(Operator::Mod).is_some_and(|operands| {
            // Nobody writes `1 mod 2` for the number 1.
            let is_residue = operands[0].natural().zip(operands[1].natural()).is_some_and(|(a, m)| a < m);
            sign == "≡" || is_residue || self.source.doubt(side.span, sign == "==")
        });
        match side.form {
            Form::Apply(Operator::Mod, mut operands) if is_congruence => {
                Ok((operands.remove(0), operands.pop()))
            }
            _ => Ok((side, self.modulus()?)),
        }
    }

    /// `lambda m, n:` and `n ->` give the left side its arguments.
    fn parameters(&mut self, sides: &mut Vec<Node>) -> Result<()> {
        let start = self.span(0);
        let letters = if self.skip(&["lambda"]) {
            let letters = self.several(",", Self::atom)?;
            self.expect(&[":"]).map(|()| letters)?
        } else if self.sees(self.past(0), &["->"]) {
            let letters = if self.sees(0, &["("]) { self.arguments()? } else { vec![self.atom()?] };
            self.expect(&["->"]).map(|()| letters)?
        } else {
            return Ok(());
        };
        let is_moved = letters.iter().any(|own| own.letter().is_none());
        start.to(self.last()).refuse_if(is_moved, "a parameter must be a letter", "write a(n+1) = ...")?;
        match &mut sides[..] {
            [Node { form: Form::Term { arguments, .. }, .. }] if arguments.is_empty() => *arguments = letters,
            [] => {
                let form = Form::Term { name: "a".into(), subscripts: Vec::new(), arguments: letters };
                sides.push(Node { form, span: start.to(self.last()) });
            }
            _ => return start.refuse("the left side has its letters already", "write a(n) = ..."),
        }
        Ok(())
    }

    fn side(&mut self, is_first: bool) -> Result<Node> {
        if let Some(data) = self.data(is_first) {
            return Ok(data);
        }
        let is_variable = matches!(self.kind(1), Some(Kind::Letter('x' | 'q'))) && self.sees(2, &["^"]);
        if self.sees(0, &["["]) && is_variable && self.past(0) == 5 && self.starts_value(5) {
            let mut operands = self.bracketed(|parser| parser.several("^", Self::atom))?;
            operands.push(self.product()?);
            return Ok(apply(Operator::Coefficient, operands));
        }
        let value = self.value()?;
        let is_in_clause = |&skip: &usize| !self.ends(skip) || self.sees(skip, &["and"]);
        let has_else = || self.level(1).take_while(is_in_clause).any(|skip| self.sees(skip, &["else"]));
        if !self.sees(0, &["if"]) || !has_else() {
            return Ok(value);
        }
        let choice = self.alternative(value)?;
        if self.sees(usize::from(self.sees(0, &[","])), &["for"]) || self.is_condition(1) || self.is_aside() {
            let (whole, last) = ("(A if n < 9 else B) for n > 3", "A if n < 9, B if n >= 9");
            return self.span(0).either(whole, last);
        }
        Ok(choice)
    }

    /// Two or more plain numbers, if that is all that comes next. Only a bare list may go on over several lines.
    fn data(&mut self, is_bare: bool) -> Option<Node> {
        let is_value = |skip| self.sees_number(skip) || self.sees(skip, &["inf"]);
        let is_numeric = |&skip: &usize| {
            is_value(skip)
                || self.sees(skip, &[",", "-", "/", "%", "..."])
                || is_bare && self.sees(skip, &["\n"])
        };
        let run = (0..).take_while(is_numeric).count();
        let end = (1..=run).rev().find(|&end| {
            self.ends(end) && !self.sees(end - 1, &[",", "-", "/"]) && !self.sees(end - 1, &STOPS)
        })?;
        // A minus between two numbers may subtract, so some other two must stand apart. In `1 -1` either may be meant.
        let is_gap =
            |skip| self.sees(skip, &[",", "\n"]) || is_value(skip) && !self.sees(skip - 1, &["-", "/"]);
        let is_signed = |skip| self.sees(skip, &["-"]) && self.span(skip - 1).end < self.span(skip).start;
        ((1..end).any(is_gap) || (1..end).any(is_signed) && self.source.doubt(self.span(0), false))
            .then_some(())?;
        let (start, mut text) = (self.span(0), String::new());
        for _ in 0..end {
            if !text.is_empty() && self.is_spaced() && !self.sees(0, &[",", "/", "%"]) && !self.saw(&["/"]) {
                let gap = Span { start: self.last().end, end: self.span(0).start };
                text.push(if self.source.at(gap).contains('\n') { '\n' } else { ' ' });
            }
            text += match self.kind(0) {
                Some(Kind::Number(digits)) => digits,
                Some(Kind::Sign(sign)) => sign,
                _ => unreachable!("the run has only numbers and signs"),
            };
            self.at += 1;
        }
        Some(Node { form: Form::Data(text), span: start.to(self.last()) })
    }
}
