//! Formulas with their range, and generating functions with their recurrence.

use itertools::Itertools;
use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, Signed, Zero};

use super::{Text, blocks, equation, paragraph};
use crate::algebra::expression::Bindings;
use crate::algebra::notation::Notation;
use crate::algebra::terms::generating_function;
use crate::formula::Formula;
use crate::question::Verb;
use crate::question::answer::Sequence;

/// Shown even where the recurrence needs fewer.
const MIN_TERMS: usize = 8;

impl Text<'_> {
    pub(super) fn formula(&self, formula: &Formula) -> String {
        let report = self.report;
        let letters = report.question.free_letters(report.axes);
        let name = format!("{}({})", report.function(), letters.iter().format(", "));
        let claim = format!("{}  for {}", Notation::Text.write(&formula.expression), report.range(formula));
        let least = match formula.range_is_least {
            true if formula.range.values().all(|&least| least <= 1) => "",
            true if letters.len() == 1 => "That range cannot be widened.",
            true => "No bound of that range can be lowered.",
            false => "That range is proved, but it may not be the least.",
        };
        let value = |(at, value): &(Bindings, BigRational)| {
            let at = letters.iter().filter_map(|letter| at.get(letter)).join(",");
            format!("{}({at}) = {}", report.function(), self.numbers.fraction(value))
        };
        let below = match formula.below.iter().map(value).join(", ") {
            values if values.is_empty() => values,
            values => format!(" Below it, {values}."),
        };
        let range = Some(format!("{least}{below}")).filter(|text| !text.is_empty());
        blocks([
            equation(&format!("  {name} = "), &claim),
            range.map(|text| paragraph("", text.trim_start())).unwrap_or_default(),
        ])
    }

    pub(super) fn sequence(&self, sequence: &Sequence) -> String {
        let (name, letter) = (self.report.function(), sequence.letter);
        let function = format!(
            "Generating function, the sum of {name}({letter}) x^{letter} over {letter} >= 0:\n{}",
            equation("  G(x) = ", &Notation::Text.write(&generating_function(&sequence.series)))
        );
        let decays = matches!(&self.report.question.verb, Verb::Walk(walk) if !walk.paths);
        let rate = if decays { "Rate of decay" } else { "Growth constant" };
        let growth = sequence.growth.as_ref().map(|growth| format!("{rate} ≈ {growth}\n"));
        blocks([function, self.recurrence(sequence).unwrap_or_default(), growth.unwrap_or_default()])
    }

    /// It is absent if the terms are polynomials in q: the denominator then says the same more briefly.
    fn recurrence(&self, Sequence { letter, series, .. }: &Sequence) -> Option<String> {
        let constant = |row: &Vec<BigInt>| (row.len() <= 1).then(|| row.first().cloned().unwrap_or_default());
        let numerator: Vec<_> = series.numerator.iter().map(constant).collect::<Option<_>>()?;
        let denominator: Vec<_> = series.denominator.iter().map(constant).collect::<Option<_>>()?;
        let name = self.report.function();
        let (order, mut sum) = (denominator.len() - 1, String::new());
        for (lag, coefficient) in denominator.iter().enumerate().skip(1).filter(|(_, c)| !c.is_zero()) {
            let size = BigRational::new(coefficient.abs(), denominator[0].clone());
            let factor = if size.is_one() { String::new() } else { format!("{size}*") };
            let sign = match (sum.is_empty(), coefficient.is_negative()) {
                (true, true) => "",
                (true, false) => "-",
                (false, true) => " + ",
                (false, false) => " - ",
            };
            sum += &format!("{sign}{factor}{name}({letter}-{lag})");
        }
        let from = numerator.len().max(order);
        let relation = format!("{}  for {letter} >= {from}", if sum.is_empty() { "0" } else { &sum });
        let terms = series.terms(from.max(MIN_TERMS));
        let term =
            |term: &Vec<BigRational>| term.first().map_or("0".into(), |term| self.numbers.fraction(term));
        Some(format!(
            "Minimal recurrence, of order {order}:\n{}\nFirst terms, from {letter} = 0:\n{}",
            equation(&format!("  {name}({letter}) = "), &relation),
            paragraph("  ", &terms.iter().map(term).join(", "))
        ))
    }
}
