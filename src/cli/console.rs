//! Standard error: notes and the progress bar. And Ctrl-C.

use std::io::{IsTerminal, Write, stderr};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use super::{INTERRUPTED, destination};
use crate::Monitor;

/// A job that ends sooner than this shows no bar.
const PATIENCE: Duration = Duration::from_millis(400);
/// How long the engines have to stop by themselves after Ctrl-C.
const GRACE: Duration = Duration::from_millis(500);

pub(super) struct Console {
    quiet: bool,
    /// Absent unless progress is to be shown.
    started: Option<Instant>,
    bar: Mutex<Option<ProgressBar>>,
    interrupted: AtomicBool,
}

/// Writes a line to standard error. If that fails there is nowhere left to say so.
pub(super) fn say(line: &str) {
    let _ = writeln!(stderr(), "{line}");
}

impl Console {
    pub fn open(quiet: bool) -> Arc<Self> {
        let started = (!quiet && stderr().is_terminal()).then(Instant::now);
        let console = Arc::new(Self { quiet, started, bar: Mutex::default(), interrupted: false.into() });
        let shared = Arc::clone(&console);
        // Without the handler Ctrl-C still ends the process, and still harms no file.
        let _ = ctrlc::set_handler(move || {
            shared.interrupted.store(true, Ordering::Relaxed);
            std::thread::sleep(GRACE);
            let _no_file_is_half_replaced = destination::hold_replacements();
            shared.clear();
            say("interrupted");
            std::process::exit(INTERRUPTED.into());
        });
        console
    }

    fn bar(&self) -> MutexGuard<'_, Option<ProgressBar>> {
        self.bar.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Runs `print` with the bar out of the way.
    pub fn aside<T>(&self, print: impl FnOnce() -> T) -> T {
        let bar = self.bar().clone();
        match bar {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }

    pub fn clear(&self) {
        if let Some(bar) = self.bar().take() {
            bar.finish_and_clear();
        }
    }
}

impl Monitor for Console {
    fn progress(&self, stage: &str, done: u64, total: u64) {
        if self.started.is_none_or(|started| started.elapsed() < PATIENCE) {
            return;
        }
        let mut slot = self.bar();
        let bar = slot.get_or_insert_with(|| {
            let style = ProgressStyle::with_template("{msg} [{wide_bar}] {percent}%, {eta} left");
            ProgressBar::new(total).with_style(style.expect("the template is valid").progress_chars("=> "))
        });
        let is_new = bar.length() != Some(total) || bar.message() != stage;
        if is_new {
            bar.update(|state| {
                state.set_len(total);
                state.set_pos(done);
            });
            bar.reset_eta();
            bar.set_message(stage.to_owned());
        }
        bar.set_position(done);
    }

    fn note(&self, message: &str) {
        if !self.quiet {
            self.aside(|| say(&format!("note: {message}")));
        }
    }

    fn cancelled(&self) -> bool {
        self.interrupted.load(Ordering::Relaxed)
    }
}
