//! Finds the states after a block, and the one that each load reads, without ever listing them all.
//!
//! A group leads to a *run* of states: its untouched bits, joined to each end of its circuit. Like an end, those bits
//! have a head and a foot. The head of a state says which group of the next block it falls in, and its foot is a member of
//! that group's projection. Three things repeat, and each is worked out once:
//!
//! 1. Runs with the same head and the same ends are a *bundle*, which differ only in their feet. A bundle and a segment of
//!    its ends give a *product* of two sets of feet, which all fall in one group.
//! 2. The bundles with one head are a *family*. Like families sort their products by head in the same way.
//! 3. The products that fall in one group are its *recipe*. Like recipes have the same projection, and give each member
//!    of each product the same rank in it.
//!
//! With a mirror, each run comes a second time as its image. Of a state and its image only the lesser is kept, or both if
//! they tie.

use std::ops::Range;
use std::sync::Mutex;

use indexmap::IndexSet;
use itertools::Itertools;
use rustc_hash::FxBuildHasher;

use super::exits::{Exit, Segments};
use super::frontier::Mirror;
use super::states::{Distinct, Reached, States, Tagged, sort};
use crate::engine::sweep::key::{Key, Mover};
use crate::engine::sweep::plan::stage::Derivation;
use crate::engine::sweep::threads;
use crate::{Error, Result, Settings};

/// A larger group is cut up, so that its parts fit in the cache. They may then lead to the same states.
const MAX_GROUP: usize = if cfg!(test) { 1 << 9 } else { 1 << 14 };

/// Fewer loads are not worth a second thread.
const PARALLEL_LOADS: usize = 1 << 14;

/// Stands for the rank of a state that is not kept, and for the ranks of a group that is not.
const DROPPED: u32 = u32::MAX;

/// The numbers of two sets of feet: those of a bundle, and those of a segment.
type Product = [u32; 2];

/// Where the products of a run are found.
#[derive(Clone, Copy, Default)]
struct Run {
    family: u32,
    /// The first of its slots in the family, and the first of the targets of its head.
    slot: u32,
    target: u32,
    /// Which of the bundle's feet it has.
    foot: u32,
}

/// The products of a family, sorted by head.
struct Family<const WORDS: usize> {
    products: Vec<Product>,
    /// Each head with its products, and the number of their members.
    heads: Vec<(Key<WORDS>, Range<usize>, u32)>,
    /// One for each segment of each bundle.
    slots: Vec<Slot>,
}

#[derive(Clone, Copy, Default)]
struct Slot {
    head: u32,
    /// The members of the earlier products with that head, and the feet of the segment.
    before: u32,
    feet: u32,
}

/// Where the products with one head of one family go.
#[derive(Clone, Copy)]
struct Target {
    /// The first state of the group.
    first: u32,
    /// Where the ranks of their members start.
    ranks: u32,
}

/// Says which state each load reads.
pub struct Sources {
    /// The exit of each group, and its run and that of its image.
    groups: Vec<(u32, [Run; 2])>,
    exits: Vec<Exit>,
    slots: Vec<Vec<Slot>>,
    targets: Vec<Target>,
    /// For each recipe, the rank in its group of each member of each product.
    ranks: Vec<u32>,
}

/// The states that `groups` lead to. Each has its untouched bits and the number of its exit.
pub fn merge<const WORDS: usize>(
    groups: &[(Key<WORDS>, u32)],
    exits: Vec<Exit>,
    segments: Segments<WORDS>,
    mirror: Option<&Mirror>,
    settings: &Settings,
) -> Result<(States<WORDS>, Sources)> {
    let loads: usize = groups.iter().map(|&(_, exit)| exits[exit as usize].loads).sum();
    require_few(loads)?;
    let groups_runs = groups.iter().map(|&(_, exit)| (exit, Default::default())).collect();
    let sources =
        Sources { groups: groups_runs, exits, slots: Vec::new(), targets: Vec::new(), ranks: Vec::new() };
    let judged = Key::of(mirror.into_iter().flat_map(|mirror| mirror.judged.iter().copied()));
    let mirror = mirror.map(|mirror| Mover::new(&mirror.images, loads));
    let mut merger = Merger { segments, mirror, judged, sources, is_long: loads >= PARALLEL_LOADS, settings };
    let (heads, families) = merger.bundle(groups)?;
    let states = merger.gather(&heads, families)?;
    Ok((states, merger.sources))
}

