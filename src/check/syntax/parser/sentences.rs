//! The rules from `claim` down to `guard`: which conditions belong to which equation.

use itertools::Itertools;

use super::cursor::{Parser, SEPARATORS, STOPS};
use crate::Result;
use crate::check::syntax::source::Span;
use crate::check::syntax::tree::{Case, Form, Generating, Node, Operator, Tree, Written, apply};
use crate::check::syntax::vocabulary::Kind;

const NUMBERS: &str = "this could number the claim, or be part of it";

/// Whether it is only a number or a letter, as the labels `3`, `(1)` and `b` are.
fn is_mark(written: &Written) -> bool {
    use {Form::*, Operator::*};
    let is_plain = |part: &&Node| matches!(part.form, Number(_) | Letter(_) | Apply(Bracketed | Enclosed, _));
    let Case { sides, guard, .. } = &written.cases[0];
    written.left.is_none()
        && written.label.is_none()
        && guard.is_none()
        && sides[0].parts().iter().all(is_plain)
}

impl Parser<'_> {
    pub fn claim(mut self) -> Result<Tree> {
        let (mut sentences, mut offset) = (Vec::<Vec<Written>>::new(), None);
        // The last range that opened a statement, as in `For n > 3, …`, since the last full stop.
        let mut opening = Vec::new();
        loop {
            while let Some(stop) = self.take(&STOPS) {
                opening.retain(|_| stop != ".");
            }
            if self.kind(0).is_none() {
                if let Some((first, _)) = sentences.iter().flatten().next_tuple() {
                    first.span.refuse_if(is_mark(first), NUMBERS, "remove it, or write a(n) = ...")?;
                }
                return Ok(Tree { sentences, offset, remarks: self.remarks });
            } else if offset.is_none() && self.skip(&["offset"]) {
                offset = Some(self.offset()?);
            } else if let [sentence] = &mut sentences[..]
                && let [only] = &mut sentence[..]
                && self.is_last_line_a_range()
            {
                only.range.push(self.keyed_range()?);
            } else {
                sentences.push(self.sentence(sentences.is_empty(), &mut opening)?);
            }
            if self.kind(0).is_some() && !self.sees(0, &[".", "\n", "offset"]) {
                return Err(self.unexpected());
            }
        }
    }

    /// Whether a range follows on a line of its own and ends the claim, as in this program's output.
    fn is_last_line_a_range(&self) -> bool {
        let mut rest = self.level(0).skip_while(|&skip| !self.sees(skip, &STOPS));
        self.saw(&["\n"])
            && !self.tokens[..self.at].iter().any(|token| token.is(&[".", "for", "if", "otherwise"]))
            && self.is_condition(usize::from(self.sees(0, &["for"])))
            && !self.tokens[self.at..].iter().any(|token| matches!(token.kind, Kind::Name(_)))
            && rest.all(|skip| self.sees(skip, &STOPS))
    }

    /// The OEIS's second number only says where the terms first pass 1.
    fn offset(&mut self) -> Result<(u64, Span)> {
        let numbers = self.several(",", Self::atom)?;
        let has_list = self.tokens.iter().any(|token| token.is(&["coefficientlist"]));
        self.remarks.extend(numbers.get(1).map(|second| second.span));
        match numbers.iter().map(Node::natural).collect::<Vec<_>>()[..] {
            [Some(1..), ..] if has_list => numbers[0].span.either("G.f.: f", "G.f.: x^offset*f"),
            [Some(offset)] | [Some(offset), Some(_)] => Ok((offset, numbers[0].span)),
            _ => numbers[0].span.refuse("this is no index", "write it as in: Offset: 1"),
        }
    }

    fn sentence(&mut self, is_first: bool, opening: &mut Vec<Node>) -> Result<Vec<Written>> {
        let mut all = Vec::<Written>::new();
        // Whether the last statement may still get more cases.
        let mut is_open = false;
        loop {
            if let Some(program) = self.program(all.last_mut())? {
                all.extend(program);
                is_open = false;
            } else {
                let mut next = self.statement()?;
                let is_otherwise = next.cases[0].is_otherwise;
                let is_guarded = is_otherwise || next.cases[0].guard.is_some();
                // A range that opens one equation may be meant for those that follow it too.
                let may_share = !opening.is_empty() && next.left.as_ref().is_some_and(|own| !own.is_given());
                if !next.range.is_empty() {
                    opening.clone_from(&next.range);
                } else if may_share && self.source.doubt(next.span, !is_guarded) {
                    next.range.clone_from(opening);
                }
                let may_stand_alone = match &next.cases[0].sides[0].form {
                    Form::Data(_) => all.is_empty(),
                    _ => is_first && all.is_empty() || is_otherwise || next.label.is_some(),
                };
                let is_bare = next.range.is_empty() && next.label.is_none() && next.left.is_none();
                match all.last_mut() {
                    Some(last) if is_open && is_guarded && is_bare => {
                        last.span = last.span.to(next.span);
                        last.cases.extend(next.cases);
                    }
                    _ if next.left.is_none() && next.cases[0].sides.iter().any(Node::has_term) => {
                        let advice = "put the answer on the left, as in: a(n) = 2*a(n-1) + n";
                        return next.span.refuse("this does not say what the answer equals", advice);
                    }
                    _ if next.left.is_some() || may_stand_alone => all.push(next),
                    _ => {
                        let advice = "write numbers without commas, and a further claim as a(n) = ...";
                        return next.span.refuse("this stands apart from the claim", advice);
                    }
                }
                let last = all.last_mut().expect("a statement was just read");
                is_open = is_guarded && !is_otherwise;
                // As in `A if n is even, B if n is odd, for n > 3`.
                if is_guarded && last.cases.len() > 1 && self.sees(0, &[","]) && self.sees(1, &["for"]) {
                    self.at += 1;
                    last.range.push(self.closing_range()?);
                    is_open = false;
                }
            }
            let mut is_separated = false;
            while self.skip(&SEPARATORS) {
                is_separated = true;
            }
            if !is_separated || self.kind(0).is_none() || self.sees(0, &STOPS) || self.sees(0, &["offset"]) {
                return Ok(all);
            }
        }
    }

    /// A statement with one case.
    fn statement(&mut self) -> Result<Written> {
        let (start, mut range) = (self.span(0), Vec::new());
        let remark = self.remarks.iter().rfind(|own| own.end <= start.start).copied();
        let before = remark.map_or("", |own| self.source.at(own));
        // In `Theorem 2 a(n) = …` and `Theorem–a(n) = …`, no colon says where the label ends.
        let label = remark.filter(|_| before.ends_with(char::is_alphabetic));
        let gap = label.map(|own| &self.source.text[own.end..start.start]);
        let is_apart = self.ends(1) || start.end < self.span(1).start && !self.sees(1, &["*"]);
        let (is_near, next) = (gap.is_some_and(|own| own.chars().all(|c| c == ' ')), self.past(0));
        // In `3.1 a(n) = …` the number may be no factor.
        let is_name = |skip| matches!(self.kind(skip), Some(Kind::Name(_)));
        let is_led = self.starts_value(1) && self.level(1).take_while(|&skip| !self.ends(skip)).any(is_name);
        let is_numbered = self.sees_number(0) && is_apart && (is_near || is_led)
            || self.sees_reference() && (self.starts_value(next) || self.sees(next, &["for"]));
        let is_bullet = self.sees(0, &["-"]) && (is_apart || gap == Some(""));
        start.refuse_if(is_numbered || is_bullet, NUMBERS, "remove it, or write * after a factor")?;
        if !self.is_call(0) && self.sees(0, &["for", "if"]) {
            range.push(self.keyed_range()?);
            self.take(&[",", ":"]);
        }
        let label = self.take(&["g.f.", "e.g.f."]).map(|label| {
            self.take(&[":", "="]);
            if label == "g.f." { Generating::Ordinary } else { Generating::Exponential }
        });
        let is_otherwise = self.skip(&["otherwise", "else"]);
        self.at += usize::from(is_otherwise && self.sees(0, &[",", ":"]));
        let (left, sides, modulus) = self.equation()?;
        let is_list = matches!(sides[0].form, Form::Data(_) | Form::Apply(Operator::List, _));
        if left.is_none() && is_list && before.to_lowercase().contains("recurrence") {
            return sides[0].span.either("signature (3,-2)", "the terms with no label");
        }
        // After a value such as `a(1) = 0`, a range opens the next statement.
        let is_given = left.as_ref().is_some_and(Node::is_given) && label.is_none() && self.sees(0, &[","]);
        let (guard, is_otherwise) =
            if is_otherwise || is_given { (None, is_otherwise) } else { self.guard()? };
        let cases = vec![Case { sides, modulus, guard, is_otherwise }];
        Ok(Written { span: start.to(self.last()), label, left, cases, range })
    }

    /// The condition of a case, or that it is the case `otherwise`.
    fn guard(&mut self) -> Result<(Option<Node>, bool)> {
        let gap = self.level(0).take_while(|&skip| self.sees(skip, &[",", "&", "with"])).count();
        let is_bare = gap > 0 && self.is_condition(gap);
        let is_keyword = self.sees(gap, &["for", "if"]) && !self.is_call(gap);
        if self.sees(gap, &["otherwise", "else"]) && self.ends(gap + 1) {
            self.at += gap + 1;
            Ok((None, true))
        } else if self.is_aside() {
            Ok((Some(self.bracketed(Self::keyed_range)?), false))
        } else if is_keyword || is_bare {
            self.at += gap;
            let is_after_comma = is_keyword && self.saw(&[","]);
            Ok((Some(if is_after_comma { self.closing_range()? } else { self.keyed_range()? }), false))
        } else {
            Ok((None, false))
        }
    }

    fn keyed_range(&mut self) -> Result<Node> {
        let is_case = self.saw(&["&"]) || self.sees(0, &["if"]);
        self.take(&["for", "if"]);
        self.range().map(|range| if is_case { range } else { apply(Operator::Every, vec![range]) })
    }

    /// A range after a comma. In `A, for n > 3, a(n) = B` it could belong to either side.
    fn closing_range(&mut self) -> Result<Node> {
        let range = self.keyed_range()?;
        let at = self.at;
        if self.skip(&[","]) && matches!(self.equation(), Ok((Some(left), ..)) if !left.is_given()) {
            return range.span.refuse("this range stands between two equations", "part them with ;");
        }
        self.at = at;
        Ok(range)
    }
}
