//! Numbers, letters, calls and brackets.

use super::{Parser, is_call, starts_value};
use crate::Result;
use crate::check::figure::{Figure, Grouping};
use crate::check::reader::source::Span;
use crate::check::reader::tokens::{Kind, Token};
use crate::check::reader::tree::{Form, Node, Operator, joined};

impl<'a> Parser<'a> {
    pub(super) fn atom(&mut self) -> Result<Node> {
        let Some(token) = self.rest.first().filter(|token| starts_value(token) || is_call(self.rest)) else {
            return Err(self.unexpected());
        };
        self.advance();
        let form = match &token.kind {
            Kind::Number(digits) => {
                let digits = &digits[std::mem::take(&mut self.used_digits)..];
                let is_percentage =
                    !self.rest.get(1).is_some_and(starts_value) && self.take(&["%"]).is_some();
                self.number(&format!("{digits}{}", if is_percentage { "%" } else { "" }))?
            }
            Kind::Letter(letter) => Form::Letter(*letter),
            Kind::Name(name) => {
                let mut arguments = Vec::new();
                if self.take(&["_"]).is_some() {
                    self.deepen()?;
                    arguments = self.call()?.map_or_else(|| self.atom().map(|index| vec![index]), Ok)?;
                    self.depth -= 1;
                    if !self.rest.get(1).is_some_and(|next| next.is(&["="])) {
                        return Ok(Node {
                            form: Form::Name(name.clone(), arguments),
                            span: token.span.to(self.last),
                        });
                    }
                }
                arguments.extend(self.call()?.into_iter().flatten());
                Form::Name(name.clone(), arguments)
            }
            Kind::Group(open, inner) => match (*open, self.arguments(inner, token.span)?) {
                ("⌊", inner) => Form::Apply(Operator::Floor, inner),
                ("⌈", inner) => Form::Apply(Operator::Ceiling, inner),
                (_, inner) => joined(Operator::List, inner).form,
            },
            Kind::Sign("inf") => Form::Number(Figure::Infinite),
            Kind::Sign(command @ ("\\frac" | "\\binom")) => {
                let operator = if *command == "\\frac" { Operator::Quotient } else { Operator::Binomial };
                Form::Apply(operator, vec![self.latex_argument()?, self.latex_argument()?])
            }
            Kind::Sign(_) | Kind::Function(_) => {
                let operator = match token.kind {
                    Kind::Function(operator) => operator,
                    Kind::Sign("if") => Operator::If,
                    _ => Operator::Remainder,
                };
                let advice = || format!("write {}(...)", self.source.text(token.span));
                let missing = self.rest.first().is_none_or(|next| !matches!(next.kind, Kind::Group(..)));
                if missing {
                    return Err(self.source.fault(token.span, "this function has no brackets", &advice()));
                }
                Form::Apply(operator, self.call()?.unwrap_or_default())
            }
        };
        Ok(Node { form, span: token.span.to(self.last) })
    }

    fn number(&self, digits: &str) -> Result<Form> {
        let figure = Figure::parse(digits, Grouping::Commas)?;
        figure.map(Form::Number).ok_or_else(|| {
            self.source.fault(self.last, "this is not a number", "write it as in 12, 0.5 or 1e6")
        })
    }

    fn latex_argument(&mut self) -> Result<Node> {
        if let Some(Token { kind: Kind::Number(digits), span }) = self.rest.first()
            && digits.len() > self.used_digits + 1
            && digits.bytes().all(|byte| byte.is_ascii_digit())
        {
            self.used_digits += 1;
            return Ok(Node {
                form: self.number(&digits[self.used_digits - 1..self.used_digits])?,
                span: *span,
            });
        }
        self.deepen()?;
        let argument = self.atom();
        self.depth -= 1;
        argument
    }

    /// The arguments in the brackets that come next, if any do.
    fn call(&mut self) -> Result<Option<Vec<Node>>> {
        let Some(Token { kind: Kind::Group("(" | "[" | "{", inner), span }) = self.rest.first() else {
            return Ok(None);
        };
        self.advance();
        self.arguments(inner, *span).map(Some)
    }

    /// At least one.
    pub(super) fn arguments(&self, tokens: &'a [Token], brackets: Span) -> Result<Vec<Node>> {
        let last = Span { end: brackets.end.min(brackets.start + 1), ..brackets };
        let mut inner = Self { rest: tokens, last, used_digits: 0, ..*self };
        let mut arguments = vec![inner.choice()?];
        while inner.take(&[","]).is_some() {
            arguments.push(inner.choice()?);
        }
        match inner.rest {
            [] => Ok(arguments),
            [start, _, within, ..] if start.is(&["for", ":"]) && within.is(&["in"]) => Ok(arguments),
            _ => Err(inner.unexpected()),
        }
    }
}
