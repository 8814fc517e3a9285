//! Proved formulas, and verdicts on other people's.

use std::collections::BTreeMap;
use std::fmt;

use num_rational::BigRational;

use super::{Subject, infinite};
use crate::algebra::expression::Bindings;
use crate::algebra::notation::Notation;
use crate::check::{Claim, Outcome, check};
use crate::question::answer::Value;
use crate::question::{Question, Verb};
use crate::{Error, Result, Settings, formula};

/// A formula in the letters of a board, proved for every value in its range. It displays in PARI/GP syntax.
///
/// ```
/// use knightly::{Count, Piece, Verdict};
///
/// let pairs = Count::new(&"nxn".parse()?, &Piece::knight()).formula(2)?;
/// assert_eq!(pairs.range()[&'n'], 1);
/// assert_eq!(pairs.value(&[('n', 8)])?.to_string(), "1848");
/// assert_eq!(pairs.check("C(n^2,2) - 4(n-1)(n-2)")?, Verdict::Proved);
/// # Ok::<(), knightly::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Formula {
    formula: formula::Formula,
    question: Question,
    settings: Settings,
}

/// What became of a claim.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// It holds throughout its range.
    Proved,
    /// It is false.
    #[non_exhaustive]
    Refuted {
        /// The value of each letter at the smallest counterexample.
        at: BTreeMap<char, u64>,
    },
    /// It agrees with every value that was compared, which proves nothing.
    Unproved,
}

impl Formula {
    pub(super) fn derive(subject: &Subject, verb: Verb) -> Result<Self> {
        let (question, settings) = (subject.question(verb), subject.settings.clone());
        if question.letters().is_empty() {
            return Err(Error::input("a formula needs a board with a letter, such as nxn"));
        }
        match question.answer(&settings)?.value {
            Value::Formula(formula) => Ok(Self { formula, question, settings }),
            _ => Err(infinite()),
        }
    }

    /// It is proved wherever each letter is at least its value here.
    pub fn range(&self) -> &BTreeMap<char, u64> {
        &self.formula.range
    }

    /// Its value with these numbers for its letters. It is an error outside the range.
    pub fn value(&self, letters: &[(char, u64)]) -> Result<BigRational> {
        let at = Bindings::from_iter(letters.iter().copied());
        match self.range().iter().find(|&(letter, least)| at.get(letter).is_none_or(|value| value < least)) {
            Some((letter, least)) => {
                Err(Error::input(format!("the formula needs a value of {letter} from {least} up")))
            }
            None => Ok(self.formula.expression.evaluate(&at)?),
        }
    }

    /// The formula as LaTeX mathematics, without its range.
    pub fn to_latex(&self) -> String {
        Notation::Latex.write(&self.formula.expression)
    }

    /// Holds `claim` against the question that this formula answers, as `knightly --check` does.
    ///
    /// A claim without a range is a claim from 1 up, and so also below the range of this formula.
    pub fn check(&self, claim: &str) -> Result<Verdict> {
        let verdict = check(&self.question, None, &Claim::Text(claim.into()), None, &self.settings)?;
        Ok(match verdict.outcome {
            Outcome::Proved => Verdict::Proved,
            Outcome::Unproved => Verdict::Unproved,
            Outcome::Refuted => Verdict::Refuted {
                at: verdict.counterexamples.into_iter().next().map(|wrong| wrong.at).unwrap_or_default(),
            },
        })
    }
}

impl fmt::Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Notation::Pari.write(&self.formula.expression))
    }
}
