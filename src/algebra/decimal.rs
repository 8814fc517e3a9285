//! Correctly rounded decimals.

/// How much of a decimal is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Precision {
    /// Places after the point: `0.0718`.
    Places(u32),
    /// Significant figures: `7.18e-2`.
    Significant(u32),
}
