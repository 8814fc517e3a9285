//! Follows one group of states through one block, and notes the additions on the way.

use indexmap::IndexMap;
use indexmap::map::Entry;
use itertools::Itertools;
use rustc_hash::FxBuildHasher;

use super::block::Block;
use super::states::{Reached, Tagged, sort};
use crate::engine::sweep::key::{Key, Mover};
use crate::engine::sweep::plan::circuit::{Addition, Circuit, ZERO};
use crate::{Result, Settings};

/// A state waits at the first square that can take a piece, since there is nothing to add until then. It holds a cell
/// only while it waits, and the cell is then free for another. That keeps a circuit small enough for the cache.
///
/// One follower serves many groups, and so allocates little.
pub struct Follower<'b, const WORDS: usize> {
    block: &'b Block<WORDS>,
    inside: &'b Mover<WORDS>,
    /// The states that wait at each square and after the last, each with its cell and its fewest pieces.
    queues: Vec<IndexMap<Key<WORDS>, (u32, u32), FxBuildHasher>>,
    squares: Vec<Vec<Addition>>,
    free: Vec<u32>,
    cells: u32,
}

impl<'b, const WORDS: usize> Follower<'b, WORDS> {
    /// `inside` moves the bits of the block to their places after it.
    pub fn new(block: &'b Block<WORDS>, inside: &'b Mover<WORDS>) -> Self {
        let (queues, squares) =
            (vec![IndexMap::default(); block.turns.len() + 1], vec![Vec::new(); block.turns.len()]);
        Self { block, inside, queues, squares, free: Vec::new(), cells: 0 }
    }

    /// The circuit for the distinct `states`, and the states that it loads, in order. Those have the bits of the next
    /// frontier, and their first tag is their fewest pieces.
    pub fn follow(
        &mut self,
        states: &[Reached<WORDS>],
        settings: &Settings,
    ) -> Result<(Circuit, Vec<Tagged<WORDS>>)> {
        let block = self.block;
        self.free.clear();
        self.cells = ZERO + 1;
        let stores = states.iter().map(|&(key, pieces)| self.cell(0, Some(key), pieces)).collect_vec();
        for (square, turn) in block.turns.iter().enumerate() {
            let mut queue = std::mem::take(&mut self.queues[square]);
            let mut additions = std::mem::take(&mut self.squares[square]);
            settings.proceed()?;
            additions.clear();
            additions.extend(queue.iter().map(|(&key, &(sum, pieces))| {
                self.free.push(sum);
                let skip = self.cell(square + 1, turn.skip(key), pieces);
                let placed = block.degree.map_or(0, |_| pieces + turn.weight);
                let place = match block.degree {
                    // With no piece to spare only the constant term counts, and that is 1 in every cell.
                    Some(degree) if !block.covers && placed as usize >= degree => skip,
                    Some(degree) if placed as usize > degree => ZERO,
                    _ => self.cell(square + 1, turn.place(key), placed),
                };
                Addition { sum, skip, place }
            }));
            additions.reverse();
            queue.clear();
            (self.queues[square], self.squares[square]) = (queue, additions);
        }
        let ends = self.queues[block.turns.len()].drain(..);
        let mut ends =
            ends.map(|(key, (cell, pieces))| (self.inside.moved(key), [pieces, cell])).collect_vec();
        sort(&mut ends);
        let loads = ends.iter().map(|&(_, [_, cell])| cell).collect_vec();
        Ok((Circuit::new(&loads, &self.squares, &stores, self.cells as usize, &block.weights), ends))
    }

    /// The cell of a state that comes to `square`.
    #[inline(always)]
    fn cell(&mut self, mut square: usize, key: Option<Key<WORDS>>, pieces: u32) -> u32 {
        let Some(mut key) = key else { return ZERO };
        while let Some(turn) = self.block.turns.get(square).filter(|turn| turn.place(key).is_none()) {
            let Some(skipped) = turn.skip(key) else { return ZERO };
            (key, square) = (skipped, square + 1);
        }
        if square == self.block.turns.len() {
            let Some(settled) = self.block.settled(key) else { return ZERO };
            key = settled;
        }
        match self.queues[square].entry(key) {
            Entry::Occupied(known) => {
                let (cell, fewest) = known.into_mut();
                *fewest = pieces.min(*fewest);
                *cell
            }
            Entry::Vacant(new) => {
                let cell = self.free.pop().unwrap_or_else(|| {
                    self.cells =
                        self.cells.checked_add(1).expect("a plan is refused before it has 2^32 states");
                    self.cells - 1
                });
                new.insert((cell, pieces)).0
            }
        }
    }
}
