//! Finds the cell of a state.

use rustc_hash::FxHashMap;

use super::frontier::Frontier;
use super::key::Key;
use super::states::States;
use crate::Result;
use crate::engine::sweep::budget::{Budget, Reservation};

/// The states at one position. They must have at most 64 flags.
pub struct Index<'a> {
    flags: Vec<isize>,
    /// The image of each bit, and the bits on which a state is compared with its image.
    images: Vec<u16>,
    judged: u64,
    touched: u64,
    /// The untouched bits, the first cell and the projection of each group.
    groups: Vec<(u64, u32, u32)>,
    first_groups: FxHashMap<u64, u32>,
    projections: Vec<FxHashMap<u64, u32>>,
    _reservation: Reservation<'a>,
}

impl<'a> Index<'a> {
    pub fn new<const WORDS: usize>(
        states: &States<WORDS>,
        frontier: &Frontier,
        budget: &'a Budget<'a>,
    ) -> Result<Self> {
        assert!(frontier.flags.len() <= 64);
        let listed: usize = states.projections.iter().map(|projection| projection.states.len()).sum();
        let reservation = budget.reserve(24 * listed + 48 * states.groups.len())?;
        let (mut groups, mut cells) = (Vec::new(), 0);
        for &(base, projection) in &states.groups {
            groups.push((base.low(), cells, projection));
            cells += states.projections[projection as usize].states.len() as u32;
        }
        let projections = states
            .projections
            .iter()
            .map(|own| own.states.iter().map(|state| state.0.low()).zip(0..).collect());
        let mirror = frontier.mirror.as_ref();
        Ok(Self {
            flags: frontier.flags.clone(),
            images: mirror.map_or_else(|| (0..64).collect(), |mirror| mirror.images.clone()),
            judged: Key::<1>::of(mirror.into_iter().flat_map(|mirror| mirror.judged.iter().copied())).low(),
            touched: Key::<1>::of(0..frontier.touched).low(),
            first_groups: groups
                .iter()
                .enumerate()
                .rev()
                .map(|(number, group)| (group.0, number as u32))
                .collect(),
            groups,
            projections: projections.collect(),
            _reservation: reservation,
        })
    }

    /// The key of the state in which the squares `attacked` are, where bit 0 is the next square; and its image.
    pub fn keys(&self, attacked: u64) -> [u64; 2] {
        let is_attacked =
            |&bit: &usize| (0..64).contains(&self.flags[bit]) && attacked >> self.flags[bit] & 1 == 1;
        let key = Key::<1>::of((0..self.flags.len()).filter(is_attacked));
        [key.low(), key.moved(&self.images).low()]
    }

    /// Finds the cells of states that the plan reaches, and is fastest if successive ones lie close.
    pub fn finder(&self) -> impl FnMut([u64; 2]) -> u32 {
        let mut group = 0;
        move |[key, image]| {
            let key = if key & self.judged <= image & self.judged { key } else { image };
            let (base, own) = (key & !self.touched, key & self.touched);
            if self.groups[group].0 != base {
                group = self.first_groups[&base] as usize;
            }
            // A group that was cut up is in several parts.
            let mut parts = self.groups[group..].iter().take_while(|part| part.0 == base);
            parts
                .find_map(|&(_, first, projection)| {
                    Some(first + self.projections[projection as usize].get(&own)?)
                })
                .expect("the plan reaches the state")
        }
    }

    /// The position of each bit's flag, less that of the index.
    pub fn flags(&self) -> &[isize] {
        &self.flags
    }

    /// The key of each cell.
    pub fn all(&self) -> Vec<u64> {
        let mut keys =
            vec![0; self.groups.iter().map(|group| self.projections[group.2 as usize].len()).sum()];
        for &(base, first, projection) in &self.groups {
            self.projections[projection as usize]
                .iter()
                .for_each(|(key, cell)| keys[(first + cell) as usize] = base | key);
        }
        keys
    }
}
