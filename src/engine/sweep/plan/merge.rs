//! Merges runs of states into one sorted set. A range of keys is sorted at a time, so the states are never all listed.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use indexmap::IndexSet;
use itertools::Itertools;

use super::key::Key;
use super::part::Part;
use super::program::{End, sort};
use super::runs::{Runs, Sources};
use super::states::{Projection, States};
use crate::Result;
use crate::engine::sweep::budget::Budget;
use crate::engine::sweep::threads;

/// About how many states are sorted at a time, and how far apart the samples that divide them are.
const RANGE: usize = if cfg!(test) { 1 << 10 } else { 1 << 15 };
const STRIDE: usize = if cfg!(test) { 31 } else { 509 };

/// Groups agree on all but the `touched` lowest bits.
pub fn merge<'a, const WORDS: usize>(
    runs: &Runs<WORDS>,
    touched: usize,
    budget: &'a Budget<'a>,
) -> Result<(States<'a, WORDS>, Sources<'a>)> {
    let mut sources = Sources::new(runs.loads, budget)?;
    let (touched, settings) = (Key::of(0..touched), budget.settings);
    let limits = limits(runs, touched);
    let indices = std::mem::take(&mut sources.indices).into_iter().map(AtomicU32::new).collect_vec();
    let mut states = States {
        groups: Vec::new(),
        projections: IndexSet::default(),
        len: 0,
        reservation: budget.reserve(0)?,
    };
    let (mut bytes, ranges) = (0, Vec::from_iter(0..limits.len()));
    for wave in ranges.chunks(if limits.len() > 1 && budget.allows(64 << 20) {
        4 * settings.thread_count()
    } else {
        1
    }) {
        let part =
            |range: usize| Part::new(runs, limits[range], limits.get(range + 1).copied(), touched, budget);
        let mut parts = Vec::new();
        for Part { groups, projections, loads, reservation } in
            threads::map(settings, wave.to_vec(), true, part)?
        {
            parts.push((states.len as u32, loads, reservation));
            let known = |projection: Projection<WORDS>| {
                let (len, own) = (projection.states.len(), size_of_val(&projection.states[..]) + 100);
                let (number, is_new) = states.projections.insert_full(projection);
                bytes += if is_new { own } else { 0 };
                (number as u32, len)
            };
            let known = projections.into_iter().map(known).collect_vec();
            // This covers the groups' runs too.
            bytes += groups.len() * 8 * size_of::<End<WORDS>>();
            for (base, own) in groups {
                let (number, len) = known[own as usize];
                states.groups.push((base, number));
                states.len += len;
            }
        }
        states.reservation.resize(bytes)?;
        threads::map(settings, parts, true, |(first, loads, _)| {
            loads.iter().for_each(|&[load, index]| indices[load as usize].store(first + index, Relaxed));
            Ok(())
        })?;
    }
    sources.indices = indices.into_iter().map(AtomicU32::into_inner).collect();
    Ok((states, sources))
}

/// The least key of each range. Only a group that is larger than a range is parted.
fn limits<const WORDS: usize>(runs: &Runs<WORDS>, touched: Key<WORDS>) -> Vec<Key<WORDS>> {
    let (mut samples, mut next, mut limits) = (Vec::new(), STRIDE, vec![Key::EMPTY]);
    for run in &runs.runs {
        while next < runs.len(run) {
            runs.read(run, next..next + 1, |end| samples.push(end));
            next += STRIDE;
        }
        next -= runs.len(run);
    }
    sort(&mut samples);
    // Every run is searched for every range, which must cost less than the sort.
    for sample in samples.iter().step_by(RANGE.max(6 * runs.runs.len()) / STRIDE).skip(1) {
        let last = limits[limits.len() - 1];
        limits.extend([sample.key.without(touched), sample.key].into_iter().find(|&limit| limit > last));
    }
    limits
}
