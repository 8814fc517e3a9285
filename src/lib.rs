//! An exact solver for chess-piece combinatorics.

#![allow(dead_code, unused_imports)]

// Each module imports only from those above it.
mod runtime;

mod algebra;

mod chess;

mod store;

mod count;

mod walk;

mod mobility;

mod formula;

mod question;

mod certificate;

mod check;

#[cfg(feature = "cli")]
mod report;

#[cfg(feature = "cli")]
mod cli;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::run_command;
pub use runtime::{Error, ErrorKind, Monitor, Result, Settings};
