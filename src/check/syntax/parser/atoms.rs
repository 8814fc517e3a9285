//! The rules `atom`, `term` and `brackets`, and the arguments that each language gives a function.

use itertools::Itertools;

use super::cursor::Parser;
use crate::Result;
use crate::check::condition::Order;
use crate::check::figure::{Figure, Grouping};
use crate::check::syntax::source::Span;
use crate::check::syntax::tree::{Form, Node, Operator, apply};
use crate::check::syntax::vocabulary::Kind;

impl Parser<'_> {
    pub fn atom(&mut self) -> Result<Node> {
        let start = self.span(0);
        let Some(kind) = self.kind(0).cloned().filter(|_| self.starts_value(0)) else {
            return Err(self.unexpected());
        };
        self.at += usize::from(self.past(0) == 1);
        let form = match kind {
            Kind::Number(digits) => {
                let is_sign_of_number = self.sees(0, &["%"]) && !self.is_spaced();
                if is_sign_of_number && self.starts_value(1) && self.span(0).end < self.span(1).start {
                    return self.last().to(self.span(0)).either("25/100 * x", "25 mod x");
                }
                let is_percentage = !self.starts_value(1) && self.skip(&["%"]);
                self.number(&(digits + if is_percentage { "%" } else { "" }))?
            }
            Kind::Letter(letter) => Form::Letter(letter),
            Kind::Name(name) => self.term(name)?,
            Kind::Function(operator) => self.function(operator)?,
            Kind::Sign(name @ ("if" | "mod")) => {
                let (is_round, all) = (self.sees(0, &["("]), self.arguments()?);
                // In PARI, Mod(1,3) is a class of numbers, and 0<n<2 is (0<n)<2.
                let is_chain = |part: &Node| matches!(&part.form, Form::Chain(_, orders) if orders.len() > 1);
                let differs =
                    self.source.at(start) == "Mod" || all.iter().flat_map(Node::parts).any(is_chain);
                let advice = "write a remainder as n%3, and a chain as 0 < n && n < 2";
                start.refuse_if(is_round && differs, "PARI gives this another meaning", advice)?;
                Form::Apply(if name == "if" { Operator::If } else { Operator::Remainder }, all)
            }
            Kind::Sign("piecewise") => self.piecewise()?,
            Kind::Sign("inf") => Form::Number(Figure::Infinite),
            Kind::Sign(command @ ("\\frac" | "\\binom")) => {
                let operator = if command == "\\frac" { Operator::Quotient } else { Operator::Binomial };
                Form::Apply(operator, vec![self.latex_argument()?, self.latex_argument()?])
            }
            Kind::Sign("⌊") => Form::Apply(Operator::Floor, self.arguments()?),
            Kind::Sign("⌈") => Form::Apply(Operator::Ceiling, self.arguments()?),
            _ => {
                // Braces after `^` and `_`, and round `\choose`, are LaTeX's own.
                let is_script = self.saw(&["^", "_"]) && self.sees(0, &["{"]);
                let mut inner = self.arguments()?;
                let base = inner[0].of(Operator::Power).unwrap_or(&inner)[0].letter();
                match kind {
                    _ if inner.len() > 1 => Form::Apply(Operator::List, inner),
                    _ if self.source.at(start) == "\\{" => {
                        return start.either("x - floor(x) for the fractional part", "round brackets");
                    }
                    _ if is_script => inner.remove(0).form,
                    // Round a letter or its power they group nothing, so they rather ask for a coefficient.
                    Kind::Sign("[") if base.is_some() => {
                        return start.either("[q^1] a(3) = 9 for a coefficient", "round brackets");
                    }
                    Kind::Sign("(") => Form::Apply(Operator::Bracketed, inner),
                    _ => Form::Apply(Operator::Enclosed, inner),
                }
            }
        };
        Ok(Node { form, span: start.to(self.last()) })
    }

    fn number(&self, digits: &str) -> Result<Form> {
        let advice = "write it as in 12, 0.5 or 1e6, with no commas";
        let wrong = || self.last().fault("this is not a number", advice);
        // Some write 1.500 for fifteen hundred.
        let may_group = digits.split_once('.').is_some_and(|(whole, rest)| whole != "0" && rest.len() == 3);
        let grouping = if may_group && self.doubt(self.last()) { Grouping::Points } else { Grouping::Commas };
        Figure::parse(digits, grouping)?.map(Form::Number).ok_or_else(wrong)
    }

    fn term(&mut self, name: String) -> Result<Form> {
        let (start, mut subscripts) = (self.last(), Vec::new());
        if self.skip(&["_"]) {
            let is_braced = self.sees(0, &["{", "("]);
            subscripts = self.deeper(Self::atom)?.into_items();
            if !is_braced && !self.is_spaced() && (self.sees(0, &["+", "-"]) || self.sees_letter(0)) {
                return self.last().to(self.span(0)).either("a_{n-1}", "a_n - 1");
            }
        }
        let is_called = self.sees(0, &["(", "["]) && !self.is_modulus(0) && !self.is_aside();
        let arguments = if is_called { self.arguments()? } else { Vec::new() };
        let span = start.to(self.last());
        let is_board = ["×", "\\times"].iter().any(|sign| self.source.at(span).contains(sign));
        span.refuse_if(is_board, "these may be the sides of a board", "write a(2,n), or a(2*n)")?;
        Ok(Form::Term { name, subscripts, arguments })
    }

    /// Without braces it is one digit, as in `\frac12`.
    pub fn latex_argument(&mut self) -> Result<Node> {
        if let Some(token) = self.tokens.get_mut(self.at)
            && let Kind::Number(digits) = &mut token.kind
            && digits.len() > 1
            && digits.len() == token.span.end - token.span.start
            && digits.bytes().all(|byte| byte.is_ascii_digit())
        {
            let (digit, start) = (digits.remove(0), token.span.start);
            token.span.start += 1;
            return Ok(Node { form: self.number(&digit.to_string())?, span: Span { start, end: start + 1 } });
        }
        let inner = self.deeper(Self::atom)?.into_operands(Operator::Enclosed);
        Ok(inner.map_or_else(|node| node, |inner| apply(Operator::Bracketed, inner)))
    }

    /// All that is in the brackets that come next.
    pub fn arguments(&mut self) -> Result<Vec<Node>> {
        self.bracketed(|parser| parser.several(",", Self::argument))
    }

    fn argument(&mut self) -> Result<Node> {
        if self.skip(&["..."]) {
            return Ok(Node::dots(self.last()));
        }
        let item = self.test().and_then(|value| self.alternative(value))?;
        Ok(if self.skip(&["\\choose"]) { apply(Operator::Binomial, vec![item, self.sum()?]) } else { item })
    }

    fn function(&mut self, operator: Operator) -> Result<Form> {
        let name = self.last();
        let is_iterated = matches!(operator, Operator::Summation | Operator::Multiplication);
        let operands = match operator {
            Operator::Pi => Vec::new(),
            _ if is_iterated && self.skip(&["_"]) => self.subscripted(operator, name)?,
            // `\sqrt[3]{n}` is another root.
            Operator::Root if self.sees(0, &["["]) && self.source.at(name).starts_with(['√', '\\']) => {
                return Err(self.unexpected());
            }
            Operator::Root if self.source.at(name) == "√" && self.sees_number(0) => vec![self.operand()?],
            _ if !self.sees(0, &["(", "[", "{"]) => {
                let advice = format!("write {}(...)", self.source.at(name));
                return name.refuse("this function has no brackets", &advice);
            }
            _ if is_iterated => {
                let is_symbolic = self.sees(0, &["("]) && self.source.at(name) != "add";
                let mut all = self.arguments()?;
                // PARI's sum(k = a, b, f) is Maple's add(f, k = a..b).
                let is_pari = all.len() == 3;
                if let [Node { form: Form::Chain(sides, _), .. }, last, _] = &mut all[..] {
                    until(sides, last.clone());
                    all = vec![all.remove(2), all.remove(0)];
                } else if is_symbolic {
                    // In Maple and SymPy, such a sum from 3 to 1 is not empty: it takes away the term between.
                    return name.either("add(f, k=a..b)", "sum(k=a,b,f), or prod(k=a,b,f)");
                }
                let wrong = |_| name.fault("this needs a formula and one range", "write sum(k=0,n,...)");
                let [body, range] = all.try_into().map_err(wrong)?;
                let [letter, first, last] = self.iterator(range)?;
                // Maple and Mathematica step from 1/2 to 3/2, where others take the whole numbers.
                let is_rounded = matches!(first.form, Form::Apply(Operator::Floor | Operator::Ceiling, _));
                let is_plain =
                    !self.source.at(first.span).contains(['/', '.', '^', '(', '[', '{', '\\', '√']);
                let (what, advice) = ("this may not be a whole number", "start at its ceiling");
                first.span.refuse_if(!is_pari && !is_rounded && !is_plain, what, advice)?;
                vec![body, letter, first, last]
            }
            _ => self.arguments()?,
        };
        // Mathematica's Binomial[-1, -1] is 1.
        if operator == Operator::Binomial && self.saw(&["]"]) && operands.iter().all(Node::may_be_negative) {
            return name.either("C(a,b), which is 0 for b < 0", "C(a,a-b), which is 0 for b > a");
        }
        Ok(Form::Apply(operator, operands))
    }

    /// `Sum_{k=0..n} f`, or `\sum_{k=0}^n f`. It takes one product, and in the rival reading all that follows.
    fn subscripted(&mut self, operator: Operator, name: Span) -> Result<Vec<Node>> {
        let mut range = self.bracketed(Self::argument)?;
        if self.skip(&["^"]) {
            let Form::Chain(sides, _) = &mut range.form else { return Err(self.unexpected()) };
            until(sides, self.latex_argument()?);
            let goes_on = self.sees_number(0) || self.sees_letter(0) || self.sees(0, &["+", "-"]);
            if goes_on && !self.is_spaced() && !self.saw(&["}", ")"]) {
                return self.last().refuse("it is not clear where this limit ends", "put it in braces");
            }
        }
        let body = self.deeper(if self.doubt(name) { Self::sum } else { Self::product })?;
        // A factor is the same inside a sum and outside it, but that is not so in a product, nor of a remainder.
        let has = |last| body.of(last).is_some();
        let has_factors =
            operator == Operator::Multiplication && (has(Operator::Product) || has(Operator::Quotient));
        if has_factors || has(Operator::Remainder) || has(Operator::WholeQuotient) || self.sees(0, &["mod"]) {
            let advice = "put brackets round it, or round the whole";
            return body.span.refuse("it is not clear where this ends", advice);
        }
        Ok([body].into_iter().chain(self.iterator(range)?).collect())
    }

    /// The letter and its two ends, from `{k, a, b}`, `{k, b}` or `k = a..b`.
    pub fn iterator(&self, range: Node) -> Result<[Node; 3]> {
        let span = range.span;
        let parts = match range.form {
            Form::Chain(mut sides, orders) if orders == [Order::Equal] => {
                let ends = sides.remove(1).into_operands(Operator::Interval).unwrap_or_default();
                [sides, ends].concat()
            }
            Form::Apply(Operator::List, mut parts) => {
                parts.splice(1..1, (parts.len() == 2).then(|| Node::implied(1, span)));
                parts
            }
            _ => Vec::new(),
        };
        // Mathematica's `{k, {n}}` lists the values.
        let is_range =
            |parts: &[Node; 3]| parts[0].letter().is_some() && parts[2].of(Operator::Enclosed).is_none();
        let found = <[Node; 3]>::try_from(parts).ok().filter(is_range);
        found.ok_or_else(|| span.fault("this is no finite range of a letter", "write k=0..n, or {k, 0, n}"))
    }

    /// `Piecewise[{{a, c}, {b, d}}, e]`, as `if(c, a, d, b, e)`.
    fn piecewise(&mut self) -> Result<Form> {
        let mut others = self.arguments()?;
        let all = others.remove(0).into_operands(Operator::Enclosed).unwrap_or_else(Node::into_items);
        let pairs = all.into_iter().map(|pair| {
            let wrong = pair.span.fault("this is not a value and its condition", "write if(n > 3, a, b)");
            <[Node; 2]>::try_from(pair.into_items()).map(|[value, test]| [test, value]).map_err(|_| wrong)
        });
        let mut operands: Vec<_> = pairs.flatten_ok().try_collect()?;
        // Mathematica gives 0 where no condition holds.
        operands.extend(others.into_iter().pad_using(1, |_| Node::implied(0, self.last())));
        Ok(Form::Apply(Operator::If, operands))
    }
}

/// Turns the sides of `k = a` into those of `k = a..last`.
fn until(sides: &mut Vec<Node>, last: Node) {
    let first = sides.remove(sides.len() - 1);
    sides.push(apply(Operator::Interval, vec![first, last]));
}
