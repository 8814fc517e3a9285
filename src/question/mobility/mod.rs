//! Questions about mobility.

use super::answer::Answer;
use super::{Question, Start};
use crate::{Error, Result, Settings};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Mobility {
    Best,
    From(Start),
    Total,
}

pub(super) fn answer(_: &Question, _: &Mobility, _: &Settings) -> Result<Answer> {
    Err(Error::no_method("not written yet"))
}
