//! Answers drawn as SVG or PNG.

mod plottable;

use std::path::Path;

use crate::algebra::expression::Bindings;
use crate::question::Question;
use crate::question::answer::Answer;
use crate::{Error, Result};
pub(crate) use plottable::require_plottable;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ImageFormat {
    Svg,
    Png,
}

impl ImageFormat {
    /// The format that the extension of `path` names.
    pub fn of(path: &Path) -> Result<Self> {
        match path.extension().map(|extension| extension.to_ascii_lowercase()) {
            Some(extension) if extension == "svg" => Ok(Self::Svg),
            Some(extension) if extension == "png" => Ok(Self::Png),
            _ => Err(Error::input(format!(
                "cannot tell what kind of plot {} should be: end its name in .svg or .png",
                path.display()
            ))),
        }
    }
}

/// The bytes of a plot. `question` still has its letters, and a single answer is one row with no bindings.
pub(crate) fn draw(_: &Question, _: &[(Bindings, Answer)], _: ImageFormat) -> Result<Vec<u8>> {
    Err(Error::no_method("not written yet"))
}
