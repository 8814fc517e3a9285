//! Lean files that prove a derived formula.

use crate::formula::Formula;
use crate::question::{Question, Verb};
use crate::{Error, Result};

/// Refuses a question that can have no certificate, without deriving anything.
pub(crate) fn require_certifiable(question: &Question) -> Result<()> {
    match question.verb {
        Verb::Mobility(_) if !question.letters().is_empty() => Ok(()),
        _ => Err(Error::no_method("--proof certifies a mobility formula, as on n^d or inf^d")),
    }
}

/// A self-contained Lean file whose last theorem is that `formula` answers `question`.
pub(crate) fn certificate(question: &Question, _formula: &Formula) -> Result<String> {
    require_certifiable(question)?;
    Err(Error::no_method("certificates are not written yet"))
}
