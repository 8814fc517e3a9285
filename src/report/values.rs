//! The pieces of an answer that every format writes alike.

use itertools::Itertools;
use num_rational::BigRational;

use super::Report;
use crate::algebra::big::to_decimal;
use crate::algebra::decimal::round;
use crate::algebra::expression::Bindings;
use crate::formula::Formula;
use crate::question::answer::{Grid, Value};
use crate::question::kind::Kind;

/// The rows and columns of a grid at one value of its further coordinates.
pub(super) struct Layer<'a, T> {
    pub further: Vec<usize>,
    pub rows: Vec<Vec<Option<&'a T>>>,
}

/// A line is one layer with one row.
pub(super) fn layers<T>(grid: &Grid<T>) -> Vec<Layer<'_, T>> {
    let (rows, columns, further) = match grid.sides[..] {
        [rows, columns, ref further @ ..] => (rows, columns, further),
        _ => (1, grid.cells.len(), &[][..]),
    };
    let depth: usize = further.iter().product();
    let layer = |(index, further): (usize, Vec<usize>)| {
        let cell = |row: usize, column: usize| grid.cells[(row * columns + column) * depth + index].as_ref();
        Layer {
            further,
            rows: (0..rows).map(|row| (0..columns).map(|column| cell(row, column)).collect()).collect(),
        }
    };
    cells(further).enumerate().map(layer).collect()
}

/// The coordinates of the cells of a box, the last running fastest.
pub(super) fn cells(sides: &[usize]) -> impl Iterator<Item = Vec<usize>> {
    sides.iter().map(|&side| 0..side).multi_cartesian_product()
}

/// `2560` or `147/2048`.
pub(super) fn exact(number: &BigRational) -> String {
    match number.is_integer() {
        true => to_decimal(number.numer()),
        false => to_decimal(number.numer()) + "/" + &to_decimal(number.denom()),
    }
}

impl Report<'_> {
    pub(super) fn kind(&self) -> Kind {
        self.question.kind(self.axes)
    }

    /// Whether each answer is a picture of the board.
    pub(super) fn is_drawn(&self) -> bool {
        matches!(self.kind(), Kind::Map | Kind::Placements)
    }

    /// A number, rounded if that was asked for, or `inf`.
    pub(super) fn scalar(&self, value: &Value) -> String {
        match (value, self.question.precision) {
            (Value::Number(number), Some(precision)) => round(number, precision),
            (Value::Number(number), None) => exact(number),
            _ => "inf".into(),
        }
    }

    /// The values of the table's letters at `point`, in the order of its axes.
    pub(super) fn coordinates(&self, point: &Bindings) -> Vec<String> {
        self.axes.iter().map(|axis| point[&axis.letter].to_string()).collect()
    }

    /// A bound per letter, in the order that the question has them.
    pub(super) fn range(&self, formula: &Formula, at_least: &str) -> Vec<String> {
        let bound = |letter| Some(format!("{letter}{at_least}{}", formula.range.get(&letter)?));
        self.question.letters().into_iter().filter_map(bound).collect()
    }

    /// A square of a placement: the piece's letter as in chess, or a dot.
    pub(super) fn mark(&self, taken: bool) -> char {
        match &*self.question.pieces[0].to_string() {
            _ if !taken => '.',
            "knight" => 'N',
            name => name.chars().next().map_or('P', |initial| initial.to_ascii_uppercase()),
        }
    }
}
