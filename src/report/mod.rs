//! Answers, written out: a file per format.

mod format;
mod plain;
pub(crate) mod plot;
mod values;

pub(crate) use format::Format;

use crate::Result;
use crate::algebra::expression::Bindings;
use crate::question::Question;
use crate::question::answer::Answer;
use crate::question::axis::Axis;

/// What is known of an answer before it is worked out.
pub(crate) struct Report<'a> {
    pub question: &'a Question,
    /// The letters of the table. A single answer has none.
    pub axes: &'a [Axis],
    /// The name of the file that the board was read from.
    pub board_file: Option<&'a str>,
    /// The command as a shell takes it, on one line.
    pub command: &'a str,
    /// LaTeX is wanted as a whole document.
    pub standalone: bool,
}

/// Turns one answer, or the rows of a table as they come, into the next part of the output.
pub(crate) trait Writer {
    fn answer(&mut self, answer: &Answer) -> Result<String>;

    fn row(&mut self, point: &Bindings, answer: &Answer) -> Result<String>;

    /// Closes a table that has a row or more. It is not `complete` if an error cut it short.
    fn finish(&mut self, _complete: bool) -> String {
        String::new()
    }
}

impl Report<'_> {
    /// Fails if `format` has no meaning for this kind of answer.
    pub fn writer(&self, _format: Format) -> Result<Box<dyn Writer + '_>> {
        Ok(Box::new(plain::Plain(self)))
    }
}
