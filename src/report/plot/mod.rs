//! Answers drawn as SVG or PNG.
//!
//! The rows of an answer become a flat list of entries. Their kind picks the figure, which is drawn on a
//! canvas under a caption and then painted in either format. Floats only place the ink: every value that is
//! written in a figure is exact or correctly rounded.

mod abscissa;
mod bars;
mod boards;
mod canvas;
mod caption;
mod charts;
mod curves;
mod diagrams;
mod entry;
mod font;
mod frame;
mod heat;
mod image;
mod numerals;
mod overlap;
mod panel;
mod plottable;
mod real;
mod scale;
mod style;

use std::path::Path;

use crate::algebra::expression::Bindings;
use crate::question::Question;
use crate::question::answer::{Answer, Value};
use crate::{Error, Result};
use canvas::Canvas;
use caption::Caption;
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
pub(crate) fn draw(question: &Question, rows: &[(Bindings, Answer)], format: ImageFormat) -> Result<Vec<u8>> {
    let canvas = figure(question, rows)?;
    let bytes = match format {
        ImageFormat::Svg => image::svg(&canvas),
        ImageFormat::Png => image::png(&canvas),
    };
    bytes.map_err(|cause| Error::system(format!("cannot draw the plot: {cause}")))
}

fn figure(question: &Question, rows: &[(Bindings, Answer)]) -> Result<Canvas> {
    let entries = entry::all(question, rows)?;
    let first =
        entries.first().ok_or_else(|| Error::input("the answer is empty, so there is nothing to plot"))?;
    let caption = Caption::new(question);
    let mut canvas = Canvas::default();
    let body = match *first.value {
        Value::Map(_) => heat::draw(&mut canvas, &entries, &caption),
        Value::Placements(_) => diagrams::draw(&mut canvas, &entries, &caption),
        Value::Number(_) | Value::Infinite if first.at.is_empty() => {
            bars::draw(&mut canvas, &entries, &caption)
        }
        _ => charts::draw(&mut canvas, &entries, &caption),
    };
    caption.draw(&mut canvas, body);
    Ok(canvas)
}

#[cfg(test)]
mod tests;
