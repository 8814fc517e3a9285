//! Searches that are resumed from a checkpoint, or shared out in shards.

use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;

use num_bigint::BigInt;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::count::{add, by_rounds, outcome};
use super::extreme::extreme;
use super::job::{Job, Round, Sizes};
use crate::engine::{Goal, Outcome, Problem};
use crate::runtime::platform::Stopwatch;
use crate::store::{Checkpoint, Shard, Work};
use crate::{Error, Result, Settings};

pub(crate) const FORMAT: u32 = 2;

/// Subtrees that end sooner than this after the last piece was saved wait for the next.
const SAVE_INTERVAL: Duration = Duration::from_secs(1);

/// What some subtrees hold between them.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
struct Subtotal {
    /// The checksum of the round that they belong to.
    round: u32,
    subtrees: Vec<usize>,
    /// In decimal, from the least number of pieces up.
    counts: Vec<String>,
}

impl Work for Subtotal {
    const FORMAT: u32 = FORMAT;
}

/// How the subtotals of all shards give the outcome.
#[derive(PartialEq, Serialize, Deserialize)]
struct Summation {
    round: u32,
    subtrees: usize,
    least: u32,
    order: u64,
    is_extreme: bool,
}

/// The outcome, with finished subtrees kept in `folder` under `question`.
pub(crate) fn resume(
    problem: &Problem,
    goal: &Goal,
    question: &Value,
    folder: &Path,
    settings: &Settings,
) -> Result<Outcome> {
    let (job, stored) = (Job::new(problem, settings)?, Checkpoint::open(folder, question, settings)?);
    by_rounds(&job, goal, &mut |sizes| {
        Ok(share(&job.round(sizes, true)?, sizes, (0, 1), Some(&stored), settings)?.1)
    })
}

/// The file of share `index` of `shares`. For the most or the fewest, each share first finds the size.
pub(crate) fn shard(
    problem: &Problem,
    goal: &Goal,
    question: &Value,
    folder: Option<&Path>,
    (index, shares): (u64, u64),
    settings: &Settings,
) -> Result<Vec<u8>> {
    let job = Job::new(problem, settings)?;
    let stored = folder.map(|folder| Checkpoint::open(folder, question, settings)).transpose()?;
    let is_extreme = matches!(goal, Goal::Most | Goal::Fewest);
    let size = if is_extreme {
        Some(extreme(problem, goal, settings)?.map_or(0, |found| found.len()))
    } else {
        None
    };
    let sizes = size.map_or(job.sizes(goal), |size| size..=size);
    let round = job.round(&sizes, true)?;
    let (subtrees, counts) = share(&round, &sizes, (index, shares), stored.as_ref(), settings)?;
    if subtrees.is_empty() {
        settings.note(&format!(
            "this count has work for only {} of the {shares} shards, and this one is empty",
            round.tasks.len()
        ));
    }
    let least = (*sizes.start()).min(job.graph.room() + 1) as u32;
    let scheme = Summation {
        round: checksum(&round, &sizes),
        subtrees: round.tasks.len(),
        least,
        order: job.order(),
        is_extreme,
    };
    let work = vec![Subtotal {
        round: scheme.round,
        subtrees,
        counts: counts.iter().map(BigInt::to_string).collect(),
    }];
    Ok(Shard { question: question.clone(), scheme, index, shares, work }.to_bytes())
}

/// The question of these shards, and its outcome.
pub(crate) fn merge(paths: &[PathBuf]) -> Result<(Value, Outcome)> {
    let Shard { question, scheme, work, .. } = Shard::<Summation, Subtotal>::gather(paths)?;
    let mut done = vec![false; work.iter().map(|own| own.subtrees.len()).sum()];
    let sums = gather(&work, scheme.round, &mut done, &|_| true);
    if done.len() != scheme.subtrees || done.contains(&false) || scheme.least > 1 << 16 {
        return Err(Error::input("the shards lack some of the work that they promise"));
    }
    Ok((question, outcome(scheme.least as usize, sums, scheme.order, scheme.is_extreme)?))
}

