//! The account of memory in use.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::runtime::memory::{OVERHEAD, margin};
use crate::{Error, Result, Settings};

/// The allocator gives larger blocks back to the system, but may keep this much of the smaller ones.
const MAX_KEPT: usize = 32 << 20;

pub struct Budget<'a> {
    pub settings: &'a Settings,
    used: AtomicUsize,
    peak: AtomicUsize,
}

/// Bytes that count against a budget until this is dropped.
pub struct Reservation<'a> {
    budget: &'a Budget<'a>,
    bytes: usize,
}

impl<'a> Budget<'a> {
    pub fn new(settings: &'a Settings) -> Self {
        Self { settings, used: AtomicUsize::new(OVERHEAD), peak: AtomicUsize::new(OVERHEAD) }
    }

    /// Whether `bytes` more would fit, with the margin.
    pub fn allows(&self, bytes: usize) -> bool {
        self.holds(bytes.saturating_add(margin(self.used.load(Relaxed).saturating_add(bytes))))
    }

    fn holds(&self, bytes: usize) -> bool {
        self.settings.allows(self.used.load(Relaxed).saturating_add(bytes) as u64)
    }

    pub fn reserve(&'a self, bytes: usize) -> Result<Reservation<'a>> {
        let mut reservation = Reservation { budget: self, bytes: 0 };
        reservation.resize(bytes).map(|()| reservation)
    }

    /// For memory that comes straight from the system.
    pub fn reserve_pages(&'a self, bytes: usize) -> Result<Reservation<'a>> {
        let mut reservation = Reservation { budget: self, bytes: 0 };
        reservation.set(bytes).map(|()| reservation)
    }

    /// For what was freed, but is still held by the allocator.
    pub fn reserve_freed(&'a self) -> Result<Reservation<'a>> {
        self.reserve_pages((self.peak.load(Relaxed) - self.used.load(Relaxed)).min(MAX_KEPT))
    }
}

impl Reservation<'_> {
    /// A quarter is added for the gaps that the allocator keeps.
    pub fn resize(&mut self, bytes: usize) -> Result<()> {
        self.set(bytes.saturating_add(bytes / 4))
    }

    /// For memory that comes straight from the system.
    pub fn set(&mut self, bytes: usize) -> Result<()> {
        if bytes > self.bytes && !self.budget.holds(bytes - self.bytes) {
            return Err(Error::limit("this count needs more memory than the limit allows"));
        }
        self.budget.used.fetch_sub(std::mem::replace(&mut self.bytes, bytes), Relaxed);
        self.budget.peak.fetch_max(self.budget.used.fetch_add(bytes, Relaxed) + bytes, Relaxed);
        Ok(())
    }
}

impl Drop for Reservation<'_> {
    fn drop(&mut self) {
        self.budget.used.fetch_sub(self.bytes, Relaxed);
    }
}
