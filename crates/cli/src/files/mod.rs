//! The files that users name.

mod encoding;
mod writing;

use std::fs::File;
use std::io::{self, BufReader, Cursor, Read};
use std::path::Path;

pub(crate) use self::encoding::decode;
use self::encoding::utf16_unit;
pub(crate) use self::writing::{survive_size_limit, unwritable, write};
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
    if !is_stdin(path) && path.metadata().is_ok_and(|about| about.len() > limit) {
        return Err(too_large());
    }
    let mut bytes = Vec::new();
    let read = open(path)?.take(limit + 1).read_to_end(&mut bytes);
    if read.map_err(|error| unreadable(path, error))? as u64 > limit {
        return Err(too_large());
    }
    Ok(bytes)
}

/// Opens a text of any length to be read as it arrives. Only UTF-16 is decoded, and held, at once.
pub(crate) fn open_text(path: &Path) -> Result<BufReader<Box<dyn Read>>> {
    const UTF16_LIMIT: u64 = 256 * MIB;
    let (mut source, mut head) = (open(path)?, Vec::new());
    let failed = |error| unreadable(path, error);
    source
        .by_ref()
        .take(2)
        .read_to_end(&mut head)
        .map_err(failed)?;
    if utf16_unit(&head).is_some() {
        if source
            .by_ref()
            .take(UTF16_LIMIT)
            .read_to_end(&mut head)
            .map_err(failed)? as u64
            == UTF16_LIMIT
        {
            return Err(Error::input("larger than the limit of 256 MiB for UTF-16").at(name(path)));
        }
        head = decode(head).map_err(|error| error.at(name(path)))?.into();
    }
    Ok(BufReader::with_capacity(
        1 << 16,
        Box::new(Cursor::new(head).chain(source)),
    ))
}

/// Like [`read_bytes`], followed by [`decode`].
pub(crate) fn read_text(path: &Path, limit: u64) -> Result<String> {
    decode(read_bytes(path, limit)?).map_err(|error| error.at(name(path)))
}
