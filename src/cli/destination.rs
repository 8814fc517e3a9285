//! Where output goes: a stream, or a file that is replaced whole or not at all.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::{Error, ErrorKind, Result};

static REPLACING: Mutex<()> = Mutex::new(());

/// Waits for any replacement of a file to end, and lets no other begin.
pub(super) fn hold_replacements() -> MutexGuard<'static, ()> {
    REPLACING.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(super) struct Destination {
    name: String,
    sink: Sink,
}

enum Sink {
    /// Standard output, a device or a pipe.
    Stream(Box<dyn Write>),
    /// Output gathers in a file without a name, so that even a killed run leaves nothing behind.
    Spool { spool: File, target: PathBuf },
}

impl Destination {
    /// Standard output without a path, or for `-`. It fails now if the path cannot be written.
    pub fn open(path: Option<&Path>) -> Result<Self> {
        let Some(path) = path.filter(|path| !["-", "/dev/stdout"].map(Path::new).contains(path)) else {
            return Ok(Self { name: "standard output".into(), sink: Sink::Stream(Box::new(io::stdout())) });
        };
        let name = format!("{path:?}");
        match Sink::open(path) {
            Ok(sink) => Ok(Self { name, sink }),
            Err(cause) => {
                let kind = match cause.kind() {
                    io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => ErrorKind::System,
                    _ => ErrorKind::Input,
                };
                Err(Error::new(kind, format!("cannot write to {name}: {cause}")))
            }
        }
    }

    /// The file that will be replaced, if any.
    pub fn target(&self) -> Option<&Path> {
        match &self.sink {
            Sink::Spool { target, .. } => Some(target),
            Sink::Stream(_) => None,
        }
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<()> {
        let written = match &mut self.sink {
            Sink::Stream(stream) => stream.write_all(bytes).and_then(|()| stream.flush()),
            Sink::Spool { spool, .. } => spool.write_all(bytes),
        };
        written.map_err(|cause| self.failure(&cause))
    }

    /// Puts the file in place.
    pub fn commit(mut self) -> Result<()> {
        let Sink::Spool { spool, target } = &mut self.sink else { return Ok(()) };
        replace(target, spool).map_err(|cause| self.failure(&cause))
    }

    /// Leaves the file as it was, and sends what was meant for it to standard output.
    pub fn divert(self) {
        if let Sink::Spool { mut spool, .. } = self.sink {
            // The error that led here is the one to report.
            let _ = spool.rewind().and_then(|()| io::copy(&mut spool, &mut io::stdout()));
        }
    }

    fn failure(&self, cause: &io::Error) -> Error {
        match cause.kind() {
            io::ErrorKind::BrokenPipe => closed_pipe(),
            _ => Error::system(format!("cannot write to {}: {cause}", self.name)),
        }
    }
}

/// Stops the work when the reader has gone. It is no failure, and is never shown.
pub(super) fn closed_pipe() -> Error {
    Error::new(ErrorKind::Interrupted, "the pipe was closed")
}

impl Sink {
    fn open(path: &Path) -> io::Result<Self> {
        let is_descriptor = ["/dev/stderr", "/dev/fd", "/proc"].iter().any(|prefix| path.starts_with(prefix));
        match fs::metadata(path) {
            Ok(found) => {
                // Opening it proves that it may be written, and changes nothing.
                let file = OpenOptions::new().append(true).open(path)?;
                if is_descriptor || !found.is_file() {
                    return Ok(Self::Stream(Box::new(file)));
                }
            }
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => {}
            Err(cause) => return Err(cause),
        }
        let target = resolve(path)?;
        Ok(Self::Spool { spool: tempfile::tempfile_in(folder(&target))?, target })
    }
}

fn folder(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The file behind any symbolic links, which need not exist yet. A cycle of links has failed before this.
fn resolve(path: &Path) -> io::Result<PathBuf> {
    if let Ok(next) = fs::read_link(path) {
        return resolve(&folder(path).join(next));
    }
    let names_folder = path.to_string_lossy().ends_with(std::path::is_separator);
    let name = path.file_name().filter(|_| !names_folder).ok_or(io::Error::other("it names no file"))?;
    Ok(folder(path).canonicalize()?.join(name))
}

fn replace(target: &Path, spool: &mut File) -> io::Result<()> {
    let _held = hold_replacements();
    // Made like any new file, so that the umask decides who may read it.
    let mut new = tempfile::Builder::new()
        .prefix(".knightly-")
        .make_in(folder(target), |path| File::create_new(path))?;
    if let Ok(old) = fs::metadata(target) {
        new.as_file().set_permissions(old.permissions())?;
    }
    spool.rewind()?;
    io::copy(spool, new.as_file_mut())?;
    new.as_file().sync_all()?;
    new.persist(target)?;
    Ok(())
}