/// It tells rounds apart, and the splits of different releases.
fn checksum(round: &Round, sizes: &Sizes) -> u32 {
    let mut sum = crc32fast::Hasher::new();
    let mut take = |words: &[u64]| words.iter().for_each(|word| sum.update(&word.to_le_bytes()));
    take(&[*sizes.start() as u64, *sizes.end() as u64]);
    for (tree, subtree) in &round.tasks {
        take(&[subtree.weight, subtree.node.pieces as u64, tree.symmetry.is_some().into()]);
        take(&subtree.node.allowed);
        take(&subtree.node.bare);
    }
    sum.finalize()
}

/// The sum of the subtotals of `round` whose subtrees are all wanted and not yet `done`. It marks them.
fn gather(
    stored: &[Subtotal],
    round: u32,
    done: &mut [bool],
    is_wanted: &dyn Fn(usize) -> bool,
) -> Vec<BigInt> {
    let mut sums = Vec::new();
    for subtotal in stored.iter().filter(|subtotal| subtotal.round == round) {
        let is_new =
            subtotal.subtrees.iter().all(|&subtree| done.get(subtree) == Some(&false) && is_wanted(subtree));
        if let Some(counts) =
            subtotal.counts.iter().map(|count| count.parse().ok()).collect::<Option<_>>().filter(|_| is_new)
        {
            subtotal.subtrees.iter().for_each(|&subtree| done[subtree] = true);
            add(&mut sums, counts);
        }
    }
    sums
}

/// The subtrees of one share of a round, and their sums. Subtrees are dealt out in turn.
fn share(
    round: &Round,
    sizes: &Sizes,
    (index, shares): (u64, u64),
    stored: Option<&(Checkpoint, Vec<Subtotal>)>,
    settings: &Settings,
) -> Result<(Vec<usize>, Vec<BigInt>)> {
    let (checksum, is_own) = (checksum(round, sizes), |subtree: usize| subtree as u64 % shares == index);
    let mut done = vec![false; round.tasks.len()];
    let sums = gather(stored.map_or(&[], |(_, work)| work), checksum, &mut done, &is_own);
    let own: Vec<usize> = (0..done.len()).filter(|&subtree| is_own(subtree)).collect();
    let wanted: Vec<usize> = own.iter().copied().filter(|&subtree| !done[subtree]).collect();
    if wanted.len() < own.len() {
        settings.note(&format!(
            "resuming: the checkpoint has {} of {} subtrees",
            own.len() - wanted.len(),
            own.len()
        ));
    }
    let progress =
        Mutex::new(Progress { sums, subtrees: Vec::new(), unsaved: Vec::new(), since: Stopwatch::start() });
    let checkpoint = stored.map(|(checkpoint, _)| checkpoint);
    let finished = round.run(&wanted, settings, &|subtree, counts| {
        let mut progress = progress.lock().expect("no thread panics");
        progress.subtrees.push(subtree);
        add(&mut progress.unsaved, counts);
        if progress.since.elapsed() >= SAVE_INTERVAL { progress.save(checksum, checkpoint) } else { Ok(()) }
    });
    let mut progress = progress.into_inner().expect("no thread panics");
    finished.and(progress.save(checksum, checkpoint))?;
    Ok((own, progress.sums))
}

struct Progress {
    sums: Vec<BigInt>,
    /// Those that are finished and not yet in `sums`, and what they hold.
    subtrees: Vec<usize>,
    unsaved: Vec<BigInt>,
    since: Stopwatch,
}

impl Progress {
    fn save(&mut self, round: u32, checkpoint: Option<&Checkpoint>) -> Result<()> {
        let (subtrees, counts) =
            (std::mem::take(&mut self.subtrees), self.unsaved.iter().map(BigInt::to_string).collect());
        add(&mut self.sums, std::mem::take(&mut self.unsaved));
        self.since = Stopwatch::start();
        let Some((checkpoint, first)) = checkpoint.zip(subtrees.first().copied()) else { return Ok(()) };
        checkpoint.save(&format!("{round:08x}-{first}"), vec![Subtotal { round, subtrees, counts }])
    }
}
