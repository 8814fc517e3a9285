//! The turns of one block, as operations on keys.

use std::hint::select_unpredictable;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::frontier::Frontier;
use super::needs::Need;
use super::transitions::Transitions;
use crate::engine::sweep::key::Key;
use crate::engine::sweep::plan::blocks::Blocks;

/// What one square does to a key. Inside a block, a key has only the flags that the block touches: first those that
/// were alive before it, and then those that it uses for the first time.
pub struct Turn<const WORDS: usize> {
    pub weight: u32,
    guard: Option<usize>,
    sets: Key<WORDS>,
    required: Key<WORDS>,
    closed: Key<WORDS>,
}

impl<const WORDS: usize> Turn<WORDS> {
    /// The state if the square stays empty, unless that breaks the rule.
    #[inline]
    pub fn skip(&self, key: Key<WORDS>) -> Option<Key<WORDS>> {
        (key.within(self.required) == self.required).then(|| key.without(self.closed))
    }

    #[inline]
    pub fn place(&self, key: Key<WORDS>) -> Option<Key<WORDS>> {
        if self.weight == 0 || self.guard.is_some_and(|guard| key.has(guard)) {
            return None;
        }
        self.skip(key.union(self.sets))
    }
}

pub struct Block<const WORDS: usize> {
    pub turns: Vec<Turn<WORDS>>,
    pub weights: Vec<u32>,
    needs: Vec<Need<usize, Key<WORDS>>>,
    /// Where the bits inside the block go in the next frontier, and where those that it does not touch go.
    pub inside: Vec<u16>,
    pub outside: Vec<u16>,
    /// Terms past this degree are not wanted.
    pub degree: Option<usize>,
    /// Squares must be covered, so a placement may not be finished by leaving all the rest empty.
    pub covers: bool,
}

impl<const WORDS: usize> Block<WORDS> {
    /// The block, and the frontier after it.
    pub fn new(
        transitions: &Transitions,
        blocks: &Blocks,
        block: usize,
        before: &Frontier,
        degree: Option<usize>,
    ) -> (Self, Frontier) {
        let turns = blocks.turns[block].clone();
        let known = before.at(turns.start);
        let mut flags: IndexSet<usize, FxBuildHasher> = known[..before.touched].iter().copied().collect();
        let mut turn = |turn: usize| {
            let transition = transitions.at(turn);
            let mut bit = |flag: isize| flags.insert_full(turn.strict_add_signed(flag)).0;
            Turn {
                weight: transition.weight,
                guard: transition.guard.map(&mut bit),
                sets: Key::of(transition.sets.iter().map(|&flag| bit(flag))),
                required: Key::of(
                    transition.closes.iter().filter(|closed| closed.1).map(|closed| bit(closed.0)),
                ),
                closed: Key::of(transition.closes.iter().map(|closed| bit(closed.0))),
            }
        };
        let steps: Vec<Turn<WORDS>> = turns.clone().map(&mut turn).collect();
        let bit = |flag| {
            flags.get_index_of(&(turns.end - 1).strict_add_signed(flag)).expect("the block touches it")
        };
        let needs = transitions.at(turns.end - 1).needs.iter().map(|need| need.renamed(bit)).collect();
        let own = blocks.order[turns.clone()].iter().map(|&position| position as usize);
        flags.extend(own.filter(|flag| !known[before.touched..].contains(flag)));
        let closed = steps.iter().fold(Key::EMPTY, |closed, turn| closed.union(turn.closed));
        let open = (0..flags.len()).filter(|&bit| !closed.has(bit)).map(|bit| flags[bit]);
        let live: Vec<usize> = open.chain(known[before.touched..].iter().copied()).collect();
        let after = Frontier::new(transitions, blocks, block + 1, &live);
        let bits: FxHashMap<usize, u16> = after.at(turns.end).into_iter().zip(0..).collect();
        let place = |flag: &usize| bits.get(flag).copied().unwrap_or(0);
        let (inside, outside) = (flags.iter().map(place).collect(), known.iter().map(place).collect());
        let weights = steps.iter().map(|turn| turn.weight).collect();
        (Self { turns: steps, weights, needs, inside, outside, degree, covers: transitions.covers }, after)
    }

    /// A state after the block without the needs that others imply, unless it cannot be finished.
    #[inline]
    pub fn settled(&self, mut key: Key<WORDS>) -> Option<Key<WORDS>> {
        let mut is_hopeless = false;
        // One after another, since two squares may each imply the other.
        for &Need { clear, implied, fatal } in &self.needs {
            let is_clear = !key.has(clear);
            is_hopeless |= is_clear & fatal.is_some_and(|all| key.includes(all));
            key = select_unpredictable(is_clear, key.union(implied), key);
        }
        (!is_hopeless).then_some(key)
    }
}
