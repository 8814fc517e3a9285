//! The bisection: a few middle rows cut a board into halves that mirror each other, so only one is swept.
//!
//! K(q) = Σ q^pieces·F(above)·F(below), over the placements on the middle rows. If the rows do not halve evenly the
//! lower half has one more, and the upper half is read off a row before the sweep ends.

use super::cut::{Cut, state};
use crate::chess::{Board, symmetries_of_rows};
use crate::engine::sweep::graph::Graph;
use crate::engine::sweep::layout::Layout;

/// A pair's class is a `u16`, which holds its pieces and its stabiliser.
const MAX_SYMMETRIES: usize = 512;

pub struct Bisection {
    pub cut: Cut,
    /// From the first middle row on.
    pub layout: Layout,
    /// The positions in `layout` where the lower half and the mirror image of the upper half begin.
    pub below: usize,
    pub above: usize,
    pub pairs: f64,
}

impl Bisection {
    /// `layout` runs along `axis` in one part.
    pub fn find(board: &Board, graph: &Graph, layout: &Layout, axis: usize) -> Option<Self> {
        let rows = board.sides()[axis].finite()? as i64;
        let row = |vertex: u32| graph.square(vertex)[axis];
        let jumps = graph
            .vertices()
            .flat_map(|from| graph.neighbours(from).iter().map(move |&to| row(to) - row(from)));
        let reach = jumps.max()?;
        let half = (rows - reach) / 2;
        let [start, below, above] = [half, half + reach, rows - half].map(|row| layout.row_start(row));
        (above < layout.len() && below - start <= 64).then_some(())?;
        let symmetries = symmetries_of_rows(board, &graph.moves, axis, 0).ok()?;
        // The plainest mirror image keeps the two states of a pair in step.
        let moved = |mirror: &&Vec<u32>| {
            let differences = |vertex| graph.square(vertex).iter().zip(graph.square(mirror[vertex as usize]));
            graph.vertices().flat_map(differences).filter(|(a, b)| a != b).count()
        };
        let turns_over = |mirror: &&Vec<u32>| {
            graph.vertices().all(|vertex| row(mirror[vertex as usize]) == rows - 1 - row(vertex))
        };
        let mirror = symmetries.iter().filter(turns_over).min_by_key(moved)?;
        let lower = &layout.vertices[above..];
        let mirrored = |position: usize| {
            let attacked = graph.neighbours(layout.vertices[position]).iter().filter(|&&to| row(to) < half);
            state(attacked.map(|&to| {
                lower.iter().position(|&image| image == mirror[to as usize]).unwrap_or(usize::MAX)
            }))
        };
        let cut = Cut::new(layout, start..below, &symmetries, mirrored)
            .filter(|cut| cut.symmetries() <= MAX_SYMMETRIES)?;
        // Every state at `above` must fit in an index, not only those that are looked up.
        layout.vertices[..above].iter().enumerate().try_for_each(|(position, _)| {
            state(layout.attacks(position).filter_map(|target| target.checked_sub(above))).map(drop)
        })?;
        Some(Self {
            pairs: cut.orbits()?,
            cut,
            layout: layout.only(|position| position >= start),
            below: below - start,
            above: above - start,
        })
    }
}
