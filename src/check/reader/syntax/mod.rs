//! From tokens to a tree.
//!
//! ```text
//! choice     = ["lambda" letters ":" | letters "->"] either ["if" either "else" choice]
//! either     = both {"or" both}
//! both       = comparison {"and" comparison}
//! comparison = [parity] side [parity] {("=" | "!=" | "<" | "<=" | ">" | ">=" | "in") side}
//! side       = sum [".." sum | "(mod" sum ")" | "\choose" sum | "\over" sum]
//! sum        = product {("+" | "-") product}
//! product    = signed {["*" | "/" | "//" | "%" | "mod"] signed}       from left to right: 21/2n is 21*n/2
//! signed     = ("+" | "-") signed | atom {"!"} ["^" signed]
//! atom       = number ["%"] | letter | "inf" | name ["_" atom] [brackets] | function brackets | brackets
//!            | ("\frac" | "\binom") atom atom
//! brackets   = choice {"," choice} [loop], between ( ), [ ], { }, ⌊ ⌋ or ⌈ ⌉
//! ```

mod atom;

use super::source::{Source, Span};
use super::tokens::{Kind, MAX_DEPTH, Token, too_deep};
use super::tree::{Form, Node, Operator, apply, inexact, joined};
use crate::check::condition::Order;
use crate::runtime::spelling::quoted;
use crate::{Error, Result};

const ORDERS: [(&str, Order); 7] = [
    ("=", Order::Equal),
    ("in", Order::Equal),
    ("!=", Order::Unequal),
    ("<", Order::Less),
    ("<=", Order::AtMost),
    (">=", Order::AtLeast),
    (">", Order::Greater),
];

pub(super) struct Parser<'a> {
    source: &'a Source,
    pub rest: &'a [Token],
    /// The last token taken, or the bracket before the first.
    last: Span,
    depth: usize,
    /// The digits of the next number that LaTeX's one-character arguments have used, as in `\frac12`.
    used_digits: usize,
}

impl<'a> Parser<'a> {
    pub fn new(source: &'a Source, tokens: &'a [Token]) -> Self {
        Self { source, rest: tokens, last: Span { start: 0, end: 0 }, depth: 0, used_digits: 0 }
    }