fn require_few(states: usize) -> Result<()> {
    if states >= 1 << 31 {
        return Err(Error::limit(format!("this count has {states} states, and the limit is 2^31")));
    }
    Ok(())
}

/// The head of some runs, and the number of their family.
type Heads<const WORDS: usize> = Vec<(Key<WORDS>, u32)>;

struct Merger<'m, const WORDS: usize> {
    segments: Segments<WORDS>,
    mirror: Option<Mover<WORDS>>,
    judged: Key<WORDS>,
    sources: Sources,
    is_long: bool,
    settings: &'m Settings,
}

impl<const WORDS: usize> Merger<'_, WORDS> {
    fn is_kept(&self, key: Key<WORDS>) -> bool {
        self.mirror
            .as_ref()
            .is_none_or(|mirror| key.within(self.judged) <= mirror.moved(key).within(self.judged))
    }

    /// Sorts the runs into bundles and families.
    fn bundle(&mut self, groups: &[(Key<WORDS>, u32)]) -> Result<(Heads<WORDS>, Vec<Family<WORDS>>)> {
        let (touched, mut runs) = (self.segments.touched, Vec::new());
        self.settings
            .require_memory((2 * groups.len() * size_of::<Tagged<WORDS>>()) as u128, "this count")?;
        for (group, &(base, exit)) in (0..).zip(groups) {
            let [own, image] = self.sources.exits[exit as usize].lists;
            runs.push((base, [own, 2 * group]));
            runs.extend(self.mirror.as_ref().map(|mirror| (mirror.moved(base), [image, 2 * group + 1])));
        }
        runs.sort_unstable_by_key(|&(base, [list, _])| (base.without(touched), list, base));
        let same_head = |a: &Tagged<WORDS>, b: &Tagged<WORDS>| a.0.without(touched) == b.0.without(touched);
        let (mut heads, mut distinct, mut bundles, mut feet) =
            (Vec::new(), Distinct::new(), Vec::new(), Vec::new());
        for family in runs.chunk_by(same_head) {
            self.settings.proceed()?;
            let mut slot = 0;
            bundles.clear();
            for bundle in family.chunk_by(|a, b| a.1[0] == b.1[0]) {
                feet.clear();
                for &(base, [_, run]) in bundle {
                    feet.extend(Some((base.within(touched), 0)).filter(|foot| feet.last() != Some(foot)));
                    let own =
                        Run { family: heads.len() as u32, slot, target: 0, foot: feet.len() as u32 - 1 };
                    self.sources.groups[run as usize / 2].1[run as usize % 2] = own;
                }
                let list = bundle[0].1[0];
                bundles.push([self.segments.feet.number(&feet), list]);
                slot += self.segments.lists.get(list).len() as u32;
            }
            heads.push((family[0].0.without(touched), distinct.number(&bundles)));
        }
        let families = threads::map(self.settings, distinct.0.iter().collect(), self.is_long, |bundles| {
            self.family(bundles)
        })?;
        // A run has so far had the number of its head in place of that of its family.
        let mut targets = vec![0];
        for &(_, family) in &heads {
            targets.push(targets[targets.len() - 1] + families[family as usize].heads.len() as u32);
        }
        for run in self.sources.groups.iter_mut().flat_map(|group| &mut group.1) {
            (run.family, run.target) = (heads[run.family as usize].1, targets[run.family as usize]);
        }
        Ok((heads, families))
    }

    /// Each of the `bundles` has the numbers of its feet and of its list of segments.
    fn family(&self, bundles: &[[u32; 2]]) -> Result<Family<WORDS>> {
        let (Segments { feet, lists, .. }, mut products, mut sorted) =
            (&self.segments, Vec::new(), Vec::new());
        for &[own, list] in bundles {
            for &(head, theirs) in lists.get(list) {
                sorted.push((head, [products.len() as u32, 0]));
                products.push([own, theirs]);
            }
        }
        self.settings.proceed()?;
        sort(&mut sorted);
        let slots = vec![Slot::default(); sorted.len()];
        let mut family = Family { products: Vec::with_capacity(sorted.len()), heads: Vec::new(), slots };
        let mut alike = Vec::new();
        for own in sorted.chunk_by(|a, b| a.0 == b.0) {
            // Equal recipes must have their products in the same order.
            alike.clear();
            alike.extend(
                own.iter()
                    .map(|&(_, [slot, _])| u64::from(products[slot as usize][0]) << 32 | u64::from(slot)),
            );
            alike.sort_unstable();
            let (first, mut before) = (family.products.len(), 0);
            for slot in alike.iter().map(|&slot| slot as u32 as usize) {
                let [ours, theirs] = products[slot].map(|set| feet.get(set).len() as u32);
                family.slots[slot] = Slot { head: family.heads.len() as u32, before, feet: theirs };
                family.products.push(products[slot]);
                before += ours * theirs;
            }
            family.heads.push((own[0].0, first..family.products.len(), before));
        }
        Ok(family)
    }

    /// Sorts the products into groups, and works out each distinct recipe.
    fn gather(&mut self, heads: &Heads<WORDS>, families: Vec<Family<WORDS>>) -> Result<States<WORDS>> {
        // Where touched bits are judged too, which states are kept depends on the head.
        let is_whole = self.judged.within(self.segments.touched).is_empty();
        let (mut arrivals, mut parts) = (Vec::new(), Vec::new());
        for &(head, family) in heads {
            self.settings.proceed()?;
            let family = &families[family as usize];
            for (own, products, members) in &family.heads {
                if !is_whole || self.is_kept(head.union(*own)) {
                    arrivals
                        .push((head.union(*own), [parts.len() as u32, self.sources.targets.len() as u32]));
                    parts.push((&family.products[products.clone()], *members));
                }
                self.sources.targets.push(Target { first: 0, ranks: DROPPED });
            }
        }
        sort(&mut arrivals);
        let (mut recipes, mut recipe) = (IndexSet::<_, FxBuildHasher>::default(), (None, Vec::new()));
        // Where the ranks of each recipe start, and the recipe of each group.
        let (mut starts, mut kinds) = (vec![0], Vec::new());
        for group in arrivals.chunk_by_mut(|a, b| a.0 == b.0) {
            self.settings.proceed()?;
            recipe.0 = (!is_whole).then_some(group[0].0);
            recipe.1.clear();
            group.sort_unstable_by_key(|&(_, [part, _])| parts[part as usize].0);
            group.iter().for_each(|&(_, [part, _])| recipe.1.extend(parts[part as usize].0));
            let number =
                recipes.get_index_of(&recipe).unwrap_or_else(|| recipes.insert_full(recipe.clone()).0);
            let mut ranks = starts[number];
            for &(_, [part, target]) in &*group {
                self.sources.targets[target as usize].ranks = ranks;
                ranks += parts[part as usize].1;
            }
            starts.resize(recipes.len() + 1, ranks);
            kinds.push(number);
        }
        self.sources.slots = families.into_iter().map(|family| family.slots).collect();

        self.settings.require_memory(4 * u128::from(starts[recipes.len()]), "this count")?;
        let (projections, mut ranks) =
            (Mutex::new(Distinct::new()), vec![DROPPED; starts[recipes.len()] as usize]);
        let mut rest = &mut ranks[..];
        let shares = starts
            .iter()
            .tuple_windows()
            .filter_map(|(start, end)| rest.split_off_mut(..(end - start) as usize));
        let cooked = threads::map(
            self.settings,
            recipes.into_iter().zip(shares).collect(),
            self.is_long,
            |((head, products), ranks)| {
                let states = self.projection(head, &products, ranks)?;
                Ok(states
                    .chunks(MAX_GROUP)
                    .map(|part| threads::lock(&projections).number(part))
                    .collect_vec())
            },
        )?;
        let mut projections = threads::lock(&projections).0.drain(..).collect_vec();
        // The threads numbered the projections as they came, and the plan must not depend on that.
        let mut numbers = vec![None; projections.len()];
        let mut states = States { groups: Vec::new(), projections: Vec::new(), len: 0 };
        for (group, kind) in arrivals.chunk_by(|a, b| a.0 == b.0).zip(kinds) {
            group.iter().for_each(|&(_, [_, target])| {
                self.sources.targets[target as usize].first = states.len as u32
            });
            for &part in &cooked[kind] {
                let number = *numbers[part as usize].get_or_insert_with(|| {
                    states.projections.push(std::mem::take(&mut projections[part as usize]));
                    states.projections.len() - 1
                });
                states.groups.push((group[0].0, number as u32));
                states.len += states.projections[number].len();
            }
        }
        self.sources.ranks = ranks;
        require_few(states.len).map(|()| states)
    }

    /// The sorted union of `products`. It writes the rank in it of each of their members. With a `head`, it drops the feet that
    /// make no state with it that is kept.
    fn projection(
        &self,
        head: Option<Key<WORDS>>,
        products: &[Product],
        ranks: &mut [u32],
    ) -> Result<Vec<Reached<WORDS>>> {
        self.settings.require_memory((ranks.len() * size_of::<Tagged<WORDS>>()) as u128, "this count")?;
        let mut members = Vec::with_capacity(ranks.len());
        for [ours, theirs] in products.iter().map(|product| product.map(|set| self.segments.feet.get(set))) {
            for &(own, _) in ours {
                let numbered = theirs.iter().zip(members.len() as u32..);
                members.extend(numbered.map(|(&(foot, pieces), member)| (own.union(foot), [pieces, member])));
            }
        }
        if let Some(head) = head {
            members.retain(|member| self.is_kept(head.union(member.0)));
        }
        sort(&mut members);
        self.settings.proceed()?;
        let mut states = Vec::<Reached<WORDS>>::with_capacity(members.len());
        for (key, [pieces, member]) in members {
            match states.last_mut() {
                Some((last, fewest)) if *last == key => *fewest = pieces.min(*fewest),
                _ => states.push((key, pieces)),
            }
            ranks[member as usize] = states.len() as u32 - 1;
        }
        Ok(states)
    }
}

