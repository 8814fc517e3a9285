//! Shares work out among threads.

use std::num::NonZero;

use rayon::prelude::*;

use crate::runtime::memory::OVERHEAD;
use crate::{Result, Settings};

/// What the allocator keeps for each thread past the first.
const THREAD_OVERHEAD: u64 = 6 << 20;

/// The settings for a job of about `bytes`: a budget with little to spare takes fewer threads.
pub fn affordable_threads(settings: &Settings, bytes: u64) -> Settings {
    if bytes <= (OVERHEAD + (4 << 20)) as u64 {
        return settings.clone();
    }
    let spare = settings.budget().saturating_sub(bytes).max(settings.budget() / 64);
    let others = (spare / THREAD_OVERHEAD).min(settings.thread_count() as u64 - 1);
    let settings = settings.clone().memory(settings.budget() - others * THREAD_OVERHEAD);
    if others as usize + 1 == settings.thread_count() {
        settings
    } else {
        settings.threads(NonZero::<usize>::MIN.saturating_add(others as usize))
    }
}

/// Applies `work` to each item, on all threads if it is `worth` waking them.
pub fn map<T: Send, R: Send>(
    settings: &Settings,
    items: Vec<T>,
    worth: bool,
    work: impl Fn(T) -> Result<R> + Send + Sync,
) -> Result<Vec<R>> {
    if worth && items.len() > 1 && settings.thread_count() > 1 {
        // Items differ much in size, so each is a task of its own.
        settings.in_parallel(|| items.into_par_iter().with_max_len(1).map(work).collect())
    } else {
        items.into_iter().map(work).collect()
    }
}
