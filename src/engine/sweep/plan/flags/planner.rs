//! Lists the states block by block, and reuses the steps of rows that repeat.

use std::sync::{Arc, Mutex};

use itertools::Itertools;

use super::block::Block;
use super::exits::{Exit, Segments, images};
use super::frontier::Frontier;
use super::group::Follower;
use super::index::Index;
use super::merge::{Sources, merge};
use super::states::States;
use super::transitions::Transitions;
use crate::engine::sweep::key::{Key, Mover};
use crate::engine::sweep::layout::Layout;
use crate::engine::sweep::plan::blocks::Blocks;
use crate::engine::sweep::plan::circuit::Circuit;
use crate::engine::sweep::plan::stage::{Derivation, Options, Plan, Stage, Step};
use crate::engine::sweep::threads;
use crate::{Error, Result, Settings};

/// The most flags of a state.
const MAX_FLAGS: usize = 4096;

/// A thread follows about so many states at a time.
const SHARE: usize = if cfg!(test) { 1 << 5 } else { 1 << 14 };

pub fn plan(
    layout: &Layout,
    blocks: &Blocks,
    options: &Options,
    settings: &Settings,
) -> Result<(Plan, Vec<Arc<Index>>)> {
    let transitions = Transitions::new(layout, blocks, options.may_merge, settings)?;
    let planner = Planner { blocks, options, transitions, settings };
    match planner.transitions.bits {
        ..=64 => planner.plan::<1>(),
        65..=192 => planner.plan::<3>(),
        193..=640 => planner.plan::<10>(),
        641..=MAX_FLAGS => planner.plan::<64>(),
        bits => Err(Error::limit(format!(
            "a sweep of this board must keep track of {bits} squares at once, and the limit is {MAX_FLAGS}"
        ))),
    }
}

struct Planner<'l> {
    blocks: &'l Blocks,
    options: &'l Options,
    transitions: Transitions,
    settings: &'l Settings,
}

/// The states before a block.
#[derive(PartialEq)]
struct Layer<const WORDS: usize> {
    frontier: Frontier,
    states: States<WORDS>,
    entry: Option<u32>,
}

/// The states that a stage leads to, before equal ones are merged.
struct Leads<const WORDS: usize> {
    /// The untouched bits of each group, and the number of its exit.
    groups: Vec<(Key<WORDS>, u32)>,
    exits: Vec<Exit>,
    segments: Segments<WORDS>,
}

