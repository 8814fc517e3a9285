//! Memory in which a stage is written over the cells that it has read.
//!
//! The pool is cut into *frames* of one size, each of which holds a chunk of consecutive states. A stage runs in *waves*
//! of a few batches. After each, the frames that no later batch reads are free for the next to write. States that are
//! read together lie together, so a pass holds little more than one layer of values.

use super::cells::Cells;
use crate::engine::sweep::kernel::Values;
use crate::engine::sweep::plan::{Batch, Plan, Step};
use crate::{Error, Result, Settings};

/// About the frames and the waves of the widest stage. More of either hold less, but each wave lists all the frames.
const FRAMES: usize = 1 << 14;
const WAVES: usize = 48;

/// The fewest states in a frame, and in each thread's share of a wave.
const FRAME_STATES: usize = if cfg!(test) { 5 } else { 32 };
const WAVE_STATES: usize = if cfg!(test) { 64 } else { 1 << 12 };

/// Stands for the frame of a chunk that has been given up.
const GONE: usize = usize::MAX;

/// Runs some batches on the values after their block. It fills the pieces of memory in turn.
pub type Wave<'w> = dyn FnMut(&[Batch], Values, Vec<&mut [u8]>) -> Result<()> + 'w;

/// The values between two blocks.
#[derive(Default)]
struct Layer {
    frames: Vec<usize>,
    per_frame: usize,
    states: usize,
    cell: usize,
}

pub struct Pool<'a> {
    cells: Cells<'a>,
    /// The bytes of a frame, and the states of a wave.
    frame: usize,
    wave: usize,
    free: Vec<usize>,
    last: Layer,
    kept: Option<Layer>,
}

impl<'a> Pool<'a> {
    /// For layers of up to so many `states`, whose cells will probably have no more than `cell` bytes.
    pub fn new(states: usize, cell: usize, threads: usize, capacity: usize, settings: &'a Settings) -> Self {
        Self {
            cells: Cells::new(capacity, settings),
            frame: (Self::per_frame(states) * cell).next_multiple_of(64),
            wave: Self::wave(states, threads),
            free: Vec::new(),
            last: Layer::default(),
            kept: None,
        }
    }

    fn per_frame(states: usize) -> usize {
        FRAME_STATES.max(states / FRAMES)
    }

    pub fn wave(states: usize, threads: usize) -> usize {
        (states / WAVES).max(threads * WAVE_STATES)
    }

    /// The most cells that `plan` holds at once, beside those of a wave and those that are kept.
    pub fn held(plan: &Plan) -> usize {
        let per_frame = Self::per_frame(plan.peak_states());
        let held = |step: &Step| {
            let (mut freed, mut held, mut most) = (vec![0; step.stage.batches.len() + 1], per_frame, 0);
            for batch in step.stage.readers.of_chunks(per_frame) {
                freed[batch] += per_frame;
                held += per_frame;
            }
            for (batch, freed) in step.stage.batches.iter().zip(freed) {
                most = most.max(held + batch.stores);
                held = held + batch.stores - freed;
            }
            most.max(held)
        };
        // Cells that do not divide a frame leave its end unused.
        let most = plan.steps.iter().map(held).max().unwrap_or(0);
        most + most / per_frame
    }

    /// Starts a pass. `fill` writes the cell of each of the `ends` states after the last square.
    pub fn start(&mut self, ends: usize, cell: usize, fill: &dyn Fn(usize, &mut [u8])) -> Result<()> {
        (self.free, self.kept) = ((0..self.cells.bytes().len() / self.frame).rev().collect(), None);
        self.begin(ends, cell)?;
        self.extend(ends)?;
        let Layer { frames, per_frame, .. } = &self.last;
        for end in 0..ends {
            let start = frames[end / per_frame] * self.frame + end % per_frame * cell;
            fill(end, &mut self.cells.bytes()[start..][..cell]);
        }
        Ok(())
    }

    /// Begins a new layer, and gives the one that was last.
    fn begin(&mut self, states: usize, cell: usize) -> Result<Layer> {
        if cell > self.frame {
            return Err(Error::limit("the numbers of this count are far longer than forecast"));
        }
        let layer = Layer { frames: Vec::new(), per_frame: self.frame / cell, states, cell };
        Ok(std::mem::replace(&mut self.last, layer))
    }

    /// Gives the last layer frames for its first `states`.
    fn extend(&mut self, states: usize) -> Result<()> {
        let wanted = states.div_ceil(self.last.per_frame) - self.last.frames.len();
        let (old, new) = (self.cells.bytes().len() / self.frame, wanted.saturating_sub(self.free.len()));
        self.cells.grow((old + new) * self.frame)?;
        self.free.extend(old..old + new);
        self.last.frames.extend(self.free.drain(self.free.len() - wanted..));
        Ok(())
    }

    /// Turns the values after the block of `step` into those before it, unless they are to `keep` their frames.
    pub fn step(&mut self, step: &Step, cell: usize, keep: bool, run: &mut Wave) -> Result<()> {
        let (mut after, batches) = (self.begin(step.stage.states, cell)?, &step.stage.batches);
        let readers = if keep { Vec::new() } else { step.stage.readers.of_chunks(after.per_frame).collect() };
        let (mut done, mut stored, per_frame) = (0, 0, self.last.per_frame);
        while done < batches.len() {
            let (first, start) = (done, stored);
            while done < batches.len() && stored - start < self.wave {
                (done, stored) = (done + 1, stored + batches[done].stores);
            }
            self.extend(stored)?;
            let mut all: Vec<&mut [u8]> = self.cells.bytes().chunks_mut(self.frame).collect();
            let mut take = |frame: usize, bytes: usize| {
                all.get_mut(frame).and_then(|frame| frame.split_off_mut(..bytes)).unwrap_or_default()
            };
            let chunks: Vec<&[u8]> =
                after.frames.iter().map(|&frame| &*take(frame, after.per_frame * after.cell)).collect();
            let pieces =
                self.last.frames.iter().enumerate().skip(start / per_frame).map(|(chunk, &frame)| {
                    &mut take(frame, per_frame * cell)[start.saturating_sub(chunk * per_frame) * cell..]
                });
            run(&batches[first..done], after.values(&chunks), pieces.collect())?;
            let read =
                after.frames.iter_mut().zip(&readers).filter(|&(_, &reader)| (first..done).contains(&reader));
            self.free.extend(read.map(|(frame, _)| std::mem::replace(frame, GONE)));
        }
        if keep {
            self.kept = Some(after);
        }
        Ok(())
    }

    /// Shows the values that were kept, or else the last, and the last.
    pub fn show<R>(&mut self, show: impl FnOnce([Values; 2]) -> R) -> R {
        let bytes = &*self.cells.bytes();
        let chunks = |layer: &Layer| -> Vec<&[u8]> {
            layer
                .frames
                .iter()
                .map(|frame| &bytes[frame * self.frame..][..layer.per_frame * layer.cell])
                .collect()
        };
        let (last, kept) = (chunks(&self.last), self.kept.as_ref().map(chunks).unwrap_or_default());
        let last = self.last.values(&last);
        show([self.kept.as_ref().map_or(last, |layer| layer.values(&kept)), last])
    }
}

impl Layer {
    fn values<'v>(&self, chunks: &'v [&'v [u8]]) -> Values<'v> {
        Values::new(chunks, self.per_frame, self.states, self.cell)
    }
}
