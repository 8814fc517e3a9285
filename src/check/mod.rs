//! Reads a claim, and reaches a verdict.

mod verdict;

use std::path::Path;

use crate::algebra::expression::Bindings;
use crate::question::Question;
use crate::runtime::text_file::TextFile;
use crate::{Error, Result, Settings};
pub(crate) use verdict::{Counterexample, Hint, HintKind, Outcome, Verdict};

const MAX_FILE_MEBIBYTES: u64 = 32;

/// What the user claims, as it was written. Its meaning depends on the question.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Claim {
    Text(String),
    File(TextFile),
}

impl Claim {
    /// A claim, a b-file or a table. `-` is standard input.
    pub fn from_file(path: &Path) -> Result<Self> {
        TextFile::read(path, "claim file", MAX_FILE_MEBIBYTES).map(Self::File)
    }
}

/// Holds `claim` against the answer to `question`, at `points` only if there are any.
///
/// `terms` is how many values to compare where there is no proof.
pub(crate) fn check(
    _question: &Question,
    _points: Option<&[Bindings]>,
    _claim: &Claim,
    _terms: Option<u64>,
    _settings: &Settings,
) -> Result<Verdict> {
    Err(Error::no_method("not written yet"))
}
