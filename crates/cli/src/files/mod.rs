//! The files that users name.

mod writing;

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::Path;

use oddsmith::base::text;

pub(crate) use self::writing::{Output, claim, is_forced, protect, set_forced, survive_size_limit};
use crate::error::{Error, Result};

pub(crate) const MIB: u64 = 1 << 20;

pub(crate) fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

/// What messages call the input `path`.
pub(crate) fn name(path: &Path) -> String {
    if is_stdin(path) {
        "standard input".to_owned()
    } else {
        path.display().to_string()
    }
}

pub(crate) fn unreadable(path: &Path, error: io::Error) -> Error {
    Error::input(format!("cannot read {}: {error}", name(path)))
}

fn open(path: &Path) -> Result<Box<dyn Read>> {
    protect(path)?;
    if is_stdin(path) {
        return Ok(Box::new(io::stdin()));
    }
    Ok(Box::new(
        File::open(path).map_err(|error| unreadable(path, error))?,
    ))
}

/// Reads a file, or standard input for `-`, of at most `limit` bytes.
pub(crate) fn read_bytes(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let too_large =
        || Error::input(format!("larger than the limit of {} MiB", limit / MIB)).at(name(path));
    let about = path.metadata().ok().filter(|_| !is_stdin(path));
    let size = about.map_or(0, |about| about.len());
    if size > limit {
        return Err(too_large());
    }
    let mut bytes = Vec::with_capacity(size as usize);
    let read = open(path)?.take(limit + 1).read_to_end(&mut bytes);
    if read.map_err(|error| unreadable(path, error))? as u64 > limit {
        return Err(too_large());
    }
    Ok(bytes)
}

/// Opens a text of any length, to be read line by line as it arrives.
pub(crate) fn open_text(path: &Path) -> Result<BufReader<Box<dyn Read>>> {
    let source = Box::new(text::stream(open(path)?));
    Ok(BufReader::with_capacity(1 << 16, source))
}

/// The text of a file, in whatever encoding it was saved.
pub(crate) fn decode(bytes: Vec<u8>) -> Result<String> {
    text::decode(&bytes).map_err(Error::input)
}

/// Like [`read_bytes`], followed by [`decode`].
pub(crate) fn read_text(path: &Path, limit: u64) -> Result<String> {
    decode(read_bytes(path, limit)?).map_err(|error| error.at(name(path)))
}
