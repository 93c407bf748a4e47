//! Replacing a file without ever leaving half of one.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use crate::error::{Error, Result};

/// Makes a write past the file-size limit an error that can be cleaned up after, not a fatal signal.
pub(crate) fn survive_size_limit() {
    // Without the handler the files still stay whole, so a failure to set it does no harm.
    #[cfg(unix)]
    {
        use std::sync::{Arc, atomic::AtomicBool};
        let _ =
            signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Arc::<AtomicBool>::default());
    }
}

/// Replaces the file at `path`, or leaves it as it was. `-` is standard output.
pub(crate) fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result {
    if path == Path::new("-") {
        return crate::output::stream(|out| out.write_all(contents.as_ref()));
    }
    replace(path, contents.as_ref()).map_err(|error| unwritable(path, error))
}

pub(crate) fn unwritable(path: &Path, cause: impl Display) -> Error {
    Error::failure(format!("cannot write {}: {cause}", path.display()))
}

fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    let existing = fs::metadata(path).ok();
    if existing.as_ref().is_some_and(|about| !about.is_file()) {
        // Renaming would replace a device or a named pipe instead of feeding it.
        return fs::write(path, contents);
    }
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let mut draft = tempfile::Builder::new()
        .prefix(".oddsmith-")
        // Unlike tempfile's default, this follows the user's umask.
        .make_in(path.parent().unwrap_or(&path), |name| {
            File::create_new(name)
        })?;
    if let Some(about) = existing {
        draft.as_file().set_permissions(about.permissions())?;
    }
    draft.as_file_mut().write_all(contents)?;
    draft.as_file().sync_all()?;
    draft.persist(path)?;
    Ok(())
}
