//! The symmetries that preserve a problem, listed as permutations of its squares.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::automorphisms::automorphisms;
use crate::chess::board::{Board, Square};
use crate::chess::move_graph::MoveGraph;
use crate::{Error, Result, Settings};

/// The most images of squares (candidate symmetries times squares) that are tried.
pub(super) const MAX_IMAGES: u128 = 100_000_000;

/// The group of the board's symmetries that map squares to squares and moves to moves, as
/// distinct permutations of the vertices of `graph`, sorted. They map the vertices `placed` among themselves.
///
/// Translations run along wrapped axes only. The symmetries of a named graph are its automorphisms.
pub(crate) fn symmetries_fixing(
    board: &Board,
    graph: &MoveGraph,
    placed: &[u32],
    settings: &Settings,
) -> Result<Vec<Vec<u32>>> {
    let mut is_placed = vec![false; graph.squares.len()];
    placed.iter().for_each(|&vertex| is_placed[vertex as usize] = true);
    if board.graph().is_some() {
        return automorphisms(graph, &is_placed, settings);
    }
    let mut group = group(board, graph, None, settings)?;
    group.retain(|symmetry| placed.iter().all(|&vertex| is_placed[symmetry[vertex as usize] as usize]));
    Ok(group)
}

/// The symmetries that leave each coordinate on `axis` as it is, or reflect it and then add `shift`.
pub(crate) fn symmetries_of_rows(
    board: &Board,
    graph: &MoveGraph,
    axis: usize,
    shift: i64,
) -> Result<Vec<Vec<u32>>> {
    group(board, graph, Some((axis, shift)), &Settings::default())
}

fn group(
    board: &Board,
    graph: &MoveGraph,
    rows: Option<(usize, i64)>,
    settings: &Settings,
) -> Result<Vec<Vec<u32>>> {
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
    let (mut group, bytes) = (BTreeSet::new(), graph.bytes());
    for sources in
        axes.iter().copied().permutations(axes.len()).filter(|order| order.iter().zip(&axes).all(alike))
    {
        let motions = axes.iter().map(|&axis| [false, true].into_iter().cartesian_product(0..shifts(axis)));
        // Two maps with the same flips differ by a translation, which keeps the moves if it keeps the squares.
        let mut verdicts = vec![None; 1 << axes.len()];
        for motion in motions.multi_cartesian_product() {
            settings.spend(100 * graph.squares.len() as u64)?;
            let image = |square: &Square| {
                let mut image = square.clone();
                for ((&axis, &source), &(flip, shift)) in axes.iter().zip(&sources).zip(&motion) {
                    let at = if flip { sides[axis] - 1 - square[source] } else { square[source] };
                    let shift = rows.filter(|_| flip && !is_free(axis)).map_or(shift, |(_, shift)| shift);
                    image[axis] = (at + shift) % sides[axis];
                }
                graph.index(&image)
            };
            MoveGraph::require_room(
                bytes + 4 * graph.squares.len() * (group.len() + 2),
                "listing the symmetries",
                settings,
            )?;
            let mut permutation: Option<Vec<u32>> = graph.squares.iter().map(image).collect();
            permutation.iter_mut().for_each(Vec::shrink_to_fit);
            let verdict =
                &mut verdicts[motion.iter().fold(0, |flips, &(flip, _)| 2 * flips + usize::from(flip))];
            verdict.take_if(|_| rows.is_some());
            group.extend(
                permutation.filter(|images| *verdict.get_or_insert_with(|| graph.is_preserved_by(images))),
            );
        }
    }
    Ok(group.into_iter().collect())
}
