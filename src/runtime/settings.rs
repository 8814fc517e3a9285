//! How a question is worked on. No setting changes an answer.

use std::num::NonZero;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use rayon::ThreadPool;

use super::work::Allowance;
use super::{Error, ErrorKind, Result, memory, platform};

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
    is_quiet: bool,
    allowance: Option<Arc<Allowance>>,
    // These are found on first use, so that a small question pays for none.
    cores: Arc<OnceLock<usize>>,
    room: Arc<OnceLock<memory::Room>>,
    pool: Arc<OnceLock<Result<Arc<ThreadPool>>>>,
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

    /// The same, with no progress and no notes.
    pub(crate) fn quiet(self) -> Self {
        Self { is_quiet: true, ..self }
    }

    /// The same, with all the memory that is free.
    pub(crate) fn unlimited(&self) -> Self {
        Self { memory: None, ..self.clone() }
    }

    /// A machine of one core and 64 GB, for pricing a choice that must be the same on every machine.
    pub(crate) fn nominal(&self) -> Self {
        let room = Arc::new(OnceLock::from(memory::Room { usual: 64 << 30, most: 64 << 30 }));
        Self { threads: NonZero::new(1), memory: None, room, ..self.clone() }
    }

    pub(crate) fn thread_count(&self) -> usize {
        self.threads.map_or_else(|| *self.cores.get_or_init(platform::cores), NonZero::get)
    }

    /// The bytes that the whole process may use: what was asked for, if the machine has it.
    pub(crate) fn budget(&self) -> u64 {
        let room = self.room.get_or_init(memory::Room::now);
        self.memory.map_or(room.usual, |asked| asked.min(room.most))
    }

    /// Whether `bytes` fit in the budget. The machine is not asked about a few megabytes.
    pub(crate) fn allows(&self, bytes: u64) -> bool {
        bytes <= 24 << 20 && self.memory.is_none() || bytes <= self.budget()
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
        let pool = self.pool.get_or_init(|| platform::pool(self.thread_count()));
        pool.as_ref().map_err(Error::clone)?.install(work)
    }

    /// The same, but work past this many further steps fails as a limit, with the message `refusal`.
    pub(crate) fn allowing(&self, steps: u64, refusal: impl Into<String>) -> Self {
        let allowance = Allowance::new(steps, refusal.into(), self.allowance.clone());
        Self { allowance: Some(Arc::new(allowance)), ..self.clone() }
    }

    /// Counts work, and fails if that was cancelled or is past its allowance.
    ///
    /// The steps of a job must follow from the question alone, and not from the threads or the memory.
    pub(crate) fn spend(&self, steps: u64) -> Result<()> {
        self.allowance.as_ref().map_or(Ok(()), |allowance| allowance.spend(steps))?;
        self.proceed()
    }

    /// The steps that are still allowed.
    pub(crate) fn steps_left(&self) -> u64 {
        self.allowance.as_ref().map_or(u64::MAX, |allowance| allowance.left())
    }

    /// Shows the progress of a stage of `total` parts.
    pub(crate) fn meter(&self, stage: &'static str, total: u64) -> Meter<'_> {
        Meter { settings: self, stage, done: AtomicU64::new(0), total }
    }

    /// Reports progress, and fails if the work was cancelled.
    pub(crate) fn progress(&self, stage: &str, done: u64, total: u64) -> Result<()> {
        if let Some(monitor) = self.monitor.as_ref().filter(|_| !self.is_quiet) {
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
        if let Some(monitor) = self.monitor.as_ref().filter(|_| !self.is_quiet) {
            monitor.note(message);
        }
    }
}

/// The progress of one stage, which any thread may advance.
pub(crate) struct Meter<'a> {
    settings: &'a Settings,
    stage: &'static str,
    done: AtomicU64,
    total: u64,
}

impl Meter<'_> {
    /// Fails if the work was cancelled. It reports so seldom that reporting costs nothing.
    pub fn advance(&self, parts: usize) -> Result<()> {
        let stride = (self.total >> 10).clamp(1, 1 << 20).ilog2();
        let before = self.done.fetch_add(parts as u64, Relaxed);
        let done = before + parts as u64;
        if before >> stride == done >> stride {
            return Ok(());
        }
        self.settings.progress(self.stage, done.min(self.total), self.total)
    }
}

impl std::fmt::Debug for Settings {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Settings").field("threads", &self.threads).field("memory", &self.memory).finish()
    }
}
