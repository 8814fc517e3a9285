//! What every engine needs from its surroundings: errors, threads, memory and a way to report progress.

mod error;
pub(crate) mod memory;
mod settings;
pub(crate) mod spelling;
pub(crate) mod text_file;

pub use error::{Error, ErrorKind, Result};
pub use settings::{Monitor, Settings};