impl Planner<'_> {
    fn plan<const WORDS: usize>(&self) -> Result<(Plan, Vec<Arc<Index>>)> {
        let Self { blocks, options, settings, .. } = *self;
        let (mut steps, mut indexes): (Vec<Step>, _) = (Vec::new(), Vec::new());
        let nothing = Leads { groups: Vec::new(), exits: Vec::new(), segments: Segments::new(Key::EMPTY) };
        let mut here = self.arrive::<WORDS>(0, Frontier::default(), nothing)?.0;
        // The first row and step of a stretch that may repeat, and the states before it.
        let mut anchor: Option<(usize, usize, Layer<WORDS>)> = None;
        let (mut row, mut bytes, mut index) = (0, 0, None);
        loop {
            let turn = blocks.turn(blocks.rows[row]);
            // If one or two rows have led back to the states before them, the like rows that follow do so too.
            let cycle = anchor.take_if(|&mut (first, ..)| row > first + 1 || self.recurs(first, 1, row));
            let cycle = cycle.filter(|(.., then)| *then == here).map(|(first, step, _)| (first, step));
            if options.indexed.contains(&turn) {
                // The two halves of a bisection may start with the same states, and then share their index.
                let known = index.take().filter(|(own, _)| cycle.is_some_and(|(first, _)| first == *own));
                let own = match known {
                    Some((_, known)) => known,
                    None => Arc::new(Index::new(&here.states, &here.frontier, settings)?),
                };
                indexes.push(Arc::clone(&index.insert((row, own)).1));
            }
            if row + 1 == blocks.rows.len() {
                return Ok((Plan { steps, ends: here.states.len }, indexes));
            }
            if let Some((first, step)) = cycle
                && let next = self.end_of_repeats(first, row, &here.frontier)
                && next > row
            {
                let cycle = steps[step..].to_vec();
                let repeats =
                    blocks.turns[blocks.rows[row]..blocks.rows[next]].iter().zip(cycle.iter().cycle());
                steps.extend(repeats.map(|(turns, step)| step.at(turns.start)));
                row = next;
                continue;
            }
            for number in blocks.rows[row]..blocks.rows[row + 1] {
                if here.states.len >= 1 << 12 {
                    settings.progress("planning", number as u64, blocks.turns.len() as u64)?;
                }
                let (block, frontier) =
                    Block::new(&self.transitions, blocks, number, &here.frontier, options.degree);
                let (stage, leads) = self.stage(&here, &block, &frontier)?;
                bytes += stage.bytes();
                options.allow(bytes)?;
                let may_repeat =
                    || turn >= options.start && (1..=2).any(|period| self.recurs(row, period, row + period));
                if number == blocks.rows[row] && anchor.is_none() && may_repeat() {
                    anchor = Some((row, steps.len(), here));
                } else {
                    drop(here);
                }
                let sources;
                (here, sources) = self.arrive(number + 1, frontier, leads)?;
                if turn >= options.start {
                    steps.push(Step::derived(
                        blocks.turn(number),
                        stage,
                        Arc::new(sources),
                        here.states.len,
                        options,
                        settings,
                    )?);
                }
            }
            row += 1;
        }
    }

    /// The stage that takes the states of a layer through `block`, to the frontier `after` it.
    fn stage<const WORDS: usize>(
        &self,
        Layer { states, entry, .. }: &Layer<WORDS>,
        block: &Block<WORDS>,
        after: &Frontier,
    ) -> Result<(Stage, Leads<WORDS>)> {
        let (segments, mut listed) = (Mutex::new(Segments::new(Key::below(after.touched))), 0);
        let shares = states.projections.split_inclusive(|own| {
            listed = if listed >= SHARE { own.len() } else { listed + own.len() };
            listed >= SHARE
        });
        let inside = Mover::new(&block.inside, states.len);
        let mirror = after.mirror.as_ref().map(|mirror| Mover::new(&mirror.images, states.len));
        let followed = threads::map(self.settings, shares.collect(), true, |share| {
            let mut follower = Follower::new(block, &inside);
            let follow = |projection| -> Result<(Circuit, Exit)> {
                let (circuit, ends) = follower.follow(projection, self.settings)?;
                let images = mirror.as_ref().map(|mirror| images(&ends, mirror));
                Ok((circuit, threads::lock(&segments).exit(&ends, &images.unwrap_or_default())))
            };
            share.iter().map(AsRef::as_ref).map(follow).try_collect::<_, Vec<_>, _>()
        })?;
        let (circuits, exits) = followed.into_iter().flatten().unzip();
        let outside = Mover::new(&block.outside, states.groups.len());
        let (groups, kinds) =
            states.groups.iter().map(|&(base, own)| ((outside.moved(base), own), own)).unzip();
        let segments = segments.into_inner().expect("no thread panics");
        Ok((
            Stage::new(block.weights.clone(), circuits, kinds, states.len, *entry),
            Leads { groups, exits, segments },
        ))
    }

    /// The layer before `block`, and the state in it that each load reads.
    fn arrive<const WORDS: usize>(
        &self,
        block: usize,
        frontier: Frontier,
        Leads { mut groups, mut exits, mut segments }: Leads<WORDS>,
    ) -> Result<(Layer<WORDS>, Sources)> {
        let has_entry =
            block == 0 || self.options.has_entries && self.blocks.rows.binary_search(&block).is_ok();
        if has_entry {
            // Squares that have passed are no part of the rest of the board, so they ask for no cover.
            let entry = [(Key::of((0..frontier.flags.len()).filter(|&bit| frontier.flags[bit] < 0)), [0, 0])];
            let images =
                frontier.mirror.as_ref().map(|mirror| images(&entry, &Mover::new(&mirror.images, 1)));
            groups.push((Key::EMPTY, exits.len() as u32));
            exits.push(segments.exit(&entry, &images.unwrap_or_default()));
        }
        let (states, sources) = merge(&groups, exits, segments, frontier.mirror.as_ref(), self.settings)?;
        let entry = has_entry.then(|| {
            let mut entry = [0];
            sources.fill(groups.len() - 1..groups.len(), &mut entry);
            entry[0]
        });
        Ok((Layer { frontier, states, entry }, sources))
    }

    /// Whether the `period` rows from `later` on are like those from `first` on.
    fn recurs(&self, first: usize, period: usize, later: usize) -> bool {
        let kinds =
            |row: usize| self.blocks.row(row).iter().map(|turns| &self.transitions.kinds[turns.clone()]);
        later + period < self.blocks.rows.len()
            && (0..period).all(|offset| kinds(first + offset).eq(kinds(later + offset)))
    }

    /// The rows from `first` up to `row` are a period. This is the last row that whole periods lead to, and before which
    /// the flags still have the bits that they have in `frontier`.
    fn end_of_repeats(&self, first: usize, row: usize, frontier: &Frontier) -> usize {
        let (period, mut next) = (row - first, row);
        let is_indexed = |row: usize| self.options.indexed.contains(&self.blocks.turn(self.blocks.rows[row]));
        while self.recurs(first, period, next) && (next == row || !is_indexed(next)) {
            next += period;
        }
        let is_same = |block: usize| {
            Frontier::new(&self.transitions, self.blocks, block, &frontier.at(self.blocks.turn(block)))
                == *frontier
        };
        while next > row && !is_same(self.blocks.rows[next]) {
            next -= period;
        }
        next
    }
}
