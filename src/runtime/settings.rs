//! How a question is worked on. No setting changes an answer.

use std::num::NonZero;
use std::sync::{Arc, OnceLock};

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::{Error, ErrorKind, Result, memory};

/// Hears how the work is going, and may stop it. It is called from any thread.
pub trait Monitor: Send + Sync {
    /// `done` of the `total` parts of the stage called `stage` are finished.
    fn progress(&self, _stage: &str, _done: u64, _total: u64) {}

    /// Something the user should know that is not part of the answer.
    fn note(&self, _message: &str) {}

    /// Once this is true, the work ends soon with [`ErrorKind::Interrupted`].
    fn cancelled(&self) -> bool {
        false
    }
}

/// The threads and memory that a question may use. The default is every core and all free memory.
#[derive(Clone, Default)]
pub struct Settings {
    threads: Option<NonZero<usize>>,
    memory: Option<u64>,
    monitor: Option<Arc<dyn Monitor>>,
    // Both are found on first use, so that a small question pays for neither.
    free_memory: Arc<OnceLock<u64>>,
    pool: Arc<OnceLock<Result<ThreadPool>>>,
}

impl Settings {
    /// Uses this many threads.
    #[must_use]
    pub fn threads(self, threads: NonZero<usize>) -> Self {
        Self { threads: Some(threads), pool: Arc::default(), ..self }
    }

    /// Keeps the peak memory under this many bytes.
    #[must_use]
    pub fn memory(self, bytes: u64) -> Self {
        Self { memory: Some(bytes), ..self }
    }

    /// Reports progress and notes to `monitor`.
    #[must_use]
    pub fn monitor(self, monitor: Arc<dyn Monitor>) -> Self {
        Self { monitor: Some(monitor), ..self }
    }

    /// The same, with all the memory that is free.
    pub(crate) fn unlimited(&self) -> Self {
        Self { memory: None, ..self.clone() }
    }

    pub(crate) fn thread_count(&self) -> usize {
        self.threads.or_else(|| std::thread::available_parallelism().ok()).map_or(1, NonZero::get)
    }

    /// The bytes that the whole process may use: what was asked for, if the machine has it.
    pub(crate) fn budget(&self) -> u64 {
        let free = *self.free_memory.get_or_init(memory::available);
        self.memory.map_or(free, |asked| asked.min(free))
    }

    /// Whether `bytes` fit in the budget. The machine is not asked about a few megabytes.
    pub(crate) fn allows(&self, bytes: u64) -> bool {
        bytes <= 12 << 20 && self.memory.is_none() || bytes <= self.budget()
    }

    /// Refuses `what` unless it fits in the budget.
    pub(crate) fn require_memory(&self, bytes: u128, what: &str) -> Result<()> {
        if u64::try_from(bytes).is_ok_and(|bytes| self.allows(bytes)) {
            return Ok(());
        }
        Err(Error::limit(format!(
            "{what} needs about {} of memory, and the limit is {}",
            memory::describe(bytes),
            memory::describe(self.budget().into())
        )))
    }

    /// Runs `work` so that rayon's parallel iterators inside it use the chosen threads.
    pub(crate) fn in_parallel<T: Send>(&self, work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
        let pool = self.pool.get_or_init(|| {
            let threads = self.thread_count();
            let pool = ThreadPoolBuilder::new().num_threads(threads).build();
            pool.map_err(|cause| Error::system(format!("cannot start {threads} threads: {cause}")))
        });
        pool.as_ref().map_err(Error::clone)?.install(work)
    }

    /// Reports progress, and fails if the work was cancelled.
    pub(crate) fn progress(&self, stage: &str, done: u64, total: u64) -> Result<()> {
        if let Some(monitor) = &self.monitor {
            monitor.progress(stage, done, total);
        }
        self.proceed()
    }

    /// Fails if the work was cancelled.
    pub(crate) fn proceed(&self) -> Result<()> {
        match &self.monitor {
            Some(monitor) if monitor.cancelled() => Err(Error::new(ErrorKind::Interrupted, "interrupted")),
            _ => Ok(()),
        }
    }

    pub(crate) fn note(&self, message: &str) {
        if let Some(monitor) = &self.monitor {
            monitor.note(message);
        }
    }
}

impl std::fmt::Debug for Settings {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Settings").field("threads", &self.threads).field("memory", &self.memory).finish()
    }
}
