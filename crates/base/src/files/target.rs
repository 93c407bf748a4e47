//! What a path leads to: a file that can be replaced, or a stream that can only be added to.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{self, Path, PathBuf};

use same_file::{Handle, is_same_file};

/// As many links in a row as Linux follows.
const MOST_LINKS: usize = 40;

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Target {
    /// The absolute path of a regular file, which need not exist yet. No part of it is a link.
    File(PathBuf),
    /// A device, a pipe, or an open descriptor.
    Stream,
}

impl Target {
    pub(super) fn of(path: &Path) -> io::Result<Self> {
        match fs::metadata(path) {
            Ok(about) if about.is_dir() => Err(ErrorKind::IsADirectory.into()),
            Ok(about) if !about.is_file() => Ok(Self::Stream),
            Err(error) if error.kind() != ErrorKind::NotFound => Err(error),
            _ if path.to_string_lossy().ends_with(path::is_separator) => {
                Err(ErrorKind::IsADirectory.into())
            }
            _ => Self::behind_links(path::absolute(path)?),
        }
    }

    /// Follows one link at a time. `canonicalize` fails where the file is yet to be made, and takes
    /// `/dev/stdout` for the file that the shell is appending to.
    fn behind_links(mut path: PathBuf) -> io::Result<Self> {
        for _ in 0..=MOST_LINKS {
            let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else {
                return Err(ErrorKind::IsADirectory.into());
            };
            let folder = fs::canonicalize(folder)?;
            if holds_descriptors(&folder) {
                return fs::metadata(&path).map(|_| Self::Stream);
            }
            match fs::read_link(&path) {
                Ok(next) => path = folder.join(next),
                Err(_) => return Ok(Self::File(folder.join(name))),
            }
        }
        Err(io::Error::other("too many symbolic links"))
    }

    /// Whether writing this would replace `other`, which need not exist yet.
    pub(super) fn replaces(&self, other: &Path) -> bool {
        let Self::File(file) = self else {
            return false;
        };
        // `is_same_file` opens both, which would block on a pipe.
        (other.is_file() && is_same_file(file, other).unwrap_or(false))
            || Self::of(other).is_ok_and(|other| other == *self)
    }
}

fn holds_descriptors(folder: &Path) -> bool {
    folder == Path::new("/dev/fd") || (folder.starts_with("/proc") && folder.ends_with("fd"))
}

/// Opens a [`Target::Stream`] at its end.
pub(super) fn open_stream(path: &Path) -> io::Result<File> {
    // A file behind standard output has to be written through that very descriptor. Opened anew, it
    // would have a position of its own, and later output would overwrite this.
    if path.is_file()
        && let Ok(named) = Handle::from_path(path)
    {
        let mut standard = [Handle::stdout(), Handle::stderr()].into_iter().flatten();
        if let Some(open) = standard.find(|open| *open == named) {
            return open.as_file().try_clone();
        }
    }
    File::options().append(true).open(path)
}