    fn advance(&mut self) -> Option<&'a Token> {
        let token = self.rest.split_off_first()?;
        self.last = token.span;
        Some(token)
    }

    pub fn take(&mut self, signs: &[&str]) -> Option<&'static str> {
        let Kind::Sign(sign) = self.rest.first().filter(|token| token.is(signs))?.kind else { return None };
        self.advance().map(|_| sign)
    }

    fn deepen(&mut self) -> Result<()> {
        self.depth += 1;
        if self.depth > 2 * MAX_DEPTH { Err(too_deep(self.source, self.last)) } else { Ok(()) }
    }

    pub fn unexpected(&self) -> Error {
        let advice = "add the missing number, letter or bracket, or remove the sign";
        match self.rest.first() {
            Some(token) if !token.is(&["\n"]) => self.source.fault(
                token.span,
                &format!("{} does not belong here", quoted(&self.source.text(token.span))),
                advice,
            ),
            _ => self.source.fault(self.last, "something must follow this", advice),
        }
    }

    fn choice(&mut self) -> Result<Node> {
        let (depth, value) = (self.depth, self.either()?);
        if self.take(&["if"]).is_none() {
            return Ok(value);
        }
        let condition = self.either()?;
        self.take(&["else"]).ok_or_else(|| {
            self.source.fault(condition.span, "this 'if' has no 'else'", "add the other case")
        })?;
        self.deepen()?;
        let other = self.choice()?;
        self.depth = depth;
        Ok(apply(Operator::If, vec![condition, value, other]))
    }

    pub fn either(&mut self) -> Result<Node> {
        self.series("or", Operator::Or, |parser| parser.series("and", Operator::And, Self::comparison))
    }

    fn series(
        &mut self,
        sign: &str,
        operator: Operator,
        part: impl Fn(&mut Self) -> Result<Node>,
    ) -> Result<Node> {
        let mut parts = vec![part(self)?];
        // What follows "and for" is a sentence of its own.
        while !self.rest.get(1).is_some_and(|next| next.is(&["for", "if", "else", "gf"]))
            && self.take(&[sign]).is_some()
        {
            parts.push(part(self)?);
        }
        Ok(joined(operator, parts))
    }

    fn comparison(&mut self) -> Result<Node> {
        let parity = self.take(&["even", "odd"]);
        if self.rest.first().is_some_and(|sign| self.is_approximate(sign.span)) {
            self.advance();
            return self.right_side();
        }
        let (mut sides, mut orders) = (vec![self.side()?], Vec::new());
        let parity = parity.or_else(|| self.take(&["even", "odd"]));
        let parity = parity
            .map(|sign| apply(if sign == "even" { Operator::Even } else { Operator::Odd }, sides.clone()));
        while let Some(&(_, order)) = ORDERS.iter().find(|(sign, _)| self.take(&[sign]).is_some()) {
            orders.push(order);
            sides.push(self.right_side()?);
        }
        let span = sides[0].span.to(self.last);
        Ok(match (parity, orders.is_empty()) {
            (Some(parity), true) => parity,
            (Some(parity), false) => {
                apply(Operator::And, vec![parity, Node { form: Form::Chain(sides, orders), span }])
            }
            (None, true) => sides.remove(0),
            (None, false) => Node { form: Form::Chain(sides, orders), span },
        })
    }

    fn is_approximate(&self, sign: Span) -> bool {
        sign.end - sign.start < 8 && ["≈", "~", "~=", "\\approx"].contains(&&*self.source.text(sign))
    }

    /// The side after the sign that was just taken. Only a decimal says how near `≈` is.
    fn right_side(&mut self) -> Result<Node> {
        let (sign, side) = (self.last, self.side()?);
        if self.is_approximate(sign) && inexact(self.source, &side).is_none() {
            let advice = "claim an exact formula with =, or a value as a decimal";
            return Err(self.source.fault(
                sign,
                "an approximate or asymptotic claim cannot be checked",
                advice,
            ));
        }
        Ok(side)
    }

    fn side(&mut self) -> Result<Node> {
        self.skip_parameters();
        let first = self.sum()?;
        if let Some(token @ Token { kind: Kind::Group(_, inner), .. }) =
            self.rest.first().filter(|token| is_modulus(token))
        {
            self.advance();
            let modulus = joined(Operator::List, self.arguments(&inner[1..], token.span)?);
            return Ok(apply(Operator::Modulo, vec![first, modulus]));
        }
        let operator = match self.take(&["..", "pmod", "\\choose", "\\over"]) {
            Some("..") => Operator::Range,
            Some("pmod") => Operator::Modulo,
            Some("\\choose") => Operator::Binomial,
            Some(_) => Operator::Quotient,
            None => return Ok(first),
        };
        Ok(apply(operator, vec![first, self.sum()?]))
    }

    /// `lambda m, n:` and `n ->` say nothing that the letters of the formula do not.
    fn skip_parameters(&mut self) {
        let length = match self.rest {
            [first, rest @ ..] if first.is(&["lambda"]) => {
                rest.iter().take(16).position(|token| token.is(&[":"])).map_or(0, |at| at + 2)
            }
            [_, arrow, ..] if arrow.is(&["->"]) => 2,
            _ => 0,
        };
        for _ in 0..length {
            self.advance();
        }
    }

    fn sum(&mut self) -> Result<Node> {
        let mut terms = vec![self.product()?];
        while let Some(sign) = self.take(&["+", "-"]) {
            let term = self.product()?;
            terms.push(if sign == "-" { apply(Operator::Negative, vec![term]) } else { term });
        }
        Ok(joined(Operator::Sum, terms))
    }

    fn product(&mut self) -> Result<Node> {
        let fraction = |above, below: Vec<Node>| match below.is_empty() {
            true => joined(Operator::Product, above),
            false => apply(
                Operator::Quotient,
                vec![joined(Operator::Product, above), joined(Operator::Product, below)],
            ),
        };
        let (depth, mut above, mut below) = (self.depth, vec![self.signed()?], Vec::new());
        loop {
            if is_call(self.rest) {
                above.push(self.signed()?);
                continue;
            }
            match self.take(&["*", "/", "//", "%", "mod"]) {
                Some("*") => above.push(self.signed()?),
                Some("/") => below.push(self.signed()?),
                Some(sign) => {
                    self.deepen()?;
                    let operator = if sign == "//" { Operator::WholeQuotient } else { Operator::Remainder };
                    above = vec![apply(
                        operator,
                        vec![fraction(above, std::mem::take(&mut below)), self.signed()?],
                    )];
                }
                None if self.has_implied_factor()? => above.push(self.signed()?),
                None => break,
            }
        }
        self.depth = depth;
        Ok(fraction(above, below))
    }

    fn has_implied_factor(&self) -> Result<bool> {
        let Some(next) = self.rest.first().filter(|next| starts_value(next)) else { return Ok(false) };
        let before = self.source.chars[self.last.start..self.last.end].last();
        match (&next.kind, before) {
            (Kind::Number(_), Some('0'..='9')) if self.used_digits == 0 => Err(self.source.fault(
                next.span,
                "two numbers stand side by side",
                "put a sign between them, or join their digits",
            )),
            (Kind::Number(digits), Some(letter))
                if letter.is_ascii_alphabetic() && self.last.end == next.span.start =>
            {
                let advice = format!("did you mean {letter}^{digits}, or {letter}*{digits}?");
                Err(self.source.fault(self.last.to(next.span), "a number follows a letter", &advice))
            }
            _ => Ok(!(self.depth == 0 && self.last.end < next.span.start && is_aside(self.rest))),
        }
    }

    fn signed(&mut self) -> Result<Node> {
        let depth = self.depth;
        self.deepen()?;
        let node = match self.take(&["+", "-"]) {
            Some("-") => apply(Operator::Negative, vec![self.signed()?]),
            Some(_) => self.signed()?,
            None => {
                let mut base = self.atom()?;
                if self.take(&["!"]).is_some() {
                    base = apply(Operator::Factorial, vec![base]);
                }
                if self.take(&["^"]).is_some() {
                    apply(Operator::Power, vec![base, self.signed()?])
                } else {
                    base
                }
            }
        };
        self.depth = depth;
        Ok(node)
    }
}

