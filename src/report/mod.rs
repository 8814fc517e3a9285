//! Answers written out, with a file per format.

#[cfg(feature = "cli")]
pub(crate) mod plot;
