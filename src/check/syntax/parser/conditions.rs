//! The rules `range`, `test` and `condition`.

use super::cursor::Parser;
use crate::Result;
use crate::check::condition::Order;
use crate::check::syntax::lexer::Token;
use crate::check::syntax::tree::{Form, Node, Operator, apply, chain, joined};
use crate::check::syntax::vocabulary::Kind;

#[rustfmt::skip]
const ORDERS: [(&str, Order); 9] = [
    ("=", Order::Equal), ("==", Order::Equal), ("≡", Order::Equal), ("in", Order::Equal), ("!=", Order::Unequal),
    ("<", Order::Less), ("<=", Order::AtMost), (">=", Order::AtLeast), (">", Order::Greater),
];

impl Parser<'_> {
    /// Whether a comparison of letters starts there, and neither an equation about the answer nor a further case.
    pub fn is_condition(&self, skip: usize) -> bool {
        // As in `m, n >= 2`.
        let is_subject = |own| self.sees_letter(own) && self.sees(own + 1, &[",", "and"]);
        let Some(skip) = (skip..).step_by(2).take(8).find(|&own| !is_subject(own)) else { return false };
        let is_end = |own| self.ends(own) || self.sees(own, &["for", "if", "otherwise", "else", ":", "&"]);
        let mut clause = self.level(skip).take_while(|&own| !is_end(own));
        let is_relation =
            |own| ORDERS.iter().any(|(sign, _)| self.sees(own, &[sign])) || self.sees(own, &["even", "odd"]);
        let is_name = |own| matches!(self.kind(own), Some(Kind::Name(_) | Kind::Sign("g.f." | "e.g.f.")));
        let is_bracketed =
            self.sees(skip, &["("]) && (is_end(self.past(skip)) || self.sees(self.past(skip), &["or"]));
        match clause.find(|&own| is_relation(own)) {
            Some(end) => !(skip..end).any(is_name) && (skip..=end + 1).any(|own| self.sees_letter(own)),
            None => is_bracketed && self.is_condition(skip + 1),
        }
    }

    /// Whether round brackets with a range in them end the clause, as in `n^2 (n >= 4)`. Without the space, they may
    /// be a factor that is 0 or 1.
    pub fn is_aside(&self) -> bool {
        self.sees(0, &["("])
            && self.is_spaced()
            && self.ends(self.past(0))
            && (self.sees(1, &["for", "if"]) && !self.is_call(1) || self.is_condition(1))
    }

    /// Conditions as a sentence gives them. English has no rule of precedence, so `and` and `or` do not mix.
    pub fn range(&mut self) -> Result<Node> {
        let outer = std::mem::replace(&mut self.is_in_range, true);
        let (start, mut all, mut joints) = (self.at, vec![self.first_condition()?], Vec::new());
        loop {
            let gap = 1 + usize::from(self.sees(0, &[","]) && self.sees(1, &["and", "or"]));
            if !(self.sees(gap - 1, &["or"]) || self.sees(0, &[",", "and"]) && self.is_condition(gap)) {
                break;
            }
            self.at += gap;
            let is_or = self.saw(&["or"]);
            // `1 <= m, n <= 5` may put both bounds on both letters.
            let is_shared = matches!(&all[all.len() - 1].form, Form::Chain(sides, _)
                if sides.len() == 2 && sides[0].letters().is_empty() && self.sees_letter(0) && !is_or);
            if is_shared || self.sees(0, &["even", "odd"]) && !is_or || joints.first() == Some(&!is_or) {
                let advice = "write it in full, with brackets, as in: for (n >= 4 and n odd) or n = 1";
                return self.last().refuse("it is not clear what this joins", advice);
            }
            joints.push(is_or);
            all.push(self.condition(true)?);
        }
        self.is_in_range = outer;
        let range = joined(if joints.contains(&true) { Operator::Or } else { Operator::And }, all);
        // A parity that does not follow its letter, as in `odd m, n > 1`, may be meant for the other conditions too.
        let is_subject = |own: &Token| matches!(own.kind, Kind::Letter(_) | Kind::Sign("is" | ")"));
        let is_loose = |at: usize| self.tokens[at].is(&["even", "odd"]) && !is_subject(&self.tokens[at - 1]);
        let is_wide = joints.contains(&true) || !joints.is_empty() && range.letters().len() > 1;
        let (what, advice) = ("it is not clear which letters the parity is for", "write: m odd and m > 1");
        range.span.refuse_if(is_wide && (start.max(1)..self.at).any(is_loose), what, advice)?;
        // In `For n = 1, 2 a(n) = …` and `For all m, n T(m,n) = …`, the range may go on past the comma.
        let is_new = matches!(self.kind(1), Some(Kind::Letter(own)) if !range.letters().contains(own));
        let is_factor = self.starts_value(2) && self.span(1).end < self.span(2).start;
        if self.sees(0, &[","]) && (is_new || self.sees_number(1)) && is_factor {
            return self.span(1).either("a comma after the range", "* for a product");
        }
        Ok(range)
    }

    /// It may be `all n`, or `all positive integers n`.
    fn first_condition(&mut self) -> Result<Node> {
        let [is_all, is_positive] = ["all", "positive"].map(|word| self.skip(&[word]));
        let is_signed = self.skip(&["integers"]) && !is_positive;
        self.last().refuse_if(is_signed, "this takes in negative numbers", "write: for n >= 0")?;
        let condition = self.condition(true)?;
        let (span, one) = (condition.span, Node::implied(1, condition.span));
        match condition.letter() {
            Some(_) if is_positive => Ok(chain(vec![condition, one], vec![Order::AtLeast])),
            Some(_) if is_all => Ok(apply(Operator::Every, vec![condition])),
            _ if is_positive => span.refuse("only a letter may follow 'positive'", "write: for n >= 1"),
            _ => Ok(condition),
        }
    }

    /// Conditions as a program gives them. A value with no comparison is passed on as it is.
    pub fn test(&mut self) -> Result<Node> {
        let all =
            |parser: &mut Self| Ok(joined(Operator::And, parser.several("and", |own| own.condition(false))?));
        let any = self.several("or", all)?;
        // In PARI, && binds no tighter than ||.
        let mixes = |own: &&Node| own.of(Operator::And).is_some() && self.source.at(own.span).contains("&&");
        if let Some(both) = any[1..].iter().find(mixes) {
            return both.span.either("(a || b) && c", "a || (b && c)");
        }
        Ok(joined(Operator::Or, any))
    }

    /// With `has_lists`, commas may join letters, as in `m, n >= 2`, and values, as in `n = 1, 2`.
    fn condition(&mut self, has_lists: bool) -> Result<Node> {
        let parity = self.take(&["even", "odd"]);
        let mut subjects = vec![self.value()?];
        let may_go_on = has_lists && parity.is_none() && subjects[0].letter().is_some();
        while may_go_on && self.sees(0, &[",", "and"]) && self.sees_letter(1) && self.is_condition(1) {
            self.at += 1;
            subjects.push(self.atom()?);
        }
        let (mut sides, mut orders) = (Vec::new(), Vec::new());
        while let Some(&(sign, order)) = ORDERS.iter().find(|(sign, _)| self.skip(&[sign])) {
            let is_equation = matches!(order, Order::Equal | Order::Unequal);
            let side = if is_equation { self.values(sign, has_lists)? } else { self.sum()? };
            let is_chain = !orders.is_empty() && side.of(Operator::Residues).is_some();
            side.span.refuse_if(is_chain, "a chain has no modulus", "write each link by itself")?;
            // `n = 1-3` may be a range, and in `n > 1` with `+ 1` on the next line, the sum may be the formula's.
            let is_sum = |own: &Node| own.of(Operator::Sum).is_some() && own.letters().is_empty();
            let choices = side.of(Operator::OneOf);
            if has_lists && (is_sum(&side) || choices.is_some_and(|all| all.iter().any(is_sum))) {
                return side.span.either("a range, as in n = 1..3", "the number itself");
            } else if subjects.len() > 1 && choices.is_some() {
                return side.span.either("m = 2 and n = 3", "m in {2, 3} and n in {2, 3}");
            }
            sides.push(side);
            orders.push(order);
        }
        self.at += usize::from(self.sees(0, &["is"]) && self.sees(1, &["even", "odd"]));
        let parity = parity.or_else(|| self.take(&["even", "odd"]));
        if parity.is_none() && sides.is_empty() {
            return Ok(joined(Operator::And, subjects));
        }
        if parity.is_some() && sides.iter().any(|side| !side.letters().is_empty()) {
            return self.last().either("n > m and n even", "n > m and m even");
        }
        let parity = parity.map(|word| if word == "even" { Operator::Even } else { Operator::Odd });
        let mut all = Vec::new();
        for subject in subjects {
            all.extend(parity.map(|parity| apply(parity, vec![subject.clone()])));
            let sides = [vec![subject], sides.clone()].concat();
            all.extend((sides.len() > 1).then(|| chain(sides, orders.clone())));
        }
        Ok(joined(Operator::And, all))
    }

    /// What follows `=` or `!=`.
    fn values(&mut self, sign: &'static str, has_lists: bool) -> Result<Node> {
        if self.sees(0, &["{"]) {
            return Ok(apply(Operator::OneOf, self.arguments()?));
        }
        let mut values = vec![self.sum()?];
        if sign == "in" {
            return values[0].span.either("n in {1,5}", "n = 1..5");
        } else if self.skip(&["..", "to"]) {
            values.push(self.sum()?);
            return Ok(apply(Operator::Interval, values));
        }
        // A number with a guard of its own is the next case.
        let ends_item = |parser: &Self| parser.ends(2) || parser.sees(2, &["mod"]) || parser.is_modulus(2);
        while has_lists && self.sees(0, &[","]) && self.sees_number(1) && ends_item(self) {
            self.at += 1;
            if !self.is_spaced() && self.source.at(self.span(0)).len() == 3 {
                return self.span(0).either("n = 1500", "n = 1, 500");
            }
            values.push(self.atom()?);
        }
        let is_bare = self.skip(&["mod"]);
        if is_bare && sign != "≡" && values.iter().any(|value| !value.letters().is_empty()) {
            return self.last().either("m = (n mod 2)", "m == n (mod 2)");
        }
        match if is_bare { Some(self.signed()?) } else { self.modulus()? } {
            Some(modulus) if self.bare_sign == Some(sign) => {
                let advice = "give each its own modulus, or write a remainder, as in: n = 1 or (n mod 4) = 3";
                modulus.span.refuse("this modulus may be meant for an earlier condition too", advice)
            }
            Some(modulus) => Ok(apply(Operator::Residues, [vec![modulus], values].concat())),
            None if sign == "≡" => self.last().refuse("this has no modulus", "write: n == 1 (mod 3)"),
            None => {
                self.bare_sign = Some(sign);
                Ok(joined(Operator::OneOf, values))
            }
        }
    }

    pub fn is_modulus(&self, skip: usize) -> bool {
        self.sees(skip, &["\\pmod"])
            || self.sees(skip, &["("]) && self.sees(skip + 1, &["mod"]) && !self.is_call(skip + 1)
    }

    /// `(mod m)` or `\pmod m`, if that comes next.
    pub fn modulus(&mut self) -> Result<Option<Node>> {
        match self.is_modulus(0) {
            false => Ok(None),
            true if self.skip(&["\\pmod"]) => self.latex_argument().map(Some),
            true => self.bracketed(|parser| parser.expect(&["mod"]).and_then(|()| parser.sum())).map(Some),
        }
    }
}