pub(super) fn is_modulus(token: &Token) -> bool {
    let Kind::Group(_, inner) = &token.kind else { return false };
    inner.first().is_some_and(|first| first.is(&["pmod"])) && !is_call(inner)
}

fn starts_value(token: &Token) -> bool {
    !is_modulus(token) && (!matches!(token.kind, Kind::Sign(_)) || token.is(&["inf", "\\frac", "\\binom"]))
}

/// Whether `if` or `mod` starts a function here, as in `If[c, a, b]`.
pub(super) fn is_call(tokens: &[Token]) -> bool {
    matches!(tokens, [word, Token { kind: Kind::Group(_, inner), .. }, ..]
        if word.is(&["if", "mod", "pmod"]) && inner.iter().any(|token| token.is(&[","])))
}

/// Whether a range in round brackets comes next, as in `n^2 (n >= 4)` or `n^2 (for even n)`.
pub(super) fn is_aside(tokens: &[Token]) -> bool {
    let [Token { kind: Kind::Group("(", inner), .. }, rest @ ..] = tokens else { return false };
    inner.iter().any(|token| token.is(&["<", "<=", ">", ">=", "even", "odd", "for", "..."]))
        && !inner.iter().any(|token| token.is(&["else", "in"]))
        && rest.first().is_none_or(|next| next.is(&[",", ";", ".", "\n"]))
}
