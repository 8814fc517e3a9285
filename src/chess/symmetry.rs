//! The rotations, reflections and translations that preserve a problem.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::{Board, MoveGraph, Square};
use crate::{Error, Result};

/// The most images of squares (candidate symmetries times squares) that are tried.
const MAX_IMAGES: u128 = 100_000_000;

/// The group of the board's symmetries that map squares to squares and moves to moves, as distinct
/// permutations of the vertices of `graph`. Translations run along wrapped axes only.
pub(crate) fn symmetries(board: &Board, graph: &MoveGraph) -> Result<Vec<Vec<u32>>> {
    group(board, graph, None)
}

/// The symmetries that leave each coordinate on `axis` as it is, or reflect it and then add `shift`.
pub(crate) fn symmetries_of_rows(
    board: &Board,
    graph: &MoveGraph,
    axis: usize,
    shift: i64,
) -> Result<Vec<Vec<u32>>> {
    group(board, graph, Some((axis, shift)))
}

fn group(board: &Board, graph: &MoveGraph, rows: Option<(usize, i64)>) -> Result<Vec<Vec<u32>>> {
    let sides: Vec<i64> = board.sides().iter().map(|side| side.finite().unwrap_or(0) as i64).collect();
    // An axis of one cell has nothing to turn or slide.
    let axes = (0..sides.len()).filter(|&axis| sides[axis] > 1).collect_vec();
    if axes.is_empty() || graph.squares.is_empty() {
        return Ok(vec![(0..graph.squares.len() as u32).collect()]);
    }
    let is_free = |axis: usize| rows.is_none_or(|(pinned, _)| axis != pinned);
    let shifts = |axis: usize| if board.wraps(axis) && is_free(axis) { sides[axis] } else { 1 };
    let images = axes.iter().zip(1..).fold(graph.squares.len() as u128, |images, (&axis, rank)| {
        images.saturating_mul(2 * rank * shifts(axis) as u128)
    });
    if images > MAX_IMAGES {
        return Err(Error::limit(format!("{board} has too many symmetries to list")));
    }
    let alike = |(&a, &b): (&usize, &usize)| {
        (sides[a], board.wraps(a), is_free(a)) == (sides[b], board.wraps(b), is_free(b))
    };
    let mut group = BTreeSet::new();
    for sources in
        axes.iter().copied().permutations(axes.len()).filter(|order| order.iter().zip(&axes).all(alike))
    {
        let motions = axes.iter().map(|&axis| [false, true].into_iter().cartesian_product(0..shifts(axis)));
        for motion in motions.multi_cartesian_product() {
            let image = |square: &Square| {
                let mut image = square.clone();
                for ((&axis, &source), &(flip, shift)) in axes.iter().zip(&sources).zip(&motion) {
                    let at = if flip { sides[axis] - 1 - square[source] } else { square[source] };
                    let shift = rows.filter(|_| flip && !is_free(axis)).map_or(shift, |(_, shift)| shift);
                    image[axis] = (at + shift) % sides[axis];
                }
                graph.index(&image)
            };
            let permutation: Option<Vec<u32>> = graph.squares.iter().map(image).collect();
            group.extend(permutation.filter(|permutation| preserves_moves(graph, permutation)));
        }
    }
    Ok(group.into_iter().collect())
}

fn preserves_moves(graph: &MoveGraph, permutation: &[u32]) -> bool {
    let mut vertices = graph.neighbours.iter().zip(permutation);
    vertices.all(|(neighbours, &image)| {
        neighbours.iter().all(|&to| graph.adjacent(image, permutation[to as usize]))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Settings;
    use crate::chess::Wrap;

    #[test]
    fn groups_have_their_known_orders() {
        let order = |board: Board, piece: &str| {
            let graph = MoveGraph::new(&board, &piece.parse().unwrap(), &Settings::default()).unwrap();
            symmetries(&board, &graph).unwrap().len()
        };
        assert_eq!(order(Board::of_sides(&[5, 5], Wrap::None), "knight"), 8);
        assert_eq!(order(Board::of_sides(&[5, 5], Wrap::Cylinder), "knight"), 20);
        assert_eq!(order(Board::of_sides(&[5, 5], Wrap::Torus), "king"), 200);
        assert_eq!(order(Board::of_sides(&[3, 3, 3], Wrap::None), "rook"), 48);
        assert_eq!(order(Board::of_sides(&[5, 5], Wrap::None), "steps:1,1"), 4);
        assert_eq!(order(Board::of_sides(&[5, 5], Wrap::None).without([vec![0, 0]]), "knight"), 2);
    }
}
