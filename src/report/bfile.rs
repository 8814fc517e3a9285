//! OEIS b-files: `index value` lines, the index rising by one.

use itertools::Itertools;

use super::{Format, Report, Writer};
use crate::algebra::big::to_decimal;
use crate::algebra::expression::Bindings;
use crate::question::answer::{Answer, Value};
use crate::question::axis::Axis;
use crate::question::kind::Kind;
use crate::{Error, Result};

pub(super) struct Bfile<'a> {
    report: &'a Report<'a>,
    index: u64,
}

impl<'a> Bfile<'a> {
    pub fn new(report: &'a Report<'a>) -> Result<Self> {
        if !matches!(report.kind(), Kind::Number | Kind::Polynomial) || report.question.is_several() {
            return Err(report.unsuited(Format::Bfile));
        }
        let index = match report.axes {
            [axis] => first_index(axis)?,
            [] if report.kind() == Kind::Polynomial => 0,
            [] => {
                return Err(Error::input(
                    "a b-file lists a sequence: write a letter for a size, and add --for n=1..20",
                ));
            }
            _ => return Err(Error::input("a b-file has one index: give --for once, or use --format csv")),
        };
        report.question.require_integers("a b-file")?;
        if report.question.precision.is_some() {
            return Err(Error::input("a b-file holds exact integers: leave out --digits and --significant"));
        }
        Ok(Self { report, index })
    }

    fn line(&mut self, term: &str) -> String {
        self.index += 1;
        format!("{} {term}\n", self.index - 1)
    }
}

fn first_index(Axis { letter, values }: &Axis) -> Result<u64> {
    match values.iter().tuple_windows().find(|&(value, next)| value + 1 != *next) {
        None => Ok(values[0]),
        Some((value, next)) => Err(Error::input(format!(
            "a b-file's index rises by one without gaps, but {letter} goes from {value} to {next}: give --for a range, \
             and for every other size write 2{letter} or (2{letter}-1) in the question; or use --format csv"
        ))),
    }
}

impl Writer for Bfile<'_> {
    fn answer(&mut self, answer: &Answer) -> Result<String> {
        self.row(&Bindings::new(), answer)
    }

    fn row(&mut self, point: &Bindings, answer: &Answer) -> Result<String> {
        match &answer.value {
            Value::Number(number) if number.is_integer() => Ok(self.line(&self.report.exact(number))),
            Value::Polynomial(terms) if terms.is_empty() => Ok(self.line("0")),
            Value::Polynomial(terms) => Ok(terms.iter().map(|term| self.line(&to_decimal(term))).collect()),
            _ => Err(Error::input(format!(
                "a b-file holds integers, and the answer at {} is none: start --for after it, or use --format csv",
                self.report.place(point)
            ))),
        }
    }
}
