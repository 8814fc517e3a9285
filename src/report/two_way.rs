//! Tables of numbers with one letter down the side and another along the top.

use super::Report;
use crate::algebra::expression::Bindings;
use crate::question::Verb;
use crate::question::axis::Axis;
use crate::question::kind::Kind;

/// Gathers cells, and hands back each line once it is whole.
pub(super) struct TwoWay<'a> {
    pub down: &'a Axis,
    pub across: &'a Axis,
    /// The columns count pieces, so the zeros that end a line are left blank.
    is_triangle: bool,
    line: Vec<String>,
}

impl<'a> TwoWay<'a> {
    pub fn of(report: &Report<'a>) -> Option<Self> {
        let ([down, across], Kind::Number) = (report.axes, report.kind()) else { return None };
        let question = report.question;
        let counts_pieces = matches!(&question.verb, Verb::Count(count) if count.k.and_then(|k| k.letter()) == Some(across.letter));
        let is_triangle = counts_pieces && question.modulus.is_none();
        (!question.is_several()).then_some(Self { down, across, is_triangle, line: Vec::new() })
    }

    /// A whole line starts with the value of the letter down the side.
    pub fn push(&mut self, point: &Bindings, cell: String) -> Option<Vec<String>> {
        if self.line.is_empty() {
            self.line.push(point[&self.down.letter].to_string());
        }
        self.line.push(cell);
        if self.line.len() <= self.across.values.len() {
            return None;
        }
        if self.is_triangle {
            self.line[2..].iter_mut().rev().take_while(|cell| *cell == "0").for_each(String::clear);
        }
        Some(std::mem::take(&mut self.line))
    }

    /// The line that an error cut short, with `?` for what is missing.
    pub fn rest(&mut self) -> Option<Vec<String>> {
        let mut line = Some(std::mem::take(&mut self.line)).filter(|line| !line.is_empty())?;
        line.resize(self.across.values.len() + 1, "?".into());
        Some(line)
    }
}
