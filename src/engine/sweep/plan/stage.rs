//! What a planner is asked for, and what it gives the kernel: a stage of additions for each block of squares.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use super::circuit::Circuit;
use super::readers::Readers;
use crate::engine::sweep::threads;
use crate::{Error, Result, Settings};

/// The fewest states that a thread takes at a time, and about the most batches. Each starts with a wait for memory.
const BATCH_STATES: usize = if cfg!(test) { 1 << 7 } else { 1 << 10 };
const BATCHES: usize = 1 << 10;

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The rows before this position get no steps. They only say which states there are after them.
    pub start: usize,
    /// The starts of rows whose states are to be looked up.
    pub indexed: Vec<usize>,
    /// States that need more pieces than this are dropped.
    pub degree: Option<usize>,
    /// Every row gets an [entry](Stage::entry), and not only the first.
    pub has_entries: bool,
    /// States of a cover that no future tells apart may be merged. A state can then occur without its image under a
    /// symmetry, and there are fewer than the figure from which the scheme of stored work follows.
    pub may_merge: bool,
    /// Only [`Step::sources_of`] will be asked for the sources, so those of a large stage need not be listed.
    pub may_derive: bool,
    /// A plan of more bytes is given up, on every machine alike.
    pub max_bytes: Option<usize>,
}

impl Options {
    pub(super) fn allow(&self, bytes: usize) -> Result<()> {
        if self.max_bytes.is_some_and(|most| bytes > most) {
            Err(Error::limit("its plan is too large"))
        } else {
            Ok(())
        }
    }
}

pub struct Plan {
    /// One for each block, in the order of the sweep. Rows that repeat share their stages.
    pub steps: Vec<Step>,
    /// The number of states after the last square.
    pub ends: usize,
}

impl Plan {
    pub fn peak_states(&self) -> usize {
        self.steps.iter().map(|step| step.stage.states).fold(self.ends, usize::max)
    }

    /// The number of states before the block that starts at `turn`.
    pub fn states_at(&self, turn: Option<usize>) -> Option<usize> {
        self.steps.iter().find(|step| Some(step.turn) == turn).map(|step| step.stage.states)
    }
}

/// One use of a stage.
#[derive(Clone)]
pub struct Step {
    /// The first turn of the block.
    pub turn: usize,
    pub stage: Arc<Stage>,
    /// For each load of the stage, the state after the block that it reads. It is empty if they are derived.
    pub sources: Arc<Vec<u32>>,
    derivation: Option<Arc<dyn Derivation>>,
}

/// Works out the sources of a stage from tables that are usually far smaller than a list of them.
pub trait Derivation: Send + Sync {
    /// Writes the state that each load of `groups` reads.
    fn fill(&self, groups: Range<usize>, sources: &mut [u32]);

    fn bytes(&self) -> usize;
}

impl Step {
    /// Fewer sources than this are listed, since deriving them again slows each pass a little.
    pub const DERIVED_LOADS: usize = if cfg!(test) { 1 << 6 } else { 1 << 18 };

    /// The stage reads so many states `after` it.
    pub fn listed(turn: usize, mut stage: Stage, sources: Vec<u32>, after: usize) -> Self {
        stage.readers = Readers::new(after);
        stage
            .batches
            .iter()
            .zip(0..)
            .for_each(|(batch, number)| stage.readers.note(number, &sources[batch.loads.clone()]));
        Self { turn, stage: Arc::new(stage), sources: Arc::new(sources), derivation: None }
    }

