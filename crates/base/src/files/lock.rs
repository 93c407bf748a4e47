//! A lock file, which keeps a second run from writing the same output.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::PathBuf;

use same_file::Handle;

/// Held until it is dropped or the process ends, so a killed run blocks nobody.
#[derive(Debug)]
pub(super) struct Lock {
    path: PathBuf,
    _held: Handle,
}

impl Lock {
    /// `None` if somebody else holds it.
    pub(super) fn take(path: PathBuf) -> io::Result<Option<Self>> {
        loop {
            let file = File::options()
                .create(true)
                .append(true)
                .read(true)
                .open(&path)?;
            // Some network file systems have no locks, which is no reason to refuse them.
            if let Err(TryLockError::WouldBlock) = file.try_lock() {
                return Ok(None);
            }
            // The last holder may have removed the file after it was opened here. A lock on a file
            // that has no name keeps nobody out, so then start again.
            let held = Handle::from_file(file)?;
            match Handle::from_path(&path) {
                Ok(named) if named == held => return Ok(Some(Self { path, _held: held })),
                Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
                _ => {}
            }
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // A file that stays is empty and unlocked, and the next run takes it over.
        let _ = fs::remove_file(&self.path);
    }
}
