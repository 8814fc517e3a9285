//! A limit on work, so that a hopeless question is refused within seconds.

use std::cell::Cell;

use num_bigint::BigInt;

use crate::algebra::big;
use crate::{Error, Result, Settings};

/// A step is about one operation on short numbers.
const MAX_STEPS: u64 = 30_000_000;

/// The steps taken so far for one answer.
pub(crate) struct Effort<'a> {
    pub settings: &'a Settings,
    steps: Cell<u64>,
}

impl<'a> Effort<'a> {
    pub fn new(settings: &'a Settings) -> Self {
        Self { settings, steps: Cell::new(0) }
    }

    pub fn spend(&self, steps: u64) -> Result<()> {
        self.steps.set(self.steps.get().saturating_add(steps));
        if self.steps.get() > MAX_STEPS {
            return Err(Error::limit(format!(
                "this mobility needs more than the limit of {MAX_STEPS} steps; try a smaller board or piece"
            )));
        }
        self.settings.proceed()
    }

    /// Pays for `count` sums, or products with a short number, of numbers as long as `number`.
    pub fn spend_on(&self, count: usize, number: &BigInt) -> Result<()> {
        self.spend((count as u64).saturating_mul(1 + number.bits() / 2048))
    }

    pub fn power(&self, base: u64, exponent: u64) -> Result<BigInt> {
        let words = u64::from(base.max(1).ilog2()) * exponent / 64;
        self.spend(1 + words * words.isqrt() / 4)?;
        Ok(big::power(&base.into(), exponent))
    }
}
