//! What each square does to the flags.
//!
//! Each square has a flag, which is set once a piece covers it. A piece may not stand on a flag if the rule excludes,
//! and a bare square's flag must be set by the time its last neighbour has passed. A state is the flags that are still
//! of use, so the automaton starts with none set, and accepts whatever reaches the end.

use indexmap::IndexSet;
use itertools::Itertools;
use rustc_hash::FxBuildHasher;

use super::needs::{Need, needs};
use crate::engine::sweep::layout::Layout;
use crate::engine::sweep::plan::blocks::Blocks;
use crate::{Result, Settings};

/// What one turn does. A flag is named by how far its square lies after the turn, so turns in like places are equal.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Transition {
    /// The pieces that the square takes. With none it is always skipped.
    pub weight: u32,
    /// The flag that forbids a piece.
    pub guard: Option<isize>,
    /// The flags that a piece sets.
    pub sets: Vec<isize>,
    /// The flags that are forgotten after it, and whether each must be set.
    pub closes: Vec<(isize, bool)>,
    /// If it ends a block, what the clear flags then say.
    pub needs: Vec<Need<isize, Vec<isize>>>,
    /// The mirror image of each nearby flag, and whether it is bare. Rows must agree on these too to share their stages.
    context: Vec<(isize, bool)>,
}

impl Transition {
    /// The flags that it reads or writes at `turn`, some of them twice.
    pub fn flags(&self, turn: usize) -> impl Iterator<Item = usize> {
        let closed = self.closes.iter().map(|&(flag, _)| flag);
        self.guard
            .into_iter()
            .chain(closed)
            .chain(self.sets.iter().copied())
            .map(move |flag| turn.strict_add_signed(flag))
    }
}

pub struct Transitions {
    distinct: IndexSet<Transition, FxBuildHasher>,
    /// For each turn, the number of its transition among the distinct ones.
    pub kinds: Vec<u32>,
    /// The most flags that one block has to hold.
    pub bits: usize,
    /// Some square must be covered.
    pub covers: bool,
}

impl Transitions {
    pub fn new(layout: &Layout, blocks: &Blocks, may_merge: bool, settings: &Settings) -> Result<Self> {
        let mut turns = vec![0; layout.len()];
        (0..).zip(&blocks.order).for_each(|(turn, &position)| turns[position as usize] = turn);
        // Positions past the end are never decided.
        let turn_of = |position: usize| turns.get(position).map_or(position, |&turn: &u32| turn as usize);
        let image =
            |position: usize| blocks.mirror.as_ref().map_or(position, |mirror| mirror[position] as usize);
        let is_bare = |position: usize| layout.roles.get(position).is_some_and(|role| role.is_bare);
        // The turn after which each square's flag is forgotten.
        let closing: Vec<u32> = (0..layout.len())
            .map(|at| {
                if is_bare(at) {
                    layout.touches(at).map(turn_of).max().unwrap_or(0) as u32
                } else {
                    turns[at]
                }
            })
            .collect();

        let mut transitions = Self {
            distinct: IndexSet::default(),
            kinds: Vec::with_capacity(layout.len()),
            bits: 0,
            covers: layout.covers(),
        };
        let merges = may_merge && layout.covers();
        let (mut transition, mut near) = (Transition::default(), Vec::new());
        let (mut is_born, mut live) = (vec![false; layout.first_attackers().len()], 0);
        let meter = settings.meter("preparing", layout.len() as u64);
        for block in &blocks.turns {
            let (mut closed, mut open) = (0, Vec::new());
            for turn in block.clone() {
                let own = blocks.order[turn] as usize;
                near.clear();
                near.extend(layout.touches(own));
                if blocks.mirror.is_some() && !layout.covers() {
                    // The neighbours before it in its row may have their turns after it.
                    near.extend(layout.attacks(image(own)).map(image).filter(|&other| other < own));
                }
                let (role, relative) = (layout.roles[own], |flag: usize| flag as isize - turn as isize);
                let is_set = |&flag: &usize| match flag == own {
                    true => role.is_bare && role.covers_itself,
                    false => is_bare(flag) || layout.rule.excludes() && turn_of(flag) > turn,
                };
                let closes = |&flag: &usize| closing.get(flag) == Some(&(turn as u32));
                transition.weight = role.weight;
                transition.guard = layout.rule.excludes().then_some(relative(own));
                transition.sets.clear();
                transition.sets.extend(near.iter().copied().filter(is_set).map(relative));
                transition.closes.clear();
                transition
                    .closes
                    .extend(near.iter().copied().filter(closes).map(|flag| (relative(flag), is_bare(flag))));
                transition.context.clear();
                transition.context.extend(near.iter().map(|&flag| (relative(image(flag)), is_bare(flag))));
                transition.needs.clear();
                open.extend(
                    transition.flags(turn).filter(|&flag| merges && closing[flag] as usize >= block.end),
                );
                if turn + 1 == block.end {
                    let open = open.drain(..).sorted_unstable().dedup().collect_vec();
                    let all = needs(layout, &open, |square| turn_of(square) > turn);
                    transition.needs.extend(all.iter().map(|need| need.renamed(relative)));
                }
                // A square gets its flag at its own turn at the latest, so that an entry can mark it as covered.
                live += transition
                    .flags(turn)
                    .chain([own])
                    .filter(|&flag| !std::mem::replace(&mut is_born[flag], true))
                    .count();
                closed += transition.closes.len();
                let known = transitions.distinct.get_index_of(&transition);
                transitions
                    .kinds
                    .push(known.unwrap_or_else(|| transitions.distinct.insert_full(transition.clone()).0)
                        as u32);
            }
            transitions.bits = transitions.bits.max(live);
            live -= closed;
            if layout.len() > 1 << 16 {
                meter.advance(block.len())?;
            }
        }
        Ok(transitions)
    }

    pub fn at(&self, turn: usize) -> &Transition {
        &self.distinct[self.kinds[turn] as usize]
    }
}
