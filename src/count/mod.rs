//! The transfer-matrix engine, which counts the independent sets of a move graph by size.

mod plain;

use std::path::PathBuf;

use num_bigint::BigInt;

use crate::chess::{Board, MoveGraph, Piece};
use crate::{Result, Settings};

/// What guards a long count.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Care {
    pub checkpoint: Option<PathBuf>,
    pub double_check: bool,
}

/// The polynomial of `board`, without its terms past q^`degree`.
pub(crate) fn polynomial(
    board: &Board,
    piece: &Piece,
    degree: Option<usize>,
    settings: &Settings,
) -> Result<Vec<BigInt>> {
    Ok(plain::polynomial(&MoveGraph::new(board, piece, settings)?.neighbours, degree))
}

/// The polynomials of the last 0, 1, 2, … rows of `board`, up to all of them, from one sweep.
///
/// The rows of a triangle are counted from its tip. The rows must not wrap.
pub(crate) fn heights(
    board: &Board,
    piece: &Piece,
    degree: Option<usize>,
    settings: &Settings,
) -> Result<Vec<Vec<BigInt>>> {
    let rows = board.sides()[0].finite().unwrap_or(0) as i64;
    let kept = |row: i64, height: i64| if board.is_triangle() { row < height } else { row >= rows - height };
    let cut = |height: i64| board.clone().without(board.squares().filter(|square| !kept(square[0], height)));
    (0..=rows).map(|height| polynomial(&cut(height), piece, degree, settings)).collect()
}