    /// The same, with sources that are listed only if that takes little memory, or if `options` ask for it.
    pub fn derived(
        turn: usize,
        mut stage: Stage,
        derivation: Arc<dyn Derivation>,
        after: usize,
        options: &Options,
        settings: &Settings,
    ) -> Result<Self> {
        let loads = stage.loads();
        let saves = cfg!(test) || derivation.bytes() < 3 * loads;
        let listed = if options.may_derive && loads >= Self::DERIVED_LOADS && saves { 0 } else { loads };
        settings.require_memory(4 * listed as u128, "this count")?;
        stage.readers = Readers::new(after);
        // A load that got no source would be out of range when it is noted, and not read the first state.
        let mut sources = vec![u32::MAX; listed];
        let mut rest = &mut sources[..];
        let tasks = stage
            .batches
            .iter()
            .zip(0..)
            .map(|(batch, number)| (batch, number, rest.split_off_mut(..batch.loads.len())));
        threads::map(settings, tasks.collect(), stage.batches.len() > 16, |(batch, number, own)| {
            let mut unlisted = vec![u32::MAX; if own.is_some() { 0 } else { batch.loads.len() }];
            let own = own.unwrap_or(&mut unlisted);
            derivation.fill(batch.groups.clone(), own);
            stage.readers.note(number, own);
            settings.proceed()
        })?;
        let derivation = Some(derivation).filter(|_| listed < loads);
        Ok(Self { turn, stage: Arc::new(stage), sources: Arc::new(sources), derivation })
    }

    /// The same stage, used again at another `turn`.
    pub fn at(&self, turn: usize) -> Self {
        Self { turn, ..self.clone() }
    }

    pub fn sources_of(&self, batch: &Batch) -> Cow<'_, [u32]> {
        let Some(derivation) = &self.derivation else { return self.sources[batch.loads.clone()].into() };
        let mut sources = vec![0; batch.loads.len()];
        derivation.fill(batch.groups.clone(), &mut sources);
        sources.into()
    }
}

/// Takes all states through one block. Each group of them runs one circuit, which other groups may run too. States are
/// numbered group after group, and so are loads.
pub struct Stage {
    /// The pieces that each square takes.
    pub weights: Vec<u32>,
    pub circuits: Vec<Circuit>,
    /// The circuit of each group.
    pub groups: Vec<u32>,
    pub batches: Vec<Batch>,
    pub states: usize,
    /// The state in which the earlier squares might as well not exist. Its value counts the rest as a board of its own.
    pub entry: Option<u32>,
    /// The most that any of the circuits has.
    pub cells: usize,
    pub paths: u32,
    pub degree: u32,
    /// The loads, stores and additions of one pass.
    pub work: usize,
    /// Steps that share a stage share their sources too.
    pub readers: Readers,
}

/// The groups that a thread takes at a time.
#[derive(Clone, Debug, Default)]
pub struct Batch {
    pub groups: Range<usize>,
    pub loads: Range<usize>,
    pub stores: usize,
    pub work: usize,
}

impl Stage {
    /// The groups have so many `states` in all.
    pub fn new(
        weights: Vec<u32>,
        circuits: Vec<Circuit>,
        groups: Vec<u32>,
        states: usize,
        entry: Option<u32>,
    ) -> Self {
        let (mut batches, size) = (Vec::new(), BATCH_STATES.max(states / BATCHES));
        let mut batch = Batch::default();
        for &circuit in &groups {
            let circuit = &circuits[circuit as usize];
            batch.groups.end += 1;
            batch.loads.end += circuit.loads();
            batch.stores += circuit.stores();
            batch.work += circuit.work();
            let (group, load) = (batch.groups.end, batch.loads.end);
            if batch.stores.max(batch.loads.len()) >= size || group == groups.len() {
                let next = Batch { groups: group..group, loads: load..load, ..Batch::default() };
                batches.push(std::mem::replace(&mut batch, next));
            }
        }
        Self {
            cells: circuits.iter().map(|circuit| circuit.cells).max().unwrap_or(0),
            paths: circuits.iter().map(|circuit| circuit.paths).max().unwrap_or(1),
            degree: circuits.iter().map(|circuit| circuit.degree).max().unwrap_or(0),
            work: batches.iter().map(|batch| batch.work).sum(),
            weights,
            circuits,
            groups,
            batches,
            states,
            entry,
            readers: Readers::new(0),
        }
    }

    fn loads(&self) -> usize {
        self.batches.last().map_or(0, |batch| batch.loads.end)
    }

    /// About what it takes with its sources, as a figure that is the same on every machine.
    pub fn bytes(&self) -> usize {
        self.circuits.iter().map(Circuit::bytes).sum::<usize>() + 4 * self.loads()
    }
}