impl Derivation for Sources {
    fn bytes(&self) -> usize {
        let images = self.exits.iter().map(|exit| size_of::<Exit>() + size_of_val(&exit.image_loads[..]));
        let slots = self.slots.iter().map(|own| 24 + size_of_val(&own[..]));
        size_of_val(&self.groups[..])
            + size_of_val(&self.targets[..])
            + size_of_val(&self.ranks[..])
            + images.chain(slots).sum::<usize>()
    }

    fn fill(&self, groups: Range<usize>, mut sources: &mut [u32]) {
        for &(exit, [run, image]) in &self.groups[groups] {
            let exit = &self.exits[exit as usize];
            let own = sources.split_off_mut(..exit.loads).expect("each load has a source");
            self.follow(image, exit.image_loads.len(), |end, state| {
                own[exit.image_loads[end] as usize] = state
            });
            self.follow(run, exit.loads, |end, state| own[end] = state);
        }
    }
}

impl Sources {
    /// Visits those of the first so many `ends` of `run` that are kept, with the number of the state.
    #[inline(always)]
    fn follow(&self, run: Run, ends: usize, mut visit: impl FnMut(usize, u32)) {
        let (slots, targets) =
            (&self.slots[run.family as usize][run.slot as usize..], &self.targets[run.target as usize..]);
        // All of these count things that are in memory, so nothing wraps.
        let mut end = 0usize;
        for &Slot { head, before, feet } in slots {
            if end == ends {
                break;
            }
            let Target { first, ranks } = targets[head as usize];
            if ranks != DROPPED {
                let start = ranks.wrapping_add(before).wrapping_add(run.foot.wrapping_mul(feet)) as usize;
                for (member, &rank) in self.ranks[start..][..feet as usize].iter().enumerate() {
                    if rank != DROPPED {
                        visit(end.wrapping_add(member), first.wrapping_add(rank));
                    }
                }
            }
            end = end.wrapping_add(feet as usize);
        }
    }
}
